/* Records in expressions. */
#include "meaning/expander.h"

/* Spreading a constant record no larger than this is writing its fields. */
enum { MOST_FIELDS_SPREAD = 32 };

static void add_field(const Scope *scope, Expr *record, const ggrt_object *key, Expr *value) {
    add_operand(scope, record, value);
    VEC_PUSH(scope->expander->arena, record->keys, key);
}

/* A field that came out `none` would remove one that stands before the spread. */
static bool has_every_field(const Expr *record) {
    for (size_t i = 0; i < record->keys.count; i++) {
        const Expr *field = record->operands.items[i];
        const bool is_there = field->kind == EXPR_TEMPLATE || field->kind == EXPR_RECORD ||
                              (is_constant(field) && field->value.kind != GGRT_NONE);
        if (!record->keys.items[i] || !is_there) return false;
    }
    return true;
}

static void add_spread(const Scope *scope, Expr *record, Expr *spread) {
    if (spread->kind == EXPR_RECORD && (!record->keys.count || has_every_field(spread))) {
        for (size_t i = 0; i < spread->keys.count; i++)
            add_field(scope, record, spread->keys.items[i], spread->operands.items[i]);
        return;
    }
    const ggrt_value value = spread->value;
    if (is_constant(spread) && value.kind == GGRT_NONE) return;
    if (!is_constant(spread) || value.kind != GGRT_RECORD ||
        value.as.object->length > MOST_FIELDS_SPREAD) {
        add_field(scope, record, NULL, spread);
        return;
    }
    const ggrt_field *fields = ggrt_fields(value.as.object);
    for (uint32_t i = 0; i < value.as.object->length; i++)
        add_field(scope, record, fields[i].key,
                  constant_expr(scope, spread->span, fields[i].value));
}

/* A record that goes on from `record` with a field whose key only the run knows. */
static Expr *with_computed_key(const Scope *scope, Expr *record, Expr *key, Expr *value) {
    Expr *with = new_expr(scope, EXPR_BUILTIN, record->span);
    Expr *rest = new_expr(scope, EXPR_RECORD, record->span);
    with->builtin = BUILTIN_WITH_FIELD;
    add_operand(scope, with, finish(scope, record));
    add_operand(scope, with, key);
    add_operand(scope, with, value);
    add_spread(scope, rest, finish(scope, with));
    return rest;
}

Expr *lower_record(const Scope *scope, const Term *term, Expr *base) {
    Expr *record = new_expr(scope, EXPR_RECORD, term->span);
    if (base) add_spread(scope, record, base);
    VEC_EACH (field, term->parts) {
        Expr *key =
            field->key && field->key->kind != TERM_LITERAL ? lower(scope, field->key) : NULL;
        Expr *value = lower(scope, field->value);
        if (!field->key)
            add_spread(scope, record, value);
        else if (key && !is_constant(key))
            record = with_computed_key(scope, record, key, value);
        else
            add_field(scope, record, (key ? key->value : field->key->value).as.object, value);
    }
    return finish(scope, record);
}
