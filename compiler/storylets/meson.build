compiler_sources += files(
  'changes.c',
  'facets.c',
  'placements.c',
  'prose.c',
  'reach.c',
  'roster.c',
  'roster_json.c',
  'roster_words.c',
  'states.c',
  'storylets.c',
)

commands += 'STORYLETS_COMMAND'
