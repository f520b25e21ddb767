#include "tools/graphviz.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tools/process.h"

FILE *open_temporary_file(void) {
    FILE *file = tmpfile();
    if (!file) ggrt_complain(GGRT_EXIT_FAULT, "cannot make a temporary file: %s", strerror(errno));
    return file;
}

/* Graphviz does not notice a failed write, so the picture passes through ggc. */
ggrt_exit run_graphviz(Arena *arena, const char *format, int dot, ggrt_output *output) {
    lseek(dot, 0, SEEK_SET);
    Process graphviz = {.file = "dot", .input = dot};
    VEC_PUSH(arena, graphviz.words, "dot");
    VEC_PUSH(arena, graphviz.words, arena_format(arena, "-T%s", format));
    char *picture;
    size_t length;
    int code = process_capture(arena, graphviz, &picture, &length);
    process_obey_signal();
    if (code < 0)
        ggrt_complain(GGRT_EXIT_FAULT,
                      "%s needs Graphviz, but `dot` cannot be run: %s; install graphviz, or use "
                      "-f dot",
                      format, strerror(errno));
    else if (code > 0)
        ggrt_complain(GGRT_EXIT_FAULT, "Graphviz's `dot` failed, with exit code %d", code);
    bool drawn =
        code == 0 && ggrt_output_write(output, picture, length) && ggrt_output_commit(output);
    free(picture);
    return drawn ? GGRT_EXIT_DONE : GGRT_EXIT_FAULT;
}
