runtime_sources += files(
    'adjacency.c',
    'catalog.c',
    'wave.c',
)
