/* Setting and listing parameters. */
#include "core/engine/report.h"
#include "core/engine/run.h"
#include "core/graph/graph.h"
#include "core/value/json.h"
#include "core/value/utf8.h"

/* How a parameter's value is given. */
typedef struct param_source {
    ggrt_value (*read)(ggrt_context *run, const char *text, const char **error);
    const char *text;
    ggrt_value plain; /* if there is nothing to read */
} param_source;

static const char *type_of(ggrt_value value) {
    switch (value.kind) {
    case GGRT_FALSE:
    case GGRT_TRUE: return "true or false";
    case GGRT_NUMBER: return "a number";
    case GGRT_STRING: return "a string";
    case GGRT_LIST: return "a list";
    case GGRT_RECORD: return "a record";
    default: return "null";
    }
}

static ggrt_status refuse_param(ggrt_context *run, const char *name, const char *why) {
    ggrt_raise(run, GGRT_BAD_INPUT, 0, "", ggrt_none(), ggrt_none());
    ggrt_say(run, "the parameter ");
    ggrt_say_name(run, name);
    ggrt_say(run, why);
    return run->problem.status;
}

bool ggrt_suits_param(const ggrt_param *param, ggrt_value value) {
    return strcmp(type_of(value), type_of(param->initial)) == 0 &&
           (!param->ranged || (value.as.number >= param->low && value.as.number <= param->high));
}

static bool accepts_value(ggrt_context *run, const ggrt_param *param, ggrt_value value) {
    if (value.kind == GGRT_NUMBER && !ggrt_is_finite(value.as.number)) {
        refuse_param(run, param->name, " cannot be infinite or NaN");
        return false;
    }
    if (ggrt_suits_param(param, value)) return true;
    refuse_param(run, param->name, " must be ");
    ggrt_say(run, type_of(param->initial));
    if (param->ranged) {
        ggrt_say(run, " from ");
        ggrt_say_value(run, ggrt_number(param->low));
        ggrt_say(run, " to ");
        ggrt_say_value(run, ggrt_number(param->high));
    }
    ggrt_say(run, ", not ");
    ggrt_say_value(run, value);
    return false;
}

static ggrt_status set_param(ggrt_context *run, const char *name, param_source source) {
    const ggrt_grammar *grammar = run->grammar;
    uint32_t which = 0;
    if (!ggrt_may_change(run)) return run->problem.status;
    if (!name || (source.read && !source.text))
        return ggrt_refuse_call(run, "a parameter's name or text is NULL", ggrt_none());
    const size_t count = ggrt_param_count(run);
    while (which < count && strcmp(grammar->params[which].name, name) != 0) which++;
    if (which == count) return refuse_param(run, name, " is unknown");

    /* The value gets a heap of its own, which collections leave alone. */
    ggrt_heap own = {NULL, NULL, NULL, NULL, 0, GGRT_FIXED, false};
    const char *error = NULL;
    ggrt_swap_heaps(&run->heap, &own);
    const ggrt_value value = source.read ? source.read(run, source.text, &error) : source.plain;
    ggrt_swap_heaps(&run->heap, &own);

    if (error) {
        refuse_param(run, name, ": ");
        ggrt_say(run, error);
    } else if (ggrt_failed(run)) {
        ggrt_report(run);
    } else if (accepts_value(run, &grammar->params[which], value)) {
        /* The last graph's labels may hold the old value. */
        ggrt_drop_result(run);
        ggrt_swap_heaps(&run->param_heaps[which], &own);
        run->params[which] = value;
        /* Queries may read the parameter. */
        if (run->has_state) ggrt_reset_labels(run);
    }
    ggrt_heap_free(run, &own);
    return run->problem.status;
}

static ggrt_value read_plain_text(ggrt_context *run, const char *text, const char **error) {
    const size_t length = strlen(text);
    if (ggrt_utf8_valid(text, length) == length) return ggrt_string(run, text, length);
    *error = "its text is not UTF-8";
    return ggrt_none();
}

static ggrt_value read_json_text(ggrt_context *run, const char *text, const char **error) {
    ggrt_json_reader reader = ggrt_json_open(run, text, strlen(text));
    ggrt_value value = ggrt_none();
    if (!ggrt_json_read_all(&reader, &value)) *error = reader.error;
    return value;
}

ggrt_status ggrt_set_number(ggrt_context *run, const char *name, double number) {
    const param_source source = {NULL, NULL, ggrt_number(number)};
    return set_param(run, name, source);
}

ggrt_status ggrt_set_bool(ggrt_context *run, const char *name, bool truth) {
    const param_source source = {NULL, NULL, ggrt_bool(truth)};
    return set_param(run, name, source);
}

ggrt_status ggrt_set_string(ggrt_context *run, const char *name, const char *utf8) {
    const param_source source = {read_plain_text, utf8, ggrt_none()};
    return set_param(run, name, source);
}

ggrt_status ggrt_set_json(ggrt_context *run, const char *name, const char *json) {
    const param_source source = {read_json_text, json, ggrt_none()};
    return set_param(run, name, source);
}

size_t ggrt_param_count(const ggrt_context *run) {
    return run->grammar ? run->grammar->param_count : 0;
}

static const ggrt_param *param_at(const ggrt_context *run, size_t index) {
    static const ggrt_param no_param = {NULL, {GGRT_NONE, {NULL}}, false, 0, 0, NULL};
    return index < ggrt_param_count(run) ? &run->grammar->params[index] : &no_param;
}

const char *ggrt_param_name(const ggrt_context *run, size_t index) {
    return param_at(run, index)->name;
}

const char *ggrt_param_about(const ggrt_context *run, size_t index) {
    return param_at(run, index)->about;
}

const ggrt_value *ggrt_param_default(const ggrt_context *run, size_t index) {
    return &param_at(run, index)->initial;
}

const ggrt_value *ggrt_param_value(const ggrt_context *run, size_t index) {
    return index < ggrt_param_count(run) ? &run->params[index] : ggrt_param_default(run, index);
}

double ggrt_param_low(const ggrt_context *run, size_t index) {
    return param_at(run, index)->ranged ? param_at(run, index)->low : -DBL_MAX;
}

double ggrt_param_high(const ggrt_context *run, size_t index) {
    return param_at(run, index)->ranged ? param_at(run, index)->high : DBL_MAX;
}
