/* A strict reader of JSON (RFC 8259).
 *
 * It does not recurse: the members of the open lists and records wait on the scratch stack. Each
 * function returns `none`, or false, if it fails. */
#include "core/value/json.h"
#include "core/value/number.h"
#include "core/value/object.h"
#include "core/value/utf8.h"
#include "ggrt/operations.h"

enum { LONGEST_SHARED_STRING = 24 };

ggrt_json_reader ggrt_json_open(ggrt_context *run, const char *text, size_t length) {
    size_t mark = length >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    if (!length) text = "";
    ggrt_json_reader reader = {run, text + mark, text + mark, text + length, NULL, {NULL}};
    return reader;
}

int ggrt_json_peek(ggrt_json_reader *reader) {
    for (; reader->next < reader->end; reader->next++) {
        unsigned char byte = (unsigned char)*reader->next;
        if (byte > ' ' || (byte != ' ' && byte != '\n' && byte != '\r' && byte != '\t'))
            return byte;
    }
    return -1;
}

static ggrt_value refuse_json(ggrt_json_reader *reader, const char *spot, const char *error) {
    reader->next = spot;
    reader->error = error;
    return ggrt_none();
}

static bool json_has(const ggrt_json_reader *reader, const char *spot, const char *word) {
    size_t length = strlen(word);
    return (size_t)(reader->end - spot) >= length && memcmp(spot, word, length) == 0;
}

static bool is_utf16(const ggrt_json_reader *reader) {
    const char *text = reader->start;
    return json_has(reader, text, "\xff\xfe") || json_has(reader, text, "\xfe\xff") ||
           (reader->end - text >= 2 && !text[0] != !text[1]);
}

const char *ggrt_json_slip(const ggrt_json_reader *reader, const char *otherwise) {
    const char *spot = reader->next;
    if (spot == reader->end) return "the text ends too early";
    if (is_utf16(reader)) return "the text is UTF-16; save it as UTF-8";
    if (json_has(reader, spot, "//") || json_has(reader, spot, "/*")) return "JSON has no comments";
    if (*spot == '\'') return "a JSON string needs double quotes";
    if (json_has(reader, spot, "\xe2\x80\x9c")) return "a JSON string needs straight quotes";
    if (json_has(reader, spot, "\xc2\xa0")) return "this is a no-break space; use a plain one";
    if (json_has(reader, spot, "```")) return "a Markdown fence is no part of JSON";
    if (json_has(reader, spot, "NaN") || json_has(reader, spot, "Infinity"))
        return "JSON has no NaN or Infinity";
    return otherwise;
}

static ggrt_value refuse_token(ggrt_json_reader *reader, const char *expected) {
    return refuse_json(reader, reader->next, ggrt_json_slip(reader, expected));
}

/* The code unit of the `\uXXXX` at `spot`, or -1. */
static int32_t json_code_unit(const ggrt_json_reader *reader, const char *spot) {
    if (reader->end - spot < 6 || spot[0] != '\\' || spot[1] != 'u') return -1;
    int32_t unit = 0;
    for (int i = 2; i < 6; i++) {
        int letter = spot[i] | 0x20;
        if (spot[i] >= '0' && spot[i] <= '9')
            unit = unit * 16 + (spot[i] - '0');
        else if (letter >= 'a' && letter <= 'f')
            unit = unit * 16 + (letter - 'a' + 10);
        else
            return -1;
    }
    return unit;
}

/* Reads the escape at `spot`. Returns its length, or 0. */
static size_t read_escape(ggrt_json_reader *reader, const char *spot, uint32_t *code_point) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    int after = reader->end - spot > 1 ? (unsigned char)spot[1] : 0;
    const char *letter = (const char *)memchr(letters, after, sizeof letters - 1);
    if (letter) {
        *code_point = (unsigned char)meanings[letter - letters];
        return 2;
    }
    int32_t unit = json_code_unit(reader, spot);
    if (unit < 0) {
        refuse_json(reader, spot,
                    after == 'u' ? "`\\u` needs four hexadecimal digits"
                                 : "unknown escape in a string; a backslash is written `\\\\`");
        return 0;
    }
    *code_point = (uint32_t)unit;
    if (unit < 0xd800 || unit > 0xdfff) return 6;
    int32_t second = json_code_unit(reader, spot + 6);
    if (unit > 0xdbff || second < 0xdc00 || second > 0xdfff) {
        refuse_json(reader, spot, "a lone surrogate is not a character");
        return 0;
    }
    *code_point = (uint32_t)(0x10000 + ((unit - 0xd800) << 10) + (second - 0xdc00));
    return 12;
}

/* Reads a character of a string, other than plain ASCII. Returns its length, or 0. */
static size_t read_character(ggrt_json_reader *reader, const char *spot, uint32_t *code_point) {
    if (*spot == '\\') return read_escape(reader, spot, code_point);
    if ((unsigned char)*spot < 0x20) {
        refuse_json(reader, spot,
                    *spot == '\n' || *spot == '\r'
                        ? "a string is not closed on its line"
                        : "a control character in a string must be escaped");
        return 0;
    }
    size_t size = ggrt_utf8_decode(spot, (size_t)(reader->end - spot), code_point);
    if (!size) refuse_json(reader, spot, "the text is not valid UTF-8");
    return size;
}

/* For text that has been checked, and stands for `length` bytes. */
static ggrt_value unescape_string(ggrt_json_reader *reader, const char *next, size_t length) {
    ggrt_object *string = ggrt_draft(reader->run, GGRT_STRING, length, 0);
    if (!string) return ggrt_none();
    for (char *out = ggrt_draft_bytes(string), *end = out + length; out < end;) {
        if (*next == '\\') {
            uint32_t code_point = 0;
            next += read_escape(reader, next, &code_point);
            out += ggrt_utf8_encode(code_point, out);
        } else {
            *out++ = *next++;
        }
    }
    return ggrt_seal_string(reader->run, string, 0);
}

static ggrt_value share_string(ggrt_json_reader *reader, const char *bytes, size_t length) {
    uint32_t hash = 0;
    for (size_t i = 0; i < length; i++) hash = hash * 31 + (unsigned char)bytes[i];
    const ggrt_object **recent = &reader->recent[(hash * 0x9e3779b1U >> 16) % GGRT_RECENT_STRINGS];
    if (*recent && (*recent)->length == length && memcmp(ggrt_bytes(*recent), bytes, length) == 0)
        return ggrt_object_value(GGRT_STRING, *recent);
    ggrt_value string = ggrt_make_string(reader->run, bytes, length, 0);
    *recent = string.as.object;
    return string;
}

static ggrt_value read_string(ggrt_json_reader *reader, bool shared) {
    const char *quote = reader->next, *first = quote + 1, *next = first;
    size_t saved = 0; /* every escape is longer than what it stands for */
    while (next < reader->end && *next != '"') {
        unsigned char byte = (unsigned char)*next;
        if (GGRT_LIKELY(byte >= 0x20 && byte < 0x80 && byte != '\\')) {
            next++;
            continue;
        }
        uint32_t code_point;
        char encoded[4];
        size_t size = read_character(reader, next, &code_point);
        if (!size) return ggrt_none();
        if (byte == '\\') saved += size - ggrt_utf8_encode(code_point, encoded);
        next += size;
    }
    if (next == reader->end) return refuse_json(reader, quote, "a string is not closed");
    size_t length = (size_t)(next - first) - saved;
    ggrt_value string = saved ? unescape_string(reader, first, length)
                        : shared && length <= LONGEST_SHARED_STRING
                            ? share_string(reader, first, length)
                            : ggrt_make_string(reader->run, first, length, 0);
    if (string.kind != GGRT_NONE) reader->next = next + 1;
    return string;
}

static ggrt_value read_number(ggrt_json_reader *reader) {
    const char *spot = reader->next;
    double number = 0;
    size_t size = ggrt_parse_number(spot, (size_t)(reader->end - spot), &number);
    int after = spot + size < reader->end ? spot[size] : 0;
    if (after >= '0' && after <= '9')
        return refuse_json(reader, spot, "a JSON number has no leading zero");
    if (!size || after == '.' || after == 'e' || after == 'E')
        return refuse_json(reader, spot, "this is not a JSON number");
    if (!ggrt_is_finite(number)) return refuse_json(reader, spot, "the number is too large");
    reader->next += size;
    return ggrt_number(number);
}

static ggrt_value read_scalar(ggrt_json_reader *reader, int first, bool shared) {
    if (first == '"') return read_string(reader, shared);
    if (first == '-' || (first >= '0' && first <= '9')) return read_number(reader);
    const char *word = first == 't' ? "true" : first == 'f' ? "false" : "null";
    if (!json_has(reader, reader->next, word)) return refuse_token(reader, "expected a value");
    reader->next += strlen(word);
    return first == 'n' ? ggrt_object_value(GGRT_NULL, NULL) : ggrt_bool(first == 't');
}

static bool keep_member(ggrt_json_reader *reader, ggrt_value member) {
    ggrt_push(reader->run, member, 0);
    return member.kind != GGRT_NONE && !ggrt_failed(reader->run);
}

/* Takes one byte if it is next; otherwise fails with `expected`. */
static bool expect_byte(ggrt_json_reader *reader, char byte, const char *expected) {
    if (ggrt_json_peek(reader) != byte) {
        refuse_token(reader, expected);
        return false;
    }
    reader->next++;
    return true;
}

static bool read_key(ggrt_json_reader *reader) {
    ggrt_value key = ggrt_json_peek(reader) == '"'
                         ? read_string(reader, true)
                         : refuse_token(reader, "expected a key in double quotes");
    return keep_member(reader, key) && expect_byte(reader, ':', "expected `:` after the key");
}

typedef struct ggrt_json_level {
    size_t base; /* of its members on the stack */
    char closer;
} ggrt_json_level;

/* Reads up to the value of a member, for a list or record that does not end here. */
static bool begin_member(ggrt_json_reader *reader, const ggrt_json_level *level) {
    size_t count = reader->run->scratch.stack_count - level->base;
    bool is_list = level->closer == ']';
    if (count > GGRT_MAX_WRITTEN / 2) {
        refuse_json(reader, reader->next, ggrt_too_large);
        return false;
    }
    if (count) {
        const char *comma = reader->next;
        if (!expect_byte(reader, ',', is_list ? "expected `,` or `]`" : "expected `,` or `}`"))
            return false;
        if (ggrt_json_peek(reader) == level->closer) {
            refuse_json(reader, comma, "JSON allows no trailing comma");
            return false;
        }
    }
    return is_list || read_key(reader);
}

static ggrt_value read_nested(ggrt_json_reader *reader, size_t most_holders) {
    ggrt_context *run = reader->run;
    ggrt_json_level levels[GGRT_MOST_HOLDERS + GGRT_MAX_DEPTH];
    size_t depth = 0, holders = 0; /* the outermost of the open levels are holders */
    for (;;) {
        int first = ggrt_json_peek(reader);
        if (first == '[' || first == '{') {
            if (depth - holders == GGRT_MAX_DEPTH)
                return refuse_json(reader, reader->next, ggrt_too_deep);
            if (first == '{' && depth == holders && holders < most_holders) holders++;
            levels[depth].base = run->scratch.stack_count;
            levels[depth++].closer = first == '[' ? ']' : '}';
            reader->next++;
        } else {
            ggrt_value scalar = read_scalar(reader, first, depth > 0);
            if (!depth) return scalar;
            if (!keep_member(reader, scalar)) return ggrt_none();
        }
        while (ggrt_json_peek(reader) == levels[depth - 1].closer) {
            const ggrt_json_level *level = &levels[--depth];
            ggrt_value closed = depth < holders        ? ggrt_pop_holder(run, level->base)
                                : level->closer == ']' ? ggrt_pop_list(run, level->base, 0)
                                                       : ggrt_pop_record(run, level->base, 0);
            if (depth < holders) holders--;
            reader->next++;
            if (!depth) return closed;
            if (!keep_member(reader, closed)) return ggrt_none();
        }
        if (!begin_member(reader, &levels[depth - 1])) return ggrt_none();
    }
}

bool ggrt_json_read_holder(ggrt_json_reader *reader, size_t levels, ggrt_value *value) {
    ggrt_context *run = reader->run;
    size_t base = run->scratch.stack_count;
    bool failed_before = ggrt_failed(run);
    int first = ggrt_json_peek(reader);
    const char *spot = reader->next;
    *value = first == '"' ? read_string(reader, false) : read_nested(reader, levels);
    if (value->kind != GGRT_NONE) return true;

    run->scratch.stack_count = base;
    /* A value that is too large is the text's failing, not the run's. */
    if (!failed_before && ggrt_failed(run) && run->problem.cause == ggrt_too_large) {
        run->problem.status = GGRT_OK;
        reader->error = ggrt_too_large;
    }
    if (reader->error == ggrt_too_large) reader->next = spot;
    return false;
}

bool ggrt_json_read(ggrt_json_reader *reader, ggrt_value *value) {
    return ggrt_json_read_holder(reader, 0, value);
}

bool ggrt_json_read_all(ggrt_json_reader *reader, ggrt_value *value) {
    if (!ggrt_json_read(reader, value)) return false;
    if (ggrt_json_peek(reader) < 0) return true;
    refuse_token(reader, "unexpected text after the value");
    return false;
}

void ggrt_json_locate(const ggrt_json_reader *reader, const char *spot, size_t *line,
                      size_t *column) {
    const char *line_start = reader->start;
    *line = 1;
    for (const char *next = reader->start; next < spot; next++) {
        if (*next != '\n') continue;
        ++*line;
        line_start = next + 1;
    }
    *column = 1 + ggrt_utf8_count(line_start, (size_t)(spot - line_start));
}
