/* ggc bake: reads the command line, and opens the specification for one action. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "bake/actions.h"
#include "cli/suggest.h"
#include "core/value/utf8.h"
#include "meaning/meaning.h"
#include "tools/command_line.h"

static const ggrt_option OPTIONS[BAKE_OPTION_COUNT] = {
    [BAKE_NARRATOR] = {0, "--narrator", "MODE", "propose: who writes: command or http"},
    [BAKE_PROGRAM] = {0, "--command", "COMMAND",
                      "propose: reads a prompt, writes a reply (default llm)"},
    [BAKE_URL] = {0, "--url", "URL", "propose: the endpoint; its key is $GGC_API_KEY"},
    [BAKE_MODEL] = {0, "--model", "NAME",
                    "propose: the model to ask for, or that the command runs"},
    [BAKE_TIMEOUT] = {0, "--timeout", "SECONDS", "propose: for one reply (default 60)"},
    [BAKE_RETRIES] = {0, "--retries", "N", "propose: further tries after a failure (default 2)"},
    [BAKE_PARALLEL] = {0, "--parallel", "N", "propose: replies awaited at once (default 4)"},
    [BAKE_COUNT] = {0, "--count", "N", "propose: candidates in all, for each content"},
    [BAKE_CONTENT] = {0, "--content", "NAME", "propose, list: only this content"},
    [BAKE_STATE] = {0, "--state", "STATE",
                    "list: pending, failed, approved, stale, superseded or rejected"},
    [BAKE_CITES] = {0, "--cites", "ID", "list: only what cites this id of the canon"},
    [BAKE_JSON] = {0, "--json", NULL, "list, check: print lines of JSON"},
    [BAKE_TEXT] = {0, "--text", "TEXT", "edit: the new words, or JSON; by default $EDITOR is run"},
    [BAKE_FILE] = {0, "--file", "FILE", "edit: the same from a file, or - for standard input"},
    [BAKE_BY] = {0, "--by", "NAME", "edit, approve, reject: the person who does it"},
    [BAKE_BY_MODEL] = {0, "--by-model", "NAME", "edit, approve, reject: the model that does it"},
    [BAKE_NOTE] = {0, "--note", "TEXT", "a remark to keep with the record"},
    [BAKE_WAIVE] = {0, "--waive", "GATES", "approve: in spite of duplicate or style; needs --note"},
    [BAKE_HELP] = HELP_OPTION,
};

#define BIT(option) (1U << (option))
enum {
    PROPOSING = (BIT(BAKE_CONTENT + 1) - 1) | BIT(BAKE_NOTE),
    LISTING = BIT(BAKE_CONTENT) | BIT(BAKE_STATE) | BIT(BAKE_CITES) | BIT(BAKE_JSON),
    SIGNING = BIT(BAKE_BY) | BIT(BAKE_BY_MODEL) | BIT(BAKE_NOTE)
};

typedef struct Action {
    const char *name;
    ggrt_exit (*run)(BakeRequest *request);
    size_t most_ids; /* it needs one, unless this is 0 */
    unsigned options;
    int lock;
} Action;

static const Action ACTIONS[] = {
    {"propose", propose_candidates, 0, PROPOSING, LOCK_SH},
    {"list", list_candidates, 0, LISTING, LOCK_SH},
    {"show", show_candidates, SIZE_MAX, 0, LOCK_SH},
    {"edit", edit_candidate, 1, SIGNING | BIT(BAKE_TEXT) | BIT(BAKE_FILE), LOCK_SH},
    {"approve", approve_candidates, SIZE_MAX, SIGNING | BIT(BAKE_WAIVE), LOCK_EX},
    {"reject", reject_candidates, SIZE_MAX, SIGNING, LOCK_EX},
    {"check", audit_registry, 0, BIT(BAKE_JSON), LOCK_SH},
    {"write", rewrite_registry, 0, 0, LOCK_EX},
};

extern const Command BAKE_COMMAND;

/* Takes the action's name from the operands, if it is there. NULL after a complaint. */
static const Action *take_action(Words *operands) {
    if (!operands->count || strpbrk(operands->items[0], "./")) return &ACTIONS[0];
    const char *name = *operands->items++;
    operands->count--;
    ggrt_suggestion suggestion = ggrt_suggest_for(name);
    for (size_t i = 0; i < sizeof ACTIONS / sizeof *ACTIONS; i++) {
        if (!strcmp(ACTIONS[i].name, name)) return &ACTIONS[i];
        ggrt_suggest_consider(&suggestion, ACTIONS[i].name);
    }
    ggrt_complain_unknown("ggc bake", "action", name, suggestion.best);
    return NULL;
}

static ggrt_exit check_usage(const Action *action, const char *const *given, size_t ids) {
    for (unsigned option = 0; option < BAKE_OPTION_COUNT; option++) {
        const char *value = given[option];
        if (value && !(action->options & BIT(option)))
            return ggrt_complain(GGRT_EXIT_BAD_USAGE, "`ggc bake %s` takes no %s", action->name,
                                 OPTIONS[option].name);
        if (value && OPTIONS[option].value &&
            (!*value || ggrt_utf8_valid(value, strlen(value)) != strlen(value)))
            return ggrt_complain(GGRT_EXIT_BAD_USAGE, "%s is empty, or is not UTF-8",
                                 OPTIONS[option].name);
    }
    if (ids > action->most_ids || (action->most_ids && !ids))
        return ggrt_complain(GGRT_EXIT_BAD_USAGE, "`ggc bake %s` takes %s after the specification",
                             action->name,
                             !action->most_ids       ? "nothing"
                             : action->most_ids == 1 ? "one id"
                                                     : "ids");
    if ((action->options & BIT(BAKE_BY)) && !given[BAKE_BY] == !given[BAKE_BY_MODEL])
        return ggrt_complain(GGRT_EXIT_BAD_USAGE,
                             "say who does this: --by NAME for a person, or else --by-model NAME");
    if (given[BAKE_TEXT] && given[BAKE_FILE])
        return ggrt_complain(GGRT_EXIT_BAD_USAGE, "give --text or --file, and not both");
    return GGRT_EXIT_DONE;
}

/* The lock is on the specification's folder, so it leaves no file behind, even after a crash. */
static bool lock_bakery(BakeRequest *request, int kind) {
    Bakery *bakery = request->bakery;
    const char *path = bakery->spec_path, *slash = strrchr(path, '/');
    const char *folder = slash ? arena_text(bakery->arena, path, (size_t)(slash - path) + 1) : ".";
    request->lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return (request->lock >= 0 && flock(request->lock, kind) == 0) ||
           bake_fails(bakery, "cannot lock %s: %s", folder, strerror(errno));
}

void release_bakery(BakeRequest *request) {
    if (request->lock >= 0) close(request->lock);
    request->lock = -1;
}

static bool choose_candidate(BakeRequest *request, const char *id) {
    enum { SHORTEST_ID = 4 };
    Bakery *bakery = request->bakery;
    const size_t length = strlen(id), before = request->chosen.count;
    if (length < SHORTEST_ID) return bake_fails(bakery, "`%s` is too short for an id", id);
    Candidate *named = table_find_name(&request->quarantine.by_seal, id);
    if (named) {
        VEC_PUSH(bakery->arena, request->chosen, named);
        return true;
    }
    VEC_EACH (candidate, request->quarantine.candidates)
        if (!strncmp(text_at((*candidate)->record, "sha256"), id, length))
            VEC_PUSH(bakery->arena, request->chosen, *candidate);
    return request->chosen.count == before + 1 ||
           bake_fails(bakery, "%s has %s candidate `%s`", bakery->quarantine_path,
                      request->chosen.count == before ? "no" : "more than one", id);
}

static bool read_for_command(Bakery *bakery, const char *path, ggrt_value *value) {
    return data_read(bakery->arena, bakery->values, path, stderr, value);
}

static ggrt_exit act(BakeRequest *request, const Action *action, const char *stem, Words operands) {
    Bakery *bakery = request->bakery;
    if (!open_bakery(bakery, stem)) return GGRT_EXIT_BAD_INPUT;
    const char *content = request->given[BAKE_CONTENT];
    if (content && content_named(bakery, content).kind == GGRT_NONE)
        return ggrt_complain(GGRT_EXIT_BAD_USAGE, "%s has no content `%s`", bakery->spec_path,
                             content);
    if (!lock_bakery(request, action->lock)) return GGRT_EXIT_FAULT;
    if (!read_quarantine(&request->quarantine)) return GGRT_EXIT_BAD_INPUT;
    for (size_t i = 1; i < operands.count; i++)
        if (!choose_candidate(request, operands.items[i])) return GGRT_EXIT_BAD_USAGE;
    judge_candidates(&request->quarantine);
    return action->run(request);
}

static ggrt_exit bake(Arena *arena, char **words, bool *wants_help) {
    CommandLine line;
    ggrt_exit code = read_command_line(arena, &BAKE_COMMAND, words, &line, wants_help);
    if (code || *wants_help) return code;
    Bakery bakery = {.arena = arena, .read = read_for_command};
    BakeRequest request = {
        .bakery = &bakery, .quarantine = {.bakery = &bakery}, .given = line.given, .lock = -1};
    Words operands = line.operands;
    const Action *action = take_action(&operands);
    if (!action) return GGRT_EXIT_BAD_USAGE;
    const char *stem = operands.count ? path_less(arena, operands.items[0], SPEC_ENDING) : NULL;
    if (!stem)
        return ggrt_complain(GGRT_EXIT_BAD_USAGE,
                             "give a specification whose name ends in " SPEC_ENDING "; usage: %s",
                             BAKE_COMMAND.usage);
    code = check_usage(action, request.given, operands.count - 1);
    if (code) return code;

    bakery.values = ggrt_new(NULL, NULL);
    if (!bakery.values) return ggrt_complain_of_memory();
    code = act(&request, action, stem, operands);
    release_bakery(&request);
    if (bakery.error) ggrt_complain(code, "%s", bakery.error);
    ggrt_free(bakery.values);
    return code ? code : ggrt_finish_printing();
}

const Command BAKE_COMMAND = {
    .name = "bake",
    .usage = "ggc bake [ACTION] SPEC.yaml [ID]... [OPTION]...",
    .summary = "Admits a model's text by review: propose, list, show, edit, approve, reject, "
               "check, write.",
    .options = OPTIONS,
    .option_count = BAKE_OPTION_COUNT,
    .run = bake,
};
