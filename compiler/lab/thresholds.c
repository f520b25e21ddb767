/* Bounds on any figure of the summary, which is named by its path: `measures.length.p95`. */
#include <math.h>

#include "cli/suggest.h"
#include "core/value/json.h"
#include "lab/survey.h"

/* A key may hold dots itself, so the longest that begins the path is taken. */
static ggrt_exit find_figure(const Lab *lab, const ggrt_value *at, const char *path,
                             double *figure) {
    const char *where = arena_format(lab->arena, "thresholds.%s", path);
    for (const ggrt_value *above = at; *path;) {
        const char *step = arena_text(lab->arena, path, strcspn(path, ".")), *found = NULL;
        ggrt_suggestion suggestion = ggrt_suggest_for(step);
        for (size_t i = 0; ggrt_value_key(at, i); i++) {
            const char *key = ggrt_value_key(at, i);
            ggrt_suggest_consider(&suggestion, key);
            if (!strncmp(key, path, strlen(key)) && strchr(".", path[strlen(key)])) found = key;
        }
        /* A measure's `values` has only those that occurred, and perhaps not all of them. */
        if (!found && at == ggrt_value_field(above, "values") &&
            ggrt_value_field(above, "other_values")->kind == GGRT_NUMBER) {
            *figure = ggrt_field_number(above, "other_values", 0) > 0 ? NAN : 0;
            return GGRT_EXIT_DONE;
        }
        if (!found && suggestion.best)
            return refuse_study(&lab->study, where,
                                "the summary has no `%s` there; did you mean `%s`?", step,
                                suggestion.best);
        if (!found) return refuse_study(&lab->study, where, "the summary has no `%s` there", step);
        above = at;
        at = ggrt_value_field(at, found);
        path += strlen(found);
        path += *path == '.';
    }
    if (at->kind == GGRT_RECORD || at->kind == GGRT_STRING)
        return refuse_study(&lab->study, where, "that is no number%s%s",
                            ggrt_value_key(at, 0) ? "; add a key such as ." : "",
                            ggrt_value_key(at, 0) ? ggrt_value_key(at, 0) : "");
    *figure = at->kind == GGRT_LIST                             ? (double)ggrt_value_length(at)
              : at->kind == GGRT_TRUE || at->kind == GGRT_FALSE ? at->kind == GGRT_TRUE
                                                                : ggrt_value_number(at, NAN);
    return GGRT_EXIT_DONE;
}

/* As far as it is written. */
static ggrt_exit read_summary(const Lab *lab, ggrt_value *summary) {
    const char *text = arena_format(lab->arena, "%s,\"timings\":%s}}", out_text(&lab->summary.out),
                                    out_text(&lab->timings.out));
    ggrt_json_reader reader = ggrt_json_open(lab->study.values, text, strlen(text));
    return ggrt_json_read_all(&reader, summary)
               ? GGRT_EXIT_DONE
               : ggrt_complain(GGRT_EXIT_FAULT,
                               "the summary is too large to test against thresholds");
}

/* Tries the paths on the summary of no seeds, so that a slip does not wait for a million. What is
 * inside another section's part is known only once that has run. */
static ggrt_exit check_paths(const Lab *lab, const ggrt_value *thresholds) {
    Lab blank = *lab;
    ggrt_value summary;
    begin_summary(&blank);
    write_summary(blank_survey(&blank));
    ggrt_exit code = read_summary(&blank, &summary);
    for (size_t i = 0; !code && i < ggrt_value_length(thresholds); i++) {
        const char *path = ggrt_value_key(thresholds, i);
        /* A section may have a part of the timings too. */
        const char *part = path + (begins_with(path, "timings.") ? strlen("timings.") : 0);
        double figure;
        if (!is_section(arena_text(lab->arena, part, strcspn(part, "."))))
            code = find_figure(lab, &summary, path, &figure);
    }
    return code;
}

static ggrt_exit prepare_thresholds(Lab *lab, ggrt_value value, void **plan) {
    static const char *const keys[] = {"min", "max", NULL};
    ggrt_exit code = check_record(&lab->study, "thresholds", value, NULL);
    (void)plan;
    for (size_t i = 0; !code && i < ggrt_value_length(&value); i++) {
        const char *where = arena_format(lab->arena, "thresholds.%s", ggrt_value_key(&value, i));
        const ggrt_value *bounds = ggrt_value_item(&value, i);
        bool fits = bounds->kind == GGRT_RECORD && ggrt_value_length(bounds);
        for (size_t k = 0; fits && k < ggrt_value_length(bounds); k++)
            fits = ggrt_value_item(bounds, k)->kind == GGRT_NUMBER;
        code = fits ? check_record(&lab->study, where, *bounds, keys)
                    : refuse_study(&lab->study, where,
                                   "expected numbers such as {min: 0.9} or {min: 5, max: 20}");
    }
    return code || !ggrt_value_length(&value) ? code : check_paths(lab, &value);
}

static void judge_figure(Lab *lab, const char *path, const ggrt_value *bounds, double figure) {
    const double low = ggrt_field_number(bounds, "min", -INFINITY),
                 high = ggrt_field_number(bounds, "max", INFINITY);
    const bool passed = figure >= low && figure <= high;
    Json *json = &lab->summary;
    json_open_flat(json, NULL, '{');
    json_text(json, "figure", path);
    json_number(json, "min", low);
    json_number(json, "max", high);
    json_number(json, "value", figure);
    json_bool(json, "passed", passed);
    json_close(json, '}');
    if (passed) return;
    VEC_PUSH(lab->arena, lab->misses,
             isnan(figure)
                 ? arena_format(lab->arena, "%s has no value, since no level has it", path)
                 : arena_format(lab->arena, "%s is %.10g, and must be at %s %.10g", path, figure,
                                figure < low ? "least" : "most", figure < low ? low : high));
}

static ggrt_exit run_thresholds(Lab *lab, void *plan) {
    const ggrt_value thresholds = setting_at(lab->study.file, "thresholds");
    ggrt_value summary = ggrt_none();
    ggrt_exit code = ggrt_value_length(&thresholds) ? read_summary(lab, &summary) : GGRT_EXIT_DONE;
    (void)plan;
    json_open(&lab->summary, "thresholds", '[');
    for (size_t i = 0; !code && i < ggrt_value_length(&thresholds); i++) {
        double figure = NAN;
        code = find_figure(lab, &summary, ggrt_value_key(&thresholds, i), &figure);
        judge_figure(lab, ggrt_value_key(&thresholds, i), ggrt_value_item(&thresholds, i), figure);
    }
    json_close(&lab->summary, ']');
    return code;
}

const LabSection THRESHOLDS_SECTION = {"thresholds", prepare_thresholds, run_thresholds};
