/* A file as it is written. */
#ifndef GGC_TREE_H
#define GGC_TREE_H

#include "base/table.h"
#include "ggrt/value.h"
#include "syntax/diagnostics.h"

/* Brackets, operators, blocks and calls each count. It bounds the depth of every recursion. */
enum { MAX_NESTING = 1000 };
#define NESTING_MESSAGE "this passes the limit of 1,000 levels of nesting"

typedef struct Term Term;
typedef struct Form Form;
typedef VEC(Form *) Forms;

/* Words are interned, so equal words have equal pointers. */
typedef struct Word {
    const char *text; /* NULL if absent */
    Span span;
} Word;

/* Loosest first. */
typedef enum Operator {
    OP_EITHER,
    OP_BOTH,
    OP_COALESCE,
    OP_OR,
    OP_AND,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_LESS,
    OP_AT_MOST,
    OP_GREATER,
    OP_AT_LEAST,
    OP_IN,
    OP_RANGE,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_MODULO
} Operator;

const char *operator_spelling(Operator op);

/* An operand, an item, a field, or an argument as it is declared or given. */
typedef struct Part {
    Word word;   /* an argument's name; in a chain, the span of the operator before */
    Operator op; /* in a chain, that operator */
    Term *key;   /* a field's: a string; NULL for a spread */
    Term *value; /* for a declared argument: its default, or NULL */
} Part;
typedef VEC(Part) Parts;

typedef enum TermKind {
    TERM_LITERAL,     /* value */
    TERM_NAME,        /* name */
    TERM_ANY,         /* `_` */
    TERM_ITER,        /* */
    TERM_REGEX,       /* value: the text between the quotes; name: the span of the token */
    TERM_TEMPLATE,    /* parts */
    TERM_LIST,        /* parts */
    TERM_RECORD,      /* parts, with a tag as the last */
    TERM_CHAIN,       /* parts: two or more, joined by operators of one precedence */
    TERM_NOT,         /* parts[0] */
    TERM_NEGATE,      /* parts[0] */
    TERM_FIND,        /* parts[0] */
    TERM_EXACT,       /* parts[0], a record */
    TERM_CONDITIONAL, /* parts[0] ? parts[1] : parts[2] */
    TERM_SUBSCRIPT,   /* parts[0][parts[1]]; also `x.k` */
    TERM_CALL,        /* name(parts) */
    TERM_SEARCH,      /* name([parts[0] for] items [where]) */
    TERM_MAP,         /* collect(parts[0] for name in parts[1] [where]) */
    TERM_FLAT_MAP,    /* the same, where parts[0] is the map of the next loop */
    TERM_FOLD         /* fold(parts[0] for name in parts[1] from parts[2].word = parts[2]) */
} TermKind;

/* An expression or a query: where it stands says which. */
struct Term {
    TermKind kind;
    bool parenthesized;
    Span span;
    Word name;
    ggrt_value value;
    Parts parts;
    Forms items;
    Term *where;
    const struct Regex *regex; /* set once it is compiled; NULL if it was refused */
};

static inline Term *term_part(const Term *term, size_t index) {
    return term->parts.items[index].value;
}

static inline bool is_bare_name(const Term *term) {
    return term->kind == TERM_NAME && !term->parenthesized;
}

typedef enum LinkKind { LINK_NODE, LINK_RIGHTWARD, LINK_LEFTWARD, LINK_BOTH_WAYS } LinkKind;

/* A node or an edge of a chain. */
typedef struct Link {
    LinkKind kind;
    bool updates; /* `+=` */
    Span span;
    Word name;
    Term *label; /* NULL if absent */
} Link;
typedef VEC(Link) Links;

typedef enum FormKind {
    /* Declarations. */
    FORM_CONST,     /* name, term */
    FORM_DEF,       /* name, parts, term */
    FORM_QUERY,     /* name, parts, term */
    FORM_TEXT,      /* name, parts, body: its alternatives */
    FORM_BAG,       /* the same */
    FORM_PRIMITIVE, /* name, parts, and body; or right, if it yields pattern items */
    FORM_PARAM,     /* name, term, parts: the bounds, if any */
    FORM_VAR,       /* name, term */
    FORM_EXTERN,    /* name, parts */
    FORM_GRAMMAR,   /* name */
    FORM_USE,       /* term: the path; or parts: the words of `std.dungeon` */
    FORM_START,     /* right */
    FORM_SIMPLE,    /* */
    FORM_RUN_LIMIT, /* term */
    FORM_MEASURE,   /* name, term */
    FORM_REQUIRE,   /* term, title: the message */
    FORM_MAP,       /* body */
    FORM_FALLBACK,  /* term */

    FORM_STAGE,   /* title, clauses, body */
    FORM_REPEAT,  /* term, body */
    FORM_ATTEMPT, /* term, body */
    FORM_GATE,    /* title, term, clauses: a FORM_REPAIR, if any */
    FORM_REPAIR,  /* body */
    FORM_RULE,    /* [title], body: the left side, right, clauses */
    FORM_CALL,    /* term, clauses */

    /* Among the forms above, or a pattern's items. */
    FORM_FOR,    /* name, term, body */
    FORM_IF,     /* body: its branches */
    FORM_BRANCH, /* term (NULL for a last `else`), body */

    /* A text's alternatives. */
    FORM_WORDING, /* term, clauses */
    FORM_SPREAD,  /* term, clauses */

    /* Items. */
    FORM_CHAIN,    /* links: a node, then an edge and a node in turn */
    FORM_KEEP_ALL, /* `...` */
    FORM_DROP,     /* name */
    FORM_APPLY,    /* term: a call, [name]. So `grid(...)`, `head(a) = m` or a primitive. */

    /* Clauses, and a stage's options. Those before FORM_WHERE come once at most. */
    FORM_WEIGHT,   /* term */
    FORM_SHARE,    /* term */
    FORM_PRIORITY, /* term */
    FORM_LIMIT,    /* term */
    FORM_DELAY,    /* term */
    FORM_GROUP,    /* title, or none for `_` */
    FORM_WHEN,     /* term */
    FORM_ORDERED,  /* */
    FORM_EACH,     /* */
    FORM_WHERE,    /* term */
    FORM_LET,      /* name, term */
    FORM_SET       /* name, term */
} FormKind;

struct Form {
    FormKind kind;
    bool used; /* a declaration, a `use` or a `let` that something refers to */
    Span span;
    Word name;
    Term *title; /* a word, taken as written, or a string */
    Term *term;
    Parts parts;
    Links links;
    Forms body, right, clauses;
};

static inline bool is_declaration(const Form *form) {
    return form->kind <= FORM_FALLBACK;
}

/* There must be at least one. */
static inline Span span_of_forms(Forms forms) {
    return span_join(forms.items[0]->span, forms.items[forms.count - 1]->span);
}

typedef struct Lexeme {
    int kind; /* of token */
    Span span;
} Lexeme;

typedef struct Tree {
    Forms forms;
    VEC(Span) comments; /* in order */
    VEC(Term *) regexes;
    VEC(Lexeme) tokens; /* only if the reader keeps them */
} Tree;

/* What the files of a grammar share. */
typedef struct Reader {
    Arena *arena;
    ggrt_context *values;
    Diagnostics *diagnostics;
    Table words;
    bool keeps_tokens;
} Reader;

const char *intern_word(Reader *reader, const char *text, size_t length);

/* Why a word cannot name an element, as the end of a sentence about it; or NULL. */
const char *barred_from_elements(const char *word);

/* The tree is whole only if no error was added. */
Tree parse_source(Reader *reader, const Source *source);

#endif
