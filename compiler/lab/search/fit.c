/* The study's `fit`: a proposer that is learned from examples. */
#include <inttypes.h>
#include <stdlib.h>

#include "lab/rows.h"
#include "lab/search/fitting.h"

enum { USUAL_FIT_BATCH = 500, SMALLEST_FIT_BATCH = 20, LARGEST_FIT_BATCH = 20000 };

#define WEIGHTS_FILE "weights.yaml"
#define WEIGHTS_HEADING "# Written by ggc lab fit.\n"

/* A file of that name may well be the designer's own. */
static ggrt_exit check_weights_file(const Lab *lab) {
    size_t length;
    char *text = ggrt_read_file(path_in_folder(lab, WEIGHTS_FILE), SIZE_MAX, &length);
    const bool is_foreign = text && strncmp(text, WEIGHTS_HEADING, strlen(WEIGHTS_HEADING)) != 0;
    free(text);
    return is_foreign && !lab->fresh ? refuse_folder(lab, "a " WEIGHTS_FILE " of unknown origin")
                                     : GGRT_EXIT_DONE;
}

static void read_weights(Settings *settings, Learned *learned) {
    Lab *lab = settings->lab;
    const ggrt_context *model = learned->variant->model;
    const ValueList names = list_of_setting(lab->arena, setting_at(settings->record, "weights"));
    bool *chosen = ARENA_ARRAY(lab->arena, bool, ggrt_param_count(model) + 1);
    VEC_EACH (each, names) {
        const char *name = text_of_value(lab->arena, *each);
        const size_t param = param_setting(settings, "weights", learned->variant, name);
        if (settings->code) return;
        chosen[param] = true;
        if (!takes_fractions(lab, learned->variant, param))
            refuse_setting(settings, "weights",
                           "`%s` is no weight: it must be a number from 0 up, and the grammar must "
                           "admit seeds when it has a fraction",
                           name);
    }
    for (size_t i = 0; i < ggrt_param_count(model); i++)
        if (names.count ? chosen[i] : takes_fractions(lab, learned->variant, i))
            VEC_PUSH(lab->arena, learned->weights, i);
    if (!learned->weights.count)
        refuse_setting(settings, "weights",
                       "no parameter of %s can be a weight; declare one such as `param w = 1 in "
                       "0..10;` and give a rule `weight w`",
                       learned->variant->grammar->path);
    if (learned->weights.count > MOST_WEIGHTS)
        refuse_setting(settings, "weights", "at most %d can be fitted at once", MOST_WEIGHTS);
}

static ggrt_exit prepare_fit(Lab *lab, ggrt_value value, void **plan) {
    static const char *const keys[] = {"examples", "weights", "batch", "variant", NULL};
    *plan = NULL;
    if (value.kind == GGRT_NONE) return GGRT_EXIT_DONE;
    const bool is_folder = value.kind == GGRT_STRING;
    Settings settings = open_settings(lab, "fit", is_folder ? ggrt_none() : value, keys);
    Fitting *fitting = *plan = ARENA_NEW(lab->arena, Fitting);
    fitting->lab = lab;
    fitting->learned = proposals_of(lab)->learned = ARENA_NEW(lab->arena, Learned);
    fitting->learned->variant = variant_setting(&settings);
    fitting->batch = count_setting(&settings, "batch", USUAL_FIT_BATCH, LARGEST_FIT_BATCH);
    if (fitting->batch < SMALLEST_FIT_BATCH)
        refuse_setting(&settings, "batch", "a batch needs %d seeds or more", SMALLEST_FIT_BATCH);
    const ggrt_value folder = is_folder ? value : setting_at(value, "examples");
    if (folder.kind != GGRT_STRING)
        refuse_setting(&settings, "examples", "expected the name of a folder of graph files");
    read_weights(&settings, fitting->learned);
    if (!settings.code) settings.code = check_weights_file(lab);
    if (settings.code) return settings.code;
    const char *path = path_in_study(&lab->study, ggrt_value_text(&folder));
    if (same_file(lab->arena, arena_format(lab->arena, "%s/" RUN_FILE, path),
                  path_in_folder(lab, RUN_FILE)))
        return ggrt_complain(GGRT_EXIT_BAD_USAGE,
                             "results in %s would be taken for examples; choose another folder",
                             path);
    return read_examples(lab, path, fitting->learned->variant, &fitting->examples);
}

static void write_weights(Json *json, const char *key, const Learned *learned,
                          const ggrt_value *params) {
    json_open_flat(json, key, '{');
    VEC_EACH (param, learned->weights)
        json_value(json, ggrt_param_name(learned->variant->model, *param), params[*param]);
    json_close(json, '}');
}

static void write_ratios(Json *json, const Fitting *fitting, bool alone) {
    const Learned *learned = fitting->learned;
    json_open_flat(json, alone ? "no_effect" : "ratios", '[');
    VEC_EACH (set, fitting->ratios) {
        if ((__builtin_popcountll(*set) == 1) != alone) continue;
        if (!alone) json_open(json, NULL, '[');
        for (size_t i = 0; i < learned->weights.count; i++)
            if (*set >> i & 1)
                json_text(json, NULL,
                          ggrt_param_name(learned->variant->model, learned->weights.items[i]));
        if (!alone) json_close(json, ']');
    }
    json_close(json, ']');
}

static void write_traits(Json *json, const Fitting *fitting) {
    const Examples *examples = &fitting->examples;
    json_open(json, "traits", '[');
    for (size_t i = 0; i < examples->vocabulary.traits.count; i++) {
        const Average *wanted = &examples->to_test[i];
        json_open_flat(json, NULL, '{');
        json_text(json, "name", examples->vocabulary.traits.items[i]->name);
        json_number(json, "examples", round_figure(wanted->mean, 4));
        json_number(json, "before", round_figure(fitting->before[i].mean, 4));
        json_number(json, "after", round_figure(fitting->after[i].mean, 4));
        json_number(json, "gap_before", round_figure(trait_gap(&fitting->before[i], wanted), 3));
        json_number(json, "gap_after", round_figure(trait_gap(&fitting->after[i], wanted), 3));
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_fit(Json *json, const Fitting *fitting, const char *options) {
    const Learned *learned = fitting->learned;
    const Examples *examples = &fitting->examples;
    json_open(json, "fit", '{');
    write_provenance(json, learned->variant, learned->params);
    json_open_flat(json, "examples", '{');
    json_text(json, "folder", examples->folder);
    json_text(json, "digest", arena_format(json->out.arena, "%016" PRIx64, examples->digest));
    json_count(json, "fitted", examples->fitted);
    json_count(json, "held_out", examples->held_out);
    json_close(json, '}');
    json_count(json, "batch", fitting->batch);
    json_count(json, "trials", learned->trials);
    write_weights(json, "start", learned, learned->variant->model->params);
    write_weights(json, "weights", learned, learned->params);
    write_ratios(json, fitting, false);
    write_ratios(json, fitting, true);
    json_text(json, "options", options);
    json_number(json, "misfit_before", learned->misfit_before);
    json_number(json, "misfit_after", learned->misfit_after);
    write_traits(json, fitting);
    json_close(json, '}');
}

static ggrt_exit run_fit(Lab *lab, void *plan) {
    Fitting *fitting = plan;
    if (!fitting) return GGRT_EXIT_DONE;
    const Learned *learned = fitting->learned;
    if (!fit_weights(fitting))
        return ggrt_complain(GGRT_EXIT_REJECTED,
                             "cannot fit: under some weights on the way, %s admits fewer than 2 of "
                             "%" PRIu64 " seeds; a larger `batch` may help",
                             learned->variant->grammar->path, fitting->batch);
    Out options = {.arena = lab->arena}, file = {.arena = lab->arena};
    out_add(&file, WEIGHTS_HEADING "parameters:\n");
    VEC_EACH (param, learned->weights) {
        const char *name = ggrt_param_name(learned->variant->model, *param);
        const char *number = json_of_value(lab->arena, learned->params[*param]);
        OUT(&options, options.length ? " " : "", "--set ", name, "=", number);
        OUT(&file, "  ", name, ": ", number, "\n");
    }
    write_fit(&lab->summary, fitting, out_text(&options));
    tell_result(lab, "fitted to %" PRIu64 " examples, misfit %g -> %g: %s",
                fitting->examples.fitted, learned->misfit_before, learned->misfit_after,
                out_text(&options));
    const char *path = path_in_folder(lab, WEIGHTS_FILE);
    return ggrt_replace_file(path, file.bytes, file.length) ? GGRT_EXIT_DONE : GGRT_EXIT_FAULT;
}

const LabSection FIT_SECTION = {"fit", prepare_fit, run_fit};
