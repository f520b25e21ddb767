#include "cli/complain.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

ggrt_exit ggrt_complain(ggrt_exit code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return code;
}

ggrt_exit ggrt_complain_unknown(const char *program, const char *kind, const char *name,
                                const char *suggestion) {
    ggrt_excerpt shown = ggrt_excerpt_of(name);
    if (suggestion)
        return ggrt_complain(GGRT_EXIT_BAD_USAGE, "unknown %s `%s`; did you mean `%s`?", kind,
                             shown.text, suggestion);
    return ggrt_complain(GGRT_EXIT_BAD_USAGE, "unknown %s `%s`; see `%s --help`", kind, shown.text,
                         program);
}

ggrt_exit ggrt_complain_of_memory(void) {
    return ggrt_complain(GGRT_EXIT_FAULT, "out of memory");
}

ggrt_exit ggrt_finish_printing(void) {
    if (fflush(stdout) == 0 && !ferror(stdout)) return GGRT_EXIT_DONE;
    return ggrt_complain(GGRT_EXIT_FAULT, "cannot write standard output: %s", strerror(errno));
}

ggrt_excerpt ggrt_excerpt_of(const char *text) {
    ggrt_excerpt excerpt;
    size_t length = strlen(text), room = sizeof excerpt.text - sizeof "...";
    int kept = (int)(length < room ? length : room);
    while (kept && (text[kept] & 0xc0) == 0x80) kept--; /* not inside a character */
    snprintf(excerpt.text, sizeof excerpt.text, "%.*s%s", kept, text, text[kept] ? "..." : "");
    return excerpt;
}
