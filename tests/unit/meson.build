unit_sources = files(
  'command_words.c',
  'dot.c',
  'fixed_buffer.c',
  'flat_rules.c',
  'graph_files.c',
  'heap.c',
  'huge_pages.c',
  'indexes.c',
  'json.c',
  'numbers.c',
  'operations.c',
  'regex.c',
  'saves.c',
  'streams.c',
)

foreach folder : ['play', 'map', 'terrain', 'story']
  subdir(folder)
endforeach
