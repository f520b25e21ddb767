/* A grammar of Tracery's as `text` declarations. Its rules are cut up as Tracery 2 cuts them. */
#include "import/importer.h"

enum { MAX_NESTING = 50 };

typedef struct Tracer {
    Importer *importer;
    Arena *arena;
    Table names, taken; /* a symbol's name in the language; every name */
    Table defined;      /* the symbols that have rules or are saved */
    Strings saved_only;
    bool is_surveying; /* the first pass only finds what is saved */
    Span rule;
    int depth;
} Tracer;

typedef enum SectionKind { SECTION_TEXT, SECTION_TAG, SECTION_ACTION } SectionKind;

typedef struct Section {
    SectionKind kind;
    const char *text;
} Section;
typedef VEC(Section) Sections;

static const struct {
    const char *modifier, *function;
} MODIFIERS[] = {{"a", "a"},
                 {"s", "plural"},
                 {"firstS", "plural_first"},
                 {"ed", "past"},
                 {"capitalize", "capitalize"},
                 {"capitalizeAll", "capitalize_all"},
                 {"inQuotes", "in_quotes"},
                 {"comma", "comma"}};

static const char RESERVED[] = "capitalize replace save forget exists count collect";

static void warn(Tracer *tracer, const char *message) {
    if (!tracer->is_surveying) import_warning(tracer->importer, tracer->rule, message);
}

static Strings split_at(Arena *arena, const char *text, const char *separator) {
    Strings pieces = {0};
    do {
        const size_t length = strcspn(text, separator);
        VEC_PUSH(arena, pieces, arena_text(arena, text, length));
        text += length;
    } while (*text++);
    return pieces;
}

static void add_section(Arena *arena, Sections *sections, SectionKind kind, const char **start,
                        const char *end) {
    if (kind != SECTION_TEXT || end > *start)
        VEC_PUSH(arena, *sections,
                 (Section){kind, arena_text(arena, *start, (size_t)(end - *start))});
    *start = end + 1;
}

static Sections sections_of(Tracer *tracer, const char *rule) {
    Sections sections = {0};
    const char *start = rule, *at = rule;
    int depth = 0;
    bool in_tag = false;
    for (; *at && depth >= 0; at++) {
        if (*at == '\\') {
            at += at[1] != 0;
        } else if (*at == '[') {
            if (!depth++ && !in_tag)
                add_section(tracer->arena, &sections, SECTION_TEXT, &start, at);
        } else if (*at == ']') {
            if (!--depth && !in_tag)
                add_section(tracer->arena, &sections, SECTION_ACTION, &start, at);
        } else if (*at == '#' && !depth) {
            add_section(tracer->arena, &sections, in_tag ? SECTION_TAG : SECTION_TEXT, &start, at);
            in_tag = !in_tag;
        }
    }
    add_section(tracer->arena, &sections, SECTION_TEXT, &start, at);
    if (depth)
        import_error(tracer->importer, tracer->rule,
                     "`%s` has too many `%c`; write `\\\\%c` for one", rule, depth > 0 ? '[' : ']',
                     depth > 0 ? '[' : ']');
    else if (in_tag)
        warn(tracer,
             "a `#` is not closed, and is left out as in Tracery; write `\\\\#` to keep it");
    return sections;
}

static const char *unescaped(Arena *arena, const char *text) {
    char *plain = arena_alloc(arena, strlen(text) + 1), *end = plain;
    for (; *text; text += *text != 0) {
        text += *text == '\\';
        *end++ = *text;
    }
    return plain;
}

static const char *name_of(Tracer *tracer, const char *symbol) {
    void **slot = table_name_slot(tracer->arena, &tracer->names, symbol);
    if (!*slot) {
        const bool is_reserved =
            is_among(symbol, RESERVED) || table_find_name(&tracer->taken, symbol);
        const char *wish = is_reserved ? arena_format(tracer->arena, "%s_", symbol) : symbol;
        *slot =
            copy_of_text(tracer->arena, gg_fresh_name(tracer->arena, wish, &tracer->taken, NULL));
    }
    return *slot;
}

static const char *translate_rule(Tracer *tracer, const char *rule);

static const char *quoted_rule(Tracer *tracer, const char *rule) {
    return arena_format(tracer->arena, "\"%s\"", translate_rule(tracer, rule));
}

/* A rule that is just one tag needs no quotes round it. */
static const char *rule_expression(Tracer *tracer, const char *rule) {
    const char *text = quoted_rule(tracer, rule);
    const bool is_one_tag = *rule == '#' && strchr(rule + 1, '#') == rule + strlen(rule) - 1 &&
                            !strchr(rule, '[') && begins_with(text, "\"${");
    return is_one_tag ? arena_text(tracer->arena, text + 3, strlen(text) - 5) : text;
}

/* Sets `saved` to the name of the symbol if the action saves one. */
static const char *translate_action(Tracer *tracer, const char *action, const char **saved) {
    Arena *arena = tracer->arena;
    const Strings halves = split_at(arena, action, ":");
    if (halves.count == 1)
        return arena_format(arena, "${mute(%s)}", rule_expression(tracer, action));
    if (halves.count > 2)
        warn(tracer, "what follows the second `:` of an action is left out, as in Tracery");
    const char *symbol = halves.items[0], *name = name_of(tracer, symbol);
    if (!table_find_name(&tracer->defined, symbol)) VEC_PUSH(arena, tracer->saved_only, symbol);
    table_add_name(arena, &tracer->defined, symbol);
    if (same_text(halves.items[1], "POP")) return arena_format(arena, "${forget(%s)}", name);
    Strings choices = split_at(arena, halves.items[1], ",");
    VEC_EACH (choice, choices) *choice = rule_expression(tracer, *choice);
    *saved = name;
    return arena_format(arena, "${save(%s, %s)}", name, join_strings(arena, choices, ", "));
}

static const char *modified(Tracer *tracer, const char *value, const char *modifier) {
    Arena *arena = tracer->arena;
    const char *name = arena_text(arena, modifier, strcspn(modifier, "("));
    const char *open = modifier + strlen(name);
    const Strings arguments =
        split_at(arena, *open ? arena_text(arena, open + 1, strcspn(open + 1, ")")) : "", ",");
    for (size_t i = 0; i < sizeof MODIFIERS / sizeof *MODIFIERS; i++)
        if (same_text(name, MODIFIERS[i].modifier))
            return arena_format(arena, "%s(%s)", MODIFIERS[i].function, value);
    if (same_text(name, "replace") && arguments.count >= 2 && *arguments.items[0] &&
        !strpbrk(open, "$\\"))
        return arena_format(arena, "replace(%s, %s, %s)", value,
                            gg_string(arena, arguments.items[0]),
                            gg_string(arena, arguments.items[1]));
    add_help(&tracer->importer->errors,
             import_error(tracer->importer, tracer->rule, "cannot translate the modifier `.%s`",
                          modifier),
             "there are a, s, firstS, ed, capitalize, capitalizeAll, inQuotes, comma and "
             "replace(old,new), with no `$` or `\\`");
    return value;
}

static const char *symbol_value(Tracer *tracer, const char *symbol) {
    if (table_find_name(&tracer->defined, symbol)) return name_of(tracer, symbol);
    warn(tracer,
         arena_format(tracer->arena, "there is no symbol `%s`, so it gives `((%s))` as in Tracery",
                      symbol, symbol));
    return gg_string(tracer->arena, arena_format(tracer->arena, "((%s))", symbol));
}

/* What a tag's actions save is forgotten at its end. */
static const char *translate_tag(Tracer *tracer, const char *tag) {
    Arena *arena = tracer->arena;
    const Sections sections = sections_of(tracer, tag);
    Out before = {.arena = arena}, after = {.arena = arena};
    const char *chain = NULL;
    VEC_EACH (section, sections) {
        const char *saved = NULL;
        if (section->kind != SECTION_TEXT)
            out_add(&before, translate_action(tracer, section->text, &saved));
        else if (chain)
            import_error(tracer->importer, tracer->rule, "the tag `#%s#` names two symbols", tag);
        else
            chain = section->text;
        if (saved) out_format(&after, "${forget(%s)}", saved);
    }
    const Strings words = split_at(arena, chain ? chain : "undefined", ".");
    const char *value = symbol_value(tracer, words.items[0]);
    if (words.count > MAX_NESTING)
        import_error(tracer->importer, tracer->rule, "a tag passes the limit of %d modifiers",
                     MAX_NESTING);
    for (size_t i = 1; i < words.count && !tracer->importer->subject_failed; i++)
        value = modified(tracer, value, words.items[i]);
    return arena_format(arena, "%s${%s}%s", out_text(&before), value, out_text(&after));
}

/* What stands between the quotes of its string. */
static const char *translate_rule(Tracer *tracer, const char *rule) {
    if (tracer->depth == MAX_NESTING)
        import_error(tracer->importer, tracer->rule, "actions pass the limit of nesting %d",
                     MAX_NESTING);
    if (tracer->importer->subject_failed) return "";
    tracer->depth++;
    Out out = {.arena = tracer->arena};
    const Sections sections = sections_of(tracer, rule);
    VEC_EACH (section, sections) {
        const char *saved;
        out_add(&out, section->kind == SECTION_TAG ? translate_tag(tracer, section->text)
                      : section->kind == SECTION_ACTION
                          ? translate_action(tracer, section->text, &saved)
                          : gg_escaped(tracer->arena, unescaped(tracer->arena, section->text)));
    }
    tracer->depth--;
    return out_text(&out);
}

static void write_symbol(Tracer *tracer, Out *out, const Script *symbol) {
    begin_subject(tracer->importer, arena_format(tracer->arena, "symbol `%s`", symbol->key));
    const bool is_list = symbol->kind == SCRIPT_ARRAY;
    Strings choices = {0};
    for (size_t i = 0; i < (is_list ? symbol->parts.count : 1); i++) {
        const Script *rule = is_list ? script_part(symbol, i) : symbol;
        tracer->rule = rule->span;
        if (rule->kind == SCRIPT_STRING) {
            const char *choice = rule_expression(tracer, rule->text);
            VEC_PUSH(tracer->arena, choices, choice);
        } else {
            add_help(&tracer->importer->errors,
                     import_error(tracer->importer, rule->span, "a rule of Tracery's is a string"),
                     "a grammar of graphgram's has `rules` or `stages`");
        }
    }
    const char *name = name_of(tracer, symbol->key);
    const char *list = choices.count ? join_strings(tracer->arena, choices, ", ") : "\"\"";
    const bool fits = strlen(name) + strlen(list) + strlen("text  = ;") <= LINE_WIDTH;
    if (fits) {
        out_format(out, "text %s = %s;\n", name, list);
        return;
    }
    out_format(out, "text %s =\n", name);
    write_wrapped(out, "  ", "  ", arena_format(tracer->arena, "%s;", list));
}

static const char *symbols_of(Tracer *tracer, const Script *file) {
    Out out = {.arena = tracer->arena};
    VEC_EACH (symbol, file->parts) write_symbol(tracer, &out, *symbol);
    if (tracer->saved_only.count)
        out_add(&out,
                "\n// These are saved before they are read; if not, they show as in Tracery.\n");
    VEC_EACH (symbol, tracer->saved_only)
        out_format(&out, "text %s = \"((%s))\";\n", name_of(tracer, *symbol),
                   gg_escaped(tracer->arena, *symbol));
    return out_text(&out);
}

const char *import_tracery(Importer *importer, const Script *file) {
    Arena *arena = importer->arena;
    if (!file->parts.count) {
        import_error(importer, file->span, "the grammar is empty");
        return "";
    }
    Tracer tracer = {.importer = importer, .arena = arena, .is_surveying = true};
    const Strings library = names_of_module(arena, "tracery");
    VEC_EACH (name, library) table_add_name(arena, &tracer.taken, *name);
    VEC_EACH (symbol, file->parts) {
        table_add_name(arena, &tracer.defined, (*symbol)->key);
        name_of(&tracer, (*symbol)->key);
    }
    symbols_of(&tracer, file);
    tracer.is_surveying = false;
    const char *symbols = symbols_of(&tracer, file);
    const char *first = script_field(file, "origin") ? "origin" : script_part(file, 0)->key;
    return arena_format(arena, "%s\nstart \"${%s}\";\n\n%s", use_line(arena, "tracery", symbols),
                        name_of(&tracer, first), symbols);
}
