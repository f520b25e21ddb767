#include "explain/why_gate.h"

#include <inttypes.h>
#include <stdio.h>

#include "ggrt/context.h"
#include "ggrt/rewrite.h"

static void add_gates(GateFates *fates, GateFate blank, const Blocks *blocks, const char *name) {
    Arena *arena = blank.demands.arena;
    VEC_EACH (each, *blocks) {
        const Block *block = *each;
        add_gates(fates, blank, &block->body, name);
        if (block->kind != BLOCK_GATE || strcmp(block->name, name) != 0) continue;
        GateFate fate = blank;
        fate.gate = block;
        if (fate.demands.host) demand_condition(&fate.demands, block->expr);
        fate.failures = ARENA_ARRAY(arena, Failures, fate.demands.list.count + 1);
        VEC_PUSH(arena, *fates, fate);
    }
}

GateFates begin_gate_fates(Arena *arena, const Grammar *grammar, const char *name) {
    GateFates fates = {0};
    GateFate blank = {.grammar = grammar, .demands.arena = arena};
    /* These probes read no site, so any rule can be their host. */
    VEC_EACH (stage, grammar->stages)
        if ((*stage)->rules.count) blank.demands.host = (*stage)->rules.items[0];
    add_gates(&fates, blank, &grammar->blocks, name);
    return fates;
}

static bool is_its_test(const GateFate *fate, const ggrt_context *run, const ggrt_event *event) {
    if (event->kind != GGRT_GATE_PASSED && event->kind != GGRT_GATE_FAILED) return false;
    const Span span = fate->gate->span;
    size_t source = 0;
    while (fate->grammar->sources.items[source] != span.source) source++;
    return !strcmp(event->text, fate->gate->name) &&
           event->place == run->grammar->sources[source].before + span_line(span);
}

void follow_gate(GateFate *fate, ggrt_context *run, const ggrt_event *event) {
    const Demands *demands = &fate->demands;
    if (!is_its_test(fate, run, event)) return;
    fate->tests++;
    if (event->kind == GGRT_GATE_PASSED || !ggrt_keep_adjacency(run, GGRT_OUT | GGRT_IN)) return;
    fate->failed_tests++;
    for (size_t i = 0; i < demands->list.count; i++) {
        const Demand *demand = &demands->list.items[i];
        char fault[GGRT_MESSAGE_SIZE] = "";
        if (is_met(demands, demand, run, NULL, fault)) continue;
        fate->failures[i].count++;
        fate->failures[i].last = arena_format(demands->arena, "%s%s%s", *fault ? "\n      " : "",
                                              fault, gauges_text(demands, demand, run, NULL));
    }
}

void tell_of_gate(const GateFate *fate) {
    Arena *arena = fate->demands.arena;
    printf("gate %s (%s) ", fate->gate->name, place_text(arena, fate->gate->span));
    if (fate->tests)
        printf("failed %" PRIu64 " of its %" PRIu64 " test%s.\n", fate->failed_tests, fate->tests,
               plural_s(fate->tests));
    else
        puts("neither passed nor failed in this run.");
    for (size_t i = 0; fate->failed_tests && i < fate->demands.list.count; i++) {
        const Expr *part = fate->demands.list.items[i].expr;
        const Failures failures = fate->failures[i];
        printf("  %s: `%s` ", place_text(arena, part->span), expr_text(arena, part));
        if (!failures.count)
            puts("was always true.");
        else
            printf("was not true in %" PRIu64 "%s%s\n", failures.count,
                   *failures.last ? ". In the last of them:" : ".", failures.last);
    }
}
