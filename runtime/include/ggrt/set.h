/* A set of slots that can find its k-th member: a bitset under a tree of running counts. */
#ifndef GGRT_SET_H
#define GGRT_SET_H

#include "memory.h"

/* GGRT_PORTABLE leaves out the vector and `pdep` paths, whose results are the same. */
#if GGRT_GNU && defined(__x86_64__) && !defined(_MSC_VER) && !defined(GGRT_PORTABLE)
#define GGRT_X86 1
#include <emmintrin.h>
#else
#define GGRT_X86 0
#endif

GGRT_BEGIN_C

/* A node of the tree holds, for each of its children, the members in the earlier ones. The two
 * lowest levels count at most 64 * 16 * 16 members, so they take half the room and time. */
enum { GGRT_FAN = 16, GGRT_LOW_LEVELS = 2, GGRT_HIGH_LEVELS = 5 };

typedef struct ggrt_set {
    uint64_t *bits;
    uint32_t count, levels;
    int16_t *low[GGRT_LOW_LEVELS];
    int32_t *high[GGRT_HIGH_LEVELS];
    int32_t *tree; /* the block that all the levels lie in */
    uint32_t words;
    bool has_pdep;
} ggrt_set;

/* Gives the set room for the slots below `room`; those beyond its `words` so far are absent.
 * The counts are wrong until ggrt_set_recount. */
bool ggrt_set_resize(ggrt_context *run, ggrt_set *set, uint32_t room);
void ggrt_set_recount(ggrt_set *set);

#if GGRT_X86

/* Lanes of -1 for the children after `child`, 0 for the rest. */
GGRT_HOT __m128i ggrt_later_low(uint32_t child, size_t vector) {
    static const int16_t window[2 * GGRT_FAN] = {0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,
                                                 0,  0,  0,  0,  0,  -1, -1, -1, -1, -1, -1,
                                                 -1, -1, -1, -1, -1, -1, -1, -1, -1, -1};
    return _mm_loadu_si128((const __m128i *)(const void *)(window + 15 - child) + vector);
}

GGRT_HOT __m128i ggrt_later_high(uint32_t child, size_t vector) {
    static const int32_t window[2 * GGRT_FAN] = {0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,
                                                 0,  0,  0,  0,  0,  -1, -1, -1, -1, -1, -1,
                                                 -1, -1, -1, -1, -1, -1, -1, -1, -1, -1};
    return _mm_loadu_si128((const __m128i *)(const void *)(window + 15 - child) + vector);
}

GGRT_HOT __m128i ggrt_lanes(const void *node, size_t vector) {
    return _mm_loadu_si128((const __m128i *)node + vector);
}

GGRT_HOT void ggrt_count_low(int16_t *node, uint32_t child, int32_t change) {
    const __m128i changes = _mm_set1_epi16((int16_t)change);
#pragma GCC unroll 2
    for (size_t i = 0; i < 2; i++)
        _mm_storeu_si128(
            (__m128i *)(void *)node + i,
            _mm_add_epi16(ggrt_lanes(node, i), _mm_and_si128(changes, ggrt_later_low(child, i))));
}

GGRT_HOT void ggrt_count_high(int32_t *node, uint32_t child, int32_t change) {
    const __m128i changes = _mm_set1_epi32(change);
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++)
        _mm_storeu_si128(
            (__m128i *)(void *)node + i,
            _mm_add_epi32(ggrt_lanes(node, i), _mm_and_si128(changes, ggrt_later_high(child, i))));
}

/* The child before the first whose lane is set. */
GGRT_HOT uint32_t ggrt_child_before(__m128i first_half, __m128i second_half) {
    int beyond = _mm_movemask_epi8(_mm_packs_epi16(first_half, second_half));
    return (uint32_t)__builtin_ctz((unsigned)beyond >> 1 | 1U << 15);
}

GGRT_HOT uint32_t ggrt_child_low(const int16_t *node, uint32_t k) {
    const __m128i ks = _mm_set1_epi16((int16_t)k);
    return ggrt_child_before(_mm_cmpgt_epi16(ggrt_lanes(node, 0), ks),
                             _mm_cmpgt_epi16(ggrt_lanes(node, 1), ks));
}

GGRT_HOT uint32_t ggrt_child_high(const int32_t *node, uint32_t k) {
    const __m128i ks = _mm_set1_epi32((int32_t)k);
    return ggrt_child_before(_mm_packs_epi32(_mm_cmpgt_epi32(ggrt_lanes(node, 0), ks),
                                             _mm_cmpgt_epi32(ggrt_lanes(node, 1), ks)),
                             _mm_packs_epi32(_mm_cmpgt_epi32(ggrt_lanes(node, 2), ks),
                                             _mm_cmpgt_epi32(ggrt_lanes(node, 3), ks)));
}

#else

GGRT_HOT void ggrt_count_low(int16_t *node, uint32_t child, int32_t change) {
    for (int16_t i = 0; i < GGRT_FAN; i++)
        node[i] = (int16_t)(node[i] + (change & -(i > (int16_t)child)));
}

GGRT_HOT void ggrt_count_high(int32_t *node, uint32_t child, int32_t change) {
    for (int32_t i = 0; i < GGRT_FAN; i++) node[i] += change & -(i > (int32_t)child);
}

GGRT_HOT uint32_t ggrt_child_low(const int16_t *node, uint32_t k) {
    int16_t child = -1;
    for (int i = 0; i < GGRT_FAN; i++) child = (int16_t)(child + (node[i] <= (int16_t)k));
    return (uint32_t)child;
}

GGRT_HOT uint32_t ggrt_child_high(const int32_t *node, uint32_t k) {
    int32_t child = -1;
    for (int i = 0; i < GGRT_FAN; i++) child += node[i] <= (int32_t)k;
    return (uint32_t)child;
}

#endif

uint32_t ggrt_kth_bit_by_bytes(uint64_t word, uint32_t k);

GGRT_HOT uint32_t ggrt_kth_bit(const ggrt_set *set, uint64_t word, uint32_t k) {
#if GGRT_X86
    /* In assembly, since the intrinsic would need the whole caller compiled for BMI2. */
    if (GGRT_LIKELY(set->has_pdep)) {
        uint64_t bit;
        __asm__ volatile("pdep {%2, %1, %0|%0, %1, %2}"
                         : "=r"(bit)
                         : "r"((uint64_t)1 << k), "r"(word));
        return (uint32_t)__builtin_ctzll(bit);
    }
#endif
    (void)set;
    return ggrt_kth_bit_by_bytes(word, k);
}

GGRT_HOT bool ggrt_set_has(const ggrt_set *set, uint32_t slot) {
    return set->bits[slot / 64] >> slot % 64 & 1;
}

/* Adds an absent slot (`change` is 1) or removes a member (-1). */
GGRT_HOT void ggrt_set_flip(ggrt_set *set, uint32_t slot, int32_t change) {
    const uint32_t levels = set->levels;
    size_t at = slot / 64;
    set->bits[at] ^= (uint64_t)1 << slot % 64;
    set->count += (uint32_t)change;
    if (levels == 0) return;
    ggrt_count_low(set->low[0] + at / GGRT_FAN * GGRT_FAN, at % GGRT_FAN, change);
    if (levels == 1) return;
    at /= GGRT_FAN;
    ggrt_count_low(set->low[1] + at / GGRT_FAN * GGRT_FAN, at % GGRT_FAN, change);
    for (uint32_t level = 0; level < levels - GGRT_LOW_LEVELS; level++) {
        at /= GGRT_FAN;
        ggrt_count_high(set->high[level] + at / GGRT_FAN * GGRT_FAN, at % GGRT_FAN, change);
    }
}

GGRT_WARM void ggrt_set_put(ggrt_set *set, uint32_t slot, bool member) {
    if (ggrt_set_has(set, slot) != member) ggrt_set_flip(set, slot, member ? 1 : -1);
}

/* The member that has `k` before it. */
GGRT_WARM uint32_t ggrt_set_kth(const ggrt_set *set, uint32_t k) {
    size_t at = 0;
    uint32_t level = set->levels;
    for (; level > GGRT_LOW_LEVELS; level--) {
        const int32_t *counts = set->high[level - GGRT_LOW_LEVELS - 1];
        at = at * GGRT_FAN + ggrt_child_high(counts + at * GGRT_FAN, k);
        k -= (uint32_t)counts[at];
    }
    for (; level > 0; level--) {
        const int16_t *counts = set->low[level - 1];
        at = at * GGRT_FAN + ggrt_child_low(counts + at * GGRT_FAN, k);
        k -= (uint16_t)counts[at];
    }
    return (uint32_t)at * 64 + ggrt_kth_bit(set, set->bits[at], k);
}

/* The same, for callers that have no use for a copy of their own. */
uint32_t ggrt_set_member(const ggrt_set *set, uint32_t k);

/* The member after `slot`, which has `k` before it. */
uint32_t ggrt_set_after(const ggrt_set *set, uint32_t slot, uint32_t k);

GGRT_END_C

#endif
