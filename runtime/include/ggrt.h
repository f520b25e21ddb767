/* libggrt: runs the generators that ggc compiles. This header is its manual.
 *
 *     #include "maze.h"   // ggc maze.gg -o maze.c --header maze.h; cc -DGG_NO_MAIN ...
 *
 *     ggrt_context *run = ggrt_new(&maze_grammar, NULL);
 *     ggrt_set_number(run, "width", 40);
 *     if (ggrt_generate(run, 42) != GGRT_OK) puts(ggrt_error(run));
 *     for (ggrt_node node = ggrt_first_node(run); node; node = ggrt_next_node(run, node)) {
 *         const ggrt_value *label = ggrt_node_label(run, node);
 *         if (maze_tag_of(label) == MAZE_TAG_KEY)
 *             place_key(ggrt_field_number(label, MAZE_FIELD_X, 0),
 *                       ggrt_field_number(label, MAZE_FIELD_Y, 0));
 *     }
 *     ggrt_free(run);
 *
 * The library never prints or exits, has no global state, and needs 64 KB of stack at most. After
 * any error the context is still usable. Text is UTF-8, and is copied when it is passed in.
 *
 * Threads. Contexts share nothing. Use each from one thread at a time, ggrt_cancel apart.
 *
 * Lifetimes. Nodes, edges, values and text that you read are the context's own, not copies. They
 * last until it generates, begins, advances, loads, shrinks, or accepts a parameter or an input;
 * those read in a callback last until it returns. Names of stages, rules and parameters stay.
 *
 * Callbacks (step callbacks and `extern` functions) may read the context, make values, cancel or
 * fail the run, and use other contexts freely. A call that would change their own context is
 * refused, and ends the run with GGRT_BAD_INPUT. They must return: no longjmp, no exception.
 *
 * Other languages. Everything outside "Extern functions" is an exported function that takes and
 * returns only numbers and pointers.
 *
 * Beside it are ggrt_play.h (the solver), ggrt_map.h (tile maps), ggrt_phrase.h (a model's phrasing
 * at run time) and ggrt_release.h (release ids, saved games and counters). */
#ifndef GGRT_H
#define GGRT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Marks what a host calls. For a DLL, define it as __declspec(dllexport). */
#ifndef GGRT_API
#define GGRT_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* A compiled grammar. The C file made from `grammar maze;` defines `maze_grammar`, and
 * `maze_grammar_address()` for hosts that can import only functions. */
typedef struct ggrt_grammar ggrt_grammar;

/* One generator: its settings, its memory, and its last graph. */
typedef struct ggrt_context ggrt_context;

typedef enum ggrt_status {
    GGRT_OK,
    GGRT_BAD_INPUT, /* a parameter, an input graph or a call was refused */
    GGRT_REJECTED,  /* a gate failed */
    GGRT_FAULT,     /* an expression had no value: a wrong type, a division by 0, ... */
    GGRT_LIMIT,     /* the run passed its budget or a limit of the language */
    GGRT_NO_MEMORY, /* the allocator refused */
    GGRT_CANCELLED,
    GGRT_PAUSED /* no error: the run has more to do, in ggrt_advance */
} ggrt_status;

/* ---- Contexts ------------------------------------------------------------------------------- */

/* A field left 0 takes its default. */
typedef struct ggrt_options {
    /* Like realloc, but a `new_size` of 0 frees. `block` is NULL for a new block. Blocks must be
     * aligned to 8 bytes. Default: the C library's. */
    void *(*reallocate)(void *user, void *block, size_t old_size, size_t new_size);
    void *user;          /* for `reallocate` and ggrt_user */
    uint64_t max_steps;  /* of one run; default 10^8 */
    uint64_t max_memory; /* bytes that the context may hold; default 2 GiB */
} ggrt_options;

/* `options` may be NULL. Returns NULL when memory is short, or when `grammar` was compiled for
 * another version of the library. */
GGRT_API ggrt_context *ggrt_new(const ggrt_grammar *grammar, const ggrt_options *options);

/* A context that lives wholly in `buffer`, of any alignment, and calls no allocator. A run that
 * does not fit ends with GGRT_NO_MEMORY. Reusing the buffer is as good as ggrt_free. */
GGRT_API ggrt_context *ggrt_new_in_buffer(const ggrt_grammar *grammar, void *buffer, size_t size);

/* `run` may be NULL. From a callback, this cancels the run, and frees the context as the call that
 * made the callback returns GGRT_CANCELLED. */
GGRT_API void ggrt_free(ggrt_context *run);

/* Why the last call that returns a status failed, on one line; "" if it did not. */
GGRT_API const char *ggrt_error(const ggrt_context *run);

/* The host's own pointer, for its callbacks. Setting it does not change the allocator's. */
GGRT_API void *ggrt_user(const ggrt_context *run);
GGRT_API void ggrt_set_user(ggrt_context *run, void *user);

/* As in ggrt_options. A run that passes either ends with GGRT_LIMIT. */
GGRT_API void ggrt_set_budget(ggrt_context *run, uint64_t max_steps, uint64_t max_memory);

/* A context keeps its memory, so a run like an earlier one allocates nothing. ggrt_shrink drops
 * the graph and gives back all but the parameters, the input, and what evidence and saves use.
 *
 * A run that is short of memory while the context holds some from earlier runs shrinks it and
 * starts over, unless that would repeat a callback: then it fails, and the next run starts shrunk.
 */
GGRT_API size_t ggrt_memory_used(const ggrt_context *run);
GGRT_API ggrt_status ggrt_shrink(ggrt_context *run);

/* ---- Values --------------------------------------------------------------------------------- */

typedef enum ggrt_kind {
    GGRT_NONE, /* no value: a missing label, field or item */
    GGRT_NULL,
    GGRT_FALSE,
    GGRT_TRUE,
    GGRT_NUMBER,
    GGRT_STRING,
    GGRT_LIST,
    GGRT_RECORD
} ggrt_kind;

typedef struct ggrt_object ggrt_object;

typedef struct ggrt_value {
    ggrt_kind kind;
    union {
        const ggrt_object *object; /* a string, list or record */
        double number;
    } as;
} ggrt_value;

/* No function returns a NULL value: what is missing is `none`. Each reader takes a value of any
 * kind, and NULL as `none`, so calls can be chained without tests. */
GGRT_API ggrt_kind ggrt_value_kind(const ggrt_value *value);
GGRT_API double ggrt_value_number(const ggrt_value *value, double otherwise);

/* A string's bytes, with a 0 after them; NULL for any other value. */
GGRT_API const char *ggrt_value_text(const ggrt_value *value);

/* A string's bytes, a list's items, or a record's fields; else 0. */
GGRT_API size_t ggrt_value_length(const ggrt_value *value);

/* A list's item or a record's field, from 0; and that field's key, or NULL. Keys are in byte order.
 */
GGRT_API const ggrt_value *ggrt_value_item(const ggrt_value *value, size_t index);
GGRT_API const char *ggrt_value_key(const ggrt_value *value, size_t index);

/* A record's field. The generated header names the grammar's keys: MAZE_FIELD_X is "x". A tag is
 * the field "type"; `maze_tag_of(label)` gives it as a constant to switch on, such as MAZE_TAG_KEY,
 * or as MAZE_NO_TAG (0). Both work on any label, wherever it came from. */
GGRT_API const ggrt_value *ggrt_value_field(const ggrt_value *record, const char *key);
GGRT_API double ggrt_field_number(const ggrt_value *record, const char *key, double otherwise);
GGRT_API const char *ggrt_field_text(const ggrt_value *record, const char *key);

/* 1 more than the place of the label's tag among `tags`, which are in byte order; or 0. */
GGRT_API int ggrt_tag_among(const ggrt_value *label, const char *const *tags, int count);

/* ---- Parameters ----------------------------------------------------------------------------- */

/* A parameter keeps its value from run to run. A refused value changes nothing. An accepted one
 * drops the last graph, and ends a paused run. */
GGRT_API ggrt_status ggrt_set_number(ggrt_context *run, const char *name, double number);
GGRT_API ggrt_status ggrt_set_bool(ggrt_context *run, const char *name, bool truth);
GGRT_API ggrt_status ggrt_set_string(ggrt_context *run, const char *name, const char *utf8);
GGRT_API ggrt_status ggrt_set_json(ggrt_context *run, const char *name, const char *json);

/* GGRT_BAD_INPUT if the parameters, taken together, fail a `require` of the grammar. Every run
 * begins with this test. */
GGRT_API ggrt_status ggrt_check_params(ggrt_context *run);

/* The parameters in written order, from 0. Past the last, text is NULL and values are `none`.
 * `about` is the comment at the declaration, or "". With no range, the bounds are +-DBL_MAX. */
GGRT_API size_t ggrt_param_count(const ggrt_context *run);
GGRT_API const char *ggrt_param_name(const ggrt_context *run, size_t index);
GGRT_API const char *ggrt_param_about(const ggrt_context *run, size_t index);
GGRT_API const ggrt_value *ggrt_param_value(const ggrt_context *run, size_t index);
GGRT_API const ggrt_value *ggrt_param_default(const ggrt_context *run, size_t index);
GGRT_API double ggrt_param_low(const ggrt_context *run, size_t index);
GGRT_API double ggrt_param_high(const ggrt_context *run, size_t index);

/* ---- Running -------------------------------------------------------------------------------- */

/* Makes the graph for a seed. After an error the graph is empty. */
GGRT_API ggrt_status ggrt_generate(ggrt_context *run, uint64_t seed);

/* ggrt_generate in parts, which give the same graph however the steps are divided. ggrt_begin
 * makes the first graph; ggrt_advance makes at most `steps` steps, with the gates and measures
 * that follow them. Each returns GGRT_PAUSED while there is more to do, and the graph so far can
 * then be walked. Once the run is over, ggrt_advance returns how it ended, until
 * another call gives a status.
 *
 *     ggrt_status status = ggrt_begin(run, 42);
 *     while (status == GGRT_PAUSED) {
 *         draw_frame(run);
 *         status = ggrt_advance(run, 100);
 *     }
 */
GGRT_API ggrt_status ggrt_begin(ggrt_context *run, uint64_t seed);
GGRT_API ggrt_status ggrt_advance(ggrt_context *run, uint64_t steps);

/* Ends the run that is going on or paused with GGRT_CANCELLED, even inside a search. Later calls
 * are not affected. Safe from a signal handler or another thread. */
GGRT_API void ggrt_cancel(ggrt_context *run);

/* ---- The graph ------------------------------------------------------------------------------ */

/* 0 is "no node" or "no edge". Given a handle of no element, functions return 0, NULL or `none`. */
typedef uint32_t ggrt_node;
typedef uint32_t ggrt_edge;

GGRT_API size_t ggrt_node_count(const ggrt_context *run);
GGRT_API size_t ggrt_edge_count(const ggrt_context *run);

/* Every handle is below these, so they size an array that handles index. There may be gaps. */
GGRT_API uint32_t ggrt_node_bound(const ggrt_context *run);
GGRT_API uint32_t ggrt_edge_bound(const ggrt_context *run);

/* All nodes, and all edges, from the oldest: the order of a graph file. */
GGRT_API ggrt_node ggrt_first_node(const ggrt_context *run);
GGRT_API ggrt_node ggrt_next_node(const ggrt_context *run, ggrt_node node);
GGRT_API ggrt_edge ggrt_first_edge(const ggrt_context *run);
GGRT_API ggrt_edge ggrt_next_edge(const ggrt_context *run, ggrt_edge edge);

/* The edges that leave a node, and those that enter it, from the oldest. The first call on a graph
 * indexes it, in 4 bytes an element for each direction. In a callback, or without that memory,
 * these scan the edges instead. */
GGRT_API ggrt_edge ggrt_first_out(ggrt_context *run, ggrt_node node);
GGRT_API ggrt_edge ggrt_next_out(ggrt_context *run, ggrt_edge edge);
GGRT_API ggrt_edge ggrt_first_in(ggrt_context *run, ggrt_node node);
GGRT_API ggrt_edge ggrt_next_in(ggrt_context *run, ggrt_edge edge);

GGRT_API ggrt_node ggrt_edge_from(const ggrt_context *run, ggrt_edge edge);
GGRT_API ggrt_node ggrt_edge_to(const ggrt_context *run, ggrt_edge edge);
GGRT_API const ggrt_value *ggrt_node_label(const ggrt_context *run, ggrt_node node);
GGRT_API const ggrt_value *ggrt_edge_label(const ggrt_context *run, ggrt_edge edge);

/* Unlike its handle, a node's id lasts from frame to frame; it is "v" in a graph file. A node of an
 * input graph whose name is no number has that name, and the id -1. Others have the name NULL. */
GGRT_API int64_t ggrt_node_id(const ggrt_context *run, ggrt_node node);
GGRT_API const char *ggrt_node_input_name(const ggrt_context *run, ggrt_node node);

/* The measures and vars of a finished run, as records; else `none`. */
GGRT_API const ggrt_value *ggrt_measures(const ggrt_context *run);
GGRT_API const ggrt_value *ggrt_vars(const ggrt_context *run);

/* One var, also of a run that is paused or in a step callback. */
GGRT_API const ggrt_value *ggrt_var(const ggrt_context *run, const char *name);

/* Of a paused or finished run: its seed, which may be the grammar's `fallback`, and its steps. */
GGRT_API uint64_t ggrt_seed(const ggrt_context *run);
GGRT_API uint64_t ggrt_steps(const ggrt_context *run);

/* The finished graph as a graph file: the bytes that the command line writes, and a 0. They also
 * end at the next such call. `length` may be NULL. On NULL, ggrt_error says why. */
GGRT_API const char *ggrt_graph_json(ggrt_context *run, size_t *length);

/* ---- Input graphs --------------------------------------------------------------------------- */

/* An input graph replaces the grammar's `start` in every later run. A refused one changes nothing.
 * Accepting or clearing one drops the last graph, and ends a paused run. */
GGRT_API ggrt_status ggrt_read_input(ggrt_context *run, const char *json, size_t length);
GGRT_API ggrt_status ggrt_clear_input(ggrt_context *run);

/* Builds an input in memory. Only the status of ggrt_end_input needs testing, since the first
 * failure after ggrt_begin_input stands until then. Meanwhile the last graph can still be read, and
 * other calls that would change the context are refused.
 *
 * Labels are copied, and may come from any context; NULL is no label. A `name` of NULL takes the
 * next id, from 1. Edges join what ggrt_add_input_node returned. The fields of `vars` replace the
 * first values of the grammar's vars. */
GGRT_API ggrt_status ggrt_begin_input(ggrt_context *run);
GGRT_API ggrt_node ggrt_add_input_node(ggrt_context *run, const char *name,
                                       const ggrt_value *label);
GGRT_API void ggrt_add_input_edge(ggrt_context *run, ggrt_node from, ggrt_node to,
                                  const ggrt_value *label);
GGRT_API void ggrt_set_input_vars(ggrt_context *run, const ggrt_value *vars);
GGRT_API ggrt_status ggrt_end_input(ggrt_context *run);

/* Makes a value, as the functions under "Extern functions" do. */
GGRT_API const ggrt_value *ggrt_parse_json(ggrt_context *run, const char *json);

/* ---- A callback for each step --------------------------------------------------------------- */

/* Called when a step has chosen its site, before the rewrite; also in tries that an `attempt` takes
 * back. `rule` is "" if the rule has no name. */
typedef void ggrt_step_callback(void *user, ggrt_context *run, const char *stage, const char *rule);

/* NULL removes it, at once. A run that began with no callback makes no calls, and is faster. */
GGRT_API void ggrt_on_step(ggrt_context *run, ggrt_step_callback *callback, void *user);

/* In that callback: the site's nodes and edges from 0, and 0 after the last; the node or edge that
 * the rule calls `name`; and the chance that the site had. Elsewhere each gives 0. */
GGRT_API ggrt_node ggrt_site_node(const ggrt_context *run, size_t index);
GGRT_API ggrt_edge ggrt_site_edge(const ggrt_context *run, size_t index);
GGRT_API uint32_t ggrt_site_element(const ggrt_context *run, const char *name);
GGRT_API double ggrt_site_chance(const ggrt_context *run);

/* From any callback: ends the run with GGRT_FAULT, and this message in ggrt_error. */
GGRT_API void ggrt_fail(ggrt_context *run, const char *message);

/* ---- Extern functions ----------------------------------------------------------------------- */

/* For `extern height(x, y);` in `grammar maze;` the host defines
 *
 *     ggrt_value maze_height(ggrt_context *run, ggrt_value x, ggrt_value y);
 *
 * which finds its state with ggrt_user. It returns one of its arguments, a part of one, or a value
 * that it made in this call with the functions below; so do the members of a list or record.
 *
 * They also make labels, between ggrt_begin_input and ggrt_end_input, which is as long as those
 * last. If one fails it returns `none`, and the run or the input fails with it. */

static inline ggrt_value ggrt_none(void) {
    ggrt_value value = {GGRT_NONE, {NULL}};
    return value;
}

static inline ggrt_value ggrt_null(void) {
    ggrt_value value = {GGRT_NULL, {NULL}};
    return value;
}

static inline ggrt_value ggrt_bool(bool truth) {
    ggrt_value value = {truth ? GGRT_TRUE : GGRT_FALSE, {NULL}};
    return value;
}

/* It must be finite. */
static inline ggrt_value ggrt_number(double number) {
    ggrt_value value;
    value.kind = GGRT_NUMBER;
    value.as.number = number;
    return value;
}

GGRT_API ggrt_value ggrt_string(ggrt_context *run, const char *utf8, size_t length);

/* Members that are `none` are left out. Of two fields with one key, the later wins. */
GGRT_API ggrt_value ggrt_list(ggrt_context *run, const ggrt_value *items, size_t count);
GGRT_API ggrt_value ggrt_record(ggrt_context *run, const char *const *keys,
                                const ggrt_value *values, size_t count);

/* ggrt_value_text and ggrt_value_length of an argument. `length` may be NULL. */
GGRT_API const char *ggrt_text(ggrt_value value, size_t *length);

/* ---- Evidence and saves --------------------------------------------------------------------- */

/* From the next run on, keeps its evidence: what it was made from, and what each stage and gate
 * did. It goes into graph files and saves. Such a run gives the same graph, more slowly. `false`
 * also drops the last evidence, and gives back all memory that evidence and saves have taken. */
GGRT_API ggrt_status ggrt_keep_evidence(ggrt_context *run, bool keep);

/* The evidence of the last run, however it ended, or of the loaded save: one line of JSON, which
 * lasts until the next run or load. NULL if there is none, or memory ran out. */
GGRT_API const char *ggrt_evidence_json(const ggrt_context *run);

/* Freezes the finished graph with its measures, vars and evidence, and with the parameters if it
 * has a map. The bytes are the same on every platform, and last until the next such call. On NULL,
 * ggrt_error says why. */
GGRT_API const void *ggrt_save(ggrt_context *run, size_t *size);

/* Makes a save's graph the context's, as if it had just been generated, and ends a paused run. The
 * context may have any grammar, or NULL, and keeps its parameters and input. The bytes are not
 * needed afterwards. A damaged save gives GGRT_BAD_INPUT and changes nothing; after a lack of
 * memory, or a save that is malformed though its checksums hold, the graph is empty. */
GGRT_API ggrt_status ggrt_load(ggrt_context *run, const void *save, size_t size);

/* Like ggrt_read_input, for a save. */
GGRT_API ggrt_status ggrt_load_as_input(ggrt_context *run, const void *save, size_t size);

#ifdef __cplusplus
}
#endif

#endif
