/* Checks the shape of a grammar, and expands its sugar just as graphgram's loader does. */
#include "import/graphgram/model.h"

/* The language's own limit. */
enum { MAX_PARTS = 256 };

typedef struct RuleReader {
    Importer *importer;
    Production *rule;
    bool links_ends; /* a side is a string or a list, so the right takes the left's place */
} RuleReader;

static const char *const KIND_NAMES[] = {[SCRIPT_NUMBER] = "a number",
                                         [SCRIPT_STRING] = "a string",
                                         [SCRIPT_NAME] = "true or false",
                                         [SCRIPT_ARRAY] = "a list",
                                         [SCRIPT_OBJECT] = "an object"};

/* NULL if it is absent or is refused. */
static const Script *typed_field(Importer *importer, const Script *object, const char *key,
                                 ScriptKind kind) {
    const Script *field = script_field(object, key);
    if (!field || (field->kind == kind && !script_is_name(field, "null"))) return field;
    import_error(importer, field->span, "`%s` must be %s", key, KIND_NAMES[kind]);
    return NULL;
}

static const char *text_field(Importer *importer, const Script *object, const char *key) {
    const Script *field = typed_field(importer, object, key, SCRIPT_STRING);
    return field && *field->text ? field->text : NULL;
}

static bool flag_field(Importer *importer, const Script *object, const char *key, bool otherwise) {
    const Script *field = typed_field(importer, object, key, SCRIPT_NAME);
    return field ? script_is_name(field, "true") : otherwise;
}

static void check_object(Importer *importer, const Script *object, const char *what,
                         const char *keys) {
    if (object->kind != SCRIPT_OBJECT) {
        import_error(importer, object->span, "%s must be an object", what);
        return;
    }
    VEC_EACH (field, object->parts) {
        if (is_among((*field)->key, keys)) continue;
        Diagnostic *error =
            import_error(importer, (*field)->key_span, "%s has no key `%s`", what, (*field)->key);
        add_help(&importer->errors, error, "its keys are: %s", keys);
    }
}

Part *part_with_id(Parts parts, const char *id) {
    VEC_EACH (part, parts)
        if ((*part)->id && same_text((*part)->id, id)) return *part;
    return NULL;
}

Part *edge_between(const Side *side, const Part *from, const Part *to) {
    VEC_EACH (edge, side->edges)
        if ((*edge)->from == from && (*edge)->to == to) return *edge;
    return NULL;
}

static bool is_left(const RuleReader *reader, const Side *side) {
    return side == &reader->rule->left;
}

static Part *new_part(RuleReader *reader, Span span, const Script *label) {
    Part *part = ARENA_NEW(reader->importer->arena, Part);
    *part = (Part){.index = reader->rule->part_count++, .span = span, .label = label};
    return part;
}

static const char *id_text(RuleReader *reader, const Script *id) {
    if (id->kind == SCRIPT_STRING || id->kind == SCRIPT_NUMBER) return id->text;
    import_error(reader->importer, id->span, "an id must be a string");
    return "";
}

/* With no `id`, nodes are a, b, c on the left and 0, 1, 2 on the right. */
static Part *add_node(RuleReader *reader, Side *side, const char *id, Span span,
                      const Script *label) {
    Arena *arena = reader->importer->arena;
    const size_t position = side->nodes.count;
    Part *node = new_part(reader, span, label);
    node->has_own_id = id;
    node->id = id                                ? id
               : !is_left(reader, side)          ? arena_format(arena, "%zu", position)
               : position <= (size_t)('z' - 'a') ? arena_format(arena, "%c", 'a' + (int)position)
                                                 : arena_format(arena, "node %zu", position);
    if (part_with_id(side->nodes, node->id))
        import_error(reader->importer, span, "two nodes have the id `%s`", node->id);
    if (!is_left(reader, side)) node->origin = part_with_id(reader->rule->left.nodes, node->id);
    if (!label) node->copied = node->origin;
    VEC_PUSH(arena, side->nodes, node);
    return node;
}

static Part *find_node(RuleReader *reader, const Side *side, const char *id, Span span) {
    Part *node = part_with_id(side->nodes, id);
    if (!node)
        import_error(reader->importer, span, "`%s` has no node `%s`",
                     is_left(reader, side) ? "lhs" : "rhs", id);
    return node;
}

static void hand_over(RuleReader *reader, Part *giver, Part *taker, bool is_head, Span span) {
    Part **slot = is_head ? &giver->head : &giver->tail;
    const char *end = is_head ? "head" : "tail";
    if (*slot) import_error(reader->importer, span, "`%s` is the %s of two nodes", giver->id, end);
    *slot = taker;
    if (taker->origin != giver && part_with_id(reader->rule->right.nodes, giver->id))
        import_error(reader->importer, span,
                     "`%s` is a node of `rhs`, so it cannot also be the %s of `%s`", giver->id, end,
                     taker->id);
}

static void read_ends(RuleReader *reader, const Script *ids, Part *taker, bool is_head) {
    const bool is_list = ids->kind == SCRIPT_ARRAY;
    for (size_t i = 0; i < (is_list ? ids->parts.count : 1); i++) {
        const Script *id = is_list ? script_part(ids, i) : ids;
        Part *giver = find_node(reader, &reader->rule->left, id_text(reader, id), id->span);
        if (giver) hand_over(reader, giver, taker, is_head, id->span);
    }
}

/* `nodes` is the right side's list of nodes, if it has one. */
static void link_ends(RuleReader *reader, const Script *nodes) {
    const Parts left = reader->rule->left.nodes, right = reader->rule->right.nodes;
    for (size_t i = 0; i < right.count; i++) {
        Part *node = right.items[i];
        const Script *head = nodes ? script_field(script_part(nodes, i), "head") : NULL;
        const Script *tail = nodes ? script_field(script_part(nodes, i), "tail") : NULL;
        if (reader->links_ends && i == 0)
            hand_over(reader, left.items[0], node, true, node->span);
        else if (head)
            read_ends(reader, head, node, true);
        if (reader->links_ends && i == right.count - 1)
            hand_over(reader, left.items[left.count - 1], node, false, node->span);
        else if (tail)
            read_ends(reader, tail, node, false);
    }
    VEC_EACH (node, right)
        if ((*node)->origin) (*node)->origin->head = (*node)->origin->tail = *node;
}

static void read_node(RuleReader *reader, Side *side, const Script *node) {
    if (node->kind == SCRIPT_ARRAY && node->parts.count == 2) {
        add_node(reader, side, id_text(reader, script_part(node, 0)), node->span,
                 script_part(node, 1));
    } else if (node->kind == SCRIPT_ARRAY) {
        import_error(reader->importer, node->span, "a node that is a list is [id, label]");
    } else if (node->kind != SCRIPT_OBJECT) {
        add_node(reader, side, NULL, node->span, node);
    } else {
        const bool left = is_left(reader, side);
        check_object(reader->importer, node, left ? "a node of `lhs`" : "a node of `rhs`",
                     left ? "id label strict" : "id label update head tail strict");
        const Script *id = script_field(node, "id");
        Part *part = add_node(reader, side, id ? id_text(reader, id) : NULL, node->span,
                              script_field(node, "label"));
        part->strict = flag_field(reader->importer, node, "strict", false);
        part->update = script_field(node, "update");
    }
}

static void add_edge(RuleReader *reader, Side *side, Part *edge) {
    if (is_left(reader, side)) {
        if (edge_between(side, edge->from, edge->to))
            import_error(reader->importer, edge->span,
                         "`lhs` has two edges from `%s` to `%s`, but a graph has at most one",
                         edge->from->id, edge->to->id);
        if (edge->id &&
            (part_with_id(side->nodes, edge->id) || part_with_id(side->edges, edge->id)))
            import_error(reader->importer, edge->span, "the id `%s` is used twice", edge->id);
    }
    VEC_PUSH(reader->importer->arena, side->edges, edge);
}

static Part *read_end(RuleReader *reader, Side *side, const Script *end, const Part *implied,
                      Span edge) {
    if (end) return find_node(reader, side, id_text(reader, end), end->span);
    if (implied) return find_node(reader, side, implied->id, edge);
    import_error(reader->importer, edge,
                 "an edge needs `v` and `w`, or the id of an edge of `lhs`");
    return NULL;
}

static void read_edge(RuleReader *reader, Side *side, const Script *edge) {
    enum { V, W, LABEL, ID, FIELD_COUNT };
    static const char *const KEYS[FIELD_COUNT] = {"v", "w", "label", "id"};
    const Script *fields[FIELD_COUNT] = {0};
    const bool left = is_left(reader, side);
    if (edge->kind == SCRIPT_STRING) {
        fields[ID] = edge;
    } else if (edge->kind == SCRIPT_ARRAY && edge->parts.count <= FIELD_COUNT) {
        for (size_t i = 0; i < edge->parts.count; i++) fields[i] = script_part(edge, i);
    } else {
        check_object(reader->importer, edge, left ? "an edge of `lhs`" : "an edge of `rhs`",
                     left ? "v w label id" : "v w label id update");
        for (size_t i = 0; i < FIELD_COUNT; i++) fields[i] = script_field(edge, KEYS[i]);
    }
    Part *part = new_part(reader, edge->span, fields[LABEL]);
    part->id = fields[ID] ? id_text(reader, fields[ID]) : NULL;
    part->update = script_field(edge, "update");
    Part *matched = part->id && !left ? part_with_id(reader->rule->left.edges, part->id) : NULL;
    if (!part->label) part->copied = matched;
    part->from = read_end(reader, side, fields[V], matched ? matched->from : NULL, edge->span);
    part->to = read_end(reader, side, fields[W], matched ? matched->to : NULL, edge->span);
    if (part->from && part->to) add_edge(reader, side, part);
}

static void read_chain(RuleReader *reader, Side *side, const Script *chain) {
    Part *last = NULL;
    for (size_t i = 0; i < chain->parts.count; i++) {
        const Script *label = script_part(chain, i);
        Part *node = add_node(reader, side, NULL, label->span, label);
        node->strict = i == 0 || i == chain->parts.count - 1;
        if (last) {
            Part *edge = new_part(reader, label->span, NULL);
            edge->from = last;
            edge->to = node;
            add_edge(reader, side, edge);
        }
        last = node;
    }
}

static size_t length_of(const Script *list) {
    return list && list->kind == SCRIPT_ARRAY ? list->parts.count : 0;
}

static void read_side(RuleReader *reader, Side *side, const Script *graph) {
    Importer *importer = reader->importer;
    const Script *nodes = typed_field(importer, graph, "node", SCRIPT_ARRAY);
    const Script *edges = typed_field(importer, graph, "edge", SCRIPT_ARRAY);
    if (2 * length_of(graph) + length_of(nodes) + length_of(edges) > MAX_PARTS) {
        import_error(importer, graph->span, "`%s` passes the limit of %d nodes and edges",
                     graph->key, MAX_PARTS);
        return;
    }
    reader->links_ends |= graph->kind == SCRIPT_STRING || graph->kind == SCRIPT_ARRAY;
    if (graph->kind == SCRIPT_STRING) {
        add_node(reader, side, "a", graph->span, graph)->has_own_id = false;
    } else if (graph->kind == SCRIPT_ARRAY) {
        read_chain(reader, side, graph);
    } else {
        check_object(importer, graph, is_left(reader, side) ? "`lhs`" : "`rhs`", "node edge");
        for (size_t i = 0; i < length_of(nodes); i++)
            read_node(reader, side, script_part(nodes, i));
        /* The left's queries are copied too, and now stand for labels. */
        if (!nodes && !is_left(reader, side))
            VEC_EACH (node, reader->rule->left.nodes)
                add_node(reader, side, (*node)->id, (*node)->span, (*node)->label);
        for (size_t i = 0; i < length_of(edges); i++)
            read_edge(reader, side, script_part(edges, i));
    }
    if (!side->nodes.count) import_error(importer, graph->span, "`%s` needs a node", graph->key);
    if (!importer->subject_failed && !is_left(reader, side)) link_ends(reader, nodes);
}

static const char *rule_subject(Arena *arena, const Script *rule, size_t position,
                                const char *stage) {
    const Script *name = script_field(rule, "name");
    const char *subject = name && name->kind == SCRIPT_STRING
                              ? arena_format(arena, "rule `%s`", name->text)
                              : arena_format(arena, "rule #%zu", position);
    return stage ? arena_format(arena, "%s of %s", subject, stage) : subject;
}

/* NULL if it is refused. */
static Production *read_rule(Importer *importer, const Script *json, size_t position,
                             bool induced) {
    check_object(importer, json, "a rule",
                 "name lhs rhs induced condition weight limit type delay");
    Production *rule = ARENA_NEW(importer->arena, Production);
    *rule = (Production){.subject = importer->subject, .span = json->span};
    rule->name = text_field(importer, json, "name");
    rule->induced = flag_field(importer, json, "induced", induced);
    rule->condition = typed_field(importer, json, "condition", SCRIPT_STRING);
    rule->weight = script_field(json, "weight");
    if (rule->weight && rule->weight->kind != SCRIPT_STRING)
        typed_field(importer, json, "weight", SCRIPT_NUMBER);
    rule->delay = typed_field(importer, json, "delay", SCRIPT_NUMBER);
    rule->limit = typed_field(importer, json, "limit", SCRIPT_NUMBER);
    if (rule->limit && rule->limit->number == 0) rule->limit = NULL; /* graphgram ignores it */
    rule->counter = text_field(importer, json, "type");
    if (!rule->counter) rule->counter = arena_format(importer->arena, "%zu", position);

    const Script *left = script_field(json, "lhs"), *right = script_field(json, "rhs");
    if (!left || !right) {
        import_error(importer, json->span, "`%s` is missing", left ? "rhs" : "lhs");
        return NULL;
    }
    RuleReader reader = {importer, rule, false};
    read_side(&reader, &rule->left, left);
    read_side(&reader, &rule->right, right);
    return importer->subject_failed ? NULL : rule;
}

static void read_rules(Importer *importer, const Script *json, bool induced, Phase *stage) {
    const char *subject = importer->subject;
    const Script *rules = typed_field(importer, json, "rules", SCRIPT_ARRAY);
    if (!rules) import_error(importer, json->span, "`rules` is missing");
    induced = flag_field(importer, json, "induced", induced);
    for (size_t i = 0; i < length_of(rules) && !diagnostics_full(&importer->errors); i++) {
        begin_subject(importer, rule_subject(importer->arena, script_part(rules, i), i, subject));
        Production *rule = read_rule(importer, script_part(rules, i), i, induced);
        if (rule) VEC_PUSH(importer->arena, stage->rules, rule);
    }
}

static Phase read_stage(Importer *importer, const Script *json, size_t position, bool induced) {
    begin_subject(importer, arena_format(importer->arena, "stage #%zu", position));
    Phase stage = {.name = text_field(importer, json, "name")};
    if (stage.name) importer->subject = arena_format(importer->arena, "stage `%s`", stage.name);
    check_object(importer, json, "a stage", "name limit induced rules");
    stage.limit = typed_field(importer, json, "limit", SCRIPT_NUMBER);
    read_rules(importer, json, induced, &stage);
    return stage;
}

Graphgram read_graphgram(Importer *importer, const Script *file) {
    const Script *stages = typed_field(importer, file, "stages", SCRIPT_ARRAY);
    Graphgram grammar = {.start = script_field(file, "start"), .staged = stages};
    check_object(importer, file, stages ? "a grammar with `stages`" : "a grammar",
                 stages ? "name start limit induced stages" : "name start limit induced rules");
    grammar.name = text_field(importer, file, "name");
    grammar.limit = typed_field(importer, file, "limit", SCRIPT_NUMBER);
    const bool induced = flag_field(importer, file, "induced", false);
    for (size_t i = 0; i < (stages ? stages->parts.count : 1); i++) {
        Phase stage = {0};
        if (stages)
            stage = read_stage(importer, script_part(stages, i), i, induced);
        else
            read_rules(importer, file, induced, &stage);
        VEC_PUSH(importer->arena, grammar.stages, stage);
    }
    return grammar;
}
