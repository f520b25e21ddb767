/* A PNG file of tiles. */
#ifndef GGRT_PNG_WRITER_H
#define GGRT_PNG_WRITER_H

#include "io/writer.h"
#include "map/output/looks.h"

GGRT_BEGIN_C

typedef struct ggrt_mosaic {
    const ggrt_map *map;
    const ggrt_map_looks *looks;
    uint32_t columns, rows;
    const uint32_t *cells; /* numbers of looks, row by row; NULL is each look in turn */
} ggrt_mosaic;

/* Appends the file to `out`, which grows in `space`. */
bool ggrt_encode_png(ggrt_context *space, ggrt_buffer *out, const ggrt_mosaic *mosaic);

/* Each of the looks once. */
ggrt_mosaic ggrt_tileset_mosaic(const ggrt_map *map, const ggrt_map_looks *looks);

/* Puts the file as a `data:` URL, in quotes. */
void ggrt_put_png_url(ggrt_writer *writer, const ggrt_mosaic *mosaic);

GGRT_END_C

#endif
