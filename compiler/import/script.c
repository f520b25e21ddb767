/* A parser by recursive descent. After an error the scanner stands at the end of the text, so every
 * loop ends. */
#include <string.h>

#include "base/table.h"
#include "import/script_scanner.h"

/* Each operator of a chain is a level too, since trees are walked recursively. */
enum { MAX_DEPTH = 200 };

static Script *parse_expression(Scanner *scanner);

static void descend(Scanner *scanner) {
    if (++scanner->depth > MAX_DEPTH)
        scan_error(scanner, "this passes the limit of nesting %d", MAX_DEPTH);
}

static Script *with_part(Scanner *scanner, Script *whole, Script *part) {
    VEC_PUSH(scanner->arena, whole->parts, part);
    if (scanner->end > whole->span.end) whole->span.end = scanner->end;
    return whole;
}

static Script *begun_by(Scanner *scanner, ScriptKind kind, const char *text, Script *first) {
    return with_part(scanner, scan_node(scanner, kind, first->span.begin, text), first);
}

static Script *parse_name(Scanner *scanner) {
    Script *name = scan_word(scanner);
    return name ? name : scan_unexpected(scanner, "a name");
}

static Script *parse_item(Scanner *scanner) {
    const uint32_t begin = scanner->at;
    if (!scan_takes(scanner, "...")) return parse_expression(scanner);
    Script *spread = scan_node(scanner, SCRIPT_SPREAD, begin, NULL);
    return with_part(scanner, spread, parse_expression(scanner));
}

static Script *parse_field(Scanner *scanner) {
    if (scan_sees(scanner, "...")) return parse_item(scanner);
    Script *key = scan_string(scanner);
    if (!key) key = scan_number(scanner);
    if (!key) key = scan_word(scanner);
    if (!key) return scan_unexpected(scanner, "a key");
    scan_expect(scanner, ":");
    Script *value = parse_expression(scanner);
    value->key = key->text;
    value->key_span = key->span;
    return value;
}

static Script *parse_list(Scanner *scanner, Script *list, Script *(*parse_member)(Scanner *),
                          const char *closer) {
    while (!scanner->error.message && !scan_takes(scanner, closer)) {
        with_part(scanner, list, parse_member(scanner));
        if (!scan_takes(scanner, ",") && !scan_sees(scanner, closer))
            scan_unexpected(scanner, arena_format(scanner->arena, "`,` or `%s`", closer));
    }
    list->span.end = scanner->end;
    return list;
}

/* Of two fields with one key, the later takes the place of the earlier. */
static Script *without_repeats(Scanner *scanner, Script *object) {
    Table places = {0};
    size_t count = 0;
    VEC_EACH (field, object->parts) {
        Script **place = &object->parts.items[count];
        if ((*field)->key) {
            void **slot = table_name_slot(scanner->arena, &places, (*field)->key);
            if (!*slot) *slot = place;
            place = *slot;
        } else {
            places = (Table){0}; /* nothing may move back past a spread */
        }
        count += place == &object->parts.items[count];
        *place = *field;
    }
    object->parts.count = count;
    return object;
}

static Script *parse_statements(Scanner *scanner, bool may_end);

static Script *parse_branch(Scanner *scanner) {
    if (!scan_takes(scanner, "{")) return parse_statements(scanner, false);
    Script *result = parse_statements(scanner, false);
    scan_expect(scanner, "}");
    return result;
}

/* Statements that work out a result and change nothing, as one expression. */
static Script *parse_statements(Scanner *scanner, bool may_end) {
    const uint32_t begin = scanner->at;
    Script *result;
    descend(scanner);
    if (scan_takes(scanner, "return")) {
        result = parse_expression(scanner);
        scan_takes(scanner, ";");
    } else if (scan_takes(scanner, "const") || scan_takes(scanner, "let") ||
               scan_takes(scanner, "var")) {
        result = scan_node(scanner, SCRIPT_LET, begin, parse_name(scanner)->text);
        scan_expect(scanner, "=");
        with_part(scanner, result, parse_expression(scanner));
        scan_takes(scanner, ";");
        with_part(scanner, result, parse_statements(scanner, may_end));
    } else if (scan_takes(scanner, "if")) {
        scan_expect(scanner, "(");
        result = begun_by(scanner, SCRIPT_CHOICE, NULL, parse_expression(scanner));
        scan_expect(scanner, ")");
        with_part(scanner, result, parse_branch(scanner));
        const bool has_block = scan_takes(scanner, "else") && scan_sees(scanner, "{");
        with_part(scanner, result,
                  has_block ? parse_branch(scanner) : parse_statements(scanner, may_end));
    } else if (may_end && scan_sees(scanner, "}")) {
        result = scan_node(scanner, SCRIPT_NAME, begin, "undefined");
    } else {
        result = scan_unexpected(scanner, "`return`, `if` or `const`");
    }
    scanner->depth--;
    return result;
}

static Script *parse_body(Scanner *scanner, Script *function) {
    if (!scan_takes(scanner, "{")) return with_part(scanner, function, parse_expression(scanner));
    Script *result = parse_statements(scanner, true);
    scan_expect(scanner, "}");
    return with_part(scanner, function, result);
}

/* NULL, with nothing taken, unless a function is next. */
static Script *parse_function(Scanner *scanner) {
    const char first = scanner->source->text[scanner->at];
    if (first == '"' || first == '{' || first == '[') return NULL; /* most of a file */
    Scanner ahead = *scanner;
    Script *function = scan_node(scanner, SCRIPT_FUNCTION, scanner->at, NULL);
    const bool has_keyword = scan_takes(&ahead, "function");
    Script *name = scan_word(&ahead);
    if (name && !has_keyword)
        with_part(&ahead, function, name);
    else if (scan_takes(&ahead, "("))
        parse_list(&ahead, function, parse_name, ")");
    else
        return NULL;
    if (!has_keyword && !scan_takes(&ahead, "=>")) return NULL;
    *scanner = ahead;
    return parse_body(scanner, function);
}

static Script *parse_template(Scanner *scanner) {
    Script *template = scan_node(scanner, SCRIPT_TEMPLATE, scanner->at, NULL);
    for (bool is_last = false;;) {
        with_part(scanner, template, scan_template_piece(scanner, &is_last));
        if (is_last) return template;
        with_part(scanner, template, parse_expression(scanner));
        if (!scan_sees(scanner, "}")) return scan_unexpected(scanner, "`}`");
    }
}

static Script *parse_atom(Scanner *scanner) {
    const uint32_t begin = scanner->at;
    if (scan_takes(scanner, "["))
        return parse_list(scanner, scan_node(scanner, SCRIPT_ARRAY, begin, NULL), parse_item, "]");
    if (scan_takes(scanner, "{")) {
        Script *object = scan_node(scanner, SCRIPT_OBJECT, begin, NULL);
        return without_repeats(scanner, parse_list(scanner, object, parse_field, "}"));
    }
    if (scan_takes(scanner, "(")) {
        Script *inner = parse_expression(scanner);
        scan_expect(scanner, ")");
        inner->span = (Span){scanner->source, begin, scanner->end};
        return inner;
    }
    if (scan_sees(scanner, "`")) return parse_template(scanner);
    if (scan_sees(scanner, "new")) return scan_error(scanner, "`new` is not translated");
    Script *atom = scan_string(scanner);
    if (!atom) atom = scan_number(scanner);
    if (!atom) atom = scan_word(scanner);
    if (!atom) atom = scan_regex(scanner);
    return atom ? atom : scan_unexpected(scanner, "a value");
}

static Script *parse_postfix(Scanner *scanner) {
    const int depth = scanner->depth;
    Script *left = parse_atom(scanner);
    for (;; descend(scanner)) {
        const bool is_optional = scan_takes(scanner, "?.");
        if (scan_takes(scanner, "(")) {
            left = parse_list(scanner, begun_by(scanner, SCRIPT_CALL, NULL, left), parse_item, ")");
            continue;
        }
        Script *key;
        if (scan_takes(scanner, "[")) {
            key = parse_expression(scanner);
            scan_expect(scanner, "]");
        } else if (is_optional || scan_takes(scanner, ".")) {
            key = parse_name(scanner);
            key->kind = SCRIPT_STRING;
        } else {
            break;
        }
        left = begun_by(scanner, SCRIPT_MEMBER, is_optional ? "?." : ".", left);
        with_part(scanner, left, key);
    }
    scanner->depth = depth;
    return left;
}

static Script *parse_unary(Scanner *scanner) {
    static const char *const OPERATORS[] = {"!", "-", "+", "typeof"};
    const uint32_t begin = scanner->at;
    for (size_t i = 0; i < sizeof OPERATORS / sizeof *OPERATORS; i++) {
        if (!scan_takes(scanner, OPERATORS[i])) continue;
        descend(scanner);
        Script *operand = parse_unary(scanner);
        scanner->depth--;
        if (*OPERATORS[i] != '-' || operand->kind != SCRIPT_NUMBER || operand->number <= 0)
            return with_part(scanner, scan_node(scanner, SCRIPT_UNARY, begin, OPERATORS[i]),
                             operand);
        operand->number = -operand->number;
        operand->text = arena_format(scanner->arena, "-%s", operand->text);
        operand->span.begin = begin;
        return operand;
    }
    return parse_postfix(scanner);
}

/* Operators that are not translated are parsed too, so that the error can quote them whole. */
static const struct {
    const char *spelling;
    int strength;
} BINARY[] = {{"??", 1}, {"||", 2}, {"&&", 3},  {"|", 4},         {"^", 5},  {"&", 6},  {"==", 7},
              {"!=", 7}, {"<", 8},  {"===", 7}, {"!==", 7},       {">", 8},  {"<=", 8}, {">=", 8},
              {"in", 8}, {"<<", 9}, {">>", 9},  {">>>", 9},       {"+", 10}, {"-", 10}, {"*", 11},
              {"/", 11}, {"%", 11}, {"**", 12}, {"instanceof", 8}};

static Script *parse_binary(Scanner *scanner, int weakest) {
    const int depth = scanner->depth;
    Script *left = parse_unary(scanner);
    for (size_t i = 0; i < sizeof BINARY / sizeof *BINARY;) {
        const char *spelling = BINARY[i].spelling;
        const int strength = BINARY[i++].strength;
        if (strength < weakest || !scan_takes(scanner, spelling)) continue;
        descend(scanner);
        left = begun_by(scanner, SCRIPT_BINARY, spelling, left);
        with_part(scanner, left, parse_binary(scanner, strength + (strcmp(spelling, "**") != 0)));
        i = 0;
    }
    scanner->depth = depth;
    return left;
}

static Script *parse_expression(Scanner *scanner) {
    descend(scanner);
    Script *result = parse_function(scanner);
    if (!result) result = parse_binary(scanner, 0);
    if (scan_takes(scanner, "?")) {
        result = begun_by(scanner, SCRIPT_CHOICE, NULL, result);
        with_part(scanner, result, parse_expression(scanner));
        scan_expect(scanner, ":");
        with_part(scanner, result, parse_expression(scanner));
    }
    scanner->depth--;
    return result;
}

Script *parse_script(Arena *arena, const Source *source, ScriptError *error) {
    Scanner scanner = {.arena = arena, .source = source};
    scan_past(&scanner, 0);
    Script *script = parse_expression(&scanner);
    scan_takes(&scanner, ";");
    if (scanner.at < source->length) scan_unexpected(&scanner, "the end");
    *error = scanner.error;
    return error->message ? NULL : script;
}

bool script_is_name(const Script *script, const char *name) {
    return script->kind == SCRIPT_NAME && !strcmp(script->text, name);
}

const Script *script_code_in(const Script *script) {
    if (script->kind == SCRIPT_NUMBER || script->kind == SCRIPT_STRING ||
        script_is_name(script, "true") || script_is_name(script, "false") ||
        script_is_name(script, "null"))
        return NULL;
    if (script->kind != SCRIPT_ARRAY && script->kind != SCRIPT_OBJECT) return script;
    VEC_EACH (part, script->parts) {
        const Script *code = script_code_in(*part);
        if (code) return code;
    }
    return NULL;
}

const Script *script_field(const Script *object, const char *key) {
    if (object->kind != SCRIPT_OBJECT) return NULL;
    VEC_EACH (field, object->parts)
        if ((*field)->key && !strcmp((*field)->key, key)) return *field;
    return NULL;
}
