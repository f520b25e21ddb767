/* The undo log and the journal: see Note [Looking back]. */
#ifndef GGRT_HISTORY_H
#define GGRT_HISTORY_H

#include "ggrt/context.h"

GGRT_BEGIN_C

static inline ggrt_moment ggrt_now(const ggrt_context *run, const ggrt_log *log) {
    const ggrt_moment now = {run->graph.node_end, run->graph.edge_end, log->nodes.count,
                             log->edges.count};
    return now;
}

/* From now on, `log` records changes to the elements that there were at `since`. */
void ggrt_log_since(ggrt_context *run, ggrt_log *log, ggrt_moment since);
void ggrt_clear_log(ggrt_context *run, ggrt_log *log);

/* Leaves in the undo log, since the innermost attempt began, one entry at most for each element
 * that it began with, and no others. */
void ggrt_trim_undo_log(ggrt_context *run);

/* Makes the graph what it was when the innermost attempt began. */
void ggrt_undo(ggrt_context *run, uint64_t next_id);

GGRT_END_C

#endif
