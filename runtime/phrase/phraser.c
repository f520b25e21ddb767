/* The life of a line. Its fallback is the text from the first moment, so every branch but success
 * has nothing left to do. */
#include "phrase/phraser.h"

enum { DEFAULT_DEADLINE = 1000, DEFAULT_MAX_REQUESTS = 100 };

static ggrt_phraser *phraser_in(ggrt_context *space, const ggrt_phrase_options *options) {
    ggrt_phraser *phraser = NULL;
    if (!GGRT_ZEROED(space, phraser, 1)) return NULL;
    phraser->space = space;
    phraser->turn.outcome = GGRT_PHRASE_UNDECLARED;
    if (options) phraser->options = *options;
    if (!phraser->options.deadline) phraser->options.deadline = DEFAULT_DEADLINE;
    if (!phraser->options.max_requests) phraser->options.max_requests = DEFAULT_MAX_REQUESTS;
    const char *provider = phraser->options.provider ? phraser->options.provider : "";
    ggrt_buffer_add(space, &phraser->provider, provider, strlen(provider) + 1);
    if (ggrt_failed(space)) GGRT_RELEASE(space, phraser);
    return phraser;
}

ggrt_phraser *ggrt_phraser_new(const ggrt_context *run, const ggrt_phrase_options *options) {
    const ggrt_options memory = {run->memory.reallocate, run->memory.user, 0, UINT64_MAX};
    ggrt_context *space = ggrt_new(NULL, &memory);
    ggrt_phraser *phraser = space ? phraser_in(space, options) : NULL;
    if (!phraser) ggrt_free(space);
    return phraser;
}

void ggrt_phraser_free(ggrt_phraser *phraser) {
    if (!phraser) return;
    ggrt_context *space = phraser->space;
    ggrt_buffer *const buffers[] = {&phraser->provider, &phraser->json, &phraser->record,
                                    &phraser->words, &phraser->vocabulary};
    for (size_t i = 0; i < sizeof buffers / sizeof(ggrt_buffer *); i++)
        GGRT_RELEASE(space, buffers[i]->bytes);
    for (size_t i = 0; i < GGRT_CACHED_REPLIES; i++)
        GGRT_RELEASE(space, phraser->cache[i].json.bytes);
    GGRT_RELEASE(space, phraser->billed);
    GGRT_RELEASE(space, phraser);
    ggrt_free(space);
}

/* ---- Outcomes ------------------------------------------------------------------------------- */

static bool show_string(ggrt_phraser *phraser, const ggrt_value *string) {
    const size_t length = ggrt_value_length(string);
    if (string->kind != GGRT_STRING || length >= sizeof phraser->text) return false;
    memcpy(phraser->text, ggrt_value_text(string), length + 1);
    return true;
}

static ggrt_phrase_outcome settle_turn(ggrt_phraser *phraser, ggrt_phrase_outcome outcome,
                                       uint64_t now) {
    ggrt_turn *turn = &phraser->turn;
    ggrt_counters *counters = phraser->options.counters;
    const uint64_t waited = now - turn->asked_at;
    turn->outcome = outcome;
    turn->latency = waited < phraser->options.deadline ? waited : phraser->options.deadline;
    if (outcome == GGRT_PHRASE_SUCCESS || outcome == GGRT_PHRASE_CACHED)
        show_string(phraser, ggrt_value_field(&turn->proposal, "text"));
    else
        turn->proposal = ggrt_none();
    phraser->space->problem.status = GGRT_OK;
    if (!counters) return outcome;
    size_t band = 0;
    while (band < GGRT_LATENCY_BANDS - 1 && turn->latency >> band) band++;
    counters->phrase_latencies[band] += turn->sent;
    counters->phrases[outcome]++;
    return outcome;
}

/* A clock that has gone back makes the difference huge, so it cannot prolong the wait. */
static bool is_waiting(ggrt_phraser *phraser, uint64_t now) {
    const ggrt_turn *turn = &phraser->turn;
    if (turn->outcome == GGRT_PHRASE_WAITING && now - turn->asked_at >= phraser->options.deadline)
        settle_turn(phraser, GGRT_PHRASE_TIMED_OUT, now);
    return turn->outcome == GGRT_PHRASE_WAITING;
}

/* ---- The cache ------------------------------------------------------------------------------ */

/* A lack of memory here costs only a later request. */
static void cache_proposal(ggrt_phraser *phraser) {
    if (phraser->options.no_cache) return;
    ggrt_cached_reply *cached = &phraser->cache[phraser->oldest_cached++ % GGRT_CACHED_REPLIES];
    cached->key = phraser->turn.key;
    cached->hash = phraser->turn.reply_hash;
    cached->json.length = 0;
    ggrt_write_json(phraser->space, &cached->json, phraser->turn.proposal);
    if (ggrt_failed(phraser->space)) cached->json.length = 0;
}

static bool recall_proposal(ggrt_phraser *phraser) {
    for (size_t i = 0; i < GGRT_CACHED_REPLIES; i++) {
        const ggrt_cached_reply *cached = &phraser->cache[i];
        if (!cached->json.length || cached->key != phraser->turn.key) continue;
        ggrt_json_reader reader =
            ggrt_json_open(phraser->space, cached->json.bytes, cached->json.length);
        phraser->turn.reply_hash = cached->hash;
        return ggrt_json_read_all(&reader, &phraser->turn.proposal);
    }
    return false;
}

/* ---- Asking --------------------------------------------------------------------------------- */

static ggrt_phrase_outcome send_request(ggrt_phraser *phraser, uint64_t now) {
    const ggrt_phrase_options *options = &phraser->options;
    ggrt_turn *turn = &phraser->turn;
    if (!options->send) return settle_turn(phraser, GGRT_PHRASE_UNAVAILABLE, now);
    if (phraser->requests == options->max_requests ||
        (options->max_cost && phraser->spent >= options->max_cost))
        return settle_turn(phraser, GGRT_PHRASE_OVER_BUDGET, now);
    ggrt_write_request(phraser, phraser->requests + 1);
    if (ggrt_failed(phraser->space) ||
        !GGRT_GROW(phraser->space, phraser->billed, phraser->billed_capacity,
                   (size_t)phraser->requests + 1))
        return settle_turn(phraser, GGRT_PHRASE_NO_MEMORY, now);
    phraser->billed[phraser->requests++] = false;
    turn->sent = true;
    if (options->counters) options->counters->phrase_requests++;
    if (!options->send(options->user, turn->id, phraser->json.bytes, phraser->json.length) &&
        turn->outcome == GGRT_PHRASE_WAITING)
        settle_turn(phraser, GGRT_PHRASE_UNAVAILABLE, now);
    return turn->outcome;
}

ggrt_phrase_outcome ggrt_phrase_ask(ggrt_phraser *phraser, const ggrt_context *run,
                                    const ggrt_value *line, const char *const *held,
                                    size_t held_count, uint64_t now) {
    ggrt_phrase_skip(phraser, now);
    memset(&phraser->turn, 0, sizeof phraser->turn);
    phraser->turn.asked_at = now;
    phraser->text[0] = 0;
    ggrt_heap_clear(&phraser->space->heap);
    if (!ggrt_field_text(line, "phrasing") ||
        !show_string(phraser, ggrt_value_field(line, "fallback")))
        return settle_turn(phraser, GGRT_PHRASE_UNDECLARED, now);
    ggrt_project_line(phraser, line, ggrt_release_id(run), held, held_count);
    if (!ggrt_failed(phraser->space) && recall_proposal(phraser))
        return settle_turn(phraser, GGRT_PHRASE_CACHED, now);
    if (ggrt_failed(phraser->space)) return settle_turn(phraser, GGRT_PHRASE_NO_MEMORY, now);
    return send_request(phraser, now);
}

/* ---- Replies -------------------------------------------------------------------------------- */

static bool is_of_turn(const ggrt_phraser *phraser, const char *id) {
    return id && phraser->turn.sent && strcmp(id, phraser->turn.id) == 0;
}

static uint64_t sum_up_to_most(uint64_t a, uint64_t b) {
    return b < UINT64_MAX - a ? a + b : UINT64_MAX;
}

static void bill_request(ggrt_phraser *phraser, const char *id, uint64_t cost) {
    const uint32_t serial = ggrt_serial_of_request(id);
    ggrt_counters *counters = phraser->options.counters;
    if (!serial || serial > phraser->requests || phraser->billed[serial - 1]) return;
    phraser->billed[serial - 1] = true;
    phraser->spent = sum_up_to_most(phraser->spent, cost);
    if (counters) counters->phrase_cost = sum_up_to_most(counters->phrase_cost, cost);
    if (is_of_turn(phraser, id)) phraser->turn.cost = cost;
}

static bool is_late(ggrt_phraser *phraser, const char *id, uint64_t now) {
    if (is_waiting(phraser, now) && is_of_turn(phraser, id) &&
        phraser->turn.proposal.kind == GGRT_NONE)
        return false;
    if (phraser->options.counters) phraser->options.counters->phrases[GGRT_PHRASE_LATE]++;
    return true;
}

static ggrt_phrase_outcome moderate_proposal(ggrt_phraser *phraser, uint64_t now) {
    const ggrt_phrase_options *options = &phraser->options;
    const char *text = ggrt_field_text(&phraser->turn.proposal, "text");
    const ggrt_moderation verdict = options->moderate
                                        ? options->moderate(options->user, phraser->turn.id, text)
                                        : GGRT_TEXT_ALLOWED;
    if (verdict == GGRT_TEXT_PENDING) return GGRT_PHRASE_WAITING;
    if (verdict != GGRT_TEXT_ALLOWED) return settle_turn(phraser, GGRT_PHRASE_MODERATED, now);
    cache_proposal(phraser);
    return settle_turn(phraser, GGRT_PHRASE_SUCCESS, now);
}

ggrt_phrase_outcome ggrt_phrase_receive(ggrt_phraser *phraser, const char *request_id,
                                        const char *reply, size_t length, uint64_t cost,
                                        uint64_t now) {
    bill_request(phraser, request_id, cost);
    if (is_late(phraser, request_id, now)) return GGRT_PHRASE_LATE;
    if (!reply) length = 0;
    if (!length) reply = "";
    if (length <= GGRT_LONGEST_REPLY) phraser->turn.reply_hash = ggrt_hash_bytes(reply, length);
    const ggrt_phrase_outcome outcome = ggrt_validate_reply(phraser, reply, length);
    return outcome == GGRT_PHRASE_SUCCESS ? moderate_proposal(phraser, now)
                                          : settle_turn(phraser, outcome, now);
}

ggrt_phrase_outcome ggrt_phrase_fail(ggrt_phraser *phraser, const char *request_id,
                                     ggrt_phrase_outcome why, uint64_t now) {
    if (is_late(phraser, request_id, now)) return GGRT_PHRASE_LATE;
    if (why != GGRT_PHRASE_REFUSED && why != GGRT_PHRASE_RATE_LIMITED)
        why = GGRT_PHRASE_UNAVAILABLE;
    return settle_turn(phraser, why, now);
}

ggrt_phrase_outcome ggrt_phrase_poll(ggrt_phraser *phraser, uint64_t now) {
    if (is_waiting(phraser, now) && phraser->turn.proposal.kind != GGRT_NONE)
        moderate_proposal(phraser, now);
    return phraser->turn.outcome;
}

void ggrt_phrase_skip(ggrt_phraser *phraser, uint64_t now) {
    if (is_waiting(phraser, now)) settle_turn(phraser, GGRT_PHRASE_SKIPPED, now);
}

const char *ggrt_phrase_text(const ggrt_phraser *phraser) {
    return phraser->text;
}

const char *ggrt_phrase_reason(const ggrt_phraser *phraser) {
    return phraser->turn.reason ? phraser->turn.reason : "";
}
