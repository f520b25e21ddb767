runtime_sources = []
# The portable part. CMakeLists.txt and the portability matrix read this line.
runtime_folders = ['core/base', 'core/value', 'core/graph', 'core/engine', 'core/api', 'io', 'play', 'map', 'map/output', 'terrain', 'text', 'phrase', 'cli']
foreach folder : runtime_folders
  subdir(folder)
endforeach

runtime_includes = include_directories('include', '.')

subdir('profile')

libggrt = static_library('ggrt', runtime_sources, profile_sources,
  include_directories: runtime_includes,
  dependencies: xxhash,
  c_args: meson.get_compiler('c').get_supported_arguments(
    exact_arithmetic, '-ffunction-sections', '-fdata-sections'),
  pic: true,
  install: standalone,
)

# Folders such as io/ and core/ stay off a game's include path, where they could hide its own.
ggrt_for_games = declare_dependency(link_with: libggrt, include_directories: 'include')

# For the compiler and the tests.
ggrt_for_ggc = not native ? libggrt : static_library('ggrt-native', runtime_sources,
  include_directories: runtime_includes,
  dependencies: xxhash,
  c_args: exact_arithmetic,
  native: true,
)
ggrt = declare_dependency(
  link_with: ggrt_for_ggc,
  include_directories: runtime_includes,
  dependencies: xxhash,
)

# An uninstalled ggc finds the headers beside the library. A link cannot go stale.
run_command('ln', '-sfn', meson.current_source_dir() / 'include',
  meson.current_build_dir() / 'include', check: true)
