runtime_sources = []
foreach folder : ['core/value', 'core/graph', 'core/engine', 'core/api', 'io', 'cli']
  subdir(folder)
endforeach

runtime_includes = include_directories('include', '.')

libggrt = static_library('ggrt', runtime_sources,
  include_directories: runtime_includes,
  dependencies: xxhash,
  c_args: ['-ffunction-sections', '-fdata-sections'],
  pic: true,
  install: true,
)

ggrt = declare_dependency(
  link_with: libggrt,
  include_directories: runtime_includes,
  dependencies: xxhash,
)

# An uninstalled ggc finds the headers beside the library. A link cannot go stale.
run_command('ln', '-sfn', meson.current_source_dir() / 'include',
  meson.current_build_dir() / 'include', check: true)

install_subdir('include', install_dir: get_option('includedir'), strip_directory: true)

configure_file(
  input: 'ggrt.pc.in',
  output: 'ggrt.pc',
  configuration: {
    'version': meson.project_version(),
    'lib_to_include': run_command(relative_path, includedir, libdir, check: true).stdout(),
  },
  install_dir: get_option('libdir') / 'pkgconfig',
)
