compiler_sources += files(
  'corpus.c',
  'json.c',
  'pool.c',
  'shape.c',
  'study.c',
  'trial.c',
)

lab_scripts = []
# subdir('search')
