/* The quarantine: a folder of sealed candidates and reviews. Files are added to it and never
 * changed, so that git merges it without a conflict. The registry is made from it. */
#ifndef GGC_BAKE_QUARANTINE_H
#define GGC_BAKE_QUARANTINE_H

#include "bake/gates.h"
#include "bake/records.h"

typedef enum CandidateState {
    STATE_PENDING,
    STATE_FAILED,
    STATE_APPROVED,
    STATE_STALE,
    STATE_SUPERSEDED,
    STATE_REJECTED,
    CANDIDATE_STATE_COUNT
} CandidateState;

extern const char *const CANDIDATE_STATES[CANDIDATE_STATE_COUNT];

typedef struct Candidate {
    const char *id;
    ggrt_value record;
    ggrt_value approval, rejection; /* the latest, or `none` */
    /* The rest is set by judge_candidates. */
    bool in_force; /* its approval is in the registry */
    CandidateState state;
    const char *reason; /* for the state, or NULL */
    GateReport gates;
} Candidate;

typedef struct Quarantine {
    Bakery *bakery;
    VEC(Candidate *) candidates; /* oldest first, once they are judged */
    Table by_seal;               /* and by id */
    double last_number;          /* records are numbered, since clocks disagree */
} Quarantine;

/* Fails if a file was altered, or is missing from a lineage. */
bool read_quarantine(Quarantine *quarantine);
bool read_stored_json(Bakery *bakery, const char *path, ggrt_value *value);

/* Seals a record with its number and the time. */
ggrt_value new_record(Quarantine *quarantine, const char *format, double number, ggrt_value fields);

/* Takes note of a sealed record, in memory. Gives the candidate concerned; NULL if it is unknown.
 */
Candidate *enter_record(Quarantine *quarantine, ggrt_value record);

/* These write a whole file or nothing, and complain if they fail. */
bool store_record(Bakery *bakery, ggrt_value record);
bool store_json(Bakery *bakery, const char *path, ggrt_value record);

void judge_candidates(Quarantine *quarantine);

/* What the registry should be, once the candidates are judged. */
ggrt_value registry_of(const Quarantine *quarantine);

#endif
