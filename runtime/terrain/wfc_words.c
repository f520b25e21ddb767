/* The trace of a collapse, and the account of one that failed. */
#include "core/value/number.h"
#include "core/value/utf8.h"
#include "terrain/wfc.h"

/* A set that would be longer ends in a count of the rest. An account may hold ten of them. */
enum { TRACED_SET_SIZE = 200, ACCOUNTED_SET_SIZE = 44 };

typedef struct wave_words {
    char text[GGRT_MAP_LINE_SIZE];
    size_t length;
} wave_words;

static void say_of_wave(wave_words *words, const char *text) {
    words->length += ggrt_utf8_copy(words->text + words->length, sizeof words->text - words->length,
                                    text, strlen(text));
}

static void say_wave_number(wave_words *words, const char *before, uint64_t number) {
    char digits[GGRT_NUMBER_SIZE];
    ggrt_format_whole(number, digits);
    say_of_wave(words, before);
    say_of_wave(words, digits);
}

/* By its first tile, from the region's corner, as a pin is placed. */
static void say_wave_cell(wave_words *words, const ggrt_wfc *wfc, uint32_t cell) {
    say_wave_number(words, "(", (uint64_t)(cell % wfc->wave->width) * wfc->stride);
    say_wave_number(words, ", ", (uint64_t)(cell / wfc->wave->width) * wfc->stride);
    say_of_wave(words, ")");
}

static void say_wave_value(wave_words *words, const ggrt_wfc *wfc, uint32_t value) {
    if (wfc->names) {
        say_of_wave(words, ggrt_bytes(wfc->names[value].name));
        if (wfc->names[value].turn)
            say_wave_number(words, "@", 90 * (uint64_t)wfc->names[value].turn);
        return;
    }
    for (uint32_t place = 0; place < wfc->span * wfc->span; place++) {
        if (place && place % wfc->span == 0) say_of_wave(words, "/");
        say_of_wave(words, wfc->draft->kinds[ggrt_kind_in_square(wfc, value, place)].glyph);
    }
}

static void say_wave_set(wave_words *words, const ggrt_wfc *wfc, const uint64_t *set, size_t size) {
    say_of_wave(words, "{");
    const size_t start = words->length;
    uint64_t more = 0;
    for (uint32_t value = 0; value < wfc->rules->count; value++) {
        if (!ggrt_has_bit(set, value)) continue;
        if (words->length - start >= size) {
            more++;
            continue;
        }
        if (words->length > start) say_of_wave(words, ", ");
        say_wave_value(words, wfc, value);
    }
    if (more) say_wave_number(words, " and ", more);
    say_of_wave(words, more ? " more}" : "}");
}

static void say_loss_cause(wave_words *words, const ggrt_wfc *wfc, uint32_t cell, uint32_t cause) {
    static const char causes[GGRT_LOSS_CAUSES + 1][24] = {" to the east",
                                                          " to the south",
                                                          " to the west",
                                                          " to the north",
                                                          "observation",
                                                          "backtracking",
                                                          "its pin",
                                                          "the border",
                                                          "a way to keep open",
                                                          "a wall to keep shut",
                                                          "earlier observations"};
    if (cause < GGRT_COMPASS) say_wave_cell(words, wfc, ggrt_wave_neighbor(wfc->wave, cell, cause));
    say_of_wave(words, causes[cause]);
}

/* The values that the trail, from `first` up to `end`, says that a cell lost to a cause. */
static bool gather_losses(const ggrt_wave *wave, size_t first, size_t end, uint32_t cell,
                          uint32_t cause, uint64_t *set) {
    bool any = false;
    memset(set, 0, wave->rules->words * sizeof *set);
    for (size_t i = first; i < end; i++) {
        const ggrt_loss *loss = &wave->trail[i];
        if (loss->cell != cell || loss->cause != cause) continue;
        set[loss->word] |= loss->bits;
        any = true;
    }
    return any;
}

void ggrt_trace_wave_start(ggrt_wfc *wfc) {
    uint64_t all[GGRT_MOST_WAVE_VALUES / 64];
    wave_words words = {"", 0};
    ggrt_include_all_values(wfc->rules, all);
    say_wave_set(&words, wfc, all, TRACED_SET_SIZE);
    if (wfc->region.room != GGRT_NO_ROOM) ggrt_map_trace(wfc->draft, "wfc in %r", wfc->region.room);
    ggrt_map_trace(wfc->draft, "wfc: %d by %d cells, each %s", (int)wfc->wave->width,
                   (int)wfc->wave->height, words.text);
}

void ggrt_trace_wave_loss(void *user, const ggrt_wave *wave, size_t first, size_t end) {
    ggrt_wfc *wfc = (ggrt_wfc *)user;
    const uint32_t cell = wave->trail[first].cell, cause = wave->trail[first].cause;
    uint64_t lost[GGRT_MOST_WAVE_VALUES / 64];
    wave_words words = {"", 0};
    gather_losses(wave, first, end, cell, cause, lost);
    say_wave_cell(&words, wfc, cell);
    say_of_wave(&words, " is ");
    say_wave_set(&words, wfc, ggrt_wave_values(wave, cell), TRACED_SET_SIZE);
    say_of_wave(&words, ": ");
    say_wave_set(&words, wfc, lost, TRACED_SET_SIZE);
    say_of_wave(&words, " removed by ");
    say_loss_cause(&words, wfc, cell, cause);
    if (cause == GGRT_LOST_TO_OBSERVATION) {
        for (uint32_t word = 0; word < wave->rules->words; word++)
            lost[word] |= ggrt_wave_values(wave, cell)[word];
        const uint32_t hundredths =
            (ggrt_entropy_of(ggrt_sum_values(wave->rules, lost)) * 100 + 32768) >> 16;
        say_wave_number(&words, ", at entropy ", hundredths / 100);
        say_wave_number(&words, hundredths % 100 < 10 ? ".0" : ".", hundredths % 100);
    }
    ggrt_map_trace(wfc->draft, cause < GGRT_COMPASS ? "    %s" : "  %s", words.text);
}

void ggrt_trace_wave_backtrack(void *user, size_t count) {
    ggrt_map_trace(((ggrt_wfc *)user)->draft, "  contradiction: backtrack over %d observation%s",
                   (int)count, count == 1 ? "" : "s");
}

static void say_contradiction(wave_words *words, const ggrt_wfc *wfc) {
    const ggrt_wave *wave = wfc->wave;
    uint64_t lost[GGRT_MOST_WAVE_VALUES / 64], untold[GGRT_MOST_WAVE_VALUES / 64];
    const char *before = " is left empty: ";
    ggrt_include_all_values(wfc->rules, untold);
    say_of_wave(words, "cell ");
    say_wave_cell(words, wfc, wave->emptied);
    /* Pins first. Last come the losses that the trail no longer holds. */
    for (uint32_t i = 1; i <= GGRT_LOSS_CAUSES + 1; i++) {
        const uint32_t cause =
            i <= GGRT_LOSS_CAUSES ? GGRT_LOSS_CAUSES - i : (uint32_t)GGRT_LOSS_CAUSES;
        bool any = gather_losses(wave, 0, wave->trail_count, wave->emptied, cause, lost);
        for (uint32_t word = 0; word < wfc->rules->words; word++) {
            if (cause == GGRT_LOSS_CAUSES) any |= (lost[word] = untold[word]) != 0;
            untold[word] &= ~lost[word];
        }
        if (!any) continue;
        say_of_wave(words, before);
        say_wave_set(words, wfc, lost, ACCOUNTED_SET_SIZE);
        say_of_wave(words, " removed by ");
        say_loss_cause(words, wfc, wave->emptied, cause);
        if (cause < GGRT_COMPASS) {
            say_of_wave(words, ", which is ");
            say_wave_set(words, wfc,
                         ggrt_wave_values(wave, ggrt_wave_neighbor(wave, wave->emptied, cause)),
                         ACCOUNTED_SET_SIZE / 2);
        }
        before = "; ";
    }
}

void ggrt_reject_wave(ggrt_wfc *wfc, ggrt_collapse_end end, uint64_t seed, int32_t attempts,
                      uint64_t backtracks) {
    wave_words words = {"", 0};
    say_of_wave(&words, end == GGRT_IMPOSSIBLE ? "has no solution" : "exhausted its budget");
    say_wave_number(&words, " (backtracks ", backtracks);
    say_wave_number(&words, ", restarts ", (uint64_t)attempts - 1);
    say_wave_number(&words, attempts > 1 ? ", attempt seeds " : ", attempt seed ", seed);
    if (attempts > 1) say_wave_number(&words, " to ", seed + (uint64_t)attempts - 1);
    say_of_wave(&words, "): ");
    say_contradiction(&words, wfc);
    if (wfc->region.room == GGRT_NO_ROOM)
        ggrt_map_fail(wfc->draft, GGRT_REJECTED, wfc->at, "wfc %s", words.text);
    else
        ggrt_map_fail(wfc->draft, GGRT_REJECTED, wfc->at, "wfc in %r %s", wfc->region.room,
                      words.text);
}
