/* What the tests of values share. Criterion runs each test in a process of its own. */
#ifndef VALUE_FIXTURE_H
#define VALUE_FIXTURE_H

#include <criterion/criterion.h>
#include <stdlib.h>

#include "core/value/json.h"
#include "ggrt/operations.h"

static ggrt_context *run;

/* Calls of the allocator so far, and the number of the first one to refuse, if not 0. */
static size_t allocations, refuse_from;

static inline void *counting_allocator(void *user, void *block, size_t old_size, size_t new_size) {
    (void)user;
    (void)old_size;
    if (!new_size) {
        free(block);
        return NULL;
    }
    allocations++;
    return refuse_from && allocations >= refuse_from ? NULL : realloc(block, new_size);
}

static inline void open_run(void) {
    run = ggrt_new(NULL, NULL);
    cr_assert_not_null(run);
    run->memory.reallocate = counting_allocator;
    allocations = refuse_from = 0;
}

static inline void close_run(void) {
    ggrt_free(run);
}

#define VALUE_SUITE(name) TestSuite(name, .init = open_run, .fini = close_run)

/* The value of some JSON, or of the word none. */
static inline ggrt_value json(const char *text) {
    ggrt_value value = ggrt_none();
    ggrt_json_reader reader = ggrt_json_open(run, text, strlen(text));
    if (strcmp(text, "none") != 0)
        cr_assert(ggrt_json_read_all(&reader, &value), "%s: %s", text, reader.error);
    return value;
}

/* The value as text; or the run's problem after "fault: ", "limit: " or "memory: ", which is then
 * cleared. The text lasts until the next call. */
static inline const char *outcome(ggrt_value value) {
    static char text[1024];
    ggrt_status status = run->problem.status;
    if (status == GGRT_OK) {
        ggrt_describe(value, text, sizeof text);
        return text;
    }
    const char *kind = status == GGRT_FAULT   ? "fault: "
                       : status == GGRT_LIMIT ? "limit: "
                                              : "memory: ";
    size_t length = strlen(kind);
    memcpy(text, kind, length + 1);
    ggrt_describe_cause(&run->problem, text + length, sizeof text - length);
    run->problem.status = GGRT_OK;
    return text;
}

#define EXPECT_OUTCOME(value, expected)                                                            \
    do {                                                                                           \
        const char *found = outcome(value);                                                        \
        cr_expect(strcmp(found, expected) == 0, "got %s, not %s", found, expected);                \
    } while (0)

/* Criterion reports every assertion to its runner, which is too slow for a property's loop. */
#define REQUIRE(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition)) cr_assert_fail(__VA_ARGS__);                                             \
    } while (0)

static inline ggrt_value repeated(char byte, size_t count) {
    char *bytes = malloc(count);
    memset(bytes, byte, count);
    ggrt_value string = ggrt_string(run, bytes, count);
    free(bytes);
    return string;
}

/* Any finite double, by its bits. */
static inline double any_double(ggrt_stream *stream) {
    for (;;) {
        uint64_t bits = ggrt_next(stream);
        double number;
        memcpy(&number, &bits, sizeof number);
        if (ggrt_is_finite(number)) return number;
    }
}

#endif
