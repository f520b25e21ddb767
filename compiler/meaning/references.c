/* Checks what needs no expansion, so that unused declarations and untaken branches are checked
 * too: that names exist, and who refers to whom.
 *
 * Which names a rule has depends on its arguments. Here it has all that it might, and expansion
 * reports the rest. */
#include "meaning/expander.h"

typedef struct Survey {
    Scope scope;
    Declaration *within; /* or NULL */
    bool in_call_clause; /* where any name may be the rule's */
} Survey;

static void survey_term(const Survey *survey, const Term *term);
static void survey_forms(const Survey *survey, Forms forms);

static Survey nested(const Survey *survey) {
    Survey inner = *survey;
    inner.scope = framed(&survey->scope);
    return inner;
}

static void assume(const Survey *survey, Word name) {
    if (name.text) add_binding(&survey->scope, (Binding){.kind = BINDING_BROKEN}, name, NULL);
}

static void refer(const Survey *survey, Declaration *to, Span span) {
    Expander *expander = survey->scope.expander;
    const Module *module = survey->scope.module;
    to->form->used |= to != survey->within;
    for (size_t i = 0; i < module->uses.count; i++)
        module->use_forms.items[i]->used |= module->uses.items[i] == to->module;
    if (!survey->within || !is_shared(to->form) || is_symbol(to)) return;
    VEC_PUSH(expander->arena, survey->within->references, (Reference){to, span});
    expander->lasting++;
}

/* Returns the error if the name is unknown. */
static Diagnostic *survey_name(const Survey *survey, Word name) {
    const Scope *scope = &survey->scope;
    Meaning meaning = peek(scope, name);
    if (meaning.declaration)
        refer(survey, survey->in_call_clause ? meaning.declaration : find_declaration(scope, name),
              name.span);
    else if (!meaning.binding && !survey->in_call_clause && !scope->expander->groups_unknown &&
             !table_find_name(&scope->expander->group_names, name.text))
        return refuse_unknown(scope, name, "name");
    return NULL;
}

static void survey_parts(const Survey *survey, Parts parts) {
    VEC_EACH (part, parts) {
        survey_term(survey, part->key);
        survey_term(survey, part->value);
    }
}

static void survey_call(const Survey *survey, const Term *call, bool is_primitive) {
    const Scope *scope = &survey->scope;
    const char *name = call->name.text;
    Declaration *callee = find_declaration(scope, call->name);
    bool is_def = callee && (callee->form->kind == FORM_DEF || callee->form->kind == FORM_EXTERN);
    bool is_test = !strcmp(name, "test");
    const Native *step = callee && callee->form->kind == FORM_PRIMITIVE ? NULL : find_native(name);
    bool is_builtin =
        is_primitive ? is_map_step(step) : !is_def && (is_test || is_builtin_function(name));
    if (callee && !is_builtin)
        refer(survey, callee, call->name.span);
    else if (!is_builtin && !find_binding(scope, call->name, NULL))
        refuse_unknown(scope, call->name, is_primitive ? "primitive" : "function");

    if (!strcmp(name, "fired") && call->parts.count == 1 && is_bare_name(term_part(call, 0)) &&
        !is_def)
        return;
    Survey inner = is_test ? nested(survey) : *survey;
    if (is_test) assume(&inner, implied_word(scope, "it", call->span));
    if (is_builtin && step && step->kind == NATIVE_MAP_CELLS)
        inner.scope = cell_scope(scope, call->span, &(Locals){0});
    survey_parts(&inner, call->parts);
}

static bool primitive_called(const Survey *survey, const Form *item) {
    const Declaration *callee = find_declaration(&survey->scope, item->term->name);
    return !item->name.text && callee && callee->form->kind == FORM_PRIMITIVE;
}

static void assume_elements(const Survey *survey, Forms items) {
    VEC_EACH (item, items) {
        VEC_EACH (link, (*item)->links) assume(survey, link->name);
        assume_elements(survey, (*item)->body);
        if ((*item)->kind != FORM_APPLY || !primitive_called(survey, *item)) continue;
        VEC_EACH (argument, (*item)->term->parts)
            if (is_bare_name(argument->value) &&
                !peek(&survey->scope, argument->value->name).declaration)
                assume(survey, argument->value->name);
    }
}

static void survey_search(const Survey *survey, const Term *term) {
    Survey inner = nested(survey);
    for (size_t i = 1; i < term->parts.count; i++) {
        survey_term(survey, term_part(term, i));
        assume(&inner, i == 1 ? term->name : term->parts.items[i].word);
    }
    assume_elements(&inner, term->items);
    if (term->parts.count) survey_term(&inner, term_part(term, 0));
    survey_forms(&inner, term->items);
    survey_term(&inner, term->where);
}

static void survey_term(const Survey *survey, const Term *term) {
    if (!term || term->kind == TERM_LITERAL || !descend(&survey->scope, term->span)) return;
    switch (term->kind) {
    case TERM_NAME: survey_name(survey, term->name); break;
    case TERM_CALL: survey_call(survey, term, false); break;
    case TERM_SEARCH:
    case TERM_MAP:
    case TERM_FLAT_MAP:
    case TERM_FOLD: survey_search(survey, term); break;
    default: survey_parts(survey, term->parts);
    }
    ascend(&survey->scope);
}

static void survey_label(const Survey *survey, const Term *label) {
    if (!label || !is_bare_name(label)) {
        survey_term(survey, label);
        return;
    }
    const char *word = label->name.text;
    Diagnostic *error = survey_name(survey, label->name);
    if (error && !error->remarks.count)
        HELP(&survey->scope, error, "a tag is written `#%s`, and a string `\"%s\"`", word, word);
}

static void assume_lets(const Survey *survey, const Form *form) {
    VEC_EACH (clause, form->clauses)
        if ((*clause)->kind == FORM_LET)
            add_binding(&survey->scope, (Binding){.kind = BINDING_BROKEN, .let = *clause},
                        (*clause)->name, NULL);
}

static void survey_rule(const Survey *survey, const Form *rule) {
    Checkpoint before = checkpoint(&survey->scope);
    Survey inner = nested(survey);
    assume_elements(&inner, rule->body);
    assume_elements(&inner, rule->right);
    assume_lets(&inner, rule);
    survey_forms(&inner, rule->body);
    survey_forms(&inner, rule->right);
    survey_forms(&inner, rule->clauses);
    wind_back(&survey->scope, before);
}

static void survey_alternative(const Survey *survey, const Form *alternative) {
    Survey inner = nested(survey);
    assume_lets(&inner, alternative);
    survey_term(&inner, alternative->term);
    survey_forms(&inner, alternative->clauses);
}

static void survey_applied(const Survey *survey, const Term *call) {
    static const char *const grid_names[] = {"x", "y", "dir"};
    Survey inner = nested(survey);
    for (size_t i = 0; !strcmp(call->name.text, "grid") && i < 3; i++)
        assume(&inner, implied_word(&inner.scope, grid_names[i], call->span));
    survey_parts(&inner, call->parts);
}

static void survey_form(const Survey *survey, const Form *form) {
    Survey inner = *survey;
    survey_term(survey, form->title);
    switch (form->kind) {
    case FORM_RULE:
    case FORM_START: survey_rule(survey, form); return;
    case FORM_WORDING:
    case FORM_SPREAD: survey_alternative(survey, form); return;
    case FORM_APPLY:
        if (primitive_called(survey, form) || is_map_step(find_native(form->term->name.text)))
            survey_call(survey, form->term, true);
        else
            survey_applied(survey, form->term);
        return;
    case FORM_CALL:
        inner = nested(survey);
        if (is_map_step(find_native(form->term->name.text))) assume_lets(&inner, form);
        survey_call(&inner, form->term, true);
        inner.in_call_clause = true;
        survey_forms(&inner, form->clauses);
        return;
    case FORM_FOR:
        inner = nested(survey);
        assume(&inner, form->name);
        break;
    case FORM_SET: survey_name(survey, form->name); break;
    default: break;
    }
    survey_term(survey, form->term);
    survey_parts(survey, form->parts);
    VEC_EACH (link, form->links) survey_label(survey, link->label);
    survey_forms(survey, form->clauses);
    survey_forms(&inner, form->body);
}

static bool may_stand_here(const Survey *survey, const Form *form, Forms among) {
    const Form *primitive = survey->within ? survey->within->form : NULL;
    if (form->kind == FORM_VAR) return primitive && primitive->body.items == among.items;
    return !is_declaration(form) || form->kind == FORM_REQUIRE ||
           (form->kind == FORM_MEASURE && primitive);
}

static void survey_forms(const Survey *survey, Forms forms) {
    VEC_EACH (form, forms) {
        if (!may_stand_here(survey, *form, forms))
            refuse(&survey->scope, (*form)->name.text ? (*form)->name.span : (*form)->span, "%s",
                   (*form)->kind == FORM_VAR
                       ? "a var stands at the top of a file or of a primitive, outside any block"
                       : "a declaration stands at the top of a file, outside any block");
        else
            survey_form(survey, *form);
    }
}

static void assume_once(const Survey *survey, Word name, const char *what) {
    const Binding *earlier = find_binding(&survey->scope, name, NULL);
    if (earlier) refuse_repeat(&survey->scope, name.span, earlier->name.span, what, name.text);
    assume(survey, name);
}

static void survey_callable(const Survey *survey, const Form *form) {
    Survey inner = nested(survey);
    const Scope *scope = &inner.scope;
    VEC_EACH (formal, form->parts) {
        if (scope->expander->halted) return;
        if (formal->value && form->kind == FORM_EXTERN)
            refuse(scope, formal->value->span, "an extern's arguments have no defaults");
        survey_term(&inner, formal->value);
        assume_once(&inner, formal->word, "the argument");
    }
    VEC_EACH (var, form->body)
        if ((*var)->kind == FORM_VAR) assume_once(&inner, (*var)->name, "the name");
    assume_elements(&inner, form->right);
    survey_term(&inner, form->term);
    survey_forms(&inner, form->body);
    survey_forms(&inner, form->right);
}

void check_references(Expander *expander) {
    VEC_EACH (module, expander->modules) {
        bool is_main = module == expander->modules.items;
        VEC_EACH (each, (*module)->tree.forms) {
            const Form *form = *each;
            Survey survey = {.scope = {.expander = expander, .module = *module}};
            if (is_shared(form))
                survey.within = table_find_name(&(*module)->by_name, form->name.text);
            if (is_shared(form) || (is_main && form->kind == FORM_EXTERN))
                survey_callable(&survey, form);
            else if (is_main)
                survey_form(&survey, form);
        }
    }
    /* Expansion reads the same text again, and has the whole budget for it. */
    expander->steps = 0;
}
