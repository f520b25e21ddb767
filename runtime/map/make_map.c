/* A map from its steps to its checks, and what a host reads of it. */
#include "core/engine/report.h"
#include "core/engine/run.h"
#include "core/graph/graph.h"
#include "ggrt/search.h"
#include "io/evidence.h"
#include "map/plan.h"

/* Of a map that its checks reject. */
enum { MAP_ATTEMPTS = 4 };

typedef struct map_state {
    ggrt_map_draft draft;
    ggrt_map_plan plan;
    /* The last map's values lie between these, if the graph still has this version. */
    ggrt_guard first_value;
    const char *values_end;
    uint64_t version;
    ggrt_value *own_params; /* the context's, while a save's stand in for them */
} map_state;

static void release_map_state(ggrt_context *run, void *state) {
    ggrt_map_draft *draft = &((map_state *)state)->draft;
    ggrt_map_plan *plan = &((map_state *)state)->plan;
    for (size_t i = 0; i < draft->block_count; i++) ggrt_release(run, (void *)&draft->blocks[i]);
    void *const arrays[] = {&draft->tiles,         &draft->marks,         &draft->owners,
                            &draft->kinds,         &draft->kind_names,    &draft->objects,
                            &draft->log.bytes,     &draft->blocks,        &plan->things,
                            &plan->wishes,         &plan->stores.changes, &plan->stores.trail,
                            &plan->stores.frontier};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) ggrt_release(run, arrays[i]);
    GGRT_RELEASE(run, ((map_state *)state)->own_params);
}

static void attempt_map(ggrt_map_draft *draft, void (*steps)(ggrt_context *run), ggrt_place at) {
    ggrt_context *run = draft->run;
    ggrt_map_plan *plan = draft->plan;
    memset(&draft->map, 0, sizeof draft->map);
    memset(plan, 0, offsetof(ggrt_map_plan, things));
    plan->wish_count = 0;
    plan->repair_budget = GGRT_USUAL_REPAIR_BUDGET;
    draft->has_tiles = false;
    draft->blocks_taken = draft->repairs = 0;
    draft->cells.stream = NULL;
    draft->stream = ggrt_map_stream(draft, "/map/tiles");
    run->draws = ggrt_map_stream(draft, "/map");
    if (ggrt_map_reset_kinds(draft) && ggrt_reset_things(draft)) steps(run);
    if (ggrt_failed(run) || (!draft->has_tiles && !ggrt_lay_out_by_default(draft, at))) return;
    if (plan->is_laid_out && !(ggrt_repair_map(draft, plan->at) && ggrt_read_graph_back(draft) &&
                               ggrt_wish_for_gifts(draft)))
        return;
    ggrt_add_objects(draft);
}

/* The map's part of the evidence, if the run's is being kept. */
static void record_map(const ggrt_map_draft *draft) {
    const ggrt_evidence *evidence = draft->run->evidence;
    if (!evidence || !evidence->record_map || !evidence->text.length) return;
    ggrt_map_record record;
    memset(&record, 0, sizeof record);
    record.tries = draft->attempt + 1;
    record.log = &draft->log;
    record.lines_left_out = draft->lines_left_out;
    record.width = (uint32_t)draft->map.width;
    record.height = (uint32_t)draft->map.height;
    for (uint32_t i = 0; i < draft->map.passage_count; i++)
        record.stairs += draft->passages[i].pair != 0;
    evidence->record_map(draft->run, &record);
}

ggrt_stream ggrt_map_stream(const ggrt_map_draft *draft, const char *key) {
    const ggrt_stream first = ggrt_stream_for(key, strlen(key), draft->run->seed);
    return draft->attempt ? ggrt_stream_for("again", 5, first.state + draft->attempt) : first;
}

/* The engine words a rejection as a gate's, so the map's is worded as a fault. */
static void report_map_problem(ggrt_context *run, const ggrt_map_draft *draft) {
    const ggrt_status status = run->problem.status;
    if (status == GGRT_REJECTED) run->problem.status = GGRT_FAULT;
    ggrt_report(run);
    run->problem.status = status;
    if (status == GGRT_REJECTED) ggrt_say(run, "the map is rejected: ");
    if (status != GGRT_OK && run->problem.cause == ggrt_map_failed) ggrt_say(run, draft->line);
}

/* A map depends on neither the maps before it nor the run's texts, which a save does not hold. */
static bool forget_last_map(ggrt_context *run, map_state *state) {
    if (state->version != ggrt_graph_version(run)) {
        if (!ggrt_ready_loaded_graph(run)) return false;
    } else if (run->heap.next == state->values_end) {
        ggrt_discard_values(run, state->first_value);
    }
    state->first_value = ggrt_guard_here(run);
    ggrt_forget_texts(run);
    return true;
}

/* A patch to the grammar may have added a parameter, or ruled out the value that was saved. */
static bool take_saved_params(ggrt_context *run, map_state *state) {
    const ggrt_grammar *grammar = run->grammar;
    if (run->saved_params.kind == GGRT_NONE) return true;
    if (!GGRT_FIT(run, state->own_params, grammar->param_count) || !ggrt_unclassify_labels(run))
        return false;
    for (uint32_t i = 0; i < grammar->param_count; i++) {
        const ggrt_value saved = *ggrt_value_field(&run->saved_params, grammar->params[i].name);
        state->own_params[i] = run->params[i];
        if (saved.kind != GGRT_NONE && ggrt_suits_param(&grammar->params[i], saved))
            run->params[i] = saved;
    }
    return true;
}

static void restore_own_params(ggrt_context *run, const map_state *state) {
    if (run->saved_params.kind == GGRT_NONE) return;
    for (uint32_t i = 0; i < run->grammar->param_count; i++) run->params[i] = state->own_params[i];
    /* Queries may read parameters. */
    ggrt_unclassify_labels(run);
}

/* NULL after a refusal. */
static map_state *begin_map(ggrt_context *run, const ggrt_grammar *grammar) {
    if (!ggrt_may_change(run)) return NULL;
    if (run->grammar != grammar) {
        ggrt_refuse_call(run, "a map needs a context of its own grammar", ggrt_none());
        return NULL;
    }
    if (!ggrt_has_finished(run)) {
        ggrt_refuse_call(run, "there is no finished graph to make a map of", ggrt_none());
        return NULL;
    }
    map_state *state =
        (map_state *)ggrt_part_state(run, GGRT_MAP_PART, sizeof *state, release_map_state);
    if (state && forget_last_map(run, state) && take_saved_params(run, state)) return state;
    ggrt_report(run);
    return NULL;
}

const ggrt_map *ggrt_make_map(ggrt_context *run, const ggrt_grammar *grammar,
                              void (*steps)(ggrt_context *run), ggrt_place at) {
    map_state *state = begin_map(run, grammar);
    run->map_status = run->problem.status;
    if (!state) return NULL;
    ggrt_map_draft *draft = &state->draft;
    run->running = true;
    draft->run = run;
    draft->plan = &state->plan;
    draft->log.length = draft->lines_left_out = 0;
    for (draft->attempt = 0;; draft->attempt++) {
        attempt_map(draft, steps, at);
        if (run->problem.status != GGRT_REJECTED || draft->attempt + 1 == MAP_ATTEMPTS) break;
        ggrt_clear_problem(run);
        ggrt_map_log(draft, "the map starts over: try %d", (int)draft->attempt + 2);
    }
    restore_own_params(run, state);
    record_map(draft);
    report_map_problem(run, draft);
    state->values_end = run->heap.next;
    state->version = ggrt_graph_version(run);
    run->map_status = run->problem.status;
    run->running = false;
    run->doing = NULL;
    if (!run->must_free) return ggrt_failed(run) ? NULL : &draft->map;
    ggrt_free(run);
    return NULL;
}

ggrt_status ggrt_map_status(const ggrt_context *run) {
    return run->map_status;
}

static bool is_on_map(const ggrt_map *map, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < map->width && y < map->height;
}

const ggrt_tile_kind *ggrt_tile_at(const ggrt_map *map, int32_t x, int32_t y) {
    return &map->kinds[is_on_map(map, x, y) ? map->tiles[y * map->width + x] : 0];
}

const ggrt_room *ggrt_room_at(const ggrt_map *map, int32_t x, int32_t y) {
    const ggrt_map_draft *draft = (const ggrt_map_draft *)(const void *)map;
    const uint32_t owner = is_on_map(map, x, y) ? draft->owners[ggrt_map_cell(draft, x, y)] : 0;
    return owner ? &map->rooms[owner - 1] : NULL;
}

const ggrt_room *ggrt_room_of(const ggrt_map *map, ggrt_node node) {
    const ggrt_node host = ggrt_host_of(((const ggrt_map_draft *)(const void *)map)->plan, node);
    if (host) node = host;
    uint32_t low = 0, high = map->room_count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (map->rooms[middle].node == node) return &map->rooms[middle];
        if (map->rooms[middle].node < node)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}
