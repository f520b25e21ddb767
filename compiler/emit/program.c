/* The run's outline: vars, blocks, gates and measures. The program jumps rather than nests, so that
 * it can go on from any stage after a pause. */
#include "emit/emitter.h"

/* Where a failed gate goes. */
typedef struct Target {
    const char *label;
    bool used;
} Target;

static void say_doing(Emitter *e, const char *what, const char *name) {
    cw_line(body(e), "run->doing = %s;", c_text(e->arena, FORMAT("%s %s", what, name)));
}

/* Writes `lines` in the scope. Returns false if it needs none. */
static bool write_in_scope(Emitter *e, const Scope *scope, const char *lines,
                           const char *on_failure) {
    bool needed = e->directions;
    for (ViewKind kind = 0; kind < VIEW_KINDS; kind++) needed |= scope->views[kind].count != 0;
    if (needed)
        cw_line(body(e), "if (!ggrt_enter(run, &%s)) %s", emit_scope(e, scope, false), on_failure);
    cw_add(body(e), lines);
    return needed;
}

/* The function of a gate's condition, or of a block's count. */
static const char *block_function(Emitter *e, const Block *block) {
    const Scope *scope = scope_of_block(e->plan, block);
    const bool is_gate = block->kind == BLOCK_GATE;
    Writer *w = begin_function(e);
    e->directions = 0;
    say_doing(e, is_gate ? "gate" : "the count of", scope->name);
    const Writer saved = begin_aside(e, 0);
    const char *value =
        is_gate ? as_is_true(e, emit_expr(e, block->expr))
                : emit_number(e, block->expr, block->kind == BLOCK_REPEAT ? "passes" : "tries");
    if (write_in_scope(e, scope, end_aside(e, saved), "return 0;")) {
        const char *result = local_name(e, "result");
        cw_line(w, "const %s %s = %s;", is_gate ? "bool" : "double", result, value);
        cw_line(w, "ggrt_leave(run);");
        value = result;
    }
    cw_line(w, "return %s;", value);
    const char *name = global_name(e, "%.40s_%s", scope->name, is_gate ? "gate" : "count");
    end_function(e,
                 quote(e, block->expr->span,
                       cite(e, block->span, is_gate ? "gate %.60s:" : "%s:", scope->name)),
                 is_gate ? "static bool" : "static double", name);
    return name;
}

static const char *stage_slot(Emitter *e, const Stage *stage) {
    return numbered(e, stage, "stage", FORMAT("%.40s", stage->name), stage->index);
}

static const char *new_label(Emitter *e, const char *word, const Block *block) {
    return local_name(e, FORMAT("%s_%u", word, span_line(block->span)));
}

static const char *jump_to(Target *target) {
    target->used = true;
    return target->label;
}

static void write_blocks(Emitter *e, const Blocks *blocks, size_t depth, Target *failure);

static void write_repeat(Emitter *e, const Block *block, size_t depth, Target *failure) {
    Writer *w = body(e);
    const char *pass = new_label(e, "pass", block), *after = new_label(e, "after", block);
    cw_line(w, "ggrt_begin_repeat(run, %zu, %s);", depth, block_function(e, block));
    cw_label(w, "%s:", pass);
    cw_line(w, "if (!ggrt_next_pass(run, %zu, %s)) goto %s;", depth,
            place_through(e, block->span, block->entry), after);
    write_blocks(e, &block->body, depth + 1, failure);
    cw_line(w, "goto %s;", pass);
    cw_label(w, "%s:", after);
    cw_line(w, "if (ggrt_failed(run)) return;");
}

static void write_attempt(Emitter *e, const Block *block, size_t depth, Target *failure) {
    Writer *w = body(e);
    Target own = {new_label(e, "failed", block), false};
    const char *again = new_label(e, "try", block), *after = new_label(e, "after", block);
    cw_line(w, "ggrt_begin_attempt(run, %zu, %s);", depth, block_function(e, block));
    cw_line(w, "if (ggrt_failed(run)) return;");
    const Writer saved = begin_aside(e, 0);
    write_blocks(e, &block->body, depth + 1, &own);
    const char *lines = end_aside(e, saved);
    if (own.used) cw_label(w, "%s:", again);
    cw_add(w, lines);
    cw_line(w, "ggrt_end_attempt(run, %zu);", depth);
    if (!own.used) return;
    cw_line(w, "goto %s;", after);
    cw_label(w, "%s:", own.label);
    cw_line(w, "if (ggrt_try_again(run, %zu, %s)) goto %s;", depth,
            place_through(e, block->span, block->entry), again);
    cw_line(w, "goto %s;", jump_to(failure));
    cw_label(w, "%s:;", after);
}

static void write_gate(Emitter *e, const Block *block, size_t depth, Target *failure) {
    Writer *w = body(e);
    const char *function = block_function(e, block);
    const char *passes = FORMAT("ggrt_gate(run, %s, %s, %s(run))", c_text(e->arena, block->name),
                                place_through(e, block->span, block->entry), function);
    const char *after = new_label(e, "after", block);
    if (block->has_repair) {
        cw_line(w, "if (%s) goto %s;", passes, after);
        cw_line(w, "if (ggrt_failed(run)) return;");
        write_blocks(e, &block->body, depth, failure);
    }
    cw_line(w, "if (!%s) goto %s;", passes, jump_to(failure));
    if (block->has_repair) cw_label(w, "%s:;", after);
}

static void write_blocks(Emitter *e, const Blocks *blocks, size_t depth, Target *failure) {
    VEC_EACH (item, *blocks) {
        const Block *block = *item;
        if (block->kind == BLOCK_REPEAT) {
            write_repeat(e, block, depth, failure);
        } else if (block->kind == BLOCK_ATTEMPT) {
            write_attempt(e, block, depth, failure);
        } else if (block->kind == BLOCK_GATE) {
            write_gate(e, block, depth, failure);
        } else {
            cw_label(body(e), "%s:", stage_slot(e, block->stage));
            cw_line(body(e), "if (!ggrt_run_stage(run, %s)) return;", stage_slot(e, block->stage));
        }
    }
}

const char *emit_program(Emitter *e) {
    Writer *w = begin_function(e);
    Target rejection = {local_name(e, "rejected"), false};
    if (e->grammar->stages.count) {
        cw_open(w, "switch (run->position)");
        VEC_EACH (stage, e->grammar->stages)
            cw_label(w, "case 1 + %s: goto %s;", stage_slot(e, *stage), stage_slot(e, *stage));
        cw_label(w, "default: break;");
        cw_close(w, "");
    }
    write_blocks(e, &e->grammar->blocks, 0, &rejection);
    if (rejection.used) {
        cw_line(w, "return;");
        cw_label(w, "%s:", rejection.label);
        cw_line(w, "ggrt_reject(run);");
    }
    const char *name = global_name(e, "program");
    end_function(e, "The stages and blocks, from the start or from where the run paused.",
                 "static void", name);
    return name;
}

const char *emit_run_limit(Emitter *e) {
    const Expr *limit = e->grammar->limit;
    if (!limit) return "NULL";
    Writer *w = begin_function(e);
    say_doing(e, "the run's", "limit");
    cw_line(w, "return %s;", emit_number(e, limit, "limit"));
    const char *name = global_name(e, "run_limit");
    end_function(e, cite(e, limit->span, "the run's limit"), "static double", name);
    return name;
}

static void write_assignment(Emitter *e, const char *what, const char *name, const char *slot,
                             const Expr *expr) {
    cw_comment(body(e), cite(e, expr->span, "%s %s", what, name));
    say_doing(e, what, name);
    const char *value = as_value(e, emit_expr(e, expr));
    cw_line(body(e), "%s = %s;", slot, value);
    if (!strcmp(what, "measure") && e->headers.count)
        cw_line(body(e), "if (ggrt_was_undecided(run)) %s = ggrt_none();", slot);
    cw_line(body(e), "if (ggrt_failed(run)) return;");
}

static void write_effect(Emitter *e, const char *what, const Expr *expr) {
    cw_comment(body(e), quote(e, expr->span, cite(e, expr->span, "%s:", what)));
    const char *value = as_value(e, emit_expr(e, expr));
    cw_line(body(e), "(void)%s;", value);
    cw_line(body(e), "if (ggrt_failed(run)) return;");
}

const char *emit_map_steps(Emitter *e) {
    Writer *w = begin_function(e);
    e->directions = 0;
    const Writer saved = begin_aside(e, 0);
    VEC_EACH (step, e->grammar->map_steps) write_effect(e, "a step", *step);
    if (write_in_scope(e, e->plan->map, end_aside(e, saved), "return;"))
        cw_line(w, "ggrt_leave(run);");
    const char *name = global_name(e, "map_steps");
    end_function(e, NULL, "static void", name);
    return name;
}

const char *emit_requirements(Emitter *e) {
    if (!e->grammar->requirements.count) return "NULL";
    begin_function(e);
    VEC_EACH (requirement, e->grammar->requirements) write_effect(e, "a requirement", *requirement);
    const char *name = global_name(e, "require");
    end_function(e, NULL, "static void", name);
    return name;
}

const char *emit_vars(Emitter *e) {
    if (!e->grammar->vars.count) return "NULL";
    begin_function(e);
    VEC_EACH (var, e->grammar->vars)
        write_assignment(e, "var", (*var)->name, var_slot(e, *var), (*var)->initial);
    const char *name = global_name(e, "set_vars");
    end_function(e, NULL, "static void", name);
    return name;
}

const char *emit_measures(Emitter *e) {
    if (!e->grammar->measures.count) return "NULL";
    Writer *w = begin_function(e);
    add_parameter(e, "ggrt_value *", "measures");
    e->directions = 0;
    const Writer saved = begin_aside(e, 0);
    VEC_EACH (measure, e->grammar->measures)
        write_assignment(e, "measure", measure->name,
                         FORMAT("measures[%zu]", rank_among(&e->measure_names, measure->name)),
                         measure->value);
    if (write_in_scope(e, e->plan->measures, end_aside(e, saved), "return;"))
        cw_line(w, "ggrt_leave(run);");
    const char *name = global_name(e, "measure");
    end_function(e, NULL, "static void", name);
    return name;
}
