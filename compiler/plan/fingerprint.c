/* Keys that are equal when two things have the same structure. */
#include "core/value/json.h"
#include "plan/facts.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static void print_bytes(Fingerprint *print, const void *bytes, size_t length) {
    for (size_t i = 0; i < length; i++)
        VEC_PUSH(print->analysis->arena, print->bytes, ((const char *)bytes)[i]);
}

void print_number(Fingerprint *print, size_t number) {
    do {
        const unsigned char low = (unsigned char)(number % 128 + (number >= 128 ? 128 : 0));
        print_bytes(print, &low, 1);
    } while (number /= 128);
}

void print_name(Fingerprint *print, const char *name) {
    print_number(print, name != NULL);
    if (name) print_bytes(print, name, strlen(name) + 1);
}

/* A key points to the hash of what it stands for, which is too long for two things to share. */
static const Key *key_of_bytes(Analysis *analysis, const void *bytes, size_t length) {
    XXH128_canonical_t hash;
    XXH128_canonicalFromHash(&hash, XXH3_128bits(bytes, length));
    void **slot = table_slot(analysis->arena, &analysis->interned, &hash, sizeof hash);
    if (!*slot) *slot = memcpy(ARENA_NEW(analysis->arena, Key), &hash, sizeof(Key));
    return *slot;
}

const Key *fingerprint_key(Fingerprint *print) {
    return key_of_bytes(print->analysis, print->bytes.items, print->bytes.count);
}

const Key *value_key(Analysis *analysis, ggrt_value value) {
    const void *object = ggrt_is_object(value) ? value.as.object : NULL;
    const Key *key = table_find(&analysis->keys, (const void *)&object, sizeof object);
    if (key) return key;
    ggrt_buffer *text = &analysis->values->scratch.text;
    text->length = 0;
    /* No fingerprint begins like this. */
    ggrt_buffer_add(analysis->values, text, "\200\0", 2);
    if (value.kind != GGRT_NONE) ggrt_write_json(analysis->values, text, value);
    key = key_of_bytes(analysis, text->bytes, text->length);
    if (object)
        *table_slot(analysis->arena, &analysis->keys, (const void *)&object, sizeof object) =
            (void *)key;
    return key;
}

void print_value(Fingerprint *print, ggrt_value value) {
    print_bytes(print, value_key(print->analysis, value), sizeof(Key));
}

void print_variable(Fingerprint *print, const void *variable) {
    Arena *arena = print->analysis->arena;
    void **slot = table_slot(arena, &print->numbers, (const void *)&variable, sizeof variable);
    if (!*slot) {
        *slot = ARENA_NEW(arena, size_t);
        *(size_t *)*slot = print->numbers.count;
    }
    print_number(print, *(const size_t *)*slot);
}

static void print_key(Fingerprint *print, const ggrt_object *key) {
    print_number(print, key ? key->length + 1 : 0);
    if (key) print_bytes(print, ggrt_bytes(key), key->length);
}

void print_query(Fingerprint *print, const Query *query, bool with_groups) {
    print_number(print, query ? query->kind + 1 : 0);
    if (!query) return;
    if (query->kind == QUERY_EQUAL) print_value(print, query->value);
    if (query->kind == QUERY_TEST) print_variable(print, query->it);
    if (query->kind == QUERY_TEST || query->kind == QUERY_LIKE) print_expr(print, query->expr);
    if (query->kind == QUERY_REGEX) {
        print_number(print, query->regex->length);
        print_bytes(print, query->regex->text, query->regex->length);
        if (with_groups)
            VEC_EACH (group, query->captures) print_variable(print, *group);
    }
    print_number(print, query->parts.count * 2 + (query->exact || query->is_quiet));
    VEC_EACH (key, query->keys) print_key(print, *key);
    VEC_EACH (part, query->parts) print_query(print, *part, with_groups);
}

static const Key *key_kept_in(Table *keys, Fingerprint print, const Query *query) {
    const Key *key = table_find(keys, &query, sizeof query);
    if (key) return key;
    print_query(&print, query, false);
    key = fingerprint_key(&print);
    *table_slot(print.analysis->arena, keys, &query, sizeof query) = (void *)key;
    return key;
}

const Key *query_key(Analysis *analysis, const Query *query) {
    return key_kept_in(&analysis->keys, (Fingerprint){.analysis = analysis}, query);
}

const Key *query_code_key(Analysis *analysis, const Query *query) {
    if (!query->summary.reads_params) return query_key(analysis, query);
    return key_kept_in(&analysis->code_keys,
                       (Fingerprint){.analysis = analysis, .with_lines = true}, query);
}

void print_pattern(Fingerprint *print, const Pattern *pattern, bool alone) {
    print_number(print, pattern->edges.count);
    print_number(print, pattern->nodes.count);
    VEC_EACH (edge, pattern->edges) {
        print_variable(print, *edge);
        print_variable(print, (*edge)->from);
        print_variable(print, (*edge)->to);
        print_query(print, (*edge)->query, true);
    }
    VEC_EACH (node, pattern->nodes) {
        print_variable(print, *node);
        print_number(print, (*node)->outer != NULL);
        if ((*node)->outer && !alone) print_variable(print, (*node)->outer);
        print_query(print, (*node)->query, true);
    }
    /* A fault in a `where` is never reported. */
    const bool with_lines = print->with_lines;
    print->with_lines = false;
    print_number(print, pattern->wheres.count);
    VEC_EACH (where, pattern->wheres) print_expr(print, *where);
    print->with_lines = with_lines;
}

void print_expr(Fingerprint *print, const Expr *expr) {
    print_number(print, expr ? expr->kind + 1 : 0);
    if (!expr) return;
    if (print->with_lines && facts_of(print->analysis, expr)->flags & (MAY_FAULT | BUILDS)) {
        print_name(print, expr->span.source->path);
        print_number(print, span_line(expr->span));
    }
    switch (expr->kind) {
    case EXPR_CONSTANT:
    case EXPR_FIELD: print_value(print, expr->value); break;
    case EXPR_PARAM: print_name(print, expr->param->name); break;
    case EXPR_VAR: print_number(print, expr->var->index); break;
    case EXPR_FIRED: print_name(print, expr->firings->name); break;
    case EXPR_BUILTIN: print_name(print, builtins[expr->builtin].spelling); break;
    case EXPR_EXTERN: print_name(print, expr->host->name); break;
    case EXPR_TEXT:
        print_number(print, expr->text->action);
        print_number(print, expr->text->symbol ? expr->text->symbol->number : 0);
        break;
    case EXPR_NATIVE:
        print_name(print, expr->native->spelling);
        VEC_EACH (local, expr->cell) print_variable(print, *local);
        break;
    case EXPR_FOLD:
        print_variable(print, expr->total);
        print_variable(print, expr->local);
        break;
    case EXPR_LOCAL:
    case EXPR_LET:
    case EXPR_MAP: print_variable(print, expr->local); break;
    default: break;
    }
    if (expr->pattern) print_pattern(print, expr->pattern, false);
    print_query(print, expr->query, false);
    print_number(print, expr->elements.count);
    VEC_EACH (element, expr->elements) print_variable(print, *element);
    print_number(print, expr->operands.count);
    VEC_EACH (key, expr->keys) print_key(print, *key);
    VEC_EACH (operand, expr->operands) print_expr(print, *operand);
}
