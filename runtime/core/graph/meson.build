runtime_sources += files(
  'labels.c',
  'paths.c',
  'shape.c',
  'side_effects.c',
  'start.c',
  'storage.c',
)
