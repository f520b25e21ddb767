/* What the parts of the emitter share.
 *
 * Everything is written on demand: asking for the name of a function or a constant writes it, if it
 * is not there yet, ahead of the function that asked. So the file needs no prototypes, and holds
 * nothing that is not used. */
#ifndef GGC_EMITTER_H
#define GGC_EMITTER_H

#include "base/text.h"
#include "emit/writer.h"
#include "plan/plan.h"

typedef struct Binding {
    const void *thing; /* an Element or a Local */
    const char *name;
} Binding;

/* A variable that is declared, or a parameter that is marked as unused, as the body turns out. */
typedef struct Variable {
    const char *type, *name;
    const char *value; /* NULL for a parameter */
} Variable;

typedef struct Function {
    struct Function *outer; /* the one that was being written */
    Writer body;
    Table names;
    VEC(Binding) bindings;
    VEC(Variable) variables;
    size_t effects, faults; /* how much code so far can fail, and how much of that with a fault */
} Function;

/* What is known of the classes of a label made at run time. */
typedef struct Heritage {
    const char *name;
    const Query *known;
    Fields written;
} Heritage;

typedef struct Emitter {
    Arena *arena;
    Plan *plan;
    const Grammar *grammar;
    Analysis *analysis;
    Writer numbers, constants, code;
    Function *function;
    Table global_names, local_names, written;
    Strings labels;                   /* the initialisers of the constant ones */
    Strings probes;                   /* their functions, in the order of the rules */
    Strings headers;                  /* that natives need */
    Strings var_names, measure_names; /* sorted */
    VEC(const Query *) classes;
    VEC(Heritage) heritages;
    VEC(const Symbol *) symbols; /* those that are declared */
    Table lines_before;          /* by source and caller */
    Strings sources;
    size_t place_count;
    bool profile;
    size_t rules_written;
    unsigned directions; /* the adjacency that the present scope follows */
} Emitter;

/* A C expression, to be used once. What has to come before it is already in the body. */
typedef struct Code {
    const char *text;
    bool is_bool;
    bool has_effects; /* it must be evaluated in its turn */
    bool is_compound; /* it needs parentheses as an operand */
} Code;

#define FORMAT(...) arena_format(e->arena, __VA_ARGS__)

/* names.c */

/* A C identifier like `wanted` that is new in the file, or in the present function. */
PRINTF_LIKE(2) const char *global_name(Emitter *e, const char *wanted, ...);
const char *local_name(Emitter *e, const char *wanted);

/* Where the name of what was written for `thing` in this role is kept; NULL until then. The
 * address lasts. */
const char **written_for(Emitter *e, const void *thing, const char *role);

/* An enumerator with this value, declared on first use. */
const char *numbered(Emitter *e, const void *thing, const char *prefix, const char *name,
                     size_t value);

void include_header(Emitter *e, const char *header);

/* A static array with a name like `wanted`; "NULL" if it would be empty. */
const char *emit_table(Emitter *e, const char *type, const char *wanted, Strings items);
void sort_names(Strings *names);
size_t rank_among(const Strings *sorted_names, const char *name);

/* The file's name as the generated code shows it: relative to the main file. */
const char *file_name(const Grammar *grammar, const Source *source);
/* Sets up the three below. `entry` is as in an Expr. */
void number_lines(Emitter *e);
const char *place_through(Emitter *e, Span span, const Span *entry);
const char *place_of(Emitter *e, Span span);
const char *place_of_expr(Emitter *e, const Expr *expr);
/* "maze.gg:14, what", for a comment. */
PRINTF_LIKE(3) const char *cite(Emitter *e, Span span, const char *what, ...);
/* The same, with the start of the source text under it. */
const char *quote(Emitter *e, Span span, const char *citation);

/* function.c */

/* Starts a function whose first parameter is `run`, and returns its body. */
Writer *begin_function(Emitter *e);
void end_function(Emitter *e, const char *comment, const char *result, const char *name);
static inline Writer *body(Emitter *e) {
    return &e->function->body;
}

/* `name` is one that local_name never gives, or one that it gave. */
void add_parameter(Emitter *e, const char *type, const char *name);
void offer_variable(Emitter *e, const char *type, const char *name, const char *value);

void bind(Emitter *e, const void *thing, const char *name);
/* Gives the element a name in the present function. */
const char *bind_element(Emitter *e, const Element *element);
/* NULL if it is not bound. */
const char *bound_name(const Emitter *e, const void *thing);
const char *element_name(const Emitter *e, const Element *element);
const char *element_type(const Element *element);

/* Diverts the body's lines until end_aside, which returns them. */
Writer begin_aside(Emitter *e, int deeper);
const char *end_aside(Emitter *e, Writer saved);

/* constants.c */

/* A value as an expression, and as a static initialiser. */
const char *value_code(Emitter *e, ggrt_value value);
const char *constant_initializer(Emitter *e, ggrt_value value);
const char *constant_pointer(Emitter *e, ggrt_value object);
/* A pointer to an interned string. */
const char *constant_key(Emitter *e, const ggrt_object *key);
const char *constant_name(Emitter *e, const char *name);
const char *constant_label(Emitter *e, ggrt_value value);
const char *constant_regex(Emitter *e, const Regex *regex);
/* A word or two that says what the value is, for naming things after it. */
const char *hint_for(Emitter *e, ggrt_value value);

/* queries.c */

/* The test of a label's row; with no query, whether it is alive. */
const char *class_test(Emitter *e, const Query *query, const char *label);
const char *class_function(Emitter *e, const Query *query);
/* The function that tests a value. */
const char *query_function(Emitter *e, const Query *query);
/* The search, preceded by the faults that the query keeps quiet. */
Code after_faults_of(Emitter *e, const Query *query, Code search);
/* Binds those of `locals` that are named groups and are not bound yet. */
void bind_groups(Emitter *e, const Locals *locals);
size_t class_words(const Emitter *e);
/* The last two arguments of ggrt_new_label. Their tables are written once every class is known. */
const char *heritage_arguments(Emitter *e, const Expr *label);
void emit_heritages(Emitter *e);

/* expressions.c */

static inline Code plain_value(const char *text) {
    return (Code){.text = text};
}

Code emit_expr(Emitter *e, const Expr *expr);
/* The same, for a memo's own function. */
Code emit_unremembered(Emitter *e, const Expr *expr);
/* With its named groups bound first. */
Code emit_clause(Emitter *e, const Expr *expr);
const char *as_value(Emitter *e, Code code);
/* Whether the value is `true`. */
const char *as_is_true(Emitter *e, Code code);
/* Puts the code's value in a variable like `wanted`. */
Code keep(Emitter *e, Code code, const char *wanted);
/* The same, but only if it has effects. */
Code in_its_turn(Emitter *e, Code code);
/* The name of an array of the values; "NULL" if there are none. */
const char *declare_values(Emitter *e, const char *wanted, Strings values);
Code with_effects(Emitter *e, Code code, bool may_fault);
/* Returns the name of a new ggrt_guard. */
const char *declare_guard(Emitter *e);
/* Evaluates a `where` or a `test`, and returns whether it holds. */
Code emit_condition(Emitter *e, const Expr *condition);
const char *negated(Emitter *e, Code code);
/* A C `double`: the value, as checked by the runtime's `ggrt_as_KIND`. */
const char *emit_number(Emitter *e, const Expr *expr, const char *kind);
/* A row of the table of labels. */
Code emit_label(Emitter *e, const Expr *expr);
const char *label_of(Emitter *e, const Element *element);
const char *var_slot(Emitter *e, const Var *var);
const char *firings_slot(Emitter *e, const Firings *firings);

/* texts.c */

Code emit_text(Emitter *e, const Expr *expr);
/* Defines the symbols that have been called. */
void emit_symbols(Emitter *e);

/* records.c */

Code emit_record(Emitter *e, const Expr *expr);

/* searches.c */

/* Declares the arrays that steps and walks read, where they turn out to be used. */
void offer_graph(Emitter *e);
typedef struct OpenSearch {
    int loops;
    const char *pass; /* the statement that passes over a site */
} OpenSearch;

/* Writes the steps, inside which a site is bound. The statement `leave` passes over a site outside
 * any loop, and ends a search that is stopped. */
OpenSearch open_search(Emitter *e, const Search *search, const char *leave);
void close_search(Emitter *e, OpenSearch open);
/* A loop over the edges that leave or enter a node. */
void open_edge_loop(Emitter *e, const char *edge, const char *node, bool leaving);
/* Declares `site`, from the bound elements; and the reverse. */
void pack_site(Emitter *e, const Elements *slots);
void offer_site(Emitter *e, const Elements *slots);
/* Writes the expression as a function of its own, and returns the call. */
Code emit_apart(Emitter *e, const Expr *expr);
/* `exists`, `count`, `collect`, `distance` and the other functions of the graph. */
Code emit_graph_function(Emitter *e, const Expr *expr);

/* views.c */

/* The view's number, and its state in `run`. */
const char *view_slot(Emitter *e, const View *view);
const char *view_state(Emitter *e, const View *view);
/* For a set, whether an anchor is a site; for a counter, whom an edge counts for. */
const char *test_function(Emitter *e, const View *view);
/* The key under which a lookup files a node. */
const char *keying_function(Emitter *e, const View *view);
const char *recheck_function(Emitter *e, const View *view);
/* Ends the scope whose code has just been written. `hears_all`: it needs the functions that tell
 * every view of a change. */
const char *emit_scope(Emitter *e, const Scope *scope, bool hears_all);

/* changes.c */

/* Writes the call that tells a view of a change to an element. */
void tell_view(Emitter *e, const View *view, bool is_edge, const char *element, const char *was,
               const char *rewritten);
/* The function that tells every view of the scope; "NULL" if none would care. */
const char *tell_all_function(Emitter *e, const Scope *scope, bool is_edge);

/* rewrites.c */

/* `scope` is NULL for `start`, which has no site. */
const char *emit_rewrite(Emitter *e, const RulePlan *plan, const Scope *scope);
const char *emit_grid(Emitter *e, const Grid *grid);

/* loops.c */

/* The stage's own loop of steps. */
const char *emit_steps(Emitter *e, const StagePlan *plan);

/* stages.c */

/* Returns the stage's initialiser. */
const char *emit_stage(Emitter *e, const StagePlan *plan);

/* program.c: each returns a function's name, or "NULL". */

const char *emit_program(Emitter *e);
const char *emit_requirements(Emitter *e);
const char *emit_run_limit(Emitter *e);
const char *emit_vars(Emitter *e);
const char *emit_measures(Emitter *e);
const char *emit_map_steps(Emitter *e);

#endif
