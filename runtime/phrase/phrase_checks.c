/* Validates a reply. Each check gives the name of the flaw that it finds, or NULL. */
#include "core/value/utf8.h"
#include "phrase/phraser.h"

/* ---- The type ------------------------------------------------------------------------------- */

static bool is_exactly(const ggrt_value *value, const char *text) {
    const char *own = ggrt_value_text(value);
    return own && ggrt_spells(own, ggrt_value_length(value), text);
}

static const char *flaw_in_type(const ggrt_value *reply, const char *request_id) {
    const ggrt_value *cited = ggrt_value_field(reply, "citedFactIds");
    const ggrt_value *echo = ggrt_value_field(reply, "requestId");
    const bool echoes = echo->kind != GGRT_NONE;
    const bool acts = ggrt_value_field(reply, "proposedAction")->kind != GGRT_NONE;
    if (!ggrt_field_text(reply, "text") || cited->kind != GGRT_LIST) return "wrong_type";
    for (size_t i = 0; i < ggrt_value_length(cited); i++)
        if (ggrt_value_item(cited, i)->kind != GGRT_STRING) return "wrong_type";
    if (ggrt_value_length(reply) != (size_t)2 + echoes + acts) return "unknown_field";
    return echoes && !is_exactly(echo, request_id) ? "wrong_request_id" : NULL;
}

/* ---- Words ---------------------------------------------------------------------------------- */

static bool is_ascii_capital(uint32_t code) {
    return code >= 'A' && code <= 'Z';
}

static bool is_ascii_digit(uint32_t code) {
    return code >= '0' && code <= '9';
}

/* Beyond ASCII, all but the blocks of punctuation. */
static bool is_part_of_word(uint32_t code) {
    if (code < 0xc0) return is_ascii_digit(code) || is_ascii_capital(code & ~0x20U);
    return !(code >= 0x2000 && code <= 0x206f) && !(code >= 0x3000 && code <= 0x3002);
}

/* Where the run of word characters, or of others, that starts at `text` ends. */
static const char *end_of_run(const char *text, bool of_word) {
    uint32_t code = 0;
    while (*text) {
        /* A string is well formed, so this reads no further than its 0. */
        const size_t size = ggrt_utf8_decode(text, 4, &code);
        if (is_part_of_word(code) != of_word) break;
        text += size;
    }
    return text;
}

/* Appends " like this ": ASCII in lower case, and one space on each side of every word. Returns the
 * start of what it added, which is "" if memory is short. */
static const char *append_words(ggrt_context *space, ggrt_buffer *words, const char *text,
                                size_t length) {
    const char *const end = text + length;
    char *const start = ggrt_buffer_room(space, words, length + 2), *next = start;
    if (!start) return "";
    *next++ = ' ';
    while ((text = end_of_run(text, false)) < end && *text) {
        for (const char *stop = end_of_run(text, true); text < stop; text++)
            *next++ = (char)(is_ascii_capital((unsigned char)*text) ? (*text | 0x20) : *text);
        *next++ = ' ';
    }
    *next = 0;
    words->length += (size_t)(next - start);
    return start;
}

static void add_to_vocabulary(ggrt_phraser *phraser, const ggrt_value *string) {
    if (string->kind == GGRT_STRING)
        append_words(phraser->space, &phraser->vocabulary, ggrt_value_text(string),
                     ggrt_value_length(string));
}

static bool holds_bytes(const char *text, size_t length, const char *part, size_t size) {
    for (size_t at = 0; at + size <= length; at++)
        if (text[at] == part[0] && text[at + size - 1] == part[size - 1] &&
            memcmp(text + at, part, size) == 0)
            return true;
    return false;
}

/* Other scripts may have no spaces, so only an end in ASCII must be the end of a word. */
static bool vocabulary_has(ggrt_phraser *phraser, const char *phrase, size_t length) {
    ggrt_buffer *words = &phraser->words;
    words->length = 0;
    const char *sought = append_words(phraser->space, words, phrase, length);
    if (ggrt_failed(phraser->space) || words->length < 3) return false;
    const size_t start = (sought[1] & 0x80) != 0;
    const size_t end = words->length - ((sought[words->length - 2] & 0x80) != 0);
    return holds_bytes(phraser->vocabulary.bytes, phraser->vocabulary.length, sought + start,
                       end - start);
}

/* ---- The text ------------------------------------------------------------------------------- */

/* Controls, and what hides or reorders text. The joiners, which some scripts need, are allowed. */
static bool is_unprintable(uint32_t code) {
    return code < ' ' || (code >= 0x7f && code < 0xa0) || code == 0xad || code == 0x200b ||
           (code >= 0x2028 && code <= 0x202e) || (code >= 0x2060 && code <= 0x206f) ||
           code == 0xfeff || (code >= 0xe0000 && code <= 0xe007f);
}

static bool is_bracket(uint32_t code) {
    return code == '<' || code == '>' || code == '{' || code == '}' || code == '[' || code == ']';
}

static const char *flaw_in_fit(const ggrt_value *line, const ggrt_value *string) {
    const char *text = ggrt_value_text(string);
    const size_t length = ggrt_value_length(string), count = ggrt_utf8_count(text, length);
    if (count > GGRT_MOST_CHARACTERS ||
        (double)count > ggrt_field_number(line, "max_characters", GGRT_MOST_CHARACTERS))
        return "too_long";
    for (size_t at = 0; at < length;) {
        uint32_t code = 0;
        at += ggrt_utf8_decode(text + at, length - at, &code);
        if (is_unprintable(code)) return "control_character";
        if (is_bracket(code)) return "markup";
    }
    if (holds_bytes(text, length, "://", 3)) return "markup";
    return *end_of_run(text, false) ? NULL : "no_words";
}

/* ---- The claims ----------------------------------------------------------------------------- */

static bool is_allowed_fact(const ggrt_value *allowed, const ggrt_value *id) {
    for (size_t i = 0; i < ggrt_value_length(allowed); i++)
        if (ggrt_equal(*ggrt_value_field(ggrt_value_item(allowed, i), "factId"), *id)) return true;
    return false;
}

static const char *flaw_in_citations(const ggrt_value *allowed, const ggrt_value *cited) {
    for (size_t i = 0; i < ggrt_value_length(cited); i++)
        if (!is_allowed_fact(allowed, ggrt_value_item(cited, i))) return "forbidden_fact";
    return ggrt_value_length(allowed) && !ggrt_value_length(cited) ? "no_citation" : NULL;
}

static bool says_any(ggrt_phraser *phraser, const ggrt_value *text, const ggrt_value *phrases) {
    phraser->vocabulary.length = 0;
    add_to_vocabulary(phraser, text);
    for (size_t i = 0; i < ggrt_value_length(phrases); i++) {
        const ggrt_value *phrase = ggrt_value_item(phrases, i);
        if (phrase->kind == GGRT_STRING &&
            vocabulary_has(phraser, ggrt_value_text(phrase), ggrt_value_length(phrase)))
            return true;
    }
    return false;
}

/* A name is a number, or a word with a capital inside a sentence. */
static bool invents_name(ggrt_phraser *phraser, const char *text, const ggrt_value *allowed) {
    const ggrt_value *line = &phraser->turn.line, *names = ggrt_value_field(line, "names");
    if (names->kind != GGRT_LIST) return false;
    phraser->vocabulary.length = 0;
    add_to_vocabulary(phraser, ggrt_value_field(line, "fallback"));
    for (size_t i = 0; i < ggrt_value_length(names); i++)
        add_to_vocabulary(phraser, ggrt_value_item(names, i));
    for (size_t i = 0; i < ggrt_value_length(allowed); i++)
        add_to_vocabulary(phraser, ggrt_value_field(ggrt_value_item(allowed, i), "says"));
    for (const char *gap = text, *word; *(word = end_of_run(gap, false));) {
        bool opens = gap == text;
        for (; gap < word; gap++) opens = opens || *gap == '.' || *gap == '!' || *gap == '?';
        gap = end_of_run(word, true);
        const size_t length = (size_t)(gap - word);
        const bool is_name = is_ascii_digit((unsigned char)*word) ||
                             (is_ascii_capital((unsigned char)*word) && !opens && length > 1);
        if (is_name && !vocabulary_has(phraser, word, length)) return true;
    }
    return false;
}

static const char *flaw_in_claims(ggrt_phraser *phraser, const ggrt_value *reply) {
    const ggrt_value *line = &phraser->turn.line, *text = ggrt_value_field(reply, "text");
    const ggrt_value *allowed = ggrt_value_field(&phraser->turn.request, "allowedClaims");
    const ggrt_value *action = ggrt_value_field(reply, "proposedAction");
    if ((action->kind > GGRT_NULL && !is_exactly(action, "none")) ||
        says_any(phraser, text, ggrt_value_field(line, "mechanics")))
        return "forbidden_mechanical_claim";
    const char *flaw = flaw_in_citations(allowed, ggrt_value_field(reply, "citedFactIds"));
    if (flaw) return flaw;
    if (says_any(phraser, text, ggrt_value_field(line, "never"))) return "forbidden_phrase";
    return invents_name(phraser, ggrt_value_text(text), allowed) ? "invented_name" : NULL;
}

static const char *flaw_in_form(ggrt_phraser *phraser, const char *json, size_t length,
                                ggrt_value *reply) {
    if (length > GGRT_LONGEST_REPLY) return "too_large";
    ggrt_json_reader reader = ggrt_json_open(phraser->space, json, length);
    if (!ggrt_json_read_all(&reader, reply)) return "not_json";
    const char *flaw = flaw_in_type(reply, phraser->turn.id);
    return flaw ? flaw : flaw_in_fit(&phraser->turn.line, ggrt_value_field(reply, "text"));
}

ggrt_phrase_outcome ggrt_validate_reply(ggrt_phraser *phraser, const char *reply, size_t length) {
    ggrt_value proposal = ggrt_none();
    const char *in_form = flaw_in_form(phraser, reply, length, &proposal);
    const char *flaw = in_form ? in_form : flaw_in_claims(phraser, &proposal);
    if (ggrt_failed(phraser->space)) return GGRT_PHRASE_NO_MEMORY;
    phraser->turn.reason = flaw;
    if (flaw) return in_form ? GGRT_PHRASE_MALFORMED : GGRT_PHRASE_FORBIDDEN;
    phraser->turn.proposal = proposal;
    return GGRT_PHRASE_SUCCESS;
}
