#include "lab/study.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/json.h"
#include "base/table.h"
#include "cli/program.h"
#include "cli/seeds.h"
#include "cli/suggest.h"
#include "core/engine/report.h"
#include "meaning/meaning.h"

static const char *const BUILT_IN_NAMES[BUILT_IN_MEASURES] = {"nodes", "edges",  "steps",
                                                              "depth", "leaves", "forks"};

/* The fields that the library and the narrator fill with words and looks. */
static const char USUAL_COSMETIC[] =
    "color,description,dot,glyph,link,name,nodeId,repeatLink,repeatText,text,title";

ggrt_exit refuse_study(const Study *study, const char *where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *cause = arena_vformat(study->arena, format, arguments);
    va_end(arguments);
    if (*where == '-') return ggrt_complain(GGRT_EXIT_BAD_USAGE, "%s: %s", where, cause);
    fprintf(stderr, "%s: error: %s%s%s\n", study->request.path, where, *where ? ": " : "", cause);
    return GGRT_EXIT_BAD_INPUT;
}

ggrt_exit check_record(const Study *study, const char *where, ggrt_value record,
                       const char *const *keys) {
    if (record.kind != GGRT_RECORD && record.kind > GGRT_NULL)
        return refuse_study(study, where, "expected keys with their values, not %s",
                            ggrt_excerpt_of(json_of_value(study->arena, record)).text);
    for (size_t i = 0; keys && i < ggrt_value_length(&record); i++) {
        const char *key = ggrt_value_key(&record, i), *const *known = keys, *listed = "";
        ggrt_suggestion suggestion = ggrt_suggest_for(key);
        for (; *known && strcmp(*known, key) != 0; known++) {
            ggrt_suggest_consider(&suggestion, *known);
            listed = arena_format(study->arena, "%s%s%s", listed, *listed ? ", " : "", *known);
        }
        if (*known) continue;
        return suggestion.best
                   ? refuse_study(study, where, "unknown key `%s`; did you mean `%s`?", key,
                                  suggestion.best)
                   : refuse_study(study, where, "unknown key `%s`; the keys are %s", key, listed);
    }
    return GGRT_EXIT_DONE;
}

const char *path_in_study(const Study *study, const char *path) {
    return study->is_bare ? path : path_from_file(study->arena, study->request.path, path);
}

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
        for (uint32_t k = 0; k < stage->rule_count; k++) {
            uint32_t line;
            const char *file = ggrt_locate(grammar, stage->rules[k].place, &line);
            VEC_PUSH(arena, loaded->rules,
                     (LabRule){stage->name, name_of_rule(arena, &counts, stage->rules[k].name),
                               arena_format(arena, "%s:%u", file, line)});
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

static const char *last_given(const Study *study, StudyOption option) {
    const Words *given = &study->request.given[option];
    return given->count ? given->items[given->count - 1] : NULL;
}

/* `path` keeps its value if the record lacks the key. */
static ggrt_exit read_path(const Study *study, const char *where, ggrt_value record,
                           const char *key, const char **path) {
    const ggrt_value value = field_of(record, key);
    if (value.kind == GGRT_STRING) *path = path_in_study(study, ggrt_value_text(&value));
    if (value.kind == GGRT_STRING || value.kind == GGRT_NONE) return GGRT_EXIT_DONE;
    return refuse_study(study, where, "`%s` takes a file's name", key);
}

static ggrt_exit set_from_file(const Study *study, const char *where, ggrt_value record,
                               ggrt_context *model) {
    const ggrt_value params = field_of(record, "parameters");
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
    const ggrt_value value = field_of(study->file, key);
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

static ggrt_exit read_variants(Study *study) {
    const ggrt_value variants = field_of(study->file, "variants");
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
    out_add(&out, arena_format(arena, " -s %" PRIu64, seed));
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

/* ---- The study ------------------------------------------------------------------------------ */

static void add_cosmetic_fields(Study *study, const char *names) {
    split_text(study->arena, &study->cosmetic, names, ", ");
}

static ggrt_exit read_cosmetic_fields(Study *study) {
    const ggrt_value listed = field_of(study->file, "cosmetic");
    VEC_EACH (names, study->request.given[STUDY_COSMETIC]) add_cosmetic_fields(study, *names);
    if (last_given(study, STUDY_COSMETIC)) return GGRT_EXIT_DONE;
    if (listed.kind == GGRT_NONE) add_cosmetic_fields(study, USUAL_COSMETIC);
    bool fits = listed.kind == GGRT_NONE || listed.kind == GGRT_LIST;
    for (size_t i = 0; fits && i < ggrt_value_length(&listed); i++) {
        const char *name = ggrt_value_text(ggrt_value_item(&listed, i));
        fits = name;
        VEC_PUSH(study->arena, study->cosmetic, name);
    }
    return fits ? GGRT_EXIT_DONE
                : refuse_study(study, "cosmetic", "expected a list of fields, such as [text, dot]");
}

static ggrt_exit read_study_file(Study *study, const char *const *more_keys) {
    static const char *const own_keys[] = {"grammar",    "seeds",     "corpus",
                                           "parameters", "variants",  "input",
                                           "cosmetic",   "max_steps", "max_memory"};
    Words keys = {0};
    for (size_t i = 0; i < sizeof own_keys / sizeof *own_keys; i++)
        VEC_PUSH(study->arena, keys, own_keys[i]);
    do VEC_PUSH(study->arena, keys, *more_keys);
    while (*more_keys++);
    if (!data_read(study->arena, study->values, study->request.path, stderr, &study->file))
        return GGRT_EXIT_BAD_INPUT;
    return check_record(study, "", study->file, keys.items);
}

ggrt_exit lay_sections_over_file(Study *study) {
    const ggrt_value *sections = ggrt_parse_json(study->values, study->request.sections);
    if (sections->kind != GGRT_RECORD)
        return refuse_study(study, "", "the options cannot be read: %s", ggrt_error(study->values));
    const size_t own = ggrt_value_length(&study->file), count = own + ggrt_value_length(sections);
    const char **keys = ARENA_ARRAY(study->arena, const char *, count);
    ggrt_value *values = ARENA_ARRAY(study->arena, ggrt_value, count);
    for (size_t i = 0; i < count; i++) {
        keys[i] = i < own ? ggrt_value_key(&study->file, i) : ggrt_value_key(sections, i - own);
        values[i] =
            i < own ? *ggrt_value_item(&study->file, i) : *ggrt_value_item(sections, i - own);
    }
    study->file = ggrt_record(study->values, keys, values, count);
    return study->file.kind == GGRT_RECORD ? GGRT_EXIT_DONE : ggrt_complain_of_memory();
}

bool is_bare_grammar(const char *path) {
    return !has_extension(path, ".yaml") && !has_extension(path, ".yml") &&
           !has_extension(path, ".json");
}

ggrt_exit open_study(Arena *arena, const StudyRequest *request, const char *const *more_keys,
                     Study *study) {
    *study = (Study){.arena = arena, .request = *request, .values = ggrt_new(NULL, NULL)};
    if (!study->values) return ggrt_complain_of_memory();
    const char *input = last_given(study, STUDY_INPUT);
    if (!strcmp(request->path, "-") || (input && !strcmp(input, "-")))
        return ggrt_complain(
            GGRT_EXIT_BAD_USAGE,
            "results name the files that made them, so standard input will not do");
    study->is_bare = is_bare_grammar(request->path);
    ggrt_exit code = study->is_bare ? GGRT_EXIT_DONE : read_study_file(study, more_keys);
    if (!code && request->sections) code = lay_sections_over_file(study);
    if (!code) code = read_corpus(study);
    if (!code) code = read_cosmetic_fields(study);
    return code ? code : read_variants(study);
}

void close_study(Study *study) {
    VEC_EACH (model, study->models) ggrt_free(*model);
    ggrt_free(study->values);
}
