/* Checks on the values that clauses and hosts give. */
#include "ggrt/operations.h"
#include "ggrt/program.h"

double ggrt_refuse_clause(ggrt_context *run, const char *cause, ggrt_value value, ggrt_place at) {
    ggrt_raise(run, GGRT_FAULT, at, cause, value, ggrt_none());
    return 0;
}

static double whole_from(ggrt_context *run, double least, const char *cause, ggrt_value value,
                         ggrt_place at) {
    if (ggrt_is_whole_number(value) && value.as.number >= least) return value.as.number;
    return ggrt_refuse_clause(run, cause, value, at);
}

double ggrt_as_share(ggrt_context *run, ggrt_value value, ggrt_place at) {
    if (value.kind == GGRT_NUMBER && value.as.number >= 0) return value.as.number;
    return ggrt_refuse_clause(run, "a share must be a number from 0, not $1", value, at);
}

double ggrt_as_limit(ggrt_context *run, ggrt_value value, ggrt_place at) {
    return whole_from(run, 0, "a limit must be a whole number from 0, not $1", value, at);
}

double ggrt_as_delay(ggrt_context *run, ggrt_value value, ggrt_place at) {
    if (value.kind != GGRT_NUMBER)
        return ggrt_refuse_clause(run, "a delay must be a number, not $1", value, at);
    /* The first `iter` that is not under it. */
    return value.as.number > 0 ? ggrt_ceil(run, value, at).as.number : 0;
}

double ggrt_as_passes(ggrt_context *run, ggrt_value value, ggrt_place at) {
    return whole_from(run, 0, "the count must be a whole number from 0, not $1", value, at);
}

double ggrt_as_tries(ggrt_context *run, ggrt_value value, ggrt_place at) {
    return whole_from(run, 1, "the count must be a whole number from 1, not $1", value, at);
}

double ggrt_as_side(ggrt_context *run, ggrt_value value, ggrt_place at) {
    return whole_from(run, 0, "a side of a grid must be a whole number from 0, not $1", value, at);
}

ggrt_value ggrt_from_host(ggrt_context *run, ggrt_value value, ggrt_place at) {
    run->may_start_over = false; /* that would call the host again */
    if (value.kind != GGRT_NUMBER || ggrt_is_finite(value.as.number)) return value;
    return ggrt_raise(run, GGRT_FAULT, at, "the extern function gave a number that is not finite",
                      ggrt_none(), ggrt_none());
}
