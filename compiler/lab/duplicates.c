/* Levels that are the same up to isomorphism.
 *
 * The rows are sorted by their invariant hash, and then by their exact one. Rows that agree in both
 * are plainly the same graph, and stand as one candidate. Only candidates that share an invariant
 * hash are made again, for nauty, and sorted a second time by their canonical forms. */
#include "io/graph_digest.h"
#include "lab/survey.h"

enum { SUSPECTS_AT_ONCE = 1 << 14 };

typedef struct Candidate {
    uint64_t key, row, count; /* the row is its first */
} Candidate;

typedef struct Suspects {
    Survey *survey;
    Likeness likeness;
    Sorter canonical;
    size_t count;
    Candidate waiting[SUSPECTS_AT_ONCE];
} Suspects;

void note_hashes(Survey *survey, const RowReader *row) {
    const GraphHashes *hashes = &row->trial.hashes;
    for (Likeness k = 0; k < LIKENESSES; k++)
        sorter_add(&survey->hashes[k], ggrt_mix(hashes->invariant.of[k], row->place.variant),
                   hashes->exact.of[k], row->index);
}

static void count_distinct_level(Survey *survey, Likeness likeness, Candidate level) {
    const Study *study = &survey->lab->study;
    size_t groups[4];
    for (size_t i = groups_of_row(study, place_of_row(study, level.row), groups); i--;)
        survey->groups[groups[i]].novel[likeness]++;
    if (level.count > 1) nominate(&survey->commonest[likeness], level.count, level.row);
}

static void canonise_suspect(void *user, Worker *worker, uint64_t item) {
    Suspects *suspects = user;
    Candidate *suspect = &suspects->waiting[item];
    const RowPlace place = place_of_row(worker->study, suspect->row);
    run_trial(worker, worker->study->variants.items[place.variant], NULL, place.seed,
              WITH_HASHES | WITHOUT_MAP);
    suspect->key = ggrt_mix(suspect->key,
                            canonical_digest(&worker->shape, &worker->scratch, suspects->likeness));
}

static void try_suspects(Suspects *suspects) {
    pool_run(&suspects->survey->lab->pool, "possible duplicates", suspects->count, canonise_suspect,
             suspects);
    for (const Candidate *each = suspects->waiting; each < suspects->waiting + suspects->count;
         each++)
        sorter_add(&suspects->canonical, each->key, each->row, each->count);
    suspects->survey->canonised[suspects->likeness] += suspects->count;
    suspects->count = 0;
}

static bool next_has_key(Sorter *sorter, uint64_t key) {
    return sorter_peek(sorter) && sorter_peek(sorter)->words[0] == key;
}

void count_duplicates(Survey *survey, Likeness likeness) {
    Sorter *hashes = &survey->hashes[likeness];
    Suspects *suspects = ARENA_NEW(&hashes->arena, Suspects);
    suspects->survey = survey;
    suspects->likeness = likeness;
    suspects->canonical.lab = survey->lab;
    for (bool follows_alike = false; sorter_peek(hashes);) {
        const SortEntry first = sorter_take(hashes);
        Candidate candidate = {first.words[0], first.words[2], 1};
        for (;
             next_has_key(hashes, candidate.key) && sorter_peek(hashes)->words[1] == first.words[1];
             candidate.count++)
            sorter_take(hashes);
        const bool precedes_alike = next_has_key(hashes, candidate.key);
        if (follows_alike || precedes_alike)
            suspects->waiting[suspects->count++] = candidate;
        else
            count_distinct_level(survey, likeness, candidate);
        follows_alike = precedes_alike;
        if (suspects->count == SUSPECTS_AT_ONCE) try_suspects(suspects);
    }
    try_suspects(suspects);
    for (Sorter *forms = &suspects->canonical; sorter_peek(forms);) {
        Candidate level = {sorter_peek(forms)->words[0], sorter_peek(forms)->words[1], 0};
        while (next_has_key(forms, level.key)) level.count += sorter_take(forms).words[2];
        count_distinct_level(survey, likeness, level);
    }
    close_sorter(&suspects->canonical);
    close_sorter(hashes);
}
