/* What `ggc bake` can do, and the command line that each action gets. */
#ifndef GGC_BAKE_ACTIONS_H
#define GGC_BAKE_ACTIONS_H

#include "bake/quarantine.h"
#include "narrator/settings.h"

typedef enum BakeOption {
    BAKE_NARRATOR,
    BAKE_PROGRAM,
    BAKE_URL,
    BAKE_MODEL,
    BAKE_TIMEOUT,
    BAKE_RETRIES,
    BAKE_PARALLEL,
    BAKE_COUNT,
    BAKE_CONTENT,
    BAKE_STATE,
    BAKE_CITES,
    BAKE_JSON,
    BAKE_TEXT,
    BAKE_FILE,
    BAKE_BY,
    BAKE_BY_MODEL,
    BAKE_NOTE,
    BAKE_WAIVE,
    BAKE_HELP,
    BAKE_OPTION_COUNT
} BakeOption;

typedef struct BakeRequest {
    Bakery *bakery;
    Quarantine quarantine;
    const char *const *given; /* by BakeOption */
    VEC(Candidate *) chosen;  /* by the ids on the command line */
    int lock;                 /* a descriptor, held from before the quarantine is read */
} BakeRequest;

/* Lets other reviewers go on. What only adds a candidate needs no lock. */
void release_bakery(BakeRequest *request);

/* An action complains of its failure, unless it leaves that in the bakery's `error`. */
ggrt_exit propose_candidates(BakeRequest *request);
ggrt_exit list_candidates(BakeRequest *request);
ggrt_exit show_candidates(BakeRequest *request);
ggrt_exit edit_candidate(BakeRequest *request);
ggrt_exit approve_candidates(BakeRequest *request);
ggrt_exit reject_candidates(BakeRequest *request);
ggrt_exit audit_registry(BakeRequest *request);
ggrt_exit rewrite_registry(BakeRequest *request);

void print_candidate(Bakery *bakery, const Candidate *candidate);

/* A reply or an edit as a value; `none` if it is broken JSON. Bare words are a text with `cites`.
 */
ggrt_value value_of_reply(Bakery *bakery, ggrt_value content, const char *reply, ggrt_value cites);

/* Stores a candidate, adding its content's name, its value and its citations to `fields`. NULL
 * after a complaint. */
Candidate *store_candidate(Quarantine *quarantine, double number, const char *content,
                           ggrt_value value, ggrt_value fields);

#endif
