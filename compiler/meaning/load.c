/* `load`: the value in a JSON, YAML or text file. */
#include <strings.h>

#include "base/text.h"
#include "core/value/json.h"
#include "core/value/object.h"
#include "meaning/admission.h"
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

static bool read_plain_text(const Scope *scope, const Source *source, ggrt_value *value) {
    size_t length = source->length;
    const char *text = with_line_feeds(scope->expander->arena, source->text, &length);
    while (length && text[length - 1] == '\n') length--;
    *value = ggrt_make_string(scope->expander->values, text, length, 0);
    return !refuse_problem(scope, (Span){source, 0, 0});
}

bool read_data_file(const Scope *scope, const DataSite *site, const char *path, ggrt_value *value) {
    const Source *source = read_file(scope, path, site->name);
    if (!source || !spend(scope, site->name, source->length / 16)) return false;
    const Term call = {.span = site->call, .name.text = "load"};
    Call loading = {.caller = scope->call, .site = &call};
    Scope inner = *scope;
    if (site->call.source) inner.call = &loading;
    const char *dot = strrchr(path, '.');
    if (dot && !strcasecmp(dot, ".txt")) return read_plain_text(&inner, source, value);
    bool is_json = dot && !strcasecmp(dot, ".json");
    return (is_json ? read_json : read_yaml)(&inner, source, value);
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
        if (!admit_data(scope, &(DataSite){call, name->span}, path, data)) *data = ggrt_none();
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
    if (!admit_data(&(Scope){.expander = &expander}, &(DataSite){NOWHERE, NOWHERE}, path, value))
        *value = ggrt_none();
    diagnostics_print(&diagnostics, errors);
    return !diagnostics.list.count;
}
