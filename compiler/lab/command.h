/* What `ggc lab` and its subcommands read from the command line. */
#ifndef GGC_LAB_COMMAND_H
#define GGC_LAB_COMMAND_H

#include "lab/lab.h"
#include "tools/command_line.h"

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
    Arena *arena;
    StudyRequest study;
    Words operands;
    const char *output;
    uint64_t jobs, shard, shards;
    bool fresh, quiet;
    VEC(GivenOption) own_options; /* those that `ggc lab` itself lacks, in the order given */
} LabRequest;

/* For `ggc lab` or any of its subcommands. */
ggrt_exit read_lab_request(Arena *arena, const Command *command, char **words, LabRequest *request,
                           bool *wants_help);

/* Opens the study or grammar at `path`, to write where the request says. Close the lab either way.
 */
ggrt_exit open_requested_lab(LabRequest *request, const char *path, Lab *lab);

#endif
