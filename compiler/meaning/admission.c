/* The boundary between baking and building. Every file that is loaded passes it: nothing from a
 * quarantine gets through, and a registry only once it has been checked. */
#include "meaning/admission.h"

#include <stdlib.h>

#include "bake/records.h"
#include "bake/registry.h"

/* The format of the first record of `ggc bake` in a value, at any depth; or NULL. */
static const char *baked_format(ggrt_value value) {
    static const char *const formats[] = {REGISTRY_FORMAT, CANDIDATE_FORMAT, APPROVAL_FORMAT,
                                          REJECTION_FORMAT, NULL};
    const char *format = ggrt_field_text(&value, "format");
    if (place_among(format, formats) >= 0) return format;
    EACH_MEMBER (member, value)
        if (member.value.kind >= GGRT_LIST && (format = baked_format(member.value))) return format;
    return NULL;
}

static bool read_unbaked(const Scope *scope, const DataSite *site, const char *path,
                         const char *real, ggrt_value *value) {
    const char *format = CANDIDATE_FORMAT;
    if (!strstr(real, QUARANTINE_ENDING "/")) {
        if (!read_data_file(scope, site, path, value)) return false;
        format = baked_format(*value);
    }
    if (!format) return true;
    if (!strcmp(format, REGISTRY_FORMAT))
        HELP(scope,
             refuse(scope, site->name, "\"%s\" holds a copy of a registry, which cannot be checked",
                    path),
             "load NAME" REGISTRY_ENDING ", beside its specification NAME" SPEC_ENDING);
    else
        HELP(scope,
             refuse(scope, site->name, "\"%s\" is quarantined content, which no build may load",
                    path),
             "approve it with `ggc bake approve`, and load NAME" REGISTRY_ENDING);
    return false;
}

/* Links are followed, so that a file has one name. */
static const char *real_path(Arena *arena, const char *path) {
    char *real = realpath(path, NULL);
    if (real) path = arena_text(arena, real, strlen(real));
    free(real);
    return path;
}

typedef struct Loading {
    const Scope *scope;
    const DataSite *site;
} Loading;

/* So the specification and the canon are among the grammar's sources, and a change rebuilds it. */
static bool read_for_build(Bakery *bakery, const char *path, ggrt_value *value) {
    const Loading *loading = bakery->reader;
    return read_unbaked(loading->scope, loading->site, path, real_path(bakery->arena, path), value);
}

bool admit_data(const Scope *scope, const DataSite *site, const char *path, ggrt_value *value) {
    Expander *expander = scope->expander;
    const char *real = real_path(expander->arena, path);
    const char *stem = path_less(expander->arena, path, REGISTRY_ENDING);
    if (!stem) stem = path_less(expander->arena, real, REGISTRY_ENDING);
    if (!stem || strstr(real, QUARANTINE_ENDING "/"))
        return read_unbaked(scope, site, path, real, value);

    const Loading loading = {scope, site};
    Bakery bakery = {.arena = expander->arena,
                     .values = expander->values,
                     .read = read_for_build,
                     .reader = &loading};
    ggrt_value registry;
    if (!read_data_file(scope, site, path, &registry) || !open_bakery(&bakery, stem) ||
        !check_registry(&bakery, registry)) {
        if (bakery.error) refuse(scope, site->name, "%s", bakery.error);
        return false;
    }
    *value = registry_for_grammar(&bakery, registry);
    VEC_PUSH(expander->arena, expander->grammar->registries,
             copy_of_text(expander->arena, text_at(registry, "sha256")));
    if (!ggrt_failed(expander->values)) return true;
    refuse_problem(scope, site->name);
    return false;
}
