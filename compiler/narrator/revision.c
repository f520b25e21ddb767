#include "narrator/revision.h"

#include <stdio.h>

#include "core/value/object.h"
#include "ggrt/search.h"
#include "text/ties.h"

static const char INSTRUCTIONS[] =
    "You write interactive fiction, in the second person and the present tense. You are given one "
    "piece of a story and a draft of it. Write it afresh and better. Keep every name, object and "
    "fact of the draft, since other pieces rely on them, and add no exit, item or clue. Reply with "
    "the text alone: no preamble, no quotation marks around it, no Markdown.";

/* A riddle and its answers have to agree word for word. Names are what other texts refer to.
 * Nobody sees the button of a roll. */
static bool is_for_model(const ggrt_telling *telling) {
    const char *type = ggrt_field_text(&telling->label, "type");
    if (telling->is_button && type && !strcmp(type, "consequence")) return false;
    if (!telling->is_slot) return !strcmp(telling->field, "text");
    return strcmp(telling->entry, "describe_puzzle_intro") != 0 &&
           strcmp(telling->entry, "button_answer") != 0;
}

/* False if the place has that button already. */
static bool claim_button(Revision *revision, ggrt_node place, const char *text) {
    const char *key = arena_format(revision->arena, "%u %s", place, text);
    return table_add_name(revision->arena, &revision->buttons, key);
}

static const char *prompt_for(const Revision *revision, const ggrt_telling *telling) {
    const char *about = "Part of the story.";
    VEC_EACH (slot, revision->slots)
        if (!strcmp(slot->name, telling->entry)) about = slot->about;
    const ggrt_value place =
        telling->to ? ggrt_node_value(revision->run, telling->from) : telling->label;
    const char *title = ggrt_field_text(&place, "title");
    return arena_format(revision->arena,
                        "Theme: %s\nPlace: %s\nSlot: %s\nPurpose: %s\nForm: %s\nDraft: %s",
                        revision->theme, title ? title : "unnamed", telling->entry, about,
                        telling->is_button ? "a button of two to eight words, on one line"
                                           : "prose of about the draft's length",
                        ggrt_bytes(telling->text.as.object));
}

ggrt_value note_draft(void *user, ggrt_context *run, const ggrt_telling *telling) {
    Revision *revision = user;
    const ggrt_object *text = telling->text.as.object;
    const ggrt_node place = telling->is_button ? telling->from : 0;
    if (place) claim_button(revision, place, ggrt_bytes(text));
    if (!is_for_model(telling) || !text->length) return telling->text;
    /* A copy, so that its address tells it from every other string. */
    const ggrt_value copy = ggrt_make_string(run, ggrt_bytes(text), text->length, 0);
    const Question question = {.prompt = prompt_for(revision, telling)};
    VEC_PUSH(revision->arena, revision->questions, question);
    VEC_PUSH(revision->arena, revision->drafts, (Draft){copy.as.object, place});
    return copy;
}

static ggrt_value revised_text(void *user, ggrt_value string, const char *field) {
    const Revision *revision = user;
    (void)field;
    const void *draft = string.as.object;
    const char *reply = table_find(&revision->revised, (const void *)&draft, sizeof draft);
    return reply ? ggrt_make_string(revision->run, reply, strlen(reply), 0) : string;
}

void revise_labels(Revision *revision, const NarratorSettings *settings, ggrt_label first) {
    ggrt_context *run = revision->run;
    Arena *arena = revision->arena;
    size_t unfit = 0;
    ask_model(arena, settings, INSTRUCTIONS, revision->questions.items, revision->questions.count);
    for (size_t i = 0; i < revision->drafts.count; i++) {
        const Draft draft = revision->drafts.items[i];
        const char *reply = revision->questions.items[i].reply;
        const void *address = draft.text;
        if (!reply || !strcmp(reply, ggrt_bytes(draft.text))) continue;
        if (draft.place && (strchr(reply, '\n') || !claim_button(revision, draft.place, reply)))
            unfit++;
        else
            *table_slot(arena, &revision->revised, (const void *)&address, sizeof address) =
                (void *)reply;
    }
    if (unfit)
        fprintf(stderr,
                "warning: %zu of the model's buttons took several lines or repeated a neighbour, "
                "and keep the grammar's words\n",
                unfit);
    for (ggrt_label label = first; label < run->labels.count; label++)
        run->labels.values[label] =
            ggrt_change_strings(run, run->labels.values[label], "", revised_text, revision);
}
