/* Patterns that are written nearly as they were meant. */
#include "lint/linter.h"

static bool reads(Linter *linter, const Expr *expr, const Element *element) {
    return expr && has_element(&facts_of(linter->analysis, expr)->elements, element);
}

static bool is_read_by_any(Linter *linter, Exprs exprs, const Element *element) {
    VEC_EACH (expr, exprs)
        if (reads(linter, *expr, element)) return true;
    return false;
}

/* `+=` does not count: `-[door]-> ... -[door += {open: true}]->` still opens every edge. */
static bool is_referred_to(Linter *linter, const Rule *rule, const Element *element) {
    bool found = reads(linter, rule->weight, element) || reads(linter, rule->priority, element) ||
                 is_read_by_any(linter, rule->left.wheres, element);
    VEC_EACH (let, rule->lets) found |= reads(linter, let->value, element);
    VEC_EACH (set, rule->sets) found |= reads(linter, set->value, element);
    VEC_EACH (label, rule->labels) {
        Fields changed;
        if (label->element != element)
            found |= reads(linter, label->value, element);
        else
            found |=
                !element->is_edge || base_of(linter->analysis, label->value, &changed) != element;
    }
    return found;
}

/* For an element whose name serves no purpose. */
static void check_name(Linter *linter, const Element *element) {
    const char *name = element->name;
    const bool is_edge = element->is_edge, is_new = element->is_new;
    if (!is_edge && !is_new && element->span.source->text[element->span.begin] != '(') return;
    const bool is_tag = is_written(linter->written, "type", name);
    const bool is_string = !is_tag && is_edge && is_written(linter->written, WHOLE_LABEL, name);
    if (!is_tag && !is_string && !(is_new && is_edge && name[1])) return;
    Diagnostic *warning =
        WARN(linter, "name_for_tag", element->span, "`%s` here is the %s name, so it %s", name,
             is_edge ? "edge's" : "node's", is_new ? "gets no label" : "matches any label");
    add_help(linter->warnings, warning,
             is_string ? "for the string, write `-[\"%s\"]->`"
             : is_edge ? "for the tag, write `-[#%s]->`"
                       : "for the tag, write `#%s`",
             name);
}

static void check_matched_name(Walk *walk, const Element *element, const Expr *search) {
    Linter *linter = walk->linter;
    if (!element->name || element->query || element->outer) return;
    if (search ? !is_read_by_any(linter, search->operands, element) &&
                     !is_read_by_any(linter, search->pattern->wheres, element)
               : !is_referred_to(linter, walk->roots.rule, element))
        check_name(linter, element);
}

static bool may_be_labelled(Linter *linter, const Element *edge) {
    if (edge->query || linter->needs_input) return true;
    VEC_EACH (supply, linter->supplies.list)
        if (may_try_supply(&linter->supplies) && supply->is_edge &&
            judge(linter->analysis, supply->known, &(Query){.kind = QUERY_SOME}) != NEVER)
            return true;
    return false;
}

/* A field that `known` names and that the record `label` lacks, or NULL. */
static const ggrt_object *field_beyond(const Query *known, const Query *label) {
    const Fields own = {.keys = {label->keys.items, label->keys.count, label->keys.count}};
    if (!known || known->kind == QUERY_NOT) return NULL;
    for (size_t i = 0; i < known->parts.count; i++) {
        const Query *part = known->parts.items[i];
        if (known->kind == QUERY_AND || known->kind == QUERY_OR) {
            const ggrt_object *key = field_beyond(part, label);
            if (key) return key;
        } else if (known->kind == QUERY_RECORD &&
                   !fields_overlap(&(Fields){.keys = {&known->keys.items[i], 1, 1}}, &own)) {
            return known->keys.items[i];
        }
    }
    return NULL;
}

/* For `a -[#door]-> b => a -[#door]-> b`: a field that some such door has, or NULL. */
static const ggrt_object *lost_field(Linter *linter, const Stage *stage, const Element *old,
                                     const Query *label) {
    Analysis *analysis = linter->analysis;
    if (!label || !label->exact || !old->query || old->query->kind != QUERY_RECORD ||
        old->query->keys.count != label->keys.count || judge(analysis, label, old->query) != ALWAYS)
        return NULL;
    VEC_EACH (supply, linter->supplies.list) {
        if (!may_try_supply(&linter->supplies)) break;
        if (!supply->is_edge || !comes_in_time(&linter->supplies, supply, stage) ||
            judge(analysis, supply->known, old->query) != ALWAYS)
            continue;
        const ggrt_object *key = field_beyond(supply->known, label);
        if (key) return key;
    }
    return NULL;
}

static void report_restated(Linter *linter, const Element *fresh, const Element *old,
                            const char *lack) {
    Diagnostic *warning =
        WARN(linter, "lost_label", fresh->span,
             "this is a new edge with no %s, in place of the one that was matched", lack);
    if (old->name) {
        add_help(linter->warnings, warning, "to keep it, write `-[%s]->`", old->name);
        return;
    }
    add_note(linter->warnings, warning, old->span, "this one has no name, so it is deleted");
    add_help(linter->warnings, warning,
             "to keep it, name it on both sides, `-[e]->`, or write `...`");
}

static void check_restated(Linter *linter, const Stage *stage, const Rule *rule,
                           const Element *fresh) {
    const Labelling *label = labelling_of(rule, fresh);
    VEC_EACH (each, rule->left.edges) {
        const Element *old = *each;
        if (!old->deleted || old->from != fresh->from || old->to != fresh->to) continue;
        const ggrt_object *field =
            label && !old->name
                ? lost_field(linter, stage, old, known_of(linter->analysis, label->value))
                : NULL;
        if (field)
            report_restated(linter, fresh, old,
                            arena_format(linter->arena, "`%s`", ggrt_bytes(field)));
        else if (!label && may_be_labelled(linter, old) &&
                 !(old->name && is_referred_to(linter, rule, old)))
            report_restated(linter, fresh, old, "label");
    }
}

static void check_right_side(Linter *linter, const Stage *stage, const Rule *rule) {
    const Elements *groups[] = {&rule->new_nodes, &rule->new_edges};
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++) {
        VEC_EACH (each, *groups[i]) {
            const Element *element = *each;
            if (element->name && !labelling_of(rule, element)) check_name(linter, element);
            if (!element->name && element->is_edge) check_restated(linter, stage, rule, element);
        }
    }
}

void lint_slips(Linter *linter) {
    walk_grammar((Walk){.linter = linter, .element = check_matched_name});
    if (linter->grammar->start) check_right_side(linter, NULL, linter->grammar->start);
    VEC_EACH (stage, linter->grammar->stages)
        VEC_EACH (rule, (*stage)->rules) check_right_side(linter, *stage, *rule);
}
