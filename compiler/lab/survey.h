/* The figures of a folder's rows. They take two passes: see Note [Rows]. */
#ifndef GGC_LAB_SURVEY_H
#define GGC_LAB_SURVEY_H

#include "base/table.h"
#include "lab/rows.h"
#include "lab/series.h"

/* In place of a variant or a partition: all of them. */
#define EVERY SIZE_MAX

/* A group's series: these, then one for each of the study's columns. */
enum { SERIES_TIME, SERIES_MEMORY, SERIES_ATTEMPTS, SERIES_REPAIRS, FIRST_MEASURE_SERIES };

enum { LEADERS = 10, MOST_CATEGORIES = 200 };

/* The rows with the highest scores, the earlier of equals first. */
typedef struct Leaders {
    struct {
        uint64_t score, row;
    } places[LEADERS];
    size_t count;
} Leaders;

/* The trials of one variant or all, in one partition or all. */
typedef struct Tally {
    uint64_t seeds, outcomes[TRIAL_OUTCOMES], raw, fallbacks;
    uint64_t novel[LIKENESSES]; /* levels that no earlier seed of their variant gave */
} Tally;

/* A value of a measure that is no number. */
typedef struct Category {
    const char *text;
    uint64_t *counts; /* by group */
    size_t rank;      /* from the commonest */
} Category;

typedef struct Categories {
    Table by_text;
    VEC(Category *) list;
    uint64_t *totals; /* by group; with the values that came too late for the list */
} Categories;

typedef struct FailureClass {
    const char *name, *message; /* of its first seed, as the next three are */
    size_t variant;
    uint64_t row, seed;
    uint64_t count;
    /* The least parameters with which that seed fails in the same way. */
    ggrt_value *params;
    const char *shrunk_message;
    bool minimal; /* else the budget for shrinking ran out */
} FailureClass;

typedef struct RuleTally {
    uint64_t firings, seeds, most;
} RuleTally;

typedef struct VariantTally {
    RuleTally *rules;
    Table classes;
    const Variant *anchored; /* once a seed has failed: the variant, with absolute paths */
} VariantTally;

typedef struct HeatCell {
    uint64_t count, raw, seed;
} HeatCell;

typedef struct Survey {
    Lab *lab;
    bool is_blank; /* it has seen no rows, so any measure may yet have `values` */
    Tally *groups;
    SeriesSet numbers;
    Categories *categories; /* by column */
    VariantTally *variants;
    VEC(FailureClass *) classes;
    Leaders slowest, largest, longest, most_mended;
    Words idle_rules;

    Sorter hashes[LIKENESSES];
    uint64_t canonised[LIKENESSES]; /* the graphs whose hashes collided */
    Leaders commonest[LIKENESSES];

    Axis *heat_axes;  /* by column */
    HeatCell **cells; /* by variant and pair of columns */
    size_t *bins;     /* of the row at hand, by column */
} Survey;

/* survey.c */
size_t group_of(const Study *study, size_t variant, size_t partition);
/* Returns how many there are. */
size_t groups_of_row(const Study *study, RowPlace place, size_t groups[4]);
Series *series_of(const Survey *survey, size_t group, size_t series);
void nominate(Leaders *leaders, uint64_t score, uint64_t row);
/* Has every figure that the study will have, before any seed is run. */
Survey *blank_survey(Lab *lab);
/* Also writes measures.csv and failures.jsonl. */
ggrt_exit survey_rows(Lab *lab, Survey *survey);

/* duplicates.c */
void note_hashes(Survey *survey, const RowReader *row);
void count_duplicates(Survey *survey, Likeness likeness);

/* failures.c */
FailureClass *class_of_failure(Survey *survey, const RowReader *row);
void shrink_failures(Survey *survey);
void write_failure_line(Survey *survey, RowReader *row, FILE *file);
void write_failure_classes(Survey *survey);

/* csv.c */
void write_csv_heading(const Study *study, FILE *file);
void write_csv_line(RowReader *row, FILE *file);

/* heat_maps.c */
void begin_heat_maps(Survey *survey);
void add_to_heat_maps(Survey *survey, const RowReader *row);
void write_heat_maps(const Survey *survey);

/* summary.c */
void write_summary(Survey *survey);
void write_parameters(Json *json, const Variant *variant, const ggrt_value *params);

/* fixtures.c, thresholds.c, report.c */
extern const LabSection FIXTURES_SECTION, THRESHOLDS_SECTION;
bool write_lab_report(Lab *lab);
void print_findings(const Survey *survey);

#endif
