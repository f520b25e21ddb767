commands += 'LAB_COMMAND'

compiler_sources += files(
  'canonical.c',
  'command.c',
  'corpus.c',
  'csv.c',
  'duplicates.c',
  'failures.c',
  'fixtures.c',
  'folder.c',
  'heat_maps.c',
  'lab.c',
  'level.c',
  'merge.c',
  'pool.c',
  'report.c',
  'rows.c',
  'series.c',
  'shape.c',
  'sorter.c',
  'study.c',
  'summary.c',
  'survey.c',
  'thresholds.c',
  'trial.c',
  'variants.c',
)

# Static, so that ggc has one library fewer to load.
compiler_dependencies += dependency('nauty', static: true, native: native, include_type: 'system')

lab_scripts = []
subdir('search')

compiler_sources += custom_target('packed_report',
  input: files(
    'page/page.html',
    'page/page.css',
    'page/draw.js',
    'page/kit.js',
    'page/range.js',
    'page/sections.js',
  ) + lab_scripts + files('page/main.js'),
  output: 'packed_report.c',
  command: [pack_page, '@OUTPUT@', 'LAB_PAGE', '@INPUT@'],
)
