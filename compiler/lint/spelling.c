/* Fields, tags and strings that are asked for, but that nothing writes. */
#include "lint/linter.h"
#include "meaning/roots.h"

/* No more than this many templates are tried on a string. */
enum { MOST_TEMPLATES = 2000 };

static const char WHOLE_LABEL[] = "";

typedef struct Reader {
    RootVisitor visitor;
    Linter *linter;
    Table visited;
} Reader;

static bool first_visit(Reader *reader, const void *part) {
    void **slot =
        table_slot(reader->linter->arena, &reader->visited, (const void *)&part, sizeof part);
    const bool first = part && !*slot;
    *slot = reader;
    return first;
}

static void add_name(Linter *linter, NameSet *set, const char *name) {
    void **slot = table_name_slot(linter->arena, &set->members, name);
    if (!*slot) VEC_PUSH(linter->arena, set->names, name);
    *slot = set;
}

static bool is_tag_key(const char *key) {
    return !strcmp(key, "type");
}

static void note_value(Reader *reader, ggrt_value value, const char *key) {
    Written *written = &reader->linter->written;
    if (value.kind == GGRT_STRING) {
        add_name(reader->linter, &written->strings, ggrt_bytes(value.as.object));
        if (is_tag_key(key)) add_name(reader->linter, &written->tags, ggrt_bytes(value.as.object));
    }
    if (value.kind < GGRT_LIST || !first_visit(reader, value.as.object)) return;
    const ggrt_object *object = value.as.object;
    for (uint32_t i = 0; i < object->length; i++) {
        if (value.kind == GGRT_LIST) {
            note_value(reader, ggrt_items(object)[i], key);
            continue;
        }
        const char *name = ggrt_bytes(ggrt_fields(object)[i].key);
        add_name(reader->linter, &written->fields, name);
        /* `keys` and `weighted` make strings of keys. */
        add_name(reader->linter, &written->strings, name);
        note_value(reader, ggrt_fields(object)[i].value, name);
    }
}

static bool makes_strings(const Expr *expr) {
    if (expr->kind == EXPR_PARAM) return ggrt_is_object(expr->param->initial);
    if (expr->kind != EXPR_BUILTIN)
        return expr->kind == EXPR_EXTERN || expr->kind == EXPR_TEXT || expr->kind == EXPR_NATIVE;
    if (expr->builtin == BUILTIN_ADD) {
        VEC_EACH (operand, expr->operands)
            if ((*operand)->kind == EXPR_CONSTANT) return (*operand)->value.kind == GGRT_STRING;
        return true;
    }
    return builtins[expr->builtin].traits == TRAIT_BUILDS && expr->builtin != BUILTIN_RANGE &&
           expr->builtin != BUILTIN_EXTEND && expr->builtin != BUILTIN_MERGE;
}

/* `key`: the field that the value goes to; NULL if that is not known. */
static void note_stored(Reader *reader, const Expr *expr, const char *key) {
    Linter *linter = reader->linter;
    Written *written = &linter->written;
    if (expr->kind == EXPR_CONSTANT) note_value(reader, expr->value, key ? key : WHOLE_LABEL);
    if (expr->kind == EXPR_TEMPLATE) {
        VEC_PUSH(linter->arena, written->templates, expr);
        return;
    }
    if (makes_strings(expr) && key)
        *table_name_slot(linter->arena, &written->open_fields, key) = written;
    written->any_string |= makes_strings(expr) && !key;
    const bool brings_records =
        expr->kind == EXPR_EXTERN ||
        (expr->kind == EXPR_PARAM && expr->param->initial.kind >= GGRT_LIST) ||
        (expr->kind == EXPR_BUILTIN && expr->builtin == BUILTIN_WITH_FIELD);
    written->any_field |= brings_records;
    written->any_string |= brings_records;
    for (size_t i = 0; i < expr->operands.count; i++) {
        const ggrt_object *own = expr->kind == EXPR_RECORD ? expr->keys.items[i] : NULL;
        if (own) add_name(linter, &written->fields, ggrt_bytes(own));
        if (own) add_name(linter, &written->strings, ggrt_bytes(own));
        const bool is_argument = expr->kind == EXPR_LET && !i;
        note_stored(reader, expr->operands.items[i],
                    own           ? ggrt_bytes(own)
                    : is_argument ? NULL
                                  : key);
    }
}

static void note_root(RootVisitor *visitor, const Expr *expr, bool is_stored) {
    bool is_label = false;
    if (visitor->rule)
        VEC_EACH (label, visitor->rule->labels) is_label |= label->value == expr;
    if (is_stored) note_stored((Reader *)visitor, expr, is_label ? WHOLE_LABEL : NULL);
}

static void ignore_pattern(RootVisitor *visitor, const Pattern *pattern) {
    (void)visitor;
    (void)pattern;
}

void find_written(Linter *linter) {
    Reader reader = {.visitor = {note_root, ignore_pattern, NULL}, .linter = linter};
    visit_roots(linter->grammar, &reader.visitor);
}

/* Whether the constant pieces of the template come in the text, in order and at its ends. */
static bool could_give(const Expr *template, const char *text) {
    bool anchored = true;
    VEC_EACH (each, template->operands) {
        const char *piece = (*each)->kind == EXPR_CONSTANT ? ggrt_text((*each)->value, NULL) : NULL;
        const char *found = piece ? strstr(text, piece) : text;
        if (!found || (anchored && found != text)) return false;
        text = found + (piece ? strlen(piece) : 0);
        anchored = piece != NULL;
    }
    return true;
}

static bool may_be_written(const Written *written, const char *key, const char *text) {
    if (written->any_string || written->templates.count > MOST_TEMPLATES ||
        table_find_name(&written->open_fields, key) ||
        table_find_name(&written->strings.members, text))
        return true;
    VEC_EACH (template, written->templates)
        if (could_give(*template, text)) return true;
    return false;
}

static void report(Reader *reader, Span span, const char *what, const char *mark, const char *name,
                   const NameSet *known) {
    Linter *linter = reader->linter;
    const Rule *rule = reader->visitor.rule;
    Diagnostic *warning = WARN(linter, "unwritten", span,
                               "%s `%s%s` is asked for, but nothing writes it", what, mark, name);
    if (is_authors(span))
        *table_slot(linter->arena, &linter->explained, (const void *)&rule, sizeof rule) = linter;
    if (!warning) return;
    ggrt_suggestion suggestion = ggrt_suggest_for(name);
    VEC_EACH (other, known->names) ggrt_suggest_consider(&suggestion, *other);
    if (suggestion.best)
        add_help(linter->warnings, warning, "did you mean `%s%s`?", mark, suggestion.best);
    if (rule && rule->primitive)
        add_note(linter->warnings, warning, rule->origin, "in `%s`, called here", rule->primitive);
}

static bool check_field(Reader *reader, Span span, const ggrt_object *key) {
    const Written *written = &reader->linter->written;
    if (written->any_field || table_find_name(&written->fields.members, ggrt_bytes(key)))
        return true;
    report(reader, span, "the field", "", ggrt_bytes(key), &written->fields);
    return false;
}

static void check_string(Reader *reader, Span span, const char *key, ggrt_value value) {
    const Written *written = &reader->linter->written;
    const char *text = ggrt_text(value, NULL);
    if (!text || may_be_written(written, key, text)) return;
    if (is_tag_key(key))
        report(reader, span, "the tag", "#", text,
               written->tags.names.count ? &written->tags : &written->strings);
    else
        report(reader, span, "the string", "", text, &written->strings);
}

static void check_query(Reader *reader, const Query *query, const char *key) {
    if (!query) return;
    if (query->kind == QUERY_EQUAL) check_string(reader, query->span, key, query->value);
    for (size_t i = 0; i < query->parts.count; i++) {
        const Query *part = query->parts.items[i];
        if (query->kind != QUERY_RECORD)
            check_query(reader, part, key);
        else if (is_tag_key(ggrt_bytes(query->keys.items[i])) ||
                 check_field(reader, query->span, query->keys.items[i]))
            check_query(reader, part, ggrt_bytes(query->keys.items[i]));
    }
}

static bool is_label_field(const Expr *expr) {
    return expr->kind == EXPR_FIELD && expr->operands.items[0]->kind == EXPR_LABEL;
}

static void check_pattern(RootVisitor *visitor, const Pattern *pattern);

static void check_expr(RootVisitor *visitor, const Expr *expr, bool is_stored) {
    Reader *reader = (Reader *)visitor;
    if (!first_visit(reader, expr)) return;
    if (is_label_field(expr) && !check_field(reader, expr->span, expr->value.as.object)) return;
    for (size_t side = 0; expr->kind == EXPR_EQUAL && side < 2; side++) {
        const Expr *field = expr->operands.items[side], *other = expr->operands.items[1 - side];
        if (is_label_field(field) && other->kind == EXPR_CONSTANT)
            check_string(reader, other->span, ggrt_bytes(field->value.as.object), other->value);
    }
    if (expr->kind != EXPR_MATCHES || expr->operands.items[0]->kind == EXPR_LABEL)
        check_query(reader, expr->query, WHOLE_LABEL);
    if (expr->pattern) check_pattern(visitor, expr->pattern);
    VEC_EACH (operand, expr->operands) check_expr(visitor, *operand, is_stored);
}

static void check_pattern(RootVisitor *visitor, const Pattern *pattern) {
    VEC_EACH (node, pattern->nodes) check_query((Reader *)visitor, (*node)->query, WHOLE_LABEL);
    VEC_EACH (edge, pattern->edges) check_query((Reader *)visitor, (*edge)->query, WHOLE_LABEL);
    VEC_EACH (where, pattern->wheres) check_expr(visitor, *where, false);
}

void lint_spelling(Linter *linter) {
    Reader reader = {.visitor = {check_expr, check_pattern, NULL}, .linter = linter};
    visit_roots(linter->grammar, &reader.visitor);
}
