/* The functions of terrain/natives.def, which docs/terrain.md describes. */
#ifndef GGRT_TERRAIN_H
#define GGRT_TERRAIN_H

#include "context.h"

GGRT_BEGIN_C

ggrt_value ggrt_noise(ggrt_context *run, const ggrt_value *arguments, ggrt_place at);

ggrt_value ggrt_step_paint(ggrt_context *run, const ggrt_value *arguments, ggrt_place at);
ggrt_value ggrt_step_cellular(ggrt_context *run, const ggrt_value *arguments, ggrt_place at);
ggrt_value ggrt_step_walkers(ggrt_context *run, const ggrt_value *arguments, ggrt_place at);
ggrt_value ggrt_step_veins(ggrt_context *run, const ggrt_value *arguments, ggrt_place at);
ggrt_value ggrt_step_connect(ggrt_context *run, const ggrt_value *arguments, ggrt_place at);
ggrt_value ggrt_step_wfc(ggrt_context *run, const ggrt_value *arguments, ggrt_place at);

GGRT_END_C

#endif
