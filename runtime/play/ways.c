/* Posing a level: restates it as ways and bits. See Note [Bits]. */
#include "play/ways.h"

ggrt_solver *ggrt_new_solver(ggrt_context *run) {
    ggrt_solver *solver = NULL;
    if (!GGRT_ZEROED(run, solver, 1)) return NULL;
    solver->run = run;
    return solver;
}

void ggrt_free_solver(ggrt_solver *solver) {
    if (!solver) return;
    ggrt_solver *s = solver;
    void *const arrays[] = {&s->ways,
                            &s->way_bits.items,
                            &s->first_exit,
                            &s->exits,
                            &s->marks,
                            &s->bits,
                            &s->locks,
                            &s->needed,
                            &s->held,
                            &s->trail,
                            &s->regions,
                            &s->visited.items,
                            &s->agenda.items,
                            &s->waiting.items,
                            &s->gains.items,
                            &s->failures.items,
                            &s->rank,
                            &s->last_failure,
                            &s->lacked.items,
                            &s->banned,
                            &s->wanted.items,
                            &s->place_stamps,
                            &s->bit_stamps,
                            &s->by_place,
                            &s->by_move,
                            &s->by_bit,
                            &s->queue,
                            &s->spare_bits,
                            &s->spare.items,
                            &s->states.words,
                            &s->states.rows.rows,
                            &s->holdings.words,
                            &s->holdings.rows.rows,
                            &s->wings.places,
                            &s->wings.links,
                            &s->wings.prizes,
                            &s->paths,
                            &s->givers,
                            &s->flood_order.items,
                            &s->facts_before.rows,
                            &s->doors_before.rows,
                            &s->survey.moves,
                            &s->survey.places,
                            &s->survey_without.moves,
                            &s->survey_without.places,
                            &s->dominators,
                            &s->circuits,
                            &s->entrances,
                            &s->risky.items,
                            &s->choices.items,
                            &s->bits_read.items,
                            &s->solution.walk.items,
                            &s->trap.walk.items,
                            &s->trap.missing.items,
                            &s->bypass.items,
                            &s->trial.items};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) ggrt_release(s->run, arrays[i]);
    GGRT_RELEASE(s->run, solver);
}

void ggrt_budget_for_size(ggrt_solver *solver, size_t size) {
    solver->budget = (1 << 23) + 1024 * (int64_t)size;
}

void ggrt_renew_budget(ggrt_solver *solver) {
    solver->work = solver->budget;
}

static int64_t evidence_in_millionths(double evidence) {
    return (int64_t)(ggrt_rounded(evidence * 1e6) + 0.5);
}

static uint32_t add_bit(ggrt_solver *solver, int64_t evidence, uint32_t twin) {
    const ggrt_bit_info info = {evidence, twin, GGRT_NOTHING, false, false};
    solver->bits[solver->bit_count] = info;
    return solver->bit_count++;
}

/* The first threshold that is not under the amount. */
static uint32_t threshold_from(const ggrt_solver *solver, int64_t amount) {
    uint32_t low = solver->first_threshold, high = solver->first_unspent;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (solver->bits[middle].evidence < amount)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void number_thresholds(ggrt_solver *solver) {
    const ggrt_level *level = solver->level;
    solver->first_threshold = solver->first_unspent = solver->bit_count;
    for (uint32_t move = 0; move < level->move_count; move++) {
        if (level->moves[move].evidence == 0) continue;
        const int64_t amount = evidence_in_millionths(level->moves[move].evidence);
        const uint32_t bit = threshold_from(solver, amount);
        if (!amount || (bit < solver->bit_count && solver->bits[bit].evidence == amount)) continue;
        for (uint32_t later = add_bit(solver, amount, GGRT_NOTHING); later > bit; later--)
            solver->bits[later].evidence = solver->bits[later - 1].evidence;
        solver->bits[bit].evidence = amount;
        solver->first_unspent++;
    }
}

static void add_lock(ggrt_solver *solver, ggrt_lock_kind kind, ggrt_value name, uint32_t bit) {
    if (solver->bits[bit].lock != GGRT_NOTHING) return;
    const ggrt_level_lock lock = {kind, name, 0, bit};
    solver->bits[bit].matters = true;
    solver->bits[bit].lock = solver->lock_count;
    solver->needed[solver->lock_count] = 0;
    solver->locks[solver->lock_count++] = lock;
}

static void number_bits(ggrt_solver *solver) {
    const ggrt_level *level = solver->level;
    solver->bit_count = solver->lock_count = 0;
    for (uint32_t fact = 0; fact < level->fact_count; fact++)
        add_bit(solver, evidence_in_millionths(level->facts[fact].evidence), GGRT_NOTHING);
    number_thresholds(solver);
    for (uint32_t i = 0; i < level->term_count; i++) {
        const ggrt_term *term = &level->terms[i];
        ggrt_bit_info *info = &solver->bits[term->fact];
        if (term->role == GGRT_NEEDS) info->matters = info->is_needed = true;
        if (term->role == GGRT_FORBIDS && info->twin == GGRT_NOTHING)
            info->twin = add_bit(solver, 0, term->fact);
    }
    for (uint32_t bit = 0; bit < level->fact_count; bit++) {
        const ggrt_fact *fact = &level->facts[bit];
        ggrt_bit_info *info = &solver->bits[bit];
        if (fact->kind == GGRT_KEY_FACT) add_lock(solver, GGRT_KEY_LOCK, fact->name, bit);
        if (fact->kind == GGRT_FLAG_FACT && info->matters)
            add_lock(solver, GGRT_FLAG_LOCK, fact->name, bit);
        if (solver->first_threshold == solver->first_unspent) info->evidence = 0;
        if (info->evidence || info->twin != GGRT_NOTHING) info->matters = true;
    }
    for (uint32_t bit = solver->first_threshold; bit < solver->first_unspent; bit++)
        add_lock(solver, GGRT_EVIDENCE_LOCK, ggrt_number((double)solver->bits[bit].evidence / 1e6),
                 bit);
    solver->word_count = solver->bit_count / 64 + 1;
}

GGRT_HOT void list_gives(ggrt_solver *solver, ggrt_way *way, ggrt_terms terms) {
    GGRT_FOR_TERMS(term, solver->level, terms) {
        if (term->role != GGRT_GRANTS || !solver->bits[term->fact].matters) continue;
        ggrt_append(solver, &solver->way_bits, term->fact);
        way->spends |= solver->bits[term->fact].twin != GGRT_NOTHING;
    }
}

GGRT_HOT void make_way(ggrt_solver *solver, ggrt_way *way, const ggrt_level_move *move) {
    const ggrt_level *level = solver->level;
    ggrt_numbers *bits = &solver->way_bits;
    way->from = move->from;
    way->to = move->to;
    way->stand_in = GGRT_NOTHING;
    way->spends = false;
    way->needs = (uint32_t)bits->count;
    if (solver->first_unspent < solver->bit_count) GGRT_FOR_TERMS(term, level, move->terms) {
            if (term->role == GGRT_FORBIDS)
                ggrt_append(solver, bits, solver->bits[term->fact].twin);
        }
    way->forbids = bits->count > way->needs;
    GGRT_FOR_TERMS(term, level, move->terms) {
        if (term->role == GGRT_NEEDS) ggrt_append(solver, bits, term->fact);
    }
    if (move->evidence != 0 && evidence_in_millionths(move->evidence))
        ggrt_append(solver, bits, threshold_from(solver, evidence_in_millionths(move->evidence)));
    way->gives = (uint32_t)bits->count;
    list_gives(solver, way, move->terms);
    list_gives(solver, way, level->places[move->to].terms);
    way->end = (uint32_t)bits->count;
}

static void list_exits(ggrt_solver *solver) {
    const ggrt_level *level = solver->level;
    uint32_t *first = solver->first_exit;
    memset(first, 0, (level->place_count + 1) * sizeof *first);
    for (uint32_t move = 0; move < level->move_count; move++) first[level->moves[move].from]++;
    uint32_t total = 0;
    for (uint32_t place = 0; place < level->place_count; place++) {
        const ggrt_ending ending = level->places[place].ending;
        solver->marks[place] = (uint8_t)((ending == GGRT_WON ? GGRT_AT_WIN | GGRT_AT_SAFETY : 0) |
                                         (ending == GGRT_GOES_ON ? 0 : GGRT_AT_ENDING));
        first[place] = total += ending == GGRT_GOES_ON ? first[place] : 0;
    }
    first[level->place_count] = total;
    for (uint32_t move = level->move_count; move--;)
        if (!solver->marks[level->moves[move].from])
            solver->exits[--first[level->moves[move].from]] = move;
}

static bool fit_for_search(ggrt_solver *s) {
    ggrt_context *run = s->run;
    const size_t places = (size_t)s->level->place_count + 1;
    const size_t moves = (size_t)s->level->move_count + 2, bits = s->bit_count;
    s->stamp = 0;
    return GGRT_FIT(run, s->ways, moves) && GGRT_FIT(run, s->first_exit, places) &&
           GGRT_FIT(run, s->exits, moves) && GGRT_FIT(run, s->marks, places) &&
           GGRT_FIT(run, s->held, s->word_count) && GGRT_FIT(run, s->banned, s->word_count) &&
           GGRT_FIT(run, s->spare_bits, s->word_count) && GGRT_FIT(run, s->trail, bits) &&
           GGRT_ZEROED(run, s->rank, places) && GGRT_ZEROED(run, s->last_failure, moves) &&
           GGRT_ZEROED(run, s->place_stamps, places) && GGRT_ZEROED(run, s->bit_stamps, bits) &&
           GGRT_FIT(run, s->by_place, places) && GGRT_FIT(run, s->by_move, moves) &&
           GGRT_FIT(run, s->by_bit, bits) && GGRT_FIT(run, s->queue, places + moves) &&
           GGRT_GROW(run, s->way_bits.items, s->way_bits.room, 1);
}

bool ggrt_pose(ggrt_solver *solver, const ggrt_level *level) {
    ggrt_context *run = solver->run;
    solver->level = level;
    ggrt_budget_for_size(solver, ggrt_level_size(level));
    memset(&solver->findings, 0, sizeof solver->findings);
    solver->facts_before.tried = solver->doors_before.tried = false;
    solver->survey.done = solver->survey_without.done = false;
    solver->way_bits.count = 0;

    size_t most_locks = level->fact_count;
    for (uint32_t move = 0; move < level->move_count; move++)
        most_locks += level->moves[move].evidence != 0;
    if (!GGRT_FIT(run, solver->bits, most_locks + level->fact_count) ||
        !GGRT_FIT(run, solver->locks, most_locks) || !GGRT_FIT(run, solver->needed, most_locks))
        return false;
    number_bits(solver);
    if (!fit_for_search(solver)) return false;
    for (uint32_t move = 0; move < level->move_count; move++)
        make_way(solver, &solver->ways[move], &level->moves[move]);
    list_exits(solver);
    if (level->start == GGRT_NOTHING) return !ggrt_failed(run);
    const ggrt_level_move arrival = {
        level->start, level->start, {GGRT_NOTHING, GGRT_NOTHING}, 0, 0};
    make_way(solver, &solver->ways[level->move_count], &arrival);
    if (ggrt_failed(run)) return false;
    solver->spends = false;
    if (solver->first_unspent < solver->bit_count) ggrt_find_stand_ins(solver);
    return true;
}
