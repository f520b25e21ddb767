/* What a right side does with the elements of the left. On entry, those that are in none of its
 * chains are marked as deleted. */
#include "meaning/patterns.h"

static Scope scope_of(const Side *right, const Directive *directive) {
    return moved(&right->scope, directive->origin);
}

static Element *named_element(const Scope *scope, Word name, unsigned accepts) {
    return lower_element(scope, &(Term){.kind = TERM_NAME, .span = name.span, .name = name},
                         accepts);
}

/* Whether the call is `head(x)` or `head(x, replace: y)`, but for its name. */
static bool has_move_arguments(const Term *call) {
    const Part *parts = call->parts.items;
    if (!call->parts.count || call->parts.count > 2 || parts[0].word.text) return false;
    return call->parts.count == 1 || (parts[1].word.text && !strcmp(parts[1].word.text, "replace"));
}

/* The element that a directive deletes; NULL if it is refused. */
static Element *victim_of(const Side *right, const Directive *directive) {
    Scope scope = scope_of(right, directive);
    const Form *form = directive->form;
    const char *word = form->kind == FORM_DROP ? "drop" : form->term->name.text;
    Element *victim = NULL;
    if (form->kind == FORM_DROP) {
        if (right->keeps_all)
            victim = named_element(&scope, form->name, ACCEPTS_EDGE | ACCEPTS_NEW);
        else
            HELP(&scope, refuse(&scope, form->span, "`drop` needs `...` on the same side"),
                 "without `...`, whatever the right side leaves out is deleted");
    } else if (!strcmp(word, "grid")) {
        refuse(&scope, form->span, "`grid(...)` stands alone, after `start`");
    } else if (strcmp(word, "head") != 0 && strcmp(word, "tail") != 0) {
        HELP(&scope, refuse(&scope, form->span, "a call is not a node"),
             "a node's label goes in parentheses: `(%s(...))`", word);
    } else if (!form->name.text || !has_move_arguments(form->term)) {
        refuse(&scope, form->span, "expected `%s(OLD) = NEW`, with two nodes' names", word);
    } else {
        victim = lower_element(&scope, term_part(form->term, 0), ACCEPTS_NEW);
    }
    if (!victim || victim->deleted) return victim;
    refuse(&scope, form->span, "`%s` deletes the %s `%s`, so it cannot be in a chain on this side",
           word, victim->is_edge ? "edge" : "node", victim->name);
    return NULL;
}

/* An heir that was matched could lose an edge that the rule keeps. */
static bool asks_to_replace(const Scope *scope, const Term *call, const Element *heir) {
    bool asks = false;
    if (call->parts.count == 2) constant_condition(scope, term_part(call, 1), "`replace`", &asks);
    if (asks && !(scope->expander->grammar->simple && heir->is_new))
        refuse(scope, call->span, "`replace` needs `simple;`, and a new node to take the edges");
    return asks;
}

static void redirect(const Side *right, const Directive *directive, Element *victim, Rule *rule) {
    Scope scope = scope_of(right, directive);
    const Form *form = directive->form;
    const char *word = form->term->name.text;
    Element *heir = named_element(&scope, form->name, ACCEPTS_NEW);
    Element **end = !strcmp(word, "head") ? &victim->head : &victim->tail;
    if (*end)
        refuse(&scope, form->span, "`%s(%s)` is given twice", word, victim->name);
    else if (heir && heir->deleted)
        refuse(&scope, form->name.span, "the node `%s` is deleted, so it cannot take edges",
               heir->name);
    *end = heir;
    if (heir && asks_to_replace(&scope, form->term, heir))
        VEC_PUSH(scope.expander->arena, rule->replacements,
                 (Replacement){victim, end == &victim->head});
}

static void keep_all(Elements elements) {
    VEC_EACH (element, elements) (*element)->deleted = false;
}

static void follow_directives(const Side *right, Rule *rule) {
    const Pattern *left = &rule->left;
    size_t count = right->directives.count;
    const Directive *directives = right->directives.items;
    Element **victims = ARENA_ARRAY(right->scope.expander->arena, Element *, count);
    for (size_t i = 0; i < count; i++) victims[i] = victim_of(right, &directives[i]);
    if (right->keeps_all) {
        keep_all(left->nodes);
        keep_all(left->edges);
    }
    for (size_t i = 0; i < count; i++)
        if (victims[i]) victims[i]->deleted = true;
    for (size_t i = 0; i < count; i++)
        if (victims[i] && directives[i].form->kind == FORM_APPLY)
            redirect(right, &directives[i], victims[i], rule);
    VEC_EACH (edge, left->edges) (*edge)->deleted |= (*edge)->from->deleted || (*edge)->to->deleted;
}

static void settle_unnamed(const Side *right, Elements nodes) {
    if (right->keeps_all || !nodes.count) return;
    const Element *named = NULL, *unnamed = NULL;
    VEC_EACH (node, nodes) {
        const bool has_name = (*node)->name && !(*node)->is_private;
        if (has_name) named = *node;
        if (!has_name && !unnamed) unnamed = *node;
    }
    if (named && unnamed) {
        HELP(&right->scope,
             refuse(&right->scope, unnamed->span, "this unnamed node would be deleted"),
             "keep it with `...` on the right side, or name it to delete it");
    } else if (!named && right->nodes.count) {
        nodes.items[0]->head = right->nodes.items[0]->element;
        nodes.items[nodes.count - 1]->tail = right->last_node;
    }
}

static void list_new(Arena *arena, Mentions mentions, Elements *elements) {
    VEC_EACH (mention, mentions) {
        if ((*mention)->element->is_new) VEC_PUSH(arena, *elements, (*mention)->element);
        if ((*mention)->twin) VEC_PUSH(arena, *elements, (*mention)->twin);
    }
}

void settle_right_side(const Side *right, Rule *rule) {
    Arena *arena = right->scope.expander->arena;
    list_new(arena, right->nodes, &rule->new_nodes);
    list_new(arena, right->edges, &rule->new_edges);
    follow_directives(right, rule);
    settle_unnamed(right, rule->left.nodes);
}
