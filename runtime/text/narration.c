#include "text/narration.h"

#include "core/value/object.h"
#include "core/value/utf8.h"
#include "ggrt/operations.h"
#include "ggrt/search.h"
#include "text/freshness.h"
#include "text/ties.h"

enum { LONGEST_ENTRY = 63, REMEMBERED_SLOTS = 16 };

const char *const ggrt_themes[GGRT_THEME_COUNT] = {
    "space_opera",   "gothic_horror", "high_fantasy",    "steampunk",        "post_apocalyptic",
    "cosmic_horror", "cyberpunk",     "dark_fairy_tale", "pirate_adventure", "eldritch_deep_sea"};

/* FNV-1a of the seed's digits. */
const char *ggrt_theme_for_seed(uint64_t seed) {
    uint64_t power = 1;
    uint32_t hash = 2166136261U;
    while (seed / power >= 10) power *= 10;
    for (; power; power /= 10) hash = (hash ^ (uint32_t)('0' + seed / power % 10)) * 16777619U;
    return ggrt_themes[hash % GGRT_THEME_COUNT];
}

/* The element that is being narrated. */
typedef struct narrated_element {
    ggrt_phrasebook book;
    ggrt_value words[4];
    ggrt_context *run;
    ggrt_teller *teller;
    const ggrt_narrator *narrator;
    ggrt_node from, to;
    ggrt_value label;
    bool is_plain; /* the node, or the edge's source */
    const char *field;
    /* So that a slot which comes twice in the label says the same twice. */
    ggrt_value slots[REMEMBERED_SLOTS], texts[REMEMBERED_SLOTS];
    size_t slot_count;
} narrated_element;

static ggrt_value label_or_none(const ggrt_context *run, ggrt_node node) {
    return node ? ggrt_node_value(run, node) : ggrt_none();
}

static ggrt_value pair_or_id(const ggrt_context *run, ggrt_value label, ggrt_node node) {
    const ggrt_value pair = ggrt_pair_of(label);
    return pair.kind != GGRT_NONE ? pair : ggrt_id(run, node);
}

/* Under it is noted whether the author described the node: see note_authorship. */
static uint64_t plain_key(const narrated_element *self, ggrt_node node) {
    return ggrt_key_with_value(self->run, ggrt_key_with_word(0, "plain"), ggrt_id(self->run, node));
}

static ggrt_value plain_fact(const narrated_element *self, ggrt_node node) {
    return ggrt_bool(ggrt_recollect(self->teller, plain_key(self, node)));
}

static ggrt_value story_fact(const ggrt_phrasebook *book, const char *name, size_t length) {
    const narrated_element *self = (const narrated_element *)book;
    ggrt_context *run = self->run;
    const ggrt_node from = self->from, to = self->to, there = to ? to : from;
    if (ggrt_spells(name, length, "label")) return self->label;
    if (ggrt_spells(name, length, "from")) return label_or_none(run, to ? from : 0);
    if (ggrt_spells(name, length, "to")) return label_or_none(run, to);
    if (ggrt_spells(name, length, "id")) return ggrt_id(run, from);
    if (ggrt_spells(name, length, "to_id")) return ggrt_id(run, there);
    if (ggrt_spells(name, length, "pair")) return pair_or_id(run, self->label, from);
    if (ggrt_spells(name, length, "group")) return ggrt_group_of(run, self->teller, from);
    if (ggrt_spells(name, length, "to_group")) return ggrt_group_of(run, self->teller, there);
    if (ggrt_spells(name, length, "plain")) return plain_fact(self, from);
    if (ggrt_spells(name, length, "to_plain")) return plain_fact(self, there);
    if (ggrt_spells(name, length, "suspect"))
        return label_or_none(run, ggrt_suspect_of(run, self->teller, self->label, from, to));
    if (ggrt_spells(name, length, "murderer")) return label_or_none(run, self->teller->murderer);
    if (ggrt_spells(name, length, "theme")) return self->narrator->prose.theme_name;
    if (ggrt_spells(name, length, "story")) return ggrt_bool(true);
    if (ggrt_spells(name, length, "field")) return ggrt_string_of(run, self->field);
    return ggrt_none();
}

/* `none` if the prose lacks the entry. `spelled` receives the name. */
static ggrt_value find_entry(const narrated_element *self, const char *prefix, const char *name,
                             size_t length, char *spelled) {
    const size_t start = strlen(prefix);
    if (start + length > LONGEST_ENTRY) return ggrt_none();
    memcpy(spelled, prefix, start);
    memcpy(spelled + start, name, length);
    spelled[start + length] = 0;
    if (self->narrator->seek) self->narrator->seek(self->narrator->user, spelled);
    return ggrt_look_up_words(&self->book, spelled, start + length);
}

/* A template's fault says what is wrong, but not where in the prose to look. */
static void blame_entry(ggrt_context *run, const char *entry) {
    const ggrt_place at = run->problem.place;
    char cause[GGRT_MESSAGE_SIZE];
    ggrt_describe_cause(&run->problem, cause, sizeof cause);
    run->problem.status = GGRT_OK;
    const ggrt_value words = ggrt_string_of(run, cause);
    ggrt_fault(run, at, "in the entry $2, $0", words, ggrt_string_of(run, entry));
}

static ggrt_value tell_entry(narrated_element *self, const char *entry, ggrt_value first,
                             const char *field, bool is_slot) {
    if (ggrt_failed(self->run)) return ggrt_none();
    const ggrt_narrator *narrator = self->narrator;
    const bool is_button =
        !strcmp(field, "link") || !strcmp(field, "repeatLink") || !strncmp(entry, "button_", 7);
    char spelled[LONGEST_ENTRY + 1];
    const ggrt_value again = find_entry(self, "again_", entry, strlen(entry), spelled);
    self->field = field;
    const ggrt_value text = ggrt_fill_afresh(self->run, &self->book, entry, first,
                                             again.kind != GGRT_NONE ? again : first,
                                             is_button ? self->from : 0, narrator->at);
    if (self->run->problem.status == GGRT_FAULT) blame_entry(self->run, entry);
    if (ggrt_failed(self->run) || (!is_slot && !text.as.object->length)) return ggrt_none();
    const ggrt_telling telling = {entry,      field,    is_slot,     is_button,
                                  self->from, self->to, self->label, text};
    return narrator->edit ? narrator->edit(narrator->user, self->run, &telling) : text;
}

static bool begins_with_theme(const char *text, size_t length) {
    for (size_t i = 0; i < GGRT_THEME_COUNT; i++)
        if (ggrt_spells(text, length, ggrt_themes[i])) return true;
    return false;
}

/* A slot is "[name]", or a placeholder "[theme:name#context]". Other text in brackets is text. */
static ggrt_value fill_slot(void *user, ggrt_value string, const char *field) {
    narrated_element *self = (narrated_element *)user;
    const char *bytes = ggrt_bytes(string.as.object), *name = bytes + 1;
    const char *last = bytes + string.as.object->length - 1;
    if (bytes[0] != '[' || strchr(bytes, ']') != last) return string;
    const bool is_placeholder =
        name[strcspn(name, ":")] && begins_with_theme(name, strcspn(name, ":"));
    if (is_placeholder) name += strcspn(name, ":") + 1;
    const size_t length = strcspn(name, is_placeholder ? "#]" : "]");
    char entry[LONGEST_ENTRY + 1];
    const ggrt_value first = find_entry(self, "", name, length, entry);
    if (first.kind == GGRT_NONE &&
        (is_placeholder || !strncmp(name, "describe_", 9) || !strncmp(name, "button_", 7)))
        return ggrt_refuse(self->run, self->narrator->at, "there is no such slot: $1", string);
    if (first.kind == GGRT_NONE ||
        (!strchr(entry, '_') && ggrt_member(self->narrator->prose.own, entry).kind == GGRT_NONE))
        return string;
    for (size_t i = 0; i < self->slot_count; i++)
        if (ggrt_equal(self->slots[i], string)) return self->texts[i];
    const ggrt_value text = tell_entry(self, entry, first, field, true);
    if (self->slot_count < REMEMBERED_SLOTS) {
        self->slots[self->slot_count] = string;
        self->texts[self->slot_count++] = text;
    }
    return text;
}

static void set_story_field(narrated_element *self, const char *key, ggrt_value value) {
    if (value.kind == GGRT_NONE) return;
    const ggrt_field field = {ggrt_string_of(self->run, key).as.object, value};
    if (!ggrt_failed(self->run))
        self->label = ggrt_record_with(self->run, self->label, &field, 1, self->narrator->at);
}

/* An entry that only the author's prose has is for a type of their own, so it fits a plain element
 * as it is. */
static ggrt_value find_authors_entry(const narrated_element *self, const char *prefix,
                                     const char *type, size_t length, char *spelled) {
    const ggrt_prose *prose = &self->narrator->prose;
    if (prose->own.kind != GGRT_RECORD) return ggrt_none();
    const ggrt_value found = find_entry(self, prefix, type, length, spelled);
    return found.kind != GGRT_NONE && ggrt_member(prose->common, spelled).kind == GGRT_NONE &&
                   ggrt_member(prose->mystery, spelled).kind == GGRT_NONE
               ? found
               : ggrt_none();
}

/* Gives a field that the label lacks, from the entry for its type, or else that for "other".
 * `prefix` is a plain element's; any other's lacks the "plain_". */
static void supply_field(narrated_element *self, const char *field, const char *prefix) {
    const ggrt_value label = self->label;
    if (!self->is_plain) prefix += strlen("plain_");
    if (ggrt_failed(self->run) || (label.kind != GGRT_RECORD && label.kind != GGRT_NONE) ||
        ggrt_member(label, field).kind != GGRT_NONE)
        return;
    char entry[LONGEST_ENTRY + 1];
    size_t length;
    const char *type = ggrt_text(ggrt_member(label, "type"), &length);
    ggrt_value first = type ? find_entry(self, prefix, type, length, entry) : ggrt_none();
    if (first.kind == GGRT_NONE && type && self->is_plain)
        first = find_authors_entry(self, prefix + strlen("plain_"), type, length, entry);
    if (first.kind == GGRT_NONE) first = find_entry(self, prefix, "other", 5, entry);
    if (first.kind != GGRT_NONE)
        set_story_field(self, field, tell_entry(self, entry, first, field, false));
}

static void name_story(narrated_element *self) {
    static const char entry[] = "story_title", field[] = "storyTitle";
    const char *type = ggrt_text(ggrt_member(self->label, "type"), NULL);
    if (!type || strcmp(type, "start") != 0) return;
    if (ggrt_member(self->label, "theme").kind == GGRT_NONE)
        set_story_field(self, "theme", self->narrator->prose.theme_name);
    const ggrt_value first = ggrt_look_up_words(&self->book, entry, sizeof entry - 1);
    if (ggrt_member(self->label, field).kind == GGRT_NONE)
        set_story_field(self, field, tell_entry(self, entry, first, field, false));
}

/* A node is plain if its author has said what it is: by a title, by text that is no slot, or by a
 * type that the prose does not know. The narrator must not make it into something else. */
static bool note_authorship(const narrated_element *self) {
    const ggrt_value label = self->label;
    char entry[LONGEST_ENTRY + 1];
    size_t length;
    const char *text = ggrt_text(ggrt_member(label, "text"), NULL);
    const char *type = ggrt_text(ggrt_member(label, "type"), &length);
    const bool is_plain =
        (label.kind != GGRT_RECORD && label.kind != GGRT_NONE) ||
        ggrt_member(label, "title").kind != GGRT_NONE ||
        (text ? text[0] != '['
              : type && find_entry(self, "title_", type, length, entry).kind == GGRT_NONE);
    if (is_plain) ggrt_note_down(self->run, self->teller, plain_key(self, self->from), 1);
    return is_plain;
}

static void narrate_label(narrated_element *self) {
    self->is_plain =
        self->to ? plain_fact(self, self->from).kind == GGRT_TRUE : note_authorship(self);
    if (!self->to) supply_field(self, "title", "plain_title_");
    self->label = ggrt_change_strings(self->run, self->label, "text", fill_slot, self);
    if (self->to) {
        supply_field(self, "link", "plain_link_");
        supply_field(self, "repeatLink", "plain_relink_");
        supply_field(self, "text", "plain_crossing_");
        supply_field(self, "repeatText", "plain_recrossing_");
        supply_field(self, "closedText", "plain_closed_");
    } else {
        supply_field(self, "text", "plain_text_");
        supply_field(self, "repeatText", "plain_repeat_");
        supply_field(self, "finishText", "plain_finish_");
        supply_field(self, "openText", "plain_open_");
        supply_field(self, "name", "plain_name_");
        supply_field(self, "description", "plain_about_");
        name_story(self);
    }
}

/* Lookups are remembered unless some of the prose can move. */
static void remember_lookups(const ggrt_context *run, ggrt_teller *teller, ggrt_phrasebook *book) {
    book->recent = teller->recent;
    book->edition = ggrt_key_with(run->runs_begun, run->version);
    for (size_t i = 0; i < book->word_count; i++) {
        const ggrt_object *words =
            book->words[i].kind == GGRT_RECORD ? book->words[i].as.object : NULL;
        if (words && !(words->flags & GGRT_FIXED)) book->recent = NULL;
        book->edition = ggrt_key_with(book->edition, (uintptr_t)words);
    }
}

static ggrt_value narrate_element(ggrt_context *run, const ggrt_narrator *narrator,
                                  ggrt_value label, ggrt_node from, ggrt_node to) {
    const ggrt_prose *prose = &narrator->prose;
    const ggrt_stream outer = ggrt_begin_text(run, "narrator", from, to);
    narrated_element self;
    self.teller = ggrt_teller_of(run);
    self.label = label;
    if (self.teller && ggrt_tie_story(run, self.teller)) {
        const bool is_mystery = self.teller->has_suspects;
        self.words[0] = prose->own;
        self.words[is_mystery ? 1 : 3] = prose->mystery;
        self.words[is_mystery ? 2 : 1] = prose->theme;
        self.words[is_mystery ? 3 : 2] = prose->common;
        self.book.fact = story_fact;
        self.book.words = self.words;
        self.book.word_count = sizeof self.words / sizeof *self.words;
        remember_lookups(run, self.teller, &self.book);
        self.run = run;
        self.narrator = narrator;
        self.from = from;
        self.to = to;
        self.slot_count = 0;
        narrate_label(&self);
    }
    ggrt_end_text(run, outer);
    return self.label;
}

ggrt_value ggrt_narrate_node(ggrt_context *run, const ggrt_narrator *narrator, ggrt_node node) {
    return narrate_element(run, narrator, ggrt_node_value(run, node), node, 0);
}

ggrt_value ggrt_narrate_edge(ggrt_context *run, const ggrt_narrator *narrator, ggrt_edge edge) {
    const ggrt_edge_slot slot = run->graph.edges[edge];
    return narrate_element(run, narrator, ggrt_edge_value(run, edge), slot.from, slot.to);
}

ggrt_value ggrt_change_strings(ggrt_context *run, ggrt_value value, const char *field,
                               ggrt_string_change *change, void *user) {
    if (value.kind == GGRT_STRING) return change(user, value, field);
    if (!ggrt_is_object(value)) return value;
    const size_t base = run->scratch.stack_count;
    bool changed = false;
    for (uint32_t i = 0; i < value.as.object->length && !ggrt_failed(run); i++) {
        const ggrt_object *key =
            value.kind == GGRT_RECORD ? ggrt_fields(value.as.object)[i].key : NULL;
        const ggrt_value old = ggrt_member_at(value, i);
        const ggrt_value member =
            ggrt_change_strings(run, old, key ? ggrt_bytes(key) : field, change, user);
        changed |= ggrt_is_object(old) && member.as.object != old.as.object;
        if (key) ggrt_push(run, ggrt_object_value(GGRT_STRING, key), 0);
        ggrt_push(run, member, 0);
    }
    if (changed && !ggrt_failed(run))
        return value.kind == GGRT_LIST ? ggrt_pop_list(run, base, 0)
                                       : ggrt_pop_record(run, base, 0);
    run->scratch.stack_count = base;
    return value;
}

/* The natives. */

static bool open_narrator(ggrt_context *run, const ggrt_value *arguments, ggrt_place at,
                          ggrt_narrator *narrator) {
    const ggrt_value library = arguments[1], own = arguments[3];
    ggrt_value name = arguments[2];
    if (name.kind == GGRT_STRING && !name.as.object->length)
        name = ggrt_string_of(run, ggrt_theme_for_seed(run->seed));
    const char *spelled = ggrt_text(name, NULL);
    const ggrt_prose prose = {
        own, ggrt_member(ggrt_member(library, "themes"), spelled ? spelled : ""),
        ggrt_member(library, "mystery"), ggrt_member(library, "common"), name};
    if (prose.theme.kind != GGRT_RECORD) ggrt_refuse(run, at, "there is no theme $1", name);
    if (own.kind != GGRT_RECORD && own.kind != GGRT_NONE)
        ggrt_refuse(run, at, "prose must be a record, not $1", own);
    narrator->prose = prose;
    narrator->at = at;
    narrator->edit = NULL;
    narrator->seek = NULL;
    return !ggrt_failed(run);
}

ggrt_value ggrt_narrated_node(ggrt_context *run, const ggrt_value *arguments, ggrt_place at) {
    ggrt_narrator narrator;
    if (!open_narrator(run, arguments, at, &narrator)) return ggrt_none();
    return ggrt_narrate_node(run, &narrator, (ggrt_node)arguments[0].as.number);
}

ggrt_value ggrt_narrated_edge(ggrt_context *run, const ggrt_value *arguments, ggrt_place at) {
    ggrt_narrator narrator;
    if (!open_narrator(run, arguments, at, &narrator)) return ggrt_none();
    return ggrt_narrate_edge(run, &narrator, (ggrt_edge)arguments[0].as.number);
}
