/* Fills the text slots of a finished graph, for ggc's commands. docs/narrator.md is the manual. */
#ifndef GGC_NARRATOR_H
#define GGC_NARRATOR_H

#include "base/arena.h"
#include "cli/arguments.h"
#include "ggrt.h"

typedef enum NarratorOption {
    NARRATOR_MODE,
    NARRATOR_THEME,
    NARRATOR_PROSE,
    NARRATOR_COMMAND,
    NARRATOR_URL,
    NARRATOR_MODEL,
    NARRATOR_TIMEOUT,
    NARRATOR_RETRIES,
    NARRATOR_PARALLEL,
    NARRATOR_SLOTS,
    NARRATOR_OPTION_COUNT
} NarratorOption;

/* Rows for a command's table of options, in the order above. */
#define NARRATOR_OPTIONS                                                                           \
    {0, "--narrator", "MODE", "who writes: grammar (default), placeholder, command or http"},      \
        {0, "--theme", "NAME", "one of the ten themes; by default the seed picks"},                \
        {0, "--prose", "FILE", "YAML or JSON of your own prose, used before the theme's"},         \
        {0, "--command", "COMMAND", "for command: reads a prompt, writes a reply (default llm)"},  \
        {0, "--url", "URL", "for http: the endpoint; its key is $GGC_API_KEY"},                    \
        {0, "--model", "NAME", "for http: the model to ask for"},                                  \
        {0, "--timeout", "SECONDS", "for one reply of a model (default 60)"},                      \
        {0, "--retries", "N", "further tries after a failed reply (default 2)"},                   \
        {0, "--parallel", "N", "replies awaited at once (default 4)"}, {                           \
        0, "--slots", NULL, "list the text slots"                                                  \
    }

/* What each option was given, or NULL. An option that takes no value has any other pointer. */
typedef struct NarratorOptions {
    const char *given[NARRATOR_OPTION_COUNT];
} NarratorOptions;

/* Complains of a bad value, and of an option that the mode has no use for. Call it before
 * generating. */
ggrt_exit check_narrator_options(Arena *arena, const NarratorOptions *options);

/* For `--slots`. */
ggrt_exit print_slots(Arena *arena);

typedef struct Narration {
    const char *theme, *title;
} Narration;

/* Rewrites the labels of the finished graph in `run`, which may be generated or loaded, and may
 * have no grammar. Text is drawn from `seed`. Complains if it fails. A model's failure is only
 * reported, and leaves the grammar's text. */
ggrt_exit narrate(Arena *arena, const NarratorOptions *options, ggrt_context *run, uint64_t seed,
                  Narration *narration);

#endif
