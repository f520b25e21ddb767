#include "qc/findings.h"

#include "base/table.h"
#include "base/values.h"
#include "cli/seeds.h"
#include "core/value/object.h"
#include "ggrt/search.h"
#include "play/analysis.h"

const char *plain_text(Arena *arena, ggrt_value value) {
    bool plain = value.kind == GGRT_STRING && value.as.object->length;
    for (uint32_t i = 0; plain && i < value.as.object->length; i++)
        plain = (unsigned char)ggrt_bytes(value.as.object)[i] >= ' ';
    if (plain) return ggrt_bytes(value.as.object);
    return excerpt_of_value(arena, value, 80);
}

const char *lock_title(Arena *arena, const ggrt_level_lock *lock) {
    static const char *const kinds[] = {"key", "flag", "evidence"};
    return arena_format(arena, "%s %s", kinds[lock->kind], plain_text(arena, lock->name));
}

ggrt_value node_name_in_file(const Findings *findings, uint32_t place) {
    return ggrt_id(findings->run, findings->level->places[place].node);
}

static const ggrt_value *label_field(const Findings *findings, uint32_t place, const char *key) {
    return ggrt_value_field(ggrt_node_label(findings->run, findings->level->places[place].node),
                            key);
}

/* A node goes by the name that its file gave it; else by its nodeId, if that is its own; else by
 * what it is and its number. */
static void name_places(Findings *findings) {
    Arena *arena = findings->arena;
    const uint32_t count = findings->level->place_count;
    Table uses = {0};
    findings->names = ARENA_ARRAY(arena, const char *, count);
    for (uint32_t place = 0; place < count; place++) {
        ggrt_value name = node_name_in_file(findings, place);
        if (name.kind != GGRT_STRING) name = *label_field(findings, place, "nodeId");
        if (name.kind != GGRT_STRING) continue;
        findings->names[place] = plain_text(arena, name);
        ++*table_number(arena, &uses, findings->names[place]);
    }
    for (uint32_t place = 0; place < count; place++) {
        const char *name = findings->names[place];
        const ggrt_value id = node_name_in_file(findings, place);
        const ggrt_value *type = label_field(findings, place, "type");
        const char *kind = type->kind == GGRT_STRING ? plain_text(arena, *type) : "node";
        findings->starts += !strcmp(kind, "start");
        if (name && (id.kind == GGRT_STRING || *table_number(arena, &uses, name) == 1)) continue;
        findings->names[place] =
            arena_format(arena, "%s#%s", name ? name : kind, plain_text(arena, id));
    }
}

bool find_verdict(Arena *arena, ggrt_context *run, Findings *findings) {
    *findings = (Findings){.arena = arena, .run = run};
    ggrt_analysis *analysis = ggrt_begin_analysis(run, 0);
    if (!analysis) return false;
    findings->level = &analysis->level;
    findings->winnable = ggrt_solve_winnable(analysis->solver);
    findings->trap_free = ggrt_solve_trap_free(analysis->solver);
    findings->trap = ggrt_solve_trap(analysis->solver);
    for (uint32_t place = 0; place < analysis->level.place_count; place++)
        findings->wins += analysis->level.places[place].ending == GGRT_WON;
    if (findings->trap) name_places(findings);
    return ggrt_end_analysis(run, analysis);
}

ggrt_exit complain_of_level(const ggrt_context *run, const char *title) {
    char cause[GGRT_MESSAGE_SIZE];
    ggrt_describe_cause(&run->problem, cause, sizeof cause);
    const bool malformed = run->problem.status == GGRT_FAULT;
    return ggrt_complain(malformed ? GGRT_EXIT_BAD_INPUT : GGRT_EXIT_FAULT, "%s: %s%s", title,
                         cause, ggrt_advice_for(run));
}

bool level_passes(const Findings *findings) {
    return findings->winnable == GGRT_YES && findings->trap_free == GGRT_YES;
}

static void examine_lock(Findings *findings, ggrt_solver *solver, uint32_t number,
                         const ggrt_level_lock *lock) {
    LockFindings found = {.lock = *lock,
                          .needed = ggrt_solve_needed(solver, number),
                          .verdict = ggrt_solve_verdict(solver, number)};
    const ggrt_numbers *bypass =
        found.verdict == GGRT_LOCK_BYPASSED ? ggrt_solve_bypass(solver, number) : NULL;
    for (size_t i = 0; bypass && i < bypass->count; i++)
        VEC_PUSH(findings->arena, found.bypass, bypass->items[i]);
    VEC_PUSH(findings->arena, findings->locks, found);
}

/* `keys_known` holds each lock with each place that is among its keys. */
static void note_move_of_lock(Findings *findings, const ggrt_solver *solver, Table *keys_known,
                              uint32_t move, uint32_t lock) {
    if (lock == GGRT_NOTHING) return;
    LockFindings *found = &findings->locks.items[lock];
    const bool is_listed = found->doors.count && found->doors.items[found->doors.count - 1] == move;
    if (!is_listed && ggrt_is_door(solver, lock, move))
        VEC_PUSH(findings->arena, found->doors, move);
    if (!ggrt_gives_key(solver, lock, move)) return;
    const uint32_t key[] = {lock, findings->level->moves[move].to};
    if (table_add(findings->arena, keys_known, key, sizeof key))
        VEC_PUSH(findings->arena, found->keys, key[1]);
}

/* A move has to do only with the locks that its terms name, and the last: those of evidence. */
static void find_doors_and_keys(Findings *findings, const ggrt_solver *solver) {
    const ggrt_level *level = findings->level;
    Table keys_known = {0};
    for (uint32_t move = 0; move < level->move_count; move++) {
        const ggrt_terms lists[] = {level->moves[move].terms,
                                    level->places[level->moves[move].to].terms};
        bool has_evidence = level->moves[move].evidence != 0;
        for (size_t i = 0; i < 2; i++) {
            GGRT_FOR_TERMS(term, level, lists[i]) {
                has_evidence |= level->facts[term->fact].evidence != 0;
                note_move_of_lock(findings, solver, &keys_known, move,
                                  ggrt_lock_of_fact(solver, term->fact));
            }
        }
        for (uint32_t lock = (uint32_t)findings->locks.count;
             has_evidence && lock-- && findings->locks.items[lock].lock.kind == GGRT_EVIDENCE_LOCK;)
            note_move_of_lock(findings, solver, &keys_known, move, lock);
    }
}

static void examine_locks(Findings *findings, ggrt_solver *solver) {
    uint32_t count, last_round = 0;
    const ggrt_level_lock *locks = ggrt_solve_locks(solver, &count);
    for (uint32_t lock = 0; lock < count; lock++) {
        examine_lock(findings, solver, lock, &locks[lock]);
        if (locks[lock].round > last_round) last_round = locks[lock].round;
    }
    find_doors_and_keys(findings, solver);
    Numbers *rounds = ARENA_ARRAY(findings->arena, Numbers, last_round + 1);
    for (uint32_t lock = 0; lock < count; lock++)
        VEC_PUSH(findings->arena, rounds[locks[lock].round], lock);
    /* Those of round 0, which are never reached, come last. */
    for (uint32_t round = 1; round <= last_round + 1; round++)
        VEC_EACH (lock, rounds[round % (last_round + 1)])
            VEC_PUSH(findings->arena, findings->lock_order, *lock);
    findings->depth = ggrt_solve_depth(solver);
}

static void examine_reach(Findings *findings, ggrt_solver *solver) {
    const ggrt_level *level = findings->level;
    for (uint32_t place = 0; place < level->place_count; place++) {
        const ggrt_answer entered = ggrt_solve_entered(solver, place);
        if (entered == GGRT_NO) VEC_PUSH(findings->arena, findings->unreachable, place);
        findings->undecided += entered == GGRT_UNKNOWN;
    }
    for (uint32_t move = 0; move < level->move_count; move++) {
        const ggrt_answer taken = ggrt_solve_taken(solver, move);
        if (taken == GGRT_NO && ggrt_solve_entered(solver, level->moves[move].from) != GGRT_NO)
            VEC_PUSH(findings->arena, findings->never_open, move);
        findings->undecided += taken == GGRT_UNKNOWN;
    }
}

bool find_details(Findings *findings) {
    ggrt_analysis *analysis = ggrt_begin_analysis(findings->run, 0);
    if (!analysis) return false;
    if (!findings->names) name_places(findings);
    findings->solution = ggrt_solve_shortest(analysis->solver);
    examine_locks(findings, analysis->solver);
    examine_reach(findings, analysis->solver);
    return ggrt_end_analysis(findings->run, analysis);
}
