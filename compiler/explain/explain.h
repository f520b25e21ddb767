/* What `ggc explain` and `ggc run --why` share. */
#ifndef GGC_EXPLAIN_H
#define GGC_EXPLAIN_H

#include "explain/source_text.h"
#include "io/writer.h"
#include "plan/plan.h"
#include "tools/commands.h"

typedef struct Selected {
    const Stage *stage;
    size_t position; /* in the stage */
    Rule *rule;
} Selected;
typedef VEC(Selected) Selection;

/* The rules that `wanted` names: by their own name, their group's, that of the primitive that was
 * called, or their line; or else by their stage. All of them if it is NULL. Complains if there is
 * none. */
ggrt_exit select_rules(Arena *arena, const Grammar *grammar, const char *wanted,
                       Selection *selection);

/* "rule grow (maze.gg:14)" */
const char *rule_heading(Arena *arena, const Rule *rule);

/* How the rule's sites are found, and what keeping them up to date costs. */
void print_plan(Plan *plan, const StagePlan *stage, const RulePlan *rule);

typedef struct Gallery {
    Arena *arena;
    Selection rules;
} Gallery;

/* DOT with each rule's left and right side, for a Gallery. */
bool write_gallery(ggrt_writer *writer, const void *gallery);

#endif
