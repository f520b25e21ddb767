#include "core/engine/report.h"

#include "core/engine/run.h"
#include "core/value/json.h"
#include "core/value/utf8.h"

enum { LONGEST_NAME = 200, LONGEST_VALUE = 80 };

static const ggrt_source *source_of_place(const ggrt_grammar *grammar, ggrt_place place) {
    const ggrt_source *source = &grammar->sources[grammar->source_count - 1];
    while (source != grammar->sources && source->before >= place) source--;
    return source;
}

const char *ggrt_locate(const ggrt_grammar *grammar, ggrt_place place, uint32_t *line) {
    const ggrt_source *source = source_of_place(grammar, place);
    *line = place - source->before;
    return source->name;
}

static bool is_same_line(const ggrt_grammar *grammar, ggrt_place a, ggrt_place b) {
    uint32_t lines[2];
    return strcmp(ggrt_locate(grammar, a, &lines[0]), ggrt_locate(grammar, b, &lines[1])) == 0 &&
           lines[0] == lines[1];
}

static void say_bytes(ggrt_context *run, const char *bytes, size_t length) {
    const size_t used = strlen(run->message);
    ggrt_utf8_copy(run->message + used, sizeof run->message - used, bytes, length);
}

void ggrt_say(ggrt_context *run, const char *text) {
    say_bytes(run, text, strlen(text));
}

void ggrt_say_name(ggrt_context *run, const char *name) {
    char shown[LONGEST_NAME + 1];
    const size_t length = strlen(name);
    say_bytes(run, shown, ggrt_utf8_copy_line(shown, sizeof shown, name, length));
    if (length > LONGEST_NAME) ggrt_say(run, "...");
}

void ggrt_say_value(ggrt_context *run, ggrt_value value) {
    char text[LONGEST_VALUE];
    say_bytes(run, text, ggrt_describe(value, text, sizeof text));
}

static void say_place(ggrt_context *run, ggrt_place place) {
    uint32_t line;
    ggrt_say_name(run, ggrt_locate(run->grammar, place, &line));
    ggrt_say(run, ":");
    ggrt_say_value(run, ggrt_number(line));
}

/* The author's own line comes first, where editors look for it. */
static void say_origin(ggrt_context *run, ggrt_place place) {
    const ggrt_place caller = source_of_place(run->grammar, place)->caller;
    if (caller) {
        say_place(run, caller);
        ggrt_say(run, ": through ");
    }
    say_place(run, place);
    ggrt_say(run, ": ");
}

static void say_whereabouts(ggrt_context *run) {
    const ggrt_rule *rule = run->rule;
    const ggrt_stage *stage = run->stage.plan;
    ggrt_place place = run->problem.place;
    if (!place) place = rule ? rule->place : stage ? stage->place : 0;
    if (place) say_origin(run, place);
    if (!stage && !run->doing) return;
    ggrt_say(run, "in ");
    if (rule && rule->name[0]) {
        ggrt_say(run, "rule ");
        ggrt_say_name(run, rule->name);
    } else if (rule && !is_same_line(run->grammar, rule->place, place)) {
        ggrt_say(run, "the rule at ");
        say_place(run, rule->place);
    } else if (stage) {
        ggrt_say(run, rule ? "a rule of stage " : "stage ");
        ggrt_say_name(run, stage->name);
    } else {
        ggrt_say_name(run, run->doing);
    }
    ggrt_say(run, ": ");
}

static void say_rejection(ggrt_context *run) {
    say_origin(run, run->failed_gate_place);
    ggrt_say(run, "the gate ");
    ggrt_say_name(run, run->failed_gate);
    ggrt_say(run, " failed");
    if (run->failed_tries > 1) {
        ggrt_say(run, " in the last of ");
        ggrt_say_value(run, ggrt_number((double)run->failed_tries));
        ggrt_say(run, " tries");
    }
    if (run->fell_back) ggrt_say(run, ", with the fallback seed too");
}

ggrt_status ggrt_report(ggrt_context *run) {
    const ggrt_status status = run->problem.status;
    run->message[0] = 0;
    if (status == GGRT_REJECTED) {
        say_rejection(run);
    } else if (status != GGRT_OK) {
        if (run->running) say_whereabouts(run);
        const size_t used = strlen(run->message);
        ggrt_describe_cause(&run->problem, run->message + used, sizeof run->message - used);
    }
    return status;
}

void ggrt_clear_problem(ggrt_context *run) {
    run->problem.status = GGRT_OK;
    run->message[0] = 0;
}

ggrt_status ggrt_refuse_call(ggrt_context *run, const char *cause, ggrt_value operand) {
    ggrt_raise(run, GGRT_BAD_INPUT, 0, cause, operand, ggrt_none());
    return ggrt_report(run);
}

bool ggrt_may_change(ggrt_context *run) {
    ggrt_forget_idle_cancel(run);
    if (run->running)
        ggrt_refuse_call(run, "a callback may not change its own context", ggrt_none());
    else if (run->free_input_draft)
        ggrt_refuse_call(run, "an input is being built: call ggrt_end_input first", ggrt_none());
    else
        ggrt_clear_problem(run);
    return !ggrt_failed(run);
}

const char *ggrt_error(const ggrt_context *run) {
    return run->message;
}
