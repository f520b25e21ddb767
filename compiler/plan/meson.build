compiler_sources += files(
  'digest.c',
  'entries.c',
  'facts.c',
  'fingerprint.c',
  'knowledge.c',
  'legacy.c',
  'plan.c',
  'readings.c',
  'search.c',
  'updates.c',
  'views.c',
)
