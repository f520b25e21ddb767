/* Gives a context what a request asks for, which is where the grammar's names are checked. */
#include <stdlib.h>

#include "cli/options.h"
#include "cli/suggest.h"

/* For a parameter that is no string, plain text is refused by its type, which says more than JSON's
 * complaint would. */
static bool is_plain_text(ggrt_context *run, const ggrt_param *param, const char *text) {
    if (param->initial.kind == GGRT_STRING && text[0] != '"') return true;
    if (text[0] == '[' || text[0] == '{') return false;
    ggrt_json_reader reader = ggrt_json_open(run, text, strlen(text));
    ggrt_value value;
    return !ggrt_json_read_all(&reader, &value);
}

static ggrt_status set_from_text(ggrt_context *run, const ggrt_param *param, const char *text) {
    double number;
    if (!is_plain_text(run, param, text)) return ggrt_set_json(run, param->name, text);
    if (param->initial.kind == GGRT_NUMBER && *text &&
        ggrt_parse_typed_number(text, strlen(text), &number) == strlen(text))
        return ggrt_set_number(run, param->name, number);
    return ggrt_set_string(run, param->name, text);
}

static ggrt_exit set_parameter(const char *program, ggrt_context *run, const char *name,
                               const char *value) {
    ggrt_suggestion suggestion = ggrt_suggest_for(name);
    for (uint32_t i = 0; i < run->grammar->param_count; i++) {
        const ggrt_param *param = &run->grammar->params[i];
        ggrt_suggest_consider(&suggestion, param->name);
        if (strcmp(param->name, name) != 0) continue;
        const ggrt_status status = set_from_text(run, param, value);
        if (status == GGRT_OK) return GGRT_EXIT_DONE;
        return ggrt_complain(status == GGRT_BAD_INPUT ? GGRT_EXIT_BAD_USAGE : GGRT_EXIT_FAULT,
                             "--set: %s", ggrt_error(run));
    }
    return ggrt_complain_unknown(program, "parameter", name, suggestion.best);
}

static ggrt_exit set_parameters(const ggrt_request *request, ggrt_context *run) {
    ggrt_arguments arguments = ggrt_arguments_of_request(request);
    for (int option; (option = ggrt_next_argument(&arguments)) != GGRT_NO_ARGUMENT;) {
        if (option != GGRT_OPTION_SET) continue;
        size_t length = strcspn(arguments.value, "=");
        char *name = (char *)calloc(length + 1, 1);
        if (!name) return ggrt_complain_of_memory();
        memcpy(name, arguments.value, length);
        ggrt_exit code = set_parameter(request->program, run, name, arguments.value + length + 1);
        free(name);
        if (code) return code;
    }
    const ggrt_status status = ggrt_check_params(run);
    if (status == GGRT_OK) return GGRT_EXIT_DONE;
    return ggrt_complain(status == GGRT_BAD_INPUT ? GGRT_EXIT_BAD_USAGE : GGRT_EXIT_FAULT, "%s",
                         ggrt_error(run));
}

static ggrt_exit choose_stage(const ggrt_request *request, ggrt_context *run) {
    const ggrt_grammar *grammar = run->grammar;
    ggrt_suggestion suggestion = ggrt_suggest_for(request->stage);
    uint64_t index;
    if (ggrt_parse_digits(request->stage, &index) && index < grammar->stage_count)
        run->only_stage = &grammar->stages[index];
    for (uint32_t i = 0; i < grammar->stage_count; i++) {
        const ggrt_stage *stage = &grammar->stages[i];
        if (strcmp(stage->name, request->stage) == 0) run->only_stage = stage;
        ggrt_suggest_consider(&suggestion, stage->name);
    }
    if (run->only_stage) return GGRT_EXIT_DONE;
    return ggrt_complain_unknown(request->program, "stage", request->stage, suggestion.best);
}

ggrt_exit ggrt_apply_request(const ggrt_request *request, ggrt_context *run) {
    run->limit_replaced = request->limited;
    run->replacement_limit = request->limit;
    const ggrt_content content = request->format->content;
    if ((request->evidence || content == GGRT_AS_SAVE || content == GGRT_AS_EVIDENCE) &&
        ggrt_keep_evidence(run, true) != GGRT_OK)
        return ggrt_complain(GGRT_EXIT_FAULT, "%s", ggrt_error(run));
    ggrt_exit code = set_parameters(request, run);
    return code || !request->stage ? code : choose_stage(request, run);
}
