/* JavaScript's conversions and operators. See Note [Phrases]. */
#include <stdlib.h>

#include "import/graphgram/translator.h"

static const Phrase *comparison(Translator *t, const Phrase *left, const char *symbol,
                                const Phrase *right) {
    return infix_phrase(t, MAY_BE_BOOLEAN, GRIP_COMPARISON, left, symbol, right);
}

static const Phrase *compared_with(Translator *t, const Phrase *left, const char *rest) {
    return phrase(t, MAY_BE_BOOLEAN, GRIP_COMPARISON, "%s %s", gripped(t, left, GRIP_SUM), rest);
}

static const Phrase *both_guards(Translator *t, const Phrase *left, const Phrase *right) {
    return conjunction(t, left->guard, right->guard);
}

static Phrase *without_guard(Translator *t, const Phrase *value) {
    Phrase *copy = copy_of_phrase(t, value);
    copy->guard = NULL;
    return copy;
}

const Phrase *undefined_for_nan(Translator *t, const Phrase *value) {
    return value->guard ? choice_phrase(t, value->guard, without_guard(t, value), &UNDEFINED_PHRASE)
                        : value;
}

const Phrase *js_boolean(Translator *t, const Phrase *value) {
    if (value->truth) return value->truth;
    if (value->kinds == MAY_BE_BOOLEAN) return value;
    if (value->kinds == MAY_BE_STRING) return compared_with(t, value, "!= \"\"");
    if (value->kinds == MAY_BE_NUMBER)
        return conjunction(t, value->guard, compared_with(t, value, "!= 0"));
    if (is_only(value, MAY_BE_OBJECT)) return phrase(t, MAY_BE_BOOLEAN, GRIP_ATOM, "true");
    Phrase *result = call_phrase(t, MAY_BE_BOOLEAN, "is_truthy", value, NULL);
    result->is_from_it = value->is_from_it;
    result->path = value->path;
    return conjunction(t, value->guard, result);
}

static bool is_trusted_number(const Translator *t, const Phrase *value) {
    return value->seems_number && !t->is_quiet;
}

const Phrase *js_number(Translator *t, const Phrase *value) {
    if (value->kinds == MAY_BE_NUMBER) return value;
    if (value->kinds == MAY_BE_BOOLEAN)
        return phrase(t, MAY_BE_NUMBER, GRIP_CHOICE, "%s ? 1 : 0", gripped(t, value, GRIP_OR));
    Phrase *result = is_trusted_number(t, value)
                         ? phrase(t, MAY_BE_NUMBER, value->grip, "%s", value->text)
                         : call_phrase(t, MAY_BE_NUMBER, "to_number", value, NULL);
    result->guard =
        conjunction(t, value->guard, call_phrase(t, MAY_BE_BOOLEAN, "is_numeric", value, NULL));
    return result;
}

static Phrase *quoted_phrase(Translator *t, const char *inside) {
    Phrase *result = phrase(t, MAY_BE_STRING, GRIP_ATOM, "\"%s\"", inside);
    result->inside = t->importer->subject_failed ? "" : inside;
    return result;
}

const Phrase *js_string(Translator *t, const Phrase *value) {
    if (value->guard)
        return choice_phrase(t, value->guard, js_string(t, without_guard(t, value)),
                             string_phrase(t, "NaN"));
    if (value->kinds == MAY_BE_STRING) return value;
    if (value->literal) return string_phrase(t, value->literal);
    if (value->kinds & (MAY_BE_UNDEFINED | MAY_BE_OBJECT))
        return call_phrase(t, MAY_BE_STRING, "to_text", value, NULL);
    return quoted_phrase(t, arena_format(t->arena, "${%s}", value->text));
}

static const char *inside_of(Translator *t, const Phrase *string) {
    return string->inside ? string->inside : arena_format(t->arena, "${%s}", string->text);
}

const Phrase *js_concatenation(Translator *t, const Phrase *left, const Phrase *right) {
    left = js_string(t, left);
    right = js_string(t, right);
    if (left->literal && !*left->literal) return right;
    if (right->literal && !*right->literal) return left;
    if (left->literal && right->literal)
        return string_phrase(t, arena_format(t->arena, "%s%s", left->literal, right->literal));
    return quoted_phrase(t, gg_abutted(t->arena, inside_of(t, left), inside_of(t, right)));
}

/* The field of a record that is written out, or NULL if a spread hides the answer. */
static const Phrase *written_field(Translator *t, const Phrase *record, const Phrase *key) {
    for (size_t i = record->entries.count; i--;) {
        const Entry entry = record->entries.items[i];
        if (!entry.key) return i ? NULL : js_property(t, entry.value, key);
        if (same_text(entry.key, key->literal)) return entry.value;
    }
    return &UNDEFINED_PHRASE;
}

static Phrase *plain_field(Translator *t, const Phrase *object, const char *key) {
    const char *base = gripped(t, object, GRIP_ATOM);
    Phrase *result = is_plain_word(key) ? phrase(t, MAY_BE_ANYTHING, GRIP_ATOM, "%s.%s", base, key)
                                        : phrase(t, MAY_BE_ANYTHING, GRIP_ATOM, "%s[%s]", base,
                                                 gg_string(t->arena, key));
    const unsigned *known = table_find_name(&t->known_kinds, result->text);
    if (known) result->kinds = *known;
    result->seems_number = !known && key_seems_numeric(t, key);
    result->is_from_it = object->is_from_it;
    VEC_EACH (step, object->path) VEC_PUSH(t->arena, result->path, *step);
    VEC_PUSH(t->arena, result->path, key);
    return result;
}

const Phrase *js_property(Translator *t, const Phrase *object, const Phrase *key) {
    const bool is_record = object->kinds == MAY_BE_RECORD;
    if (object->kinds == MAY_BE_UNDEFINED) return object;
    if (key->literal && is_record && object->is_written_out) {
        const Phrase *field = written_field(t, object, key);
        if (field) return field;
    }
    Phrase *result;
    if (key->literal && !is_record && same_text(key->literal, "length")) {
        const bool has_length = is_only(object, MAY_BE_STRING | MAY_BE_LIST);
        result = has_length ? call_phrase(t, MAY_BE_NUMBER, "len", object, NULL)
                            : call_phrase(t, MAY_BE_ANYTHING, "length_of", object, NULL);
        result->is_natural = has_length;
        result->seems_number = true;
    } else if (key->literal && (is_record || !strchr("0123456789", *key->literal))) {
        if (is_among(key->literal, "constructor __proto__ toString valueOf hasOwnProperty"))
            return untranslated(t, "a label has only its own fields");
        result = plain_field(t, object, key->literal);
    } else if (object->kinds == MAY_BE_LIST && key->is_natural && !key->guard) {
        result = phrase(t, MAY_BE_ANYTHING, GRIP_ATOM, "%s[%s]", gripped(t, object, GRIP_ATOM),
                        key->text);
    } else {
        result = call_phrase(t, MAY_BE_ANYTHING, "item_of", object,
                             key->guard ? js_string(t, key) : key);
    }
    result->owner = object->owner;
    return result;
}

const Phrase *js_unary(Translator *t, const char *symbol, const Phrase *operand) {
    if (*symbol == '!') return negation(t, js_boolean(t, operand));
    if (*symbol == 't') {
        const Phrase *type = call_phrase(t, MAY_BE_STRING, "type_of", operand, NULL);
        return operand->guard ? choice_phrase(t, operand->guard, type, string_phrase(t, "number"))
                              : type;
    }
    operand = js_number(t, operand);
    if (*symbol == '+') return operand;
    Phrase *result = phrase(t, MAY_BE_NUMBER, GRIP_UNARY, "-%s", gripped(t, operand, GRIP_ATOM));
    result->guard = operand->guard;
    return result;
}

static const Phrase *power(Translator *t, const Phrase *base, const Phrase *exponent) {
    Phrase *result;
    const Phrase *guard = both_guards(t, base, exponent);
    if (exponent->literal && same_text(exponent->literal, "0.5")) {
        result = call_phrase(t, MAY_BE_NUMBER, "sqrt", base, NULL);
        if (!base->is_natural) guard = conjunction(t, guard, compared_with(t, base, ">= 0"));
    } else if (exponent->literal ? !strchr(exponent->literal, '.')
                                 : exponent->is_natural || !t->is_quiet) {
        result = call_phrase(t, MAY_BE_NUMBER, "pow", base, exponent);
    } else {
        return untranslated(t, "the exponent must be a whole number");
    }
    result->guard = guard;
    return result;
}

static const Phrase *arithmetic(Translator *t, char symbol, const Phrase *left,
                                const Phrase *right) {
    left = js_number(t, left);
    right = js_number(t, right);
    const Phrase *guard = both_guards(t, left, right);
    const bool are_natural = left->is_natural && right->is_natural;
    const bool may_be_zero = !right->literal || strtod(right->literal, NULL) == 0;
    Phrase *result;
    if (symbol == '%' && !are_natural)
        result = call_phrase(t, MAY_BE_NUMBER, "remainder", left, right);
    else if (symbol == '/' && may_be_zero && t->is_quiet)
        result = call_phrase(t, MAY_BE_NUMBER, "quotient", left, right);
    else
        result = infix_phrase(t, MAY_BE_NUMBER, strchr("+-", symbol) ? GRIP_SUM : GRIP_PRODUCT,
                              left, (char[]){symbol, 0}, right);
    if (may_be_zero && strchr("%/", symbol)) {
        const Phrase *defined = compared_with(t, right, "!= 0");
        if (symbol == '/')
            defined = infix_phrase(t, MAY_BE_BOOLEAN, GRIP_OR, defined, "||",
                                   compared_with(t, left, "!= 0"));
        guard = conjunction(t, guard, defined);
    }
    result->guard = guard;
    result->is_natural = are_natural && strchr("+*%", symbol);
    return result;
}

static bool adds_as_number(const Translator *t, const Phrase *value) {
    return !(value->kinds & (MAY_BE_STRING | MAY_BE_OBJECT)) || is_trusted_number(t, value);
}

/* NaN is text if the other operand makes the sum text. Otherwise `undefined` spoils it as well. */
static const Phrase *addend(Translator *t, const Phrase *value, const Phrase *other) {
    if (!value->guard) return value;
    const Phrase *stand_in =
        other->kinds & (MAY_BE_STRING | MAY_BE_OBJECT)
            ? call_phrase(t, MAY_BE_ANYTHING, "nan_beside", undefined_for_nan(t, other), NULL)
            : &UNDEFINED_PHRASE;
    return choice_phrase(t, value->guard, without_guard(t, value), stand_in);
}

static const Phrase *addition(Translator *t, const Phrase *left, const Phrase *right) {
    if (is_only(left, MAY_BE_STRING | MAY_BE_OBJECT) ||
        is_only(right, MAY_BE_STRING | MAY_BE_OBJECT))
        return js_concatenation(t, left, right);
    if (adds_as_number(t, left) && adds_as_number(t, right)) return arithmetic(t, '+', left, right);
    const Phrase *first = addend(t, left, right), *second = addend(t, right, left);
    Phrase *result = call_phrase(t, MAY_BE_NUMBER | MAY_BE_STRING, "plus", first, second);
    result->guard = call_phrase(t, MAY_BE_BOOLEAN, "can_add", first, second);
    return result;
}

static const Phrase *ordering(Translator *t, const char *symbol, const Phrase *left,
                              const Phrase *right) {
    const bool is_plain = left->kinds == right->kinds &&
                          (left->kinds == MAY_BE_NUMBER || left->kinds == MAY_BE_STRING);
    const char *function =
        *symbol == '<' ? (symbol[1] ? "at_most" : "less") : (symbol[1] ? "at_least" : "greater");
    return conjunction(t, both_guards(t, left, right),
                       is_plain ? comparison(t, left, symbol, right)
                                : call_phrase(t, MAY_BE_BOOLEAN, function, left, right));
}

/* Whether `==` with this value is `===`: it is text that no number, boolean or object becomes. */
static bool is_mere_word(const Phrase *value) {
    return value->kinds == MAY_BE_STRING && value->literal && is_plain_word(value->literal) &&
           !same_text(value->literal, "Infinity");
}

static const Phrase *equality(Translator *t, const char *symbol, const Phrase *left,
                              const Phrase *right) {
    const bool is_loose = !symbol[2], is_negated = *symbol == '!';
    const unsigned kinds = left->kinds | right->kinds;
    const Phrase *guard = both_guards(t, left, right), *equal;
    /* Even an object is itself. */
    const bool are_two = !left->owner || !same_text(left->text, right->text);
    const bool may_convert = is_loose && are_two;
    if (may_convert && (is_only(left, MAY_BE_NOTHING) || is_only(right, MAY_BE_NOTHING)))
        equal = call_phrase(t, MAY_BE_BOOLEAN, "is_nullish",
                            is_only(left, MAY_BE_NOTHING) ? right : left, NULL);
    else if (may_convert && (kinds & (kinds - 1)) && !is_mere_word(left) && !is_mere_word(right))
        equal = call_phrase(t, MAY_BE_BOOLEAN, "loosely_equal", left, right);
    else if (are_two && (left->kinds & right->kinds & MAY_BE_OBJECT))
        equal = call_phrase(t, MAY_BE_BOOLEAN, "strictly_equal", left, right);
    else if (are_two && !guard)
        return comparison(t, left, is_negated ? "!=" : "==", right);
    else
        equal = comparison(t, left, "==", right);
    equal = conjunction(t, guard, equal);
    return is_negated ? negation(t, equal) : equal;
}

/* Whether `longer` says that a field is truthy, and `shorter` that something on the way to it is.
 */
static bool implies(const Phrase *longer, const Phrase *shorter) {
    static const char START[] = "is_truthy(it";
    const size_t length = strlen(shorter->text) - 1;
    return longer->is_from_it && shorter->is_from_it && begins_with(shorter->text, START) &&
           !strncmp(longer->text, shorter->text, length) && longer->text[length] == '.';
}

static const Phrase *logical_and(Translator *t, const Phrase *left, const Phrase *right) {
    const Phrase *first = js_boolean(t, left), *second = js_boolean(t, right);
    const Phrase *truth = implies(second, first) ? second : conjunction(t, first, second);
    if ((left->kinds | right->kinds) == MAY_BE_BOOLEAN) return truth;
    if (is_only(left, MAY_BE_OBJECT)) return right;
    Phrase *result = copy_of_phrase(t, choice_phrase(t, first, right, left));
    result->kinds = (left->kinds & ~(unsigned)MAY_BE_OBJECT) | right->kinds;
    result->truth = truth;
    return result;
}

static const Phrase *logical_or(Translator *t, const Phrase *left, const Phrase *right) {
    const Phrase *first = js_boolean(t, left);
    const Phrase *truth =
        infix_phrase(t, MAY_BE_BOOLEAN, GRIP_OR, first, "||", js_boolean(t, right));
    if ((left->kinds | right->kinds) == MAY_BE_BOOLEAN) return truth;
    if (is_only(left, MAY_BE_NOTHING)) return right;
    Phrase *result = copy_of_phrase(t, choice_phrase(t, first, without_guard(t, left), right));
    /* A call evaluates both, so it will not do if either could fault. */
    if (!left->guard && !right->guard && !strpbrk(right->text, "(/")) {
        result->text = call_phrase(t, 0, "either", left, right)->text;
        result->grip = GRIP_ATOM;
    }
    result->kinds = (left->kinds & ~(unsigned)MAY_BE_NOTHING) | right->kinds;
    result->truth = truth;
    return result;
}

static const Phrase *nullish_or(Translator *t, const Phrase *left, const Phrase *right) {
    if (!(left->kinds & MAY_BE_NOTHING)) return left;
    const Phrase *missing = call_phrase(t, MAY_BE_BOOLEAN, "is_nullish", left, NULL);
    Phrase *result =
        copy_of_phrase(t, choice_phrase(t, conjunction(t, left->guard, missing), right, left));
    result->kinds = (left->kinds & ~(unsigned)MAY_BE_NOTHING) | right->kinds;
    return result;
}

const Phrase *js_binary(Translator *t, const char *symbol, const Phrase *left,
                        const Phrase *right) {
    if (same_text(symbol, "+")) return addition(t, left, right);
    if (is_among(symbol, "- * / %")) return arithmetic(t, *symbol, left, right);
    if (same_text(symbol, "**")) return power(t, js_number(t, left), js_number(t, right));
    if (is_among(symbol, "< <= > >=")) return ordering(t, symbol, left, right);
    if (is_among(symbol, "== != === !==")) return equality(t, symbol, left, right);
    if (same_text(symbol, "&&")) return logical_and(t, left, right);
    if (same_text(symbol, "||")) return logical_or(t, left, right);
    if (same_text(symbol, "??")) return nullish_or(t, left, right);
    if (same_text(symbol, "in")) return compared_with(t, js_property(t, right, left), "!= none");
    return untranslated(t, arena_format(t->arena, "the language has no operator `%s`", symbol));
}
