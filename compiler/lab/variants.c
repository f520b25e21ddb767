/* A study's grammars, and each variant's parameters, input and budget. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/json.h"
#include "base/table.h"
#include "cli/program.h"
#include "cli/seeds.h"
#include "core/engine/report.h"
#include "lab/study.h"
#include "syntax/built_in.h"

static const char *const BUILT_IN_NAMES[BUILT_IN_MEASURES] = {"nodes", "edges",  "steps",
                                                              "depth", "leaves", "forks"};

size_t find_column(const LabGrammar *grammar, const char *name) {
    for (size_t i = 0; i < grammar->columns.count; i++)
        if (!strcmp(grammar->columns.items[i].name, name)) return i;
    return SIZE_MAX;
}

/* ---- Grammars ------------------------------------------------------------------------------- */

/* One primitive often yields several rules of one name; from the second on they are numbered. */
static const char *name_of_rule(Arena *arena, Table *counts, const char *name) {
    if (!*name) return name;
    const size_t count = ++*table_number(arena, counts, name);
    return count > 1 ? arena_format(arena, "%s#%zu", name, count) : name;
}

static void list_columns_and_rules(Arena *arena, LabGrammar *loaded) {
    const ggrt_grammar *grammar = loaded->generator.grammar;
    for (uint32_t i = 0; i < grammar->measure_count; i++) {
        const char *name = ggrt_bytes(grammar->measure_names[i]);
        /* That one holds the attributes of the graph's picture. */
        if (strcmp(name, "dot") != 0) VEC_PUSH(arena, loaded->columns, (Column){name, false, i, 0});
    }
    for (uint32_t i = 0; i < BUILT_IN_MEASURES; i++)
        if (find_column(loaded, BUILT_IN_NAMES[i]) == SIZE_MAX)
            VEC_PUSH(arena, loaded->columns, (Column){BUILT_IN_NAMES[i], true, i, 0});
    loaded->first_rules = ARENA_ARRAY(arena, size_t, grammar->stage_count);
    for (uint32_t i = 0; i < grammar->stage_count; i++) {
        const ggrt_stage *stage = &grammar->stages[i];
        Table counts = {0};
        loaded->first_rules[i] = loaded->rules.count;
        uint32_t line;
        const bool is_librarys = is_built_in(ggrt_locate(grammar, stage->place, &line));
        for (uint32_t k = 0; k < stage->rule_count; k++) {
            const char *file = ggrt_locate(grammar, stage->rules[k].place, &line);
            VEC_PUSH(arena, loaded->rules,
                     (LabRule){stage->name, name_of_rule(arena, &counts, stage->rules[k].name),
                               arena_format(arena, "%s:%u", file, line), is_librarys});
        }
    }
}

static ggrt_exit load_lab_grammar(Study *study, const char *path, const LabGrammar **found) {
    VEC_EACH (known, study->grammars) {
        *found = *known;
        if (!strcmp((*known)->path, path)) return GGRT_EXIT_DONE;
    }
    LabGrammar *loaded = ARENA_NEW(study->arena, LabGrammar);
    *found = loaded;
    loaded->path = path;
    const ggrt_exit code = load_generator(study->arena, &LAB_COMMAND, path, &loaded->generator);
    if (code) return code;
    list_columns_and_rules(study->arena, loaded);
    VEC_PUSH(study->arena, study->grammars, loaded);
    return code;
}

/* ---- Variants ------------------------------------------------------------------------------- */

/* `path` keeps its value if the record lacks the key. */
static ggrt_exit read_path(const Study *study, const char *where, ggrt_value record,
                           const char *key, const char **path) {
    const ggrt_value value = setting_at(record, key);
    if (value.kind == GGRT_STRING) *path = path_in_study(study, ggrt_value_text(&value));
    if (value.kind == GGRT_STRING || value.kind == GGRT_NONE) return GGRT_EXIT_DONE;
    return refuse_study(study, where, "`%s` takes a file's name", key);
}

static ggrt_exit set_from_file(const Study *study, const char *where, ggrt_value record,
                               ggrt_context *model) {
    const ggrt_value params = setting_at(record, "parameters");
    const char **names = ARENA_ARRAY(study->arena, const char *, ggrt_param_count(model) + 1);
    for (size_t i = 0; i < ggrt_param_count(model); i++) names[i] = ggrt_param_name(model, i);
    where = arena_format(study->arena, "%s%sparameters", where, *where ? "." : "");
    ggrt_exit code = check_record(study, where, params, *names ? names : NULL);
    for (size_t i = 0; !code && i < ggrt_value_length(&params); i++)
        if (ggrt_set_json(model, ggrt_value_key(&params, i),
                          json_of_value(study->arena, *ggrt_value_item(&params, i))))
            code = refuse_study(study, where, "%s", ggrt_error(model));
    return code;
}

static void add_limit(const Study *study, StudyOption option, const char *key, Variant *variant) {
    static const ggrt_option options[] = {STUDY_OPTIONS};
    const ggrt_value value = setting_at(study->file, key);
    const char *text = last_given(study, option);
    if (!text && value.kind != GGRT_NONE) text = text_of_value(study->arena, value);
    if (text)
        VEC_PUSH(study->arena, variant->limits,
                 arena_format(study->arena, "%s=%s", options[option].name, text));
}

static ggrt_exit make_model(Study *study, const char *where, ggrt_value record, Variant *variant) {
    Arena *arena = study->arena;
    VEC(char *) words = {0};
    add_limit(study, STUDY_MAX_STEPS, "max_steps", variant);
    add_limit(study, STUDY_MAX_MEMORY, "max_memory", variant);
    VEC_EACH (limit, variant->limits) VEC_PUSH(arena, words, copy_of_text(arena, *limit));
    VEC_EACH (set, study->request.given[STUDY_SET])
        VEC_PUSH(arena, words, arena_format(arena, "--set=%s", *set));
    VEC_PUSH(arena, words, NULL);
    ggrt_request request;
    if (!ggrt_read_request(&request, arena_format(arena, "ggc run %s", variant->grammar->path),
                           words.items))
        return GGRT_EXIT_BAD_USAGE;
    ggrt_context *model = ggrt_new(variant->grammar->generator.grammar, &request.budget);
    if (!model) return ggrt_complain_of_memory();
    VEC_PUSH(arena, study->models, variant->model = model);
    ggrt_exit code = set_from_file(study, "", study->file, model);
    if (!code) code = set_from_file(study, where, record, model);
    if (code) return code;
    if (!study->is_bare && !last_given(study, STUDY_SET) && ggrt_check_params(model))
        return refuse_study(study, where, "%s", ggrt_error(model));
    return ggrt_apply_request(&request, model);
}

static ggrt_exit load_variant_input(const Variant *variant) {
    size_t length;
    ggrt_exit code = GGRT_EXIT_DONE;
    char *text =
        ggrt_read_input_file(variant->model, variant->input, variant->input, &length, &code);
    if (text) code = ggrt_exit_for(ggrt_take_input(variant->model, variant->input, text, length));
    free(text);
    return code;
}

static ggrt_exit make_variant(Study *study, const char *where, ggrt_value record, const char *path,
                              const Variant **result) {
    Variant *variant = ARENA_NEW(study->arena, Variant);
    const char *dot = strchr(where, '.');
    *result = variant;
    variant->name = dot ? dot + 1 : *where ? where : "default";
    ggrt_exit code = read_path(study, "", study->file, "input", &variant->input);
    if (!code) code = read_path(study, where, record, "input", &variant->input);
    if (last_given(study, STUDY_INPUT)) variant->input = last_given(study, STUDY_INPUT);
    if (!code) code = load_lab_grammar(study, path, &variant->grammar);
    if (!code) code = make_model(study, where, record, variant);
    return code || !variant->input ? code : load_variant_input(variant);
}

ggrt_exit read_variant(Study *study, const char *where, ggrt_value record,
                       const Variant **variant) {
    const char *path = study->is_bare ? study->request.path : NULL;
    ggrt_exit code = read_path(study, "", study->file, "grammar", &path);
    if (!code) code = read_path(study, where, record, "grammar", &path);
    if (code) return code;
    return path ? make_variant(study, where, record, path, variant)
                : refuse_study(study, where, "no `grammar` is named");
}

static ggrt_exit add_variant(Study *study, const char *where, ggrt_value record) {
    static const char *const keys[] = {"grammar", "parameters", "input", NULL};
    const Variant *variant = NULL;
    ggrt_exit code = check_record(study, where, record, keys);
    if (!code) code = read_variant(study, where, record, &variant);
    if (code || !variant) return code;
    VEC_PUSH(study->arena, study->variants, variant);
    VEC_EACH (column, variant->grammar->columns) {
        if (place_of_word(&study->columns, column->name) == SIZE_MAX)
            VEC_PUSH(study->arena, study->columns, column->name);
        column->in_study = place_of_word(&study->columns, column->name);
    }
    return code;
}

ggrt_exit read_variants(Study *study) {
    const ggrt_value variants = setting_at(study->file, "variants");
    ggrt_exit code = check_record(study, "variants", variants, NULL);
    for (size_t i = 0; !code && i < ggrt_value_length(&variants); i++)
        code = add_variant(study,
                           arena_format(study->arena, "variants.%s", ggrt_value_key(&variants, i)),
                           *ggrt_value_item(&variants, i));
    return code || study->variants.count ? code : add_variant(study, "", ggrt_none());
}

static void add_shell_word(Out *out, const char *word) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_+-./=:,@%";
    const bool quoted = word[strspn(word, plain)];
    out_add(out, quoted ? " '" : " ");
    for (; *word; word++) out_bytes(out, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    if (quoted) out_byte(out, '\'');
}

const char *command_for(Arena *arena, const Variant *variant, const ggrt_value *params,
                        uint64_t seed) {
    const ggrt_grammar *grammar = variant->model->grammar;
    const char *path = variant->grammar->path;
    Out out = {.arena = arena};
    if (!params) params = variant->model->params;
    out_add(&out, "ggc run");
    add_shell_word(&out, *path == '-' ? arena_format(arena, "./%s", path) : path);
    out_format(&out, " -s %" PRIu64, seed);
    for (uint32_t i = 0; i < grammar->param_count; i++) {
        if (ggrt_equal(params[i], grammar->params[i].initial)) continue;
        out_add(&out, " --set");
        add_shell_word(&out, arena_format(arena, "%s=%s", grammar->params[i].name,
                                          json_of_value(arena, params[i])));
    }
    if (variant->input) {
        out_add(&out, " -i");
        add_shell_word(&out, variant->input);
    }
    VEC_EACH (limit, variant->limits) add_shell_word(&out, *limit);
    /* A map is made only where it would show. */
    if (variant->grammar->generator.map) out_add(&out, " -f text");
    return out_text(&out);
}
