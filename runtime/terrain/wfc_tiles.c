/* Reads tiles and rules that are written out. */
#include "terrain/wfc.h"

#define NO_WAVE_FACE UINT32_MAX

typedef struct tiles_reader {
    ggrt_wfc *wfc;
    uint32_t count; /* of values so far */
    uint16_t *squares;
    uint32_t *faces;
    uint64_t *weights;
} tiles_reader;

typedef struct written_tile {
    ggrt_value name, weight, kind, rows, sides, turn;
} written_tile;

static bool read_tile_fields(ggrt_wfc *wfc, const ggrt_field *field, written_tile *tile) {
    static const char keys[][7] = {"weight", "tile", "rows", "sides", "turn"};
    ggrt_value *const slots[] = {&tile->weight, &tile->kind, &tile->rows, &tile->sides,
                                 &tile->turn};
    enum { KEY_COUNT = sizeof keys / sizeof *keys };
    for (size_t key = 0; key < KEY_COUNT; key++) *slots[key] = ggrt_none();
    tile->kind = tile->name = ggrt_object_value(GGRT_STRING, field->key);
    tile->weight = field->value.kind == GGRT_RECORD ? ggrt_number(1) : field->value;
    for (uint32_t i = 0; field->value.kind == GGRT_RECORD && i < field->value.as.object->length;
         i++) {
        const ggrt_field *given = &ggrt_fields(field->value.as.object)[i];
        size_t key = 0;
        while (key < KEY_COUNT && strcmp(keys[key], ggrt_bytes(given->key)) != 0) key++;
        if (key == KEY_COUNT)
            return ggrt_map_fail(
                wfc->draft, GGRT_FAULT, wfc->at,
                "%v has the field %v; a tile's are weight, tile, rows, sides and turn", tile->name,
                ggrt_object_value(GGRT_STRING, given->key));
        *slots[key] = given->value;
    }
    ggrt_value weight = tile->weight, sides = tile->sides;
    if (weight.kind != GGRT_NUMBER || weight.as.number < 0 || weight.as.number > 1e6)
        return ggrt_map_fail(wfc->draft, GGRT_FAULT, wfc->at,
                             "the weight of %v must be a number from 0 to 1e6, not %v", tile->name,
                             weight);
    bool has_four = sides.kind == GGRT_LIST && sides.as.object->length == GGRT_COMPASS;
    for (uint32_t side = 0; has_four && side < GGRT_COMPASS; side++)
        has_four = ggrt_items(sides.as.object)[side].kind == GGRT_STRING;
    return sides.kind == GGRT_NONE || sides.kind == GGRT_STRING || has_four ||
           ggrt_map_fail(
               wfc->draft, GGRT_FAULT, wfc->at,
               "the `sides` of %v must be one string, or four clockwise from the north, not %v",
               tile->name, sides);
}

/* The first tile sets the size of all. */
static bool read_tile_square(tiles_reader *reader, written_tile *tile) {
    ggrt_wfc *wfc = reader->wfc;
    ggrt_map_draft *draft = wfc->draft;
    const size_t blocks = draft->blocks_taken;
    uint16_t kind;
    ggrt_swatch square = {&kind, 1, 1};
    if (tile->rows.kind == GGRT_NONE)
        kind = ggrt_map_kind_named(draft, tile->kind, wfc->at);
    else
        ggrt_read_swatch(wfc, tile->rows, tile->name, &square);
    if (ggrt_failed(draft->run)) return false;
    if (!reader->squares)
        wfc->span = wfc->stride =
            square.width < GGRT_WIDEST_WAVE_VALUE ? square.width : (uint32_t)GGRT_WIDEST_WAVE_VALUE;
    if (square.width != wfc->span || square.height != wfc->span) {
        ggrt_map_fail(draft, GGRT_FAULT, wfc->at,
                      "tiles must be squares of one size, up to %d a side; %v is %d by %d, "
                      "not %d by %d",
                      (int)GGRT_WIDEST_WAVE_VALUE, tile->name, (int)square.width,
                      (int)square.height, (int)wfc->span, (int)wfc->span);
        return false;
    }
    const size_t area = (size_t)wfc->span * wfc->span;
    if (!reader->squares) {
        const size_t most = (size_t)wfc->arguments[GGRT_WFC_TILES].as.object->length * 4;
        wfc->squares = reader->squares = GGRT_MAP_TAKE(draft, uint16_t, most * area);
        if (!reader->squares) return false;
    } else {
        draft->blocks_taken = blocks;
    }
    memcpy(reader->squares + reader->count * area, square.kinds, area * sizeof kind);
    return true;
}

static uint64_t key_of_side_name(ggrt_value name) {
    return ggrt_hash_bytes(ggrt_bytes(name.as.object), name.as.object->length);
}

static bool number_face(ggrt_wfc *wfc, uint64_t key, uint32_t *face) {
    return ggrt_catalog_enter(wfc->draft->run, &wfc->memory->faces, &key, face);
}

/* A side's face is its name; or else the tiles along it, if it has rows. */
static bool find_tile_faces(tiles_reader *reader, const written_tile *tile, uint32_t turn) {
    const size_t span = reader->wfc->span, value = reader->count + turn;
    const uint16_t *square = reader->squares + value * span * span;
    for (uint32_t side = 0; side < GGRT_COMPASS; side++) {
        uint32_t *face = &reader->faces[value * GGRT_COMPASS + side];
        uint64_t key;
        if (tile->sides.kind != GGRT_NONE) {
            key = key_of_side_name(ggrt_name_at(&tile->sides, (side + 5 - turn) % GGRT_COMPASS));
        } else if (tile->rows.kind != GGRT_NONE) {
            const size_t first = side & 2 ? 0 : side & 1 ? span * (span - 1) : span - 1;
            key = 0;
            for (size_t i = 0; i < span; i++)
                key = ggrt_mix(key, square[first + (side & 1 ? i : i * span)]);
        } else {
            *face = NO_WAVE_FACE;
            continue;
        }
        if (!number_face(reader->wfc, key, face)) return false;
    }
    return true;
}

static bool read_written_tile(tiles_reader *reader, const ggrt_field *field) {
    ggrt_wfc *wfc = reader->wfc;
    written_tile tile;
    if (!read_tile_fields(wfc, field, &tile) || !read_tile_square(reader, &tile) ||
        !find_tile_faces(reader, &tile, 0))
        return false;
    const size_t area = (size_t)wfc->span * wfc->span;
    uint16_t *squares = reader->squares + reader->count * area;
    const uint32_t *faces = reader->faces + (size_t)reader->count * GGRT_COMPASS;
    uint32_t turns = 1;
    for (const bool turned = ggrt_map_flag(wfc->draft, tile.turn, "turn", false, wfc->at);
         turned && turns < 4; turns++) {
        const ggrt_swatch last = {squares + (turns - 1) * area, wfc->span, wfc->span};
        ggrt_turn_swatch(last, squares + turns * area);
        if (!find_tile_faces(reader, &tile, turns)) return false;
        if (memcmp(squares, squares + turns * area, area * sizeof *squares) == 0 &&
            memcmp(faces, faces + (size_t)turns * GGRT_COMPASS, GGRT_COMPASS * sizeof *faces) == 0)
            break;
    }
    for (uint32_t turn = 0; turn < turns; turn++) {
        const ggrt_value_name name = {field->key, turn, turns};
        wfc->names[reader->count] = name;
        reader->weights[reader->count++] = ggrt_ticks(tile.weight.as.number) * (4 / turns);
    }
    return !ggrt_failed(wfc->draft->run);
}

/* Rules. */

uint32_t ggrt_wave_value_named(const ggrt_wfc *wfc, ggrt_value name) {
    const uint32_t count = wfc->rules->count;
    if (name.kind != GGRT_STRING || wfc->arguments[GGRT_WFC_TILES].kind == GGRT_NONE) return count;
    /* A record's keys are in order. */
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (ggrt_string_order(wfc->names[middle].name, name.as.object) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low < count && ggrt_same_string(wfc->names[low].name, name.as.object) ? low : count;
}

static void set_rule_bit(ggrt_wave_rules *rules, uint32_t value, uint32_t side, uint32_t other,
                         bool allowed) {
    ggrt_allow_beside(rules, value, side, other);
    if (allowed) return;
    ggrt_clear_bit(ggrt_allowed_beside(rules, value, side), other);
    ggrt_clear_bit(ggrt_allowed_beside(rules, other, ggrt_opposite_side(side)), value);
}

/* What a name in a rule stands for: a tile's values, or the sides of any that show a face. */
typedef struct rule_term {
    uint32_t first, end, face;
} rule_term;

static bool read_rule_term(const tiles_reader *reader, ggrt_value rule, ggrt_value name,
                           rule_term *term) {
    ggrt_wfc *wfc = reader->wfc;
    term->first = ggrt_wave_value_named(wfc, name);
    term->face = NO_WAVE_FACE;
    if (term->first < reader->count) {
        term->end = term->first + wfc->names[term->first].turns;
        return true;
    }
    const uint32_t known = ggrt_catalog_size(&wfc->memory->faces);
    term->first = 0;
    term->end = reader->count;
    if (name.kind == GGRT_STRING) number_face(wfc, key_of_side_name(name), &term->face);
    return term->face < known ||
           ggrt_map_fail(wfc->draft, GGRT_FAULT, wfc->at,
                         "the rule %v names %v, which is none of the `tiles` or their `sides`",
                         rule, name);
}

static bool term_covers(const tiles_reader *reader, rule_term term, uint32_t value, uint32_t side) {
    return term.face == NO_WAVE_FACE || reader->faces[value * GGRT_COMPASS + side] == term.face;
}

/* With no direction (GGRT_COMPASS) it holds in all. One between two tiles turns with them. */
static void apply_tile_rule(const tiles_reader *reader, rule_term one, uint32_t direction,
                            rule_term other, bool allowed) {
    ggrt_wave_rules *rules = reader->wfc->rules;
    const uint32_t turns = one.end - one.first, other_turns = other.end - other.first;
    if (direction < GGRT_COMPASS && one.face == NO_WAVE_FACE && other.face == NO_WAVE_FACE) {
        for (uint32_t turn = 0; turn < (turns * other_turns > 1 ? 4U : 1U); turn++)
            set_rule_bit(rules, one.first + turn % turns, (direction + turn) % GGRT_COMPASS,
                         other.first + turn % other_turns, allowed);
        return;
    }
    for (uint32_t side = 0; side < GGRT_COMPASS; side++) {
        if (direction != GGRT_COMPASS && direction != side) continue;
        for (uint32_t value = one.first; value < one.end; value++) {
            if (!term_covers(reader, one, value, side)) continue;
            for (uint32_t next = other.first; next < other.end; next++)
                if (term_covers(reader, other, next, ggrt_opposite_side(side)))
                    set_rule_bit(rules, value, side, next, allowed);
        }
    }
}

static bool read_tile_rule(const tiles_reader *reader, ggrt_value rule, bool allowed) {
    ggrt_wfc *wfc = reader->wfc;
    static const char sides[] = {'e', 's', 'w', 'n'};
    const size_t count = rule.kind == GGRT_LIST ? rule.as.object->length : 0;
    size_t length = 0;
    const char *letter = count == 3 ? ggrt_text(ggrt_items(rule.as.object)[1], &length) : NULL;
    const char *side =
        letter && length == 1 ? (const char *)memchr(sides, *letter, sizeof sides) : NULL;
    if (count != 2 && !side)
        return ggrt_map_fail(
            wfc->draft, GGRT_FAULT, wfc->at,
            "a rule must be [names, names] or [names, direction, names], with the direction "
            "\"n\", \"e\", \"s\" or \"w\", not %v",
            rule);
    const ggrt_value *firsts = ggrt_items(rule.as.object), *seconds = firsts + count - 1;
    const uint32_t direction = side ? (uint32_t)(side - sides) : (uint32_t)GGRT_COMPASS;
    rule_term one, other;
    for (uint32_t i = 0; i < ggrt_name_count(firsts); i++) {
        if (!read_rule_term(reader, rule, ggrt_name_at(firsts, i), &one)) return false;
        for (uint32_t j = 0; j < ggrt_name_count(seconds); j++) {
            if (!read_rule_term(reader, rule, ggrt_name_at(seconds, j), &other) ||
                ggrt_stopped(wfc->draft->run))
                return false;
            apply_tile_rule(reader, one, direction, other, allowed);
        }
    }
    return true;
}

static bool read_tile_rules(const tiles_reader *reader, ggrt_value rules, bool allowed) {
    ggrt_wfc *wfc = reader->wfc;
    if (rules.kind == GGRT_NONE) return true;
    if (rules.kind != GGRT_LIST)
        return ggrt_map_fail(wfc->draft, GGRT_FAULT, wfc->at,
                             "`%s` must be a list of rules, not %v", allowed ? "rules" : "forbid",
                             rules);
    for (uint32_t i = 0; i < rules.as.object->length; i++)
        if (!read_tile_rule(reader, ggrt_items(rules.as.object)[i], allowed)) return false;
    return true;
}

/* Plain tiles with no `rules` may touch in any way that is not forbidden. */
static bool allow_by_faces(tiles_reader *reader) {
    ggrt_wfc *wfc = reader->wfc;
    uint32_t face_count = ggrt_catalog_size(&wfc->memory->faces);
    if (!face_count && wfc->arguments[GGRT_WFC_RULES].kind == GGRT_NONE) {
        memset(reader->faces, 0, sizeof *reader->faces * GGRT_COMPASS * reader->count);
        face_count = 1;
    }
    return ggrt_allow_equal_faces(wfc->draft->run, wfc->rules, reader->faces, face_count);
}

bool ggrt_read_wave_tiles(ggrt_wfc *wfc) {
    ggrt_map_draft *draft = wfc->draft;
    const ggrt_value tiles = wfc->arguments[GGRT_WFC_TILES];
    const size_t count = tiles.kind == GGRT_RECORD ? tiles.as.object->length : 0;
    if (!count)
        return ggrt_map_fail(draft, GGRT_FAULT, wfc->at,
                             "`tiles` must be a record such as {floor: 3, wall: 1}, not %v", tiles);
    if (count > GGRT_MOST_WAVE_VALUES / 4)
        return ggrt_map_fail(draft, GGRT_LIMIT, wfc->at, "`tiles` passes the limit of %d",
                             (int)GGRT_MOST_WAVE_VALUES / 4);
    tiles_reader reader = {wfc, 0, NULL, NULL, NULL};
    wfc->names = GGRT_MAP_TAKE(draft, ggrt_value_name, 4 * count);
    reader.faces = GGRT_MAP_TAKE(draft, uint32_t, 4 * count * GGRT_COMPASS);
    reader.weights = GGRT_MAP_TAKE(draft, uint64_t, 4 * count);
    if (!reader.weights) return false;
    ggrt_start_catalog(&wfc->memory->faces, sizeof(uint64_t));
    for (size_t i = 0; i < count; i++)
        if (!read_written_tile(&reader, &ggrt_fields(tiles.as.object)[i])) return false;
    if (!ggrt_open_wave_rules(draft->run, wfc->rules, reader.count)) return false;
    memcpy(wfc->rules->weights, reader.weights, reader.count * sizeof *reader.weights);
    return allow_by_faces(&reader) &&
           read_tile_rules(&reader, wfc->arguments[GGRT_WFC_RULES], true) &&
           read_tile_rules(&reader, wfc->arguments[GGRT_WFC_FORBID], false);
}
