#include "bake/quarantine.h"

#include <errno.h>
#include <stdlib.h>
#include <time.h>

#include "bake/canon.h"
#include "bake/registry.h"
#include "cli/complain.h"
#include "ggrt/operations.h"
#include "tools/paths.h"

const char *const CANDIDATE_STATES[] = {"pending", "failed",     "approved",
                                        "stale",   "superseded", "rejected"};

static bool is_format(ggrt_value record, const char *format) {
    return !strcmp(text_at(record, "format"), format);
}

static double number_of(ggrt_value record) {
    return ggrt_field_number(&record, "number", 0);
}

/* Records from two branches may have one number. */
static int record_order(ggrt_value a, ggrt_value b) {
    if (number_of(a) != number_of(b)) return number_of(a) < number_of(b) ? -1 : 1;
    return strcmp(text_at(a, "sha256"), text_at(b, "sha256"));
}

static int oldest_first(const void *a, const void *b) {
    return record_order(*(const ggrt_value *)a, *(const ggrt_value *)b);
}

static int oldest_candidate_first(const void *a, const void *b) {
    return record_order((*(Candidate *const *)a)->record, (*(Candidate *const *)b)->record);
}

static const char *record_path(Bakery *bakery, ggrt_value record) {
    const char *seal = text_at(record, "sha256"), *candidate = text_at(record, "candidate");
    if (is_format(record, REJECTION_FORMAT)) return rejection_path(bakery, candidate);
    if (is_format(record, APPROVAL_FORMAT))
        return arena_format(bakery->arena, "%s/%.*s.approval-%.*s.json", bakery->quarantine_path,
                            ID_LENGTH, candidate, ID_LENGTH, seal);
    return arena_format(bakery->arena, "%s/%.*s.json", bakery->quarantine_path, ID_LENGTH, seal);
}

bool read_stored_json(Bakery *bakery, const char *path, ggrt_value *value) {
    size_t length;
    char *text = ggrt_read_file(path, 2 * (uint64_t)GGRT_MAX_WRITTEN, &length);
    if (!text) return bake_fails(bakery, "cannot read %s: %s", path, strerror(errno));
    const char *fault = read_json_text(bakery, text, length, value);
    free(text);
    return !fault || bake_fails(bakery, "%s: %s", path, fault);
}

static bool read_record(Bakery *bakery, const char *path, ggrt_value *record) {
    if (!read_stored_json(bakery, path, record) || !check_bake_version(bakery, path, *record))
        return false;
    return (seal_holds(bakery, *record) && !strcmp(record_path(bakery, *record), path)) ||
           bake_fails(bakery,
                      "%s is not as `ggc bake` stored it. The quarantine is immutable: restore or "
                      "remove the file, and change a candidate with `ggc bake edit`",
                      path);
}

Candidate *enter_record(Quarantine *quarantine, ggrt_value record) {
    Arena *arena = quarantine->bakery->arena;
    if (number_of(record) > quarantine->last_number) quarantine->last_number = number_of(record);
    if (!is_format(record, CANDIDATE_FORMAT)) {
        Candidate *reviewed = table_find_name(&quarantine->by_seal, text_at(record, "candidate"));
        if (reviewed)
            *(is_format(record, APPROVAL_FORMAT) ? &reviewed->approval : &reviewed->rejection) =
                record;
        return reviewed;
    }
    EACH_MEMBER (ancestor, ggrt_member(record, "lineage"))
        if (!ancestor.text || !table_find_name(&quarantine->by_seal, ancestor.text)) return NULL;
    const char *seal = text_at(record, "sha256");
    Candidate *candidate = ARENA_NEW(arena, Candidate);
    *candidate = (Candidate){.id = arena_format(arena, "%.*s", ID_LENGTH, seal), .record = record};
    *table_name_slot(arena, &quarantine->by_seal, seal) = candidate;
    *table_name_slot(arena, &quarantine->by_seal, candidate->id) = candidate;
    VEC_PUSH(arena, quarantine->candidates, candidate);
    return candidate;
}

bool read_quarantine(Quarantine *quarantine) {
    Bakery *bakery = quarantine->bakery;
    Paths paths = {0};
    if (!list_folder(bakery->arena, bakery->quarantine_path, &paths))
        return errno == ENOENT ||
               bake_fails(bakery, "cannot read %s: %s", bakery->quarantine_path, strerror(errno));
    ValueList records = {0};
    VEC_EACH (path, paths) {
        if (!ends_with(*path, ".json")) continue;
        ggrt_value record = ggrt_none();
        if (!read_record(bakery, *path, &record)) return false;
        VEC_PUSH(bakery->arena, records, record);
    }
    if (records.count) qsort(records.items, records.count, sizeof *records.items, oldest_first);
    VEC_EACH (record, records)
        if (!enter_record(quarantine, *record))
            return bake_fails(bakery,
                              "the lineage of %s is lost: a candidate that it comes from is "
                              "missing from the quarantine",
                              record_path(bakery, *record));
    return true;
}

ggrt_value new_record(Quarantine *quarantine, const char *format, double number,
                      ggrt_value fields) {
    Bakery *bakery = quarantine->bakery;
    const time_t now = time(NULL);
    struct tm utc;
    char stamp[32];
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &utc));
    const ggrt_value when =
        RECORD(bakery, {"number", ggrt_number(number)}, {"time", string_of(bakery, stamp)});
    return sealed_record(bakery, format, ggrt_extend(bakery->values, fields, when, 0));
}

bool store_json(Bakery *bakery, const char *path, ggrt_value record) {
    const char *text = stored_json(bakery, record);
    if (!ggrt_failed(bakery->values)) return ggrt_replace_file(path, text, strlen(text));
    ggrt_complain(GGRT_EXIT_FAULT, "cannot write %s: it is over 16 MiB, or memory ran out", path);
    return false;
}

bool store_record(Bakery *bakery, ggrt_value record) {
    return !make_output_folder(bakery->arena, bakery->quarantine_path) &&
           store_json(bakery, record_path(bakery, record), record);
}

/* Of a raw candidate and its edits, the one that was approved last is in force. */
static Table heads_of_families(Quarantine *quarantine) {
    Table heads = {0};
    VEC_EACH (each, quarantine->candidates) {
        Candidate *candidate = *each;
        if (!candidate->approval.kind || candidate->rejection.kind) continue;
        void **slot =
            table_name_slot(quarantine->bakery->arena, &heads, family_of(candidate->record));
        const Candidate *head = *slot;
        if (!head || record_order(head->approval, candidate->approval) < 0) *slot = candidate;
    }
    return heads;
}

typedef struct Judge {
    Bakery *bakery;
    Corpus corpus;
    Table heads;
    Table rejected; /* by value: those that came before */
} Judge;

static void set_state(Candidate *candidate, CandidateState state, const char *reason) {
    candidate->state = state;
    candidate->reason = reason;
}

static void judge_candidate(Judge *judge, Candidate *candidate) {
    Bakery *bakery = judge->bakery;
    Arena *arena = bakery->arena;
    const ggrt_value record = candidate->record, value = ggrt_member(record, "value");
    const ggrt_value basis = candidate->in_force ? candidate->approval : record;
    const Candidate *head = table_find_name(&judge->heads, family_of(record));
    GateReport *gates = &candidate->gates;
    *gates =
        run_gates(bakery, &judge->corpus, text_at(record, "content"), value, family_of(record));
    void **twin = table_name_slot(arena, &judge->rejected, compact_json(bakery, value));
    if (*twin && gates->specimen)
        gates->faults[GATE_DUPLICATE] =
            arena_format(arena, "it duplicates the rejected %s", ((const Candidate *)*twin)->id);
    const char *fault = first_gate_fault(arena, gates, ggrt_member(basis, "waived"));
    const char *changed = changed_citations(bakery, ggrt_member(basis, "cites"));

    if (candidate->rejection.kind) {
        *twin = candidate;
        set_state(candidate, STATE_REJECTED, ggrt_field_text(&candidate->rejection, "note"));
    } else if (head && head != candidate && record_order(record, head->approval) < 0) {
        set_state(candidate, STATE_SUPERSEDED,
                  arena_format(arena, "%s is approved in its place", head->id));
    } else if (changed && (candidate->in_force || !fault)) {
        set_state(candidate, STATE_STALE, arena_format(arena, "the canon changed: %s", changed));
    } else if (fault) {
        set_state(candidate, STATE_FAILED, arena_format(arena, "fails %s", fault));
    } else {
        set_state(candidate, candidate->in_force ? STATE_APPROVED : STATE_PENDING, NULL);
    }
    if (gates->specimen)
        gates->specimen->name =
            arena_format(arena, "the %s %s", CANDIDATE_STATES[candidate->state], candidate->id);
}

/* The approved are judged first, so that a newcomer is the duplicate. Those that were approved as
 * duplicates count only against newcomers. */
void judge_candidates(Quarantine *quarantine) {
    Bakery *bakery = quarantine->bakery;
    if (!quarantine->candidates.count) return;
    qsort((void *)quarantine->candidates.items, quarantine->candidates.count, sizeof(Candidate *),
          oldest_candidate_first);
    Judge judge = {bakery, corpus_of_examples(bakery), heads_of_families(quarantine), {0}};
    VEC(Specimen *) excused = {0};
    VEC_EACH (each, quarantine->candidates) {
        Candidate *candidate = *each;
        candidate->in_force =
            table_find_name(&judge.heads, family_of(candidate->record)) == candidate;
        if (!candidate->in_force) continue;
        judge_candidate(&judge, candidate);
        if (!candidate->gates.specimen) continue;
        if (lists_text(ggrt_member(candidate->approval, "waived"), BAKE_GATES[GATE_DUPLICATE]))
            VEC_PUSH(bakery->arena, excused, candidate->gates.specimen);
        else
            add_specimen(bakery->arena, candidate->gates.specimen);
    }
    VEC_EACH (specimen, excused) add_specimen(bakery->arena, *specimen);
    VEC_EACH (each, quarantine->candidates) {
        Candidate *candidate = *each;
        if (candidate->in_force) continue;
        judge_candidate(&judge, candidate);
        if (candidate->state == STATE_PENDING)
            add_specimen(bakery->arena, candidate->gates.specimen);
    }
}

ggrt_value registry_of(const Quarantine *quarantine) {
    Bakery *bakery = quarantine->bakery;
    ValueList approvals = {0};
    VEC_EACH (candidate, quarantine->candidates)
        if ((*candidate)->in_force) VEC_PUSH(bakery->arena, approvals, (*candidate)->approval);
    const ggrt_value list = ggrt_list(bakery->values, approvals.items, approvals.count);
    return sealed_record(bakery, REGISTRY_FORMAT, RECORD(bakery, {"approved", list}));
}
