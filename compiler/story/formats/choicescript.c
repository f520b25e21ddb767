/* ChoiceScript: startup.txt, one scene with a label for each passage, and the page of stats. */
#include "story/formats/formats.h"
#include "story/formats/printer.h"
#include "story/names.h"

static bool begins_tag(const char *bracket) {
    static const char *const tags[] = {"b]", "/b]", "i]", "/i]", "url=", "/url]", "n/]", "c/]"};
    for (size_t i = 0; i < sizeof tags / sizeof *tags; i++)
        if (begins_with(bracket + 1, tags[i])) return true;
    return false;
}

static size_t escape_markup(Out *out, const char *text, const char *at) {
    static const char bullet[] = "\u2022";
    if (*at == '\n') {
        out_add(out, "[n/]");
    } else if (*at == '#' || (*at == '*' && at == text) ||
               (strchr("$@", *at) && at[1 + strspn(at + 1, "!")] == '{')) {
        OUT(out, "${\"", (char[]){*at, 0}, "\"}");
    } else if (*at == '[' && begins_tag(at)) {
        /* Tags are read after substitutions, so only an empty element can break one up. */
        out_add(out, "[[i][/i]");
    } else if (begins_with(at, bullet)) {
        /* It always begins a list, so another dot has to stand for it. */
        out_add(out, "\u2219");
        return strlen(bullet);
    } else {
        return 0;
    }
    return 1;
}

static void print_text_line(Printer *printer, const char *before, const char *text,
                            const char *after) {
    out_add(start_line(printer), before);
    out_escaped(printer->out, text, escape_markup);
    OUT(printer->out, after, "\n");
}

static void print_variable(Printer *printer, const Variable *variable) {
    out_add(printer->out, variable->name);
}

/* There are no negative literals. */
static void print_number(Printer *printer, double number, bool is_real) {
    (void)is_real;
    if (number < 0) out_add(printer->out, "(0 - ");
    out_decimal(printer->out, number < 0 ? -number : number);
    if (number < 0) out_byte(printer->out, ')');
}

static void say(Printer *printer, const char *paragraph, Voice voice) {
    bool is_aside = voice != VOICE_STORY;
    print_text_line(printer, is_aside ? "[i]" : "", paragraph, is_aside ? "[/i]\n" : "\n");
}

static void change(Printer *printer, const Effect *effect) {
    OUT(start_line(printer), "*set ", effect->variable->name,
        effect->change == CHANGE_ADD ? " + " : " ");
    print_literal(printer, effect->variable, effect->value);
    out_byte(printer->out, '\n');
}

static void print_test(Printer *printer, const char *command, const Condition *condition) {
    OUT(printer->out, command, " (");
    print_condition(printer, condition);
    out_byte(printer->out, ')');
}

static void open_case(Printer *printer, const Condition *when, bool is_first) {
    out_add(start_line(printer), when ? "" : "*else");
    if (when) print_test(printer, is_first ? "*if" : "*elseif", when);
    out_byte(printer->out, '\n');
}

static const Dialect CHOICESCRIPT = {
    .operators = {" = ", " > ", " >= ", " < ", " <= ", " = ", " != ", " and ", " or "},
    .always = "true",
    .never = "false",
    .indent = "  ",
    .variable = print_variable,
    .number = print_number,
    .say = say,
    .change = change,
    .open_case = open_case,
};

static const char *label_of(const Printer *printer, const Passage *passage) {
    return ((const char **)printer->own)[passage->index];
}

static void print_crossing(Printer *printer, const Way *way) {
    print_steps(printer, way->crossing);
    if (way->pauses) LINE(printer, "*page_break " CONTINUE_CAPTION);
    LINE(printer, "*goto ", label_of(printer, way->link->to));
}

/* Two options may not be written alike, though they may look it. */
static void print_option(Printer *printer, const Way *way, const Caption *caption, Table *seen) {
    Out *out = printer->out;
    if (caption->when) begin_case(printer, caption->when, true);
    start_line(printer);
    if (way->condition) {
        print_test(printer, way->link->shown_blocked ? "*selectable_if" : "*if", way->condition);
        out_byte(out, ' ');
    }
    out_byte(out, '#');
    out_escaped(out, caption->text, escape_markup);
    void **earlier = table_name_slot(out->arena, seen, caption->text);
    if (*earlier) OUT(out, "@{true |", way->link->id, caption->when ? "_" : "");
    if (*earlier && caption->when) out_number(out, amount_of(caption->when->value));
    out_add(out, *earlier ? "}\n" : "\n");
    *earlier = printer;
    printer->depth++;
    print_crossing(printer, way);
    printer->depth--;
    if (caption->when) end_case(printer, true);
}

static void print_farewell(Printer *printer, const char *farewell) {
    print_text_line(printer, "[b]", farewell, "[/b]\n");
    LINE(printer, "*ending");
}

static void print_menu(Printer *printer, const Scene *scene) {
    VEC_EACH (way, scene->ways) {
        if (!way->closed.count) continue;
        begin_case(printer, opposite_of(printer->out->arena, way->condition), true);
        print_steps(printer, way->closed);
        end_case(printer, true);
    }
    /* A menu with nothing to select is an error. */
    if (scene->stuck) {
        begin_case(printer, scene->stuck, true);
        VEC_EACH (way, scene->ways)
            if (way->link->shown_blocked && !way->closed.count)
                print_refusal(printer, way, say_not_yet);
        print_farewell(printer, STUCK_FAREWELL);
        end_case(printer, true);
    }
    LINE(printer, "*choice");
    printer->depth++;
    Table seen = {0};
    VEC_EACH (way, scene->ways)
        VEC_EACH (caption, way->captions) print_option(printer, way, caption, &seen);
    printer->depth--;
}

static void print_scene(Printer *printer, const Scene *scene) {
    LINE(printer, "*label ", label_of(printer, scene->passage));
    if (scene->is_headed) print_text_line(printer, "[b]", scene->title, "[/b]\n");
    print_steps(printer, scene->arrival);
    if (scene->farewell) {
        print_farewell(printer, scene->farewell);
    } else if (scene->tickets) {
        OUT(printer->out, "*rand ", printer->script->roll->name, " 1 ");
        out_number(printer->out, scene->tickets);
        out_byte(printer->out, '\n');
        print_outcomes(printer, scene, print_crossing);
    } else {
        print_menu(printer, scene);
    }
    out_byte(printer->out, '\n');
}

/* `*create` takes only a literal, and every `*create` comes before any other command. */
static void print_startup(Printer *printer, const char *scene_name) {
    Out *out = printer->out;
    const Script *script = printer->script;
    OUT(out, "*title ", script->title, "\n*author Anonymous\n*ifid ",
        ifid_of(out->arena, script->story), "\n*scene_list\n  startup\n  ", scene_name,
        "\n\n*create implicit_control_flow true\n");
    VEC_EACH (each, script->variables) {
        OUT(out, "*create ", (*each)->name, " ");
        print_literal(printer, *each,
                      amount_of((*each)->init) < 0 ? ggrt_number(0) : (*each)->init);
        out_byte(out, '\n');
    }
    VEC_EACH (each, script->variables)
        if (amount_of((*each)->init) < 0)
            change(printer, &(Effect){CHANGE_SET, *each, (*each)->init, NULL});
    OUT(out, "\n*goto_scene ", scene_name, "\n");
}

static void print_stats(Printer *printer) {
    const Script *script = printer->script;
    if (script->gauges.count) LINE(printer, "*stat_chart");
    VEC_EACH (gauge, script->gauges)
        LINE(printer, "  text ", gauge->variable->name, " ", gauge->label);
    out_add(printer->out, "\n[b]Inventory[/b]\n\n");
    VEC_EACH (possession, script->possessions) {
        begin_case(printer, possession->held, true);
        print_text_line(printer, "[i]", possession->name, "[/i][n/]");
        print_text_line(printer, "", possession->note, "\n");
        end_case(printer, true);
    }
}

static void start_file(Printer *printer, StoryFiles *files, Arena *arena, const char *name) {
    printer->out = ARENA_NEW(arena, Out);
    printer->out->arena = arena;
    VEC_PUSH(arena, *files, (StoryFile){arena_format(arena, "%s.txt", name), printer->out});
}

StoryFiles write_choicescript(Arena *arena, const Story *story) {
    const char **labels = ARENA_ARRAY(arena, const char *, story->passages.count);
    Table taken = {0};
    VEC_EACH (passage, story->passages)
        labels[(*passage)->index] =
            unique_name(arena, &taken, slug(arena, "", (*passage)->id, '_'));
    const char *name = arena_format(
        arena, "%.60s", slug(arena, "", story->meta.id ? story->meta.id : "story", '_'));
    if (same_text(name, "startup") || begins_with(name, "choicescript")) name = "story";

    StoryFiles files = {0};
    Printer *printer =
        &(Printer){&CHOICESCRIPT, write_script(arena, story), NULL, 0, (void *)labels};
    start_file(printer, &files, arena, "startup");
    print_startup(printer, name);
    start_file(printer, &files, arena, name);
    print_scene(printer, &printer->script->scenes[story->start->index]);
    for (size_t i = 0; i < story->passages.count; i++)
        if (i != story->start->index) print_scene(printer, &printer->script->scenes[i]);
    start_file(printer, &files, arena, "choicescript_stats");
    print_stats(printer);
    return files;
}
