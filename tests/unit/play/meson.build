unit_sources += files('brute_force.c', 'random_level.c')
