/* The program that `ggc bench` builds: it times one seed after another. */
#include "ggrt/profile.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "cli/program.h"
#include "cli/seeds.h"
#include "cli/system.h"
#include "profile/profile.h"

/* The median is that of this many seeds at most; without -n, no more are made. */
enum { MOST_SEEDS_KEPT = 1 << 22 };
#define NANOSECONDS_IN_SECOND 1000000000

typedef struct bench {
    bool json;
    ggrt_map_maker *make_map;
    uint64_t *examined, *firings;
    ggrt_profile profile;
    float *seconds; /* by seed */
} bench;

static bool discard_text(void *user, const char *bytes, size_t length) {
    (void)user;
    (void)bytes;
    (void)length;
    return true;
}

static bool write_result(ggrt_writer *writer, ggrt_context *run, ggrt_content content) {
    size_t size;
    switch (content) {
    case GGRT_AS_JSON: return ggrt_write_graph(writer, run) && ggrt_writer_flush(writer);
    case GGRT_AS_DOT: return ggrt_write_dot(writer, run) && ggrt_writer_flush(writer);
    case GGRT_AS_SAVE: return ggrt_save(run, &size);
    case GGRT_AS_EVIDENCE: return ggrt_evidence_json(run);
    default: return true;
    }
}

static int shorter_first(const void *a, const void *b) {
    const float x = *(const float *)a, y = *(const float *)b;
    return (x > y) - (x < y);
}

static void note_seed(bench *self, const ggrt_context *run, uint64_t seed, double seconds) {
    ggrt_profile *profile = &self->profile;
    if (profile->graphs < MOST_SEEDS_KEPT) self->seconds[profile->graphs] = (float)seconds;
    profile->graphs++;
    profile->seconds += seconds;
    profile->steps += run->steps_spent;
    if (run->memory.used > profile->context_bytes) profile->context_bytes = run->memory.used;
    if (seconds <= profile->worst) return;
    profile->worst = seconds;
    profile->worst_seed = seed;
}

/* Returns the highest exit code, and shows the first failure. */
static ggrt_exit time_seeds(bench *self, const ggrt_request *request, ggrt_context *run,
                            ggrt_writer *writer) {
    ggrt_profile *profile = &self->profile;
    ggrt_exit worst = GGRT_EXIT_DONE;
    int64_t before = ggrt_nanoseconds_now();
    while (request->counted ? profile->graphs < request->count
                            : profile->seconds < 1 && profile->graphs < MOST_SEEDS_KEPT) {
        const uint64_t seed = request->seed + profile->graphs;
        const ggrt_exit code = ggrt_exit_for(ggrt_generate(run, seed));
        if (request->format->content != GGRT_AS_NOTHING) run->doing = "writing";
        if (!code && !write_result(writer, run, request->format->content))
            return ggrt_complain_of_memory();
        run->doing = NULL;
        const int64_t after = ggrt_nanoseconds_now();
        note_seed(self, run, seed, (double)(after - before) / NANOSECONDS_IN_SECOND);
        before = after;
        if (code && !profile->failures++)
            ggrt_complain(code, "%s%s (seed %" PRIu64 ")", ggrt_error(run), ggrt_advice_for(run),
                          seed);
        if (code > worst) worst = code;
    }
    return worst;
}

static void sum_up(bench *self) {
    ggrt_profile *profile = &self->profile;
    const size_t kept =
        profile->graphs < MOST_SEEDS_KEPT ? (size_t)profile->graphs : MOST_SEEDS_KEPT;
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    /* Less this program's own list of times. */
    profile->resident_bytes = (uint64_t)usage.ru_maxrss * 1024 - kept * sizeof *self->seconds;
    qsort(self->seconds, kept, sizeof *self->seconds, shorter_first);
    profile->median = self->seconds[kept / 2];
    profile->examined = *self->examined;
    const uint64_t *firings = self->firings;
    for (size_t i = 0; i < profile->part_count; i++)
        if (profile->parts[i].rule) profile->parts[i].firings = *firings++;
}

/* Apart from the graphs, whose figures a map would swamp: those of the same seeds, for a second. */
static void time_maps(bench *self, ggrt_context *run) {
    ggrt_map_times *maps = &self->profile.maps;
    for (uint64_t i = 0; i < self->profile.graphs && maps->seconds < 1; i++) {
        const uint64_t seed = self->profile.first_seed + i;
        if (ggrt_generate(run, seed) != GGRT_OK) continue;
        const int64_t before = ggrt_nanoseconds_now();
        maps->failures += !self->make_map(run);
        const double seconds = (double)(ggrt_nanoseconds_now() - before) / NANOSECONDS_IN_SECOND;
        maps->count++;
        maps->seconds += seconds;
        if (seconds < maps->worst) continue;
        maps->worst = seconds;
        maps->worst_seed = seed;
    }
}

static void time_threads(ggrt_profile *profile, ggrt_request request, ggrt_context *run) {
    request.count = profile->graphs;
    request.output = "/dev/null";
    const int64_t before = ggrt_nanoseconds_now();
    if (ggrt_run_seeds(&request, run) == GGRT_EXIT_DONE)
        profile->parallel_seconds =
            (double)(ggrt_nanoseconds_now() - before) / NANOSECONDS_IN_SECOND;
    profile->jobs = request.jobs;
}

static ggrt_exit measure(bench *self, const ggrt_request *request, ggrt_context *run,
                         ggrt_writer *writer) {
    ggrt_profile *profile = &self->profile;
    const bool sampling = ggrt_start_sampling(profile, run);
    const ggrt_exit code =
        sampling ? time_seeds(self, request, run, writer) : ggrt_complain_of_memory();
    ggrt_stop_sampling();
    if (!profile->graphs) return code;
    sum_up(self);
    if (request->jobs != 1 && !code) time_threads(profile, *request, run);
    if (self->make_map) time_maps(self, run);
    if (!self->json)
        ggrt_print_profile(profile);
    else if (!ggrt_print_profile_json(profile, writer->space))
        return ggrt_complain_of_memory();
    const ggrt_exit printing = ggrt_finish_printing();
    return printing ? printing : code;
}

static ggrt_exit serve_bench(void *user, ggrt_request *request, ggrt_context *run) {
    bench *self = user;
    if (!request->seeded) request->seed = 1;
    self->profile = (ggrt_profile){.grammar = run->grammar, .first_seed = request->seed};
    self->seconds = malloc(MOST_SEEDS_KEPT * sizeof *self->seconds);
    ggrt_writer writer;
    const bool ready =
        ggrt_writer_open(&writer, run, (ggrt_sink){discard_text, NULL}) && self->seconds;
    const ggrt_exit code = ready ? measure(self, request, run, &writer) : ggrt_complain_of_memory();
    ggrt_writer_close(&writer);
    free(self->seconds);
    free(self->profile.parts);
    return code;
}

int ggrt_profile_main(const ggrt_grammar *grammar, ggrt_map_maker *make_map, int argc, char **argv,
                      uint64_t *examined, uint64_t *firings) {
    if (argc < 2) return GGRT_EXIT_BAD_USAGE;
    bench self = {.json = strcmp(argv[1], "--json") == 0,
                  .make_map = make_map,
                  .examined = examined,
                  .firings = firings};
    return (int)ggrt_run_program(grammar, NULL, argv[0], argv + 2, serve_bench, &self);
}
