/* Reading the runtime's values: labels, and data from JSON or YAML. */
#ifndef GGC_BASE_VALUES_H
#define GGC_BASE_VALUES_H

#include "base/arena.h"
#include "ggrt.h"

typedef VEC(ggrt_value) ValueList;

static inline bool field_is_true(const ggrt_value *record, const char *key) {
    return ggrt_value_field(record, key)->kind == GGRT_TRUE;
}

/* "" if the field is no string. */
static inline const char *text_at(ggrt_value record, const char *key) {
    const char *text = ggrt_field_text(&record, key);
    return text ? text : "";
}

/* A loop over a list's items or a record's values; over nothing, for any other value. */
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is declared here.
#define EACH_MEMBER(item, whole) for (MemberCursor item = {.of = (whole)}; next_member(&item);)
// NOLINTEND(bugprone-macro-parentheses)

typedef struct MemberCursor {
    ggrt_value of, value;
    const char *key, *text; /* NULL if there is none */
    size_t number;          /* from 1 */
} MemberCursor;

bool next_member(MemberCursor *member);
bool lists_text(ggrt_value list, const char *text);

/* For a message: as JSON, cut short to fewer than `room` bytes. */
const char *excerpt_of_value(Arena *arena, ggrt_value value, size_t room);

#endif
