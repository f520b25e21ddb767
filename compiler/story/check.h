/* ggc story --check: puts a story to the solver. */
#ifndef GGC_STORY_CHECK_H
#define GGC_STORY_CHECK_H

#include "ggrt_play.h"
#include "story/ir.h"

typedef VEC(const Link *) Route;

typedef struct LockReport {
    const Item *item;
    ggrt_lock_verdict verdict;
} LockReport;

typedef struct Report {
    ggrt_answer winnable, trap_free;
    Route solution, trap;
    bool is_shortest, is_exact;
    Strings endings, deaths, unreachable, dead_links, dangling, assumptions; /* ids and names */
    VEC(LockReport) locks;
} Report;

/* Works in the memory of `space`. False if that ran short. */
bool check_story(Arena *arena, ggrt_context *space, const Story *story, Report *report);

static inline bool passes(const Report *report) {
    return report->winnable == GGRT_YES && report->trap_free != GGRT_NO && !report->dangling.count;
}

void write_report(Out *out, const Report *report);
void write_report_json(Out *out, const Report *report);

#endif
