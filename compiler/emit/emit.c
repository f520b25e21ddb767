/* The generated file as a whole, and its header. */
#include "emit/emit.h"

#include <inttypes.h>

#include "emit/emitter.h"
#include "emit/header.h"
#include "plan/digest.h"

static const char *emit_params(Emitter *e) {
    Strings params = {0};
    VEC_EACH (item, e->grammar->params) {
        const Param *param = *item;
        VEC_PUSH(e->arena, params,
                 FORMAT("{%s, %s, %s, %s, %s, %s}", c_text(e->arena, param->name),
                        constant_initializer(e, param->initial), c_bool(param->ranged),
                        c_number(e->arena, param->low), c_number(e->arena, param->high),
                        c_text(e->arena, param->about)));
    }
    return emit_table(e, "ggrt_param", "params", params);
}

static const char *emit_names(Emitter *e, const char *wanted, const Strings *names) {
    Strings keys = {0};
    VEC_EACH (name, *names) VEC_PUSH(e->arena, keys, constant_name(e, *name));
    return emit_table(e, "ggrt_object *const", wanted, keys);
}

static const char *emit_start(Emitter *e) {
    const RulePlan start = {.rule = e->grammar->start, .name = "start"};
    return start.rule ? emit_rewrite(e, &start, NULL) : emit_grid(e, e->grammar->grid);
}

static void emit_map_function(Emitter *e) {
    const char *steps = emit_map_steps(e);
    include_header(e, "ggrt/map.h");
    cw_open(&e->code, "const struct ggrt_map *%s_map(ggrt_context *run)", e->grammar->name);
    cw_line(&e->code, "return ggrt_make_map(run, &%s_grammar, %s, %s);", e->grammar->name, steps,
            place_of(e, e->grammar->map_span));
    cw_close(&e->code, "");
    cw_blank(&e->code);
}

static void emit_grammar(Emitter *e) {
    const Grammar *grammar = e->grammar;
    number_lines(e);
    const char *limit = emit_run_limit(e), *vars = emit_vars(e), *start = emit_start(e);
    Strings stages = {0};
    VEC_EACH (stage, grammar->stages)
        VEC_PUSH(e->arena, stages, emit_stage(e, &e->plan->stages[(*stage)->index]));
    const char *stage_table = emit_table(e, "ggrt_stage", "stages", stages),
               *program = emit_program(e);
    const char *requirements = emit_requirements(e);
    const char *measures = emit_measures(e), *params = emit_params(e);
    if (grammar->has_map) emit_map_function(e);
    const char *var_names = emit_names(e, "var_names", &e->var_names);
    const char *measure_names = emit_names(e, "measure_names", &e->measure_names);
    const char *labels = emit_table(e, "ggrt_value", "labels", e->labels);
    const char *sources = emit_table(e, "ggrt_source", "sources", e->sources);
    const ggrt_sizes *sizes = &e->plan->sizes;

    Writer *w = &e->code;
    if (e->probes.count)
        cw_line(w, "ggrt_value (*const ggc_probes[])(ggrt_context *, const uint32_t *) = {%s};",
                join_strings(e->arena, e->probes, ", "));
    cw_open(w, "const ggrt_grammar %s_grammar =", grammar->name);
    const char *digest = grammar_digest(e->analysis, grammar);
    cw_line(w, "GGRT_ABI, %s, \"%s\", \"%s\",", c_text(e->arena, grammar->name), digest,
            GGC_VERSION);
    cw_line(w, "\"%s\", /* the release */", release_id(e->analysis, grammar, digest));
    cw_line(w, "%s, %zu,", sources, e->sources.count);
    cw_line(w, "%s, %zu,", params, grammar->params.count);
    cw_line(w, "%s, %zu,", stage_table, stages.count);
    cw_line(w, "%s, %zu,", var_names, e->var_names.count);
    cw_line(w, "%s, %zu,", measure_names, e->measure_names.count);
    cw_line(w, "%s, %zu,", labels, e->labels.count);
    cw_line(w, "{%u, %u, %u, %u, %u, %u, %u, %u, %u, class_words},", sizes->indexes, sizes->degrees,
            sizes->memos, sizes->paths, sizes->lookups, sizes->parkings, sizes->rules,
            sizes->firings, sizes->block_depth);
    cw_line(w, "%s, %s, %s, %s, %s, %" PRIu64 "U,", c_bool(e->plan->rescan),
            c_bool(grammar->simple), c_bool(e->plan->start_draws), c_bool(grammar->has_map),
            c_bool(grammar->has_fallback), grammar->fallback);
    cw_line(w, "%s, %s, %s, %s, %s, %s,", requirements, limit, vars, start, program, measures);
    cw_close(w, ";");
}

static Emitter begin_emitter(Plan *plan) {
    Arena *arena = plan->analysis.arena;
    const Grammar *grammar = plan->grammar;
    Emitter emitter = {.arena = arena,
                       .plan = plan,
                       .grammar = grammar,
                       .analysis = &plan->analysis,
                       .numbers = {.out.arena = arena, .depth = 1},
                       .constants = {.out.arena = arena},
                       .code = {.out.arena = arena}};
    Emitter *e = &emitter;
    global_name(e, "class_words");
    global_name(e, "%s_grammar", grammar->name);
    global_name(e, "%s_grammar_address", grammar->name);
    global_name(e, "%s_tag_of", grammar->name);
    if (grammar->has_map) global_name(e, "%s_map", grammar->name);
    VEC_EACH (host, grammar->externs) global_name(e, "%s_%s", grammar->name, (*host)->name);
    VEC_EACH (var, grammar->vars) VEC_PUSH(arena, e->var_names, (*var)->name);
    VEC_EACH (measure, grammar->measures) VEC_PUSH(arena, e->measure_names, measure->name);
    sort_names(&e->var_names);
    sort_names(&e->measure_names);
    for (size_t row = GGRT_DEAD; row <= GGRT_UNLABELLED; row++)
        VEC_PUSH(arena, e->labels, constant_initializer(e, ggrt_none()));
    return emitter;
}

const char *emit_code(Plan *plan, bool profile) {
    Emitter emitter = begin_emitter(plan), *e = &emitter;
    e->profile = profile;
    emit_grammar(e);
    emit_symbols(e);
    emit_heritages(e);

    Writer w = {.out.arena = e->arena};
    write_notice(&w, e->grammar);

    if (plan->size == SIZE_HUGE)
        cw_add(&w, "#if defined(__GNUC__) && !defined(__clang__) && defined(__OPTIMIZE__) && "
                   "!defined(__OPTIMIZE_SIZE__)\n#pragma GCC optimize(\"O1\")\n#endif\n");
    if (plan->size != SIZE_SMALL) cw_add(&w, "#ifndef GGRT_LARGE\n#define GGRT_LARGE\n#endif\n");
    cw_add(&w, "#include <ggrt/generated.h>\n");
    VEC_EACH (header, e->headers) cw_line(&w, "#include <%s>", *header);
    cw_add(&w, FORMAT("\n#if GGRT_ABI != %d\n"
                      "#error \"this file was made for another version of libggrt: run ggc "
                      "again\"\n#endif\n\n",
                      GGRT_ABI));
    declare_exports(&w, e->grammar);
    cw_open(&w, "enum");
    cw_add(&w, cw_text(&e->numbers));
    cw_line(&w, "class_words = %zu", class_words(e));
    cw_close(&w, ";");
    cw_blank(&w);
    if (profile)
        cw_add(&w, FORMAT("#include <ggrt/profile.h>\n\nstatic _Thread_local uint64_t "
                          "ggrt_examined, ggrt_firings[%zu];\n\n",
                          e->rules_written + 1));
    cw_add(&w, cw_text(&e->constants));
    if (e->constants.out.length) cw_blank(&w);
    cw_add(&w, cw_text(&e->code));
    cw_add(&w, "\n#ifndef GG_NO_MAIN\n");
    cw_open(&w, "int main(int argc, char **argv)");
    if (profile)
        cw_line(&w,
                "return ggrt_profile_main(&%s_grammar, %s, argc, argv, &ggrt_examined, "
                "ggrt_firings);",
                e->grammar->name,
                e->grammar->has_map ? FORMAT("%s_map", e->grammar->name) : "NULL");
    else
        cw_line(&w, "return %s;", main_call(e->arena, e->grammar));
    cw_close(&w, "");
    cw_add(&w, "#endif\n");
    return cw_text(&w);
}

const char *main_call(Arena *arena, const Grammar *grammar) {
    const char *name = grammar->name;
    if (!grammar->has_map) return arena_format(arena, "ggrt_main(&%s_grammar, argc, argv)", name);
    return arena_format(arena, "ggrt_main_with_map(&%s_grammar, %s_map, argc, argv)", name, name);
}
