#include "storylets/roster.h"

#include <inttypes.h>

Storylet *storylet_named(Roster *roster, const char *id) {
    void **slot = table_name_slot(roster->arena, &roster->by_id, id);
    if (*slot) return *slot;
    Storylet *storylet = *slot = ARENA_NEW(roster->arena, Storylet);
    storylet->id = copy_of_text(roster->arena, id);
    VEC_PUSH(roster->arena, roster->storylets, storylet);
    return storylet;
}

void add_variant(Roster *roster, Facets *facets, const char *name, const char *text) {
    Arena *arena = roster->arena;
    if (!text || !*text) return;
    void **slot = table_name_slot(arena, &facets->by_name, name);
    if (!*slot) {
        Facet *made = *slot = ARENA_NEW(arena, Facet);
        made->name = copy_of_text(arena, name);
        VEC_PUSH(arena, facets->list, made);
    }
    Facet *facet = *slot;
    slot = table_name_slot(arena, &facet->by_text, text);
    if (!*slot) {
        Variant *made = *slot = ARENA_NEW(arena, Variant);
        made->text = copy_of_text(arena, text);
        VEC_PUSH(arena, facet->variants, made);
    }
    Variant *variant = *slot;
    variant->seeds += variant->counted != roster->examined;
    variant->counted = roster->examined;
}

const Facet *facet_named(const Facets *facets, const char *name) {
    static const Facet empty;
    const Facet *facet = table_find_name(&facets->by_name, name);
    return facet ? facet : &empty;
}

bool is_facet(const Facet *facet, const char *name) {
    const char *slash = strrchr(facet->name, '/');
    return same_text(slash ? slash + 1 : facet->name, name);
}

bool holds_prose(const Facet *facet) {
    return is_facet(facet, "text") || is_facet(facet, "link") || is_facet(facet, "item");
}

void add_problem(Roster *roster, const char *kind, const char *id, const char *detail,
                 const char *format, ...) {
    Arena *arena = roster->arena;
    const char *key = arena_format(arena, "%s\n%s\n%s", kind, id ? id : "", detail);
    if (!table_add_name(arena, &roster->problems_told, key)) return;
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(arena, format, arguments);
    va_end(arguments);
    VEC_PUSH(arena, roster->problems, (Problem){kind, id, message});
}

const char *standing_of(Arena *arena, const Storylet *storylet) {
    if (!storylet->id) return NULL;
    return arena_format(arena, "%s %s%s", storylet->is_required ? "required" : "optional",
                        storylet->is_locked ? "locked " : "",
                        storylet->is_anchor ? "anchor" : "storylet");
}

const char *in_this_seed(const Roster *roster) {
    return roster->has_seeds ? arena_format(roster->arena, " in seed %" PRIu64, roster->seed) : "";
}
