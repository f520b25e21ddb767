/* Calls of `$$graph`, which is a graphlib graph, as searches. */
#include "import/graphgram/translator.h"

Phrase *node_id_phrase(Translator *t, const char *name, Matched *node) {
    Phrase *result = phrase(t, MAY_BE_STRING, GRIP_ATOM, "%s", name);
    result->role = ROLE_NODE_ID;
    result->owner = node;
    return result;
}

static const Phrase *edge_id_phrase(Translator *t, const char *name, const char *from,
                                    const char *to) {
    Phrase *result = phrase(t, MAY_BE_RECORD, GRIP_ATOM, "%s", name);
    result->role = ROLE_EDGE_ID;
    result->from = from;
    result->to = to;
    return result;
}

static Phrase *new_finds(Translator *t, const char *tally) {
    Phrase *finds = phrase(t, MAY_BE_LIST, GRIP_ATOM, "none");
    finds->role = ROLE_FINDS;
    finds->tally = tally;
    return finds;
}

static void add_finder(Translator *t, Phrase *finds, const char *pattern, const Phrase *found,
                       const Phrase *where) {
    VEC_PUSH(t->arena, finds->finders, (Finder){pattern, found, where});
}

static void find_edges(Translator *t, Phrase *finds, const char *from, const char *to) {
    const char *edge = name_in_rule(t, "edge");
    add_finder(t, finds, arena_format(t->arena, "%s -[%s]-> %s", from, edge, to),
               edge_id_phrase(t, edge, from, to), NULL);
}

static void find_end(Translator *t, Phrase *finds, const char *from, const char *to,
                     const char *end, const Phrase *where) {
    add_finder(t, finds, arena_format(t->arena, "%s -> %s", from, to), node_id_phrase(t, end, NULL),
               where);
}

/* NULL if `method` is not one that lists what is round a node. */
static const Phrase *finds_round(Translator *t, const char *method, const char *node) {
    const bool leaves = is_among(method, "successors outEdges neighbors nodeEdges");
    const bool enters = is_among(method, "predecessors inEdges neighbors nodeEdges");
    if (!leaves && !enters) return NULL;
    const bool lists_edges = strstr(method, "Edges");
    const char *tally = !enters       ? "out_degree"
                        : !leaves     ? "in_degree"
                        : lists_edges ? "degree"
                                      : "neighbors";
    Phrase *finds = new_finds(t, arena_format(t->arena, "%s(%s)", tally, node));
    const char *other = name_in_rule(t, "other");
    if (lists_edges) {
        if (leaves) find_edges(t, finds, node, other);
        if (enters) find_edges(t, finds, other, node);
        /* graphlib lists a loop both as leaving and as entering. */
        for (int i = 0; i < leaves + enters; i++) find_edges(t, finds, node, node);
        return finds;
    }
    if (leaves) find_end(t, finds, node, other, other, NULL);
    if (enters)
        find_end(t, finds, other, node, other,
                 leaves ? phrase(t, MAY_BE_BOOLEAN, GRIP_UNARY, "!exists(%s -> %s)", node, other)
                        : NULL);
    find_end(t, finds, node, node, node, NULL);
    return finds;
}

/* graphgram adds each node of the right as soon as it has its label. */
static size_t nodes_added(const Translator *t) {
    return t->making ? t->making->index - t->rule->right.nodes.items[0]->index : 0;
}

static const Phrase *finds_in_graph(Translator *t, const char *method) {
    if (is_among(method, "edges edgeCount")) {
        Phrase *finds = new_finds(t, "edge_count()");
        const char *from = name_in_rule(t, "from");
        find_edges(t, finds, from, name_in_rule(t, "to"));
        find_edges(t, finds, from, from);
        return finds;
    }
    if (!is_among(method, "nodes nodeCount sources sinks")) return untranslated(t, NULL);
    if (nodes_added(t))
        return same_text(method, "nodeCount")
                   ? new_finds(t, arena_format(t->arena, "(count(_) + %zu)", nodes_added(t)))
                   : untranslated(t, "graphgram has half rewritten the graph by then");
    const bool is_all = *method == 'n';
    Phrase *finds = new_finds(t, is_all ? "count(_)" : NULL);
    const char *node = name_in_rule(t, "node");
    add_finder(t, finds, node, node_id_phrase(t, node, NULL),
               is_all ? NULL
                      : phrase(t, MAY_BE_BOOLEAN, GRIP_COMPARISON, "%s_degree(%s) == 0",
                               same_text(method, "sinks") ? "out" : "in", node));
    return finds;
}

static const Phrase *label_by_id(Translator *t, const Phrase *id) {
    return id->owner ? current_label(t, id->owner)
                     : phrase(t, MAY_BE_ANYTHING, GRIP_ATOM, "%s", id->text);
}

static const Phrase *call_on_two_nodes(Translator *t, const char *method, const Phrase *from,
                                       const Phrase *to) {
    if (same_text(method, "edge")) return call_phrase(t, MAY_BE_ANYTHING, "edge_label", from, to);
    if (!same_text(method, "hasEdge")) return untranslated(t, NULL);
    /* Only what a search has found can be a second name for a node. */
    if (!from->owner || !to->owner) return call_phrase(t, MAY_BE_BOOLEAN, "has_edge", from, to);
    return phrase(t, MAY_BE_BOOLEAN, GRIP_ATOM, "exists(%s -> %s)", from->text, to->text);
}

const Phrase *call_of_graph(Translator *t, const char *method, const Script *call) {
    if (t->making && (t->making->from || t->has_changed_label))
        return untranslated(t, "graphgram has half rewritten the graph by then");
    if (call->parts.count == 1) {
        const Phrase *finds = finds_in_graph(t, method);
        return strstr(method, "Count") ? count_of_finds(t, finds) : finds;
    }
    const Phrase *first = code_meaning(t, script_part(call, 1));
    const Phrase *last = call->parts.count == 3 ? code_meaning(t, script_part(call, 2)) : first;
    if (call->parts.count == 2 && first->role == ROLE_EDGE_ID && same_text(method, "edge"))
        return label_by_id(t, first);
    if (first->role != ROLE_NODE_ID || last->role != ROLE_NODE_ID || call->parts.count > 3)
        return untranslated(t, "its arguments must be the ids of nodes, such as `$a.id`");
    if (call->parts.count == 3) return call_on_two_nodes(t, method, first, last);
    if (same_text(method, "node")) return label_by_id(t, first);
    const Phrase *finds = finds_round(t, method, first->text);
    return finds ? finds : untranslated(t, NULL);
}

/* `function(pattern where ...)` for each finder, with `symbol` between them. */
static Phrase *over_finders(Translator *t, const Phrase *finds, const char *function,
                            const char *symbol, unsigned kinds, Grip grip) {
    Strings searches = {0};
    VEC_EACH (finder, finds->finders)
        VEC_PUSH(t->arena, searches,
                 arena_format(t->arena, "%s(%s%s%s)", function, finder->pattern,
                              finder->where ? " where " : "",
                              finder->where ? finder->where->text : ""));
    return phrase(t, kinds, searches.count > 1 ? grip : GRIP_ATOM, "%s",
                  join_strings(t->arena, searches, symbol));
}

const Phrase *count_of_finds(Translator *t, const Phrase *finds) {
    Phrase *count = finds->tally ? phrase(t, MAY_BE_NUMBER, GRIP_ATOM, "%s", finds->tally)
                                 : over_finders(t, finds, "count", " + ", MAY_BE_NUMBER, GRIP_SUM);
    count->is_natural = true;
    return count;
}

static const Phrase *finder_test(Translator *t, const Finder *finder, const char *method,
                                 const Script *argument) {
    if (!is_among(method, "includes indexOf")) {
        const Phrase *holds = code_predicate(t, argument, finder->found);
        return same_text(method, "every") ? negation(t, holds) : holds;
    }
    const Phrase *id = code_meaning(t, argument);
    if (id->role != ROLE_NODE_ID || finder->found->role != ROLE_NODE_ID)
        return untranslated(t, "only the id of a node can be looked for");
    return phrase(t, MAY_BE_BOOLEAN, GRIP_COMPARISON, "id(%s) == id(%s)", finder->found->text,
                  id->text);
}

const Phrase *call_of_finds(Translator *t, const Phrase *finds, const char *method,
                            const Script *call) {
    if (!is_among(method, "filter some every includes indexOf") || call->parts.count != 2)
        return untranslated(t, "a list from `$$graph` has `length`, `filter`, `some`, `every` and "
                               "`includes`");
    Phrase *kept = new_finds(t, NULL);
    VEC_EACH (finder, finds->finders) {
        const Phrase *holds = finder_test(t, finder, method, script_part(call, 1));
        add_finder(t, kept, finder->pattern, finder->found, conjunction(t, finder->where, holds));
    }
    if (same_text(method, "filter")) return kept;
    const Phrase *any = over_finders(t, kept, "exists", " || ", MAY_BE_BOOLEAN, GRIP_OR);
    if (!same_text(method, "indexOf")) return same_text(method, "every") ? negation(t, any) : any;
    Phrase *position = copy_of_phrase(t, any);
    position->role = ROLE_POSITION;
    position->truth = any;
    return position;
}
