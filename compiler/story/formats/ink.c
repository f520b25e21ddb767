/* inkle's ink: a knot for each passage, with sticky choices. */
#include <ctype.h>

#include "story/formats/formats.h"
#include "story/formats/printer.h"
#include "story/names.h"

/* Knots and variables share one name space. */
typedef struct Ink {
    const char **variable_names, **knot_names; /* by index */
} Ink;

static bool begins_with_keyword(const char *line) {
    return isupper((unsigned char)line[0]) && isupper((unsigned char)line[1]);
}

static size_t escape_markup(Out *out, const char *text, const char *at) {
    if (*at == '\n') return 0;
    bool starts_line = at == text || at[-1] == '\n';
    bool is_markup = strchr("\\{}[]|#<>/*", *at) || (*at == '-' && at[1] == '>') ||
                     (starts_line && (strchr("-+=~(&!$", *at) || begins_with_keyword(at)));
    if (!is_markup) return 0;
    out_byte(out, '\\');
    out_byte(out, *at);
    return 1;
}

static void print_variable(Printer *printer, const Variable *variable) {
    out_add(printer->out, ((const Ink *)printer->own)->variable_names[variable->index]);
}

static void print_text_line(Printer *printer, const char *text, const char *tag) {
    out_escaped(start_line(printer), text, escape_markup);
    OUT(printer->out, tag, "\n");
}

static void say(Printer *printer, const char *paragraph, Voice voice) {
    static const char *const tags[] = {"", " # CLASS: news", " # CLASS: shut"};
    print_text_line(printer, paragraph, tags[voice]);
}

static void change(Printer *printer, const Effect *effect) {
    out_add(start_line(printer), "~ ");
    print_variable(printer, effect->variable);
    out_add(printer->out, effect->change == CHANGE_ADD ? " += " : " = ");
    print_literal(printer, effect->variable, effect->value);
    out_byte(printer->out, '\n');
}

static void open_case(Printer *printer, const Condition *when, bool is_first) {
    if (is_first) LINE(printer, "{");
    out_add(start_line(printer), when ? "- " : "- else");
    if (when) print_condition(printer, when);
    out_add(printer->out, ":\n");
}

static void close_case(Printer *printer, bool is_last) {
    if (is_last) LINE(printer, "}");
}

static const Dialect INK = {
    .operators = {" == ", " > ", " >= ", " < ", " <= ", " == ", " != ", " and ", " or "},
    .always = "true",
    .never = "false",
    .indent = "    ",
    .variable = print_variable,
    .number = print_typed_number,
    .say = say,
    .change = change,
    .open_case = open_case,
    .close_case = close_case,
};

static const char *knot_of(const Printer *printer, const Passage *passage) {
    return ((const Ink *)printer->own)->knot_names[passage->index];
}

static void print_crossing(Printer *printer, const Way *way) {
    print_steps(printer, way->crossing);
    LINE(printer, way->pauses ? "-> pause_story -> " : "-> ", knot_of(printer, way->link->to));
}

static void print_guard(Printer *printer, const Condition *condition) {
    if (!condition) return;
    out_byte(printer->out, '{');
    print_condition(printer, condition);
    out_add(printer->out, "} ");
}

static void print_options(Printer *printer, const Way *way) {
    VEC_EACH (caption, way->captions) {
        out_add(start_line(printer), "+ ");
        print_guard(printer, way->condition);
        print_guard(printer, caption->when);
        out_byte(printer->out, '[');
        print_text_line(printer, caption->text, "]");
        printer->depth++;
        print_crossing(printer, way);
        printer->depth--;
    }
}

/* ink has no choice that shows but cannot be taken. */
static void print_notice(Printer *printer, const Way *way) {
    if (!way->condition || !way->link->shown_blocked) return;
    begin_case(printer, opposite_of(printer->out->arena, way->condition), true);
    print_refusal(printer, way, say_not_yet);
    end_case(printer, true);
}

static void print_farewell(Printer *printer, const char *farewell) {
    print_text_line(printer, farewell, " # CLASS: end");
    LINE(printer, "-> END");
}

static void print_scene(Printer *printer, const Scene *scene) {
    Out *out = printer->out;
    OUT(out, "\n=== ", knot_of(printer, scene->passage), " ===\n");
    if (scene->is_headed) print_text_line(printer, scene->title, " # CLASS: title");
    print_steps(printer, scene->arrival);
    if (scene->farewell) {
        print_farewell(printer, scene->farewell);
    } else if (scene->tickets) {
        out_add(out, "~ ");
        print_variable(printer, printer->script->roll);
        out_add(out, " = RANDOM(1, ");
        out_number(out, scene->tickets);
        out_add(out, ")\n");
        print_outcomes(printer, scene, print_crossing);
    } else {
        VEC_EACH (way, scene->ways) print_notice(printer, way);
        LINE(printer, "-> show_status ->");
        if (scene->stuck) {
            begin_case(printer, scene->stuck, true);
            print_farewell(printer, STUCK_FAREWELL);
            end_case(printer, true);
        }
        VEC_EACH (way, scene->ways) print_options(printer, way);
    }
}

static void print_status(Printer *printer) {
    Out *out = printer->out;
    const Script *script = printer->script;
    out_add(out, "\n=== show_status ===\n");
    VEC_EACH (gauge, script->gauges) {
        OUT(out, gauge == script->gauges.items ? "" : " ", gauge->label, ": {");
        print_variable(printer, gauge->variable);
        out_add(out, "}.");
    }
    if (script->gauges.count) out_add(out, " # CLASS: status\n");
    VEC_EACH (possession, script->possessions) {
        begin_case(printer, possession->held, true);
        print_text_line(printer, arena_format(out->arena, "You have %s.", possession->name),
                        " # CLASS: status");
        end_case(printer, true);
    }
    out_add(out, "->->\n\n=== pause_story ===\n+ [" CONTINUE_CAPTION "]\n    ->->\n");
}

void write_ink(Out *out, const Story *story) {
    static const char *const reserved[] = {
        "show_status", "pause_story", "true",       "false",       "not",          "and",
        "or",          "mod",         "has",        "hasnt",       "return",       "else",
        "temp",        "function",    "ref",        "var",         "const",        "list",
        "include",     "external",    "todo",       "end",         "done",         "random",
        "turns",       "turns_since", "read_count", "seed_random", "choice_count", "list_value",
        "list_random", "list_range",  "list_count", "list_min",    "list_max",     "list_all",
        "list_invert", "min",         "max",        "pow",         "floor",        "ceiling",
        "int",         "float",       "stopping",   "cycle",       "shuffle",      "once"};
    Arena *arena = out->arena;
    const Script *script = write_script(arena, story);
    Ink ink = {ARENA_ARRAY(arena, const char *, script->variables.count),
               ARENA_ARRAY(arena, const char *, story->passages.count)};
    Table taken = {0};
    for (size_t i = 0; i < sizeof reserved / sizeof *reserved; i++)
        unique_name(arena, &taken, reserved[i]);
    VEC_EACH (variable, script->variables)
        ink.variable_names[(*variable)->index] = unique_name(arena, &taken, (*variable)->name);
    VEC_EACH (passage, story->passages)
        ink.knot_names[(*passage)->index] = unique_name(arena, &taken, (*passage)->id);

    Printer *printer = &(Printer){&INK, script, out, 0, &ink};
    out_add(out, "# title: ");
    print_text_line(printer, script->title, "\n");
    VEC_EACH (variable, script->variables) {
        OUT(out, "VAR ", ink.variable_names[(*variable)->index], " = ");
        print_literal(printer, *variable, (*variable)->init);
        out_byte(out, '\n');
    }
    OUT(out, "\n-> ", knot_of(printer, story->start), "\n");
    print_status(printer);
    for (size_t i = 0; i < story->passages.count; i++) print_scene(printer, &script->scenes[i]);
}
