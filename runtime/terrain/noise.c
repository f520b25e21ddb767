/* Fractal gradient noise, in 65536ths. Only what is not negative is shifted. */
#include "core/value/object.h"
#include "ggrt/operations.h"
#include "ggrt/terrain.h"

enum { NOISE_ONE = 1 << 16, MOST_OCTAVES = 12 };

/* 6t^5 - 15t^4 + 10t^3, from 0 to 1. */
static int64_t noise_fade(int64_t t) {
    const int64_t cube = t * t * t >> 24;
    return cube * ((6 * t * t >> 16) - 15 * t + 10 * NOISE_ONE) >> 24;
}

static int64_t noise_between(int64_t from, int64_t to, int64_t share) {
    return from + (to - from) * share / NOISE_ONE;
}

/* The height, at this offset from a corner of the lattice, of the slope that it has drawn. */
static int64_t slope_height(uint64_t salt, uint64_t column, uint64_t row, int64_t dx, int64_t dy) {
    /* Cosines of odd 32nds of a turn, so that no slope follows an axis. */
    static const short cosines[16] = {251,  213,  142,  50,  -50, -142, -213, -251,
                                      -251, -213, -142, -50, 50,  142,  213,  251};
    const uint64_t angle = ggrt_mix(salt, column << 32 | (row & UINT32_MAX)) >> 60;
    return (dx * cosines[angle] + dy * cosines[(angle + 12) % 16]) / 256;
}

static int64_t noise_octave(uint64_t salt, uint64_t x, uint64_t y) {
    const int64_t dx = (int64_t)(x % NOISE_ONE), dy = (int64_t)(y % NOISE_ONE);
    const uint64_t column = x >> 16, row = y >> 16;
    int64_t heights[2];
    for (unsigned south = 0; south < 2; south++) {
        const int64_t down = south ? dy - NOISE_ONE : dy;
        heights[south] = noise_between(
            slope_height(salt, column, row + south, dx, down),
            slope_height(salt, column + 1, row + south, dx - NOISE_ONE, down), noise_fade(dx));
    }
    return noise_between(heights[0], heights[1], noise_fade(dy));
}

static int64_t fractal_noise(ggrt_stream stream, uint64_t x, uint64_t y, int64_t octaves) {
    int64_t sum = 0;
    for (int octave = 0; octave < octaves; octave++) {
        /* An octave is 0 at its lattice's corners, so each lattice lies elsewhere. */
        const uint64_t salt = ggrt_next(&stream);
        sum += noise_octave(salt, (x << octave) + salt % NOISE_ONE,
                            (y << octave) + (salt >> 16) % NOISE_ONE) /
               (1 << octave);
    }
    /* The sum is bell-shaped. Scaled to five deviations and faded, it is spread about evenly. */
    const int64_t share = NOISE_ONE / 2 + sum * (octaves == 1 ? 900 : 800) / 1024;
    const int64_t even = share <= 0           ? 0
                         : share >= NOISE_ONE ? (int64_t)NOISE_ONE
                                              : noise_fade(share);
    return even < NOISE_ONE ? even : NOISE_ONE - 1;
}

/* An argument in 65536ths; after a fault, 1. */
static int64_t noise_argument(ggrt_context *run, ggrt_value given, double otherwise, double least,
                              const char *cause, ggrt_place at) {
    if (given.kind == GGRT_NONE) given = ggrt_number(otherwise);
    if (given.kind == GGRT_NUMBER && given.as.number >= least && given.as.number <= 1e9)
        return (int64_t)(given.as.number * NOISE_ONE);
    ggrt_refuse(run, at, cause, given);
    return NOISE_ONE;
}

ggrt_value ggrt_noise(ggrt_context *run, const ggrt_value *arguments, ggrt_place at) {
    enum { X, Y, SCALE, OCTAVES, KEY };
    static const char bad_place[] = "a place in `noise` must be a number from -1e9 to 1e9, not $1";
    if (arguments[X].kind == GGRT_NONE) return ggrt_refuse(run, at, bad_place, arguments[X]);
    const int64_t x = noise_argument(run, arguments[X], 0, -1e9, bad_place, at);
    const int64_t y = noise_argument(run, arguments[Y], 0, -1e9, bad_place, at);
    const int64_t scale = noise_argument(run, arguments[SCALE], 8, 0.01,
                                         "`scale` must be a number from 0.01 to 1e9, not $1", at);
    int64_t octaves = 3;
    if (arguments[OCTAVES].kind != GGRT_NONE &&
        (!ggrt_as_whole(arguments[OCTAVES], &octaves) || octaves < 1 || octaves > MOST_OCTAVES))
        return ggrt_refuse(run, at, "`octaves` must be a whole number from 1 to 12, not $1",
                           arguments[OCTAVES]);
    size_t length = 0;
    const char *key = arguments[KEY].kind == GGRT_NONE
                          ? NULL
                          : ggrt_text(ggrt_str(run, arguments[KEY], at), &length);
    /* Apart from the stream of a stage that has the key's name. */
    const ggrt_stream stream = ggrt_stream_for(key, key ? length : 0, ~run->seed);
    return ggrt_number((double)fractal_noise(stream, (uint64_t)(x * NOISE_ONE / scale),
                                             (uint64_t)(y * NOISE_ONE / scale), octaves) /
                       NOISE_ONE);
}
