/* The narrator's prose is data, so ggc reads one theme's and runs the runtime's narrator on it.
 * Nothing is compiled. */
#include "narrator/narrator.h"

#include <stdio.h>

#include "base/text.h"
#include "core/value/object.h"
#include "ggrt/operations.h"
#include "ggrt/search.h"
#include "meaning/meaning.h"
#include "narrator/revision.h"
#include "narrator/spelling.h"
#include "syntax/built_in.h"
#include "text/ties.h"

static bool read_prose_file(Arena *arena, ggrt_context *run, const char *path, ggrt_value *prose) {
    /* Nothing collects this graph again, and a list that cannot move is dealt from sooner. */
    const uint32_t flags = run->heap.flags;
    run->heap.flags = GGRT_FIXED;
    const bool is_read = data_read(arena, run, path, stderr, prose);
    run->heap.flags = flags;
    if (!is_read || prose->kind == GGRT_RECORD) return is_read;
    ggrt_complain(GGRT_EXIT_BAD_INPUT, "%s: prose is a mapping from slots to their text", path);
    return false;
}

static bool read_library(Arena *arena, ggrt_context *run, const char *name, ggrt_value *prose) {
    return read_prose_file(arena, run, arena_format(arena, BUILT_IN "std/prose/%s.yaml", name),
                           prose);
}

static ggrt_value start_label(ggrt_context *run) {
    for (ggrt_node node = ggrt_first_node(run); node; node = ggrt_next_node(run, node)) {
        const char *type = ggrt_field_text(ggrt_node_label(run, node), "type");
        if (type && !strcmp(type, "start")) return ggrt_node_value(run, node);
    }
    return ggrt_none();
}

/* A graph that has been narrated, or holds placeholders, has a theme already. */
static const char *theme_of_graph(ggrt_context *run) {
    const ggrt_value start = start_label(run);
    const char *named = ggrt_field_text(&start, "theme"), *text = ggrt_field_text(&start, "text");
    for (size_t i = 0; i < GGRT_THEME_COUNT; i++) {
        const char *theme = ggrt_themes[i];
        const size_t length = strlen(theme);
        if (named ? !strcmp(named, theme)
                  : text && text[0] == '[' && !strncmp(text + 1, theme, length) &&
                        text[length + 1] == ':')
            return theme;
    }
    return ggrt_theme_for_seed(run->seed);
}

static const char *spelled(ggrt_context *run, ggrt_value value) {
    const char *text = ggrt_text(ggrt_str(run, value, 0), NULL);
    return text ? text : "";
}

/* Titles, names and stock buttons stay, since they are no slots. */
static ggrt_value placeholder(void *user, ggrt_context *run, const ggrt_telling *telling) {
    const Revision *revision = user;
    const bool is_name = !strcmp(telling->field, "name") || !strcmp(telling->field, "title") ||
                         !strcmp(telling->field, "storyTitle");
    if (!telling->is_slot) return is_name || telling->is_button ? telling->text : ggrt_none();
    const ggrt_value name = ggrt_member(telling->label, telling->to ? "edgeId" : "nodeId");
    const char *context = spelled(run, name.kind == GGRT_NONE ? ggrt_id(run, telling->from) : name);
    if (name.kind == GGRT_NONE && telling->to)
        context = arena_format(revision->arena, "%s_%s", context,
                               spelled(run, ggrt_id(run, telling->to)));
    return ggrt_string_of(
        run, arena_format(revision->arena, "[%s:%s#%s]", revision->theme, telling->entry, context));
}

/* What the narrator's calls get. Those that edit take it for its first member. */
typedef struct Listener {
    Revision revision;
    EntryNames sought;
} Listener;

static void note_sought(void *user, const char *entry) {
    note_entry_name(&((Listener *)user)->sought, entry);
}

static void relabel(ggrt_context *run, ggrt_label *label, ggrt_value value) {
    if (ggrt_failed(run) || value.kind == GGRT_NONE) return;
    run->labels.values[run->labels.count] = value;
    *label = run->labels.count++;
}

static void narrate_graph(ggrt_context *run, const ggrt_narrator *narrator) {
    ggrt_graph *graph = &run->graph;
    if (!GGRT_FIT(run, run->labels.values,
                  (size_t)run->labels.count + graph->node_end + graph->edge_end))
        return;
    for (ggrt_node node = ggrt_first_node(run); node; node = ggrt_next_node(run, node))
        relabel(run, &graph->nodes[node], ggrt_narrate_node(run, narrator, node));
    for (ggrt_edge edge = ggrt_first_edge(run); edge; edge = ggrt_next_edge(run, edge))
        relabel(run, &graph->edges[edge].label, ggrt_narrate_edge(run, narrator, edge));
}

static ggrt_exit complain_of_problem(const ggrt_context *run) {
    char cause[GGRT_MESSAGE_SIZE];
    ggrt_describe_cause(&run->problem, cause, sizeof cause);
    return ggrt_complain(run->problem.status == GGRT_FAULT ? GGRT_EXIT_BAD_INPUT : GGRT_EXIT_FAULT,
                         "cannot narrate: %s", cause);
}

static ggrt_value note_slot(void *has_slot, ggrt_value string, const char *field) {
    (void)field;
    const char *text = ggrt_value_text(&string);
    if (text[0] == '[' && ends_with(text, "]")) *(bool *)has_slot = true;
    return string;
}

/* As after a grammar's `narrate`. */
static bool is_narrated(ggrt_context *run) {
    const ggrt_value start = start_label(run);
    if (!ggrt_field_text(&start, "theme") || !ggrt_field_text(&start, "storyTitle")) return false;
    bool has_slot = false;
    for (ggrt_node node = ggrt_first_node(run); node; node = ggrt_next_node(run, node))
        ggrt_change_strings(run, ggrt_node_value(run, node), "", note_slot, &has_slot);
    for (ggrt_edge edge = ggrt_first_edge(run); edge; edge = ggrt_next_edge(run, edge))
        ggrt_change_strings(run, ggrt_edge_value(run, edge), "", note_slot, &has_slot);
    return !has_slot;
}

/* One that asks for other words than a plain run gives, or NULL. */
static const char *rewording_option(const NarratorSettings *settings, ggrt_context *run) {
    if (settings->mode != MODE_GRAMMAR) return "--narrator";
    if (settings->prose) return "--prose";
    return settings->theme && !same_text(settings->theme, theme_of_graph(run)) ? "--theme" : NULL;
}

static ggrt_exit narrate_with(Arena *arena, const NarratorSettings *settings, ggrt_context *run,
                              Narration *narration) {
    const char *option = rewording_option(settings, run);
    if (option && is_narrated(run))
        return ggrt_complain(GGRT_EXIT_BAD_USAGE,
                             "%s can change nothing, since this level is narrated already; change "
                             "the grammar's call of `narrate`, or take it out",
                             option);
    const char *theme = settings->theme ? settings->theme : theme_of_graph(run);
    const bool asks = settings->mode >= MODE_COMMAND;
    Listener listener = {{.arena = arena, .run = run, .theme = theme}, {.arena = arena}};
    ggrt_narrator narrator = {.prose.theme_name = ggrt_string_of(run, theme), .user = &listener};
    if (settings->prose) narrator.seek = note_sought;
    if (settings->mode != MODE_GRAMMAR) narrator.edit = asks ? note_draft : placeholder;
    if (asks) listener.revision.slots = library_slots(arena);
    ggrt_prose *prose = &narrator.prose;
    if ((settings->prose && !read_prose_file(arena, run, settings->prose, &prose->own)) ||
        !read_library(arena, run, theme, &prose->theme) ||
        !read_library(arena, run, "common", &prose->common) ||
        !read_library(arena, run, "mystery", &prose->mystery))
        return GGRT_EXIT_BAD_INPUT;

    const ggrt_label first = run->labels.count;
    narrate_graph(run, &narrator);
    if (settings->prose && !ggrt_failed(run))
        warn_of_misspelt_entries(&listener.sought, prose, settings->prose);
    if (asks && !ggrt_failed(run)) revise_labels(&listener.revision, settings, first);
    if (ggrt_failed(run)) return complain_of_problem(run);
    const ggrt_value start = start_label(run);
    const char *title = ggrt_field_text(&start, "storyTitle");
    *narration = (Narration){theme, title ? title : "Untitled"};
    return GGRT_EXIT_DONE;
}

ggrt_exit narrate(Arena *arena, const NarratorOptions *options, ggrt_context *run, uint64_t seed,
                  Narration *narration) {
    NarratorSettings settings;
    ggrt_exit status = read_narrator_settings(arena, options, &settings);
    if (status) return status;
    const uint64_t own_seed = run->seed;
    run->seed = seed;
    status = narrate_with(arena, &settings, run, narration);
    run->seed = own_seed;
    return status;
}
