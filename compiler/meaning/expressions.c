/* From terms to expressions, folded as they are built. */
#include "meaning/expander.h"

void summarize(Summary *whole, Summary part) {
    if (part.depth >= whole->depth) whole->depth = part.depth + 1;
    whole->size += part.size;
    whole->reads_params |= part.reads_params;
    whole->broken |= part.broken;
}

Expr *new_expr(const Scope *scope, ExprKind kind, Span span) {
    Expr *expr = ARENA_NEW(scope->expander->arena, Expr);
    expr->kind = kind;
    expr->span = span;
    expr->entry = library_entry(scope);
    expr->summary.size = 1;
    return expr;
}

Expr *constant_expr(const Scope *scope, Span span, ggrt_value value) {
    Expr *expr = new_expr(scope, EXPR_CONSTANT, span);
    expr->value = value;
    return expr;
}

Expr *broken_expr(const Scope *scope, Span span) {
    Expr *expr = new_expr(scope, EXPR_CONSTANT, span);
    expr->summary.broken = true;
    return expr;
}

Expr *local_expr(const Scope *scope, Span span, Local *local) {
    Expr *expr = new_expr(scope, EXPR_LOCAL, span);
    expr->local = local;
    return expr;
}

Expr *label_expr(const Scope *scope, Span span, Element *element) {
    if (element->is_new) {
        Diagnostic *error = refuse(scope, span, "the label of the new %s `%s` cannot be read",
                                   element->is_edge ? "edge" : "node", element->name);
        HELP(scope, error, "to use one value twice, name it with `let`");
        return broken_expr(scope, span);
    }
    Expr *expr = new_expr(scope, EXPR_LABEL, span);
    VEC_PUSH(scope->expander->arena, expr->elements, element->outer ? element->outer : element);
    return expr;
}

void add_operand(const Scope *scope, Expr *expr, Expr *operand) {
    VEC_PUSH(scope->expander->arena, expr->operands, operand);
    summarize(&expr->summary, operand->summary);
}

bool is_constant(const Expr *expr) {
    return expr->kind == EXPR_CONSTANT && !expr->summary.broken;
}

Expr *finish(const Scope *scope, Expr *expr) {
    if (expr->summary.depth > MAX_NESTING)
        halt(scope, expr->span, NESTING_MESSAGE "; each operator in a row counts as one");
    if (expr->summary.broken || scope->expander->halted) return broken_expr(scope, expr->span);
    size_t needed = expr->kind == EXPR_MAP ? 1 : expr->kind == EXPR_FOLD ? 2 : expr->operands.count;
    for (size_t i = 0; i < needed; i++)
        if (!is_constant(expr->operands.items[i])) return expr;
    try_folding(scope, expr);
    return expr;
}

static Expr *var_expr(const Scope *scope, Word name, Meaning meaning, const Var *var) {
    if (scope->var && var->index >= scope->var->index) {
        HELP(scope, refuse_meaning(scope, name, meaning, "has no value yet"),
             "a var sees only earlier ones");
        return broken_expr(scope, name.span);
    }
    Expr *expr = new_expr(scope, EXPR_VAR, name.span);
    expr->var = var;
    return expr;
}

static Expr *binding_as_value(const Scope *scope, Word name, Meaning meaning) {
    const Binding *binding = meaning.binding;
    switch (binding->kind) {
    case BINDING_CONSTANT: return constant_expr(scope, name.span, binding->value);
    case BINDING_ELEMENT: return label_expr(scope, name.span, binding->element);
    case BINDING_EXPR:
        /* It is shared here, but later passes go over each use. */
        if (spend(scope, name.span, binding->expr->summary.size)) return binding->expr;
        return broken_expr(scope, name.span);
    case BINDING_LOCAL:
    case BINDING_GROUP:
        return binding->local ? local_expr(scope, name.span, binding->local)
                              : constant_expr(scope, name.span, ggrt_none());
    case BINDING_VAR: return var_expr(scope, name, meaning, binding->var);
    case BINDING_TERM: {
        const Scope caller = moved(scope, binding->closure->origin);
        if (!is_query(&caller, binding->closure->term))
            return lower(&caller, binding->closure->term);
        break;
    }
    default: break;
    }
    refuse_meaning(scope, name, meaning, "is a query, not a value");
    return broken_expr(scope, name.span);
}

static Expr *meaning_as_value(const Scope *scope, Word name, Meaning meaning) {
    if (meaning.binding) return binding_as_value(scope, name, meaning);
    const Declaration *declaration = meaning.declaration;
    if (!declaration) return broken_expr(scope, name.span);
    if (is_symbol(declaration))
        return lower_symbol_call(scope, &(Term){.span = name.span, .name = name},
                                 meaning.declaration);
    FormKind kind = declaration->form->kind;
    if (declaration->evaluated) return constant_expr(scope, name.span, declaration->value);
    if (declaration->param) {
        Expr *expr = new_expr(scope, EXPR_PARAM, name.span);
        expr->param = declaration->param;
        expr->summary.reads_params = true;
        return expr;
    }
    if (declaration->var) return var_expr(scope, name, meaning, declaration->var);
    if (kind == FORM_CONST)
        refuse_meaning(scope, name, meaning, "refers to itself");
    else if (kind == FORM_PARAM || kind == FORM_VAR)
        refuse_meaning(scope, name, meaning, IGNORED_MESSAGE);
    else
        HELP(scope, refuse_meaning(scope, name, meaning, "is not a value"),
             kind == FORM_QUERY ? "test a value with `matches(x, %s)`" : "call it: `%s(...)`",
             name.text);
    return broken_expr(scope, name.span);
}

static Expr *with_operands(const Scope *scope, ExprKind kind, const Term *term) {
    Expr *expr = new_expr(scope, kind, term->span);
    VEC_EACH (part, term->parts) add_operand(scope, expr, lower(scope, part->value));
    return expr;
}

static Expr *pair(const Scope *scope, ExprKind kind, Span span, Expr *left, Expr *right) {
    Expr *expr = new_expr(scope, kind, span);
    add_operand(scope, expr, left);
    if (right) add_operand(scope, expr, right);
    return expr;
}

static bool is_condition(const Expr *expr) {
    ggrt_kind kind = expr->value.kind;
    return is_constant(expr) && (kind == GGRT_NONE || kind == GGRT_FALSE || kind == GGRT_TRUE);
}

static bool gives_boolean(const Expr *expr) {
    switch (expr->kind) {
    case EXPR_BUILTIN: return builtins[expr->builtin].result == RESULT_BOOL;
    case EXPR_EQUAL:
    case EXPR_NOT:
    case EXPR_AND:
    case EXPR_OR:
    case EXPR_MATCHES:
    case EXPR_EXISTS:
    case EXPR_REACHABLE:
    case EXPR_ACYCLIC: return true;
    default: return false;
    }
}

size_t split_chain(size_t count) {
    return count > 32 ? count / 2 : count - 1;
}

static Span span_of_parts(const Part *parts, size_t count) {
    return span_join(parts[0].value->span, parts[count - 1].value->span);
}

/* For `??`, `||` and `&&`. */
static Expr *lower_skipping(const Scope *scope, ExprKind kind, const Part *parts, size_t count) {
    if (count == 1) return lower(scope, parts->value);
    size_t split = split_chain(count);
    Expr *left = lower_skipping(scope, kind, parts, split);
    Expr *right = lower_skipping(scope, kind, parts + split, count - split);
    Span span = span_of_parts(parts, count);
    if (kind == EXPR_COALESCE && is_constant(left))
        return left->value.kind == GGRT_NONE ? right : left;
    if (kind != EXPR_COALESCE && is_condition(left)) {
        bool truth = left->value.kind == GGRT_TRUE;
        if (truth == (kind == EXPR_OR)) return constant_expr(scope, span, ggrt_bool(truth));
        if (gives_boolean(right)) return right;
    }
    return finish(scope, pair(scope, kind, span, left, right));
}

static Expr *combine(const Scope *scope, Operator op, Span span, Expr *left, Expr *right) {
    static const BuiltinId operations[] = {[OP_LESS] = BUILTIN_LESS,
                                           [OP_AT_MOST] = BUILTIN_AT_MOST,
                                           [OP_GREATER] = BUILTIN_GREATER,
                                           [OP_AT_LEAST] = BUILTIN_AT_LEAST,
                                           [OP_IN] = BUILTIN_IN,
                                           [OP_RANGE] = BUILTIN_RANGE,
                                           [OP_ADD] = BUILTIN_ADD,
                                           [OP_SUBTRACT] = BUILTIN_SUBTRACT,
                                           [OP_MULTIPLY] = BUILTIN_MULTIPLY,
                                           [OP_DIVIDE] = BUILTIN_DIVIDE,
                                           [OP_MODULO] = BUILTIN_MODULO};
    if (op == OP_EQUAL || op == OP_UNEQUAL) {
        Expr *equal = finish(scope, pair(scope, EXPR_EQUAL, span, left, right));
        return op == OP_EQUAL ? equal : finish(scope, pair(scope, EXPR_NOT, span, equal, NULL));
    }
    Expr *expr = pair(scope, EXPR_BUILTIN, span, left, right);
    expr->builtin = operations[op];
    return finish(scope, expr);
}

static Expr *refuse_query(const Scope *scope, Span span, const char *what, const char *help) {
    HELP(scope, refuse(scope, span, "%s belongs in a query, not in an expression", what), "%s",
         help);
    return broken_expr(scope, span);
}

static Expr *lower_chain(const Scope *scope, const Term *term) {
    const Part *parts = term->parts.items;
    size_t count = term->parts.count;
    switch (parts[1].op) {
    case OP_EITHER: return refuse_query(scope, parts[1].word.span, "`|`", "did you mean `||`?");
    case OP_BOTH: return refuse_query(scope, parts[1].word.span, "`&`", "did you mean `&&`?");
    case OP_COALESCE: return lower_skipping(scope, EXPR_COALESCE, parts, count);
    case OP_OR: return lower_skipping(scope, EXPR_OR, parts, count);
    case OP_AND: return lower_skipping(scope, EXPR_AND, parts, count);
    default: break;
    }
    Expr *expr = lower(scope, parts[0].value);
    for (size_t i = 1; i < count; i++)
        expr = combine(scope, parts[i].op, span_of_parts(parts, i + 1), expr,
                       lower(scope, parts[i].value));
    return expr;
}

static Expr *lower_conditional(const Scope *scope, const Term *term) {
    Expr *expr = with_operands(scope, EXPR_CONDITIONAL, term);
    Expr *const *operands = expr->operands.items;
    if (is_condition(operands[0])) return operands[operands[0]->value.kind == GGRT_TRUE ? 1 : 2];
    return finish(scope, expr);
}

static Expr *lower_builtin(const Scope *scope, BuiltinId builtin, const Term *term) {
    Expr *expr = with_operands(scope, EXPR_BUILTIN, term);
    expr->builtin = builtin;
    if (builtin == BUILTIN_SUBSCRIPT && is_constant(expr->operands.items[1]) &&
        expr->operands.items[1]->value.kind == GGRT_STRING) {
        expr->kind = EXPR_FIELD;
        expr->value = expr->operands.items[--expr->operands.count]->value;
    }
    return finish(scope, expr);
}

static bool is_never_condition(const Expr *expr) {
    switch (expr->kind) {
    case EXPR_CONSTANT: return is_constant(expr) && !is_condition(expr);
    case EXPR_BUILTIN:
        /* These give an item, which may be anything, or nothing at all. */
        return !gives_boolean(expr) && expr->builtin != BUILTIN_SUBSCRIPT &&
               expr->builtin != BUILTIN_PICK && expr->builtin != BUILTIN_MIN_OF &&
               expr->builtin != BUILTIN_MAX_OF && expr->builtin != BUILTIN_FAIL;
    case EXPR_ITER:
    case EXPR_FIRED:
    case EXPR_COUNT:
    case EXPR_COLLECT:
    case EXPR_NEIGHBORS:
    case EXPR_COMPONENTS:
    case EXPR_CYCLE_RANK: return true;
    default: return false;
    }
}

static void check_condition(const Scope *scope, const Expr *expr) {
    if (expr->kind == EXPR_NOT || expr->kind == EXPR_AND || expr->kind == EXPR_OR) {
        VEC_EACH (operand, expr->operands) check_condition(scope, *operand);
    } else if (is_never_condition(expr)) {
        HELP(scope, add_warning(scope, expr->span, "this is never `true` or `false`"),
             "a number, a string or a list is no condition; compare it, as in `n > 0`");
    }
}

Expr *lower_condition(const Scope *scope, const Term *term) {
    Expr *expr = lower(scope, term);
    check_condition(scope, expr);
    return expr;
}

Expr *lower_where(const Scope *scope, const Term *term) {
    Scope inner = *scope;
    if (scope->allows & MAY_DRAW) inner = placed(scope, "a `where`", scope->allows - MAY_DRAW);
    return lower_condition(&inner, term);
}

static Expr *lower_map(const Scope *scope, const Term *term) {
    Expr *expr = new_expr(scope, EXPR_MAP, term->span);
    add_operand(scope, expr, lower(scope, term_part(term, 1)));
    Scope inner = framed(scope);
    expr->local = bind_local(&inner, term->name, "the variable");
    add_operand(scope, expr, lower(&inner, term_part(term, 0)));
    if (term->where) add_operand(scope, expr, lower_where(&inner, term->where));
    return finish(scope, expr);
}

static Expr *lower_flat_map(const Scope *scope, const Term *term) {
    Expr *expr = pair(scope, EXPR_BUILTIN, term->span, lower_map(scope, term), NULL);
    expr->builtin = BUILTIN_FLATTEN;
    return finish(scope, expr);
}

static Expr *lower_fold(const Scope *scope, const Term *term) {
    Expr *list = lower(scope, term_part(term, 1));
    Expr *expr = pair(scope, EXPR_FOLD, term->span, list, lower(scope, term_part(term, 2)));
    Scope inner = framed(scope);
    expr->local = bind_local(&inner, term->name, "the variable");
    expr->total = bind_local(&inner, term->parts.items[2].word, "the variable");
    add_operand(scope, expr, lower(&inner, term_part(term, 0)));
    return finish(scope, expr);
}

static Expr *lower_by_kind(const Scope *scope, const Term *term) {
    static const char how_to_match[] = "name it with `query`, and use `matches(x, NAME)`";
    switch (term->kind) {
    case TERM_LITERAL: return constant_expr(scope, term->span, term->value);
    case TERM_NAME: return meaning_as_value(scope, term->name, resolve(scope, term->name));
    case TERM_ITER:
        if (!check_allowed(scope, (Word){"iter", term->span}, SEES_ITER)) break;
        return new_expr(scope, EXPR_ITER, term->span);
    case TERM_ANY: return refuse_query(scope, term->span, "`_`", "for any value, test `x != none`");
    case TERM_REGEX: return refuse_query(scope, term->span, "a regular expression", how_to_match);
    case TERM_FIND: return refuse_query(scope, term->span, "`find`", how_to_match);
    case TERM_EXACT: return refuse_query(scope, term->span, "`exact`", how_to_match);
    case TERM_TEMPLATE: return finish(scope, with_operands(scope, EXPR_TEMPLATE, term));
    case TERM_LIST: return finish(scope, with_operands(scope, EXPR_LIST, term));
    case TERM_NOT: return finish(scope, with_operands(scope, EXPR_NOT, term));
    case TERM_RECORD: return lower_record(scope, term, NULL);
    case TERM_CHAIN: return lower_chain(scope, term);
    case TERM_NEGATE: return lower_builtin(scope, BUILTIN_NEGATE, term);
    case TERM_SUBSCRIPT: return lower_builtin(scope, BUILTIN_SUBSCRIPT, term);
    case TERM_CONDITIONAL: return lower_conditional(scope, term);
    case TERM_CALL: return lower_call(scope, term);
    case TERM_SEARCH: return lower_search(scope, term);
    case TERM_MAP: return lower_map(scope, term);
    case TERM_FLAT_MAP: return lower_flat_map(scope, term);
    case TERM_FOLD: return lower_fold(scope, term);
    }
    return broken_expr(scope, term->span);
}

Expr *lower(const Scope *scope, const Term *term) {
    if (!descend(scope, term->span)) return broken_expr(scope, term->span);
    Checkpoint before = checkpoint(scope);
    Expr *expr = lower_by_kind(scope, term);
    ascend(scope);
    if (!is_constant(expr)) return expr;
    ggrt_value value = expr->value;
    wind_back(scope, before);
    return constant_expr(scope, term->span, value);
}
