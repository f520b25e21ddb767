/* What leaves a phraser: the request, and the record of a line. Each is built field by field from
 * the line's declaration, so no text of the host's can get into a request. */
#include "core/value/number.h"
#include "core/value/object.h"
#include "core/value/utf8.h"
#include "ggrt/operations.h"
#include "phrase/phraser.h"

static ggrt_value phrase_string(ggrt_context *space, const char *text) {
    return ggrt_make_string(space, text, ggrt_utf8_valid(text, strlen(text)), 0);
}

static ggrt_value hash_as_string(ggrt_context *space, bool known, uint64_t hash) {
    char digits[GGRT_HASH_DIGITS];
    ggrt_format_hash(hash, digits);
    return known ? ggrt_make_string(space, digits, sizeof digits, 0) : ggrt_none();
}

/* With a 0 after it. Returns its hash. */
static uint64_t replace_json(ggrt_context *space, ggrt_buffer *json, ggrt_value value) {
    json->length = 0;
    if (!ggrt_failed(space)) ggrt_write_json(space, json, value);
    if (ggrt_failed(space)) return 0;
    json->bytes[json->length] = 0;
    return ggrt_hash_bytes(json->bytes, json->length);
}

static bool is_held(const char *id, const char *const *held, size_t held_count) {
    for (size_t i = 0; i < held_count; i++)
        if (held[i] && strcmp(held[i], id) == 0) return true;
    return false;
}

/* In the line's order, so that the order in which the player found them is not told. */
static ggrt_value project_evidence(ggrt_context *space, const ggrt_value *line,
                                   const char *const *held, size_t held_count) {
    const ggrt_value *evidence = ggrt_value_field(line, "evidence");
    const size_t base = space->scratch.stack_count;
    const char *id;
    for (size_t i = 0; (id = ggrt_value_key(evidence, i)) != NULL; i++)
        if (is_held(id, held, held_count)) ggrt_push(space, phrase_string(space, id), 0);
    return ggrt_pop_list(space, base, 0);
}

static void push_claim(ggrt_context *space, const ggrt_value *facts, const char *id) {
    static const char *const keys[] = {"factId", "says"};
    ggrt_value values[2];
    values[0] = phrase_string(space, id);
    values[1] = *ggrt_value_field(facts, id);
    ggrt_push(space, ggrt_record(space, keys, values, 2), 0);
}

static ggrt_value project_claims(ggrt_context *space, const ggrt_value *line,
                                 const ggrt_value *known) {
    const ggrt_value *claims = ggrt_value_field(line, "claims");
    const size_t base = space->scratch.stack_count;
    const char *id;
    for (size_t i = 0; (id = ggrt_value_key(claims, i)) != NULL; i++) push_claim(space, claims, id);
    for (size_t i = 0; (id = ggrt_value_text(ggrt_value_item(known, i))) != NULL; i++)
        if (!ggrt_field_text(claims, id)) push_claim(space, ggrt_value_field(line, "evidence"), id);
    return ggrt_pop_list(space, base, 0);
}

void ggrt_project_line(ggrt_phraser *phraser, const ggrt_value *line, const char *release,
                       const char *const *held, size_t held_count) {
    static const char *const keys[] = {"playerEvidence", "allowedClaims",  "releaseId",
                                       "line",           "locale",         "maxCharacters",
                                       "toneProfile",    "selectedAccount"};
    static const char *const declared[] = {"phrasing", "locale", "max_characters", "tone",
                                           "account"};
    enum { FIELDS = sizeof keys / sizeof *keys, DECLARED = sizeof declared / sizeof *declared };
    ggrt_context *space = phraser->space;
    ggrt_turn *turn = &phraser->turn;
    ggrt_value values[FIELDS];

    const uint64_t line_hash = replace_json(space, &phraser->json, *line);
    if (ggrt_failed(space)) return;
    turn->line = *ggrt_parse_json(space, phraser->json.bytes);
    values[0] = project_evidence(space, &turn->line, held, held_count);
    values[1] = project_claims(space, &turn->line, &values[0]);
    values[2] = phrase_string(space, release);
    for (size_t i = 0; i < DECLARED; i++)
        values[FIELDS - DECLARED + i] = *ggrt_value_field(&turn->line, declared[i]);
    turn->request = ggrt_record(space, keys, values, FIELDS);
    turn->request_hash = replace_json(space, &phraser->json, turn->request);
    turn->key = ggrt_mix(line_hash, turn->request_hash);
}

void ggrt_write_request(ggrt_phraser *phraser, uint32_t serial) {
    static const char *const keys[] = {"requestId"};
    ggrt_context *space = phraser->space;
    ggrt_turn *turn = &phraser->turn;
    char digits[GGRT_NUMBER_SIZE];
    ggrt_format_hash(turn->request_hash, turn->id);
    turn->id[GGRT_HASH_DIGITS] = '-';
    memcpy(turn->id + GGRT_HASH_DIGITS + 1, digits, ggrt_format_whole(serial, digits) + 1);
    const ggrt_value id = phrase_string(space, turn->id);
    const ggrt_value identity = ggrt_record(space, keys, &id, 1);
    replace_json(space, &phraser->json, ggrt_extend(space, turn->request, identity, 0));
}

uint32_t ggrt_serial_of_request(const char *id) {
    double serial = 0;
    if (!id || strlen(id) <= GGRT_HASH_DIGITS || id[GGRT_HASH_DIGITS] != '-') return 0;
    id += GGRT_HASH_DIGITS + 1;
    ggrt_parse_number(id, strlen(id), &serial);
    return serial >= 1 && serial <= UINT32_MAX ? (uint32_t)serial : 0;
}

const char *ggrt_phrase_record(ggrt_phraser *phraser) {
    static const char *const keys[] = {"citedFactIds", "cost",      "latency",     "line",
                                       "outcome",      "provider",  "reason",      "playerEvidence",
                                       "releaseId",    "requestId", "requestHash", "responseHash"};
    ggrt_context *space = phraser->space;
    const ggrt_turn *turn = &phraser->turn;
    const ggrt_heap_mark mark = ggrt_heap_here(&space->heap);
    ggrt_value values[sizeof keys / sizeof *keys];
    space->problem.status = GGRT_OK;
    values[0] = *ggrt_value_field(&turn->proposal, "citedFactIds");
    values[1] = ggrt_number((double)turn->cost);
    values[2] = ggrt_number((double)turn->latency);
    values[3] = *ggrt_value_field(&turn->request, "line");
    values[4] = phrase_string(space, ggrt_phrase_outcome_name(turn->outcome));
    values[5] = phrase_string(space, phraser->provider.bytes);
    values[6] = turn->reason ? phrase_string(space, turn->reason) : ggrt_none();
    values[7] = *ggrt_value_field(&turn->request, "playerEvidence");
    values[8] = *ggrt_value_field(&turn->request, "releaseId");
    values[9] = turn->sent ? phrase_string(space, turn->id) : ggrt_none();
    values[10] = hash_as_string(space, turn->request_hash != 0, turn->request_hash);
    values[11] = hash_as_string(space, turn->reply_hash != 0, turn->reply_hash);
    replace_json(space, &phraser->record,
                 ggrt_record(space, keys, values, sizeof keys / sizeof *keys));
    const bool written = !ggrt_failed(space);
    space->problem.status = GGRT_OK;
    ggrt_heap_rewind(&space->heap, mark);
    return written ? phraser->record.bytes : NULL;
}
