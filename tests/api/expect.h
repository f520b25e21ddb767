/* What the hosts in this folder share. */
#ifndef TESTS_EXPECT_H
#define TESTS_EXPECT_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "ggrt.h"

static inline void expect_at(bool holds, const char *what, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: expected %s\n", file, line, what);
    abort();
}
#define EXPECT(condition) expect_at(condition, #condition, __FILE__, __LINE__)

static inline bool same_text(const char *a, const char *b) {
    return a && b && strcmp(a, b) == 0;
}

/* Whether a call ended so, with a message that holds `words`. */
static inline bool ended(const ggrt_context *run, ggrt_status status, ggrt_status expected,
                         const char *words) {
    if (status == expected && strstr(ggrt_error(run), words)) return true;
    fprintf(stderr, "status %d: %s\n", (int)status, ggrt_error(run));
    return false;
}
#define EXPECT_OK(call) EXPECT(ended(run, call, GGRT_OK, "") && !*ggrt_error(run))
#define EXPECT_END(call, status, words) EXPECT(ended(run, call, status, words))

/* For the caller to free. */
static inline char *copy_of_graph(ggrt_context *run) {
    size_t length;
    const char *json = ggrt_graph_json(run, &length);
    EXPECT(json && strlen(json) == length);
    char *copy = malloc(length + 1);
    EXPECT(copy);
    return memcpy(copy, json, length + 1);
}

typedef struct Scenario {
    const char *name;
    void (*play)(void);
} Scenario;
#define SCENARIO(name)                                                                             \
    { #name, name }

/* Names each scenario before it plays it, so that a crash shows where it was. */
static inline int play_all(const Scenario *scenarios, size_t count) {
    for (size_t i = 0; i < count; i++) {
        fprintf(stderr, "%s\n", scenarios[i].name);
        scenarios[i].play();
    }
    return 0;
}

#endif
