/* A whole grammar: its declarations and stages. */
#include "import/graphgram/translator.h"

#include "import/graphgram/chains.h"

static const char *const MODULES[] = {"javascript", "slots"};

/* Words that the lexer can take for the start of a search or a query. */
static const char *const BUILT_IN_NAMES[] = {"exists", "count", "collect", "find", "test", "exact"};

const char *name_in_rule(Translator *t, const char *wish) {
    const char *name = gg_fresh_name(t->arena, wish, &t->local_names, &t->global_names);
    table_add_name(t->arena, &t->survey.local_names, name);
    return name;
}

const char *declared_name(Translator *t, const char *keyword, const char *wish, const char *text) {
    const char *name = table_find_name(&t->declared, text);
    if (name) return name;
    name = gg_fresh_name(t->arena, wish, &t->global_names,
                         t->earlier ? &t->earlier->local_names : NULL);
    *table_name_slot(t->arena, &t->declared, text) = arena_text(t->arena, name, strlen(name));
    VEC_PUSH(t->arena, t->declarations, arena_format(t->arena, "%s %s = %s;", keyword, name, text));
    return name;
}

const Phrase *bound_by_let(Translator *t, const char *wish, const Phrase *value) {
    Phrase *name = table_find_name(&t->let_names, value->text);
    if (name) return name;
    name = phrase(t, value->kinds, GRIP_ATOM, "%s", name_in_rule(t, wish));
    name->seems_number = value->seems_number;
    *table_name_slot(t->arena, &t->let_names, value->text) = name;
    VEC_PUSH(t->arena, t->lets, arena_format(t->arena, "let %s = %s", name->text, value->text));
    return name;
}

const Phrase *untranslated(Translator *t, const char *why) {
    const Span span = t->construct->span;
    import_error(t->importer, t->code_string->span, "cannot translate `%.*s`%s%s",
                 (int)(span.end - span.begin), span.source->text + span.begin, why ? ": " : "",
                 why ? why : "");
    return &UNDEFINED_PHRASE;
}

/* The first pass hopes the best, so that `depth + 1` can itself count as a number. */
bool key_seems_numeric(Translator *t, const char *key) {
    return !t->earlier || (table_find_name(&t->earlier->numeric_keys, key) &&
                           !table_find_name(&t->earlier->other_keys, key));
}

static bool has_line_breaks(const Script *json) {
    if (json->kind == SCRIPT_STRING)
        return strpbrk(json->text, "\r\n") || strstr(json->text, "\\n");
    VEC_EACH (part, json->parts)
        if (has_line_breaks(*part)) return true;
    return false;
}

static void begin_rule(Translator *t, const Production *rule) {
    begin_subject(t->importer, rule->subject);
    t->rule = rule;
    t->matched = ARENA_ARRAY(t->arena, Matched, rule->part_count);
    t->local_names = t->known_kinds = t->evaluations = t->let_names = (Table){0};
    t->lets = (Strings){0};
    t->has_changed_label = false;
}

/* A rule of several lines has an empty line on each side. */
static void write_rules(Translator *t, Out *out, const Phase *stage, const char *indent) {
    Table seen = {0}, shared = {0}, limited = {0};
    VEC_EACH (rule, stage->rules) {
        const char *counter = (*rule)->counter;
        table_add_name(t->arena, table_find_name(&seen, counter) ? &shared : &seen, counter);
        if ((*rule)->limit) table_add_name(t->arena, &limited, counter);
    }
    bool was_long = false;
    VEC_EACH (rule, stage->rules) {
        const char *counter = (*rule)->counter;
        const bool is_grouped =
            table_find_name(&shared, counter) && table_find_name(&limited, counter);
        Out lines = {.arena = t->arena};
        begin_rule(t, *rule);
        write_production(t, &lines, indent, is_grouped ? counter : NULL);
        const bool is_long = strchr(out_text(&lines), '\n') != strrchr(out_text(&lines), '\n');
        if (rule != stage->rules.items && (is_long || was_long)) out_add(out, "\n");
        out_add(out, out_text(&lines));
        was_long = is_long;
    }
}

/* It must be unique, and hold no `/` or `#`. */
static const char *stage_title(Translator *t, const Phase *stage, Table *taken) {
    char *stem = stage->name ? arena_format(t->arena, "%s", stage->name)
                             : arena_format(t->arena, "stage_%zu", t->stage);
    for (char *byte = stem; (byte = strpbrk(byte, "/#"));) *byte = '_';
    const char *name = stem;
    size_t *last = table_number(t->arena, taken, stem);
    while (*table_number(t->arena, taken, name))
        name = arena_format(t->arena, "%s_%zu", stem, ++*last);
    *table_number(t->arena, taken, name) = 1;
    return gg_title(t->arena, name);
}

static const char *body_of(Translator *t, const Graphgram *grammar) {
    Out out = {.arena = t->arena};
    begin_subject(t->importer, NULL);
    out_add(&out, "simple;\n");
    const char *start = grammar->start ? data_phrase(t, grammar->start)->text : NULL;
    write_wrapped(&out, "", NULL,
                  arena_format(t->arena, "start %s;", unnamed_node(t->arena, start)));
    if (grammar->limit)
        out_add(&out, arena_format(t->arena, "limit %s;\n", count_text(t, grammar->limit)));
    Table titles = {0};
    VEC_EACH (stage, grammar->stages) {
        out_add(&out, "\n");
        if (grammar->staged)
            out_add(&out, arena_format(t->arena, "stage %s%s%s {\n", stage_title(t, stage, &titles),
                                       stage->limit ? " limit " : "",
                                       stage->limit ? count_text(t, stage->limit) : ""));
        write_rules(t, &out, stage, grammar->staged ? "  " : "");
        if (grammar->staged) out_add(&out, "}\n");
        t->stage++;
    }
    return out_text(&out);
}

static const char *head_of(Translator *t, const Graphgram *grammar, const char *body) {
    Out out = {.arena = t->arena};
    if (grammar->name) {
        const char *name = gg_fresh_name(t->arena, grammar->name, &(Table){0}, NULL);
        const bool needs_prefix = *name == '_' || begins_with(name, "ggrt");
        out_add(&out, arena_format(t->arena, "grammar %s%s;\n", needs_prefix ? "gg_" : "", name));
    }
    for (size_t i = 0; i < sizeof MODULES / sizeof *MODULES; i++)
        out_add(&out, use_line(t->arena, MODULES[i], body));
    if (t->declarations.count) out_add(&out, "\n");
    VEC_EACH (declaration, t->declarations) write_wrapped(&out, "", NULL, *declaration);
    out_add(&out, "\n");
    return out_text(&out);
}

static void reserve_names(Translator *t) {
    for (size_t i = 0; i < sizeof MODULES / sizeof *MODULES; i++) {
        const Strings names = names_of_module(t->arena, MODULES[i]);
        VEC_EACH (name, names) table_add_name(t->arena, &t->global_names, *name);
    }
    for (size_t i = 0; i < sizeof BUILT_IN_NAMES / sizeof *BUILT_IN_NAMES; i++)
        table_add_name(t->arena, &t->global_names, BUILT_IN_NAMES[i]);
    t->slots = names_of_module(t->arena, "slots");
}

const char *import_graphgram(Importer *importer, const Script *file) {
    /* A field that is copied from one that holds text is found out a pass later. A guess that is
     * still wrong after the last can only stop a run. */
    enum { MAX_PASSES = 6 };
    const Graphgram grammar = read_graphgram(importer, file);
    const bool breaks_lines = has_line_breaks(file);
    Survey earlier = {0};
    Arena earlier_arena = {0};
    const char *text = NULL;
    for (int pass = 1; !text; pass++) {
        Arena arena = {0};
        Translator t = {.importer = importer,
                        .arena = &arena,
                        .has_line_breaks = breaks_lines,
                        .earlier = pass > 1 ? &earlier : NULL};
        reserve_names(&t);
        const char *body = body_of(&t, &grammar);
        const bool is_settled = pass > 1 && t.survey.other_keys.count == earlier.other_keys.count;
        if (is_settled || pass == MAX_PASSES || importer->errors.list.count) {
            refuse_changes_to_shared_labels(&t, &grammar);
            text = arena_format(importer->arena, "%s%s", head_of(&t, &grammar, body), body);
        }
        arena_free(&earlier_arena);
        earlier_arena = arena;
        earlier = t.survey;
    }
    arena_free(&earlier_arena);
    return text;
}
