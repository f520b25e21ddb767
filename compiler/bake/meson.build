compiler_sources += files(
  'bakery.c',
  'canon.c',
  'command.c',
  'gates.c',
  'likeness.c',
  'listing.c',
  'prose.c',
  'propose.c',
  'quarantine.c',
  'records.c',
  'registry.c',
  'review.c',
  'shapes.c',
)

commands += 'BAKE_COMMAND'
