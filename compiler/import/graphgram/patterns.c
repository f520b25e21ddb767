/* JavaScript's regular expressions as queries.
 *
 * graphgram puts `^` and `$` round a string's text, with no group. So in `a|b|c` only the first
 * alternative is tied to the start, and only the last to the end. */
#include <ctype.h>

#include "core/value/utf8.h"
#include "import/graphgram/translator.h"
#include "meaning/regex.h"

typedef struct Alternative {
    const char *text;
    bool at_start, at_end;
} Alternative;

typedef struct PatternReader {
    Translator *t;
    const char *at;
    const char *const *names;
    StringPattern *result;
    const char *problem;
    const char *first_group, *after_first_group; /* in the source */
} PatternReader;

static void add_literal(Out *out, uint32_t code_point, const char *special) {
    static const char CONTROLS[] = "\n\r\t\f\v", LETTERS[] = "nrtfv";
    char text[6] = {'\\'};
    const char *control = code_point < ' ' ? strchr(CONTROLS, (int)code_point) : NULL;
    const bool is_special = code_point < 0x80 && strchr(special, (int)code_point);
    if (control)
        text[1] = LETTERS[control - CONTROLS];
    else
        ggrt_utf8_encode(code_point, text + is_special);
    out_add(out, text);
}

static uint32_t take_character(PatternReader *reader) {
    uint32_t code_point = 0;
    reader->at += ggrt_utf8_decode(reader->at, strnlen(reader->at, 4), &code_point);
    return code_point;
}

static void read_backslash(PatternReader *reader, Out *out, bool in_class) {
    const char letter = *++reader->at;
    if (letter && strchr("dDwWsSnrtfv", letter)) {
        out_add(out, (char[]){'\\', *reader->at++, 0});
        return;
    }
    const bool is_coded = letter == 'u' || letter == 'x';
    const uint32_t code_point =
        is_coded ? read_coded_character(&reader->at) : take_character(reader);
    if (!code_point || (letter && strchr("0123456789bBck", letter)))
        reader->problem = arena_format(reader->t->arena, "the language has no `\\%c`", letter);
    else
        add_literal(out, code_point, in_class ? "\\\"[]^-" : "\\\"[](){}.*+?|^$");
}

static void read_class(PatternReader *reader, Out *out) {
    if (begins_with(reader->at, "[^]")) {
        reader->at += 3;
        out_add(out, ".");
        return;
    }
    out_add(out, "[");
    if (*++reader->at == ']') reader->problem = "`[]` matches nothing";
    while (*reader->at && *reader->at != ']') {
        if (*reader->at == '\\')
            read_backslash(reader, out, true);
        else
            add_literal(out, take_character(reader), "\"[");
    }
    if (*reader->at) out_byte(out, *reader->at++);
}

static const char *read_sequence(PatternReader *reader, int depth);

static void read_group(PatternReader *reader, Out *out, int depth) {
    const char *start = reader->at++;
    const bool is_named = begins_with(reader->at, "?<") && is_word_byte(reader->at[2]);
    size_t number = 0;
    if (is_named || *reader->at != '?') {
        if (is_named) reader->at += strcspn(reader->at, ">") + (strchr(reader->at, '>') != NULL);
        number = ++reader->result->group_count;
    } else if (begins_with(reader->at, "?:")) {
        reader->at += 2;
    } else {
        reader->problem = "the language has no look-around";
    }
    const char *name = number && reader->names ? reader->names[number] : NULL;
    out_add(out, name ? arena_format(out->arena, "(?<%s>", name) : "(");
    for (bool goes_on = true; goes_on && !reader->problem;) {
        out_add(out, read_sequence(reader, depth + 1));
        goes_on = *reader->at == '|';
        if (*reader->at) out_byte(out, *reader->at++);
    }
    if (!number) return;
    reader->result->always_takes_part[number] =
        !depth && !(*reader->at && strchr("?*{", *reader->at));
    if (number > 1) return;
    reader->first_group = start;
    reader->after_first_group = reader->at;
}

static bool ends_alternative(const char *text) {
    text += strspn(text, "$");
    return !*text || *text == '|';
}

static const char *read_sequence(PatternReader *reader, int depth) {
    enum { MAX_GROUP_DEPTH = 100 };
    Out out = {.arena = reader->t->arena};
    if (depth > MAX_GROUP_DEPTH) reader->problem = "its groups pass the limit of nesting 100";
    while (!reader->problem && *reader->at && *reader->at != '|' &&
           !(depth ? *reader->at == ')' : ends_alternative(reader->at))) {
        switch (*reader->at) {
        case '\\': read_backslash(reader, &out, false); break;
        case '[': read_class(reader, &out); break;
        case '(': read_group(reader, &out, depth); break;
        case '^':
        case '$': reader->problem = "`^` and `$` may only stand at its ends"; break;
        case '.':
            reader->at++;
            out_add(&out, reader->t->has_line_breaks ? "[^\\n\\r]" : ".");
            break;
        default: add_literal(&out, take_character(reader), "\"");
        }
    }
    return out_text(&out);
}

/* Alternatives that may begin anywhere share one lazy `.*?`, which finds the leftmost match. */
static const char *combined(Arena *arena, const Alternative *alternatives, size_t count,
                            const char *const *names) {
    Strings tied = {0}, free = {0};
    for (size_t i = 0; i < count; i++) {
        const Alternative alternative = alternatives[i];
        const char *text = alternative.text;
        if (names && names[i]) text = arena_format(arena, "(?<%s>%s)", names[i], text);
        if (!alternative.at_end) text = arena_format(arena, "%s.*", text);
        if (alternative.at_start)
            VEC_PUSH(arena, tied, text);
        else if (names)
            VEC_PUSH(arena, free, text);
        else
            VEC_PUSH(arena, tied, arena_format(arena, ".*%s", text));
    }
    if (free.count)
        VEC_PUSH(arena, tied, arena_format(arena, ".*?(%s)", join_strings(arena, free, "|")));
    return join_strings(arena, tied, "|");
}

/* `"a" | "b"` for `a|b`, or NULL if the expression does more than list strings. */
static const char *as_strings(Arena *arena, const char *regex, bool *is_alternation) {
    Strings strings = {0};
    for (Out string = {.arena = arena};; regex++) {
        if (*regex && strchr("[](){}.*+?", *regex)) return NULL;
        if (*regex && *regex != '|') {
            if (*regex == '\\' && isalpha((unsigned char)*++regex)) return NULL;
            out_byte(&string, *regex);
            continue;
        }
        VEC_PUSH(arena, strings, gg_string(arena, out_text(&string)));
        if (!*regex) break;
        string = (Out){.arena = arena};
    }
    *is_alternation = strings.count > 1;
    return join_strings(arena, strings, " | ");
}

StringPattern translate_pattern(Translator *t, const char *source, bool is_anchored,
                                const char *const *names, Span span) {
    const size_t most = strlen(source) + 2;
    StringPattern result = {.always_takes_part = ARENA_ARRAY(t->arena, bool, most),
                            .is_whole_string = ARENA_ARRAY(t->arena, bool, most)};
    PatternReader reader = {.t = t, .at = source, .names = names, .result = &result};
    VEC(Alternative) alternatives = {0};
    do {
        Alternative next = {.at_start = *reader.at == '^' || (is_anchored && !alternatives.count)};
        reader.at += strspn(reader.at, "^");
        next.text = read_sequence(&reader, 0);
        next.at_end = *reader.at == '$' || (is_anchored && !*reader.at);
        reader.at += strspn(reader.at, "$");
        VEC_PUSH(t->arena, alternatives, next);
    } while (!reader.problem && *reader.at++);

    const bool is_whole = is_anchored && alternatives.count == 1;
    for (size_t i = 1; i <= result.group_count; i++) result.always_takes_part[i] &= is_whole;
    result.alternative_count = alternatives.count;
    result.is_whole_string[0] = is_whole;
    result.is_whole_string[1] =
        is_whole && reader.first_group == source && !*reader.after_first_group;
    const char *regex = combined(t->arena, alternatives.items, alternatives.count,
                                 names ? names + result.group_count + 1 : NULL);
    RegexError error;
    if (!reader.problem && !regex_compile(t->arena, regex, strlen(regex), &error))
        reader.problem = error.message;
    if (reader.problem) {
        import_error(t->importer, span, "cannot translate the regular expression `%s`: %s", source,
                     reader.problem);
        return result;
    }
    if (result.is_whole_string[1] && !names)
        regex = arena_text(t->arena, regex + 1, strlen(regex) - 2);
    result.query = as_strings(t->arena, regex, &result.is_alternation);
    if (!result.query) result.query = arena_format(t->arena, "re\"%s\"", regex);
    return result;
}
