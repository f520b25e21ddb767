/* Where the time goes. A timer looks at the run from outside, since reading a clock at each step
 * would take longer than many steps do. */
#include "cli/extensions.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>

#include "profile/profile.h"

enum { MICROSECONDS_BETWEEN_SAMPLES = 250, MOST_OTHER_PARTS = 256 };

/* A signal handler has no other way to them. */
static struct {
    ggrt_profile *profile;
    const volatile ggrt_context *run;
    size_t *first_parts; /* by stage, and then of the other parts */
} sampler;

static ggrt_profile_part *other_part(const char *doing) {
    ggrt_profile *profile = sampler.profile;
    const size_t first = sampler.first_parts[profile->grammar->stage_count];
    for (size_t i = first; i < profile->part_count; i++)
        if (profile->parts[i].doing == doing) return &profile->parts[i];
    if (profile->part_count == first + MOST_OTHER_PARTS) return &profile->parts[first];
    profile->parts[profile->part_count].doing = doing;
    return &profile->parts[profile->part_count++];
}

static void take_sample(int signal_number) {
    (void)signal_number;
    const ggrt_stage *stage = sampler.run->stage.plan;
    const ggrt_rule *rule = sampler.run->rule;
    ggrt_profile *profile = sampler.profile;
    profile->samples++;
    if (!stage) {
        other_part(sampler.run->doing)->samples++;
        return;
    }
    size_t part = sampler.first_parts[stage - profile->grammar->stages];
    /* The signal may come between the stores of the two. */
    const uintptr_t number = ((uintptr_t)rule - (uintptr_t)stage->rules) / sizeof *rule;
    if (rule && number < stage->rule_count) part += 1 + number;
    profile->parts[part].samples++;
}

static void set_timer(suseconds_t microseconds) {
    const struct itimerval timer = {{0, microseconds}, {0, microseconds}};
    setitimer(ITIMER_REAL, &timer, NULL);
}

bool ggrt_start_sampling(ggrt_profile *profile, const ggrt_context *run) {
    const ggrt_grammar *grammar = profile->grammar;
    size_t count = 0;
    for (uint32_t i = 0; i < grammar->stage_count; i++) count += 1 + grammar->stages[i].rule_count;
    profile->parts = calloc(count + MOST_OTHER_PARTS, sizeof *profile->parts);
    sampler.first_parts = calloc(grammar->stage_count + 1, sizeof *sampler.first_parts);
    if (!profile->parts || !sampler.first_parts) return false;
    for (uint32_t i = 0; i < grammar->stage_count; i++) {
        const ggrt_stage *stage = &grammar->stages[i];
        sampler.first_parts[i] = profile->part_count;
        profile->parts[profile->part_count++].stage = stage;
        for (uint32_t rule = 0; rule < stage->rule_count; rule++)
            profile->parts[profile->part_count++] =
                (ggrt_profile_part){stage, &stage->rules[rule], NULL, 0, 0};
    }
    /* The first of the other parts is whatever has no name. */
    sampler.first_parts[grammar->stage_count] = profile->part_count++;
    sampler.profile = profile;
    sampler.run = run;
    const struct sigaction action = {.sa_handler = take_sample, .sa_flags = SA_RESTART};
    sigaction(SIGALRM, &action, NULL);
    set_timer(MICROSECONDS_BETWEEN_SAMPLES);
    return true;
}

void ggrt_stop_sampling(void) {
    set_timer(0);
    signal(SIGALRM, SIG_IGN);
    free(sampler.first_parts);
}
