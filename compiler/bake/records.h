/* The records that `ggc bake` stores.
 *
 * Note [Seals]. A record's `sha256` is the digest of its other fields as canonical JSON. It is a
 * digest of values and not of a file, so line ends, a byte order mark and spacing do not count. */
#ifndef GGC_BAKE_RECORDS_H
#define GGC_BAKE_RECORDS_H

#include "bake/bakery.h"
#include "base/json.h"
#include "base/text.h"
#include "base/values.h"
#include "ggrt/context.h"

#define CANDIDATE_FORMAT "ggc-bake-candidate"
#define APPROVAL_FORMAT "ggc-bake-approval"
#define REJECTION_FORMAT "ggc-bake-rejection"
#define REGISTRY_FORMAT "ggc-bake-registry"

/* An id is the start of a candidate's seal. */
enum { BAKE_VERSION = 1, ID_LENGTH = 12 };

typedef struct Pair {
    const char *key;
    ggrt_value value; /* `none` leaves the field out */
} Pair;
typedef VEC(Pair) Pairs;

ggrt_value record_of_pairs(Bakery *bakery, const Pair *pairs, size_t count);
#define RECORD(bakery, ...)                                                                        \
    record_of_pairs(bakery, (Pair[]){__VA_ARGS__}, sizeof(Pair[]){__VA_ARGS__} / sizeof(Pair))

/* `none` for NULL. */
static inline ggrt_value string_of(Bakery *bakery, const char *text) {
    return text ? ggrt_string(bakery->values, text, strlen(text)) : ggrt_none();
}

const char *compact_json(Bakery *bakery, ggrt_value value);
/* A field a line, and a line for each of a list of records, so that a diff is readable. */
const char *stored_json(Bakery *bakery, ggrt_value record);
/* Gives NULL, or why the text is no JSON. */
const char *read_json_text(Bakery *bakery, const char *text, size_t length, ggrt_value *value);

const char *sha256_of_value(Bakery *bakery, ggrt_value value);

/* Adds `format`, `version` and `sha256`. */
ggrt_value sealed_record(Bakery *bakery, const char *format, ggrt_value record);
bool seal_holds(Bakery *bakery, ggrt_value record);

/* Fails if a record is of a version that this ggc does not know. */
bool check_bake_version(Bakery *bakery, const char *path, ggrt_value record);

#endif
