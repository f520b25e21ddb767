/* Makes open ground one piece. All pieces spread through the solid cells at once, and where two
 * meet that are not yet joined, the ways by which they came are dug. */
#include "core/base/groups.h"
#include "ggrt/terrain.h"
#include "terrain/plot.h"

/* A piece is known by its first cell. */
typedef struct tunneler {
    ggrt_plot *plot;
    int32_t *pieces; /* by cell: the piece that reached it, or 0; of a piece, one that it joined */
    uint8_t *ways_back; /* by cell: 1 more than the side from which it was reached, or 0 */
    int32_t *queue, count;
} tunneler;

/* Appends the piece's cells to the queue. Returns whether one is fixed. */
static bool flood_open_piece(tunneler *self, int32_t first) {
    const ggrt_plot *plot = self->plot;
    bool fixed = false;
    int32_t next = self->count;
    self->pieces[first] = self->queue[self->count++] = first;
    for (; next < self->count; next++) {
        fixed |= (plot->cells[self->queue[next]] & GGRT_PLOT_FIXED) != 0;
        for (int side = 0; side < 4; side++) {
            const int32_t cell = self->queue[next] + plot->steps[side];
            if (!(plot->cells[cell] & GGRT_PLOT_OPEN) || self->pieces[cell]) continue;
            self->pieces[cell] = first;
            self->queue[self->count++] = cell;
        }
    }
    return fixed;
}

/* Leaves the cells of the pieces that stay in the queue, and returns how many pieces they are. */
static int32_t fill_small_pieces(tunneler *self, int32_t smallest) {
    ggrt_plot *plot = self->plot;
    int32_t kept = 0, largest = 0, largest_size = 0;
    for (int32_t cell = 0; cell < plot->size; cell++) {
        if (!(plot->cells[cell] & GGRT_PLOT_OPEN) || self->pieces[cell]) continue;
        const int32_t before = self->count;
        if (flood_open_piece(self, cell) || self->count - before >= smallest) {
            kept++;
            continue;
        }
        if (self->count - before > largest_size) {
            largest = cell;
            largest_size = self->count - before;
        }
        while (self->count > before) self->ways_back[self->queue[--self->count]] = 1;
    }
    for (int32_t cell = 0; cell < plot->size; cell++)
        if (self->ways_back[cell] && (kept || self->pieces[cell] != largest))
            self->pieces[cell] = self->ways_back[cell] = plot->cells[cell] = 0;
    return kept;
}

static int32_t joined_piece(const tunneler *self, int32_t cell) {
    return (int32_t)ggrt_root_of((uint32_t *)self->pieces, (uint32_t)cell);
}

static void dig_way_back(tunneler *self, int32_t cell, bool rough) {
    ggrt_plot *plot = self->plot;
    while (self->ways_back[cell]) {
        const int32_t next = cell + plot->steps[self->ways_back[cell] - 1];
        self->ways_back[cell] = 0;
        ggrt_dig_plot(plot, cell);
        if (rough) ggrt_dig_plot(plot, cell + plot->steps[ggrt_below(plot->region.stream, 4)]);
        cell = next;
    }
}

void ggrt_connect_plot(ggrt_plot *plot, int32_t smallest, bool rough) {
    tunneler self = {plot, NULL, NULL, NULL, 0};
    self.pieces = GGRT_MAP_TAKE(plot->draft, int32_t, (size_t)plot->size);
    self.ways_back = GGRT_MAP_TAKE(plot->draft, uint8_t, (size_t)plot->size);
    self.queue = GGRT_MAP_TAKE(plot->draft, int32_t, (size_t)plot->size);
    if (!self.queue) return;
    int32_t apart = fill_small_pieces(&self, smallest);
    for (int32_t next = 0; apart > 1 && next < self.count && !ggrt_stopped(plot->draft->run);
         next++)
        for (int side = 0; side < 4; side++) {
            const int32_t from = self.queue[next], cell = from + plot->steps[side];
            if (plot->cells[cell] == GGRT_PLOT_FIXED) continue;
            if (!self.pieces[cell]) {
                self.pieces[cell] = self.pieces[from];
                self.ways_back[cell] = (uint8_t)((side ^ 2) + 1);
                self.queue[self.count++] = cell;
                continue;
            }
            const int32_t mine = joined_piece(&self, from), other = joined_piece(&self, cell);
            if (mine == other) continue;
            self.pieces[other] = mine;
            dig_way_back(&self, from, rough);
            dig_way_back(&self, cell, rough);
            apart--;
        }
}

static void connect_plainly(ggrt_plot *plot, const void *smallest) {
    ggrt_connect_plot(plot, *(const int32_t *)smallest, false);
}

ggrt_value ggrt_step_connect(ggrt_context *run, const ggrt_value *arguments, ggrt_place at) {
    enum { ROOM, SMALLEST, FLOOR, WALL };
    ggrt_map_draft *draft = ggrt_map_draft_of(run);
    if (!draft) return ggrt_none();
    const int32_t smallest =
        ggrt_map_whole(draft, arguments[SMALLEST], "smallest", 1, GGRT_MAX_MAP_TILES, 4, at);
    const ggrt_shaping shaping = {arguments[ROOM], arguments[FLOOR], arguments[WALL],
                                  connect_plainly, &smallest,        false};
    ggrt_shape_ground(draft, &shaping, at);
    return ggrt_none();
}
