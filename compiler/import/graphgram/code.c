/* The JavaScript in a rule, as phrases. */
#include "import/graphgram/translator.h"

static const Phrase *reference_to(Translator *t, Role role, Matched *element) {
    Phrase *result = phrase(t, MAY_BE_RECORD, GRIP_ATOM, "none");
    result->role = role;
    result->owner = element;
    return result;
}

const Phrase *current_label(Translator *t, Matched *element) {
    element->has_many_readers |= element->reader && element->reader != t->making;
    element->reader = t->making;
    return element->label;
}

/* What `$NAME` stands for in a rule, or NULL. */
static const Phrase *context_entry(Translator *t, const char *name) {
    if (t->is_test) return NULL;
    if (same_text(name, "$graph")) return reference_to(t, ROLE_GRAPH, NULL);
    if (same_text(name, "$iter")) {
        Phrase *iter = phrase(t, MAY_BE_NUMBER, GRIP_ATOM, "iter");
        iter->is_natural = true;
        return iter;
    }
    const Part *part = part_with_id(t->rule->left.nodes, name);
    if (!part) part = part_with_id(t->rule->left.edges, name);
    return part ? reference_to(t, ROLE_ELEMENT, &t->matched[part->index]) : NULL;
}

static const Phrase *name_meaning(Translator *t, const Script *name) {
    for (const Binding *binding = t->bindings; binding; binding = binding->outer)
        if (same_text(binding->name, name->text)) return binding->value;
    if (!script_code_in(name)) return scalar_phrase(t, name);
    if (script_is_name(name, "undefined")) return &UNDEFINED_PHRASE;
    if (*name->text != '$') return untranslated(t, "the name is unknown");
    const Phrase *entry = context_entry(t, name->text + 1);
    return entry ? entry
                 : untranslated(t, t->is_test ? "a `$test` sees only the label"
                                              : "`lhs` has no node or edge with this id");
}

const Phrase *plain_value(Translator *t, const Phrase *meaning) {
    switch (meaning->role) {
    case ROLE_VALUE: return meaning;
    case ROLE_MATCH: return match_value(t, meaning->owner, meaning->path, true);
    case ROLE_ELEMENT: return untranslated(t, "read its `label` or `match`");
    case ROLE_KEYS: return untranslated(t, "keys have no order, so only count or search them");
    case ROLE_POSITION: return untranslated(t, "only ask whether it is -1");
    case ROLE_NODE_ID:
        return untranslated(t, "graphgram gives a node a new id at each rewrite, so an id can only "
                               "be passed to `$$graph` or tested for equality");
    default: return untranslated(t, "it is no value that a label could hold");
    }
}

static const Phrase *match_along(Translator *t, Matched *element, Strings path) {
    if (!element->query) return current_label(t, element);
    const Phrase *value = match_value(t, element, path, false);
    if (value) return value;
    Phrase *partial = copy_of_phrase(t, reference_to(t, ROLE_MATCH, element));
    partial->path = path;
    return partial;
}

static const Phrase *element_member(Translator *t, Matched *element, const char *key) {
    if (same_text(key, "label")) return current_label(t, element);
    if (same_text(key, "match")) return match_along(t, element, (Strings){0});
    if (same_text(key, "id") && !element->part->from)
        return node_id_phrase(t, element->name, element);
    return &UNDEFINED_PHRASE;
}

static const Phrase *member_meaning(Translator *t, const Phrase *object, const Phrase *key) {
    const char *name = key->literal;
    if (object->role == ROLE_ELEMENT && name) return element_member(t, object->owner, name);
    if (object->role == ROLE_MATCH && name) {
        Strings path = {0};
        VEC_EACH (step, object->path) VEC_PUSH(t->arena, path, *step);
        VEC_PUSH(t->arena, path, name);
        return match_along(t, object->owner, path);
    }
    if (object->role == ROLE_FINDS && name && same_text(name, "length"))
        return count_of_finds(t, object);
    if (object->role == ROLE_KEYS && name && same_text(name, "length"))
        return js_property(t, object, key);
    if (object->role == ROLE_EDGE_ID && name && is_among(name, "v w"))
        return node_id_phrase(t, *name == 'v' ? object->from : object->to, NULL);
    return js_property(t, plain_value(t, object), key);
}

static const Phrase *member_of(Translator *t, const Script *member) {
    const Script *object = script_part(member, 0), *key = script_part(member, 1);
    if (script_is_name(object, "Math") && key->kind == SCRIPT_STRING && is_among(key->text, "PI E"))
        return phrase(t, MAY_BE_NUMBER, GRIP_ATOM, "%s",
                      *key->text == 'P' ? "3.141592653589793" : "2.718281828459045");
    const Phrase *meaning = code_meaning(t, object);
    return member_meaning(t, meaning, code_value(t, key));
}

/* `ids.indexOf(id) >= 0` and its kin, which do not depend on the order of the list. */
static const Phrase *test_of_position(Translator *t, const Phrase *position, const char *symbol,
                                      const Phrase *bound) {
    const char *test = arena_format(t->arena, "%s%s", symbol, bound->text);
    if (is_among(test, ">=0 >-1 !=-1 !==-1")) return position->truth;
    if (is_among(test, "<0 <=-1 ==-1 ===-1")) return negation(t, position->truth);
    return plain_value(t, position);
}

static const Phrase *binary_meaning(Translator *t, const Script *code) {
    const Phrase *left = code_meaning(t, script_part(code, 0));
    const Phrase *right = code_meaning(t, script_part(code, 1));
    if (left->role == ROLE_POSITION) return test_of_position(t, left, code->text, right);
    if (left->role == ROLE_NODE_ID && right->role == ROLE_NODE_ID &&
        is_among(code->text, "== != === !=="))
        return phrase(t, MAY_BE_BOOLEAN, GRIP_COMPARISON, "id(%s) %c= id(%s)", left->text,
                      *code->text, right->text);
    /* `$$graph.successors(id) || []` is a habit; the list is there for any node. */
    if (left->role == ROLE_FINDS && is_among(code->text, "|| ??")) return left;
    left = plain_value(t, left);
    return js_binary(t, code->text, left, plain_value(t, right));
}

/* `[...a, b]` is `a + [b]`. Here an entry with a key is a spread. */
static const Phrase *array_of(Translator *t, Entries entries) {
    Strings terms = {0};
    Entries items = {0};
    VEC_EACH (entry, entries) {
        if (!entry->key) {
            VEC_PUSH(t->arena, items, *entry);
            continue;
        }
        if (items.count) VEC_PUSH(t->arena, terms, list_phrase(t, items)->text);
        VEC_PUSH(t->arena, terms,
                 call_phrase(t, MAY_BE_LIST, "spread_items", entry->value, NULL)->text);
        items = (Entries){0};
    }
    if (!terms.count) return list_phrase(t, items);
    if (items.count) VEC_PUSH(t->arena, terms, list_phrase(t, items)->text);
    return phrase(t, MAY_BE_LIST, GRIP_SUM, "%s", join_strings(t->arena, terms, " + "));
}

static const Phrase *collection_of(Translator *t, const Script *code) {
    const bool is_array = code->kind == SCRIPT_ARRAY;
    Entries entries = {0};
    VEC_EACH (part, code->parts) {
        const bool spreads = (*part)->kind == SCRIPT_SPREAD;
        const Phrase *value = code_value(t, spreads ? script_part(*part, 0) : *part);
        if (!spreads && value->is_owners_label) value->owner->is_embedded = true;
        VEC_PUSH(t->arena, entries, (Entry){is_array && spreads ? "..." : (*part)->key, value});
    }
    return is_array ? array_of(t, entries) : record_phrase(t, entries);
}

static const Phrase *meaning_with(Translator *t, const char *name, const Phrase *value,
                                  const Script *code) {
    const Binding binding = {name, value, t->bindings};
    t->bindings = &binding;
    const Phrase *result = code_value(t, code);
    t->bindings = binding.outer;
    return result;
}

static const Phrase *construct_meaning(Translator *t, const Script *code) {
    const Phrase *first, *second;
    switch (code->kind) {
    case SCRIPT_NUMBER:
    case SCRIPT_STRING: return scalar_phrase(t, code);
    case SCRIPT_NAME: return name_meaning(t, code);
    case SCRIPT_ARRAY:
    case SCRIPT_OBJECT: return collection_of(t, code);
    case SCRIPT_MEMBER: return member_of(t, code);
    case SCRIPT_CALL: return translate_call(t, code);
    case SCRIPT_UNARY: return js_unary(t, code->text, code_value(t, script_part(code, 0)));
    case SCRIPT_BINARY: return binary_meaning(t, code);
    case SCRIPT_LET:
        return meaning_with(t, code->text, code_meaning(t, script_part(code, 0)),
                            script_part(code, 1));
    case SCRIPT_TEMPLATE:
        first = string_phrase(t, "");
        VEC_EACH (piece, code->parts) first = js_concatenation(t, first, code_value(t, *piece));
        return first;
    case SCRIPT_CHOICE:
        first = js_boolean(t, code_value(t, script_part(code, 0)));
        second = code_value(t, script_part(code, 1));
        return choice_phrase(t, first, second, code_value(t, script_part(code, 2)));
    default: return untranslated(t, NULL);
    }
}

static const Phrase *translated_as(Translator *t, const Script *code, bool is_value) {
    if (t->importer->subject_failed) return &UNDEFINED_PHRASE;
    const Script *outer = t->construct;
    t->construct = code;
    const Phrase *meaning = construct_meaning(t, code);
    if (is_value) meaning = plain_value(t, meaning);
    t->construct = outer;
    return meaning;
}

const Phrase *code_meaning(Translator *t, const Script *code) {
    return translated_as(t, code, false);
}

const Phrase *code_value(Translator *t, const Script *code) {
    return translated_as(t, code, true);
}

const Phrase *code_predicate(Translator *t, const Script *function, const Phrase *argument) {
    if (function->kind != SCRIPT_FUNCTION || function->parts.count > 2)
        return untranslated(t, "a function of one argument is needed");
    const bool was_quiet = t->is_quiet;
    t->is_quiet = true;
    const char *name = function->parts.count == 2 ? script_part(function, 0)->text : "";
    const Script *body = script_part(function, function->parts.count - 1);
    const Phrase *result = js_boolean(t, meaning_with(t, name, argument, body));
    t->is_quiet = was_quiet;
    return result;
}

/* Parses `text`, which stands in `string`, and makes it the code at hand. NULL if it is refused. */
static const Script *begin_code(Translator *t, const Script *string, const char *text,
                                bool is_quiet) {
    Source *source = ARENA_NEW(t->arena, Source);
    *source = (Source){.text = text, .length = (uint32_t)strlen(text)};
    ScriptError error;
    t->code_string = string;
    t->is_quiet = is_quiet;
    t->construct = parse_script(t->arena, source, &error);
    if (!t->construct)
        import_error(t->importer, string->span, "cannot translate `%s`: %s", text, error.message);
    return t->construct;
}

const Phrase *translate_code(Translator *t, const Script *string, bool is_quiet) {
    const Script *code = begin_code(t, string, string->text, is_quiet);
    return code ? code_value(t, code) : &UNDEFINED_PHRASE;
}

const Phrase *translate_test(Translator *t, const Script *string) {
    const Script *function = begin_code(t, string, string->text, true);
    if (!function) return &UNDEFINED_PHRASE;
    Phrase *label = phrase(t, MAY_BE_ANYTHING, GRIP_ATOM, "it");
    label->is_from_it = true;
    t->is_test = true;
    const Phrase *result = code_predicate(t, function, label);
    t->is_test = false;
    return result;
}

/* In a template an unknown name is no error, and nor is a key of nothing. */
static const Phrase *path_meaning(Translator *t, const Script *path) {
    if (path->kind == SCRIPT_NAME) {
        const Phrase *entry = context_entry(t, path->text);
        return entry ? entry : &UNDEFINED_PHRASE;
    }
    if (path->kind != SCRIPT_MEMBER) return untranslated(t, NULL);
    const Phrase *object = path_meaning(t, script_part(path, 0));
    const Script *key = script_part(path, 1);
    return key->kind == SCRIPT_NUMBER || key->kind == SCRIPT_STRING
               ? member_meaning(t, object, scalar_phrase(t, key))
               : untranslated(t, "an index in a template must be a number");
}

const Phrase *translate_path(Translator *t, const Script *string, const char *path) {
    const Script *code = begin_code(t, string, path, false);
    return code ? plain_value(t, path_meaning(t, code)) : &UNDEFINED_PHRASE;
}
