/* Text that grows in an arena. All zero but `arena` is empty. */
#ifndef GGC_BASE_OUT_H
#define GGC_BASE_OUT_H

#include <stdbool.h>
#include <string.h>

#include "base/arena.h"

typedef struct Out {
    Arena *arena;
    char *bytes; /* with a 0 after them, once there are any */
    size_t length, capacity;
} Out;

void out_grow(Out *out, size_t more);

static inline void out_bytes(Out *out, const char *bytes, size_t length) {
    if (out->length + length >= out->capacity) out_grow(out, length);
    memcpy(out->bytes + out->length, bytes, length);
    out->length += length;
}

static inline void out_add(Out *out, const char *text) {
    out_bytes(out, text, strlen(text));
}

static inline void out_byte(Out *out, char byte) {
    out_bytes(out, &byte, 1);
}

static inline const char *out_text(const Out *out) {
    return out->length ? out->bytes : "";
}

void out_join(Out *out, const char *const *texts);
/* Adds each of its arguments, which are strings. */
#define OUT(out, ...) out_join(out, (const char *const[]){__VA_ARGS__, NULL})

PRINTF_LIKE(2) void out_format(Out *out, const char *format, ...);

void out_truncate(Out *out, size_t length);
void out_repeat(Out *out, char byte, size_t count);

/* As JSON has it. */
void out_number(Out *out, double number);
/* With no exponent, which no story format reads. */
void out_decimal(Out *out, double number);

/* In quotes. `<` is escaped too if the text is `for_html`, so that it cannot end a script. */
void out_json_string(Out *out, const char *text, size_t length, bool for_html);

#endif
