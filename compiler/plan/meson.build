compiler_sources += files(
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
