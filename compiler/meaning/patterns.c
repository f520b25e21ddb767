#include "meaning/patterns.h"

static size_t phase_of(const Side *side) {
    return side->kind == SIDE_LEFT    ? PHASE_MATCHED
           : side->kind == SIDE_RIGHT ? PHASE_CREATED
                                      : PHASE_ALWAYS;
}

static void count_element(Side *side, Span span) {
    if (++side->element_count <= MAX_ELEMENTS || side->visitor.done) return;
    refuse(&side->scope, span, "this passes the limit of 256 elements on a side");
    side->visitor.done = true;
}

static Element *new_element(Side *side, const Link *link) {
    Element *element = ARENA_NEW(side->scope.expander->arena, Element);
    element->name = link->name.text;
    element->span = link->span;
    element->is_edge = link->kind != LINK_NODE;
    element->is_new = side->kind == SIDE_RIGHT;
    element->deleted = side->kind == SIDE_LEFT; /* until the right side keeps it */
    return element;
}

static Mention *new_mention(Side *side, Element *element, const Link *link) {
    Arena *arena = side->scope.expander->arena;
    Mention *mention = ARENA_NEW(arena, Mention);
    mention->side = side;
    mention->element = element;
    Mentions *mentions = link->kind == LINK_NODE ? &side->nodes : &side->edges;
    VEC_PUSH(arena, *mentions, mention);
    count_element(side, link->span);
    return mention;
}

static const char *role_of(const Element *element) {
    if (element->is_new) return element->is_edge ? "the new edge" : "the new node";
    return element->is_edge ? "the edge" : "the node";
}

static Mention *bind_element(Side *side, const Scope *scope, const Link *link) {
    Mention *mention = new_mention(side, new_element(side, link), link);
    Binding meant = {.kind = BINDING_ELEMENT, .phase = phase_of(side), .mention = mention};
    meant.element = mention->element;
    add_binding(scope, meant, link->name, role_of(mention->element));
    return mention;
}

/* The mention for a name that is no element yet, or NULL if it is refused. */
static Mention *introduce(Side *side, const Scope *scope, const Link *link, const Binding *hidden) {
    bool looped = hidden && hidden->kind == BINDING_LOOPED;
    if (looped && side->kind == SIDE_RIGHT) {
        Diagnostic *error =
            refuse(scope, link->name.span,
                   "the left side's `%s` is local to each pass of its `for`", link->name.text);
        NOTE(scope, error, hidden->name.span, "it is first written here");
        return NULL;
    }
    if (!check_new_name(scope, link->name, "an element")) return NULL;
    const bool is_private = scope->call != side->scope.call;
    if (side->kind == SIDE_LEFT && scope->frame != side->scope.frame && !looped && !is_private)
        add_binding(&side->scope, (Binding){.kind = BINDING_LOOPED, .phase = PHASE_NEVER},
                    link->name, "the element");
    Mention *mention = bind_element(side, scope, link);
    mention->element->is_private = is_private;
    return mention;
}

/* The mention for the name of an element, or NULL if it is refused. */
static Mention *revisit(Side *side, const Scope *scope, const Link *link, Binding *binding) {
    Element *element = binding->element;
    Meaning meaning = {binding, NULL};
    bool on_this_side = binding->mention && binding->mention->side == side;
    const char *complaint = NULL;
    if (element->is_edge != (link->kind != LINK_NODE))
        complaint = element->is_edge ? "cannot also be a node" : "cannot also be an edge";
    else if (element->is_edge && on_this_side)
        complaint = "is written twice on one side";
    else if (element->is_edge && side->kind == SIDE_SEARCH)
        complaint = "cannot be used in a search, which takes only nodes from outside";
    else if (element->is_new && side->kind == SIDE_SEARCH)
        complaint = "is not in the graph yet";
    if (complaint) {
        refuse_meaning(scope, link->name, meaning, complaint);
        return NULL;
    }
    if (on_this_side) return binding->mention;
    if (side->kind == SIDE_RIGHT) {
        element->deleted = false;
        return binding->mention = new_mention(side, element, link);
    }
    Mention *alias = bind_element(side, &side->scope, link);
    alias->element->outer = element->outer ? element->outer : element;
    return alias;
}

static void refuse_argument(const Scope *scope, const Link *link, const Closure *argument) {
    Diagnostic *error = refuse(scope, link->name.span, "the argument `%s` is not an element's name",
                               link->name.text);
    NOTE(scope, error, argument->term->span, "it is given here");
    HELP(scope, error, "to use it as a label, write `(_: %s)` or `-[_: %s]->`", link->name.text,
         link->name.text);
}

/* Makes an argument that is given as `_` a new element, which only the call can name. */
static Mention *introduce_unnamed(Side *side, const Link *link, Binding *argument) {
    if (argument->closure->term->kind != TERM_ANY) return NULL;
    VEC_EACH (own, side->arguments) {
        if (*own != argument) continue;
        Mention *mention = argument->mention = new_mention(side, new_element(side, link), link);
        mention->element->is_private = true;
        argument->kind = BINDING_ELEMENT;
        argument->element = mention->element;
        argument->phase = phase_of(side);
        argument->is_static = false;
        return mention;
    }
    return NULL;
}

static Mention *mention_of(Side *side, const Scope *written, const Link *as_written) {
    Scope owner = *written;
    Link named = *as_written;
    const Scope *scope = &owner;
    const Link *link = &named;
    if (link->name.text) {
        follow_arguments(&owner, &named.name);
        const Binding *hidden = NULL;
        Binding *binding = find_binding(scope, link->name, &hidden);
        Mention *mention = NULL;
        if (binding && binding->kind == BINDING_ELEMENT)
            mention = revisit(side, scope, link, binding);
        else if (binding && binding->kind == BINDING_TERM) {
            mention = introduce_unnamed(side, link, binding);
            if (!mention) refuse_argument(scope, link, binding->closure);
        } else if (!binding || binding->kind != BINDING_BROKEN)
            mention = introduce(side, scope, link, hidden);
        if (mention) return mention;
        side->broken = true;
        add_binding(scope, (Binding){.kind = BINDING_BROKEN}, link->name, "the element");
    }
    return new_mention(side, new_element(side, link), link);
}

static Mention *read_link(Side *side, const Scope *scope, const Link *link) {
    spend(scope, link->span, 1);
    Mention *mention = mention_of(side, scope, link);
    if (!link->label) return mention;
    if (link->updates && side->kind != SIDE_RIGHT) {
        refuse(scope, link->span, "`+=` belongs on the right side of a rule");
    } else if (mention->label) {
        Diagnostic *error =
            refuse(scope, link->span, "the node `%s` is given a label twice", link->name.text);
        if (mention->label != link) NOTE(scope, error, mention->label->span, "the first is here");
    } else {
        mention->label = link;
        mention->origin = origin_of(scope);
    }
    return mention;
}

static void connect(Side *side, const Link *link, Mention *mention, Element *left, Element *right) {
    Element *edge = mention->element;
    Element *from = link->kind == LINK_LEFTWARD ? right : left;
    Element *to = link->kind == LINK_LEFTWARD ? left : right;
    if (!edge->from) {
        edge->from = from;
        edge->to = to;
    } else if (!side->broken && (edge->from != from || edge->to != to)) {
        Diagnostic *error =
            refuse(&side->scope, link->span, "the edge `%s` survives, so it must keep its ends",
                   link->name.text);
        NOTE(&side->scope, error, edge->span, "it is matched here");
        HELP(&side->scope, error, "for a new edge with its label, write `-[_: %s]->`",
             link->name.text);
    }
    if (link->kind != LINK_BOTH_WAYS) return;
    mention->twin = new_element(side, link);
    mention->twin->from = to;
    mention->twin->to = from;
    count_element(side, link->span);
}

static void read_chain(Side *side, const Scope *scope, const Form *chain) {
    const Link *links = chain->links.items;
    Element *left = read_link(side, scope, links)->element;
    if (side->last_item && side->last_item->kind == FORM_DROP && chain->links.count == 1 &&
        !left->is_new && !links->label)
        HELP(scope,
             refuse(scope, chain->span, "`drop` takes one name, so `%s` would survive", left->name),
             "write `drop %s`, or leave it out, since `...` keeps it", left->name);
    for (size_t i = 1; i < chain->links.count && !side->visitor.done; i += 2) {
        Mention *edge = read_link(side, scope, &links[i]);
        Element *right = read_link(side, scope, &links[i + 1])->element;
        connect(side, &links[i], edge, left, right);
        left = right;
    }
    side->last_node = left;
}

static void read_primitive(Side *side, const Scope *scope, const Term *site) {
    Arena *arena = scope->expander->arena;
    Declaration *callee = find_primitive(scope, site->name);
    if (callee && callee->form->body.count)
        refuse_meaning(scope, site->name, (Meaning){NULL, callee},
                       "yields no pattern items, so it cannot stand in a pattern");
    const Term **arguments = callee && !callee->form->body.count
                                 ? arguments_by_formal(scope, site, signature_of(callee))
                                 : NULL;
    if (!arguments || !descend(scope, site->span)) {
        side->broken = true;
        return;
    }
    Scope inner = called(scope, callee, site, ARENA_NEW(arena, Call));
    VEC_EACH (formal, callee->form->parts) {
        const Term *given = *arguments++, *term = given ? given : formal->value;
        Binding *binding = bind_argument(&inner, closure_of(given ? scope : &inner, term),
                                         formal->word, "the argument");
        if (!is_bare_name(term)) VEC_PUSH(arena, side->arguments, binding);
    }
    if (!expand_forms(&inner, callee->form->right, &side->visitor)) side->broken = true;
    ascend(scope);
}

/* On a right side, any other call is `head`, `tail` or a slip. */
static bool calls_primitive(const Side *side, const Scope *scope, const Form *item) {
    if (item->kind != FORM_APPLY || item->name.text) return false;
    const Declaration *callee = find_declaration(scope, item->term->name);
    return side->kind != SIDE_RIGHT || (callee && callee->form->kind == FORM_PRIMITIVE);
}

static void read_item(Visitor *visitor, const Scope *scope, const Form *item) {
    Side *side = (Side *)visitor;
    if (item->kind == FORM_CHAIN)
        read_chain(side, scope, item);
    else if (item->kind == FORM_KEEP_ALL)
        side->keeps_all = true;
    else if (calls_primitive(side, scope, item))
        read_primitive(side, scope, item->term);
    else
        VEC_PUSH(scope->expander->arena, side->directives, (Directive){item, origin_of(scope)});
    side->last_item = item;
}

void read_side(Side *side, SideKind kind, const Scope *scope, Forms items) {
    *side = (Side){.visitor = {read_item, true, false}, .kind = kind, .scope = *scope};
    if (!expand_forms(scope, items, &side->visitor)) side->broken = true;
    if (side->broken || side->nodes.count || kind == SIDE_RIGHT) return;
    refuse(scope, span_of_forms(items), "this %s is empty once it is expanded",
           kind == SIDE_LEFT ? "left side" : "pattern");
    side->broken = true;
}

static void list_elements(const Side *side, Mentions mentions, Elements *elements,
                          Summary *summary) {
    Arena *arena = side->scope.expander->arena;
    VEC_EACH (each, mentions) {
        const Mention *mention = *each;
        Element *element = mention->element;
        VEC_PUSH(arena, *elements, element);
        if (mention->twin) VEC_PUSH(arena, *elements, mention->twin);
        if (!mention->label) continue;
        Scope scope = moved(&side->scope, mention->origin);
        element->query = lower_query(&scope, mention->label->label, element, phase_of(side));
        summarize(summary, element->query->summary);
        if (mention->twin)
            mention->twin->query = lower_query(&scope, mention->label->label, NULL, PHASE_ALWAYS);
        if (side->kind == SIDE_LEFT) continue;
        quieten(element->query);
        if (mention->twin) quieten(mention->twin->query);
    }
}

Summary fill_pattern(const Side *side, Pattern *pattern) {
    Summary summary = {.broken = side->broken};
    list_elements(side, side->nodes, &pattern->nodes, &summary);
    list_elements(side, side->edges, &pattern->edges, &summary);
    return summary;
}

Expr *begin_search(const Scope *inner, ExprKind kind, Span span, Forms items) {
    Arena *arena = inner->expander->arena;
    Expr *expr = new_expr(inner, kind, span);
    expr->pattern = ARENA_NEW(arena, Pattern);
    expr->pattern->span = span_of_forms(items);
    Side *side = ARENA_NEW(arena, Side);
    read_side(side, SIDE_SEARCH, inner, items);
    summarize(&expr->summary, fill_pattern(side, expr->pattern));
    return expr->summary.broken ? broken_expr(inner, span) : expr;
}

void add_search_condition(const Scope *inner, Expr *search, const Term *term) {
    Expr *where = lower_where(inner, term);
    VEC_PUSH(inner->expander->arena, search->pattern->wheres, where);
    summarize(&search->summary, where->summary);
}

Expr *lower_search(const Scope *scope, const Term *term) {
    if (!check_allowed(scope, term->name, SEES_GRAPH)) return broken_expr(scope, term->span);
    ExprKind kind = term->parts.count                   ? EXPR_COLLECT
                    : !strcmp(term->name.text, "count") ? EXPR_COUNT
                                                        : EXPR_EXISTS;
    Scope inner = framed(scope);
    Expr *expr = begin_search(&inner, kind, term->span, term->items);
    if (expr->summary.broken) return expr;
    if (kind == EXPR_COLLECT) add_operand(scope, expr, lower(&inner, term_part(term, 0)));
    if (term->where) add_search_condition(&inner, expr, term->where);
    return finish(scope, expr);
}
