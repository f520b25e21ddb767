/* Building .gg expressions. See Note [Phrases]. */
#include "import/graphgram/translator.h"

/* An operand may be written twice, so text could double with each level of nesting. */
enum { LONGEST_PHRASE = 1 << 20 };

const Phrase UNDEFINED_PHRASE = {
    .text = "none", .grip = GRIP_ATOM, .kinds = MAY_BE_UNDEFINED, .is_constant = true};

Phrase *phrase(Translator *t, unsigned kinds, Grip grip, const char *format, ...) {
    Phrase *result = ARENA_NEW(t->arena, Phrase);
    *result = (Phrase){.text = "none", .grip = grip, .kinds = kinds};
    if (t->importer->subject_failed) return result;
    va_list arguments;
    va_start(arguments, format);
    result->text = arena_vformat(t->arena, format, arguments);
    va_end(arguments);
    if (strlen(result->text) > LONGEST_PHRASE)
        import_error(t->importer, t->rule ? t->rule->span : NOWHERE,
                     "an expression passes the limit of 1 MiB once it is translated");
    return result;
}

Phrase *copy_of_phrase(Translator *t, const Phrase *original) {
    Phrase *copy = ARENA_NEW(t->arena, Phrase);
    *copy = *original;
    return copy;
}

const char *gripped(Translator *t, const Phrase *value, Grip grip) {
    return value->grip >= grip ? value->text : arena_format(t->arena, "(%s)", value->text);
}

Phrase *string_phrase(Translator *t, const char *text) {
    const char *inside = gg_escaped(t->arena, text);
    Phrase *result = phrase(t, MAY_BE_STRING, GRIP_ATOM, "\"%s\"", inside);
    result->inside = inside;
    result->literal = text;
    result->is_constant = true;
    return result;
}

Phrase *scalar_phrase(Translator *t, const Script *scalar) {
    if (scalar->kind == SCRIPT_STRING) return string_phrase(t, scalar->text);
    const bool is_number = scalar->kind == SCRIPT_NUMBER;
    const unsigned kinds = is_number                        ? MAY_BE_NUMBER
                           : script_is_name(scalar, "null") ? MAY_BE_NULL
                                                            : MAY_BE_BOOLEAN;
    Phrase *result =
        phrase(t, kinds, scalar->number < 0 ? GRIP_UNARY : GRIP_ATOM, "%s", scalar->text);
    result->is_constant = true;
    result->literal = is_number ? scalar->text : NULL;
    result->is_natural = is_number && scalar->number >= 0 && !strpbrk(scalar->text, ".e");
    return result;
}

static Phrase *written_out(Phrase *result, Entries entries) {
    result->is_written_out = result->is_constant = true;
    result->entries = entries;
    VEC_EACH (entry, entries) result->is_constant &= entry->value->is_constant;
    return result;
}

/* The entry that can be written as a tag, which wins over every spread; or NULL. */
static const Entry *tag_among(Entries entries) {
    const Entry *tag = NULL;
    VEC_EACH (entry, entries)
        if (!entry->key || same_text(entry->key, "type"))
            tag = entry->key && entry->value->literal && is_plain_word(entry->value->literal)
                      ? entry
                      : NULL;
    return tag;
}

Phrase *record_phrase(Translator *t, Entries entries) {
    const Entry *tag = tag_among(entries);
    Strings fields = {0};
    VEC_EACH (entry, entries) {
        if (tag && entry->key && same_text(entry->key, "type")) continue;
        VEC_PUSH(t->arena, fields,
                 entry->key ? arena_format(t->arena, "%s: %s", gg_key(t->arena, entry->key),
                                           entry->value->text)
                            : arena_format(t->arena, "...%s", gripped(t, entry->value, GRIP_ATOM)));
    }
    const char *body = join_strings(t->arena, fields, ", ");
    Phrase *result = !tag ? phrase(t, MAY_BE_RECORD, GRIP_ATOM, "{%s}", body)
                     : *body
                         ? phrase(t, MAY_BE_RECORD, GRIP_ATOM, "#%s{%s}", tag->value->literal, body)
                         : phrase(t, MAY_BE_RECORD, GRIP_ATOM, "#%s", tag->value->literal);
    return written_out(result, entries);
}

Phrase *list_phrase(Translator *t, Entries items) {
    Strings texts = {0};
    VEC_EACH (item, items) {
        /* A list cannot hold `none`, and JSON writes a hole as null. */
        const Phrase *value = item->value;
        if (value->kinds & MAY_BE_UNDEFINED)
            value = fallback_phrase(t, value, phrase(t, MAY_BE_NULL, GRIP_ATOM, "null"));
        VEC_PUSH(t->arena, texts, value->text);
    }
    return written_out(
        phrase(t, MAY_BE_LIST, GRIP_ATOM, "[%s]", join_strings(t->arena, texts, ", ")), items);
}

Phrase *call_phrase(Translator *t, unsigned kinds, const char *function, const Phrase *first,
                    const Phrase *second) {
    return phrase(t, kinds, GRIP_ATOM, "%s(%s%s%s)", function, first->text, second ? ", " : "",
                  second ? second->text : "");
}

Phrase *infix_phrase(Translator *t, unsigned kinds, Grip grip, const Phrase *left,
                     const char *symbol, const Phrase *right) {
    const Grip tighter = (Grip)(grip + 1);
    return phrase(t, kinds, grip, "%s %s %s",
                  gripped(t, left, grip == GRIP_COMPARISON ? tighter : grip), symbol,
                  gripped(t, right, grip <= GRIP_AND ? grip : tighter));
}

const Phrase *conjunction(Translator *t, const Phrase *first, const Phrase *second) {
    if (!first || !second) return first ? first : second;
    if (same_text(first->text, second->text) || same_text(first->text, "true")) return second;
    return infix_phrase(t, MAY_BE_BOOLEAN, GRIP_AND, first, "&&", second);
}

const Phrase *negation(Translator *t, const Phrase *condition) {
    if (condition->grip == GRIP_UNARY && *condition->text == '!')
        return phrase(t, MAY_BE_BOOLEAN, GRIP_ATOM, "%s", condition->text + 1);
    return phrase(t, MAY_BE_BOOLEAN, GRIP_UNARY, "!%s", gripped(t, condition, GRIP_ATOM));
}

/* What is known of a value that is one of two. */
static Phrase *one_of(Phrase *result, const Phrase *first, const Phrase *second) {
    result->is_natural = first->is_natural && second->is_natural;
    result->seems_number = (first->seems_number || first->kinds == MAY_BE_NUMBER) &&
                           (second->seems_number || second->kinds == MAY_BE_NUMBER);
    result->owner = first->owner ? first->owner : second->owner;
    return result;
}

const Phrase *choice_phrase(Translator *t, const Phrase *condition, const Phrase *yes,
                            const Phrase *no) {
    Phrase *result = phrase(t, yes->kinds | no->kinds, GRIP_CHOICE, "%s ? %s : %s",
                            gripped(t, condition, GRIP_OR), gripped(t, yes, GRIP_OR), no->text);
    if (yes->guard || no->guard) {
        const Phrase *always = phrase(t, MAY_BE_BOOLEAN, GRIP_ATOM, "true");
        result->guard = choice_phrase(t, condition, yes->guard ? yes->guard : always,
                                      no->guard ? no->guard : always);
    }
    return one_of(result, yes, no);
}

const Phrase *fallback_phrase(Translator *t, const Phrase *first, const Phrase *second) {
    if (first->kinds == MAY_BE_UNDEFINED) return second;
    if (!(first->kinds & MAY_BE_UNDEFINED) || second->kinds == MAY_BE_UNDEFINED) return first;
    const unsigned kinds = (first->kinds & ~(unsigned)MAY_BE_UNDEFINED) | second->kinds;
    return one_of(phrase(t, kinds, GRIP_CHOICE, "%s ?? %s", gripped(t, first, GRIP_UNARY),
                         gripped(t, second, GRIP_UNARY)),
                  first, second);
}
