/* The findings as one line of JSON. docs/gating.md lists its fields. */
#include <stdio.h>

#include "qc/findings.h"

static const char *const ANSWERS[] = {
    [GGRT_NO] = "false", [GGRT_YES] = "true", [GGRT_UNKNOWN] = "null"};

static void print_value(const Findings *findings, ggrt_value value) {
    const size_t size = ggrt_json_size(value, GGRT_MAX_WRITTEN) + sizeof "...";
    char *text = arena_alloc(findings->arena, size);
    fwrite(text, 1, ggrt_describe(value, text, size), stdout);
}

static void print_node(const Findings *findings, uint32_t place) {
    const ggrt_value name = node_name_in_file(findings, place);
    if (name.kind == GGRT_STRING)
        print_value(findings, name);
    else
        printf("\"%.0f\"", name.as.number);
}

static void print_edge(const Findings *findings, uint32_t move) {
    printf("{\"edge\":%u,\"v\":", move);
    print_node(findings, findings->level->moves[move].from);
    fputs(",\"w\":", stdout);
    print_node(findings, findings->level->moves[move].to);
    putchar('}');
}

static void print_lock_name(const Findings *findings, uint32_t lock) {
    print_value(findings, findings->locks.items[lock].lock.name);
}

static void print_member(const Findings *findings, const char *key, const uint32_t *items,
                         size_t count, void (*print)(const Findings *, uint32_t)) {
    printf(",\"%s\":[", key);
    for (size_t i = 0; i < count; i++) {
        if (i) putchar(',');
        print(findings, items[i]);
    }
    putchar(']');
}
#define PRINT_MEMBER(findings, key, list, print)                                                   \
    print_member(findings, key, (list).items, (list).count, print)

static void print_solution(const Findings *findings, const ggrt_solution *solution) {
    printf("{\"length\":%zu,\"shortest\":%s,\"at_least\":%zu", solution->walk.count,
           solution->at_least == solution->walk.count ? "true" : "false", solution->at_least);
    PRINT_MEMBER(findings, "moves", solution->walk, print_edge);
    putchar('}');
}

static void print_trap(const Findings *findings, const ggrt_trap_found *trap) {
    static const char *const kinds[] = {[GGRT_START_TRAP] = "start",
                                        [GGRT_ONE_WAY_TRAP] = "one_way",
                                        [GGRT_SPENT_TRAP] = "spent_one_time"};
    printf("{\"kind\":\"%s\"", kinds[trap->kind]);
    PRINT_MEMBER(findings, "moves", trap->walk, print_edge);
    PRINT_MEMBER(findings, "lacks", trap->missing, print_lock_name);
    if (trap->spent != GGRT_NOTHING) {
        fputs(",\"spent\":", stdout);
        print_edge(findings, trap->spent);
    }
    putchar('}');
}

static void print_lock(const Findings *findings, uint32_t number) {
    static const char *const kinds[] = {"key", "flag", "evidence"};
    static const char *const verdicts[] = {
        [GGRT_LOCK_UNKNOWN] = "unknown",           [GGRT_LOCK_UNUSED] = "unused",
        [GGRT_LOCK_KEYLESS] = "missing",           [GGRT_LOCK_SELF_LOCKED] = "self_lock",
        [GGRT_LOCK_OUT_OF_REACH] = "out_of_reach", [GGRT_LOCK_NEEDED] = "needed",
        [GGRT_LOCK_BYPASSED] = "bypass",           [GGRT_LOCK_OPTIONAL] = "optional"};
    const LockFindings *lock = &findings->locks.items[number];
    printf("{\"kind\":\"%s\",\"name\":", kinds[lock->lock.kind]);
    print_lock_name(findings, number);
    printf(",\"verdict\":\"%s\",\"needed\":%s,\"round\":%u", verdicts[lock->verdict],
           ANSWERS[lock->needed], lock->lock.round);
    PRINT_MEMBER(findings, "found_at", lock->keys, print_node);
    PRINT_MEMBER(findings, "doors", lock->doors, print_edge);
    if (lock->verdict == GGRT_LOCK_BYPASSED)
        PRINT_MEMBER(findings, "bypass", lock->bypass, print_edge);
    putchar('}');
}

void print_as_json(const Findings *findings, const char *heading) {
    printf("{%s\"ok\":%s,\"winnable\":%s,\"trap_free\":%s,\"solution\":", heading,
           level_passes(findings) && !findings->is_rejected ? "true" : "false",
           ANSWERS[findings->winnable], ANSWERS[findings->trap_free]);
    if (findings->solution)
        print_solution(findings, findings->solution);
    else
        fputs("null", stdout);
    fputs(",\"trap\":", stdout);
    if (findings->trap)
        print_trap(findings, findings->trap);
    else
        fputs("null", stdout);
    printf(",\"depth\":%u", findings->depth);
    PRINT_MEMBER(findings, "locks", findings->lock_order, print_lock);
    PRINT_MEMBER(findings, "unreachable", findings->unreachable, print_node);
    PRINT_MEMBER(findings, "never_open", findings->never_open, print_edge);
    printf(",\"undecided\":%zu}\n", findings->undecided);
}
