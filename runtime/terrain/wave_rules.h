/* What wave function collapse is given: values with weights, and which may touch which. */
#ifndef GGRT_WAVE_RULES_H
#define GGRT_WAVE_RULES_H

#include "core/base/bits.h"
#include "core/base/catalog.h"
#include "core/value/exact.h"
#include "ggrt/set.h"
#include "ggrt_map.h"

GGRT_BEGIN_C

#if GGRT_GNU && !defined(__OPTIMIZE_SIZE__)
#define GGRT_PRAGMA(words) _Pragma(#words)
#define GGRT_UNROLLED(times) GGRT_PRAGMA(GCC unroll times)
#else
#define GGRT_UNROLLED(times)
#endif

/* How many sides a cell has. They are numbered as in ggrt_facing. */
enum { GGRT_COMPASS = 4 };

static inline uint32_t ggrt_opposite_side(uint32_t side) {
    return side ^ 2;
}

/* The rules take 4 bits for each pair of values: 32 MiB at this size. */
enum { GGRT_MOST_WAVE_VALUES = 8192 };

/* A word of a set of values that is not 0. */
typedef struct ggrt_set_part {
    uint64_t bits;
    uint32_t word;
} ggrt_set_part;

/* Note [Tables and joints]. When a cell loses values, what may its neighbours keep? With few values
 * it is looked up: a table gives, for each byte of the cell's set, all that its values allow. That
 * takes no branch, but the square of the set's size.
 *
 * With more, the values that allow exactly the same neighbours on one side form a joint. They stand
 * or fall together, so only the joints that a lost value upheld in the next cell are tested.
 * Patterns, and tiles with named sides, uphold one joint a side. */
enum { GGRT_MOST_TABLED_WORDS = 8 };

/* `parts` from `members` to `upholders` hold its values; from there to the next joint's `members`,
 * the values that they allow. */
typedef struct ggrt_joint {
    uint32_t members, upholders;
    uint64_t tested; /* when it last was, on the wave's clock */
} ggrt_joint;

typedef struct ggrt_value_sums {
    uint64_t weighted_logs;
    uint32_t weight, count;
} ggrt_value_sums;

typedef struct ggrt_wave_rules {
    uint32_t count, words, bytes; /* of values; of a set of them */
    uint64_t *weights;            /* which add up to less than 2^32 once the rules are closed */
    uint64_t *allowed;            /* a set for each value and side */

    /* Made by ggrt_close_wave_rules. */
    uint64_t *sociable; /* a set for each side: the values that allow anything there */
    /* For each byte of a set, and each of its 256 states. */
    ggrt_value_sums *sums;
    uint64_t *allowed_by_byte; /* or else: */
    ggrt_joint *joints;
    ggrt_set_part *parts;
    size_t part_count, part_capacity;
    uint32_t *upheld, *first_upheld; /* joints, end to end; where those of a value and side begin */
    uint32_t *joint_of;              /* by value, while the joints of one side are made */
    ggrt_catalog rows;
} ggrt_wave_rules;

static inline uint64_t *ggrt_allowed_beside(const ggrt_wave_rules *rules, uint32_t value,
                                            uint32_t side) {
    return rules->allowed + ((size_t)value * GGRT_COMPASS + side) * rules->words;
}

static inline void ggrt_include_all_values(const ggrt_wave_rules *rules, uint64_t *set) {
    memset(set, 0xff, rules->words * sizeof *set);
    set[rules->words - 1] >>= 64 * rules->words - rules->count;
}

/* Adds four sets, one for each side, to four others. */
GGRT_HOT void ggrt_unite_sides(uint64_t *sets, const uint64_t *more, uint32_t words) {
#if GGRT_GNU
    typedef uint64_t pair __attribute__((vector_size(16), aligned(8), may_alias));
    GGRT_UNROLLED(16)
    for (uint32_t i = 0; i < GGRT_COMPASS / 2 * words; i++)
        ((pair *)sets)[i] |= ((const pair *)more)[i];
#else
    for (uint32_t i = 0; i < GGRT_COMPASS * words; i++) sets[i] |= more[i];
#endif
}

/* The value that the lowest of `bits` stands for, in that word of a set. */
GGRT_HOT uint32_t ggrt_lowest_value(uint32_t word, uint64_t bits) {
#if GGRT_GNU
    return 64 * word + (uint32_t)__builtin_ctzll(bits);
#else
    return 64 * word + ggrt_kth_bit_by_bytes(bits, 0);
#endif
}

/* Starts rules for 1 to GGRT_MOST_WAVE_VALUES values, which weigh and allow nothing. */
bool ggrt_open_wave_rules(ggrt_context *run, ggrt_wave_rules *rules, uint32_t count);

/* Lets `other` lie on that side of `value`. */
static inline void ggrt_allow_beside(ggrt_wave_rules *rules, uint32_t value, uint32_t side,
                                     uint32_t other) {
    ggrt_put_bit(ggrt_allowed_beside(rules, value, side), other);
    ggrt_put_bit(ggrt_allowed_beside(rules, other, ggrt_opposite_side(side)), value);
}

/* Lets any two values touch whose faces, where they meet, are equal. `faces` has a number under
 * `face_count` for each value and side; a greater one matches nothing. */
bool ggrt_allow_equal_faces(ggrt_context *run, ggrt_wave_rules *rules, const uint32_t *faces,
                            uint32_t face_count);

/* For weights of less than 2^50 each. */
bool ggrt_close_wave_rules(ggrt_context *run, ggrt_wave_rules *rules);

void ggrt_free_wave_rules(ggrt_context *run, ggrt_wave_rules *rules);

/* The logarithm of a number from 1, in 65536ths of a bit, to within 1/3000 of a bit. */
static inline uint32_t ggrt_log2_fixed(uint32_t number) {
    /* A double holds it exactly, as 1 + x times a power of 2. */
    const ggrt_binary binary = ggrt_decompose(number);
    const uint64_t x = binary.significand >> 36 & 0xffff;
    /* A quartic fitted to log2(1 + x), which is exact at both ends. */
    uint64_t sum = 20984 - (5309 * x >> 16);
    sum = 44422 - (sum * x >> 16);
    sum = 94283 - (sum * x >> 16);
    return ((uint32_t)(binary.exponent + 52) << 16) + (uint32_t)(sum * x >> 16);
}

GGRT_END_C

#endif
