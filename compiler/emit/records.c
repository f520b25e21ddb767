/* Records that are made at run time. */
#include <stdlib.h>

#include "emit/emitter.h"
#include "ggrt/operations.h"

/* The bits of ggrt_record_from's `holes`. */
enum { MOST_MOULDED = 32 };

typedef struct Field {
    const ggrt_object *key;
    size_t position;
    const Expr *expr;
    const char *value; /* NULL for a constant, which is written only if it is needed */
} Field;
typedef VEC(Field) FieldList;

static int field_order(const void *a, const void *b) {
    const Field *x = a, *y = b;
    const int order = ggrt_string_order(x->key, y->key);
    return order ? order : x->position < y->position ? -1 : 1;
}

/* Evaluates the fields from `*next` up to the next spread, and gives the last for each key. */
static FieldList evaluate_fields(Emitter *e, const Expr *expr, size_t *next) {
    FieldList all = {0}, last = {0};
    for (; *next < expr->keys.count && expr->keys.items[*next]; ++*next) {
        Field field = {expr->keys.items[*next], *next, expr->operands.items[*next], NULL};
        if (field.expr->kind != EXPR_CONSTANT)
            field.value = as_value(e, in_its_turn(e, emit_expr(e, field.expr)));
        VEC_PUSH(e->arena, all, field);
    }
    if (all.count) qsort(all.items, all.count, sizeof *all.items, field_order);
    VEC_EACH (field, all) {
        if (field + 1 == all.items + all.count || !ggrt_same_string(field->key, field[1].key))
            VEC_PUSH(e->arena, last, *field);
        else if (field->value)
            cw_line(body(e), "(void)%s;", field->value);
    }
    return last;
}

/* The call that copies the constant fields from static data; NULL if they pass a limit. */
static const char *fill_mould(Emitter *e, FieldList fields, const char *place) {
    ggrt_context *values = e->analysis->values;
    VEC(ggrt_field) fixed = {0};
    Strings varying = {0};
    uint32_t holes = 0;
    VEC_EACH (field, fields) {
        const ggrt_value value =
            field->value ? (ggrt_value){.kind = GGRT_NULL} : field->expr->value;
        if (field->value) holes |= (uint32_t)1 << fixed.count;
        if (field->value) VEC_PUSH(e->arena, varying, field->value);
        if (value.kind != GGRT_NONE) VEC_PUSH(e->arena, fixed, (ggrt_field){field->key, value});
    }
    const ggrt_value mould = ggrt_record_with(values, ggrt_none(), fixed.items, fixed.count, 0);
    values->problem.status = GGRT_OK;
    if (mould.kind != GGRT_RECORD) return NULL;
    if (!holes) return value_code(e, mould);
    return FORMAT("ggrt_record_from(run, %s, 0x%x, %s, %s)", constant_pointer(e, mould),
                  (unsigned)holes, declare_values(e, "values", varying), place);
}

static const char *overlay(Emitter *e, const char *base, FieldList fields, const char *place) {
    Strings items = {0};
    VEC_EACH (field, fields) {
        const char *value = field->value ? field->value : value_code(e, field->expr->value);
        VEC_PUSH(e->arena, items, FORMAT("{%s, %s}", constant_key(e, field->key), value));
    }
    const char *array = items.count ? local_name(e, "fields") : "NULL";
    if (items.count)
        cw_line(body(e), "const ggrt_field %s[] = {%s};", array,
                join_strings(e->arena, items, ", "));
    return FORMAT("ggrt_record_with(run, %s, %s, %zu, %s)", base, array, items.count, place);
}

/* Sets the fields from `*next` up to the next spread on `base`, whose text may be NULL. */
static Code emit_fields(Emitter *e, const Expr *expr, size_t *next, Code base) {
    base = in_its_turn(e, base);
    const FieldList fields = evaluate_fields(e, expr, next);
    const char *place = place_of_expr(e, expr), *call = NULL;
    if (!base.text && fields.count <= MOST_MOULDED) call = fill_mould(e, fields, place);
    if (!call) call = overlay(e, base.text ? as_value(e, base) : "ggrt_none()", fields, place);
    return with_effects(e, plain_value(call), true);
}

Code emit_record(Emitter *e, const Expr *expr) {
    const size_t count = expr->keys.count;
    size_t next = count && !expr->keys.items[0];
    Code record = emit_fields(e, expr, &next,
                              next ? emit_expr(e, expr->operands.items[0]) : plain_value(NULL));
    while (next < count) {
        if (expr->keys.items[next]) {
            record = emit_fields(e, expr, &next, record);
            continue;
        }
        record = in_its_turn(e, record);
        const Expr *spread = expr->operands.items[next++];
        const char *more = as_value(e, emit_expr(e, spread));
        record = with_effects(e,
                              plain_value(FORMAT("ggrt_extend(run, %s, %s, %s)", record.text, more,
                                                 place_of_expr(e, spread))),
                              true);
    }
    return record;
}
