#include "tools/graphviz.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/options.h"
#include "cli/suggest.h"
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

bool refuse_as_picture(const char *path) {
    const ggrt_format *format = ggrt_format_for_path(path);
    if (format && format->content == GGRT_AS_DOT) return false;
    ggrt_complain(GGRT_EXIT_BAD_USAGE,
                  "--output names a picture (.svg, .png, .pdf or .dot), not `%s`; "
                  "the report goes to standard output",
                  ggrt_excerpt_of(path).text);
    return true;
}

static bool write_to_output(void *output, const char *bytes, size_t length) {
    return ggrt_output_write(output, bytes, length);
}

static ggrt_exit write_dot(const ggrt_context *run, DotWriter *write, const void *subject,
                           ggrt_output *output) {
    ggrt_writer writer;
    if (!ggrt_writer_open(&writer, run, (ggrt_sink){write_to_output, output}))
        return ggrt_complain_of_memory();
    const bool written = write(&writer, subject) && ggrt_writer_flush(&writer);
    const bool refused = writer.refused;
    ggrt_writer_close(&writer);
    return written ? GGRT_EXIT_DONE : refused ? GGRT_EXIT_FAULT : ggrt_complain_of_memory();
}

ggrt_exit save_picture(Arena *arena, const char *path, const ggrt_context *run, DotWriter *write,
                       const void *subject) {
    const ggrt_format *format = ggrt_format_for_path(path);
    ggrt_output output;
    ggrt_exit code = ggrt_output_open(&output, path) ? GGRT_EXIT_DONE : GGRT_EXIT_FAULT;
    FILE *file = !code && format->drawn ? open_temporary_file() : NULL;
    if (file) {
        ggrt_output dot = {.name = "a temporary file", .descriptor = fileno(file)};
        code = write_dot(run, write, subject, &dot);
        if (!code) code = run_graphviz(arena, format->name, dot.descriptor, &output);
        fclose(file);
    } else if (!code) {
        code = format->drawn ? GGRT_EXIT_FAULT : write_dot(run, write, subject, &output);
        if (!code && !ggrt_output_commit(&output)) code = GGRT_EXIT_FAULT;
    }
    ggrt_output_release(&output);
    return code;
}
