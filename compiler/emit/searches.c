/* A search's steps as nested loops, and the expressions that read the graph. */
#include "emit/emitter.h"

void offer_graph(Emitter *e) {
    offer_variable(e, "ggrt_label *", "nodes", "run->graph.nodes");
    offer_variable(e, "ggrt_edge_slot *", "edges", "run->graph.edges");
    offer_variable(e, "ggrt_adjacency", "out", "run->graph.out");
    offer_variable(e, "ggrt_adjacency", "in", "run->graph.in");
}

/* The three parts of a `for`; a `while` has only the condition. */
typedef struct Loop {
    const char *first, *condition, *advance;
} Loop;

static void open_loop(Emitter *e, Loop loop) {
    if (loop.first)
        cw_open(body(e), "for (%s; %s; %s)", loop.first, loop.condition, loop.advance);
    else
        cw_open(body(e), "while (%s)", loop.condition);
}

/* The same without a block. `done` leaves it; returns what stands for its `continue`. */
static const char *open_flat_loop(Emitter *e, Loop loop, const char *done) {
    const char *next = local_name(e, "next");
    if (loop.first) {
        const char *test = local_name(e, "test");
        cw_line(body(e), "%s;", loop.first);
        cw_line(body(e), "goto %s;", test);
        cw_label(body(e), "%s:", next);
        cw_line(body(e), "%s;", loop.advance);
        cw_label(body(e), "%s:", test);
    } else {
        cw_label(body(e), "%s:", next);
    }
    cw_line(body(e), "if (!(%s)) %s", loop.condition, done);
    return FORMAT("goto %s;", next);
}

static Loop along_list(Emitter *e, const char *edge, const char *list, const char *links) {
    return (Loop){FORMAT("ggrt_edge %s = %s.first", edge, list), edge,
                  FORMAT("%s = %s.next[%s]", edge, links, edge)};
}

static Loop round_node(Emitter *e, const char *edge, const char *node, bool leaving) {
    const char *adjacency = leaving ? "out" : "in";
    e->directions |= leaving ? GGRT_OUT : GGRT_IN;
    return along_list(e, edge, FORMAT("%s.lists[%s]", adjacency, node), adjacency);
}

void open_edge_loop(Emitter *e, const char *edge, const char *node, bool leaving) {
    open_loop(e, round_node(e, edge, node, leaving));
}

static const char *look_up(Emitter *e, const Step *step) {
    const char *guard = declare_guard(e);
    const char *array = local_name(e, "sought"), *key = local_name(e, "key");
    Strings values = {0};
    VEC_EACH (expr, step->sought) VEC_PUSH(e->arena, values, as_value(e, emit_clause(e, *expr)));
    /* Any problem here comes to the same, so their order does not matter. */
    cw_line(body(e), "const ggrt_value %s[] = {%s};", array, join_strings(e->arena, values, ", "));
    cw_line(body(e), "const ggrt_key %s = ggrt_key_sought(run, %s, %s, %zu);", key, guard, array,
            values.count);
    const char *keying = keying_function(e, step->lookup);
    return FORMAT("ggrt_look_up(run, &%s, %s, %s, %s)", view_state(e, step->lookup), keying, key,
                  step->waiter ? FORMAT("&%s", view_state(e, step->waiter)) : "NULL");
}

static Loop over_candidates(Emitter *e, const Step *step, const char *cursor) {
    const char *source = step->lookup ? look_up(e, step) : NULL;
    if (step->candidates) {
        const char *only = step->key < 0 ? "0" : FORMAT("ggrt_only(finder, %d, anchor)", step->key);
        const char *members =
            FORMAT("ggrt_candidates(run, &%s, %s)", view_state(e, step->candidates), only);
        source =
            source ? FORMAT("finder->at.key < %d ? %s : %s", step->key, source, members) : members;
    }
    cw_line(body(e), "ggrt_cursor %s = %s;", cursor, source);
    return (Loop){.condition = FORMAT("ggrt_advance_cursor(&%s)", cursor)};
}

static Loop over_slots(Emitter *e, const Step *step, const char *name) {
    const Element *element = step->element;
    if (step->kind == STEP_SCAN)
        return (Loop){FORMAT("%s %s = 1", element_type(element), name),
                      FORMAT("%s < run->graph.%s_end", name, element->is_edge ? "edge" : "node"),
                      FORMAT("%s++", name)};
    if (step->kind != STEP_BETWEEN) {
        const bool leaving = step->kind == STEP_LEAVING;
        return round_node(e, name, element_name(e, leaving ? element->from : element->to), leaving);
    }
    const char *list = local_name(e, "between");
    e->directions |= GGRT_OUT;
    cw_line(body(e), "const ggrt_between %s = ggrt_edges_between(run, %s, %s);", list,
            element_name(e, element->from), element_name(e, element->to));
    return along_list(e, name, list, list);
}

/* C compilers limit the nesting of blocks: MSVC to 128, and clang to 256. The loops past this many
 * are made of `goto`s. */
enum { MOST_NESTED_LOOPS = 32 };

static void open_step_loop(Emitter *e, const Step *step, OpenSearch *open) {
    const char *name = bind_element(e, step->element);
    const char *cursor =
        step->kind == STEP_CANDIDATES ? local_name(e, FORMAT("each_%s", name)) : NULL;
    const Loop loop = cursor ? over_candidates(e, step, cursor) : over_slots(e, step, name);
    if (++open->loops <= MOST_NESTED_LOOPS) {
        open_loop(e, loop);
        open->pass = "continue;";
    } else {
        open->pass = open_flat_loop(e, loop, open->pass);
    }
    if (cursor)
        cw_line(body(e), "const %s %s = %s.slot;", element_type(step->element), name, cursor);
}

static bool is_loop(const Step *step) {
    return step->kind >= STEP_SCAN && step->kind <= STEP_BETWEEN;
}

static const char *end_of(Emitter *e, const Step *step) {
    return FORMAT("edges[%s].%s", element_name(e, step->edge), step->at_from ? "from" : "to");
}

static const char *failure_of(Emitter *e, const Step *step) {
    if (step->kind == STEP_WHERE) return negated(e, emit_condition(e, step->condition));
    const char *name = element_name(e, step->element);
    if (step->kind == STEP_DIFFERS) {
        /* A def may have two names for one node, and C compilers warn of `a == a`. */
        const char *other = element_name(e, step->other);
        return strcmp(name, other) == 0 ? "true" : FORMAT("%s == %s", name, other);
    }
    if (step->kind == STEP_IS_END) return FORMAT("%s != %s", end_of(e, step), name);
    return FORMAT(
        "!%s", class_test(e, step->element->query,
                          FORMAT(step->element->is_edge ? "edges[%s].label" : "nodes[%s]", name)));
}

/* Whether a later step names the element. If none does, only an expression might. */
static bool is_named_later(const Step *step, const Step *end) {
    const Element *element = step->element;
    for (step++; step != end; step++)
        if (step->element == element || step->other == element || step->edge == element)
            return true;
    return false;
}

OpenSearch open_search(Emitter *e, const Search *search, const char *leave) {
    OpenSearch open = {.pass = leave};
    int loops_left = 0;
    VEC_EACH (step, search->steps) loops_left += is_loop(step);
    VEC_EACH (step, search->steps) {
        if (step->kind == STEP_ANCHOR) {
            cw_line(body(e), "const %s %s = anchor;", element_type(step->element),
                    bind_element(e, step->element));
        } else if (step->kind == STEP_END) {
            const char *end = end_of(e, step);
            cw_line(body(e), "const ggrt_node %s = %s;", bind_element(e, step->element), end);
        } else if (is_loop(step)) {
            open_step_loop(e, step, &open);
            /* Between two looks, a search does no more than two nested walks round a node. */
            if (--loops_left >= 2 || step->kind == STEP_SCAN || step->kind == STEP_CANDIDATES)
                cw_line(body(e), "if (ggrt_stopped(run)) %s", leave);
        } else {
            const char *failure = failure_of(e, step);
            cw_line(body(e), "if (%s) %s", failure, open.pass);
        }
        if (e->profile && (step->kind == STEP_ANCHOR || is_loop(step)))
            cw_line(body(e), "ggrt_examined++;");
        if ((step->kind == STEP_END || step->kind == STEP_CANDIDATES) &&
            !is_named_later(step, step_end))
            cw_line(body(e), "(void)%s;", element_name(e, step->element));
    }
    return open;
}

void close_search(Emitter *e, OpenSearch open) {
    if (open.loops > MOST_NESTED_LOOPS) cw_line(body(e), "%s", open.pass);
    for (int i = 0; i < open.loops && i < MOST_NESTED_LOOPS; i++) cw_close(body(e), "");
}

void pack_site(Emitter *e, const Elements *slots) {
    Strings names = {0};
    VEC_EACH (slot, *slots) VEC_PUSH(e->arena, names, element_name(e, *slot));
    cw_line(body(e), "const uint32_t site[] = {%s};", join_strings(e->arena, names, ", "));
}

void offer_site(Emitter *e, const Elements *slots) {
    add_parameter(e, "const uint32_t *", "site");
    for (size_t i = 0; i < slots->count; i++)
        offer_variable(e, element_type(slots->items[i]), bind_element(e, slots->items[i]),
                       FORMAT("site[%zu]", i));
}

/* Starts a function whose parameters are what `expr` uses from outside it. */
static Writer *begin_inner_function(Emitter *e, const Facts *facts, Strings *arguments) {
    VEC_PUSH(e->arena, *arguments, "run");
    VEC_EACH (element, facts->elements) VEC_PUSH(e->arena, *arguments, element_name(e, *element));
    VEC_EACH (local, facts->locals) VEC_PUSH(e->arena, *arguments, bound_name(e, *local));
    Writer *w = begin_function(e);
    VEC_EACH (element, facts->elements)
        add_parameter(e, element_type(*element), bind_element(e, *element));
    VEC_EACH (local, facts->locals) {
        bind(e, *local, local_name(e, (*local)->name));
        add_parameter(e, "ggrt_value", bound_name(e, *local));
    }
    offer_graph(e);
    return w;
}

Code emit_apart(Emitter *e, const Expr *expr) {
    Strings arguments = {0};
    Writer *w = begin_inner_function(e, facts_of(e->analysis, expr), &arguments);
    const Code code = emit_unremembered(e, expr);
    cw_line(w, "return %s;", code.text);
    const char *name = global_name(e, "part_%u", span_line(expr->span));
    end_function(e, cite(e, expr->span, "a deeply nested part of an expression"),
                 code.is_bool ? "static bool" : "static ggrt_value", name);
    const char *call = FORMAT("%s(%s)", name, join_strings(e->arena, arguments, ", "));
    return with_effects(e, (Code){.text = call, .is_bool = code.is_bool}, true);
}

static void collect_item(Emitter *e, const Expr *expr, const char *base) {
    const char *item = as_value(e, emit_clause(e, expr->operands.items[0]));
    cw_line(body(e), "ggrt_collect(run, %s, %s, %s);", base, item, place_of_expr(e, expr));
}

/* The sites are listed and sorted first, since the search does not meet them in order. */
static void collect_sorted(Emitter *e, const Expr *expr, const Search *search, const char *base,
                           const char *finish) {
    Writer *w = body(e);
    const Elements *slots = &search->slots;
    const char *first = local_name(e, "first"), *row = local_name(e, "row");
    const size_t bindings = e->function->bindings.count;
    cw_line(w, "const size_t %s = run->sites.count;", first);
    const OpenSearch open =
        open_search(e, search, FORMAT("{ run->sites.count = %s; %s }", first, finish));
    pack_site(e, slots);
    cw_line(w, "ggrt_list_site(run, site, %zu);", slots->count);
    close_search(e, open);
    e->function->bindings.count = bindings;
    cw_line(w, "ggrt_sort_sites(run, %s, %zu);", first, slots->count);
    cw_open(w, "for (size_t %s = %s; %s < run->sites.count && !ggrt_stopped(run); %s += %zu)", row,
            first, row, row, slots->count);
    for (size_t i = 0; i < slots->count; i++)
        if (has_element(&facts_of(e->analysis, expr->operands.items[0])->elements,
                        slots->items[i]) &&
            !slots->items[i]->outer)
            cw_line(w, "const %s %s = run->sites.slots[%s + %zu];", element_type(slots->items[i]),
                    bind_element(e, slots->items[i]), row, i);
    collect_item(e, expr, base);
    cw_close(w, "");
    cw_line(w, "run->sites.count = %s;", first);
}

static void write_collect(Emitter *e, const Expr *expr, const Search *search) {
    const char *base = local_name(e, "base");
    const char *finish = FORMAT("return ggrt_pop_list(run, %s, %s);", base, place_of_expr(e, expr));
    cw_line(body(e), "const size_t %s = run->scratch.stack_count;", base);
    if (search->in_order) {
        const OpenSearch open = open_search(e, search, finish);
        collect_item(e, expr, base);
        close_search(e, open);
    } else {
        collect_sorted(e, expr, search, base, finish);
    }
    cw_line(body(e), "%s", finish);
}

static void write_count(Emitter *e, const Search *search) {
    const char *found = local_name(e, "found");
    cw_line(body(e), "uint64_t %s = 0;", found);
    const OpenSearch open = open_search(e, search, "return 0;");
    cw_line(body(e), "%s++;", found);
    close_search(e, open);
    cw_line(body(e), "return %s;", found);
}

static void write_exists(Emitter *e, const Search *search) {
    const OpenSearch open = open_search(e, search, "return false;");
    cw_line(body(e), "return true;");
    close_search(e, open);
    if (open.loops) cw_line(body(e), "return false;");
}

/* A call that gives a bool for `exists`, a number for `count`, and a value for `collect`. */
static const char *call_search(Emitter *e, const Expr *expr, const Search *search) {
    static const char *const words[] = {"exists", "count", "collect"};
    static const char *const results[] = {"static bool", "static uint64_t", "static ggrt_value"};
    const size_t which = expr->kind - EXPR_EXISTS;
    Strings arguments = {0};
    begin_inner_function(e, facts_of(e->analysis, expr), &arguments);
    if (expr->kind == EXPR_EXISTS)
        write_exists(e, search);
    else if (expr->kind == EXPR_COUNT)
        write_count(e, search);
    else
        write_collect(e, expr, search);
    const char *name = global_name(e, "%s_%u", words[which], span_line(expr->span));
    end_function(e, quote(e, expr->span, cite(e, expr->span, "a search:")), results[which], name);
    return FORMAT("%s(%s)", name, join_strings(e->arena, arguments, ", "));
}

static Code emit_search(Emitter *e, const Expr *expr) {
    const Reading *reading = reading_of(e->plan, expr);
    const View *view = reading->view;
    Code code = {.is_bool = expr->kind == EXPR_EXISTS,
                 .is_compound = view && expr->kind == EXPR_EXISTS};
    if (!view)
        code.text = call_search(e, expr, reading->search);
    else if (view->kind == VIEW_INDEX)
        code.text = FORMAT("ggrt_tally(run, &%s)", view_state(e, view));
    else
        code.text =
            FORMAT("ggrt_degree(run, &%s, %s, %s)", view_state(e, view), test_function(e, view),
                   element_name(e, facts_of(e->analysis, expr)->elements.items[0]));
    if (code.is_compound) code.text = FORMAT("%s > 0", code.text);
    if (expr->kind == EXPR_COUNT) code.text = FORMAT("ggrt_count(%s)", code.text);
    VEC_EACH (edge, expr->pattern->edges) code = after_faults_of(e, (*edge)->query, code);
    VEC_EACH (node, expr->pattern->nodes) code = after_faults_of(e, (*node)->query, code);
    return with_effects(e, code, expr->kind == EXPR_COLLECT);
}

static const char *emit_via(Emitter *e, const Query *query) {
    const Expr *shape = run_time_query(e->analysis, query);
    if (!shape) return FORMAT("ggrt_via_of(%s, NULL)", query ? class_function(e, query) : "NULL");
    const Code value = {.text = as_value(e, emit_expr(e, shape))};
    return FORMAT("ggrt_via_of(NULL, &%s)", keep(e, value, "via").text);
}

static Code emit_distance(Emitter *e, const Expr *expr) {
    Element *const *elements = expr->elements.items;
    const char *via = emit_via(e, expr->query), *avoided = NULL;
    if (expr->elements.count > 2)
        avoided =
            FORMAT(elements[2]->is_edge ? ", 0, %s" : ", %s, 0", element_name(e, elements[2]));
    const char *call =
        FORMAT("ggrt_distance%s(run, &%s, %s, %s, %s%s)", avoided ? "_without" : "",
               view_state(e, reading_of(e->plan, expr)->view), element_name(e, elements[0]),
               element_name(e, elements[1]), via, avoided ? avoided : "");
    if (expr->kind == EXPR_DISTANCE) return (Code){.text = call};
    return (Code){
        .text = FORMAT("%s.kind != GGRT_NONE", call), .is_bool = true, .is_compound = true};
}

Code emit_graph_function(Emitter *e, const Expr *expr) {
    Code code = {.is_bool = expr->kind == EXPR_ACYCLIC};
    switch (expr->kind) {
    case EXPR_NEIGHBORS:
        code.text = FORMAT("ggrt_neighbors(run, %s)", element_name(e, expr->elements.items[0]));
        break;
    case EXPR_DISTANCE:
    case EXPR_REACHABLE: code = emit_distance(e, expr); break;
    case EXPR_ACYCLIC: code.text = FORMAT("ggrt_acyclic(run, %s)", emit_via(e, expr->query)); break;
    case EXPR_COMPONENTS:
        code.text = FORMAT("ggrt_components(run, %s)", emit_via(e, expr->query));
        break;
    case EXPR_CYCLE_RANK:
        code.text = FORMAT("ggrt_cycle_rank(run, %s)", emit_via(e, expr->query));
        break;
    default: return emit_search(e, expr);
    }
    return with_effects(e, after_faults_of(e, expr->query, code), false);
}
