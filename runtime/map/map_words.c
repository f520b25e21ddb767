/* A map's trace, its log and its failures. */
#include <stdarg.h>

#include "core/engine/step.h"
#include "core/value/json.h"
#include "core/value/object.h"
#include "core/value/utf8.h"
#include "map/plan.h"

enum { SHOWN_VALUE_SIZE = 81, MOST_LOGGED_BYTES = 1 << 16 };

const char ggrt_map_failed[] = "";

static void add_words(ggrt_map_draft *draft, const char *bytes, size_t length) {
    const size_t used = strlen(draft->line);
    ggrt_utf8_copy_line(draft->line + used, sizeof draft->line - used, bytes, length);
}

static void add_text_words(ggrt_map_draft *draft, const char *text) {
    add_words(draft, text, strlen(text));
}

static void add_value_words(ggrt_map_draft *draft, ggrt_value value) {
    char text[SHOWN_VALUE_SIZE];
    add_words(draft, text, ggrt_describe(value, text, sizeof text));
}

static void add_room_words(ggrt_map_draft *draft, uint32_t room) {
    const ggrt_node node = draft->rooms[room].node;
    const char *name = ggrt_node_input_name(draft->run, node);
    const char *type = ggrt_label_name(ggrt_node_label(draft->run, node));
    add_text_words(draft, "room ");
    if (name)
        add_text_words(draft, name);
    else
        add_value_words(draft, ggrt_number((double)ggrt_node_id(draft->run, node)));
    if (!type || strcmp(type, "room") == 0) return;
    add_text_words(draft, " (");
    add_text_words(draft, type);
    add_text_words(draft, ")");
}

static void write_map_line(ggrt_map_draft *draft, const char *format, va_list values) {
    draft->line[0] = 0;
    for (const char *mark; (mark = strchr(format, '%')) != NULL; format = mark + 2) {
        add_words(draft, format, (size_t)(mark - format));
        switch (mark[1]) {
        case 's': add_text_words(draft, va_arg(values, const char *)); break;
        case 'd': add_value_words(draft, ggrt_number(va_arg(values, int))); break;
        case 'v': add_value_words(draft, va_arg(values, ggrt_value)); break;
        default: add_room_words(draft, va_arg(values, uint32_t)); break;
        }
    }
    add_text_words(draft, format);
}

static void show_map_line(ggrt_map_draft *draft) {
    if (!ggrt_map_is_traced(draft)) return;
    ggrt_event event = ggrt_event_here(draft->run, GGRT_NOTED);
    event.text = draft->line;
    draft->run->observer.notify(draft->run->observer.user, draft->run, &event);
}

/* The last line, which says why a map was rejected, is kept however long the log is. */
static void log_map_line(ggrt_map_draft *draft, bool is_last) {
    ggrt_context *run = draft->run;
    show_map_line(draft);
    if (!run->evidence) return;
    if (draft->log.length > MOST_LOGGED_BYTES && !is_last) {
        draft->lines_left_out++;
        return;
    }
    const ggrt_heap_mark mark = ggrt_heap_here(&run->heap);
    const ggrt_value line = ggrt_string_of(run, draft->line);
    if (draft->log.length) ggrt_buffer_add(run, &draft->log, ",", 1);
    if (!ggrt_failed(run)) ggrt_write_json(run, &draft->log, line);
    ggrt_heap_rewind(&run->heap, mark);
}

void ggrt_map_trace(ggrt_map_draft *draft, const char *format, ...) {
    if (!ggrt_map_is_traced(draft) || ggrt_failed(draft->run)) return;
    va_list values;
    va_start(values, format);
    write_map_line(draft, format, values);
    va_end(values);
    show_map_line(draft);
}

void ggrt_map_log(ggrt_map_draft *draft, const char *format, ...) {
    if ((!ggrt_map_is_traced(draft) && !draft->run->evidence) || ggrt_failed(draft->run)) return;
    va_list values;
    va_start(values, format);
    write_map_line(draft, format, values);
    va_end(values);
    log_map_line(draft, false);
}

bool ggrt_map_fail(ggrt_map_draft *draft, ggrt_status status, ggrt_place at, const char *format,
                   ...) {
    if (ggrt_failed(draft->run)) return false;
    va_list values;
    va_start(values, format);
    write_map_line(draft, format, values);
    va_end(values);
    if (status == GGRT_REJECTED) log_map_line(draft, true);
    ggrt_raise(draft->run, status, at, ggrt_map_failed, ggrt_none(), ggrt_none());
    return false;
}
