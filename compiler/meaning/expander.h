/* What the passes from trees to flat rules share.
 *
 * Note [Going on after an error]. Whatever is refused leaves a broken stand-in, and whatever is
 * built on a broken thing is broken in silence, so that one mistake gives one message. Passing a
 * limit halts everything: from then on `spend` and `descend` refuse.
 *
 * Note [Giving memory back]. Most of what is built on the way to a constant is garbage, and loops
 * would pile up gigabytes of it, so the arena is wound back afterwards. Whatever is allocated
 * while a term is read, and is reached other than through its expression (a diagnostic, an entry
 * of a table), must add to `Expander.lasting`, which stops that. */
#ifndef GGC_EXPANDER_H
#define GGC_EXPANDER_H

#include "meaning/flat.h"
#include "syntax/tree.h"

enum { MAX_RULES = 100000, MAX_ELEMENTS = 256, MAX_STEPS = 10000000 };

#define IGNORED_MESSAGE "is ignored, since its file is only used"

typedef struct Module Module;
typedef struct Declaration Declaration;
typedef VEC(Declaration *) Declarations;

typedef struct Reference {
    Declaration *to;
    Span span;
} Reference;

/* A const, def, query, primitive, param, var or extern. */
struct Declaration {
    Form *form;
    const Module *module;
    VEC(Reference) references;
    size_t followed; /* references, by the search for cycles */
    bool reached, on_path;
    bool broken;
    bool evaluated;
    ggrt_value value;
    /* One of these, unless its file is only used. */
    Param *param;
    Var *var;
    Extern *host;
    Symbol *symbol; /* once it is used, in whatever file */
};

struct Module {
    const Source *source;
    Tree tree;
    Table by_name;
    Declarations declarations;
    VEC(const Module *) uses;
    Forms use_forms; /* one for each */
};

typedef struct Tally {
    Firings firings;
    Span first_use;
    bool counted; /* by some rule */
} Tally;

typedef struct Expander {
    Arena *arena;
    ggrt_context *values;
    Diagnostics *diagnostics;
    Diagnostics *warnings;
    Reader reader;
    Grammar *grammar;
    VEC(Module *) modules; /* the main one first */
    Table modules_by_identity;
    Table data_by_path;
    Table group_names; /* of every regular expression */
    Table stages_by_name;
    Table tallies_by_name;
    Table measures_by_name;
    Table calls_by_name; /* how many there have been, of primitives */
    VEC(Tally *) tallies;
    Declarations symbols; /* those that are used */
    Stage *loose;         /* `main`, once a rule stands outside any stage */
    Span first_block;     /* or stage */
    bool mixed;           /* there are both, which has been reported */
    size_t steps, depth, rule_count;
    size_t lasting; /* see Note [Giving memory back] */
    bool halted;
    bool groups_unknown; /* a regular expression was refused */
    bool incomplete;     /* an error kept some rules from being made */
} Expander;

typedef enum BindingKind {
    BINDING_BROKEN,
    BINDING_CONSTANT, /* value */
    BINDING_EXPR,     /* expr, over parameters */
    BINDING_QUERY,    /* query */
    BINDING_TERM,     /* closure: an argument that is read anew wherever it is used */
    BINDING_VAR,      /* var: a primitive's */
    BINDING_LOCAL,    /* local */
    BINDING_GROUP,    /* local; NULL while only groups under `!` have the name */
    BINDING_ELEMENT,  /* element */
    BINDING_LOOPED    /* the name of an element that is local to a `for` of the left side */
} BindingKind;

/* How far into a rule a name comes to be. Its nth `let` has PHASE_LETS + n. */
enum { PHASE_ALWAYS, PHASE_MATCHED, PHASE_CREATED, PHASE_LETS };
#define PHASE_LAST (SIZE_MAX - 1)
#define PHASE_NEVER SIZE_MAX

/* Where a term was written, which gives its names their meaning. */
typedef struct Origin {
    const Module *module;
    struct Frame *frame;
    const struct Call *call;
} Origin;

typedef struct Closure {
    const Term *term;
    Origin origin;
} Closure;

typedef struct Binding {
    BindingKind kind;
    unsigned fence;
    Word name;
    const char *role; /* "the argument" */
    struct Binding *next;
    size_t phase;
    bool is_static; /* known at compile time, so that no fence hides it */
    bool for_calls; /* a `let` that only calls' clauses see */
    bool taken;     /* a group: by the query that is being read, other than across a `|` */
    struct Mention *mention;
    Form *let;           /* that gives it its value, or NULL */
    struct Draft *draft; /* the rule that has that `let` */
    union {
        ggrt_value value;
        Expr *expr;
        const Declaration *query;
        const Closure *closure;
        Var *var;
        Local *local;
        Element *element;
    };
} Binding;

typedef struct Frame {
    struct Frame *parent;
    Binding *bindings;
    bool borrowed; /* they are a rule's, as a call's clause sees them */
} Frame;

/* A def, query or primitive that is being written out. */
typedef struct Call {
    const struct Call *caller;
    const Term *site;
    const Span *entry; /* the author's call that led into the library, if the callee is in it */
    size_t number;     /* among the calls of primitives of this name, from 1 */
} Call;

enum { SEES_PARAMS = 1, SEES_VARS = 2, SEES_GRAPH = 4, SEES_ITER = 8, MAY_DRAW = 16 };
enum { SEES_RUN = SEES_PARAMS | SEES_VARS | SEES_GRAPH };

/* Where a term stands. A nested scope is a changed copy. */
typedef struct Scope {
    Expander *expander;
    const Module *module;
    Frame *frame;
    const Call *call;
    const char *place; /* what sets `allows`: "a `where`" */
    unsigned allows;
    unsigned fence; /* run-time names that were bound behind a lower one are out of reach */
    size_t phase;
    const Var *var;   /* whose first value this is, or NULL */
    Element *subject; /* whose stream a text draws from, or NULL */
    bool in_text, in_keyed;
} Scope;

/* scope.c */

PRINTF_LIKE(3) Diagnostic *refuse(const Scope *scope, Span span, const char *format, ...);
Diagnostic *add_warning(const Scope *scope, Span span, const char *message);
#define NOTE(scope, ...) add_note((scope)->expander->diagnostics, __VA_ARGS__)
#define HELP(scope, ...) add_help((scope)->expander->diagnostics, __VA_ARGS__)
void refuse_repeat(const Scope *scope, Span span, Span first, const char *what, const char *name);
void halt(const Scope *scope, Span span, const char *message);
bool spend(const Scope *scope, Span span, size_t steps);

/* Spends a step and goes a level deeper. If it returns true, `ascend` must follow. */
bool descend(const Scope *scope, Span span);
void ascend(const Scope *scope);

typedef struct Checkpoint {
    Arena arena;
    size_t lasting;
} Checkpoint;

/* See Note [Giving memory back]. */
Checkpoint checkpoint(const Scope *scope);
void wind_back(const Scope *scope, Checkpoint to);

/* A value as a message shows it. */
const char *describe(const Scope *scope, ggrt_value value);

Scope placed(const Scope *scope, const char *place, unsigned allows);
/* The same, out of reach of every run-time name. */
Scope fenced(const Scope *scope, const char *place, unsigned allows);
Scope framed(const Scope *scope);
/* For the body of `callee`, with an empty frame. `call` is filled in. */
Scope called(const Scope *scope, const Declaration *callee, const Term *site, Call *call);
/* If the scope is in the library, the author's call that led there; else NULL. */
const Span *library_entry(const Scope *scope);
Origin origin_of(const Scope *scope);
/* The same place in a rule, with the names of `origin`. */
Scope moved(const Scope *scope, Origin origin);
Binding closure_of(const Scope *scope, const Term *term);
Binding *add_binding(const Scope *scope, Binding meant, Word name, const char *role);
Local *bind_local(const Scope *scope, Word name, const char *role);
Word implied_word(const Scope *scope, const char *text, Span span);

/* names.c */

typedef struct Meaning {
    Binding *binding;
    Declaration *declaration;
} Meaning;

/* The innermost that has come to be. `hidden`, if not NULL, gets one that has not. */
Binding *find_binding(const Scope *scope, Word name, const Binding **hidden);
/* In the innermost frame alone, whatever its phase. */
Binding *find_in_frame(const Scope *scope, Word name, BindingKind kind);
/* Where an argument is just a name of its caller's, replaces both by the caller's. */
void follow_arguments(Scope *scope, Word *name);
/* Reports a name that two used files have. */
Declaration *find_declaration(const Scope *scope, Word name);
/* Both are NULL if it is unknown, out of reach or broken, which has then been reported. */
Meaning resolve(const Scope *scope, Word name);
Meaning peek(const Scope *scope, Word name);
Diagnostic *refuse_unknown(const Scope *scope, Word name, const char *what);
/* "the parameter `rooms`" */
const char *describe_meaning(const Scope *scope, Meaning meaning);
/* Reports that the name "is not a node", say; does nothing if it has no meaning. */
Diagnostic *refuse_meaning(const Scope *scope, Word name, Meaning meaning, const char *complaint);
/* Whether an element, a `let` or a named group may take the name. */
bool check_new_name(const Scope *scope, Word name, const char *what);

/* modules.c */

/* Reads the main file and all that it uses. False if any cannot be read or parsed. */
bool read_modules(Expander *expander, const char *path);
/* `site` is what asks for it. Adds it to the grammar's sources. */
const Source *read_file(const Scope *scope, const char *path, Span site);
/* NULL if the value cannot be a path. */
const char *path_beside(const Scope *scope, ggrt_value path, Span site);
/* Whether `use` brings the declaration in. */
bool is_shared(const Form *form);
/* The place of some of the text between the quotes. */
Span regex_span(const Term *regex, size_t offset, size_t length);

/* references.c */

void check_references(Expander *expander);

/* cycles.c */

/* Reports recursion. Returns the constants, each after those that it needs. */
Declarations order_constants(Expander *expander);

/* evaluate.c */

/* Turns the expression into a constant if that is cheap and nothing faults. */
void try_folding(const Scope *scope, Expr *expr);
/* For one that reads only constants. Reports a fault. */
bool evaluate(const Scope *scope, const Expr *expr, ggrt_value *value);
bool constant_value(const Scope *scope, const Term *term, const char *place, ggrt_value *value);
bool constant_condition(const Scope *scope, const Term *term, const char *place, bool *holds);
/* The name of a stage, rule, group or gate; NULL if it is refused. */
const char *constant_title(const Scope *scope, const Term *title);

/* expressions.c */

Expr *lower(const Scope *scope, const Term *term);
/* For a `where`, a `test` or a gate, which a value of the wrong type makes false without a word. */
Expr *lower_condition(const Scope *scope, const Term *term);
Expr *lower_where(const Scope *scope, const Term *term);
bool is_constant(const Expr *expr);
Expr *new_expr(const Scope *scope, ExprKind kind, Span span);
Expr *constant_expr(const Scope *scope, Span span, ggrt_value value);
Expr *broken_expr(const Scope *scope, Span span);
Expr *local_expr(const Scope *scope, Span span, Local *local);
Expr *label_expr(const Scope *scope, Span span, Element *element);
void add_operand(const Scope *scope, Expr *expr, Expr *operand);
void summarize(Summary *whole, Summary part);
/* Checks its depth, and folds it if it can be. */
Expr *finish(const Scope *scope, Expr *expr);
/* Where a chain of an associative operator is split, so that a long one makes a shallow tree. */
size_t split_chain(size_t count);

/* records.c */

/* `base` is spread first, unless it is NULL. */
Expr *lower_record(const Scope *scope, const Term *term, Expr *base);

/* arguments.c */

typedef struct Signature {
    const Part *formals;
    size_t count;
    size_t required; /* of the first ones, less those that have a default */
    Span span;
} Signature;

Signature signature_of(const Declaration *declaration);
/* For each argument as it is written, the index of its formal. NULL if they do not fit. */
const size_t *match_arguments(const Scope *scope, const Term *call, Signature signature);
bool is_in_order(const size_t *formals, size_t count);
/* For each formal, its argument or NULL. NULL if they do not fit. */
const Term **arguments_by_formal(const Scope *scope, const Term *call, Signature signature);
#define FORMAL(name)                                                                               \
    { .word.text = (name) }
/* Gives `inner` a new frame first, so that a default's closure sees only earlier arguments. */
Binding *bind_argument(Scope *inner, Binding meant, Word name, const char *role);
/* Binds the arguments of a query or a primitive in `inner`. */
bool bind_static_arguments(const Scope *scope, const Term *call, const Declaration *callee,
                           Scope *inner);

/* calls.c */

/* Evaluates the lets in order, then `body`. */
Expr *under_lets(const Scope *scope, Span span, Lets lets, Expr *body);
/* Stands for the value, which a new let evaluates in its turn. */
Expr *hoisted(const Scope *scope, Lets *lets, Word name, Expr *value);
/* What an argument that is evaluated once comes to. */
Binding value_argument(const Scope *scope, const Term *term, Word formal, Lets *lets);
Expr *lower_call(const Scope *scope, const Term *call);
bool is_builtin_function(const char *name);
void suggest_builtin_functions(ggrt_suggestion *suggestion);
/* The element that the term names; NULL if it is refused. */
enum { ACCEPTS_EDGE = 1, ACCEPTS_NEW = 2 };
Element *lower_element(const Scope *scope, const Term *term, unsigned accepts);
bool check_allowed(const Scope *scope, Word name, unsigned need);

/* texts.c */

bool is_symbol(const Declaration *declaration);
Expr *lower_symbol_call(const Scope *scope, const Term *call, Declaration *callee);
/* `fill`, `save` and `forget`. NULL if it is refused. */
bool is_text_function(const char *name);
Expr *lower_text_function(const Scope *scope, const Term *call);
/* Lowers the symbols that are used, once all that could use one has been. */
void lower_symbols(Expander *expander);

/* queries.c */

/* Named groups are bound in the scope's frame with that phase, unless `element` is NULL. */
Query *lower_query(const Scope *scope, const Term *term, Element *element, size_t phase);
/* For `matches` and `via:`. */
Query *lower_query_or_value(const Scope *scope, const Term *term);
/* Makes it the query of a search: see `is_quiet`. */
void quieten(Query *query);
/* The query that a name or a call refers to, if it does. */
const Declaration *named_query(const Scope *scope, const Term *term);
/* Whether the term can be read only as a query. */
bool is_query(const Scope *scope, const Term *term);

/* control.c */

/* The first member of whatever state `visit` needs. */
typedef struct Visitor {
    void (*visit)(struct Visitor *self, const Scope *scope, const Form *form);
    bool keeps_frames; /* past the pass of a `for` that made them */
    bool done;         /* stops the walk */
} Visitor;

/* Runs `for` and `if`, and visits what they yield. False if anything was left out. */
bool expand_forms(const Scope *scope, Forms forms, Visitor *visitor);

/* patterns.c */
Expr *lower_search(const Scope *scope, const Term *term);

/* rules.c */

/* The clauses of the calls that yield a rule, innermost first. */
typedef struct CallClauses {
    const struct CallClauses *outer;
    const Scope *scope;
    Forms clauses;
} CallClauses;

Rule *lower_rule(const Scope *scope, const Form *form, const CallClauses *calls);
/* A call's `let` that has taken an earlier one's place still sees those that the call wrote before
 * it. If `hidden` is such a one, puts it first and makes it visible. */
bool bring_let_forward(const Scope *scope, const Binding *hidden);

/* primitives.c */

/* NULL if it is refused. */
Declaration *find_primitive(const Scope *scope, Word name);
/* For a primitive of rules, stages or steps: gives its declaration, and the scope of its body. */
const Form *enter_primitive(const Scope *scope, const Term *site, Scope *inner);
/* The name that `group _` stands for. */
const char *private_group(const Scope *scope);
Var *add_var(const Scope *scope, const Form *form);
void settle_var(const Scope *scope, const Form *form, Var *var);
void add_measure(const Scope *scope, const Form *form);
void add_requirement(const Scope *scope, const Form *form);

/* natives.c, map_block.c */

Expr *lower_native(const Scope *scope, const Term *call, const Native *native);
/* For a `cell` argument. Adds the locals that it sees. */
Scope cell_scope(const Scope *scope, Span span, Locals *locals);
void expand_map(const Scope *scope, const Form *form);
void check_step_names(const Scope *scope);

/* stages.c */

/* Comes last, since it checks every use of `fired`. */
void expand_stages(const Scope *scope);

/* load.c, yaml.c */
bool load_data(const Scope *scope, const Term *name, Span call, ggrt_value *value);
bool read_yaml(const Scope *scope, const Source *source, ggrt_value *value);

/* Reports the problem that the values' context holds, if any, and clears it. */
Diagnostic *refuse_problem(const Scope *scope, Span span);
/* Pushes a key and its value for ggrt_pop_record. */
void push_field(ggrt_context *values, const ggrt_object *key, ggrt_value value);

#endif
