/* Text grammars, as generated code calls them. docs/text.md defines the results. */
#ifndef GGRT_TEXT_H
#define GGRT_TEXT_H

#include "context.h"

GGRT_BEGIN_C

/* Switch `run->draws` to the stream of one call of the symbol `name`, and return the stream for
 * ggrt_end_text to put back. The call is about two nodes, one or none (0); or it is in a `keyed`.
 */
ggrt_stream ggrt_begin_text(ggrt_context *run, const char *name, ggrt_node first, ggrt_node second);
ggrt_stream ggrt_begin_keyed_text(ggrt_context *run, const char *name);
void ggrt_end_text(ggrt_context *run, ggrt_stream outer);

/* A symbol's function enters, offers its piles, chooses among them, and leaves. If entering gives
 * false it returns `said` at once: the symbol has a saved value, or the run has failed. */
bool ggrt_enter_symbol(ggrt_context *run, uint32_t symbol, ggrt_value *said, ggrt_place at);
ggrt_value ggrt_leave_symbol(ggrt_context *run, ggrt_value said);

/* A pile of `count` cases from `first` on, or of a list's items. `first` is from 1, and differs
 * among the piles of a symbol. */
void ggrt_offer_cases(ggrt_context *run, uint32_t first, uint32_t count, double weight);
void ggrt_offer_list(ggrt_context *run, uint32_t first, ggrt_value list, double weight,
                     ggrt_place at);

/* Give the case to evaluate; or 0, with a list's item in `said`. */
uint32_t ggrt_choose_text(ggrt_context *run, const char *name, ggrt_value *said, ggrt_place at);
uint32_t ggrt_deal_text(ggrt_context *run, const char *name, uint32_t symbol, ggrt_value *said,
                        ggrt_place at);

/* Both give "". */
ggrt_value ggrt_save_text(ggrt_context *run, uint32_t symbol, ggrt_value list, ggrt_place at);
ggrt_value ggrt_forget_text(ggrt_context *run, uint32_t symbol, ggrt_place at);

ggrt_value ggrt_fill(ggrt_context *run, ggrt_value text, ggrt_value words, ggrt_value facts,
                     ggrt_place at);

ggrt_value ggrt_with_article(ggrt_context *run, ggrt_value x, ggrt_place at);
ggrt_value ggrt_plural(ggrt_context *run, ggrt_value x, ggrt_place at);
ggrt_value ggrt_plural_first(ggrt_context *run, ggrt_value x, ggrt_place at);
ggrt_value ggrt_past(ggrt_context *run, ggrt_value x, ggrt_place at);
ggrt_value ggrt_capitalize(ggrt_context *run, ggrt_value x, ggrt_place at);
ggrt_value ggrt_capitalize_all(ggrt_context *run, ggrt_value x, ggrt_place at);
ggrt_value ggrt_replace(ggrt_context *run, ggrt_value x, ggrt_value old, ggrt_value with,
                        ggrt_place at);

/* The natives behind std.narrator. Each takes an element, the library's prose, the theme and the
 * grammar's own prose, and gives the element's label with its text filled in. */
ggrt_value ggrt_narrated_node(ggrt_context *run, const ggrt_value *arguments, ggrt_place at);
ggrt_value ggrt_narrated_edge(ggrt_context *run, const ggrt_value *arguments, ggrt_place at);

GGRT_END_C

#endif
