/* Which release a context and its graph belong to. */
#include "core/engine/run.h"
#include "ggrt_release.h"

const char *ggrt_release_id(const ggrt_context *run) {
    return run->grammar ? run->grammar->release : "";
}

const char *ggrt_graph_release(const ggrt_context *run) {
    if (run->saved_release.kind == GGRT_STRING) return ggrt_bytes(run->saved_release.as.object);
    return ggrt_has_finished(run) && run->saved_release.kind == GGRT_NONE ? ggrt_release_id(run)
                                                                          : "";
}

const ggrt_value *ggrt_progress(const ggrt_context *run) {
    return &run->progress;
}
