/* Which elements of a story speak of the same thing: a lock, a battle, a riddle or a suspect. */
#ifndef GGRT_TIES_H
#define GGRT_TIES_H

#include "text/teller.h"

GGRT_BEGIN_C

/* Works the ties out, unless they are known for this version of the graph. */
bool ggrt_tie_story(ggrt_context *run, ggrt_teller *teller);

/* The `pairId` of a label, or the first that its `prereq` asks for; or `none`. */
ggrt_value ggrt_pair_of(ggrt_value label);

/* What the nodes of one set-piece, battle or puzzle share; for any other node, its id. */
ggrt_value ggrt_group_of(const ggrt_context *run, const ggrt_teller *teller, ggrt_node node);

/* The suspect whom an element concerns, or 0. For a node, `from` is itself and `to` is 0. */
ggrt_node ggrt_suspect_of(ggrt_context *run, const ggrt_teller *teller, ggrt_value label,
                          ggrt_node from, ggrt_node to);

GGRT_END_C

#endif
