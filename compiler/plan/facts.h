/* What an expression reads and may do, and when two things are the same. */
#ifndef GGC_FACTS_H
#define GGC_FACTS_H

#include "base/table.h"
#include "meaning/flat.h"

/* Holds what has been worked out, so that nothing is worked out twice. */
typedef struct Analysis {
    Arena *arena;
    ggrt_context *values;
    Table facts, keys, code_keys, interned;
    int local_depth; /* how many locals known_of is looking into */
} Analysis;

enum {
    READS_STATE = 1, /* vars, `iter` or `fired` */
    READS_GRAPH = 2, /* beyond the elements that it names */
    DRAWS = 4,       /* or calls the host */
    BUILDS = 8,      /* may allocate, or pass a limit */
    MAY_FAULT = 16,
    HAS_EFFECTS = DRAWS | BUILDS | MAY_FAULT | READS_GRAPH
};

typedef struct Facts {
    unsigned flags;
    /* What it uses that is bound outside it. A named group comes with its element. */
    Elements elements;
    Locals locals;
} Facts;

const Facts *facts_of(Analysis *analysis, const Expr *expr);

static inline bool is_closed(const Facts *facts) {
    return !facts->elements.count && !facts->locals.count;
}

bool has_element(const Elements *elements, const Element *element);
bool has_local(const Locals *locals, const Local *local);

/* The query of `matches` or `via:`, if it is a value that only the run knows. */
const Expr *run_time_query(Analysis *analysis, const Query *query);

/* Describes a thing by its structure, apart from its names. All zero but `analysis` is empty. */
typedef struct Fingerprint {
    Analysis *analysis;
    VEC(char) bytes;
    Table numbers;   /* of the elements and locals so far */
    bool with_lines; /* for what can report a fault */
} Fingerprint;

void print_number(Fingerprint *print, size_t number);
void print_name(Fingerprint *print, const char *name);
void print_value(Fingerprint *print, ggrt_value value);
/* An element or a local is known by how many were met before it. */
void print_variable(Fingerprint *print, const void *variable);
void print_query(Fingerprint *print, const Query *query, bool with_groups);
void print_expr(Fingerprint *print, const Expr *expr);
/* With `alone`, its aliases count as nodes of its own. */
void print_pattern(Fingerprint *print, const Pattern *pattern, bool alone);

typedef struct Key {
    unsigned char hash[16];
} Key;

/* The same pointer for equal fingerprints, queries or values, and for nothing else. */
const Key *fingerprint_key(Fingerprint *print);
const Key *query_key(Analysis *analysis, const Query *query);
const Key *value_key(Analysis *analysis, ggrt_value value);
/* Equal queries that can fault differ in this by their lines, which their code reports. */
const Key *query_code_key(Analysis *analysis, const Query *query);

#endif
