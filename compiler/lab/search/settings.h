/* What the sections in this folder share: reading their keys, and writing their results. */
#ifndef GGC_LAB_SETTINGS_H
#define GGC_LAB_SETTINGS_H

#include "base/values.h"
#include "lab/lab.h"
#include "lab/search/arithmetic.h"

/* Reads one key of a study. After the first refusal, which is printed, the rest do nothing. */
typedef struct Settings {
    Lab *lab;
    const char *section;
    ggrt_value record;
    ggrt_exit code;
} Settings;

/* `keys` ends with NULL. */
Settings open_settings(Lab *lab, const char *section, ggrt_value record, const char *const *keys);
PRINTF_LIKE(3) void refuse_setting(Settings *settings, const char *key, const char *format, ...);

/* A whole number from 1 to `most`. */
uint64_t count_setting(Settings *settings, const char *key, uint64_t otherwise, uint64_t most);

/* The items of a list. Any other value but `none` is a list of one. */
ValueList list_of_setting(Arena *arena, ggrt_value value);

/* The one that the key `variant` names; else that with the fewest parameters set. */
const Variant *variant_setting(Settings *settings);

/* Its place in the variant's grammar, or SIZE_MAX after a refusal. */
size_t param_setting(Settings *settings, const char *key, const Variant *variant, const char *name);

typedef struct Interval {
    double low, high;
    bool whole; /* neither end is written with a fraction */
} Interval;

/* "0..10". */
bool interval_setting(Settings *settings, const char *key, ggrt_value value, Interval *interval);

/* Those of a record, into an open one. When that is read, the last of a repeated key wins. */
void write_members(Json *json, ggrt_value record);

ggrt_value *copy_params(Arena *arena, const Variant *variant, const ggrt_value *params);

/* The members `grammar`, `digest` and `parameters`. */
void write_provenance(Json *json, const Variant *variant, const ggrt_value *params);

/* To this many significant digits, so that commands stay short. */
double round_figure(double number, int digits);

/* A line on standard output, unless the lab is quiet. */
PRINTF_LIKE(2) void tell_result(const Lab *lab, const char *format, ...);

/* Seed `index` of `count` that are spread evenly over the corpus. */
static inline uint64_t spread_seed(const Corpus *corpus, uint64_t index, uint64_t count) {
    return corpus_seed(corpus, (uint64_t)((__uint128_t)index * corpus->count / count));
}

#endif
