#include "story/lines.h"

#include "core/value/utf8.h"

static bool ends_line(uint32_t character) {
    return character == '\n' || character == '\r' || character == 0x85 || character == 0x2028 ||
           character == 0x2029;
}

static bool is_control(uint32_t character) {
    return character < ' ' || (character >= 0x7f && character < 0xa0) || character == 0xfeff ||
           character == 0xfffe || character == 0xffff;
}

static bool is_space(uint32_t character) {
    return character == ' ' || character == 0xa0 || character == 0x1680 ||
           (character >= 0x2000 && character <= 0x200a) || character == 0x202f ||
           character == 0x205f || character == 0x3000;
}

static bool is_tidy_ascii(const char *text) {
    const char *at = text;
    while (*at >= ' ' && *at <= '~') at++;
    return !*at && at > text && text[0] != ' ' && at[-1] != ' ';
}

/* A paragraph ends with "\n\n". `flat` makes every break a space. */
static const char *tidied(Arena *arena, const char *text, bool flat) {
    if (is_tidy_ascii(text)) return text;
    size_t left = strlen(text), breaks = 0;
    char *start = arena_alloc(arena, left + 1), *end = start, *solid_end = start;
    for (size_t size; left; text += size, left -= size) {
        uint32_t character;
        size = ggrt_utf8_decode(text, left, &character);
        if (ends_line(character)) {
            breaks += character != '\r' || text[1] != '\n';
            end = solid_end;
        } else if (is_control(character) || is_space(character)) {
            if (breaks || end == start) continue;
            end = is_space(character) ? stpncpy(end, text, size) : stpncpy(end, " ", 1);
        } else {
            if (breaks && end != start) end = stpcpy(end, flat ? " " : breaks > 1 ? "\n\n" : "\n");
            solid_end = end = stpncpy(end, text, size);
            breaks = 0;
        }
    }
    *solid_end = 0;
    return start;
}

Strings paragraphs_of(Arena *arena, const char *text) {
    Strings paragraphs = {0};
    text = tidied(arena, text, false);
    for (const char *gap; (gap = strstr(text, "\n\n")); text = gap + 2)
        VEC_PUSH(arena, paragraphs, arena_text(arena, text, (size_t)(gap - text)));
    if (*text) VEC_PUSH(arena, paragraphs, text);
    return paragraphs;
}

const char *one_line(Arena *arena, const char *text, const char *otherwise) {
    text = text ? tidied(arena, text, true) : "";
    return *text ? text : otherwise;
}
