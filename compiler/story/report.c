/* The report of --check. */
#include "base/json.h"
#include "story/check.h"
#include "story/lines.h"

static const char *const VERDICTS[] = {
    [GGRT_LOCK_UNKNOWN] = "unknown",           [GGRT_LOCK_UNUSED] = "unused",
    [GGRT_LOCK_KEYLESS] = "keyless",           [GGRT_LOCK_SELF_LOCKED] = "self-locked",
    [GGRT_LOCK_OUT_OF_REACH] = "out of reach", [GGRT_LOCK_NEEDED] = "needed",
    [GGRT_LOCK_BYPASSED] = "bypassed",         [GGRT_LOCK_OPTIONAL] = "optional",
};

typedef struct Listing {
    const char *heading, *key;
    Strings names;
} Listing;

enum { LISTING_COUNT = 6 };

static void list_names(const Report *report, Listing listings[LISTING_COUNT]) {
    const Listing all[LISTING_COUNT] = {
        {"endings reached", "endings", report->endings},
        {"deaths reached", "deaths", report->deaths},
        {"unreachable passages", "unreachable", report->unreachable},
        {"dead links, which never open", "deadLinks", report->dead_links},
        {"dangling flags, which nothing sets", "dangling", report->dangling},
        {"assumed to pass every test, since the states are too many", "assumptions",
         report->assumptions},
    };
    memcpy(listings, all, sizeof all);
}

static void write_route(Out *out, Route route) {
    for (size_t i = 0; i < route.count; i++) {
        const Link *link = route.items[i];
        const char *caption =
            one_line(out->arena, link->link_text ? link->link_text->first : NULL, "");
        out_format(out, "%5zu. %s -> %s: %s\n", i + 1, link->id, link->to->id,
                   is_random(link->from) ? "(by chance)" : caption);
    }
}

void write_report(Out *out, const Report *report) {
    static const char *const answers[] = {
        [GGRT_NO] = "no", [GGRT_YES] = "yes", [GGRT_UNKNOWN] = "unknown"};
    OUT(out, "winnable: ", answers[report->winnable], "\n");
    if (report->winnable == GGRT_YES) {
        out_add(out, report->is_shortest ? "shortest solution: " : "solution: ");
        out_number(out, (double)report->solution.count);
        out_add(out, report->solution.count == 1 ? " move\n" : " moves\n");
        write_route(out, report->solution);
    }
    if (report->winnable != GGRT_NO) {
        OUT(out, "trap: ",
            report->trap_free == GGRT_NO    ? "after these moves the story cannot be won"
            : report->trap_free == GGRT_YES ? "none"
                                            : "unknown",
            "\n");
        write_route(out, report->trap);
    }
    VEC_EACH (lock, report->locks)
        OUT(out, "lock ", one_line(out->arena, lock->item->id, ""), ": ", VERDICTS[lock->verdict],
            lock->verdict == GGRT_LOCK_BYPASSED ? "; it can be walked round\n" : "\n");
    Listing listings[LISTING_COUNT];
    list_names(report, listings);
    for (const Listing *listing = listings; listing < listings + LISTING_COUNT; listing++) {
        if (!listing->names.count) continue;
        OUT(out, listing->heading, ":");
        VEC_EACH (name, listing->names) OUT(out, " ", *name);
        out_byte(out, '\n');
    }
}

static void write_route_json(Json *json, const char *key, Route route, bool exists) {
    if (!exists) {
        json_text(json, key, NULL);
        return;
    }
    json_open(json, key, '[');
    VEC_EACH (link, route) json_text(json, NULL, (*link)->id);
    json_close(json, ']');
}

void write_report_json(Out *out, const Report *report) {
    static const char *const answers[] = {
        [GGRT_NO] = "false", [GGRT_YES] = "true", [GGRT_UNKNOWN] = "null"};
    Json *json = &(Json){.out.arena = out->arena};
    json_open_flat(json, NULL, '{');
    json_raw(json, "winnable", answers[report->winnable]);
    json_bool(json, "shortest", report->is_shortest);
    json_raw(json, "trapFree", answers[report->trap_free]);
    json_bool(json, "exact", report->is_exact);
    write_route_json(json, "solution", report->solution, report->winnable == GGRT_YES);
    write_route_json(json, "trap", report->trap, report->trap_free == GGRT_NO);
    json_open(json, "locks", '{');
    VEC_EACH (lock, report->locks) json_text(json, lock->item->id, VERDICTS[lock->verdict]);
    json_close(json, '}');
    Listing listings[LISTING_COUNT];
    list_names(report, listings);
    for (size_t i = 0; i < LISTING_COUNT; i++)
        json_strings(json, listings[i].key, listings[i].names);
    json_close(json, '}');
    OUT(out, out_text(&json->out), "\n");
}
