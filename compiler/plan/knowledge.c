#include "plan/knowledge.h"

/* Beyond this many members or choices, a constant is not worth describing. */
enum { MOST_DESCRIBED = 64 };

/* One `let` can use another many times, so only small ones are looked into, and not far. */
enum { DEEPEST_LOCAL = 2 };

/* Judging may pair each part of one query with each of the other. It gives up beyond this many. */
enum { MOST_PAIRS_JUDGED = 1 << 16 };

static const Query absent = {.kind = QUERY_EQUAL}, some = {.kind = QUERY_SOME};

static Query *new_query(Analysis *analysis, QueryKind kind) {
    Query *query = ARENA_NEW(analysis->arena, Query);
    query->kind = kind;
    return query;
}

/* A part of what is known may be NULL too. */
static void add_part(Analysis *analysis, Query *whole, const ggrt_object *key, const Query *part) {
    if (key) VEC_PUSH(analysis->arena, whole->keys, key);
    VEC_PUSH(analysis->arena, whole->parts, (Query *)part);
}

static const Query *join(Analysis *analysis, QueryKind kind, const Query *a, const Query *b) {
    if (!a || !b) return kind == QUERY_OR ? NULL : a ? a : b;
    Query *query = new_query(analysis, kind);
    add_part(analysis, query, NULL, a);
    add_part(analysis, query, NULL, b);
    return query;
}

static const Query *known_of_value(Analysis *analysis, ggrt_value value, int depth) {
    if (value.kind < GGRT_LIST) {
        Query *query = new_query(analysis, QUERY_EQUAL);
        query->value = value;
        return query;
    }
    const ggrt_object *object = value.as.object;
    if (object->length > MOST_DESCRIBED || depth > 1) return NULL;
    Query *query = new_query(analysis, value.kind == GGRT_LIST ? QUERY_LIST : QUERY_RECORD);
    query->exact = value.kind == GGRT_RECORD;
    for (uint32_t i = 0; i < object->length; i++) {
        const ggrt_field field = value.kind == GGRT_LIST ? (ggrt_field){NULL, ggrt_items(object)[i]}
                                                         : ggrt_fields(object)[i];
        add_part(analysis, query, field.key, known_of_value(analysis, field.value, depth + 1));
    }
    return query;
}

static bool has_key(const Fields *fields, const ggrt_object *key) {
    VEC_EACH (item, fields->keys)
        if (ggrt_same_string(*item, key)) return true;
    return fields->whole;
}

bool fields_overlap(const Fields *read, const Fields *written) {
    VEC_EACH (key, read->keys)
        if (has_key(written, *key)) return true;
    /* Writing no field still makes a record of `none`. */
    return read->whole;
}

/* What is still known of a record once `written` have been overwritten. */
static const Query *known_apart_from(Analysis *analysis, const Query *known,
                                     const Fields *written) {
    if (known && (known->kind == QUERY_AND || known->kind == QUERY_OR))
        return join(analysis, known->kind,
                    known_apart_from(analysis, known->parts.items[0], written),
                    known_apart_from(analysis, known->parts.items[1], written));
    if (!known || known->kind != QUERY_RECORD) return NULL;
    Query *rest = new_query(analysis, QUERY_RECORD);
    for (size_t i = 0; i < known->parts.count; i++)
        if (!has_key(written, known->keys.items[i]))
            add_part(analysis, rest, known->keys.items[i], known->parts.items[i]);
    return rest;
}

/* Adds what a spread is sure to give. Returns false if it may give fields that are not known. */
static bool add_spread(Analysis *analysis, Query *record, Fields *later, const Query *spread) {
    if (spread && spread->kind == QUERY_AND)
        VEC_EACH (part, spread->parts) add_spread(analysis, record, later, *part);
    if (!spread || spread->kind != QUERY_RECORD) return false;
    for (size_t i = 0; i < spread->keys.count; i++) {
        const ggrt_object *key = spread->keys.items[i];
        const Query *part = spread->parts.items[i];
        if (has_key(later, key)) continue;
        VEC_PUSH(analysis->arena, later->keys, key);
        /* A field that the spread lacks comes from what stands before it. */
        add_part(analysis, record, key, judge(analysis, part, &some) == ALWAYS ? part : NULL);
    }
    return spread->exact;
}

static const Query *known_of_record(Analysis *analysis, const Expr *expr) {
    Query *record = new_query(analysis, QUERY_RECORD);
    Fields later = {0};
    for (size_t i = expr->operands.count; i--;) {
        const ggrt_object *key = expr->keys.items[i];
        const Query *part = known_of(analysis, expr->operands.items[i]);
        if (later.keys.count > MOST_DESCRIBED) return record;
        if (!key && !i)
            return join(analysis, QUERY_AND, record, known_apart_from(analysis, part, &later));
        if (!key && !add_spread(analysis, record, &later, part)) return record;
        if (!key || has_key(&later, key)) continue;
        VEC_PUSH(analysis->arena, later.keys, key);
        add_part(analysis, record, key, part);
    }
    record->exact = true;
    return record;
}

static const Query *known_of_pick(Analysis *analysis, const Expr *list) {
    if (list->kind != EXPR_CONSTANT || list->value.kind != GGRT_LIST) return NULL;
    const ggrt_object *choices = list->value.as.object;
    if (!choices->length || choices->length > MOST_DESCRIBED) return NULL;
    const Query *known = known_of_value(analysis, ggrt_items(choices)[0], 0);
    for (uint32_t i = 1; i < choices->length; i++)
        known =
            join(analysis, QUERY_OR, known, known_of_value(analysis, ggrt_items(choices)[i], 0));
    return known;
}

static const Query *known_of_field(Analysis *analysis, const Query *known, const ggrt_object *key) {
    if (known && (known->kind == QUERY_AND || known->kind == QUERY_OR))
        return join(analysis, known->kind, known_of_field(analysis, known->parts.items[0], key),
                    known_of_field(analysis, known->parts.items[1], key));
    if (!known || known->kind != QUERY_RECORD) return NULL;
    for (size_t i = 0; i < known->parts.count; i++)
        if (ggrt_same_string(known->keys.items[i], key)) return known->parts.items[i];
    return known->exact ? &absent : NULL;
}

static const Query *known_of_local(Analysis *analysis, const Local *local) {
    const Expr *value = local->value;
    if (!value) return NULL;
    const bool is_plain = value->kind == EXPR_TEMPLATE || value->kind == EXPR_BUILTIN;
    if (!is_plain &&
        (value->summary.size > MOST_DESCRIBED || analysis->local_depth == DEEPEST_LOCAL))
        return NULL;
    analysis->local_depth++;
    const Query *known = known_of(analysis, value);
    analysis->local_depth--;
    return known;
}

const Query *known_of(Analysis *analysis, const Expr *expr) {
    if (!expr) return &absent;
    Expr *const *operands = expr->operands.items;
    switch (expr->kind) {
    case EXPR_CONSTANT: return known_of_value(analysis, expr->value, 0);
    case EXPR_LABEL: return expr->elements.items[0]->query;
    case EXPR_LOCAL: return known_of_local(analysis, expr->local);
    case EXPR_FIELD:
        return known_of_field(analysis, known_of(analysis, operands[0]), expr->value.as.object);
    case EXPR_RECORD: return known_of_record(analysis, expr);
    case EXPR_LET:
    case EXPR_KEYED: return known_of(analysis, operands[1]);
    case EXPR_CONDITIONAL:
        return join(analysis, QUERY_OR, known_of(analysis, operands[1]),
                    known_of(analysis, operands[2]));
    /* With no expression of its own, this stands for some string. */
    case EXPR_TEMPLATE: return new_query(analysis, QUERY_REGEX);
    case EXPR_BUILTIN:
        if (expr->builtin == BUILTIN_PICK) return known_of_pick(analysis, operands[0]);
        return expr->builtin == BUILTIN_SUBSCRIPT || expr->builtin == BUILTIN_INDEX_OF ? NULL
                                                                                       : &some;
    default: return NULL;
    }
}

const Labelling *labelling_of(const Rule *rule, const Element *element) {
    VEC_EACH (labelling, rule->labels)
        if (labelling->element == element || labelling->twin == element) return labelling;
    return NULL;
}

const Query *known_after(Analysis *analysis, const Rule *rule, const Element *element) {
    const Labelling *labelling = labelling_of(rule, element);
    if (labelling) return known_of(analysis, labelling->value);
    return element->is_new ? &absent : element->query;
}

static Verdict verdict_of(bool truth) {
    return truth ? ALWAYS : NEVER;
}

static Verdict judge_members(Analysis *analysis, const Query *known, const Query *asked) {
    if (asked->kind == QUERY_LIST && known->parts.count != asked->parts.count) return NEVER;
    Verdict verdict = asked->exact ? MAYBE : ALWAYS;
    for (size_t i = 0; i < asked->parts.count && verdict != NEVER; i++) {
        const Query *part = asked->parts.items[i];
        verdict =
            both(verdict, asked->kind == QUERY_LIST
                              ? judge(analysis, known->parts.items[i], part)
                              : judge(analysis,
                                      known_of_field(analysis, known, asked->keys.items[i]), part));
    }
    return verdict;
}

static bool fixes_type(const Query *query) {
    return query->kind == QUERY_EQUAL || query->kind == QUERY_REGEX ||
           query->kind == QUERY_RECORD || query->kind == QUERY_LIST;
}

static bool is_none(const Query *query) {
    return query->kind == QUERY_EQUAL && query->value.kind == GGRT_NONE;
}

static Verdict judge_text(Analysis *analysis, const Regex *regex, ggrt_value value) {
    if (!regex) return value.kind == GGRT_STRING ? MAYBE : NEVER;
    return verdict_of(ggrt_regex_match(analysis->values, &regex->program, value, NULL));
}

/* Neither is made of `!`, `&` or `|`. */
static Verdict judge_plain(Analysis *analysis, const Query *known, const Query *asked) {
    if (known->kind == QUERY_SOME)
        return asked->kind == QUERY_SOME ? ALWAYS : is_none(asked) ? NEVER : MAYBE;
    if (!fixes_type(known)) return MAYBE;
    if (asked->kind == QUERY_SOME) return verdict_of(!is_none(known));
    if (!fixes_type(asked)) return MAYBE;
    if (known->kind == QUERY_EQUAL && asked->kind == QUERY_REGEX)
        return judge_text(analysis, asked->regex, known->value);
    if (known->kind == QUERY_REGEX && asked->kind == QUERY_EQUAL)
        return both(MAYBE, judge_text(analysis, known->regex, asked->value));
    if (known->kind != asked->kind) return NEVER;
    if (known->kind == QUERY_EQUAL) return verdict_of(ggrt_equal(known->value, asked->value));
    return known->kind == QUERY_REGEX ? MAYBE : judge_members(analysis, known, asked);
}

Verdict judge(Analysis *analysis, const Query *known, const Query *asked) {
    if (!asked) return ALWAYS;
    if (!known) return MAYBE;
    /* Only a query from the source has a span, and so is whole enough to have a key. */
    if (known->span.source && asked->span.source &&
        query_key(analysis, known) == query_key(analysis, asked))
        return ALWAYS;
    if ((uint64_t)known->summary.size * asked->summary.size > MOST_PAIRS_JUDGED) return MAYBE;
    if (known->kind == QUERY_OR) {
        const Verdict first = judge(analysis, known->parts.items[0], asked);
        return first != MAYBE && first == judge(analysis, known->parts.items[1], asked) ? first
                                                                                        : MAYBE;
    }
    if (asked->kind == QUERY_NOT) return ALWAYS - judge(analysis, known, asked->parts.items[0]);
    if (asked->kind == QUERY_AND || asked->kind == QUERY_OR) {
        const Verdict a = judge(analysis, known, asked->parts.items[0]);
        const Verdict b = judge(analysis, known, asked->parts.items[1]);
        return asked->kind == QUERY_AND ? both(a, b) : a > b ? a : b;
    }
    if (known->kind == QUERY_AND) {
        const Verdict first = judge(analysis, known->parts.items[0], asked);
        return first != MAYBE ? first : judge(analysis, known->parts.items[1], asked);
    }
    if (known->kind == QUERY_NOT)
        return judge(analysis, asked, known->parts.items[0]) == ALWAYS ? NEVER : MAYBE;
    return judge_plain(analysis, known, asked);
}

const Element *base_of(Analysis *analysis, const Expr *value, Fields *written) {
    *written = (Fields){.whole = true};
    while (value->kind == EXPR_LET) value = value->operands.items[1];
    if (value->kind != EXPR_RECORD || !value->operands.count || value->keys.items[0] ||
        value->operands.items[0]->kind != EXPR_LABEL)
        return NULL;
    for (size_t i = 1; i < value->keys.count; i++) {
        if (value->keys.items[i]) {
            VEC_PUSH(analysis->arena, written->keys, value->keys.items[i]);
            continue;
        }
        const Query *spread = known_of(analysis, value->operands.items[i]);
        if (!spread || !spread->exact) return NULL;
        VEC_EACH (key, spread->keys) VEC_PUSH(analysis->arena, written->keys, *key);
    }
    written->whole = false;
    return value->operands.items[0]->elements.items[0];
}

bool query_ignores(const Query *query, const Fields *written) {
    if (!query) return true;
    if (written->whole) return false;
    if (query->kind == QUERY_NOT || query->kind == QUERY_AND || query->kind == QUERY_OR) {
        VEC_EACH (part, query->parts)
            if (!query_ignores(*part, written)) return false;
        return true;
    }
    VEC_EACH (key, query->keys)
        if (has_key(written, *key)) return false;
    return !query->exact && (query->kind == QUERY_SOME || fixes_type(query));
}

bool is_known_record(Analysis *analysis, const Query *known) {
    static const Query any_record = {.kind = QUERY_RECORD};
    return judge(analysis, known, &any_record) == ALWAYS;
}

Mark mark_of(Analysis *analysis, const Query *query) {
    Mark mark = {NULL, NULL};
    if (!query) return mark;
    if (query->kind == QUERY_EQUAL)
        return (Mark){value_key(analysis, ggrt_none()), value_key(analysis, query->value)};
    if (query->kind == QUERY_AND) {
        mark = mark_of(analysis, query->parts.items[0]);
        return mark.key ? mark : mark_of(analysis, query->parts.items[1]);
    }
    for (size_t i = 0; i < query->keys.count; i++) {
        const Query *part = query->parts.items[i];
        const ggrt_object *key = query->keys.items[i];
        if (part && part->kind == QUERY_EQUAL &&
            (!mark.key || strcmp(ggrt_bytes(key), "type") == 0))
            mark = (Mark){value_key(analysis, ggrt_object_value(GGRT_STRING, key)),
                          value_key(analysis, part->value)};
    }
    return mark;
}
