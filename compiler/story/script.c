#include "story/script.h"

#include <ctype.h>

#include "story/from_graph.h"
#include "story/lines.h"
#include "story/names.h"

enum { LARGEST_WHOLE = 1000000000, FINEST_WEIGHT = 1000000, FIRST_STRING_CODE = -900000000 };

/* What the story does with a variable. */
typedef struct Usage {
    bool counts, is_real, holds_strings;
} Usage;

typedef struct Scribe {
    Arena *arena;
    Script *script;
    Usage *usages;
    Table names, string_codes, taking_phases;
} Scribe;

/* Variables. */

static void note_value(Scribe *scribe, const Variable *variable, ggrt_value value) {
    Usage *usage = &scribe->usages[variable->index];
    usage->counts |= value.kind >= GGRT_NUMBER;
    usage->holds_strings |= value.kind == GGRT_STRING;
    double number = ggrt_value_number(&value, 0);
    usage->is_real |= number > LARGEST_WHOLE || number < -LARGEST_WHOLE || number != (int)number;
}

static void note_condition(Scribe *scribe, const Condition *condition) {
    if (condition->variable) note_value(scribe, condition->variable, condition->value);
    VEC_EACH (part, condition->parts) note_condition(scribe, *part);
}

static void note_effects(Scribe *scribe, Effects effects) {
    VEC_EACH (effect, effects) note_value(scribe, effect->variable, effect->value);
}

/* Strings are only ever compared for equality, so each becomes a number. */
static ggrt_value lower_value(Scribe *scribe, const Variable *variable, ggrt_value value) {
    if (!scribe->usages[variable->index].counts) return ggrt_bool(value.kind == GGRT_TRUE);
    if (value.kind != GGRT_STRING || !ggrt_value_length(&value))
        return ggrt_number(amount_of(value));
    void **slot = table_slot(scribe->arena, &scribe->string_codes, ggrt_value_text(&value),
                             ggrt_value_length(&value));
    if (!*slot) {
        double *code = *slot = ARENA_NEW(scribe->arena, double);
        *code = FIRST_STRING_CODE - (double)scribe->string_codes.count;
    }
    return ggrt_number(*(double *)*slot);
}

static Variable *add_variable(Scribe *scribe, const char *name, ggrt_value init) {
    Variable *variable = ARENA_NEW(scribe->arena, Variable);
    variable->name = unique_name(scribe->arena, &scribe->names, name);
    variable->init = init;
    variable->index = scribe->script->variables.count;
    VEC_PUSH(scribe->arena, scribe->script->variables, variable);
    return variable;
}

static void lower_variables(Scribe *scribe, const Story *story) {
    scribe->usages = ARENA_ARRAY(scribe->arena, Usage, story->variables.count);
    VEC_EACH (variable, story->variables) note_value(scribe, *variable, (*variable)->init);
    VEC_EACH (passage, story->passages) note_effects(scribe, (*passage)->on_enter);
    VEC_EACH (link, story->links) {
        note_effects(scribe, (*link)->on_traverse);
        if ((*link)->condition) note_condition(scribe, (*link)->condition);
    }
    VEC_EACH (each, story->variables)
        add_variable(scribe, (*each)->name, lower_value(scribe, *each, (*each)->init))->kind =
            (*each)->kind;
}

static Variable *lowered(const Scribe *scribe, const Variable *variable) {
    return scribe->script->variables.items[variable->index];
}

/* Conditions. */

Condition *opposite_of(Arena *arena, const Condition *condition) {
    static const Test opposites[] = {TEST_IS, TEST_LTE, TEST_LT,  TEST_GTE, TEST_GT,
                                     TEST_NE, TEST_EQ,  TEST_ANY, TEST_ALL};
    ggrt_value value = condition->value;
    Condition *opposite =
        comparison(arena, condition->variable, opposites[condition->test],
                   condition->test == TEST_IS ? ggrt_bool(value.kind != GGRT_TRUE) : value);
    VEC_EACH (part, condition->parts) VEC_PUSH(arena, opposite->parts, opposite_of(arena, *part));
    return opposite;
}

static Condition *lower_test(Scribe *scribe, const Variable *variable, Test test,
                             ggrt_value value) {
    bool truth = value.kind == GGRT_TRUE;
    Variable *own = lowered(scribe, variable);
    if (is_boolean(own))
        return comparison(scribe->arena, own, TEST_IS, ggrt_bool(truth != (test == TEST_NE)));
    if (test == TEST_IS)
        return comparison(scribe->arena, own, truth ? TEST_NE : TEST_EQ, ggrt_number(0));
    return comparison(scribe->arena, own, test, lower_value(scribe, variable, value));
}

static Condition *lower_condition(Scribe *scribe, const Condition *condition) {
    if (condition->variable)
        return lower_test(scribe, condition->variable, condition->test, condition->value);
    if (condition->parts.count == 1) {
        Condition *only = lower_condition(scribe, condition->parts.items[0]);
        return condition->test == TEST_NOT ? opposite_of(scribe->arena, only) : only;
    }
    Condition *group = comparison(scribe->arena, NULL, condition->test, ggrt_none());
    VEC_EACH (part, condition->parts)
        VEC_PUSH(scribe->arena, group->parts, lower_condition(scribe, *part));
    return group;
}

/* Text. One that varies has a variable for its phase: first, repeat, and then each variant. */

static size_t phase_count(const Text *text) {
    if (text->variants.count) return 2 + text->variants.count;
    return text->repeat && !same_text(text->repeat, text->first) ? 2 : 1;
}

static const char *phase_text(const Text *text, size_t phase) {
    if (phase >= 2) return text->variants.items[phase - 2];
    return phase && text->repeat ? text->repeat : text->first;
}

/* NULL if the text does not vary. */
static Variable *new_phase(Scribe *scribe, const Text *text, const char *prefix, const char *id) {
    if (!text || phase_count(text) == 1) return NULL;
    return add_variable(scribe, slug(scribe->arena, prefix, id, '_'), ggrt_number(0));
}

static Condition *in_phase(Scribe *scribe, Variable *variable, size_t phase) {
    return comparison(scribe->arena, variable, TEST_EQ, ggrt_number((double)phase));
}

static void change(Scribe *scribe, Steps *steps, Change kind, Variable *variable,
                   ggrt_value value) {
    VEC_PUSH(scribe->arena, *steps, (Step){.effect = {kind, variable, value, NULL}});
}

static void say(Scribe *scribe, Steps *steps, const char *words, Voice voice) {
    Strings paragraphs = paragraphs_of(scribe->arena, words);
    VEC_EACH (paragraph, paragraphs)
        VEC_PUSH(scribe->arena, *steps, (Step){.paragraph = *paragraph, .voice = voice});
}

/* Moves on to the next phase; first says the present one, unless `voice` is NULL. */
static void advance(Scribe *scribe, Steps *steps, const Text *text, Variable *variable,
                    const Voice *voice) {
    Step branch = {0};
    for (size_t phase = 0, count = phase_count(text); phase < count; phase++) {
        bool is_last = phase + 1 == count;
        Case one = {.when = is_last ? NULL : in_phase(scribe, variable, phase)};
        if (voice) say(scribe, &one.steps, phase_text(text, phase), *voice);
        size_t next = !is_last ? phase + 1 : text->variants.count ? 2 : phase;
        if (next != phase)
            change(scribe, &one.steps, CHANGE_SET, variable, ggrt_number((double)next));
        if (one.steps.count) VEC_PUSH(scribe->arena, branch.cases, one);
    }
    VEC_PUSH(scribe->arena, *steps, branch);
}

static void tell(Scribe *scribe, Steps *steps, const Text *text, Variable *phase, Voice voice) {
    if (phase)
        advance(scribe, steps, text, phase, &voice);
    else if (text)
        say(scribe, steps, text->first, voice);
}

bool tells_anything(Steps steps) {
    VEC_EACH (step, steps) {
        if (step->paragraph) return true;
        VEC_EACH (one, step->cases)
            if (tells_anything(one->steps)) return true;
    }
    return false;
}

/* Effects. */

static void tell_of_taking(Scribe *scribe, Steps *steps, const Item *item) {
    void **phase = table_slot(scribe->arena, &scribe->taking_phases, item->id, strlen(item->id));
    if (!*phase) *phase = new_phase(scribe, item->take_text, "taken_", item->id);
    Case first_time = {.when = lower_test(scribe, item->variable, TEST_IS, ggrt_bool(false))};
    tell(scribe, &first_time.steps, item->take_text, *phase, VOICE_NEWS);
    if (!first_time.steps.count) return;
    Step branch = {0};
    VEC_PUSH(scribe->arena, branch.cases, first_time);
    VEC_PUSH(scribe->arena, *steps, branch);
}

static void lower_effects(Scribe *scribe, Steps *steps, Effects effects) {
    VEC_EACH (effect, effects) {
        if (effect->item) tell_of_taking(scribe, steps, effect->item);
        change(scribe, steps, effect->change == CHANGE_ADD ? CHANGE_ADD : CHANGE_SET,
               lowered(scribe, effect->variable),
               lower_value(scribe, effect->variable, effect->value));
    }
}

/* Ways and scenes. */

static void make_choice(Scribe *scribe, Way *way) {
    Arena *arena = scribe->arena;
    const Link *link = way->link;
    const Text *caption = link->link_text ? link->link_text : new_text(arena, "");
    Variable *phase = new_phase(scribe, caption, "chosen_", link->id);
    for (size_t i = 0; i < phase_count(caption); i++)
        VEC_PUSH(arena, way->captions,
                 (Caption){phase ? in_phase(scribe, phase, i) : NULL,
                           one_line(arena, phase_text(caption, i), CONTINUE_CAPTION)});
    if (phase) advance(scribe, &way->crossing, caption, phase, NULL);
    if (!link->condition) return;
    way->condition = lower_condition(scribe, link->condition);
    const Text *closed = link->closed_text, *above = link->from->text;
    if (!link->shown_blocked || !closed) return;
    if (above && phase_count(above) + phase_count(closed) == 2 &&
        same_text(closed->first, above->first))
        return;
    tell(scribe, &way->closed, closed, new_phase(scribe, closed, "refused_", link->id), VOICE_SHUT);
}

static uint32_t common_divisor(uint32_t a, uint32_t b) {
    return b ? common_divisor(b, a % b) : a;
}

/* The least power of ten that makes the weights whole, as far as their total allows. */
static double weight_scale(const Scene *scene) {
    double total = 0, scale = 1;
    VEC_EACH (way, scene->ways) total += way->link->weight / LARGEST_WHOLE;
    if (total > 1) return 1 / total;
    VEC_EACH (way, scene->ways) {
        while (scale < FINEST_WEIGHT && total * scale * 10 <= 1) {
            double scaled = way->link->weight * scale, error = scaled - (uint32_t)(scaled + 0.5);
            if (scaled > 0.5 && error < 1e-9 && error > -1e-9) break;
            scale *= 10;
        }
    }
    return scale;
}

static void deal_tickets(Scene *scene) {
    double scale = weight_scale(scene);
    uint32_t divisor = 0;
    VEC_EACH (way, scene->ways) {
        double scaled = way->link->weight * scale + 0.5;
        way->ticket = scaled < 1 ? 1 : (uint32_t)scaled;
        divisor = common_divisor(way->ticket, divisor);
    }
    VEC_EACH (way, scene->ways) {
        way->ticket = scene->tickets += way->ticket / (divisor ? divisor : 1);
        way->pauses = is_random(way->link->to);
    }
}

static Condition *when_stuck(Arena *arena, const Scene *scene) {
    VEC_EACH (way, scene->ways)
        if (!way->condition) return NULL;
    Condition *all = comparison(arena, NULL, TEST_ALL, ggrt_none());
    VEC_EACH (way, scene->ways) VEC_PUSH(arena, all->parts, opposite_of(arena, way->condition));
    return all;
}

static const char *farewell_of(const Passage *passage) {
    if (is_win(passage)) return "You have won.";
    return same_text(passage->type, "death") ? "You have died." : "You have lost.";
}

static void write_scene(Scribe *scribe, Scene *scene, const Passage *passage) {
    scene->passage = passage;
    scene->is_place =
        passage == scribe->script->story->start ||
        !(is_random(passage) || same_text(passage->role, "death") ||
          same_text(passage->type, INTERLUDE_TYPE) || same_text(passage->type, "distractor"));
    VEC_EACH (tag, passage->tags)
        scene->is_place &=
            !same_text(*tag, ROOMLESS_TAG) || passage == scribe->script->story->start;
    scene->title = one_line(scribe->arena, passage->title, "...");
    tell(scribe, &scene->arrival, passage->text,
         new_phase(scribe, passage->text, "read_", passage->id), VOICE_STORY);
    lower_effects(scribe, &scene->arrival, passage->on_enter);
    if (passage->status) say(scribe, &scene->arrival, passage->status, VOICE_NEWS);
    if (stops_story(passage)) {
        scene->farewell = farewell_of(passage);
        return;
    }
    VEC_EACH (each, passage->links) {
        const Link *link = *each;
        Way way = {.link = link};
        if (!is_random(passage)) make_choice(scribe, &way);
        tell(scribe, &way.crossing, link->text, new_phase(scribe, link->text, "crossed_", link->id),
             VOICE_STORY);
        lower_effects(scribe, &way.crossing, link->on_traverse);
        VEC_PUSH(scribe->arena, scene->ways, way);
    }
    if (is_random(passage))
        deal_tickets(scene);
    else
        scene->stuck = when_stuck(scribe->arena, scene);
}

/* What the player can look up. */

static const char *label_of(Arena *arena, const char *name) {
    if (same_text(name, "hp")) return "Health";
    char *label = arena_format(arena, "%s", slug(arena, "", name, ' '));
    *label = (char)toupper((unsigned char)*label);
    return label;
}

static void list_belongings(Scribe *scribe, const Story *story) {
    Arena *arena = scribe->arena;
    VEC_EACH (each, story->variables) {
        const Variable *variable = *each;
        const Usage *usage = &scribe->usages[variable->index];
        bool is_shown = same_text(variable->kind, "number") || same_text(variable->name, "hp") ||
                        same_text(variable->name, "moves");
        if (is_shown && usage->counts && !usage->holds_strings)
            VEC_PUSH(arena, scribe->script->gauges,
                     (Gauge){label_of(arena, variable->name), lowered(scribe, variable)});
    }
    VEC_EACH (each, story->items) {
        const Item *item = *each;
        const Text *note = item->carry_text ? item->carry_text : item->description;
        VEC_PUSH(arena, scribe->script->possessions,
                 (Possession){one_line(arena, item->name, "something"),
                              one_line(arena, note ? note->first : NULL, ""),
                              lower_test(scribe, item->variable, TEST_IS, ggrt_bool(true))});
    }
}

Script *write_script(Arena *arena, const Story *story) {
    Script *script = ARENA_NEW(arena, Script);
    Scribe *scribe = &(Scribe){.arena = arena, .script = script};
    script->story = story;
    script->title = one_line(arena, story->meta.title, "Untitled");
    lower_variables(scribe, story);
    script->roll = add_variable(scribe, "last_roll", ggrt_number(0));
    script->scenes = ARENA_ARRAY(arena, Scene, story->passages.count);
    VEC_EACH (passage, story->passages)
        write_scene(scribe, &script->scenes[(*passage)->index], *passage);
    script->scenes[story->start->index].is_headed = true;
    VEC_EACH (each, story->links) {
        const Passage *from = (*each)->from, *to = (*each)->to;
        script->scenes[to->index].is_headed |= !is_random(to) || !same_text(from->title, to->title);
    }
    list_belongings(scribe, story);
    script->is_real = ARENA_ARRAY(arena, bool, script->variables.count);
    for (size_t i = 0; i < story->variables.count; i++)
        script->is_real[i] = scribe->usages[i].is_real;
    return script;
}
