/* The solver, as grammars call it: see runtime/play/natives.def and docs/gating.md. An answer that
 * is unknown raises the fault ggrt_undecided. */
#ifndef GGRT_PLAY_H
#define GGRT_PLAY_H

#include "context.h"

GGRT_BEGIN_C

ggrt_value ggrt_play_winnable(ggrt_context *run, const ggrt_value *arguments, ggrt_place at);
ggrt_value ggrt_play_trap_free(ggrt_context *run, const ggrt_value *arguments, ggrt_place at);
ggrt_value ggrt_play_all_reachable(ggrt_context *run, const ggrt_value *arguments, ggrt_place at);
ggrt_value ggrt_play_can_reach(ggrt_context *run, const ggrt_value *arguments, ggrt_place at);
ggrt_value ggrt_play_key_needed(ggrt_context *run, const ggrt_value *arguments, ggrt_place at);
ggrt_value ggrt_play_all_keys_needed(ggrt_context *run, const ggrt_value *arguments, ggrt_place at);
ggrt_value ggrt_play_needed_keys(ggrt_context *run, const ggrt_value *arguments, ggrt_place at);
ggrt_value ggrt_play_self_locked_keys(ggrt_context *run, const ggrt_value *arguments,
                                      ggrt_place at);
ggrt_value ggrt_play_lock_depth(ggrt_context *run, const ggrt_value *arguments, ggrt_place at);
ggrt_value ggrt_play_solution_length(ggrt_context *run, const ggrt_value *arguments, ggrt_place at);
ggrt_value ggrt_play_takes_at_least(ggrt_context *run, const ggrt_value *arguments, ggrt_place at);

GGRT_END_C

#endif
