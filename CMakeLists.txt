# For add_subdirectory() and FetchContent: see docs/building.md. libggrt is compiled with the
# project that uses it, and ggc by Meson, for the machine that builds.
cmake_minimum_required(VERSION 3.20...3.25)
project(ggc LANGUAGES C)

include(packaging/cmake/ggcFunctions.cmake)

set(runtime "${PROJECT_SOURCE_DIR}/runtime")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${runtime}/meson.build")
file(STRINGS "${runtime}/meson.build" line REGEX "^runtime_folders = ")
string(REGEX MATCHALL "'[^']+'" folders "${line}")
string(REPLACE "'" "" folders "${folders}")
_ggc_compile_runtime("${runtime}" "${folders}" "${runtime}/include")

set(meson_build "${PROJECT_BINARY_DIR}/meson")
_ggc_import_compiler("${meson_build}/compiler/ggc")
if(GGC_EXECUTABLE)
  return()
endif()

find_program(GGC_MESON meson NO_CMAKE_FIND_ROOT_PATH REQUIRED)
set(meson "${GGC_MESON}")
if(CMAKE_CROSSCOMPILING)
  # These describe the target.
  set(variables CC AR CFLAGS CPPFLAGS LDFLAGS PKG_CONFIG PKG_CONFIG_PATH PKG_CONFIG_LIBDIR
    PKG_CONFIG_SYSROOT_DIR)
  list(TRANSFORM variables PREPEND --unset=)
  list(PREPEND meson "${CMAKE_COMMAND}" -E env ${variables})
endif()

if(NOT EXISTS "${meson_build}/build.ninja")
  execute_process(
    COMMAND ${meson} setup "${meson_build}" "${PROJECT_SOURCE_DIR}" -Dunit_tests=disabled
    RESULT_VARIABLE failed OUTPUT_VARIABLE log ERROR_VARIABLE log)
  if(failed)
    message(FATAL_ERROR "Meson cannot build ggc. Install what it lacks, or set GGC_EXECUTABLE.\n${log}")
  endif()
endif()

add_custom_target(ggc_compiler
  COMMAND ${meson} compile -C "${meson_build}" ggc:executable
  BYPRODUCTS "${meson_build}/compiler/ggc"
  COMMENT "Building ggc"
  VERBATIM)
add_dependencies(ggc::ggc ggc_compiler)
