runtime_sources += files(
    'dot_writer.c',
    'graph_reader.c',
    'graph_writer.c',
    'node_names.c',
    'writer.c',
)
