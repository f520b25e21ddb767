unit_sources += files('map_writers.c')
