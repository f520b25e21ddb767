/* Evaluates expressions at compile time, with the runtime's own operations. */
#include "core/value/object.h"
#include "ggrt/operations.h"
#include "ggrt/text.h"
#include "meaning/expander.h"

/* A step is an operation, or this many bytes that one reads or builds. */
enum { BYTES_PER_STEP = 16 };

/* Folding builds at most about 4 KB: a larger value is cheaper to compute than to spell in C. */
enum { FOLDING_STEPS = 4096 / BYTES_PER_STEP };

typedef struct Evaluator {
    ggrt_context *run;
    size_t steps, most_steps;
    bool stuck;          /* on something known only at run time, or for want of steps */
    const Expr *culprit; /* of the run's problem */
} Evaluator;

static ggrt_value value_of(Evaluator *evaluator, const Expr *expr);

static bool stopped(const Evaluator *evaluator) {
    return evaluator->stuck || ggrt_failed(evaluator->run);
}

/* Whether the work may go ahead. */
static bool charge(Evaluator *evaluator, size_t steps) {
    if (stopped(evaluator)) return false;
    if (steps > evaluator->most_steps - evaluator->steps)
        evaluator->stuck = true;
    else
        evaluator->steps += steps;
    return !evaluator->stuck;
}

/* The steps to go over a value's own bytes or members. */
static size_t breadth(ggrt_value value) {
    if (!ggrt_is_object(value)) return 0;
    return value.as.object->length / (value.kind == GGRT_STRING ? BYTES_PER_STEP : 1);
}

/* The same, at every depth. */
static size_t bulk(ggrt_value value) {
    if (value.kind <= GGRT_STRING) return breadth(value);
    return breadth(value) + value.as.object->written / (4 * BYTES_PER_STEP);
}

static size_t cost_of(BuiltinId id, const ggrt_value *x) {
    bool numbers = x[0].kind == GGRT_NUMBER && x[1].kind == GGRT_NUMBER;
    double items = numbers ? x[1].as.number - x[0].as.number : 0;
    double exponent = numbers ? (x[1].as.number < 0 ? -1 : 1) * x[1].as.number : 0;
    switch (id) {
    case BUILTIN_RANGE: return items > 0 && items < GGRT_MAX_RANGE ? (size_t)items : 0;
    case BUILTIN_POW: return exponent <= GGRT_MAX_EXPONENT ? (size_t)exponent / BYTES_PER_STEP : 0;
    case BUILTIN_SUBSCRIPT: return breadth(x[1]);
    case BUILTIN_LEN: return x[0].kind == GGRT_STRING ? breadth(x[0]) : 0;
    case BUILTIN_IN: return x[1].kind == GGRT_LIST ? bulk(x[1]) : breadth(x[0]);
    case BUILTIN_JOIN: return bulk(x[0]) + breadth(x[0]) * breadth(x[1]);
    case BUILTIN_SPLIT: return (breadth(x[0]) + 1) * BYTES_PER_STEP;
    case BUILTIN_ADD:
    case BUILTIN_WITH_FIELD:
    case BUILTIN_KEYS:
    case BUILTIN_EXTEND: return breadth(x[0]) + breadth(x[1]);
    default: return bulk(x[0]) + bulk(x[1]);
    }
}

static ggrt_value apply(ggrt_context *run, BuiltinId id, const ggrt_value *x) {
#define ARGUMENTS_0
#define ARGUMENTS_1 x[0],
#define ARGUMENTS_2 x[0], x[1],
#define ARGUMENTS_3 x[0], x[1], x[2],
#define AS_VALUE(result) (result)
#define AS_BOOL(result) ggrt_bool(result)
#define BUILTIN(name, spelling, arity, function, result, traits)                                   \
    case BUILTIN_##name: return AS_##result(function(run, ARGUMENTS_##arity 0));
    switch (id) {
#include "meaning/builtins.def"
    default: return ggrt_none();
    }
#undef BUILTIN
}

static ggrt_value operand(Evaluator *evaluator, const Expr *expr, size_t index) {
    return value_of(evaluator, expr->operands.items[index]);
}

static bool truth(Evaluator *evaluator, const Expr *expr, size_t index) {
    return ggrt_truth(evaluator->run, operand(evaluator, expr, index), 0);
}

static ggrt_value with_local(Evaluator *evaluator, Local *local, ggrt_value value,
                             const Expr *body) {
    const ggrt_value *before = local->known;
    local->known = &value;
    ggrt_value result = value_of(evaluator, body);
    local->known = before;
    return result;
}

/* For a `where` or a `test`, which a fault makes false. */
static bool holds(Evaluator *evaluator, Local *local, ggrt_value value, const Expr *condition) {
    if (stopped(evaluator)) return false;
    ggrt_value result = with_local(evaluator, local, value, condition);
    if (evaluator->run->problem.status != GGRT_FAULT) return result.kind == GGRT_TRUE;
    evaluator->run->problem.status = GGRT_OK;
    evaluator->culprit = NULL;
    return false;
}

static bool matches(Evaluator *evaluator, const Query *query, ggrt_value value);

static bool matches_within(Evaluator *evaluator, const Query *query, ggrt_value value) {
    if (matches(evaluator, query, value)) return true;
    if (value.kind < GGRT_LIST) return false;
    const ggrt_object *object = value.as.object;
    for (uint32_t i = 0; i < object->length && !stopped(evaluator); i++)
        if (matches_within(evaluator, query,
                           value.kind == GGRT_LIST ? ggrt_items(object)[i]
                                                   : ggrt_fields(object)[i].value))
            return true;
    return false;
}

static bool matches_record(Evaluator *evaluator, const Query *query, const ggrt_object *record) {
    size_t present = 0;
    for (size_t i = 0; i < query->parts.count; i++) {
        const ggrt_object *key = query->keys.items[i];
        ggrt_value field = ggrt_find_field(record, ggrt_bytes(key), key->length);
        if (!matches(evaluator, query->parts.items[i], field)) return false;
        present += field.kind != GGRT_NONE;
    }
    return !query->exact || present == record->length;
}

static bool matches(Evaluator *evaluator, const Query *query, ggrt_value value) {
    if (!charge(evaluator, 1)) return false;
    Query *const *parts = query->parts.items;
    switch (query->kind) {
    case QUERY_SOME: return value.kind != GGRT_NONE;
    case QUERY_EQUAL:
        return charge(evaluator, breadth(query->value)) && ggrt_equal(value, query->value);
    case QUERY_LIKE: {
        ggrt_value shape = value_of(evaluator, query->expr);
        return charge(evaluator, bulk(shape)) && ggrt_like(value, shape);
    }
    case QUERY_REGEX:
        return charge(evaluator, (breadth(value) + 1) * query->regex->program.op_count) &&
               ggrt_regex_match(evaluator->run, &query->regex->program, value, NULL);
    case QUERY_RECORD:
        return value.kind == GGRT_RECORD && matches_record(evaluator, query, value.as.object);
    case QUERY_LIST:
        if (value.kind != GGRT_LIST || value.as.object->length != query->parts.count) return false;
        for (size_t i = 0; i < query->parts.count; i++)
            if (!matches(evaluator, parts[i], ggrt_items(value.as.object)[i])) return false;
        return true;
    case QUERY_FIND: return matches_within(evaluator, parts[0], value);
    case QUERY_TEST: return holds(evaluator, query->it, value, query->expr);
    case QUERY_NOT: return !matches(evaluator, parts[0], value);
    case QUERY_AND:
        return matches(evaluator, parts[0], value) && matches(evaluator, parts[1], value);
    case QUERY_OR:
        return matches(evaluator, parts[0], value) || matches(evaluator, parts[1], value);
    }
    return false;
}

static void push(ggrt_context *run, ggrt_value value) {
    ggrt_scratch *scratch = &run->scratch;
    if (GGRT_GROW(run, scratch->stack, scratch->stack_capacity, scratch->stack_count + 1))
        scratch->stack[scratch->stack_count++] = value;
}

void push_field(ggrt_context *values, const ggrt_object *key, ggrt_value value) {
    push(values, ggrt_object_value(GGRT_STRING, key));
    push(values, value);
}

static void push_fields(ggrt_context *values, ggrt_value record) {
    if (ggrt_record_with(values, record, NULL, 0, 0).kind != record.kind || !ggrt_is_object(record))
        return;
    const ggrt_field *fields = ggrt_fields(record.as.object);
    for (uint32_t i = 0; i < record.as.object->length; i++)
        push_field(values, fields[i].key, fields[i].value);
}

/* Like ggrt_pop_record, but a last value of `none` removes its key. */
static ggrt_value pop_fields(ggrt_context *run, size_t base) {
    ggrt_value all = ggrt_pop_record(run, base, 0);
    for (uint32_t i = 0; all.kind == GGRT_RECORD && i < all.as.object->length; i++) {
        const ggrt_field *fields = ggrt_fields(all.as.object);
        if (fields[i].value.kind == GGRT_NONE)
            return ggrt_record_with(run, ggrt_none(), fields, all.as.object->length, 0);
    }
    return all;
}

/* A list, a record or an interpolated string. */
static ggrt_value assemble(Evaluator *evaluator, const Expr *expr) {
    ggrt_context *run = evaluator->run;
    size_t base = run->scratch.stack_count, count = expr->operands.count;
    for (size_t i = 0; i < count; i++) {
        ggrt_value value = operand(evaluator, expr, i);
        bool spread = expr->kind == EXPR_RECORD && !expr->keys.items[i];
        size_t cost = spread ? breadth(value) : expr->kind == EXPR_TEMPLATE ? bulk(value) : 0;
        if (!charge(evaluator, cost)) return ggrt_none();
        if (spread)
            push_fields(run, value);
        else if (expr->kind == EXPR_RECORD)
            push_field(run, expr->keys.items[i], value);
        else
            push(run, value);
    }
    if (stopped(evaluator)) return ggrt_none();
    if (expr->kind == EXPR_RECORD) return pop_fields(run, base);
    const ggrt_value *values = count ? run->scratch.stack + base : NULL;
    return (expr->kind == EXPR_LIST ? ggrt_list_of : ggrt_interpolate)(run, values, count, 0);
}

static ggrt_value map(Evaluator *evaluator, const Expr *expr) {
    ggrt_context *run = evaluator->run;
    const ggrt_object *list = ggrt_list_to_map(run, operand(evaluator, expr, 0), 0);
    size_t base = run->scratch.stack_count;
    for (uint32_t i = 0; i < list->length && charge(evaluator, 1); i++) {
        ggrt_value item = ggrt_items(list)[i];
        if (expr->operands.count < 3 ||
            holds(evaluator, expr->local, item, expr->operands.items[2]))
            ggrt_push(run, with_local(evaluator, expr->local, item, expr->operands.items[1]), 0);
    }
    return ggrt_pop_list(run, base, 0);
}

static ggrt_value fold(Evaluator *evaluator, const Expr *expr) {
    const ggrt_object *list = ggrt_list_to_map(evaluator->run, operand(evaluator, expr, 0), 0);
    const ggrt_value *before = expr->total->known;
    ggrt_value total = operand(evaluator, expr, 1);
    expr->total->known = &total;
    for (uint32_t i = 0; i < list->length && charge(evaluator, 1); i++)
        total = with_local(evaluator, expr->local, ggrt_items(list)[i], expr->operands.items[2]);
    expr->total->known = before;
    return total;
}

/* An operation that evaluates its operands first. */
static ggrt_value operate(Evaluator *evaluator, const Expr *expr) {
    ggrt_value x[3] = {ggrt_none(), ggrt_none(), ggrt_none()};
    for (size_t i = 0; i < expr->operands.count; i++) x[i] = operand(evaluator, expr, i);
    if (expr->kind == EXPR_FIELD) return ggrt_subscript(evaluator->run, x[0], expr->value, 0);
    if (expr->kind == EXPR_EQUAL)
        return ggrt_bool(charge(evaluator, bulk(x[bulk(x[1]) < bulk(x[0])])) &&
                         ggrt_equal(x[0], x[1]));
    if (builtins[expr->builtin].traits == TRAIT_DRAWS) evaluator->stuck = true;
    if (!charge(evaluator, cost_of(expr->builtin, x))) return ggrt_none();
    return apply(evaluator->run, expr->builtin, x);
}

static ggrt_value compute(Evaluator *evaluator, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_LOCAL:
        if (expr->local->known) return *expr->local->known;
        break;
    case EXPR_BUILTIN:
    case EXPR_FIELD:
    case EXPR_EQUAL: return operate(evaluator, expr);
    case EXPR_NOT: return ggrt_bool(!truth(evaluator, expr, 0));
    case EXPR_AND: return ggrt_bool(truth(evaluator, expr, 0) && truth(evaluator, expr, 1));
    case EXPR_OR: return ggrt_bool(truth(evaluator, expr, 0) || truth(evaluator, expr, 1));
    case EXPR_COALESCE: {
        ggrt_value first = operand(evaluator, expr, 0);
        return first.kind != GGRT_NONE ? first : operand(evaluator, expr, 1);
    }
    case EXPR_CONDITIONAL: return operand(evaluator, expr, truth(evaluator, expr, 0) ? 1 : 2);
    case EXPR_LIST:
    case EXPR_RECORD:
    case EXPR_TEMPLATE: return assemble(evaluator, expr);
    case EXPR_LET:
        return with_local(evaluator, expr->local, operand(evaluator, expr, 0),
                          expr->operands.items[1]);
    case EXPR_MAP: return map(evaluator, expr);
    case EXPR_FOLD: return fold(evaluator, expr);
    case EXPR_MATCHES:
        return ggrt_bool(matches(evaluator, expr->query, operand(evaluator, expr, 0)));
    default: break;
    }
    evaluator->stuck = true;
    return ggrt_none();
}

static bool builds(const Expr *expr) {
    return expr->kind == EXPR_LIST || expr->kind == EXPR_RECORD || expr->kind == EXPR_MAP ||
           (expr->kind == EXPR_BUILTIN && builtins[expr->builtin].traits == TRAIT_BUILDS);
}

static ggrt_value value_of(Evaluator *evaluator, const Expr *expr) {
    if (expr->kind == EXPR_CONSTANT) return expr->value;
    if (!charge(evaluator, 1)) return ggrt_none();
    size_t base = evaluator->run->scratch.stack_count;
    ggrt_value value = compute(evaluator, expr);
    evaluator->run->scratch.stack_count = base;
    /* Near the limit of size, the runtime measures each new value whole, shared parts and all. */
    if (builds(expr) && ggrt_written(value) > GGRT_MAX_WRITTEN / 16)
        charge(evaluator, ggrt_written(value) / BYTES_PER_STEP);
    if (ggrt_failed(evaluator->run) && !evaluator->culprit) evaluator->culprit = expr;
    return value;
}

void try_folding(const Scope *scope, Expr *expr) {
    Evaluator evaluator = {.run = scope->expander->values, .most_steps = FOLDING_STEPS};
    ggrt_value value = value_of(&evaluator, expr);
    if (!stopped(&evaluator))
        *expr =
            (Expr){.kind = EXPR_CONSTANT, .summary.size = 1, .span = expr->span, .value = value};
    evaluator.run->problem.status = GGRT_OK;
    spend(scope, expr->span, evaluator.steps);
}

Diagnostic *refuse_problem(const Scope *scope, Span span) {
    ggrt_context *run = scope->expander->values;
    if (!ggrt_failed(run)) return NULL;
    char cause[GGRT_MESSAGE_SIZE];
    ggrt_describe_cause(&run->problem, cause, sizeof cause);
    run->problem.status = GGRT_OK;
    return refuse(scope, span, "%s", cause);
}

bool evaluate(const Scope *scope, const Expr *expr, ggrt_value *value) {
    Expander *expander = scope->expander;
    if (expr->summary.broken || expander->halted) return false;
    Evaluator evaluator = {.run = expander->values, .most_steps = MAX_STEPS - expander->steps};
    *value = value_of(&evaluator, expr);
    bool succeeded = !stopped(&evaluator);
    spend(scope, expr->span, evaluator.stuck ? MAX_STEPS + 1 : evaluator.steps);
    if (evaluator.culprit) {
        Span at = evaluator.culprit->span, whole = expr->span;
        Diagnostic *error = refuse_problem(scope, at);
        const Span *entry = evaluator.culprit->entry;
        if (entry && entry != library_entry(scope))
            NOTE(scope, error, *entry, "while this was evaluated");
        else if (at.source != whole.source || at.begin < whole.begin || at.end > whole.end)
            NOTE(scope, error, whole, "while this was evaluated");
    }
    return succeeded;
}

bool constant_value(const Scope *scope, const Term *term, const char *place, ggrt_value *value) {
    Scope constant = fenced(scope, place, 0);
    Checkpoint before = checkpoint(scope);
    bool succeeded = evaluate(&constant, lower(&constant, term), value);
    wind_back(scope, before);
    return succeeded;
}

bool constant_condition(const Scope *scope, const Term *term, const char *place, bool *holds) {
    ggrt_value value;
    if (!constant_value(scope, term, place, &value)) return false;
    *holds = ggrt_truth(scope->expander->values, value, 0);
    return !refuse_problem(scope, term->span);
}

const char *constant_title(const Scope *scope, const Term *title) {
    ggrt_value name = title->value;
    if (title->kind != TERM_LITERAL && !constant_value(scope, title, "a name", &name)) return NULL;
    if (!spend(scope, title->span, breadth(name))) return NULL;
    const char *text = ggrt_bytes(name.as.object);
    if (strlen(text) == name.as.object->length) return text;
    refuse(scope, title->span, "a name cannot hold `\\u0000`");
    return NULL;
}
