/* Inform 7, for Glulx. Passages are rooms, but the ways between them are a numbered list, since
 * Inform's directions run both ways and are only twelve. */
#include <ctype.h>

#include "core/value/utf8.h"
#include "story/formats/formats.h"
#include "story/formats/printer.h"
#include "story/names.h"

/* Every name is one word with a prefix, so that none is English, or a part of another. */
typedef struct Inform {
    const char **variable_names, **room_names, **portal_names; /* by index */
    Out scratch, appendix;
    size_t long_texts;
} Inform;

enum { LONGEST_NAME = 24, LONGEST_TITLE = 200, MOST_SYNONYMS = 8, LONGEST_TEXT = 2000 };

static const char RULES[] =
    "Part 1 - How it is played\n\n"
    "A portal is a kind of object. A portal has a room called the destination.\n"
    "A room can be headed or unheaded. A room is usually headed.\n"
    "A keepsake is a kind of thing. A keepsake is proper-named.\n"
    "The arrival rules are a room based rulebook.\n"
    "The exit rules are a room based rulebook.\n"
    "The crossing rules are a portal based rulebook.\n"
    "The present offers is a list of objects that varies.\n"
    "The chance portal is an object that varies.\n"
    "The recent paragraphs is a list of texts that varies.\n\n"
    "To say glyph (N - number): (- glk_put_char_uni({N}); -).\n\n"
    "To put (T - text):\n\tsay T.\n\n"
    "To tell (T - text):\n\tadd T to the recent paragraphs;\n\tsay \"[T][paragraph break]\".\n\n"
    "To refuse (T - text):\n\tsay \"([T])[line break]\".\n\n"
    "To offer (P - portal) as (T - text):\n\tadd P to the present offers;\n"
    "\tsay \"[number of entries in the present offers]. [T][line break]\".\n\n"
    "To list the exits:\n\ttruncate the present offers to 0 entries;\n"
    "\tfollow the exit rules for the location.\n\n"
    "To name the place:\n\tsay \"[bold type][printed name of the location][roman type][line "
    "break]\".\n\n"
    "To reach (R - room):\n\tmove the player to R, without printing a room description;\n"
    "\tnow R is visited;\n\ttruncate the recent paragraphs to 0 entries;\n"
    "\tnow the chance portal is nothing;\n\tif R is headed, name the place;\n"
    "\tfollow the arrival rules for R;\n"
    "\tsort the keepsakes;\n\tlist the exits;\n"
    "\tif the chance portal is a portal (called P):\n\t\tcross P.\n\n"
    "To cross (P - portal):\n\tfollow the crossing rules for P;\n\treach the destination of P.\n\n"
    "This is the first arrival rule:\n\treach the location.\n"
    "The first arrival rule is listed instead of the initial room description rule in the startup "
    "rulebook.\n\n"
    "Instead of looking:\n\tname the place;\n\trepeat with T running through the recent "
    "paragraphs:\n\t\tsay \"[T][paragraph break]\";\n\tlist the exits.\n\n"
    "Listing exits is an action applying to nothing.\nUnderstand \"exits\" as listing exits.\n"
    "Carry out listing exits:\n\tlist the exits.\n\n"
    "Choosing is an action applying to one number.\n"
    "Understand \"choose [number]\" or \"traverse [number]\" or \"[number]\" as choosing.\n"
    "Carry out choosing:\n"
    "\tif the number understood < 1 or the number understood > the number of entries in the "
    "present offers:\n\t\tsay \"There is no such choice. EXITS lists them.\";\n"
    "\totherwise if entry (the number understood) of the present offers is a portal (called P):\n"
    "\t\tcross P.\n\n"
    "Instead of going or exiting:\n\tsay \"Type the number of a choice. EXITS lists them.\"\n\n"
    "Before doing anything other than examining to a keepsake:\n"
    "\tsay \"You keep it until it is needed.\" instead.\n\n";

/* Inform's reader would change some characters beyond ASCII, and has no way to name an emoji. */
static size_t escape_markup(Out *out, const char *text, const char *at) {
    static const char special[] = "[]\"'\n";
    static const char *const names[] = {"[bracket]", "[close bracket]", "[quotation mark]",
                                        "[apostrophe]", "[line break]"};
    if (*at == '\'' && at > text && isalpha((unsigned char)at[-1]) && isalpha((unsigned char)at[1]))
        return 0;
    if (strchr(special, *at)) {
        out_add(out, names[strchr(special, *at) - special]);
        return 1;
    }
    uint32_t character;
    size_t size = ggrt_utf8_decode(at, strnlen(at, 4), &character);
    if (size == 1 || (character >= 0xc0 && character <= 0xff && character != 0xd7)) {
        out_bytes(out, at, size);
    } else {
        out_add(out, "[glyph ");
        out_number(out, character);
        out_byte(out, ']');
    }
    return size;
}

/* Where a piece of escaped text may end: not inside a substitution, a character or a word's
 * apostrophe. */
static size_t piece_length(const char *text) {
    size_t length = 0;
    while (text[length] && (length < LONGEST_TEXT || (text[length] & 0xc0) == 0x80 ||
                            text[length] == '\'' || text[length - 1] == '\''))
        length += text[length] == '[' ? strcspn(text + length, "]") + 1 : 1;
    return length;
}

/* Inform limits a text's length, so a long one becomes a phrase that says it in pieces. */
static const char *shortened(Printer *printer, const char *escaped) {
    Inform *inform = printer->own;
    Out *out = &inform->appendix;
    if (!escaped[piece_length(escaped)]) return escaped;
    const char *name = arena_format(out->arena, "long_text_%zu", ++inform->long_texts);
    OUT(out, "To say ", name, ":\n");
    for (size_t length; *escaped; escaped += length) {
        length = piece_length(escaped);
        OUT(out, "\tput \"", arena_text(out->arena, escaped, length),
            escaped[length] ? "\";\n" : "\".\n\n");
    }
    return arena_format(out->arena, "[%s]", name);
}

static void print_quoted(Printer *printer, const char *before, const char *text,
                         const char *after) {
    Out *escaped = &((Inform *)printer->own)->scratch;
    out_truncate(escaped, 0);
    out_escaped(escaped, text, escape_markup);
    LINE(printer, before, "\"", shortened(printer, out_text(escaped)), "\"", after);
}

static void print_variable(Printer *printer, const Variable *variable) {
    out_add(printer->out, ((const Inform *)printer->own)->variable_names[variable->index]);
}

static void say(Printer *printer, const char *paragraph, Voice voice) {
    print_quoted(printer, voice == VOICE_SHUT ? "refuse " : "tell ", paragraph, ";");
}

static void change(Printer *printer, const Effect *effect) {
    bool adds = effect->change == CHANGE_ADD;
    out_add(start_line(printer), adds ? "increase " : "now ");
    print_variable(printer, effect->variable);
    out_add(printer->out, adds ? " by " : " is ");
    print_literal(printer, effect->variable, effect->value);
    out_add(printer->out, ";\n");
}

static void open_case(Printer *printer, const Condition *when, bool is_first) {
    out_add(start_line(printer), is_first ? "if " : when ? "otherwise if " : "otherwise");
    if (when) print_condition(printer, when);
    out_add(printer->out, ":\n");
}

static const Dialect INFORM = {
    .operators = {" is ", " > ", " >= ", " < ", " <= ", " is ", " is not ", " and ", " or "},
    .always = "1 is 1",
    .never = "1 is 0",
    .indent = "\t",
    .variable = print_variable,
    .number = print_typed_number,
    .say = say,
    .change = change,
    .open_case = open_case,
};

static const char *room_of(const Printer *printer, const Passage *passage) {
    return ((const Inform *)printer->own)->room_names[passage->index];
}

static const char *portal_of(const Printer *printer, const Way *way) {
    return ((const Inform *)printer->own)->portal_names[way->link->index];
}

/* Returns where its heading began, for end_rule. */
static size_t begin_rule(Printer *printer, const char *heading, const char *subject) {
    size_t start = printer->out->length;
    LINE(printer, heading, subject, ":");
    printer->depth++;
    return start;
}

/* Ends the last statement with a full stop, or takes an empty rule back. */
static void end_rule(Printer *printer, size_t start) {
    Out *out = printer->out;
    printer->depth--;
    if (out->bytes[out->length - 2] == ':') {
        out_truncate(out, start);
        return;
    }
    out->bytes[out->length - 2] = '.';
    out_byte(out, '\n');
}

static void print_offer(Printer *printer, const Way *way, const char *caption) {
    print_quoted(printer,
                 arena_format(printer->out->arena, "offer %s as ", portal_of(printer, way)),
                 caption, ";");
}

static void print_offered(Printer *printer, const Way *way, const char *caption, bool is_open) {
    if (is_open)
        print_offer(printer, way, caption);
    else
        say_not_yet(printer, way, caption, is_open);
}

static void print_outcome(Printer *printer, const Way *way) {
    if (way->pauses)
        print_offer(printer, way, CONTINUE_CAPTION);
    else
        LINE(printer, "now the chance portal is ", portal_of(printer, way), ";");
}

static void print_farewell(Printer *printer, const char *farewell, bool is_final) {
    OUT(start_line(printer), "end the story ", is_final ? "finally " : "", "saying \"");
    out_bytes(printer->out, farewell, strlen(farewell) - 1);
    out_add(printer->out, "\";\n");
}

static void print_scene(Printer *printer, const Scene *scene) {
    Out *out = printer->out;
    const char *room = room_of(printer, scene->passage);
    size_t start = begin_rule(printer, "An arrival rule for ", room);
    print_steps(printer, scene->arrival);
    if (scene->tickets) {
        out_add(start_line(printer), "now ");
        print_variable(printer, printer->script->roll);
        out_add(out, " is a random number from 1 to ");
        out_number(out, scene->tickets);
        out_add(out, ";\n");
    }
    end_rule(printer, start);

    start = begin_rule(printer, "An exit rule for ", room);
    if (scene->farewell)
        print_farewell(printer, scene->farewell, is_win(scene->passage));
    else if (scene->tickets)
        print_outcomes(printer, scene, print_outcome);
    else
        VEC_EACH (way, scene->ways) print_choice(printer, way, print_offered);
    if (scene->stuck) {
        begin_case(printer, scene->stuck, true);
        print_farewell(printer, STUCK_FAREWELL, false);
        end_case(printer, true);
    }
    end_rule(printer, start);

    VEC_EACH (way, scene->ways) {
        const char *portal = portal_of(printer, way);
        LINE(printer, portal, " is a portal. The destination of ", portal, " is ",
             room_of(printer, way->link->to), ".\n");
        start = begin_rule(printer, "A crossing rule for ", portal);
        print_steps(printer, way->crossing);
        end_rule(printer, start);
    }
}

/* The words by which a player can name it. A number is not allowed among them. */
static void print_synonyms(Printer *printer, const char *printed_name, const char *name) {
    out_add(printer->out, "Understand \"item\"");
    const char *word = slug(printer->out->arena, "", printed_name, ' ');
    for (size_t count = 0, length; *word && count < MOST_SYNONYMS;
         word += length + !!word[length]) {
        length = strcspn(word, " ");
        if (!isalpha((unsigned char)*word) || length > LONGEST_NAME) continue;
        out_format(printer->out, " or \"%.*s\"", (int)length, word);
        count++;
    }
    OUT(printer->out, " as ", name, ".\n\n");
}

static void print_keepsakes(Printer *printer) {
    Out *out = printer->out;
    const Script *script = printer->script;
    Strings names = {0};
    VEC_EACH (possession, script->possessions) {
        const char *name = arena_format(out->arena, "keepsake_%zu", names.count + 1);
        VEC_PUSH(out->arena, names, name);
        LINE(printer, name, " is a privately-named keepsake.");
        print_quoted(printer, "The printed name is ", possession->name, ".");
        if (*possession->note) print_quoted(printer, "The description is ", possession->note, ".");
        print_synonyms(printer, possession->name, name);
    }
    size_t start = begin_rule(printer, "To sort the keepsakes", "");
    for (size_t i = 0; i < names.count; i++) {
        LINE(printer, "now ", names.items[i], " is nowhere;");
        begin_case(printer, script->possessions.items[i].held, true);
        LINE(printer, "now the player carries ", names.items[i], ";");
        end_case(printer, true);
    }
    if (!names.count) LINE(printer, "do nothing;");
    end_rule(printer, start);
}

/* The first line cannot hold substitutions, so the banner is printed apart from it. */
static void print_heading(Printer *printer) {
    Out *out = printer->out;
    const Script *script = printer->script;
    out_byte(out, '"');
    for (const char *at = script->title; *at && out->length < LONGEST_TITLE; at++)
        if (isalnum((unsigned char)*at) || strchr(" ,:-", *at)) out_byte(out, *at);
    OUT(out, out->length == 1 ? "Untitled" : "", "\"\n\n", RULES);
    size_t start = begin_rule(printer, "Rule for printing the banner text", "");
    LINE(printer, "say bold type;");
    print_quoted(printer, "put ", script->title, ";");
    LINE(printer, "say \"[roman type][line break]Type the number of a choice. EXITS lists them "
                  "again.[paragraph break]\";");
    end_rule(printer, start);
    out_add(out, "When play begins:\n\tnow the right hand status line is \"");
    VEC_EACH (gauge, script->gauges) {
        if (!same_text(gauge->variable->name, "hp")) continue;
        OUT(out, gauge->label, " [");
        print_variable(printer, gauge->variable);
        out_byte(out, ']');
    }
    out_add(out, "\".\n\nPart 2 - The story\n\n");
}

static void print_state(Printer *printer) {
    Out *out = printer->out;
    const Script *script = printer->script;
    VEC_EACH (each, script->variables) {
        print_variable(printer, *each);
        out_add(out, " is initially ");
        print_literal(printer, *each, (*each)->init);
        out_add(out, ".\n");
    }
    out_byte(out, '\n');
    size_t start = begin_rule(printer, "First carry out taking inventory", "");
    VEC_EACH (gauge, script->gauges) {
        OUT(start_line(printer), "say \"", gauge->label, ": [");
        print_variable(printer, gauge->variable);
        out_add(out, "][line break]\";\n");
    }
    end_rule(printer, start);
}

static const char *name_for(Arena *arena, Table *taken, const char *prefix, const char *id) {
    if (id[0] == toupper((unsigned char)prefix[0]) && id[1] == '_') id += 2;
    return unique_name(arena, taken,
                       arena_format(arena, "%.*s", LONGEST_NAME, slug(arena, prefix, id, '_')));
}

void write_inform7(Out *out, const Story *story) {
    Arena *arena = out->arena;
    const Script *script = write_script(arena, story);
    Inform inform = {ARENA_ARRAY(arena, const char *, script->variables.count),
                     ARENA_ARRAY(arena, const char *, story->passages.count),
                     ARENA_ARRAY(arena, const char *, story->links.count),
                     {.arena = arena},
                     {.arena = arena},
                     0};
    Table taken = {0};
    VEC_EACH (each, script->variables)
        inform.variable_names[(*each)->index] = name_for(arena, &taken, "v_", (*each)->name);
    VEC_EACH (each, story->passages)
        inform.room_names[(*each)->index] = name_for(arena, &taken, "p_", (*each)->id);
    VEC_EACH (each, story->links)
        inform.portal_names[(*each)->index] = name_for(arena, &taken, "l_", (*each)->id);

    Printer *printer = &(Printer){&INFORM, script, out, 0, &inform};
    print_heading(printer);
    print_state(printer);
    print_keepsakes(printer);
    for (size_t i = 0; i < story->passages.count; i++) {
        OUT(out, inform.room_names[i], script->scenes[i].is_headed ? " is a" : " is an unheaded");
        print_quoted(printer, " privately-named room. The printed name is ",
                     script->scenes[i].title, ".");
    }
    OUT(out, "\nThe player is in ", room_of(printer, story->start), ".\n\n");
    for (size_t i = 0; i < story->passages.count; i++) print_scene(printer, &script->scenes[i]);
    out_add(out, out_text(&inform.appendix));
}
