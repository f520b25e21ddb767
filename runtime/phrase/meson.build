runtime_sources += files(
    'counters.c',
    'phrase_checks.c',
    'phrase_request.c',
    'phraser.c',
)
