/* A grammar with its meaning settled: names are resolved, primitives, `for` and `if` are expanded,
 * defs and named queries are written out in place, and constants are folded. Every check of the
 * language has passed, so later passes report nothing. */
#ifndef GGC_FLAT_H
#define GGC_FLAT_H

#include "ggrt/value.h"
#include "meaning/builtins.h"
#include "meaning/natives.h"
#include "meaning/regex.h"
#include "syntax/source.h"

typedef struct Expr Expr;
typedef struct Query Query;
typedef struct Element Element;
typedef struct Block Block;
typedef VEC(Expr *) Exprs;
typedef VEC(Query *) Queries;
typedef VEC(Element *) Elements;
typedef VEC(Block *) Blocks;

/* A `let`, a def's argument, a named group, the variable of a `collect`, `it`, or a grid's `x`. */
typedef struct Local {
    const char *name;
    Element *captured_from;  /* a named group: the element whose query binds it; else NULL */
    const Expr *value;       /* a `let` or an argument: what it is set to */
    const ggrt_value *known; /* only while a constant is being evaluated */
} Local;
typedef VEC(Local *) Locals;

typedef struct Param {
    const char *name;
    size_t index;
    ggrt_value initial;
    bool ranged;
    double low, high;
    const char *about; /* the `//` comment after it on its line, or else just above; or "" */
} Param;

typedef struct Var {
    const char *name;
    Span span;
    size_t index;
    Expr *initial;
} Var;

typedef struct Extern {
    const char *name;
    Span span;
    VEC(const char *) arguments;
} Extern;

/* A name that `fired` asks about. */
typedef struct Firings {
    const char *name;
    size_t index;
} Firings;

/* A node or an edge of a pattern, or one that a right side creates. */
struct Element {
    const char *name; /* NULL if it has none */
    Span span;
    bool is_edge;
    bool is_new;
    bool is_private;    /* its name is a primitive's, which the rule cannot use */
    Element *from, *to; /* an edge's ends: nodes of the same pattern, or of the same rule */
    Query *query;       /* NULL: anything */
    /* A search's node that names a node matched outside the search: that node, which is not such
     * an alias itself. Expressions refer to `outer`, never to the alias. */
    Element *outer;

    /* The fate of an element of a rule's left side. A matched edge of a deleted node is deleted. */
    bool deleted;
    Element *head, *tail; /* for a deleted node: who takes its unmatched edges, or NULL */
};

typedef struct Pattern {
    Span span;
    Elements nodes, edges; /* each in written order; `<->` gives two edges */
    Exprs wheres;          /* in order */
} Pattern;

/* What is known of an expression or a query with all that it holds. */
typedef struct Summary {
    uint32_t depth;
    uint32_t size; /* in nodes; a shared one counts each time */
    bool reads_params;
    bool broken; /* it stands in for something that was refused, so no grammar has it */
} Summary;

typedef enum QueryKind {
    QUERY_SOME,   /* `_` */
    QUERY_EQUAL,  /* value: `none`, null, a boolean, a number or a string */
    QUERY_LIKE,   /* expr: a value that matches as if written out */
    QUERY_REGEX,  /* regex, captures */
    QUERY_RECORD, /* keys, parts, exact */
    QUERY_LIST,   /* parts */
    QUERY_FIND,   /* parts[0] */
    QUERY_TEST,   /* expr, it */
    QUERY_NOT,    /* parts[0] */
    QUERY_AND,    /* parts[0], parts[1] */
    QUERY_OR      /* parts[0], parts[1] */
} QueryKind;

/* The expressions in a query read only constants, parameters and `it`. The one exception is a
 * QUERY_LIKE that is the whole query of `matches` or `via:`, whose `expr` may be anything.
 * A constant list or record is spelled out as QUERY_LIST and QUERY_RECORD, unless it is large. */
struct Query {
    QueryKind kind;
    Summary summary;
    Span span;
    const char *name; /* of the named query that this is the whole of, or NULL */
    ggrt_value value;
    Expr *expr;
    Local *it;
    const Regex *regex;
    Locals captures; /* one for each named group; NULL where the group binds nothing */
    Queries parts;
    VEC(const ggrt_object *) keys; /* in written order */
    bool exact;
    /* A QUERY_LIKE in a search. The views that serve a search test labels outside its clause, so
     * the test ignores a fault of `expr`, and the search raises it before it begins. */
    bool is_quiet;
};

/* Alternatives that are offered together: a spread, one with a `where` or a `weight`, or a run of
 * the others. */
typedef struct Pile {
    Span span;
    Exprs wheres;
    Expr *weight, *list; /* NULL if absent */
    Exprs wordings;      /* unless there is a list */
} Pile;

/* A `text` or a `bag`. Its expressions read only constants, parameters and its arguments. */
typedef struct Symbol {
    const char *name;
    Span span;
    size_t number; /* from 1 */
    bool is_bag, is_saved;
    Locals arguments;
    VEC(Pile) piles;
} Symbol;

typedef enum TextAction { TEXT_SAY, TEXT_FILL, TEXT_SAVE, TEXT_FORGET } TextAction;
typedef enum TextStream { STREAM_SAME, STREAM_OWN, STREAM_KEYED } TextStream;

typedef struct TextCall {
    TextAction action;
    const Symbol *symbol; /* NULL for `fill` */
    TextStream stream;
} TextCall;

typedef enum ExprKind {
    EXPR_CONSTANT,    /* value */
    EXPR_PARAM,       /* param */
    EXPR_VAR,         /* var */
    EXPR_LOCAL,       /* local */
    EXPR_LABEL,       /* elements[0], never a new one */
    EXPR_ID,          /* elements[0]: a node, which may be new */
    EXPR_ITER,        /* */
    EXPR_FIRED,       /* firings */
    EXPR_BUILTIN,     /* builtin, operands */
    EXPR_EXTERN,      /* host, operands */
    EXPR_NATIVE,      /* native, operands: one for each argument; cell, if one is for each cell */
    EXPR_SLOT,        /* elements[0], as a native takes it */
    EXPR_FIELD,       /* operands[0], value (the key); also `x["k"]` */
    EXPR_EQUAL,       /* operands[0], operands[1]; `!=` is EXPR_NOT of it */
    EXPR_NOT,         /* operands[0] */
    EXPR_AND,         /* operands[0], operands[1] */
    EXPR_OR,          /* operands[0], operands[1] */
    EXPR_COALESCE,    /* operands[0], operands[1] */
    EXPR_CONDITIONAL, /* operands[0] ? operands[1] : operands[2] */
    EXPR_LIST,        /* operands */
    EXPR_RECORD,      /* operands, keys (NULL for a spread), in written order with the tag last */
    EXPR_TEMPLATE,    /* operands: the pieces of an interpolated string */
    EXPR_LET,         /* local = operands[0], then operands[1]: a def's argument */
    EXPR_KEYED,       /* keyed(operands[0], operands[1]) */
    EXPR_MAP,         /* collect(operands[1] for local in operands[0] [where operands[2]]) */
    EXPR_FOLD,        /* fold(operands[2] for local in operands[0] from total = operands[1]) */
    EXPR_MATCHES,     /* operands[0], query */
    EXPR_EXISTS,      /* pattern */
    EXPR_COUNT,       /* pattern */
    EXPR_COLLECT,     /* collect(operands[0] for pattern) */
    EXPR_NEIGHBORS,   /* elements[0] */
    EXPR_DISTANCE,    /* elements[0], elements[1], [elements[2]: without], [query: via] */
    EXPR_REACHABLE,   /* the same */
    EXPR_ACYCLIC,     /* [query: via] */
    EXPR_COMPONENTS,  /* [query: via] */
    EXPR_CYCLE_RANK,  /* [query: via] */
    EXPR_TEXT         /* text, operands, elements: the nodes that key a stream of its own */
} ExprKind;

/* Expressions form a tree; only one that reads nothing but constants and parameters may be shared.
 * One that would fault is not folded, so the fault is met only if a run evaluates it. */
struct Expr {
    ExprKind kind;
    Summary summary;
    Span span;
    const Span *entry; /* if that is in the library, the author's call that led there; or NULL */
    Exprs operands;
    Elements elements;
    VEC(const ggrt_object *) keys;
    Query *query;
    Pattern *pattern;
    ggrt_value value;
    union {
        BuiltinId builtin;
        const Param *param;
        const Var *var;
        const Firings *firings;
        const Extern *host;
        const TextCall *text;
        const Native *native;
        Local *local;
    };
    Local *total;
    Locals cell; /* `x`, `y` and `tile`, which the last operand sees */
};

typedef struct Let {
    Local *local;
    Expr *value;
} Let;
typedef VEC(Let) Lets;

/* A label that the right side gives. `a += x` is the record `{...a, x's fields}`. */
typedef struct Labelling {
    Element *element;
    Element *twin; /* the leftward edge of `<-[L]->`, or NULL */
    Expr *value;
} Labelling;

typedef struct Assignment {
    const Var *var;
    Expr *value;
} Assignment;

/* `head(node, replace: true)`, or the same of its tail. */
typedef struct Replacement {
    const Element *node;
    bool is_head;
} Replacement;

typedef struct Rule {
    const char *name, *group; /* NULL if absent */
    Span span;                /* from `rule`, or the left side, to the `;` */
    Span origin;              /* the same, or else the outermost call that yields it */
    const char *primitive;    /* that call's, or NULL */
    Pattern left;
    Expr *weight, *share, *priority, *limit, *delay; /* NULL if absent */
    Lets lets;
    Elements new_nodes, new_edges;  /* in written order */
    VEC(Labelling) labels;          /* in the order of evaluation */
    VEC(Assignment) sets;           /* all of them, in order */
    VEC(Replacement) replacements;  /* in written order */
    Exprs probes;                   /* see Note [Probes] */
    VEC(const Firings *) counts_in; /* each at most once */
} Rule;

static inline bool replaces(const Rule *rule, const Element *node, bool is_head) {
    VEC_EACH (each, rule->replacements)
        if (each->node == node && each->is_head == is_head) return true;
    return false;
}

typedef enum StageMode { STAGE_RANDOM, STAGE_ORDERED, STAGE_EACH } StageMode;

typedef struct Stage {
    const char *name;
    Span span;
    size_t index;
    StageMode mode;
    Expr *when, *limit; /* NULL if absent */
    VEC(Rule *) rules;
} Stage;

typedef enum BlockKind { BLOCK_STAGE, BLOCK_REPEAT, BLOCK_ATTEMPT, BLOCK_GATE } BlockKind;

struct Block {
    BlockKind kind;
    Span span;
    const Span *entry; /* as in an Expr */
    Stage *stage;
    const char *name; /* a gate's */
    Expr *expr;       /* the count, or a gate's condition */
    bool has_repair;
    Blocks body; /* the contents, or a gate's repair */
};

typedef struct Grid {
    Expr *width, *height, *node, *edge;
    Local *x, *y, *dir;
} Grid;

typedef struct Measure {
    const char *name;
    Span span;
    Expr *value;
} Measure;

/* Names of stages, rules, groups and gates are UTF-8 and hold no 0 byte. */
typedef struct Grammar {
    const char *name;            /* a C identifier */
    VEC(const Source *) sources; /* every file that was read, the main one first */
    const struct Tree *tree;     /* the main file's */
    VEC(Param *) params;
    VEC(Var *) vars;
    VEC(const char *) registries; /* the id of each approved registry that it loads */
    VEC(Extern *) externs;
    VEC(Symbol *) symbols; /* those that are used */
    VEC(Firings *) firings;
    VEC(Measure) measures;
    Exprs requirements; /* each refuses the run, or gives `true` */
    bool has_map;
    Span map_span;
    Exprs map_steps; /* evaluated for their effects */
    Rule *start;     /* with an empty left side; NULL if there is a grid */
    Grid *grid;
    Span start_span;
    bool simple;
    Expr *limit; /* NULL if absent */
    bool has_fallback;
    uint64_t fallback;
    Blocks blocks;
    VEC(Stage *) stages; /* in written order, repairs included */
} Grammar;

#endif
