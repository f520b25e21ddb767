#include "compile.h"

#include "emit/emit.h"
#include "lint/lint.h"
#include "meaning/meaning.h"

bool compile(Compilation *result, const char *path, CompileOptions options, FILE *errors) {
    *result = (Compilation){.values = ggrt_new(NULL, NULL)};
    if (!result->values) {
        fputs("ggc: error: out of memory\n", stderr);
        return false;
    }
    result->grammar = grammar_read(&result->arena, result->values, path, &result->findings);
    if (result->grammar) compile_again(result, options);
    if (errors) diagnostics_print(&result->findings, errors);
    return result->grammar;
}

void compile_again(Compilation *result, CompileOptions options) {
    result->plan = plan_grammar(&result->arena, result->values, result->grammar, options.rescan);
    if (options.lint) lint(result->plan, &result->findings);
    if (options.check_only) return;
    result->code = emit_code(result->plan, options.profile);
    result->header = emit_header(result->plan);
}

void compilation_free(Compilation *compilation) {
    ggrt_free(compilation->values);
    arena_free(&compilation->arena);
}
