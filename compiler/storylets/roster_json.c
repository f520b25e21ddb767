/* A roster as JSON, and back. docs/storylets.md lists its fields. */
#include "storylets/roster.h"

#include <stdio.h>

#include "base/json.h"

static void put_facet(Json *json, const char *key, const Facet *facet) {
    json_open(json, key, '{');
    VEC_EACH (variant, facet->variants) json_count(json, (*variant)->text, (*variant)->seeds);
    json_close(json, '}');
}

static void put_states(Json *json, const Roster *roster, const States *states) {
    json_open(json, "states", '{');
    if (roster->has_seeds) json_seed(json, "seed", states->seed);
    json_strings(json, "route", states->route);
    json_count(json, "count", states->count);
    json_bool(json, "complete", states->is_complete);
    json_strings(json, "always", states->always);
    json_strings(json, "sometimes", states->sometimes);
    json_open(json, "first", '[');
    VEC_EACH (holding, states->first_few) {
        json_open_flat(json, NULL, '{');
        json_strings(json, "holds", holding->facts);
        json_number(json, "evidence", holding->evidence);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_close(json, '}');
}

static void put_storylet(Json *json, const Roster *roster, const Storylet *storylet) {
    json_open(json, NULL, '{');
    json_text(json, "id", storylet->id);
    json_bool(json, "anchor", storylet->is_anchor);
    json_bool(json, "locked", storylet->is_locked);
    json_bool(json, "required", storylet->is_required);
    json_count(json, "seeds", storylet->seeds);
    json_count(json, "reached", storylet->reached);
    json_text(json, "obstacle", storylet->obstacle);
    json_text(json, "nearest", storylet->nearest ? storylet->nearest->id : NULL);
    json_number(json, "similarity", storylet->similarity);
    json_open(json, "facets", '{');
    VEC_EACH (facet, storylet->facets.list) put_facet(json, (*facet)->name, *facet);
    json_close(json, '}');
    if (storylet->states)
        put_states(json, roster, storylet->states);
    else
        json_text(json, "states", NULL);
    json_close(json, '}');
}

static void put_changes(Json *json, const Changes *changes) {
    json_open(json, "changes", '[');
    VEC_EACH (change, changes->list) {
        json_open(json, NULL, '{');
        json_text(json, "id", change->id);
        json_text(json, "change", change->change);
        json_open(json, "facets", '{');
        VEC_EACH (facet, change->facets) {
            json_open(json, facet->name, '{');
            json_strings(json, "removed", facet->removed);
            json_strings(json, "added", facet->added);
            json_close(json, '}');
        }
        json_close(json, '}');
        json_close(json, '}');
    }
    json_close(json, ']');
}

void print_roster_json(const Roster *roster, const Changes *changes) {
    Json *json = &(Json){.out.arena = roster->arena};
    json_open(json, NULL, '{');
    json_count(json, ROSTER_VERSION_KEY, 1);
    json_bool(json, "ok", !roster->problems.count);
    if (roster->has_seeds) json_seed(json, "seed", roster->first_seed);
    json_count(json, "count", roster->seed_count);
    json_text(json, "digest", roster->digest);
    json_open(json, "problems", '[');
    VEC_EACH (problem, roster->problems) {
        json_open_flat(json, NULL, '{');
        json_text(json, "kind", problem->kind);
        json_text(json, "id", problem->storylet);
        json_text(json, "message", problem->message);
        json_close(json, '}');
    }
    json_close(json, ']');
    if (changes) put_changes(json, changes);
    put_facet(json, "canon", facet_named(&roster->whole, "canon"));
    json_open(json, "storylets", '[');
    VEC_EACH (storylet, roster->storylets) put_storylet(json, roster, *storylet);
    json_close(json, ']');
    json_close(json, '}');
    puts(out_text(&json->out));
}

/* Reading. */

static bool read_count(const ggrt_value *value, uint64_t *count) {
    const double number = ggrt_value_number(value, -1);
    if (number < 0 || number > 1e15) return false;
    *count = (uint64_t)number;
    return true;
}

static bool read_facet(Roster *roster, Facets *facets, const char *name, const ggrt_value *texts) {
    if (texts->kind != GGRT_RECORD) return false;
    for (size_t i = 0; i < ggrt_value_length(texts); i++)
        add_variant(roster, facets, name, ggrt_value_key(texts, i));
    return true;
}

static bool read_storylet(Roster *roster, const ggrt_value *record) {
    const char *id = ggrt_field_text(record, "id");
    const ggrt_value *facets = ggrt_value_field(record, "facets");
    const ggrt_value *states = ggrt_value_field(record, "states");
    if (!id || facets->kind != GGRT_RECORD) return false;
    Storylet *storylet = storylet_named(roster, id);
    storylet->is_anchor = field_is_true(record, "anchor");
    storylet->is_locked = field_is_true(record, "locked");
    storylet->is_required = field_is_true(record, "required");
    for (size_t i = 0; i < ggrt_value_length(facets); i++)
        if (!read_facet(roster, &storylet->facets, ggrt_value_key(facets, i),
                        ggrt_value_item(facets, i)))
            return false;
    uint64_t count;
    if (read_count(ggrt_value_field(states, "count"), &count)) {
        storylet->states = ARENA_NEW(roster->arena, States);
        storylet->states->count = (size_t)count;
        storylet->states->is_complete = field_is_true(states, "complete");
    }
    return read_count(ggrt_value_field(record, "seeds"), &storylet->seeds) &&
           read_count(ggrt_value_field(record, "reached"), &storylet->reached);
}

bool read_roster(const Outline *outline, Roster *roster) {
    const Member *storylets = member_named(outline, "storylets");
    const char *seed = ggrt_value_text(&member_named(outline, "seed")->value);
    const char *digest = ggrt_value_text(&member_named(outline, "digest")->value);
    roster->has_seeds = seed != NULL;
    roster->digest = digest ? copy_of_text(roster->arena, digest) : NULL;
    bool is_sound =
        ggrt_value_number(&member_named(outline, ROSTER_VERSION_KEY)->value, 0) == 1 &&
        storylets->is_list && (!seed || ggrt_parse_whole(seed, &roster->first_seed)) &&
        read_count(&member_named(outline, "count")->value, &roster->seed_count) &&
        roster->seed_count &&
        read_facet(roster, &roster->whole, "canon", &member_named(outline, "canon")->value);
    VEC_EACH (record, storylets->items) is_sound = is_sound && read_storylet(roster, record);
    return is_sound;
}
