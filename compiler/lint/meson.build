compiler_sources += files(
    'dead_clauses.c',
    'dead_rules.c',
    'endless.c',
    'game_fields.c',
    'lint.c',
    'prose.c',
    'rescans.c',
    'slips.c',
    'spelling.c',
    'supplies.c',
    'unused.c',
    'written.c',
)
