#include "cli/trace.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/engine/report.h"
#include "core/value/json.h"

static void trace_place(const ggrt_context *run, ggrt_place place) {
    uint32_t line;
    const char *file = ggrt_locate(run->grammar, place, &line);
    fprintf(stderr, " (%s:%" PRIu32 ")", file, line);
}

static void trace_value(const char *before, ggrt_value value) {
    char text[48];
    ggrt_describe(value, text, sizeof text);
    fprintf(stderr, "%s%s", before, text);
}

static void trace_node(const char *before, const ggrt_context *run, ggrt_node node) {
    uint64_t id = ggrt_id_of(&run->graph, node);
    if (id & GGRT_NAMED)
        trace_value(before, run->input.names[id & ~GGRT_NAMED]);
    else
        fprintf(stderr, "%s%" PRIu64, before, id);
}

/* The slots from `first` up to `end`. An unnamed edge would only repeat its ends. */
static void trace_elements(const ggrt_context *run, const ggrt_event *event, uint32_t first,
                           uint32_t end) {
    const char *name = event->rule->elements;
    for (uint32_t i = 0; i < end; i++) {
        int length = (int)strcspn(name, " ");
        bool edge = i < event->rule->edge_count, unnamed = length == 1 && *name == '_';
        if (i >= first && !(edge && unnamed)) {
            fprintf(stderr, " %.*s", length, name);
            trace_node("=", run, edge ? run->graph.edges[event->site[i]].from : event->site[i]);
            if (edge) trace_node("->", run, run->graph.edges[event->site[i]].to);
        }
        name += length + (name[length] == ' ');
    }
}

static void trace_site(const ggrt_context *run, const ggrt_event *event) {
    const ggrt_rule *rule = event->rule;
    fprintf(stderr, "rule%s%s", *rule->name ? " " : "", rule->name);
    trace_place(run, rule->place);
    fputs(" at", stderr);
    trace_elements(run, event, rule->edge_count, rule->edge_count + rule->node_count);
    trace_elements(run, event, 0, rule->edge_count);
    if (event->kind == GGRT_SITE_WEIGHED) {
        trace_value(", weight ", ggrt_number(event->weight));
        if (event->priority != 0) trace_value(", priority ", ggrt_number(event->priority));
    }
    fprintf(stderr, ", chance %.3g%%", event->chance * 100);
}

static void trace_event(void *user, ggrt_context *run, const ggrt_event *event) {
    (void)user;
    switch (event->kind) {
    case GGRT_RUN_BEGAN:
    case GGRT_RUN_ENDED:
    case GGRT_PASS_BEGAN: return;
    case GGRT_NOTED: fputs(event->text, stderr); break;
    case GGRT_STAGE_BEGAN:
    case GGRT_STAGE_SKIPPED:
        fprintf(stderr, "stage %s", event->stage->name);
        trace_place(run, event->stage->place);
        if (event->kind == GGRT_STAGE_SKIPPED) fputs(" is skipped", stderr);
        break;
    case GGRT_STAGE_ENDED:
        fprintf(stderr, "  ended after %" PRIu64 " step%s: %s", event->count,
                event->count == 1 ? "" : "s", event->text);
        break;
    case GGRT_SITE_WEIGHED:
        fputs("    could be ", stderr);
        trace_site(run, event);
        break;
    case GGRT_STEP_CHOSEN:
        fprintf(stderr, "  step %" PRIu64 ": ", event->count + 1);
        trace_site(run, event);
        break;
    case GGRT_GATE_PASSED:
    case GGRT_GATE_FAILED:
        fprintf(stderr, "gate %s", event->text);
        trace_place(run, event->place);
        fputs(event->kind == GGRT_GATE_PASSED ? " passed" : " failed", stderr);
        break;
    case GGRT_TRYING_AGAIN:
        fputs("attempt", stderr);
        trace_place(run, event->place);
        fprintf(stderr, " starts over: try %" PRIu64, event->count + 1);
        break;
    case GGRT_FALLING_BACK: fprintf(stderr, "falling back to seed %" PRIu64, event->count); break;
    }
    fputc('\n', stderr);
    if (ferror(stderr)) ggrt_cancel(run);
}

ggrt_observer ggrt_tracer(bool every_site) {
    ggrt_observer observer = {trace_event, NULL, every_site ? ggrt_show_sites : NULL};
    return observer;
}
