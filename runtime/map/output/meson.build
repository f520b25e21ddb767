runtime_sources += files(
    'deflate.c',
    'figures.c',
    'looks.c',
    'painter.c',
    'png_writer.c',
    'text_writer.c',
    'tiled_writer.c',
)
