runtime_sources += files('draft.c', 'make_map.c', 'map_words.c', 'tile_kinds.c')
