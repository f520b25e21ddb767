/* One C function: its parameters, its variables and what its names stand for. */
#include <ctype.h>
#include <string.h>

#include "emit/emitter.h"

Writer *begin_function(Emitter *e) {
    Function *function = ARENA_NEW(e->arena, Function);
    *function = (Function){.outer = e->function, .body = {.out.arena = e->arena, .depth = 1}};
    e->function = function;
    add_parameter(e, "ggrt_context *", "run");
    return &function->body;
}

void add_parameter(Emitter *e, const char *type, const char *name) {
    offer_variable(e, type, name, NULL);
}

void offer_variable(Emitter *e, const char *type, const char *name, const char *value) {
    VEC_PUSH(e->arena, e->function->variables, (Variable){type, name, value});
}

static const char *declaration(Emitter *e, const Variable *variable) {
    const bool is_pointer = variable->type[strlen(variable->type) - 1] == '*';
    return FORMAT("%s%s%s", variable->type, is_pointer ? "" : " ", variable->name);
}

/* Whether `name` stands in the C as a variable. */
static bool mentions(const char *text, const char *name) {
    const size_t wanted = strlen(name);
    for (const char *at = text; *at;) {
        size_t length = 0;
        while (isalnum((unsigned char)at[length]) || at[length] == '_') length++;
        const bool is_member = at > text && (at[-1] == '.' || (at[-1] == '>' && at[-2] == '-'));
        if (length == wanted && !is_member && memcmp(at, name, length) == 0) return true;
        if (*at == '"')
            for (at++; *at != '"'; at++) at += *at == '\\';
        else if (at[0] == '/' && at[1] == '*')
            at = strstr(at, "*/");
        at += length ? length : 1;
    }
    return false;
}

void end_function(Emitter *e, const char *comment, const char *result, const char *name) {
    const Function *function = e->function;
    const char *text = cw_text(&function->body);
    Writer prologue = {.out.arena = e->arena, .depth = 1};
    Strings parameters = {0};
    VEC_EACH (variable, function->variables) {
        if (!variable->value)
            VEC_PUSH(e->arena, parameters, declaration(e, variable));
        else if (mentions(text, variable->name))
            cw_line(&prologue, "%s%s = %s;", strstr(variable->type, "const") ? "" : "const ",
                    declaration(e, variable), variable->value);
    }
    if (comment) cw_comment(&e->code, comment);
    cw_open(&e->code, "%s %s(%s)", result, name, join_strings(e->arena, parameters, ", "));
    VEC_EACH (variable, function->variables)
        if (!variable->value && !mentions(cw_text(&prologue), variable->name) &&
            !mentions(text, variable->name))
            cw_line(&e->code, "(void)%s;", variable->name);
    cw_add(&e->code, cw_text(&prologue));
    cw_add(&e->code, text);
    cw_close(&e->code, "");
    cw_blank(&e->code);
    e->function = function->outer;
}

void bind(Emitter *e, const void *thing, const char *name) {
    VEC_PUSH(e->arena, e->function->bindings, (Binding){thing, name});
}

const char *bind_element(Emitter *e, const Element *element) {
    const char *name = local_name(e, element->name      ? element->name
                                     : element->is_edge ? "edge"
                                                        : "node");
    bind(e, element, name);
    return name;
}

const char *bound_name(const Emitter *e, const void *thing) {
    for (size_t i = e->function->bindings.count; i--;)
        if (e->function->bindings.items[i].thing == thing)
            return e->function->bindings.items[i].name;
    return NULL;
}

const char *element_name(const Emitter *e, const Element *element) {
    const char *name = bound_name(e, element);
    return name ? name : bound_name(e, element->outer);
}

const char *element_type(const Element *element) {
    return element->is_edge ? "ggrt_edge" : "ggrt_node";
}

Writer begin_aside(Emitter *e, int deeper) {
    const Writer saved = *body(e);
    *body(e) = (Writer){.out.arena = e->arena, .depth = saved.depth + deeper};
    return saved;
}

const char *end_aside(Emitter *e, Writer saved) {
    const char *text = cw_text(body(e));
    *body(e) = saved;
    return text;
}
