/* The seeds of a study, in partitions. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/json.h"
#include "core/value/object.h"
#include "io/graph_digest.h"
#include "lab/study.h"
#include "meaning/meaning.h"

/* Far more than can be run, and few enough for every count to be exact as a double. */
#define MOST_SEEDS UINT64_C(1000000000000)

const SeedRange *range_of_seed(const Corpus *corpus, uint64_t index) {
    size_t low = 0, high = corpus->ranges.count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(corpus->ranges.items[middle].before <= index ? &low : &high) = middle;
    }
    return &corpus->ranges.items[low];
}

uint64_t corpus_seed(const Corpus *corpus, uint64_t index) {
    const SeedRange *range = range_of_seed(corpus, index);
    return range->first + (index - range->before);
}

static ggrt_exit add_seed_range(const Study *study, const char *where, uint64_t first,
                                uint64_t last, Corpus *corpus) {
    if (last < first)
        return refuse_study(study, where, "%" PRIu64 "..%" PRIu64 " ends before it begins", first,
                            last);
    if (last - first >= MOST_SEEDS - corpus->count)
        return refuse_study(study, where, "a corpus holds at most 10^12 seeds");
    const SeedRange range = {first, last - first + 1, corpus->count, corpus->partitions.count - 1};
    SeedRange *previous = corpus->count ? &corpus->ranges.items[corpus->ranges.count - 1] : NULL;
    if (previous && previous->partition == range.partition && first &&
        previous->first + previous->count == first)
        previous->count += range.count;
    else
        VEC_PUSH(study->arena, corpus->ranges, range);
    corpus->count += range.count;
    return GGRT_EXIT_DONE;
}

static bool parse_seed(Arena *arena, const char *from, const char *to, uint64_t *seed) {
    while (from < to && *from == ' ') from++;
    while (from < to && to[-1] == ' ') to--;
    return ggrt_parse_whole(arena_text(arena, from, (size_t)(to - from)), seed);
}

static ggrt_exit parse_seeds(const Study *study, const char *where, const char *text,
                             Corpus *corpus) {
    for (const char *end;; text = end + 1) {
        end = text + strcspn(text, ",");
        const char *piece = arena_text(study->arena, text, (size_t)(end - text));
        const char *stop = piece + strlen(piece), *dots = strstr(piece, "..");
        uint64_t first, last;
        if (!parse_seed(study->arena, piece, dots ? dots : stop, &first) ||
            !parse_seed(study->arena, dots ? dots + 2 : piece, stop, &last))
            return refuse_study(study, where,
                                "`%s` is neither a 64-bit seed nor a range such as 1..1000",
                                ggrt_excerpt_of(piece).text);
        const ggrt_exit code = add_seed_range(study, where, first, last, corpus);
        if (code || !*end) return code;
    }
}

ggrt_exit read_seeds(const Study *study, const char *where, ggrt_value seeds, Corpus *corpus) {
    if (!corpus->partitions.count) VEC_PUSH(study->arena, corpus->partitions, "all");
    if (seeds.kind == GGRT_STRING)
        return parse_seeds(study, where, ggrt_value_text(&seeds), corpus);
    if (seeds.kind == GGRT_NUMBER && seeds.as.number >= 0x1p53)
        return refuse_study(study, where,
                            "a seed from 2^53 up loses digits as a number; put it in quotes");
    if (seeds.kind != GGRT_LIST || !seeds.as.object->length)
        return parse_seeds(study, where, json_of_value(study->arena, seeds), corpus);
    ggrt_exit code = GGRT_EXIT_DONE;
    for (uint32_t i = 0; i < seeds.as.object->length && !code; i++)
        code = read_seeds(study, where, ggrt_items(seeds.as.object)[i], corpus);
    return code;
}

static int by_first_seed(const void *a, const void *b) {
    const SeedRange *x = a, *y = b;
    if (x->first != y->first) return x->first < y->first ? -1 : 1;
    return x->before < y->before ? -1 : 1;
}

static ggrt_exit refuse_repeated_seeds(const Study *study, const char *where) {
    const Corpus *corpus = &study->corpus;
    const size_t count = corpus->ranges.count;
    SeedRange *ranges = ARENA_ARRAY(study->arena, SeedRange, count);
    qsort(memcpy(ranges, corpus->ranges.items, count * sizeof *ranges), count, sizeof *ranges,
          by_first_seed);
    for (const SeedRange *a = ranges, *b = a + 1; b < ranges + count; a++, b++) {
        if (b->first - a->first >= a->count) continue;
        if (a->partition == b->partition)
            return refuse_study(study, where, "the seed %" PRIu64 " is given twice", b->first);
        return refuse_study(study, where, "the seed %" PRIu64 " is in both `%s` and `%s`", b->first,
                            corpus->partitions.items[a->partition],
                            corpus->partitions.items[b->partition]);
    }
    return GGRT_EXIT_DONE;
}

static const char *digest_of_corpus(Arena *arena, const Corpus *corpus) {
    uint64_t hash = 0;
    VEC_EACH (range, corpus->ranges) {
        hash = mix_text(hash, corpus->partitions.items[range->partition]);
        hash = ggrt_mix(ggrt_mix(hash, range->first), range->count);
    }
    /* The letter keeps YAML from reading it as a number. */
    return arena_format(arena, "c%016" PRIx64, hash);
}

static ggrt_exit read_partitions(Study *study, ggrt_value record) {
    static const char *const keys[] = {"id", "digest", "partitions", NULL};
    const ggrt_value partitions = setting_at(record, "partitions"), id = setting_at(record, "id");
    ggrt_exit code = check_record(study, "corpus", record, keys);
    if (!code) code = check_record(study, "corpus.partitions", partitions, NULL);
    if (!code && !ggrt_value_length(&partitions))
        code = refuse_study(study, "corpus", "it needs `partitions`, each a name with its seeds");
    for (size_t i = 0; !code && i < ggrt_value_length(&partitions); i++) {
        const char *name = ggrt_value_key(&partitions, i);
        VEC_PUSH(study->arena, study->corpus.partitions, name);
        code = read_seeds(study, arena_format(study->arena, "corpus.partitions.%s", name),
                          *ggrt_value_item(&partitions, i), &study->corpus);
    }
    if (id.kind != GGRT_NONE) study->corpus.id = text_of_value(study->arena, id);
    return code;
}

static ggrt_exit keep_chosen_partitions(Study *study) {
    const Corpus whole = study->corpus;
    bool *chosen = ARENA_ARRAY(study->arena, bool, whole.partitions.count);
    VEC_EACH (name, study->request.given[STUDY_PARTITION]) {
        const size_t place = place_of_word(&whole.partitions, *name);
        if (place == SIZE_MAX)
            return refuse_study(study, "--partition", "the corpus has no partition `%s`", *name);
        chosen[place] = true;
    }
    Corpus *corpus = &study->corpus;
    *corpus =
        (Corpus){.id = whole.id, .digest = whole.digest, .has_partitions = whole.has_partitions};
    VEC_EACH (range, whole.ranges) {
        if (!chosen[range->partition]) continue;
        if (!corpus->count || range[-1].partition != range->partition)
            VEC_PUSH(study->arena, corpus->partitions, whole.partitions.items[range->partition]);
        add_seed_range(study, "", range->first, range->first + (range->count - 1), corpus);
    }
    return GGRT_EXIT_DONE;
}

static ggrt_exit read_frozen_corpus(Study *study, ggrt_value *record) {
    if (study->request.given[STUDY_SEEDS].count ||
        setting_at(study->file, "seeds").kind != GGRT_NONE)
        return refuse_study(study, "corpus",
                            "a corpus is frozen, so it cannot go with other seeds");
    if (record->kind == GGRT_STRING &&
        !data_read(study->arena, study->values, path_in_study(study, ggrt_value_text(record)),
                   stderr, record))
        return GGRT_EXIT_BAD_INPUT;
    return read_partitions(study, *record);
}

ggrt_exit read_corpus(Study *study) {
    Corpus *corpus = &study->corpus;
    const Words *given = &study->request.given[STUDY_SEEDS];
    const ggrt_value seeds = setting_at(study->file, "seeds");
    ggrt_value record = setting_at(study->file, "corpus");
    const char *where = record.kind != GGRT_NONE ? "corpus" : given->count ? "--seeds" : "seeds";
    ggrt_exit code = GGRT_EXIT_DONE;
    if (record.kind != GGRT_NONE) {
        code = read_frozen_corpus(study, &record);
    } else {
        VEC_PUSH(study->arena, corpus->partitions, "all");
        for (size_t i = 0; i < given->count && !code; i++)
            code = parse_seeds(study, where, given->items[i], corpus);
        if (!given->count)
            code = seeds.kind != GGRT_NONE ? read_seeds(study, where, seeds, corpus)
                                           : add_seed_range(study, where, 1, 10000, corpus);
    }
    if (!code) code = refuse_repeated_seeds(study, where);
    if (code) return code;
    corpus->digest = digest_of_corpus(study->arena, corpus);
    corpus->has_partitions = record.kind != GGRT_NONE;
    const ggrt_value pinned = setting_at(record, "digest");
    if (pinned.kind != GGRT_NONE &&
        (pinned.kind != GGRT_STRING || strcmp(ggrt_value_text(&pinned), corpus->digest) != 0))
        return refuse_study(study, "corpus.digest",
                            "the seeds have changed since they were frozen; their digest is now %s",
                            corpus->digest);
    return study->request.given[STUDY_PARTITION].count ? keep_chosen_partitions(study) : code;
}
