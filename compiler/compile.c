#include "compile.h"

#include "emit/emit.h"
#include "meaning/meaning.h"

bool compile(Compilation *result, const char *path, CompileOptions options, FILE *errors) {
    *result = (Compilation){.values = ggrt_new(NULL, NULL)};
    if (!result->values) {
        fputs("ggc: error: out of memory\n", errors);
        return false;
    }
    result->grammar = grammar_read(&result->arena, result->values, path, errors);
    if (!result->grammar || options.check_only) return result->grammar;
    Plan *plan = plan_grammar(&result->arena, result->values, result->grammar, options.rescan);
    result->code = emit_code(plan, options.profile);
    result->header = emit_header(plan);
    return true;
}

void compilation_free(Compilation *compilation) {
    ggrt_free(compilation->values);
    arena_free(&compilation->arena);
}
