unit_sources = files(
  'command_words.c',
  'dot.c',
  'graph_files.c',
  'heap.c',
  'json.c',
  'numbers.c',
  'operations.c',
  'regex.c',
  'streams.c',
)
