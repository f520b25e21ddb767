#include "explain/why.h"

#include <inttypes.h>
#include <stdio.h>

#include "cli/program.h"
#include "cli/seeds.h"
#include "explain/why_gate.h"
#include "explain/why_rule.h"
#include "ggrt/context.h"
#include "tools/generator.h"

/* Each step searches the graph afresh, so a run that does not end has to be stopped. */
enum { MOST_RULES = 50, MOST_STEPS = 200000, MOST_WORK = 1000000000 };

typedef struct Inquiry {
    VEC(Fate *) fates;
    GateFates gates;
    uint64_t steps, work;
    const char *stopped_in; /* the stage's name, or NULL */
} Inquiry;

static void observe(void *user, ggrt_context *run, const ggrt_event *event) {
    Inquiry *inquiry = user;
    if (inquiry->stopped_in) return;
    bool concerns = false;
    VEC_EACH (fate, inquiry->fates) concerns |= follow_fate(*fate, run, event);
    VEC_EACH (gate, inquiry->gates) follow_gate(gate, run, event);
    if (event->kind == GGRT_STAGE_BEGAN)
        run->observer.every_site = concerns ? ggrt_show_sites : NULL;
    /* Weighing a site takes some times longer than passing over a slot. */
    if (event->kind == GGRT_SITE_WEIGHED) inquiry->work += 8;
    if (event->kind != GGRT_STEP_CHOSEN || event->stage->mode == GGRT_EACH) return;
    inquiry->work += (uint64_t)run->graph.node_end + run->graph.edge_end;
    if (++inquiry->steps < MOST_STEPS && inquiry->work < MOST_WORK) return;
    inquiry->stopped_in = event->stage->name;
    ggrt_cancel(run);
}

static ggrt_exit serve(void *user, ggrt_request *request, ggrt_context *run) {
    Inquiry *inquiry = user;
    const ggrt_exit code = ggrt_settle_seed(request);
    if (code) return code;
    run->observer = (ggrt_observer){observe, inquiry, NULL};
    const ggrt_status status = ggrt_generate(run, request->seed);
    VEC_EACH (fate, inquiry->fates) {
        if (fate != inquiry->fates.items) putchar('\n');
        tell_fate(*fate, run);
    }
    VEC_EACH (gate, inquiry->gates) tell_of_gate(gate);
    if (inquiry->stopped_in)
        printf("\nThe run was stopped in stage %s, after %" PRIu64
               " steps: that is as far as --why "
               "follows one.\nGive the stage a `limit`, or ask about a smaller graph.\n",
               inquiry->stopped_in, run->steps);
    else if (status != GGRT_OK)
        printf("\nThe run gave no graph: %s\n", ggrt_error(run));
    return ggrt_finish_printing();
}

static ggrt_exit choose_rules(Arena *arena, Inquiry *inquiry, const Grammar *grammar,
                              const char *wanted) {
    Selection selection = {0};
    const ggrt_exit code = select_rules(arena, grammar, wanted, &selection);
    if (code) return code;
    if (selection.count > MOST_RULES)
        return ggrt_complain(GGRT_EXIT_BAD_USAGE, "--why takes up to %d rules, and `%s` names %zu",
                             MOST_RULES, ggrt_excerpt_of(wanted).text, selection.count);
    VEC_EACH (selected, selection)
        VEC_PUSH(arena, inquiry->fates, begin_fate(arena, grammar, *selected));
    return GGRT_EXIT_DONE;
}

static ggrt_exit inquire(Arena *arena, const Invocation *invocation, Compilation *compilation) {
    const Grammar *grammar = compilation->grammar;
    Inquiry inquiry = {.gates = begin_gate_fates(arena, grammar, invocation->why)};
    ggrt_exit code = inquiry.gates.count ? GGRT_EXIT_DONE
                                         : choose_rules(arena, &inquiry, grammar, invocation->why);
    if (code) return code;
    compile_again(compilation, (CompileOptions){.rescan = true});
    Generator generator;
    code = load_compiled(arena, invocation->command, compilation, &generator);
    if (code) return code;
    Probe *const *probes = generator_symbol(&generator, "ggc_probes");
    VEC_EACH (fate, inquiry.fates) find_probes(demands_of(*fate), grammar, probes);
    VEC_EACH (gate, inquiry.gates) find_probes(&gate->demands, grammar, probes);
    Words words = invocation->words;
    VEC_PUSH(arena, words, NULL);
    return ggrt_run_program(generator.grammar, NULL, words.items[0], (char *const *)words.items + 1,
                            serve, &inquiry);
}

ggrt_exit explain_run(Arena *arena, const Invocation *invocation) {
    const ggrt_request *request = &invocation->request;
    if (request->count > 1 || request->format_given || strcmp(request->output, "-") != 0 ||
        request->verbosity || request->evidence)
        return ggrt_complain(GGRT_EXIT_BAD_USAGE,
                             "--why reports on one run in place of its graph, "
                             "so it cannot go with -n, -f, -o, -v or --evidence");
    Compilation compilation;
    const ggrt_exit code =
        compile(&compilation, invocation->path, (CompileOptions){.check_only = true}, stderr)
            ? inquire(arena, invocation, &compilation)
            : GGRT_EXIT_BAD_INPUT;
    compilation_free(&compilation);
    return code;
}
