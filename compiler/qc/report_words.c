/* The findings in plain words. */
#include <stdio.h>

#include "base/text.h"
#include "base/values.h"
#include "qc/findings.h"

enum { COLUMNS = 100, MOST_LISTED = 20 };

static const char *move_title(const Findings *findings, uint32_t move) {
    const ggrt_level_move *ends = &findings->level->moves[move];
    return arena_format(findings->arena, "%s -> %s", findings->names[ends->from],
                        findings->names[ends->to]);
}

/* Goes on with an indented list that is wrapped; `*column` is 0 at first. */
static void print_item(size_t *column, const char *joint, const char *item) {
    if (*column) *column += (size_t)printf("%s", joint);
    if (!*column || *column + strlen(item) + 4 > COLUMNS) {
        fputs(*column ? "\n    " : "    ", stdout);
        *column = 4;
    } else {
        *column += (size_t)printf(" ");
    }
    *column += (size_t)printf("%s", item);
}

static void print_walk(const Findings *findings, const uint32_t *moves, size_t count) {
    size_t column = 0;
    print_item(&column, "", findings->names[findings->level->start]);
    for (size_t i = 0; i < count; i++)
        print_item(&column, " ->", findings->names[findings->level->moves[moves[i]].to]);
    putchar('\n');
}

/* "a", "a and b" or "a, b and 3 more". */
static const char *few_of(const Findings *findings, Numbers numbers,
                          const char *(*title)(const Findings *, uint32_t)) {
    const size_t named = numbers.count > 3 ? 2 : numbers.count;
    Strings titles = {0};
    for (size_t i = 0; i < named; i++)
        VEC_PUSH(findings->arena, titles, title(findings, numbers.items[i]));
    if (named < numbers.count)
        VEC_PUSH(findings->arena, titles,
                 arena_format(findings->arena, "%zu more", numbers.count - named));
    return list_in_words(findings->arena, titles, "and");
}

static const char *place_title(const Findings *findings, uint32_t place) {
    return findings->names[place];
}

static const char *title_of_lock(const Findings *findings, uint32_t lock) {
    return lock_title(findings->arena, &findings->locks.items[lock].lock);
}

static const char *why_unwinnable(const Findings *findings) {
    if (findings->level->start == GGRT_NOTHING) return "no node has the type \"start\"";
    return findings->wins ? "no play reaches a win node" : "no node has the type \"win\"";
}

static void print_solution(const Findings *findings) {
    const ggrt_solution *solution = findings->solution;
    if (findings->winnable == GGRT_NO) {
        printf("Winnable: no; %s.\n", why_unwinnable(findings));
    } else if (!solution) {
        puts("Winnable: unknown; the solver's budget ran out.");
    } else {
        const size_t count = solution->walk.count;
        printf("Winnable: yes, in %zu move%s", count, plural_s(count));
        if (solution->at_least == count)
            puts(" (the shortest solution).");
        else
            printf(" (no solution has fewer than %zu).\n", solution->at_least);
        print_walk(findings, solution->walk.items, count);
    }
}

/* A move closes because it is one-time, or else because of its `prereq.not`. */
static const char *closure_of(const Findings *findings, uint32_t move) {
    const ggrt_value *label = ggrt_edge_label(findings->run, findings->level->moves[move].edge);
    const bool is_one_time = field_is_true(label, "oneTime");
    return arena_format(findings->arena,
                        is_one_time ? "one-time edge %s is spent" : "edge %s closes",
                        move_title(findings, move));
}

static const char *trap_cause(const Findings *findings) {
    const ggrt_trap_found *trap = findings->trap;
    if (trap->kind == GGRT_START_TRAP) return "the player is stuck from the start";
    const char *last = move_title(findings, trap->walk.items[trap->walk.count - 1]);
    if (trap->kind == GGRT_SPENT_TRAP)
        return arena_format(findings->arena, "the %s", closure_of(findings, trap->spent));
    return arena_format(findings->arena, "there is no way back from the one-way edge %s", last);
}

static void print_trap(const Findings *findings) {
    const ggrt_trap_found *trap = findings->trap;
    if (!trap) {
        puts(findings->trap_free == GGRT_YES ? "Trap: none."
                                             : "Trap: unknown; the solver's budget ran out.");
        return;
    }
    printf("Trap: yes; %s.\n", trap_cause(findings));
    if (trap->walk.count) {
        printf("  After %s, the player can no longer win, but the game need not end:\n",
               trap->walk.count == 1 ? "this move" : "these moves");
        print_walk(findings, trap->walk.items, trap->walk.count);
    } else if (trap->spent != GGRT_NOTHING) {
        printf("  The %s before the player is done with it.\n", closure_of(findings, trap->spent));
    }
    const Numbers missing = {trap->missing.items, trap->missing.count, 0};
    if (missing.count) printf("  The player lacks %s.\n", few_of(findings, missing, title_of_lock));
}

static const char *verdict_in_words(const Findings *findings, const LockFindings *lock) {
    switch (lock->verdict) {
    case GGRT_LOCK_UNUSED: return "opens nothing";
    case GGRT_LOCK_KEYLESS: return "missing: nothing in the level gives it";
    case GGRT_LOCK_SELF_LOCKED: return "self-lock: it lies behind its own lock";
    case GGRT_LOCK_OUT_OF_REACH: return "out of reach: no play gets it";
    case GGRT_LOCK_NEEDED: return "needed to win";
    case GGRT_LOCK_BYPASSED: return "bypass: its lock can be walked round";
    case GGRT_LOCK_OPTIONAL:
        return findings->winnable == GGRT_YES ? "optional: it guards nothing that a win needs"
                                              : "can be had";
    default: return "unknown; the solver's budget ran out";
    }
}

static void print_lock(const Findings *findings, const LockFindings *lock) {
    printf("  %s: %s.\n", lock_title(findings->arena, &lock->lock),
           verdict_in_words(findings, lock));
    const char *facts = "";
    if (lock->lock.round) facts = arena_format(findings->arena, "; round %u", lock->lock.round);
    if (lock->keys.count)
        facts = arena_format(findings->arena, "%s; found at %s", facts,
                             few_of(findings, lock->keys, place_title));
    if (lock->doors.count)
        facts = arena_format(findings->arena, "%s; opens %s", facts,
                             few_of(findings, lock->doors, move_title));
    if (*facts) printf("    %s\n", facts + 2);
    if (!lock->bypass.count) return;
    puts("    the way round:");
    print_walk(findings, lock->bypass.items, lock->bypass.count);
}

static void print_locks(const Findings *findings) {
    size_t needed = 0;
    VEC_EACH (lock, findings->locks) needed += lock->needed == GGRT_YES;
    if (!findings->locks.count) {
        puts("Locks: none.");
        return;
    }
    printf("Locks: %zu, of which %zu %s needed; depth %u.\n", findings->locks.count, needed,
           needed == 1 ? "is" : "are", findings->depth);
    VEC_EACH (lock, findings->lock_order) print_lock(findings, &findings->locks.items[*lock]);
}

static void print_list(const Findings *findings, const char *heading, Numbers numbers,
                       const char *(*title)(const Findings *, uint32_t)) {
    if (!numbers.count) {
        printf("%s: none%s.\n", heading, findings->undecided ? " known" : "");
        return;
    }
    printf("%s: %zu.\n", heading, numbers.count);
    size_t column = 0;
    for (size_t i = 0; i < numbers.count && i < MOST_LISTED; i++)
        print_item(&column, ",", title(findings, numbers.items[i]));
    if (numbers.count > MOST_LISTED) print_item(&column, ",", "... (--json lists all)");
    putchar('\n');
}

static bool has_wounds(const Findings *findings) {
    for (uint32_t move = 0; move < findings->level->move_count; move++) {
        const ggrt_value *label = ggrt_edge_label(findings->run, findings->level->moves[move].edge);
        if (ggrt_field_number(label, "playerDamage", 0) > 0) return true;
    }
    return false;
}

void print_in_words(const Findings *findings, const char *title) {
    const ggrt_level *level = findings->level;
    printf("%s: %u node%s, %u edge%s\n", title, level->place_count, plural_s(level->place_count),
           level->move_count, plural_s(level->move_count));
    if (findings->starts > 1)
        printf("Start: %s, the first of %u nodes of that type.\n", findings->names[level->start],
               findings->starts);
    print_solution(findings);
    if (level->start == GGRT_NOTHING) return;
    print_trap(findings);
    if (has_wounds(findings)) puts("Health: not counted here; `ggc story --check` follows it.");
    print_locks(findings);
    print_list(findings, "Unreachable nodes", findings->unreachable, place_title);
    print_list(findings, "Edges that never open", findings->never_open, move_title);
    if (findings->undecided)
        printf("The solver's budget ran out for %zu of the nodes and edges.\n",
               findings->undecided);
}

void print_verdict_line(const Findings *findings, const char *title) {
    if (findings->winnable == GGRT_NO)
        printf("%s: not winnable: %s\n", title, why_unwinnable(findings));
    else if (findings->trap)
        printf("%s: trap: %s\n", title, trap_cause(findings));
    else
        printf("%s: unknown: the solver's budget ran out\n", title);
}
