/* Reads a grammar's files, each once, and lists their declarations. */
#include <sys/stat.h>

#include "base/text.h"
#include "meaning/expander.h"
#include "syntax/built_in.h"

bool is_shared(const Form *form) {
    return form->kind <= FORM_PRIMITIVE;
}

const char *path_beside(const Scope *scope, ggrt_value path, Span site) {
    size_t length = 0;
    const char *text = ggrt_text(path, &length);
    if (!text || !length || strlen(text) != length) {
        refuse(scope, site, "%s is not the name of a file", describe(scope, path));
        return NULL;
    }
    return path_from_file(scope->expander->arena, scope->module->source->path, text);
}

const Source *read_file(const Scope *scope, const char *path, Span site) {
    Expander *expander = scope->expander;
    const char *why = NULL;
    Span where = NOWHERE;
    const Source *source = source_read(expander->arena, path, &why, &where);
    if (!source) {
        refuse(scope, site, "cannot read \"%s\": %s", path, why);
    } else if (why) {
        refuse(scope, where, "%s", why);
    } else {
        VEC_PUSH(expander->arena, expander->grammar->sources, source);
        return source;
    }
    return NULL;
}

static Module *open_module(const Scope *scope, const char *path, Span site) {
    Expander *expander = scope->expander;
    struct stat status = {0};
    const BuiltInFile *built_in = find_built_in(path);
    bool exists = built_in || stat(path, &status) == 0;
    uint64_t identity[] = {(uint64_t)status.st_dev, (uint64_t)status.st_ino, (uintptr_t)built_in};
    void **slot =
        table_slot(expander->arena, &expander->modules_by_identity, identity, sizeof identity);
    if (exists && *slot) return *slot;
    const Source *source = read_file(scope, path, site);
    if (!source) return NULL;
    Module *module = ARENA_NEW(expander->arena, Module);
    *slot = module;
    module->source = source;
    module->tree = parse_source(&expander->reader, source);
    VEC_PUSH(expander->arena, expander->modules, module);
    return module;
}

static void refuse_module(const Scope *scope, Span span, const char *name) {
    static const char folder[] = BUILT_IN "std/";
    Arena *arena = scope->expander->arena;
    Diagnostic *error = refuse(scope, span, "the library has no module `%s`", name);
    Strings modules = {0};
    ggrt_suggestion suggestion = ggrt_suggest_for(name);
    for (size_t i = 0; i < BUILT_IN_FILE_COUNT; i++) {
        const char *path = BUILT_IN_FILES[i].path;
        if (!begins_with(path, folder)) continue;
        const char *file = path + strlen(folder);
        const size_t length = strcspn(file, "./");
        if (strcmp(file + length, ".gg") != 0) continue;
        const char *module = arena_format(arena, "std.%.*s", (int)length, file);
        ggrt_suggest_consider(&suggestion, module);
        VEC_PUSH(arena, modules, module);
    }
    add_suggestion(scope->expander->diagnostics, error, suggestion);
    if (!suggestion.best) HELP(scope, error, "it has %s", join_strings(arena, modules, ", "));
}

static const Module *open_library(const Scope *scope, const Form *use) {
    Arena *arena = scope->expander->arena;
    const Word root = use->parts.items[0].word;
    const Span span = span_join(root.span, use->span);
    if (strcmp(root.text, "std") != 0) {
        HELP(scope, refuse(scope, span, "unknown library `%s`", root.text),
             "a file's name goes in quotes: `use \"%s.gg\";`", root.text);
        return NULL;
    }
    const char *name = root.text, *stem = BUILT_IN "std";
    /* A longer name is no module's, and need not be spelled out. */
    for (size_t i = 1; i < use->parts.count && i < 8; i++) {
        name = arena_format(arena, "%s.%s", name, use->parts.items[i].word.text);
        stem = arena_format(arena, "%s/%s", stem, use->parts.items[i].word.text);
    }
    const char *path = arena_format(arena, "%s.gg", stem);
    if (find_built_in(path)) return open_module(scope, path, span);
    refuse_module(scope, span, name);
    return NULL;
}

static const Module *open_used(const Scope *scope, const Form *use) {
    if (!use->term) return open_library(scope, use);
    const char *path = path_beside(scope, use->term->value, use->term->span);
    return path ? open_module(scope, path, use->term->span) : NULL;
}

static void follow_use(const Scope *scope, Module *module, Form *use) {
    const Module *used = open_used(scope, use);
    if (!used) return;
    VEC_EACH (earlier, module->uses)
        if (*earlier == used) return;
    VEC_PUSH(scope->expander->arena, module->uses, used);
    VEC_PUSH(scope->expander->arena, module->use_forms, use);
}

static void check_declared_name(const Scope *scope, const Form *form) {
    const char *name = form->name.text;
    static const struct {
        FormKind kind;
        const char *words, *what;
    } barred[] = {
        {FORM_DEF, "exists count collect", "a def"},
        {FORM_EXTERN, "exists count collect", "an extern"},
        {FORM_TEXT, "exists count collect", "a text"},
        {FORM_BAG, "exists count collect", "a bag"},
        {FORM_PRIMITIVE, "start limit repeat attempt", "a primitive"},
        {FORM_QUERY, "find test", "a query that takes arguments"},
    };
    for (size_t i = 0; i < sizeof barred / sizeof *barred; i++) {
        if (form->kind != barred[i].kind || (form->kind == FORM_QUERY && !form->parts.count))
            continue;
        if (is_among(name, barred[i].words))
            refuse(scope, form->name.span, "`%s` is a keyword that cannot name %s", name,
                   barred[i].what);
    }
}

static void declare(const Scope *scope, Module *module, Form *form) {
    Arena *arena = scope->expander->arena;
    check_declared_name(scope, form);
    void **slot = table_name_slot(arena, &module->by_name, form->name.text);
    Declaration *declaration = *slot;
    if (declaration) {
        refuse_repeat(scope, form->name.span, declaration->form->name.span, "the declaration of",
                      form->name.text);
        declaration->broken = true;
        return;
    }
    *slot = declaration = ARENA_NEW(arena, Declaration);
    declaration->form = form;
    declaration->module = module;
    VEC_PUSH(arena, module->declarations, declaration);
}

static void compile_regex(const Scope *scope, Term *term) {
    Expander *expander = scope->expander;
    const ggrt_object *text = term->value.as.object;
    RegexError error = {0};
    term->regex = regex_compile(expander->arena, ggrt_bytes(text), text->length, &error);
    if (!term->regex) {
        refuse(scope, regex_span(term, error.offset, error.length), "%s", error.message);
        expander->groups_unknown = true;
        return;
    }
    spend(scope, term->span, term->regex->program.op_count);
    VEC_EACH (group, term->regex->groups)
        *table_name_slot(expander->arena, &expander->group_names, group->name) = term;
}

Span regex_span(const Term *regex, size_t offset, size_t length) {
    uint32_t begin = regex->name.span.begin + (uint32_t)(strlen("re\"") + offset);
    return (Span){regex->span.source, begin, begin + (uint32_t)length};
}

bool read_modules(Expander *expander, const char *path) {
    Scope scope = {.expander = expander};
    open_module(&scope, path, NOWHERE);
    for (size_t i = 0; i < expander->modules.count; i++) {
        Module *module = expander->modules.items[i];
        scope.module = module;
        VEC_EACH (form, module->tree.forms)
            if ((*form)->kind == FORM_USE) follow_use(&scope, module, *form);
    }
    if (expander->diagnostics->list.count) return false;

    VEC_EACH (module, expander->modules) {
        VEC_EACH (form, (*module)->tree.forms)
            if ((*form)->kind <= FORM_EXTERN) declare(&scope, *module, *form);
        VEC_EACH (regex, (*module)->tree.regexes)
            if (!expander->halted) compile_regex(&scope, *regex);
    }
    return true;
}
