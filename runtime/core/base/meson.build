runtime_sources += files(
  'catalog.c',
  'row_table.c',
)
