compiler_sources += files('fmt.c', 'layout.c', 'lines.c', 'pieces.c')

commands += 'FMT_COMMAND'
