/* What the laboratory runs: a corpus of seeds, under each of some variants. */
#ifndef GGC_LAB_STUDY_H
#define GGC_LAB_STUDY_H

#include "cli/options.h"
#include "ggrt/context.h"
#include "tools/generator.h"
#include "tools/process.h"

extern const Command LAB_COMMAND;

/* What is measured of every graph, unless its grammar has a measure of that name. */
typedef enum BuiltInMeasure {
    MEASURE_NODES,
    MEASURE_EDGES,
    MEASURE_STEPS,
    MEASURE_DEPTH,
    MEASURE_LEAVES,
    MEASURE_FORKS,
    BUILT_IN_MEASURES
} BuiltInMeasure;

typedef struct Column {
    const char *name;
    bool built_in;
    uint32_t source; /* a BuiltInMeasure, or its place among the grammar's measures */
    size_t in_study; /* its place in the study's `columns`, if a variant has this grammar */
} Column;

typedef struct LabRule {
    const char *stage, *name; /* the name may be "" */
    const char *place;        /* "maze.gg:12" */
    bool is_in_librarys_stage;
} LabRule;

/* A loaded grammar. */
typedef struct LabGrammar {
    const char *path;
    Generator generator;
    VEC(Column) columns; /* its measures, then the built-in ones */
    VEC(LabRule) rules;  /* stage by stage */
    size_t *first_rules; /* by stage */
} LabGrammar;

/* A grammar with its parameters, input and budget. */
typedef struct Variant {
    const char *name;
    const LabGrammar *grammar;
    ggrt_context *model; /* never run: `model->params` has the values, in written order */
    const char *input;   /* a path, or NULL */
    Words limits;        /* the options that set the budget */
} Variant;

typedef struct SeedRange {
    uint64_t first, count;
    uint64_t before; /* how many seeds of the corpus come before it */
    size_t partition;
} SeedRange;

typedef struct Corpus {
    const char *id, *digest; /* the id may be NULL */
    Words partitions;
    bool has_partitions;   /* else its one partition is "all" */
    VEC(SeedRange) ranges; /* partition by partition */
    uint64_t count;
} Corpus;

/* The options that every command with a study has. They come first in its table. */
typedef enum StudyOption {
    STUDY_SEEDS,
    STUDY_PARTITION,
    STUDY_SET,
    STUDY_INPUT,
    STUDY_COSMETIC,
    STUDY_MAX_STEPS,
    STUDY_MAX_MEMORY,
    STUDY_OPTION_COUNT
} StudyOption;

// clang-format off
#define STUDY_OPTIONS \
    {0, "--seeds", "A..B", "the seeds, both ends too; commas join ranges (default: 1..10000)"}, \
    {0, "--partition", "NAME", "only this partition of the study's corpus; may be repeated"}, \
    {0, "--set", "NAME=VALUE", "set a parameter"}, \
    {'i', "--input", "FILE", "start from this graph file or save"}, \
    {0, "--cosmetic", "A,B", "the fields that do not make two levels differ"}, \
    {0, "--max-steps", "N", "fail a seed after N steps (default: 1e8)"}, \
    {0, "--max-memory", "SIZE", "fail a seed past this size (default: 2G)"}
// clang-format on

/* What the command line says. All zero is nothing. */
typedef struct StudyRequest {
    const char *path;                /* a grammar, or a study in .yaml, .yml or .json */
    Words given[STUDY_OPTION_COUNT]; /* each option's values */
    const char *sections;            /* a JSON record, whose keys replace the file's; or NULL */
} StudyRequest;

typedef struct Study {
    Arena *arena;
    StudyRequest request;
    ggrt_context *values; /* has no grammar; holds `file` */
    ggrt_value file;      /* the study's record, or `none` */
    bool is_bare;         /* its path is a grammar's */
    Corpus corpus;
    VEC(const Variant *) variants; /* at least one */
    Words columns;                 /* of all the variants' grammars */
    Words cosmetic;
    VEC(LabGrammar *) grammars;
    VEC(ggrt_context *) models;
} Study;

static inline uint64_t mix_text(uint64_t hash, const char *text) {
    return ggrt_mix(hash, ggrt_hash_bytes(text, strlen(text)));
}

/* Each function that returns a ggrt_exit, or false, has complained of its failure. */

/* Whether the path names a grammar, and no study. */
bool is_bare_grammar(const char *path);

/* `more_keys` ends with NULL: the other keys that the file may have. Close the study either way. */
ggrt_exit open_study(Arena *arena, const StudyRequest *request, const char *const *more_keys,
                     Study *study);
void close_study(Study *study);

/* Again, after `request.sections` has changed. */
ggrt_exit lay_sections_over_file(Study *study);

/* The study's grammar, parameters and input, with those of `record` (keys `grammar`, `parameters`
 * and `input`; or `none`) over them. `where` is its place in the file: "variants.large". */
ggrt_exit read_variant(Study *study, const char *where, ggrt_value record, const Variant **variant);

/* Those of the key `variants`, or else the only one. */
ggrt_exit read_variants(Study *study);

/* `index` is below the corpus's count. */
const SeedRange *range_of_seed(const Corpus *corpus, uint64_t index);
uint64_t corpus_seed(const Corpus *corpus, uint64_t index);

/* Adds "1..100,7", a number, or a list of those to a corpus's last partition. */
ggrt_exit read_seeds(const Study *study, const char *where, ggrt_value seeds, Corpus *corpus);
ggrt_exit read_corpus(Study *study);

size_t find_column(const LabGrammar *grammar, const char *name);

/* "ggc run maze.gg -s 7 --set rooms=9", quoted for a shell. NULL `params` are the variant's. */
const char *command_for(Arena *arena, const Variant *variant, const ggrt_value *params,
                        uint64_t seed);

/* ---- Reading the file ----------------------------------------------------------------------- */

/* "study.yaml: error: WHERE: ...", a bad input; or bad usage, if `where` is an option. */
PRINTF_LIKE(3)
ggrt_exit refuse_study(const Study *study, const char *where, const char *format, ...);

/* `none` passes. `keys` ends with NULL; if it is NULL, any key will do. */
ggrt_exit check_record(const Study *study, const char *where, ggrt_value record,
                       const char *const *keys);

/* A field, or `none`; also for `null`, which is what an empty YAML key holds. */
static inline ggrt_value setting_at(ggrt_value record, const char *key) {
    const ggrt_value value = *ggrt_value_field(&record, key);
    return value.kind == GGRT_NULL ? ggrt_none() : value;
}

/* An option's last value, or NULL. */
const char *last_given(const Study *study, StudyOption option);
/* A path that the study's file gives, as seen from the working folder. */
const char *path_in_study(const Study *study, const char *path);

#endif
