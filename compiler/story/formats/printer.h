/* What the exporters to a story language share: conditions, steps and escaping. */
#ifndef GGC_STORY_PRINTER_H
#define GGC_STORY_PRINTER_H

#include "story/script.h"

typedef struct Printer Printer;

/* How one language spells a script. */
typedef struct Dialect {
    const char *operators[TEST_NOT]; /* with their spaces */
    const char *always, *never;
    const char *indent;
    void (*variable)(Printer *printer, const Variable *variable);
    void (*number)(Printer *printer, double number, bool is_real);
    void (*say)(Printer *printer, const char *paragraph, Voice voice);
    void (*change)(Printer *printer, const Effect *effect);
    /* The line above a case's steps. `when` is NULL for the last "otherwise". */
    void (*open_case)(Printer *printer, const Condition *when, bool is_first);
    void (*close_case)(Printer *printer, bool is_last); /* may be NULL */
} Dialect;

struct Printer {
    const Dialect *dialect;
    const Script *script;
    Out *out;
    size_t depth;
    void *own; /* the exporter's */
};

/* Indents a new line. */
Out *start_line(Printer *printer);
#define LINE(printer, ...) OUT(start_line(printer), __VA_ARGS__, "\n")

/* For a dialect in which a real number has a point. */
void print_typed_number(Printer *printer, double number, bool is_real);

void print_literal(Printer *printer, const Variable *variable, ggrt_value value);

/* With one operator inside each pair of parentheses, and none round the whole. */
void print_condition(Printer *printer, const Condition *condition);

void print_steps(Printer *printer, Steps steps);

/* A case whose steps the caller prints between these two. */
void begin_case(Printer *printer, const Condition *when, bool is_first);
void end_case(Printer *printer, bool is_last);

/* A way's caption, which is to be a choice if `is_open`. */
typedef void Offer(Printer *printer, const Way *way, const char *caption, bool is_open);

/* For blocked ways alone, in a language that cannot make them grey. */
Offer say_not_yet;

/* Offers the way if it is open, and else shows that it is blocked, if it is to be shown. */
void print_choice(Printer *printer, const Way *way, Offer *offer);
/* Only what a blocked way shows. */
void print_refusal(Printer *printer, const Way *way, Offer *offer);

/* For a random scene: the case that takes `way`, given the script's `roll`. */
void print_outcomes(Printer *printer, const Scene *scene, void (*take)(Printer *, const Way *));

/* Writes what stands for the character at `at`, and returns how many bytes that was for; or
 * returns 0 if it stands for itself. It is not asked about letters, digits and spaces, but for the
 * first character of a line. */
typedef size_t Escape(Out *out, const char *text, const char *at);

void out_escaped(Out *out, const char *text, Escape *escape);

/* The Treaty of Babel's name for the story, as graphgram makes it. */
const char *ifid_of(Arena *arena, const Story *story);

#endif
