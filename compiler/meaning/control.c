/* `for` and `if`, which run at compile time. */
#include "meaning/expander.h"

static bool expand_block(const Scope *scope, const Form *form, Visitor *visitor) {
    if (!descend(scope, form->span)) return false;
    bool whole = expand_forms(scope, form->body, visitor);
    ascend(scope);
    return whole;
}

static bool expand_for(const Scope *scope, const Form *loop, Visitor *visitor) {
    ggrt_value list;
    if (!constant_value(scope, loop->term, "the list of a `for`", &list)) return false;
    if (list.kind != GGRT_LIST) {
        Diagnostic *error =
            refuse(scope, loop->term->span, "`for` needs a list, not %s", describe(scope, list));
        if (list.kind == GGRT_RECORD) HELP(scope, error, "`keys(...)` lists a record's keys");
        return false;
    }
    Scope inner = *scope;
    Binding *variable = NULL;
    bool whole = true;
    for (uint32_t i = 0; i < list.as.object->length && !visitor->done; i++) {
        if (scope->expander->halted) return false;
        if (!variable || visitor->keeps_frames) {
            inner = framed(scope);
            variable = add_binding(&inner, (Binding){.kind = BINDING_CONSTANT, .is_static = true},
                                   loop->name, "the loop variable");
        }
        variable->value = ggrt_items(list.as.object)[i];
        whole &= expand_block(&inner, loop, visitor);
    }
    return whole;
}

static bool expand_if(const Scope *scope, const Form *form, Visitor *visitor) {
    VEC_EACH (branch, form->body) {
        const Term *condition = (*branch)->term;
        ggrt_value truth = ggrt_bool(true);
        if (condition && !constant_value(scope, condition, "the condition of an `if`", &truth))
            return false;
        if (truth.kind == GGRT_TRUE) return expand_block(scope, *branch, visitor);
        if (truth.kind == GGRT_FALSE || truth.kind == GGRT_NONE) continue;
        refuse(scope, condition->span, "`if` needs a boolean, not %s", describe(scope, truth));
        return false;
    }
    return true;
}

bool expand_forms(const Scope *scope, Forms forms, Visitor *visitor) {
    bool whole = true;
    VEC_EACH (each, forms) {
        const Form *form = *each;
        if (visitor->done || !spend(scope, form->span, 1)) return false;
        if (form->kind == FORM_FOR)
            whole &= expand_for(scope, form, visitor);
        else if (form->kind == FORM_IF)
            whole &= expand_if(scope, form, visitor);
        else
            visitor->visit(visitor, scope, form);
    }
    return whole && !visitor->done;
}
