compiler_sources = files('compile.c')
compiler_includes = include_directories('.')
compiler_dependencies = [ggrt, dependency('yaml-0.1', native: native)]
compiler_dependencies += meson.get_compiler('c', native: native).find_library('dl')
commands = []
folders = ['base', 'syntax', 'meaning', 'plan', 'lint', 'emit', 'tools', 'explain', 'format', 'view', 'qc', 'import', 'narrator', 'bake', 'story', 'storylets', 'lab']
foreach folder : folders
  subdir(folder)
endforeach

compiler_args = exact_arithmetic + [
  '-D_XOPEN_SOURCE=700',
  '-DGGC_VERSION="@0@"'.format(meson.project_version()),
  '-DGGC_BIN_TO_INCLUDE="@0@"'.format(
    run_command(relative_path, includedir, bindir, check: true).stdout()),
  '-DGGC_BIN_TO_LIB="@0@"'.format(
    run_command(relative_path, libdir, bindir, check: true).stdout()),
]
if get_option('b_sanitize').contains('address')
  compiler_args += '-DGGC_ADDRESS_SANITIZER'
endif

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

# The generators that ggc loads call its own copy of the runtime.
ggc = executable('ggc', 'main.c',
  c_args: '-DGGC_COMMANDS=X(@0@)'.format(')X('.join(commands)),
  dependencies: compiler,
  link_whole: ggrt_for_ggc,
  link_args: '-Wl,--export-dynamic-symbol=ggrt_*',
  native: native,
  install: standalone,
)
