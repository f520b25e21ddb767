runtime_sources += files(
  'callbacks.c',
  'fixed_buffer.c',
  'graph_text.c',
  'input.c',
  'making.c',
  'reading.c',
  'walking.c',
)
