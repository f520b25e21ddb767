#include "story/wording.h"

#include <ctype.h>

#include "core/value/number.h"
#include "story/lines.h"
#include "story/script.h"

const char *spelling_of(Arena *arena, const ggrt_value *value) {
    if (value->kind == GGRT_NUMBER) {
        char digits[GGRT_NUMBER_SIZE];
        return arena_text(arena, digits, ggrt_format_number(value->as.number, digits));
    }
    const char *text = ggrt_value_text(value);
    size_t length = ggrt_value_length(value);
    if (!text || strlen(text) == length) return text;
    char *copy = arena_text(arena, text, length);
    for (size_t i = 0; i < length; i++)
        if (!copy[i]) copy[i] = ' ';
    return copy;
}

const char *field_of(Arena *arena, const ggrt_value *label, const char *key) {
    return spelling_of(arena, ggrt_value_field(label, key));
}

static const char *either(const char *text, const char *otherwise) {
    return text ? text : otherwise;
}

/* Leaves out a part that is NULL or that repeats another; NULL if none is left. */
static const char *joined(Arena *arena, const char *const *parts, size_t count, const char *gap) {
    const char *whole = NULL;
    for (size_t i = 0; i < count; i++) {
        bool is_new = parts[i] && *parts[i];
        for (size_t j = 0; j < i; j++) is_new &= !same_text(parts[i], parts[j]);
        if (is_new) whole = whole ? arena_format(arena, "%s%s%s", whole, gap, parts[i]) : parts[i];
    }
    return whole;
}

#define JOINED(arena, gap, ...)                                                                    \
    joined(arena, (const char *const[]){__VA_ARGS__},                                              \
           sizeof((const char *const[]){__VA_ARGS__}) / sizeof(const char *), gap)

/* What the first visit tells of these is not true of the second. */
static const char *stock_repeat(const char *type) {
    static const char *const types[] = {"key", "potion", "secret", "door", NULL};
    static const char *const texts[] = {
        "There is nothing more to take here.", "You have had all the good of this place.",
        "There is nothing more to learn here.", "You stand at the door again."};
    int which = place_among(type, types);
    return which < 0 ? NULL : texts[which];
}

void word_passage(Arena *arena, Passage *passage, const ggrt_value *label) {
    const char *text =
        JOINED(arena, "\n\n", field_of(arena, label, "text"), field_of(arena, label, "secretText"));
    const char *anchor = field_of(arena, label, "anchorText");
    passage->title = one_line(
        arena, either(field_of(arena, label, "title"), spelling_of(arena, label)), "Somewhere");
    passage->text = new_text(arena, either(JOINED(arena, "\n\n", text, anchor), ""));
    passage->text->repeat = either(field_of(arena, label, "repeatText"),
                                   either(stock_repeat(passage->type), anchor ? text : NULL));
    passage->status = field_of(arena, label, "status");
}

/* "the red keycard", for `gives: "red_keycard"`. */
static const char *name_of_gift(Arena *arena, const char *pair) {
    if (isdigit((unsigned char)*pair) || !*pair) return NULL;
    char *name = arena_format(arena, "the %s", pair);
    for (char *gap = name; (gap = strchr(gap, '_'));) *gap = ' ';
    return name;
}

void word_item(Arena *arena, Item *item, const ggrt_value *key_label) {
    const char *pair = item->variable->ref, *type = field_of(arena, key_label, "type");
    const ggrt_value *own = ggrt_value_field(ggrt_value_field(key_label, "items"), pair);
    /* The name and text of any other node are those of a place. */
    const bool is_gift = !same_text(type, "key") && !same_text(type, "secret");
    if (own->kind == GGRT_RECORD || is_gift) key_label = own;
    item->name = one_line(
        arena,
        either(field_of(arena, key_label, "name"), is_gift ? name_of_gift(arena, pair) : NULL),
        "a key");
    const char *description =
        either(field_of(arena, key_label, "knowText"), field_of(arena, key_label, "description"));
    item->description = new_text(arena, either(description, field_of(arena, key_label, "text")));
    item->take_text = new_text(arena, either(field_of(arena, key_label, "learnText"),
                                             arena_format(arena, "You now have %s.", item->name)));
}

bool leads_back(const char *edge_type) {
    static const char *const types[] = {"backtrack", "return", "retreat", NULL};
    return place_among(edge_type, types) >= 0;
}

/* Crossing a lock tells of opening it, which happens only once. */
void word_link(Arena *arena, Link *link, const ggrt_value *label, const ggrt_value *source_label,
               bool needs_key) {
    const ggrt_value *prereq = ggrt_value_field(label, "prereq");
    const char *caption = either(field_of(arena, label, "link"), field_of(arena, prereq, "link"));
    link->link_text =
        new_text(arena, either(caption, leads_back(link->type) ? "Go back" : CONTINUE_CAPTION));

    const char *leverage =
        either(field_of(arena, label, "leverageText"), field_of(arena, prereq, "recognition"));
    const char *confrontation = field_of(arena, label, "confrontText");
    const char *note = field_of(arena, label, "noteText");
    const char *own = field_of(arena, label, "text");
    link->text = new_text(arena, JOINED(arena, leverage || note ? "\n\n" : " ",
                                        field_of(arena, label, "before"), leverage,
                                        same_text(confrontation, caption) ? NULL : confrontation,
                                        field_of(arena, label, "prefaceText"),
                                        field_of(arena, prereq, "after"), own, note));

    if (link->text) link->text->repeat = field_of(arena, label, "repeatText");

    const char *closed =
        either(field_of(arena, label, "closedText"), field_of(arena, label, "lockedText"));
    if (needs_key && (leverage || field_of(arena, prereq, "after"))) {
        link->link_text->repeat = either(field_of(arena, label, "repeatLink"), "Go on");
        if (link->text)
            link->text->repeat = either(either(field_of(arena, source_label, "openText"), own), "");
        closed = JOINED(arena, " ", field_of(arena, source_label, "evasionText"), closed);
    }
    /* A door's description says why it is shut; a room's does not. */
    if (needs_key && same_text(field_of(arena, source_label, "type"), "door"))
        closed = either(closed, field_of(arena, source_label, "text"));
    link->closed_text = new_text(arena, closed);
}
