/* Keeps a story from repeating a sentence, and a place from having two buttons alike. */
#ifndef GGRT_FRESHNESS_H
#define GGRT_FRESHNESS_H

#include "text/templates.h"

GGRT_BEGIN_C

/* Fills `first`, and then `again` a few times over, until it has a text that is new. A button must
 * be new among those of the node `place`; other text, whose `place` is 0, in each of its sentences.
 * `entry` names the prose. */
ggrt_value ggrt_fill_afresh(ggrt_context *run, const ggrt_phrasebook *book, const char *entry,
                            ggrt_value first, ggrt_value again, ggrt_node place, ggrt_place at);

GGRT_END_C

#endif
