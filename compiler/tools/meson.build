compiler_sources += files(
    'bench.c',
    'bundle.c',
    'bundle_files.c',
    'cache.c',
    'check.c',
    'commands.c',
    'depfile.c',
    'invocation.c',
    'paths.c',
    'process.c',
    'run.c',
    'toolchain.c',
    'translate.c',
)

compiler_sources += custom_target('packed_runtime',
  input: runtime_sources,
  output: 'packed_runtime.c',
  depfile: 'packed_runtime.d',
  command: [
    find_program('python3'), files('pack_runtime.py'), '@OUTPUT@', '@DEPFILE@',
    meson.project_source_root(), libxxhash.get_variable('includedir'), '@INPUT@',
  ],
)
