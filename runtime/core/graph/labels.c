/* The table of labels, and their classes: see Note [Label classes]. */
#include "core/graph/graph.h"

/* Every class known, and none of them held. */
#define GGRT_IN_NO_CLASS ((uint64_t)0x5555555555555555U)

static bool fit_labels(ggrt_context *run, uint64_t room) {
    ggrt_labels *labels = &run->labels;
    if (room > INT32_MAX) {
        ggrt_raise(run, GGRT_LIMIT, 0, "the graph passed the limit of 2^31 labels", ggrt_none(),
                   ggrt_none());
        return false;
    }
    if (!GGRT_FIT(run, labels->values, (size_t)room) ||
        !ggrt_fit(run, (void *)&labels->classes, (size_t)room,
                  run->grammar->sizes.class_words * sizeof *labels->classes))
        return false;
    labels->room = (uint32_t)room;
    return true;
}

bool ggrt_reset_labels(ggrt_context *run) {
    const ggrt_grammar *grammar = run->grammar;
    ggrt_labels *labels = &run->labels;
    const size_t words = grammar->sizes.class_words;
    if (!labels->room && !fit_labels(run, grammar->label_count + 64)) return false;
    labels->count = grammar->label_count;
    memcpy(labels->values, grammar->labels, labels->count * sizeof *labels->values);
    memset(labels->classes, 0, labels->count * words * sizeof *labels->classes);
    for (size_t word = 0; word < words; word++) labels->classes[word] = GGRT_IN_NO_CLASS;
    return true;
}

bool ggrt_unclassify_labels(ggrt_context *run) {
    ggrt_labels *labels = &run->labels;
    const size_t words = run->grammar->sizes.class_words;
    if (labels->room < labels->count && !fit_labels(run, labels->count)) return false;
    memset(labels->classes + GGRT_UNLABELLED * words, 0,
           (labels->count - GGRT_UNLABELLED) * words * sizeof *labels->classes);
    return true;
}

ggrt_label ggrt_new_label(ggrt_context *run, ggrt_value value, const uint64_t *heritage,
                          ggrt_label base) {
    ggrt_labels *labels = &run->labels;
    if (value.kind == GGRT_NONE ||
        (labels->count == labels->room && !fit_labels(run, labels->room + labels->room / 2ULL)))
        return GGRT_UNLABELLED;
    const size_t words = run->grammar->sizes.class_words;
    uint64_t *classes = labels->classes + labels->count * words;
    /* A record made from `none` has other classes than `none`. */
    const uint64_t inherits = base > GGRT_UNLABELLED ? UINT64_MAX : 0;
    for (size_t word = 0; word < words; word++)
        classes[word] = heritage ? heritage[2 * word] | (heritage[2 * word + 1] & inherits &
                                                         labels->classes[base * words + word])
                                 : 0;
    labels->values[labels->count] = value;
    return labels->count++;
}

bool ggrt_classify(ggrt_context *run, ggrt_label label, uint32_t which, ggrt_query *query) {
    const bool member = query(run, run->labels.values[label]);
    /* After a problem the answer may be wrong. */
    if (ggrt_failed(run)) return false;
    const size_t row = (size_t)label * run->grammar->sizes.class_words;
    run->labels.classes[row + which / GGRT_CLASSES_IN_WORD] |= (uint64_t)(member ? 3 : 1)
                                                               << which % GGRT_CLASSES_IN_WORD * 2;
    return member;
}

bool ggrt_find_within(ggrt_context *run, ggrt_value value, ggrt_binding_query *query,
                      ggrt_value *groups) {
    if (query(run, value, groups)) return true;
    if (value.kind != GGRT_LIST && value.kind != GGRT_RECORD) return false;
    for (uint32_t i = 0; i < value.as.object->length && !ggrt_stopped(run); i++)
        if (ggrt_find_within(run, ggrt_member_at(value, i), query, groups)) return true;
    return false;
}
