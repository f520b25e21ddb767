/* The report of --check. */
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
        out_add(out, arena_format(out->arena, "%5zu. %s -> %s: %s\n", i + 1, link->id, link->to->id,
                                  is_random(link->from) ? "(by chance)" : caption));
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

static void write_route_json(Out *out, const char *key, Route route, bool exists) {
    OUT(out, ",\"", key, exists ? "\":[" : "\":null");
    VEC_EACH (link, route) OUT(out, link == route.items ? "\"" : ",\"", (*link)->id, "\"");
    if (exists) out_byte(out, ']');
}

void write_report_json(Out *out, const Report *report) {
    static const char *const answers[] = {
        [GGRT_NO] = "false", [GGRT_YES] = "true", [GGRT_UNKNOWN] = "null"};
    OUT(out, "{\"winnable\":", answers[report->winnable],
        ",\"shortest\":", answers[report->is_shortest],
        ",\"trapFree\":", answers[report->trap_free], ",\"exact\":", answers[report->is_exact]);
    write_route_json(out, "solution", report->solution, report->winnable == GGRT_YES);
    write_route_json(out, "trap", report->trap, report->trap_free == GGRT_NO);
    out_add(out, ",\"locks\":{");
    VEC_EACH (lock, report->locks) {
        if (lock != report->locks.items) out_byte(out, ',');
        out_json_string(out, lock->item->id, strlen(lock->item->id), false);
        OUT(out, ":\"", VERDICTS[lock->verdict], "\"");
    }
    out_byte(out, '}');
    Listing listings[LISTING_COUNT];
    list_names(report, listings);
    for (const Listing *listing = listings; listing < listings + LISTING_COUNT; listing++) {
        OUT(out, ",\"", listing->key, "\":[");
        VEC_EACH (name, listing->names)
            OUT(out, name == listing->names.items ? "\"" : ",\"", *name, "\"");
        out_byte(out, ']');
    }
    out_add(out, "}\n");
}
