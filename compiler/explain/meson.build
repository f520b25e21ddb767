compiler_sources += files(
    'explain.c',
    'near_miss.c',
    'pictures.c',
    'plans.c',
    'selection.c',
    'source_text.c',
    'why.c',
)

commands += 'EXPLAIN_COMMAND'
