/* The labels of a left side as queries, and what graphgram's `match` holds for each. */
#include <ctype.h>
#include <stdlib.h>

#include "import/graphgram/translator.h"

typedef enum LabelQueryKind {
    WANTS_VALUE,
    WANTS_STRING,
    WANTS_LIST,
    WANTS_RECORD,
    WANTS_NOT,
    WANTS_ALL,
    WANTS_ANY,
    WANTS_INSIDE,
    WANTS_TEST
} LabelQueryKind;

struct LabelQuery {
    LabelQueryKind kind;
    const Script *json;
    const char *key;      /* under which its record has it */
    const char *nickname; /* for its groups */
    bool is_exact;
    VEC(LabelQuery *) parts;
    const Phrase *subject; /* what it is sure to have matched, or NULL */
    const Phrase *test;
    StringPattern pattern;
    const char **group_names; /* NULL until one is needed */
};

typedef struct Place {
    const Phrase *subject; /* NULL under `$not`, `$or` and `$find` */
    const char *nickname;
    bool is_exact;
} Place;

static LabelQuery *read_query(Translator *t, const Script *json, Place place);

static void add_query_part(Translator *t, LabelQuery *query, const Script *json, Place place) {
    LabelQuery *part = read_query(t, json, place);
    part->key = json->key;
    VEC_PUSH(t->arena, query->parts, part);
}

static void learn_kind(Translator *t, LabelQuery *query, const Phrase *subject, unsigned kinds) {
    if (!subject) return;
    unsigned *known = ARENA_NEW(t->arena, unsigned);
    *known = kinds;
    *table_name_slot(t->arena, &t->known_kinds, subject->text) = known;
    query->subject = phrase(t, kinds, GRIP_ATOM, "%s", subject->text);
}

/* graphgram takes an operator with a falsy operand for a field of that name. */
static const Script *operand_of(const Script *json, const char *key) {
    const Script *operand = script_field(json, key);
    if (!operand || operand->kind == SCRIPT_ARRAY || operand->kind == SCRIPT_OBJECT) return operand;
    const bool is_falsy =
        operand->kind == SCRIPT_STRING ? !*operand->text : is_among(operand->text, "0 false null");
    return is_falsy ? NULL : operand;
}

static void read_record(Translator *t, LabelQuery *query, Place place) {
    query->kind = WANTS_RECORD;
    learn_kind(t, query, place.subject, MAY_BE_RECORD);
    VEC_EACH (field, query->json->parts) {
        const char *key = (*field)->key;
        if (*key == '$' && !is_among(key, "$equals $contains $not $and $or $find $test"))
            import_error(t->importer, (*field)->key_span, "`%s` is not a query", key);
        if (*key && !key[strspn(key, "0123456789")])
            import_error(t->importer, (*field)->key_span,
                         "cannot translate the key `%s`, which could also index a list", key);
        const Phrase *subject =
            query->subject ? js_property(t, query->subject, string_phrase(t, key)) : NULL;
        add_query_part(t, query, *field, (Place){subject, key, place.is_exact});
    }
}

static LabelQuery *read_operator(Translator *t, LabelQuery *query, const Script *operand,
                                 Place place) {
    const char *name = operand->key;
    if (query->json->parts.count > 1)
        import_error(t->importer, operand->key_span, "`%s` must be its object's only key", name);
    if (is_among(name, "$equals $contains")) {
        place.is_exact = same_text(name, "$equals");
        return read_query(t, operand, place);
    }
    if (!same_text(name, "$and")) place.subject = NULL;
    if (is_among(name, "$not $find")) {
        query->kind = same_text(name, "$not") ? WANTS_NOT : WANTS_INSIDE;
        add_query_part(t, query, operand, place);
    } else if (!same_text(name, "$test")) {
        query->kind = same_text(name, "$and") ? WANTS_ALL : WANTS_ANY;
        if (operand->kind != SCRIPT_ARRAY || !operand->parts.count)
            import_error(t->importer, operand->span, "`%s` needs a list of queries", name);
        VEC_EACH (clause, operand->parts) add_query_part(t, query, *clause, place);
    } else if (operand->kind == SCRIPT_STRING) {
        query->kind = WANTS_TEST;
        query->test = translate_test(t, operand);
    } else {
        import_error(t->importer, operand->span, "`$test` must be a string");
    }
    return query;
}

static LabelQuery *read_query(Translator *t, const Script *json, Place place) {
    static const char *const OPERATORS[] = {"$equals", "$contains", "$not", "$and",
                                            "$or",     "$find",     "$test"};
    LabelQuery *query = ARENA_NEW(t->arena, LabelQuery);
    *query = (LabelQuery){.json = json, .nickname = place.nickname, .is_exact = place.is_exact};
    if (json->kind == SCRIPT_STRING) {
        query->kind = WANTS_STRING;
        query->pattern = translate_pattern(t, json->text, true, NULL, json->span);
        learn_kind(t, query, place.subject, MAY_BE_STRING);
    } else if (json->kind == SCRIPT_ARRAY) {
        query->kind = WANTS_LIST;
        learn_kind(t, query, place.subject, MAY_BE_LIST);
        for (size_t i = 0; i < json->parts.count; i++) {
            if (query->subject)
                place.subject =
                    phrase(t, MAY_BE_ANYTHING, GRIP_ATOM, "%s[%zu]", query->subject->text, i);
            add_query_part(t, query, script_part(json, i), place);
        }
    } else if (json->kind == SCRIPT_OBJECT) {
        for (size_t i = 0; i < sizeof OPERATORS / sizeof *OPERATORS; i++)
            if (operand_of(json, OPERATORS[i]))
                return read_operator(t, query, operand_of(json, OPERATORS[i]), place);
        read_record(t, query, place);
    } else {
        if (script_is_name(json, "null"))
            import_error(t->importer, json->span, "null is not a query");
        learn_kind(t, query, place.subject, scalar_phrase(t, json)->kinds);
    }
    return query;
}

LabelQuery *read_label_query(Translator *t, const Script *json, const char *element) {
    const Phrase *label = phrase(t, MAY_BE_ANYTHING, GRIP_ATOM, "%s", element);
    return read_query(t, json, (Place){label, element, false});
}

static const Phrase *query_phrase(Translator *t, const LabelQuery *query);

static bool needs_a_value(const LabelQuery *query) {
    return query->kind <= WANTS_RECORD;
}

static const Phrase *record_query(Translator *t, const LabelQuery *query) {
    Entries entries = {0};
    bool needs_every_field = true;
    VEC_EACH (part, query->parts) {
        const Phrase *value = query_phrase(t, *part);
        VEC_PUSH(t->arena, entries, (Entry){(*part)->key, value});
        needs_every_field &= needs_a_value(*part);
    }
    const Phrase *record = record_phrase(t, entries);
    if (!query->is_exact) return record;
    if (needs_every_field) return phrase(t, 0, GRIP_ATOM, "exact %s", record->text);
    /* graphgram only counts the fields, so another may stand in for one that is missing. */
    return phrase(t, 0, GRIP_AND, "%s & test(len(it) == %zu)", record->text, entries.count);
}

/* That a field is truthy can be said as a query, which the compiler can often decide beforehand. */
static const Phrase *test_query(Translator *t, const Phrase *test) {
    if (!test->is_from_it || test->kinds != MAY_BE_BOOLEAN)
        return phrase(t, 0, GRIP_ATOM, "test(%s)", test->text);
    const char *text = "truthy";
    for (size_t i = test->path.count; i--;)
        text = arena_format(t->arena, "{%s: %s}", gg_key(t->arena, test->path.items[i]), text);
    return phrase(t, 0, GRIP_ATOM, "%s", text);
}

static const Phrase *string_query(Translator *t, const LabelQuery *query) {
    const StringPattern pattern =
        query->group_names
            ? translate_pattern(t, query->json->text, true, query->group_names, query->json->span)
            : query->pattern;
    if (!pattern.query) return &UNDEFINED_PHRASE;
    Phrase *result =
        phrase(t, 0, pattern.is_alternation ? GRIP_OR : GRIP_ATOM, "%s", pattern.query);
    if (*pattern.query == '"' && is_plain_word(query->json->text))
        result->literal = query->json->text;
    return result;
}

static const Phrase *query_phrase(Translator *t, const LabelQuery *query) {
    switch (query->kind) {
    case WANTS_VALUE: return phrase(t, 0, GRIP_ATOM, "%s", query->json->text);
    case WANTS_STRING: return string_query(t, query);
    case WANTS_RECORD: return record_query(t, query);
    case WANTS_TEST: return test_query(t, query->test);
    case WANTS_NOT:
    case WANTS_INSIDE:
        return phrase(t, 0, GRIP_UNARY, "%s%s", query->kind == WANTS_NOT ? "!" : "find ",
                      gripped(t, query_phrase(t, query->parts.items[0]), GRIP_UNARY));
    default: break;
    }
    const Grip grip = query->kind == WANTS_ALL ? GRIP_AND : GRIP_OR;
    Strings texts = {0};
    VEC_EACH (part, query->parts) {
        const char *text = gripped(t, query_phrase(t, *part), grip);
        VEC_PUSH(t->arena, texts, text);
    }
    if (query->kind == WANTS_LIST)
        return phrase(t, 0, GRIP_ATOM, "[%s]", join_strings(t->arena, texts, ", "));
    return phrase(t, 0, grip, "%s",
                  join_strings(t->arena, texts, grip == GRIP_AND ? " & " : " | "));
}

const char *label_query_text(Translator *t, const LabelQuery *query) {
    return query_phrase(t, query)->text;
}

/* SIZE_MAX if the key is no index. */
static size_t index_in(const char *key) {
    char *end;
    const size_t index = strtoul(key, &end, 10);
    return isdigit((unsigned char)*key) && !*end ? index : SIZE_MAX;
}

static const Phrase *named_group(Translator *t, LabelQuery *query, size_t index, size_t number,
                                 bool is_sure) {
    const size_t count = query->pattern.group_count + 1 + query->pattern.alternative_count;
    if (!query->group_names) query->group_names = ARENA_ARRAY(t->arena, const char *, count);
    if (!query->group_names[index])
        query->group_names[index] =
            name_in_rule(t, arena_format(t->arena, "%s_%zu", query->nickname, number));
    return phrase(t, MAY_BE_STRING | (is_sure ? 0 : MAY_BE_UNDEFINED), GRIP_ATOM, "%s",
                  query->group_names[index]);
}

static const Phrase *group_value(Translator *t, LabelQuery *query, size_t number) {
    const StringPattern *pattern = &query->pattern;
    if (number > pattern->group_count) return &UNDEFINED_PHRASE;
    if (query->subject && pattern->is_whole_string[number]) return query->subject;
    if (number) return named_group(t, query, number, number, pattern->always_takes_part[number]);
    const Phrase *match = &UNDEFINED_PHRASE;
    for (size_t i = 1; i <= pattern->alternative_count; i++)
        match = fallback_phrase(
            t, match,
            named_group(t, query, pattern->group_count + i, 0, i == pattern->alternative_count));
    return match;
}

static LabelQuery *part_at(const LabelQuery *query, const char *key) {
    if (query->kind == WANTS_LIST)
        return index_in(key) < query->parts.count ? query->parts.items[index_in(key)] : NULL;
    VEC_EACH (part, query->parts)
        if (same_text((*part)->key, key)) return *part;
    return NULL;
}

/* Whether its `match` is sure to have this key, and so hides that of an earlier `$and` clause. */
static bool defines_key(const LabelQuery *query, const char *key) {
    if (query->kind == WANTS_LIST || query->kind == WANTS_RECORD) {
        const LabelQuery *part = part_at(query, key);
        return part && part->kind != WANTS_NOT && part->kind != WANTS_TEST;
    }
    if (query->kind == WANTS_ALL)
        VEC_EACH (part, query->parts)
            if (defines_key(*part, key)) return true;
    return false;
}

static const Phrase *match_of(Translator *t, LabelQuery *query, const char **keys, size_t count,
                              bool is_final);

/* The groups of a clause that did not match are `none`. */
static const Phrase *match_of_any(Translator *t, LabelQuery *query, const char **keys, size_t count,
                                  bool is_final) {
    const Phrase *result = &UNDEFINED_PHRASE;
    unsigned kinds = 0;
    for (size_t i = query->parts.count; i--;) {
        const Phrase *value = match_of(t, query->parts.items[i], keys, count, is_final);
        if (!value) return NULL;
        if (value->is_written_out) return untranslated(t, "under `$or`, name one group");
        kinds |= value->kinds;
        Phrase *optional = copy_of_phrase(t, value);
        optional->kinds |= MAY_BE_UNDEFINED;
        result = fallback_phrase(t, optional, result);
    }
    return phrase(t, kinds, result->grip, "%s", result->text);
}

static const Phrase *match_of_all(Translator *t, LabelQuery *query, const char **keys, size_t count,
                                  bool is_final) {
    const Phrase *result = &UNDEFINED_PHRASE;
    for (size_t i = query->parts.count; i-- && (result->kinds & MAY_BE_UNDEFINED);) {
        const Phrase *value = match_of(t, query->parts.items[i], keys, count, is_final);
        if (!value) return NULL;
        result = fallback_phrase(t, result, value);
        if (defines_key(query->parts.items[i], keys[0])) break;
    }
    return result;
}

static const Phrase *all_groups(Translator *t, LabelQuery *query) {
    Entries groups = {0};
    for (size_t i = 0; i <= query->pattern.group_count; i++) {
        const Phrase *group = group_value(t, query, i);
        VEC_PUSH(t->arena, groups, (Entry){NULL, group});
    }
    return list_phrase(t, groups);
}

static const Phrase *match_of(Translator *t, LabelQuery *query, const char **keys, size_t count,
                              bool is_final) {
    switch (query->kind) {
    case WANTS_NOT:
    case WANTS_TEST: return &UNDEFINED_PHRASE;
    case WANTS_INSIDE: return match_of(t, query->parts.items[0], keys, count, is_final);
    case WANTS_ANY: return match_of_any(t, query, keys, count, is_final);
    case WANTS_VALUE:
        if (count) return &UNDEFINED_PHRASE;
        return query->subject
                   ? query->subject
                   : untranslated(t, "under `$or` and `$find` only strings are captured");
    default: break;
    }
    if (!count && !is_final) return NULL;
    if (query->kind == WANTS_STRING)
        return count && !same_text(keys[0], "length") ? group_value(t, query, index_in(keys[0]))
               : count ? phrase(t, MAY_BE_NUMBER, GRIP_ATOM, "%zu", query->pattern.group_count + 1)
                       : all_groups(t, query);
    if (!count) return untranslated(t, "name one of its fields");
    if (query->kind == WANTS_ALL) return match_of_all(t, query, keys, count, is_final);
    LabelQuery *part = part_at(query, keys[0]);
    return part ? match_of(t, part, keys + 1, count - 1, is_final) : &UNDEFINED_PHRASE;
}

const Phrase *match_value(Translator *t, Matched *element, Strings path, bool is_final) {
    return match_of(t, element->query, path.items, path.count, is_final);
}
