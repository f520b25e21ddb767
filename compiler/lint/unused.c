/* Declarations and `let`s that nothing refers to. */
#include "lint/linter.h"
#include "syntax/tree.h"

static void check_lets(Linter *linter, Forms forms, const Form *owner) {
    VEC_EACH (each, forms) {
        const Form *form = *each;
        check_lets(linter, form->body, form);
        check_lets(linter, form->clauses, form);
        if (form->kind != FORM_LET || form->used) continue;
        if (owner->kind == FORM_CALL)
            WARN(linter, "unused", form->name.span,
                 "no rule of `%s` has a `let %s`, and no clause here uses it",
                 owner->term->name.text, form->name.text);
        else
            WARN(linter, "unused", form->name.span, "the variable `%s` is never used",
                 form->name.text);
    }
}

void lint_unused(Linter *linter) {
    const Grammar *grammar = linter->grammar;
    /* A file that does nothing itself is one for others to use. */
    const bool is_library = !grammar->blocks.count && !grammar->start_span.end &&
                            !grammar->has_map && !grammar->measures.count;
    VEC_EACH (each, grammar->tree->forms) {
        const Form *form = *each;
        if (form->kind == FORM_USE && !form->used)
            WARN(linter, "unused", form->span, "nothing of this file is used");
        else if (form->kind <= FORM_EXTERN && !form->used && !is_library)
            WARN(linter, "unused", form->name.span, "`%s` is never used", form->name.text);
        /* A call's `let`s are judged as it is expanded, which that in a primitive may never be. */
        if (form->kind != FORM_PRIMITIVE || (form->used && !is_library))
            check_lets(linter, (Forms){each, 1, 1}, form);
    }
}
