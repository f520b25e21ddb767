/* The state of run-time phrasing: ggrt_phrase.h. */
#ifndef GGRT_PHRASER_H
#define GGRT_PHRASER_H

#include "core/value/json.h"
#include "core/value/number.h"
#include "ggrt_release.h"

GGRT_BEGIN_C

enum {
    GGRT_MOST_CHARACTERS = 2000, /* of a line; std.phrase has the same limit */
    GGRT_LONGEST_REPLY = 1 << 16,
    GGRT_CACHED_REPLIES = 64
};

typedef struct ggrt_cached_reply {
    uint64_t key, hash; /* the turn's key, and the hash of the reply as it came */
    ggrt_buffer json;   /* empty if the place is free */
} ggrt_cached_reply;

/* What belongs to one line. Its values are on the heap of the phraser's space. */
typedef struct ggrt_turn {
    ggrt_phrase_outcome outcome;
    const char *reason;
    bool sent;
    uint64_t asked_at, latency, cost;
    uint64_t request_hash, reply_hash;
    uint64_t key; /* for the cache: over the request, and the rules that a reply must keep */
    ggrt_value line;
    ggrt_value request;  /* less its id */
    ggrt_value proposal; /* a reply that is valid; else `none` */
    char id[2 * GGRT_HASH_DIGITS + 2];
} ggrt_turn;

struct ggrt_phraser {
    ggrt_context *space; /* its own, which holds all its memory; it keeps none of the game's */
    ggrt_phrase_options options;
    ggrt_buffer provider;
    uint64_t spent;
    uint32_t requests;
    uint8_t *billed; /* for each request, whether its cost is in `spent` */
    size_t billed_capacity;
    ggrt_turn turn;
    ggrt_buffer json, record, words, vocabulary;
    ggrt_cached_reply cache[GGRT_CACHED_REPLIES];
    uint32_t oldest_cached;
    char text[4 * GGRT_MOST_CHARACTERS + 1]; /* so that the fallback needs no allocation */
};

/* After a lack of memory, each of these leaves the problem in the phraser's space. */

/* Copies the line into the turn, and makes its request and the hashes. */
void ggrt_project_line(ggrt_phraser *phraser, const ggrt_value *line, const char *release,
                       const char *const *held, size_t held_count);

/* Gives the turn its id, and writes the request into `json`. */
void ggrt_write_request(ggrt_phraser *phraser, uint32_t serial);

/* The `serial` that an id was made from, or 0. */
uint32_t ggrt_serial_of_request(const char *id);

/* GGRT_PHRASE_SUCCESS, which sets the turn's proposal; or the failure, which sets its reason. */
ggrt_phrase_outcome ggrt_validate_reply(ggrt_phraser *phraser, const char *reply, size_t length);

GGRT_END_C

#endif
