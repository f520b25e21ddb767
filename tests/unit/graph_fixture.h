/* What the tests of graph files and DOT share: a grammar with no rules, whose graph is its input.
 */
#ifndef GRAPH_FIXTURE_H
#define GRAPH_FIXTURE_H

#include <stdio.h>

#include "io/graph_reader.h"
#include "io/writer.h"
#include "value_fixture.h"

static inline void do_nothing(ggrt_context *context) {
    (void)context;
}

static const ggrt_value no_labels[GGRT_UNLABELLED + 1];

static const ggrt_grammar idle_grammar = {
    .abi = GGRT_ABI,
    .name = "idle",
    .digest = "0",
    .version = "0",
    .release = "0",
    .labels = no_labels,
    .label_count = GGRT_UNLABELLED + 1,
    .sizes = {.class_words = 1},
    .start = do_nothing,
    .program = do_nothing,
};

static ggrt_writer writer;

/* What the sink has had, with a 0 after it. */
static char *written;
static size_t written_length, pieces, largest_piece;

static inline bool collect_piece(void *user, const char *bytes, size_t length) {
    (void)user;
    written = realloc(written, written_length + length + 1);
    memcpy(written + written_length, bytes, length);
    written_length += length;
    written[written_length] = '\0';
    pieces++;
    if (length > largest_piece) largest_piece = length;
    return true;
}

static inline void open_idle_run(void) {
    allocations = refuse_from = 0;
    run = ggrt_new(&idle_grammar, &(ggrt_options){.reallocate = counting_allocator});
    cr_assert_not_null(run);
    cr_assert(ggrt_writer_open(&writer, run, (ggrt_sink){collect_piece, NULL}));
}

static inline void close_idle_run(void) {
    ggrt_writer_close(&writer);
    close_run();
    free(written);
    written = NULL;
}

#define GRAPH_SUITE(name) TestSuite(name, .init = open_idle_run, .fini = close_idle_run)

/* "" or "line:column: error". The text is copied so that ASan sees an overrun or a kept pointer. */
static inline const char *read_graph(const char *text, size_t length) {
    static char result[GGRT_MESSAGE_SIZE + 64];
    char *copy = memcpy(malloc(length + !length), text, length);
    ggrt_position position;
    result[0] = '\0';
    if (ggrt_read_graph(run, copy, length, &position) != GGRT_OK)
        snprintf(result, sizeof result, "%zu:%zu: %s", position.line, position.column,
                 ggrt_error(run));
    free(copy);
    return result;
}

static inline void load_graph(const char *text) {
    const char *error = read_graph(text, strlen(text));
    REQUIRE(!*error, "%s in %.300s", error, text);
    REQUIRE(ggrt_generate(run, 7) == GGRT_OK, "%s", ggrt_error(run));
}

static inline const char *write_with(bool (*format)(ggrt_writer *, const ggrt_context *)) {
    written_length = pieces = largest_piece = 0;
    REQUIRE(format(&writer, run) && ggrt_writer_flush(&writer), "the writer failed");
    return written;
}

/* The text with ' for ", which is easier to read in C. It lasts until the next call. */
static inline const char *quoted(const char *text) {
    static char result[1024];
    REQUIRE(strlen(text) < sizeof result, "the text is too long");
    snprintf(result, sizeof result, "%s", text);
    for (char *mark = result; (mark = strchr(mark, '\''));) *mark = '"';
    return result;
}

#define EXPECT_PART(text, part)                                                                    \
    cr_expect(strstr(text, quoted(part)), "no %s in %s", quoted(part), text)

#endif
