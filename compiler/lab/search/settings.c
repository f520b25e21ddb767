#include "lab/search/settings.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "cli/suggest.h"
#include "core/value/json.h"
#include "core/value/number.h"
#include "lab/survey.h"

Settings open_settings(Lab *lab, const char *section, ggrt_value record, const char *const *keys) {
    return (Settings){lab, section, record, check_record(&lab->study, section, record, keys)};
}

void refuse_setting(Settings *settings, const char *key, const char *format, ...) {
    if (settings->code) return;
    const Study *study = &settings->lab->study;
    va_list arguments;
    va_start(arguments, format);
    const char *cause = arena_vformat(study->arena, format, arguments);
    va_end(arguments);
    /* With a bare grammar, every setting came from an option. */
    settings->code =
        study->is_bare
            ? ggrt_complain(GGRT_EXIT_BAD_USAGE, "%s: %s", key, cause)
            : refuse_study(study, arena_format(study->arena, "%s.%s", settings->section, key), "%s",
                           cause);
}

uint64_t count_setting(Settings *settings, const char *key, uint64_t otherwise, uint64_t most) {
    const ggrt_value value = setting_at(settings->record, key);
    if (value.kind == GGRT_NONE) return otherwise;
    const char *text = text_of_value(settings->lab->arena, value);
    uint64_t count;
    if (ggrt_parse_whole(text, &count) && count && count <= most) return count;
    refuse_setting(settings, key, "expected a whole number from 1 to %" PRIu64 ", not `%s`", most,
                   ggrt_excerpt_of(text).text);
    return otherwise;
}

ValueList list_of_setting(Arena *arena, ggrt_value value) {
    ValueList list = {0};
    if (value.kind != GGRT_LIST && value.kind != GGRT_NONE) VEC_PUSH(arena, list, value);
    for (size_t i = 0; value.kind == GGRT_LIST && i < ggrt_value_length(&value); i++)
        VEC_PUSH(arena, list, *ggrt_value_item(&value, i));
    return list;
}

static size_t count_set_params(const Variant *variant) {
    const ggrt_grammar *grammar = variant->model->grammar;
    size_t count = 0;
    for (uint32_t i = 0; i < grammar->param_count; i++)
        count += !ggrt_equal(variant->model->params[i], grammar->params[i].initial);
    return count;
}

const Variant *variant_setting(Settings *settings) {
    const Study *study = &settings->lab->study;
    const ggrt_value value = setting_at(settings->record, "variant");
    const char *name = value.kind == GGRT_NONE ? NULL : text_of_value(study->arena, value);
    const Variant *plainest = study->variants.items[0];
    VEC_EACH (variant, study->variants) {
        if (name && !strcmp((*variant)->name, name)) return *variant;
        if (count_set_params(*variant) < count_set_params(plainest)) plainest = *variant;
    }
    if (name) refuse_setting(settings, "variant", "the study has no variant `%s`", name);
    return plainest;
}

size_t param_setting(Settings *settings, const char *key, const Variant *variant,
                     const char *name) {
    const ggrt_grammar *grammar = variant->model->grammar;
    ggrt_suggestion suggestion = ggrt_suggest_for(name);
    for (uint32_t i = 0; i < grammar->param_count; i++) {
        if (!strcmp(grammar->params[i].name, name)) return i;
        ggrt_suggest_consider(&suggestion, grammar->params[i].name);
    }
    if (suggestion.best)
        refuse_setting(settings, key, "unknown parameter `%s`; did you mean `%s`?", name,
                       suggestion.best);
    refuse_setting(settings, key, "%s has no parameter `%s`", variant->grammar->path, name);
    return SIZE_MAX;
}

static bool parse_interval_end(const char *from, const char *to, double *number) {
    while (from < to && *from == ' ') from++;
    while (from < to && to[-1] == ' ') to--;
    const size_t length = (size_t)(to - from);
    return length && ggrt_parse_typed_number(from, length, number) == length &&
           magnitude(*number) < 1e15;
}

bool interval_setting(Settings *settings, const char *key, ggrt_value value, Interval *interval) {
    const char *text = text_of_value(settings->lab->arena, value), *dots = strstr(text, "..");
    if (dots && parse_interval_end(text, dots, &interval->low) &&
        parse_interval_end(dots + 2, text + strlen(text), &interval->high) &&
        interval->low < interval->high) {
        interval->whole = strchr(text, '.') == dots && !strchr(dots + 2, '.') &&
                          is_integral(interval->low) && is_integral(interval->high);
        return true;
    }
    refuse_setting(settings, key, "expected a range from low to high, such as 0..10, not `%s`",
                   ggrt_excerpt_of(text).text);
    return false;
}

void write_members(Json *json, ggrt_value record) {
    EACH_MEMBER (field, record)
        if (field.key) json_value(json, field.key, field.value);
}

ggrt_value *copy_params(Arena *arena, const Variant *variant, const ggrt_value *params) {
    const uint32_t count = variant->model->grammar->param_count;
    ggrt_value *copy = ARENA_ARRAY(arena, ggrt_value, count + 1);
    for (uint32_t i = 0; i < count; i++) copy[i] = params ? params[i] : variant->model->params[i];
    return copy;
}

void write_provenance(Json *json, const Variant *variant, const ggrt_value *params) {
    json_text(json, "grammar", variant->grammar->path);
    json_text(json, "digest", variant->model->grammar->digest);
    write_parameters(json, variant, params ? params : variant->model->params);
}

double round_figure(double number, int digits) {
    char text[GGRT_NUMBER_SIZE];
    if (!isfinite(number) || number == 0) return number == 0 ? 0 : number;
    ggrt_parse_number(text, (size_t)snprintf(text, sizeof text, "%.*g", digits, number), &number);
    return number;
}

void tell_result(const Lab *lab, const char *format, ...) {
    if (lab->pool.quiet) return;
    va_list arguments;
    va_start(arguments, format);
    puts(arena_vformat(lab->arena, format, arguments));
    va_end(arguments);
}
