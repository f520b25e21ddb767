/* Finds declarations that refer to themselves. The search keeps its own stack, since a chain of
 * constants may be of any length. */
#include "meaning/expander.h"

enum { LINKS_SHOWN = 5 };

/* The last reference that `path` followed leads back to one of its declarations. */
static void refuse_cycle(const Scope *scope, Declarations path, Reference closing) {
    if (closing.to->broken) return;
    closing.to->broken = true;
    Diagnostic *error = refuse_meaning(scope, (Word){NULL, closing.span},
                                       (Meaning){NULL, closing.to}, "refers to itself");
    if (!error) return;
    size_t first = path.count - 1;
    while (path.items[first] != closing.to) first--;
    for (size_t i = first; i + 1 < path.count && i < first + LINKS_SHOWN; i++) {
        const Declaration *from = path.items[i];
        Reference next = from->references.items[from->followed - 1];
        NOTE(scope, error, next.span, "`%s` refers to `%s` here", from->form->name.text,
             next.to->form->name.text);
    }
}

static void reach(Arena *arena, Declarations *path, Declaration *declaration) {
    if (declaration->reached) return;
    declaration->reached = declaration->on_path = true;
    VEC_PUSH(arena, *path, declaration);
}

Declarations order_constants(Expander *expander) {
    Scope scope = {.expander = expander};
    Declarations constants = {0}, path = {0};
    VEC_EACH (module, expander->modules) {
        VEC_EACH (root, (*module)->declarations) {
            reach(expander->arena, &path, *root);
            while (path.count) {
                Declaration *top = path.items[path.count - 1];
                if (top->followed < top->references.count) {
                    Reference next = top->references.items[top->followed++];
                    if (next.to->on_path) refuse_cycle(&scope, path, next);
                    reach(expander->arena, &path, next.to);
                    continue;
                }
                top->on_path = false;
                path.count--;
                if (top->form->kind == FORM_CONST) VEC_PUSH(expander->arena, constants, top);
            }
        }
    }
    return constants;
}
