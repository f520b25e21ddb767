# What find_package(ggc) and add_subdirectory(ggc) share.
cmake_policy(VERSION 3.20...3.25)

set(GGC_EXECUTABLE "" CACHE FILEPATH "A ggc of this version to run, in place of the package's own")

# ggc_add_grammar(TARGET FILE.gg... [MAIN])
#
# Compiles each grammar into TARGET, which can then include FILE.h. If there is no such target it
# is made: a static library, or with MAIN a program. MAIN keeps the generator's own `main`.
function(ggc_add_grammar target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "MAIN" "" "")
  if(NOT arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "ggc_add_grammar(${target}): give a target, then one or more .gg files")
  endif()
  if(NOT TARGET ${target} AND arg_MAIN)
    add_executable(${target})
  elseif(NOT TARGET ${target})
    add_library(${target} STATIC)
  endif()
  get_target_property(home ${target} SOURCE_DIR)
  if(NOT home STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    message(FATAL_ERROR "ggc_add_grammar(${target}) must be called in the target's own folder, "
      "${home}. From here, name a new target and link ${target} to it.")
  endif()

  # A project in C++ alone would silently skip a .c file.
  if(CMAKE_C_COMPILER_LOADED)
    set(language C)
    set(extension c)
  else()
    set(language CXX)
    set(extension cpp)
  endif()
  _ggc_exact_arithmetic(flags ${language})

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_grammars")
  foreach(grammar IN LISTS arg_UNPARSED_ARGUMENTS)
    cmake_path(ABSOLUTE_PATH grammar NORMALIZE)
    cmake_path(GET grammar STEM LAST_ONLY name)
    set(source "${folder}/${name}.${extension}")
    set(header "${folder}/${name}.h")
    add_custom_command(
      OUTPUT "${source}" "${header}"
      COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
      COMMAND ggc::ggc "${grammar}" -o "${source}" --header "${header}" --depfile "${source}.d"
      DEPENDS "${grammar}" ggc::ggc
      DEPFILE "${source}.d"
      COMMENT "Compiling the grammar ${name}"
      VERBATIM)
    target_sources(${target} PRIVATE "${source}" "${header}")
    # Two grammars' static names would clash in a unity build.
    set_source_files_properties("${source}" PROPERTIES
      COMPILE_OPTIONS "${flags}" SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
    if(NOT arg_MAIN)
      set_source_files_properties("${source}" PROPERTIES COMPILE_DEFINITIONS GG_NO_MAIN)
    endif()
  endforeach()

  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
  # target_link_libraries would bind the project to one of its two signatures.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ggc::ggrt)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ggc::ggrt)
endfunction()

# Flags that undo a project's fast arithmetic, which would change which graph a seed gives.
function(_ggc_exact_arithmetic result language)
  if(MSVC)
    set(${result} /fp:precise PARENT_SCOPE)
  elseif(CMAKE_${language}_COMPILER_ID MATCHES "GNU|Clang")
    set(${result} -fno-fast-math PARENT_SCOPE)
  else()
    set(${result} "" PARENT_SCOPE)
  endif()
endfunction()

function(_ggc_import_compiler program)
  if(GGC_EXECUTABLE)
    set(program "${GGC_EXECUTABLE}")
  endif()
  cmake_path(NORMAL_PATH program)
  add_executable(ggc::ggc IMPORTED GLOBAL)
  set_target_properties(ggc::ggc PROPERTIES IMPORTED_LOCATION "${program}")
endfunction()

# Makes ggc::ggrt from the C files in some folders of `sources`.
function(_ggc_compile_runtime sources folders includes)
  # The build machine's xxhash.h suits any target, but the C library in the same folder does not.
  find_file(GGC_XXHASH_HEADER xxhash.h PATHS /usr/local/include /usr/include
    NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  set(borrowed "${CMAKE_CURRENT_BINARY_DIR}/ggrt_xxhash")
  configure_file("${GGC_XXHASH_HEADER}" "${borrowed}/xxhash.h" COPYONLY)

  cmake_path(NORMAL_PATH sources)
  list(TRANSFORM folders PREPEND "${sources}/" OUTPUT_VARIABLE patterns)
  list(TRANSFORM patterns APPEND "/*.c")
  file(GLOB files CONFIGURE_DEPENDS ${patterns})
  add_library(ggrt STATIC EXCLUDE_FROM_ALL ${files})
  add_library(ggc::ggrt ALIAS ggrt)
  # Ahead of the project's folders, which may have an io/ or a core/ of their own.
  target_include_directories(ggrt BEFORE PRIVATE "${sources}" PUBLIC "${includes}")
  target_include_directories(ggrt SYSTEM PRIVATE "${borrowed}")
  target_compile_features(ggrt PRIVATE c_std_99)
  _ggc_exact_arithmetic(flags C)
  target_compile_options(ggrt PRIVATE ${flags})
  set_target_properties(ggrt PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
endfunction()
