/* Error messages and exit codes, for generated programs and for ggc. */
#ifndef GGRT_COMPLAIN_H
#define GGRT_COMPLAIN_H

#include "ggrt/platform.h"

GGRT_BEGIN_C

typedef enum ggrt_exit {
    GGRT_EXIT_DONE,
    GGRT_EXIT_BAD_INPUT, /* a grammar or a graph file */
    GGRT_EXIT_BAD_USAGE,
    GGRT_EXIT_REJECTED,
    GGRT_EXIT_FAULT /* also a limit, the machine's included: memory, a disk, a missing tool */
} ggrt_exit;

#if defined(__MINGW32__) && !defined(__clang__) /* whose `printf` means Microsoft's of C89 */
#define GGRT_PRINTF_LIKE(index) __attribute__((format(gnu_printf, index, (index) + 1)))
#elif GGRT_GNU
#define GGRT_PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))
#else
#define GGRT_PRINTF_LIKE(index)
#endif

/* Prints a line "error: ..." on standard error, and returns `code`. */
GGRT_PRINTF_LIKE(2) ggrt_exit ggrt_complain(ggrt_exit code, const char *format, ...);

/* "unknown KIND `NAME`", then the suggestion, or if that is NULL where the names are listed. */
ggrt_exit ggrt_complain_unknown(const char *program, const char *kind, const char *name,
                                const char *suggestion);

ggrt_exit ggrt_complain_of_memory(void);

/* Flushes standard output, after text that went through stdio. */
ggrt_exit ggrt_finish_printing(void);

/* The start of something that a user typed, short enough for a message. */
typedef struct ggrt_excerpt {
    char text[72];
} ggrt_excerpt;

ggrt_excerpt ggrt_excerpt_of(const char *text);

GGRT_END_C

#endif
