/* Calls of JavaScript's own functions and methods. */
#include "import/graphgram/translator.h"

typedef VEC(const Phrase *) Phrases;

static Phrases arguments_of(Translator *t, const Script *call) {
    Phrases arguments = {0};
    for (size_t i = 1; i < call->parts.count; i++) {
        const Phrase *argument = code_value(t, script_part(call, i));
        VEC_PUSH(t->arena, arguments, argument);
    }
    return arguments;
}

static const Phrase *guarded_by(Phrase *result, const Phrase *guard) {
    result->guard = guard;
    return result;
}

/* A draw goes in a `let`, since a phrase may be written more than once. */
static const Phrase *random_number(Translator *t) {
    if (!t->making || t->is_quiet) return untranslated(t, "only a label may draw");
    Phrase *name = phrase(t, MAY_BE_NUMBER, GRIP_ATOM, "%s", name_in_rule(t, "chance"));
    VEC_PUSH(t->arena, t->lets, arena_format(t->arena, "let %s = rand()", name->text));
    return name;
}

static const Phrase *call_of_math(Translator *t, const char *name, Phrases arguments) {
    if (same_text(name, "random")) return random_number(t);
    if (!arguments.count) return untranslated(t, NULL);
    const Phrase *first = js_number(t, arguments.items[0]);
    if (is_among(name, "floor ceil round abs trunc sign"))
        return guarded_by(call_phrase(t, MAY_BE_NUMBER, name, first, NULL), first->guard);
    if (same_text(name, "sqrt"))
        return js_binary(t, "**", first,
                         scalar_phrase(t, &(Script){.kind = SCRIPT_NUMBER, .text = "0.5"}));
    if (same_text(name, "pow") && arguments.count == 2)
        return js_binary(t, "**", first, arguments.items[1]);
    if (!is_among(name, "min max")) return untranslated(t, "the language has no such function");
    for (size_t i = 1; i < arguments.count; i++) {
        const Phrase *next = js_number(t, arguments.items[i]);
        first = guarded_by(call_phrase(t, MAY_BE_NUMBER, name, first, next),
                           conjunction(t, first->guard, next->guard));
    }
    return first;
}

/* `function` reads the start of a string, and `test` says whether it can. */
static const Phrase *parsed_number(Translator *t, const char *function, const char *test,
                                   const Phrase *value) {
    const Phrase *text = js_string(t, value);
    return guarded_by(call_phrase(t, MAY_BE_NUMBER, function, text, NULL),
                      call_phrase(t, MAY_BE_BOOLEAN, test, text, NULL));
}

static const Phrase *call_of_global(Translator *t, const char *name, Phrases arguments) {
    const bool is_decimal = arguments.count == 2 && same_text(name, "parseInt") &&
                            same_text(arguments.items[1]->text, "10");
    if (arguments.count != 1 && !is_decimal) return untranslated(t, NULL);
    const Phrase *value = arguments.items[0];
    if (same_text(name, "String")) return js_string(t, value);
    if (same_text(name, "Number")) return js_number(t, value);
    if (same_text(name, "Boolean")) return js_boolean(t, value);
    if (same_text(name, "parseInt")) return parsed_number(t, "parse_int", "begins_whole", value);
    if (same_text(name, "parseFloat"))
        return parsed_number(t, "parse_float", "begins_decimal", value);
    if (!same_text(name, "isNaN")) return untranslated(t, "the language has no such function");
    const Phrase *guard = js_number(t, value)->guard;
    return guard ? negation(t, guard) : phrase(t, MAY_BE_BOOLEAN, GRIP_ATOM, "false");
}

static const Phrase *call_of_object(Translator *t, const char *name, Phrases arguments) {
    if (!same_text(name, "assign") || !arguments.count || !arguments.items[0]->is_written_out ||
        arguments.items[0]->owner)
        return untranslated(t, "of `Object` there are only `keys(x)` and `assign({}, ...)`");
    Entries entries = {0};
    VEC_EACH (argument, arguments) {
        if ((*argument)->is_written_out && (*argument)->kinds == MAY_BE_RECORD) {
            VEC_EACH (entry, (*argument)->entries) VEC_PUSH(t->arena, entries, *entry);
        } else {
            VEC_PUSH(t->arena, entries, (Entry){NULL, *argument});
        }
    }
    return record_phrase(t, entries);
}

static const Phrase *keys_of(Translator *t, const Phrase *record) {
    Phrase *keys = call_phrase(t, MAY_BE_LIST, "keys_of", record, NULL);
    keys->role = ROLE_KEYS;
    return keys;
}

static const Phrase *test_of_regex(Translator *t, const Script *regex, const Phrase *value) {
    const char *query = translate_pattern(t, regex->text, false, NULL, t->code_string->span).query;
    if (!query) return &UNDEFINED_PHRASE;
    return phrase(t, MAY_BE_BOOLEAN, GRIP_ATOM, "matches(%s, %s)", js_string(t, value)->text,
                  declared_name(t, "query", "pattern", query));
}

static const Phrase *search_of_list(Translator *t, const Phrase *list, const char *method,
                                    const Script *function) {
    const char *wish = function->kind == SCRIPT_FUNCTION && function->parts.count == 2
                           ? script_part(function, 0)->text
                           : "item";
    const Phrase *item = phrase(t, MAY_BE_ANYTHING, GRIP_ATOM, "%s", name_in_rule(t, wish));
    const Phrase *holds = code_predicate(t, function, item);
    const bool is_every = same_text(method, "every");
    Phrase *kept =
        phrase(t, MAY_BE_LIST, GRIP_ATOM, "collect(%s for %s in %s where %s)", item->text,
               item->text, list->text, (is_every ? negation(t, holds) : holds)->text);
    kept->role = list->role;
    if (same_text(method, "filter")) return kept;
    return phrase(t, MAY_BE_BOOLEAN, GRIP_COMPARISON, "%s %s []", kept->text,
                  is_every ? "==" : "!=");
}

/* Methods that are one function of the language or of std.javascript. */
static const struct {
    const char *method, *function;
    size_t argument_count;
    unsigned kinds;
} METHODS[] = {
    {"toUpperCase", "upper", 0, MAY_BE_STRING},
    {"toLowerCase", "lower", 0, MAY_BE_STRING},
    {"trim", "trim_text", 0, MAY_BE_STRING},
    {"startsWith", "starts_with", 1, MAY_BE_BOOLEAN},
    {"endsWith", "ends_with", 1, MAY_BE_BOOLEAN},
    {"includes", "includes", 1, MAY_BE_BOOLEAN},
    {"indexOf", "position_in", 1, MAY_BE_NUMBER},
    {"charAt", "char_at", 1, MAY_BE_STRING},
    {"split", "split_text", 1, MAY_BE_LIST},
    {"join", "join_items", 1, MAY_BE_STRING},
    {"repeat", "repeat_text", 1, MAY_BE_STRING},
    {"concat", "concat", 1, MAY_BE_STRING | MAY_BE_LIST},
};

static const Phrase *slice_of(Translator *t, const Phrase *value, const char *method,
                              Phrases arguments) {
    const unsigned kinds =
        same_text(method, "slice") ? value->kinds & (MAY_BE_STRING | MAY_BE_LIST) : MAY_BE_STRING;
    return phrase(t, kinds ? kinds : MAY_BE_STRING, GRIP_ATOM, "%s_of(%s, %s, %s)", method,
                  value->text, arguments.count > 0 ? arguments.items[0]->text : "0",
                  arguments.count > 1 ? arguments.items[1]->text : "none");
}

static const Phrase *call_of_value(Translator *t, const Phrase *value, const char *method,
                                   const Script *call) {
    if (is_among(method, "some every filter") && call->parts.count == 2)
        return search_of_list(t, value, method, script_part(call, 1));
    Phrases arguments = arguments_of(t, call);
    if (same_text(method, "toString") && !arguments.count) return js_string(t, value);
    if (same_text(method, "hasOwnProperty") && arguments.count == 1)
        return js_binary(t, "in", arguments.items[0], value);
    /* None of these tells NaN from `undefined` in a way that a grammar could want. */
    if (t->is_quiet)
        VEC_EACH (argument, arguments) *argument = undefined_for_nan(t, *argument);
    if (is_among(method, "slice substring") && arguments.count <= 2)
        return slice_of(t, value, method, arguments);
    if (same_text(method, "replace") && arguments.count == 2 && arguments.items[1]->literal &&
        !strchr(arguments.items[1]->literal, '$'))
        return phrase(t, MAY_BE_STRING, GRIP_ATOM, "replace_first(%s, %s, %s)", value->text,
                      js_string(t, arguments.items[0])->text,
                      js_string(t, arguments.items[1])->text);
    if (same_text(method, "join") && !arguments.count)
        VEC_PUSH(t->arena, arguments, string_phrase(t, ","));
    for (size_t i = 0; i < sizeof METHODS / sizeof *METHODS; i++)
        if (same_text(method, METHODS[i].method) && arguments.count == METHODS[i].argument_count)
            return call_phrase(t, METHODS[i].kinds, METHODS[i].function, value,
                               arguments.count ? arguments.items[0] : NULL);
    return untranslated(t, "the language has no such method");
}

/* `x?.f()`, and `x?.k.f()`, give `undefined` where `x` is missing. */
static bool is_optional(const Script *callee) {
    for (; callee->kind == SCRIPT_MEMBER || callee->kind == SCRIPT_CALL;
         callee = script_part(callee, 0))
        if (callee->text && same_text(callee->text, "?.")) return true;
    return false;
}

static const Phrase *call_of_method(Translator *t, const Script *callee, const Script *call) {
    const char *method = script_part(callee, 1)->text;
    const Phrase *object = code_meaning(t, script_part(callee, 0));
    if (object->role == ROLE_GRAPH) return call_of_graph(t, method, call);
    if (object->role == ROLE_FINDS) return call_of_finds(t, object, method, call);
    if (object->role != ROLE_KEYS || !is_among(method, "includes some every filter"))
        object = plain_value(t, object);
    const Phrase *result = call_of_value(t, object, method, call);
    if (!is_optional(callee) || !(object->kinds & MAY_BE_NOTHING)) return result;
    return choice_phrase(t, call_phrase(t, MAY_BE_BOOLEAN, "is_nullish", object, NULL),
                         &UNDEFINED_PHRASE, result);
}

const Phrase *translate_call(Translator *t, const Script *call) {
    const Script *callee = script_part(call, 0);
    if (callee->kind == SCRIPT_NAME) return call_of_global(t, callee->text, arguments_of(t, call));
    if (callee->kind == SCRIPT_FUNCTION && callee->parts.count == 1)
        return code_value(t, script_part(callee, 0));
    if (callee->kind != SCRIPT_MEMBER || script_part(callee, 1)->kind != SCRIPT_STRING)
        return untranslated(t, NULL);
    const Script *object = script_part(callee, 0);
    const char *method = script_part(callee, 1)->text;
    const Script *only = call->parts.count == 2 ? script_part(call, 1) : NULL;
    if (script_is_name(object, "Math")) return call_of_math(t, method, arguments_of(t, call));
    if (script_is_name(object, "Object"))
        return only && same_text(method, "keys") ? keys_of(t, code_value(t, only))
                                                 : call_of_object(t, method, arguments_of(t, call));
    if (only && script_is_name(object, "Array") && same_text(method, "isArray"))
        return call_phrase(t, MAY_BE_BOOLEAN, "is_list", code_value(t, only), NULL);
    if (only && object->kind == SCRIPT_REGEX && same_text(method, "test"))
        return test_of_regex(t, object, code_value(t, only));
    if (object->kind == SCRIPT_NAME &&
        is_among(object->text, "JSON Date Number String Array console"))
        return untranslated(t, "the language has no such function");
    return call_of_method(t, callee, call);
}
