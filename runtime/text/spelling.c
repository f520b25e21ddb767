/* Capitals and replacements. */
#include "core/value/object.h"
#include "core/value/utf8.h"
#include "ggrt/text.h"

/* Small letters whose capitals are as long in UTF-8: Latin, Greek and Cyrillic. */
static const struct {
    uint16_t first, last, step, capital;
} small_letters[] = {{'a', 'z', 1, 'A'},       {0xE0, 0xF6, 1, 0xC0},    {0xF8, 0xFE, 1, 0xD8},
                     {0xFF, 0xFF, 1, 0x178},   {0x101, 0x12F, 2, 0x100}, {0x133, 0x137, 2, 0x132},
                     {0x13A, 0x148, 2, 0x139}, {0x14B, 0x177, 2, 0x14A}, {0x17A, 0x17E, 2, 0x179},
                     {0x3AC, 0x3AC, 1, 0x386}, {0x3AD, 0x3AF, 1, 0x388}, {0x3B1, 0x3C1, 1, 0x391},
                     {0x3C3, 0x3CB, 1, 0x3A3}, {0x3CC, 0x3CC, 1, 0x38C}, {0x3CD, 0x3CE, 1, 0x38E},
                     {0x430, 0x44F, 1, 0x410}, {0x450, 0x45F, 1, 0x400}};

static uint32_t capital_of(uint32_t code) {
    for (size_t i = 0; i < sizeof small_letters / sizeof *small_letters; i++) {
        const uint32_t offset = code - small_letters[i].first;
        if (code >= small_letters[i].first && code <= small_letters[i].last &&
            offset % small_letters[i].step == 0)
            return small_letters[i].capital + offset;
    }
    return code;
}

/* Punctuation and spaces, which come before a word's first letter. */
static bool is_before_word(uint32_t code) {
    if (code >= 0x80) return code < 0xC0 || (code >= 0x2000 && code < 0x2070);
    return !(code >= '0' && code <= '9') && !((code | 0x20) >= 'a' && (code | 0x20) <= 'z');
}

static ggrt_value with_capitals(ggrt_context *run, const ggrt_object *old, bool every_word,
                                ggrt_place at) {
    ggrt_object *string = ggrt_draft(run, GGRT_STRING, old->length, at);
    if (!string) return ggrt_none();
    char *next = ggrt_draft_bytes(string), *end = next + old->length;
    memcpy(next, ggrt_bytes(old), old->length);
    for (bool begins_word = true; next < end && (begins_word || every_word);) {
        uint32_t code = 0;
        const size_t size = ggrt_utf8_decode(next, (size_t)(end - next), &code);
        if (begins_word) ggrt_utf8_encode(capital_of(code), next);
        begins_word = code <= ' ' || code == '-' || (begins_word && is_before_word(code));
        next += size;
    }
    return ggrt_seal_string(run, string, at);
}

ggrt_value ggrt_capitalize(ggrt_context *run, ggrt_value x, ggrt_place at) {
    if (x.kind != GGRT_STRING)
        return ggrt_refuse(run, at, "`capitalize` needs a string, not $1", x);
    return with_capitals(run, x.as.object, false, at);
}

ggrt_value ggrt_capitalize_all(ggrt_context *run, ggrt_value x, ggrt_place at) {
    if (x.kind != GGRT_STRING)
        return ggrt_refuse(run, at, "`capitalize_all` needs a string, not $1", x);
    return with_capitals(run, x.as.object, true, at);
}

ggrt_value ggrt_replace(ggrt_context *run, ggrt_value x, ggrt_value old, ggrt_value with,
                        ggrt_place at) {
    const ggrt_value wrong = x.kind != GGRT_STRING ? x : old.kind != GGRT_STRING ? old : with;
    if (wrong.kind != GGRT_STRING)
        return ggrt_refuse(run, at, "`replace` needs strings, not $1", wrong);
    const size_t sought = old.as.object->length;
    if (!sought) return ggrt_refuse(run, at, "`replace` cannot look for $1", old);
    ggrt_buffer *made = &run->scratch.text;
    const char *next = ggrt_bytes(x.as.object), *end = next + x.as.object->length;
    made->length = 0;
    while (next < end && made->length <= GGRT_MAX_WRITTEN && !ggrt_stopped(run)) {
        if ((size_t)(end - next) >= sought && !memcmp(next, ggrt_bytes(old.as.object), sought)) {
            ggrt_buffer_add(run, made, ggrt_bytes(with.as.object), with.as.object->length);
            next += sought;
        } else {
            ggrt_buffer_add(run, made, next++, 1);
        }
    }
    return ggrt_failed(run) ? ggrt_none() : ggrt_make_string(run, made->bytes, made->length, at);
}
