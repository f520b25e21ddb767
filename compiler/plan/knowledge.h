/* What can be told about labels at compile time. What is known of a label is itself a query, which
 * the label is sure to match; NULL knows nothing. */
#ifndef GGC_KNOWLEDGE_H
#define GGC_KNOWLEDGE_H

#include "plan/facts.h"

typedef enum Verdict { NEVER, MAYBE, ALWAYS } Verdict;

static inline Verdict both(Verdict a, Verdict b) {
    return a < b ? a : b;
}

/* What is known of an expression's value; of `none`, if there is no expression. */
const Query *known_of(Analysis *analysis, const Expr *expr);

/* NULL if the rule gives the element no label. */
const Labelling *labelling_of(const Rule *rule, const Element *element);
/* What is known of an element's label once the rule has fired. */
const Query *known_after(Analysis *analysis, const Rule *rule, const Element *element);

/* Whether a label of which `known` is known matches `asked`; a NULL `asked` matches anything. */
Verdict judge(Analysis *analysis, const Query *known, const Query *asked);

/* Some fields of a label, or the whole of it. All zero is nothing. */
typedef struct Fields {
    bool whole;
    VEC(const ggrt_object *) keys;
} Fields;

bool fields_overlap(const Fields *read, const Fields *written);

/* If the value is an element's label with some fields overwritten: that element, and those fields.
 * Otherwise NULL, and the whole. */
const Element *base_of(Analysis *analysis, const Expr *value, Fields *written);

/* Whether a record's match of `query` stays the same when only `written` change. */
bool query_ignores(const Query *query, const Fields *written);
bool is_known_record(Analysis *analysis, const Query *known);

/* One thing that every match has: a value at a key, or as a whole. Two queries whose marks have the
 * same key and different values have no match in common, which is quick to see. */
typedef struct Mark {
    const void *key, *value; /* NULL if there is no such thing */
} Mark;

Mark mark_of(Analysis *analysis, const Query *query);

static inline bool marks_clash(Mark a, Mark b) {
    return a.key == b.key && a.value != b.value;
}

#endif
