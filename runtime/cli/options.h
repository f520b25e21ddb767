/* The command line of a generated program. */
#ifndef GGRT_OPTIONS_H
#define GGRT_OPTIONS_H

#include "cli/arguments.h"
#include "io/writer.h"

GGRT_BEGIN_C

typedef enum ggrt_generator_option {
    GGRT_OPTION_SEED,
    GGRT_OPTION_COUNT,
    GGRT_OPTION_JOBS,
    GGRT_OPTION_SET,
    GGRT_OPTION_INPUT,
    GGRT_OPTION_OUTPUT,
    GGRT_OPTION_FORMAT,
    GGRT_OPTION_EVIDENCE,
    GGRT_OPTION_LIMIT,
    GGRT_OPTION_STAGE,
    GGRT_OPTION_VERBOSE,
    GGRT_OPTION_MAX_STEPS,
    GGRT_OPTION_MAX_MEMORY,
    GGRT_OPTION_RELEASE,
    GGRT_OPTION_HELP,
    GGRT_GENERATOR_OPTION_COUNT
} ggrt_generator_option;

extern const ggrt_option ggrt_generator_options[GGRT_GENERATOR_OPTION_COUNT];

typedef enum ggrt_content {
    GGRT_AS_JSON,
    GGRT_AS_DOT,
    GGRT_AS_SAVE,
    GGRT_AS_EVIDENCE,
    GGRT_AS_NOTHING,
    /* Those of a map. */
    GGRT_AS_MAP_TEXT,
    GGRT_AS_MAP_PNG,
    GGRT_AS_MAP_TILED
} ggrt_content;

typedef struct ggrt_format {
    const char *name;            /* also an extension */
    const char *other_extension; /* or NULL */
    ggrt_content content;
    bool drawn; /* by Graphviz from the DOT, so only `ggc run` has it */
} ggrt_format;

static inline bool ggrt_shows_map(const ggrt_format *format) {
    return format->content > GGRT_AS_NOTHING;
}

/* How a program makes and writes its maps. A grammar with no map reaches none of that code. */
typedef struct ggrt_map_service ggrt_map_service;
struct ggrt_map_service {
    const struct ggrt_map *(*make)(ggrt_context *run);
    bool (*write)(const ggrt_map_service *service, ggrt_content content, ggrt_writer *writer,
                  const ggrt_context *run, const struct ggrt_map *map);
    const struct ggrt_tiled_files *beside; /* or NULL */
};

typedef struct ggrt_request {
    const char *program;
    const ggrt_map_service *maps; /* NULL if the grammar has no map */
    char *const *words;           /* each context reads its parameters from them */
    bool help, release;
    bool seeded, counted;
    uint64_t seed, count, jobs;
    const char *input, *output; /* NULL and "-" by default */
    const ggrt_format *format;
    bool format_given; /* by -f */
    bool evidence;
    bool limited;
    uint64_t limit;
    const char *stage;
    int verbosity;
    ggrt_options budget;
} ggrt_request;

/* As ggrt_parse_number, but the 0 before a point may be left out, as people do when they type. */
size_t ggrt_parse_typed_number(const char *text, size_t length, double *number);

/* Decimal digits, or hexadecimal ones after 0x. */
bool ggrt_parse_digits(const char *text, uint64_t *number);
/* The same, or a JSON number such as 1e6, where a double is exact. */
bool ggrt_parse_whole(const char *text, uint64_t *number);

/* Checks all that does not depend on the grammar. Complains if it returns false. */
bool ggrt_read_request(ggrt_request *request, const char *program, char *const *words);

/* Its words, from the first. */
ggrt_arguments ggrt_arguments_of_request(const ggrt_request *request);

/* Settles the format, which a map can change, and checks the rest. Complains if it returns false.
 */
bool ggrt_settle_format(ggrt_request *request, bool has_map);

/* The format that the extension names, or NULL. */
const ggrt_format *ggrt_format_for_path(const char *path);

/* Complains of a word that belongs to no option. */
ggrt_exit ggrt_refuse_operand(const char *word);

/* Gives a context the request's parameters, limit, stage and evidence. Complains if it fails. */
ggrt_exit ggrt_apply_request(const ggrt_request *request, ggrt_context *run);

void ggrt_print_help(const char *program, const ggrt_grammar *grammar, bool has_map);

GGRT_END_C

#endif
