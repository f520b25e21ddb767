/* Queries as tests of a value, and as classes of labels: see Note [Label classes]. */
#include <inttypes.h>

#include "emit/emitter.h"
#include "ggrt/search.h"

/* Every label has a row this long at most. Queries beyond it are tested each time. */
enum { MOST_CLASSES = 4 * GGRT_CLASSES_IN_WORD };

static const char *function_for(Emitter *e, const Query *query, const Locals *groups);

static const char *hint_for_query(Emitter *e, const Query *query) {
    if (query->name) return query->name;

    switch (query->kind) {
    case QUERY_EQUAL: return hint_for(e, query->value);
    case QUERY_NOT: return FORMAT("not_%.30s", hint_for_query(e, query->parts.items[0]));
    case QUERY_AND:
    case QUERY_OR: return hint_for_query(e, query->parts.items[0]);
    case QUERY_RECORD:
        for (size_t i = 0; i < query->keys.count; i++)
            if (strcmp(ggrt_bytes(query->keys.items[i]), "type") == 0)
                return hint_for_query(e, query->parts.items[i]);
        return query->keys.count ? FORMAT("with_%.30s", ggrt_bytes(query->keys.items[0]))
                                 : "record";
    case QUERY_SOME: return "labelled";
    default: return "like";
    }
}

static void gather_groups(Emitter *e, const Query *query, Locals *groups) {
    if (query->kind == QUERY_NOT) return;
    VEC_EACH (group, query->captures)
        if (*group && !has_local(groups, *group)) VEC_PUSH(e->arena, *groups, *group);
    VEC_EACH (part, query->parts) gather_groups(e, *part, groups);
}

static size_t group_number(const Locals *groups, const Local *group) {
    size_t number = 0;
    while (number < groups->count && groups->items[number] != group) number++;
    return number;
}

/* `groups`, or NULL if the query binds none of them. */
static const Locals *groups_within(Emitter *e, const Query *query, const Locals *groups) {
    Locals own = {0};
    if (groups) gather_groups(e, query, &own);
    return own.count ? groups : NULL;
}

static void add_unbindings(Emitter *e, Strings *tests, const Query *query, const Locals *groups) {
    Locals own = {0};
    if (groups) gather_groups(e, query, &own);
    VEC_EACH (group, own)
        VEC_PUSH(e->arena, *tests,
                 FORMAT("ggrt_unbind(&groups[%zu])", group_number(groups, *group)));
}

/* A test that reads `value` once, and needs no parentheses beside `&&`. */
static const char *test_once(Emitter *e, const Query *query, const char *value,
                             const Locals *groups) {
    groups = groups_within(e, query, groups);
    if (query->kind == QUERY_SOME) return FORMAT("%s.kind != GGRT_NONE", value);
    if (query->kind == QUERY_EQUAL)
        return FORMAT("ggrt_equal(%s, %s)", value, value_code(e, query->value));
    if (query->kind == QUERY_REGEX && !groups && query->regex->prefix)
        return FORMAT("ggrt_begins_with(%s, %s, %zu, %d)", value,
                      c_text(e->arena, query->regex->prefix), strlen(query->regex->prefix),
                      query->regex->needs_more);
    if (query->kind == QUERY_REGEX && !groups)
        return FORMAT("ggrt_regex_match(run, &%s, %s, NULL)", constant_regex(e, query->regex),
                      value);
    return FORMAT("%s(run, %s%s)", function_for(e, query, groups), value, groups ? ", groups" : "");
}

static void add_chain(Emitter *e, Queries *chain, Query *query, QueryKind kind) {
    if (query->kind != kind)
        VEC_PUSH(e->arena, *chain, query);
    else
        VEC_EACH (part, query->parts) add_chain(e, chain, *part, kind);
}

static const char *test_chain(Emitter *e, const Query *query, const Locals *groups) {
    Queries chain = {0};
    Strings tests = {0};
    VEC_EACH (part, query->parts) add_chain(e, &chain, *part, query->kind);
    for (size_t i = 0; i < chain.count; i++) {
        Strings steps = {0};
        if (i && query->kind == QUERY_OR) add_unbindings(e, &steps, chain.items[i - 1], groups);
        const char *test = test_once(e, chain.items[i], "value", groups);
        VEC_PUSH(e->arena, steps, test);
        VEC_PUSH(e->arena, tests,
                 steps.count > 1 ? FORMAT("(%s)", join_strings(e->arena, steps, " && ")) : test);
    }
    return join_strings(e->arena, tests, query->kind == QUERY_OR ? " || " : " && ");
}

static bool is_text(const Query *query) {
    return query->kind == QUERY_EQUAL && query->value.kind == GGRT_STRING;
}

static const char *test_members(Emitter *e, const Query *query, const Locals *groups) {
    const bool is_list = query->kind == QUERY_LIST;
    Strings tests = {0}, present = {0};
    /* Only a record has a field that is a string. */
    if (is_list || !query->parts.count || !is_text(query->parts.items[0]))
        VEC_PUSH(e->arena, tests,
                 is_list ? "value.kind == GGRT_LIST" : "value.kind == GGRT_RECORD");
    if (is_list)
        VEC_PUSH(e->arena, tests, FORMAT("value.as.object->length == %zu", query->parts.count));
    for (size_t i = 0; i < query->parts.count; i++) {
        const char *member =
            is_list ? FORMAT("ggrt_items(value.as.object)[%zu]", i)
                    : FORMAT("ggrt_get(value, %s)", constant_key(e, query->keys.items[i]));
        const Query *part = query->parts.items[i];
        const char *test =
            !is_list && is_text(part)
                ? FORMAT("ggrt_field_is(value, %s, %s)", constant_key(e, query->keys.items[i]),
                         constant_key(e, part->value.as.object))
                : test_once(e, part, member, groups);
        VEC_PUSH(e->arena, tests, test);
        if (query->exact) VEC_PUSH(e->arena, present, FORMAT("(%s.kind != GGRT_NONE)", member));
    }
    if (query->exact)
        VEC_PUSH(e->arena, tests,
                 FORMAT("(int)value.as.object->length == %s",
                        present.count ? join_strings(e->arena, present, " + ") : "0"));
    return join_strings(e->arena, tests, " && ");
}

static const char *match_with_groups(Emitter *e, const Query *query, const Locals *groups) {
    const char *found = local_name(e, "found");
    cw_line(body(e), "ggrt_value %s[%zu];", found, query->captures.count);
    cw_line(body(e), "if (!ggrt_regex_match(run, &%s, value, %s)) return false;",
            constant_regex(e, query->regex), found);
    for (size_t i = 0; i < query->captures.count; i++)
        if (query->captures.items[i])
            cw_line(body(e), "if (%s[%zu].kind != GGRT_NONE) groups[%zu] = %s[%zu];", found, i,
                    group_number(groups, query->captures.items[i]), found, i);
    return "true";
}

/* `find` tries its query at each depth, and what a failed try bound must not stay. */
static const char *try_function(Emitter *e, const Query *query, const Locals *groups) {
    Writer *w = begin_function(e);
    add_parameter(e, "ggrt_value", "value");
    add_parameter(e, "ggrt_value *", "groups");
    Strings steps = {0};
    add_unbindings(e, &steps, query, groups);
    const char *test = test_once(e, query, "value", groups);
    VEC_PUSH(e->arena, steps, test);
    cw_line(w, "return %s;", join_strings(e->arena, steps, " && "));
    const char *name = global_name(e, "tries_%s", hint_for_query(e, query));
    end_function(e, NULL, "static bool", name);
    return name;
}

static const char *test_likeness(Emitter *e, const Query *query) {
    const char *guard = query->is_quiet ? declare_guard(e) : NULL;
    const char *test = FORMAT("ggrt_like(value, %s)", as_value(e, emit_expr(e, query->expr)));
    return guard ? FORMAT("ggrt_passes(run, %s, %s)", guard, test) : test;
}

static const char *test_value(Emitter *e, const Query *query, const Locals *groups) {
    switch (query->kind) {
    case QUERY_LIKE: return test_likeness(e, query);
    case QUERY_TEST: bind(e, query->it, "value"); return emit_condition(e, query->expr).text;
    case QUERY_RECORD:
    case QUERY_LIST: return test_members(e, query, groups);
    case QUERY_FIND:
        return FORMAT("ggrt_find_within(run, value, %s, %s)",
                      try_function(e, query->parts.items[0], groups), groups ? "groups" : "NULL");
    case QUERY_NOT: return FORMAT("!(%s)", test_once(e, query->parts.items[0], "value", NULL));
    case QUERY_AND:
    case QUERY_OR: return test_chain(e, query, groups);
    default:
        return groups ? match_with_groups(e, query, groups) : test_once(e, query, "value", NULL);
    }
}

/* With `groups`, the function also binds them, in an array of that order. */
static const char *function_for(Emitter *e, const Query *query, const Locals *groups) {
    const char *unshared = NULL;
    const char **name =
        groups ? &unshared : written_for(e, query_code_key(e->analysis, query), "query");
    if (*name) return *name;
    Writer *w = begin_function(e);
    add_parameter(e, "ggrt_value", "value");
    if (groups) add_parameter(e, "ggrt_value *", "groups");
    const char *test = test_value(e, query, groups);
    cw_line(w, "return %s;", test);
    *name = global_name(e, "%s_%s", groups ? "binds" : "matches", hint_for_query(e, query));
    end_function(e, quote(e, query->span, cite(e, query->span, "a query:")), "static bool", *name);
    return *name;
}

const char *query_function(Emitter *e, const Query *query) {
    return function_for(e, query, NULL);
}

size_t class_words(const Emitter *e) {
    return e->classes.count ? (e->classes.count + GGRT_CLASSES_IN_WORD - 1) / GGRT_CLASSES_IN_WORD
                            : 1;
}

const char *class_function(Emitter *e, const Query *query) {
    const char **name = written_for(e, query_code_key(e->analysis, query), "class");
    if (*name) return *name;
    const char *test = query_function(e, query);
    Writer *w = begin_function(e);
    const char *label = local_name(e, "label");
    add_parameter(e, "ggrt_label", label);
    if (e->classes.count < MOST_CLASSES) {
        cw_line(w, "return ggrt_in_class(run, %s, class_words, %zu, %s);", label, e->classes.count,
                test);
        VEC_PUSH(e->arena, e->classes, query);
    } else {
        cw_line(w, "return %s != GGRT_DEAD && %s(run, run->labels.values[%s]);", label, test,
                label);
    }
    *name = global_name(e, "is_%s", hint_for_query(e, query));
    end_function(e, NULL, "GGRT_WARM bool", *name);
    return *name;
}

const char *class_test(Emitter *e, const Query *query, const char *label) {
    if (!query) return FORMAT("ggrt_is_alive(%s)", label);
    return FORMAT("%s(run, %s)", class_function(e, query), label);
}

/* A class is worked out once, so this costs a test of a bit unless there is a fault. */
Code after_faults_of(Emitter *e, const Query *query, Code search) {
    if (!query) return search;
    for (size_t i = query->parts.count; i--;)
        search = after_faults_of(e, query->parts.items[i], search);
    if (!query->is_quiet) return search;
    Query *loud = ARENA_NEW(e->arena, Query);
    *loud = *query;
    loud->is_quiet = false;
    search.text = FORMAT("((void)%s, %s)", class_test(e, loud, "GGRT_UNLABELLED"), search.text);
    search.is_compound = false;
    return with_effects(e, search, true);
}

const char *heritage_arguments(Emitter *e, const Expr *label) {
    Heritage heritage = {.known = known_of(e->analysis, label)};
    /* `--rescan` is what the rest is checked against, so it takes nothing for granted. */
    if (!heritage.known || e->plan->rescan) return "NULL, 0";
    const Element *base = base_of(e->analysis, label, &heritage.written);
    heritage.name = global_name(e, "heritage_%u", span_line(label->span));
    VEC_PUSH(e->arena, e->heritages, heritage);
    return FORMAT("%s, %s", heritage.name, base ? label_of(e, base) : "0");
}

void emit_heritages(Emitter *e) {
    VEC_EACH (heritage, e->heritages) {
        uint64_t words[MOST_CLASSES / GGRT_CLASSES_IN_WORD][2] = {{0}};
        for (size_t i = 0; i < e->classes.count; i++) {
            const Verdict verdict = judge(e->analysis, heritage->known, e->classes.items[i]);
            if (verdict != MAYBE || query_ignores(e->classes.items[i], &heritage->written))
                words[i / GGRT_CLASSES_IN_WORD][verdict == MAYBE] |=
                    (uint64_t)(verdict == NEVER ? 1 : 3) << i % GGRT_CLASSES_IN_WORD * 2;
        }
        Strings items = {0};
        for (size_t word = 0; word < class_words(e); word++)
            VEC_PUSH(e->arena, items,
                     FORMAT("0x%" PRIx64 "U, 0x%" PRIx64 "U", words[word][0], words[word][1]));
        cw_line(&e->constants, "static const uint64_t %s[] = {%s};", heritage->name,
                join_strings(e->arena, items, ", "));
    }
}

static void bind_groups_of(Emitter *e, const Element *element, const Locals *wanted) {
    Locals groups = {0};
    gather_groups(e, element->query, &groups);
    const char *array = local_name(e, "groups");
    if (groups.count) {
        const char **binder = written_for(e, element, "binder");
        if (!*binder) *binder = function_for(e, element->query, &groups);
        cw_line(body(e), "ggrt_value %s[%zu] = {{GGRT_NONE, {NULL}}};", array, groups.count);
        cw_line(body(e), "%s(run, run->labels.values[%s], %s);", *binder, label_of(e, element),
                array);
        with_effects(e, (Code){0}, true);
    }
    VEC_EACH (group, *wanted)
        if ((*group)->captured_from == element)
            bind(e, *group,
                 has_local(&groups, *group)
                     ? FORMAT("%s[%zu]", array, group_number(&groups, *group))
                     : "ggrt_none()");
}

void bind_groups(Emitter *e, const Locals *locals) {
    VEC_EACH (local, *locals)
        if ((*local)->captured_from && !bound_name(e, *local))
            bind_groups_of(e, (*local)->captured_from, locals);
}
