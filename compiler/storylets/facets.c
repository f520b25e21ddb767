/* Reads storylets from a graph's labels, as std/storylets.gg leaves them. */
#include "storylets/roster.h"

#include "story/wording.h"
#include "tools/toolchain.h"

typedef struct FacetReader {
    Roster *roster;
    const Findings *findings;
    Arena *scratch;
    const Occurrence *occurrence;
    Out content; /* all that the digest covers */
} FacetReader;

static const ggrt_value *label_at(const Findings *findings, uint32_t place) {
    return ggrt_node_label(findings->run, findings->level->places[place].node);
}

/* A room has no number here, so that it is the same in each seed. */
const char *place_name(const Findings *findings, uint32_t place) {
    static const char *const keys[] = {"title", "nodeId", "type"};
    const ggrt_value *label = label_at(findings, place);
    for (size_t i = field_is_true(label, "roomless"); i < sizeof keys / sizeof *keys; i++) {
        const char *name = field_of(findings->arena, label, keys[i]);
        if (name) return name;
    }
    return "a node";
}

const char *fact_title(Arena *arena, const ggrt_fact *fact) {
    static const char *const kinds[] = {"item", "flag", "traversed", "visited"};
    return arena_format(arena, "%s %s", kinds[fact->kind], plain_text(arena, fact->name));
}

const char *played_flag(Arena *arena, const Occurrence *occurrence) {
    const char *id = occurrence->storylet->id;
    return occurrence->choice ? arena_format(arena, "chose_%s/%s", id, occurrence->choice)
                              : arena_format(arena, "played_%s", id);
}

static void note(FacetReader *reader, const char *name, const char *text) {
    const Occurrence *occurrence = reader->occurrence;
    if (!text) return;
    if (occurrence->choice) name = arena_format(reader->scratch, "%s/%s", occurrence->choice, name);
    add_variant(reader->roster, &occurrence->storylet->facets, name, text);
    OUT(&reader->content, occurrence->storylet->id, "\t", name, "\t", text, "\n");
}

static void note_amount(FacetReader *reader, const char *name, const char *words, double amount) {
    if (amount != 0) note(reader, name, arena_format(reader->scratch, "%s %.10g", words, amount));
}

static void note_entry(FacetReader *reader, const ggrt_level_move *entry) {
    const ggrt_level *level = reader->findings->level;
    const ggrt_value *label = ggrt_edge_label(reader->findings->run, entry->edge);
    GGRT_FOR_TERMS(term, level, entry->terms) {
        const ggrt_fact *fact = &level->facts[term->fact];
        const bool is_its_own = fact->kind == GGRT_TRAVERSED_FACT && term->role == GGRT_FORBIDS;
        if (term->role == GGRT_GRANTS || is_its_own) continue;
        note(reader, "when",
             arena_format(reader->scratch, "%s%s", term->role == GGRT_FORBIDS ? "not " : "",
                          fact_title(reader->scratch, fact)));
    }
    note_amount(reader, "when", "evidence", entry->evidence);
    note(reader, "link", field_of(reader->scratch, label, "link"));
    note_amount(reader, "effects", "hurt", ggrt_field_number(label, "playerDamage", 0));
}

static void note_effects(FacetReader *reader, const ggrt_value *label) {
    Arena *scratch = reader->scratch;
    const ggrt_level *level = reader->findings->level;
    const ggrt_level_place *place = &level->places[reader->occurrence->place];
    const char *own_flag = played_flag(scratch, reader->occurrence);
    GGRT_FOR_TERMS(term, level, place->terms) {
        const ggrt_fact *fact = &level->facts[term->fact];
        const char *name = spelling_of(scratch, &fact->name);
        note_amount(reader, "effects", "add evidence", fact->evidence);
        if (fact->kind == GGRT_FLAG_FACT && !same_text(name, own_flag))
            note(reader, "effects", arena_format(scratch, "set flag %s", name));
        if (fact->kind != GGRT_KEY_FACT) continue;
        const ggrt_value *item = ggrt_value_field(ggrt_value_field(label, "items"), name);
        note(reader, "effects", arena_format(scratch, "give item %s", name));
        note(reader, "item", field_of(scratch, item, "name"));
        note(reader, "item", field_of(scratch, item, "description"));
    }
    note_amount(reader, "effects", "heal", ggrt_field_number(label, "healValue", 0));
    if (place->ending) note(reader, "effects", place->ending == GGRT_WON ? "win" : "lose");
}

static void note_references(FacetReader *reader, const ggrt_value *about, const char *key,
                            const ggrt_value *canon) {
    const ggrt_value *list = ggrt_value_field(about, key);
    const char *id = reader->occurrence->storylet->id;
    for (size_t i = 0; list->kind == GGRT_LIST && i < ggrt_value_length(list); i++) {
        const char *name = plain_text(reader->scratch, *ggrt_value_item(list, i));
        note(reader, key, name);
        if (!ggrt_value_field(canon, name)->kind)
            add_problem(reader->roster, "not_in_canon", id, name,
                        "%s cites `%s`, which is not in the canon", id, name);
    }
}

static void note_storylet(FacetReader *reader, const ggrt_value *about, const ggrt_value *canon) {
    Roster *roster = reader->roster;
    const Occurrence *occurrence = reader->occurrence;
    Storylet *storylet = occurrence->storylet;
    if (storylet->counted == roster->examined)
        add_problem(roster, "same_id", storylet->id, "", "two storylets have the id %s%s",
                    storylet->id, in_this_seed(roster));
    else
        storylet->seeds++;
    storylet->counted = roster->examined;
    storylet->is_anchor |= occurrence->entry == GGRT_NOTHING;
    storylet->is_locked |= field_is_true(about, "locked");
    storylet->is_required |= field_is_true(about, "required");
    note(
        reader, "room",
        place_name(reader->findings, occurrence->entry == GGRT_NOTHING
                                         ? occurrence->place
                                         : reader->findings->level->moves[occurrence->entry].from));
    note(reader, "origin", field_of(reader->scratch, about, "origin"));
    note_references(reader, about, "sources", canon);
    note_references(reader, about, "cites", canon);
}

static void note_scene(FacetReader *reader, const ggrt_value *label) {
    const uint32_t entry = reader->occurrence->entry;
    if (entry != GGRT_NOTHING) note_entry(reader, &reader->findings->level->moves[entry]);
    note_effects(reader, label);
    if (entry != GGRT_NOTHING) note(reader, "title", field_of(reader->scratch, label, "title"));
    note(reader, "text",
         field_of(reader->scratch, label, entry == GGRT_NOTHING ? "anchorText" : "text"));
}

static void note_words(Roster *roster, const ggrt_value *value) {
    add_variant(roster, &roster->whole, "words", ggrt_value_text(value));
    const bool has_parts = value->kind == GGRT_LIST || value->kind == GGRT_RECORD;
    for (size_t i = 0; has_parts && i < ggrt_value_length(value); i++)
        note_words(roster, ggrt_value_item(value, i));
}

static const ggrt_value *note_canon(Roster *roster, const Findings *findings) {
    const ggrt_level *level = findings->level;
    const ggrt_value *canon = ggrt_value_field(
        level->start == GGRT_NOTHING ? NULL : label_at(findings, level->start), "canon");
    for (size_t i = 0; canon->kind == GGRT_RECORD && i < ggrt_value_length(canon); i++)
        add_variant(roster, &roster->whole, "canon", ggrt_value_key(canon, i));
    note_words(roster, canon);
    for (uint32_t place = 0; place < level->place_count; place++)
        if (!field_is_true(label_at(findings, place), "roomless"))
            note_words(roster, ggrt_value_field(label_at(findings, place), "title"));
    return canon;
}

Occurrences read_facets(Roster *roster, const Findings *findings, const Table *placements) {
    Arena *scratch = findings->arena;
    const ggrt_level *level = findings->level;
    FacetReader reader = {roster, findings, scratch, NULL, {.arena = scratch}};
    const ggrt_value *canon = note_canon(roster, findings);
    uint32_t *entries = ARENA_ARRAY(scratch, uint32_t, level->place_count);
    memset(entries, 0xff, level->place_count * sizeof *entries);
    for (uint32_t move = level->move_count; move--;) entries[level->moves[move].to] = move;

    Occurrences found = {0};
    out_add(&reader.content, roster->digest ? roster->digest : "");
    for (uint32_t place = 0; place < level->place_count; place++) {
        const ggrt_value *label = label_at(findings, place);
        const ggrt_value *about = ggrt_value_field(label, "storylet");
        const ggrt_value *answer = ggrt_value_field(label, "choice");
        const char *own = ggrt_field_text(about, "id");
        const char *id = own ? own : ggrt_field_text(answer, "of");
        const char *choice = own ? NULL : ggrt_field_text(answer, "id");
        if (ggrt_value_length(ggrt_value_field(label, "storylets")))
            add_problem(roster, "not_unfolded", NULL, "",
                        "the storylets of %s play no part, since no storylet_stage() follows",
                        place_name(findings, place));
        if (!id || (!own && !choice)) continue;
        const Occurrence occurrence = {storylet_named(roster, id), choice, place,
                                       field_is_true(label, "roomless") ? entries[place]
                                                                        : GGRT_NOTHING};
        reader.occurrence = &occurrence;
        if (own) note_storylet(&reader, about, canon);
        if (own)
            add_variant(roster, &occurrence.storylet->facets, "placed_by",
                        table_find_name(placements, id));
        note_scene(&reader, label);
        VEC_PUSH(scratch, found, occurrence);
    }
    roster->digest = digest_of(roster->arena, out_text(&reader.content), reader.content.length);
    return found;
}
