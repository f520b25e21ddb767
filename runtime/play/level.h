/* A level as a player meets it: places, the moves between them, and the facts that open moves.
 *
 * A state of play is a place and the facts held. Play begins at `start` with what that place
 * grants. A move is open if the player holds all that it needs and nothing that it forbids, and has
 * its `evidence`. Taking it adds what it and its destination grant; no fact is ever lost. So a
 * one-time move is one that forbids a fact that it grants. Play stops at a place that is an ending.
 *
 * Places, moves and facts are numbered from 0, in the order in which they were added. */
#ifndef GGRT_LEVEL_H
#define GGRT_LEVEL_H

#include "core/base/row_table.h"

GGRT_BEGIN_C

/* Stands for no place, move, fact or term. */
#define GGRT_NOTHING UINT32_MAX

typedef enum ggrt_ending { GGRT_GOES_ON, GGRT_WON, GGRT_LOST } ggrt_ending;

typedef enum ggrt_fact_kind {
    GGRT_KEY_FACT,       /* named by a pairId */
    GGRT_FLAG_FACT,      /* named by a flag */
    GGRT_TRAVERSED_FACT, /* named by an edgeId, or `none` for a one-time edge without one */
    GGRT_VISITED_FACT,   /* named by a nodeId */
    GGRT_EVIDENCE_FACT   /* has no name: that the player has been to one place with evidence */
} ggrt_fact_kind;

typedef struct ggrt_fact {
    ggrt_fact_kind kind;
    ggrt_value name;
    double evidence; /* what holding it adds to the counter: from 0, to six decimal places */
} ggrt_fact;

typedef enum ggrt_role { GGRT_NEEDS, GGRT_FORBIDS, GGRT_GRANTS } ggrt_role;

/* What one move or place has to do with one fact. A place only grants. */
typedef struct ggrt_term {
    ggrt_role role;
    uint32_t fact, next;
} ggrt_term;

typedef struct ggrt_terms {
    uint32_t first, last;
} ggrt_terms;

#define GGRT_FOR_TERMS(term, level, list)                                                          \
    for (const ggrt_term *term = ggrt_term_at(level, (list).first); term;                          \
         term = ggrt_term_at(level, term->next))

typedef struct ggrt_level_place {
    ggrt_ending ending;
    ggrt_terms terms;
    ggrt_node node; /* that it was read from, or 0 */
} ggrt_level_place;

typedef struct ggrt_level_move {
    uint32_t from, to;
    ggrt_terms terms;
    ggrt_edge edge;  /* that it was read from, or 0 */
    double evidence; /* the least that opens it */
} ggrt_level_move;

typedef struct ggrt_level {
    ggrt_level_place *places;
    ggrt_level_move *moves;
    ggrt_fact *facts;
    ggrt_term *terms;
    uint32_t place_count, move_count, fact_count, term_count;
    uint32_t start; /* or GGRT_NOTHING */

    uint32_t *place_of;          /* by node, in a level that was read from a graph */
    const ggrt_value **edge_ids; /* by move, while a graph is being read */
    size_t place_room, move_room, fact_room, term_room;
    ggrt_row_table fact_rows;
} ggrt_level;

static inline const ggrt_term *ggrt_term_at(const ggrt_level *level, uint32_t index) {
    return index == GGRT_NOTHING ? NULL : &level->terms[index];
}

/* Makes `level`, which is all zero at first, that of the context's graph, as docs/gating.md defines
 * it. Places and moves are in order of age. It has every key and flag, but only those other facts
 * that some move reads. Names last as the graph's labels do. False, with the problem raised, if
 * memory is short or a label's gating is malformed. */
bool ggrt_read_level(ggrt_context *run, ggrt_level *level, ggrt_place at);

/* Building one by hand; any context will do, also one with no grammar. Begin with
 * ggrt_clear_level, and set `start`. When memory is short these raise the problem and give
 * GGRT_NOTHING, which they also accept, so that ggrt_failed need be tested only at the end. */
void ggrt_clear_level(ggrt_level *level);
uint32_t ggrt_add_place(ggrt_context *run, ggrt_level *level, ggrt_ending ending);
uint32_t ggrt_add_move(ggrt_context *run, ggrt_level *level, uint32_t from, uint32_t to,
                       double evidence);
void ggrt_add_move_term(ggrt_context *run, ggrt_level *level, uint32_t move, ggrt_role role,
                        uint32_t fact);
void ggrt_add_place_grant(ggrt_context *run, ggrt_level *level, uint32_t place, uint32_t fact);

/* Finds the fact, or adds it. The name `none` always adds one. */
uint32_t ggrt_fact_for(ggrt_context *run, ggrt_level *level, ggrt_fact_kind kind, ggrt_value name);
uint32_t ggrt_find_fact(const ggrt_level *level, ggrt_fact_kind kind, ggrt_value name);

void ggrt_free_level(ggrt_context *run, ggrt_level *level);

GGRT_END_C

#endif
