#include "story/census.h"

#include <float.h>

#include "story/from_graph.h"
#include "story/player.h"

typedef struct Habits {
    bool is_read, is_reset, rises, falls;
    bool is_no_sum; /* it is set, changed on arrival, or tested by other than `gte` */
    double least, most;
} Habits;

typedef struct Census {
    const Script *script;
    Entry *entries;
    Habits *habits;
    double *first_values;
} Census;

#define EACH_SCENE(scene, script)                                                                  \
    for (const Scene *scene = (script)->scenes;                                                    \
         scene < (script)->scenes + (script)->story->passages.count; scene++)

static void note_tests(Census *census, const Condition *condition) {
    VEC_EACH (part, condition->parts) note_tests(census, *part);
    if (!condition->variable) return;
    Habits *habits = &census->habits[condition->variable->index];
    double operand = amount_of(condition->value);
    if (!habits->is_read || operand < habits->least) habits->least = operand;
    if (!habits->is_read || operand > habits->most) habits->most = operand;
    habits->is_read = true;
    habits->is_no_sum |= condition->test != TEST_GTE;
    census->entries[condition->variable->index].is_awaited |=
        !holds(condition, census->first_values);
}

/* The steps inside cases only change the phases of texts. */
static void note_changes(Census *census, Steps steps, bool on_arrival) {
    VEC_EACH (step, steps) {
        const Effect *effect = &step->effect;
        if (!effect->variable) continue;
        Habits *habits = &census->habits[effect->variable->index];
        double amount = amount_of(effect->value);
        bool adds = effect->change == CHANGE_ADD,
             resets = !adds && amount == amount_of(effect->variable->init);
        census->entries[effect->variable->index].is_changed |= !resets;
        habits->is_reset |= resets;
        habits->rises |= adds && amount > 0;
        habits->falls |= adds && amount < 0;
        habits->is_no_sum |= !adds || on_arrival;
    }
}

/* Whether the way can be open only if the flag has this value. */
static bool requires(const Condition *condition, const Variable *flag, bool value) {
    if (condition && condition->test == TEST_ALL)
        VEC_EACH (part, condition->parts)
            if (requires(*part, flag, value)) return true;
    return condition && condition->variable == flag && amount_of(condition->value) == value;
}

static double added_to(const Variable *sum, Steps steps) {
    double total = 0;
    VEC_EACH (step, steps)
        if (step->effect.variable == sum) total += amount_of(step->effect.value);
    return total;
}

/* The last fact that arriving grants, of those that the way forbids; or NULL. */
static const Variable *marker_of(const Census *census, const Way *way) {
    const Variable *marker = NULL;
    VEC_EACH (step, census->script->scenes[way->link->to->index].arrival) {
        const Variable *flag = step->effect.variable;
        if (flag && census->entries[flag->index].nature == NATURE_FACT &&
            requires(way->condition, flag, amount_of(flag->init) != 0))
            marker = flag;
    }
    return marker;
}

/* Whether each fact with evidence that the steps grant is either paid for, or held already. */
static bool pays_for(const double *amounts, Steps steps, const Way *way, const Variable *paid) {
    VEC_EACH (step, steps) {
        const Variable *flag = step->effect.variable;
        if (flag && amounts[flag->index] != 0 && flag != paid &&
            !(way && requires(way->condition, flag, amount_of(flag->init) == 0)))
            return false;
    }
    return true;
}

/* Finds the shape in which story_from_graph writes evidence: see Note [Conditional effects]. */
static bool is_sum_of_facts(const Census *census, const Variable *sum, double *amounts) {
    const Script *script = census->script;
    EACH_SCENE(scene, script) {
        VEC_EACH (way, scene->ways) {
            double added = added_to(sum, way->crossing);
            if (added == 0) continue;
            const Variable *marker = marker_of(census, way);
            if (!marker || (amounts[marker->index] != 0 && amounts[marker->index] != added))
                return false;
            amounts[marker->index] = added;
        }
    }
    EACH_SCENE(scene, script) {
        VEC_EACH (way, scene->ways) {
            const Variable *paid =
                added_to(sum, way->crossing) != 0 ? marker_of(census, way) : NULL;
            if (!pays_for(amounts, way->crossing, way, paid) ||
                !pays_for(amounts, script->scenes[way->link->to->index].arrival, way, paid))
                return false;
        }
    }
    return pays_for(amounts, script->scenes[script->story->start->index].arrival, NULL, NULL);
}

/* Only the first likely one is tried, since each try is a pass over the story. */
static void find_evidence(Arena *arena, Census *census) {
    size_t count = census->script->variables.count;
    VEC_EACH (each, census->script->variables) {
        const Habits *habits = &census->habits[(*each)->index];
        if (!habits->is_read || habits->is_no_sum || habits->falls) continue;
        double *amounts = ARENA_ARRAY(arena, double, count);
        if (!is_sum_of_facts(census, *each, amounts)) return;
        census->entries[(*each)->index].nature = NATURE_EVIDENCE;
        for (size_t i = 0; i < count; i++) census->entries[i].evidence = amounts[i];
        return;
    }
}

/* To meet a beaten monster again would gain nothing over walking past, and the solver must branch
 * at each way that closes. So where there is a way past, the way in is taken to stay open. */
static void find_closings(Census *census, const Scene *scene, const Condition *condition) {
    VEC_EACH (part, condition->parts) find_closings(census, scene, *part);
    const Variable *flag = condition->variable;
    if (!flag || !census->entries[flag->index].only_opens || amount_of(condition->value) != 0)
        return;
    bool has_way_past = false;
    VEC_EACH (other, scene->ways) has_way_past |= requires(other->condition, flag, true);
    census->entries[flag->index].only_opens = has_way_past;
}

Entry *take_census(Arena *arena, const Script *script) {
    size_t count = script->variables.count;
    Census census = {script, ARENA_ARRAY(arena, Entry, count), ARENA_ARRAY(arena, Habits, count),
                     ARENA_ARRAY(arena, double, count)};
    VEC_EACH (each, script->variables)
        census.first_values[(*each)->index] = amount_of((*each)->init);
    EACH_SCENE(scene, script) {
        note_changes(&census, scene->arrival, true);
        VEC_EACH (way, scene->ways) {
            note_changes(&census, way->crossing, false);
            if (way->condition) note_tests(&census, way->condition);
        }
    }
    VEC_EACH (each, script->variables) {
        const Habits *habits = &census.habits[(*each)->index];
        Entry *entry = &census.entries[(*each)->index];
        if (habits->is_read)
            entry->nature = is_boolean(*each) && !habits->is_reset ? NATURE_FACT : NATURE_STATE;
        entry->only_opens = entry->nature == NATURE_FACT && amount_of((*each)->init) == 0 &&
                            same_text((*each)->kind, OVERCOME_KIND);
        entry->least = habits->rises ? -DBL_MAX : habits->least - 1;
        entry->most = habits->falls ? DBL_MAX : habits->most + 1;
    }
    EACH_SCENE(scene, script) {
        VEC_EACH (way, scene->ways)
            if (way->condition) find_closings(&census, scene, way->condition);
    }
    find_evidence(arena, &census);
    return census.entries;
}
