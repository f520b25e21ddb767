/* Twee 3 for Harlowe 3.3. A link carries no effects, so each way has a passage of its own. A
 * passage's body is one `{...}`, inside which Harlowe ignores line breaks. */
#include "story/formats/formats.h"
#include "story/formats/printer.h"
#include "story/names.h"

typedef struct Twine {
    const char **passage_names, **link_names; /* by index */
} Twine;

static const char STYLE[] =
    "tw-story h2 { font-size: 1.4em; margin: 0 0 0.5em; }\n"
    "tw-story p { margin: 0 0 0.8em; }\n"
    "tw-story .news { font-style: italic; }\n"
    "tw-story .shut { color: gray; }\n"
    "tw-story .status { color: gray; font-size: 0.7em; margin-top: 2em; }\n";

static bool begins_macro(const char *parenthesis) {
    return parenthesis[strcspn(parenthesis + 1, " ():") + 1] == ':';
}

/* Harlowe leaves a character reference for the browser. */
static size_t escape_markup(Out *out, const char *text, const char *at) {
    if (*at == '\n') {
        out_add(out, "<br>");
        return 1;
    }
    bool starts_line = at == text || at[-1] == '\n';
    bool is_markup = strchr("&<>[]{}$_*~^`\\|#=", *at) || (*at == '(' && begins_macro(at)) ||
                     (strchr("/'-", *at) && at[1] == *at) || (*at == '-' && !at[1]) ||
                     (starts_line && strchr("0-:", *at));
    if (!is_markup) return 0;
    out_add(out, "&#");
    out_number(out, *at);
    out_byte(out, ';');
    return 1;
}

static void print_element(Printer *printer, const char *opening, const char *text,
                          const char *closing) {
    out_add(start_line(printer), opening);
    out_escaped(printer->out, text, escape_markup);
    OUT(printer->out, closing, "\n");
}

static void print_variable(Printer *printer, const Variable *variable) {
    OUT(printer->out, "$", variable->name);
}

static void print_number(Printer *printer, double number, bool is_real) {
    (void)is_real;
    out_decimal(printer->out, number);
}

static void say(Printer *printer, const char *paragraph, Voice voice) {
    static const char *const openings[] = {"<p>", "<p class=\"news\">", "<p class=\"shut\">"};
    print_element(printer, openings[voice], paragraph, "</p>");
}

static void change(Printer *printer, const Effect *effect) {
    OUT(start_line(printer), "(set: $", effect->variable->name, " to ",
        effect->change == CHANGE_ADD ? "it + " : "");
    print_literal(printer, effect->variable, effect->value);
    out_add(printer->out, ")\n");
}

static void open_case(Printer *printer, const Condition *when, bool is_first) {
    out_add(start_line(printer), is_first ? "(if: " : when ? "(else-if: " : "(else:");
    if (when) print_condition(printer, when);
    out_add(printer->out, ")[\n");
}

static void close_case(Printer *printer, bool is_last) {
    (void)is_last;
    LINE(printer, "]");
}

static const Dialect HARLOWE = {
    .operators = {" is ", " > ", " >= ", " < ", " <= ", " is ", " is not ", " and ", " or "},
    .always = "true",
    .never = "false",
    .indent = "  ",
    .variable = print_variable,
    .number = print_number,
    .say = say,
    .change = change,
    .open_case = open_case,
    .close_case = close_case,
};

static const char *name_of_way(const Printer *printer, const Way *way) {
    return ((const Twine *)printer->own)->link_names[way->link->index];
}

static const char *name_of_passage(const Printer *printer, const Passage *passage) {
    return ((const Twine *)printer->own)->passage_names[passage->index];
}

static void print_link(Printer *printer, const char *caption, const char *target) {
    print_element(printer, "<div>[[", caption,
                  arena_format(printer->out->arena, "->%s]]</div>", target));
}

static void print_offered(Printer *printer, const Way *way, const char *caption, bool is_open) {
    if (is_open)
        print_link(printer, caption, name_of_way(printer, way));
    else
        print_element(printer, "<div class=\"shut\">", caption, "</div>");
}

/* In place, since a jump would discard what the passage has said. */
static void display_outcome(Printer *printer, const Way *way) {
    LINE(printer, "(display: \"", name_of_way(printer, way), "\")");
}

static void print_farewell(Printer *printer, const char *farewell) {
    LINE(printer, "<p class=\"news\">", farewell, "</p>");
    LINE(printer, "<div>(link: \"Begin again\")[(restart:)]</div>");
}

/* Harlowe gives a meaning to some tags, and Twine to two more. */
static void print_tags(Out *out, Strings tags) {
    static const char *const special[] = {"header",       "footer",       "startup",
                                          "debug-header", "debug-footer", "debug-startup",
                                          "script",       "stylesheet",   NULL};
    VEC_EACH (tag, tags) {
        const char *word = slug(out->arena, "", *tag, strchr(*tag, '_') ? '_' : '-');
        OUT(out, tag == tags.items ? " [" : " ", place_among(word, special) < 0 ? "" : "tag-",
            word);
    }
    if (tags.count) out_byte(out, ']');
}

static void print_transition(Printer *printer, const Scene *scene, const Way *way) {
    const char *target = name_of_passage(printer, way->link->to);
    OUT(printer->out, "\n:: ", name_of_way(printer, way), " [transition]\n{\n");
    print_steps(printer, way->crossing);
    /* The link stays even then, for Twine's map. */
    if (!scene->tickets && !tells_anything(way->crossing))
        LINE(printer, "(redirect: \"", target, "\")");
    print_link(printer, CONTINUE_CAPTION, target);
    LINE(printer, "}");
}

static void print_scene(Printer *printer, const Scene *scene) {
    Out *out = printer->out;
    OUT(out, "\n:: ", name_of_passage(printer, scene->passage));
    print_tags(out, scene->passage->tags);
    out_add(out, "\n{\n");
    print_element(printer, "<h2>", scene->title, "</h2>");
    print_steps(printer, scene->arrival);
    if (scene->farewell) {
        print_farewell(printer, scene->farewell);
    } else if (scene->tickets) {
        OUT(out, "(set: $", printer->script->roll->name, " to (random: 1, ");
        out_number(out, scene->tickets);
        out_add(out, "))\n");
        print_outcomes(printer, scene, display_outcome);
    } else {
        VEC_EACH (way, scene->ways) print_choice(printer, way, print_offered);
    }
    if (scene->stuck) {
        begin_case(printer, scene->stuck, true);
        print_farewell(printer, STUCK_FAREWELL);
        end_case(printer, true);
    }
    LINE(printer, "}");
    VEC_EACH (way, scene->ways) print_transition(printer, scene, way);
}

static void print_status(Printer *printer) {
    out_add(printer->out, "\n:: StoryStatus [footer]\n{\n<div class=\"status\">\n");
    VEC_EACH (gauge, printer->script->gauges)
        LINE(printer, "<div>", gauge->label, ": (print: $", gauge->variable->name, ")</div>");
    VEC_EACH (possession, printer->script->possessions) {
        begin_case(printer, possession->held, true);
        print_element(printer, "<details><summary>You have ", possession->name, "</summary>");
        print_element(printer, "", possession->note, "</details>");
        end_case(printer, true);
    }
    out_add(printer->out, "</div>\n}\n");
}

static void print_heading(Printer *printer) {
    Out *out = printer->out;
    const Script *script = printer->script;
    OUT(out, ":: StoryTitle\n", strncmp(script->title, "::", 2) ? "" : "\\", script->title,
        "\n\n:: StoryData\n{\n  \"ifid\": \"", ifid_of(out->arena, script->story),
        "\",\n  \"format\": \"Harlowe\",\n  \"format-version\": \"3.3.9\",\n  \"start\": \"",
        name_of_passage(printer, script->story->start), "\"\n}\n\n:: StoryStyle [stylesheet]\n",
        STYLE, "\n:: StoryInit [startup]\n{\n");
    VEC_EACH (variable, script->variables)
        change(printer, &(Effect){CHANGE_SET, *variable, (*variable)->init, NULL});
    LINE(printer, "}");
    print_status(printer);
}

/* Harlowe reads a link's target as markup, in which `_` begins a variable, even inside a word. */
static const char *name_for(Arena *arena, Table *taken, const char *id) {
    char *name = arena_format(
        arena, "%s", unique_name(arena, taken, *id == '_' ? arena_format(arena, "P%s", id) : id));
    for (char *at = name; (at = strchr(at, '_'));) *at = '-';
    return name;
}

void write_twine(Out *out, const Story *story) {
    static const char *const special[] = {"StoryTitle", "StoryData", "StoryStyle", "StoryInit",
                                          "StoryStatus"};
    Arena *arena = out->arena;
    Twine twine = {ARENA_ARRAY(arena, const char *, story->passages.count),
                   ARENA_ARRAY(arena, const char *, story->links.count)};
    Table taken = {0};
    for (size_t i = 0; i < sizeof special / sizeof *special; i++)
        unique_name(arena, &taken, special[i]);
    VEC_EACH (passage, story->passages)
        twine.passage_names[(*passage)->index] = name_for(arena, &taken, (*passage)->id);
    VEC_EACH (link, story->links)
        twine.link_names[(*link)->index] = name_for(arena, &taken, (*link)->id);

    Printer printer = {&HARLOWE, write_script(arena, story), out, 0, &twine};
    print_heading(&printer);
    for (size_t i = 0; i < story->passages.count; i++)
        print_scene(&printer, &printer.script->scenes[i]);
}
