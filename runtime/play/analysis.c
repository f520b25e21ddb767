#include "play/analysis.h"

static void release_analysis(ggrt_context *run, void *state) {
    ggrt_analysis *analysis = (ggrt_analysis *)state;
    ggrt_free_solver(analysis->solver);
    ggrt_free_level(run, &analysis->level);
}

ggrt_analysis *ggrt_analysis_of(ggrt_context *run) {
    return (ggrt_analysis *)ggrt_part_state(run, GGRT_PLAY_PART, sizeof(ggrt_analysis),
                                            release_analysis);
}

ggrt_analysis *ggrt_begin_analysis(ggrt_context *run, ggrt_place at) {
    ggrt_analysis *analysis = ggrt_failed(run) ? NULL : ggrt_analysis_of(run);
    if (!analysis || (analysis->is_sound && analysis->version == ggrt_graph_version(run)))
        return analysis;
    if (!analysis->solver) analysis->solver = ggrt_new_solver(run);
    analysis->version = ggrt_graph_version(run);
    analysis->is_sound = analysis->solver && ggrt_read_level(run, &analysis->level, at) &&
                         ggrt_pose(analysis->solver, &analysis->level);
    return analysis->is_sound ? analysis : NULL;
}

bool ggrt_end_analysis(ggrt_context *run, ggrt_analysis *analysis) {
    if (analysis && ggrt_failed(run)) analysis->is_sound = false;
    return !ggrt_failed(run);
}
