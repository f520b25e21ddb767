#include "text/templates.h"

#include "core/value/json.h"
#include "core/value/object.h"
#include "core/value/utf8.h"
#include "ggrt/operations.h"

typedef struct template_filler {
    ggrt_context *run;
    ggrt_teller *teller;
    const ggrt_phrasebook *book;
    ggrt_place at;
} template_filler;

/* What a reference stands for. */
typedef struct template_referent {
    ggrt_value value;
    bool is_plain; /* a fact, or finished text: braces in it mean nothing */
} template_referent;

static ggrt_value without_opening_capital(ggrt_context *run, ggrt_value x, ggrt_place at) {
    const char *bytes = ggrt_bytes(x.as.object);
    if (strncmp(bytes, "The ", 4) != 0 && strncmp(bytes, "A ", 2) != 0 &&
        strncmp(bytes, "An ", 3) != 0)
        return x;
    ggrt_object *string = ggrt_draft(run, GGRT_STRING, x.as.object->length, at);
    if (!string) return ggrt_none();
    memcpy(ggrt_draft_bytes(string), bytes, string->length);
    ggrt_draft_bytes(string)[0] = (char)(bytes[0] ^ 0x20);
    return ggrt_seal_string(run, string, at);
}

/* Capitals for all but the small words inside it, and spaces for underscores. */
static ggrt_value as_heading(ggrt_context *run, ggrt_value x, ggrt_place at) {
    static const char *const small_words[] = {" A ", " And ", " In ", " Of ", " On ", " The "};
    const ggrt_value spaced = ggrt_replace(run, x, ggrt_make_string(run, "_", 1, at),
                                           ggrt_make_string(run, " ", 1, at), at);
    const ggrt_value heading = ggrt_capitalize_all(run, spaced, at);
    if (heading.kind != GGRT_STRING) return heading;
    /* Nothing else has seen the string yet. */
    char *bytes = ggrt_draft_bytes((ggrt_object *)heading.as.object);
    for (size_t i = 0; i < sizeof small_words / sizeof *small_words; i++)
        for (char *found = bytes; (found = strstr(found, small_words[i])) != NULL;)
            *++found ^= 0x20;
    return heading;
}

static const struct {
    const char *name;
    ggrt_value (*apply)(ggrt_context *run, ggrt_value x, ggrt_place at);
} template_modifiers[] = {
    {"a", ggrt_with_article}, {"cap", ggrt_capitalize},         {"caps", ggrt_capitalize_all},
    {"ed", ggrt_past},        {"first_s", ggrt_plural_first},   {"heading", as_heading},
    {"lower", ggrt_lower},    {"mid", without_opening_capital}, {"s", ggrt_plural},
    {"upper", ggrt_upper}};

static ggrt_value search_words(const ggrt_phrasebook *book, const char *name, size_t length) {
    ggrt_value found = ggrt_none();
    for (size_t i = 0; i < book->word_count && found.kind == GGRT_NONE; i++)
        if (book->words[i].kind == GGRT_RECORD)
            found = ggrt_find_field(book->words[i].as.object, name, length);
    return found;
}

ggrt_value ggrt_look_up_words(const ggrt_phrasebook *book, const char *name, size_t length) {
    if (!book->recent) return search_words(book, name, length);
    const uint64_t key = ggrt_stream_for(name, length, book->edition).state;
    ggrt_recent_entry *entry = &book->recent[key % GGRT_RECENT_ENTRIES];
    if (entry->key != key) {
        entry->key = key;
        entry->value = search_words(book, name, length);
    }
    return entry->value;
}

static void refuse_part(const template_filler *f, const char *cause, const char *begin,
                        size_t length) {
    if (!ggrt_failed(f->run))
        ggrt_refuse(f->run, f->at, cause, ggrt_make_string(f->run, begin, length, f->at));
}

static size_t name_length(const char *name) {
    return strcspn(name, "{}[].|");
}

static void read_reference(const template_filler *f, const char **next, template_referent *found);
static void write_referent(const template_filler *f, template_referent *referent);

/* Reads from a `{` past its `}`. */
static void read_braces(const template_filler *f, const char **next, template_referent *found) {
    const char *begin = (*next)++;
    read_reference(f, next, found);
    if (**next == '}')
        ++*next;
    else
        refuse_part(f, "a template has a malformed reference at $1", begin, strlen(begin));
}

/* A template that is one reference and nothing else stands for what that does. */
static bool is_template_alias(const template_referent *referent) {
    if (referent->is_plain || referent->value.kind != GGRT_STRING) return false;
    const ggrt_object *text = referent->value.as.object;
    const char *bytes = ggrt_bytes(text);
    return bytes[0] == '{' && bytes[1] != '{' && strcspn(bytes, "}") + 1 == text->length;
}

/* Follows aliases, and with `deals` takes an item from each list on the way. */
static void settle_referent(const template_filler *f, template_referent *referent, bool deals) {
    const uint32_t depth = f->teller->depth;
    while (!ggrt_failed(f->run)) {
        if (deals && referent->value.kind == GGRT_LIST) {
            referent->value =
                ggrt_deal_item(f->run, referent->value, ggrt_next(&f->run->draws), f->at);
        } else if (is_template_alias(referent) && ggrt_deepen_text(f->run, f->teller, f->at)) {
            const char *next = ggrt_bytes(referent->value.as.object);
            read_braces(f, &next, referent);
        } else {
            break;
        }
    }
    f->teller->depth = depth;
    /* An entry that YAML leaves empty is null, which is no word. */
    if (ggrt_failed(f->run) || referent->value.kind == GGRT_NULL) referent->value = ggrt_none();
}

/* Makes it a plain string, unless it is `none`. */
static void spell_referent(const template_filler *f, template_referent *referent) {
    ggrt_buffer *filled = &f->teller->filled;
    settle_referent(f, referent, true);
    if (referent->value.kind == GGRT_NONE ||
        (referent->is_plain && referent->value.kind == GGRT_STRING))
        return;
    const size_t base = filled->length;
    write_referent(f, referent);
    referent->value = ggrt_failed(f->run) ? ggrt_none()
                                          : ggrt_make_string(f->run, filled->bytes + base,
                                                             filled->length - base, f->at);
    referent->is_plain = true;
    filled->length = base;
}

static void take_member(const template_filler *f, template_referent *referent, const char *name,
                        size_t length) {
    settle_referent(f, referent, true);
    if (referent->value.kind == GGRT_RECORD) {
        referent->value = ggrt_find_field(referent->value.as.object, name, length);
        return;
    }
    for (size_t i = 0; i < sizeof template_modifiers / sizeof *template_modifiers; i++) {
        if (!ggrt_spells(name, length, template_modifiers[i].name)) continue;
        spell_referent(f, referent);
        if (referent->value.kind == GGRT_STRING)
            referent->value = template_modifiers[i].apply(f->run, referent->value, f->at);
        return;
    }
    referent->value = ggrt_none();
}

/* The list's length keeps two lists from being dealt in step. */
static ggrt_value item_for_key(const template_filler *f, ggrt_value list, const char *key,
                               size_t length) {
    const uint64_t seed = f->run->seed + list.as.object->length;
    return ggrt_deal_item(f->run, list, ggrt_stream_for(key, length, seed).state, f->at);
}

/* For `{once: LIST, then: OTHER}`: keys get the list's items until those run out. */
static ggrt_value item_once(const template_filler *f, ggrt_value whole, ggrt_value once,
                            const char *key, size_t length) {
    template_referent list = {once, false};
    settle_referent(f, &list, false);
    if (list.value.kind != GGRT_LIST) return ggrt_none();
    const uint64_t counter = ggrt_key_of_list(f->run, f->teller, list.value.as.object);
    const uint64_t turn_key = ggrt_stream_for(key, length, counter).state;
    uint64_t turn = ggrt_recollect(f->teller, turn_key);
    if (!turn) {
        turn = ggrt_recollect(f->teller, counter) + 1;
        ggrt_note_down(f->run, f->teller, counter, turn);
        ggrt_note_down(f->run, f->teller, turn_key, turn);
    }
    return turn <= list.value.as.object->length ? item_for_key(f, list.value, key, length)
                                                : ggrt_member(whole, "then");
}

static void take_by_key(const template_filler *f, template_referent *referent,
                        template_referent *key) {
    spell_referent(f, key);
    settle_referent(f, referent, false);
    const ggrt_value whole = referent->value;
    size_t length = 4;
    const char *spelled = key->value.kind == GGRT_STRING ? ggrt_text(key->value, &length) : "none";
    referent->value = ggrt_none();
    if (whole.kind == GGRT_LIST) {
        referent->value = item_for_key(f, whole, spelled, length);
    } else if (whole.kind == GGRT_RECORD) {
        const ggrt_value once = ggrt_member(whole, "once");
        referent->value = once.kind != GGRT_NONE
                              ? item_once(f, whole, once, spelled, length)
                              : ggrt_find_field(whole.as.object, spelled, length);
        if (referent->value.kind == GGRT_NONE) referent->value = ggrt_member(whole, "_");
    }
}

static void read_path(const template_filler *f, const char **next, template_referent *found) {
    size_t length = name_length(*next);
    found->value = f->book->fact(f->book, *next, length);
    found->is_plain = found->value.kind != GGRT_NONE;
    if (!found->is_plain) found->value = ggrt_look_up_words(f->book, *next, length);
    *next += length;
    while ((**next == '.' || **next == '[') && !ggrt_failed(f->run)) {
        if (*(*next)++ == '.') {
            length = name_length(*next);
            take_member(f, found, *next, length);
            *next += length;
        } else {
            template_referent key;
            read_reference(f, next, &key);
            if (**next != ']') refuse_part(f, "a template lacks a `]` at $1", *next, strlen(*next));
            *next += **next == ']';
            take_by_key(f, found, &key);
        }
    }
}

/* Paths with `|` between them: the first that is there. */
static void read_reference(const template_filler *f, const char **next, template_referent *found) {
    found->value = ggrt_none();
    found->is_plain = false;
    if (!ggrt_deepen_text(f->run, f->teller, f->at)) return;
    read_path(f, next, found);
    while (**next == '|' && !ggrt_failed(f->run)) {
        settle_referent(f, found, false);
        if (found->value.kind != GGRT_NONE) break;
        ++*next;
        read_path(f, next, found);
    }
    f->teller->depth--;
    if (**next != '|') return;
    for (size_t open = 0; **next && **next != '}' && (open || **next != ']'); ++*next)
        open += **next == '[' ? 1 : **next == ']' ? (size_t)-1 : 0;
}

static void write_template(const template_filler *f, const ggrt_object *text) {
    ggrt_buffer *filled = &f->teller->filled;
    const char *next = ggrt_bytes(text), *end = next + text->length;
    while (next < end && !ggrt_failed(f->run)) {
        const char *begin = next;
        if (*next != '{' || next[1] == '{') {
            const bool is_doubled = (*next == '{' || *next == '}') && next[1] == *next;
            const size_t length = is_doubled ? 1 : 1 + strcspn(next + 1, "{}");
            ggrt_buffer_add(f->run, filled, next, length);
            next += length + is_doubled;
            continue;
        }
        template_referent referent;
        read_braces(f, &next, &referent);
        settle_referent(f, &referent, true);
        if (referent.value.kind == GGRT_NONE || referent.value.kind == GGRT_RECORD)
            refuse_part(f, "a template has no text for $1", begin, (size_t)(next - begin));
        else
            write_referent(f, &referent);
        if (filled->length > GGRT_MAX_WRITTEN) ggrt_pass_limit(f->run, f->at, ggrt_too_large);
    }
}

/* For one that is settled, and is not `none`. */
static void write_referent(const template_filler *f, template_referent *referent) {
    const ggrt_value value = referent->value;
    if (value.kind != GGRT_STRING) {
        ggrt_write_json(f->run, &f->teller->filled, value);
    } else if (referent->is_plain) {
        ggrt_buffer_add(f->run, &f->teller->filled, ggrt_bytes(value.as.object),
                        value.as.object->length);
    } else if (ggrt_deepen_text(f->run, f->teller, f->at)) {
        write_template(f, value.as.object);
        f->teller->depth--;
    }
}

ggrt_value ggrt_fill_from(ggrt_context *run, const ggrt_phrasebook *book, ggrt_value text,
                          ggrt_place at) {
    const template_filler f = {run, ggrt_teller_of(run), book, at};
    template_referent referent = {text, false};
    if (!f.teller || !ggrt_buffer_room(run, &f.teller->filled, 0)) return ggrt_none();
    settle_referent(&f, &referent, true);
    if (referent.value.kind == GGRT_NONE || referent.value.kind == GGRT_RECORD)
        return ggrt_refuse(run, at, "a template has no text for $1", text);
    spell_referent(&f, &referent);
    return referent.value;
}

typedef struct record_phrasebook {
    ggrt_phrasebook book;
    ggrt_value facts;
} record_phrasebook;

static ggrt_value fact_in_record(const ggrt_phrasebook *self, const char *name, size_t length) {
    const ggrt_value facts = ((const record_phrasebook *)self)->facts;
    return facts.kind == GGRT_RECORD ? ggrt_find_field(facts.as.object, name, length) : ggrt_none();
}

ggrt_value ggrt_fill(ggrt_context *run, ggrt_value text, ggrt_value words, ggrt_value facts,
                     ggrt_place at) {
    const record_phrasebook book = {{fact_in_record, &words, 1, NULL, 0}, facts};
    if (words.kind != GGRT_RECORD)
        return ggrt_refuse(run, at, "`fill` needs a record of words, not $1", words);
    if (facts.kind != GGRT_RECORD && facts.kind != GGRT_NONE)
        return ggrt_refuse(run, at, "`fill` needs a record of facts, not $1", facts);
    return ggrt_fill_from(run, &book.book, text, at);
}
