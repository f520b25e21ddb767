/* Prints what `ggc bench` found, for a person or as JSON. */
#include <inttypes.h>
#include <stdio.h>

#include "core/engine/report.h"
#include "core/value/json.h"
#include "core/value/utf8.h"
#include "profile/profile.h"

/* In a stage with more rules, those that took under a hundredth of the time are summed up. */
enum { MOST_RULES_LISTED = 24, NAME_WIDTH = 40 };

typedef struct figure {
    char text[32];
} figure;

/* Three digits, in the largest unit that leaves at least 1. */
static figure in_units(double number, double step, const char *const units[4]) {
    size_t unit = 0;
    for (; unit < 3 && number >= 999.5; unit++) number /= step;
    figure result;
    snprintf(result.text, sizeof result.text, "%.*f%s", number < 9.995 ? 2 : number < 99.95, number,
             units[unit]);
    return result;
}

static figure amount(double number) {
    return in_units(number, 1000, (const char *const[]){"", " thousand", " million", " billion"});
}

static figure duration(double seconds) {
    return in_units(seconds * 1e9, 1000, (const char *const[]){" ns", " us", " ms", " s"});
}

static figure bytes(uint64_t count) {
    return in_units((double)count, 1024, (const char *const[]){" B", " KiB", " MiB", " GiB"});
}

static double share_of(const ggrt_profile *profile, uint64_t samples) {
    return profile->samples ? (double)samples / (double)profile->samples : 0;
}

/* The stage whose part this is, with its rules. */
static ggrt_profile_part whole_stage(const ggrt_profile_part *own) {
    ggrt_profile_part sum = *own;
    for (uint32_t i = 1; i <= own->stage->rule_count; i++) {
        sum.firings += own[i].firings;
        sum.samples += own[i].samples;
    }
    return sum;
}

static void print_row(const ggrt_profile *profile, const char *kind, const char *name,
                      ggrt_profile_part part) {
    const double share = share_of(profile, part.samples);
    char label[NAME_WIDTH + 1];
    snprintf(label, sizeof label, "%s%s", kind, name);
    label[ggrt_utf8_valid(label, strlen(label))] = 0;
    for (char *byte = label; *byte; byte++)
        if ((unsigned char)*byte < ' ') *byte = ' ';
    printf("%s%*s %5.1f%%", label, NAME_WIDTH - (int)ggrt_utf8_count(label, strlen(label)), "",
           100 * share);
    if (part.stage) printf(" %14.1f", (double)part.firings / (double)profile->graphs);
    if (part.firings && part.samples)
        printf(" %12s", duration(share * profile->seconds / (double)part.firings).text);
    putchar('\n');
}

static void print_stage(const ggrt_profile *profile, const ggrt_profile_part *own) {
    ggrt_profile_part rest = {own->stage, NULL, NULL, 0, 0};
    size_t unlisted = 0;
    char text[NAME_WIDTH + 1];
    print_row(profile, "stage ", own->stage->name, whole_stage(own));
    for (const ggrt_profile_part *part = own + 1; part <= own + own->stage->rule_count; part++) {
        if (own->stage->rule_count > MOST_RULES_LISTED && share_of(profile, part->samples) < 0.01) {
            rest.firings += part->firings;
            rest.samples += part->samples;
            unlisted++;
            continue;
        }
        uint32_t line;
        const char *file = ggrt_locate(profile->grammar, part->rule->place, &line);
        snprintf(text, sizeof text, "at %s:%" PRIu32, file, line);
        print_row(profile, "  rule ", part->rule->name[0] ? part->rule->name : text, *part);
    }
    snprintf(text, sizeof text, "%zu other rules", unlisted);
    if (unlisted) print_row(profile, "  ", text, rest);
}

static const char *name_of_other(const ggrt_profile_part *part) {
    return part->doing ? part->doing : "between these";
}

static void print_map_times(const ggrt_map_times *maps) {
    printf("time for its map          %s mean, %s worst (seed %" PRIu64 "), in %" PRIu64 " map%s",
           duration(maps->seconds / (double)maps->count).text, duration(maps->worst).text,
           maps->worst_seed, maps->count, maps->count == 1 ? "" : "s");
    if (maps->failures) printf(", of which %" PRIu64 " failed", maps->failures);
    putchar('\n');
}

void ggrt_print_profile(const ggrt_profile *profile) {
    const double seconds = profile->seconds, graphs = (double)profile->graphs;
    printf("%s: %" PRIu64 " seed%s from %" PRIu64 " in %s", profile->grammar->name, profile->graphs,
           profile->graphs == 1 ? "" : "s", profile->first_seed, duration(seconds).text);
    if (profile->failures) printf(", of which %" PRIu64 " failed", profile->failures);
    printf("\n\ngraphs a second           %s\n", amount(graphs / seconds).text);
    if (profile->parallel_seconds > 0)
        printf("  with -j %-15" PRIu64 " %s\n", profile->jobs,
               amount(graphs / profile->parallel_seconds).text);
    printf("steps a second            %s\n", amount((double)profile->steps / seconds).text);
    printf("sites examined a second   %s\n", amount((double)profile->examined / seconds).text);
    printf("time for a seed           %s median, %s worst (seed %" PRIu64 ")\n",
           duration(profile->median).text, duration(profile->worst).text, profile->worst_seed);
    if (profile->maps.count) print_map_times(&profile->maps);
    printf("peak memory               %s for the run, %s for the process\n",
           bytes(profile->context_bytes).text, bytes(profile->resident_bytes).text);
    printf("\n%-*s %6s %14s %12s\n", NAME_WIDTH, "where the time goes", "share", "steps a graph",
           "time a step");
    for (const ggrt_profile_part *part = profile->parts;
         part < profile->parts + profile->part_count; part++) {
        if (part->stage && !part->rule)
            print_stage(profile, part);
        else if (!part->stage && part->samples)
            print_row(profile, "", name_of_other(part), *part);
    }
    if (profile->samples < 100)
        printf("\nThe shares rest on only %" PRIu64 " samples: make more seeds, with -n.\n",
               profile->samples);
}

static void print_text_field(ggrt_context *run, const char *key, const char *text) {
    ggrt_buffer json = {NULL, 0, 0};
    const ggrt_value value = ggrt_string(run, text, ggrt_utf8_valid(text, strlen(text)));
    if (!ggrt_failed(run)) ggrt_write_json(run, &json, value);
    printf("\"%s\":%.*s", key, (int)json.length, json.length ? json.bytes : "");
    GGRT_RELEASE(run, json.bytes);
}

static void open_part_json(const ggrt_profile *profile, ggrt_context *run, bool first,
                           const char *name, ggrt_profile_part part) {
    printf("%s{", first ? "" : ",");
    print_text_field(run, "name", name);
    printf(",\"share\":%.4f", share_of(profile, part.samples));
    if (part.stage) printf(",\"steps\":%" PRIu64, part.firings);
}

static void print_stage_json(const ggrt_profile *profile, ggrt_context *run,
                             const ggrt_profile_part *own) {
    open_part_json(profile, run, own == profile->parts, own->stage->name, whole_stage(own));
    printf(",\"rules\":[");
    for (const ggrt_profile_part *part = own + 1; part <= own + own->stage->rule_count; part++) {
        uint32_t line;
        open_part_json(profile, run, part == own + 1, part->rule->name, *part);
        putchar(',');
        print_text_field(run, "file", ggrt_locate(profile->grammar, part->rule->place, &line));
        printf(",\"line\":%" PRIu32 "}", line);
    }
    printf("]}");
}

bool ggrt_print_profile_json(const ggrt_profile *profile, ggrt_context *run) {
    const double seconds = profile->seconds, graphs = (double)profile->graphs;
    printf("{\"grammar\":\"%s\",\"first_seed\":\"%" PRIu64 "\",\"graphs\":%" PRIu64
           ",\"failures\":%" PRIu64 ",\"steps\":%" PRIu64 ",\"sites_examined\":%" PRIu64
           ",\"seconds\":%.9g,",
           profile->grammar->name, profile->first_seed, profile->graphs, profile->failures,
           profile->steps, profile->examined, seconds);
    printf(
        "\"graphs_per_second\":%.6g,\"steps_per_second\":%.6g,\"sites_examined_per_second\":%.6g,",
        graphs / seconds, (double)profile->steps / seconds, (double)profile->examined / seconds);
    if (profile->parallel_seconds > 0)
        printf("\"parallel_graphs_per_second\":%.6g,", graphs / profile->parallel_seconds);
    const ggrt_map_times *maps = &profile->maps;
    if (maps->count)
        printf("\"maps\":{\"count\":%" PRIu64 ",\"failures\":%" PRIu64
               ",\"mean_seconds\":%.6g,\"worst_seconds\":%.6g,\"worst_seed\":\"%" PRIu64 "\"},",
               maps->count, maps->failures, maps->seconds / (double)maps->count, maps->worst,
               maps->worst_seed);
    printf("\"median_seconds\":%.6g,\"worst_seconds\":%.6g,\"worst_seed\":\"%" PRIu64
           "\",\"peak_run_bytes\":%" PRIu64 ",\"peak_process_bytes\":%" PRIu64
           ",\"samples\":%" PRIu64 ",\"stages\":[",
           profile->median, profile->worst, profile->worst_seed, profile->context_bytes,
           profile->resident_bytes, profile->samples);
    const ggrt_profile_part *part = profile->parts, *end = part + profile->part_count;
    for (; part->stage; part += 1 + part->stage->rule_count) print_stage_json(profile, run, part);
    printf("],\"other\":[");
    for (const ggrt_profile_part *first = part; part < end; part++) {
        open_part_json(profile, run, part == first, name_of_other(part), *part);
        putchar('}');
    }
    printf("]}\n");
    return !ggrt_failed(run);
}
