#include "import/script_scanner.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/value/number.h"
#include "core/value/utf8.h"
#include "import/spelling.h"

static const char *next_text(const Scanner *scanner) {
    return scanner->source->text + scanner->at;
}

void scan_past(Scanner *scanner, size_t length) {
    if (scanner->error.message) return;
    scanner->end = scanner->at += (uint32_t)length;
    for (;;) {
        const char *text = next_text(scanner), *after = text + strspn(text, " \t\r\n\f\v");
        if (begins_with(after, "//")) after += strcspn(after, "\r\n");
        if (begins_with(after, "/*") && strstr(after + 2, "*/"))
            after = strstr(after + 2, "*/") + 2;
        if (after == text) return;
        scanner->at += (uint32_t)(after - text);
    }
}

Script *scan_error(Scanner *scanner, const char *format, ...) {
    if (!scanner->error.message) {
        va_list arguments;
        va_start(arguments, format);
        scanner->error = (ScriptError){{scanner->source, scanner->at, scanner->at},
                                       arena_vformat(scanner->arena, format, arguments)};
        va_end(arguments);
    }
    scanner->at = scanner->source->length;
    return scan_node(scanner, SCRIPT_NAME, scanner->end, "undefined");
}

static size_t word_length(const char *text) {
    size_t length = 0;
    while (is_word_byte(text[length]) || text[length] == '$') length++;
    return length;
}

static size_t token_length(const char *text) {
    static const char *const LONG[] = {
        "===", "!==", "...", ">>>", "=>", "==", "!=", "<=", ">=", "&&", "||",
        "??",  "**",  "++",  "--",  "+=", "-=", "*=", "/=", "<<", ">>"};
    if (word_length(text) || !*text) return word_length(text);
    if (begins_with(text, "?.") && !isdigit((unsigned char)text[2])) return 2;
    if (strchr("=!.<>&|?*+-/", *text))
        for (size_t i = 0; i < sizeof LONG / sizeof *LONG; i++)
            if (begins_with(text, LONG[i])) return strlen(LONG[i]);
    uint32_t code_point;
    return ggrt_utf8_decode(text, strnlen(text, 4), &code_point);
}

Script *scan_unexpected(Scanner *scanner, const char *expected) {
    const char *text = next_text(scanner);
    if (scanner->at == scanner->source->length)
        return scan_error(scanner, "expected %s, but the text ends", expected);
    if (!*text) return scan_error(scanner, "expected %s, not a zero byte", expected);
    return scan_error(scanner, "expected %s, not `%.*s`", expected, (int)token_length(text), text);
}

bool scan_sees(const Scanner *scanner, const char *token) {
    const char *text = next_text(scanner);
    return *text == *token && begins_with(text, token) && token_length(text) == strlen(token);
}

bool scan_takes(Scanner *scanner, const char *token) {
    if (!scan_sees(scanner, token)) return false;
    scan_past(scanner, strlen(token));
    return true;
}

void scan_expect(Scanner *scanner, const char *token) {
    if (!scan_takes(scanner, token))
        scan_unexpected(scanner, arena_format(scanner->arena, "`%s`", token));
}

Script *scan_node(Scanner *scanner, ScriptKind kind, uint32_t begin, const char *text) {
    Script *node = ARENA_NEW(scanner->arena, Script);
    const uint32_t end = scanner->end > begin ? scanner->end : begin;
    *node = (Script){.kind = kind, .span = {scanner->source, begin, end}, .text = text};
    return node;
}

static Script *take_node(Scanner *scanner, ScriptKind kind, size_t length, const char *text) {
    const uint32_t begin = scanner->at;
    scan_past(scanner, length);
    return scan_node(scanner, kind, begin, text);
}

Script *scan_word(Scanner *scanner) {
    const char *text = next_text(scanner);
    const size_t length = word_length(text);
    if (!length || isdigit((unsigned char)*text)) return NULL;
    return take_node(scanner, SCRIPT_NAME, length, arena_text(scanner->arena, text, length));
}

Script *scan_number(Scanner *scanner) {
    const char *text = next_text(scanner);
    if (!isdigit((unsigned char)text[*text == '.'])) return NULL;
    char *end, spelled[GGRT_NUMBER_SIZE];
    const double value = strtod(text, &end);
    if (word_length(end) || (text[0] == '0' && isdigit((unsigned char)text[1])))
        return scan_error(scanner, "this is not a decimal number");
    if (!isfinite(value)) return scan_error(scanner, "the number is too large");
    const size_t length = ggrt_format_number(value, spelled);
    Script *number = take_node(scanner, SCRIPT_NUMBER, (size_t)(end - text),
                               arena_text(scanner->arena, spelled, length));
    number->number = value;
    return number;
}

/* Reads what follows a backslash. Returns 0 if it stands for no character that text may hold. */
static uint32_t read_escape(const char **text) {
    static const char LETTERS[] = "bfnrtv", MEANINGS[] = "\b\f\n\r\t\v";
    uint32_t code_point = 0;
    if (**text == 'u' || **text == 'x') return read_coded_character(text);
    if (!**text || strchr("0123456789\r\n", **text)) return 0;
    if (strchr(LETTERS, **text)) return (uint32_t)MEANINGS[strchr(LETTERS, *(*text)++) - LETTERS];
    *text += ggrt_utf8_decode(*text, strnlen(*text, 4), &code_point);
    return code_point;
}

/* The text after the next byte, up to and including `closer` or, in a template, `${`. */
static Script *scan_quoted(Scanner *scanner, char closer) {
    const char *start = next_text(scanner), *text = start + 1;
    Out bytes = {.arena = scanner->arena};
    while (*text != closer && !(closer == '`' && begins_with(text, "${"))) {
        if (!*text || (closer != '`' && (*text == '\n' || *text == '\r')))
            return scan_error(scanner, "this string is not closed on its line");
        if (*text++ != '\\') {
            out_byte(&bytes, text[-1]);
            continue;
        }
        const uint32_t backslash = (uint32_t)(text - 1 - start), code_point = read_escape(&text);
        if (!code_point) {
            scanner->at += backslash;
            return scan_error(scanner, "this escape stands for no character that text may hold");
        }
        char encoded[4];
        for (size_t i = 0, size = ggrt_utf8_encode(code_point, encoded); i < size; i++)
            out_byte(&bytes, encoded[i]);
    }
    return take_node(scanner, SCRIPT_STRING, (size_t)(text - start) + (*text == closer ? 1 : 2),
                     out_text(&bytes));
}

Script *scan_string(Scanner *scanner) {
    const char quote = *next_text(scanner);
    return quote == '"' || quote == '\'' ? scan_quoted(scanner, quote) : NULL;
}

Script *scan_template_piece(Scanner *scanner, bool *is_last) {
    Script *piece = scan_quoted(scanner, '`');
    *is_last = scanner->error.message || scanner->source->text[scanner->end - 1] == '`';
    return piece;
}

Script *scan_regex(Scanner *scanner) {
    const char *text = next_text(scanner);
    if (*text != '/') return NULL;
    size_t length = 1;
    for (bool in_class = false; in_class || text[length] != '/'; length++) {
        if (text[length] == '[' || text[length] == ']') in_class = text[length] == '[';
        length += text[length] == '\\';
        if (!text[length]) return scan_error(scanner, "this regular expression is not closed");
    }
    if (word_length(text + length + 1))
        return scan_error(scanner, "the flags of a regular expression are not translated");
    return take_node(scanner, SCRIPT_REGEX, length + 1,
                     arena_text(scanner->arena, text + 1, length - 1));
}
