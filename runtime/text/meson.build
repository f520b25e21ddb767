runtime_sources += files(
  'english.c',
  'piles.c',
  'spelling.c',
  'symbols.c',
  'teller.c',
  'templates.c',
)
