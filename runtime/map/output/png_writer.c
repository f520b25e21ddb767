/* Note [Strips]. A strip is one row of a look's pixels, and a picture has few distinct ones. So the
 * picture is never drawn: matches are sought among the numbers of its strips, and the checksum
 * takes a strip at a time. */
#include "map/output/png_writer.h"

#include "map/output/deflate.h"
#include "map/output/map_writers.h"

enum {
    PNG_PALETTE_SIZE = 256,
    ADLER_PRIME = 65521,
    STRIP_PAIR_BUCKETS = 1 << 12,
    MOST_STRIP_CANDIDATES = 24,
    /* More than the window can hold, even when each row is one strip and its start. */
    STRIPS_IN_WINDOW = 2 * GGRT_DEFLATE_WINDOW / GGRT_TILE_SIDE,
    TILES_IN_SAMPLE = 1 << 16, /* from which the codes of a larger picture are chosen */
    PNG_CHUNK_SIZE = 1 << 20
};

/* In the stream of strips, this is the byte that begins a row and says that it has no filter. */
#define ROW_START UINT32_MAX

typedef struct png_strip {
    uint8_t bytes[4 * GGRT_TILE_SIDE];
    uint32_t sum, weighted_sum; /* what it adds to the halves of Adler's checksum */
    uint32_t last;              /* its latest position in the stream, or 0 */
} png_strip;

typedef struct png_encoder {
    ggrt_context *space;
    ggrt_buffer *out;
    const ggrt_mosaic *mosaic;
    size_t chunk; /* where the open one begins in `out` */

    ggrt_catalog distinct_strips, colors;
    uint32_t *strips_of_looks;
    png_strip *strips;
    uint32_t pixel_size, strip_size; /* in bytes */

    /* Rings, by position: the strip, and the position before that began with a like pair. */
    uint32_t *stream, *earlier;
    uint32_t ring_mask;
    uint32_t latest_pairs[STRIP_PAIR_BUCKETS];
    uint64_t adler_low, adler_high;
    uint32_t crc_table[256];
    ggrt_deflater deflater;
} png_encoder;

/* Chunks. */

static void store_big_endian(char *bytes, uint32_t number) {
    for (int i = 0; i < 4; i++) bytes[i] = (char)(number >> (24 - 8 * i) & 255);
}

static void put_png_number(png_encoder *png, uint32_t number, size_t size) {
    char bytes[4];
    store_big_endian(bytes, number);
    ggrt_buffer_add(png->space, png->out, bytes + 4 - size, size);
}

static void open_png_chunk(png_encoder *png, const char *type) {
    png->chunk = png->out->length;
    put_png_number(png, 0, 4);
    ggrt_buffer_add(png->space, png->out, type, 4);
}

static void close_png_chunk(png_encoder *png) {
    if (ggrt_failed(png->space)) return;
    char *bytes = png->out->bytes;
    store_big_endian(bytes + png->chunk, (uint32_t)(png->out->length - png->chunk - 8));
    uint32_t crc = UINT32_MAX;
    for (size_t i = png->chunk + 4; i < png->out->length; i++)
        crc = png->crc_table[(crc ^ (uint8_t)bytes[i]) & 255] ^ crc >> 8;
    put_png_number(png, ~crc, 4);
}

static void put_png_header(png_encoder *png) {
    enum { INDEXED = 3, WITH_ALPHA = 6 };
    for (uint32_t i = 0; i < 256; i++) {
        uint32_t crc = i;
        for (int bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320U ^ crc >> 1 : crc >> 1;
        png->crc_table[i] = crc;
    }
    ggrt_buffer_add(png->space, png->out, "\x89PNG\r\n\x1a\n", 8);
    open_png_chunk(png, "IHDR");
    put_png_number(png, png->mosaic->columns * GGRT_TILE_SIDE, 4);
    put_png_number(png, png->mosaic->rows * GGRT_TILE_SIDE, 4);
    put_png_number(png, 8, 1); /* bits in a sample */
    put_png_number(png, png->pixel_size == 1 ? INDEXED : WITH_ALPHA, 1);
    put_png_number(png, 0, 3); /* the usual compression and filters; not interlaced */
    close_png_chunk(png);
    if (png->pixel_size != 1) return;
    open_png_chunk(png, "PLTE");
    for (uint32_t i = 0; i < ggrt_catalog_size(&png->colors); i++)
        put_png_number(png, *(const uint32_t *)ggrt_catalog_key(&png->colors, i), 3);
    close_png_chunk(png);
    open_png_chunk(png, "tRNS");
    put_png_number(png, 0, 1); /* the first colour is the clear one */
    close_png_chunk(png);
}

/* Strips. */

/* After the looks comes a clear one, which fills the last row of a tileset. */
static bool find_distinct_strips(png_encoder *png) {
    const ggrt_mosaic *mosaic = png->mosaic;
    const uint32_t count = ggrt_catalog_size(&mosaic->looks->catalog);
    uint32_t pixels[GGRT_TILE_PIXELS];
    if (!GGRT_FIT(png->space, png->strips_of_looks, ((size_t)count + 1) * GGRT_TILE_SIDE))
        return false;
    ggrt_start_catalog(&png->distinct_strips, GGRT_TILE_SIDE * sizeof *pixels);
    memset(pixels, 0, sizeof pixels);
    for (uint32_t look = count + 1; look--;) {
        if (look < count)
            ggrt_paint_look(mosaic->map, ggrt_look_numbered(mosaic->looks, look), pixels);
        for (size_t y = 0; y < GGRT_TILE_SIDE; y++)
            if (!ggrt_catalog_enter(png->space, &png->distinct_strips, pixels + y * GGRT_TILE_SIDE,
                                    &png->strips_of_looks[(size_t)look * GGRT_TILE_SIDE + y]))
                return false;
    }
    return true;
}

/* False if the palette overflows, or memory runs out. */
static bool spell_strips(png_encoder *png, uint32_t pixel_size) {
    png->pixel_size = pixel_size;
    png->strip_size = pixel_size * GGRT_TILE_SIDE;
    for (uint32_t i = 0; i < ggrt_catalog_size(&png->distinct_strips); i++) {
        const uint32_t *pixels = (const uint32_t *)ggrt_catalog_key(&png->distinct_strips, i);
        png_strip *strip = &png->strips[i];
        uint32_t color = 0;
        for (size_t x = 0; x < GGRT_TILE_SIDE; x++) {
            if (pixel_size != 1) {
                store_big_endian((char *)strip->bytes + 4 * x, pixels[x] << 8 | pixels[x] >> 24);
                continue;
            }
            if ((!x || pixels[x] != pixels[x - 1]) &&
                (!ggrt_catalog_enter(png->space, &png->colors, &pixels[x], &color) ||
                 color == PNG_PALETTE_SIZE))
                return false;
            strip->bytes[x] = (uint8_t)color;
        }
        strip->sum = strip->weighted_sum = 0;
        for (uint32_t at = 0; at < png->strip_size; at++) {
            strip->sum += strip->bytes[at];
            strip->weighted_sum += strip->sum;
        }
    }
    return true;
}

/* Compressing. */

static uint32_t strip_at(const png_encoder *png, uint32_t position) {
    return png->stream[position & png->ring_mask];
}

static uint32_t *latest_pair_like(png_encoder *png, uint32_t position) {
    const uint32_t hash = (strip_at(png, position) * 40503U + strip_at(png, position + 1)) * 40503U;
    return &png->latest_pairs[(hash >> 8) % STRIP_PAIR_BUCKETS];
}

typedef struct strip_match {
    uint32_t position, row_start; /* of the strip that is to be matched */
    uint32_t most, count;         /* strips */
    uint32_t distance;            /* bytes */
} strip_match;

/* False if the candidate is none, or has left the window. */
static bool try_strip_match(const png_encoder *png, strip_match *best, uint32_t candidate) {
    const uint32_t back = best->position - candidate;
    if (!candidate || back > STRIPS_IN_WINDOW) return false;
    if (strip_at(png, candidate + best->count) != strip_at(png, best->position + best->count))
        return true;
    uint32_t count = 0;
    while (count < best->most &&
           strip_at(png, candidate + count) == strip_at(png, best->position + count))
        count++;
    if (count <= best->count) return true;
    const uint32_t rows = candidate > best->row_start
                              ? 0
                              : 1 + (best->row_start - candidate) / (png->mosaic->columns + 1);
    const uint32_t distance = (back - rows) * png->strip_size + rows;
    if (distance > GGRT_DEFLATE_WINDOW) return false;
    best->count = count;
    best->distance = distance;
    return true;
}

static strip_match find_strip_match(png_encoder *png, uint32_t position, uint32_t row_start) {
    const uint32_t columns = png->mosaic->columns, left = row_start + 1 + columns - position;
    const uint32_t longest = GGRT_LONGEST_MATCH / png->strip_size;
    strip_match best = {position, row_start, left < longest ? left : longest, 0, 0};
    try_strip_match(png, &best, png->strips[strip_at(png, position)].last);
    if (row_start && best.count < best.most) try_strip_match(png, &best, position - columns - 1);
    uint32_t candidate = *latest_pair_like(png, position);
    for (int i = 0; i < MOST_STRIP_CANDIDATES && best.count < best.most &&
                    try_strip_match(png, &best, candidate);
         i++)
        candidate = png->earlier[candidate & png->ring_mask];
    return best;
}

static void deflate_new_strip(png_encoder *png, const uint8_t *bytes) {
    const uint32_t back = png->pixel_size;
    for (uint32_t at = 0; at < png->strip_size;) {
        uint32_t end = at;
        while (at >= back && end < png->strip_size && bytes[end] == bytes[end - back]) end++;
        if (end - at >= GGRT_SHORTEST_MATCH) {
            ggrt_deflate_match(&png->deflater, end - at, back);
            at = end;
        } else {
            ggrt_deflate_byte(&png->deflater, bytes[at++]);
        }
    }
}

static void pass_over_strip(png_encoder *png, uint32_t position) {
    png_strip *strip = &png->strips[strip_at(png, position)];
    uint32_t *latest = latest_pair_like(png, position);
    png->earlier[position & png->ring_mask] = *latest;
    strip->last = *latest = position;
    png->adler_high += png->adler_low * png->strip_size + strip->weighted_sum;
    png->adler_low += strip->sum;
}

/* `nth` is its place among the rows of this pass. */
static void deflate_pixel_row(png_encoder *png, uint32_t y, uint32_t nth) {
    const ggrt_mosaic *mosaic = png->mosaic;
    const uint32_t looks = ggrt_catalog_size(&mosaic->looks->catalog);
    const uint32_t start = nth * (mosaic->columns + 1), end = start + mosaic->columns + 1;
    for (uint32_t x = 0, cell = y / GGRT_TILE_SIDE * mosaic->columns; x < mosaic->columns;
         x++, cell++) {
        const size_t look = mosaic->cells ? mosaic->cells[cell] : cell < looks ? cell : looks;
        png->stream[(start + 1 + x) & png->ring_mask] =
            png->strips_of_looks[look * GGRT_TILE_SIDE + y % GGRT_TILE_SIDE];
    }
    png->stream[end & png->ring_mask] = ROW_START;
    ggrt_deflate_byte(&png->deflater, 0);
    png->adler_high += png->adler_low;
    for (uint32_t position = start + 1; position < end;) {
        const strip_match match = find_strip_match(png, position, start);
        if (match.count)
            ggrt_deflate_match(&png->deflater, match.count * png->strip_size, match.distance);
        else
            deflate_new_strip(png, png->strips[strip_at(png, position)].bytes);
        do pass_over_strip(png, position++);
        while (position < match.position + match.count);
    }
    png->adler_low %= ADLER_PRIME;
    png->adler_high %= ADLER_PRIME;
}

/* Of every `stride`th row of tiles. */
static void deflate_pixel_rows(png_encoder *png, uint32_t stride) {
    for (uint32_t i = 0; i < ggrt_catalog_size(&png->distinct_strips); i++) png->strips[i].last = 0;
    memset(png->latest_pairs, 0, sizeof png->latest_pairs);
    png->adler_low = 1;
    png->adler_high = 0;
    for (uint32_t y = 0, nth = 0;
         y < png->mosaic->rows * GGRT_TILE_SIDE && !ggrt_failed(png->space); y++) {
        if (y / GGRT_TILE_SIDE % stride != stride / 2) continue;
        deflate_pixel_row(png, y, nth++);
        if (png->out->length - png->chunk < PNG_CHUNK_SIZE) continue;
        close_png_chunk(png);
        open_png_chunk(png, "IDAT");
    }
}

static void encode_mosaic(png_encoder *png) {
    enum { ZLIB_HEADER = 0x789c };
    uint32_t ring = 2 * STRIPS_IN_WINDOW;
    while (ring < STRIPS_IN_WINDOW + png->mosaic->columns + 2) ring *= 2;
    png->ring_mask = ring - 1;
    ggrt_start_catalog(&png->colors, sizeof(uint32_t));
    if (!GGRT_FIT(png->space, png->stream, ring) || !GGRT_FIT(png->space, png->earlier, ring) ||
        !find_distinct_strips(png) ||
        !GGRT_FIT(png->space, png->strips, ggrt_catalog_size(&png->distinct_strips)))
        return;
    if (!spell_strips(png, 1)) spell_strips(png, 4);
    put_png_header(png);
    open_png_chunk(png, "IDAT");
    put_png_number(png, ZLIB_HEADER, 2);
    const uint32_t stride = 1 + png->mosaic->rows * png->mosaic->columns / TILES_IN_SAMPLE;
    deflate_pixel_rows(png, stride);
    ggrt_begin_deflated(&png->deflater, png->space, png->out, stride > 1);
    deflate_pixel_rows(png, 1);
    ggrt_end_deflated(&png->deflater);
    put_png_number(png, (uint32_t)(png->adler_high << 16 | png->adler_low), 4);
    close_png_chunk(png);
    open_png_chunk(png, "IEND");
    close_png_chunk(png);
}

bool ggrt_encode_png(ggrt_context *space, ggrt_buffer *out, const ggrt_mosaic *mosaic) {
    png_encoder *png = NULL;
    if (!GGRT_ZEROED(space, png, 1)) return false;
    png->space = space;
    png->out = out;
    png->mosaic = mosaic;
    encode_mosaic(png);
    ggrt_free_catalog(space, &png->distinct_strips);
    ggrt_free_catalog(space, &png->colors);
    GGRT_RELEASE(space, png->strips_of_looks);
    GGRT_RELEASE(space, png->strips);
    GGRT_RELEASE(space, png->stream);
    GGRT_RELEASE(space, png->earlier);
    GGRT_RELEASE(space, png);
    return !ggrt_failed(space);
}

ggrt_mosaic ggrt_tileset_mosaic(const ggrt_map *map, const ggrt_map_looks *looks) {
    enum { COLUMNS = 16 };
    const uint32_t count = ggrt_catalog_size(&looks->catalog);
    const ggrt_mosaic mosaic = {map, looks, COLUMNS, (count + COLUMNS - 1) / COLUMNS, NULL};
    return mosaic;
}

void ggrt_put_png_url(ggrt_writer *writer, const ggrt_mosaic *mosaic) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    ggrt_buffer *png = &writer->plain;
    png->length = 0;
    if (!ggrt_encode_png(writer->space, png, mosaic)) return;
    ggrt_put(writer, "\"data:image/png;base64,");
    for (size_t at = 0; at < png->length; at += 3) {
        const size_t count = png->length - at < 3 ? png->length - at : 3;
        char four[4] = {'=', '=', '=', '='};
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++)
            bits |= (uint32_t)(uint8_t)png->bytes[at + i] << (16 - 8 * i);
        for (size_t i = 0; i <= count; i++) four[i] = digits[bits >> (18 - 6 * i) & 63];
        ggrt_put_bytes(writer, four, 4);
    }
    ggrt_put(writer, "\"");
}

bool ggrt_write_map_png(ggrt_writer *writer, const ggrt_map *map) {
    ggrt_map_looks looks;
    if (ggrt_find_looks(writer->space, map, true, &looks)) {
        const ggrt_mosaic mosaic = {map, &looks, (uint32_t)map->width, (uint32_t)map->height,
                                    looks.ground};
        ggrt_encode_png(writer->space, &writer->text, &mosaic);
    }
    ggrt_free_looks(writer->space, &looks);
    return ggrt_writer_keep_up(writer);
}
