#include "emit/vocabulary.h"

#include "meaning/roots.h"

typedef struct Gatherer {
    RootVisitor visitor;
    Arena *arena;
    Vocabulary found;
    Table tags, fields;
    Table visited[2]; /* shared parts, by address; [1] where a tag stands */
} Gatherer;

static bool first_visit(Gatherer *g, const void *part, bool is_tag) {
    return part && table_add(g->arena, &g->visited[is_tag], (const void *)&part, sizeof part);
}

static void note_name(Gatherer *g, Table *known, Strings *names, const ggrt_object *string) {
    const char *name = ggrt_bytes(string);
    if (strlen(name) == string->length && table_add_name(g->arena, known, name))
        VEC_PUSH(g->arena, *names, name);
}

/* Returns whether the key is that of tags. NULL stands for a spread. */
static bool note_key(Gatherer *g, const ggrt_object *key) {
    if (key) note_name(g, &g->fields, &g->found.fields, key);
    return key && strcmp(ggrt_bytes(key), "type") == 0;
}

/* Where a tag stands, a list or record is one that the tag is taken from. */
static void gather_value(Gatherer *g, ggrt_value value, bool is_tag) {
    if (!ggrt_is_object(value) || !first_visit(g, value.as.object, is_tag)) return;
    const ggrt_object *object = value.as.object;
    if (value.kind == GGRT_STRING && is_tag) note_name(g, &g->tags, &g->found.tags, object);
    for (uint32_t i = 0; value.kind == GGRT_LIST && i < object->length; i++)
        gather_value(g, ggrt_items(object)[i], is_tag);
    for (uint32_t i = 0; value.kind == GGRT_RECORD && i < object->length; i++) {
        const ggrt_field *field = &ggrt_fields(object)[i];
        gather_value(g, field->value, note_key(g, field->key) || is_tag);
    }
}

static void gather_expr(Gatherer *g, const Expr *expr, bool is_tag);

static void gather_query(Gatherer *g, const Query *query, bool is_tag) {
    if (!first_visit(g, query, is_tag)) return;
    gather_value(g, query->value, is_tag);
    gather_expr(g, query->expr, is_tag && query->kind == QUERY_LIKE);
    for (size_t i = 0; i < query->parts.count; i++)
        gather_query(g, query->parts.items[i],
                     query->kind == QUERY_RECORD ? note_key(g, query->keys.items[i]) : is_tag);
}

static void gather_pattern(Gatherer *g, const Pattern *pattern) {
    VEC_EACH (node, pattern->nodes) gather_query(g, (*node)->query, false);
    VEC_EACH (edge, pattern->edges) gather_query(g, (*edge)->query, false);
    VEC_EACH (where, pattern->wheres) gather_expr(g, *where, false);
}

/* The keys of `weighted({...})`. */
static void gather_choices(Gatherer *g, const Expr *odds) {
    VEC_EACH (key, odds->keys)
        if (*key) note_name(g, &g->tags, &g->found.tags, *key);
    if (odds->kind != EXPR_CONSTANT || odds->value.kind != GGRT_RECORD) return;
    for (uint32_t i = 0; i < odds->value.as.object->length; i++)
        note_name(g, &g->tags, &g->found.tags, ggrt_fields(odds->value.as.object)[i].key);
}

/* Whether the expression's value is that operand's, or one of its members. */
static bool gives_operand(const Expr *expr, size_t operand) {
    switch (expr->kind) {
    case EXPR_COALESCE:
    case EXPR_LIST: return true;
    case EXPR_CONDITIONAL:
    case EXPR_LET:
    case EXPR_KEYED: return operand > 0;
    case EXPR_BUILTIN:
        return !operand && (expr->builtin == BUILTIN_PICK || expr->builtin == BUILTIN_SUBSCRIPT);
    default: return false;
    }
}

static void gather_expr(Gatherer *g, const Expr *expr, bool is_tag) {
    if (!first_visit(g, expr, is_tag)) return;
    if (expr->kind == EXPR_CONSTANT) gather_value(g, expr->value, is_tag);
    if (expr->kind == EXPR_PARAM) gather_value(g, expr->param->initial, is_tag);
    if (expr->kind == EXPR_FIELD) note_key(g, expr->value.as.object);
    if (expr->kind == EXPR_BUILTIN && expr->builtin == BUILTIN_WEIGHTED && is_tag)
        gather_choices(g, expr->operands.items[0]);
    gather_query(g, expr->query, false);
    if (expr->pattern) gather_pattern(g, expr->pattern);
    for (size_t i = 0; i < expr->operands.count; i++)
        gather_expr(g, expr->operands.items[i],
                    expr->kind == EXPR_RECORD ? note_key(g, expr->keys.items[i])
                                              : is_tag && gives_operand(expr, i));
}

static void gather_root(RootVisitor *visitor, const Expr *expr, bool is_stored) {
    (void)is_stored;
    gather_expr((Gatherer *)visitor, expr, false);
}

static void gather_left_side(RootVisitor *visitor, const Pattern *pattern) {
    gather_pattern((Gatherer *)visitor, pattern);
}

Vocabulary vocabulary_of(Arena *arena, const Grammar *grammar) {
    Gatherer gatherer = {.visitor = {gather_root, gather_left_side, NULL}, .arena = arena},
             *g = &gatherer;
    visit_roots(grammar, &g->visitor);
    sort_names(&g->found.tags);
    sort_names(&g->found.fields);
    return g->found;
}
