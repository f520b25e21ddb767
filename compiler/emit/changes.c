/* The walks from a changed element to the anchors that it may affect: see Note [Views]. */
#include "emit/emitter.h"

/* A scope with more views than this tells them through a table, which compiles faster. */
enum { MOST_CALLS_IN_LINE = 24 };

static const char *walk_function(Emitter *e, const View *view, const Position *position);

static const char *is_in_use(Emitter *e, const View *view) {
    return FORMAT("%s.%s", view_state(e, view),
                  view->kind == VIEW_MEMO || view->kind == VIEW_PATHS ? "valid" : "built");
}

static const char *outdate(Emitter *e, const View *view) {
    if (view->kind == VIEW_INDEX) return FORMAT("ggrt_outdate(run, &%s);", view_state(e, view));
    return FORMAT("%s = false;", is_in_use(e, view));
}

static const char *listeners_function(Emitter *e, const View *degrees);

/* If a node no longer matches, its own change is told, so a walk need not pass through it. */
static void require_node(Emitter *e, Strings *conditions, const Query *query, const char *node) {
    if (!query) return;
    const char *test = class_test(e, query, FORMAT("nodes[%s]", node));
    VEC_PUSH(e->arena, *conditions, test);
}

/* A mark makes the rules that use the index offer again, which is worth sparing where they are
 * many. */
static const char *marking_function(Emitter *e, const View *view) {
    const char **name = written_for(e, view, "mark");
    if (*name) return *name;
    const Element *edge = view->search->slots.items[0];
    Writer *w = begin_function(e);
    add_parameter(e, "ggrt_edge", "anchor");
    offer_graph(e);
    Strings conditions = {0};
    require_node(e, &conditions, edge->from->query, "edges[anchor].from");
    require_node(e, &conditions, edge->to->query, "edges[anchor].to");
    cw_line(w, "if (%s) ggrt_mark(run, &%s, anchor);", join_strings(e->arena, conditions, " && "),
            view_state(e, view));
    cw_line(w, "else ggrt_mark_gone(run, &%s, anchor);", view_state(e, view));
    *name = global_name(e, "%s_mark", view_slot(e, view));
    end_function(e, NULL, "static void", *name);
    return *name;
}

static const char *touch_anchor(Emitter *e, const View *view, const char *anchor) {
    const char *state = view_state(e, view);
    if (view->kind == VIEW_DEGREES) {
        const char *owner = test_function(e, view);
        return FORMAT("ggrt_recount_edge(run, &%s, %s, %s(run, %s), %s);", state, anchor, owner,
                      anchor, listeners_function(e, view));
    }
    const Element *first = view->search->slots.items[0];
    if (view->users.count && first->is_edge && (first->from->query || first->to->query))
        return FORMAT("%s(run, %s);", marking_function(e, view), anchor);
    if (!view->direct) return FORMAT("ggrt_mark(run, &%s, %s);", state, anchor);
    return FORMAT("ggrt_set_put(&%s.set, %s, %s(run, %s));", state, anchor, test_function(e, view),
                  anchor);
}

/* The statement that goes on from a node at `position`. */
static const char *go_on_from(Emitter *e, const View *view, const Position *position,
                              const char *node) {
    if (!position) return outdate(e, view);
    if (position->edge) return FORMAT("%s(run, %s);", walk_function(e, view, position), node);
    if (position->lookup && position->key < 0)
        return FORMAT("ggrt_wake_for(run, &%s, &%s, %s);", view_state(e, view),
                      view_state(e, position->lookup), node);
    if (position->lookup)
        return FORMAT("ggrt_mark_or_wake(run, &%s, %d, &%s, %s);", view_state(e, view),
                      position->key, view_state(e, position->lookup), node);
    if (position->key >= 0)
        return FORMAT("ggrt_mark_lone(run, &%s, %d, %s);", view_state(e, view), position->key,
                      node);
    return touch_anchor(e, view, node);
}

static void write_if(Emitter *e, Strings conditions, const char *statement) {
    if (conditions.count)
        cw_line(body(e), "if (%s) %s", join_strings(e->arena, conditions, " && "), statement);
    else
        cw_line(body(e), "%s", statement);
}

static const char *walk_function(Emitter *e, const View *view, const Position *position) {
    const char **name = written_for(e, position, "walk");
    if (*name) return *name;
    const Element *edge = position->edge;
    const bool leaving = edge->from == position->node;
    begin_function(e);
    const char *node = bind_element(e, position->node), *step = bind_element(e, edge);
    add_parameter(e, "ggrt_node", node);
    offer_graph(e);
    open_edge_loop(e, step, node, leaving);
    Strings conditions = {0};
    if (edge->query)
        VEC_PUSH(e->arena, conditions, class_test(e, edge->query, FORMAT("edges[%s].label", step)));
    const char *next = FORMAT("edges[%s].%s", step, leaving ? "to" : "from");
    const Position *toward = position->toward;
    if (view->direct) cw_line(body(e), "ggrt_expect_node(&run->graph, %s);", next);
    if (toward) require_node(e, &conditions, toward->node->query, next);
    write_if(e, conditions,
             toward ? go_on_from(e, view, toward, next) : touch_anchor(e, view, step));
    cw_close(body(e), "");
    *name = global_name(e, "%s_from_%s", view_slot(e, view), node);
    end_function(e, NULL, "static void", *name);
    return *name;
}

static const char *crosses(Emitter *e, const Expr *threshold) {
    if (!threshold) return "lower == 0";
    if (threshold->kind == EXPR_CONSTANT && threshold->value.kind == GGRT_NUMBER) {
        const char *number = c_number(e->arena, threshold->value.as.number);
        return FORMAT("(double)lower <= %s && lower + 1.0 >= %s", number, number);
    }
    const char *guard = declare_guard(e);
    return FORMAT("ggrt_crosses(run, %s, lower, %s)", guard, as_value(e, emit_expr(e, threshold)));
}

static const char *listeners_function(Emitter *e, const View *degrees) {
    const char **name = written_for(e, degrees, "listeners");
    if (*name || !degrees->listeners.count) return *name ? *name : "NULL";
    begin_function(e);
    const char *node = local_name(e, "node");
    add_parameter(e, "ggrt_node", node);
    add_parameter(e, "uint32_t", "lower");
    offer_graph(e);
    VEC_EACH (listener, degrees->listeners) {
        Strings conditions = {0};
        if (listener->compares) VEC_PUSH(e->arena, conditions, crosses(e, listener->threshold));
        VEC_PUSH(e->arena, conditions, is_in_use(e, listener->view));
        if (listener->position) require_node(e, &conditions, listener->position->node->query, node);
        write_if(e, conditions, go_on_from(e, listener->view, listener->position, node));
    }
    *name = global_name(e, "%s_changed", view_slot(e, degrees));
    end_function(e, NULL, "static void", *name);
    return *name;
}

static bool reads_label(const Entry *entry) {
    return entry->reads.whole || entry->reads.keys.count;
}

/* `side` is "was" or "now". */
static void walk_from_edge(Emitter *e, const View *view, const Entry *entry, const char *side,
                           const char *matches) {
    const char *from = FORMAT("%s.from", side), *to = FORMAT("%s.to", side);
    const char *near_end = entry->at_from ? from : to;
    Strings conditions = {0};
    VEC_PUSH(e->arena, conditions, matches);
    if (entry->position) {
        require_node(e, &conditions, entry->position->node->query, near_end);
    } else {
        require_node(e, &conditions, entry->ends[0], from);
        require_node(e, &conditions, entry->ends[1], to);
    }
    write_if(e, conditions, go_on_from(e, view, entry->position, near_end));
}

static void refile(Emitter *e, const View *lookup, const char *node) {
    Writer *w = body(e);
    const char *key = local_name(e, "key"), *former = local_name(e, "former");
    cw_line(w, "const ggrt_key %s = %s(run, %s);", key, keying_function(e, lookup), node);
    cw_line(w, "const ggrt_key %s = ggrt_refile(&%s, %s, %s);", former, view_state(e, lookup), node,
            key);
    cw_line(w, "if (%s == %s) return;", former, key);
    VEC_EACH (listener, lookup->listeners) {
        cw_line(w, "ggrt_wake(run, &%s, %s);", view_state(e, listener->view), former);
        cw_line(w, "ggrt_wake(run, &%s, %s);", view_state(e, listener->view), key);
    }
}

static void write_entry(Emitter *e, const View *view, const Entry *entry, const char *element) {
    Writer *w = body(e);
    const char *matched = local_name(e, "matched"), *matches = local_name(e, "matches");
    cw_line(w, "const bool %s = %s;", matched,
            class_test(e, entry->query, entry->is_edge ? "was.label" : "was"));
    cw_line(w, "const bool %s = %s;", matches,
            class_test(e, entry->query, entry->is_edge ? "now.label" : "now"));
    const char *altered = entry->is_edge ? (reads_label(entry) ? "(moved || rewritten)" : "moved")
                          : reads_label(entry) ? "rewritten"
                                               : NULL;
    cw_open(w, "if (%s != %s%s)", matched, matches,
            altered ? FORMAT(" || (%s && %s)", matches, altered) : "");
    if (view->kind == VIEW_LOOKUP) {
        refile(e, view, element);
    } else if (entry->is_anchor) {
        cw_line(w, "%s", touch_anchor(e, view, element));
    } else if (entry->is_edge) {
        walk_from_edge(e, view, entry, "was", matched);
        walk_from_edge(e, view, entry, "now", matches);
    } else if (view->direct && entry->query && entry->position->edge) {
        const bool leaving = entry->position->edge->from == entry->element;
        cw_line(w, "if (%s) %s", matches, go_on_from(e, view, entry->position, element));
        cw_line(w, "else ggrt_drop_sites_at(run, &%s.set, &run->graph.%s, %s);",
                view_state(e, view), leaving ? "out" : "in", element);
    } else {
        cw_line(w, "%s", go_on_from(e, view, entry->position, element));
    }
    cw_close(w, "");
}

/* Starts a function of an element and what it was, and returns the element's name. */
static const char *begin_change_function(Emitter *e, bool is_edge) {
    begin_function(e);
    const char *element = local_name(e, is_edge ? "edge" : "node");
    const char *type = is_edge ? "ggrt_edge_slot" : "ggrt_label";
    add_parameter(e, is_edge ? "ggrt_edge" : "ggrt_node", element);
    add_parameter(e, type, "was");
    offer_variable(e, type, "now",
                   FORMAT("run->graph.%s[%s]", is_edge ? "edges" : "nodes", element));
    return element;
}

static const char *change_function(Emitter *e, const View *view, bool is_edge) {
    const char **name = written_for(e, view, is_edge ? "edge" : "node");
    if (*name) return *name;
    const char *element = begin_change_function(e, is_edge);
    add_parameter(e, "bool", "rewritten");
    offer_graph(e);
    if (is_edge) offer_variable(e, "bool", "moved", "was.from != now.from || was.to != now.to");
    cw_line(body(e), "if (!%s) return;", is_in_use(e, view));
    VEC_EACH (entry, view->entries)
        if ((*entry)->is_edge == is_edge) write_entry(e, view, *entry, element);
    *name = global_name(e, "%s_%s_changed", view_slot(e, view), element);
    end_function(e, NULL, "static void", *name);
    return *name;
}

void tell_view(Emitter *e, const View *view, bool is_edge, const char *element, const char *was,
               const char *rewritten) {
    const char *function = change_function(e, view, is_edge);
    cw_line(body(e), "%s(run, %s, %s, %s);", function, element, was, rewritten);
}

static bool cares_about(const View *view, bool is_edge) {
    VEC_EACH (entry, view->entries)
        if ((*entry)->is_edge == is_edge) return true;
    return false;
}

const char *tell_all_function(Emitter *e, const Scope *scope, bool is_edge) {
    const char **name = written_for(e, scope, is_edge ? "edge" : "node");
    if (*name) return *name;
    Strings functions = {0};
    for (ViewKind kind = 0; kind < VIEW_KINDS; kind++)
        VEC_EACH (view, scope->views[kind])
            if (cares_about(*view, is_edge))
                VEC_PUSH(e->arena, functions, change_function(e, *view, is_edge));
    if (!functions.count) return *name = "NULL";
    const char *element = begin_change_function(e, is_edge);
    Writer *w = body(e);
    cw_line(w, "const bool rewritten = %s;", is_edge ? "was.label != now.label" : "was != now");
    if (functions.count > MOST_CALLS_IN_LINE) {
        const char *table =
            emit_table(e, is_edge ? "ggrt_edge_listener" : "ggrt_node_listener",
                       FORMAT("%.40s_%s_listeners", scope->name, element), functions);
        const char *i = local_name(e, "i");
        cw_line(w, "for (size_t %s = 0; %s < %zu; %s++) %s[%s](run, %s, was, rewritten);", i, i,
                functions.count, i, table, i, element);
    } else {
        VEC_EACH (function, functions)
            cw_line(w, "%s(run, %s, was, rewritten);", *function, element);
    }
    *name = global_name(e, "%.40s_%s_changed", scope->name, element);
    end_function(e, NULL, "static void", *name);
    return *name;
}
