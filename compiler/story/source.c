#include "story/source.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/json.h"
#include "cli/program.h"
#include "cli/seeds.h"
#include "cli/system.h"
#include "core/engine/report.h"
#include "core/value/utf8.h"
#include "io/save.h"
#include "story/catalogue.h"
#include "story/from_graph.h"
#include "story/ir_read.h"
#include "story/lines.h"
#include "story/names.h"
#include "story/tile_map.h"
#include "tools/generator.h"
#include "tools/graph_files.h"

ggrt_exit run_story_command(Arena *arena, const Command *command, char **words, bool *wants_help,
                            StoryService *serve) {
    StorySource source = {.first_option = command->option_count - SOURCE_OPTION_COUNT};
    ggrt_exit code = read_command_line(arena, command, words, &source.line, wants_help);
    if (code || *wants_help) return code;
    if (limit_operands(&source.line, 1)) return GGRT_EXIT_BAD_USAGE;
    if (source.line.operands.count) source.path = source.line.operands.items[0];
    source.given = source.line.given + source.first_option;
    if (source.given[SOURCE_LIST]) return print_catalogue(arena);
    if (source.given[SOURCE_NARRATOR + NARRATOR_SLOTS]) return print_slots(arena);
    code = serve(arena, &source, source.line.given);
    ggrt_free(source.run);
    ggrt_free(source.space);
    return code;
}

/* From a graph. */

static ggrt_value budget_of(Arena *arena, const StorySource *source) {
    static const char *const params[] = {
        "rooms", "keys", "nesting_depth", "npcs", "minigames", "critical_path", NULL};
    static const char *const keys[] = {"rooms", "keys",      "nestingDepth",
                                       "npcs",  "minigames", "criticalPath"};
    Out json = {.arena = arena};
    for (size_t i = 0; i < ggrt_param_count(source->run); i++) {
        const ggrt_value *value = ggrt_param_value(source->run, i);
        int which = place_among(ggrt_param_name(source->run, i), params);
        if (which < 0 || value->kind != GGRT_NUMBER) continue;
        OUT(&json, json.length ? ",\"" : "{\"", keys[which], "\":");
        out_number(&json, value->as.number);
    }
    out_add(&json, json.length ? "}" : "null");
    return parse_json(source->space, out_text(&json));
}

static NarratorOptions narrator_options(const StorySource *source) {
    NarratorOptions options;
    memcpy((void *)options.given, (const void *)&source->given[SOURCE_NARRATOR],
           sizeof options.given);
    return options;
}

static ggrt_exit convert_graph(Arena *arena, StorySource *source, const char *name) {
    ggrt_context *run = source->run;
    ggrt_level level = {0};
    size_t left_out = 0;
    if (ggrt_read_level(run, &level, 0))
        left_out = story_from_graph(arena, run, &level, &source->story);
    ggrt_free_level(run, &level);
    if (left_out)
        fprintf(stderr,
                "%s: warning: no edges lead from the start to %zu of the nodes, so the "
                "story leaves them out\n",
                name, left_out);
    if (!ggrt_failed(run)) return GGRT_EXIT_DONE;
    ggrt_status status = ggrt_report(run);
    fprintf(stderr, "%s: error: %s\n", name, ggrt_error(run));
    return status == GGRT_FAULT ? GGRT_EXIT_BAD_INPUT : GGRT_EXIT_FAULT;
}

static ggrt_exit tell_graph(Arena *arena, StorySource *source, const char *name, uint64_t seed) {
    if (!ggrt_node_count(source->run))
        return ggrt_complain(GGRT_EXIT_BAD_INPUT, "%s: the graph has no node to start at", name);
    NarratorOptions options = narrator_options(source);
    Narration narration;
    ggrt_exit code = narrate(arena, &options, source->run, seed, &narration);
    if (code) return code;
    Meta *meta = &source->story.meta;
    meta->title = one_line(arena, source->given[SOURCE_TITLE], narration.title);
    meta->id = slug(arena, "", meta->title, '-');
    meta->seed = arena_format(arena, "%" PRIu64, seed);
    meta->theme = narration.theme;
    meta->generator = parse_json(source->space, "\"ggc " GGC_VERSION "\"");
    return convert_graph(arena, source, name);
}

/* From a grammar. */

static ggrt_exit choose_seed(ggrt_request *request) {
    if (request->seeded) return GGRT_EXIT_DONE;
    if (!ggrt_system_seed(&request->seed))
        return ggrt_complain(GGRT_EXIT_FAULT, "the system gave no seed (%s); give one with -s",
                             strerror(errno));
    request->seed &= INT32_MAX; /* which every reader of JSON holds exactly */
    fprintf(stderr, "seed %" PRIu64 "\n", request->seed);
    return GGRT_EXIT_DONE;
}

static const char *name_of_grammar(Arena *arena, const char *path) {
    char *name = stem_of_path(arena, path);
    name[ggrt_utf8_valid(name, strlen(name))] = 0;
    return name;
}

static ggrt_exit generate(Arena *arena, StorySource *source, const char *path,
                          ggrt_request *request) {
    Generator generator;
    ggrt_exit code = load_generator(arena, source->line.command, path, &generator);
    if (code) return code;
    source->files = generator.files;
    request->program = arena_format(arena, "ggc run %s", path);
    source->run = ggrt_context_for(request, generator.grammar, &code);
    if (!code) code = choose_seed(request);
    if (code) return code;
    ggrt_status status = ggrt_generate(source->run, request->seed);
    const ggrt_map *map = status == GGRT_OK && generator.map ? generator.map(source->run) : NULL;
    if (status == GGRT_OK && generator.map) status = ggrt_map_status(source->run);
    if (status != GGRT_OK)
        return ggrt_complain(ggrt_exit_for(status), "%s%s (seed %" PRIu64 ")",
                             ggrt_error(source->run), ggrt_advice_for(source->run), request->seed);
    if (map) carry_tile_map(arena, source->run, map, source->space, path, &source->story);
    source->story.meta.grammar = name_of_grammar(arena, path);
    source->story.meta.budget = budget_of(arena, source);
    return tell_graph(arena, source, path, request->seed);
}

/* From a file. */

static ggrt_exit refuse_options(const StorySource *source, SourceOption first, SourceOption last,
                                const char *reason) {
    for (SourceOption option = first; option <= last; option++)
        if (source->given[option])
            return ggrt_complain(GGRT_EXIT_BAD_USAGE, "%s cannot be used: %s is %s",
                                 source->line.command->options[source->first_option + option].name,
                                 source->path, reason);
    return GGRT_EXIT_DONE;
}

static ggrt_exit take_ir(Arena *arena, StorySource *source, const Outline *outline) {
    static const char reason[] = "a Story IR, whose text is already written";
    ggrt_exit code = refuse_options(source, SOURCE_SET, SOURCE_MAX_STEPS, reason);
    if (!code) code = refuse_options(source, SOURCE_NARRATOR, SOURCE_HELP - 1, reason);
    if (code) return code;
    source->is_invalid = !read_ir(arena, outline, &source->story);
    Meta *meta = &source->story.meta;
    meta->title = one_line(arena, source->given[SOURCE_TITLE], meta->title);
    return source->is_invalid ? GGRT_EXIT_BAD_INPUT : GGRT_EXIT_DONE;
}

/* `outline` has no members if the file is a save. */
static ggrt_exit take_graph(Arena *arena, StorySource *source, const Outline *outline,
                            const char *bytes, size_t length, const ggrt_request *request) {
    ggrt_exit code = refuse_options(source, SOURCE_SET, SOURCE_MAX_STEPS,
                                    "a graph, which has no parameters or steps");
    if (code) return code;
    ggrt_context *run = source->run = ggrt_new(&IDLE_GRAMMAR, &request->budget);
    if (!run) return ggrt_complain_of_memory();
    if (outline->members.count)
        code = ggrt_exit_for(ggrt_take_input(run, outline->name, bytes, length));
    if (code) return code;
    const char *digits = ggrt_field_text(&member_named(outline, "value")->value, "seed");
    ggrt_status status = outline->members.count
                             ? ggrt_generate(run, digits ? strtoull(digits, NULL, 10) : 0)
                             : ggrt_load(run, bytes, length);
    if (status != GGRT_OK)
        return ggrt_complain(ggrt_exit_for(status), "%s: %s%s", outline->name, ggrt_error(run),
                             ggrt_advice_for(run));
    return tell_graph(arena, source, outline->name,
                      request->seeded ? request->seed : ggrt_seed(run));
}

static bool has_member(const Outline *outline, const char *key) {
    return member_named(outline, key)->key != NULL;
}

static ggrt_exit take_file(Arena *arena, StorySource *source, const char *bytes, size_t length,
                           const ggrt_request *request) {
    Outline *outline = ARENA_NEW(arena, Outline);
    outline->name = name_of_input(source->path);
    if (ggrt_resembles_save(bytes, length))
        return take_graph(arena, source, outline, bytes, length, request);
    ggrt_exit code = read_outline(arena, source->space, bytes, length, outline);
    if (code) return code;
    if (outline->is_graph) return take_graph(arena, source, outline, bytes, length, request);
    if (has_member(outline, "irVersion") || has_member(outline, "passages"))
        return take_ir(arena, source, outline);
    fprintf(stderr,
            "%s: error: this is neither a graph, which has \"nodes\", nor a Story IR, which "
            "has \"irVersion\"\n",
            outline->name);
    return GGRT_EXIT_BAD_INPUT;
}

static ggrt_exit read_file(Arena *arena, StorySource *source, const ggrt_request *request) {
    size_t length;
    ggrt_exit code = GGRT_EXIT_DONE;
    char *bytes = ggrt_read_input_file(source->space, source->path, source->path, &length, &code);
    if (!bytes) return code;
    if (!same_text(source->path, "-")) VEC_PUSH(arena, source->files, source->path);
    code = take_file(arena, source, bytes, length, request);
    free(bytes);
    return code;
}

static ggrt_exit read_request(Arena *arena, StorySource *source, ggrt_request *request) {
    const char *seed = source->given[SOURCE_SEED], *example = source->given[SOURCE_EXAMPLE];
    if (!seed && example && ends_with(example, "-daily")) seed = "today";
    if (seed && !(seed = seed_for_date(arena, seed))) return GGRT_EXIT_BAD_USAGE;
    CommandLine *line = &source->line;
    const size_t first = source->first_option + SOURCE_SET,
                 last = source->first_option + SOURCE_MAX_MEMORY;
    /* The generator gets the seed's digits, and not the date that may have been given. */
    if (seed) VEC_PUSH(arena, line->options, (GivenOption){first, "--seed", seed});
    if (!ggrt_read_request(request, line->program, words_for_generator(arena, line, first, last)))
        return GGRT_EXIT_BAD_USAGE;
    NarratorOptions options = narrator_options(source);
    return check_narrator_options(arena, &options);
}

ggrt_exit load_story(Arena *arena, StorySource *source) {
    const char *example = source->given[SOURCE_EXAMPLE], *title = source->given[SOURCE_TITLE];
    if (!example == !source->path)
        return ggrt_complain(GGRT_EXIT_BAD_USAGE, "give %s; see `%s --help`",
                             example ? "a file or --example, not both"
                                     : "a grammar, a graph file, a Story IR or --example",
                             source->line.program);
    if (title && ggrt_utf8_valid(title, strlen(title)) != strlen(title))
        return ggrt_complain(GGRT_EXIT_BAD_USAGE, "--title is not valid UTF-8");
    ggrt_request request;
    ggrt_exit code = read_request(arena, source, &request);
    if (code) return code;
    const char *path = example ? find_example(arena, source->line.command, example) : source->path;
    if (!path) return GGRT_EXIT_BAD_USAGE;
    source->space = ggrt_new(NULL, &request.budget);
    if (!source->space) return ggrt_complain_of_memory();
    code = has_extension(path, ".gg") ? generate(arena, source, path, &request)
                                      : read_file(arena, source, &request);
    const char *prose = source->given[SOURCE_NARRATOR + NARRATOR_PROSE];
    if (prose) VEC_PUSH(arena, source->files, prose);
    if (!code) source->story.tile_map = read_tile_map(arena, &source->story, path);
    return code;
}
