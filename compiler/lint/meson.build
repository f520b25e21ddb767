compiler_sources += files(
    'costs.c',
    'dead_rules.c',
    'lint.c',
    'slips.c',
    'spelling.c',
    'unused.c',
)
