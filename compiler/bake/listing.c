/* `ggc bake list` and `show`. */
#include <stdio.h>

#include "bake/actions.h"
#include "ggrt/operations.h"

/* A model's words must not steer the terminal. */
static void print_indented(const char *text) {
    fputs("    ", stdout);
    for (; *text; text++) {
        if (*text == '\n')
            fputs("\n    ", stdout);
        else
            putchar((unsigned char)*text < ' ' ? '?' : *text);
    }
    putchar('\n');
}

void print_candidate(Bakery *bakery, const Candidate *candidate) {
    const ggrt_value record = candidate->record, value = ggrt_member(record, "value");
    printf("%s  %s  %s", candidate->id, text_at(record, "content"),
           CANDIDATE_STATES[candidate->state]);
    if (candidate->in_force) printf(", %s", text_at(candidate->approval, "reviewed"));
    const ggrt_value *lineage = ggrt_value_field(&record, "lineage");
    const char *parent = ggrt_value_text(ggrt_value_item(lineage, ggrt_value_length(lineage) - 1));
    if (parent) printf(", an edit of %.*s", ID_LENGTH, parent);
    putchar('\n');
    if (!candidate->gates.specimen) {
        print_indented(value.kind ? compact_json(bakery, value) : text_at(record, "reply"));
    } else if (ggrt_field_text(&value, "text")) {
        print_indented(text_at(value, "text"));
    } else {
        EACH_MEMBER (item, ggrt_member(value, "placements"))
            print_indented(arena_format(bakery->arena, "%g %s in %s (%s)",
                                        ggrt_field_number(&item.value, "count", 1),
                                        text_at(item.value, "prop"), text_at(item.value, "zone"),
                                        text_at(item.value, "event")));
    }
    if (candidate->reason) print_indented(arena_format(bakery->arena, "-- %s", candidate->reason));
}

static ggrt_value full_account(Bakery *bakery, const Candidate *candidate) {
    Pair gates[BAKE_GATE_COUNT];
    for (size_t i = 0; i < BAKE_GATE_COUNT; i++) {
        const char *fault = candidate->gates.faults[i];
        gates[i] =
            (Pair){BAKE_GATES[i], string_of(bakery, fault                       ? fault
                                                    : candidate->gates.specimen ? "pass"
                                                                                : "not run")};
    }
    const ggrt_value verdict =
        RECORD(bakery, {"id", string_of(bakery, candidate->id)},
               {"state", string_of(bakery, CANDIDATE_STATES[candidate->state])},
               {"reason", string_of(bakery, candidate->reason)},
               {"gates", record_of_pairs(bakery, gates, BAKE_GATE_COUNT)},
               {"approval", candidate->approval}, {"rejection", candidate->rejection});
    return ggrt_extend(bakery->values, candidate->record, verdict, 0);
}

static bool is_wanted(const BakeRequest *request, const Candidate *candidate) {
    const char *content = request->given[BAKE_CONTENT], *state = request->given[BAKE_STATE];
    const char *cited = request->given[BAKE_CITES];
    const ggrt_value basis = candidate->in_force ? candidate->approval : candidate->record;
    return (!content || !strcmp(content, text_at(candidate->record, "content"))) &&
           (!state || !strcmp(state, CANDIDATE_STATES[candidate->state])) &&
           (!cited || ggrt_member(ggrt_member(basis, "cites"), cited).kind != GGRT_NONE);
}

ggrt_exit list_candidates(BakeRequest *request) {
    const char *state = request->given[BAKE_STATE];
    bool known = !state;
    for (size_t i = 0; i < CANDIDATE_STATE_COUNT && !known; i++)
        known = !strcmp(state, CANDIDATE_STATES[i]);
    if (!known) return ggrt_complain_unknown("ggc bake", "state", state, NULL);
    release_bakery(request);
    VEC_EACH (candidate, request->quarantine.candidates) {
        if (!is_wanted(request, *candidate)) continue;
        if (request->given[BAKE_JSON])
            puts(compact_json(request->bakery, full_account(request->bakery, *candidate)));
        else
            print_candidate(request->bakery, *candidate);
    }
    return GGRT_EXIT_DONE;
}

ggrt_exit show_candidates(BakeRequest *request) {
    release_bakery(request);
    VEC_EACH (candidate, request->chosen)
        fputs(stored_json(request->bakery, full_account(request->bakery, *candidate)), stdout);
    return GGRT_EXIT_DONE;
}
