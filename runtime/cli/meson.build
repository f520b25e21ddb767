runtime_sources += files('suggest.c')
