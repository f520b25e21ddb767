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

/* The sums are over the values that the cell had when its neighbours were last told. */
typedef struct ggrt_wave_cell {
    uint64_t weighted_logs;
    uint32_t weight;
    uint16_t count;
    uint8_t edges; /* a bit for each side on which the rectangle ends */
    uint8_t marks;
} ggrt_wave_cell;

typedef struct ggrt_wave ggrt_wave;

/* Told of a cell's losses to one cause: the trail from `first` on. */
typedef void ggrt_loss_watcher(void *user, const ggrt_wave *wave, size_t first);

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
    ggrt_wave_cell *cells;
    uint64_t *sets; /* two for a cell: its values, and those that its neighbours were told of */
    ggrt_loss *trail;
    size_t trail_count, trail_capacity;

    uint32_t *queue; /* a ring of the cells whose neighbours have not been told */
    uint32_t queue_first, queue_count;
    uint32_t *stale; /* the cells whose ranks are out of date */
    uint32_t stale_count;
    uint64_t *ranks; /* a tournament tree, with a leaf for each cell */
    uint64_t salt;
    uint64_t clock;
    uint64_t *kept; /* a set for each side */
    uint32_t *lost; /* a list of values */
};

static inline uint64_t *ggrt_wave_values(const ggrt_wave *wave, uint32_t cell) {
    return wave->sets + (size_t)cell * 2 * wave->rules->words;
}

/* The cell on that side, or GGRT_NO_WAVE_CELL. */
uint32_t ggrt_wave_neighbor(const ggrt_wave *wave, uint32_t cell, uint32_t side);

/* The next four return false if a cell is emptied, or if the run has failed. */

/* Gives each cell every value that its neighbours could allow. `salt` breaks ties of entropy. */
bool ggrt_reset_wave(ggrt_wave *wave, uint64_t salt);

/* Leaves the cell only values of the set, or just takes one away. */
bool ggrt_narrow_cell(ggrt_wave *wave, uint32_t cell, const uint64_t *set, uint32_t cause);
bool ggrt_forbid_value(ggrt_wave *wave, uint32_t cell, uint32_t value, uint32_t cause);

/* Removes values until each that is left has a neighbour's value to allow it on every side. */
bool ggrt_propagate_wave(ggrt_wave *wave);

/* Gives back the losses since the trail had this length, when the wave had been propagated. */
void ggrt_rewind_wave(ggrt_wave *wave, size_t length);

/* In a propagated wave: Shannon's entropy of a cell, in 65536ths of a bit; and the undecided cell
 * in which that is lowest, or GGRT_NO_WAVE_CELL. */
uint32_t ggrt_cell_entropy(const ggrt_wave_cell *cell);
uint32_t ggrt_lowest_entropy_cell(ggrt_wave *wave);

void ggrt_free_wave(ggrt_context *run, ggrt_wave *wave);

GGRT_END_C

#endif
