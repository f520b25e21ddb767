/* The main file's declarations, and the order of the passes. */
#include "meaning/meaning.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

#include "base/text.h"
#include "meaning/expander.h"

/* `NAME_grammar` would be the runtime's own type. */
#define RUNTIME_PREFIX "ggrt"

static const char *name_from_path(Arena *arena, const char *path) {
    char *name = stem_of_path(arena, path);
    for (char *next = name; *next; next++)
        if (!isascii(*next) || !isalnum(*next)) *next = '_';
    bool usable = isalpha(name[0]) && strcmp(name, RUNTIME_PREFIX) != 0;
    return usable ? name : arena_format(arena, "gg_%s", name);
}

/* The text of a `//` comment; NULL for the other kind. */
static const char *line_comment(Arena *arena, Span comment) {
    const char *text = comment.source->text + comment.begin;
    const char *end = comment.source->text + comment.end;
    if (text[1] != '/') return NULL;
    while (text < end && (*text == '/' || isblank((unsigned char)*text))) text++;
    while (text < end && isblank((unsigned char)end[-1])) end--;
    return arena_text(arena, text, (size_t)(end - text));
}

/* Whether nothing but these characters is in the source from `begin` to `end`. */
static bool has_only(const Source *source, uint32_t begin, uint32_t end, const char *characters) {
    return begin + strspn(source->text + begin, characters) >= end;
}

static const char *comment_about(Arena *arena, const Tree *tree, Span span) {
    const Span *comments = tree->comments.items;
    size_t after = 0;
    for (size_t high = tree->comments.count; after < high;) {
        size_t middle = after + (high - after) / 2;
        if (comments[middle].begin < span.end)
            after = middle + 1;
        else
            high = middle;
    }
    const char *about = NULL;
    if (after < tree->comments.count &&
        has_only(span.source, span.end, comments[after].begin, "; \t"))
        about = line_comment(arena, comments[after]);
    if (!about && after) {
        Span above = comments[after - 1];
        if (span_line(above) + 1 == span_line(span) &&
            has_only(span.source, span_whole_line(above).begin, above.begin, " \t") &&
            has_only(span.source, above.end, span.begin, " \t\r\n"))
            about = line_comment(arena, above);
    }
    return about ? about : "";
}

static void list_declaration(const Scope *scope, Declaration *declaration) {
    Arena *arena = scope->expander->arena;
    Grammar *grammar = scope->expander->grammar;
    const Form *form = declaration->form;
    const char *name = form->name.text;
    if (form->kind == FORM_PARAM) {
        declaration->param = ARENA_NEW(arena, Param);
        *declaration->param =
            (Param){.name = name,
                    .index = grammar->params.count,
                    .about = comment_about(arena, &scope->module->tree, form->span)};
        VEC_PUSH(arena, grammar->params, declaration->param);
    } else if (form->kind == FORM_VAR) {
        declaration->var = add_var(scope, form);
    } else if (form->kind == FORM_EXTERN) {
        Extern *host = declaration->host = ARENA_NEW(arena, Extern);
        *host = (Extern){.name = name, .span = form->span};
        VEC_EACH (formal, form->parts) VEC_PUSH(arena, host->arguments, formal->word.text);
        VEC_PUSH(arena, grammar->externs, host);
        if (is_among(name, "grammar grammar_address tag_of"))
            refuse(scope, form->name.span,
                   "an extern cannot be called `%s`: the generated C defines that name", name);
    }
}

static void evaluate_constants(Expander *expander) {
    Declarations constants = order_constants(expander);
    VEC_EACH (each, constants) {
        Declaration *constant = *each;
        Scope scope = {.expander = expander, .module = constant->module};
        constant->evaluated = !constant->broken && constant_value(&scope, constant->form->term,
                                                                  "a constant", &constant->value);
        constant->broken = !constant->evaluated;
    }
}

static bool read_bound(const Scope *scope, const Term *term, double *bound) {
    ggrt_value value;
    if (!constant_value(scope, term, "a parameter's bound", &value)) return false;
    if (value.kind == GGRT_NUMBER)
        *bound = value.as.number;
    else
        refuse(scope, term->span, "a bound must be a number, not %s", describe(scope, value));
    return value.kind == GGRT_NUMBER;
}

static void settle_param(const Scope *scope, const Form *form, Param *param) {
    Span span = form->term->span;
    param->ranged = form->parts.count &&
                    read_bound(scope, form->parts.items[0].value, &param->low) &&
                    read_bound(scope, form->parts.items[1].value, &param->high);
    if (!constant_value(scope, form->term, "a parameter's default", &param->initial)) return;
    ggrt_value initial = param->initial;
    if (initial.kind == GGRT_NONE)
        refuse(scope, span, "the default of `%s` fixes its type, so it cannot be `none`",
               param->name);
    else if (param->ranged && initial.kind != GGRT_NUMBER)
        refuse(scope, span,
               "the parameter `%s` has a range, so its default must be a number, not %s",
               param->name, describe(scope, initial));
    else if (param->ranged && (initial.as.number < param->low || initial.as.number > param->high))
        refuse(scope, span, "the default of the parameter `%s`, %s, is outside its range %s..%s",
               param->name, describe(scope, initial), describe(scope, ggrt_number(param->low)),
               describe(scope, ggrt_number(param->high)));
}

static void settle_declaration(const Scope *scope, const Declaration *declaration) {
    if (declaration->param) settle_param(scope, declaration->form, declaration->param);
    if (declaration->var) settle_var(scope, declaration->form, declaration->var);
}

static Grid *lower_grid(const Scope *scope, const Term *call) {
    static const Part formals[] = {FORMAL("w"), FORMAL("h"), FORMAL("node"), FORMAL("edge")};
    const Term **arguments = arguments_by_formal(scope, call, (Signature){formals, 4, 4, NOWHERE});
    if (!arguments) return NULL;
    Grid *grid = ARENA_NEW(scope->expander->arena, Grid);
    grid->width = lower(scope, arguments[0]);
    grid->height = lower(scope, arguments[1]);
    Scope cell = framed(scope);
    grid->x = bind_local(&cell, implied_word(scope, "x", call->name.span), "the grid's");
    grid->y = bind_local(&cell, implied_word(scope, "y", call->name.span), "the grid's");
    grid->node = lower(&cell, arguments[2]);
    grid->dir = bind_local(&cell, implied_word(scope, "dir", call->name.span), "the grid's");
    grid->edge = lower(&cell, arguments[3]);
    return grid;
}

static void settle_start(const Scope *scope, const Form *form) {
    Grammar *grammar = scope->expander->grammar;
    Scope inner = placed(scope, "`start`", SEES_RUN | MAY_DRAW);
    const Form *only = form->right.count == 1 ? form->right.items[0] : NULL;
    grammar->start_span = form->span;
    if (only && only->kind == FORM_APPLY && !only->name.text &&
        !strcmp(only->term->name.text, "grid"))
        grammar->grid = lower_grid(&inner, only->term);
    else
        grammar->start = lower_rule(&inner, form, NULL);
}

static void settle_default_start(const Scope *scope) {
    Span span = {scope->module->source, 0, 0};
    Term label = {.kind = TERM_LITERAL,
                  .span = span,
                  .value = ggrt_string(scope->expander->values, "START", strlen("START"))};
    Link node = {.span = span, .label = &label};
    Form *chain = &(Form){.kind = FORM_CHAIN, .span = span, .links = {&node, 1, 1}};
    settle_start(scope, &(Form){.kind = FORM_START, .span = span, .right = {&chain, 1, 1}});
}

static void settle_fallback(const Scope *scope, Span seed) {
    const char *digits = seed.source->text + seed.begin;
    char *end = NULL;
    errno = 0;
    scope->expander->grammar->fallback = strtoull(digits, &end, 10);
    scope->expander->grammar->has_fallback = true;
    if (errno || end != seed.source->text + seed.end)
        refuse(scope, seed, "a seed is written in digits, from 0 to 18446744073709551615");
}

/* The declarations that give no name to the rest of the file. */
static void settle_setting(const Scope *scope, const Form *form) {
    Grammar *grammar = scope->expander->grammar;
    Scope inner;
    switch (form->kind) {
    case FORM_GRAMMAR:
        grammar->name = form->name.text;
        if (!strcmp(grammar->name, RUNTIME_PREFIX))
            refuse(scope, form->name.span,
                   "`" RUNTIME_PREFIX "` is the prefix of the runtime's own symbols");
        break;
    case FORM_START: settle_start(scope, form); break;
    case FORM_SIMPLE: grammar->simple = true; break;
    case FORM_FALLBACK: settle_fallback(scope, form->term->span); break;
    case FORM_RUN_LIMIT:
        inner = placed(scope, "the run's `limit`", SEES_PARAMS);
        grammar->limit = lower(&inner, form->term);
        break;
    case FORM_MAP:
        VEC_EACH (host, grammar->externs)
            if (!strcmp((*host)->name, "map"))
                refuse(scope, (*host)->span,
                       "an extern cannot be called `map` in a grammar that has one");
        expand_map(scope, form);
        break;
    default: break;
    }
}

static void settle_settings(const Scope *scope) {
    static const char *const keywords[] = {
        [FORM_GRAMMAR] = "grammar", [FORM_START] = "start", [FORM_SIMPLE] = "simple",
        [FORM_RUN_LIMIT] = "limit", [FORM_MAP] = "map",     [FORM_FALLBACK] = "fallback"};
    Table settings = {0};
    VEC_EACH (each, scope->module->tree.forms) {
        Form *form = *each;
        if (form->kind == FORM_MEASURE) add_measure(scope, form);
        const char *name = is_declaration(form) ? keywords[form->kind] : NULL;
        if (!name) continue;
        void **slot = table_name_slot(scope->expander->arena, &settings, name);
        const Form *first = *slot;
        if (first)
            refuse_repeat(scope, form->span, first->span, "the declaration", name);
        else
            *slot = form;
        settle_setting(scope, form);
    }
    if (!table_find_name(&settings, "start")) settle_default_start(scope);
}

static void expand(Expander *expander) {
    const Module *module = expander->modules.items[0];
    Scope scope = {.expander = expander, .module = module, .allows = SEES_PARAMS};
    expander->grammar->name = name_from_path(expander->arena, module->source->path);
    expander->grammar->tree = &module->tree;
    VEC_EACH (declaration, module->declarations) list_declaration(&scope, *declaration);
    check_references(expander);
    evaluate_constants(expander);
    VEC_EACH (declaration, module->declarations) settle_declaration(&scope, *declaration);
    settle_settings(&scope);
    expand_stages(&scope);
    lower_symbols(expander);
}

const Grammar *grammar_read(Arena *arena, ggrt_context *values, const char *path,
                            Diagnostics *findings) {
    Diagnostics errors = {.arena = arena}, warnings = {.arena = arena, .kind = REMARK_WARNING};
    Expander expander = {.arena = arena,
                         .values = values,
                         .diagnostics = &errors,
                         .warnings = &warnings,
                         .reader = {.arena = arena, .values = values, .diagnostics = &errors},
                         .grammar = ARENA_NEW(arena, Grammar)};
    if (read_modules(&expander, path)) expand(&expander);
    *findings = errors.list.count ? errors : warnings;
    return errors.list.count ? NULL : expander.grammar;
}
