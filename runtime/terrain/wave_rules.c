#include "terrain/wave_rules.h"

bool ggrt_open_wave_rules(ggrt_context *run, ggrt_wave_rules *rules, uint32_t count) {
    rules->count = count;
    rules->words = (count + 63) / 64;
    rules->bytes = (count + 7) / 8;
    const size_t size = (size_t)count * GGRT_COMPASS * rules->words;
    return GGRT_ZEROED(run, rules->weights, count) && GGRT_ZEROED(run, rules->allowed, size);
}

bool ggrt_allow_equal_faces(ggrt_context *run, ggrt_wave_rules *rules, const uint32_t *faces,
                            uint32_t face_count) {
    /* Chains of the values that show each face, as 1 more than a value. */
    uint32_t *first = NULL;
    if (!GGRT_FIT(run, first, (size_t)face_count + rules->count)) return false;
    uint32_t *next = first + face_count;
    for (uint32_t side = GGRT_EAST; side <= GGRT_SOUTH; side++) {
        memset(first, 0, face_count * sizeof *first);
        for (uint32_t value = 0; value < rules->count; value++) {
            const uint32_t face = faces[value * GGRT_COMPASS + ggrt_opposite_side(side)];
            if (face >= face_count) continue;
            next[value] = first[face];
            first[face] = value + 1;
        }
        for (uint32_t value = 0; value < rules->count; value++) {
            const uint32_t face = faces[value * GGRT_COMPASS + side];
            for (uint32_t link = face < face_count ? first[face] : 0; link; link = next[link - 1])
                ggrt_allow_beside(rules, value, side, link - 1);
        }
    }
    GGRT_RELEASE(run, first);
    return true;
}

/* Rounding up keeps a light value in the draw. */
static void scale_weights(ggrt_wave_rules *rules) {
    uint64_t total = 0;
    for (uint32_t value = 0; value < rules->count; value++) total += rules->weights[value];
    const int excess = total >> 31 ? ggrt_bit_length(total) - 31 : 0;
    for (uint32_t value = 0; value < rules->count; value++)
        rules->weights[value] = (rules->weights[value] + ((uint64_t)1 << excess) - 1) >> excess;
}

/* In both tables, each value doubles the states of its byte that are known. */

static bool tabulate_sums(ggrt_context *run, ggrt_wave_rules *rules) {
    if (!GGRT_FIT(run, rules->sums, (size_t)rules->bytes * 256)) return false;
    for (uint32_t value = 0; value < rules->count; value++) {
        ggrt_value_sums *sums = rules->sums + (size_t)value / 8 * 256;
        const uint32_t weight = (uint32_t)rules->weights[value], known = 1U << value % 8;
        const uint64_t weighted_log = weight ? (uint64_t)weight * ggrt_log2_fixed(weight) : 0;
        memset(sums, 0, sizeof *sums);
        for (uint32_t state = 0; state < known; state++) {
            const ggrt_value_sums more = {sums[state].weighted_logs + weighted_log,
                                          sums[state].weight + weight, sums[state].count + 1};
            sums[known + state] = more;
        }
    }
    return true;
}

static bool tabulate_allowed(ggrt_context *run, ggrt_wave_rules *rules) {
    const size_t size = (size_t)GGRT_COMPASS * rules->words;
    if (!GGRT_FIT(run, rules->allowed_by_byte, size * rules->bytes * 256)) return false;
    for (uint32_t value = 0; value < rules->count; value++) {
        uint64_t *table = rules->allowed_by_byte + size * (value / 8) * 256;
        const size_t known = size << value % 8;
        if (value % 8 == 0) memset(table, 0, size * sizeof *table);
        memcpy(table + known, table, known * sizeof *table);
        for (size_t at = known; at < 2 * known; at += size)
            ggrt_unite_sides(table + at, ggrt_allowed_beside(rules, value, 0), rules->words);
    }
    return true;
}

static bool add_set_parts(ggrt_context *run, ggrt_wave_rules *rules, const uint64_t *set) {
    if (!GGRT_GROW(run, rules->parts, rules->part_capacity, rules->part_count + rules->words))
        return false;
    for (uint32_t word = 0; word < rules->words; word++) {
        const ggrt_set_part part = {set[word], word};
        if (part.bits) rules->parts[rules->part_count++] = part;
    }
    return true;
}

/* Makes the joints that a cell upholds on this side, from the number `*count` on. */
static bool make_joints(ggrt_context *run, ggrt_wave_rules *rules, uint32_t side, uint32_t *count) {
    const size_t words = rules->words;
    ggrt_start_catalog(&rules->rows, words * sizeof(uint64_t));
    for (uint32_t value = 0; value < rules->count; value++)
        if (!ggrt_catalog_enter(run, &rules->rows,
                                ggrt_allowed_beside(rules, value, ggrt_opposite_side(side)),
                                &rules->joint_of[value]))
            return false;
    const uint32_t rows = ggrt_catalog_size(&rules->rows);
    uint64_t *members = NULL;
    if (!GGRT_ZEROED(run, members, rows * words)) return false;
    for (uint32_t value = 0; value < rules->count; value++)
        ggrt_put_bit(members + rules->joint_of[value] * words, value);
    for (uint32_t row = 0; row < rows; row++) {
        ggrt_joint *joint = &rules->joints[(*count)++];
        joint->tested = 0;
        joint->members = (uint32_t)rules->part_count;
        if (!add_set_parts(run, rules, members + row * words)) break;
        joint->upholders = (uint32_t)rules->part_count;
        if (!add_set_parts(run, rules, (const uint64_t *)ggrt_catalog_key(&rules->rows, row)))
            break;
    }
    GGRT_RELEASE(run, members);
    return !ggrt_failed(run);
}

/* One pass of a counting sort of the joints by their upholders: it counts, or else it places. */
static void sort_upheld(ggrt_wave_rules *rules, const uint32_t *ends, bool placing) {
    for (uint32_t joint = 0, side = 0; joint < ends[GGRT_COMPASS - 1]; joint++) {
        if (joint == ends[side]) side++;
        for (uint32_t i = rules->joints[joint].upholders; i < rules->joints[joint + 1].members; i++)
            for (uint64_t bits = rules->parts[i].bits; bits; bits &= bits - 1) {
                const uint32_t value = ggrt_lowest_value(rules->parts[i].word, bits);
                uint32_t *first = &rules->first_upheld[value * GGRT_COMPASS + side];
                if (placing)
                    rules->upheld[--*first] = joint;
                else
                    ++*first;
            }
    }
}

static bool find_sociable(ggrt_context *run, ggrt_wave_rules *rules) {
    const size_t words = rules->words;
    if (!GGRT_ZEROED(run, rules->sociable, GGRT_COMPASS * words)) return false;
    for (uint32_t value = 0; value < rules->count; value++)
        for (uint32_t side = 0; side < GGRT_COMPASS; side++) {
            const uint64_t *allowed = ggrt_allowed_beside(rules, value, ggrt_opposite_side(side));
            for (size_t word = 0; word < words; word++)
                rules->sociable[side * words + word] |= allowed[word];
        }
    return true;
}

static bool find_joints(ggrt_context *run, ggrt_wave_rules *rules) {
    const size_t lists = (size_t)rules->count * GGRT_COMPASS;
    if (!GGRT_FIT(run, rules->joints, lists + 1) || !GGRT_FIT(run, rules->joint_of, rules->count) ||
        !GGRT_ZEROED(run, rules->first_upheld, lists + 1))
        return false;
    uint32_t ends[GGRT_COMPASS], count = 0;
    rules->part_count = 0;
    for (uint32_t side = 0; side < GGRT_COMPASS; side++) {
        if (!make_joints(run, rules, side, &count)) return false;
        ends[side] = count;
    }
    rules->joints[count].members = (uint32_t)rules->part_count;

    sort_upheld(rules, ends, false);
    for (size_t list = 0; list < lists; list++)
        rules->first_upheld[list + 1] += rules->first_upheld[list];
    if (!GGRT_FIT(run, rules->upheld, rules->first_upheld[lists])) return false;
    sort_upheld(rules, ends, true);
    return true;
}

bool ggrt_close_wave_rules(ggrt_context *run, ggrt_wave_rules *rules) {
    scale_weights(rules);
    return find_sociable(run, rules) && tabulate_sums(run, rules) &&
           (rules->words <= GGRT_MOST_TABLED_WORDS ? tabulate_allowed(run, rules)
                                                   : find_joints(run, rules));
}

void ggrt_free_wave_rules(ggrt_context *run, ggrt_wave_rules *rules) {
    GGRT_RELEASE(run, rules->weights);
    GGRT_RELEASE(run, rules->allowed);
    GGRT_RELEASE(run, rules->sums);
    GGRT_RELEASE(run, rules->allowed_by_byte);
    GGRT_RELEASE(run, rules->sociable);
    GGRT_RELEASE(run, rules->joints);
    GGRT_RELEASE(run, rules->parts);
    GGRT_RELEASE(run, rules->upheld);
    GGRT_RELEASE(run, rules->first_upheld);
    GGRT_RELEASE(run, rules->joint_of);
    ggrt_free_catalog(run, &rules->rows);
    memset(rules, 0, sizeof *rules);
}
