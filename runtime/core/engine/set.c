/* The parts of a set that are not worth inlining. */
#include "ggrt/context.h"

static bool cpu_has_fast_pdep(void) {
#if GGRT_X86 && !defined(__OPTIMIZE_SIZE__)
    /* These two have it, in slow microcode. Asking links 5 KB of the compiler's library. */
    return __builtin_cpu_supports("bmi2") && !__builtin_cpu_is("amdfam15h") &&
           !__builtin_cpu_is("amdfam17h");
#else
    return false;
#endif
}

#define GGRT_EVERY_BYTE ((uint64_t)0x0101010101010101U)

/* Each byte holds the number of bits set in that byte of `word` and the lower ones. */
static uint64_t running_bits(uint64_t word) {
    word -= word >> 1 & 0x55 * GGRT_EVERY_BYTE;
    word = (word & 0x33 * GGRT_EVERY_BYTE) + (word >> 2 & 0x33 * GGRT_EVERY_BYTE);
    return ((word + (word >> 4)) & 0x0f * GGRT_EVERY_BYTE) * GGRT_EVERY_BYTE;
}

/* How many bytes of `running` are at most `k`. */
static uint32_t bytes_up_to(uint64_t running, uint32_t k) {
    uint64_t within = (((k | 0x80) * GGRT_EVERY_BYTE) - running) >> 7 & GGRT_EVERY_BYTE;
    return (uint32_t)(within * GGRT_EVERY_BYTE >> 56);
}

uint32_t ggrt_kth_bit_by_bytes(uint64_t word, uint32_t k) {
    uint64_t running = running_bits(word);
    uint32_t shift = 8 * bytes_up_to(running, k);
    k -= (uint32_t)(running << 8 >> shift & 255);
    uint64_t spread = (word >> shift & 255) * GGRT_EVERY_BYTE & 0x8040201008040201U;
    spread = (spread + 0x7f * GGRT_EVERY_BYTE) >> 7 & GGRT_EVERY_BYTE;
    return shift + bytes_up_to(spread * GGRT_EVERY_BYTE, k);
}

static size_t nodes_over(size_t children) {
    return (children + GGRT_FAN - 1) / GGRT_FAN;
}

bool ggrt_set_resize(ggrt_context *run, ggrt_set *set, uint32_t room) {
    const uint32_t words = room / 64;
    size_t starts[GGRT_LOW_LEVELS + GGRT_HIGH_LEVELS], size = 0;
    uint32_t levels = 0;
    for (size_t children = words; children > 1; children = nodes_over(children), levels++) {
        starts[levels] = size;
        size += nodes_over(children) * GGRT_FAN / (levels < GGRT_LOW_LEVELS ? 2 : 1);
    }
    if (!GGRT_EXTEND(run, set->bits, set->words, words) ||
        (size && !GGRT_FIT(run, set->tree, size)))
        return false;
    for (uint32_t level = 0; level < levels; level++) {
        if (level < GGRT_LOW_LEVELS)
            set->low[level] = (int16_t *)(void *)(set->tree + starts[level]);
        else
            set->high[level - GGRT_LOW_LEVELS] = set->tree + starts[level];
    }
    set->words = words;
    set->levels = levels;
    set->has_pdep = cpu_has_fast_pdep();
    return true;
}

/* Sets the counts under the node `at` of `level`, where the words are level 0, and returns their
 * total. */
static uint32_t recount_under(ggrt_set *set, uint32_t level, size_t at) {
    if (at << 4 * level >= set->words) return 0;
    if (level-- == 0) return (uint32_t)(running_bits(set->bits[at]) >> 56);
    uint32_t total = 0;
    for (size_t child = at * GGRT_FAN; child < (at + 1) * GGRT_FAN; child++) {
        if (level < GGRT_LOW_LEVELS)
            set->low[level][child] = (int16_t)total;
        else
            set->high[level - GGRT_LOW_LEVELS][child] = (int32_t)total;
        total += recount_under(set, level, child);
    }
    return total;
}

void ggrt_set_recount(ggrt_set *set) {
    set->count = recount_under(set, set->levels, 0);
}

uint32_t ggrt_set_member(const ggrt_set *set, uint32_t k) {
    return ggrt_set_kth(set, k);
}

uint32_t ggrt_set_after(const ggrt_set *set, uint32_t slot, uint32_t k) {
    const uint64_t later = set->bits[slot / 64] >> slot % 64 >> 1;
    return later ? slot + 1 + ggrt_kth_bit(set, later, 0) : ggrt_set_member(set, k);
}
