compiler_sources += files('fmt.c', 'layout.c', 'pieces.c')

commands += 'FMT_COMMAND'
