#include "import/graphgram/chains.h"

/* A node with a longer label gets a line to itself, and a chain ends once its labels are longer. */
enum { LONG_LABEL = 40, LONG_CHAIN = 60 };

typedef struct Layer {
    Arena *arena;
    const Side *side;
    Spelled *spelled;
    Links links;
    size_t length; /* of the labels in the last chain */
} Layer;

static size_t label_length(const Spelled *spelled) {
    return spelled->label && !spelled->mentions ? strlen(spelled->label) : 0;
}

static void add_link(Layer *layer, Link link) {
    if (!link.edge) layer->length = 0;
    layer->length += label_length(&layer->spelled[link.node->index]);
    layer->spelled[link.node->index].mentions++;
    VEC_PUSH(layer->arena, layer->links, link);
}

static bool is_waiting(const Layer *layer, const Part *part) {
    const Spelled *spelled = &layer->spelled[part->index];
    return !spelled->mentions && !spelled->is_left_out;
}

/* The edge that can be written with this one as `<->`, or NULL. */
static const Part *twin_of(const Layer *layer, const Part *edge) {
    const Part *twin = edge_between(layer->side, edge->to, edge->from);
    if (!twin || twin == edge || !is_waiting(layer, twin)) return NULL;
    const Spelled *one = &layer->spelled[edge->index], *other = &layer->spelled[twin->index];
    const bool are_alike = one->label && other->label ? same_text(one->label, other->label)
                                                      : one->label == other->label;
    return are_alike && !one->name && !other->name ? twin : NULL;
}

static void add_edge_link(Layer *layer, const Part *edge) {
    const Part *twin = twin_of(layer, edge);
    layer->length += label_length(&layer->spelled[edge->index]);
    layer->spelled[edge->index].mentions++;
    if (twin) layer->spelled[twin->index].mentions++;
    add_link(layer, (Link){edge, edge->to, twin});
}

Links lay_chains(Arena *arena, const Side *side, Spelled *spelled) {
    Layer layer = {.arena = arena, .side = side, .spelled = spelled};
    VEC_EACH (node, side->nodes)
        if (label_length(&spelled[(*node)->index]) > LONG_LABEL)
            add_link(&layer, (Link){.node = *node});
    const Part *end = NULL;
    VEC_EACH (edge, side->edges) {
        if (!is_waiting(&layer, *edge)) continue;
        const size_t more = label_length(&spelled[(*edge)->index]);
        if (!end || (*edge)->from != end || layer.length + more > LONG_CHAIN)
            add_link(&layer, (Link){.node = (*edge)->from});
        add_edge_link(&layer, *edge);
        end = (*edge)->to;
    }
    VEC_EACH (node, side->nodes)
        if (is_waiting(&layer, *node)) add_link(&layer, (Link){.node = *node});
    return layer.links;
}

/* What stands in an element's brackets. A lone word there would be a name. */
static const char *bracketed(Arena *arena, const Spelled *spelled) {
    const char *name = spelled->name, *label = spelled->label;
    if (!label) return name;
    if (!name && (!is_plain_word(label) || is_among(label, "true false null iter"))) return label;
    return arena_format(arena, "%s%s %s", name ? name : "_", spelled->is_update ? " +=" : ":",
                        label);
}

/* Whether it is one string or one tag, and so needs no parentheses. */
static bool stands_alone(const char *label) {
    if (*label == '"') return strchr(label + 1, '"') == label + strlen(label) - 1;
    return *label == '#' && is_plain_word(label + 1);
}

const char *unnamed_node(Arena *arena, const char *label) {
    if (!label) return "_";
    if (stands_alone(label)) return label;
    return arena_format(arena, "(%s)", bracketed(arena, &(Spelled){.label = label}));
}

static const char *spell_node(Arena *arena, Spelled *node) {
    const char *text = !node->name    ? unnamed_node(arena, node->label)
                       : !node->label ? node->name
                                      : arena_format(arena, "(%s)", bracketed(arena, node));
    node->label = NULL;
    return text;
}

Strings spell_chains(Arena *arena, Links links, Spelled *spelled) {
    Strings chains = {0};
    VEC_EACH (link, links) {
        const char *node = spell_node(arena, &spelled[link->node->index]);
        if (!link->edge || !chains.count) {
            VEC_PUSH(arena, chains, node);
            continue;
        }
        const char *inside = bracketed(arena, &spelled[link->edge->index]);
        const char **chain = &chains.items[chains.count - 1];
        *chain = arena_format(arena, "%s %s%s-> %s", *chain, link->is_two_way ? "<" : "",
                              inside ? arena_format(arena, "-[%s]", inside) : "", node);
    }
    return chains;
}
