compiler_sources += files('arena.c', 'table.c')
