/* The wave: for each cell of a rectangle, the values that it may still take. */
#ifndef GGRT_WAVE_H
#define GGRT_WAVE_H

#include "terrain/wave_rules.h"

GGRT_BEGIN_C

/* A cell's number takes this many bits of its rank. */
enum { GGRT_WAVE_CELL_BITS = 24, GGRT_MOST_WAVE_CELLS = 1 << GGRT_WAVE_CELL_BITS };

#define GGRT_NO_WAVE_CELL UINT32_MAX

/* Why a cell lost values. The first four causes are the sides: the neighbour there allows none. */
typedef enum ggrt_loss_cause {
    GGRT_LOST_TO_OBSERVATION = GGRT_COMPASS,
    GGRT_LOST_TO_BACKTRACK,
    GGRT_LOST_TO_PIN,
    GGRT_LOST_TO_BORDER,
    GGRT_LOST_TO_DOOR,
    GGRT_LOST_TO_SEAL,
    GGRT_LOSS_CAUSES
} ggrt_loss_cause;

typedef struct ggrt_loss {
    uint64_t bits;
    uint32_t cell;
    uint16_t word, cause;
} ggrt_loss;

typedef struct ggrt_wave ggrt_wave;

/* Told of one cell's losses to one cause: the trail from `first` up to `end`. */
typedef void ggrt_loss_watcher(void *user, const ggrt_wave *wave, size_t first, size_t end);

/* All zero is empty; it keeps its memory from use to use. */
struct ggrt_wave {
    /* Set by the caller. */
    ggrt_context *run;
    ggrt_wave_rules *rules;
    uint32_t width, height;
    bool wraps;
    ggrt_loss_watcher *watcher; /* or NULL */
    void *user;

    uint32_t cell_count;
    uint32_t emptied; /* the cell that has no value left, or GGRT_NO_WAVE_CELL */
    uint16_t *marks;  /* by cell: a bit for each side on which the rectangle ends, and more */
    uint64_t *sets;   /* by cell: its values */
    uint64_t *told;   /* only with joints: the values that its neighbours last knew of */
    ggrt_loss *trail;
    size_t trail_count, trail_capacity;

    uint32_t *queue; /* a ring of the cells whose neighbours have not been told */
    uint32_t queue_mask, queue_first, queue_end;
    uint32_t *stale; /* the cells whose ranks are out of date */
    uint32_t stale_count;
    uint64_t *ranks; /* a tournament tree, with a leaf for each cell */
    uint32_t first_leaf;
    uint64_t salt;
    uint64_t clock;
    uint64_t *kept; /* a set for each side */
};

static inline uint64_t *ggrt_wave_values(const ggrt_wave *wave, uint32_t cell) {
    return wave->sets + (size_t)cell * wave->rules->words;
}

/* The cell on that side, or GGRT_NO_WAVE_CELL. */
uint32_t ggrt_wave_neighbor(const ggrt_wave *wave, uint32_t cell, uint32_t side);

/* The next four return false if a cell is emptied, or if the run has failed. */

/* Gives each cell every value that its neighbours could allow. `salt` breaks ties of entropy;
 * 0 leaves them in reading order. */
bool ggrt_reset_wave(ggrt_wave *wave, uint64_t salt);

/* Leaves the cell only values of the set, or just takes one away. */
bool ggrt_narrow_cell(ggrt_wave *wave, uint32_t cell, const uint64_t *set, uint32_t cause);
bool ggrt_forbid_value(ggrt_wave *wave, uint32_t cell, uint32_t value, uint32_t cause);

/* Removes values until each that is left has a neighbour's value to allow it on every side. */
bool ggrt_propagate_wave(ggrt_wave *wave);

/* Gives back the losses since the trail had this length, when the wave had been propagated. */
void ggrt_rewind_wave(ggrt_wave *wave, size_t length);

ggrt_value_sums ggrt_sum_values(const ggrt_wave_rules *rules, const uint64_t *set);

/* Shannon's, in 65536ths of a bit. */
uint32_t ggrt_entropy_of(ggrt_value_sums sums);

/* The undecided cell of a propagated wave whose entropy is lowest, or GGRT_NO_WAVE_CELL. */
uint32_t ggrt_lowest_entropy_cell(ggrt_wave *wave);

void ggrt_free_wave(ggrt_context *run, ggrt_wave *wave);

GGRT_END_C

#endif
