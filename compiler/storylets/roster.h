/* What `ggc storylets` knows of the storylets of a grammar, over some seeds, or of one graph. */
#ifndef GGC_ROSTER_H
#define GGC_ROSTER_H

#include "base/table.h"
#include "qc/findings.h"
#include "story/ir.h"

typedef struct Variant {
    const char *text;
    uint64_t seeds;   /* that have it */
    uint64_t counted; /* the roster's `examined` when it last was */
} Variant;

/* One aspect of a storylet, such as "sources" or "text", with all that it has been in any seed.
 * That of a choice is named as in "press/text". */
typedef struct Facet {
    const char *name;
    VEC(Variant *) variants;
    Table by_text;
} Facet;

typedef struct Facets {
    VEC(Facet *) list;
    Table by_name;
} Facets;

/* All that a player holds: "item ...", "flag ..." */
typedef struct Holding {
    Strings facts;
    double evidence;
} Holding;

/* The states in which play comes to a storylet, in the first seed in which it does. */
typedef struct States {
    uint64_t seed;
    Strings route;
    size_t count;
    bool is_complete;
    Strings always, sometimes;
    double least_evidence, most_evidence;
    VEC(Holding) first_few;
} States;

typedef struct Storylet {
    const char *id;
    Facets facets;
    bool is_anchor, is_locked, is_required;
    uint64_t seeds, reached, counted;
    const char *obstacle; /* in the first seed in which it is not known to be reached */
    States *states;       /* or NULL */
    const struct Storylet *nearest;
    double similarity;
} Storylet;

typedef struct Problem {
    const char *kind, *storylet, *message; /* `storylet` may be NULL */
} Problem;

typedef struct Roster {
    Arena *arena;
    bool has_seeds; /* it is a grammar's */
    uint64_t first_seed, seed_count, seed, examined;
    VEC(Storylet *) storylets;
    Table by_id;
    Facets whole; /* "canon": its keys; "words": its strings, and the rooms' titles */
    const char *digest;
    VEC(Problem) problems;
    Table problems_told;
} Roster;

/* roster.c */

Storylet *storylet_named(Roster *roster, const char *id);
void add_variant(Roster *roster, Facets *facets, const char *name, const char *text);
/* One that is not there has no variants. */
const Facet *facet_named(const Facets *facets, const char *name);
/* Whether it is the storylet's or a choice's facet of this name. */
bool is_facet(const Facet *facet, const char *name);
bool holds_prose(const Facet *facet);
/* Only the first of a kind is kept for each storylet and `detail`. */
PRINTF_LIKE(5)
void add_problem(Roster *roster, const char *kind, const char *id, const char *detail,
                 const char *format, ...);
/* "required locked anchor"; NULL for one with no id. */
const char *standing_of(Arena *arena, const Storylet *storylet);
/* " in seed N", or "" for a graph. */
const char *in_this_seed(const Roster *roster);

/* A storylet, or one of its choices, in one graph. */
typedef struct Occurrence {
    Storylet *storylet;
    const char *choice; /* or NULL */
    uint32_t place;
    uint32_t entry; /* the move into it; GGRT_NOTHING for an anchor */
} Occurrence;

typedef VEC(Occurrence) Occurrences;

/* facets.c. Adds what the labels say. `placements` has the rule that placed each, by id. */
Occurrences read_facets(Roster *roster, const Findings *findings, const Table *placements);
const char *place_name(const Findings *findings, uint32_t place);
const char *fact_title(Arena *arena, const ggrt_fact *fact);
/* The flag that says that it has been played. */
const char *played_flag(Arena *arena, const Occurrence *occurrence);

/* reach.c. Adds what the solver says. */
void find_reach(Roster *roster, const Findings *findings, Occurrences occurrences);

/* states.c. Fills in the `states` of these, but for the seed and the route. */
void find_states(Roster *roster, const Findings *findings, Occurrences occurrences);

/* prose.c. Once all seeds are in: finds the locked words that vary, the names that are not in the
 * canon, and the texts that are at least this alike. */
void check_prose(Roster *roster, double similarity);

/* changes.c */

typedef struct FacetChange {
    const char *name;
    Strings removed, added;
} FacetChange;

typedef struct StoryletChange {
    const char *id, *change; /* "added", "removed" or "changed"; the canon's id is NULL */
    VEC(FacetChange) facets;
} StoryletChange;

typedef struct Changes {
    VEC(StoryletChange) list;
    bool is_same_digest;
} Changes;

/* A change to what was locked becomes a problem of `after`. */
Changes compare_rosters(const Roster *before, Roster *after);

/* roster_words.c and roster_json.c. `changes` may be NULL. */
void print_roster(const Roster *roster, const char *title, const Changes *changes);
void print_roster_json(const Roster *roster, const Changes *changes);

/* Reads as much of what print_roster_json wrote as compare_rosters needs. */
#define ROSTER_VERSION_KEY "storylets_version"
bool read_roster(const Outline *outline, Roster *roster);

#endif
