#include "narrator/settings.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli/options.h"
#include "text/narration.h"

static const ggrt_option OPTIONS[] = {NARRATOR_OPTIONS};
static const char *const MODES[] = {"grammar", "placeholder", "command", "http"};
enum { MODE_COUNT = sizeof MODES / sizeof *MODES };

static bool refuse_value(NarratorOption option, const char *wanted, const char *value) {
    ggrt_complain(GGRT_EXIT_BAD_USAGE, "%s takes %s, not `%s`", OPTIONS[option].name, wanted,
                  ggrt_excerpt_of(value).text);
    return false;
}

/* `index` keeps its value if the option was not given. */
static bool read_choice(Arena *arena, const NarratorOptions *options, NarratorOption option,
                        const char *const *names, size_t count, size_t *index) {
    const char *value = options->given[option];
    if (!value) return true;
    for (*index = 0; *index < count; ++*index)
        if (!strcmp(names[*index], value)) return true;
    const Strings choices = {(const char **)names, count, 0};
    return refuse_value(option, list_in_words(arena, choices, "or"), value);
}

static bool read_number(Arena *arena, const NarratorOptions *options, NarratorOption option,
                        double low, double high, double *number) {
    const char *value = options->given[option];
    const bool whole = option != NARRATOR_TIMEOUT;
    if (!value ||
        (*value && ggrt_parse_typed_number(value, strlen(value), number) == strlen(value) &&
         *number >= low && *number <= high && (!whole || *number == (int)*number)))
        return true;
    return refuse_value(
        option, arena_format(arena, "a %snumber from %g to %g", whole ? "whole " : "", low, high),
        value);
}

/* So that a forgotten `--narrator` does not pass for a model's work. */
static bool check_needed(const NarratorOptions *options, NarratorMode mode) {
    for (NarratorOption option = NARRATOR_COMMAND; option <= NARRATOR_PARALLEL; option++) {
        const bool for_command = option != NARRATOR_URL && option != NARRATOR_MODEL;
        const bool for_http = option != NARRATOR_COMMAND;
        if (!options->given[option] || (for_command && mode == MODE_COMMAND) ||
            (for_http && mode == MODE_HTTP))
            continue;
        ggrt_complain(GGRT_EXIT_BAD_USAGE, "%s needs --narrator %s", OPTIONS[option].name,
                      !for_http      ? "command"
                      : !for_command ? "http"
                                     : "command or http");
        return false;
    }
    return true;
}

static bool read_command(Arena *arena, const char *given, NarratorSettings *settings) {
    settings->command_line = given ? given : "llm";
    if (words_split(arena, &settings->command, settings->command_line) && settings->command.count)
        return true;
    return refuse_value(NARRATOR_COMMAND, "a program and its arguments, with every quote closed",
                        settings->command_line);
}

/* Servers' manuals give the address with the whole path, up to `/v1`, or with none. It may hold a
 * password, so no message shows it. */
static bool read_url(Arena *arena, const char *given, NarratorSettings *settings) {
    static const char ending[] = "/chat/completions";
    if (!given ||
        (strncasecmp(given, "http://", 7) != 0 && strncasecmp(given, "https://", 8) != 0)) {
        ggrt_complain(GGRT_EXIT_BAD_USAGE, "--narrator http needs a --url that begins with http:// "
                                           "or https://, such as http://localhost:11434/v1");
        return false;
    }
    const char *host = strstr(given, "//") + 2, *query = host + strcspn(host, "?#"), *end = query;
    while (end > host && end[-1] == '/') end--;
    const size_t length = (size_t)(end - given), tail = sizeof ending - 1;
    const bool is_whole = length >= tail && !strncmp(end - tail, ending, tail);
    const bool has_path = memchr(host, '/', (size_t)(end - host));
    settings->url = arena_format(arena, "%.*s%s%s%s", (int)length, given, has_path ? "" : "/v1",
                                 is_whole ? "" : ending, query);
    return true;
}

static bool read_key(Arena *arena, NarratorSettings *settings) {
    static const char spaces[] = " \t\r\n";
    const char *key = getenv(KEY_VARIABLE);
    if (!key) return true;
    key += strspn(key, spaces);
    const size_t length = strcspn(key, spaces);
    if (length) settings->key = arena_text(arena, key, length);
    if (!key[length + strspn(key + length, spaces)]) return true;
    ggrt_complain(GGRT_EXIT_BAD_USAGE, KEY_VARIABLE " has a space or a line break inside it");
    return false;
}

ggrt_exit read_narrator_settings(Arena *arena, const NarratorOptions *options,
                                 NarratorSettings *settings) {
    const char *const *given = options->given;
    size_t mode = MODE_GRAMMAR, theme = 0;
    double timeout = 60, retries = 2, parallel = 4;
    if (!read_choice(arena, options, NARRATOR_MODE, MODES, MODE_COUNT, &mode) ||
        !read_choice(arena, options, NARRATOR_THEME, ggrt_themes, GGRT_THEME_COUNT, &theme) ||
        !check_needed(options, (NarratorMode)mode) ||
        !read_number(arena, options, NARRATOR_TIMEOUT, 0.001, 86400, &timeout) ||
        !read_number(arena, options, NARRATOR_RETRIES, 0, 10, &retries) ||
        !read_number(arena, options, NARRATOR_PARALLEL, 1, MOST_PARALLEL, &parallel))
        return GGRT_EXIT_BAD_USAGE;
    *settings = (NarratorSettings){.mode = (NarratorMode)mode,
                                   .theme = given[NARRATOR_THEME],
                                   .prose = given[NARRATOR_PROSE],
                                   .model = given[NARRATOR_MODEL],
                                   .timeout_ms = (long)(timeout * 1000),
                                   .retries = (int)retries,
                                   .parallel = (int)parallel};
    if (mode == MODE_COMMAND && !read_command(arena, given[NARRATOR_COMMAND], settings))
        return GGRT_EXIT_BAD_USAGE;
    if (mode == MODE_HTTP && !read_url(arena, given[NARRATOR_URL], settings))
        return GGRT_EXIT_BAD_USAGE;
    /* A program inherits the key, so it may quote it too. */
    if (mode >= MODE_COMMAND && !read_key(arena, settings)) return GGRT_EXIT_BAD_USAGE;
    return GGRT_EXIT_DONE;
}

ggrt_exit check_narrator_options(Arena *arena, const NarratorOptions *options) {
    NarratorSettings settings;
    return read_narrator_settings(arena, options, &settings);
}
