#include "lab/study.h"

#include "base/json.h"
#include "base/values.h"
#include "cli/suggest.h"
#include "meaning/meaning.h"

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
    EACH_MEMBER (field, record) {
        if (!keys || place_among(field.key, keys) >= 0) continue;
        ggrt_suggestion suggestion = ggrt_suggest_for(field.key);
        Strings known = {0};
        for (; *keys; keys++) {
            ggrt_suggest_consider(&suggestion, *keys);
            VEC_PUSH(study->arena, known, *keys);
        }
        return suggestion.best ? refuse_study(study, where, "unknown key `%s`; did you mean `%s`?",
                                              field.key, suggestion.best)
                               : refuse_study(study, where, "unknown key `%s`; the keys are %s",
                                              field.key, join_strings(study->arena, known, ", "));
    }
    return GGRT_EXIT_DONE;
}

const char *last_given(const Study *study, StudyOption option) {
    const Words *given = &study->request.given[option];
    return given->count ? given->items[given->count - 1] : NULL;
}

const char *path_in_study(const Study *study, const char *path) {
    return study->is_bare ? path : path_from_file(study->arena, study->request.path, path);
}

static void add_cosmetic_fields(Study *study, const char *names) {
    split_text(study->arena, &study->cosmetic, names, ", ");
}

static ggrt_exit read_cosmetic_fields(Study *study) {
    const ggrt_value listed = setting_at(study->file, "cosmetic");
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
