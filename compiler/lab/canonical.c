/* The canonical form of a labelled, directed multigraph.
 *
 * nauty takes a simple graph with coloured vertices, so an edge is a path through two vertices of
 * its own, whose colours tell its label and its direction.
 *
 * Its time is cubic in the like branches of one node, so the graph is first taken apart. Every
 * isomorphism fixes a node whose colour no other has. Such nodes are taken out, and their edges
 * become part of their neighbours' labels. Each connected piece of the rest is treated likewise. */
#include <stdlib.h>

#include "core/base/groups.h"
#include "lab/shape.h"

/* Last, since it defines short global names such as `bit`. */
#include <nausparse.h>

/* Bounds the stack. What is left then goes to nauty whole. */
enum { DEEPEST_PIECE = 32 };

typedef struct PieceNode {
    uint64_t label, color;
} PieceNode;

typedef struct PieceEdge {
    uint32_t from, to;
    uint64_t label;
} PieceEdge;

typedef struct Piece {
    PieceNode *nodes;
    PieceEdge *edges;
    uint32_t node_count, edge_count;
} Piece;

static uint64_t look_of_node(const PieceNode *node) {
    return ggrt_mix(node->color * 3, node->label);
}

static uint64_t look_of_edge(const PieceEdge *edge, uint64_t from, uint64_t to) {
    return ggrt_mix(ggrt_mix(edge->label * 3, from), to);
}

/* ---- By nauty ------------------------------------------------------------------------------- */

typedef struct ColoredVertex {
    uint64_t color;
    int vertex;
} ColoredVertex;

static int by_vertex_color(const void *a, const void *b) {
    const ColoredVertex *x = a, *y = b;
    return (x->color > y->color) - (x->color < y->color);
}

static sparsegraph empty_sparse_graph(Arena *scratch, size_t vertices, size_t ends) {
    return (sparsegraph){.nde = ends,
                         .nv = (int)vertices,
                         .v = ARENA_ARRAY(scratch, size_t, vertices),
                         .d = ARENA_ARRAY(scratch, int, vertices),
                         .e = ARENA_ARRAY(scratch, int, ends + 1),
                         .vlen = vertices,
                         .dlen = vertices,
                         .elen = ends + 1};
}

static void join_vertices(sparsegraph *sparse, size_t a, size_t b) {
    sparse->e[sparse->v[a] + (size_t)sparse->d[a]++] = (int)b;
    sparse->e[sparse->v[b] + (size_t)sparse->d[b]++] = (int)a;
}

static void fill_sparse_graph(sparsegraph *sparse, const Piece *piece) {
    for (size_t i = 0; i < piece->edge_count; i++) {
        sparse->d[piece->edges[i].from]++;
        sparse->d[piece->edges[i].to]++;
    }
    for (size_t i = 0, start = 0; i < sparse->vlen; i++) {
        sparse->v[i] = start;
        start += i < piece->node_count ? (size_t)sparse->d[i] : 2;
        sparse->d[i] = 0;
    }
    for (size_t i = 0, tail = piece->node_count; i < piece->edge_count; i++, tail += 2) {
        join_vertices(sparse, piece->edges[i].from, tail);
        join_vertices(sparse, tail, tail + 1);
        join_vertices(sparse, tail + 1, piece->edges[i].to);
    }
}

/* The refined colours are as invariant as the labels, and leave nauty less to do. */
static ColoredVertex *sort_vertices(const Piece *piece, Arena *scratch, size_t count) {
    ColoredVertex *vertices = ARENA_ARRAY(scratch, ColoredVertex, count);
    for (size_t i = 0; i < piece->node_count; i++)
        vertices[i] = (ColoredVertex){look_of_node(&piece->nodes[i]), (int)i};
    for (size_t i = piece->node_count; i < count; i++) {
        const PieceEdge *edge = &piece->edges[(i - piece->node_count) / 2];
        const uint64_t color =
            look_of_edge(edge, vertices[edge->from].color, vertices[edge->to].color);
        vertices[i] = (ColoredVertex){ggrt_mix(color, (i - piece->node_count) % 2), (int)i};
    }
    qsort(vertices, count, sizeof *vertices, by_vertex_color);
    return vertices;
}

static const int *canonical_order(const Piece *piece, Arena *scratch, size_t count) {
    const size_t ends = 6 * (size_t)piece->edge_count;
    sparsegraph sparse = empty_sparse_graph(scratch, count, ends),
                canonical = empty_sparse_graph(scratch, count, ends);
    fill_sparse_graph(&sparse, piece);
    const ColoredVertex *vertices = sort_vertices(piece, scratch, count);
    int *order = ARENA_ARRAY(scratch, int, count), *cell_goes_on = ARENA_ARRAY(scratch, int, count);
    for (size_t i = 0; i < count; i++) {
        order[i] = vertices[i].vertex;
        cell_goes_on[i] = i + 1 < count && vertices[i + 1].color == vertices[i].color;
    }
    DEFAULTOPTIONS_SPARSEGRAPH(options);
    options.getcanon = TRUE;
    options.defaultptn = FALSE;
    statsblk stats;
    sparsenauty(&sparse, order, cell_goes_on, ARENA_ARRAY(scratch, int, count), &options, &stats,
                &canonical);
    /* Its work space is the thread's own, and would be lost when the thread ends. */
    nauty_freedyn();
    nausparse_freedyn();
    nautil_freedyn();
    return order;
}

static uint64_t digest_by_nauty(const Piece *piece, Arena *scratch) {
    const size_t count = piece->node_count + 2 * (size_t)piece->edge_count;
    const int *order = canonical_order(piece, scratch, count);
    uint64_t *places = ARENA_ARRAY(scratch, uint64_t, count), digest = 0;
    for (size_t i = 0; i < count; i++) {
        places[order[i]] = i;
        if ((size_t)order[i] < piece->node_count)
            digest = ggrt_mix(ggrt_mix(digest, i), piece->nodes[order[i]].label);
    }
    for (const PieceEdge *edge = piece->edges; edge < piece->edges + piece->edge_count; edge++)
        digest += look_of_edge(edge, places[edge->from], places[edge->to]);
    return digest;
}

/* ---- In pieces ------------------------------------------------------------------------------ */

static const bool *find_fixed_nodes(const Piece *piece, Arena *scratch) {
    const size_t count = piece->node_count;
    const ColoredVertex *sorted = sort_vertices(piece, scratch, count);
    bool *fixed = ARENA_ARRAY(scratch, bool, count);
    for (size_t i = 0; i < count; i++)
        fixed[sorted[i].vertex] = (!i || sorted[i - 1].color != sorted[i].color) &&
                                  (i + 1 == count || sorted[i + 1].color != sorted[i].color);
    return fixed;
}

/* By node: the connected piece of which it is the root, or an empty one. */
static Piece *cut_pieces(const Piece *whole, const bool *fixed, Arena *scratch) {
    const uint32_t count = whole->node_count;
    const PieceEdge *end = whole->edges + whole->edge_count;
    uint32_t *parents = ARENA_ARRAY(scratch, uint32_t, count);
    uint32_t *places = ARENA_ARRAY(scratch, uint32_t, count);
    uint32_t *edge_counts = ARENA_ARRAY(scratch, uint32_t, count);
    Piece *pieces = ARENA_ARRAY(scratch, Piece, count);
    ggrt_ungroup_all(parents, count);
    for (const PieceEdge *edge = whole->edges; edge < end; edge++) {
        const uint32_t from = ggrt_root_of(parents, edge->from);
        const uint32_t to = ggrt_root_of(parents, edge->to);
        if (fixed[from] || fixed[to]) continue;
        parents[from] = to;
        edge_counts[to] += 1 + (from == to ? 0 : edge_counts[from]);
    }
    for (uint32_t i = 0; i < count; i++)
        if (!fixed[i]) places[i] = pieces[ggrt_root_of(parents, i)].node_count++;
    for (uint32_t i = 0; i < count; i++) {
        if (!pieces[i].node_count) continue;
        pieces[i].nodes = ARENA_ARRAY(scratch, PieceNode, pieces[i].node_count);
        pieces[i].edges = ARENA_ARRAY(scratch, PieceEdge, edge_counts[i] + 1);
    }
    for (uint32_t i = 0; i < count; i++)
        if (!fixed[i]) pieces[ggrt_root_of(parents, i)].nodes[places[i]] = whole->nodes[i];
    for (const PieceEdge *edge = whole->edges; edge < end; edge++) {
        const uint32_t from = edge->from, to = edge->to, loose = fixed[from] ? to : from;
        if (fixed[loose]) continue;
        Piece *piece = &pieces[ggrt_root_of(parents, loose)];
        if (fixed[from] || fixed[to])
            piece->nodes[places[loose]].label += look_of_edge(
                edge, look_of_node(&whole->nodes[from]), look_of_node(&whole->nodes[to]));
        else
            piece->edges[piece->edge_count++] = (PieceEdge){places[from], places[to], edge->label};
    }
    return pieces;
}

static uint64_t digest_piece(const Piece *piece, Arena *scratch, int depth) {
    if (depth == DEEPEST_PIECE) return digest_by_nauty(piece, scratch);
    const bool *fixed = find_fixed_nodes(piece, scratch);
    const Piece *smaller = cut_pieces(piece, fixed, scratch);
    uint64_t digest = 0;
    for (uint32_t i = 0; i < piece->node_count; i++) {
        if (smaller[i].node_count == piece->node_count) return digest_by_nauty(piece, scratch);
        if (smaller[i].node_count)
            digest += ggrt_mix(1, digest_piece(&smaller[i], scratch, depth + 1));
        if (fixed[i]) digest += look_of_node(&piece->nodes[i]);
    }
    for (const PieceEdge *edge = piece->edges; edge < piece->edges + piece->edge_count; edge++)
        if (fixed[edge->from] && fixed[edge->to])
            digest += look_of_edge(edge, look_of_node(&piece->nodes[edge->from]),
                                   look_of_node(&piece->nodes[edge->to]));
    return digest;
}

uint64_t canonical_digest(const Shape *shape, Arena *scratch, Likeness likeness) {
    if (!shape->node_count) return 0;
    const Piece whole = {ARENA_ARRAY(scratch, PieceNode, shape->node_count),
                         ARENA_ARRAY(scratch, PieceEdge, shape->edge_count + 1), shape->node_count,
                         shape->edge_count};
    for (uint32_t i = 0; i < shape->node_count; i++)
        whole.nodes[i] =
            (PieceNode){shape->nodes[i].label.of[likeness], shape->nodes[i].color.of[likeness]};
    for (uint32_t i = 0; i < shape->edge_count; i++) {
        const ShapeEdge *edge = &shape->edges[i];
        whole.edges[i] = (PieceEdge){edge->from, edge->to, edge->label.of[likeness]};
    }
    return digest_piece(&whole, scratch, 0);
}
