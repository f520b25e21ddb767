#include "base/values.h"

#include "core/value/json.h"

bool next_member(MemberCursor *member) {
    if (member->of.kind < GGRT_LIST || member->number == member->of.as.object->length) return false;
    member->key = ggrt_value_key(&member->of, member->number);
    member->value = *ggrt_value_item(&member->of, member->number++);
    member->text = ggrt_value_text(&member->value);
    return true;
}

bool lists_text(ggrt_value list, const char *text) {
    EACH_MEMBER (item, list)
        if (item.text && !strcmp(item.text, text)) return true;
    return false;
}

const char *excerpt_of_value(Arena *arena, ggrt_value value, size_t room) {
    char *text = arena_alloc(arena, room);
    ggrt_describe(value, text, room);
    return text;
}
