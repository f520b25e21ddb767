/* `load`: the value in a JSON or YAML file. */
#include <strings.h>

#include "core/value/json.h"
#include "meaning/expander.h"
#include "meaning/meaning.h"

static bool read_json(const Scope *scope, const Source *source, ggrt_value *value) {
    ggrt_json_reader reader = ggrt_json_open(scope->expander->values, source->text, source->length);
    if (ggrt_json_read_all(&reader, value)) return true;
    uint32_t spot = source->length - (uint32_t)(reader.end - reader.next);
    Span span = {source, spot, spot};
    if (reader.error) refuse(scope, span, "invalid JSON: %s", reader.error);
    refuse_problem(scope, span);
    return false;
}

/* `none` if it is refused. */
static ggrt_value read_data(const Scope *scope, const Term *call, const char *path, Span site) {
    const Source *source = read_file(scope, path, site);
    if (!source || !spend(scope, site, source->length / 16)) return ggrt_none();
    Call loading = {.caller = scope->call, .site = call};
    Scope inner = *scope;
    if (call) inner.call = &loading;
    const char *dot = strrchr(path, '.');
    bool is_json = dot && !strcasecmp(dot, ".json");
    ggrt_value value;
    return (is_json ? read_json : read_yaml)(&inner, source, &value) ? value : ggrt_none();
}

bool load_data(const Scope *scope, const Term *name, Span call, ggrt_value *value) {
    Expander *expander = scope->expander;
    ggrt_value text;
    if (!constant_value(scope, name, "the path of `load`", &text)) return false;
    const char *path = path_beside(scope, text, name->span);
    if (!path) return false;
    expander->lasting++;
    void **slot = table_name_slot(expander->arena, &expander->data_by_path, path);
    ggrt_value *data = *slot;
    if (!data) {
        *slot = data = ARENA_NEW(expander->arena, ggrt_value);
        *data = read_data(scope, &(Term){.span = call, .name.text = "load"}, path, name->span);
    }
    *value = *data;
    return data->kind != GGRT_NONE;
}

bool data_read(Arena *arena, ggrt_context *values, const char *path, FILE *errors,
               ggrt_value *value) {
    Diagnostics diagnostics = {.arena = arena};
    Grammar grammar = {0};
    Expander expander = {
        .arena = arena, .values = values, .diagnostics = &diagnostics, .grammar = &grammar};
    *value = read_data(&(Scope){.expander = &expander}, NULL, path, NOWHERE);
    diagnostics_print(&diagnostics, errors);
    return !diagnostics.list.count;
}
