#include "bake/gates.h"

#include "bake/canon.h"
#include "bake/records.h"
#include "bake/shapes.h"
#include "core/value/utf8.h"

const char *const BAKE_GATES[] = {"schema", "length", "canon", "duplicate", "style", "fit"};

static const double USUAL_SIMILARITY = 0.5;

static const Shape TEXT_VALUE[] = {
    {"text", SHAPE_TEXT, true, NULL}, {"cites", SHAPE_TEXTS, true, NULL}, {0}};
static const Shape PLACEMENT[] = {{"prop", SHAPE_TEXT, true, NULL},
                                  {"zone", SHAPE_TEXT, true, NULL},
                                  {"count", SHAPE_COUNT, true, NULL},
                                  {"event", SHAPE_TEXT, true, NULL},
                                  {0}};
static const Shape PLAN_VALUE[] = {{"placements", SHAPE_RECORDS, true, PLACEMENT}, {0}};

/* What the content says of a placement's prop or zone. */
static ggrt_value described(ggrt_value content, ggrt_value placement, const char *key) {
    return ggrt_member(ggrt_member(content, strcmp(key, "prop") ? "zones" : "props"),
                       text_at(placement, key));
}

static const char *schema_fault(Arena *arena, ggrt_value content, ggrt_value value) {
    if (content.kind == GGRT_NONE) return "the specification no longer has its content";
    if (value.kind != GGRT_RECORD) return "the reply is not a JSON object";
    const char *fault = shape_fault(arena, "", value, is_plan(content) ? PLAN_VALUE : TEXT_VALUE);
    if (fault) return fault;
    const char *text = text_at(value, "text"), *markup = strpbrk(text, "<>{}[]*_#`\\|");
    if (markup) return arena_format(arena, "the text has the markup `%c`", *markup);
    if (hidden_character(text))
        return arena_format(arena, "the text has the control character U+%04X",
                            (unsigned)hidden_character(text));
    EACH_MEMBER (placement, ggrt_member(value, "placements")) {
        const char *key = described(content, placement.value, "prop").kind ? "zone" : "prop";
        if (!described(content, placement.value, key).kind)
            return arena_format(arena, "unknown %s `%s`", key, text_at(placement.value, key));
    }
    return NULL;
}

static const char *length_fault(Arena *arena, ggrt_value content, ggrt_value value, Prose prose) {
    const char *unit = is_plan(content) ? "placements" : "words";
    const ggrt_value range = ggrt_member(content, unit);
    const double least = ggrt_value_item(&range, 0)->as.number;
    const double most = ggrt_value_item(&range, 1)->as.number;
    double count = (double)ggrt_value_length(ggrt_value_field(&value, "placements"));
    VEC_EACH (word, prose) count += !word->is_joined;
    if (count >= least && count <= most) return NULL;
    return arena_format(arena, "it has %g %s, not %g to %g", count, unit, least, most);
}

static const char *duplicate_fault(Bakery *bakery, Corpus *corpus, Specimen *specimen,
                                   Prose prose) {
    const char *phrase = phrase_among(bakery->arena, prose, ggrt_member(bakery->spec, "blocklist"));
    if (phrase) return arena_format(bakery->arena, "it has `%s`, from the blocklist", phrase);
    double likeness = ggrt_field_number(&bakery->spec, "similarity", USUAL_SIMILARITY);
    const Specimen *other = nearest_specimen(corpus, specimen, &likeness);
    if (!other) return NULL;
    return arena_format(bakery->arena, "it duplicates %s (%d%% alike)", other->name,
                        (int)(100 * likeness));
}

static const char *style_fault(Bakery *bakery, ggrt_value voice, Prose prose) {
    Arena *arena = bakery->arena;
    const char *phrase = phrase_among(arena, prose, ggrt_member(voice, "avoid"));
    if (phrase) return arena_format(arena, "this voice never says `%s`", phrase);
    const ggrt_value marks = ggrt_member(voice, "marks");
    if (ggrt_value_length(&marks) && !phrase_among(arena, prose, marks))
        return arena_format(arena, "it has none of this voice's marks, %s",
                            compact_json(bakery, marks));
    const double longest = ggrt_field_number(&voice, "longest_sentence", LARGEST_COUNT);
    double words = 0;
    VEC_EACH (word, prose) {
        words = word->opens ? 1 : words + !word->is_joined;
        if (words > longest)
            return arena_format(arena, "a sentence has more than %g words", longest);
    }
    return NULL;
}

/* Sets the text as a game would: lines break at spaces, and a character is a column. */
static const char *text_fit_fault(Arena *arena, ggrt_value fit, const char *text) {
    if (fit.kind == GGRT_NONE) return NULL;
    const char *glyphs = ggrt_field_text(&fit, "glyphs");
    for (size_t i = 0, size; glyphs && text[i]; i += size) {
        uint32_t character;
        size = ggrt_utf8_decode(text + i, strnlen(text + i, 4), &character);
        char glyph[5] = {0};
        memcpy(glyph, text + i, size);
        if (!strchr(" \n", *glyph) && !strstr(glyphs, glyph))
            return arena_format(arena, "there is no glyph for `%s`", glyph);
    }
    const size_t columns = (size_t)ggrt_field_number(&fit, "columns", 0);
    const size_t most = (size_t)ggrt_field_number(&fit, "lines", 0);
    size_t lines = 1, used = 0;
    while (*text) {
        const size_t length = strcspn(text, " \n"), width = ggrt_utf8_count(text, length);
        if (width > columns)
            return arena_format(arena, "`%.*s` is wider than %zu columns", (int)length, text,
                                columns);
        const bool breaks = used + width > columns;
        lines += breaks;
        used = (breaks ? 0 : used) + width + 1;
        text += length;
        if (*text == '\n') {
            lines++;
            used = 0;
        }
        if (*text) text++;
    }
    if (lines <= most) return NULL;
    return arena_format(arena, "it takes %zu lines of %zu columns, and there are %zu", lines,
                        columns, most);
}

static const char *plan_fit_fault(Arena *arena, ggrt_value content, ggrt_value plan) {
    EACH_MEMBER (zone, ggrt_member(content, "zones")) {
        double covered = 0, blocked = 0;
        EACH_MEMBER (placement, ggrt_member(plan, "placements")) {
            if (strcmp(text_at(placement.value, "zone"), zone.key) != 0) continue;
            const ggrt_value prop = described(content, placement.value, "prop");
            const ggrt_value zones = ggrt_member(prop, "zones");
            if (zones.kind == GGRT_LIST && !lists_text(zones, zone.key))
                return arena_format(arena, "`%s` may not stand in `%s`",
                                    text_at(placement.value, "prop"), zone.key);
            const double tiles = ggrt_field_number(&prop, "tiles", 1) *
                                 ggrt_field_number(&placement.value, "count", 1);
            covered += tiles;
            if (ggrt_member(prop, "blocks").kind == GGRT_TRUE) blocked += tiles;
        }
        const double room = ggrt_field_number(&zone.value, "tiles", 0);
        const double spare = ggrt_field_number(&zone.value, "blocking", 0);
        if (covered > room)
            return arena_format(arena, "it covers %g tiles of `%s`, which has room for %g", covered,
                                zone.key, room);
        if (blocked > spare)
            return arena_format(arena, "it blocks %g tiles of `%s`, which can spare %g", blocked,
                                zone.key, spare);
    }
    return NULL;
}

Corpus corpus_of_examples(Bakery *bakery) {
    Arena *arena = bakery->arena;
    Corpus corpus = {0};
    EACH_MEMBER (voice, ggrt_member(bakery->spec, "voices")) {
        EACH_MEMBER (example, ggrt_member(voice.value, "examples")) {
            Specimen *specimen =
                specimen_of(arena, &corpus, ggrt_none(), prose_of(arena, example.text));
            specimen->name = specimen->family =
                arena_format(arena, "an example of the voice `%s`", voice.key);
            add_specimen(arena, specimen);
        }
    }
    return corpus;
}

GateReport run_gates(Bakery *bakery, Corpus *corpus, const char *name, ggrt_value value,
                     const char *family) {
    Arena *arena = bakery->arena;
    const ggrt_value content = content_named(bakery, name);
    GateReport report = {.faults[GATE_SCHEMA] = schema_fault(arena, content, value)};
    if (report.faults[GATE_SCHEMA]) return report;
    const char *text = text_at(value, "text");
    const Prose prose = prose_of(arena, text);
    report.specimen = specimen_of(arena, corpus, value, prose);
    report.specimen->family = family;
    report.faults[GATE_LENGTH] = length_fault(arena, content, value, prose);
    report.faults[GATE_CANON] = canon_fault(bakery, content, value, prose);
    report.faults[GATE_DUPLICATE] = duplicate_fault(bakery, corpus, report.specimen, prose);
    report.faults[GATE_STYLE] = style_fault(bakery, voice_of(bakery, content), prose);
    report.faults[GATE_FIT] = is_plan(content)
                                  ? plan_fit_fault(arena, content, value)
                                  : text_fit_fault(arena, ggrt_member(content, "fit"), text);
    return report;
}

const char *first_gate_fault(Arena *arena, const GateReport *report, ggrt_value waived) {
    for (BakeGate gate = 0; gate < BAKE_GATE_COUNT; gate++)
        if (report->faults[gate] && !(is_waivable(gate) && lists_text(waived, BAKE_GATES[gate])))
            return arena_format(arena, "the %s gate: %s", BAKE_GATES[gate], report->faults[gate]);
    return NULL;
}
