/* What the lints share. */
#ifndef GGC_LINTER_H
#define GGC_LINTER_H

#include "lint/lint.h"
#include "lint/supplies.h"
#include "lint/written.h"
#include "meaning/roots.h"

typedef struct Linter {
    Arena *arena;
    Plan *plan;
    Analysis *analysis;
    const Grammar *grammar;
    Diagnostics *warnings;
    Written *written;
    Supplies supplies;
    bool needs_input; /* nothing matches the default start, so labels come from outside */
    size_t guesses;   /* at spellings, so far */
    Table explained;  /* the rules that have a warning which says why they never match */
} Linter;

/* NULL if it is silenced, or in the library, which the author cannot change. */
#define WARN(linter, name, span, ...)                                                              \
    (is_authors(span) ? add_named_warning((linter)->warnings, name, span, __VA_ARGS__) : NULL)
bool is_authors(Span span);

/* "the rule `grow`", or "this rule". */
const char *describe_rule(const Linter *linter, const Rule *rule);

/* Where the span has the word after one of the bytes of `marks`. */
Span find_word(Span span, const char *word, const char *marks);

/* Whether `typed` is `meant` with one letter dropped, added or swapped with the next. A changed
 * letter too often makes another word, as in `hall` and `wall`. */
bool is_slip_for(const char *typed, const char *meant);

/* For a set of rules. */
bool has_rule(const Table *rules, const Rule *rule);
void add_rule(Linter *linter, Table *rules, const Rule *rule);

/* Meets each expression of the grammar once, and each element of a pattern. Either function may be
 * NULL. */
typedef struct Walk {
    RootVisitor roots;
    Linter *linter;
    void (*expr)(struct Walk *walk, const Expr *expr);
    /* `search` is NULL for a rule's left side. */
    void (*element)(struct Walk *walk, const Element *element, const Expr *search);
    Table visited;
} Walk;

void walk_grammar(Walk walk);

/* Why a rule never fires. */
typedef struct Death {
    Span span;
    const char *reason;   /* NULL if it may fire */
    bool may_have_sites;  /* but it is held back */
    const Rule *too_late; /* what writes the label that it needs, or NULL */
} Death;

Death death_by_clauses(Linter *linter, const Stage *stage, const Rule *rule);

void lint_spelling(Linter *linter);
void lint_slips(Linter *linter);
void lint_dead_rules(Linter *linter);
void lint_ending(Linter *linter, const StagePlan *stage);
void lint_rescans(Linter *linter, const StagePlan *stage);
void lint_unused(Linter *linter);
void lint_game_fields(Linter *linter);
void lint_prose(Linter *linter);

#endif
