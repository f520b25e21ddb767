/* Expressions. C leaves the order of arguments open, so whatever could tell the difference goes
 * into a variable first. */
#include "emit/emitter.h"
#include "ggrt/program.h"

/* Longer code goes into a variable, which keeps lines readable and parentheses shallow. */
enum { LONGEST_CODE = 80 };

/* C promises only 127 nested blocks, so what lies deeper than this goes into another function. */
enum { DEEPEST_BLOCK = 64 };

static bool is_too_deep(Emitter *e, const Expr *expr) {
    return body(e)->depth > DEEPEST_BLOCK && expr->operands.count;
}

Code with_effects(Emitter *e, Code code, bool may_fault) {
    e->function->effects++;
    e->function->faults += may_fault;
    code.has_effects = true;
    return code;
}

const char *as_value(Emitter *e, Code code) {
    return code.is_bool ? FORMAT("ggrt_bool(%s)", code.text) : code.text;
}

static const char *as_operand(Emitter *e, Code code) {
    return code.is_compound ? FORMAT("(%s)", code.text) : code.text;
}

const char *as_is_true(Emitter *e, Code code) {
    return code.is_bool ? code.text : FORMAT("%s.kind == GGRT_TRUE", as_operand(e, code));
}

const char *negated(Emitter *e, Code code) {
    return !code.is_compound && code.text[0] == '!' ? code.text + 1
                                                    : FORMAT("!%s", as_operand(e, code));
}

Code keep(Emitter *e, Code code, const char *wanted) {
    const char *name = local_name(e, wanted);
    cw_line(body(e), "const %s %s = %s;", code.is_bool ? "bool" : "ggrt_value", name, code.text);
    return (Code){.text = name, .is_bool = code.is_bool};
}

Code in_its_turn(Emitter *e, Code code) {
    return code.has_effects ? keep(e, code, "t") : code;
}

static Code emit_truth(Emitter *e, const Expr *expr) {
    const Code code = emit_expr(e, expr);
    if (code.is_bool) return code;
    return with_effects(
        e,
        (Code){.text = FORMAT("ggrt_truth(run, %s, %s)", code.text, place_of_expr(e, expr)),
               .is_bool = true},
        true);
}

/* The operands as values, and whether one of them still has its effects. */
static Strings emit_operands(Emitter *e, const Expr *expr, bool *has_effects) {
    size_t last = 0;
    for (size_t i = 0; i < expr->operands.count; i++)
        if (facts_of(e->analysis, expr->operands.items[i])->flags & HAS_EFFECTS) last = i;
    Strings values = {0};
    for (size_t i = 0; i < expr->operands.count; i++) {
        Code code = emit_expr(e, expr->operands.items[i]);
        if (i < last) code = in_its_turn(e, code);
        if (code.has_effects) *has_effects = true;
        VEC_PUSH(e->arena, values, as_value(e, code));
    }
    return values;
}

static const char *emit_arguments(Emitter *e, const Expr *expr) {
    bool has_effects;
    const Strings values = emit_operands(e, expr, &has_effects);
    return values.count ? FORMAT("run, %s", join_strings(e->arena, values, ", ")) : "run";
}

static Code emit_call(Emitter *e, const Expr *expr) {
    const char *arguments = emit_arguments(e, expr), *place = place_of_expr(e, expr);
    Code code = {0};
    if (expr->kind == EXPR_EXTERN) {
        code.text = FORMAT("ggrt_from_host(run, %s_%s(%s), %s)", e->grammar->name, expr->host->name,
                           arguments, place);
    } else {
        code.text = FORMAT("%s(%s, %s)", builtins[expr->builtin].function, arguments, place);
        code.is_bool = builtins[expr->builtin].result == RESULT_BOOL;
    }
    return with_effects(e, code, true);
}

const char *declare_values(Emitter *e, const char *wanted, Strings values) {
    const char *array = values.count ? local_name(e, wanted) : "NULL";
    /* The length is written out, since tcc miscounts items that are whole structs. */
    if (values.count)
        cw_line(body(e), "const ggrt_value %s[%zu] = {%s};", array, values.count,
                join_strings(e->arena, values, ", "));
    return array;
}

static const char *emit_array(Emitter *e, const Expr *expr, const char *wanted) {
    bool has_effects;
    return declare_values(e, wanted, emit_operands(e, expr, &has_effects));
}

static Code emit_sequence(Emitter *e, const Expr *expr, const char *function, const char *wanted) {
    const char *array = emit_array(e, expr, wanted);
    return with_effects(e,
                        plain_value(FORMAT("%s(run, %s, %zu, %s)", function, array,
                                           expr->operands.count, place_of_expr(e, expr))),
                        true);
}

static Code emit_native(Emitter *e, const Expr *expr) {
    Expr call = *expr;
    if (expr->cell.count) call.operands.count--;
    include_header(e, expr->native->header);
    const char *arguments = emit_array(e, &call, "arguments"), *place = place_of_expr(e, expr);
    const Code code = with_effects(
        e, plain_value(FORMAT("%s(run, %s, %s)", expr->native->function, arguments, place)), true);
    if (!expr->cell.count) return code;

    const char *cell = local_name(e, "cell");
    cw_line(body(e), "%s;", code.text);
    cw_line(body(e), "ggrt_value %s[%zu];", cell, expr->cell.count);
    cw_open(body(e), "while (ggrt_map_next_cell(run, %s))", cell);
    const char *guard = declare_guard(e);
    for (size_t i = 0; i < expr->cell.count; i++)
        bind(e, expr->cell.items[i], FORMAT("%s[%zu]", cell, i));
    const char *value = as_value(e, emit_expr(e, expr->operands.items[call.operands.count]));
    cw_line(body(e), "ggrt_map_put(run, %s, %s);", value, place);
    cw_line(body(e), "if (!ggrt_failed(run)) ggrt_discard_values(run, %s);", guard);
    cw_close(body(e), "");
    return plain_value("ggrt_none()");
}

static Code emit_logic(Emitter *e, const Expr *expr) {
    const bool is_and = expr->kind == EXPR_AND;
    const Code left = emit_truth(e, expr->operands.items[0]);
    const Writer saved = begin_aside(e, 1);
    const Code right = emit_truth(e, expr->operands.items[1]);
    const char *lines = end_aside(e, saved);
    if (!*lines)
        return (Code){
            FORMAT("%s %s %s", as_operand(e, left), is_and ? "&&" : "||", as_operand(e, right)),
            true, left.has_effects || right.has_effects, true};
    const char *name = local_name(e, is_and ? "both" : "either");
    cw_line(body(e), "bool %s = %s;", name, left.text);
    cw_open(body(e), "if (%s%s)", is_and ? "" : "!", name);
    cw_add(body(e), lines);
    cw_line(body(e), "%s = %s;", name, right.text);
    cw_close(body(e), "");
    return (Code){.text = name, .is_bool = true};
}

static Code emit_coalesce(Emitter *e, const Expr *expr) {
    const char *first = as_value(e, emit_expr(e, expr->operands.items[0])),
               *name = local_name(e, "given");
    cw_line(body(e), "ggrt_value %s = %s;", name, first);
    cw_open(body(e), "if (%s.kind == GGRT_NONE)", name);
    const char *second = as_value(e, emit_expr(e, expr->operands.items[1]));
    cw_line(body(e), "%s = %s;", name, second);
    cw_close(body(e), "");
    return plain_value(name);
}

typedef Code EmitArm(Emitter *e, const Expr *expr);

static Code emit_as_value(Emitter *e, const Expr *expr) {
    const Code code = emit_expr(e, expr);
    return (Code){.text = as_value(e, code), .has_effects = code.has_effects};
}

static bool is_bare_choice(const Emitter *e, const Expr *expr) {
    return expr->kind == EXPR_CONDITIONAL && !reading_of(e->plan, expr);
}

/* A chain of `?:` is written flat, since C compilers limit how deeply blocks nest. */
static Code emit_choice(Emitter *e, const Expr *expr, EmitArm *emit_arm, const char *type) {
    const char *name = local_name(e, "chosen");
    const bool is_chain = is_bare_choice(e, expr->operands.items[2]);
    cw_line(body(e), "%s %s;", type, name);
    if (is_chain) cw_open(body(e), "do");
    do {
        const Code condition = emit_truth(e, expr->operands.items[0]);
        cw_open(body(e), "if (%s)", condition.text);
        const Code arm = emit_arm(e, expr->operands.items[1]);
        cw_line(body(e), "%s = %s;", name, arm.text);
        if (is_chain) {
            cw_line(body(e), "break;");
            cw_close(body(e), "");
        } else {
            cw_else(body(e), NULL);
        }
        expr = expr->operands.items[2];
    } while (is_bare_choice(e, expr));
    const Code last = emit_arm(e, expr);
    cw_line(body(e), "%s = %s;", name, last.text);
    cw_close(body(e), is_chain ? " while (0);" : "");
    return plain_value(name);
}

static Code emit_let(Emitter *e, const Expr *expr, EmitArm *emit_body) {
    const Code argument = keep(e, emit_as_value(e, expr->operands.items[0]), expr->local->name);
    if (!has_local(&facts_of(e->analysis, expr->operands.items[1])->locals, expr->local))
        cw_line(body(e), "(void)%s;", argument.text);
    bind(e, expr->local, argument.text);
    return emit_body(e, expr->operands.items[1]);
}

static Code emit_keyed(Emitter *e, const Expr *expr) {
    const char *key = as_value(e, emit_expr(e, expr->operands.items[0])),
               *outer = local_name(e, "outer_draws");
    cw_line(body(e), "const ggrt_stream %s = ggrt_enter_keyed(run, %s, %s);", outer, key,
            place_of_expr(e, expr));
    with_effects(e, (Code){0}, true);
    const Code result = in_its_turn(e, emit_expr(e, expr->operands.items[1]));
    cw_line(body(e), "run->draws = %s;", outer);
    return result;
}

static const char *emit_list(Emitter *e, const Expr *expr) {
    const char *source = as_value(e, emit_expr(e, expr->operands.items[0])),
               *list = local_name(e, "list");
    cw_line(body(e), "const ggrt_object *%s = ggrt_list_to_map(run, %s, %s);", list, source,
            place_of_expr(e, expr));
    return list;
}

static void open_item_loop(Emitter *e, const char *list, const Local *item) {
    const char *i = local_name(e, "i");
    cw_open(body(e), "for (uint32_t %s = 0; %s < %s->length && !ggrt_stopped(run); %s++)", i, i,
            list, i);
    bind(e, item, FORMAT("ggrt_items(%s)[%s]", list, i));
}

static Code emit_fold(Emitter *e, const Expr *expr) {
    const char *list = emit_list(e, expr),
               *first = as_value(e, emit_expr(e, expr->operands.items[1]));
    const char *total = local_name(e, expr->total->name);
    cw_line(body(e), "ggrt_value %s = %s;", total, first);
    const bool builds = facts_of(e->analysis, expr->operands.items[2])->flags & BUILDS;
    const char *fold = builds ? local_name(e, "fold") : NULL;
    if (fold) cw_line(body(e), "ggrt_fold %s = ggrt_begin_fold(run);", fold);
    open_item_loop(e, list, expr->local);
    bind(e, expr->total, total);
    const char *next = as_value(e, emit_expr(e, expr->operands.items[2]));
    if (fold) next = FORMAT("ggrt_fold_on(run, &%s, %s)", fold, next);
    if (strcmp(next, total) != 0) cw_line(body(e), "%s = %s;", total, next);
    cw_close(body(e), "");
    with_effects(e, (Code){0}, true);
    return plain_value(total);
}

static Code emit_map(Emitter *e, const Expr *expr) {
    const char *list = emit_list(e, expr), *place = place_of_expr(e, expr),
               *base = local_name(e, "base");
    cw_line(body(e), "const size_t %s = run->scratch.stack_count;", base);
    open_item_loop(e, list, expr->local);
    if (expr->operands.count > 2) {
        const Code holds = emit_condition(e, expr->operands.items[2]);
        cw_line(body(e), "if (%s) continue;", negated(e, holds));
    }
    const char *item = as_value(e, emit_expr(e, expr->operands.items[1]));
    cw_line(body(e), "ggrt_push(run, %s, %s);", item, place);
    cw_close(body(e), "");
    return keep(
        e, with_effects(e, plain_value(FORMAT("ggrt_pop_list(run, %s, %s)", base, place)), true),
        "collected");
}

static Code emit_matches(Emitter *e, const Expr *expr) {
    const Expr *subject = expr->operands.items[0],
               *shape = run_time_query(e->analysis, expr->query);
    const char *text;
    if (shape) {
        const Code value = in_its_turn(e, emit_expr(e, subject));
        text = FORMAT("ggrt_like(%s, %s)", as_value(e, value), as_value(e, emit_expr(e, shape)));
    } else if (subject->kind == EXPR_LABEL) {
        text = class_test(e, expr->query, label_of(e, subject->elements.items[0]));
    } else {
        const char *value = as_value(e, emit_expr(e, subject));
        text = FORMAT("%s(run, %s)", query_function(e, expr->query), value);
    }
    return with_effects(e, (Code){.text = text, .is_bool = true}, true);
}

const char *label_of(Emitter *e, const Element *element) {
    return FORMAT(element->is_edge ? "run->graph.edges[%s].label" : "run->graph.nodes[%s]",
                  element_name(e, element));
}

const char *var_slot(Emitter *e, const Var *var) {
    return FORMAT("run->vars[%s]",
                  numbered(e, var, "var", var->name, rank_among(&e->var_names, var->name)));
}

const char *firings_slot(Emitter *e, const Firings *firings) {
    return FORMAT("run->firings[%s]", numbered(e, firings, "fired", firings->name, firings->index));
}

static const char *read_label(Emitter *e, const Element *element, const ggrt_object *key) {
    const char *kind = element->is_edge ? "edge" : "node", *name = element_name(e, element);
    if (!key) return FORMAT("ggrt_%s_value(run, %s)", kind, name);
    return FORMAT("ggrt_%s_field(run, %s, %s)", kind, name, constant_key(e, key));
}

static Code emit_field(Emitter *e, const Expr *expr) {
    const Expr *record = expr->operands.items[0];
    if (record->kind == EXPR_LABEL)
        return plain_value(read_label(e, record->elements.items[0], expr->value.as.object));
    Code code = emit_as_value(e, record);
    code.text = FORMAT("ggrt_get(%s, %s)", code.text, constant_key(e, expr->value.as.object));
    return code;
}

Code emit_unremembered(Emitter *e, const Expr *expr) {
    Code code = {0};
    switch (expr->kind) {
    case EXPR_CONSTANT:
        if (expr->value.kind != GGRT_TRUE && expr->value.kind != GGRT_FALSE)
            return plain_value(value_code(e, expr->value));
        return (Code){.text = expr->value.kind == GGRT_TRUE ? "true" : "false", .is_bool = true};
    case EXPR_PARAM:
        return plain_value(
            FORMAT("run->params[%s]",
                   numbered(e, expr->param, "param", expr->param->name, expr->param->index)));
    case EXPR_VAR: return plain_value(var_slot(e, expr->var));
    case EXPR_LOCAL: return plain_value(bound_name(e, expr->local));
    case EXPR_LABEL: return plain_value(read_label(e, expr->elements.items[0], NULL));
    case EXPR_ID:
        return plain_value(FORMAT("ggrt_id(run, %s)", element_name(e, expr->elements.items[0])));
    case EXPR_ITER: return plain_value("ggrt_count(run->iter)");
    case EXPR_FIRED: return plain_value(FORMAT("ggrt_count(%s)", firings_slot(e, expr->firings)));
    case EXPR_BUILTIN:
    case EXPR_EXTERN: return emit_call(e, expr);
    case EXPR_TEXT: return emit_text(e, expr);
    case EXPR_NATIVE: return emit_native(e, expr);
    case EXPR_SLOT:
        return plain_value(FORMAT("ggrt_count(%s)", element_name(e, expr->elements.items[0])));
    case EXPR_FOLD: return emit_fold(e, expr);
    case EXPR_FIELD: return emit_field(e, expr);
    case EXPR_EQUAL:
        code.text = FORMAT("ggrt_equal(%s)",
                           join_strings(e->arena, emit_operands(e, expr, &code.has_effects), ", "));
        code.is_bool = true;
        return code;
    case EXPR_NOT:
        code = emit_truth(e, expr->operands.items[0]);
        code.text = negated(e, code);
        code.is_compound = false;
        return code;
    case EXPR_AND:
    case EXPR_OR: return emit_logic(e, expr);
    case EXPR_COALESCE: return emit_coalesce(e, expr);
    case EXPR_CONDITIONAL: return emit_choice(e, expr, emit_as_value, "ggrt_value");
    case EXPR_LIST: return emit_sequence(e, expr, "ggrt_list_of", "items");
    case EXPR_TEMPLATE: return emit_sequence(e, expr, "ggrt_interpolate", "parts");
    case EXPR_RECORD: return emit_record(e, expr);
    case EXPR_LET: return emit_let(e, expr, emit_expr);
    case EXPR_KEYED: return emit_keyed(e, expr);
    case EXPR_MAP: return emit_map(e, expr);
    case EXPR_MATCHES: return emit_matches(e, expr);
    default: return emit_graph_function(e, expr);
    }
}

Code emit_expr(Emitter *e, const Expr *expr) {
    const Reading *reading = reading_of(e->plan, expr);
    if (reading && reading->memo)
        return with_effects(
            e, plain_value(FORMAT("ggrt_recall(run, &%s)", view_state(e, reading->memo))), true);
    const Code code = is_too_deep(e, expr) ? emit_apart(e, expr) : emit_unremembered(e, expr);
    return strlen(code.text) > LONGEST_CODE ? keep(e, code, "t") : code;
}

Code emit_clause(Emitter *e, const Expr *expr) {
    const size_t bindings = e->function->bindings.count;
    bind_groups(e, &facts_of(e->analysis, expr)->locals);
    const Code code = emit_expr(e, expr);
    e->function->bindings.count = bindings;
    return code;
}

const char *declare_guard(Emitter *e) {
    const char *guard = local_name(e, "guard");
    cw_line(body(e), "const ggrt_guard %s = ggrt_guard_here(run);", guard);
    return guard;
}

Code emit_condition(Emitter *e, const Expr *condition) {
    const size_t faults = e->function->faults;
    const Writer saved = begin_aside(e, 0);
    Code code = emit_clause(e, condition);
    const char *lines = end_aside(e, saved);
    code = (Code){as_is_true(e, code), true, code.has_effects, code.is_compound || !code.is_bool};
    if (e->function->faults != faults) {
        const char *guard = declare_guard(e);
        code = (Code){FORMAT("ggrt_passes(run, %s, %s)", guard, code.text), true, true, false};
    }
    cw_add(body(e), lines);
    return code;
}

const char *emit_number(Emitter *e, const Expr *expr, const char *kind) {
    /* Every clause takes such a number. */
    if (expr->kind == EXPR_CONSTANT && ggrt_is_whole_number(expr->value) &&
        expr->value.as.number >= 1)
        return c_number(e->arena, expr->value.as.number);
    const char *value = as_value(e, emit_clause(e, expr));
    return with_effects(
               e,
               plain_value(FORMAT("ggrt_as_%s(run, %s, %s)", kind, value, place_of_expr(e, expr))),
               true)
        .text;
}

/* Constants and copies have their rows already. */
Code emit_label(Emitter *e, const Expr *expr) {
    if (expr->kind == EXPR_CONSTANT) return plain_value(constant_label(e, expr->value));
    if (expr->kind == EXPR_LABEL) return plain_value(label_of(e, expr->elements.items[0]));
    if (is_bare_choice(e, expr) && !is_too_deep(e, expr))
        return emit_choice(e, expr, emit_label, "ggrt_label");
    if (expr->kind == EXPR_LET && !reading_of(e->plan, expr)) return emit_let(e, expr, emit_label);
    const char *value = as_value(e, emit_expr(e, expr));
    return with_effects(
        e, plain_value(FORMAT("ggrt_new_label(run, %s, %s)", value, heritage_arguments(e, expr))),
        false);
}
