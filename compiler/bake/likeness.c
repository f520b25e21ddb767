#include "bake/likeness.h"

#include <stdlib.h>

#include "bake/records.h"

typedef struct Feature {
    VEC(Specimen *) holders;
    size_t number; /* in order of first sight */
    size_t visit;  /* the last specimen that had it, as it was made or sought */
} Feature;

static void add_feature(Arena *arena, Corpus *corpus, Specimen *specimen, const char *name) {
    void **slot = table_name_slot(arena, &corpus->features, name);
    Feature *feature = *slot;
    if (!feature) {
        *slot = feature = ARENA_NEW(arena, Feature);
        feature->number = corpus->features.count;
    }
    if (feature->visit != corpus->visits) VEC_PUSH(arena, specimen->features, feature);
    feature->visit = corpus->visits;
}

Specimen *specimen_of(Arena *arena, Corpus *corpus, ggrt_value value, Prose prose) {
    Specimen *specimen = ARENA_NEW(arena, Specimen);
    corpus->visits++;
    for (size_t i = 0; prose.count && i <= prose.count; i++)
        add_feature(arena, corpus, specimen,
                    arena_format(arena, "%s %s", i ? prose.items[i - 1].folded : "",
                                 i < prose.count ? prose.items[i].folded : ""));
    EACH_MEMBER (item, ggrt_member(value, "placements")) {
        const char *where =
            arena_format(arena, "%s\n%s", text_at(item.value, "prop"), text_at(item.value, "zone"));
        add_feature(arena, corpus, specimen, where);
        add_feature(
            arena, corpus, specimen,
            arena_format(arena, "%s\n%g", where, ggrt_field_number(&item.value, "count", 1)));
    }
    return specimen;
}

void add_specimen(Arena *arena, Specimen *specimen) {
    VEC_EACH (feature, specimen->features) VEC_PUSH(arena, (*feature)->holders, specimen);
}

static int rarest_first(const void *first, const void *second) {
    const Feature *a = *(Feature *const *)first, *b = *(Feature *const *)second;
    if (a->holders.count != b->holders.count) return a->holders.count < b->holders.count ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

/* Whatever is alike enough lacks only a few of the features, so it has one of any few more. Only
 * the holders of the rarest are looked at, which spares comparing every pair. */
const Specimen *nearest_specimen(Corpus *corpus, Specimen *specimen, double *likeness) {
    const size_t count = specimen->features.count, visit = ++corpus->visits;
    const Specimen *nearest = NULL;
    if (count) qsort((void *)specimen->features.items, count, sizeof(Feature *), rarest_first);
    VEC_EACH (feature, specimen->features) (*feature)->visit = visit;
    for (size_t i = 0; i < count && (double)(count - i) / (double)count >= *likeness; i++) {
        VEC_EACH (holder, specimen->features.items[i]->holders) {
            Specimen *other = *holder;
            if (other->visit == visit || !strcmp(other->family, specimen->family)) continue;
            other->visit = visit;
            size_t shared = 0;
            VEC_EACH (feature, other->features) shared += (*feature)->visit == visit;
            const double share = (double)shared / (double)(count + other->features.count - shared);
            if (nearest ? share <= *likeness : share < *likeness) continue;
            nearest = other;
            *likeness = share;
        }
    }
    return nearest;
}
