/* The solver's insides.
 *
 * Note [Bits]. The solver restates a level so that more is always better. A state holds *bits*: one
 * for each fact, one for each amount of evidence that some move needs, and one that says "unspent"
 * for each fact that some move forbids. A *way*, which is a move with its destination's grants,
 * only needs bits and gives bits; giving a fact takes its unspent bit away. A way that can do that
 * *spends*. So a state can do all that one with fewer bits can. */
#ifndef GGRT_WAYS_H
#define GGRT_WAYS_H

#include "core/base/bits.h"
#include "ggrt/search.h"
#include "play/solver.h"

GGRT_BEGIN_C

typedef struct ggrt_way {
    uint32_t from, to;
    uint32_t needs, gives, end; /* bounds of two runs of `way_bits`; unspent bits come first */
    uint32_t stand_in;          /* see Note [Stand-ins]; or GGRT_NOTHING */
    bool spends, forbids;
} ggrt_way;

#define GGRT_FOR_BITS(bit, solver, first, end)                                                     \
    for (const uint32_t *bit = (solver)->way_bits.items + (first),                                 \
                        *bit##_end = (solver)->way_bits.items + (end);                             \
         bit < bit##_end; bit++)
#define GGRT_FOR_NEEDS(bit, solver, way) GGRT_FOR_BITS(bit, solver, (way)->needs, (way)->gives)
#define GGRT_FOR_GIVES(bit, solver, way) GGRT_FOR_BITS(bit, solver, (way)->gives, (way)->end)
#define GGRT_FOR_EXITS(move, solver, place)                                                        \
    for (const uint32_t *move = (solver)->exits + (solver)->first_exit[place],                     \
                        *move##_end = (solver)->exits + (solver)->first_exit[(place) + 1];         \
         move < move##_end; move++)

typedef struct ggrt_bit_info {
    int64_t evidence; /* in millionths: what a fact adds, or a threshold's amount */
    uint32_t twin;    /* a forbidden fact's unspent bit, and the reverse; or GGRT_NOTHING */
    uint32_t lock;    /* or GGRT_NOTHING */
    bool matters, is_needed;
} ggrt_bit_info;

/* Marks on places. */
enum {
    GGRT_AT_WIN = 1,
    GGRT_AT_ENDING = 2,
    GGRT_AT_TARGET = 4,    /* of the present search */
    GGRT_AT_SAFETY = 8,    /* whoever gets here can win */
    GGRT_AT_DOUBT = 16,    /* that was tried, and not proven */
    GGRT_AT_CALM = 32,     /* whoever gets here comes to an ending, whatever they do */
    GGRT_AT_JUDGED = 64,   /* as to calm */
    GGRT_AT_FAR_SIDE = 128 /* the end of a route, or of a way round a door */
};

/* What a search, from the bits now held, is to do. Each number may be GGRT_NOTHING. */
typedef struct ggrt_quest {
    uint32_t from;
    uint32_t goal_marks;        /* it ends at a place with one of these marks; */
    uint32_t goal_bit;          /* or on holding this; */
    uint32_t goal_move;         /* or by taking this, with the solver's `wanted` held */
    uint32_t shut, open;        /* bits whose doors stay so, whatever is held */
    uint32_t fence;             /* unless 0, it keeps to its goals and the places with this stamp */
    bool bans;                  /* it takes no way that gives one of the solver's `banned` */
    bool thrifty;               /* it takes no way that spends */
    bool unspent;               /* it ignores what is spent */
    struct ggrt_survey *survey; /* marks the moves taken, and ends when none is left */
} ggrt_quest;

/* Where play can get to. */
typedef struct ggrt_survey {
    uint8_t *moves, *places; /* a ggrt_answer for each */
    uint32_t undecided;      /* moves */
    uint32_t shut;
    bool done;
} ggrt_survey;

/* A set of states, numbered from 0. Each is a place and then `width - 1` words of bits. */
typedef struct ggrt_state_set {
    uint64_t *words;
    size_t room, width;
    ggrt_row_table rows;
} ggrt_state_set;

/* For each place and then each bit, a row of what is sure to have happened before it is had. */
typedef struct ggrt_certainties {
    uint64_t *rows;
    size_t width;
    bool tried, known;
} ggrt_certainties;

/* See Note [Wings]. */
typedef struct ggrt_wings {
    struct ggrt_wing_place *places;
    uint32_t *links;
    uint32_t *prizes; /* the columns of the heeded bits that are given, by order of place */
} ggrt_wings;

/* In place of the one place at which a bit is gained. */
#define GGRT_NO_ONE_PLACE (GGRT_NOTHING - 1)

/* What has been worked out about the level that was posed; all zero at first. */
typedef struct ggrt_findings {
    bool flooded, has_winnable, has_solution, has_trap_free, has_trap, has_spare_locks;
    bool has_plain_needs, has_paths;
    ggrt_answer winnable, trap_free;
    uint32_t depth;
    int64_t spent_on_routes; /* to shorten them */
} ggrt_findings;

struct ggrt_solver {
    ggrt_context *run;
    const ggrt_level *level;
    int64_t budget, work; /* for each question; left of this one's */

    /* After the level's moves comes one that stands for arriving at the start. */
    ggrt_way *ways;
    ggrt_numbers way_bits;
    uint32_t *first_exit, *exits; /* an ending has none */
    uint8_t *marks;
    ggrt_bit_info *bits;
    uint32_t first_threshold, first_unspent, bit_count, word_count;
    bool spends;
    ggrt_level_lock *locks;
    uint32_t lock_count;
    uint8_t *needed; /* by lock: 1 more than a ggrt_answer, or 0 */

    /* The state of play. */
    uint64_t *held;
    int64_t evidence;
    uint32_t *trail; /* the bits that have changed, in order */
    uint32_t trail_length;

    /* See Note [The search]. */
    struct ggrt_search_region *regions;
    size_t region_count, region_room;
    ggrt_numbers visited, agenda, waiting, gains, failures;
    uint32_t *rank;         /* by place; all zero between uses */
    uint32_t *last_failure; /* by move; the same */
    uint32_t root_trail;
    ggrt_numbers
        lacked; /* after a search that failed: it fails from any state with none of these */
    uint64_t *banned;
    ggrt_numbers wanted;

    /* For one algorithm at a time. An entry of `*_stamps` is set if it equals `stamp`. */
    uint32_t *place_stamps, *bit_stamps, stamp;
    uint32_t *by_place, *by_move, *by_bit, *queue;
    uint64_t *spare_bits;
    ggrt_numbers spare;
    ggrt_state_set states, holdings;
    ggrt_wings wings;

    ggrt_findings findings;
    ggrt_numbers flood_order;         /* the moves that the flood from the start opens */
    uint32_t *dominators, *entrances; /* by place: see risky_moves.c */
    uint32_t *circuits;               /* by place: see circuits.c */
    uint32_t *paths, *givers;         /* by place and by bit: see routes.c */
    ggrt_certainties facts_before, doors_before;
    ggrt_survey survey, survey_without;
    ggrt_numbers risky, choices, bits_read;
    ggrt_solution solution;
    ggrt_trap_found trap;
    ggrt_numbers bypass, trial;
};

/* ---- Small parts ---------------------------------------------------------------------------- */

/* Whether a run of `way_bits` holds the bit. */
GGRT_HOT bool ggrt_lists_bit(const ggrt_solver *solver, uint32_t first, uint32_t end,
                             uint32_t wanted) {
    GGRT_FOR_BITS(bit, solver, first, end) {
        if (*bit == wanted) return true;
    }
    return false;
}

static inline bool ggrt_way_needs(const ggrt_solver *solver, const ggrt_way *way, uint32_t bit) {
    return ggrt_lists_bit(solver, way->needs, way->gives, bit);
}

static inline bool ggrt_way_gives(const ggrt_solver *solver, const ggrt_way *way, uint32_t bit) {
    return ggrt_lists_bit(solver, way->gives, way->end, bit);
}

static inline bool ggrt_is_threshold(const ggrt_solver *solver, uint32_t bit) {
    return bit >= solver->first_threshold && bit < solver->first_unspent;
}

/* When memory is short the number is lost, and ggrt_afford is false from then on. */
GGRT_HOT void ggrt_append(ggrt_solver *solver, ggrt_numbers *list, uint32_t number) {
    if (GGRT_GROW(solver->run, list->items, list->room, list->count + 1))
        list->items[list->count++] = number;
}

/* Charges the budget, in units of about one move looked at. False if the question must end. */
GGRT_HOT bool ggrt_afford(ggrt_solver *solver, size_t work) {
    solver->work -= (int64_t)work;
    return solver->work >= 0 && !ggrt_stopped(solver->run);
}

void ggrt_renew_budget(ggrt_solver *solver);

static inline ggrt_answer ggrt_opposite(ggrt_answer answer) {
    return answer == GGRT_UNKNOWN ? answer : answer == GGRT_YES ? GGRT_NO : GGRT_YES;
}

/* ---- The state of play ---------------------------------------------------------------------- */

/* What stands in a way's way, besides a bit that is lacking. */
#define GGRT_CLEAR UINT32_MAX
#define GGRT_BARRED (UINT32_MAX - 1)

GGRT_HOT uint32_t ggrt_obstacle(const ggrt_solver *solver, const ggrt_quest *quest,
                                const uint64_t *held, const ggrt_way *way) {
    GGRT_FOR_NEEDS(bit, solver, way) {
        if (*bit == quest->shut) return GGRT_BARRED;
        if (!ggrt_has_bit(held, *bit) && *bit != quest->open &&
            !(quest->unspent && *bit >= solver->first_unspent))
            return *bit;
    }
    if (way->spends && quest->thrifty) return GGRT_BARRED;
    if (quest->bans) GGRT_FOR_GIVES(bit, solver, way) {
            if (ggrt_has_bit(solver->banned, *bit)) return GGRT_BARRED;
        }
    return GGRT_CLEAR;
}

ggrt_quest ggrt_quest_from(uint32_t place, uint32_t goal_marks);
void ggrt_hold_nothing(ggrt_solver *solver);
void ggrt_hold_first_bits(ggrt_solver *solver);
void ggrt_gain(ggrt_solver *solver, uint32_t bit);
void ggrt_take_back(ggrt_solver *solver, uint32_t trail_length);

GGRT_HOT void ggrt_take_way(ggrt_solver *solver, const ggrt_way *way) {
    GGRT_FOR_GIVES(bit, solver, way) {
        if (!ggrt_has_bit(solver->held, *bit)) ggrt_gain(solver, *bit);
    }
}

/* Whether taking it now would lose a bit that the quest cares about. */
bool ggrt_would_spend(const ggrt_solver *solver, const ggrt_quest *quest, const ggrt_way *way);

/* Plays the first `count` moves from the start, and returns the place. */
uint32_t ggrt_replay(ggrt_solver *solver, const ggrt_numbers *walk, size_t count);

/* A fact held that the level's own move forbids, whether or not it has a stand-in; or NOTHING. */
uint32_t ggrt_forbidden_fact(const ggrt_solver *solver, uint32_t move);

void ggrt_clear_states(ggrt_state_set *set, size_t words);
/* A state's number, or GGRT_NOTHING. */
uint32_t ggrt_find_state(const ggrt_state_set *set, uint32_t place, const uint64_t *bits);
/* The same, but a new state is added; then GGRT_NOTHING means that memory is short. */
uint32_t ggrt_enter_state(ggrt_context *run, ggrt_state_set *set, uint32_t place,
                          const uint64_t *bits);

/* Charges the budget for a new state with so many words of bits. */
static inline bool ggrt_afford_state(ggrt_solver *solver, size_t words) {
    return ggrt_afford(solver, 10 + 2 * words);
}

/* ---- The algorithms ------------------------------------------------------------------------- */

/* stand_ins.c */
void ggrt_find_stand_ins(ggrt_solver *solver);
/* Makes a walk from the start one of the level itself. */
void ggrt_use_stand_ins(ggrt_solver *solver, ggrt_numbers *walk);

/* flood.c. A flood ignores that a move may have no way back, or spend: what it does not reach, no
 * play does. It lists in `opened` the moves that it opens, stamps the bits that moves waited for,
 * and leaves the state as it was. */
bool ggrt_flood(ggrt_solver *solver, const ggrt_quest *quest, ggrt_numbers *opened);
/* Fills `flood_order`, the locks' rounds and the depth. */
void ggrt_flood_from_start(ggrt_solver *solver);

/* certainties.c. Fills `facts_before` with bits, or `doors_before` with locks. False if that is too
 * much work. */
bool ggrt_find_certainties(ggrt_solver *solver, ggrt_certainties *certain);
static inline uint64_t *ggrt_certain_before(const ggrt_solver *solver,
                                            const ggrt_certainties *certain, uint32_t bit) {
    return certain->rows + ((size_t)solver->level->place_count + bit) * certain->width;
}
/* Puts in `row` what is sure to have happened once the way has been taken. */
void ggrt_certain_after(const ggrt_solver *solver, const ggrt_certainties *certain,
                        const ggrt_way *way, uint64_t *row);

/* quest.c. After GGRT_NO the state is as it was, and `lacked` is filled. */
ggrt_answer ggrt_pursue(ggrt_solver *solver, const ggrt_quest *quest);

/* walks.c. The nearest place with one of the marks, by ways that are open now and spend nothing; or
 * GGRT_NOTHING. `by_place` holds the move into each place on the way. */
uint32_t ggrt_stroll(ggrt_solver *solver, const ggrt_quest *quest, uint32_t from, uint32_t marks,
                     uint32_t most_places);
/* The moves of the search that has just succeeded. The state is then that at their end. */
bool ggrt_retrace(ggrt_solver *solver, const ggrt_quest *quest, ggrt_numbers *walk);
/* Replaces the walk of a quest from the start with one that always goes for the nearest of its
 * keys, if that is shorter. */
void ggrt_gather_keys_greedily(ggrt_solver *solver, const ggrt_quest *quest, ggrt_numbers *walk);
void ggrt_reverse_from(ggrt_numbers *list, size_t first);
void ggrt_swap_lists(ggrt_numbers *a, ggrt_numbers *b);

/* shortest.c. For a quest from the start: whether it has a walk of fewer than `limit` moves, and
 * then in `walk` a shortest one. No walk has fewer moves than `*at_least`. */
ggrt_answer ggrt_shortest(ggrt_solver *solver, const ggrt_quest *quest, size_t limit,
                          ggrt_numbers *walk, size_t *at_least);

/* wings.c. For the bits that `by_bit` now gives a column. False if memory is short. */
bool ggrt_find_wings(ggrt_solver *solver, const ggrt_quest *quest);
bool ggrt_enters_idle_wing(ggrt_solver *solver, const ggrt_way *way, const uint64_t *holding);

/* circuits.c. Two places get the same number in `circuits` if ways that spend nothing lead from
 * each to the other. False if the question must end. */
bool ggrt_find_circuits(ggrt_solver *solver);

/* risky_moves.c. Lists in `risky` the moves of `flood_order` that might be the one that throws the
 * level away. */
void ggrt_list_risky_moves(ggrt_solver *solver);

/* traps.c. The quest for a play of the case in `choices` that ends with the move. */
ggrt_quest ggrt_quest_for_case(ggrt_solver *solver, uint32_t move);
/* With the bits now held, which it leaves as they were. */
ggrt_answer ggrt_can_win_from(ggrt_solver *solver, uint32_t place);

/* endings.c */
bool ggrt_is_calm(ggrt_solver *solver, uint32_t place);
/* Whether every play from here comes to an ending. `bits_read` lists what that turned on. */
ggrt_answer ggrt_must_end(ggrt_solver *solver, uint32_t place);

GGRT_END_C

#endif
