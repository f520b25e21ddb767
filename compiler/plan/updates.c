/* Which views each rewrite must tell of which changes. */
#include "plan/planner.h"

/* A change that concerns more views goes to the scope's function that tells them all, so that the
 * C grows with the rules and not with their square. So does every change once the comparisons
 * below have cost this much. */
enum { MOST_VIEWS_TOLD = 24, MOST_EFFORT = 1 << 30, EFFORT_OF_JUDGING = 64 };

/* What is known of an element, and of an edge's `from` and `to`, on one side of a rewrite. */
typedef struct State {
    bool alive;
    const Query *known[3];
    Mark marks[3];
} State;

typedef struct Change {
    const Element *element;
    State before, after;
    Fields written;
} Change;

typedef struct Interest {
    Mark marks[3];
    const Entry *entry;
    View *view;
} Interest;

typedef struct Updater {
    Planner *planner;
    VEC(Interest) interests[2]; /* in nodes, and in edges; those of one view stand together */
    size_t effort;
    RulePlan *rule;
} Updater;

static State state_of(Analysis *analysis, const Rule *rule, const Element *element, bool after) {
    State state = {.alive = after ? !element->deleted : !element->is_new};
    const Element *parts[3] = {element, element->from, element->to};
    for (size_t i = 0; state.alive && i < (element->is_edge ? 3U : 1U); i++) {
        state.known[i] = after ? known_after(analysis, rule, parts[i]) : parts[i]->query;
        state.marks[i] = mark_of(analysis, state.known[i]);
    }
    return state;
}

static bool may_concern(const State *state, const Interest *interest) {
    return state->alive && !marks_clash(state->marks[0], interest->marks[0]) &&
           !marks_clash(state->marks[1], interest->marks[1]) &&
           !marks_clash(state->marks[2], interest->marks[2]);
}

/* Whether the element, in this state, can stand for the entry's. */
static Verdict fit(Analysis *analysis, const Element *element, const State *state,
                   const Entry *entry) {
    if (!state->alive) return NEVER;
    const Verdict own = judge(analysis, state->known[0], entry->query);
    if (!element->is_edge || own == NEVER) return own;
    if (entry->element &&
        (entry->element->from == entry->element->to) != (element->from == element->to))
        return NEVER;
    return both(own, both(judge(analysis, state->known[1], entry->ends[0]),
                          judge(analysis, state->known[2], entry->ends[1])));
}

/* Whether a relabelled element matches the entry's query just when it did before. */
static bool keeps_class(Analysis *analysis, const Change *change, const Entry *entry) {
    const Query *before = change->before.known[0];
    if (judge(analysis, before, entry->query) == ALWAYS &&
        judge(analysis, change->after.known[0], entry->query) == ALWAYS)
        return true;
    return query_ignores(entry->query, &change->written) && is_known_record(analysis, before);
}

static bool concerns(Analysis *analysis, const Change *change, const Entry *entry, Update *update) {
    const Element *element = change->element;
    if (!element->is_edge &&
        ((element->is_new && !entry->when_made) || (element->deleted && !entry->when_deleted)))
        return false;
    const Verdict after = fit(analysis, element, &change->after, entry);
    if (after == NEVER && fit(analysis, element, &change->before, entry) == NEVER) return false;
    update->rewritten = change->before.alive && change->after.alive &&
                        fields_overlap(&entry->reads, &change->written);
    if (change->before.alive && change->after.alive && !update->rewritten &&
        keeps_class(analysis, change, entry))
        return false;
    const Search *search = update->view->search;
    if (!update->view->direct || element->is_edge != search->slots.items[0]->is_edge)
        update->kind = UPDATE_TELL;
    else if (after == NEVER)
        update->kind = UPDATE_REMOVE;
    else if (after == MAYBE || search->pattern->wheres.count)
        update->kind = UPDATE_TEST;
    else
        update->kind = element->is_new ? UPDATE_ADD : UPDATE_KEEP;
    return true;
}

static void plan_change(Updater *updater, const Element *element) {
    Analysis *analysis = updater->planner->analysis;
    RulePlan *rule = updater->rule;
    const Labelling *labelling = labelling_of(rule->rule, element);
    if (!element->is_new && !element->deleted && !labelling) return;
    Change change = {element,
                     state_of(analysis, rule->rule, element, false),
                     state_of(analysis, rule->rule, element, true),
                     {0}};
    if (labelling && base_of(analysis, labelling->value, &change.written) != element)
        change.written.whole = true;

    const size_t first = rule->updates.count;
    VEC_EACH (interest, updater->interests[element->is_edge]) {
        if (rule->updates.count - first > MOST_VIEWS_TOLD || ++updater->effort > MOST_EFFORT) {
            rule->updates.count = first;
            VEC_PUSH(analysis->arena, rule->updates,
                     (Update){UPDATE_TELL_ALL, element, NULL, true});
            return;
        }
        if (!may_concern(&change.before, interest) && !may_concern(&change.after, interest))
            continue;
        updater->effort += EFFORT_OF_JUDGING;
        Update update = {.element = element, .view = interest->view};
        if (!concerns(analysis, &change, interest->entry, &update)) continue;
        Update *last =
            rule->updates.count > first ? &rule->updates.items[rule->updates.count - 1] : NULL;
        if (last && last->view == update.view)
            last->rewritten |= update.rewritten;
        else
            VEC_PUSH(analysis->arena, rule->updates, update);
    }
}

static void gather_interests(Updater *updater) {
    Analysis *analysis = updater->planner->analysis;
    for (ViewKind kind = 0; kind < VIEW_KINDS; kind++)
        VEC_EACH (view, updater->planner->scope->views[kind])
            VEC_EACH (item, (*view)->entries) {
                const Entry *entry = *item;
                const Interest interest = {{mark_of(analysis, entry->query),
                                            mark_of(analysis, entry->ends[0]),
                                            mark_of(analysis, entry->ends[1])},
                                           entry,
                                           *view};
                VEC_PUSH(analysis->arena, updater->interests[entry->is_edge], interest);
            }
}

void plan_updates(Planner *planner, StagePlan *stage) {
    Updater updater = {.planner = planner};
    gather_interests(&updater);
    VEC_EACH (item, stage->rules) {
        updater.rule = *item;
        const Rule *rule = updater.rule->rule;
        const Elements *groups[] = {&rule->left.edges, &rule->new_edges, &rule->left.nodes,
                                    &rule->new_nodes};
        for (size_t i = 0; i < sizeof groups / sizeof *groups; i++)
            VEC_EACH (element, *groups[i]) plan_change(&updater, *element);
    }
}
