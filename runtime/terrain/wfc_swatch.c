/* Rectangles of tiles that a grammar draws in glyphs: a sample, or a tile's `rows`. */
#include "core/value/utf8.h"
#include "terrain/wfc.h"

enum { MOST_SAMPLE_TILES = 1 << 20 };

/* The rows of a list, or the lines of a string with no line ends or byte order mark. Empty ones are
 * passed over. */
typedef struct row_reader {
    ggrt_value rows;
    size_t next;
    const char *row;
    size_t length;
} row_reader;

static bool read_swatch_row(row_reader *reader) {
    const ggrt_object *rows = reader->rows.as.object;
    for (reader->length = 0; !reader->length && reader->next < rows->length;) {
        if (reader->rows.kind == GGRT_LIST) {
            reader->row = ggrt_text(ggrt_items(rows)[reader->next++], &reader->length);
            continue;
        }
        if (!reader->next && strncmp(ggrt_bytes(rows), "\xef\xbb\xbf", 3) == 0) reader->next = 3;
        reader->row = ggrt_bytes(rows) + reader->next;
        reader->length = strcspn(reader->row, "\r\n");
        reader->next += reader->length + 1;
    }
    return reader->length != 0;
}

static bool is_rows_of_text(ggrt_value rows) {
    for (uint32_t i = 0; rows.kind == GGRT_LIST && i < rows.as.object->length; i++)
        if (ggrt_items(rows.as.object)[i].kind != GGRT_STRING) return false;
    return rows.kind == GGRT_LIST || rows.kind == GGRT_STRING;
}

static uint16_t kind_of_glyph(ggrt_wfc *wfc, const char *glyph, size_t length) {
    const ggrt_value legend = wfc->arguments[GGRT_WFC_LEGEND];
    const ggrt_value name =
        legend.kind == GGRT_RECORD ? ggrt_find_field(legend.as.object, glyph, length) : ggrt_none();
    return name.kind == GGRT_NONE ? ggrt_map_kind_drawn(wfc->draft, glyph, length)
                                  : ggrt_map_kind_named(wfc->draft, name, wfc->at);
}

static bool read_swatch_glyphs(ggrt_wfc *wfc, const row_reader *reader, ggrt_value what, uint32_t y,
                               uint16_t *kinds) {
    uint32_t code_point;
    for (size_t at = 0, size; at < reader->length; at += size) {
        size = ggrt_utf8_decode(reader->row + at, reader->length - at, &code_point);
        if ((*kinds++ = kind_of_glyph(wfc, reader->row + at, size)) != GGRT_NO_KIND) continue;
        return ggrt_map_fail(wfc->draft, GGRT_FAULT, wfc->at,
                             "row %d of %v has %v, which is the glyph of no `tile` and is not in "
                             "the `legend`",
                             (int)y + 1, what,
                             ggrt_string(wfc->draft->run, reader->row + at, size));
    }
    return true;
}

bool ggrt_read_swatch(ggrt_wfc *wfc, ggrt_value rows, ggrt_value what, ggrt_swatch *swatch) {
    row_reader reader = {rows, 0, NULL, 0};
    swatch->width = swatch->height = 0;
    for (const bool is_text = is_rows_of_text(rows); is_text && read_swatch_row(&reader);) {
        const uint32_t width = (uint32_t)ggrt_utf8_count(reader.row, reader.length);
        if (swatch->height++ && width != swatch->width)
            return ggrt_map_fail(wfc->draft, GGRT_FAULT, wfc->at,
                                 "row %d of %v has %d glyphs, but the rows above it have %d",
                                 (int)swatch->height, what, (int)width, (int)swatch->width);
        swatch->width = width;
    }
    const size_t count = (size_t)swatch->width * swatch->height;
    if (!count)
        return ggrt_map_fail(wfc->draft, GGRT_FAULT, wfc->at, "%v must be rows of glyphs, not %v",
                             what, rows);
    if (count > MOST_SAMPLE_TILES)
        return ggrt_map_fail(wfc->draft, GGRT_LIMIT, wfc->at, "%v passes the limit of %d tiles",
                             what, (int)MOST_SAMPLE_TILES);
    swatch->kinds = GGRT_MAP_TAKE(wfc->draft, uint16_t, count);
    reader.next = 0;
    for (uint32_t y = 0; swatch->kinds && read_swatch_row(&reader); y++)
        if (!read_swatch_glyphs(wfc, &reader, what, y, swatch->kinds + (size_t)y * swatch->width))
            return false;
    return swatch->kinds != NULL;
}

ggrt_swatch ggrt_turn_swatch(ggrt_swatch swatch, uint16_t *kinds) {
    const ggrt_swatch turned = {kinds, swatch.height, swatch.width};
    for (uint32_t x = 0; x < swatch.width; x++)
        for (uint32_t y = swatch.height; y--;) *kinds++ = swatch.kinds[y * swatch.width + x];
    return turned;
}
