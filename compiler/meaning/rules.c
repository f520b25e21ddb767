/* One rule: its sides, its own clauses, and those of the calls that yield it. */
#include "meaning/patterns.h"

/* A clause, and where it was written. */
typedef struct Clause {
    Form *form;
    const CallClauses *call; /* NULL for the rule's own */
    Binding *variable;       /* a `let`'s */
    bool is_lowered;
} Clause;

typedef struct Draft {
    Rule *rule;
    Scope scope; /* whose frame has the rule's names */
    Clause single[FORM_GROUP + 1 - FORM_WEIGHT];
    VEC(Clause) wheres, lets, sets;
    const Clause *let_at_hand;
} Draft;

enum { IN_STEP = SEES_RUN | SEES_ITER };

static Scope scope_of(const Draft *draft, const CallClauses *call, size_t phase) {
    Scope scope = draft->scope;
    if (call) {
        scope = framed(call->scope);
        scope.frame->bindings = draft->scope.frame->bindings;
        scope.frame->borrowed = true;
    }
    scope.phase = phase;
    const Elements matched = draft->rule->left.nodes;
    scope.subject = phase > PHASE_MATCHED && matched.count ? matched.items[0] : NULL;
    return scope;
}

static Expr *lower_clause(const Draft *draft, const Clause *clause, const char *place,
                          unsigned allows, size_t phase) {
    if (!clause->form) return NULL;
    Scope scope = scope_of(draft, clause->call, phase);
    scope = placed(&scope, place, allows);
    return (clause->form->kind == FORM_WHERE ? lower_condition : lower)(&scope, clause->form->term);
}

static void gather_let(Draft *draft, Clause let) {
    Word name = let.form->name;
    Scope names = scope_of(draft, let.call, PHASE_LAST);
    const Binding *binding = find_in_frame(&draft->scope, name, BINDING_LOCAL);
    size_t index = binding ? binding->phase - PHASE_LETS : draft->lets.count;
    if (index < draft->lets.count) {
        Clause *earlier = &draft->lets.items[index];
        if (earlier->call == let.call)
            refuse_repeat(&names, name.span, earlier->form->name.span, "the variable", name.text);
        let.variable = earlier->variable;
        let.form->used = true;
        *earlier = let;
        return;
    }
    check_new_name(&names, name, "a `let`");
    bind_local(&draft->scope, name, "the variable");
    Binding *added = let.variable = draft->scope.frame->bindings;
    added->phase = PHASE_LETS + index;
    added->for_calls = let.call != NULL;
    added->let = let.form;
    added->draft = draft;
    VEC_PUSH(names.expander->arena, draft->lets, let);
}

static void gather_clauses(Draft *draft, Forms forms, const CallClauses *call) {
    Arena *arena = draft->scope.expander->arena;
    VEC_EACH (form, forms) {
        Clause clause = {.form = *form, .call = call};
        if (!spend(&draft->scope, (*form)->span, 1)) return;
        switch ((*form)->kind) {
        case FORM_WHERE: VEC_PUSH(arena, draft->wheres, clause); break;
        case FORM_SET: VEC_PUSH(arena, draft->sets, clause); break;
        case FORM_LET: gather_let(draft, clause); break;
        default: draft->single[(*form)->kind - FORM_WEIGHT] = clause;
        }
    }
}

static const Clause *single(const Draft *draft, FormKind kind) {
    return &draft->single[kind - FORM_WEIGHT];
}

static void lower_choice(const Draft *draft) {
    Rule *rule = draft->rule;
    VEC_EACH (where, draft->wheres) {
        Expr *expr = lower_clause(draft, where, "a `where`", IN_STEP, PHASE_MATCHED);
        VEC_PUSH(draft->scope.expander->arena, rule->left.wheres, expr);
    }
    rule->weight =
        lower_clause(draft, single(draft, FORM_WEIGHT), "a `weight`", IN_STEP, PHASE_MATCHED);
    rule->priority =
        lower_clause(draft, single(draft, FORM_PRIORITY), "a `priority`", IN_STEP, PHASE_MATCHED);
    rule->share =
        lower_clause(draft, single(draft, FORM_SHARE), "a `share`", IN_STEP, PHASE_ALWAYS);
    rule->limit = lower_clause(draft, single(draft, FORM_LIMIT), "a `limit`", SEES_RUN | MAY_DRAW,
                               PHASE_ALWAYS);
    rule->delay = lower_clause(draft, single(draft, FORM_DELAY), "a `delay`", SEES_RUN | MAY_DRAW,
                               PHASE_ALWAYS);
    const Clause *group = single(draft, FORM_GROUP);
    if (!group->form) return;
    Scope scope = scope_of(draft, group->call, PHASE_ALWAYS);
    scope.place = "a name";
    const Term *title = group->form->title;
    rule->group = title ? constant_title(&scope, title) : private_group(&scope);
    scope.expander->incomplete |= !rule->group;
}

static void lower_labels(const Draft *draft, Mentions mentions) {
    VEC_EACH (each, mentions) {
        const Mention *mention = *each;
        const Link *link = mention->label;
        Element *element = mention->element;
        if (!link) continue;
        Scope scope = scope_of(draft, NULL, PHASE_LAST);
        scope.subject = element;
        scope = moved(&scope, mention->origin);
        if (link->updates && element->is_new) {
            const char *kind = element->is_edge ? "edge" : "node";
            Diagnostic *error =
                element->name
                    ? refuse(&scope, link->span, "the new %s `%s` has no label for `+=` to add to",
                             kind, element->name)
                    : refuse(&scope, link->span, "a new %s has no label for `+=` to add to", kind);
            HELP(&scope, error, "give it one with `:`");
            continue;
        }
        Expr *value = link->updates ? lower_record(&scope, link->label,
                                                   label_expr(&scope, link->name.span, element))
                                    : lower(&scope, link->label);
        VEC_PUSH(scope.expander->arena, draft->rule->labels,
                 (Labelling){element, mention->twin, value});
    }
}

static void lower_set(const Draft *draft, const Clause *set) {
    Scope scope = scope_of(draft, set->call, PHASE_LAST);
    scope = placed(&scope, "a `set`", IN_STEP | MAY_DRAW);
    Word name = set->form->name;
    Meaning meaning = resolve(&scope, name);
    const Declaration *target = meaning.declaration;
    Expr *value = lower(&scope, set->form->term);
    const Var *var = target ? target->var : NULL;
    if (meaning.binding && meaning.binding->kind == BINDING_VAR) var = meaning.binding->var;
    if (var)
        VEC_PUSH(scope.expander->arena, draft->rule->sets, (Assignment){var, value});
    else
        refuse_meaning(&scope, name, meaning,
                       target && target->form->kind == FORM_VAR
                           ? IGNORED_MESSAGE
                           : "is not a var, so `set` cannot change it");
}

/* An argument of a primitive on the right side becomes a `let` of the rule. */
static void evaluate_once(const Draft *draft, Binding *argument) {
    if (argument->kind != BINDING_TERM) return; /* a `_` that has become an element */
    const Closure *closure = argument->closure;
    Scope scope = scope_of(draft, NULL, PHASE_LAST);
    scope = moved(&scope, closure->origin);
    const Binding meant = value_argument(&scope, closure->term, argument->name, &draft->rule->lets);
    if (meant.kind != BINDING_LOCAL && meant.kind != BINDING_BROKEN) return;
    argument->kind = meant.kind;
    argument->local = meant.local;
    argument->is_static = false;
}

static void lower_let(Draft *draft, Clause *let, size_t phase) {
    const Clause *waiting = draft->let_at_hand;
    draft->let_at_hand = let;
    Expr *value = lower_clause(draft, let, "a `let`", IN_STEP | MAY_DRAW, phase);
    draft->let_at_hand = waiting;
    let->is_lowered = true;
    Binding *variable = let->variable;
    if (is_constant(value)) {
        variable->kind = BINDING_CONSTANT;
        variable->value = value->value;
        return;
    }
    variable->local->value = value;
    VEC_PUSH(draft->scope.expander->arena, draft->rule->lets, (Let){variable->local, value});
}

bool bring_let_forward(const Scope *scope, const Binding *hidden) {
    Draft *draft = hidden->draft;
    const Clause *user = draft ? draft->let_at_hand : NULL;
    if (!user || !user->call || hidden->phase <= scope->phase) return false;
    Clause *let = &draft->lets.items[hidden->phase - PHASE_LETS];
    if (let->call != user->call || let->form->span.begin >= user->form->span.begin) return false;
    scope->expander->lasting++;
    lower_let(draft, let, scope->phase);
    let->variable->phase = scope->phase;
    return true;
}

static void lower_rewrite(Draft *draft, const Side *right) {
    for (size_t i = 0; i < draft->lets.count; i++)
        if (!draft->lets.items[i].is_lowered)
            lower_let(draft, &draft->lets.items[i], PHASE_LETS + i - 1);
    VEC_EACH (argument, right->arguments) evaluate_once(draft, *argument);
    lower_labels(draft, right->nodes);
    lower_labels(draft, right->edges);
    VEC_EACH (set, draft->sets) lower_set(draft, set);
}

Rule *lower_rule(const Scope *scope, const Form *form, const CallClauses *calls) {
    Expander *expander = scope->expander;
    Rule *rule = ARENA_NEW(expander->arena, Rule);
    rule->origin = rule->span = rule->left.span = form->span;
    for (const Call *call = scope->call; call; call = call->caller) {
        rule->origin = call->site->span;
        rule->primitive = call->site->name.text;
    }
    if (form->title) rule->name = constant_title(scope, form->title);
    Draft draft = {.rule = rule, .scope = framed(scope)};
    draft.scope.phase = PHASE_CREATED;

    Side left = {0}, right = {0};
    if (form->kind == FORM_RULE) {
        draft.scope = placed(&draft.scope, "a rule", IN_STEP | MAY_DRAW);
        rule->left.span = span_of_forms(form->body);
        read_side(&left, SIDE_LEFT, &draft.scope, form->body);
        left.broken = fill_pattern(&left, &rule->left).broken;
    }
    /* After an error in a side, the rule's names are in doubt. */
    if (!left.broken) read_side(&right, SIDE_RIGHT, &draft.scope, form->right);
    bool broken = left.broken || right.broken;
    expander->incomplete |= broken || (form->title && !rule->name);
    if (broken) return rule;

    settle_right_side(&right, rule);
    gather_clauses(&draft, form->clauses, NULL);
    for (const CallClauses *call = calls; call; call = call->outer)
        gather_clauses(&draft, call->clauses, call);
    lower_choice(&draft);
    lower_rewrite(&draft, &right);
    return rule;
}
