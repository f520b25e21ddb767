/* Text grammars: one function for each symbol. Alternatives that are constants go in a list, so
 * they cost no code. */
#include "emit/emitter.h"
#include "ggrt/operations.h"

/* Symbols may call each other, so each is declared on first use and defined by emit_symbols. */
static const char *symbol_function(Emitter *e, const Symbol *symbol) {
    const char **name = written_for(e, symbol, "symbol");
    if (*name) return *name;
    *name = global_name(e, "%.40s_text", symbol->name);
    Strings parameters = {0};
    VEC_PUSH(e->arena, parameters, "ggrt_context *");
    for (size_t i = 0; i < symbol->arguments.count; i++)
        VEC_PUSH(e->arena, parameters, "ggrt_value");
    cw_line(&e->constants, "static ggrt_value %s(%s);", *name,
            join_strings(e->arena, parameters, ", "));
    VEC_PUSH(e->arena, e->symbols, symbol);
    return *name;
}

static const char *symbol_number(Emitter *e, const Symbol *symbol) {
    return numbered(e, symbol, "symbol", symbol->name, symbol->number);
}

static const char *call_code(Emitter *e, const Expr *expr) {
    const TextCall *call = expr->text;
    const bool is_saving = call->action == TEXT_SAVE || call->action == TEXT_FORGET;
    static const char *const functions[] = {[TEXT_FILL] = "ggrt_fill",
                                            [TEXT_SAVE] = "ggrt_save_text",
                                            [TEXT_FORGET] = "ggrt_forget_text"};
    Strings arguments = {0};
    VEC_PUSH(e->arena, arguments, "run");
    if (is_saving) VEC_PUSH(e->arena, arguments, symbol_number(e, call->symbol));
    VEC_EACH (operand, expr->operands) {
        const Code code = emit_expr(e, *operand);
        VEC_PUSH(e->arena, arguments, as_value(e, code.has_effects ? keep(e, code, "t") : code));
    }
    if (call->action != TEXT_SAY) VEC_PUSH(e->arena, arguments, place_of_expr(e, expr));
    return FORMAT("%s(%s)",
                  call->action == TEXT_SAY ? symbol_function(e, call->symbol)
                                           : functions[call->action],
                  join_strings(e->arena, arguments, ", "));
}

static const char *subject_code(Emitter *e, const Expr *expr, size_t index) {
    return index < expr->elements.count ? element_name(e, expr->elements.items[index]) : "0";
}

Code emit_text(Emitter *e, const Expr *expr) {
    const TextCall *call = expr->text;
    const Code code = with_effects(e, (Code){.text = call_code(e, expr)}, true);
    if (call->stream == STREAM_SAME) return code;
    const char *name = c_text(e->arena, call->symbol ? call->symbol->name : "fill");
    const char *outer = local_name(e, "outer_draws");
    if (call->stream == STREAM_KEYED)
        cw_line(body(e), "const ggrt_stream %s = ggrt_begin_keyed_text(run, %s);", outer, name);
    else
        cw_line(body(e), "const ggrt_stream %s = ggrt_begin_text(run, %s, %s, %s);", outer, name,
                subject_code(e, expr, 0), subject_code(e, expr, 1));
    const Code said = keep(e, code, "said");
    cw_line(body(e), "ggrt_end_text(run, %s);", outer);
    return said;
}

/* The pile's alternatives as a list, if they are all constants; else `none`. */
static ggrt_value constant_wordings(Emitter *e, const Pile *pile) {
    ggrt_context *values = e->analysis->values;
    ggrt_value *items = ARENA_ARRAY(e->arena, ggrt_value, pile->wordings.count);
    for (size_t i = 0; i < pile->wordings.count; i++) {
        const Expr *wording = pile->wordings.items[i];
        if (wording->kind != EXPR_CONSTANT || wording->value.kind == GGRT_NONE) return ggrt_none();
        items[i] = wording->value;
    }
    const ggrt_value list = ggrt_list_of(values, items, pile->wordings.count, 0);
    /* Together they may pass the limits of a value. */
    values->problem.status = GGRT_OK;
    return list;
}

/* Returns whether its alternatives need cases. */
static bool offer_pile(Emitter *e, const Pile *pile, size_t first) {
    VEC_EACH (where, pile->wheres) {
        const Code holds = emit_condition(e, *where);
        cw_open(body(e), "if (%s)", holds.text);
    }
    const char *weight = "1";
    if (pile->weight) {
        const char *number = emit_number(e, pile->weight, "weight");
        weight = local_name(e, "weight");
        cw_line(body(e), "const double %s = %s;", weight, number);
    }
    const ggrt_value constants = pile->list ? ggrt_none() : constant_wordings(e, pile);
    const char *list = pile->list                    ? as_value(e, emit_expr(e, pile->list))
                       : constants.kind == GGRT_LIST ? value_code(e, constants)
                                                     : NULL;
    if (list)
        cw_line(body(e), "ggrt_offer_list(run, %zu, %s, %s, %s);", first, list, weight,
                place_of(e, pile->span));
    else
        cw_line(body(e), "ggrt_offer_cases(run, %zu, %zu, %s);", first, pile->wordings.count,
                weight);
    for (size_t i = 0; i < pile->wheres.count; i++) cw_close(body(e), "");
    return !list;
}

static void write_case(Emitter *e, size_t number, const Expr *wording, const char *said) {
    cw_open(body(e), "case %zu:", number);
    const char *value = as_value(e, emit_clause(e, wording));
    cw_line(body(e), "%s = %s;", said, value);
    cw_line(body(e), "break;");
    cw_close(body(e), "");
}

static void write_choice(Emitter *e, const Symbol *symbol, const char *said) {
    VEC(const Expr *) cases = {0}; /* from case 1; NULL where a list stands instead */
    bool has_cases = false;
    VEC_EACH (pile, symbol->piles) {
        if (offer_pile(e, pile, cases.count + 1)) {
            VEC_EACH (wording, pile->wordings) VEC_PUSH(e->arena, cases, *wording);
            has_cases = true;
        } else {
            VEC_PUSH(e->arena, cases, NULL);
        }
    }
    const char *name = c_text(e->arena, symbol->name), *place = place_of(e, symbol->span);
    const char *choice = symbol->is_bag
                             ? FORMAT("ggrt_deal_text(run, %s, %s, &%s, %s)", name,
                                      symbol_number(e, symbol), said, place)
                             : FORMAT("ggrt_choose_text(run, %s, &%s, %s)", name, said, place);
    if (!has_cases) {
        cw_line(body(e), "%s;", choice);
        return;
    }
    cw_open(body(e), "switch (%s)", choice);
    for (size_t i = 0; i < cases.count; i++)
        if (cases.items[i]) write_case(e, i + 1, cases.items[i], said);
    cw_line(body(e), "default: break;");
    cw_close(body(e), "");
}

static void emit_symbol(Emitter *e, const Symbol *symbol) {
    Writer *w = begin_function(e);
    VEC_EACH (argument, symbol->arguments) {
        const char *name = local_name(e, (*argument)->name);
        add_parameter(e, "ggrt_value", name);
        bind(e, *argument, name);
    }
    const char *said = local_name(e, "said");
    cw_line(w, "ggrt_value %s;", said);
    cw_line(w, "if (!ggrt_enter_symbol(run, %s, &%s, %s)) return %s;",
            symbol->is_saved ? symbol_number(e, symbol) : "0", said, place_of(e, symbol->span),
            said);
    write_choice(e, symbol, said);
    cw_line(w, "return ggrt_leave_symbol(run, %s);", said);
    end_function(e,
                 cite(e, symbol->span, symbol->is_bag ? "bag %.60s" : "text %.60s", symbol->name),
                 "static ggrt_value", symbol_function(e, symbol));
}

void emit_symbols(Emitter *e) {
    for (size_t i = 0; i < e->symbols.count; i++) emit_symbol(e, e->symbols.items[i]);
}
