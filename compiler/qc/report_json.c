/* The findings as one line of JSON. docs/gating.md lists its fields. */
#include <stdio.h>

#include "base/json.h"
#include "qc/findings.h"

static const char *const ANSWERS[] = {
    [GGRT_NO] = "false", [GGRT_YES] = "true", [GGRT_UNKNOWN] = "null"};

typedef void ItemWriter(Json *json, const char *key, const Findings *findings, uint32_t item);

static void put_node(Json *json, const char *key, const Findings *findings, uint32_t place) {
    const ggrt_value name = node_name_in_file(findings, place);
    if (name.kind == GGRT_STRING)
        json_value(json, key, name);
    else
        json_seed(json, key, (uint64_t)name.as.number);
}

static void put_edge(Json *json, const char *key, const Findings *findings, uint32_t move) {
    json_open(json, key, '{');
    json_count(json, "edge", move);
    put_node(json, "v", findings, findings->level->moves[move].from);
    put_node(json, "w", findings, findings->level->moves[move].to);
    json_close(json, '}');
}

static void put_lock_name(Json *json, const char *key, const Findings *findings, uint32_t lock) {
    json_value(json, key, findings->locks.items[lock].lock.name);
}

static void put_list(Json *json, const char *key, const Findings *findings, const uint32_t *items,
                     size_t count, ItemWriter *put) {
    json_open(json, key, '[');
    for (size_t i = 0; i < count; i++) put(json, NULL, findings, items[i]);
    json_close(json, ']');
}
#define PUT_LIST(key, list, put) put_list(json, key, findings, (list).items, (list).count, put)

static void put_solution(Json *json, const Findings *findings, const ggrt_solution *solution) {
    json_open(json, "solution", '{');
    json_count(json, "length", solution->walk.count);
    json_bool(json, "shortest", solution->at_least == solution->walk.count);
    json_count(json, "at_least", solution->at_least);
    PUT_LIST("moves", solution->walk, put_edge);
    json_close(json, '}');
}

static void put_trap(Json *json, const Findings *findings, const ggrt_trap_found *trap) {
    static const char *const kinds[] = {[GGRT_START_TRAP] = "start",
                                        [GGRT_ONE_WAY_TRAP] = "one_way",
                                        [GGRT_SPENT_TRAP] = "spent_one_time"};
    json_open(json, "trap", '{');
    json_text(json, "kind", kinds[trap->kind]);
    PUT_LIST("moves", trap->walk, put_edge);
    PUT_LIST("lacks", trap->missing, put_lock_name);
    if (trap->spent != GGRT_NOTHING) put_edge(json, "spent", findings, trap->spent);
    json_close(json, '}');
}

static void put_lock(Json *json, const char *key, const Findings *findings, uint32_t number) {
    static const char *const kinds[] = {"key", "flag", "evidence"};
    static const char *const verdicts[] = {
        [GGRT_LOCK_UNKNOWN] = "unknown",           [GGRT_LOCK_UNUSED] = "unused",
        [GGRT_LOCK_KEYLESS] = "missing",           [GGRT_LOCK_SELF_LOCKED] = "self_lock",
        [GGRT_LOCK_OUT_OF_REACH] = "out_of_reach", [GGRT_LOCK_NEEDED] = "needed",
        [GGRT_LOCK_BYPASSED] = "bypass",           [GGRT_LOCK_OPTIONAL] = "optional"};
    const LockFindings *lock = &findings->locks.items[number];
    json_open(json, key, '{');
    json_text(json, "kind", kinds[lock->lock.kind]);
    put_lock_name(json, "name", findings, number);
    json_text(json, "verdict", verdicts[lock->verdict]);
    json_raw(json, "needed", ANSWERS[lock->needed]);
    json_count(json, "round", lock->lock.round);
    PUT_LIST("found_at", lock->keys, put_node);
    PUT_LIST("doors", lock->doors, put_edge);
    if (lock->verdict == GGRT_LOCK_BYPASSED) PUT_LIST("bypass", lock->bypass, put_edge);
    json_close(json, '}');
}

static Json begin_line(Arena *arena, const uint64_t *seed) {
    Json json = {.out.arena = arena};
    json_open_flat(&json, NULL, '{');
    if (seed) json_seed(&json, "seed", *seed);
    return json;
}

static void print_line(Json *json) {
    json_close(json, '}');
    puts(out_text(&json->out));
}

void print_as_json(const Findings *findings, const uint64_t *seed) {
    Json line = begin_line(findings->arena, seed), *json = &line;
    if (findings->is_rejected) json_bool(json, "rejected", true);
    json_bool(json, "ok", level_passes(findings) && !findings->is_rejected);
    json_raw(json, "winnable", ANSWERS[findings->winnable]);
    json_raw(json, "trap_free", ANSWERS[findings->trap_free]);
    if (findings->solution)
        put_solution(json, findings, findings->solution);
    else
        json_text(json, "solution", NULL);
    if (findings->trap)
        put_trap(json, findings, findings->trap);
    else
        json_text(json, "trap", NULL);
    json_count(json, "depth", findings->depth);
    PUT_LIST("locks", findings->lock_order, put_lock);
    PUT_LIST("unreachable", findings->unreachable, put_node);
    PUT_LIST("never_open", findings->never_open, put_edge);
    json_count(json, "undecided", findings->undecided);
    print_line(json);
}

void print_failure_as_json(const uint64_t *seed) {
    Arena arena = {0};
    Json json = begin_line(&arena, seed);
    json_bool(&json, "ok", false);
    json_bool(&json, "failed", true);
    print_line(&json);
    arena_free(&arena);
}
