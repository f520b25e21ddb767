compiler_sources = files('compile.c')
foreach folder : ['base', 'syntax', 'meaning', 'plan', 'emit', 'tools']
  subdir(folder)
endforeach

compiler_includes = include_directories('.')
compiler_dependencies = [ggrt, dependency('yaml-0.1', native: native)]
compiler_args = exact_arithmetic + [
  '-D_XOPEN_SOURCE=700',
  '-DGGC_VERSION="@0@"'.format(meson.project_version()),
  '-DGGC_BIN_TO_INCLUDE="@0@"'.format(
    run_command(relative_path, includedir, bindir, check: true).stdout()),
  '-DGGC_BIN_TO_LIB="@0@"'.format(
    run_command(relative_path, libdir, bindir, check: true).stdout()),
]

# Everything but main(), so that the unit tests can link it too.
compiler = declare_dependency(
  link_with: static_library('ggc', compiler_sources,
    include_directories: compiler_includes,
    dependencies: compiler_dependencies,
    c_args: compiler_args,
    native: native,
  ),
  include_directories: compiler_includes,
  dependencies: compiler_dependencies,
  compile_args: compiler_args,
)

ggc = executable('ggc', 'main.c', dependencies: compiler, native: native, install: standalone)
