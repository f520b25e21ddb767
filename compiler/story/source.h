/* Where `ggc story` and `ggc play` get a story: from a grammar, a graph file or an IR. */
#ifndef GGC_STORY_SOURCE_H
#define GGC_STORY_SOURCE_H

#include "narrator/narrator.h"
#include "story/ir.h"
#include "tools/command_line.h"
#include "tools/paths.h"

typedef enum SourceOption {
    SOURCE_EXAMPLE,
    SOURCE_LIST,
    SOURCE_SEED,
    SOURCE_SET,
    SOURCE_MAX_STEPS,
    SOURCE_MAX_MEMORY,
    SOURCE_TITLE,
    SOURCE_NARRATOR,
    SOURCE_HELP = SOURCE_NARRATOR + NARRATOR_OPTION_COUNT,
    SOURCE_OPTION_COUNT
} SourceOption;

/* The last rows of a command's table of options, in the order above. */
#define SOURCE_OPTIONS                                                                             \
    {0, "--example", "NAME", "take a grammar from the catalogue"},                                 \
        {0, "--list", NULL, "list the catalogue"},                                                 \
        {'s', "--seed", "N", "a 64-bit seed, a date (2026-01-01) or `today`"},                     \
        {0, "--set", "NAME=VALUE", "set a parameter of the grammar"},                              \
        {0, "--max-steps", "N", "fail after N steps (default: 1e8)"},                              \
        {0, "--max-memory", "SIZE", "fail past this size, such as 512M (default: 2G)"},            \
        {0, "--title", "TEXT", "the story's title (default: the narrator's)"}, NARRATOR_OPTIONS,   \
        HELP_OPTION

typedef struct StorySource {
    CommandLine line;
    const char *path;
    size_t first_option; /* of SOURCE_OPTIONS, in the command's table */
    const char **given;  /* the line's, by SourceOption */
    Paths files;         /* that were read */
    bool is_invalid;     /* it is an IR, and was refused */
    ggrt_context *run, *space;
    Story story;
} StorySource;

extern const Command STORY_COMMAND, PLAY_COMMAND;

/* `own` has the values of the command's options before SOURCE_OPTIONS, as `given` has. */
typedef ggrt_exit StoryService(Arena *arena, StorySource *source, const char *const *own);

/* Reads the command line and, unless it only asks for a list or help, calls `serve`. */
ggrt_exit run_story_command(Arena *arena, const Command *command, char **words, bool *wants_help,
                            StoryService *serve);

/* For `serve`, at whose end the story is gone. Complains if it fails. */
ggrt_exit load_story(Arena *arena, StorySource *source);

#endif
