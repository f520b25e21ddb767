/* Asks a model for candidates. This is the only part of baking that reaches one, and it writes
 * only to the quarantine. */
#include <stdio.h>
#include <stdlib.h>

#include "bake/actions.h"
#include "bake/canon.h"
#include "bake/shapes.h"
#include "ggrt/operations.h"
#include "narrator/model.h"

/* Raise it with any change to the words of the prompts. */
enum { PROMPT_VERSION = 1, USUAL_CANDIDATES = 4 };

static const char INSTRUCTIONS[] =
    "You propose content for a game. Refer only to the canon that you are given, and invent no "
    "person, place, thing or event. Reply with one JSON object and nothing else.";
static const char TEXT_FORM[] =
    "Reply as {\"text\": \"plain words, with no markup\", \"cites\": [the ids of the canon that "
    "the text rests on]}. Keep to the least and most `words`. Say nothing that is `forbidden`, "
    "where * stands for any words. Use one of the voice's `marks`, if it has any, and copy none of "
    "its examples.";
static const char PLAN_FORM[] =
    "Reply as {\"placements\": [{\"prop\": ..., \"zone\": ..., \"count\": a number, \"event\": the "
    "id of the canon that left it there}]}. Keep to the least and most `placements`. A zone's "
    "props "
    "may cover its `tiles`, and those that block, its `blocking` (0 if not given).";

typedef struct Order {
    const char *content, *digest;
} Order;

typedef struct Proposal {
    BakeRequest *request;
    NarratorSettings settings;
    ggrt_value provider;
    VEC(Question) questions;
    VEC(Order) orders; /* one for each question */
    double first_number;
    size_t stored;
} Proposal;

ggrt_value value_of_reply(Bakery *bakery, ggrt_value content, const char *reply, ggrt_value cites) {
    /* Models put JSON in a fence, whatever they are told. */
    const char *inside = !strncmp(reply, "```", 3) ? strchr(reply, '\n') : NULL;
    const char *fenced =
        inside ? path_less(bakery->arena, inside + strspn(inside, " \n"), "```") : NULL;
    if (fenced) reply = fenced;
    if (!is_plan(content) && *reply != '{')
        return RECORD(bakery, {"text", string_of(bakery, reply)}, {"cites", cites});
    ggrt_value value;
    read_json_text(bakery, reply, strlen(reply), &value);
    /* The records that hold it must stay within the limits of values. */
    return ggrt_is_object(value) && value.as.object->depth < GGRT_MAX_DEPTH / 2 ? value
                                                                                : ggrt_none();
}

Candidate *store_candidate(Quarantine *quarantine, double number, const char *content,
                           ggrt_value value, ggrt_value fields) {
    Bakery *bakery = quarantine->bakery;
    const ggrt_value own =
        RECORD(bakery, {"content", string_of(bakery, content)}, {"value", value},
               {"cites", citations_of(bakery, content_named(bakery, content), value)});
    const ggrt_value record = new_record(quarantine, CANDIDATE_FORMAT, number,
                                         ggrt_extend(bakery->values, fields, own, 0));
    return store_record(bakery, record) ? enter_record(quarantine, record) : NULL;
}

static ggrt_exit read_provider(BakeRequest *request, NarratorSettings *settings) {
    const char *const *given = request->given, *mode = given[BAKE_NARRATOR];
    if (!mode || (strcmp(mode, "command") != 0 && strcmp(mode, "http") != 0)) {
        ggrt_complain(GGRT_EXIT_BAD_USAGE,
                      "proposing needs `--narrator command` or `--narrator http`");
        return GGRT_EXIT_BAD_USAGE;
    }
    const NarratorOptions options = {{[NARRATOR_MODE] = mode,
                                      [NARRATOR_COMMAND] = given[BAKE_PROGRAM],
                                      [NARRATOR_URL] = given[BAKE_URL],
                                      [NARRATOR_TIMEOUT] = given[BAKE_TIMEOUT],
                                      [NARRATOR_RETRIES] = given[BAKE_RETRIES],
                                      [NARRATOR_PARALLEL] = given[BAKE_PARALLEL]}};
    const ggrt_exit code = read_narrator_settings(request->bakery->arena, &options, settings);
    settings->model = given[BAKE_MODEL];
    settings->sampling = ggrt_member(request->bakery->spec, "sampling");
    return code;
}

/* A secret may be among a program's arguments, or in a URL's user or query, so none is kept. */
static ggrt_value describe_provider(Bakery *bakery, const NarratorSettings *settings) {
    const char *place;
    const bool is_http = settings->mode == MODE_HTTP;
    if (is_http) {
        const char *host = strstr(settings->url, "//") + 2;
        for (const char *next = host; !strchr("/?#", *next); next++)
            if (*next == '@') host = next + 1;
        place = arena_text(bakery->arena, host, strcspn(host, "/?#"));
    } else {
        place = base_name(settings->command.items[0]);
    }
    return RECORD(bakery, {"narrator", string_of(bakery, is_http ? "http" : "command")},
                  {is_http ? "host" : "program", string_of(bakery, place)},
                  {"model", string_of(bakery, settings->model)},
                  {"sampling", is_http ? settings->sampling : ggrt_none()});
}

/* NULL after a failure. */
static const char *brief_for(Bakery *bakery, const char *name, ggrt_value content) {
    Pairs canon = {0}, rules = {0};
    EACH_MEMBER (id, ggrt_member(content, "canon")) {
        const Pair entry = {id.text, canon_entry(bakery, id.text)};
        VEC_PUSH(bakery->arena, canon, entry);
        if (entry.value.kind != GGRT_NONE) continue;
        bake_fails(bakery, "%s: `contents.%s.canon` allows %s, which is not in the canon",
                   bakery->spec_path, name, id.text);
        return NULL;
    }
    EACH_MEMBER (field, content)
        if (strcmp(field.key, "candidates") != 0)
            VEC_PUSH(bakery->arena, rules, (Pair){field.key, field.value});
    VEC_PUSH(bakery->arena, rules, (Pair){"voice", voice_of(bakery, content)});
    VEC_PUSH(bakery->arena, rules,
             (Pair){"canon", record_of_pairs(bakery, canon.items, canon.count)});
    return arena_format(bakery->arena, "Content: %s\n%s%s", name,
                        stored_json(bakery, record_of_pairs(bakery, rules.items, rules.count)),
                        is_plan(content) ? PLAN_FORM : TEXT_FORM);
}

/* The quarantine is the cache: a request that it has answered is not made again. */
static bool list_questions(Proposal *proposal, long count) {
    const BakeRequest *request = proposal->request;
    Bakery *bakery = request->bakery;
    Arena *arena = bakery->arena;
    Table answered = {0};
    VEC_EACH (candidate, request->quarantine.candidates) {
        const ggrt_value origin = ggrt_member((*candidate)->record, "origin");
        table_add_name(arena, &answered, text_at(origin, "request_sha256"));
    }
    EACH_MEMBER (content, ggrt_member(bakery->spec, "contents")) {
        if (request->given[BAKE_CONTENT] && strcmp(request->given[BAKE_CONTENT], content.key) != 0)
            continue;
        const char *brief = brief_for(bakery, content.key, content.value);
        if (!brief) return false;
        const long wanted =
            count ? count : (long)ggrt_field_number(&content.value, "candidates", USUAL_CANDIDATES);
        for (long number = 1; number <= wanted; number++) {
            const char *prompt = arena_format(
                arena, "%s\nCandidate: %ld. Each takes an approach of its own.", brief, number);
            const char *digest = sha256_of_value(
                bakery, RECORD(bakery, {"provider", proposal->provider},
                               {"command", string_of(bakery, proposal->settings.command_line)},
                               {"instructions", string_of(bakery, INSTRUCTIONS)},
                               {"prompt", string_of(bakery, prompt)}));
            if (table_find_name(&answered, digest)) continue;
            VEC_PUSH(arena, proposal->questions, (Question){.prompt = prompt});
            VEC_PUSH(arena, proposal->orders, (Order){content.key, digest});
        }
    }
    return true;
}

static ggrt_value origin_of(const Proposal *proposal, const Order *order,
                            const Question *question) {
    Bakery *bakery = proposal->request->bakery;
    const Usage *usage = &question->usage;
    return RECORD(bakery, {"provider", proposal->provider},
                  {"reported_model", string_of(bakery, usage->model)},
                  {"tokens", usage->tokens > 0 ? ggrt_number(usage->tokens) : ggrt_none()},
                  {"request_sha256", string_of(bakery, order->digest)},
                  {"reply_sha256",
                   string_of(bakery, sha256_of_value(bakery, string_of(bakery, question->reply)))},
                  {"spec_sha256", string_of(bakery, sha256_of_value(bakery, bakery->spec))},
                  {"spec_revision", ggrt_member(bakery->spec, "revision")},
                  {"rights", ggrt_member(bakery->spec, "rights")},
                  {"prompt_version", ggrt_number(PROMPT_VERSION)},
                  {"ggc", string_of(bakery, GGC_VERSION)},
                  {"note", string_of(bakery, proposal->request->given[BAKE_NOTE])});
}

static bool keep_reply(void *user, const Question *question) {
    Proposal *proposal = user;
    Bakery *bakery = proposal->request->bakery;
    const size_t index = (size_t)(question - proposal->questions.items);
    const Order *order = &proposal->orders.items[index];
    const ggrt_value content = content_named(bakery, order->content);
    const ggrt_value fields = RECORD(bakery, {"origin", origin_of(proposal, order, question)},
                                     {"prompt", string_of(bakery, question->prompt)},
                                     {"reply", string_of(bakery, question->reply)});
    const bool kept = store_candidate(
        &proposal->request->quarantine, proposal->first_number + (double)index, order->content,
        value_of_reply(bakery, content, question->reply, ggrt_member(content, "canon")), fields);
    proposal->stored += kept;
    return kept;
}

ggrt_exit propose_candidates(BakeRequest *request) {
    Bakery *bakery = request->bakery;
    Proposal proposal = {.request = request, .first_number = request->quarantine.last_number + 1};
    const ggrt_exit code = read_provider(request, &proposal.settings);
    if (code) return code;
    char *end = NULL;
    const long count =
        request->given[BAKE_COUNT] ? strtol(request->given[BAKE_COUNT], &end, 10) : 0;
    if (end && (*end || count < 1 || count > LARGEST_COUNT))
        return ggrt_complain(GGRT_EXIT_BAD_USAGE, "--count takes a whole number from 1 to %d",
                             LARGEST_COUNT);
    proposal.provider = describe_provider(bakery, &proposal.settings);
    if (!list_questions(&proposal, count)) return GGRT_EXIT_BAD_INPUT;

    release_bakery(request);
    const size_t asked = proposal.questions.count;
    const char *cause =
        ask_afresh(bakery->arena, &proposal.settings, INSTRUCTIONS, proposal.questions.items, asked,
                   (Keeper){keep_reply, &proposal});
    judge_candidates(&request->quarantine);
    VEC_EACH (candidate, request->quarantine.candidates)
        if (ggrt_field_number(&(*candidate)->record, "number", 0) >= proposal.first_number)
            print_candidate(bakery, *candidate);
    printf("%zu new in %s\n", proposal.stored, bakery->quarantine_path);
    if (proposal.stored == asked) return GGRT_EXIT_DONE;
    fflush(stdout);
    return ggrt_complain(GGRT_EXIT_FAULT, "%zu of %zu candidates are missing: %s",
                         asked - proposal.stored, asked, cause);
}
