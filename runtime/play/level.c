/* Building a level. */
#include "play/level.h"

void ggrt_clear_level(ggrt_level *level) {
    level->place_count = level->move_count = level->fact_count = level->term_count = 0;
    level->start = GGRT_NOTHING;
    ggrt_clear_rows(&level->fact_rows);
}

void ggrt_free_level(ggrt_context *run, ggrt_level *level) {
    GGRT_RELEASE(run, level->places);
    GGRT_RELEASE(run, level->moves);
    GGRT_RELEASE(run, level->facts);
    GGRT_RELEASE(run, level->terms);
    GGRT_RELEASE(run, level->place_of);
    GGRT_RELEASE(run, level->edge_ids);
    GGRT_RELEASE(run, level->fact_rows.rows);
    memset(level, 0, sizeof *level);
}

uint32_t ggrt_add_place(ggrt_context *run, ggrt_level *level, ggrt_ending ending) {
    if (!GGRT_GROW(run, level->places, level->place_room, (size_t)level->place_count + 1))
        return GGRT_NOTHING;
    const ggrt_level_place place = {ending, {GGRT_NOTHING, GGRT_NOTHING}, 0};
    level->places[level->place_count] = place;
    return level->place_count++;
}

uint32_t ggrt_add_move(ggrt_context *run, ggrt_level *level, uint32_t from, uint32_t to,
                       double evidence) {
    if (from == GGRT_NOTHING || to == GGRT_NOTHING ||
        !GGRT_GROW(run, level->moves, level->move_room, (size_t)level->move_count + 1))
        return GGRT_NOTHING;
    const ggrt_level_move move = {from, to, {GGRT_NOTHING, GGRT_NOTHING}, 0, evidence};
    level->moves[level->move_count] = move;
    return level->move_count++;
}

static void append_term(ggrt_context *run, ggrt_level *level, ggrt_terms *list, ggrt_role role,
                        uint32_t fact) {
    if (fact == GGRT_NOTHING ||
        !GGRT_GROW(run, level->terms, level->term_room, (size_t)level->term_count + 1))
        return;
    const ggrt_term term = {role, fact, GGRT_NOTHING};
    level->terms[level->term_count] = term;
    *(list->last == GGRT_NOTHING ? &list->first : &level->terms[list->last].next) =
        level->term_count;
    list->last = level->term_count++;
}

void ggrt_add_move_term(ggrt_context *run, ggrt_level *level, uint32_t move, ggrt_role role,
                        uint32_t fact) {
    if (move != GGRT_NOTHING) append_term(run, level, &level->moves[move].terms, role, fact);
}

void ggrt_add_place_grant(ggrt_context *run, ggrt_level *level, uint32_t place, uint32_t fact) {
    if (place != GGRT_NOTHING)
        append_term(run, level, &level->places[place].terms, GGRT_GRANTS, fact);
}

static uint64_t hash_of_fact(ggrt_fact_kind kind, ggrt_value name) {
    uint64_t word = 0;
    if (name.kind == GGRT_STRING)
        word = ggrt_hash_bytes(ggrt_bytes(name.as.object), name.as.object->length);
    else if (name.kind == GGRT_NUMBER && name.as.number != 0) /* -0 is 0 */
        memcpy(&word, &name.as.number, sizeof word);
    return ggrt_mix(kind, word);
}

static uint32_t fact_with_hash(const ggrt_level *level, ggrt_fact_kind kind, ggrt_value name,
                               uint64_t hash) {
    for (uint32_t row = 0; (row = ggrt_next_row(&level->fact_rows, hash, row)) != 0;)
        if (level->facts[row - 1].kind == kind && ggrt_equal(level->facts[row - 1].name, name))
            return row - 1;
    return GGRT_NOTHING;
}

uint32_t ggrt_find_fact(const ggrt_level *level, ggrt_fact_kind kind, ggrt_value name) {
    if (name.kind == GGRT_NONE) return GGRT_NOTHING;
    return fact_with_hash(level, kind, name, hash_of_fact(kind, name));
}

uint32_t ggrt_fact_for(ggrt_context *run, ggrt_level *level, ggrt_fact_kind kind, ggrt_value name) {
    const bool named = name.kind != GGRT_NONE;
    const uint64_t hash = named ? hash_of_fact(kind, name) : level->fact_count;
    const uint32_t found = named ? fact_with_hash(level, kind, name, hash) : GGRT_NOTHING;
    if (found != GGRT_NOTHING) return found;
    if (!GGRT_GROW(run, level->facts, level->fact_room, (size_t)level->fact_count + 1) ||
        !ggrt_add_row(run, &level->fact_rows, hash))
        return GGRT_NOTHING;
    const ggrt_fact fact = {kind, name, 0};
    level->facts[level->fact_count] = fact;
    return level->fact_count++;
}
