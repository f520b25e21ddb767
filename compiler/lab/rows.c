/* A row is the length of its body and a checksum, in 4 and 8 bytes from the lowest, then the body.
 */
#include "lab/rows.h"

#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/graph_digest.h"

enum { LENGTH_BYTES = 4, HEAD_BYTES = 12, LONG_ROW = 1 << 16 };

/* The low bits of what begins a measure. A small whole number lies above them. */
enum { HAS_WHOLE = 1, HAS_DOUBLE = 2, HAS_TEXT = 4, FORM_BITS = 3 };

uint64_t shard_start(const Study *study, uint64_t shard, uint64_t shards) {
    const uint64_t total = study->corpus.count * study->variants.count, before = shard - 1;
    return total / shards * before + (before < total % shards ? before : total % shards);
}

RowPlace place_of_row(const Study *study, uint64_t index) {
    const uint64_t in_corpus = index % study->corpus.count;
    const SeedRange *range = range_of_seed(&study->corpus, in_corpus);
    return (RowPlace){(size_t)(index / study->corpus.count), range->partition,
                      range->first + (in_corpus - range->before)};
}

static uint64_t row_checksum(uint64_t index, const char *body, size_t length) {
    return ggrt_mix(ggrt_hash_bytes(body, length), index);
}

/* ---- Writing -------------------------------------------------------------------------------- */

static void put_varying(Out *out, uint64_t number) {
    for (; number >= 0x80; number >>= 7) out_byte(out, (char)(number | 0x80));
    out_byte(out, (char)number);
}

static void store_fixed(char *bytes, uint64_t number, size_t size) {
    for (size_t i = 0; i < size; i++) bytes[i] = (char)(number >> 8 * i);
}

static void put_fixed(Out *out, uint64_t number) {
    char bytes[sizeof number];
    store_fixed(bytes, number, sizeof bytes);
    out_bytes(out, bytes, sizeof bytes);
}

static void put_row_text(Out *out, const char *text) {
    out_bytes(out, text, strlen(text) + 1);
}

static void put_measure(Out *out, double number, const char *text) {
    const bool whole = number >= 0 && number < 0x1p53 && number == (double)(uint64_t)number;
    uint64_t form = whole           ? (uint64_t)number << FORM_BITS | HAS_WHOLE
                    : isnan(number) ? 0
                                    : HAS_DOUBLE;
    put_varying(out, text ? form | HAS_TEXT : form);
    if (form == HAS_DOUBLE) {
        memcpy(&form, &number, sizeof form);
        put_fixed(out, form);
    }
    if (text) put_row_text(out, text);
}

static void put_trial(Out *out, const LabGrammar *grammar, const Trial *trial) {
    const uint64_t counts[] = {trial->outcome,   trial->retries,     trial->repairs, trial->steps,
                               trial->fell_back, trial->nanoseconds, trial->bytes};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) put_varying(out, counts[i]);
    for (size_t i = 0; i < grammar->rules.count; i++) put_varying(out, trial->firings[i]);
    for (size_t i = 0; i < grammar->columns.count; i++)
        put_measure(out, trial->numbers[i], trial->texts[i]);
    for (Likeness k = 0; k < LIKENESSES; k++) {
        put_fixed(out, trial->hashes.invariant.of[k]);
        put_fixed(out, trial->hashes.exact.of[k]);
    }
    put_row_text(out, trial->failure);
    put_row_text(out, trial->message);
}

static void write_row(void *user, Worker *worker, uint64_t item) {
    const uint64_t index = *(const uint64_t *)user + item;
    const RowPlace place = place_of_row(worker->study, index);
    const Variant *variant = worker->study->variants.items[place.variant];
    Out *out = &worker->out;
    out_repeat(out, 0, HEAD_BYTES);
    const size_t start = out->length;
    put_trial(
        out, variant->grammar,
        run_trial(worker, variant, NULL, place.seed, WITH_FIRINGS | WITH_HASHES | WITH_COSTS));
    char *body = out->bytes + start, *head = body - HEAD_BYTES;
    store_fixed(head, out->length - start, LENGTH_BYTES);
    store_fixed(head + LENGTH_BYTES, row_checksum(index, body, out->length - start), sizeof index);
}

ggrt_exit complete_rows(Lab *lab) {
    RowReader reader = open_rows(&lab->study, lab->folder, lab->shard, lab->shards);
    const uint64_t first = reader.next;
    while (read_row(&reader)) continue;
    if (close_rows(&reader) && reader.offset) return GGRT_EXIT_DONE;
    if (reader.offset && !lab->pool.quiet)
        fprintf(stderr, "resuming after %" PRIu64 " of %" PRIu64 " seeds\n", reader.next - first,
                reader.end - first);
    ggrt_output output = {.name = reader.path,
                          .descriptor = open(reader.path, O_WRONLY | O_CREAT | O_APPEND, 0666)};
    const bool written =
        output.descriptor < 0 || ftruncate(output.descriptor, (off_t)reader.offset) != 0
            ? !complain_of_file("write", reader.path)
            : pool_write(&lab->pool, "seeds", reader.end - reader.next, write_row, &reader.next,
                         &output) &&
                  ggrt_output_close(&output);
    ggrt_output_release(&output);
    return written ? GGRT_EXIT_DONE : GGRT_EXIT_FAULT;
}

/* ---- Reading -------------------------------------------------------------------------------- */

/* Past its end, a body reads as zeros. */
typedef struct RowBody {
    const char *next, *end;
} RowBody;

static uint8_t take_row_byte(RowBody *body) {
    return body->next < body->end ? (uint8_t)*body->next++ : 0;
}

static uint64_t take_varying(RowBody *body) {
    uint64_t number = 0, byte = 0x80;
    for (unsigned shift = 0; byte & 0x80 && shift < 64; shift += 7)
        number |= ((byte = take_row_byte(body)) & 0x7f) << shift;
    return number;
}

static uint64_t take_fixed(RowBody *body, size_t size) {
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++) number |= (uint64_t)take_row_byte(body) << 8 * i;
    return number;
}

static const char *take_row_text(RowBody *body) {
    const char *text = body->next;
    while (take_row_byte(body)) continue;
    return text;
}

static void take_measure(RowBody *body, double *number, const char **text) {
    const uint64_t form = take_varying(body);
    *number = form & HAS_WHOLE ? (double)(form >> FORM_BITS) : NAN;
    if (form & HAS_DOUBLE) {
        const uint64_t bits = take_fixed(body, sizeof bits);
        memcpy(number, &bits, sizeof bits);
    }
    if (form & HAS_TEXT) *text = take_row_text(body);
}

static void take_trial(RowBody *body, Arena *arena, const LabGrammar *grammar, Trial *trial) {
    trial->outcome = (TrialOutcome)(take_varying(body) % TRIAL_OUTCOMES);
    trial->retries = take_varying(body);
    trial->repairs = take_varying(body);
    trial->steps = take_varying(body);
    trial->fell_back = take_varying(body);
    trial->nanoseconds = take_varying(body);
    trial->bytes = take_varying(body);
    trial->firings = ARENA_ARRAY(arena, uint64_t, grammar->rules.count);
    trial->numbers = ARENA_ARRAY(arena, double, grammar->columns.count);
    trial->texts = ARENA_ARRAY(arena, const char *, grammar->columns.count);
    for (size_t i = 0; i < grammar->rules.count; i++) trial->firings[i] = take_varying(body);
    for (size_t i = 0; i < grammar->columns.count; i++)
        take_measure(body, &trial->numbers[i], &trial->texts[i]);
    for (Likeness k = 0; k < LIKENESSES; k++) {
        trial->hashes.invariant.of[k] = take_fixed(body, sizeof(uint64_t));
        trial->hashes.exact.of[k] = take_fixed(body, sizeof(uint64_t));
    }
    trial->failure = take_row_text(body);
    trial->message = take_row_text(body);
}

RowReader open_rows(const Study *study, const char *folder, uint64_t shard, uint64_t shards) {
    const char *path = arena_format(study->arena, "%s/" ROWS_FILE, folder);
    return (RowReader){.study = study,
                       .path = path,
                       .file = fopen(path, "rb"),
                       .next = shard_start(study, shard, shards),
                       .end = shard_start(study, shard + 1, shards)};
}

/* A damaged length must not ask for gigabytes. */
static bool fits_in_file(const RowReader *reader, size_t length) {
    struct stat status;
    return length < LONG_ROW || (fstat(fileno(reader->file), &status) == 0 &&
                                 reader->offset + length < (uint64_t)status.st_size);
}

bool read_row(RowReader *reader) {
    char head[HEAD_BYTES];
    if (!reader->file || reader->next == reader->end || !fread(head, sizeof head, 1, reader->file))
        return false;
    RowBody body = {head, head + sizeof head};
    const size_t length = (size_t)take_fixed(&body, LENGTH_BYTES);
    if (!fits_in_file(reader, length)) return false;
    clear_scratch(&reader->scratch, &reader->empty_scratch);
    char *bytes = arena_alloc(&reader->scratch, length + 1);
    if (!fread(bytes, length, 1, reader->file) ||
        take_fixed(&body, sizeof(uint64_t)) != row_checksum(reader->next, bytes, length))
        return false;
    reader->offset += HEAD_BYTES + length;
    reader->index = reader->next++;
    reader->place = place_of_row(reader->study, reader->index);
    reader->variant = reader->study->variants.items[reader->place.variant];
    reader->trial.seed = reader->place.seed;
    body = (RowBody){bytes, bytes + length};
    take_trial(&body, &reader->scratch, reader->variant->grammar, &reader->trial);
    return true;
}

bool close_rows(RowReader *reader) {
    if (reader->file) fclose(reader->file);
    arena_free(&reader->scratch);
    return reader->next == reader->end;
}
