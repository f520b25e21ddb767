runtime_sources += files(
    'arguments.c',
    'batches.c',
    'complain.c',
    'files.c',
    'help.c',
    'options.c',
    'program.c',
    'seeds.c',
    'suggest.c',
    'system.c',
    'trace.c',
)
