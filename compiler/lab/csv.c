/* measures.csv, as RFC 4180 has it but for its line ends. */
#include <math.h>

#include "core/value/number.h"
#include "lab/survey.h"

#define FIXED_HEADINGS "seed,variant,partition,outcome,attempts,repairs,fallback,memory"

/* A spreadsheet would take some texts for formulas, but not after an apostrophe. */
void add_csv_text(Out *out, const char *text) {
    const bool is_formula = *text && strchr("=+-@\t\r", *text), quoted = strpbrk(text, ",\"\r\n");
    OUT(out, ",", quoted ? "\"" : "", is_formula ? "'" : "");
    for (; *text; text++) out_repeat(out, *text, *text == '"' ? 2 : 1);
    if (quoted) out_byte(out, '"');
}

static void add_csv_count(Out *out, uint64_t count) {
    char digits[GGRT_NUMBER_SIZE];
    if (out->length) out_byte(out, ',');
    out_bytes(out, digits, ggrt_format_whole(count, digits));
}

void write_csv_heading(const Study *study, FILE *file) {
    fputs(FIXED_HEADINGS, file);
    VEC_EACH (name, study->columns) {
        const bool taken =
            strstr("," FIXED_HEADINGS ",", arena_format(study->arena, ",%s,", *name));
        Out out = {.arena = study->arena};
        add_csv_text(&out, taken ? arena_format(study->arena, "measure.%s", *name) : *name);
        fputs(out_text(&out), file);
    }
    fputc('\n', file);
}

void write_csv_line(RowReader *row, FILE *file) {
    const Trial *trial = &row->trial;
    const LabGrammar *grammar = row->variant->grammar;
    Out out = {.arena = &row->scratch};
    add_csv_count(&out, trial->seed);
    add_csv_text(&out, row->variant->name);
    add_csv_text(&out, row->study->corpus.partitions.items[row->place.partition]);
    add_csv_text(&out, trial->outcome == TRIAL_ADMITTED ? "admitted" : trial->failure);
    add_csv_count(&out, trial->retries + 1);
    add_csv_count(&out, trial->repairs);
    add_csv_count(&out, trial->fell_back);
    add_csv_count(&out, trial->bytes);
    size_t *own = ARENA_ARRAY(&row->scratch, size_t, row->study->columns.count); /* from 1 */
    for (size_t i = 0; i < grammar->columns.count; i++)
        own[grammar->columns.items[i].in_study] = i + 1;
    for (size_t i = 0; i < row->study->columns.count; i++) {
        const char *text = own[i] ? trial->texts[own[i] - 1] : "";
        add_csv_text(&out, text ? text : "");
        if (!text && !isnan(trial->numbers[own[i] - 1]))
            out_number(&out, trial->numbers[own[i] - 1]);
    }
    out_byte(&out, '\n');
    fwrite(out.bytes, 1, out.length, file);
}
