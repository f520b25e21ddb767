/* The narrator's options, once they are understood. */
#ifndef GGC_NARRATOR_SETTINGS_H
#define GGC_NARRATOR_SETTINGS_H

#include "narrator/narrator.h"
#include "tools/process.h"

#define KEY_VARIABLE "GGC_API_KEY"

enum { MOST_PARALLEL = 64 };

typedef enum NarratorMode { MODE_GRAMMAR, MODE_PLACEHOLDER, MODE_COMMAND, MODE_HTTP } NarratorMode;

typedef struct NarratorSettings {
    NarratorMode mode;
    const char *theme, *prose; /* NULL if not given */
    const char *command_line;
    Words command;
    const char *url;     /* of the endpoint itself */
    const char *model;   /* NULL leaves it to the server */
    const char *key;     /* NULL if there is none */
    ggrt_value sampling; /* further fields for an http request, or `none` */
    long timeout_ms;
    int retries, parallel;
} NarratorSettings;

/* Complains if it fails. */
ggrt_exit read_narrator_settings(Arena *arena, const NarratorOptions *options,
                                 NarratorSettings *settings);

#endif
