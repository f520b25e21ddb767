compiler_sources += files(
  'digest.c',
  'entries.c',
  'facts.c',
  'fingerprint.c',
  'knowledge.c',
  'plan.c',
  'readings.c',
  'search.c',
  'updates.c',
  'views.c',
)
