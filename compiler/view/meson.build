commands += 'VIEW_COMMAND'

compiler_sources += files('film.c', 'view.c')

compiler_sources += custom_target('packed_viewer',
  input: ['page/viewer.html', 'page/viewer.css', 'page/reel.js', 'page/places.js', 'page/picture.js',
    'page/viewer.js'],
  output: 'packed_viewer.c',
  command: [pack_page, '@OUTPUT@', 'VIEWER_PAGE', '@INPUT@'],
)
