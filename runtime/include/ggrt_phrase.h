/* Lets a language model phrase a line while the game runs. docs/phrasing.md has the formats.
 *
 *     ggrt_phrase_ask(phraser, run, line, facts_held, fact_count, now);   // calls your `send`
 *     ...
 *     ggrt_phrase_receive(phraser, request_id, reply, length, cost, now); // if a reply comes
 *     ...
 *     if (ggrt_phrase_poll(phraser, now) != GGRT_PHRASE_WAITING) show(ggrt_phrase_text(phraser));
 *
 * The grammar declares each line, with its facts and its fallback. A phraser only reads a context,
 * and gives back only text, so no reply can change the game.
 *
 * It has no thread, clock or socket, and no call waits. `now` is the host's clock, in milliseconds
 * from any moment. It serves one line at a time, from one thread at a time. */
#ifndef GGRT_PHRASE_API_H
#define GGRT_PHRASE_API_H

#include "ggrt.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ggrt_phraser ggrt_phraser;

/* From GGRT_PHRASE_MALFORMED on, the text is the compiled fallback. */
typedef enum ggrt_phrase_outcome {
    GGRT_PHRASE_WAITING,
    GGRT_PHRASE_SUCCESS,
    GGRT_PHRASE_CACHED,
    GGRT_PHRASE_MALFORMED, /* not of the reply's type, or not fit to show */
    GGRT_PHRASE_FORBIDDEN, /* it claims or proposes what the request did not allow */
    GGRT_PHRASE_MODERATED, /* the hook blocked it */
    GGRT_PHRASE_TIMED_OUT,
    GGRT_PHRASE_UNAVAILABLE,  /* an outage, or no transport */
    GGRT_PHRASE_REFUSED,      /* by the provider */
    GGRT_PHRASE_RATE_LIMITED, /* by the provider */
    GGRT_PHRASE_OVER_BUDGET,
    GGRT_PHRASE_SKIPPED, /* the player went on */
    GGRT_PHRASE_NO_MEMORY,
    GGRT_PHRASE_UNDECLARED, /* the value is no line, or none was asked for: the text is "" */
    GGRT_PHRASE_LATE,       /* of a reply that nothing waits for; never of a line */
    GGRT_PHRASE_OUTCOME_COUNT
} ggrt_phrase_outcome;

/* "success", "timed_out" and so on; NULL for a number that is no outcome. */
GGRT_API const char *ggrt_phrase_outcome_name(ggrt_phrase_outcome outcome);

/* After GGRT_TEXT_PENDING, the hook is asked again at each poll until the deadline. */
typedef enum ggrt_moderation {
    GGRT_TEXT_BLOCKED,
    GGRT_TEXT_ALLOWED,
    GGRT_TEXT_PENDING
} ggrt_moderation;

/* A field left 0 takes its default. */
typedef struct ggrt_phrase_options {
    /* Starts a request, which is JSON, and returns at once; false if it cannot. Copy what you keep.
     * Of this phraser's functions it may call ggrt_phrase_receive and ggrt_phrase_fail. Default:
     * none, so that every line is its fallback. */
    bool (*send)(void *user, const char *request_id, const char *request, size_t length);
    /* Judges a text that has passed validation. It may not call the phraser. Default: allow. */
    ggrt_moderation (*moderate)(void *user, const char *request_id, const char *text);
    void *user;
    const char *provider;           /* a name for the record; copied */
    uint32_t deadline;              /* milliseconds for each line; default 1000 */
    uint32_t max_requests;          /* in the phraser's life; default 100 */
    uint64_t max_cost;              /* no request is sent once this is spent; default: no limit */
    bool no_cache;                  /* else the last 64 accepted replies are used again */
    struct ggrt_counters *counters; /* see ggrt_release.h; must outlive the phraser */
} ggrt_phrase_options;

/* Takes its memory from the allocator of `run`, or from its buffer, outside its budget. `options`
 * may be NULL. Returns NULL when memory is short. */
GGRT_API ggrt_phraser *ggrt_phraser_new(const ggrt_context *run,
                                        const ggrt_phrase_options *options);
GGRT_API void ggrt_phraser_free(ggrt_phraser *phraser);

/* Begins a line, and skips one that is waiting. `line` is a value of `run` that `phrasing()` made;
 * it is copied. `held` are the ids of the facts that the player knows. Those that the line does not
 * declare as evidence are left out of the request. */
GGRT_API ggrt_phrase_outcome ggrt_phrase_ask(ggrt_phraser *phraser, const ggrt_context *run,
                                             const ggrt_value *line, const char *const *held,
                                             size_t held_count, uint64_t now);

/* Hands over a reply, and returns what became of it. Only the first reply to the waiting request
 * is read, and only before its deadline; any other is GGRT_PHRASE_LATE, and changes no text.
 * `cost` is in the host's own unit. It is spent once for each request, also if the reply is late.
 */
GGRT_API ggrt_phrase_outcome ggrt_phrase_receive(ggrt_phraser *phraser, const char *request_id,
                                                 const char *reply, size_t length, uint64_t cost,
                                                 uint64_t now);

/* In place of a reply. `why` is GGRT_PHRASE_REFUSED or GGRT_PHRASE_RATE_LIMITED; any other is taken
 * as GGRT_PHRASE_UNAVAILABLE. */
GGRT_API ggrt_phrase_outcome ggrt_phrase_fail(ggrt_phraser *phraser, const char *request_id,
                                              ggrt_phrase_outcome why, uint64_t now);

/* The line's outcome. From its deadline on, that is never GGRT_PHRASE_WAITING. */
GGRT_API ggrt_phrase_outcome ggrt_phrase_poll(ggrt_phraser *phraser, uint64_t now);

/* Stops waiting. */
GGRT_API void ggrt_phrase_skip(ggrt_phraser *phraser, uint64_t now);

/* The text to show: the fallback, until a reply is accepted. Never NULL. Once the line has an
 * outcome, it stays as it is until the next ggrt_phrase_ask. */
GGRT_API const char *ggrt_phrase_text(const ggrt_phraser *phraser);

/* Which check a reply failed, such as "forbidden_mechanical_claim"; or "". */
GGRT_API const char *ggrt_phrase_reason(const ggrt_phraser *phraser);

/* Where the line's text came from, as one line of JSON that holds no prose: for a log or a save.
 * It lasts until the next such call. NULL if memory is short. */
GGRT_API const char *ggrt_phrase_record(ggrt_phraser *phraser);

#ifdef __cplusplus
}
#endif

#endif
