#include "bake/registry.h"

#include <unistd.h>

#include "bake/canon.h"
#include "bake/gates.h"
#include "bake/records.h"
#include "ggrt/operations.h"

const char *family_of(ggrt_value record) {
    const char *root = ggrt_value_text(ggrt_value_item(ggrt_value_field(&record, "lineage"), 0));
    if (root) return root;
    return text_at(record, ggrt_field_text(&record, "candidate") ? "candidate" : "sha256");
}

const char *rejection_path(Bakery *bakery, const char *candidate) {
    return arena_format(bakery->arena, "%s/%.*s.rejection.json", bakery->quarantine_path, ID_LENGTH,
                        candidate);
}

static bool refuse_direct_write(Bakery *bakery, const char *sign) {
    return bake_fails(bakery,
                      "direct write to the registry %s: %s. Only a review puts content there; "
                      "`ggc bake write %s` restores it",
                      bakery->registry_path, sign, bakery->spec_path);
}

bool check_registry_seals(Bakery *bakery, ggrt_value registry) {
    if (strcmp(text_at(registry, "format"), REGISTRY_FORMAT) != 0)
        return refuse_direct_write(bakery, "`ggc bake` did not make this file");
    if (!check_bake_version(bakery, bakery->registry_path, registry)) return false;
    EACH_MEMBER (entry, ggrt_member(registry, "approved")) {
        if (strcmp(text_at(entry.value, "format"), APPROVAL_FORMAT) != 0)
            return refuse_direct_write(
                bakery, arena_format(bakery->arena, "entry %zu has no review and no lineage",
                                     entry.number));
        if (!seal_holds(bakery, entry.value))
            return refuse_direct_write(
                bakery, arena_format(bakery->arena, "%.*s was altered after its approval",
                                     ID_LENGTH, text_at(entry.value, "candidate")));
    }
    return seal_holds(bakery, registry) ||
           refuse_direct_write(bakery, "something was added, moved or removed");
}

static bool check_citations(Bakery *bakery, ggrt_value approvals) {
    enum { MOST_SHOWN = 20 };
    const char *stale = "";
    size_t count = 0;
    EACH_MEMBER (entry, approvals) {
        const char *changed = changed_citations(bakery, ggrt_member(entry.value, "cites"));
        if (changed && count++ < MOST_SHOWN)
            stale = arena_format(bakery->arena, "%s%.*s (%s) cites %s; ", stale, ID_LENGTH,
                                 text_at(entry.value, "candidate"), text_at(entry.value, "content"),
                                 changed);
    }
    return !count ||
           bake_fails(
               bakery,
               "a change of canon made %zu approval%s stale: %ssee `ggc bake list %s --state "
               "stale`, and approve or reject each",
               count, plural_s(count), stale, bakery->spec_path);
}

bool check_registry(Bakery *bakery, ggrt_value registry) {
    const ggrt_value approvals = ggrt_member(registry, "approved");
    if (!check_registry_seals(bakery, registry) || !check_citations(bakery, approvals))
        return false;
    Corpus corpus = corpus_of_examples(bakery);
    EACH_MEMBER (entry, approvals) {
        const char *id = text_at(entry.value, "candidate"),
                   *content = text_at(entry.value, "content");
        const char *name = arena_format(bakery->arena, "%.*s (%s)", ID_LENGTH, id, content);
        if (access(rejection_path(bakery, id), F_OK) == 0)
            return bake_fails(bakery, "%s holds %s, which was rejected; run `ggc bake write %s`",
                              bakery->registry_path, name, bakery->spec_path);
        const ggrt_value waived = ggrt_member(entry.value, "waived");
        const GateReport report = run_gates(
            bakery, &corpus, content, ggrt_member(entry.value, "value"), family_of(entry.value));
        const char *fault = first_gate_fault(bakery->arena, &report, waived);
        if (fault) return bake_fails(bakery, "the approved %s now fails %s", name, fault);
        report.specimen->name = name;
        if (!lists_text(waived, BAKE_GATES[GATE_DUPLICATE]))
            add_specimen(bakery->arena, report.specimen);
    }
    return true;
}

static ggrt_value item_for_grammar(Bakery *bakery, ggrt_value approval) {
    const ggrt_value additions =
        RECORD(bakery,
               {"id", ggrt_string(bakery->values, text_at(approval, "candidate"),
                                  strnlen(text_at(approval, "candidate"), ID_LENGTH))},
               {"cites", ggrt_keys(bakery->values, ggrt_member(approval, "cites"), 0)},
               {"reviewed", ggrt_member(approval, "reviewed")});
    return ggrt_extend(bakery->values, ggrt_member(approval, "value"), additions, 0);
}

ggrt_value registry_for_grammar(Bakery *bakery, ggrt_value registry) {
    Pairs contents = {0};
    EACH_MEMBER (content, ggrt_member(bakery->spec, "contents")) {
        ValueList items = {0};
        EACH_MEMBER (entry, ggrt_member(registry, "approved"))
            if (!strcmp(text_at(entry.value, "content"), content.key))
                VEC_PUSH(bakery->arena, items, item_for_grammar(bakery, entry.value));
        VEC_PUSH(bakery->arena, contents,
                 (Pair){content.key, ggrt_list(bakery->values, items.items, items.count)});
    }
    return RECORD(bakery, {"id", ggrt_member(registry, "sha256")},
                  {"contents", record_of_pairs(bakery, contents.items, contents.count)});
}
