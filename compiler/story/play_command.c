/* ggc play: a story in a terminal. The state of play is the list of ways taken, which undo and a
 * save play through again in silence. */
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/options.h"
#include "core/value/number.h"
#include "ggrt/operations.h"
#include "story/player.h"
#include "story/source.h"
#include "story/terminal.h"
#include "story/zones.h"
#include "tools/graph_files.h"

enum { SAVE };

static const ggrt_option OPTIONS[] = {
    {0, "--save", "FILE", "keep the game in this file, and go on from it if it is there"},
    SOURCE_OPTIONS,
};

static const char HELP[] = "Type a choice's number, or: look, inventory, map, undo, restart, quit. "
                           "The first letter is enough.";

typedef struct Session {
    Arena *arena;
    Player player;
    Terminal terminal;
    VEC(const Way *) history, offers;
    ggrt_stream dice;
    bool is_silent;
    const char *save_path, *save_heading;
    const char *story_seed; /* NULL if the story is the same for every seed */
} Session;

static void print_line(const Session *session, Style style, const char *margin, const char *text) {
    if (!session->is_silent) print_wrapped(&session->terminal, style, margin, text);
}

static void print_paragraph(const Session *session, Style style, const char *text) {
    print_line(session, style, "", text);
    print_line(session, STYLE_PLAIN, "", "");
}

static void see(void *user, const Scene *scene) {
    if (scene->is_headed) print_paragraph(user, STYLE_HEADING, scene->title);
}

static void hear(void *user, const char *paragraph, Voice voice) {
    if (voice == VOICE_SHUT)
        print_line(user, STYLE_FAINT, "  -  ", paragraph);
    else
        print_paragraph(user, voice == VOICE_NEWS ? STYLE_NEWS : STYLE_PLAIN, paragraph);
}

static void print_gauges(const Session *session) {
    Out line = {.arena = session->arena};
    VEC_EACH (gauge, session->player.script->gauges) {
        /* As on the page: sums of fractions are not exact, and no wound leaves less than none. */
        double value = session->player.values[gauge->variable->index];
        if (value <= 0 && same_text(gauge->variable->name, "hp")) value = 0;
        OUT(&line, line.length ? "   " : "", gauge->label, " ");
        out_number(&line, strtod(arena_format(session->arena, "%.10g", value), NULL));
    }
    if (line.length) print_line(session, STYLE_FAINT, "", out_text(&line));
}

static void offer(Session *session, const Way *way, const char *caption) {
    VEC_PUSH(session->arena, session->offers, way);
    char margin[GGRT_NUMBER_SIZE];
    snprintf(margin, sizeof margin, "%3zu. ", session->offers.count);
    print_line(session, STYLE_PLAIN, margin, caption);
}

static void offer_ways(Session *session) {
    Player *player = &session->player;
    session->offers.count = 0;
    VEC_EACH (way, player->scene->ways) {
        const Caption *caption = way->captions.items;
        while (!holds(caption->when, player->values)) caption++;
        if (holds(way->condition, player->values))
            offer(session, way, caption->text);
        else if (way->closed.count)
            run_steps(player, way->closed);
        else if (way->link->shown_blocked)
            hear(session, arena_format(session->arena, NOT_YET "%s", caption->text), VOICE_SHUT);
    }
    if (session->offers.count) return;
    print_line(session, STYLE_HEADING, "",
               player->scene->farewell ? player->scene->farewell : STUCK_FAREWELL);
    print_line(session, STYLE_FAINT, "", "You can undo, restart or quit.");
}

static void take(Session *session, const Way *way) {
    VEC_PUSH(session->arena, session->history, way);
    take_way(&session->player, way);
}

/* Rolls if there is a roll to make, and shows what can be done next. */
static void settle(Session *session) {
    const Scene *scene;
    while ((scene = session->player.scene)->tickets) {
        uint64_t roll = 1 + ggrt_below(&session->dice, scene->tickets);
        const Way *way = scene->ways.items;
        while (way->ticket < roll) way++;
        if (way->pauses) {
            session->offers.count = 0;
            offer(session, way, CONTINUE_CAPTION);
            return;
        }
        take(session, way);
    }
    offer_ways(session);
    print_gauges(session);
}

/* How many ways had been taken when the player last chose, before the first `count`. */
static size_t last_choice(const Session *session, size_t count) {
    while (count && is_random(session->history.items[--count]->link->from)) continue;
    return count;
}

/* Goes back to where `count` ways had been taken, and tells of the last choice again. */
static void rewind_to(Session *session, size_t count) {
    size_t told = last_choice(session, count);
    session->is_silent = count > 0;
    begin_story(session->arena, &session->player);
    for (size_t i = 0; i < count; i++) {
        if (!session->player.scene->tickets) offer_ways(session);
        session->is_silent = i < told;
        take_way(&session->player, session->history.items[i]);
    }
    session->history.count = count;
    settle(session);
}

static void print_inventory(const Session *session) {
    bool has_any = false;
    VEC_EACH (possession, session->player.script->possessions) {
        if (!holds(possession->held, session->player.values)) continue;
        print_line(session, STYLE_NEWS, "  ", possession->name);
        if (*possession->note) print_line(session, STYLE_PLAIN, "    ", possession->note);
        has_any = true;
    }
    if (!has_any) print_line(session, STYLE_PLAIN, "", "You have nothing.");
    print_gauges(session);
}

static void print_tiles(const Session *session, const Story *story) {
    Arena scratch = {0};
    VEC(size_t) passages = {0};
    VEC_PUSH(&scratch, passages, story->start->index);
    VEC_EACH (way, session->history) VEC_PUSH(&scratch, passages, (*way)->link->to->index);
    const Strings lines = draw_tile_map(&scratch, story->tile_map, passages.items, passages.count,
                                        session->terminal.columns);
    VEC_EACH (line, lines) puts(*line);
    putchar('\n');
    arena_free(&scratch);
}

/* Each place so far, and those to which the player has gone from it. */
static void print_map(const Session *session) {
    Arena *arena = session->arena;
    const Script *script = session->player.script;
    if (script->story->tile_map) print_tiles(session, script->story);
    Strings *exits = ARENA_ARRAY(arena, Strings, script->story->passages.count);
    VEC(size_t) visited = {0};
    size_t from = script->story->start->index;
    VEC_PUSH(arena, visited, from);
    VEC_PUSH(arena, exits[from], script->scenes[from].title);
    VEC_EACH (way, session->history) {
        size_t to = (*way)->link->to->index;
        if (!script->scenes[to].is_place || to == from) continue;
        bool is_known = false;
        VEC_EACH (exit, exits[from]) is_known |= same_text(*exit, script->scenes[to].title);
        if (!is_known) VEC_PUSH(arena, exits[from], script->scenes[to].title);
        if (!exits[to].count) VEC_PUSH(arena, visited, to);
        if (!exits[to].count) VEC_PUSH(arena, exits[to], script->scenes[to].title);
        from = to;
    }
    VEC_EACH (place, visited) {
        Out line = {.arena = arena};
        for (size_t i = 0; i < exits[*place].count; i++)
            OUT(&line, i == 0 ? "" : i == 1 ? " -> " : ", ", exits[*place].items[i]);
        print_line(session, STYLE_PLAIN, *place == from ? "* " : "  ", out_text(&line));
    }
}

/* A save is a heading that names the story, the seed if it has one, and then each way's place in
 * its scene. */

static const char SEED_MARK[] = " seed=", DIGITS[] = "0123456789";

static bool write_save(const Session *session) {
    if (!session->save_path) return true;
    Arena scratch = {0};
    Out out = {.arena = &scratch};
    out_add(&out, session->save_heading);
    if (session->story_seed) OUT(&out, SEED_MARK, session->story_seed);
    VEC_EACH (way, session->history) {
        out_byte(&out, ' ');
        out_number(
            &out,
            (double)(*way - session->player.script->scenes[(*way)->link->from->index].ways.items));
    }
    out_byte(&out, '\n');
    bool written = ggrt_replace_file(session->save_path, out.bytes, out.length);
    arena_free(&scratch);
    return written;
}

static bool parse_save(Session *session, char *text) {
    text = after_mark_and_blanks(text);
    size_t length = strlen(session->save_heading);
    if (strncmp(text, session->save_heading, length) != 0) return false;
    session->is_silent = true;
    begin_story(session->arena, &session->player);
    text += length;
    if (begins_with(text, SEED_MARK))
        text += strlen(SEED_MARK) + strspn(text + strlen(SEED_MARK), DIGITS);
    while (*(text += strspn(text, JSON_BLANKS))) {
        if (!isdigit((unsigned char)*text)) return false;
        const Scene *scene = session->player.scene;
        unsigned long index = strtoul(text, &text, 10);
        if (index >= scene->ways.count ||
            !holds(scene->ways.items[index].condition, session->player.values))
            return false;
        take(session, &scene->ways.items[index]);
    }
    return true;
}

/* NULL if there is none. What is wrong with the file is said when it is read in full. */
static const char *seed_in_save(Arena *arena, const char *path) {
    size_t length;
    char *text = ggrt_read_file(path, SIZE_MAX, &length);
    const char *mark = text ? strstr(text, SEED_MARK) : NULL;
    const char *digits = mark ? mark + strlen(SEED_MARK) : "";
    const char *seed = arena_text(arena, digits, strspn(digits, DIGITS));
    free(text);
    uint64_t number;
    return ggrt_parse_digits(seed, &number) ? seed : NULL;
}

static ggrt_exit read_save(Session *session, const Story *story) {
    session->save_heading =
        arena_format(session->arena, "ggc play %s", save_key_of(session->arena, story));
    size_t length;
    char *text = ggrt_read_file(session->save_path, SIZE_MAX, &length);
    if (!text && errno == ENOENT) return GGRT_EXIT_DONE;
    if (!text)
        return ggrt_complain(GGRT_EXIT_BAD_INPUT, "cannot read %s: %s", session->save_path,
                             strerror(errno));
    bool fits = !length || parse_save(session, text);
    free(text);
    return fits ? GGRT_EXIT_DONE
                : ggrt_complain(GGRT_EXIT_BAD_INPUT,
                                "%s is not a save of this story; are the seed, the settings and "
                                "the rules the same?",
                                session->save_path);
}

/* Commands. */

static bool says(const char *word, const char *command) {
    return *word && strncmp(word, command, strlen(word)) == 0;
}

static void obey(Session *session, const char *word) {
    char *end;
    unsigned long number = strtoul(word, &end, 10);
    if (!*word && session->offers.count == 1) number = 1;
    if (!*end && number >= 1 && number <= session->offers.count) {
        take(session, session->offers.items[number - 1]);
        settle(session);
    } else if (says(word, "undo") && session->history.count) {
        rewind_to(session, last_choice(session, session->history.count));
    } else if (says(word, "undo")) {
        print_line(session, STYLE_PLAIN, "", "There is nothing to undo.");
    } else if (says(word, "look") || says(word, "restart")) {
        rewind_to(session, says(word, "look") ? session->history.count : 0);
    } else if (says(word, "inventory")) {
        print_inventory(session);
    } else if (says(word, "map")) {
        print_map(session);
    } else {
        if (*word && !*end) print_line(session, STYLE_PLAIN, "", "There is no such choice here.");
        print_line(session, STYLE_PLAIN, "", HELP);
    }
}

/* The first word of the next line, in lower case; NULL at the end of the input. */
static const char *ask(char *line, int room) {
    fputs("> ", stdout);
    fflush(stdout);
    bool has_line = fgets(line, room, stdin);
    if (has_line && !strchr(line, '\n'))
        for (int skipped = 0; skipped != '\n' && skipped != EOF;) skipped = getchar();
    if (!has_line || !isatty(STDIN_FILENO)) putchar('\n');
    if (!has_line) return NULL;
    putchar('\n');
    char *word = after_mark_and_blanks(line);
    word[strcspn(word, " \t\r\n")] = 0;
    for (char *at = word; *at; at++) *at = (char)tolower((unsigned char)*at);
    return word;
}

static ggrt_exit play(Arena *arena, const StorySource *source, const char *save_path) {
    const Story *story = &source->story;
    const char *seed = source->given[SOURCE_SEED] ? source->given[SOURCE_SEED] : story->meta.seed;
    Session *session = &(Session){.arena = arena,
                                  .terminal = open_terminal(),
                                  .save_path = save_path,
                                  .story_seed = source->run ? story->meta.seed : NULL};
    session->player =
        (Player){.script = write_script(arena, story), .see = see, .hear = hear, .user = session};
    ggrt_exit code = save_path ? read_save(session, story) : GGRT_EXIT_DONE;
    if (code) return code;
    session->dice = ggrt_stream_for(seed, strlen(seed), session->history.count);
    session->is_silent = false;
    print_line(session, STYLE_HEADING, "", session->player.script->title);
    print_paragraph(session, STYLE_FAINT, HELP);
    rewind_to(session, session->history.count);

    char line[256];
    bool is_saved;
    for (const char *word; (is_saved = write_save(session)) && (word = ask(line, sizeof line)) &&
                           !says(word, "quit");)
        obey(session, word);
    return is_saved ? ggrt_finish_printing() : GGRT_EXIT_FAULT;
}

static ggrt_exit serve(Arena *arena, StorySource *source, const char *const *own) {
    if (same_text(source->path, "-") || same_text(own[SAVE], "-"))
        return ggrt_complain(GGRT_EXIT_BAD_USAGE,
                             "`-` cannot be used: the terminal is for the player");
    if (own[SAVE] && !source->given[SOURCE_SEED])
        source->given[SOURCE_SEED] = seed_in_save(arena, own[SAVE]);
    ggrt_exit code = load_story(arena, source);
    return code ? code : play(arena, source, own[SAVE]);
}

static ggrt_exit run(Arena *arena, char **words, bool *wants_help) {
    return run_story_command(arena, &PLAY_COMMAND, words, wants_help, serve);
}

const Command PLAY_COMMAND = {
    .name = "play",
    .usage = "ggc play FILE.gg|GRAPH.json|IR.json [-s N] [--save FILE] [OPTION]...",
    .summary = "Plays a story in the terminal.",
    .options = OPTIONS,
    .option_count = sizeof OPTIONS / sizeof *OPTIONS,
    .run = run,
};
