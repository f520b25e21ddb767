#include "io/writer.h"

#include "core/value/number.h"

bool ggrt_writer_open(ggrt_writer *writer, const ggrt_context *run, ggrt_sink sink) {
    ggrt_options options = {run->memory.reallocate, run->memory.user, 0, UINT64_MAX};
    memset(writer, 0, sizeof *writer);
    writer->sink = sink;
    writer->space = ggrt_new(NULL, &options);
    return writer->space != NULL;
}

void ggrt_writer_close(ggrt_writer *writer) {
    if (!writer->space) return;
    GGRT_RELEASE(writer->space, writer->text.bytes);
    GGRT_RELEASE(writer->space, writer->tallies);
    GGRT_RELEASE(writer->space, writer->ordinals);
    GGRT_RELEASE(writer->space, writer->label_texts);
    GGRT_RELEASE(writer->space, writer->plain.bytes);
    ggrt_free(writer->space);
    writer->space = NULL;
}

bool ggrt_writer_flush(ggrt_writer *writer) {
    ggrt_buffer *text = &writer->text;
    if (writer->refused || ggrt_failed(writer->space)) return false;
    if (text->length && !writer->sink.take(writer->sink.user, text->bytes, text->length)) {
        writer->refused = true;
        return false;
    }
    text->length = 0;
    return true;
}

void ggrt_put_whole(ggrt_writer *writer, uint64_t number) {
    char *room = ggrt_buffer_room(writer->space, &writer->text, GGRT_NUMBER_SIZE);
    if (room) writer->text.length += ggrt_format_whole(number, room);
}
