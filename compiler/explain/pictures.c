/* Rules as pictures: what goes is red, what is new green, and what is relabelled amber. */
#include "explain/explain.h"

enum { CAPTION_WIDTH = 34, LONGEST_CAPTION = 170 };

typedef struct Sketch {
    ggrt_writer *writer;
    Arena *arena;
    const Rule *rule;
    const char *prefix; /* of the side's names in DOT */
    bool is_right;
} Sketch;

#define PUT(...) ggrt_put(sketch->writer, arena_format(sketch->arena, __VA_ARGS__))

static const char *wrapped(Arena *arena, const char *text, int width) {
    char *lines = arena_format(arena, "%s", text), *line = lines, *space = NULL;
    for (char *next = lines; *next; next++) {
        if (*next == ' ' && next - lines > LONGEST_CAPTION)
            return arena_format(arena, "%.*s ...", (int)(next - lines), lines);
        if (*next == ' ') space = next;
        if (space && next - line > width) *space = '\n';
        if (*next == '\n' || (space && *space == '\n')) {
            line = *next == '\n' ? next : space;
            space = NULL;
        }
    }
    return lines;
}

static void put_looks(const Sketch *sketch, const Element *element) {
    const Labelling *labelling = sketch->is_right ? labelling_of(sketch->rule, element) : NULL;
    const char *label = labelling ? expr_text(sketch->arena, labelling->value)
                        : element->query && !sketch->is_right
                            ? query_text(sketch->arena, element->query)
                            : "";
    const char *name = element->name ? element->name : "";
    const char *const *colours = element->deleted  ? (const char *[]){"#c92a2a", "#ffe3e3"}
                                 : element->is_new ? (const char *[]){"#2b8a3e", "#d3f9d8"}
                                 : labelling       ? (const char *[]){"#b36b00", "#fff3bf"}
                                                   : (const char *[]){"#55606b", "#f1f3f5"};
    PUT(" [color=\"%s\", %s=\"%s\", label=", colours[0],
        element->is_edge ? "fontcolor" : "fillcolor", colours[!element->is_edge]);
    ggrt_put_dot_caption(sketch->writer, wrapped(sketch->arena,
                                                 arena_format(sketch->arena, "%s%s%s", name,
                                                              *name && *label ? ": " : "", label),
                                                 CAPTION_WIDTH));
    PUT("];\n");
}

static size_t number_of(const Rule *rule, const Element *node) {
    const Elements *nodes = node->is_new ? &rule->new_nodes : &rule->left.nodes;
    size_t number = 0;
    while (nodes->items[number] != node) number++;
    return number + (node->is_new ? rule->left.nodes.count : 0);
}

static void put_elements(const Sketch *sketch, const Elements *elements) {
    VEC_EACH (each, *elements) {
        const Element *element = *each;
        if (sketch->is_right && element->deleted) continue;
        PUT("    %s_%zu", sketch->prefix,
            number_of(sketch->rule, element->is_edge ? element->from : element));
        if (element->is_edge)
            PUT(" -> %s_%zu", sketch->prefix, number_of(sketch->rule, element->to));
        put_looks(sketch, element);
    }
}

/* Unseen edges from the left side to the arrow, and on to the right side, keep them in order. */
static void put_side(const Sketch *sketch, const char *arrow) {
    const Rule *rule = sketch->rule;
    PUT("  subgraph cluster_%s {\n    label=\"\"; color=\"#ced4da\"; style=rounded;\n",
        sketch->prefix);
    const Elements *groups[] = {&rule->left.nodes, &rule->left.edges, &rule->new_nodes,
                                &rule->new_edges};
    for (size_t i = 0; i < (sketch->is_right ? 4U : 2U); i++) put_elements(sketch, groups[i]);
    PUT("  }\n");
    for (size_t i = 0; i < (sketch->is_right ? 4U : 2U); i += 2) {
        VEC_EACH (node, *groups[i]) {
            const char *name =
                arena_format(sketch->arena, "%s_%zu", sketch->prefix, number_of(rule, *node));
            if (!sketch->is_right || !(*node)->deleted)
                PUT("  %s -> %s [style=invis, weight=%d];\n", sketch->is_right ? arrow : name,
                    sketch->is_right ? name : arrow, node == groups[i]->items && !i);
        }
    }
}

static const char *caption_of(Arena *arena, const Rule *rule) {
    Strings lines = {0};
    VEC_PUSH(arena, lines, rule_heading(arena, rule));
    VEC_EACH (where, rule->left.wheres)
        VEC_PUSH(arena, lines,
                 wrapped(arena, arena_format(arena, "where %s", expr_text(arena, *where)),
                         2 * CAPTION_WIDTH));
    return join_strings(arena, lines, "\n");
}

bool write_gallery(ggrt_writer *writer, const void *user) {
    const Gallery *gallery = user;
    ggrt_put(writer, "digraph rules {\n  rankdir=LR; newrank=true;\n");
    ggrt_put(writer, ggrt_dot_defaults);
    /* Graphviz stacks clusters from the bottom up. */
    for (size_t i = gallery->rules.count; i--;) {
        Arena *arena = gallery->arena;
        Sketch *sketch = &(Sketch){writer, arena, gallery->rules.items[i].rule,
                                   arena_format(arena, "left%zu", i), false};
        const char *arrow = arena_format(arena, "arrow%zu", i);
        PUT("subgraph cluster_%zu {\n  color=white; labeljust=l; fontsize=12; label=", i);
        ggrt_put_dot_caption(writer, caption_of(arena, sketch->rule));
        PUT(";\n  %s [shape=plain, style=\"\", fontsize=24, label=\"&#8658;\"];\n", arrow);
        put_side(sketch, arrow);
        sketch->prefix = arena_format(arena, "right%zu", i);
        sketch->is_right = true;
        put_side(sketch, arrow);
        PUT("}\n");
        if (!ggrt_writer_keep_up(writer)) return false;
    }
    ggrt_put(writer, "}\n");
    return true;
}
