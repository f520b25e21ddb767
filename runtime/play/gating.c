/* Reads a level from a graph's labels. No other file knows what gating looks like in a label. */
#include "core/value/object.h"
#include "core/value/utf8.h"
#include "ggrt/search.h"
#include "play/level.h"

/* The fields that matter, of a label or of its `prereq`. */
typedef enum gating_field {
    GATING_TYPE,
    GATING_NODE_ID,
    GATING_EDGE_ID,
    GATING_PAIR_ID,
    GATING_PREREQ,
    GATING_ONE_TIME,
    GATING_EVIDENCE,
    GATING_SETS,
    GATING_FLAG,
    GATING_TRAVERSED,
    GATING_VISITED,
    GATING_GIVES,
    GATING_NOT,
    GATING_OTHER
} gating_field;

typedef struct gating_fields {
    uint32_t present; /* a bit for each field; one that is `null` is absent */
    const ggrt_value *values[GATING_OTHER + 1];
} gating_fields;

typedef struct gating_reader {
    ggrt_context *run;
    ggrt_level *level;
    ggrt_place at;
    uint32_t kinds_read; /* a bit for each kind of fact that some move reads */
} gating_reader;

GGRT_HOT bool is_word(const ggrt_object *string, const char *word) {
    return ggrt_spells(ggrt_bytes(string), string->length, word);
}

GGRT_HOT gating_field gating_field_of(const ggrt_object *key) {
    if (is_word(key, "type")) return GATING_TYPE;
    if (is_word(key, "sets")) return GATING_SETS;
    if (is_word(key, "flag")) return GATING_FLAG;
    if (is_word(key, "edgeId")) return GATING_EDGE_ID;
    if (is_word(key, "nodeId")) return GATING_NODE_ID;
    if (is_word(key, "prereq")) return GATING_PREREQ;
    if (is_word(key, "pairId")) return GATING_PAIR_ID;
    if (is_word(key, "traversed")) return GATING_TRAVERSED;
    if (is_word(key, "visited")) return GATING_VISITED;
    if (is_word(key, "oneTime")) return GATING_ONE_TIME;
    if (is_word(key, "evidence")) return GATING_EVIDENCE;
    if (is_word(key, "gives")) return GATING_GIVES;
    if (is_word(key, "not")) return GATING_NOT;
    return GATING_OTHER;
}

static void find_gating_fields(ggrt_value record, gating_fields *found) {
    uint32_t present = 0;
    for (uint32_t i = 0; record.kind == GGRT_RECORD && i < record.as.object->length; i++) {
        const ggrt_field *field = &ggrt_fields(record.as.object)[i];
        const gating_field which = gating_field_of(field->key);
        found->values[which] = &field->value;
        present |= (uint32_t)(field->value.kind != GGRT_NULL) << which;
    }
    found->present = present;
}

static ggrt_value gating_value(const gating_fields *fields, gating_field which) {
    return fields->present >> which & 1 ? *fields->values[which] : ggrt_none();
}

/* The names in a field that holds one, or a list of them. */
static uint32_t names_in_field(const gating_reader *reader, const gating_fields *fields,
                               gating_field which, const ggrt_value **names) {
    if (!(fields->present >> which & 1)) return 0;
    const ggrt_value *value = fields->values[which];
    const uint32_t count = value->kind == GGRT_LIST ? value->as.object->length : 1;
    *names = value->kind == GGRT_LIST ? ggrt_items(value->as.object) : value;
    for (uint32_t i = 0; i < count; i++) {
        if ((*names)[i].kind == GGRT_STRING || (*names)[i].kind == GGRT_NUMBER) continue;
        ggrt_refuse(
            reader->run, reader->at,
            "at node $2: a key, flag or id must be a string, a number or a list of them, not $1",
            *value);
        return 0;
    }
    return count;
}

static double evidence_in(const gating_reader *reader, const gating_fields *fields) {
    const ggrt_value amount = gating_value(fields, GATING_EVIDENCE);
    if (amount.kind == GGRT_NONE) return 0;
    if (amount.kind == GGRT_NUMBER && amount.as.number >= 0 && amount.as.number <= 1e9)
        return amount.as.number;
    ggrt_refuse(reader->run, reader->at,
                "at node $2: `evidence` must be a number from 0 to 10^9, not $1", amount);
    return 0;
}

GGRT_HOT void read_move_terms(gating_reader *reader, uint32_t move, const gating_fields *fields,
                              gating_field which, ggrt_role role, ggrt_fact_kind kind) {
    const ggrt_value *names = NULL;
    if (!(fields->present >> which & 1)) return;
    const uint32_t count = names_in_field(reader, fields, which, &names);
    for (uint32_t i = 0; i < count; i++)
        ggrt_add_move_term(reader->run, reader->level, move, role,
                           ggrt_fact_for(reader->run, reader->level, kind, names[i]));
    reader->kinds_read |= 1U << kind;
}

GGRT_HOT void read_place_grants(gating_reader *reader, uint32_t place, const gating_fields *fields,
                                gating_field which, ggrt_fact_kind kind) {
    const ggrt_value *names = NULL;
    const uint32_t count = names_in_field(reader, fields, which, &names);
    for (uint32_t i = 0; i < count; i++)
        ggrt_add_place_grant(reader->run, reader->level, place,
                             ggrt_fact_for(reader->run, reader->level, kind, names[i]));
}

static void read_place(gating_reader *reader, ggrt_node node) {
    ggrt_context *run = reader->run;
    ggrt_level *level = reader->level;
    gating_fields fields;
    find_gating_fields(ggrt_node_value(run, node), &fields);
    const uint32_t place = level->place_of[node] = ggrt_add_place(run, level, GGRT_GOES_ON);
    if (place == GGRT_NOTHING) return;
    level->places[place].node = node;

    const ggrt_value tag = gating_value(&fields, GATING_TYPE);
    const ggrt_object *type = tag.kind == GGRT_STRING ? tag.as.object : NULL;
    if (type && is_word(type, "start") && level->start == GGRT_NOTHING) level->start = place;
    if (type && is_word(type, "win")) level->places[place].ending = GGRT_WON;
    if (type && (is_word(type, "death") || is_word(type, "loss") || is_word(type, "verdict")))
        level->places[place].ending = GGRT_LOST;
    if (type && (is_word(type, "key") || is_word(type, "secret")))
        read_place_grants(reader, place, &fields, GATING_PAIR_ID, GGRT_KEY_FACT);
    if (fields.present >> GATING_SETS & 1)
        read_place_grants(reader, place, &fields, GATING_SETS, GGRT_FLAG_FACT);
    if (fields.present >> GATING_GIVES & 1)
        read_place_grants(reader, place, &fields, GATING_GIVES, GGRT_KEY_FACT);

    const double evidence = evidence_in(reader, &fields);
    if (evidence == 0) return;
    const uint32_t fact = ggrt_fact_for(run, level, GGRT_EVIDENCE_FACT, ggrt_none());
    if (fact != GGRT_NOTHING) level->facts[fact].evidence = evidence;
    ggrt_add_place_grant(run, level, place, fact);
}

GGRT_HOT void read_conditions(gating_reader *reader, uint32_t move, const gating_fields *fields,
                              ggrt_role role) {
    read_move_terms(reader, move, fields, GATING_PAIR_ID, role, GGRT_KEY_FACT);
    read_move_terms(reader, move, fields, GATING_FLAG, role, GGRT_FLAG_FACT);
    read_move_terms(reader, move, fields, GATING_TRAVERSED, role, GGRT_TRAVERSED_FACT);
    read_move_terms(reader, move, fields, GATING_VISITED, role, GGRT_VISITED_FACT);
}

static void read_exclusions(gating_reader *reader, uint32_t move, ggrt_value excluded) {
    gating_fields fields;
    find_gating_fields(excluded, &fields);
    if (excluded.kind != GGRT_RECORD || fields.present & (1U << GATING_EVIDENCE | 1U << GATING_NOT))
        ggrt_refuse(reader->run, reader->at,
                    "at node $2: an edge's `prereq.not` must be a record of `pairId`, `flag`, "
                    "`traversed` and `visited`, not $1",
                    excluded);
    read_conditions(reader, move, &fields, GGRT_FORBIDS);
}

static void read_prereq(gating_reader *reader, uint32_t move, ggrt_value prereq) {
    if (prereq.kind != GGRT_RECORD)
        ggrt_refuse(reader->run, reader->at,
                    "at node $2: an edge's `prereq` must be a record, not $1", prereq);
    gating_fields fields;
    find_gating_fields(prereq, &fields);
    read_conditions(reader, move, &fields, GGRT_NEEDS);
    if (fields.present >> GATING_NOT & 1)
        read_exclusions(reader, move, gating_value(&fields, GATING_NOT));
    reader->level->moves[move].evidence = evidence_in(reader, &fields);
}

/* Returns the move's edgeId if it has yet to be granted. */
static const ggrt_value *read_move(gating_reader *reader, ggrt_edge edge) {
    ggrt_context *run = reader->run;
    ggrt_level *level = reader->level;
    const ggrt_edge_slot slot = run->graph.edges[edge];
    const uint32_t move =
        ggrt_add_move(run, level, level->place_of[slot.from], level->place_of[slot.to], 0);
    if (move == GGRT_NOTHING) return NULL;
    level->moves[move].edge = edge;
    gating_fields fields;
    find_gating_fields(ggrt_edge_value(run, edge), &fields);
    if (fields.present >> GATING_PREREQ & 1)
        read_prereq(reader, move, gating_value(&fields, GATING_PREREQ));
    read_move_terms(reader, move, &fields, GATING_SETS, GGRT_GRANTS, GGRT_FLAG_FACT);

    const ggrt_value once = gating_value(&fields, GATING_ONE_TIME);
    if (once.kind > GGRT_TRUE)
        ggrt_refuse(run, reader->at,
                    "at node $2: an edge's `oneTime` must be true or false, not $1", once);
    if (once.kind != GGRT_TRUE)
        return fields.present >> GATING_EDGE_ID & 1 ? fields.values[GATING_EDGE_ID] : NULL;
    const uint32_t taken =
        ggrt_fact_for(run, level, GGRT_TRAVERSED_FACT, gating_value(&fields, GATING_EDGE_ID));
    ggrt_add_move_term(run, level, move, GGRT_FORBIDS, taken);
    ggrt_add_move_term(run, level, move, GGRT_GRANTS, taken);
    reader->kinds_read |= 1U << GGRT_TRAVERSED_FACT;
    return NULL;
}

/* Ids become facts only where a move reads them, which is known once all moves are read. */
static void grant_ids(const gating_reader *reader) {
    ggrt_context *run = reader->run;
    ggrt_level *level = reader->level;
    for (uint32_t move = 0; move < level->move_count; move++)
        if (reader->kinds_read >> GGRT_TRAVERSED_FACT & 1 && level->edge_ids[move])
            ggrt_add_move_term(run, level, move, GGRT_GRANTS,
                               ggrt_find_fact(level, GGRT_TRAVERSED_FACT, *level->edge_ids[move]));
    if (!(reader->kinds_read >> GGRT_VISITED_FACT & 1)) return;
    for (uint32_t place = 0; place < level->place_count; place++) {
        gating_fields fields;
        find_gating_fields(ggrt_node_value(run, level->places[place].node), &fields);
        ggrt_add_place_grant(
            run, level, place,
            ggrt_find_fact(level, GGRT_VISITED_FACT, gating_value(&fields, GATING_NODE_ID)));
    }
}

/* Fills in the "$2" of the faults above. */
static bool fail_at_node(ggrt_context *run, ggrt_node node) {
    if (run->problem.status == GGRT_FAULT) run->problem.operands[1] = ggrt_id(run, node);
    return false;
}

bool ggrt_read_level(ggrt_context *run, ggrt_level *level, ggrt_place at) {
    const ggrt_graph *graph = &run->graph;
    gating_reader reader = {run, level, at, 0};
    ggrt_clear_level(level);
    if (ggrt_failed(run) || !GGRT_FIT(run, level->place_of, graph->node_end) ||
        !GGRT_FIT(run, level->edge_ids, graph->edge_end))
        return false;
    for (ggrt_node node = 1; node < graph->node_end; node++) {
        level->place_of[node] = GGRT_NOTHING;
        if (graph->nodes[node] != GGRT_DEAD) read_place(&reader, node);
        if (ggrt_failed(run)) return fail_at_node(run, node);
    }
    for (ggrt_edge edge = 1; edge < graph->edge_end; edge++) {
        if (graph->edges[edge].label == GGRT_DEAD) continue;
        const ggrt_value *id = read_move(&reader, edge);
        if (ggrt_failed(run)) return fail_at_node(run, graph->edges[edge].from);
        level->edge_ids[level->move_count - 1] = id;
    }
    grant_ids(&reader);
    return !ggrt_failed(run);
}
