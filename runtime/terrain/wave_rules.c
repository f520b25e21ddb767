#include "terrain/wave_rules.h"

#include "core/value/exact.h"

uint32_t ggrt_log2_fixed(uint32_t number) {
    const uint32_t whole = (uint32_t)ggrt_bit_length(number) - 1;
    const uint64_t fraction = ((uint64_t)number << 16 >> whole) - 65536;
    /* A quartic fitted to log2(1 + x), which is exact at both ends. */
    uint64_t sum = 20984 - (5309 * fraction >> 16);
    sum = 44422 - (sum * fraction >> 16);
    sum = 94283 - (sum * fraction >> 16);
    return (whole << 16) + (uint32_t)(sum * fraction >> 16);
}

bool ggrt_open_wave_rules(ggrt_context *run, ggrt_wave_rules *rules, uint32_t count) {
    rules->count = count;
    rules->words = (count + 63) / 64;
    const size_t size = (size_t)count * GGRT_COMPASS * rules->words;
    if (!GGRT_FIT(run, rules->weights, count) || !GGRT_FIT(run, rules->allowed, size)) return false;
    memset(rules->weights, 0, count * sizeof *rules->weights);
    memset(rules->allowed, 0, size * sizeof *rules->allowed);
    return true;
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
    for (uint32_t value = 0; value < rules->count; value++) {
        const uint64_t weight = (rules->weights[value] + ((uint64_t)1 << excess) - 1) >> excess;
        rules->weights[value] = weight;
        rules->weighted_logs[value] = weight ? weight * ggrt_log2_fixed((uint32_t)weight) : 0;
    }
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
    if (!GGRT_FIT(run, members, rows * words)) return false;
    memset(members, 0, rows * words * sizeof *members);
    for (uint32_t value = 0; value < rules->count; value++)
        ggrt_include_value(members + rules->joint_of[value] * words, value);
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

static void find_sociable(ggrt_wave_rules *rules) {
    const size_t words = rules->words;
    memset(rules->sociable, 0, GGRT_COMPASS * words * sizeof *rules->sociable);
    for (uint32_t list = 0; list < rules->count * GGRT_COMPASS; list++)
        if (rules->first_upheld[list] < rules->first_upheld[list + 1])
            ggrt_include_value(rules->sociable + list % GGRT_COMPASS * words, list / GGRT_COMPASS);
}

bool ggrt_close_wave_rules(ggrt_context *run, ggrt_wave_rules *rules) {
    const size_t lists = (size_t)rules->count * GGRT_COMPASS;
    if (!GGRT_FIT(run, rules->weighted_logs, rules->count) ||
        !GGRT_FIT(run, rules->sociable, (size_t)GGRT_COMPASS * rules->words) ||
        !GGRT_FIT(run, rules->joints, lists + 1) || !GGRT_FIT(run, rules->joint_of, rules->count) ||
        !GGRT_FIT(run, rules->first_upheld, lists + 1))
        return false;
    scale_weights(rules);

    uint32_t ends[GGRT_COMPASS], count = 0;
    rules->part_count = 0;
    for (uint32_t side = 0; side < GGRT_COMPASS; side++) {
        if (!make_joints(run, rules, side, &count)) return false;
        ends[side] = count;
    }
    rules->joints[count].members = (uint32_t)rules->part_count;

    memset(rules->first_upheld, 0, (lists + 1) * sizeof *rules->first_upheld);
    sort_upheld(rules, ends, false);
    for (size_t list = 0; list < lists; list++)
        rules->first_upheld[list + 1] += rules->first_upheld[list];
    if (!GGRT_FIT(run, rules->upheld, rules->first_upheld[lists])) return false;
    sort_upheld(rules, ends, true);
    find_sociable(rules);
    return true;
}

void ggrt_free_wave_rules(ggrt_context *run, ggrt_wave_rules *rules) {
    GGRT_RELEASE(run, rules->weights);
    GGRT_RELEASE(run, rules->allowed);
    GGRT_RELEASE(run, rules->weighted_logs);
    GGRT_RELEASE(run, rules->sociable);
    GGRT_RELEASE(run, rules->joints);
    GGRT_RELEASE(run, rules->parts);
    GGRT_RELEASE(run, rules->upheld);
    GGRT_RELEASE(run, rules->first_upheld);
    GGRT_RELEASE(run, rules->joint_of);
    ggrt_free_catalog(run, &rules->rows);
    memset(rules, 0, sizeof *rules);
}
