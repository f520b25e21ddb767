#include "tools/bundle_files.h"

#include <string.h>

#include "emit/emit.h"
#include "emit/writer.h"
#include "tools/packed_runtime.h"

#define FORMAT(...) arena_format(bundle->arena, __VA_ARGS__)

const char *bundle_mark(Arena *arena, const char *name) {
    return arena_format(arena, "/* %s, from `ggc bundle`, which may replace or remove it. */",
                        name);
}

static void add_file(Bundle *bundle, const char *name, const char *text) {
    const BundleFile file = {name, FORMAT("%s\n%s", bundle_mark(bundle->arena, name), text)};
    VEC_PUSH(bundle->arena, bundle->files, file);
}

/* Gives the runtime's headers their names in a bundle, and puts `after` below the last. */
static const char *with_flat_includes(Bundle *bundle, const char *text, const char *after) {
    static const char begins[] = "\n#include <ggrt";
    const char *rest = strstr(text, begins);
    const char *flat = arena_text(bundle->arena, text, (size_t)(rest - text));
    while (!strncmp(rest, begins, strlen(begins))) {
        rest += strlen(begins);
        const bool is_inner = *rest == '/';
        rest += is_inner;
        const int length = (int)strcspn(rest, ">");
        flat = FORMAT("%s\n#include \"ggrt%s%.*s\"", flat, is_inner ? "_inner_" : "", length, rest);
        rest += length + 1;
    }
    return FORMAT("%s%s%s", flat, after, rest);
}

static void note_words(Bundle *bundle, const char *code) {
    static const char parts[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";
    while (*(code += strcspn(code, parts))) {
        const size_t length = strspn(code, parts);
        table_add(bundle->arena, &bundle->words, code, length);
        code += length;
    }
}

void bundle_add_grammar(Bundle *bundle, const Compilation *compilation) {
    const char *name = FORMAT("%s", compilation->grammar->name), *code = compilation->code;
    VEC_PUSH(bundle->arena, bundle->grammars, name);
    VEC_PUSH(bundle->arena, bundle->mains, main_call(bundle->arena, compilation->grammar));
    bundle->has_map |= compilation->grammar->has_map;
    /* The bundle has one `main` for all its grammars. */
    code = arena_text(bundle->arena, code, (size_t)(strstr(code, "\n#ifndef GG_NO_MAIN\n") - code));
    code = with_flat_includes(bundle, code,
                              FORMAT("\n\n/* Keeps its static names apart in a unity build. */\n"
                                     "#ifdef __cplusplus\nnamespace gg_%s {\n#endif",
                                     name));
    note_words(bundle, code);
    add_file(bundle, FORMAT("%s.c", name), FORMAT("%s\n#ifdef __cplusplus\n}\n#endif\n", code));
    add_file(bundle, FORMAT("%s.h", name), with_flat_includes(bundle, compilation->header, ""));
}

/* C forbids an empty file, hence the header. */
static const char *only_for_programs(Bundle *bundle, const char *code) {
    return FORMAT("#ifdef GG_NO_MAIN\n#include \"ggrt.h\"\n#else\n%s#endif\n", code);
}

static void write_choice_of_grammar(Writer *w, const Bundle *bundle) {
    for (size_t i = 0; i < bundle->grammars.count; i++) {
        cw_open(w, "if (argc > 1 && strcmp(argv[1], \"%s\") == 0)", bundle->grammars.items[i]);
        cw_line(w, "argc--;");
        cw_line(w, "argv++;");
        cw_line(w, "return %s;", bundle->mains.items[i]);
        cw_close(w, "");
    }
    cw_line(w, "const bool helping = argc > 1 && strcmp(argv[1], \"--help\") == 0;");
    cw_line(w, "FILE *stream = helping ? stdout : stderr;");
    cw_line(w,
            "if (!helping) fputs(\"error: the first argument must name a grammar\\n\", stream);");
    cw_line(w, "fprintf(stream, \"Usage: %%s GRAMMAR [OPTION]...\\n\", argc ? argv[0] : \"\");");
    cw_line(w, "fputs(\"\\nGrammars, each with its own --help:\\n\", stream);");
    VEC_EACH (name, bundle->grammars) cw_line(w, "fputs(\"  %s\\n\", stream);", *name);
    cw_line(w, "return helping ? 0 : 2;");
}

static const char *main_text(Bundle *bundle) {
    Writer w = {.out.arena = bundle->arena};
    cw_add(&w, "#include <stdio.h>\n\n#include \"ggrt_inner_generated.h\"\n");
    if (bundle->has_map) cw_add(&w, "#include \"ggrt_inner_map.h\"\n");
    VEC_EACH (name, bundle->grammars) cw_add(&w, FORMAT("#include \"%s.h\"\n", *name));
    cw_blank(&w);
    cw_open(&w, "int main(int argc, char **argv)");
    if (bundle->grammars.count == 1)
        cw_line(&w, "return %s;", bundle->mains.items[0]);
    else
        write_choice_of_grammar(&w, bundle);
    cw_close(&w, "");
    return only_for_programs(bundle, cw_text(&w));
}

static bool is_for_games(const Bundle *bundle, const PackedFile *file) {
    for (const char *const *word = file->wanted_by; *word; word++)
        if (table_find(&bundle->words, *word, strlen(*word))) return true;
    return file->user == FOR_GAMES;
}

void bundle_finish(Bundle *bundle) {
    add_file(bundle, "ggrt_main.c", main_text(bundle));
    for (size_t i = 0; i < PACKED_FILE_COUNT; i++) {
        const PackedFile *file = &PACKED_RUNTIME[i];
        const char *text = (const char *)file->text;
        const bool is_code = strcmp(strrchr(file->name, '.'), ".c") == 0;
        if (is_for_games(bundle, file))
            add_file(bundle, file->name, text);
        else if (file->user == FOR_PROGRAMS || (file->user == FOR_MAP_PROGRAMS && bundle->has_map))
            add_file(bundle, file->name, is_code ? only_for_programs(bundle, text) : text);
    }
}
