/* Indexes of sites: building them, and searching marked anchors again. */
#include "core/base/bits.h"
#include "core/engine/views.h"

/* Each lane has the room of the whole graph. */
enum { MOST_LANES = 16 };

static void announce_index(ggrt_context *run, ggrt_index *index) {
    if (index->announced || !index->plan->users) return;
    index->announced = true;
    run->stage.changed[run->stage.changed_count++] = (uint32_t)(index - run->indexes);
}

void ggrt_mark(ggrt_context *run, ggrt_index *index, uint32_t anchor) {
    if (!index->built) return;
    if (ggrt_has_bit(index->marked, anchor) ||
        !GGRT_GROW(run, index->marks, index->mark_capacity, index->mark_count + 1))
        return;
    ggrt_put_bit(index->marked, anchor);
    index->marks[index->mark_count++] = anchor;
    announce_index(run, index);
}

void ggrt_mark_gone(ggrt_context *run, ggrt_index *index, uint32_t anchor) {
    if (index->built && (index->plan->storage == GGRT_SET ? ggrt_set_has(&index->set, anchor)
                                                          : index->sums.ticks[anchor] != 0))
        ggrt_mark(run, index, anchor);
}

void ggrt_outdate(ggrt_context *run, ggrt_index *index) {
    index->built = false;
    announce_index(run, index);
}

void ggrt_find_sites(ggrt_context *run, const ggrt_index *index, ggrt_finder *finder,
                     uint32_t anchor) {
    const ggrt_index_plan *plan = index->plan;
    if (plan->find) {
        plan->find(run, finder, anchor);
    } else if (plan->test(run, anchor)) {
        uint32_t site[3];
        ggrt_site_of(run, plan, anchor, site);
        ggrt_found(run, finder, site, GGRT_USUAL_RANK, 1);
    }
}

uint32_t ggrt_anchor_of_leaf(const ggrt_context *run, ggrt_index *index, uint32_t leaf) {
    if (index->lanes == 1) return leaf;
    const ggrt_set *candidates = &run->indexes[index->plan->keys[index->at.lane_key]].set;
    index->at.lane_node = ggrt_set_member(candidates, leaf / index->room);
    return leaf % index->room;
}

static ggrt_offer search_leaf(ggrt_context *run, ggrt_index *index, uint32_t leaf) {
    ggrt_finder finder = ggrt_finder_up_to(GGRT_FAULTY_RANK);
    index->searching = ggrt_anchor_of_leaf(run, index, leaf);
    finder.at = index->at;
    index->plan->find(run, &finder, index->searching);
    index->all_ticks = ggrt_add_ticks(index->all_ticks, finder.all_ticks);
    return finder.offer;
}

static bool test_anchor(ggrt_context *run, ggrt_index *index, uint32_t anchor) {
    index->searching = anchor;
    return index->plan->test(run, anchor);
}

static uint32_t room_of(const ggrt_context *run, const ggrt_index *index) {
    return index->plan->by_edge ? run->graph.edge_room : run->graph.node_room;
}

static bool resize_index(ggrt_context *run, ggrt_index *index) {
    const uint32_t room = room_of(run, index);
    if (!GGRT_EXTEND(run, index->marked, index->room / 64, room / 64)) return false;
    index->room = room;
    return index->plan->storage == GGRT_SET
               ? ggrt_set_resize(run, &index->set, room)
               : ggrt_sums_resize(run, &index->sums, room * index->lanes);
}

static void recount_index(ggrt_index *index) {
    if (index->plan->storage == GGRT_SET)
        ggrt_set_recount(&index->set);
    else
        ggrt_sums_recount(&index->sums);
}

bool ggrt_fit_index(ggrt_context *run, ggrt_index *index) {
    if (!index->built || index->room == room_of(run, index)) return true;
    if (index->lanes > 1) {
        ggrt_outdate(run, index);
        return true;
    }
    index->built = resize_index(run, index);
    if (index->built) recount_index(index);
    return index->built;
}

static void fill_set(ggrt_context *run, ggrt_index *index) {
    uint64_t *bits = index->set.bits;
    if (index->plan->fill) {
        index->plan->fill(run, bits);
        return;
    }
    const uint32_t end = ggrt_anchor_end(run, index);
    for (uint32_t anchor = 1; anchor < end && !ggrt_stopped(run); anchor++)
        if (test_anchor(run, index, anchor)) ggrt_put_bit(bits, anchor);
}

static void fill_sums(ggrt_context *run, ggrt_index *index) {
    const uint32_t end = ggrt_anchor_end(run, index);
    for (uint32_t first = 0; first < index->lanes * index->room; first += index->room)
        for (uint32_t leaf = first + 1; leaf < first + end && !ggrt_stopped(run); leaf++)
            ggrt_sums_store(&index->sums, leaf, search_leaf(run, index, leaf));
}

/* The first key from `*key` on that has more or fewer candidates than one, or else the last.
 * Returns how many it has. */
static uint32_t skip_single_keys(ggrt_context *run, const uint32_t *keys, uint32_t *key) {
    for (;; ++*key) {
        const uint32_t count = ggrt_candidates(run, &run->indexes[keys[*key]], 0).count;
        if (count != 1 || keys[*key + 1] == GGRT_END) return count;
    }
}

static void choose_anchor(ggrt_context *run, ggrt_index *index) {
    const uint32_t *keys = index->plan->keys;
    ggrt_anchoring *at = &index->at;
    at->key = at->lane_key = at->lane_node = 0;
    index->lanes = 1;
    if (!keys) return;
    const uint32_t few = skip_single_keys(run, keys, &at->key);
    uint32_t later = at->key + 1;
    if (!few || few > MOST_LANES || keys[later] == GGRT_END ||
        run->graph.node_room > INT32_MAX / MOST_LANES ||
        skip_single_keys(run, keys, &later) <= 2 * few)
        return;
    index->lanes = few;
    at->lane_key = at->key;
    at->key = later;
}

static void build_index(ggrt_context *run, ggrt_index *index) {
    index->room = index->set.words = 0;
    index->mark_count = index->waiters.count = 0;
    index->waiters.mask = 0;
    index->all_ticks = 0;
    ggrt_sums_clear(&index->sums, index->plan->storage == GGRT_RANKED_SUMS);
    choose_anchor(run, index);
    if (ggrt_failed(run) || !resize_index(run, index)) return;
    if (index->plan->storage == GGRT_SET)
        fill_set(run, index);
    else
        fill_sums(run, index);
    recount_index(index);
    index->waiters.first_count = index->waiters.count;
}

static void search_marks(ggrt_context *run, ggrt_index *index) {
    const ggrt_index_plan *plan = index->plan;
    for (size_t i = 0; i < index->mark_count; i++) {
        const uint32_t anchor = index->marks[i];
        index->marked[anchor / 64] = 0;
        if (plan->storage == GGRT_SET)
            ggrt_set_put(&index->set, anchor, test_anchor(run, index, anchor));
        else
            for (uint32_t leaf = anchor; leaf < index->lanes * index->room; leaf += index->room)
                ggrt_sums_set(&index->sums, leaf, search_leaf(run, index, leaf));
    }
    index->mark_count = 0;
}

bool ggrt_update_index(ggrt_context *run, ggrt_index *index) {
    if (ggrt_failed(run)) return false;
    if (index->plan->watches) {
        const uint64_t watched = ggrt_watch(run, index->plan->watches);
        if (watched != index->watched) index->built = false;
        index->watched = watched;
    }
    /* Most waiters are stale by then, and building afresh is the way to be rid of them. */
    if (index->waiters.count >
        4 * (index->waiters.first_count + (size_t)index->lanes * index->room))
        index->built = false;
    if (index->built)
        search_marks(run, index);
    else
        build_index(run, index);
    index->searching = 0;
    index->built = !ggrt_failed(run);
    return index->built;
}

ggrt_cursor ggrt_candidates(ggrt_context *run, ggrt_index *index, uint32_t only) {
    ggrt_cursor cursor = {NULL, NULL, only, 0, 0};
    if (!ggrt_refresh(run, index)) return cursor;
    if (!only) cursor.set = &index->set;
    cursor.count = only ? ggrt_set_has(&index->set, only) : index->set.count;
    return cursor;
}

bool ggrt_advance_cursor(ggrt_cursor *cursor) {
    if (cursor->filings && cursor->count == GGRT_ANY_KEY) {
        while (cursor->passed && !cursor->filings[cursor->passed].key) cursor->passed--;
        if (!cursor->passed) return false;
        cursor->slot = cursor->passed--;
        return true;
    }
    if (cursor->filings) {
        ggrt_node node = cursor->passed;
        while (node && cursor->filings[node].key != cursor->count)
            node = cursor->filings[node].next;
        cursor->slot = node;
        cursor->passed = cursor->filings[node].next;
        return node != 0;
    }
    if (cursor->passed == cursor->count) return false;
    if (cursor->set) cursor->slot = ggrt_set_after(cursor->set, cursor->slot, cursor->passed);
    cursor->passed++;
    return true;
}

uint64_t ggrt_copies(ggrt_context *run, const ggrt_index *index) {
    uint64_t copies = 1;
    GGRT_FOR_LIST(key, index->plan->keys)
    if (!ggrt_candidates(run, &run->indexes[*key], 0).count) return 0;
    GGRT_FOR_LIST(item, index->plan->free_nodes) {
        const uint32_t count = ggrt_candidates(run, &run->indexes[*item++], 0).count;
        if (count <= *item) return 0;
        copies = ggrt_multiply_ticks(copies, count - *item);
    }
    return copies;
}

uint64_t ggrt_tally(ggrt_context *run, ggrt_index *index) {
    const uint64_t copies = ggrt_copies(run, index);
    if (!copies || !ggrt_refresh(run, index)) return 0;
    return ggrt_multiply_ticks(ggrt_index_offer(index).ticks, copies);
}

void ggrt_put_off(ggrt_context *run, ggrt_guard guard) {
    if (guard.failed || !ggrt_expression_failed(run)) return;
    run->problem.status = GGRT_OK;
    ggrt_discard_values(run, guard);
}
