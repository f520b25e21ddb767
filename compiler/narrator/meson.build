compiler_sources += files(
  'command.c',
  'http.c',
  'model.c',
  'narrator.c',
  'revision.c',
  'settings.c',
  'slots.c',
  'spelling.c',
)

# Only libcurl's header: see http.c.
compiler_dependencies += [
  dependency('libcurl', version: '>=7.66', native: native).partial_dependency(compile_args: true),
  dependency('threads', native: native),
]
