#include "story/unfold.h"

#include "base/table.h"
#include "story/player.h"

enum { MOST_PLACES = 200000, MOST_VALUES = 1 << 22, MOST_ALTERNATIVES = 1024 };

typedef struct Literal {
    uint32_t fact;
    bool is_held;
} Literal;

/* One way for a condition to hold. */
typedef struct Clause {
    VEC(Literal) literals;
    double evidence;
} Clause;

typedef VEC(Clause) Clauses;

typedef struct Draft {
    WaySpan span;
    Clause clause;
    uint32_t to;
} Draft;

typedef struct Unfolder {
    Arena *arena;
    Arena place_arena, clause_arena; /* for one level; for one place's ways */
    ggrt_context *space;
    const Script *script;
    const Entry *census;
    Fidelity fidelity;
    Unfolding *result;
    uint32_t *facts;      /* by variable */
    VEC(size_t) followed; /* the variables that go into places */
    double *values;       /* by variable, at the place in hand */
    VEC(double *) states; /* by place: the scene's index, and each followed value */
    double *state;        /* one in the making */
    Table places;         /* by state */
    bool is_too_large;
} Unfolder;

/* Conditions. */

static Clauses one_clause(Arena *arena, Clause clause) {
    Clauses clauses = {0};
    VEC_PUSH(arena, clauses, clause);
    return clauses;
}

static Clauses clauses_of_test(Unfolder *unfolder, const Condition *test) {
    const Variable *variable = test->variable;
    Nature nature = unfolder->census[variable->index].nature;
    double beyond_first = amount_of(test->value) - amount_of(variable->init);
    Clause clause = {0};
    if (unfolder->census[variable->index].only_opens && beyond_first == 0)
        return one_clause(&unfolder->clause_arena, clause);
    if (nature == NATURE_FACT)
        VEC_PUSH(&unfolder->clause_arena, clause.literals,
                 (Literal){unfolder->facts[variable->index], beyond_first != 0});
    else if (nature == NATURE_EVIDENCE)
        clause.evidence = beyond_first > 0 ? beyond_first : 0;
    else if (unfolder->fidelity != FIDELITY_HOPEFUL && !holds(test, unfolder->values))
        return (Clauses){0};
    return one_clause(&unfolder->clause_arena, clause);
}

static void extend_clause(Arena *arena, Clause *clause, const Clause *more) {
    VEC_EACH (literal, more->literals) VEC_PUSH(arena, clause->literals, *literal);
    if (more->evidence > clause->evidence) clause->evidence = more->evidence;
}

static Clauses both(Unfolder *unfolder, Clauses left, Clauses right) {
    if (right.count == 1) {
        VEC_EACH (clause, left) extend_clause(&unfolder->clause_arena, clause, right.items);
        return left;
    }
    if (left.count * right.count > MOST_ALTERNATIVES) {
        /* Leaving a part out can only open more. */
        unfolder->is_too_large |= unfolder->fidelity == FIDELITY_EXACT;
        return left;
    }
    Clauses products = {0};
    VEC_EACH (a, left) {
        VEC_EACH (b, right) {
            Clause product = {0};
            extend_clause(&unfolder->clause_arena, &product, a);
            extend_clause(&unfolder->clause_arena, &product, b);
            VEC_PUSH(&unfolder->clause_arena, products, product);
        }
    }
    return products;
}

static Clauses clauses_of(Unfolder *unfolder, const Condition *condition) {
    if (condition && condition->variable) return clauses_of_test(unfolder, condition);
    if (condition && condition->test == TEST_ANY) {
        Clauses all = {0};
        VEC_EACH (part, condition->parts) {
            Clauses some = clauses_of(unfolder, *part);
            VEC_EACH (clause, some) VEC_PUSH(&unfolder->clause_arena, all, *clause);
        }
        return all;
    }
    Clauses clauses = one_clause(&unfolder->clause_arena, (Clause){0});
    if (condition)
        VEC_EACH (part, condition->parts)
            clauses = both(unfolder, clauses, clauses_of(unfolder, *part));
    return clauses;
}

/* Places. */

static uint32_t fact_granted_by(const Unfolder *unfolder, const Step *step) {
    return step->effect.variable ? unfolder->facts[step->effect.variable->index] : GGRT_NOTHING;
}

static void follow_steps(Unfolder *unfolder, Steps steps) {
    VEC_EACH (step, steps) {
        const Variable *variable = step->effect.variable;
        if (variable && unfolder->fidelity == FIDELITY_EXACT &&
            unfolder->census[variable->index].nature == NATURE_STATE)
            apply(&step->effect, &unfolder->values[variable->index]);
    }
}

static void recall(Unfolder *unfolder, size_t place) {
    for (size_t i = 0; i < unfolder->followed.count; i++)
        unfolder->values[unfolder->followed.items[i]] = unfolder->states.items[place][i + 1];
}

static uint32_t arrive(Unfolder *unfolder, const Passage *passage) {
    const Scene *scene = &unfolder->script->scenes[passage->index];
    follow_steps(unfolder, scene->arrival);
    size_t size = (unfolder->followed.count + 1) * sizeof(double);
    unfolder->state[0] = (double)passage->index;
    for (size_t i = 0; i < unfolder->followed.count; i++) {
        const Entry *entry = &unfolder->census[unfolder->followed.items[i]];
        double value = unfolder->values[unfolder->followed.items[i]];
        unfolder->state[i + 1] = value < entry->least  ? entry->least
                                 : value > entry->most ? entry->most
                                                       : value;
    }
    void **slot = table_slot(&unfolder->place_arena, &unfolder->places, unfolder->state, size);
    if (*slot) return *(uint32_t *)*slot;

    ggrt_level *level = &unfolder->result->level;
    uint32_t *place = *slot = ARENA_NEW(&unfolder->place_arena, uint32_t);
    *place = ggrt_add_place(unfolder->space, level,
                            !scene->farewell  ? GGRT_GOES_ON
                            : is_win(passage) ? GGRT_WON
                                              : GGRT_LOST);
    VEC_EACH (step, scene->arrival)
        ggrt_add_place_grant(unfolder->space, level, *place, fact_granted_by(unfolder, step));
    VEC_PUSH(&unfolder->place_arena, unfolder->states,
             memcpy(arena_alloc(&unfolder->place_arena, size), unfolder->state, size));
    VEC_PUSH(unfolder->arena, unfolder->result->scenes, scene);
    unfolder->is_too_large |=
        unfolder->followed.count &&
        (*place > MOST_PLACES || *place * unfolder->followed.count > MOST_VALUES);
    return *place;
}

/* Moves. */

static bool grant_alike(const Unfolder *unfolder, Steps a, Steps b) {
    for (size_t i = 0, j = 0;; i++, j++) {
        while (i < a.count && fact_granted_by(unfolder, &a.items[i]) == GGRT_NOTHING) i++;
        while (j < b.count && fact_granted_by(unfolder, &b.items[j]) == GGRT_NOTHING) j++;
        if (i == a.count || j == b.count) return i == a.count && j == b.count;
        if (a.items[i].effect.variable != b.items[j].effect.variable) return false;
    }
}

/* A first and a later visit are two links, but the solver must branch at any move that forbids a
 * fact. So two moves that differ in no more than their last literal's sign become one. */
static bool merge(const Unfolder *unfolder, Draft *earlier, const Draft *later) {
    const Literal *a = earlier->clause.literals.items, *b = later->clause.literals.items;
    size_t count = earlier->clause.literals.count;
    if (!count || earlier->to != later->to || count != later->clause.literals.count ||
        earlier->clause.evidence != later->clause.evidence ||
        later->span.first > earlier->span.last + 1 ||
        !grant_alike(unfolder, earlier->span.first->crossing, later->span.first->crossing))
        return false;
    for (size_t i = 0; i < count; i++)
        if (a[i].fact != b[i].fact || (i + 1 < count && a[i].is_held != b[i].is_held)) return false;
    earlier->clause.literals.count -= a[count - 1].is_held != b[count - 1].is_held;
    earlier->span.last = later->span.last;
    return true;
}

static void add_move(Unfolder *unfolder, uint32_t from, const Draft *draft) {
    ggrt_context *space = unfolder->space;
    ggrt_level *level = &unfolder->result->level;
    uint32_t move = ggrt_add_move(space, level, from, draft->to, draft->clause.evidence);
    VEC_EACH (literal, draft->clause.literals)
        ggrt_add_move_term(space, level, move, literal->is_held ? GGRT_NEEDS : GGRT_FORBIDS,
                           literal->fact);
    VEC_EACH (step, draft->span.first->crossing)
        ggrt_add_move_term(space, level, move, GGRT_GRANTS, fact_granted_by(unfolder, step));
    VEC_PUSH(unfolder->arena, unfolder->result->spans, draft->span);
}

static void leave(Unfolder *unfolder, uint32_t place) {
    const Scene *scene = unfolder->result->scenes.items[place];
    Draft draft = {0};
    VEC_EACH (way, scene->ways) {
        recall(unfolder, place);
        Clauses clauses = clauses_of(unfolder, way->condition);
        if (!clauses.count) continue;
        follow_steps(unfolder, way->crossing);
        uint32_t to = arrive(unfolder, way->link->to);
        VEC_EACH (clause, clauses) {
            Draft next = {{way, way}, *clause, to};
            if (draft.span.first && merge(unfolder, &draft, &next)) continue;
            if (draft.span.first) add_move(unfolder, place, &draft);
            draft = next;
        }
    }
    if (draft.span.first) add_move(unfolder, place, &draft);
}

/* Only keys and flags are locks to the solver, and a story's other flags are of no interest. */
static void add_facts(Unfolder *unfolder) {
    const Script *script = unfolder->script;
    ggrt_level *level = &unfolder->result->level;
    ggrt_value *keys = ARENA_ARRAY(unfolder->arena, ggrt_value, script->variables.count);
    for (size_t i = 0; i < script->story->items.count; i++)
        keys[script->story->items.items[i]->variable->index] = ggrt_number((double)i);
    for (size_t i = 0; i < script->variables.count; i++) {
        const Entry *entry = &unfolder->census[i];
        unfolder->values[i] = amount_of(script->variables.items[i]->init);
        ggrt_fact_kind kind = keys[i].kind           ? GGRT_KEY_FACT
                              : entry->evidence != 0 ? GGRT_EVIDENCE_FACT
                                                     : GGRT_TRAVERSED_FACT;
        unfolder->facts[i] = entry->nature == NATURE_FACT
                                 ? ggrt_fact_for(unfolder->space, level, kind, keys[i])
                                 : GGRT_NOTHING;
        if (unfolder->facts[i] != GGRT_NOTHING)
            level->facts[unfolder->facts[i]].evidence = entry->evidence;
        if (entry->nature == NATURE_STATE && unfolder->fidelity == FIDELITY_EXACT)
            VEC_PUSH(unfolder->arena, unfolder->followed, i);
    }
}

bool unfold(Arena *arena, ggrt_context *space, const Script *script, const Entry *census,
            Fidelity fidelity, Unfolding *unfolding) {
    size_t count = script->variables.count;
    Unfolder unfolder = {.arena = arena,
                         .space = space,
                         .script = script,
                         .census = census,
                         .fidelity = fidelity,
                         .result = unfolding,
                         .facts = ARENA_ARRAY(arena, uint32_t, count),
                         .values = ARENA_ARRAY(arena, double, count),
                         .state = ARENA_ARRAY(arena, double, count + 1)};
    ggrt_clear_level(&unfolding->level);
    unfolding->scenes.count = unfolding->spans.count = 0;
    add_facts(&unfolder);
    unfolding->level.start = arrive(&unfolder, script->story->start);
    for (uint32_t place = 0; place < unfolding->scenes.count; place++) {
        if (unfolder.is_too_large || ggrt_failed(space)) break;
        const Arena earlier = unfolder.clause_arena;
        leave(&unfolder, place);
        arena_rewind(&unfolder.clause_arena, earlier);
    }
    arena_free(&unfolder.place_arena);
    arena_free(&unfolder.clause_arena);
    return !unfolder.is_too_large && !ggrt_failed(space);
}
