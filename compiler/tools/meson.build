compiler_sources += files(
    'bench.c',
    'bundle.c',
    'bundle_files.c',
    'cache.c',
    'check.c',
    'command_line.c',
    'commands.c',
    'depfile.c',
    'generator.c',
    'graph_files.c',
    'graphviz.c',
    'invocation.c',
    'paths.c',
    'process.c',
    'run.c',
    'toolchain.c',
    'translate.c',
)

commands += ['CHECK_COMMAND', 'RUN_COMMAND', 'BENCH_COMMAND', 'BUNDLE_COMMAND']

compiler_sources += custom_target('packed_runtime',
  input: runtime_sources,
  output: 'packed_runtime.c',
  depfile: 'packed_runtime.d',
  command: [
    find_program('python3'), files('pack_runtime.py'), '@OUTPUT@', '@DEPFILE@',
    meson.project_source_root(), libxxhash.get_variable('includedir'), '@INPUT@',
  ],
)

compiler_sources += custom_target('packed_grammars',
  output: 'packed_grammars.c',
  depfile: 'packed_grammars.d',
  depend_files: 'pack_runtime.py',
  command: [
    find_program('python3'), '-B', files('pack_grammars.py'), '@OUTPUT@', '@DEPFILE@',
    meson.project_source_root() / 'grammars',
  ],
)

pack_page = [find_program('python3'), '-B', files('pack_page.py')]
page_storage = files('storage.js')
