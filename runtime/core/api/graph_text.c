/* Graph files, to and from a host's memory. */
#include "core/engine/report.h"
#include "core/engine/run.h"
#include "io/graph_reader.h"
#include "io/writer.h"

ggrt_status ggrt_read_input(ggrt_context *run, const char *json, size_t length) {
    if (!ggrt_may_change(run)) return run->problem.status;
    ggrt_position position;
    const ggrt_status status = ggrt_read_graph(run, json ? json : "", json ? length : 0, &position);
    if (status != GGRT_BAD_INPUT) return status;
    ggrt_say(run, " (line ");
    ggrt_say_value(run, ggrt_number((double)position.line));
    ggrt_say(run, ", column ");
    ggrt_say_value(run, ggrt_number((double)position.column));
    ggrt_say(run, ")");
    return status;
}

static bool keep_json_piece(void *user, const char *bytes, size_t length) {
    ggrt_context *run = (ggrt_context *)user;
    ggrt_buffer_add(run, &run->graph_json, bytes, length);
    return !ggrt_failed(run);
}

const char *ggrt_graph_json(ggrt_context *run, size_t *length) {
    if (length) *length = 0;
    if (!ggrt_may_change(run)) return NULL;
    if (!ggrt_has_finished(run)) {
        ggrt_refuse_call(run, "there is no finished graph to write", ggrt_none());
        return NULL;
    }
    const ggrt_sink sink = {keep_json_piece, run};
    ggrt_writer writer;
    run->graph_json.length = 0;
    if (!ggrt_writer_open(&writer, run, sink) || !ggrt_write_graph(&writer, run) ||
        !ggrt_writer_flush(&writer))
        ggrt_raise(run, GGRT_NO_MEMORY, 0, "out of memory while writing the graph", ggrt_none(),
                   ggrt_none());
    ggrt_writer_close(&writer);
    if (ggrt_report(run) != GGRT_OK) return NULL;
    run->graph_json.bytes[run->graph_json.length] = 0;
    if (length) *length = run->graph_json.length;
    return run->graph_json.bytes;
}
