#include "syntax/source.h"

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "core/value/utf8.h"
#include "syntax/built_in.h"

/* Room for the most rules that a grammar may have, written out one by one. */
enum { MAX_FILE_SIZE = 32 << 20 };

uint32_t span_line(Span span) {
    size_t low = 0, high = span.source->line_starts.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (span.source->line_starts.items[middle] <= span.begin)
            low = middle;
        else
            high = middle;
    }
    return (uint32_t)low + 1;
}

static bool ends_line(char byte) {
    return byte == '\n' || byte == '\r';
}

Span span_whole_line(Span span) {
    const Source *source = span.source;
    uint32_t line = span_line(span);
    uint32_t begin = source->line_starts.items[line - 1];
    uint32_t end =
        line < source->line_starts.count ? source->line_starts.items[line] : source->length;
    while (end > begin && ends_line(source->text[end - 1])) end--;
    return (Span){source, begin, end};
}

const BuiltInFile *find_built_in(const char *path) {
    for (size_t i = 0; i < BUILT_IN_FILE_COUNT; i++)
        if (!strcmp(BUILT_IN_FILES[i].path, path)) return &BUILT_IN_FILES[i];
    return NULL;
}

static const char *copy_built_in(Arena *arena, Source *source) {
    const BuiltInFile *file = find_built_in(source->path);
    if (!file) return "ggc has no such file built in";
    source->text = memcpy(arena_alloc(arena, file->length + 2), file->text, file->length);
    source->length = (uint32_t)file->length;
    return NULL;
}

/* Returns why it failed, or NULL. The file may be a pipe, so its size is not asked for. */
static const char *read_text(Arena *arena, Source *source) {
    FILE *file = fopen(source->path, "rb");
    if (!file) return strerror(errno);
    size_t length = 0;
    for (size_t room = 16 << 10; length <= MAX_FILE_SIZE; room *= 2) {
        char *text = arena_alloc(arena, room + 2);
        if (length) memcpy(text, source->text, length);
        source->text = text;
        length += fread(text + length, 1, room + 1 - length, file);
        if (length <= room) break;
    }
    const char *why = ferror(file) ? strerror(errno) : NULL;
    fclose(file);
    source->length = (uint32_t)length;
    return length > MAX_FILE_SIZE ? "it is larger than the limit of 32 MiB" : why;
}

static bool is_utf16(const Source *source) {
    const char *text = source->text;
    return source->length >= 2 &&
           (!memcmp(text, "\xff\xfe", 2) || !memcmp(text, "\xfe\xff", 2) || !text[0] != !text[1]);
}

static void find_lines(Arena *arena, Source *source) {
    const char *text = source->text;
    VEC_PUSH(arena, source->line_starts, 0);
    for (uint32_t i = 0; i < source->length; i++)
        if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n'))
            VEC_PUSH(arena, source->line_starts, i + 1);
}

const Source *source_of_text(Arena *arena, const char *path, const char *text) {
    Source *source = ARENA_NEW(arena, Source);
    *source = (Source){.path = path, .text = text, .length = (uint32_t)strlen(text)};
    find_lines(arena, source);
    return source;
}

const Source *source_read(Arena *arena, const char *path, const char **why, Span *where) {
    Source *source = ARENA_NEW(arena, Source);
    source->path = path;
    *why = (is_built_in(path) ? copy_built_in : read_text)(arena, source);
    if (!*why && is_utf16(source)) *why = "it is in UTF-16; save it as UTF-8";
    if (*why) return NULL;

    if (!strncmp(source->text, "\xef\xbb\xbf", 3)) {
        source->text += 3;
        source->length -= 3;
    }
    find_lines(arena, source);
    const char *text = source->text;
    uint32_t valid = (uint32_t)ggrt_utf8_valid(text, source->length);
    if (valid < source->length) {
        *where = (Span){source, valid, valid + 1};
        *why = arena_format(arena, "the byte 0x%02X is not valid UTF-8; save the file as UTF-8",
                            (unsigned char)text[valid]);
    }
    return source;
}
