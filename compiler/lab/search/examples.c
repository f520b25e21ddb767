#include "lab/search/examples.h"

#include <errno.h>
#include <stdlib.h>

#include "cli/program.h"
#include "cli/seeds.h"
#include "cli/system.h"
#include "io/graph_digest.h"
#include "tools/graph_files.h"

/* One example in this many is held out, if there are enough. */
enum { HELD_OUT_PART = 5, ENOUGH_TO_HOLD_OUT = 20, OWN_GRAPHS = 64 };

typedef void ExampleVisit(Examples *examples, const ggrt_context *run);

static void learn_from_example(Examples *examples, const ggrt_context *run) {
    examples->digest = ggrt_mix(examples->digest, ggrt_digest_graph(run).hash);
    learn_traits(&examples->vocabulary, run, true);
}

static void count_example(Examples *examples, const ggrt_context *run) {
    const size_t width = examples->vocabulary.traits.count;
    const bool held = examples->to_test != examples->to_fit &&
                      (examples->fitted + examples->held_out + 1) % HELD_OUT_PART == 0;
    Arena scratch = {0};
    double *counts = ARENA_ARRAY(&scratch, double, width);
    count_traits(&examples->vocabulary, run, &scratch, counts);
    for (size_t i = 0; i < width; i++)
        add_to_average(&(held ? examples->to_test : examples->to_fit)[i], counts[i]);
    ++*(held ? &examples->held_out : &examples->fitted);
    arena_free(&scratch);
}

static ggrt_exit visit_example(Examples *examples, ggrt_context *run, const char *name, size_t line,
                               const char *text, size_t length, ExampleVisit *visit) {
    ggrt_status status = ggrt_take_input_at(run, name, line, text, length);
    if (status != GGRT_OK) return ggrt_exit_for(status);
    status = ggrt_generate(run, 0);
    if (status != GGRT_OK)
        return ggrt_complain(ggrt_exit_for(status), "%s:%zu: %s", name, line, ggrt_error(run));
    visit(examples, run);
    return GGRT_EXIT_DONE;
}

static ggrt_exit visit_example_file(Examples *examples, ggrt_context *run, const char *path,
                                    ExampleVisit *visit) {
    size_t length;
    ggrt_exit code = GGRT_EXIT_DONE;
    char *text = ggrt_read_input_file(run, path, path, &length, &code);
    if (!text) return code;
    const bool several = holds_several_graphs(text);
    if (!several) code = visit_example(examples, run, path, 1, text, length, visit);
    GraphLines lines = {.rest = text, .end = text + length};
    while (several && !code && next_graph_line(&lines))
        code = visit_example(examples, run, path, lines.number, lines.text, lines.length, visit);
    free(text);
    return code;
}

static ggrt_exit visit_examples(Examples *examples, ExampleVisit *visit) {
    ggrt_context *run = ggrt_new(&IDLE_GRAMMAR, NULL);
    ggrt_exit code = run ? GGRT_EXIT_DONE : ggrt_complain_of_memory();
    for (size_t i = 0; !code && i < examples->files.count; i++)
        code = visit_example_file(examples, run, examples->files.items[i], visit);
    ggrt_free(run);
    return code;
}

ggrt_exit read_examples(Lab *lab, const char *folder, const Variant *variant, Examples *examples) {
    *examples = (Examples){.folder = folder,
                           .vocabulary = {.arena = lab->arena, .cosmetic = &lab->study.cosmetic}};
    Vocabulary *vocabulary = &examples->vocabulary;
    Paths all = {0};
    if (!list_folder(lab->arena, folder, &all))
        return ggrt_complain(GGRT_EXIT_BAD_INPUT, "cannot read the folder of examples %s: %s",
                             folder, strerror(errno));
    VEC_EACH (path, all)
        if (has_extension(*path, ".json") || has_extension(*path, ".jsonl") ||
            has_extension(*path, ".ggsave"))
            VEC_PUSH(lab->arena, examples->files, *path);
    if (!examples->files.count)
        return ggrt_complain(GGRT_EXIT_BAD_INPUT,
                             "%s has no examples: no file ends in .json, .jsonl or .ggsave",
                             folder);
    const ggrt_exit code = visit_examples(examples, learn_from_example);
    if (code) return code;
    const uint64_t count = vocabulary->graphs;
    for (uint64_t seed = 0; seed < OWN_GRAPHS; seed++)
        if (run_trial(lab->pool.workers, variant, NULL, seed, 0)->outcome == TRIAL_ADMITTED)
            learn_traits(vocabulary, lab->pool.workers->run, false);
    settle_vocabulary(vocabulary);
    examples->to_test = examples->to_fit =
        ARENA_ARRAY(lab->arena, Average, vocabulary->traits.count);
    if (count >= ENOUGH_TO_HOLD_OUT)
        examples->to_test = ARENA_ARRAY(lab->arena, Average, vocabulary->traits.count);
    return visit_examples(examples, count_example);
}
