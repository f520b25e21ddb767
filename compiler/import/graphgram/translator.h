/* The state of a translation from graphgram, and what its files offer one another.
 *
 * Note [Phrases]
 * A piece of JavaScript becomes a Phrase: .gg text, and the kinds of value that it can have. Where
 * the kinds show that the two languages agree, the text uses the plain operator; elsewhere it calls
 * std.javascript. `undefined` is `none`. The language has no NaN, so a number that may be NaN has a
 * `guard`: where that is false the number is NaN and its text faults. Comparisons, conditions and
 * conversions to text read the guard. A label does not, so storing NaN stops the run.
 *
 * A fault in a `where` or a `test` is *quiet*: it makes the clause false. So quiet text may fault
 * only where JavaScript throws. Elsewhere a fault stops the run, and the text may trust that a
 * field which the grammar only ever gives numbers holds a number. */
#ifndef GGC_GRAPHGRAM_TRANSLATOR_H
#define GGC_GRAPHGRAM_TRANSLATOR_H

#include "import/graphgram/model.h"

enum {
    MAY_BE_UNDEFINED = 1,
    MAY_BE_NULL = 2,
    MAY_BE_BOOLEAN = 4,
    MAY_BE_NUMBER = 8,
    MAY_BE_STRING = 16,
    MAY_BE_LIST = 32,
    MAY_BE_RECORD = 64,
    MAY_BE_NOTHING = MAY_BE_UNDEFINED | MAY_BE_NULL,
    MAY_BE_OBJECT = MAY_BE_LIST | MAY_BE_RECORD,
    MAY_BE_ANYTHING = 127
};

/* How tightly the outermost operator of a text binds. Queries use the same scale. */
typedef enum Grip {
    GRIP_CHOICE,
    GRIP_OR,
    GRIP_AND,
    GRIP_COMPARISON,
    GRIP_SUM,
    GRIP_PRODUCT,
    GRIP_UNARY,
    GRIP_ATOM
} Grip;

/* What JavaScript can name besides values. Only `.`, a call or `===` makes a value of these. */
typedef enum Role {
    ROLE_VALUE,
    ROLE_ELEMENT, /* `$a` */
    ROLE_MATCH,   /* `$a.match`, and so far along `path` */
    ROLE_NODE_ID, /* `$a.id`; `text` is the node's name */
    ROLE_EDGE_ID, /* graphlib's {v, w}; `text` is the edge's name */
    ROLE_KEYS,    /* `Object.keys(x)`, whose order is not known here */
    ROLE_GRAPH,   /* `$$graph` */
    ROLE_FINDS,   /* a list of ids that `$$graph` gave */
    ROLE_POSITION /* in such a list; `truth` says whether there is one */
} Role;

typedef struct Phrase Phrase;
typedef struct Matched Matched;
typedef struct LabelQuery LabelQuery;

typedef struct Entry {
    const char *key; /* NULL for a spread */
    const Phrase *value;
} Entry;
typedef VEC(Entry) Entries;

/* One pattern of a search. Its nodes differ, so loops need a pattern of their own. */
typedef struct Finder {
    const char *pattern;
    const Phrase *found, *where;
} Finder;

struct Phrase {
    Role role;
    const char *text;
    Grip grip;
    unsigned kinds;
    const Phrase *guard;
    const Phrase *truth; /* its truthiness, where that has a shorter text */
    bool is_constant;
    bool is_natural;     /* a whole number from 0 */
    bool seems_number;   /* see Note [Phrases] */
    const char *literal; /* a constant string's bytes, or a constant number's digits */
    const char *inside;  /* a string that is written in quotes: what is between them */
    bool is_written_out; /* a record or list, whose members are `entries` */
    Entries entries;
    Matched *owner; /* whose label this may be, or be a part of; see Note [Labels are objects] */
    bool is_owners_label;
    Strings path;          /* ROLE_MATCH's; or the keys that lead here from `it` */
    bool is_from_it;       /* whether `path` is the latter */
    const char *from, *to; /* ROLE_EDGE_ID's */
    VEC(Finder) finders;   /* ROLE_FINDS's */
    const char *tally;     /* their count, where that has a shorter text */
};

/* What the translation of a rule knows of one of its Parts. */
struct Matched {
    const Part *part;
    const char *name;    /* NULL while it needs none */
    const Phrase *label; /* on the left: as the right side has changed it so far */
    LabelQuery *query;
    const Part *origin; /* on the right: what lives on as this */
    bool survives;
    const Part *reader, *spoiler; /* see Note [Labels are objects] */
    bool has_many_readers, is_embedded, is_changed;
};

typedef struct Binding {
    const char *name;
    const Phrase *value;
    const struct Binding *outer;
} Binding;

/* What one pass over the grammar learns for the next. */
typedef struct Survey {
    Table numeric_keys, other_keys; /* by what the grammar writes to them */
    Table records, repeated_records;
    Table local_names;
} Survey;

/* What a rule does with the label of a part of its left side. */
typedef struct LabelUse {
    const Production *rule;
    size_t stage;
    const Part *part;
    bool is_changed, is_shared;
} LabelUse;

typedef struct Translator {
    Importer *importer;
    Arena *arena;
    bool has_line_breaks; /* in some string of the grammar */
    const Survey *earlier;
    Survey survey;
    Table global_names, declared;
    Strings declarations, slots;
    size_t stage;
    VEC(LabelUse) label_uses; /* those that change a label in place, or share it */
    bool labels_cross;        /* from a node to an edge, or back */

    /* The rule at hand. */
    const Production *rule;
    Matched *matched; /* by the index of the Part */
    Table local_names, known_kinds, evaluations, let_names;
    Strings lets;
    const Part *making; /* whose label is being translated, or NULL */
    bool has_changed_label;

    /* The code at hand. */
    const Script *code_string;
    const Script *construct;
    const Binding *bindings;
    bool is_quiet, is_test;
} Translator;

/* translator.c */
const char *name_in_rule(Translator *t, const char *wish);
/* The name of a `const` or `query` with this text, which is declared if it is new. */
const char *declared_name(Translator *t, const char *keyword, const char *wish, const char *text);
/* The same, for a `let` of the rule. */
const Phrase *bound_by_let(Translator *t, const char *wish, const Phrase *value);
/* Reports that the construct at hand is not translated; `why` may be NULL. Gives `undefined`. */
const Phrase *untranslated(Translator *t, const char *why);
bool key_seems_numeric(Translator *t, const char *key);

/* phrases.c */
extern const Phrase UNDEFINED_PHRASE;
PRINTF_LIKE(4) Phrase *phrase(Translator *t, unsigned kinds, Grip grip, const char *format, ...);
Phrase *copy_of_phrase(Translator *t, const Phrase *original);
/* Its text, in parentheses if it binds more loosely than `grip`. */
const char *gripped(Translator *t, const Phrase *value, Grip grip);
Phrase *string_phrase(Translator *t, const char *text);
/* A string, number, boolean or null. */
Phrase *scalar_phrase(Translator *t, const Script *scalar);
Phrase *record_phrase(Translator *t, Entries entries);
Phrase *list_phrase(Translator *t, Entries items);
/* `function(first, second)`; `second` may be NULL. */
Phrase *call_phrase(Translator *t, unsigned kinds, const char *function, const Phrase *first,
                    const Phrase *second);
Phrase *infix_phrase(Translator *t, unsigned kinds, Grip grip, const Phrase *left,
                     const char *symbol, const Phrase *right);
/* These take booleans. NULL is true. */
const Phrase *conjunction(Translator *t, const Phrase *first, const Phrase *second);
const Phrase *negation(Translator *t, const Phrase *condition);
const Phrase *choice_phrase(Translator *t, const Phrase *condition, const Phrase *yes,
                            const Phrase *no);
/* The language's `??`. */
const Phrase *fallback_phrase(Translator *t, const Phrase *first, const Phrase *second);

static inline bool is_only(const Phrase *value, unsigned kinds) {
    return !(value->kinds & ~kinds);
}

/* operators.c: JavaScript's conversions and operators, on values. */
const Phrase *undefined_for_nan(Translator *t, const Phrase *value);
const Phrase *js_boolean(Translator *t, const Phrase *value);
const Phrase *js_number(Translator *t, const Phrase *value);
const Phrase *js_string(Translator *t, const Phrase *value);
const Phrase *js_concatenation(Translator *t, const Phrase *left, const Phrase *right);
const Phrase *js_property(Translator *t, const Phrase *object, const Phrase *key);
const Phrase *js_unary(Translator *t, const char *symbol, const Phrase *operand);
const Phrase *js_binary(Translator *t, const char *symbol, const Phrase *left, const Phrase *right);

/* code.c */
/* The JavaScript in a string of the grammar. */
const Phrase *translate_code(Translator *t, const Script *string, bool is_quiet);
/* The condition that the function in a `$test` holds of `it`. */
const Phrase *translate_test(Translator *t, const Script *string);
/* The `${path}` of a template, which stands in `string`. */
const Phrase *translate_path(Translator *t, const Script *string, const char *path);
const Phrase *code_meaning(Translator *t, const Script *code);
const Phrase *plain_value(Translator *t, const Phrase *meaning);
const Phrase *code_value(Translator *t, const Script *code);
/* The condition that the function holds of `argument`, for a `where`. */
const Phrase *code_predicate(Translator *t, const Script *function, const Phrase *argument);
const Phrase *current_label(Translator *t, Matched *element);

/* functions.c */
const Phrase *translate_call(Translator *t, const Script *call);

/* searches.c: `$$graph`. */
const Phrase *call_of_graph(Translator *t, const char *method, const Script *call);
const Phrase *call_of_finds(Translator *t, const Phrase *finds, const char *method,
                            const Script *call);
const Phrase *count_of_finds(Translator *t, const Phrase *finds);
Phrase *node_id_phrase(Translator *t, const char *name, Matched *node);

/* patterns.c: regular expressions. */
typedef struct StringPattern {
    const char *query;   /* NULL if it is refused */
    bool is_alternation; /* of queries */
    size_t group_count, alternative_count;
    /* By a group's number, where 0 is the match itself. */
    bool *always_takes_part, *is_whole_string;
} StringPattern;
/* `names` is NULL, or has a name or NULL for each group and then for each alternative. A name may
 * come only once, so the match itself is caught by a group round each alternative. */
StringPattern translate_pattern(Translator *t, const char *source, bool is_anchored,
                                const char *const *names, Span span);

/* queries.c */
LabelQuery *read_label_query(Translator *t, const Script *json, const char *element);
/* After the rule's code, which may need its groups. */
const char *label_query_text(Translator *t, const LabelQuery *query);
/* `$a.match` along `path`. NULL if more keys may follow, unless `is_final`. */
const Phrase *match_value(Translator *t, Matched *element, Strings path, bool is_final);

/* labels.c */
void translate_labels(Translator *t);
const Phrase *data_phrase(Translator *t, const Script *data);

/* sharing.c */
void refuse_changes_to_shared_labels(Translator *t, const Graphgram *grammar);

/* rules.c */
void write_production(Translator *t, Out *out, const char *indent, const char *group);
/* A limit or delay, as the whole number at which graphgram's comparison turns. */
const char *count_text(Translator *t, const Script *number);

#endif
