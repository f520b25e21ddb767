/* What a generated file tells the runtime about its grammar. */
#ifndef GGRT_GRAMMAR_H
#define GGRT_GRAMMAR_H

#include "view.h"

GGRT_BEGIN_C

/* Changes with any header in this folder, since generated code inlines them. */
#define GGRT_ABI 1

/* A file of the library comes again for each line of the author's that calls into it. */
typedef struct ggrt_source {
    const char *name;
    ggrt_place before; /* its line 1 is the place after this one */
    ggrt_place caller; /* that line, or 0 */
} ggrt_source;

typedef struct ggrt_param {
    const char *name;
    ggrt_value initial;
    bool ranged;
    double low, high;
    const char *about; /* the comment at its declaration, or "" */
} ggrt_param;

/* The parts of a rule or stage that ignore the site. One function evaluates any of them. */
typedef enum ggrt_clause {
    GGRT_WHEN = 1, /* 0 or 1: a stage's `when`, or what was hoisted from a rule's `where` */
    GGRT_MOST = 2, /* `limit` */
    GGRT_DELAY = 4,
    GGRT_PRIORITY = 8,
    GGRT_WEIGHT = 16,
    GGRT_SHARE = 32
} ggrt_clause;

typedef struct ggrt_clauses {
    double (*evaluate)(ggrt_context *run, ggrt_clause clause);
    uint8_t given;   /* the clauses that there are */
    uint8_t varying; /* those that can change from step to step */
} ggrt_clauses;

/* What a rule does to the sites of those rules of its stage that nothing can hold back. */
typedef enum ggrt_legacy {
    GGRT_MAY_END,  /* it may leave them none */
    GGRT_HARMLESS, /* it takes none away */
    GGRT_RENEWS    /* it leaves one */
} ggrt_legacy;

/* A site is an array of slots: the left side's edges, then its nodes. */
typedef struct ggrt_rule {
    const char *name; /* "" if it has none */
    ggrt_place place;
    const char *elements; /* the name of each slot of a site, or "_", with spaces between */
    uint32_t edge_count, node_count;
    uint32_t index;  /* of its sites */
    uint32_t leader; /* the rule that counts its firings: the first of its group, or itself */
    bool owns_index; /* nothing else will read it once this rule is at its limit */
    bool restless;   /* its offer can change though its index has not: see Note [Offers] */
    ggrt_legacy legacy;
    ggrt_clauses clauses;
    void (*rewrite)(ggrt_context *run, const uint32_t *site);
    bool (*holds)(ggrt_context *run, const uint32_t *site); /* in an `each` stage */
} ggrt_rule;

/* A stage with more rules keeps their offers in a tree: see Note [Offers]. */
enum { GGRT_FEW_RULES = 16 };

typedef enum ggrt_mode { GGRT_RANDOM, GGRT_ORDERED, GGRT_EACH } ggrt_mode;

typedef struct ggrt_stage {
    const char *name;
    ggrt_place place;
    const ggrt_rule *rules;
    uint32_t rule_count;
    ggrt_mode mode;
    bool draws; /* from its stream of values */
    ggrt_clauses clauses;
    const ggrt_scope *scope;
    /* A loop written for this stage, or NULL. Steps until `iter` is `until` or the heap is full,
     * and returns false if it found no site. Its rules' indexes are built, and their ticks few. */
    bool (*steps)(ggrt_context *run, uint64_t until);
} ggrt_stage;

/* How much state a context needs. */
typedef struct ggrt_sizes {
    uint32_t indexes, degrees, memos, paths, lookups, parkings;
    uint32_t rules; /* in the largest stage */
    uint32_t firings, block_depth, class_words;
} ggrt_sizes;

struct ggrt_grammar {
    uint32_t abi;
    const char *name;
    const char *digest;  /* of its meaning, in hexadecimal */
    const char *version; /* of the ggc that compiled it */
    const char *release; /* a digest of those two and of the runtime's sources */
    const ggrt_source *sources;
    uint32_t source_count;
    const ggrt_param *params;
    uint32_t param_count;
    const ggrt_stage *stages;
    uint32_t stage_count;
    const ggrt_object *const *var_names; /* in byte order, as `run->vars` is */
    uint32_t var_count;
    const ggrt_object *const *measure_names; /* in byte order */
    uint32_t measure_count;
    const ggrt_value *labels; /* the constant ones, from GGRT_DEAD on */
    uint32_t label_count;
    ggrt_sizes sizes;
    bool rescan, simple, start_draws, has_map, has_fallback;
    uint64_t fallback;
    /* The parts of a run, in order. Each but `start` and `program` may be NULL. */
    void (*require)(ggrt_context *run);
    double (*limit)(ggrt_context *run);
    void (*set_vars)(ggrt_context *run);
    void (*start)(ggrt_context *run);
    void (*program)(ggrt_context *run); /* goes on from `run->position` */
    void (*measure)(ggrt_context *run, ggrt_value *measures);
};

/* The generated program: reads the command line, generates, and returns the exit code. */
int ggrt_main(const ggrt_grammar *grammar, int argc, char **argv);

GGRT_END_C

#endif
