/* Writes finished graphs as text, a piece at a time. */
#ifndef GGRT_WRITER_H
#define GGRT_WRITER_H

#include "core/value/json.h"

GGRT_BEGIN_C

/* Takes the next piece of text. Returning false stops the writer for good. */
typedef struct ggrt_sink {
    bool (*take)(void *user, const char *bytes, size_t length);
    void *user;
} ggrt_sink;

/* Keeps its memory from graph to graph. */
typedef struct ggrt_writer {
    ggrt_context *space; /* its own, so that writing costs a run none of its budget */
    ggrt_sink sink;
    bool refused;     /* by the sink */
    ggrt_buffer text; /* what the sink has not had yet */

    /* For graph files. */
    struct ggrt_pair_tally *tallies; /* by node */
    uint32_t *ordinals;              /* by edge */
    struct ggrt_label_text *label_texts;
    uint64_t graphs_written;

    /* For DOT: a value before it is escaped. */
    ggrt_buffer plain;
} ggrt_writer;

/* Uses the allocator of `run`. Returns false if memory is short. */
bool ggrt_writer_open(ggrt_writer *writer, const ggrt_context *run, ggrt_sink sink);
void ggrt_writer_close(ggrt_writer *writer);

/* Each appends the graph of the last run, which must have succeeded. The end of the text waits
 * for more, or for a flush. False means that the sink refused a piece, or else that memory ran
 * out. */
bool ggrt_write_graph(ggrt_writer *writer, const ggrt_context *run);
bool ggrt_write_dot(ggrt_writer *writer, const ggrt_context *run);
bool ggrt_writer_flush(ggrt_writer *writer);

/* For the formats. */

/* Few calls to the sink, and a piece still fits the processor's cache. */
enum { GGRT_PIECE_SIZE = 1 << 17 };

static inline void ggrt_put_bytes(ggrt_writer *writer, const char *bytes, size_t length) {
    ggrt_buffer_add(writer->space, &writer->text, bytes, length);
}

GGRT_HOT void ggrt_put(ggrt_writer *writer, const char *text) {
    ggrt_put_bytes(writer, text, strlen(text));
}

void ggrt_put_whole(ggrt_writer *writer, uint64_t number);

/* For other pictures in DOT: the look of ours, and a quoted string. */
extern const char ggrt_dot_defaults[];
void ggrt_put_dot_caption(ggrt_writer *writer, const char *text);

/* Called between elements: passes on a full piece, and says whether to go on. */
static inline bool ggrt_writer_keep_up(ggrt_writer *writer) {
    return (writer->text.length < GGRT_PIECE_SIZE && !ggrt_failed(writer->space)) ||
           ggrt_writer_flush(writer);
}

GGRT_END_C

#endif
