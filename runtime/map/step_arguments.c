/* Reads and checks the arguments of a map's steps. */
#include "core/value/object.h"
#include "core/value/utf8.h"
#include "map/draft.h"

int32_t ggrt_map_whole(ggrt_map_draft *draft, ggrt_value given, const char *name, int32_t low,
                       int32_t high, int32_t otherwise, ggrt_place at) {
    int64_t whole;
    if (given.kind == GGRT_NONE) return otherwise;
    if (ggrt_as_whole(given, &whole) && whole >= low && whole <= high) return (int32_t)whole;
    ggrt_map_fail(draft, GGRT_FAULT, at, "`%s` must be a whole number from %d to %d, not %v", name,
                  (int)low, (int)high, given);
    return low;
}

bool ggrt_map_flag(ggrt_map_draft *draft, ggrt_value given, const char *name, bool otherwise,
                   ggrt_place at) {
    if (given.kind == GGRT_NONE) return otherwise;
    if (given.kind != GGRT_TRUE && given.kind != GGRT_FALSE)
        ggrt_map_fail(draft, GGRT_FAULT, at, "`%s` must be true or false, not %v", name, given);
    return given.kind == GGRT_TRUE;
}

uint32_t ggrt_map_share(ggrt_map_draft *draft, ggrt_value given, const char *name,
                        uint32_t otherwise, ggrt_place at) {
    if (given.kind == GGRT_NONE) return otherwise * GGRT_WHOLE_SHARE / 100;
    if (given.kind == GGRT_NUMBER && given.as.number >= 0 && given.as.number <= 1)
        return (uint32_t)(given.as.number * GGRT_WHOLE_SHARE);
    ggrt_map_fail(draft, GGRT_FAULT, at, "`%s` must be a number from 0 to 1, not %v", name, given);
    return 0;
}

void ggrt_map_read_glyph(ggrt_map_draft *draft, ggrt_value given, const char **glyph,
                         ggrt_place at) {
    if (given.kind == GGRT_NONE) return;
    size_t length;
    uint32_t code_point = 0;
    const char *text = ggrt_text(given, &length);
    const bool is_one = text && length && ggrt_utf8_decode(text, length, &code_point) == length;
    if (is_one && code_point >= ' ' && (code_point < 0x7f || code_point >= 0xa0))
        *glyph = text;
    else
        ggrt_refuse(draft->run, at, "a `glyph` must be one printable character, not $1", given);
}

void ggrt_map_read_color(ggrt_map_draft *draft, ggrt_value given, uint32_t *color, ggrt_place at) {
    static const char digits[] = "0123456789abcdef0123456789ABCDEF";
    if (given.kind == GGRT_NONE) return;
    size_t length;
    const char *text = ggrt_text(given, &length);
    bool is_color = text && (length == 7 || length == 4) && text[0] == '#';
    *color = 0;
    for (size_t i = 0; is_color && i < 6; i++) {
        const char *digit = strchr(digits, text[1 + (length == 7 ? i : i / 2)]);
        is_color = digit && *digit;
        if (digit) *color = *color << 4 | (uint32_t)((digit - digits) % 16);
    }
    if (!is_color)
        ggrt_refuse(draft->run, at, "a `color` must be like \"#4a6741\" or \"#fc0\", not $1",
                    given);
}
