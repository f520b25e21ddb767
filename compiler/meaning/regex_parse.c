/* The syntax of regular expressions. A function that fails returns NULL or false. */
#include <stdlib.h>
#include <string.h>

#include "core/value/utf8.h"
#include "meaning/regex_tree.h"

enum { LAST_CODE_POINT = 0x10ffff };

#define DIGITS "0123456789"
#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

typedef struct RegexParser {
    Arena *arena;
    Regex *regex;
    RegexError *error;
    size_t at;
    int nesting;
} RegexParser;

/* Refuses the text from `start` to where the parser stands. */
static RegexNode *refuse(RegexParser *parser, size_t start, const char *message) {
    *parser->error = (RegexError){message, start, parser->at - start};
    return NULL;
}

/* The same, with that text between two halves of the message. */
static RegexNode *refuse_quoting(RegexParser *parser, size_t start, const char *before,
                                 const char *after) {
    return refuse(parser, start,
                  arena_format(parser->arena, "%s `%.*s` %s", before, (int)(parser->at - start),
                               parser->regex->text + start, after));
}

static bool at_end(const RegexParser *parser) {
    return parser->at == parser->regex->length;
}

static bool sees_one_of(const RegexParser *parser, const char *bytes) {
    if (at_end(parser)) return false;
    char next = parser->regex->text[parser->at];
    return next && strchr(bytes, next);
}

static bool take_one_of(RegexParser *parser, const char *bytes) {
    bool seen = sees_one_of(parser, bytes);
    parser->at += seen;
    return seen;
}

static bool take_all_of(RegexParser *parser, const char *bytes) {
    size_t start = parser->at;
    while (sees_one_of(parser, bytes)) parser->at++;
    return parser->at > start;
}

static bool take(RegexParser *parser, const char *word) {
    size_t length = strlen(word);
    if (parser->regex->length - parser->at < length ||
        memcmp(parser->regex->text + parser->at, word, length) != 0)
        return false;
    parser->at += length;
    return true;
}

/* The text has been found to be UTF-8. */
static uint32_t take_code_point(RegexParser *parser) {
    uint32_t code_point = 0;
    parser->at += ggrt_utf8_decode(parser->regex->text + parser->at,
                                   parser->regex->length - parser->at, &code_point);
    return code_point;
}

static RegexNode *new_node(RegexParser *parser, RegexKind kind) {
    RegexNode *node = ARENA_NEW(parser->arena, RegexNode);
    node->kind = kind;
    node->size = 1;
    return node;
}

static void add_range(RegexParser *parser, RegexNode *set, uint32_t first, uint32_t last) {
    VEC_PUSH(parser->arena, set->ranges, (RegexRange){first, last});
}

/* Adds ranges that are in order and apart, or else all that they leave out. */
static void add_ranges(RegexParser *parser, RegexNode *set, const RegexRange *ranges, size_t count,
                       bool negated) {
    uint32_t gap = 0;
    for (size_t i = 0; i < count; gap = ranges[i++].last + 1) {
        if (!negated)
            add_range(parser, set, ranges[i].first, ranges[i].last);
        else if (ranges[i].first > gap)
            add_range(parser, set, gap, ranges[i].first - 1);
    }
    if (negated && gap <= LAST_CODE_POINT) add_range(parser, set, gap, LAST_CODE_POINT);
}

static int compare_ranges(const void *a, const void *b) {
    uint32_t x = ((const RegexRange *)a)->first, y = ((const RegexRange *)b)->first;
    return (x > y) - (x < y);
}

static RegexNode *finish_set(RegexParser *parser, RegexNode *set, bool negated) {
    RegexRange *ranges = set->ranges.items;
    qsort(ranges, set->ranges.count, sizeof *ranges, compare_ranges);
    size_t last = 0;
    for (size_t i = 1; i < set->ranges.count; i++) {
        if (ranges[i].first > ranges[last].last + 1)
            ranges[++last] = ranges[i];
        else if (ranges[i].last > ranges[last].last)
            ranges[last].last = ranges[i].last;
    }
    RegexNode *finished = new_node(parser, REGEX_SET);
    add_ranges(parser, finished, ranges, last + 1, negated);
    if (!finished->ranges.count) add_range(parser, finished, 1, 0);
    finished->size = finished->ranges.count;
    return finished;
}

/* Adds `\d`, `\w`, `\s` or a negation of one to the set, if that is next. */
static bool take_named_class(RegexParser *parser, RegexNode *set) {
    static const struct {
        const char *name, *negation;
        size_t count;
        RegexRange ranges[4];
    } classes[] = {
        {"\\d", "\\D", 1, {{'0', '9'}}},
        {"\\w", "\\W", 4, {{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}}},
        {"\\s", "\\S", 2, {{'\t', '\r'}, {' ', ' '}}},
    };
    for (size_t i = 0; i < sizeof classes / sizeof *classes; i++) {
        bool negated = take(parser, classes[i].negation);
        if (!negated && !take(parser, classes[i].name)) continue;
        add_ranges(parser, set, classes[i].ranges, classes[i].count, negated);
        return true;
    }
    return false;
}

static RegexNode *refuse_anchor(RegexParser *parser, size_t start) {
    return refuse_quoting(parser, start, "the anchor",
                          "is not allowed: a regular expression always matches the whole string");
}

static RegexNode *refuse_feature(RegexParser *parser, size_t start, const char *feature) {
    return refuse_quoting(parser, start, feature, "is not allowed in a regular expression");
}

/* A character that stands for itself, or an escape that stands for one. */
static bool parse_character(RegexParser *parser, bool in_class, uint32_t *code_point) {
    static const char letters[] = "nrtfv", meanings[] = "\n\r\t\f\v";
    size_t start = parser->at;
    *code_point = take_code_point(parser);
    if (*code_point != '\\') return true;
    if (at_end(parser)) return refuse(parser, start, "the regular expression ends in a backslash");
    if (take_one_of(parser, letters)) {
        *code_point = (uint32_t)meanings[strchr(letters, parser->regex->text[start + 1]) - letters];
        return true;
    }
    if (!in_class && take_one_of(parser, "AbBGzZ")) return refuse_anchor(parser, start);
    if (!in_class && take_one_of(parser, "123456789gk"))
        return refuse_feature(parser, start, "the back-reference");
    bool is_alphanumeric = sees_one_of(parser, LETTERS DIGITS);
    *code_point = take_code_point(parser);
    if (!is_alphanumeric && *code_point < 0x80) return true;
    return refuse_quoting(parser, start, "unknown escape", "in a regular expression");
}

static bool parse_class_member(RegexParser *parser, RegexNode *set) {
    size_t start = parser->at;
    if (take(parser, "[:") && take_all_of(parser, LETTERS "^") && take(parser, ":]"))
        return refuse_feature(parser, start, "the POSIX class");
    parser->at = start;
    if (take_named_class(parser, set)) return true;

    uint32_t first, last;
    if (!parse_character(parser, true, &first)) return false;
    last = first;
    if (take(parser, "-")) {
        /* A dash with no character after it is itself. */
        if (at_end(parser) || sees_one_of(parser, "]") || take_named_class(parser, set))
            add_range(parser, set, '-', '-');
        else if (!parse_character(parser, true, &last))
            return false;
    }
    if (last < first) return refuse_quoting(parser, start, "the range", "runs backwards");
    add_range(parser, set, first, last);
    return true;
}

static RegexNode *parse_class(RegexParser *parser, size_t start) {
    RegexNode *set = new_node(parser, REGEX_SET);
    bool negated = take(parser, "^");
    do {
        if (at_end(parser)) {
            parser->at = start + 1;
            return refuse(parser, start, "this `[` has no `]`");
        }
        if (!parse_class_member(parser, set)) return NULL;
    } while (!take(parser, "]"));
    return finish_set(parser, set, negated);
}

static RegexNode *parse_choice(RegexParser *parser);

static RegexNode *parse_group_name(RegexParser *parser, size_t start) {
    size_t name = parser->at;
    if (sees_one_of(parser, DIGITS) || !take_all_of(parser, LETTERS DIGITS "_") ||
        !take(parser, ">"))
        return refuse(parser, start,
                      "a named group is written `(?<name>...)`, with a name of "
                      "letters, digits and `_` that does not start with a digit");
    RegexNode *capture = new_node(parser, REGEX_CAPTURE);
    capture->group = (uint32_t)parser->regex->groups.count;
    const char *text = arena_text(parser->arena, parser->regex->text + name, parser->at - 1 - name);
    VEC_PUSH(parser->arena, parser->regex->groups, (RegexGroup){text, name});
    return capture;
}

static RegexNode *parse_group(RegexParser *parser, size_t start) {
    if (parser->nesting == REGEX_MAX_NESTING)
        return refuse(parser, start, "the regular expression passes the limit of nesting 1,000");
    if (take(parser, "?=") || take(parser, "?!") || take(parser, "?<=") || take(parser, "?<!"))
        return refuse_feature(parser, start, "the look-around");
    if (take(parser, "?P=")) return refuse_feature(parser, start, "the back-reference");
    RegexNode *capture = NULL;
    if (take(parser, "?<")) {
        capture = parse_group_name(parser, start);
        if (!capture) return NULL;
    } else if (!take(parser, "?:") && take(parser, "?")) {
        take_code_point(parser);
        return refuse_quoting(parser, start, "the group",
                              "is unknown: a group is `(...)`, `(?:...)` or `(?<name>...)`");
    }

    parser->nesting++;
    RegexNode *body = parse_choice(parser);
    parser->nesting--;
    if (!body) return NULL;
    if (!take(parser, ")")) {
        parser->at = start + 1;
        return refuse(parser, start, "this `(` has no `)`");
    }
    if (!capture) return body;
    VEC_PUSH(parser->arena, capture->parts, body);
    capture->can_be_empty = body->can_be_empty;
    capture->size = body->size + 2;
    return capture;
}

/* Takes a repeat's sign, or braces that look like a count. Other braces are themselves. */
static bool take_quantifier(RegexParser *parser) {
    size_t start = parser->at;
    if (take_one_of(parser, "*+?")) return true;
    if (take(parser, "{")) {
        take_all_of(parser, ", ");
        if (sees_one_of(parser, DIGITS) && take_all_of(parser, DIGITS ", ") && take(parser, "}"))
            return true;
    }
    parser->at = start;
    return false;
}

static RegexNode *parse_atom(RegexParser *parser) {
    size_t start = parser->at;
    if (take(parser, "(")) return parse_group(parser, start);
    if (take(parser, "[")) return parse_class(parser, start);
    if (take_one_of(parser, "^$")) return refuse_anchor(parser, start);
    if (take_quantifier(parser))
        return refuse_quoting(parser, start, "the repeat", "has nothing before it to repeat");
    RegexNode *set = new_node(parser, REGEX_SET);
    if (take(parser, ".")) {
        add_range(parser, set, 0, LAST_CODE_POINT);
    } else if (!take_named_class(parser, set)) {
        uint32_t code_point;
        if (!parse_character(parser, false, &code_point)) return NULL;
        add_range(parser, set, code_point, code_point);
    }
    set->size = set->ranges.count;
    return set;
}

/* Stops growing once it is past any count that could be expanded. */
static uint32_t take_count(RegexParser *parser) {
    uint32_t count = 0;
    for (; sees_one_of(parser, DIGITS); parser->at++)
        if (count <= REGEX_MAX_SIZE)
            count = count * 10 + (uint32_t)(parser->regex->text[parser->at] - '0');
    return count;
}

/* Reads the quantifier that has just been taken, from `start`. */
static RegexNode *parse_bounds(RegexParser *parser, size_t start) {
    RegexNode *repeat = new_node(parser, REGEX_REPEAT);
    char sign = parser->regex->text[start];
    repeat->least = sign == '+';
    repeat->most = sign == '?' ? 1 : REGEX_UNBOUNDED;
    if (sign != '{') return repeat;

    size_t end = parser->at;
    parser->at = start + 1;
    bool has_least = sees_one_of(parser, DIGITS);
    repeat->least = take_count(parser);
    if (!take(parser, ","))
        repeat->most = repeat->least;
    else if (sees_one_of(parser, DIGITS))
        repeat->most = take_count(parser);
    bool is_whole = take(parser, "}");
    parser->at = end;
    if (!has_least || !is_whole)
        return refuse(parser, start, "a count is written `{n}`, `{n,}` or `{n,m}`, with no spaces");
    if (repeat->least > REGEX_MAX_SIZE) return refuse(parser, start, REGEX_TOO_LARGE);
    if (repeat->most < repeat->least)
        return refuse_quoting(parser, start, "the count", "runs backwards");
    return repeat;
}

static RegexNode *parse_repeat(RegexParser *parser) {
    size_t atom_start = parser->at, first_group = parser->regex->groups.count;
    RegexNode *body = parse_atom(parser);
    size_t start = parser->at;
    if (!body || !take_quantifier(parser)) return body;
    RegexNode *repeat = parse_bounds(parser, start);
    if (!repeat) return NULL;
    repeat->lazy = take(parser, "?");

    if (body->can_be_empty && parser->regex->groups.count > first_group)
        return refuse(
            parser, atom_start,
            arena_format(parser->arena,
                         "the named group `%s` is inside a repeat whose body can be empty",
                         parser->regex->groups.items[first_group].name));
    size_t second = parser->at;
    if (take_quantifier(parser))
        return refuse(parser, second,
                      "a repeat cannot follow a repeat: put the first in `(?:...)`");

    VEC_PUSH(parser->arena, repeat->parts, body);
    repeat->can_be_empty = body->can_be_empty || !repeat->least;
    uint32_t copies = repeat->most == REGEX_UNBOUNDED ? repeat->least : repeat->most;
    repeat->size = body->size * (copies ? copies : 1);
    return repeat->size > REGEX_MAX_SIZE ? refuse(parser, start, REGEX_TOO_LARGE) : repeat;
}

/* Adds a part, which began at `start`, to a sequence or a choice. */
static bool add_part(RegexParser *parser, RegexNode *whole, RegexNode *part, size_t start) {
    whole->size = (whole->parts.count ? whole->size : 0) + part->size;
    VEC_PUSH(parser->arena, whole->parts, part);
    return whole->size <= REGEX_MAX_SIZE || refuse(parser, start, REGEX_TOO_LARGE);
}

static RegexNode *parse_sequence(RegexParser *parser) {
    RegexNode *sequence = new_node(parser, REGEX_SEQUENCE);
    sequence->can_be_empty = true;
    while (!at_end(parser) && !sees_one_of(parser, "|)")) {
        size_t start = parser->at;
        RegexNode *part = parse_repeat(parser);
        if (!part || !add_part(parser, sequence, part, start)) return NULL;
        sequence->can_be_empty &= part->can_be_empty;
    }
    return sequence->parts.count == 1 ? sequence->parts.items[0] : sequence;
}

static RegexNode *parse_choice(RegexParser *parser) {
    RegexNode *choice = new_node(parser, REGEX_CHOICE);
    do {
        size_t start = parser->at;
        RegexNode *part = parse_sequence(parser);
        if (!part || !add_part(parser, choice, part, start)) return NULL;
        choice->can_be_empty |= part->can_be_empty;
    } while (take(parser, "|"));
    return choice->parts.count == 1 ? choice->parts.items[0] : choice;
}

const RegexNode *regex_parse(Arena *arena, Regex *regex, RegexError *error) {
    RegexParser parser = {arena, regex, error, 0, 0};
    size_t valid = ggrt_utf8_valid(regex->text, regex->length);
    if (valid < regex->length) {
        parser.at = valid + 1;
        return refuse(&parser, valid, "the regular expression is not valid UTF-8");
    }
    const RegexNode *tree = parse_choice(&parser);
    if (tree && take(&parser, ")")) return refuse(&parser, parser.at - 1, "this `)` has no `(`");
    return tree;
}
