/* What a name means where it stands. */
#include "meaning/expander.h"

enum { BINDINGS_PER_STEP = 64 };

/* `rival` gets a second one, from another used file. */
static Declaration *look_up(const Module *module, const char *name, Declaration **rival) {
    Declaration *found = table_find_name(&module->by_name, name);
    if (found) return found;
    VEC_EACH (used, module->uses) {
        Declaration *other = table_find_name(&(*used)->by_name, name);
        if (!other || !is_shared(other->form) || other == found) continue;
        if (!found)
            found = other;
        else if (rival)
            *rival = other;
    }
    return found;
}

Declaration *find_declaration(const Scope *scope, Word name) {
    Declaration *rival = NULL, *found = look_up(scope->module, name.text, &rival);
    if (rival) {
        Diagnostic *error = refuse(scope, name.span, "`%s` comes from two used files", name.text);
        NOTE(scope, error, found->form->name.span, "one is here");
        NOTE(scope, error, rival->form->name.span, "and the other is here");
    }
    return found;
}

static bool is_value(Meaning meaning) {
    if (meaning.binding) return meaning.binding->kind != BINDING_QUERY;
    if (!meaning.declaration) return false;
    FormKind kind = meaning.declaration->form->kind;
    return kind == FORM_CONST || kind == FORM_PARAM || kind == FORM_VAR;
}

static void check_caller_lacks(const Scope *scope, Word name, const Frame *rule, Binding *binding) {
    Scope caller = *scope;
    caller.frame = rule->parent;
    Meaning meaning = peek(&caller, name);
    if (!is_value(meaning)) return;
    Diagnostic *error = refuse(scope, name.span, "`%s` could be %s or a name of the rule",
                               name.text, describe_meaning(scope, meaning));
    NOTE(scope, error, binding->name.span, "the rule has it here");
    HELP(scope, error, "rename one of them");
}

Binding *find_binding(const Scope *scope, Word name, const Binding **hidden) {
    size_t passed = 0;
    for (const Frame *frame = scope->frame; frame; frame = frame->parent) {
        for (Binding *binding = frame->bindings; binding; binding = binding->next) {
            if (++passed % BINDINGS_PER_STEP == 0) spend(scope, name.span, 1);
            if (binding->name.text != name.text) continue;
            if (binding->phase <= scope->phase && (frame->borrowed || !binding->for_calls)) {
                if (frame->borrowed) check_caller_lacks(scope, name, frame, binding);
                if (binding->let) binding->let->used = true;
                return binding;
            }
            if (hidden) *hidden = binding;
        }
    }
    return NULL;
}

Binding *find_in_frame(const Scope *scope, Word name, BindingKind kind) {
    size_t passed = 0;
    Binding *binding = scope->frame->bindings;
    for (; binding && (binding->name.text != name.text || binding->kind != kind); passed++)
        binding = binding->next;
    spend(scope, name.span, passed / BINDINGS_PER_STEP);
    return binding;
}

void follow_arguments(Scope *scope, Word *name) {
    for (const Binding *binding; (binding = find_binding(scope, *name, NULL));) {
        if (binding->kind != BINDING_TERM || !is_bare_name(binding->closure->term)) return;
        *scope = moved(scope, binding->closure->origin);
        *name = binding->closure->term->name;
    }
}

Meaning peek(const Scope *scope, Word name) {
    Binding *binding = find_binding(scope, name, NULL);
    return (Meaning){binding, binding ? NULL : look_up(scope->module, name.text, NULL)};
}

static const char *role_of(const Declaration *declaration) {
    switch (declaration->form->kind) {
    case FORM_CONST: return "the constant";
    case FORM_DEF: return "the def";
    case FORM_TEXT: return "the text";
    case FORM_BAG: return "the bag";
    case FORM_QUERY: return "the query";
    case FORM_PRIMITIVE: return "the primitive";
    case FORM_PARAM: return "the parameter";
    case FORM_VAR: return "the var";
    default: return "the extern";
    }
}

static Word name_of(Meaning meaning) {
    return meaning.binding ? meaning.binding->name : meaning.declaration->form->name;
}

const char *describe_meaning(const Scope *scope, Meaning meaning) {
    /* In a loop, the same error may be met a million times. */
    spend(scope, name_of(meaning).span, strlen(name_of(meaning).text) / 16);
    return arena_format(scope->expander->arena, "%s `%s`",
                        meaning.binding ? meaning.binding->role : role_of(meaning.declaration),
                        name_of(meaning).text);
}

Diagnostic *refuse_meaning(const Scope *scope, Word name, Meaning meaning, const char *complaint) {
    if (!meaning.binding && !meaning.declaration) return NULL;
    return refuse(scope, name.span, "%s %s", describe_meaning(scope, meaning), complaint);
}

static void refuse_hidden(const Scope *scope, Word name, const Binding *hidden) {
    if (hidden->kind == BINDING_LOOPED) {
        Diagnostic *error =
            refuse(scope, name.span, "`%s` is local to each pass of a `for`", name.text);
        NOTE(scope, error, hidden->name.span, "it is first written here");
    } else if (hidden->phase >= PHASE_LETS && scope->phase >= PHASE_CREATED) {
        Diagnostic *error =
            refuse(scope, name.span, "the variable `%s` has no value yet", name.text);
        HELP(scope, error, "a `let` sees only earlier ones");
    } else {
        Diagnostic *error = refuse(scope, name.span, "%s cannot see %s `%s`", scope->place,
                                   hidden->role, name.text);
        if (hidden->phase >= PHASE_LETS)
            HELP(scope, error,
                 "a `let` is evaluated only once the site is chosen; a `def` can be used anywhere");
    }
}

static void suggest_declarations(ggrt_suggestion *suggestion, const Module *module, bool is_own) {
    VEC_EACH (declaration, module->declarations)
        if (is_own || is_shared((*declaration)->form))
            ggrt_suggest_consider(suggestion, (*declaration)->form->name.text);
}

Diagnostic *refuse_unknown(const Scope *scope, Word name, const char *what) {
    Diagnostic *error = refuse(scope, name.span, "unknown %s `%s`", what, name.text);
    if (!error) return NULL;
    VEC_EACH (module, scope->expander->modules) {
        const Declaration *elsewhere = table_find_name(&(*module)->by_name, name.text);
        if (!elsewhere) continue;
        NOTE(scope, error, elsewhere->form->name.span, "this one is out of reach: %s",
             is_shared(elsewhere->form)
                 ? "its file is not used here"
                 : "`use` brings in only `const`, `def`, `query` and `primitive`");
        return error;
    }
    bool is_call = strcmp(what, "name") != 0;
    /* `a` is far more often meant as a node than as the article. */
    if (!is_call && name.text[1] && is_builtin_function(name.text) &&
        !is_map_step(find_native(name.text))) {
        HELP(scope, error, "there is a function of this name; call it: `%s(...)`", name.text);
        return error;
    }
    ggrt_suggestion suggestion = ggrt_suggest_for(name.text);
    for (const Frame *frame = scope->frame; frame && !is_call; frame = frame->parent)
        for (const Binding *binding = frame->bindings; binding; binding = binding->next)
            ggrt_suggest_consider(&suggestion, binding->name.text);
    suggest_declarations(&suggestion, scope->module, true);
    VEC_EACH (used, scope->module->uses) suggest_declarations(&suggestion, *used, false);
    static const char *const literals[] = {"true", "false", "null", "none", "iter"};
    if (is_call) suggest_builtin_functions(&suggestion);
    for (size_t i = 0; !is_call && i < sizeof literals / sizeof *literals; i++)
        ggrt_suggest_consider(&suggestion, literals[i]);
    add_suggestion(scope->expander->diagnostics, error, suggestion);
    return error;
}

static bool check_reach(const Scope *scope, Word name, Meaning meaning) {
    const Binding *binding = meaning.binding;
    const Declaration *declaration = meaning.declaration;
    bool varies = binding ? binding->kind == BINDING_EXPR : declaration->param != NULL;
    bool is_var = binding ? binding->kind == BINDING_VAR : declaration->var != NULL;
    bool unseen = is_var ? !(scope->allows & SEES_VARS)
                         : binding && !binding->is_static && binding->fence < scope->fence;
    if (!unseen && (!varies || scope->allows & SEES_PARAMS)) return true;
    Diagnostic *error = refuse(scope, name.span, "%s cannot see %s%s", scope->place,
                               describe_meaning(scope, meaning),
                               binding && varies ? ", which depends on a parameter" : "");
    HELP(scope, error, "%s",
         scope->allows & SEES_PARAMS && !scope->fence ? "it sees only constants and parameters"
         : scope->allows & SEES_PARAMS
             ? "it sees only constants, parameters, and the arguments of queries and primitives"
         : strstr(scope->place, "`for`") || strstr(scope->place, "`if`")
             ? "it is evaluated at compile time; `repeat`, a stage's `when` and a rule's `where` "
               "are not"
             : "it is evaluated at compile time");
    return false;
}

Meaning resolve(const Scope *scope, Word name) {
    const Binding *hidden = NULL;
    Meaning meaning = {find_binding(scope, name, &hidden), NULL};
    if (meaning.binding && meaning.binding->kind == BINDING_TERM &&
        is_bare_name(meaning.binding->closure->term)) {
        Scope caller = *scope;
        follow_arguments(&caller, &name);
        return resolve(&caller, name);
    }
    if (!meaning.binding) meaning.declaration = find_declaration(scope, name);
    if (meaning.binding || meaning.declaration) {
        bool broken =
            meaning.binding ? meaning.binding->kind == BINDING_BROKEN : meaning.declaration->broken;
        if (!broken && check_reach(scope, name, meaning)) return meaning;
    } else if (hidden) {
        if (bring_let_forward(scope, hidden)) return resolve(scope, name);
        refuse_hidden(scope, name, hidden);
    } else {
        refuse_unknown(scope, name, "name");
    }
    return (Meaning){0};
}

bool check_new_name(const Scope *scope, Word name, const char *what) {
    const char *barred = barred_from_elements(name.text);
    if (barred) {
        refuse(scope, name.span, "`%s` %s", name.text, barred);
        return false;
    }
    Declaration *rival = NULL;
    Meaning meaning = {find_binding(scope, name, NULL), NULL};
    if (!meaning.binding) {
        Declaration *found = look_up(scope->module, name.text, &rival);
        if (rival && rival->form->kind == FORM_QUERY) found = rival;
        if (!found || (found->module != scope->module && found->form->kind != FORM_QUERY))
            return true;
        meaning.declaration = found;
    }
    Diagnostic *error = refuse(scope, name.span, "%s cannot take the name of %s", what,
                               describe_meaning(scope, meaning));
    NOTE(scope, error, name_of(meaning).span, "it is declared here");
    bool is_label =
        is_value(meaning) || meaning.binding || meaning.declaration->form->kind == FORM_QUERY;
    if (is_label && !strcmp(what, "an element"))
        HELP(scope, error, "to use it as a label, write `(_: %s)` or `-[_: %s]->`", name.text,
             name.text);
    return false;
}
