/* A stage that lists its sites when it starts, and gives each a turn. */
#include "core/engine/step.h"

void ggrt_begin_each(ggrt_context *run) {
    ggrt_stage_state *stage = &run->stage;
    stage->turn_rule = 0;
    stage->turn_site = 0;
    for (uint32_t rule = 0; rule < stage->plan->rule_count && !ggrt_failed(run); rule++) {
        run->rule = &stage->plan->rules[rule];
        const ggrt_index *index = &run->indexes[run->rule->index];
        const uint32_t end = stage->rules[rule].most ? ggrt_anchor_end(run, index) : 0;
        ggrt_finder finder = ggrt_finder_up_to(GGRT_FAULTY_RANK);
        finder.width = index->plan->width;
        for (uint32_t anchor = 1; anchor < end && !ggrt_stopped(run); anchor++) {
            const size_t base = run->sites.count;
            index->plan->find(run, &finder, anchor);
            if (run->sites.count > base + finder.width) ggrt_sort_sites(run, base, finder.width);
        }
        stage->rules[rule].listed_end = run->sites.count;
    }
}

bool ggrt_step_each(ggrt_context *run) {
    ggrt_stage_state *stage = &run->stage;
    for (; stage->turn_rule < stage->plan->rule_count; stage->turn_rule++) {
        const ggrt_rule *rule = run->rule = &stage->plan->rules[stage->turn_rule];
        const size_t end = stage->rules[stage->turn_rule].listed_end;
        while (stage->turn_site < end && ggrt_rule_takes_part(run, stage->turn_rule)) {
            const size_t row = stage->turn_site;
            stage->turn_site += rule->edge_count + rule->node_count;
            /* A search in the condition may move the list. */
            const bool holds = rule->holds(run, run->sites.slots + row);
            if (ggrt_stopped(run)) return false;
            if (holds) return ggrt_fire(run, stage->turn_rule, run->sites.slots + row, 1);
        }
        stage->turn_site = end;
    }
    return false;
}
