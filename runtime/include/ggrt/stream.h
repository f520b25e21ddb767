/* Random streams: SplitMix64, seeded by a key. */
#ifndef GGRT_STREAM_H
#define GGRT_STREAM_H

#include <stddef.h>

#include "platform.h"

GGRT_BEGIN_C

typedef struct ggrt_stream {
    uint64_t state;
} ggrt_stream;

ggrt_stream ggrt_stream_for(const char *key, size_t length, uint64_t seed);

static inline uint64_t ggrt_next(ggrt_stream *stream) {
    uint64_t z = stream->state += 0x9e3779b97f4a7c15U;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
    z = (z ^ z >> 27) * 0x94d049bb133111ebU;
    return z ^ z >> 31;
}

static inline uint64_t ggrt_mix(uint64_t hash, uint64_t word) {
    ggrt_stream mixer = {hash ^ word};
    return ggrt_next(&mixer);
}

static inline uint64_t ggrt_hash_bytes(const char *bytes, size_t length) {
    return ggrt_stream_for(bytes, length, 0).state;
}

/* How many numbers a stream has given since it was `first`. */
static inline uint64_t ggrt_draws_since(ggrt_stream stream, ggrt_stream first) {
    /* The inverse of the step above, modulo 2^64. */
    return (stream.state - first.state) * 0xf1de83e19937733dU;
}

/* The high half of the 128-bit product. */
static inline uint64_t ggrt_multiply_high(uint64_t a, uint64_t b) {
#ifdef __SIZEOF_INT128__
    return (uint64_t)((__uint128_t)a * b >> 64);
#else
    uint64_t low = (a & UINT32_MAX) * (b & UINT32_MAX);
    uint64_t middle = (a >> 32) * (b & UINT32_MAX) + (low >> 32);
    uint64_t other = (a & UINT32_MAX) * (b >> 32) + (middle & UINT32_MAX);
    return (a >> 32) * (b >> 32) + (middle >> 32) + (other >> 32);
#endif
}

static inline uint64_t ggrt_below(ggrt_stream *stream, uint64_t bound) {
    uint64_t drawn = ggrt_next(stream);
    while (GGRT_UNLIKELY(drawn * bound < bound) && drawn * bound < (0 - bound) % bound)
        drawn = ggrt_next(stream);
    return ggrt_multiply_high(drawn, bound);
}

/* Weights are counted in ticks. Sums and products of ticks stop at GGRT_TOO_MANY_TICKS. */
#define GGRT_TICKS_IN_ONE ((uint64_t)1 << 24)
#define GGRT_TOO_MANY_TICKS ((uint64_t)1 << 63)

/* For a weight that is not negative. */
static inline uint64_t ggrt_ticks(double weight) {
    double exact = weight * (double)GGRT_TICKS_IN_ONE;
    if (exact >= (double)GGRT_TOO_MANY_TICKS) return GGRT_TOO_MANY_TICKS;
    int64_t whole = (int64_t)exact;
    return (uint64_t)whole + ((double)whole < exact);
}

static inline uint64_t ggrt_add_ticks(uint64_t a, uint64_t b) {
    return (a | b | (a + b)) >= GGRT_TOO_MANY_TICKS ? GGRT_TOO_MANY_TICKS : a + b;
}

static inline uint64_t ggrt_multiply_ticks(uint64_t a, uint64_t b) {
    return ggrt_multiply_high(a, b) || a * b >= GGRT_TOO_MANY_TICKS ? GGRT_TOO_MANY_TICKS : a * b;
}

GGRT_END_C

#endif
