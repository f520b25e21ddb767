/* libggrt: what a program needs to run a generator that ggc has compiled. */
#ifndef GGRT_H
#define GGRT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A compiled grammar. The C file made from `grammar maze;` defines `maze_grammar`. */
typedef struct ggrt_grammar ggrt_grammar;

/* The state of one generator. Contexts share nothing, so each thread can have its own. */
typedef struct ggrt_context ggrt_context;

typedef enum ggrt_status {
    GGRT_OK,
    GGRT_BAD_INPUT, /* a parameter or an input graph was refused */
    GGRT_REJECTED,  /* a gate failed */
    GGRT_FAULT,     /* an expression had no value: a wrong type, a division by 0, ... */
    GGRT_LIMIT,     /* the run passed its budget or a limit of the language */
    GGRT_NO_MEMORY, /* the allocator refused */
    GGRT_CANCELLED
} ggrt_status;

/* A field left 0 takes its default. */
typedef struct ggrt_options {
    /* Like realloc, but a `new_size` of 0 frees. Default: the C library's. */
    void *(*reallocate)(void *user, void *block, size_t old_size, size_t new_size);
    void *user;          /* for `reallocate` and ggrt_user */
    uint64_t max_steps;  /* default 10^8 */
    uint64_t max_memory; /* bytes; default 2 GiB */
} ggrt_options;

/* `options` may be NULL. Returns NULL when memory is short, or when `grammar` was compiled for
 * another version of the library. */
ggrt_context *ggrt_new(const ggrt_grammar *grammar, const ggrt_options *options);
void ggrt_free(ggrt_context *run);
void *ggrt_user(const ggrt_context *run);

/* A parameter keeps its value from run to run. A refused value changes nothing. */
ggrt_status ggrt_set_number(ggrt_context *run, const char *name, double number);
ggrt_status ggrt_set_string(ggrt_context *run, const char *name, const char *utf8);
ggrt_status ggrt_set_json(ggrt_context *run, const char *name, const char *json);

/* Makes the graph for a seed. It and its values last until the next call that changes `run`. */
ggrt_status ggrt_generate(ggrt_context *run, uint64_t seed);

/* Stops the run in progress, even inside a search. Safe from a signal handler or another thread. */
void ggrt_cancel(ggrt_context *run);

/* Why the last call failed, on one line; "" if it did not. */
const char *ggrt_error(const ggrt_context *run);

size_t ggrt_node_count(const ggrt_context *run);
size_t ggrt_edge_count(const ggrt_context *run);

/* Values, as an `extern` function takes and returns them. */

typedef enum ggrt_kind {
    GGRT_NONE,
    GGRT_NULL,
    GGRT_FALSE,
    GGRT_TRUE,
    GGRT_NUMBER,
    GGRT_STRING,
    GGRT_LIST,
    GGRT_RECORD
} ggrt_kind;

typedef struct ggrt_object ggrt_object;

typedef struct ggrt_value {
    ggrt_kind kind;
    union {
        const ggrt_object *object; /* a string, list or record */
        double number;
    } as;
} ggrt_value;

static inline ggrt_value ggrt_none(void) {
    ggrt_value value = {GGRT_NONE, {NULL}};
    return value;
}

static inline ggrt_value ggrt_bool(bool truth) {
    ggrt_value value = {truth ? GGRT_TRUE : GGRT_FALSE, {NULL}};
    return value;
}

static inline ggrt_value ggrt_number(double number) {
    ggrt_value value;
    value.kind = GGRT_NUMBER;
    value.as.number = number;
    return value;
}

/* A copy of `length` bytes of UTF-8. If that fails the run ends, and the result is `none`. */
ggrt_value ggrt_string(ggrt_context *run, const char *utf8, size_t length);

/* A string's bytes, with a 0 after them; NULL for any other value. `length` may be NULL. */
const char *ggrt_text(ggrt_value value, size_t *length);

#ifdef __cplusplus
}
#endif

#endif
