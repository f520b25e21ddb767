/* A labelled, directed multigraph as nauty takes it: a simple graph with coloured vertices. An edge
 * is a path through two vertices of its own, whose colours tell its label and its direction. */
#include <nausparse.h>
#include <stdlib.h>

#include "io/graph_digest.h"
#include "lab/shape.h"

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

static void fill_sparse_graph(sparsegraph *sparse, const Shape *shape) {
    for (size_t i = 0; i < shape->edge_count; i++) {
        sparse->d[shape->edges[i].from]++;
        sparse->d[shape->edges[i].to]++;
    }
    for (size_t i = 0, start = 0; i < sparse->vlen; i++) {
        sparse->v[i] = start;
        start += i < shape->node_count ? (size_t)sparse->d[i] : 2;
        sparse->d[i] = 0;
    }
    for (size_t i = 0, tail = shape->node_count; i < shape->edge_count; i++, tail += 2) {
        join_vertices(sparse, shape->edges[i].from, tail);
        join_vertices(sparse, tail, tail + 1);
        join_vertices(sparse, tail + 1, shape->edges[i].to);
    }
}

/* The refined colours are as invariant as the labels, and leave nauty less to do. */
static ColoredVertex *sort_vertices(const Shape *shape, Arena *scratch, Likeness k, size_t count) {
    ColoredVertex *vertices = ARENA_ARRAY(scratch, ColoredVertex, count);
    for (size_t i = 0; i < shape->node_count; i++)
        vertices[i] = (ColoredVertex){shape->nodes[i].color.of[k], (int)i};
    for (size_t i = shape->node_count; i < count; i++) {
        const ShapeEdge *edge = &shape->edges[(i - shape->node_count) / 2];
        const uint64_t color = ggrt_mix(ggrt_mix(edge->label.of[k], vertices[edge->from].color),
                                        vertices[edge->to].color);
        vertices[i] = (ColoredVertex){ggrt_mix(color, (i - shape->node_count) % 2), (int)i};
    }
    qsort(vertices, count, sizeof *vertices, by_vertex_color);
    return vertices;
}

static const int *canonical_order(const Shape *shape, Arena *scratch, Likeness k, size_t count) {
    const size_t ends = 6 * (size_t)shape->edge_count;
    sparsegraph sparse = empty_sparse_graph(scratch, count, ends),
                canonical = empty_sparse_graph(scratch, count, ends);
    fill_sparse_graph(&sparse, shape);
    const ColoredVertex *vertices = sort_vertices(shape, scratch, k, count);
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

uint64_t canonical_digest(const Shape *shape, Arena *scratch, Likeness likeness) {
    const size_t count = shape->node_count + 2 * (size_t)shape->edge_count;
    if (!count) return 0;
    const int *order = canonical_order(shape, scratch, likeness, count);
    uint64_t *places = ARENA_ARRAY(scratch, uint64_t, count), digest = 0;
    for (size_t i = 0; i < count; i++) {
        places[order[i]] = i;
        if ((size_t)order[i] < shape->node_count)
            digest = ggrt_mix(ggrt_mix(digest, i), shape->nodes[order[i]].label.of[likeness]);
    }
    for (const ShapeEdge *edge = shape->edges; edge < shape->edges + shape->edge_count; edge++)
        digest += ggrt_mix(edge->label.of[likeness], places[edge->from] << 32 | places[edge->to]);
    return digest;
}
