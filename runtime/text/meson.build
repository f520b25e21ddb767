runtime_sources += files(
  'english.c',
  'freshness.c',
  'narration.c',
  'piles.c',
  'spelling.c',
  'symbols.c',
  'teller.c',
  'templates.c',
  'ties.c',
)
