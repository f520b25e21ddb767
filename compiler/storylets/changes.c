/* What differs between two rosters. */
#include "storylets/roster.h"

#include <inttypes.h>

static Strings only_in(Arena *arena, const Facet *one, const Facet *other) {
    Strings texts = {0};
    VEC_EACH (variant, one->variants)
        if (!table_find_name(&other->by_text, (*variant)->text))
            VEC_PUSH(arena, texts, (*variant)->text);
    return texts;
}

static void compare_facet(Arena *arena, StoryletChange *change, const char *name,
                          const Facets *before, const Facets *after) {
    const Facet *was = facet_named(before, name), *is = facet_named(after, name);
    const FacetChange found = {name, only_in(arena, was, is), only_in(arena, is, was)};
    if (found.removed.count || found.added.count) VEC_PUSH(arena, change->facets, found);
}

/* NULL is nothing. */
static void compare_texts(Arena *arena, StoryletChange *change, const char *name, const char *was,
                          const char *is) {
    if (was == is || same_text(was, is)) return;
    FacetChange found = {.name = name};
    if (was) VEC_PUSH(arena, found.removed, was);
    if (is) VEC_PUSH(arena, found.added, is);
    VEC_PUSH(arena, change->facets, found);
}

static const char *reach_of(Arena *arena, const Storylet *storylet) {
    if (!storylet->id) return NULL;
    return arena_format(arena, "%" PRIu64 " of %" PRIu64, storylet->reached, storylet->seeds);
}

static const char *state_count_of(Arena *arena, const Storylet *storylet) {
    const States *states = storylet->states;
    return states && states->is_complete ? arena_format(arena, "%zu", states->count) : NULL;
}

static StoryletChange compare_storylets(Arena *arena, const Storylet *was, const Storylet *is,
                                        bool has_rules) {
    StoryletChange change = {.id = is->id ? is->id : was->id,
                             .change = !was->id  ? "added"
                                       : !is->id ? "removed"
                                                 : "changed"};
    compare_texts(arena, &change, "standing", standing_of(arena, was), standing_of(arena, is));
    for (int pass = 0; pass < 2; pass++)
        VEC_EACH (facet, (pass ? was : is)->facets.list) {
            const char *name = (*facet)->name;
            if ((pass && facet_named(&is->facets, name)->name) ||
                (!has_rules && same_text(name, "placed_by")))
                continue;
            compare_facet(arena, &change, name, &was->facets, &is->facets);
        }
    compare_texts(arena, &change, "reached", reach_of(arena, was), reach_of(arena, is));
    compare_texts(arena, &change, "states", state_count_of(arena, was), state_count_of(arena, is));
    return change;
}

static void guard_lock(Roster *after, const StoryletChange *change, const Storylet *is) {
    const char *id = change->id;
    if (!is->is_locked)
        add_problem(after, "locked_changed", id, "", "%s was locked, and %s", id,
                    is->id ? "is not now" : "is gone");
    VEC_EACH (facet, change->facets)
        if (is->id && (same_text(facet->name, "text") || same_text(facet->name, "link")))
            add_problem(after, "locked_changed", id, facet->name,
                        "%s was locked, and its %s has changed", id, facet->name);
}

static void add_change(Changes *changes, const Roster *before, Roster *after, const char *id) {
    static const Storylet nothing;
    const Storylet *was = table_find_name(&before->by_id, id),
                   *is = table_find_name(&after->by_id, id);
    if (!was) was = &nothing;
    if (!is) is = &nothing;
    const StoryletChange change =
        compare_storylets(after->arena, was, is, before->has_seeds && after->has_seeds);
    if (change.facets.count) VEC_PUSH(after->arena, changes->list, change);
    if (was->is_locked) guard_lock(after, &change, is);
}

Changes compare_rosters(const Roster *before, Roster *after) {
    Changes changes = {.is_same_digest = same_text(before->digest, after->digest)};
    StoryletChange canon = {.change = "changed"};
    compare_facet(after->arena, &canon, "canon", &before->whole, &after->whole);
    if (canon.facets.count) VEC_PUSH(after->arena, changes.list, canon);
    VEC_EACH (storylet, after->storylets) add_change(&changes, before, after, (*storylet)->id);
    VEC_EACH (storylet, before->storylets)
        if (!table_find_name(&after->by_id, (*storylet)->id))
            add_change(&changes, before, after, (*storylet)->id);
    return changes;
}
