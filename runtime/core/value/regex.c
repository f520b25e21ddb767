/* A Pike VM: every way through the expression advances together, in order of preference, and of
 * two that meet at an instruction only the preferred goes on. So time is linear in the subject. */
#include "ggrt/regex.h"

#include "core/value/object.h"
#include "core/value/regex_ops.h"
#include "core/value/utf8.h"

#define NO_POSITION UINT32_MAX

/* A thread is the index of its instruction, then its slots: where each group starts and ends. */
typedef struct ggrt_matcher {
    const ggrt_regex_op *ops;
    uint32_t slot_count;
    uint32_t position;
    uint32_t *reached; /* for each instruction, the last position at which a thread came to it */
    uint32_t *pending; /* pairs: NO_POSITION and a branch to try, or a slot and what to put back */
    uint32_t *out;     /* where the next thread goes */
} ggrt_matcher;

/* Adds a thread for each instruction that reads or accepts, of those that `at` leads to. */
static inline void spawn_threads(ggrt_matcher *matcher, uint32_t at, uint32_t *slots) {
    uint32_t *pending = matcher->pending;
    for (;;) {
        while (matcher->reached[at] != matcher->position) {
            const ggrt_regex_op *op = &matcher->ops[at];
            matcher->reached[at] = matcher->position;
            if (op->code < GGRT_REGEX_JUMP) {
                *matcher->out++ = at;
                for (uint32_t i = 0; i < matcher->slot_count; i++) *matcher->out++ = slots[i];
                break;
            }
            if (op->code == GGRT_REGEX_SPLIT) {
                *pending++ = NO_POSITION;
                *pending++ = op->y;
            } else if (op->code == GGRT_REGEX_SAVE && matcher->slot_count) {
                *pending++ = op->y;
                *pending++ = slots[op->y];
                slots[op->y] = matcher->position;
            }
            at = op->x;
        }
        for (; pending > matcher->pending && pending[-2] != NO_POSITION; pending -= 2)
            slots[pending[-2]] = pending[-1];
        if (pending == matcher->pending) return;
        pending -= 2;
        at = pending[1];
    }
}

/* The instruction after the set at `at` if that holds the code point, else 0. */
static inline uint32_t step_over_set(const ggrt_regex_op *ops, uint32_t at, uint32_t code_point) {
    while (ops[at].code == GGRT_REGEX_RANGE_OR && code_point > ops[at].y) at++;
    if (ops[at].code == GGRT_REGEX_ACCEPT || code_point < ops[at].x || code_point > ops[at].y)
        return 0;
    while (ops[at].code == GGRT_REGEX_RANGE_OR) at++;
    return at + 1;
}

/* The slots of the preferred match, or NULL. `threads` and `spare` each hold a list of threads. */
static const uint32_t *run_threads(ggrt_context *run, ggrt_matcher *matcher,
                                   const ggrt_object *subject, uint32_t *threads, uint32_t *spare) {
    size_t stride = (size_t)matcher->slot_count + 1;
    for (uint32_t i = 0; i < matcher->slot_count; i++) spare[i] = NO_POSITION;
    matcher->out = threads;
    spawn_threads(matcher, 0, spare);

    while (matcher->position < subject->length && matcher->out != threads) {
        if (ggrt_stopped(run)) return NULL;
        const char *next = ggrt_bytes(subject) + matcher->position;
        uint32_t code_point = (unsigned char)*next;
        matcher->position += code_point < 0x80
                                 ? 1
                                 : (uint32_t)ggrt_utf8_decode(
                                       next, subject->length - matcher->position, &code_point);
        uint32_t *old = threads, *end = matcher->out;
        matcher->out = threads = spare;
        spare = old;
        for (uint32_t *thread = old; thread < end; thread += stride) {
            uint32_t after = step_over_set(matcher->ops, thread[0], code_point);
            if (after) spawn_threads(matcher, after, thread + 1);
        }
    }
    for (const uint32_t *thread = threads; thread < matcher->out; thread += stride)
        if (matcher->ops[thread[0]].code == GGRT_REGEX_ACCEPT) return thread + 1;
    return NULL;
}

bool ggrt_regex_match(ggrt_context *run, const ggrt_regex *regex, ggrt_value subject,
                      ggrt_value *groups) {
    if (subject.kind != GGRT_STRING) return false;
    /* For each instruction: `reached`, a pending pair, and a thread in each list. */
    uint32_t slot_count = groups ? 2 * regex->group_count : 0;
    size_t count = regex->op_count, stride = (size_t)slot_count + 1;
    if (!ggrt_fit(run, (void *)&run->scratch.threads, count, (3 + 2 * stride) * sizeof(uint32_t)))
        return false;
    uint32_t *words = run->scratch.threads, *lists = words + 3 * count;
    memset(words, 0xff, count * sizeof *words);
    ggrt_matcher matcher = {regex->ops, slot_count, 0, words, words + count, NULL};

    const uint32_t *slots =
        run_threads(run, &matcher, subject.as.object, lists, lists + stride * count);
    if (!slots) return false;
    for (uint32_t i = 0; i < slot_count; i += 2)
        groups[i / 2] = slots[i] == NO_POSITION
                            ? ggrt_none()
                            : ggrt_make_string(run, ggrt_bytes(subject.as.object) + slots[i],
                                               slots[i + 1] - slots[i], 0);
    return true;
}
