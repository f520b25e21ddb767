/* A map as a line of glyphs for each row. */
#include "map/output/looks.h"
#include "map/output/map_writers.h"

static bool write_glyph_rows(ggrt_writer *writer, const ggrt_map *map, const uint32_t *shown) {
    for (int32_t y = 0, cell = 0; y < map->height; y++) {
        char *room = ggrt_buffer_room(writer->space, &writer->text, 4 * (size_t)map->width + 1);
        if (!room) return false;
        for (int32_t x = 0; x < map->width; x++, cell++) {
            const char *glyph = shown[cell] ? map->objects[shown[cell] - 1].glyph
                                            : map->kinds[map->tiles[cell]].glyph;
            while (*glyph) *room++ = *glyph++;
        }
        *room++ = '\n';
        writer->text.length = (size_t)(room - writer->text.bytes);
        if (!ggrt_writer_keep_up(writer)) return false;
    }
    return true;
}

bool ggrt_write_map_text(ggrt_writer *writer, const ggrt_map *map) {
    uint32_t *shown = ggrt_objects_shown(writer->space, map);
    const bool written = shown && write_glyph_rows(writer, map, shown);
    GGRT_RELEASE(writer->space, shown);
    return written;
}
