/* Asking a language model, through a program or over HTTP. */
#ifndef GGC_MODEL_H
#define GGC_MODEL_H

#include "narrator/settings.h"

enum { LONGEST_REPLY = 1 << 20 };

/* What a server says of its reply. */
typedef struct Usage {
    const char *model; /* or NULL */
    double tokens;     /* or 0 */
} Usage;

typedef struct Question {
    const char *prompt;
    const char *reply; /* UTF-8, trimmed and not empty; NULL if there is none */
    Usage usage;
} Question;

/* Answers from the cache, and asks for the rest, several at once. Reports what fails. */
void ask_model(Arena *arena, const NarratorSettings *settings, const char *instructions,
               Question *questions, size_t count);

/* Is given each reply as it comes, by one thread at a time. Returns false if it cannot keep it,
 * which ends the asking. */
typedef struct Keeper {
    bool (*keep)(void *user, const Question *question);
    void *user;
} Keeper;

/* Asks every question, with no cache. Gives the cause of the first failure, or NULL. */
const char *ask_afresh(Arena *arena, const NarratorSettings *settings, const char *instructions,
                       Question *questions, size_t count, Keeper keeper);

typedef enum Outcome {
    OUTCOME_REPLY,
    OUTCOME_RETRY,   /* another try may do */
    OUTCOME_REFUSED, /* this question will not */
    OUTCOME_HOPELESS /* none will */
} Outcome;

typedef struct Attempt {
    Outcome outcome;
    const char *text; /* the reply, or why there is none */
    size_t length;    /* of a reply */
    long wait_ms;     /* before another try, if the server said so */
    Usage usage;
} Attempt;

/* One thread's means of asking. */
typedef struct Asker {
    Arena arena;
    const NarratorSettings *settings;
    const char *instructions;
    int number;       /* from 0, below MOST_PARALLEL */
    void *connection; /* http's, once it has one */
} Asker;

/* What a way of asking does. `begin` gives NULL or why it cannot. Only `ask` is used by several
 * threads at once. */
typedef struct Transport {
    const char *(*begin)(Arena *arena);
    Attempt (*ask)(Asker *asker, const char *prompt);
    void (*end)(Asker *askers, size_t count);
} Transport;

extern const Transport COMMAND_TRANSPORT, HTTP_TRANSPORT;

#endif
