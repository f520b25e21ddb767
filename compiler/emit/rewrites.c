/* Right sides: a rule's rewrite, and the first graph. */
#include "emit/emitter.h"

typedef struct Rewrite {
    const RulePlan *plan;
    const Rule *rule;
    Table labels, former; /* by element: the code for its new label, and for what it was */
} Rewrite;

static const char *text_for(const Table *table, const Element *element, const char *otherwise) {
    const char *text = table_find(table, (const void *)&element, sizeof element);
    return text ? text : otherwise;
}

static void set_text(Emitter *e, Table *table, const Element *element, const char *text) {
    *table_slot(e->arena, table, (const void *)&element, sizeof element) = (void *)text;
}

static void offer_new_slots(Emitter *e, const Elements *elements, const char *end) {
    for (size_t i = 0; i < elements->count; i++)
        offer_variable(e, element_type(elements->items[i]), bind_element(e, elements->items[i]),
                       i ? FORMAT("%s + %zu", end, i) : end);
}

static void note_locals(Emitter *e, Locals *locals, const Expr *expr) {
    VEC_EACH (local, facts_of(e->analysis, expr)->locals)
        if (!has_local(locals, *local)) VEC_PUSH(e->arena, *locals, *local);
}

static void evaluate_lets(Emitter *e, const Rule *rule) {
    Locals used = {0};
    VEC_EACH (let, rule->lets) note_locals(e, &used, let->value);
    VEC_EACH (label, rule->labels) note_locals(e, &used, label->value);
    VEC_EACH (set, rule->sets) note_locals(e, &used, set->value);
    bind_groups(e, &used);
    VEC_EACH (let, rule->lets) {
        const Code value = {.text = as_value(e, emit_expr(e, let->value))};
        bind(e, let->local, keep(e, value, let->local->name).text);
        if (!has_local(&used, let->local)) cw_line(body(e), "(void)%s;", bound_name(e, let->local));
    }
}

static void evaluate_labels(Emitter *e, Rewrite *rewrite) {
    VEC_EACH (labelling, rewrite->rule->labels) {
        const char *label = emit_label(e, labelling->value).text;
        if (labelling->value->kind != EXPR_CONSTANT) {
            const char *name =
                local_name(e, FORMAT("%s_label", element_name(e, labelling->element)));
            cw_line(body(e), "const ggrt_label %s = %s;", name, label);
            label = name;
        }
        set_text(e, &rewrite->labels, labelling->element, label);
        if (labelling->twin) set_text(e, &rewrite->labels, labelling->twin, label);
    }
}

static bool tells(const Update *update) {
    return update->kind == UPDATE_TELL || update->kind == UPDATE_TELL_ALL;
}

/* Writes the call that changes an element, and keeps what it was if a view will be told. */
static void change_element(Emitter *e, Rewrite *rewrite, const Element *element, const char *verb,
                           const char *label) {
    const char *name = element_name(e, element);
    const char *call = FORMAT("ggrt_%s_%s(run, %s%s)", verb, element->is_edge ? "edge" : "node",
                              name, label ? FORMAT(", %s", label) : "");
    VEC_EACH (update, rewrite->plan->updates) {
        if (update->element != element || !tells(update)) continue;
        const char *former = local_name(e, FORMAT("%s_was", name));
        set_text(e, &rewrite->former, element, former);
        if (element->is_edge) {
            cw_line(body(e), "const ggrt_edge_slot %s = run->graph.edges[%s];", former, name);
            break;
        }
        cw_line(body(e), "const ggrt_label %s = %s;", former, call);
        return;
    }
    cw_line(body(e), "%s;", call);
}

static void redirect(Emitter *e, const char *function, const Element *node, bool is_head) {
    const Element *heir = is_head ? node->head : node->tail;
    if (heir)
        cw_line(body(e), "%s(run, %s, %s, %s);", function, element_name(e, node),
                is_head ? "GGRT_IN" : "GGRT_OUT", element_name(e, heir));
}

static void change_graph(Emitter *e, Rewrite *rewrite) {
    const Rule *rule = rewrite->rule;
    Writer *w = body(e);
    VEC_EACH (node, rule->new_nodes)
        cw_line(w, "ggrt_add_node(run, %s);", text_for(&rewrite->labels, *node, "GGRT_UNLABELLED"));
    VEC_EACH (edge, rule->left.edges)
        if ((*edge)->deleted) change_element(e, rewrite, *edge, "delete", NULL);
    VEC_EACH (move, rule->replacements)
        redirect(e, "ggrt_redirect_over", move->node, move->is_head);
    VEC_EACH (node, rule->left.nodes) {
        if (!replaces(rule, *node, true)) redirect(e, "ggrt_redirect", *node, true);
        if (!replaces(rule, *node, false)) redirect(e, "ggrt_redirect", *node, false);
    }
    VEC_EACH (node, rule->left.nodes)
        if ((*node)->deleted) change_element(e, rewrite, *node, "delete", NULL);
    VEC_EACH (labelling, rule->labels)
        if (!labelling->element->is_new)
            change_element(e, rewrite, labelling->element, "relabel",
                           text_for(&rewrite->labels, labelling->element, NULL));
    VEC_EACH (edge, rule->new_edges)
        cw_line(w, "ggrt_add_edge(run, %s, %s, %s);", element_name(e, (*edge)->from),
                element_name(e, (*edge)->to), text_for(&rewrite->labels, *edge, "GGRT_UNLABELLED"));
}

static void write_update(Emitter *e, const Rewrite *rewrite, const Update *update,
                         const Scope *scope) {
    const bool is_edge = update->element->is_edge;
    const char *name = element_name(e, update->element);
    const char *was =
        text_for(&rewrite->former, update->element, is_edge ? "ggrt_no_edge" : "GGRT_DEAD");
    if (update->kind == UPDATE_TELL_ALL) {
        const char *function = tell_all_function(e, scope, is_edge);
        cw_line(body(e), "%s(run, %s, %s);", function, name, was);
    } else if (update->kind == UPDATE_TELL) {
        tell_view(e, update->view, is_edge, name, was, c_bool(update->rewritten));
    } else if (update->kind == UPDATE_ADD) {
        cw_line(body(e), "ggrt_add_site(&%s, %s);", view_state(e, update->view), name);
    } else {
        const char *is_site = update->kind == UPDATE_TEST
                                  ? FORMAT("%s(run, %s)", test_function(e, update->view), name)
                                  : c_bool(update->kind == UPDATE_KEEP);
        cw_line(body(e), "ggrt_put_site(&%s, %s, %s);", view_state(e, update->view), name, is_site);
    }
}

static void update_views(Emitter *e, const Rewrite *rewrite, const Scope *scope) {
    const RulePlan *plan = rewrite->plan;
    const Elements *new_edges = &rewrite->rule->new_edges;
    if (plan->has_side_effects && e->grammar->simple)
        cw_line(body(e), "ggrt_drop_parallels(run, %s);",
                new_edges->count ? element_name(e, new_edges->items[0]) : "run->graph.edge_end");
    /* A walk may put a new element into a set, so the additions that take its absence for granted
     * come first. */
    VEC_EACH (update, plan->updates)
        if (!tells(update)) write_update(e, rewrite, update, scope);
    VEC_EACH (update, plan->updates)
        if (tells(update)) write_update(e, rewrite, update, scope);
    if (plan->has_side_effects) cw_line(body(e), "ggrt_announce_side_effects(run);");
    if (plan->has_side_effects) e->directions |= GGRT_OUT;
    VEC_EACH (node, rewrite->rule->left.nodes)
        if ((*node)->deleted) e->directions |= GGRT_IN;
}

const char *emit_rewrite(Emitter *e, const RulePlan *plan, const Scope *scope) {
    const Rule *rule = plan->rule;
    Rewrite rewrite = {.plan = plan, .rule = rule};
    Writer *w = begin_function(e);
    if (scope) offer_site(e, &plan->slots);
    offer_new_slots(e, &rule->new_nodes, "run->graph.node_end");
    offer_new_slots(e, &rule->new_edges, "run->graph.edge_end");
    if (rule->new_nodes.count || rule->new_edges.count)
        cw_line(w, "if (!ggrt_reserve(run, %zu, %zu)) return;", rule->new_nodes.count,
                rule->new_edges.count);
    evaluate_lets(e, rule);
    evaluate_labels(e, &rewrite);
    Strings values = {0};
    VEC_EACH (set, rule->sets) {
        const Code value = keep(e, emit_expr(e, set->value), FORMAT("new_%s", set->var->name));
        VEC_PUSH(e->arena, values, as_value(e, value));
    }
    if (e->function->effects) cw_line(w, "if (ggrt_failed(run)) return;");

    change_graph(e, &rewrite);
    for (size_t i = 0; i < values.count; i++)
        cw_line(w, "%s = %s;", var_slot(e, rule->sets.items[i].var), values.items[i]);
    VEC_EACH (firings, rule->counts_in) cw_line(w, "%s++;", firings_slot(e, *firings));
    if (e->profile && scope) cw_line(w, "ggrt_firings[%zu]++;", e->rules_written++);
    update_views(e, &rewrite, scope);
    const char *name = *written_for(e, plan, "rewrite") =
        global_name(e, "%.40s_rewrite", plan->name);
    end_function(
        e, quote(e, rule->span, cite(e, rule->span, scope ? "rule %.60s:" : "%s:", plan->name)),
        "static void", name);
    return name;
}

static void bind_coordinates(Emitter *e, const Grid *grid, const char *node) {
    bind(e, grid->x, FORMAT("ggrt_count((%s - 1) %% grid.width)", node));
    bind(e, grid->y, FORMAT("ggrt_count((%s - 1) / grid.width)", node));
}

static void label_grid_nodes(Emitter *e, const Grid *grid) {
    Writer *w = body(e);
    const char *node = local_name(e, "node"), *x = local_name(e, "x"), *y = local_name(e, "y");
    bind(e, grid->x, FORMAT("ggrt_count(%s)", x));
    bind(e, grid->y, FORMAT("ggrt_count(%s)", y));
    cw_open(w, "for (uint32_t %s = 0, %s = 1; %s < grid.height && !ggrt_stopped(run); %s++)", y,
            node, y, y);
    cw_open(w, "for (uint32_t %s = 0; %s < grid.width; %s++, %s++)", x, x, x, node);
    const Code label = emit_label(e, grid->node);
    cw_line(w, "run->graph.nodes[%s] = %s;", node, label.text);
    cw_close(w, "");
    cw_close(w, "");
}

/* A label that depends on nothing but the direction is made once for each. */
static void label_grid_edges(Emitter *e, const Grid *grid) {
    static const char *const words[] = {"e", "s", "w", "n"};
    Writer *w = body(e);
    const Facts *facts = facts_of(e->analysis, grid->edge);
    const bool shared = !(facts->flags & DRAWS) && !has_local(&facts->locals, grid->x) &&
                        !has_local(&facts->locals, grid->y);
    const char *edge = local_name(e, "edge"), *dir = local_name(e, "dir"),
               *made = local_name(e, "made");
    if (has_local(&facts->locals, grid->dir)) {
        Strings names = {0};
        for (size_t i = 0; i < 4; i++) VEC_PUSH(e->arena, names, constant_name(e, words[i]));
        bind(e, grid->dir,
             FORMAT("ggrt_object_value(GGRT_STRING, %s[%s])",
                    emit_table(e, "ggrt_object *const", "directions", names), dir));
    }
    if (shared) cw_line(w, "ggrt_label %s[4] = {GGRT_DEAD};", made);
    cw_open(w, "for (ggrt_edge %s = 1; %s <= grid.edge_count && !ggrt_stopped(run); %s++)", edge,
            edge, edge);
    if (shared || has_local(&facts->locals, grid->dir))
        cw_line(w, "const uint32_t %s = ggrt_grid_direction(grid, run->graph.edges[%s]);", dir,
                edge);
    bind_coordinates(e, grid, FORMAT("run->graph.edges[%s].from", edge));
    if (shared) cw_open(w, "if (!%s[%s])", made, dir);
    const char *label = emit_label(e, grid->edge).text;
    if (shared) {
        cw_line(w, "%s[%s] = %s;", made, dir, label);
        cw_close(w, "");
    }
    cw_line(w, "run->graph.edges[%s].label = %s;", edge,
            shared ? FORMAT("%s[%s]", made, dir) : label);
    cw_close(w, "");
}

static const char *emit_side(Emitter *e, const Expr *expr, const char *wanted) {
    const char *number = emit_number(e, expr, "side"), *name = local_name(e, wanted);
    cw_line(body(e), "const double %s = %s;", name, number);
    return name;
}

const char *emit_grid(Emitter *e, const Grid *grid) {
    Writer *w = begin_function(e);
    const bool same_edges = grid->edge->kind == EXPR_CONSTANT;
    const char *width = emit_side(e, grid->width, "width"),
               *height = emit_side(e, grid->height, "height");
    cw_line(w, "const ggrt_grid grid = ggrt_begin_grid(run, %s, %s, %s, %s);", width, height,
            constant_label(e, same_edges ? grid->edge->value : ggrt_none()),
            place_of(e, e->grammar->start_span));
    label_grid_nodes(e, grid);
    if (!same_edges) label_grid_edges(e, grid);
    cw_line(w, "ggrt_end_grid(run, grid);");
    const char *name = global_name(e, "start_grid");
    const Span span = e->grammar->start_span;
    end_function(e, quote(e, span, cite(e, span, "start:")), "static void", name);
    return name;
}
