/* Walks a command line: `--name value`, `--name=value`, `-n value`, `-nvalue`, `-vv` and `--`.
 * Unlike getopt_long it takes no abbreviations, which each new option could break. */
#ifndef GGRT_ARGUMENTS_H
#define GGRT_ARGUMENTS_H

#include <stdbool.h>
#include <stddef.h>

#include "cli/complain.h"

GGRT_BEGIN_C

typedef struct ggrt_option {
    char letter;       /* or 0 */
    const char *name;  /* with its dashes */
    const char *value; /* what the help calls it; NULL if the option takes none */
    const char *help;
} ggrt_option;

typedef struct ggrt_arguments {
    const char *program; /* how to ask for its help */
    const ggrt_option *options;
    size_t option_count;
    char *const *next;
    const char *letters; /* what is left of a word like -vv */
    bool only_operands;
    const char *value; /* of the last option, or the last operand */
} ggrt_arguments;

/* `words` ends with NULL, and does not begin with the program's name. */
ggrt_arguments ggrt_arguments_of(const char *program, char *const *words,
                                 const ggrt_option *options, size_t option_count);

enum { GGRT_NO_ARGUMENT = -1, GGRT_OPERAND = -2, GGRT_BAD_ARGUMENT = -3 };

/* An option's index, or one of the above. A bad argument has been complained of. */
int ggrt_next_argument(ggrt_arguments *arguments);

/* For `--help`. */
void ggrt_print_options(const ggrt_option *options, size_t option_count);

GGRT_END_C

#endif
