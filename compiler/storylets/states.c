/* Lists the states of play one by one, breadth first. The solver never does, since they may double
 * with each storylet; so this stops at a limit, and no verdict rests on it. */
#include "storylets/roster.h"

#include "play/ways.h"

enum { MOST_STATES = 100000, MOST_WORDS = 1 << 21, MOST_WORK = 1 << 24, MOST_LISTED = 100 };

/* The states that come to one storylet. */
typedef struct Tally {
    States *states;
    uint32_t played; /* the fact, or GGRT_NOTHING */
    Table known;
    uint64_t *always, *ever;
} Tally;

/* A state is `width` words: a bit for each fact, and then the place. */
typedef struct Census {
    Arena *arena, *scratch;
    const ggrt_level *level;
    size_t width;
    uint64_t *shown;    /* the facts that a player knows that they hold */
    uint64_t *harmless; /* facts that only open ways, such as those that backtracks need */
    bool has_harmless;
    Numbers weighty; /* the facts that are evidence */
    Numbers *exits;
    Tally **tallies; /* by place */
    VEC(uint64_t *) queue;
    Table known;
    const char **titles; /* by fact */
    Numbers strolled;    /* the places of the latest stroll */
    bool *is_strolled;
    uint64_t *tried; /* a state */
    size_t work;     /* of all strolls */
} Census;

static double evidence_held(const Census *census, const uint64_t *state) {
    double total = 0;
    VEC_EACH (fact, census->weighty)
        if (ggrt_has_bit(state, *fact)) total += census->level->facts[*fact].evidence;
    return (double)(int64_t)(total * 1e6 + 0.5) / 1e6;
}

static bool is_open(const Census *census, const uint64_t *state, const ggrt_level_move *move) {
    GGRT_FOR_TERMS(term, census->level, move->terms) {
        if (term->role != GGRT_GRANTS &&
            ggrt_has_bit(state, term->fact) != (term->role == GGRT_NEEDS))
            return false;
    }
    return move->evidence == 0 || evidence_held(census, state) >= move->evidence;
}

static void grant(const Census *census, uint64_t *state, ggrt_terms terms) {
    GGRT_FOR_TERMS(term, census->level, terms) {
        if (term->role == GGRT_GRANTS) ggrt_put_bit(state, term->fact);
    }
}

static Strings titles_of(const Census *census, const uint64_t *facts, const uint64_t *except) {
    Strings titles = {0};
    for (size_t word = 0; word + 1 < census->width; word++)
        for (uint64_t left = facts[word] & ~(except ? except[word] : 0); left; left &= left - 1)
            VEC_PUSH(census->arena, titles,
                     census->titles[64 * word + (size_t)__builtin_ctzll(left)]);
    return titles;
}

static void count_state(const Census *census, Tally *tally, const uint64_t *state, uint64_t *seen) {
    States *states = tally->states;
    if (tally->played != GGRT_NOTHING && ggrt_has_bit(state, tally->played)) return;
    const double evidence = evidence_held(census, state);
    for (size_t i = 0; i + 1 < census->width; i++) seen[i] = state[i] & census->shown[i];
    memcpy(&seen[census->width - 1], &evidence, sizeof evidence);
    if (!table_add(census->scratch, &tally->known, seen, census->width * sizeof *seen)) return;
    const bool is_first = !states->count++;
    for (size_t i = 0; i + 1 < census->width; i++) {
        tally->always[i] = is_first ? seen[i] : tally->always[i] & seen[i];
        tally->ever[i] |= seen[i];
    }
    if (is_first || evidence < states->least_evidence) states->least_evidence = evidence;
    if (evidence > states->most_evidence) states->most_evidence = evidence;
    if (states->count > MOST_LISTED) return;
    const Holding holding = {titles_of(census, seen, NULL), evidence};
    VEC_PUSH(census->arena, states->first_few, holding);
}

static bool grants_only_harmless(const Census *census, const uint64_t *state, ggrt_terms terms) {
    GGRT_FOR_TERMS(term, census->level, terms) {
        if (term->role == GGRT_GRANTS && !ggrt_has_bit(state, term->fact) &&
            !ggrt_has_bit(census->harmless, term->fact))
            return false;
    }
    return true;
}

/* Makes the move, if it is open and nothing can be lost by it. */
static bool move_freely(const Census *census, uint64_t *state, const ggrt_level_move *move) {
    const ggrt_terms arrival = census->level->places[move->to].terms;
    if (!is_open(census, state, move) || !grants_only_harmless(census, state, move->terms) ||
        !grants_only_harmless(census, state, arrival))
        return false;
    grant(census, state, move->terms);
    grant(census, state, arrival);
    return true;
}

static bool go_and_return(const Census *census, uint64_t *state, const ggrt_level_move *move) {
    if (!move_freely(census, state, move)) return false;
    VEC_EACH (exit, census->exits[move->to]) {
        const ggrt_level_move *back = &census->level->moves[*exit];
        if (back->to == move->from && move_freely(census, state, back)) return true;
    }
    return false;
}

/* Walks each corridor that can be walked back, since each would else double the states. The player
 * can do that, and can then do all that they could before. */
static void stroll(Census *census, uint64_t *state, uint32_t start) {
    const size_t size = census->width * sizeof *state;
    uint64_t *tried = census->tried;
    census->strolled.count = 0;
    VEC_PUSH(census->scratch, census->strolled, start);
    census->is_strolled[start] = true;
    for (size_t done = 0; done < census->strolled.count; done++)
        VEC_EACH (exit, census->exits[census->strolled.items[done]]) {
            const ggrt_level_move *move = &census->level->moves[*exit];
            if (!go_and_return(census, memcpy(tried, state, size), move)) continue;
            memcpy(state, tried, size);
            if (!census->is_strolled[move->to])
                VEC_PUSH(census->scratch, census->strolled, move->to);
            census->is_strolled[move->to] = true;
        }
    VEC_EACH (place, census->strolled) census->is_strolled[*place] = false;
    census->work += census->strolled.count * census->width;
}

static void arrive(Census *census, const uint64_t *before, const ggrt_level_move *move,
                   uint64_t *after) {
    const size_t size = census->width * sizeof *after;
    if (census->tallies[move->to]) count_state(census, census->tallies[move->to], before, after);
    memcpy(after, before, size);
    grant(census, after, move->terms);
    grant(census, after, census->level->places[move->to].terms);
    if (census->has_harmless && memcmp(after, before, size) != 0) stroll(census, after, move->to);
    after[census->width - 1] = move->to;
    void **slot = table_slot(census->scratch, &census->known, after, size);
    if (*slot) return;
    uint64_t *kept = *slot = memcpy(arena_alloc(census->scratch, size), after, size);
    VEC_PUSH(census->scratch, census->queue, kept);
}

/* False if there are too many. */
static bool visit_states(Census *census) {
    const ggrt_level *level = census->level;
    uint64_t *spare = ARENA_ARRAY(census->scratch, uint64_t, census->width);
    const ggrt_level_move beginning = {.to = level->start, .terms = {GGRT_NOTHING, GGRT_NOTHING}};
    arrive(census, ARENA_ARRAY(census->scratch, uint64_t, census->width), &beginning, spare);
    for (size_t done = 0; done < census->queue.count; done++) {
        if (census->queue.count > MOST_STATES || census->queue.count * census->width > MOST_WORDS ||
            census->work > MOST_WORK)
            return false;
        const uint64_t *state = census->queue.items[done];
        VEC_EACH (move, census->exits[state[census->width - 1]])
            if (is_open(census, state, &level->moves[*move]))
                arrive(census, state, &level->moves[*move], spare);
    }
    return true;
}

static void read_level(Census *census) {
    const ggrt_level *level = census->level;
    Arena *scratch = census->scratch;
    census->width = level->fact_count / 64 + 2;
    census->shown = ARENA_ARRAY(scratch, uint64_t, census->width);
    census->titles = ARENA_ARRAY(scratch, const char *, level->fact_count);
    for (uint32_t fact = 0; fact < level->fact_count; fact++) {
        const ggrt_fact_kind kind = level->facts[fact].kind;
        if (kind == GGRT_EVIDENCE_FACT) VEC_PUSH(scratch, census->weighty, fact);
        if (kind != GGRT_KEY_FACT && kind != GGRT_FLAG_FACT) continue;
        ggrt_put_bit(census->shown, fact);
        census->titles[fact] = fact_title(census->arena, &level->facts[fact]);
    }
    census->exits = ARENA_ARRAY(scratch, Numbers, level->place_count);
    for (uint32_t move = 0; move < level->move_count; move++)
        if (!level->places[level->moves[move].from].ending)
            VEC_PUSH(scratch, census->exits[level->moves[move].from], move);
}

static void find_harmless_facts(Census *census) {
    const ggrt_level *level = census->level;
    uint64_t *forbidden = ARENA_ARRAY(census->scratch, uint64_t, census->width);
    for (uint32_t move = 0; move < level->move_count; move++)
        GGRT_FOR_TERMS(term, level, level->moves[move].terms) {
            if (term->role == GGRT_FORBIDS) ggrt_put_bit(forbidden, term->fact);
        }
    census->harmless = ARENA_ARRAY(census->scratch, uint64_t, census->width);
    for (uint32_t fact = 0; fact < level->fact_count; fact++) {
        const ggrt_fact_kind kind = level->facts[fact].kind;
        if ((kind != GGRT_TRAVERSED_FACT && kind != GGRT_VISITED_FACT) ||
            ggrt_has_bit(forbidden, fact))
            continue;
        ggrt_put_bit(census->harmless, fact);
        census->has_harmless = true;
    }
    census->is_strolled = ARENA_ARRAY(census->scratch, bool, level->place_count);
    census->tried = ARENA_ARRAY(census->scratch, uint64_t, census->width);
}

static Tally *new_tally(const Census *census, const Occurrence *occurrence) {
    Arena *scratch = census->scratch;
    const char *flag = played_flag(scratch, occurrence);
    Tally *tally = ARENA_NEW(scratch, Tally);
    *tally = (Tally){.states = occurrence->storylet->states,
                     .played = GGRT_NOTHING,
                     .always = ARENA_ARRAY(scratch, uint64_t, census->width),
                     .ever = ARENA_ARRAY(scratch, uint64_t, census->width)};
    GGRT_FOR_TERMS(term, census->level, census->level->places[occurrence->place].terms) {
        if (same_text(ggrt_value_text(&census->level->facts[term->fact].name), flag))
            tally->played = term->fact;
    }
    return tally;
}

void find_states(Roster *roster, const Findings *findings, Occurrences occurrences) {
    Census census = {.arena = roster->arena, .scratch = findings->arena, .level = findings->level};
    read_level(&census);
    find_harmless_facts(&census);
    census.tallies = ARENA_ARRAY(census.scratch, Tally *, census.level->place_count);
    VEC_EACH (occurrence, occurrences)
        census.tallies[occurrence->place] = new_tally(&census, occurrence);
    const bool is_complete = visit_states(&census);
    VEC_EACH (occurrence, occurrences) {
        const Tally *tally = census.tallies[occurrence->place];
        tally->states->is_complete = is_complete;
        tally->states->always = titles_of(&census, tally->always, NULL);
        tally->states->sometimes = titles_of(&census, tally->ever, tally->always);
    }
}
