unit_sources = files(
  'command_words.c',
  'dot.c',
  'flat_rules.c',
  'graph_files.c',
  'heap.c',
  'huge_pages.c',
  'json.c',
  'numbers.c',
  'operations.c',
  'regex.c',
  'saves.c',
  'streams.c',
)
