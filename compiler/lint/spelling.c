/* Fields, tags and strings that are asked for, but that nothing writes. */
#include <ctype.h>

#include "lint/linter.h"

/* Each guess is a pass over all that is written. */
enum { MOST_GUESSES = 500 };
enum { MOST_LETS_FOLLOWED = 16, SHORTEST_GUESS = 4, LONGEST_VALUE_CHECKED = 1000 };

static const char TAG[] = "type";

static bool is_in_word(char byte) {
    return isalnum((unsigned char)byte) || byte == '_';
}

Span find_word(Span span, const char *word, const char *marks) {
    const uint32_t length = (uint32_t)strlen(word);
    const char *text = span.source->text;
    for (uint32_t at = span.begin + 1; length && at + length <= span.end; at++)
        if (!strncmp(text + at, word, length) && !is_in_word(text[at + length]) &&
            strchr(marks, text[at - 1]))
            return (Span){span.source, at, at + length};
    return NOWHERE;
}

/* A word that a primitive asks for is often an argument, and is then to be changed in the call. */
static Span place_in_call(const Rule *rule, Span span, const char *field, const char *word) {
    if (!rule || !rule->primitive || find_word(span, word, "#\".{, ").source) return NOWHERE;
    if (field != FIELD_NAMES) return find_word(rule->origin, word, "#\"");
    return is_authors(span) ? find_word(rule->origin, word, "{, ") : NOWHERE;
}

static void suggest(Linter *linter, Diagnostic *warning, const char *field, const char *word) {
    const bool is_tag = !strcmp(field, TAG);
    const char *nearest = nearest_written(linter->written, field, word);
    if (field == WHOLE_LABEL && is_written(linter->written, TAG, word))
        add_help(linter->warnings, warning, "did you mean the tag, `#%s`?", word);
    else if (is_tag && is_written(linter->written, WHOLE_LABEL, word))
        add_help(linter->warnings, warning, "did you mean the string, `\"%s\"`?", word);
    else if (nearest)
        add_help(linter->warnings, warning, "did you mean `%s%s`?", is_tag ? "#" : "", nearest);
}

bool is_slip_for(const char *typed, const char *meant) {
    if (!meant || strlen(meant) < SHORTEST_GUESS || strpbrk(typed, "0123456789")) return false;
    for (; *typed && *typed == *meant; typed++) meant++;
    if ((*typed && !strcmp(typed + 1, meant)) || (*meant && !strcmp(typed, meant + 1))) return true;
    return *typed && *meant && typed[0] == meant[1] && typed[1] == meant[0] &&
           !strcmp(typed + 2, meant + 2);
}

/* Returns whether the word passes. One that may be computed, or come from outside, is reported only
 * if it looks like a slip. */
static bool check_word(Walk *walk, Span span, const char *field, const char *word) {
    Linter *linter = walk->linter;
    const Rule *rule = walk->roots.rule;
    if (is_written(linter->written, field, word)) return true;
    const bool is_guess = linter->needs_input || may_be_written(linter->written, field, word);
    if (is_guess && (++linter->guesses > MOST_GUESSES ||
                     !is_slip_for(word, nearest_written(linter->written, field, word))))
        return true;
    const Span in_call = place_in_call(rule, span, field, word);
    if (in_call.source) span = in_call;
    if (!is_authors(span)) return false;
    add_rule(linter, &linter->explained, rule);
    const bool is_tag = !strcmp(field, TAG), is_name = field == FIELD_NAMES;
    const bool is_in_field = !is_tag && !is_name && field != WHOLE_LABEL;
    Diagnostic *warning =
        WARN(linter, "unwritten", span, "the %s `%s%s` is asked for, but nothing %swrites it%s",
             is_tag    ? "tag"
             : is_name ? "field"
                       : "string",
             is_tag ? "#" : "", word, is_guess ? "plainly " : "",
             is_in_field ? arena_format(linter->arena, " to `%s`", field) : "");
    if (warning) suggest(linter, warning, field, word);
    if (rule && rule->primitive && !in_call.source)
        add_note(linter->warnings, warning, rule->origin, "in `%s`, called here", rule->primitive);
    return false;
}

/* Of a tag, it is the value that is reported. */
static bool check_field(Walk *walk, Span span, const ggrt_object *key) {
    return !strcmp(ggrt_bytes(key), TAG) || check_word(walk, span, FIELD_NAMES, ggrt_bytes(key));
}

static void check_value(Walk *walk, Span span, const char *field, ggrt_value value) {
    if (value.kind == GGRT_STRING) check_word(walk, span, field, ggrt_bytes(value.as.object));
    if (value.kind < GGRT_LIST || value.as.object->written > LONGEST_VALUE_CHECKED) return;
    const ggrt_object *object = value.as.object;
    for (uint32_t i = 0; i < object->length; i++) {
        if (value.kind == GGRT_LIST) {
            check_value(walk, span, field, ggrt_items(object)[i]);
            continue;
        }
        const ggrt_field *own = &ggrt_fields(object)[i];
        if (check_field(walk, span, own->key))
            check_value(walk, span, ggrt_bytes(own->key), own->value);
    }
}

/* `field` is NULL under a `find`. */
static void check_query(Walk *walk, const Query *query, const char *field) {
    if (!query) return;
    if (query->kind == QUERY_EQUAL && field) check_value(walk, query->span, field, query->value);
    for (size_t i = 0; i < query->parts.count; i++) {
        const Query *part = query->parts.items[i];
        if (query->kind != QUERY_RECORD)
            check_query(walk, part, query->kind == QUERY_FIND ? NULL : field);
        else if (check_field(walk, query->span, query->keys.items[i]))
            check_query(walk, part, ggrt_bytes(query->keys.items[i]));
    }
}

/* If the expression is a label or a part of one, the field that holds it; else NULL. */
static const char *field_read_by(const Expr *expr) {
    const char *field = NULL;
    for (unsigned lets = 0; expr->kind != EXPR_LABEL;) {
        if (expr->kind == EXPR_FIELD && !field) field = ggrt_bytes(expr->value.as.object);
        if (expr->kind == EXPR_FIELD)
            expr = expr->operands.items[0];
        else if (expr->kind == EXPR_LOCAL && expr->local->value && lets++ < MOST_LETS_FOLLOWED)
            expr = expr->local->value;
        else
            return NULL;
    }
    return field ? field : WHOLE_LABEL;
}

/* For `==` and `in`, between a part of a label and a constant. */
static void check_comparison(Walk *walk, const Expr *expr, size_t side) {
    const Expr *part = expr->operands.items[side], *other = expr->operands.items[1 - side];
    const char *field = other->kind == EXPR_CONSTANT ? field_read_by(part) : NULL;
    const Written *written = walk->linter->written;
    if (!field || (field != WHOLE_LABEL && !may_be_written(written, FIELD_NAMES, field))) return;
    const char *text = ggrt_text(other->value, NULL);
    if (expr->kind == EXPR_EQUAL || (!side && other->value.kind == GGRT_LIST))
        check_value(walk, other->span, field, other->value);
    else if (side && text && !may_be_written(written, FIELD_NAMES, text) &&
             !may_be_written(written, field, text))
        check_word(walk, other->span, field == WHOLE_LABEL ? FIELD_NAMES : field, text);
}

/* For a field that is written, but perhaps only to the other kind of element, or deeper down. A
 * `def` or a primitive may be meant for both kinds, so only a rule's own text is checked. */
static void check_owner(Walk *walk, const Expr *field) {
    Linter *linter = walk->linter;
    const Rule *rule = walk->roots.rule;
    const Span span = field->span;
    if (field->operands.items[0]->kind != EXPR_LABEL || linter->needs_input || !rule ||
        rule->primitive || span.source != rule->span.source || span.begin < rule->span.begin ||
        span.end > rule->span.end)
        return;
    const ggrt_object *key = field->value.as.object;
    Query *some = &(Query){.kind = QUERY_SOME};
    const Element owner = {
        .is_edge = field->operands.items[0]->elements.items[0]->is_edge,
        .query = &(Query){.kind = QUERY_RECORD, .keys = {&key, 1, 1}, .parts = {&some, 1, 1}}};
    VEC_EACH (supply, linter->supplies.list)
        if (!may_try_supply(&linter->supplies) || may_give(&linter->supplies, supply, &owner))
            return;
    WARN(linter, "unwritten", span,
         "the field `%s` is asked for, but nothing writes it to %s itself", ggrt_bytes(key),
         owner.is_edge ? "an edge" : "a node");
}

static void check_expr(Walk *walk, const Expr *expr) {
    if (expr->kind == EXPR_FIELD && field_read_by(expr) &&
        check_field(walk, expr->span, expr->value.as.object))
        check_owner(walk, expr);
    if (expr->kind == EXPR_EQUAL || (expr->kind == EXPR_BUILTIN && expr->builtin == BUILTIN_IN))
        for (size_t side = 0; side < 2; side++) check_comparison(walk, expr, side);
    const char *field =
        expr->kind == EXPR_MATCHES ? field_read_by(expr->operands.items[0]) : WHOLE_LABEL;
    if (field) check_query(walk, expr->query, field);
}

static void check_element(Walk *walk, const Element *element, const Expr *search) {
    (void)search;
    check_query(walk, element->query, WHOLE_LABEL);
}

void lint_spelling(Linter *linter) {
    walk_grammar((Walk){.linter = linter, .expr = check_expr, .element = check_element});
}
