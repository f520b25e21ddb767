#include "lab/search/formula.h"

#include <math.h>

#include "cli/suggest.h"
#include "core/value/json.h"
#include "core/value/number.h"

/* Bounds the depth of recursion too. */
enum { LONGEST_FORMULA = 2000 };

typedef enum FormulaKind {
    FORMULA_OR,
    FORMULA_AND,
    FORMULA_EQUAL,
    FORMULA_UNEQUAL,
    FORMULA_AT_MOST,
    FORMULA_AT_LEAST,
    FORMULA_LESS,
    FORMULA_MORE,
    FORMULA_PLUS,
    FORMULA_MINUS,
    FORMULA_TIMES,
    FORMULA_OVER,
    FORMULA_NOT, /* the first that is no binary operator */
    FORMULA_ABS,
    FORMULA_CONSTANT,
    FORMULA_MEASURE,
    FORMULA_PARAM
} FormulaKind;

enum { COMPARING = 3, TIGHTEST = 6 };

static const struct {
    const char *sign;
    int binding;
} FORMULA_OPERATORS[FORMULA_NOT] = {{"||", 1},         {"&&", 2},         {"==", COMPARING},
                                    {"!=", COMPARING}, {"<=", COMPARING}, {">=", COMPARING},
                                    {"<", COMPARING},  {">", COMPARING},  {"+", 4},
                                    {"-", 4},          {"*", 5},          {"/", 5}};

typedef struct FormulaPart {
    FormulaKind kind;
    const struct FormulaPart *left, *right;
    ggrt_value constant;
    size_t place;
} FormulaPart;

typedef struct FormulaReader {
    Settings *settings;
    const char *key, *text, *next;
    const Variant *variant;
} FormulaReader;

static const FormulaPart *refuse_formula(FormulaReader *reader, const char *cause) {
    refuse_setting(reader->settings, reader->key, "`%s`, column %zu: %s",
                   ggrt_excerpt_of(reader->text).text, (size_t)(reader->next - reader->text) + 1,
                   cause);
    return NULL;
}

static const FormulaPart *new_part(FormulaReader *reader, FormulaPart part) {
    return memcpy(ARENA_NEW(reader->settings->lab->arena, FormulaPart), &part, sizeof part);
}

static bool sees_sign(FormulaReader *reader, const char *sign) {
    reader->next += strspn(reader->next, " \t\r\n");
    return !strncmp(reader->next, sign, strlen(sign));
}

static bool take_sign(FormulaReader *reader, const char *sign) {
    const bool seen = sees_sign(reader, sign);
    if (seen) reader->next += strlen(sign);
    return seen;
}

static const FormulaPart *read_formula(FormulaReader *reader, int binding);

static const FormulaPart *read_formula_name(FormulaReader *reader, size_t length) {
    Arena *arena = reader->settings->lab->arena;
    const char *name = arena_text(arena, reader->next, length);
    const LabGrammar *grammar = reader->variant->grammar;
    const ggrt_context *model = reader->variant->model;
    FormulaPart part = {.kind = FORMULA_MEASURE, .place = find_column(grammar, name)};
    ggrt_suggestion suggestion = ggrt_suggest_for(name);
    for (size_t i = 0; part.place == SIZE_MAX && i < ggrt_param_count(model); i++) {
        ggrt_suggest_consider(&suggestion, ggrt_param_name(model, i));
        if (!strcmp(ggrt_param_name(model, i), name))
            part = (FormulaPart){.kind = FORMULA_PARAM, .place = i};
    }
    if (!strcmp(name, "true") || !strcmp(name, "false"))
        part = (FormulaPart){.kind = FORMULA_CONSTANT, .constant = ggrt_bool(*name == 't')};
    if (part.place != SIZE_MAX) {
        reader->next += length;
        return new_part(reader, part);
    }
    Strings measures = {0};
    VEC_EACH (column, grammar->columns) {
        ggrt_suggest_consider(&suggestion, column->name);
        VEC_PUSH(arena, measures, column->name);
    }
    const char *help =
        reader->next[length] == '(' ? "to search the graph, declare a `measure` in the grammar"
        : suggestion.best
            ? arena_format(arena, "did you mean `%s`?", suggestion.best)
            : arena_format(arena, "the measures are %s", join_strings(arena, measures, ", "));
    return refuse_formula(reader,
                          arena_format(arena, "`%s` is no measure or parameter; %s", name, help));
}

static const FormulaPart *read_formula_operand(FormulaReader *reader) {
    FormulaPart part = {.kind = FORMULA_CONSTANT, .constant = ggrt_number(0)};
    if (take_sign(reader, "-")) {
        const FormulaPart *zero = new_part(reader, part), *right = read_formula(reader, TIGHTEST);
        return new_part(reader, (FormulaPart){.kind = FORMULA_MINUS, .left = zero, .right = right});
    }
    const bool negated = take_sign(reader, "!");
    if (negated || (sees_sign(reader, "abs(") && take_sign(reader, "abs")))
        return new_part(reader, (FormulaPart){.kind = negated ? FORMULA_NOT : FORMULA_ABS,
                                              .left = read_formula(reader, TIGHTEST)});
    if (take_sign(reader, "(")) {
        const FormulaPart *inner = read_formula(reader, 1);
        return take_sign(reader, ")") ? inner : refuse_formula(reader, "expected `)`");
    }
    if (*reader->next == '"' || (*reader->next >= '0' && *reader->next <= '9')) {
        ggrt_json_reader json =
            ggrt_json_open(reader->settings->lab->study.values, reader->next, strlen(reader->next));
        if (!ggrt_json_read(&json, &part.constant))
            return refuse_formula(reader, json.error ? json.error : "out of memory");
        reader->next = json.next;
        return new_part(reader, part);
    }
    const size_t length =
        strspn(reader->next, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    return length ? read_formula_name(reader, length)
                  : refuse_formula(reader, "expected a measure, a number or a \"string\"");
}

static const FormulaPart *read_formula(FormulaReader *reader, int binding) {
    const FormulaPart *left = read_formula_operand(reader);
    for (int last = 0; !reader->settings->code;) {
        FormulaKind kind = FORMULA_OR;
        while (kind < FORMULA_NOT && !sees_sign(reader, FORMULA_OPERATORS[kind].sign)) kind++;
        if (kind == FORMULA_NOT || FORMULA_OPERATORS[kind].binding < binding) break;
        if (last == COMPARING && FORMULA_OPERATORS[kind].binding == COMPARING)
            return refuse_formula(reader, "comparisons do not chain; join them with `&&`");
        last = FORMULA_OPERATORS[kind].binding;
        take_sign(reader, FORMULA_OPERATORS[kind].sign);
        const FormulaPart *right = read_formula(reader, last + 1);
        left = new_part(reader, (FormulaPart){.kind = kind, .left = left, .right = right});
    }
    return left;
}

Formula formula_setting(Settings *settings, const char *key, const Variant *variant,
                        ggrt_value value) {
    Formula formula = {text_of_value(settings->lab->arena, value), NULL};
    FormulaReader reader = {settings, key, formula.text, formula.text, variant};
    if (value.kind != GGRT_STRING || strlen(formula.text) > LONGEST_FORMULA) {
        refuse_setting(settings, key, "expected a formula of at most %d bytes, not `%s`",
                       LONGEST_FORMULA, ggrt_excerpt_of(formula.text).text);
        return formula;
    }
    formula.root = read_formula(&reader, 1);
    if (*reader.next)
        refuse_formula(&reader, *reader.next == '=' ? "write `==` to compare"
                                                    : "expected an operator, such as `>=` or `&&`");
    return formula;
}

Formulas formulas_setting(Settings *settings, const char *key, const Variant *variant) {
    Arena *arena = settings->lab->arena;
    const ValueList texts = list_of_setting(arena, setting_at(settings->record, key));
    Formulas formulas = {0};
    VEC_EACH (text, texts)
        VEC_PUSH(arena, formulas, formula_setting(settings, key, variant, *text));
    return formulas;
}

/* As a trial has a measure. What has no value is NaN, and so is whatever is made from it. */
typedef struct Figure {
    double number;
    const char *text;
} Figure;

static Figure figure_of_value(ggrt_value value) {
    if (value.kind == GGRT_TRUE || value.kind == GGRT_FALSE)
        return (Figure){value.kind == GGRT_TRUE, NULL};
    return (Figure){ggrt_value_number(&value, NAN), ggrt_value_text(&value)};
}

static bool is_met(double number) {
    return number > 0 || number < 0;
}

static double combine_numbers(FormulaKind kind, double a, double b) {
    if (kind == FORMULA_OR && (is_met(a) || is_met(b))) return 1;
    if (kind == FORMULA_AND && (a == 0 || b == 0)) return 0;
    if (isnan(a) || isnan(b)) return NAN;
    switch (kind) {
    case FORMULA_OR: return 0;
    case FORMULA_AND: return 1;
    case FORMULA_EQUAL: return a == b;
    case FORMULA_UNEQUAL: return a != b;
    case FORMULA_AT_MOST: return a <= b;
    case FORMULA_AT_LEAST: return a >= b;
    case FORMULA_LESS: return a < b;
    case FORMULA_MORE: return a > b;
    case FORMULA_PLUS: return a + b;
    case FORMULA_MINUS: return a - b;
    case FORMULA_TIMES: return a * b;
    case FORMULA_NOT: return a == 0;
    case FORMULA_ABS: return magnitude(a);
    default: return b == 0 ? NAN : a / b;
    }
}

static Figure figure_of_part(const FormulaPart *part, const Trial *trial,
                             const ggrt_value *params) {
    if (part->kind == FORMULA_CONSTANT) return figure_of_value(part->constant);
    if (part->kind == FORMULA_PARAM) return figure_of_value(params[part->place]);
    if (part->kind == FORMULA_MEASURE)
        return (Figure){trial->numbers[part->place], trial->texts[part->place]};
    const Figure a = figure_of_part(part->left, trial, params);
    const Figure b = part->right ? figure_of_part(part->right, trial, params) : a;
    if (a.text && b.text && part->kind >= FORMULA_EQUAL && part->kind <= FORMULA_MORE) {
        const int order = strcmp(a.text, b.text);
        return (Figure){combine_numbers(part->kind, order, 0), NULL};
    }
    return (Figure){combine_numbers(part->kind, a.number, b.number), NULL};
}

double formula_number(const Formula *formula, const Trial *trial, const ggrt_value *params) {
    const double number = figure_of_part(formula->root, trial, params).number;
    return isfinite(number) ? number : NAN;
}

size_t first_unmet(const Formulas *conditions, const Trial *trial, const ggrt_value *params) {
    size_t met = 0;
    while (met < conditions->count &&
           is_met(formula_number(&conditions->items[met], trial, params)))
        met++;
    return met;
}
