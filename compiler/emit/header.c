#include "emit/header.h"

#include "emit/emit.h"
#include "emit/vocabulary.h"

static const char begin_c[] = "#ifdef __cplusplus\nextern \"C\" {\n#endif\n";
static const char end_c[] = "#ifdef __cplusplus\n}\n#endif\n\n";

static void declare_externs(Writer *w, const Grammar *grammar) {
    VEC_EACH (item, grammar->externs) {
        const Extern *host = *item;
        Out types = {.arena = w->out.arena}, names = {.arena = w->out.arena};
        VEC_EACH (argument, host->arguments) {
            out_add(&types, ", ggrt_value");
            out_add(&names, names.length ? ", " : "");
            out_add(&names, *argument);
        }
        cw_comment(w, arena_format(w->out.arena, "The host defines this, for `extern %s(%s)`.",
                                   host->name, out_text(&names)));
        cw_line(w, "ggrt_value %s_%s(ggrt_context *%s);", grammar->name, host->name,
                out_text(&types));
    }
}

static void declare_symbols(Writer *w, const Grammar *grammar) {
    cw_add(w, begin_c);
    cw_line(w, "extern const ggrt_grammar %s_grammar;", grammar->name);
    cw_line(w, "GGRT_API const ggrt_grammar *%s_grammar_address(void);", grammar->name);
    cw_line(w, "GGRT_API int %s_tag_of(const ggrt_value *label);", grammar->name);
    if (grammar->has_map)
        cw_line(w, "GGRT_API const struct ggrt_map *%s_map(ggrt_context *run);", grammar->name);
    declare_externs(w, grammar);
    cw_add(w, end_c);
}

void declare_exports(Writer *w, const Grammar *grammar) {
    declare_symbols(w, grammar);
    cw_open(w, "const ggrt_grammar *%s_grammar_address(void)", grammar->name);
    cw_line(w, "return &%s_grammar;", grammar->name);
    cw_close(w, "");
    cw_blank(w);

    const Strings tags = vocabulary_of(w->out.arena, grammar).tags;
    cw_open(w, "int %s_tag_of(const ggrt_value *label)", grammar->name);
    if (tags.count) {
        cw_open(w, "static const char *const tags[] =");
        VEC_EACH (tag, tags) cw_line(w, "%s,", c_text(w->out.arena, *tag));
        cw_close(w, ";");
    }
    cw_line(w, "return ggrt_tag_among(label, %s, %zu);", tags.count ? "tags" : "NULL", tags.count);
    cw_close(w, "");
    cw_blank(w);
}

void write_notice(Writer *w, const Grammar *grammar) {
    cw_comment(w, arena_format(w->out.arena, "Made by ggc from %s. Change that file, not this one.",
                               file_name(grammar, grammar->sources.items[0])));
}

/* In capitals, with `_` for any byte that an identifier cannot hold. */
static const char *constant_for(Arena *arena, const Grammar *grammar, const char *role,
                                const char *name) {
    char *constant = arena_format(arena, "%s_%s_%.100s", grammar->name, role, name);
    for (char *c = constant; *c; c++)
        if (*c >= 'a' && *c <= 'z')
            *c = (char)(*c - 'a' + 'A');
        else if (!(*c >= 'A' && *c <= 'Z') && !(*c >= '0' && *c <= '9'))
            *c = '_';
    return constant;
}

/* Where several names give one constant, the one in plain lower case keeps it, and the others take
 * the first numbers that are free. */
static const char **constants_for(Arena *arena, const Grammar *grammar, const char *role,
                                  Strings names) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyz0123456789_";
    const char **constants = ARENA_ARRAY(arena, const char *, names.count + 1);
    Table taken = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < names.count; i++) {
            if (constants[i] || (!pass && names.items[i][strspn(names.items[i], plain)])) continue;
            const char *base = constants[i] = constant_for(arena, grammar, role, names.items[i]);
            for (size_t *last = table_find_name(&taken, base);
                 table_find_name(&taken, constants[i]);)
                constants[i] = arena_format(arena, "%s_%zu", base, ++*last + 1);
            *table_name_slot(arena, &taken, constants[i]) = ARENA_NEW(arena, size_t);
        }
    }
    return constants;
}

static void define_constants(Writer *w, const Grammar *grammar) {
    Arena *arena = w->out.arena;
    const Vocabulary words = vocabulary_of(arena, grammar);
    const char **tags = constants_for(arena, grammar, "tag", words.tags);
    cw_comment(w, arena_format(arena, "What %s_tag_of gives. The numbers change with the grammar.",
                               grammar->name));
    cw_open(w, "enum");
    cw_line(w, "%s,", constant_for(arena, grammar, "no", "tag"));
    for (size_t i = 0; i < words.tags.count; i++) cw_line(w, "%s = %zu,", tags[i], i + 1);
    cw_close(w, ";");
    cw_blank(w);

    if (!words.fields.count) return;
    const char **fields = constants_for(arena, grammar, "field", words.fields);
    cw_comment(w, "Keys for ggrt_value_field, ggrt_field_number and ggrt_field_text.");
    for (size_t i = 0; i < words.fields.count; i++) {
        cw_add(w, arena_format(arena, "#define %s ", fields[i]));
        for (const char *c = c_text(arena, words.fields.items[i]); *c; c++)
            cw_add(w, *c == '\n' ? " \\\n" : (char[]){*c, 0});
        cw_add(w, "\n");
    }
    cw_blank(w);
}

const char *emit_header(const Plan *plan) {
    Writer w = {.out.arena = plan->analysis.arena};
    const char *name = plan->grammar->name;
    write_notice(&w, plan->grammar);
    cw_add(&w, arena_format(w.out.arena, "#ifndef GG_%s_H\n#define GG_%s_H\n\n#include <%s>\n\n",
                            name, name, plan->grammar->has_map ? "ggrt_map.h" : "ggrt.h"));
    define_constants(&w, plan->grammar);
    declare_symbols(&w, plan->grammar);
    cw_add(&w, "#endif\n");
    return cw_text(&w);
}
