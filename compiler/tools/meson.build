compiler_sources += files(
    'cache.c',
    'check.c',
    'commands.c',
    'depfile.c',
    'paths.c',
    'process.c',
    'run.c',
    'toolchain.c',
    'translate.c',
)
