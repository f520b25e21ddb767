commands += ['STORY_COMMAND', 'PLAY_COMMAND']

compiler_sources += files(
  'builder/links.c',
  'builder/moves.c',
  'builder/places.c',
  'builder/variables.c',
  'catalogue.c',
  'census.c',
  'check.c',
  'formats/choicescript.c',
  'formats/dot.c',
  'formats/inform7.c',
  'formats/ink.c',
  'formats/page.c',
  'formats/printer.c',
  'formats/twine.c',
  'from_graph.c',
  'ir.c',
  'ir_read.c',
  'ir_write.c',
  'lines.c',
  'names.c',
  'outline.c',
  'play_command.c',
  'player.c',
  'report.c',
  'script.c',
  'source.c',
  'story_command.c',
  'terminal.c',
  'tile_map.c',
  'unfold.c',
  'wording.c',
  'zones.c',
)

compiler_sources += custom_target('packed_page',
  input: [
    'formats/page/page.html',
    'formats/page/page.css',
    'formats/page/game.js',
    'formats/page/map.js',
    'formats/page/tiles.js',
    'formats/page/view.js',
    page_storage,
  ],
  output: 'packed_page.c',
  command: [pack_page, '@OUTPUT@', 'PLAY_PAGE', '@INPUT@'],
)

# For SHA-1. Static, so that ggc has one library fewer to load.
compiler_dependencies += dependency('libmd', static: true, native: native)
