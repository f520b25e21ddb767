compiler_sources += files(
  'answers.c',
  'compare.c',
  'examples.c',
  'find.c',
  'fit.c',
  'fitting.c',
  'formula.c',
  'goals.c',
  'method.c',
  'pairing.c',
  'review.c',
  'search.c',
  'sensitivity.c',
  'settings.c',
  'shortcuts.c',
  'traits.c',
)

lab_scripts += files(
  'page/paired.js',
  'page/plots.js',
  'page/search.js',
  'page/fit.js',
  'page/methods.js',
  'page/review.js',
)

compiler_sources += custom_target('packed_form',
  input: ['page/form.html', 'page/form.css', 'page/form.js', '../page/page.css', '../page/draw.js',
    page_storage],
  output: 'packed_form.c',
  command: [pack_page, '@OUTPUT@', 'REVIEW_FORM', '@INPUT@'],
)
