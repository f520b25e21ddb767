/* The writers of maps, when memory runs out; and the arithmetic of entropy. */
#include "../value_fixture.h"

#include "map/output/map_writers.h"
#include "terrain/wave_rules.h"

VALUE_SUITE(map_writers);

static bool count_bytes(void *user, const char *bytes, size_t length) {
    (void)bytes;
    *(size_t *)user += length;
    return true;
}

Test(map_writers, every_failed_allocation_is_survived) {
    static const ggrt_tile_kind kinds[] = {{"rock", " ", 0x101010, false},
                                           {"tree", "T", 0x208020, false},
                                           {"floor", ".", 0xc0c0a0, true}};
    static const uint16_t tiles[] = {0, 1, 2, 2, 2, 0};
    const ggrt_map_object key = {.x = 1, .y = 1, .name = "key", .glyph = "k", .color = 0xf0a000};
    const ggrt_map map = {3, 2, tiles, kinds, NULL, NULL, &key, 3, 0, 0, 1};
    bool (*const formats[])(ggrt_writer *, const ggrt_map *) = {ggrt_write_map_text,
                                                                ggrt_write_map_png};
    for (size_t format = 0; format < 2; format++) {
        bool written = false;
        size_t spared = 0, size = 0;
        for (; !written; spared++) {
            ggrt_writer writer;
            refuse_from = 0;
            cr_assert(ggrt_writer_open(&writer, run, (ggrt_sink){count_bytes, &size}));
            refuse_from = allocations + 1 + spared;
            written = formats[format](&writer, &map) && ggrt_writer_flush(&writer);
            REQUIRE(written != ggrt_failed(writer.space), "format %zu, %zu spared", format, spared);
            REQUIRE(written == (size > 0), "a failed file was passed on");
            GGRT_RELEASE(writer.space, writer.text.bytes);
            REQUIRE(writer.space->memory.used == run->memory.used, "memory was lost");
            ggrt_writer_close(&writer);
        }
        cr_expect(spared > 2);
    }
}

/* By squaring, a bit at a time. */
static double slow_log2(double x) {
    double log = 0;
    while (x >= 2) x /= 2, log++;
    for (int bit = 1; bit < 24; bit++) {
        x *= x;
        if (x >= 2) x /= 2, log += 1.0 / (1 << bit);
    }
    return log;
}

Test(entropy, the_logarithm_is_within_its_stated_error) {
    for (uint64_t number = 1; number <= UINT32_MAX; number += number / 3000 + 1) {
        const double error =
            ggrt_log2_fixed((uint32_t)number) / 65536.0 - slow_log2((double)number);
        REQUIRE(error * 3000 < 1 && error * 3000 > -1, "%g at %g", error, (double)number);
    }
}
