compiler_sources += files(
    'demands.c',
    'explain.c',
    'near_miss.c',
    'pictures.c',
    'plans.c',
    'selection.c',
    'source_text.c',
    'why.c',
    'why_gate.c',
    'why_rule.c',
)

commands += 'EXPLAIN_COMMAND'
