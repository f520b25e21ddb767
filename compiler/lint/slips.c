/* Patterns that are written nearly as they were meant. */
#include "lint/linter.h"

static bool reads(Linter *linter, const Expr *expr, const Element *element) {
    return expr && has_element(&facts_of(&linter->plan->analysis, expr)->elements, element);
}

static bool is_referred_to(Linter *linter, const Rule *rule, const Element *element) {
    bool found = reads(linter, rule->weight, element) || reads(linter, rule->priority, element);
    VEC_EACH (where, rule->left.wheres) found |= reads(linter, *where, element);
    VEC_EACH (let, rule->lets) found |= reads(linter, let->value, element);
    VEC_EACH (label, rule->labels) found |= reads(linter, label->value, element);
    VEC_EACH (set, rule->sets) found |= reads(linter, set->value, element);
    return found;
}

static void check_name(Linter *linter, const Rule *rule, const Element *element) {
    const bool bracketed =
        element->is_edge || element->span.source->text[element->span.begin] == '(';
    if (!element->name || !bracketed || element->query || labelling_of(rule, element) ||
        is_referred_to(linter, rule, element))
        return;
    const bool is_tag = table_find_name(&linter->written.tags.members, element->name);
    if (!is_tag && !(element->is_new && element->is_edge && element->name[1])) return;
    Diagnostic *warning =
        WARN(linter, "name_for_tag", element->span, "`%s` here is the %s name, so it %s",
             element->name, element->is_edge ? "edge's" : "node's",
             element->is_new ? "gets no label" : "matches any label");
    add_help(linter->warnings, warning,
             element->is_edge ? "for the tag, write `-[#%s]->`" : "for the tag, write `#%s`",
             element->name);
}

static bool labels_edges(const Rule *rule) {
    VEC_EACH (label, rule->labels)
        if (label->element->is_edge) return true;
    return false;
}

static bool has_labelled_edges(const Linter *linter) {
    const Grammar *grammar = linter->grammar;
    if (linter->needs_input) return true;
    if (grammar->start
            ? labels_edges(grammar->start)
            : judge(&linter->plan->analysis, known_of(&linter->plan->analysis, grammar->grid->edge),
                    &(Query){.kind = QUERY_SOME}) != NEVER)
        return true;
    VEC_EACH (stage, grammar->stages)
        VEC_EACH (rule, (*stage)->rules)
            if (labels_edges(*rule)) return true;
    return false;
}

static void check_restated(Linter *linter, const Rule *rule, const Element *fresh) {
    if (fresh->name || labelling_of(rule, fresh)) return;
    VEC_EACH (each, rule->left.edges) {
        const Element *old = *each;
        if (old->name || !old->deleted || old->from != fresh->from || old->to != fresh->to)
            continue;
        if (diagnostics_full(linter->warnings) || (!old->query && !has_labelled_edges(linter)))
            return;
        Diagnostic *warning =
            WARN(linter, "lost_label", fresh->span,
                 "this is a new edge with no label, in place of the one that was matched");
        add_note(linter->warnings, warning, old->span, "this one has no name, so it is deleted");
        add_help(linter->warnings, warning,
                 "to keep it, name it on both sides, `-[e]->`, or write `...`");
        return;
    }
}

void lint_slips(Linter *linter, const Rule *rule) {
    const Elements *groups[] = {&rule->left.nodes, &rule->left.edges, &rule->new_nodes,
                                &rule->new_edges};
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++)
        VEC_EACH (element, *groups[i]) check_name(linter, rule, *element);
    VEC_EACH (edge, rule->new_edges) check_restated(linter, rule, *edge);
}
