compiler_sources += custom_target(
  'parser',
  input: 'parser.y',
  output: ['parser.c', 'parser.h'],
  command: [find_program('bison'), '-Wall', '--defines=@OUTPUT1@', '-o', '@OUTPUT0@', '@INPUT@'],
)
compiler_sources += custom_target(
  'lexer',
  input: 'lexer.l',
  output: 'lexer.c',
  command: [find_program('flex'), '-o', '@OUTPUT@', '@INPUT@'],
)
compiler_sources += files(
  'diagnostics.c',
  'printing.c',
  'recovery.c',
  'source.c',
  'tokens.c',
  'tree.c',
)
