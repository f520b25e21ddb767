/* Writes a finished map as text, as a picture, or for the Tiled editor. */
#ifndef GGRT_MAP_WRITERS_H
#define GGRT_MAP_WRITERS_H

#include "ggrt_map.h"
#include "io/writer.h"

GGRT_BEGIN_C

/* Each returns false as the writers of graphs do. */
bool ggrt_write_map_text(ggrt_writer *writer, const ggrt_map *map);
bool ggrt_write_map_png(ggrt_writer *writer, const ggrt_map *map);

/* The files that go beside a Tiled map, and their names there, in UTF-8. */
typedef struct ggrt_tiled_files {
    ggrt_writer *tileset, *picture;
    const char *tileset_name, *picture_name;
} ggrt_tiled_files;

/* With no `beside`, the map holds its tileset and the picture. Either way it is one line. */
bool ggrt_write_map_tiled(ggrt_writer *writer, const ggrt_context *run, const ggrt_map *map,
                          const ggrt_tiled_files *beside);

GGRT_END_C

#endif
