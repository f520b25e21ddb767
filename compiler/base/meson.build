compiler_sources += files('arena.c', 'json.c', 'out.c', 'table.c', 'text.c', 'values.c')
