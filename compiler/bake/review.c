/* A reviewer's actions, and the only writer of the registry. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "bake/actions.h"
#include "bake/canon.h"
#include "bake/registry.h"
#include "cli/files.h"
#include "ggrt/operations.h"
#include "syntax/source.h"

static const char HUMAN_REVIEWED[] = "human-reviewed", MODEL_REVIEWED[] = "model-reviewed";

static ggrt_value signature(const BakeRequest *request) {
    Bakery *bakery = request->bakery;
    const char *model = request->given[BAKE_BY_MODEL];
    return RECORD(bakery, {"by", string_of(bakery, model ? model : request->given[BAKE_BY])},
                  {"reviewed", string_of(bakery, model ? MODEL_REVIEWED : HUMAN_REVIEWED)},
                  {"note", string_of(bakery, request->given[BAKE_NOTE])});
}

/* Less its carriage returns and the space round it. NULL after a failure. */
static const char *read_edit(Bakery *bakery, const char *path) {
    const char *why = NULL;
    Span where;
    const Source *source =
        source_read(bakery->arena, strcmp(path, "-") ? path : "/dev/stdin", &why, &where);
    if (why) {
        bake_fails(bakery, "cannot read %s: %s", path, why);
        return NULL;
    }
    return trimmed_text(bakery->arena, source->text);
}

/* NULL after a failure. */
static const char *ask_editor(Bakery *bakery, const char *draft) {
    const char *editor = getenv("VISUAL"), *folder = getenv("TMPDIR");
    if (!editor || !*editor) editor = getenv("EDITOR");
    Process process = {.input = STDIN_FILENO, .output = STDOUT_FILENO};
    if (!editor || !words_split(bakery->arena, &process.words, editor) || !process.words.count) {
        bake_fails(bakery, "give the edit with --text or --file, or set $EDITOR");
        return NULL;
    }
    char *path = arena_format(bakery->arena, "%s/ggc-edit-XXXXXX", folder ? folder : "/tmp");
    const int descriptor = mkstemp(path);
    if (descriptor < 0) {
        bake_fails(bakery, "cannot make %s: %s", path, strerror(errno));
        return NULL;
    }
    close(descriptor);
    process.file = process.words.items[0];
    VEC_PUSH(bakery->arena, process.words, path);
    const char *edited = NULL;
    if (ggrt_replace_file(path, draft, strlen(draft)) && process_run(bakery->arena, process) == 0)
        edited = read_edit(bakery, path);
    else
        bake_fails(bakery, "the editor `%s` failed, so nothing was stored", editor);
    unlink(path);
    process_obey_signal();
    return edited;
}

ggrt_exit edit_candidate(BakeRequest *request) {
    Bakery *bakery = request->bakery;
    const Candidate *parent = request->chosen.items[0];
    const char *name = text_at(parent->record, "content"), *text = request->given[BAKE_TEXT];
    const ggrt_value content = content_named(bakery, name),
                     old = ggrt_member(parent->record, "value");
    release_bakery(request);
    if (request->given[BAKE_FILE])
        text = read_edit(bakery, request->given[BAKE_FILE]);
    else if (!text)
        text = ask_editor(bakery, old.kind == GGRT_RECORD ? stored_json(bakery, old)
                                                          : text_at(parent->record, "reply"));
    if (!text) return GGRT_EXIT_BAD_INPUT;
    const ggrt_value cites = ggrt_member(old, "cites");
    const ggrt_value value =
        value_of_reply(bakery, content, text, cites.kind ? cites : ggrt_member(content, "canon"));
    if (value.kind != GGRT_NONE && ggrt_equal(value, old))
        return ggrt_complain(GGRT_EXIT_BAD_INPUT, "the edit changes nothing in %s", parent->id);

    ValueList lineage = {0};
    EACH_MEMBER (ancestor, ggrt_member(parent->record, "lineage"))
        VEC_PUSH(bakery->arena, lineage, ancestor.value);
    VEC_PUSH(bakery->arena, lineage, ggrt_member(parent->record, "sha256"));
    const ggrt_value fields =
        RECORD(bakery, {"lineage", ggrt_list(bakery->values, lineage.items, lineage.count)},
               {"origin", ggrt_member(parent->record, "origin")}, {"edit", signature(request)},
               {"reply", string_of(bakery, text)});
    Quarantine *quarantine = &request->quarantine;
    const Candidate *edit =
        store_candidate(quarantine, quarantine->last_number + 1, name, value, fields);
    if (!edit) return GGRT_EXIT_FAULT;
    judge_candidates(quarantine);
    print_candidate(bakery, edit);
    return GGRT_EXIT_DONE;
}

static bool has_registry(const Bakery *bakery) {
    return access(bakery->registry_path, F_OK) == 0;
}

/* A registry whose quarantine was left behind must not be emptied by the next review. */
static bool check_lineages(BakeRequest *request, ggrt_value registry) {
    Bakery *bakery = request->bakery;
    EACH_MEMBER (entry, ggrt_member(registry, "approved")) {
        const char *seal = text_at(entry.value, "candidate");
        const Candidate *candidate = table_find_name(&request->quarantine.by_seal, seal);
        if (!candidate || candidate->approval.kind == GGRT_NONE)
            return bake_fails(bakery,
                              "%s holds %.*s, whose lineage is unknown: %s lacks it or its "
                              "review. Restore that, or remove the registry to do without it",
                              bakery->registry_path, ID_LENGTH, seal, bakery->quarantine_path);
    }
    return true;
}

static bool read_registry(BakeRequest *request, ggrt_value *registry) {
    Bakery *bakery = request->bakery;
    if (!read_stored_json(bakery, bakery->registry_path, registry))
        return bake_fails(bakery, "%s; `ggc bake write %s` makes it from the reviews",
                          bakery->error, bakery->spec_path);
    return check_registry_seals(bakery, *registry) && check_lineages(request, *registry);
}

static ggrt_value enter_review(BakeRequest *request, const Candidate *candidate, const char *format,
                               ggrt_value fields) {
    Bakery *bakery = request->bakery;
    Quarantine *quarantine = &request->quarantine;
    const ggrt_value subject =
        RECORD(bakery, {"candidate", ggrt_member(candidate->record, "sha256")},
               {"content", ggrt_member(candidate->record, "content")});
    fields = ggrt_extend(bakery->values, fields, subject, 0);
    const ggrt_value review =
        new_record(quarantine, format, quarantine->last_number + 1,
                   ggrt_extend(bakery->values, fields, signature(request), 0));
    enter_record(quarantine, review);
    return review;
}

/* The reviews go first. If ggc is stopped before the registry follows, that lacks an approval, or
 * holds something that every build sees to be rejected. */
static ggrt_exit commit_reviews(BakeRequest *request, ValueList reviews) {
    Bakery *bakery = request->bakery;
    ggrt_value registry;
    if (has_registry(bakery) && !read_registry(request, &registry)) return GGRT_EXIT_BAD_INPUT;
    VEC_EACH (review, reviews)
        if (!store_record(bakery, *review)) return GGRT_EXIT_FAULT;
    if (!store_json(bakery, bakery->registry_path, registry_of(&request->quarantine)))
        return GGRT_EXIT_FAULT;
    release_bakery(request);
    VEC_EACH (candidate, request->chosen) print_candidate(bakery, *candidate);
    return GGRT_EXIT_DONE;
}

static ggrt_exit read_waivers(BakeRequest *request, ggrt_value *waived) {
    Bakery *bakery = request->bakery;
    ValueList names = {0};
    Strings given = {0};
    if (request->given[BAKE_WAIVE])
        split_text(bakery->arena, &given, request->given[BAKE_WAIVE], ", ");
    VEC_EACH (each, given) {
        const char *name = *each;
        BakeGate gate = 0;
        while (gate < BAKE_GATE_COUNT && strcmp(BAKE_GATES[gate], name) != 0) gate++;
        if (gate == BAKE_GATE_COUNT) return ggrt_complain_unknown("ggc bake", "gate", name, NULL);
        if (!is_waivable(gate))
            return ggrt_complain(GGRT_EXIT_BAD_USAGE,
                                 "nobody overrides a failed %s gate; edit the candidate instead",
                                 name);
        VEC_PUSH(bakery->arena, names, string_of(bakery, name));
    }
    if (names.count && !request->given[BAKE_NOTE])
        return ggrt_complain(GGRT_EXIT_BAD_USAGE, "--waive needs a --note that says why");
    *waived = ggrt_list(bakery->values, names.items, names.count);
    return GGRT_EXIT_DONE;
}

/* A waiver is kept only for a gate that the candidate fails. */
static ggrt_value approval_fields(Bakery *bakery, const Candidate *candidate) {
    const ggrt_value record = candidate->record, value = ggrt_member(record, "value");
    ValueList passed = {0}, waived = {0};
    for (size_t i = 0; i < BAKE_GATE_COUNT; i++) {
        ValueList *list = candidate->gates.faults[i] ? &waived : &passed;
        VEC_PUSH(bakery->arena, *list, string_of(bakery, BAKE_GATES[i]));
    }
    return RECORD(
        bakery, {"value", value}, {"lineage", ggrt_member(record, "lineage")},
        {"origin", ggrt_member(record, "origin")},
        {"cites", citations_of(bakery, content_named(bakery, text_at(record, "content")), value)},
        {"spec_sha256", string_of(bakery, sha256_of_value(bakery, bakery->spec))},
        {"passed", ggrt_list(bakery->values, passed.items, passed.count)},
        {"waived", ggrt_list(bakery->values, waived.items, waived.count)});
}

ggrt_exit approve_candidates(BakeRequest *request) {
    Bakery *bakery = request->bakery;
    ggrt_value waived = ggrt_none();
    const ggrt_exit code = read_waivers(request, &waived);
    if (code) return code;
    ValueList reviews = {0};
    VEC_EACH (each, request->chosen) {
        const Candidate *candidate = *each;
        if (candidate->state == STATE_REJECTED)
            return ggrt_complain(GGRT_EXIT_REJECTED,
                                 "%s was rejected, which is final; an edit of it "
                                 "is a new candidate",
                                 candidate->id);
        const char *fault = first_gate_fault(bakery->arena, &candidate->gates, waived);
        if (fault)
            return ggrt_complain(GGRT_EXIT_REJECTED, "cannot approve %s, which fails %s",
                                 candidate->id, fault);
        VEC_PUSH(
            bakery->arena, reviews,
            enter_review(request, candidate, APPROVAL_FORMAT, approval_fields(bakery, candidate)));
    }
    judge_candidates(&request->quarantine);
    /* Two that pass one by one may still duplicate each other. */
    VEC_EACH (candidate, request->chosen)
        if ((*candidate)->state == STATE_FAILED)
            return ggrt_complain(GGRT_EXIT_REJECTED, "cannot approve %s, which %s",
                                 (*candidate)->id, (*candidate)->reason);
    return commit_reviews(request, reviews);
}

ggrt_exit reject_candidates(BakeRequest *request) {
    Bakery *bakery = request->bakery;
    ValueList reviews = {0};
    VEC_EACH (candidate, request->chosen)
        if ((*candidate)->rejection.kind == GGRT_NONE)
            VEC_PUSH(bakery->arena, reviews,
                     enter_review(request, *candidate, REJECTION_FORMAT,
                                  record_of_pairs(bakery, NULL, 0)));
    judge_candidates(&request->quarantine);
    return commit_reviews(request, reviews);
}

static void print_registry(const BakeRequest *request, ggrt_value registry) {
    Bakery *bakery = request->bakery;
    double by_people = 0, by_models = 0;
    EACH_MEMBER (entry, ggrt_member(registry, "approved"))
        ++*(strcmp(text_at(entry.value, "reviewed"), HUMAN_REVIEWED) ? &by_models : &by_people);
    if (request->given[BAKE_JSON])
        puts(compact_json(bakery, RECORD(bakery, {"registry", ggrt_member(registry, "sha256")},
                                         {"approved", ggrt_number(by_people + by_models)},
                                         {"human_reviewed", ggrt_number(by_people)},
                                         {"model_reviewed", ggrt_number(by_models)})));
    else
        printf("%s: %g %s, %g %s; id %s\n", bakery->registry_path, by_people, HUMAN_REVIEWED,
               by_models, MODEL_REVIEWED, text_at(registry, "sha256"));
}

ggrt_exit audit_registry(BakeRequest *request) {
    Bakery *bakery = request->bakery;
    ggrt_value registry;
    if (!read_registry(request, &registry) || !check_registry(bakery, registry))
        return GGRT_EXIT_BAD_INPUT;
    if (!ggrt_equal(registry, registry_of(&request->quarantine)))
        return ggrt_complain(GGRT_EXIT_BAD_INPUT,
                             "%s differs from the reviews; run `ggc bake write %s`",
                             bakery->registry_path, bakery->spec_path);
    print_registry(request, registry);
    return GGRT_EXIT_DONE;
}

ggrt_exit rewrite_registry(BakeRequest *request) {
    Bakery *bakery = request->bakery;
    ggrt_value old;
    if (read_stored_json(bakery, bakery->registry_path, &old) && seal_holds(bakery, old) &&
        !(check_bake_version(bakery, bakery->registry_path, old) && check_lineages(request, old)))
        return GGRT_EXIT_BAD_INPUT;
    bakery->error = NULL; /* a damaged one is what this replaces */
    const ggrt_value registry = registry_of(&request->quarantine);
    if (!store_json(bakery, bakery->registry_path, registry)) return GGRT_EXIT_FAULT;
    print_registry(request, registry);
    return GGRT_EXIT_DONE;
}
