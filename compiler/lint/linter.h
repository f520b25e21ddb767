/* What the lints share. */
#ifndef GGC_LINTER_H
#define GGC_LINTER_H

#include "lint/lint.h"

typedef VEC(const char *) Names;

typedef struct NameSet {
    Table members;
    Names names;
} NameSet;

/* What labels may come to hold, as far as the grammar's text tells. */
typedef struct Written {
    NameSet fields, strings, tags;
    VEC(const Expr *) templates;
    Table open_fields; /* those that may hold any string; "" stands for a whole label */
    bool any_field;    /* a key is computed, or a record comes from outside */
    bool any_string;   /* in any field */
} Written;

typedef struct Linter {
    Arena *arena;
    Plan *plan;
    const Grammar *grammar;
    Diagnostics *warnings;
    Written written;
    bool needs_input; /* nothing matches the default start, so labels come from outside */
    Table explained;  /* the rules that have a warning which says why they never match */
} Linter;

/* NULL if it is silenced, or in the library, which the author cannot change. */
#define WARN(linter, name, span, ...)                                                              \
    (is_authors(span) ? add_named_warning((linter)->warnings, name, span, __VA_ARGS__) : NULL)
bool is_authors(Span span);

/* "the rule `grow`", or "this rule". */
const char *describe_rule(const Linter *linter, const Rule *rule);

void find_written(Linter *linter);
void lint_spelling(Linter *linter);
void lint_slips(Linter *linter, const Rule *rule);
void lint_dead_rules(Linter *linter);
void lint_costs(Linter *linter, const StagePlan *stage);
void lint_unused(Linter *linter);

#endif
