#include "bake/bakery.h"

#include "bake/canon.h"
#include "bake/records.h"
#include "bake/shapes.h"

static const Shape VOICE[] = {{"about", SHAPE_TEXT, true, NULL},
                              {"examples", SHAPE_TEXTS, false, NULL},
                              {"marks", SHAPE_TEXTS, false, NULL},
                              {"avoid", SHAPE_TEXTS, false, NULL},
                              {"longest_sentence", SHAPE_COUNT, false, NULL},
                              {0}};
static const Shape FIT[] = {{"columns", SHAPE_COUNT, true, NULL},
                            {"lines", SHAPE_COUNT, true, NULL},
                            {"glyphs", SHAPE_TEXT, false, NULL},
                            {0}};
static const Shape PROP[] = {
    {"about", SHAPE_TEXT, false, NULL},   {"tiles", SHAPE_COUNT, false, NULL},
    {"blocks", SHAPE_FLAG, false, NULL},  {"zones", SHAPE_TEXTS, false, NULL},
    {"events", SHAPE_TEXTS, false, NULL}, {0}};
static const Shape ZONE[] = {{"about", SHAPE_TEXT, false, NULL},
                             {"tiles", SHAPE_COUNT, true, NULL},
                             {"blocking", SHAPE_COUNT, false, NULL},
                             {0}};

#define ANY_CONTENT                                                                                \
    {"kind", SHAPE_TEXT, false, NULL}, {"purpose", SHAPE_TEXT, true, NULL},                        \
        {"canon", SHAPE_TEXTS, true, NULL}, {                                                      \
        "candidates", SHAPE_COUNT, false, NULL                                                     \
    }

static const Shape TEXT_CONTENT[] = {ANY_CONTENT,
                                     {"words", SHAPE_RANGE, true, NULL},
                                     {"forbidden", SHAPE_TEXTS, false, NULL},
                                     {"voice", SHAPE_TEXT, false, NULL},
                                     {"fit", SHAPE_RECORD, false, FIT},
                                     {0}};
static const Shape PLAN_CONTENT[] = {ANY_CONTENT,
                                     {"placements", SHAPE_RANGE, true, NULL},
                                     {"props", SHAPE_NAMED, true, PROP},
                                     {"zones", SHAPE_NAMED, true, ZONE},
                                     {0}};
static const Shape SPEC[] = {{"version", SHAPE_COUNT, true, NULL},
                             {"revision", SHAPE_COUNT, false, NULL},
                             {"canon", SHAPE_TEXT, true, NULL},
                             {"rights", SHAPE_TEXT, false, NULL},
                             {"sampling", SHAPE_RECORD, false, NULL},
                             {"similarity", SHAPE_FRACTION, false, NULL},
                             {"blocklist", SHAPE_TEXTS, false, NULL},
                             {"names", SHAPE_TEXTS, false, NULL},
                             {"voices", SHAPE_NAMED, false, VOICE},
                             {"contents", SHAPE_NAMED, true, NULL},
                             {0}};

bool bake_fails(Bakery *bakery, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bakery->error = arena_vformat(bakery->arena, format, arguments);
    va_end(arguments);
    return false;
}

const char *path_less(Arena *arena, const char *path, const char *ending) {
    return ends_with(path, ending) ? arena_text(arena, path, strlen(path) - strlen(ending)) : NULL;
}

ggrt_value content_named(const Bakery *bakery, const char *name) {
    return ggrt_member(ggrt_member(bakery->spec, "contents"), name);
}

ggrt_value voice_of(const Bakery *bakery, ggrt_value content) {
    return ggrt_member(ggrt_member(bakery->spec, "voices"), text_at(content, "voice"));
}

bool is_plan(ggrt_value content) {
    return !strcmp(text_at(content, "kind"), "plan");
}

static const char *props_fault(Arena *arena, const char *place, ggrt_value content) {
    EACH_MEMBER (prop, ggrt_member(content, "props")) {
        EACH_MEMBER (zone, ggrt_member(prop.value, "zones"))
            if (ggrt_member(ggrt_member(content, "zones"), zone.text).kind == GGRT_NONE)
                return arena_format(arena, "`%s.props.%s` names the unknown zone `%s`", place,
                                    prop.key, zone.text);
        EACH_MEMBER (event, ggrt_member(prop.value, "events"))
            if (!lists_text(ggrt_member(content, "canon"), event.text))
                return arena_format(arena, "`%s.props.%s` names `%s`, which `%s.canon` lacks",
                                    place, prop.key, event.text, place);
    }
    return NULL;
}

static const char *content_fault(Bakery *bakery, const char *name, ggrt_value content) {
    Arena *arena = bakery->arena;
    const char *place = arena_format(arena, "contents.%s", name);
    const char *kind = ggrt_field_text(&content, "kind"),
               *voice = ggrt_field_text(&content, "voice");
    if (kind && strcmp(kind, "text") != 0 && !is_plan(content))
        return arena_format(arena, "`%s.kind` must be `text` or `plan`", place);
    const char *fault =
        shape_fault(arena, place, content, is_plan(content) ? PLAN_CONTENT : TEXT_CONTENT);
    if (fault) return fault;
    if (voice && voice_of(bakery, content).kind == GGRT_NONE)
        return arena_format(arena, "`%s.voice` is `%s`, which `voices` lacks", place, voice);
    return props_fault(arena, place, content);
}

bool open_bakery(Bakery *bakery, const char *stem) {
    Arena *arena = bakery->arena;
    const char *path = bakery->spec_path = arena_format(arena, "%s" SPEC_ENDING, stem);
    bakery->quarantine_path = arena_format(arena, "%s" QUARANTINE_ENDING, stem);
    bakery->registry_path = arena_format(arena, "%s" REGISTRY_ENDING, stem);
    if (!bakery->read(bakery, path, &bakery->spec) ||
        !check_bake_version(bakery, path, bakery->spec))
        return false;
    const char *fault = shape_fault(arena, "", bakery->spec, SPEC);
    EACH_MEMBER (content, ggrt_member(bakery->spec, "contents"))
        if (!fault) fault = content_fault(bakery, content.key, content.value);
    if (fault) return bake_fails(bakery, "%s: %s", path, fault);

    return read_canon(bakery, path_from_file(arena, path, text_at(bakery->spec, "canon")));
}
