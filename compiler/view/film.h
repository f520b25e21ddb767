/* A run, recorded as JSON for the viewer: page/reel.js describes the frames. */
#ifndef GGC_FILM_H
#define GGC_FILM_H

#include "base/out.h"
#include "meaning/flat.h"

/* Runs the seed, and adds its film to `out`. A run that fails has a film too, which ends with its
 * error. `run` is a context of the generator for `grammar`. */
void record_film(Out *out, const Grammar *grammar, ggrt_context *run, uint64_t seed);

#endif
