/* The limits of values. */
#include "core/value/object.h"

#include "core/value/json.h"

const char ggrt_too_deep[] = "a value passes the limit of depth 256";
const char ggrt_too_large[] = "a value passes the limit of 16 MiB written out";

ggrt_value ggrt_refuse(ggrt_context *run, ggrt_place at, const char *cause, ggrt_value x) {
    return ggrt_fault(run, at, cause, x, ggrt_none());
}

ggrt_value ggrt_pass_limit(ggrt_context *run, ggrt_place at, const char *cause) {
    return ggrt_raise(run, GGRT_LIMIT, at, cause, ggrt_none(), ggrt_none());
}

ggrt_value ggrt_seal_exactly(ggrt_context *run, ggrt_kind kind, ggrt_object *draft, ggrt_place at) {
    if (draft->depth > GGRT_MAX_DEPTH) return ggrt_pass_limit(run, at, ggrt_too_deep);
    ggrt_value value = ggrt_object_value(kind, draft);
    size_t size = ggrt_json_size(value, GGRT_MAX_WRITTEN);
    if (size > GGRT_MAX_WRITTEN) return ggrt_pass_limit(run, at, ggrt_too_large);
    draft->written = (uint32_t)size;
    return value;
}
