#include "core/engine/sums.h"

/* A node's children fill one cache line. */
enum { SUMS_FAN = 8 };

void ggrt_sums_clear(ggrt_sums *sums, bool ranked) {
    sums->ranked = ranked;
    sums->levels = 0;
    sums->starts[0] = sums->starts[1] = 0;
}

bool ggrt_sums_resize(ggrt_context *run, ggrt_sums *sums, uint32_t leaves) {
    ggrt_sums larger = *sums;
    larger.levels = 0;
    for (uint32_t width = leaves; width > 1 || !larger.levels; larger.levels++) {
        width = (width + SUMS_FAN - 1) / SUMS_FAN;
        larger.starts[larger.levels + 1] = larger.starts[larger.levels] + width * SUMS_FAN;
    }
    const size_t kept = sums->starts[1], size = larger.starts[larger.levels] + 1;
    if (!GGRT_EXTEND(run, sums->ticks, kept, size) ||
        (sums->ranked && !GGRT_EXTEND(run, sums->ranks, kept, size)))
        return false;
    larger.ticks = sums->ticks;
    larger.ranks = sums->ranks;
    *sums = larger;
    return true;
}

void ggrt_sums_free(ggrt_context *run, ggrt_sums *sums) {
    GGRT_RELEASE(run, sums->ticks);
    GGRT_RELEASE(run, sums->ranks);
}

/* The ticks of a child that has `rank`, else 0; without a branch, which would be mispredicted. */
GGRT_HOT uint64_t ticks_at_rank(const ggrt_sums *sums, bool ranked, size_t at, ggrt_rank rank) {
    return ranked ? sums->ticks[at] & (0 - (uint64_t)(sums->ranks[at] == rank)) : sums->ticks[at];
}

GGRT_HOT ggrt_offer sum_children(const ggrt_sums *sums, bool ranked, size_t first) {
    ggrt_offer sum = {GGRT_NO_RANK, 0};
    if (ranked)
        for (size_t at = first; at < first + SUMS_FAN; at++)
            sum.rank = sums->ranks[at] > sum.rank ? sums->ranks[at] : sum.rank;
    /* A sum cannot wrap without a term or a partial sum reaching 2^63. */
    uint64_t bits = 0;
    for (size_t at = first; at < first + SUMS_FAN; at++) {
        const uint64_t ticks = ticks_at_rank(sums, ranked, at, sum.rank);
        sum.ticks += ticks;
        bits |= ticks | sum.ticks;
    }
    if (bits >= GGRT_TOO_MANY_TICKS) sum.ticks = GGRT_TOO_MANY_TICKS;
    return sum;
}

static ggrt_offer sum_under(const ggrt_sums *sums, uint32_t level, size_t parent) {
    const size_t first = sums->starts[level] + parent * SUMS_FAN;
    return sums->ranked ? sum_children(sums, true, first) : sum_children(sums, false, first);
}

void ggrt_sums_recount(ggrt_sums *sums) {
    for (uint32_t level = 0; level < sums->levels; level++) {
        const size_t parents = (sums->starts[level + 1] - sums->starts[level]) / SUMS_FAN;
        for (size_t parent = 0; parent < parents; parent++)
            ggrt_sums_store(sums, sums->starts[level + 1] + parent, sum_under(sums, level, parent));
    }
}

void ggrt_sums_set(ggrt_sums *sums, uint32_t leaf, ggrt_offer offer) {
    size_t at = leaf;
    const uint64_t total = sums->ticks[sums->starts[sums->levels]];
    if (!sums->ranked && ggrt_add_ticks(total, offer.ticks) < GGRT_TOO_MANY_TICKS) {
        const uint64_t change = offer.ticks - sums->ticks[leaf];
        if (!change) return;
        for (uint32_t level = 0; level <= sums->levels; level++, at /= SUMS_FAN)
            sums->ticks[sums->starts[level] + at] += change;
        return;
    }
    for (uint32_t level = 0;; level++) {
        const size_t node = sums->starts[level] + at;
        if (sums->ticks[node] == offer.ticks && (!sums->ranked || sums->ranks[node] == offer.rank))
            return;
        ggrt_sums_store(sums, node, offer);
        if (level == sums->levels) return;
        at /= SUMS_FAN;
        offer = sum_under(sums, level, at);
    }
}

GGRT_HOT uint32_t descend(const ggrt_sums *sums, bool ranked, uint64_t *tick) {
    const ggrt_rank rank = ggrt_sums_total(sums).rank;
    uint64_t left = *tick;
    size_t at = 0;
    for (uint32_t level = sums->levels; level--;) {
        const size_t first = sums->starts[level] + at * SUMS_FAN;
        uint64_t running = 0, before = 0;
        at *= SUMS_FAN;
        for (size_t child = first; child < first + SUMS_FAN - 1; child++) {
            running += ticks_at_rank(sums, ranked, child, rank);
            at += running <= left;
            before = running <= left ? running : before;
        }
        left -= before;
    }
    *tick = left;
    return (uint32_t)at;
}

uint32_t ggrt_sums_find(const ggrt_sums *sums, uint64_t *tick) {
    return sums->ranked ? descend(sums, true, tick) : descend(sums, false, tick);
}
