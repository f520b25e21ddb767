#include "import/spelling.h"

#include <ctype.h>
#include <stdlib.h>

#include "syntax/built_in.h"

bool is_word_byte(char byte) {
    return byte == '_' || (byte > 0 && isalnum(byte));
}

static size_t plain_word_length(const char *text) {
    size_t length = 0;
    while (is_word_byte(text[length])) length++;
    return length;
}

bool is_plain_word(const char *text) {
    return *text && !isdigit((unsigned char)*text) && !text[plain_word_length(text)];
}

static uint32_t read_code_unit(const char **text) {
    const size_t count = **text == 'x' ? 2 : 4;
    char digits[5] = {0};
    for (size_t i = 0; i < count; i++)
        if (!isxdigit((unsigned char)(digits[i] = (*text)[i + 1]))) return 0;
    *text += count + 1;
    return (uint32_t)strtoul(digits, NULL, 16);
}

uint32_t read_coded_character(const char **text) {
    const uint32_t unit = read_code_unit(text);
    if (unit < 0xd800 || unit > 0xdfff) return unit;
    if (unit > 0xdbff || !begins_with(*text, "\\u")) return 0;
    ++*text;
    const uint32_t low = read_code_unit(text);
    return low < 0xdc00 || low > 0xdfff ? 0 : 0x10000 + ((unit - 0xd800) << 10) + (low - 0xdc00);
}

const char *gg_escaped(Arena *arena, const char *text) {
    static const char SPECIAL[] = "\"\\\n\r\t", LETTERS[] = "\"\\nrt";
    Out out = {.arena = arena};
    for (; *text; text++) {
        const char *special = strchr(SPECIAL, *text);
        if (special)
            out_add(&out, (char[]){'\\', LETTERS[special - SPECIAL], 0});
        else if ((unsigned char)*text < ' ' || *text == 0x7f)
            out_format(&out, "\\u%04x", (unsigned)*text);
        else
            out_add(&out, begins_with(text, "${") ? "\\$" : (char[]){*text, 0});
    }
    return out_text(&out);
}

const char *gg_abutted(Arena *arena, const char *first, const char *second) {
    const int length = (int)strlen(first);
    if (length && first[length - 1] == '$' && *second == '{')
        return arena_format(arena, "%.*s\\$%s", length - 1, first, second);
    return arena_format(arena, "%s%s", first, second);
}

const char *gg_string(Arena *arena, const char *text) {
    return arena_format(arena, "\"%s\"", gg_escaped(arena, text));
}

const char *gg_key(Arena *arena, const char *text) {
    return is_plain_word(text) ? text : gg_string(arena, text);
}

static bool is_gg_keyword(const char *word) {
    return is_among(word, "_ for if in else true false null none iter repeat attempt where weight "
                          "share priority limit group delay let set drop it");
}

const char *gg_title(Arena *arena, const char *text) {
    return is_gg_keyword(text) ? gg_string(arena, text) : gg_key(arena, text);
}

static const char *as_word(Arena *arena, const char *wish) {
    enum { LONGEST = 60 };
    if (is_plain_word(wish)) return wish;
    char *word = arena_alloc(arena, LONGEST + 2), *end = word;
    for (; *wish && end < word + LONGEST; wish++) {
        if (end == word && isdigit((unsigned char)*wish)) *end++ = 'n';
        if (is_word_byte(*wish))
            *end++ = *wish;
        else if (end > word && end[-1] != '_')
            *end++ = '_';
    }
    while (end > word && end[-1] == '_') *--end = 0;
    return *word ? word : "n";
}

const char *gg_fresh_name(Arena *arena, const char *wish, Table *taken, const Table *also_taken) {
    const char *stem = as_word(arena, wish);
    if (is_gg_keyword(stem)) stem = arena_format(arena, "%s_", stem);
    const char *name = stem, *joint = isdigit((unsigned char)stem[strlen(stem) - 1]) ? "_" : "";
    for (unsigned count = 2;
         table_find_name(taken, name) || (also_taken && table_find_name(also_taken, name)); count++)
        name = arena_format(arena, "%s%s%u", stem, joint, count);
    table_add_name(arena, taken, name);
    return name;
}

static const char *pass_code(Arena *arena, Table *names, const char *code);

/* Each returns the end of what it passes, and notes the names in it if `names` is not NULL. */
static const char *pass_string(Arena *arena, Table *names, const char *quote, bool is_regex) {
    const char *text = quote + 1;
    while (*text && *text != '"') {
        if (!is_regex && begins_with(text, "${"))
            text = pass_code(arena, names, text + 2);
        else
            text += *text == '\\' && text[1] ? 2 : 1;
    }
    return text + (*text != 0);
}

/* A string, a word with the `.` or `#` before it, or else one byte. */
static const char *pass_token(Arena *arena, Table *names, const char *code) {
    if (*code == '"') return pass_string(arena, names, code, false);
    if (begins_with(code, "re\"")) return pass_string(arena, names, code + 2, true);
    if (begins_with(code, "...")) return code + 3;
    if (*code == '.' || *code == '#') return code + 1 + plain_word_length(code + 1);
    const size_t length = plain_word_length(code);
    if (length && names && code[length] != ':') table_add(arena, names, code, length);
    return code + (length ? length : 1);
}

/* Up to and including a `}` that closes nothing. */
static const char *pass_code(Arena *arena, Table *names, const char *code) {
    for (int depth = 0; *code && depth >= 0; code = pass_token(arena, names, code))
        depth += (*code == '{') - (*code == '}');
    return code;
}

void note_names_in(Arena *arena, Table *names, const char *code) {
    pass_code(arena, names, code);
}

Strings names_of_module(Arena *arena, const char *name) {
    const BuiltInFile *file = find_built_in(arena_format(arena, BUILT_IN "std/%s.gg", name));
    Strings names = {0};
    for (const char *line = (const char *)file->text; (line = strchr(line, '\n'));) {
        line++;
        if (!begins_with(line, "const ") && !begins_with(line, "def ") &&
            !begins_with(line, "query "))
            continue;
        const char *word = strchr(line, ' ') + 1;
        VEC_PUSH(arena, names, arena_text(arena, word, plain_word_length(word)));
    }
    return names;
}

const char *use_line(Arena *arena, const char *name, const char *code) {
    Table used = {0};
    note_names_in(arena, &used, code);
    const Strings declared = names_of_module(arena, name);
    VEC_EACH (word, declared)
        if (table_find_name(&used, *word)) return arena_format(arena, "use std.%s;\n", name);
    return "";
}

/* The space at which to end a line: as little nested as can be, in the later part of the line. NULL
 * if the code fits or has no such space. */
static const char *find_break(const char *code, size_t room) {
    if (strnlen(code, room + 1) <= room) return NULL;
    const char *best = NULL;
    int depth = 0, best_depth = 0;
    for (const char *at = code; *at && (at <= code + room || !best);
         at = pass_token(NULL, NULL, at)) {
        depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
        if (*at != ' ' || at == code) continue;
        const bool is_arrow = begins_with(at, " -[") || begins_with(at, " ->");
        if (at[-1] != ',' && !is_arrow && !strchr("&|?:+", at[1])) continue;
        if (begins_with(at, " +=")) continue;
        if (!best || best < code + room / 6 || depth <= best_depth) {
            best = at;
            best_depth = depth;
        }
    }
    return best;
}

void write_wrapped(Out *out, const char *lead, const char *indent, const char *code) {
    if (!indent) indent = arena_format(out->arena, "%*s", (int)strlen(lead) + 2, "");
    for (const char *end; (end = find_break(code, LINE_WIDTH - strlen(lead))); lead = indent) {
        out_add(out, lead);
        out_bytes(out, code, (size_t)(end - code));
        out_byte(out, '\n');
        code = end + 1;
    }
    OUT(out, lead, code, "\n");
}

void write_remark(Out *out, const char *indent, const char *text) {
    char *line = arena_text(out->arena, text, strlen(text));
    for (char *byte = line; *byte; byte++)
        if ((unsigned char)*byte < ' ') *byte = ' ';
    for (const size_t room = LINE_WIDTH - strlen(indent) - 3; *line;) {
        size_t length = strlen(line);
        if (length > room) {
            for (length = room; length && line[length] != ' ';) length--;
            if (!length) length = strcspn(line + 1, " ") + 1;
        }
        out_format(out, "%s// %.*s\n", indent, (int)length, line);
        line += length + (line[length] == ' ');
    }
}
