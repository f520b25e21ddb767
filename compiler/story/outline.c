#include "story/outline.h"

#include <stdio.h>

#include "core/value/json.h"

static bool take(ggrt_json_reader *reader, char byte) {
    bool is_next = ggrt_json_peek(reader) == byte;
    reader->next += is_next;
    return is_next;
}

static bool refuse(ggrt_json_reader *reader, const char *error) {
    ggrt_json_peek(reader);
    reader->error = ggrt_json_slip(reader, error);
    return false;
}

/* Moves to the next member of a list or object. False at its end, and on failure. */
static bool has_more(ggrt_json_reader *reader, char closer, bool is_first) {
    if (reader->error || ggrt_failed(reader->run) || take(reader, closer)) return false;
    if (is_first) return true;
    if (!take(reader, ','))
        return refuse(reader, closer == ']' ? "expected `,` or `]`" : "expected `,` or `}`");
    return ggrt_json_peek(reader) != closer || refuse(reader, "JSON allows no trailing comma");
}

static const char *read_key(ggrt_json_reader *reader) {
    ggrt_value key;
    bool read = ggrt_json_peek(reader) == '"' ? ggrt_json_read(reader, &key)
                                              : refuse(reader, "expected a key in double quotes");
    return read && (take(reader, ':') || refuse(reader, "expected `:` after the key"))
               ? ggrt_text(key, NULL)
               : NULL;
}

/* `reader` is at an object that is known to be well formed. */
static const char *seed_as_written(Arena *arena, ggrt_json_reader reader) {
    const char *seed = NULL;
    take(&reader, '{');
    for (bool is_first = true; has_more(&reader, '}', is_first); is_first = false) {
        const char *key = read_key(&reader);
        ggrt_json_peek(&reader);
        const char *start = reader.next;
        ggrt_value value;
        if (key && ggrt_json_read(&reader, &value) && value.kind == GGRT_NUMBER &&
            strcmp(key, "seed") == 0)
            seed = arena_text(arena, start, (size_t)(reader.next - start));
    }
    return seed;
}

static void read_member(Arena *arena, ggrt_json_reader *reader, Outline *outline) {
    Member member = {.key = read_key(reader)};
    if (!member.key) return;
    if (strcmp(member.key, "nodes") == 0 && !member_named(outline, "irVersion")->key)
        outline->is_graph = true;
    const size_t holders = outline->is_graph ? GGRT_MOST_HOLDERS : 0;
    ggrt_json_reader before = *reader;
    member.is_list = take(reader, '[');
    if (!member.is_list) ggrt_json_read_holder(reader, holders, &member.value);
    while (member.is_list && has_more(reader, ']', !member.items.count)) {
        ggrt_value item;
        if (ggrt_json_read_holder(reader, holders, &item)) VEC_PUSH(arena, member.items, item);
    }
    if (member.value.kind == GGRT_RECORD && !holders && strcmp(member.key, "meta") == 0)
        outline->seed = seed_as_written(arena, before);
    VEC_PUSH(arena, outline->members, member);
}

ggrt_exit read_outline(Arena *arena, ggrt_context *space, const char *text, size_t length,
                       Outline *outline) {
    ggrt_json_reader reader = ggrt_json_open(space, text, length);
    const char *start = reader.next;
    ggrt_value other;
    if (ggrt_json_peek(&reader) < 0) {
        reader.error = "the file is empty";
    } else if (take(&reader, '{')) {
        while (has_more(&reader, '}', !outline->members.count))
            read_member(arena, &reader, outline);
    } else if (ggrt_json_read(&reader, &other)) {
        reader.next = start;
        reader.error = "expected a graph or a Story IR, each of which is a JSON object";
    }
    if (ggrt_failed(space)) return ggrt_complain_of_memory();
    if (!reader.error && ggrt_json_peek(&reader) >= 0)
        reader.error = "unexpected text after the object; a file holds one story or graph";
    if (!reader.error) return GGRT_EXIT_DONE;
    size_t line, column;
    ggrt_json_locate(&reader, reader.next, &line, &column);
    fprintf(stderr, "%s:%zu:%zu: error: %s\n", outline->name, line, column, reader.error);
    return GGRT_EXIT_BAD_INPUT;
}

const Member *member_named(const Outline *outline, const char *key) {
    static const Member missing = {0};
    const Member *found = &missing;
    VEC_EACH (member, outline->members)
        if (strcmp(member->key, key) == 0) found = member;
    return found;
}
