unit_sources = files(
  'heap.c',
  'json.c',
  'numbers.c',
  'operations.c',
  'regex.c',
  'streams.c',
)
