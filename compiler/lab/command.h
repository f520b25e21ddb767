/* What `ggc lab` and its subcommands read from the command line. */
#ifndef GGC_LAB_COMMAND_H
#define GGC_LAB_COMMAND_H

#include "lab/study.h"

// clang-format off
#define JOBS_OPTION {'j', "--jobs", "N", "use N threads (default: one a core)"}
#define FOLDER_OPTIONS \
    {'o', "--output", "DIR", "the folder for the results; the same command resumes a run"}, \
    JOBS_OPTION, \
    {0, "--fresh", NULL, "replace whatever results the folder holds"}, \
    {'q', "--quiet", NULL, "print only errors"}, \
    HELP_OPTION
// clang-format on

typedef struct LabRequest {
    StudyRequest study;
    Words operands;
    const char *output;
    uint64_t jobs, shard, shards;
    bool fresh, quiet;
} LabRequest;

/* `option` is as from ggrt_next_argument, among the options of LAB_COMMAND. */
ggrt_exit take_lab_option(Arena *arena, int option, const char *value, LabRequest *request);

#endif
