/* The state of a generator. */
#ifndef GGRT_CONTEXT_H
#define GGRT_CONTEXT_H

#include "event.h"
#include "graph.h"
#include "stage.h"

GGRT_BEGIN_C

enum { GGRT_MESSAGE_SIZE = 1024 };

/* Stands for "no limit": no run makes this many steps. */
#define GGRT_UNLIMITED UINT64_MAX

/* What expressions need, apart from the graph. ggc evaluates constants in a context that has no
 * grammar, and so uses nothing else. */
typedef struct ggrt_scratch {
    ggrt_value *stack; /* the items of lists that are being collected */
    size_t stack_count, stack_capacity;
    ggrt_buffer text;  /* strings that are being put together */
    uint32_t *threads; /* the regular expression matcher's */
} ggrt_scratch;

/* A stack of sites, end to end. */
typedef struct ggrt_sites {
    uint32_t *slots;
    size_t count, capacity;
} ggrt_sites;

/* Where the graph and the records of its changes ended at some moment. */
typedef struct ggrt_moment {
    uint32_t node_end, edge_end;
    size_t node_changes, edge_changes;
} ggrt_moment;

/* Note [Looking back]. Two logs hold what elements were before they changed. The undo log takes a
 * failed `attempt` back; the journal brings the views of a scope that runs again up to date. Each
 * needs only the elements that were there when it began, since newer ones are simply at the end. */
typedef struct ggrt_log {
    ggrt_changes nodes, edges;
    ggrt_moment since;
} ggrt_log;

typedef struct ggrt_parking {
    uint64_t epoch; /* its views are of use only while this is the journal's */
    ggrt_moment moment;
} ggrt_parking;

typedef struct ggrt_block_state {
    uint64_t passes, count;
    /* For an `attempt`: what it began with, apart from vars and firings. */
    ggrt_moment outer;
    uint64_t next_id, steps, text_writes;
} ggrt_block_state;

typedef enum ggrt_order_state {
    GGRT_UNORDERED,
    GGRT_IN_ORDER,
    GGRT_NO_ROOM_TO_ORDER
} ggrt_order_state;

/* The edges of each node in one direction, in order of age, for the host. */
typedef struct ggrt_edge_order {
    ggrt_edge *first, *next; /* by node; by edge */
    ggrt_order_state state;
} ggrt_edge_order;

/* The parts of the runtime that only some grammars link, and that keep state. */
typedef enum ggrt_part_id {
    GGRT_PLAY_PART,
    GGRT_MAP_PART,
    GGRT_TERRAIN_PART,
    GGRT_TEXT_PART,
    GGRT_PART_COUNT
} ggrt_part_id;

typedef void ggrt_part_release(ggrt_context *run, void *state);

typedef struct ggrt_part {
    void *state;
    ggrt_part_release *release;
} ggrt_part;

struct ggrt_context {
    int cancelled;

    /* From here to `memory` is the state of a run, which ggrt_shrink frees and zeroes. */
    ggrt_problem problem;
    ggrt_graph graph;
    ggrt_labels labels;
    ggrt_heap heap;
    uint32_t pins; /* up when a memo or a text keeps a value, which the heap must not rewind over */
    ggrt_stream draws;
    uint64_t seed;
    uint64_t steps, iter;
    uint64_t clock; /* with `iter`, tells one state of the graph from the next */
    ggrt_value *vars;
    uint64_t *firings;
    uint64_t text_writes; /* see Note [Recall] */

    const ggrt_scope *scope;
    ggrt_index *indexes;
    ggrt_degrees *degrees;
    ggrt_memo *memos;
    ggrt_paths *paths;
    ggrt_lookup *lookups;
    ggrt_stage_state stage;
    const ggrt_rule *rule; /* being evaluated, or NULL */
    const char *doing;     /* what else is: "gate locked" */
    ggrt_sites sites;
    ggrt_changes side_effects; /* on edges that the rewrite did not match */

    ggrt_log undo, journal;
    uint64_t journal_epoch;
    ggrt_parking *parkings;
    ggrt_block_state *blocks;
    /* The vars and firings that each open `attempt` began with. */
    ggrt_value *saved_vars;
    uint64_t *saved_firings;
    uint32_t open_attempts;

    uint32_t position; /* 1 more than the index of the stage that paused, or 0 */
    uint64_t *stage_starts;
    ggrt_stream block_draws;
    uint64_t step_limit;
    uint64_t steps_spent, passes_spent; /* unlike `steps`, never taken back */
    uint64_t pause_at;
    bool blocks_begun, fell_back, paused;
    const char *failed_gate;
    ggrt_place failed_gate_place;
    uint64_t failed_tries;

    ggrt_heap spare_heap;
    size_t collect_at;
    uint32_t unmovable_dead;
    uint32_t *work; /* for one algorithm at a time */
    uint32_t *seen; /* the same, but all zero between uses */
    size_t seen_count;
    ggrt_scratch scratch;
    ggrt_part parts[GGRT_PART_COUNT];

    /* Records, set when a run succeeds. */
    ggrt_value measures, final_vars;
    ggrt_value *measure_values;
    ggrt_value saved_release, progress; /* `none` unless the graph is a save's */
    ggrt_value saved_params;            /* the same, and it holds them */
    ggrt_edge_order out_order, in_order;
    ggrt_buffer graph_json;
    bool has_state; /* the arrays whose sizes the grammar fixes are allocated */
    bool has_run;   /* so it may hold more memory than the next run needs */

    ggrt_memory memory;
    const ggrt_grammar *grammar;
    uint64_t version;    /* see ggrt_graph_version */
    uint64_t runs_begun; /* a fallback is one too, and so is a map */

    /* Settings, which last from run to run. */
    void *user;
    uint64_t max_steps;
    ggrt_value *params;
    ggrt_heap *param_heaps;
    ggrt_input input;
    ggrt_observer observer;
    bool observer_only_counts; /* so it need not see the steps of a stage that never ends */
    /* Like the observer, but it is not told of single steps, and so does not slow them. */
    ggrt_observer recorder;
    bool limit_replaced;
    uint64_t replacement_limit;
    const ggrt_stage *only_stage; /* run alone, once, with no gates; or NULL */
    ggrt_step_callback *step_callback;
    void *step_user;

    /* Parts that only some hosts link. ggrt_free calls each function that is set. */
    struct ggrt_evidence *evidence;
    void (*free_evidence)(ggrt_context *run);
    struct ggrt_input_draft *input_draft;        /* NULL if there was no memory for it */
    void (*free_input_draft)(ggrt_context *run); /* set while an input is being built */

    /* The host's calls: see Note [Calls]. */
    uint64_t first_seed;    /* `seed` may be the fallback */
    const ggrt_event *step; /* during the step callback */
    bool running;           /* so any call comes from a callback */
    bool may_start_over;    /* see ggrt_shrink */
    bool must_shrink, must_free;
    ggrt_status map_status; /* of the last call for a map */
    char message[GGRT_MESSAGE_SIZE];
};

static inline bool ggrt_failed(const ggrt_context *run) {
    return GGRT_UNLIKELY(run->problem.status != GGRT_OK);
}

GGRT_COLD void ggrt_notice_cancel(ggrt_context *run);

/* Whether long work should give up: the run has failed, or is cancelled. */
GGRT_HOT bool ggrt_stopped(ggrt_context *run) {
#if GGRT_GNU
    const int cancelled = __atomic_load_n(&run->cancelled, __ATOMIC_RELAXED);
#else
    const int cancelled = *(volatile int *)&run->cancelled;
#endif
    if (GGRT_LIKELY(!((int)run->problem.status | cancelled))) return false;
    ggrt_notice_cancel(run);
    return true;
}

/* Goes up whenever the graph may have changed, or its slots or values have moved. */
static inline uint64_t ggrt_graph_version(const ggrt_context *run) {
    return run->version + run->iter;
}

/* A part's state: `size` bytes that are zero at first and last from run to run, until ggrt_shrink
 * or ggrt_free calls `release` to free what they point to. NULL, with the problem raised, if there
 * is no memory. Values on the run's heap move, so it keeps none past a change of version. */
void *ggrt_part_state(ggrt_context *run, ggrt_part_id id, size_t size, ggrt_part_release *release);

GGRT_END_C

#endif
