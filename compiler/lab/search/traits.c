#include "lab/search/traits.h"

#include <stdlib.h>

#include "io/graph_digest.h"

enum { MOST_TRAITS = 256, HIGH_DEGREE = 4 };

typedef struct TraitWalk {
    const Vocabulary *vocabulary;
    Vocabulary *learning; /* or else `counts` */
    double *counts;
    bool with_fields;
} TraitWalk;

/* A trait's name is its pieces, which end with NULL. It is put together only once. */
static void note_trait(const TraitWalk *walk, double amount, const char *const *pieces) {
    uint64_t hash = 0;
    for (const char *const *piece = pieces; *piece; piece++) {
        for (const char *at = *piece; *at; at++) hash = (hash ^ (uint8_t)*at) * 0x100000001b3;
        hash = ggrt_mix(hash, 0);
    }
    GraphTrait *trait = table_find(&walk->vocabulary->by_hash, &hash, sizeof hash);
    Vocabulary *all = walk->learning;
    if (!all) {
        if (trait) walk->counts[trait->place] += amount;
        return;
    }
    if (!trait) {
        Out name = {.arena = all->arena};
        out_join(&name, pieces);
        trait = ARENA_NEW(all->arena, GraphTrait);
        *trait = (GraphTrait){.name = out_text(&name), .hash = hash, .place = all->traits.count};
        *table_slot(all->arena, &all->by_hash, &hash, sizeof hash) = trait;
        VEC_PUSH(all->arena, all->traits, trait);
    }
    trait->graphs += trait->last_graph != all->graphs;
    trait->last_graph = all->graphs;
}

#define NOTE_TRAIT(walk, amount, ...)                                                              \
    note_trait(walk, amount, (const char *const[]){__VA_ARGS__, NULL})

static const char *type_of_label(const ggrt_value *label) {
    const char *text = ggrt_value_text(label);
    if (!text) text = ggrt_field_text(label, "type");
    return text ? text : "_";
}

static void note_fields(const TraitWalk *walk, const char *kind, const ggrt_value *label) {
    if (!walk->with_fields) return;
    if (label->kind == GGRT_NUMBER) NOTE_TRAIT(walk, label->as.number, "sum of ", kind, " labels");
    for (size_t i = 0; label->kind == GGRT_RECORD && i < ggrt_value_length(label); i++) {
        const char *key = ggrt_value_key(label, i);
        if (!strcmp(key, "type") || place_of_word(walk->vocabulary->cosmetic, key) != SIZE_MAX)
            continue;
        const ggrt_value *value = ggrt_value_item(label, i);
        const char *text = value->kind == GGRT_TRUE    ? "true"
                           : value->kind == GGRT_FALSE ? "false"
                                                       : ggrt_value_text(value);
        if (value->kind == GGRT_NUMBER)
            NOTE_TRAIT(walk, value->as.number, "sum of ", kind, " ", key);
        /* A word with a digit is most likely an id. */
        if (text && !strpbrk(text, "0123456789")) NOTE_TRAIT(walk, 1, kind, " ", key, ": ", text);
    }
}

static void walk_traits(const TraitWalk *walk, const ggrt_context *run, Arena *scratch) {
    static const char *const degrees[HIGH_DEGREE + 1] = {"0", "1", "2", "3", "4 or more"};
    struct {
        const char *type;
        uint8_t in, out;
    } *nodes = arena_alloc(scratch, (ggrt_node_bound(run) + (size_t)1) * sizeof *nodes);
    NOTE_TRAIT(walk, (double)ggrt_node_count(run), "nodes");
    NOTE_TRAIT(walk, (double)ggrt_edge_count(run), "edges");
    for (ggrt_node node = ggrt_first_node(run); node; node = ggrt_next_node(run, node)) {
        nodes[node].type = type_of_label(ggrt_node_label(run, node));
        NOTE_TRAIT(walk, 1, "node ", nodes[node].type);
        note_fields(walk, "node", ggrt_node_label(run, node));
    }
    for (ggrt_edge edge = ggrt_first_edge(run); edge; edge = ggrt_next_edge(run, edge)) {
        const ggrt_node from = ggrt_edge_from(run, edge), to = ggrt_edge_to(run, edge);
        const char *type = type_of_label(ggrt_edge_label(run, edge));
        if (nodes[from].out < HIGH_DEGREE) nodes[from].out++;
        if (nodes[to].in < HIGH_DEGREE) nodes[to].in++;
        NOTE_TRAIT(walk, 1, "edge ", type);
        NOTE_TRAIT(walk, 1, nodes[from].type, " -[", type, "]-> ", nodes[to].type);
        note_fields(walk, "edge", ggrt_edge_label(run, edge));
    }
    for (ggrt_node node = ggrt_first_node(run); node; node = ggrt_next_node(run, node))
        NOTE_TRAIT(walk, 1, nodes[node].type, " with ", degrees[nodes[node].in], " in, ",
                   degrees[nodes[node].out], " out");
}

void learn_traits(Vocabulary *vocabulary, const ggrt_context *run, bool is_example) {
    Arena scratch = {0};
    vocabulary->graphs++;
    walk_traits(&(TraitWalk){vocabulary, vocabulary, NULL, is_example}, run, &scratch);
    arena_free(&scratch);
}

static int by_commonness(const void *a, const void *b) {
    const GraphTrait *x = *(GraphTrait *const *)a, *y = *(GraphTrait *const *)b;
    if (x->graphs != y->graphs) return x->graphs > y->graphs ? -1 : 1;
    return x->place < y->place ? -1 : 1;
}

void settle_vocabulary(Vocabulary *all) {
    qsort(all->traits.items, all->traits.count, sizeof *all->traits.items, by_commonness);
    all->traits.count = fewer(all->traits.count, MOST_TRAITS);
    /* What is seen in one graph in fifty is mostly noise. */
    while (all->traits.items[all->traits.count - 1]->graphs * 50 < all->graphs) all->traits.count--;
    all->by_hash = (Table){0};
    for (size_t i = 0; i < all->traits.count; i++) {
        GraphTrait *trait = all->traits.items[i];
        trait->place = i;
        *table_slot(all->arena, &all->by_hash, &trait->hash, sizeof trait->hash) = trait;
    }
}

void count_traits(const Vocabulary *vocabulary, const ggrt_context *run, Arena *scratch,
                  double *counts) {
    memset(counts, 0, vocabulary->traits.count * sizeof *counts);
    walk_traits(&(TraitWalk){vocabulary, NULL, counts, true}, run, scratch);
}
