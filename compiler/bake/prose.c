#include "bake/prose.h"

#include <locale.h>
#include <wctype.h>

#include "bake/records.h"
#include "core/value/utf8.h"

enum { RIGHT_QUOTE = 0x2019, ELLIPSIS = 0x2026 };

/* The user's locale must not change a verdict. */
static locale_t unicode(void) {
    static locale_t locale;
    if (!locale) locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    if (!locale) locale = newlocale(LC_CTYPE_MASK, "C", NULL);
    return locale;
}

static uint32_t take_character(const char **text) {
    uint32_t character = 0;
    *text += ggrt_utf8_decode(*text, strnlen(*text, 4), &character);
    return character;
}

static ProseWord take_word(Arena *arena, const char **text) {
    ProseWord word = {.written = *text};
    const char *next = *text;
    size_t letters = 0;
    for (; iswalnum_l(take_character(&next), unicode()); letters++) *text = next;
    word.length = (int)(*text - word.written);
    char *folded = arena_alloc(arena, 4 * letters + 1);
    word.folded = folded;
    for (next = word.written; next < *text;)
        folded += ggrt_utf8_encode(towlower_l(take_character(&next), unicode()), folded);
    return word;
}

static bool opens_speech(uint32_t character) {
    static const uint32_t marks[] = {'"', '\'', 0xA1, 0xAB, 0xBF, 0x2018, 0x201C, 0x201E};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        if (character == marks[i]) return true;
    return false;
}

Prose prose_of(Arena *arena, const char *text) {
    Prose prose = {0};
    bool opens = true, may_capitalise = true, joins = false, follows_word = false, paused = false;
    for (const char *next = text; *text; text = next) {
        const uint32_t character = take_character(&next);
        if (iswalnum_l(character, unicode())) {
            next = text;
            ProseWord word = take_word(arena, &next);
            word.opens = opens;
            word.is_joined = joins;
            word.is_name = !may_capitalise && iswupper_l(character, unicode()) &&
                           strcmp(word.folded, "i") != 0;
            VEC_PUSH(arena, prose, word);
            opens = may_capitalise = joins = paused = false;
            follows_word = true;
            continue;
        }
        opens = opens || character == ELLIPSIS || strchr(".!?\n", *text);
        may_capitalise =
            may_capitalise || opens || character == ':' || (paused && opens_speech(character));
        paused = paused || character == ',';
        joins = follows_word && (character == RIGHT_QUOTE || strchr("'-", *text));
        follows_word = false;
    }
    return prose;
}

static bool has_run_at(Prose prose, size_t start, Prose run) {
    if (start + run.count > prose.count) return false;
    for (size_t i = 0; i < run.count; i++)
        if (strcmp(prose.items[start + i].folded, run.items[i].folded) != 0) return false;
    return true;
}

typedef VEC(Prose) Runs;

/* The runs after the first may each come later in the sentence. */
static bool has_runs_at(Prose prose, size_t next, Runs runs) {
    VEC_EACH (run, runs) {
        const bool is_first = run == runs.items;
        for (;; next++) {
            if (next >= prose.count || (!is_first && prose.items[next].opens)) return false;
            if (has_run_at(prose, next, *run)) break;
            if (is_first) return false;
        }
        next += run->count;
    }
    return runs.count;
}

const char *phrase_among(Arena *arena, Prose prose, ggrt_value phrases) {
    EACH_MEMBER (phrase, phrases) {
        const Arena earlier = *arena;
        Runs runs = {0};
        for (const char *part = phrase.text; *(part += strspn(part, "*"));) {
            const size_t length = strcspn(part, "*");
            const Prose run = prose_of(arena, arena_text(arena, part, length));
            if (run.count) VEC_PUSH(arena, runs, run);
            part += length;
        }
        bool found = false;
        for (size_t i = 0; i < prose.count && !found; i++) found = has_runs_at(prose, i, runs);
        arena_rewind(arena, earlier);
        if (found) return phrase.text;
    }
    return NULL;
}

uint32_t hidden_character(const char *text) {
    static const uint32_t ranges[][2] = {{1, 9},           {11, 0x1F},       {0x7F, 0x9F},
                                         {0xAD, 0xAD},     {0x200B, 0x200B}, {0x2028, 0x202E},
                                         {0x2060, 0x2069}, {0xFEFF, 0xFEFF}, {0xE0000, 0xE007F}};
    while (*text) {
        const uint32_t character = take_character(&text);
        for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
            if (character >= ranges[i][0] && character <= ranges[i][1]) return character;
    }
    return 0;
}
