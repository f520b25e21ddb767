/* ggc lab: its command line. */
#include "lab/command.h"

#include "lab/rows.h"

enum { MOST_LAB_JOBS = 1024, MOST_SHARDS = 1000000 };

enum { SHARD = STUDY_OPTION_COUNT, OUTPUT, JOBS, FRESH, QUIET, HELP, OPTION_COUNT };
static const ggrt_option OPTIONS[] = {
    STUDY_OPTIONS,
    {0, "--shard", "I/N", "run only the Ith of N parts, from 1, for `ggc lab merge`"},
    FOLDER_OPTIONS,
};

static bool parse_shard(Arena *arena, const char *text, LabRequest *request) {
    const char *slash = strchr(text, '/');
    return slash &&
           ggrt_parse_whole(arena_text(arena, text, (size_t)(slash - text)), &request->shard) &&
           ggrt_parse_whole(slash + 1, &request->shards) && request->shard >= 1 &&
           request->shard <= request->shards && request->shards <= MOST_SHARDS;
}

static ggrt_exit take_lab_option(Arena *arena, const GivenOption *given, LabRequest *request) {
    const char *value = given->value, *wanted = NULL;
    size_t option = 0;
    while (option < OPTION_COUNT && !same_text(OPTIONS[option].name, given->name)) option++;
    if (option == OPTION_COUNT) VEC_PUSH(arena, request->own_options, *given);
    if (option < STUDY_OPTION_COUNT) VEC_PUSH(arena, request->study.given[option], value);
    if (option == SHARD && !parse_shard(arena, value, request))
        wanted = "I/N, with I from 1 to N and N up to 1000000";
    if (option == JOBS &&
        (!ggrt_parse_whole(value, &request->jobs) || request->jobs > MOST_LAB_JOBS))
        wanted = "a whole number from 0 to 1024";
    if (option == OUTPUT) request->output = value;
    if (option == OUTPUT && (!*value || !strcmp(value, "-"))) wanted = "a folder's name";
    request->fresh |= option == FRESH;
    request->quiet |= option == QUIET;
    return wanted ? ggrt_complain(GGRT_EXIT_BAD_USAGE, "%s takes %s, not `%s`", given->name, wanted,
                                  ggrt_excerpt_of(value).text)
                  : GGRT_EXIT_DONE;
}

ggrt_exit read_lab_request(Arena *arena, const Command *command, char **words, LabRequest *request,
                           bool *wants_help) {
    CommandLine line;
    ggrt_exit code = read_command_line(arena, command, words, &line, wants_help);
    *request = (LabRequest){.arena = arena, .operands = line.operands, .shard = 1, .shards = 1};
    VEC_EACH (given, line.options)
        if (!code) code = take_lab_option(arena, given, request);
    return code;
}

ggrt_exit open_requested_lab(LabRequest *request, const char *path, Lab *lab) {
    request->study.path = path;
    const ggrt_exit code =
        open_lab(request->arena, &request->study, (size_t)request->jobs, request->quiet, lab);
    lab->folder = request->output;
    lab->shard = request->shard;
    lab->shards = request->shards;
    lab->fresh = request->fresh;
    return code;
}

static bool lacks_paths(const Command *command, const LabRequest *request, const char *operand) {
    if (request->operands.count && request->output) return false;
    ggrt_complain(GGRT_EXIT_BAD_USAGE, "no %s was given; usage: %s",
                  request->operands.count ? "folder for the results" : operand, command->usage);
    return true;
}

static const Command MERGE_COMMAND;

static ggrt_exit merge_shards(Arena *arena, char **words, bool *wants_help) {
    LabRequest request;
    ggrt_exit code = read_lab_request(arena, &MERGE_COMMAND, words, &request, wants_help);
    if (code || *wants_help) return code;
    if (lacks_paths(&MERGE_COMMAND, &request, "shard")) return GGRT_EXIT_BAD_USAGE;
    Lab lab = {0};
    code = merge_folders(arena, request.operands, request.output, (size_t)request.jobs,
                         request.quiet, request.fresh, &lab);
    if (!code) code = conduct_study(&lab);
    close_lab(&lab);
    return code;
}

static const Command MERGE_COMMAND = {
    .name = "merge",
    .usage = "ggc lab merge DIR... -o DIR [OPTION]...",
    .summary = "Joins the shards of a study into the results of one whole run.",
    .options = OPTIONS + OUTPUT,
    .option_count = OPTION_COUNT - OUTPUT,
    .run = merge_shards,
};

#define SECTION(section)
#define SUBCOMMAND(command) extern const Command command;
#include "lab/extensions.def"
#undef SUBCOMMAND
static const Command *const SUBCOMMANDS[] = {
    &MERGE_COMMAND,
#define SUBCOMMAND(command) &(command),
#include "lab/extensions.def"
    NULL,
};

static ggrt_exit run_study(Arena *arena, char **words, bool *wants_help) {
    LabRequest request;
    ggrt_exit code = read_lab_request(arena, &LAB_COMMAND, words, &request, wants_help);
    if (code || *wants_help) return code;
    if (lacks_paths(&LAB_COMMAND, &request, "grammar or study")) return GGRT_EXIT_BAD_USAGE;
    if (request.operands.count > 1)
        return ggrt_complain(
            GGRT_EXIT_BAD_USAGE, "unexpected `%s` after `%s`; see `ggc lab --help`",
            ggrt_excerpt_of(request.operands.items[1]).text, request.operands.items[0]);
    Lab lab;
    code = open_requested_lab(&request, request.operands.items[0], &lab);
    if (!code) code = conduct_study(&lab);
    close_lab(&lab);
    return code;
}

static ggrt_exit dispatch_lab(Arena *arena, char **words, bool *wants_help) {
    const Command *command = &LAB_COMMAND;
    for (const Command *const *each = SUBCOMMANDS; *each && *words; each++)
        if (!strcmp((*each)->name, *words)) command = *each;
    const bool is_own = command == &LAB_COMMAND;
    const ggrt_exit code =
        is_own ? run_study(arena, words, wants_help) : command->run(arena, words + 1, wants_help);
    if (!*wants_help) return code;
    /* The help is that of the subcommand, so it is printed here. */
    *wants_help = false;
    print_command_help(command);
    if (is_own) puts("\nOther commands, each with its own --help:");
    for (const Command *const *each = SUBCOMMANDS; *each && is_own; each++)
        printf("  %s\n      %s\n", (*each)->usage, (*each)->summary);
    return ggrt_finish_printing();
}

const Command LAB_COMMAND = {
    .name = "lab",
    .usage = "ggc lab FILE.gg|STUDY.yaml [--seeds A..B] -o DIR [OPTION]...",
    .summary =
        "Judges a generator by many seeds, and writes a report. Exits with 3 past a threshold.",
    .options = OPTIONS,
    .option_count = OPTION_COUNT,
    .run = dispatch_lab,
};
