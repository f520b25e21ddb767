/* Whether a level can be played: the solver, for games. docs/gating.md defines the terms.
 *
 *     ggrt_generate(run, seed);
 *     if (ggrt_winnable(run) == GGRT_YES && ggrt_trap_free(run) == GGRT_YES)
 *         for (size_t i = 0; i < ggrt_solution_length(run); i++)
 *             show_hint(ggrt_solution_edge(run, i));
 *
 * Each function is about the context's graph as it is now, finished or paused; a callback may call
 * them too. Answers are worked out when first asked for, and kept until the graph changes.
 *
 * The answer is "unknown", or 0, when the solver's budget runs out. So it is when memory is short
 * or a label's gating is malformed, or after ggrt_cancel during the call: then ggrt_play_error says
 * why, and the graph is unharmed. */
#ifndef GGRT_PLAY_API_H
#define GGRT_PLAY_API_H

#include "ggrt.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Compare it with GGRT_YES or GGRT_NO: "unknown" is neither. */
typedef enum ggrt_answer { GGRT_NO, GGRT_YES, GGRT_UNKNOWN } ggrt_answer;

/* Why the last call below failed, or "". */
GGRT_API const char *ggrt_play_error(ggrt_context *run);

/* The node at which play starts, or 0. */
GGRT_API ggrt_node ggrt_play_start(ggrt_context *run);

/* ---- Winning -------------------------------------------------------------------------------- */

GGRT_API ggrt_answer ggrt_winnable(ggrt_context *run);

/* A solution's edges, from 0. No solution has fewer than ggrt_solution_bound, so this one is proven
 * shortest if its length is that. */
GGRT_API size_t ggrt_solution_length(ggrt_context *run);
GGRT_API ggrt_edge ggrt_solution_edge(ggrt_context *run, size_t index);
GGRT_API size_t ggrt_solution_bound(ggrt_context *run);

/* ---- Traps ---------------------------------------------------------------------------------- */

typedef enum ggrt_trap_kind {
    GGRT_NO_TRAP,      /* or none that is known */
    GGRT_START_TRAP,   /* the level cannot be won at all */
    GGRT_ONE_WAY_TRAP, /* there is no way back from the last move */
    GGRT_SPENT_TRAP    /* the player could still win, were one-time edges not spent */
} ggrt_trap_kind;

GGRT_API ggrt_answer ggrt_trap_free(ggrt_context *run);

/* One trap, and the edges that lead to it. The level could be won until the last of them. */
GGRT_API ggrt_trap_kind ggrt_trap(ggrt_context *run);
GGRT_API size_t ggrt_trap_length(ggrt_context *run);
GGRT_API ggrt_edge ggrt_trap_edge(ggrt_context *run, size_t index);

/* If the player could win were one-time edges never spent, one of those; else 0. */
GGRT_API ggrt_edge ggrt_trap_spent_edge(ggrt_context *run);

/* ---- Locks ---------------------------------------------------------------------------------- */

typedef enum ggrt_lock_kind { GGRT_KEY_LOCK, GGRT_FLAG_LOCK, GGRT_EVIDENCE_LOCK } ggrt_lock_kind;

/* The first of these that holds. A lock's doors are the edges that need it. */
typedef enum ggrt_lock_verdict {
    GGRT_LOCK_UNKNOWN,
    GGRT_LOCK_UNUSED,       /* a key that has no door */
    GGRT_LOCK_KEYLESS,      /* nothing in the level gives its key */
    GGRT_LOCK_SELF_LOCKED,  /* its key can be had only if its doors are open already */
    GGRT_LOCK_OUT_OF_REACH, /* its key cannot be had, for another reason */
    GGRT_LOCK_NEEDED,       /* the level can be won, but not with its doors shut */
    GGRT_LOCK_BYPASSED,     /* there is a way round each of its doors that play meets */
    GGRT_LOCK_OPTIONAL      /* it guards only what no solution needs */
} ggrt_lock_verdict;

/* Locks are numbered from 0. The name is a pairId, a flag, or an amount of evidence. */
GGRT_API size_t ggrt_lock_count(ggrt_context *run);
GGRT_API ggrt_lock_kind ggrt_lock_kind_of(ggrt_context *run, size_t lock);
GGRT_API const ggrt_value *ggrt_lock_name(ggrt_context *run, size_t lock);
GGRT_API ggrt_answer ggrt_lock_needed(ggrt_context *run, size_t lock);
GGRT_API ggrt_lock_verdict ggrt_lock_verdict_of(ggrt_context *run, size_t lock);

/* The order of locks. In round 1 a player floods the level with every lock shut; in each later
 * round, with the keys of the rounds before. A lock's round is that in which its key is reached, or
 * 0. The depth is the number of rounds that yield a key. */
GGRT_API size_t ggrt_lock_round(ggrt_context *run, size_t lock);
GGRT_API size_t ggrt_lock_depth(ggrt_context *run);

/* ---- Reach ---------------------------------------------------------------------------------- */

/* Whether some play enters the node; does so without passing the lock; takes the edge. */
GGRT_API ggrt_answer ggrt_can_reach(ggrt_context *run, ggrt_node node);
GGRT_API ggrt_answer ggrt_can_reach_without(ggrt_context *run, ggrt_node node, size_t lock);
GGRT_API ggrt_answer ggrt_can_take(ggrt_context *run, ggrt_edge edge);

#ifdef __cplusplus
}
#endif

#endif
