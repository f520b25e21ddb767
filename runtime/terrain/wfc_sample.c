/* Learns tiles and rules from a sample. */
#include "terrain/wfc.h"

enum { WIDEST_PATTERN = 8 };

static void mirror_swatch(ggrt_swatch swatch) {
    for (uint32_t y = 0; y < swatch.height; y++) {
        uint16_t *west = swatch.kinds + (size_t)y * swatch.width, *east = west + swatch.width - 1;
        for (; west < east; west++, east--) {
            const uint16_t kind = *west;
            *west = *east;
            *east = kind;
        }
    }
}

/* A part of a swatch, which goes on round its edges. */
static void cut_from_swatch(ggrt_swatch swatch, uint32_t left, uint32_t top, ggrt_swatch part) {
    for (uint32_t row = 0, y = top; row < part.height; row++, y = y + 1 < swatch.height ? y + 1 : 0)
        for (uint32_t i = 0, x = left; i < part.width; i++, x = x + 1 < swatch.width ? x + 1 : 0)
            *part.kinds++ = swatch.kinds[y * swatch.width + x];
}

typedef struct sample_learner {
    ggrt_wfc *wfc;
    ggrt_swatch sample;
    uint16_t *spare; /* as large as the sample */
    int32_t symmetry;
    bool periodic;
    uint32_t *counts; /* by value */
} sample_learner;

typedef bool sample_lesson(sample_learner *learner, uint32_t x, uint32_t y);

/* Gives the lesson at each place of each image of the sample, and leaves the sample as it was. */
static bool study_sample(sample_learner *learner, sample_lesson *lesson) {
    const uint32_t margin = learner->periodic ? 0 : learner->wfc->span - 1;
    const bool turns = learner->symmetry >= 4, mirrors = learner->symmetry % 6 == 2;
    for (int32_t image = 0; image < learner->symmetry; image++) {
        const ggrt_swatch sample = learner->sample;
        for (uint32_t y = 0; y + margin < sample.height; y++)
            for (uint32_t x = 0; x + margin < sample.width; x++)
                if (!lesson(learner, x, y)) return false;
        if (mirrors) mirror_swatch(sample);
        if (!turns || (mirrors && image % 2 == 0)) continue;
        learner->sample = ggrt_turn_swatch(sample, learner->spare);
        learner->spare = sample.kinds;
    }
    return true;
}

static bool number_pattern_at(sample_learner *learner, uint32_t x, uint32_t y, uint32_t *value) {
    ggrt_wfc *wfc = learner->wfc;
    uint16_t kinds[WIDEST_PATTERN * WIDEST_PATTERN];
    const ggrt_swatch pattern = {kinds, wfc->span, wfc->span};
    cut_from_swatch(learner->sample, x, y, pattern);
    if (!ggrt_catalog_enter(wfc->draft->run, &wfc->memory->patterns, kinds, value)) return false;
    return *value < GGRT_MOST_WAVE_VALUES ||
           ggrt_map_fail(
               wfc->draft, GGRT_LIMIT, wfc->at,
               "the sample passes the limit of %d patterns: lower `pattern` or `symmetry`",
               (int)GGRT_MOST_WAVE_VALUES);
}

static bool count_pattern(sample_learner *learner, uint32_t x, uint32_t y) {
    uint32_t value;
    if (!number_pattern_at(learner, x, y, &value)) return false;
    learner->counts[value]++;
    return true;
}

static bool learn_neighbors(sample_learner *learner, uint32_t x, uint32_t y) {
    const uint32_t east = (x + 1) % learner->sample.width, south = (y + 1) % learner->sample.height;
    uint32_t here, beside, below;
    if (!number_pattern_at(learner, x, y, &here) || !number_pattern_at(learner, east, y, &beside) ||
        !number_pattern_at(learner, x, south, &below))
        return false;
    if (east || learner->periodic) ggrt_allow_beside(learner->wfc->rules, here, GGRT_EAST, beside);
    if (south || learner->periodic) ggrt_allow_beside(learner->wfc->rules, here, GGRT_SOUTH, below);
    return true;
}

static bool name_values_by_kind(ggrt_wfc *wfc) {
    wfc->names = GGRT_MAP_TAKE(wfc->draft, ggrt_value_name, wfc->rules->count);
    for (uint32_t value = 0; wfc->names && value < wfc->rules->count; value++) {
        const ggrt_value_name name = {wfc->draft->kind_names[wfc->squares[value]].as.object, 0, 1};
        wfc->names[value] = name;
    }
    return wfc->names != NULL;
}

/* A pattern's face is the part that the next one overlaps. */
static bool allow_overlaps(ggrt_wfc *wfc) {
    const uint32_t span = wfc->span;
    ggrt_catalog *catalog = &wfc->memory->faces;
    uint32_t *faces = GGRT_MAP_TAKE(wfc->draft, uint32_t, (size_t)wfc->rules->count * GGRT_COMPASS);
    if (!faces) return false;
    ggrt_start_catalog(catalog, (size_t)span * (span - 1) * sizeof(uint16_t));
    for (uint32_t value = 0; value < wfc->rules->count; value++)
        for (uint32_t side = 0; side < GGRT_COMPASS; side++) {
            uint16_t whole[WIDEST_PATTERN * WIDEST_PATTERN], part[WIDEST_PATTERN * WIDEST_PATTERN];
            const ggrt_swatch pattern = {whole, span, span};
            const ggrt_swatch face = {part, span - 1 + side % 2, span - side % 2};
            memcpy(whole, wfc->squares + (size_t)value * span * span, sizeof *whole * span * span);
            cut_from_swatch(pattern, side == GGRT_EAST, side == GGRT_SOUTH, face);
            if (!ggrt_catalog_enter(wfc->draft->run, catalog, part,
                                    &faces[value * GGRT_COMPASS + side]))
                return false;
        }
    return ggrt_allow_equal_faces(wfc->draft->run, wfc->rules, faces, ggrt_catalog_size(catalog));
}

static bool prepare_learner(ggrt_wfc *wfc, sample_learner *learner) {
    ggrt_map_draft *draft = wfc->draft;
    const ggrt_value *arguments = wfc->arguments;
    memset(learner, 0, sizeof *learner);
    learner->wfc = wfc;
    wfc->stride = 1;
    wfc->span = (uint32_t)ggrt_map_whole(draft, arguments[GGRT_WFC_PATTERN], "pattern", 1,
                                         WIDEST_PATTERN, 1, wfc->at);
    learner->periodic =
        ggrt_map_flag(draft, arguments[GGRT_WFC_PERIODIC], "periodic", false, wfc->at);
    const ggrt_value symmetry = arguments[GGRT_WFC_SYMMETRY];
    learner->symmetry = 1;
    while (learner->symmetry <= 8 && symmetry.kind != GGRT_NONE &&
           !ggrt_equal(symmetry, ggrt_number(learner->symmetry)))
        learner->symmetry *= 2;
    if (learner->symmetry > 8)
        return ggrt_map_fail(draft, GGRT_FAULT, wfc->at, "`symmetry` must be 1, 2, 4 or 8, not %v",
                             symmetry);
    ggrt_swatch *sample = &learner->sample;
    if (!ggrt_read_swatch(wfc, arguments[GGRT_WFC_SAMPLE], ggrt_string(draft->run, "sample", 6),
                          sample))
        return false;
    if (!learner->periodic && (sample->width < wfc->span || sample->height < wfc->span))
        return ggrt_map_fail(draft, GGRT_FAULT, wfc->at,
                             "a sample of %d by %d tiles holds no pattern of %d a side",
                             (int)sample->width, (int)sample->height, (int)wfc->span);
    learner->spare = GGRT_MAP_TAKE(draft, uint16_t, (size_t)sample->width * sample->height);
    learner->counts = GGRT_MAP_TAKE(draft, uint32_t, GGRT_MOST_WAVE_VALUES);
    return true;
}

bool ggrt_learn_wave_tiles(ggrt_wfc *wfc) {
    sample_learner learner;
    ggrt_catalog *patterns = &wfc->memory->patterns;
    if (!prepare_learner(wfc, &learner) || !learner.counts) return false;
    ggrt_start_catalog(patterns, sizeof(uint16_t) * wfc->span * wfc->span);
    if (!study_sample(&learner, count_pattern) ||
        !ggrt_open_wave_rules(wfc->draft->run, wfc->rules, ggrt_catalog_size(patterns)))
        return false;
    wfc->squares = (const uint16_t *)ggrt_catalog_key(patterns, 0);
    for (uint32_t value = 0; value < wfc->rules->count; value++)
        wfc->rules->weights[value] = learner.counts[value];
    if (wfc->span > 1) return allow_overlaps(wfc);
    return name_values_by_kind(wfc) && study_sample(&learner, learn_neighbors);
}
