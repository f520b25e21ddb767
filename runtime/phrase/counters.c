/* Local counters: ggrt_release.h. */
#include "core/value/number.h"
#include "ggrt/context.h"
#include "ggrt_release.h"

const char *ggrt_phrase_outcome_name(ggrt_phrase_outcome outcome) {
    static const char names[GGRT_PHRASE_OUTCOME_COUNT][sizeof "rate_limited"] = {
        "waiting",     "success",   "cached",      "malformed",  "forbidden",
        "moderated",   "timed_out", "unavailable", "refused",    "rate_limited",
        "over_budget", "skipped",   "no_memory",   "undeclared", "late"};
    return (unsigned)outcome < GGRT_PHRASE_OUTCOME_COUNT ? names[outcome] : NULL;
}

ggrt_status ggrt_count_run(ggrt_counters *counters, const ggrt_context *run, ggrt_status status) {
    if ((unsigned)status < GGRT_PAUSED) counters->runs[status]++;
    if (status == GGRT_OK && run->fell_back) counters->fallback_seeds++;
    return status;
}

ggrt_status ggrt_count_load(ggrt_counters *counters, const ggrt_context *run, ggrt_status status) {
    counters->loads++;
    if (status != GGRT_OK)
        counters->loads_failed++;
    else if (strcmp(ggrt_graph_release(run), ggrt_release_id(run)) != 0)
        counters->loads_of_other_releases++;
    return status;
}

/* Each of these writes at `end`, and returns the new end. With every count at its largest, the
 * whole takes under 1,400 bytes. */

static char *spell_text(char *end, const char *text) {
    const size_t length = strlen(text);
    memcpy(end, text, length + 1);
    return end + length;
}

static char *spell_count(char *end, const char *before, uint64_t count) {
    end = spell_text(end, before);
    return end + ggrt_format_whole(count, end);
}

static char *spell_field(char *end, bool first, const char *name, uint64_t count) {
    return spell_count(spell_text(spell_text(end, first ? "\"" : ",\""), name), "\":", count);
}

const char *ggrt_counters_json(const ggrt_counters *counters, const ggrt_context *run,
                               char json[GGRT_COUNTERS_JSON_SIZE]) {
    static const char statuses[GGRT_PAUSED][sizeof "bad_input"] = {
        "accepted", "bad_input", "rejected", "fault", "limit", "no_memory", "cancelled"};
    char *end = spell_text(spell_text(json, "{\"release\":\""), ggrt_release_id(run));
    end = spell_text(end, "\",\"runs\":{");
    for (int i = 0; i < GGRT_PAUSED; i++)
        end = spell_field(end, !i, statuses[i], counters->runs[i]);
    end = spell_count(end, "},\"fallback_seeds\":", counters->fallback_seeds);
    end = spell_count(end, ",\"loads\":", counters->loads);
    end = spell_count(end, ",\"loads_of_other_releases\":", counters->loads_of_other_releases);
    end = spell_count(end, ",\"loads_failed\":", counters->loads_failed);
    end = spell_text(end, ",\"phrases\":{");
    for (int i = GGRT_PHRASE_SUCCESS; i < GGRT_PHRASE_OUTCOME_COUNT; i++)
        end = spell_field(end, i == GGRT_PHRASE_SUCCESS,
                          ggrt_phrase_outcome_name((ggrt_phrase_outcome)i), counters->phrases[i]);
    end = spell_count(end, "},\"phrase_requests\":", counters->phrase_requests);
    end = spell_count(end, ",\"phrase_cost\":", counters->phrase_cost);
    for (int i = 0; i < GGRT_LATENCY_BANDS; i++)
        end = spell_count(end, i ? "," : ",\"phrase_latencies\":[", counters->phrase_latencies[i]);
    spell_text(end, "]}");
    return json;
}
