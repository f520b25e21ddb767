/* Making scopes, reporting from them, and the limits on work and depth. */
#include "base/text.h"
#include "base/values.h"
#include "meaning/expander.h"
#include "syntax/built_in.h"

/* Of a longer chain of calls, the innermost ones and the outermost are shown. */
enum { CALLS_SHOWN = 5 };

static void note_calls(const Scope *scope, Diagnostic *error) {
    size_t count = 0;
    for (const Call *call = scope->call; call; call = call->caller, count++) {
        if (count >= CALLS_SHOWN && call->caller) continue;
        const char *name = call->site->name.text;
        if (count > CALLS_SHOWN)
            NOTE(scope, error, call->site->span, "through %zu more, in `%s`, called here",
                 count - CALLS_SHOWN, name);
        else
            NOTE(scope, error, call->site->span, "in `%s`, called here", name);
    }
    /* They are shown after the remarks that are still to be added. */
    error->calls = error->remarks;
    error->remarks = (Remarks){0};
}

Diagnostic *refuse(const Scope *scope, Span span, const char *format, ...) {
    Expander *expander = scope->expander;
    if (expander->halted) return NULL;
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *error = add_verror(expander->diagnostics, span, format, arguments);
    va_end(arguments);
    if (error) note_calls(scope, error);
    expander->lasting += error != NULL;
    expander->halted = diagnostics_full(expander->diagnostics);
    return error;
}

Diagnostic *add_warning(const Scope *scope, Span span, const char *message) {
    Diagnostic *warning =
        add_named_warning(scope->expander->warnings, "condition", span, "%s", message);
    if (warning) note_calls(scope, warning);
    scope->expander->lasting += warning != NULL;
    return warning;
}

void refuse_repeat(const Scope *scope, Span span, Span first, const char *what, const char *name) {
    Diagnostic *error = refuse(scope, span, "%s `%s` comes twice", what, name);
    if (first.source != span.source || first.begin != span.begin)
        NOTE(scope, error, first, "the first is here");
    else
        HELP(scope, error, "this is expanded more than once; compute the name, as in `\"x${i}\"`");
}

void halt(const Scope *scope, Span span, const char *message) {
    refuse(scope, span, "%s", message);
    scope->expander->halted = true;
}

bool spend(const Scope *scope, Span span, size_t steps) {
    Expander *expander = scope->expander;
    expander->steps += steps;
    if (expander->steps > MAX_STEPS)
        halt(scope, span, "this passes the limit of 10^7 evaluation steps at compile time");
    return !expander->halted;
}

bool descend(const Scope *scope, Span span) {
    if (scope->expander->depth > MAX_NESTING) halt(scope, span, NESTING_MESSAGE);
    if (!spend(scope, span, 1)) return false;
    scope->expander->depth++;
    return true;
}

void ascend(const Scope *scope) {
    scope->expander->depth--;
}

Checkpoint checkpoint(const Scope *scope) {
    return (Checkpoint){*scope->expander->arena, scope->expander->lasting};
}

void wind_back(const Scope *scope, Checkpoint to) {
    if (scope->expander->lasting == to.lasting) arena_rewind(scope->expander->arena, to.arena);
}

const char *describe(const Scope *scope, ggrt_value value) {
    return excerpt_of_value(scope->expander->arena, value, 64);
}

Scope placed(const Scope *scope, const char *place, unsigned allows) {
    Scope inner = *scope;
    inner.place = place;
    inner.allows = allows;
    return inner;
}

Scope fenced(const Scope *scope, const char *place, unsigned allows) {
    Scope inner = placed(scope, place, allows);
    inner.fence++;
    return inner;
}

Scope framed(const Scope *scope) {
    Scope inner = *scope;
    inner.frame = ARENA_NEW(scope->expander->arena, Frame);
    inner.frame->parent = scope->frame;
    return inner;
}

const Span *library_entry(const Scope *scope) {
    return scope->call ? scope->call->entry : NULL;
}

static bool is_library(const Module *module) {
    return begins_with(module->source->path, BUILT_IN "std/");
}

Scope called(const Scope *scope, const Declaration *callee, const Term *site, Call *call) {
    *call = (Call){.caller = scope->call, .site = site};
    if (is_library(callee->module))
        call->entry = is_library(scope->module) ? library_entry(scope) : &site->span;
    Scope inner = framed(scope);
    inner.frame->parent = NULL;
    inner.module = callee->module;
    inner.call = call;
    return inner;
}

Origin origin_of(const Scope *scope) {
    return (Origin){scope->module, scope->frame, scope->call};
}

Scope moved(const Scope *scope, Origin origin) {
    Scope inner = *scope;
    inner.module = origin.module;
    inner.frame = origin.frame;
    inner.call = origin.call;
    return inner;
}

Binding closure_of(const Scope *scope, const Term *term) {
    Closure *closure = ARENA_NEW(scope->expander->arena, Closure);
    *closure = (Closure){term, origin_of(scope)};
    return (Binding){.kind = BINDING_TERM, .is_static = true, .closure = closure};
}

Binding *add_binding(const Scope *scope, Binding meant, Word name, const char *role) {
    Binding *binding = ARENA_NEW(scope->expander->arena, Binding);
    *binding = meant;
    binding->fence = scope->fence;
    binding->name = name;
    binding->role = role;
    binding->next = scope->frame->bindings;
    scope->frame->bindings = binding;
    return binding;
}

Local *bind_local(const Scope *scope, Word name, const char *role) {
    Local *local = ARENA_NEW(scope->expander->arena, Local);
    local->name = name.text;
    add_binding(scope, (Binding){.kind = BINDING_LOCAL, .local = local}, name, role);
    return local;
}

Word implied_word(const Scope *scope, const char *text, Span span) {
    scope->expander->lasting++;
    return (Word){intern_word(&scope->expander->reader, text, strlen(text)), span};
}
