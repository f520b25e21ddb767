runtime_sources += files('gating.c', 'level.c')
