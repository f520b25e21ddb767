#include "cli/options.h"

#include <ctype.h>

#include "cli/suggest.h"
#include "cli/system.h"
#include "core/value/number.h"

const ggrt_option ggrt_generator_options[GGRT_GENERATOR_OPTION_COUNT] = {
    {'s', "--seed", "N", "any 64-bit seed (default: from the system)"},
    {'n', "--count", "N", "make N graphs, from that seed on"},
    {'j', "--jobs", "N", "use N threads; 0 is one a core (default: 1)"},
    {0, "--set", "NAME=VALUE", "set a parameter: JSON, or plain text for a string"},
    {'i', "--input", "FILE", "start from this graph file or save; - is standard input"},
    {'o', "--output", "FILE", "replace this file, on success (default: -)"},
    {'f', "--format", "F", "json, dot, save, evidence or none (default: by extension)"},
    {0, "--evidence", NULL, "add evidence to each graph; print a failed run's"},
    {'L', "--limit", "N", "replace the grammar's limit on steps"},
    {'S', "--stage", "NAME", "run one stage (name or index) alone, with no gates"},
    {'v', "--verbose", NULL, "trace each step; twice, every site and weight"},
    {0, "--max-steps", "N", "fail after N steps (default: 1e8)"},
    {0, "--max-memory", "SIZE", "fail past this size, such as 512M (default: 2G)"},
    {0, "--release", NULL, "show the id of this grammar, its data and the runtime"},
    {'h', "--help", NULL, "show this help"},
};

static const ggrt_format FORMATS[] = {
    {"json", "jsonl", GGRT_AS_JSON, false},  {"dot", "gv", GGRT_AS_DOT, false},
    {"save", "ggsave", GGRT_AS_SAVE, false}, {"evidence", NULL, GGRT_AS_EVIDENCE, false},
    {"none", NULL, GGRT_AS_NOTHING, false},  {"svg", NULL, GGRT_AS_DOT, true},
    {"pdf", NULL, GGRT_AS_DOT, true},        {"png", NULL, GGRT_AS_DOT, true},
    {"text", NULL, GGRT_AS_MAP_TEXT, false}, {"tmj", NULL, GGRT_AS_MAP_TILED, false},
};
enum { FORMAT_COUNT = sizeof FORMATS / sizeof *FORMATS };

enum { MOST_JOBS = 1024 };

/* Numbers. */

bool ggrt_parse_digits(const char *text, uint64_t *number) {
    static const char digits[] = "0123456789abcdef";
    size_t base = text[0] == '0' && tolower((unsigned char)text[1]) == 'x' ? 16 : 10;
    if (base == 16) text += 2;
    *number = 0;
    do {
        const char *found = (const char *)memchr(digits, tolower((unsigned char)*text), base);
        if (!found) return false;
        uint64_t digit = (uint64_t)(found - digits);
        if (*number > (UINT64_MAX - digit) / base) return false;
        *number = *number * base + digit;
    } while (*++text);
    return true;
}

size_t ggrt_parse_typed_number(const char *text, size_t length, double *number) {
    const size_t sign = length && text[0] == '-';
    char padded[64] = "-0";
    if (length - sign < 2 || text[sign] != '.' || !isdigit((unsigned char)text[sign + 1]) ||
        length + 2 > sizeof padded)
        return ggrt_parse_number(text, length, number);
    memcpy(padded + 2, text + sign, length - sign);
    return ggrt_parse_number(padded + 1 - sign, length + 1, number) - 1;
}

bool ggrt_parse_whole(const char *text, uint64_t *number) {
    if (ggrt_parse_digits(text, number)) return true;
    double real = -1;
    size_t length = strlen(text);
    if (ggrt_parse_number(text, length, &real) != length || real < 0 || real >= 0x1p53)
        return false;
    *number = (uint64_t)real;
    return (double)*number == real;
}

static bool parse_size(const char *text, uint64_t *size) {
    static const char units[] = {'k', 'm', 'g', 't'};
    double bytes = 0;
    const char *rest = text + ggrt_parse_typed_number(text, strlen(text), &bytes);
    const char *unit = (const char *)memchr(units, tolower((unsigned char)*rest), sizeof units);
    if (unit) {
        bytes *= (double)((uint64_t)1024 << 10 * (unit - units));
        rest += ggrt_equal_but_for_case(rest + 1, "iB") ? 2 : 1;
    }
    if ((*rest && !ggrt_equal_but_for_case(rest, "B")) || bytes < 1 || bytes >= 0x1p64)
        return false;
    *size = (uint64_t)bytes;
    return true;
}

/* Reading. */

static bool refuse_value(int option, const char *wanted, const char *value) {
    ggrt_excerpt shown = ggrt_excerpt_of(value);
    ggrt_complain(GGRT_EXIT_BAD_USAGE, "%s takes %s, not `%s`", ggrt_generator_options[option].name,
                  wanted, shown.text);
    return false;
}

static bool take_whole(int option, const char *value, uint64_t *number) {
    return ggrt_parse_whole(value, number) ||
           refuse_value(option, "a whole number from 0 to 18446744073709551615", value);
}

static bool take_positive(int option, const char *value, uint64_t *number) {
    return (ggrt_parse_whole(value, number) && *number > 0) ||
           refuse_value(option, "a whole number from 1 to 18446744073709551615", value);
}

static bool take_path(int option, const char *value, const char **path) {
    *path = value;
    return *value || refuse_value(option, "a file's name", value);
}

static bool take_format(ggrt_request *request, const char *name) {
    ggrt_suggestion suggestion = ggrt_suggest_for(name);
    for (size_t i = 0; i < FORMAT_COUNT; i++) {
        request->format = &FORMATS[i];
        if (strcmp(FORMATS[i].name, name) == 0) return true;
        ggrt_suggest_consider(&suggestion, FORMATS[i].name);
    }
    ggrt_complain_unknown(request->program, "format", name, suggestion.best);
    return false;
}

const ggrt_format *ggrt_format_for_path(const char *path) {
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < FORMAT_COUNT; i++) {
        const ggrt_format *format = &FORMATS[i];
        if ((format->content != GGRT_AS_NOTHING &&
             ggrt_equal_but_for_case(dot + 1, format->name)) ||
            (format->other_extension && ggrt_equal_but_for_case(dot + 1, format->other_extension)))
            return format;
    }
    return NULL;
}

/* JSON under a picture's name would only puzzle whoever opens it. */
static bool choose_format(ggrt_request *request) {
    static const char *const pictures[] = {".jpg", ".jpeg", ".gif", ".webp", ".bmp",
                                           ".tif", ".tiff", ".ps",  ".eps"};
    const char *extension = strrchr(request->output, '.');
    for (size_t i = 0; extension && i < sizeof pictures / sizeof *pictures; i++) {
        if (!ggrt_equal_but_for_case(extension, pictures[i])) continue;
        ggrt_complain(GGRT_EXIT_BAD_USAGE,
                      "no format has the extension %s; `ggc run` draws .svg, .pdf and .png",
                      extension);
        return false;
    }
    const ggrt_format *named = ggrt_format_for_path(request->output);
    request->format = named ? named : &FORMATS[0];
    return true;
}

ggrt_exit ggrt_refuse_operand(const char *word) {
    ggrt_excerpt shown = ggrt_excerpt_of(word);
    return ggrt_complain(GGRT_EXIT_BAD_USAGE, "unexpected `%s`; %s", shown.text,
                         strchr(word, '=') ? "a parameter is given with --set"
                                           : "an input graph is given with -i, and a seed with -s");
}

static bool take_argument(ggrt_request *request, int option, const char *value) {
    switch (option) {
    case GGRT_OPTION_SEED: request->seeded = true; return take_whole(option, value, &request->seed);
    case GGRT_OPTION_COUNT:
        request->counted = true;
        return take_positive(option, value, &request->count);
    case GGRT_OPTION_JOBS:
        return (ggrt_parse_whole(value, &request->jobs) && request->jobs <= MOST_JOBS) ||
               refuse_value(option, "a whole number from 0 to 1024", value);
    case GGRT_OPTION_SET: return strchr(value, '=') || refuse_value(option, "NAME=VALUE", value);
    case GGRT_OPTION_INPUT: return take_path(option, value, &request->input);
    case GGRT_OPTION_OUTPUT: return take_path(option, value, &request->output);
    case GGRT_OPTION_FORMAT: request->format_given = true; return take_format(request, value);
    case GGRT_OPTION_EVIDENCE: request->evidence = true; return true;
    case GGRT_OPTION_LIMIT:
        request->limited = true;
        return take_whole(option, value, &request->limit);
    case GGRT_OPTION_STAGE: request->stage = value; return true;
    case GGRT_OPTION_VERBOSE: request->verbosity++; return true;
    case GGRT_OPTION_MAX_STEPS: return take_positive(option, value, &request->budget.max_steps);
    case GGRT_OPTION_MAX_MEMORY:
        return parse_size(value, &request->budget.max_memory) ||
               refuse_value(option, "a size such as 65536, 512K, 64M or 1.5G", value);
    case GGRT_OPTION_RELEASE: request->release = true; return true;
    case GGRT_OPTION_HELP: request->help = true; return true;
    case GGRT_OPERAND: ggrt_refuse_operand(value); return false;
    default: return false;
    }
}

ggrt_arguments ggrt_arguments_of_request(const ggrt_request *request) {
    return ggrt_arguments_of(request->program, request->words, ggrt_generator_options,
                             GGRT_GENERATOR_OPTION_COUNT);
}

static bool suits_format(const ggrt_request *request) {
    const ggrt_format *format = request->format;
    if (format->content == GGRT_AS_SAVE && request->count > 1)
        ggrt_complain(GGRT_EXIT_BAD_USAGE, "a save holds one graph, so it cannot go with -n");
    else if ((format->content == GGRT_AS_DOT || ggrt_shows_map(format)) && request->evidence)
        ggrt_complain(GGRT_EXIT_BAD_USAGE, "%s has no place for --evidence; use json or save",
                      format->name);
    else
        return true;
    return false;
}

bool ggrt_read_request(ggrt_request *request, const char *program, char *const *words) {
    memset(request, 0, sizeof *request);
    request->program = program;
    request->words = words;
    request->count = request->jobs = 1;
    request->output = "-";
    request->budget.reallocate = ggrt_system_reallocate;
    ggrt_arguments arguments = ggrt_arguments_of_request(request);
    for (int option; (option = ggrt_next_argument(&arguments)) != GGRT_NO_ARGUMENT;)
        if (!take_argument(request, option, arguments.value)) return false;
    return (request->format || choose_format(request)) && suits_format(request);
}

bool ggrt_settle_format(ggrt_request *request, bool has_map) {
    static const ggrt_format map_picture = {"png", NULL, GGRT_AS_MAP_PNG, false};
    const char *extension = strrchr(request->output, '.');
    if (has_map && !request->format_given && extension &&
        ggrt_equal_but_for_case(extension, ".txt"))
        take_format(request, "text");
    if (has_map && strcmp(request->format->name, map_picture.name) == 0)
        request->format = &map_picture;
    const ggrt_format *format = request->format;
    const bool holds_one =
        format->content == GGRT_AS_MAP_PNG ||
        (format->content == GGRT_AS_MAP_TILED && strcmp(request->output, "-") != 0);
    if (ggrt_shows_map(format) && !has_map)
        ggrt_complain(GGRT_EXIT_BAD_USAGE, "%s shows a map, and this grammar has no `map` block",
                      format->name);
    else if (holds_one && request->count > 1)
        ggrt_complain(GGRT_EXIT_BAD_USAGE, "a %s file holds one map, so it cannot go with -n",
                      format->name);
    else
        return suits_format(request);
    return false;
}
