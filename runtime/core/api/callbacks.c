/* What a host's callbacks can ask and do. */
#include "core/value/object.h"
#include "core/value/utf8.h"

void ggrt_on_step(ggrt_context *run, ggrt_step_callback *callback, void *user) {
    run->step_callback = callback;
    run->step_user = user;
}

ggrt_node ggrt_site_node(const ggrt_context *run, size_t index) {
    const ggrt_event *step = run->step;
    return step && index < step->rule->node_count ? step->site[step->rule->edge_count + index] : 0;
}

ggrt_edge ggrt_site_edge(const ggrt_context *run, size_t index) {
    return run->step && index < run->step->rule->edge_count ? run->step->site[index] : 0;
}

uint32_t ggrt_site_element(const ggrt_context *run, const char *name) {
    if (!run->step || !name) return 0;
    const uint32_t *slot = run->step->site;
    for (const char *next = run->step->rule->elements; *next; slot++) {
        const size_t length = strcspn(next, " ");
        if (strncmp(next, name, length) == 0 && !name[length]) return *slot;
        next += length + (next[length] == ' ');
    }
    return 0;
}

double ggrt_site_chance(const ggrt_context *run) {
    return run->step ? run->step->chance : 0;
}

void ggrt_fail(ggrt_context *run, const char *message) {
    if (!run->running) return;
    if (!message) message = "the host failed the run";
    const size_t length = ggrt_utf8_valid(message, strlen(message));
    ggrt_fault(run, 0, "$0", ggrt_make_string(run, message, length, 0), ggrt_none());
}
