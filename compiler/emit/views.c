/* The functions that compute each view, and the tables that describe a scope. */
#include "emit/emitter.h"

const char *view_slot(Emitter *e, const View *view) {
    return numbered(e, view, FORMAT("%.40s", view->owner), view->role, view->slot);
}

const char *view_state(Emitter *e, const View *view) {
    static const char *const arrays[VIEW_KINDS] = {"indexes", "degrees", "memos", "paths",
                                                   "lookups"};
    return FORMAT("run->%s[%s]", arrays[view->kind], view_slot(e, view));
}

static const char *end_view_function(Emitter *e, const View *view, const char *result,
                                     const char *suffix, const char *what) {
    const char *name = global_name(e, "%s_%s", view_slot(e, view), suffix);
    end_function(e, quote(e, view->span, cite(e, view->span, "%s:", what)), result, name);
    return name;
}

const char *test_function(Emitter *e, const View *view) {
    const char **name = written_for(e, view, "test");
    if (*name) return *name;
    const bool is_set = view->kind == VIEW_INDEX;
    Writer *w = begin_function(e);
    add_parameter(e, "uint32_t", "anchor");
    offer_graph(e);
    open_search(e, view->search, is_set ? "return false;" : "return 0;");
    cw_line(w, "return %s;", is_set ? "true" : element_name(e, view->counted_for));
    return *name = is_set ? end_view_function(e, view, "static inline bool", "test",
                                              "whether the anchor is a site of")
                          : end_view_function(e, view, "static ggrt_node", "owner",
                                              "the node that an edge counts for in");
}

const char *keying_function(Emitter *e, const View *view) {
    const char **name = written_for(e, view, "keying");
    if (*name) return *name;
    const Entry *entry = view->entries.items[0];
    Writer *w = begin_function(e);
    const char *node = local_name(e, "node"), *array = local_name(e, "fields");
    add_parameter(e, "ggrt_node", node);
    Strings fields = {0};
    VEC_EACH (key, entry->reads.keys)
        VEC_PUSH(e->arena, fields,
                 FORMAT("ggrt_node_field(run, %s, %s)", node, constant_key(e, *key)));
    cw_line(w, "if (!%s) return 0;",
            class_test(e, entry->query, FORMAT("run->graph.nodes[%s]", node)));
    cw_line(w, "const ggrt_value %s[] = {%s};", array, join_strings(e->arena, fields, ", "));
    cw_line(w, "return ggrt_key_of(%s, %zu);", array, fields.count);
    return *name = end_view_function(e, view, "static ggrt_key", "key", "the key that finds");
}

const char *recheck_function(Emitter *e, const View *view) {
    const char **name = written_for(e, view, "recheck");
    if (*name) return *name;
    Writer *w = begin_function(e);
    offer_site(e, &view->recheck->slots);
    offer_graph(e);
    open_search(e, view->recheck, "return false;");
    cw_line(w, "return true;");
    return *name = end_view_function(e, view, "static bool", "hold",
                                     "whether a listed site is still one of");
}

static const char *fill_function(Emitter *e, const View *view) {
    const char *test = test_function(e, view),
               *name = global_name(e, "%s_fill", view_slot(e, view));
    Writer *w = begin_function(e);
    add_parameter(e, "uint64_t *", "bits");
    cw_line(w, "ggrt_fill_with(run, bits, run->graph.%s_end, %s);",
            view->search->slots.items[0]->is_edge ? "edge" : "node", test);
    end_function(e, NULL, e->plan->size != SIZE_SMALL ? "static void" : "GGRT_FLAT static void",
                 name);
    return name;
}

/* Declares the site's rank, or with `rank` its ticks. */
static const char *weigh_site(Emitter *e, const Expr *clause, const char *rank) {
    const char *guard = declare_guard(e), *name = local_name(e, rank ? "ticks" : "rank");
    const char *number = emit_number(e, clause, rank ? "weight" : "priority");
    if (rank)
        cw_line(body(e), "const uint64_t %s = ggrt_site_ticks(run, finder, %s, %s, %s);", name,
                guard, rank, number);
    else
        cw_line(body(e), "const ggrt_rank %s = ggrt_site_rank(run, finder, %s, %s);", name, guard,
                number);
    return name;
}

static const char *find_function(Emitter *e, const View *view) {
    Writer *w = begin_function(e);
    add_parameter(e, "ggrt_finder *", "finder");
    add_parameter(e, "uint32_t", "anchor");
    offer_graph(e);
    const OpenSearch open = open_search(e, view->search, "return;");
    const char *rank = view->priority ? weigh_site(e, view->priority, NULL) : "GGRT_USUAL_RANK";
    const char *ticks = view->weight ? weigh_site(e, view->weight, rank) : "1";
    pack_site(e, &view->search->slots);
    cw_line(w, "ggrt_found(run, finder, site, %s, %s);", rank, ticks);
    close_search(e, open);
    return end_view_function(e, view, "static void", "find", "an anchor's sites of");
}

static const char *number_list(Emitter *e, const View *view, const char *suffix, Strings numbers) {
    if (!numbers.count) return "NULL";
    const char *name = global_name(e, "%s_%s", view_slot(e, view), suffix);
    cw_line(&e->code, "static const uint32_t %s[] = {%s, GGRT_END};", name,
            join_strings(e->arena, numbers, ", "));
    cw_blank(&e->code);
    return name;
}

static const char *view_list(Emitter *e, const View *view, const char *suffix, const Views *views) {
    Strings numbers = {0};
    VEC_EACH (item, *views) VEC_PUSH(e->arena, numbers, view_slot(e, *item));
    return number_list(e, view, suffix, numbers);
}

static const char *index_plan(Emitter *e, const View *view) {
    static const char *const storages[] = {"GGRT_UNSTORED", "GGRT_SET", "GGRT_SUMS",
                                           "GGRT_RANKED_SUMS"};
    const bool is_set = view->storage == GGRT_SET;
    Strings free_nodes = {0}, users = {0}, parts = {0};
    VEC_EACH (node, view->free_nodes)
        VEC_PUSH(e->arena, free_nodes,
                 FORMAT("%s, %zu", view_slot(e, node->candidates), node->taken));
    VEC_EACH (user, view->users) VEC_PUSH(e->arena, users, FORMAT("%zu", *user));
    VEC_PUSH(e->arena, parts, is_set ? test_function(e, view) : "NULL");
    VEC_PUSH(e->arena, parts, is_set ? "NULL" : find_function(e, view));
    VEC_PUSH(e->arena, parts, view->direct ? fill_function(e, view) : "NULL");
    VEC_PUSH(e->arena, parts, view_list(e, view, "keys", &view->keys));
    VEC_PUSH(e->arena, parts, number_list(e, view, "free_nodes", free_nodes));
    VEC_PUSH(e->arena, parts, view_list(e, view, "watches", &view->watches));
    VEC_PUSH(e->arena, parts, number_list(e, view, "users", users));
    const Elements *slots = &view->search->slots;
    return FORMAT("{%s, %s, %s, %s, %zu, %s}", storages[view->storage],
                  c_bool(slots->items[0]->is_edge), c_bool(view->single), c_bool(view->weight),
                  slots->count, join_strings(e->arena, parts, ", "));
}

static const char *memo_plan(Emitter *e, const View *view) {
    Writer *w = begin_function(e);
    const char *value = as_value(e, emit_unremembered(e, view->expr));
    cw_line(w, "return %s;", value);
    const char *function =
        end_view_function(e, view, "static ggrt_value", "value", "what ignores the site");
    return FORMAT("{%s, %s, %s}", function, c_bool(view->restless),
                  view_list(e, view, "watches", &view->watches));
}

static const char *plan_table(Emitter *e, const Scope *scope, ViewKind kind) {
    const bool indexes = kind == VIEW_INDEX;
    Strings plans = {0};
    VEC_EACH (view, scope->views[kind])
        VEC_PUSH(e->arena, plans, indexes ? index_plan(e, *view) : memo_plan(e, *view));
    return emit_table(e, indexes ? "ggrt_index_plan" : "ggrt_memo_plan",
                      FORMAT("%.40s_%s", scope->name, indexes ? "indexes" : "memos"), plans);
}

const char *emit_scope(Emitter *e, const Scope *scope, bool hears_all) {
    static const char *const directions[] = {"0", "GGRT_OUT", "GGRT_IN", "GGRT_OUT | GGRT_IN"};
    Strings parts = {0};
    for (ViewKind kind = 0; kind < VIEW_KINDS; kind++) {
        const Views *views = &scope->views[kind];
        VEC_PUSH(e->arena, parts,
                 FORMAT("{%zu, %zu}", views->count ? views->items[0]->slot : 0, views->count));
    }
    VEC_PUSH(e->arena, parts, plan_table(e, scope, VIEW_INDEX));
    VEC_PUSH(e->arena, parts, plan_table(e, scope, VIEW_MEMO));
    VEC_PUSH(e->arena, parts, scope->parking ? tell_all_function(e, scope, false) : "NULL");
    VEC_PUSH(e->arena, parts,
             scope->parking || hears_all ? tell_all_function(e, scope, true) : "NULL");
    const char *name = global_name(e, "%.40s_scope", scope->name);
    cw_line(&e->code, "static const ggrt_scope %s = {%s, %zu, %s};", name,
            directions[e->directions], scope->parking, join_strings(e->arena, parts, ", "));
    cw_blank(&e->code);
    e->directions = 0;
    return name;
}
