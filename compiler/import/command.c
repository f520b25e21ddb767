/* ggc import: a grammar of graphgram's or Tracery's as a .gg file. */
#include "import/importer.h"
#include "tools/command_line.h"
#include "tools/paths.h"

extern const Command IMPORT_COMMAND;

enum { OUTPUT, HELP, OPTION_COUNT };

static const ggrt_option OPTIONS[OPTION_COUNT] = {
    [OUTPUT] = {'o', "--output", "FILE.gg", "the grammar to write; default: standard output"},
    [HELP] = HELP_OPTION,
};

static bool holds_field(const Script *list, const char *key) {
    if (!list || list->kind != SCRIPT_ARRAY) return false;
    VEC_EACH (item, list->parts)
        if (script_field(*item, key)) return true;
    return false;
}

/* Tracery's symbols may be called `rules` and `stages` too, but they hold text. */
static bool is_graphgram(const Script *file) {
    const Script *rules = script_field(file, "rules"), *stages = script_field(file, "stages");
    if (holds_field(stages, "rules") || holds_field(rules, "lhs") || holds_field(rules, "rhs"))
        return true;
    const Script *list = rules ? rules : stages;
    if (!list || script_field(file, "origin")) return false;
    return list->kind == SCRIPT_ARRAY
               ? !list->parts.count || script_part(list, 0)->kind != SCRIPT_STRING
               : list->kind != SCRIPT_STRING;
}

/* NULL if it is refused. */
static const Script *read_data(Importer *importer, const char *path) {
    const char *why = NULL;
    Span where = NOWHERE;
    const Source *source = source_read(importer->arena, path, &why, &where);
    if (why) {
        import_error(importer, where, "cannot read %s: %s", path, why);
        return NULL;
    }
    ScriptError error;
    const Script *file = parse_script(importer->arena, source, &error);
    const Script *code = file ? script_code_in(file) : NULL;
    const char first = source->text[strspn(source->text, " \t\r\n")];
    Diagnostic *refusal = NULL;
    if (!file)
        refusal = import_error(importer, error.span, "this is not JSON: %s", error.message);
    else if (code)
        refusal = import_error(importer, code->span, "this is JavaScript, not JSON");
    else if (file->kind != SCRIPT_OBJECT)
        import_error(importer, file->span, "a grammar of graphgram's or Tracery's is an object");
    else if (holds_field(script_field(file, "nodes"), "v"))
        import_error(importer, file->span,
                     "this is a graph, not a grammar: give it to one with -i");
    else
        return file;
    if (code || (first && first != '{'))
        add_help(&importer->errors, refusal,
                 "graphgram writes the JSON of a program: `bin/transform.js -g G.js -C G.json`");
    return NULL;
}

/* NULL if it is refused. */
static const char *translate_file(Arena *arena, const char *path) {
    Importer importer = {.arena = arena,
                         .errors = {.arena = arena, .kind = REMARK_ERROR},
                         .warnings = {.arena = arena, .kind = REMARK_WARNING}};
    const Script *file = read_data(&importer, path);
    const bool from_graphgram = file && is_graphgram(file);
    const char *body =
        file ? (from_graphgram ? import_graphgram : import_tracery)(&importer, file) : "";
    if (importer.errors.list.count) {
        diagnostics_print(&importer.errors, stderr);
        return NULL;
    }
    diagnostics_print(&importer.warnings, stderr);
    Out out = {.arena = arena};

    write_remark(&out, "",
                 arena_format(arena, "Imported from %s, a %s grammar.", base_name(path),
                              from_graphgram ? "graphgram" : "Tracery"));
    VEC_EACH (warning, importer.warnings.list)
        write_remark(&out, "", arena_format(arena, "Warning: %s.", (*warning)->headline.message));
    out_add(&out, body);
    return out_text(&out);
}

static ggrt_exit import(Arena *arena, char **words, bool *wants_help) {
    CommandLine line;
    const ggrt_exit code = read_command_line(arena, &IMPORT_COMMAND, words, &line, wants_help);
    if (code || *wants_help) return code;
    const char *path = sole_grammar(&line), *output = line.given[OUTPUT] ? line.given[OUTPUT] : "-";
    if (!path) return GGRT_EXIT_BAD_USAGE;
    if (!*output) return ggrt_complain(GGRT_EXIT_BAD_USAGE, "--output needs a file's name");
    if (same_file(arena, output, path))
        return ggrt_complain(GGRT_EXIT_BAD_USAGE, "--output %s would overwrite the source %s",
                             output, path);
    const char *text = translate_file(arena, path);
    if (!text) return GGRT_EXIT_BAD_INPUT;
    return ggrt_replace_file(output, text, strlen(text)) ? GGRT_EXIT_DONE : GGRT_EXIT_FAULT;
}

const Command IMPORT_COMMAND = {
    .name = "import",
    .usage = "ggc import GRAMMAR.json -o GRAMMAR.gg",
    .summary = "Translates a grammar of graphgram's or Tracery's.",
    .options = OPTIONS,
    .option_count = OPTION_COUNT,
    .run = import,
};
