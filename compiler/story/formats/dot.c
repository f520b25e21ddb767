/* Graphviz's DOT: a chart of the story for its author. */
#include "story/formats/formats.h"
#include "story/formats/printer.h"
#include "story/lines.h"

/* Graphviz's scanner refuses a string of 16 KiB, and a byte can become five. */
enum { LONGEST_PIECE = 2048 };

static size_t escape_label(Out *out, const char *text, const char *at) {
    (void)text;
    if (!strchr("\"\\&", *at)) return 0;
    out_add(out, *at == '&' ? "&amp;" : *at == '"' ? "\\\"" : "\\\\");
    return 1;
}

static void print_attribute(Out *out, const char *before, const char *text) {
    OUT(out, before, "\"");
    for (size_t left = strlen(text), size; left > LONGEST_PIECE; text += size, left -= size) {
        for (size = LONGEST_PIECE; (text[size] & 0xc0) == 0x80;) size--;
        out_escaped(out, arena_text(out->arena, text, size), escape_label);
        out_add(out, "\" + \"");
    }
    out_escaped(out, text, escape_label);
    out_byte(out, '"');
}

static void print_tooltip(Out *out, const Text *text) {
    const char *line = one_line(out->arena, text ? text->first : NULL, NULL);
    if (line) print_attribute(out, ", tooltip=", line);
}

static const char *look_of(const Passage *passage) {
    static const char *const roles[] = {"start",  "item",  "choice", "random",
                                        "ending", "death", NULL};
    static const char *const looks[] = {", fillcolor=\"#d0ebff\", penwidth=2",
                                        ", fillcolor=\"#fff3bf\"",
                                        ", fillcolor=\"#e5dbff\"",
                                        ", shape=ellipse",
                                        ", fillcolor=\"#b2f2bb\", peripheries=2",
                                        ", fillcolor=\"#ffc9c9\""};
    int role = place_among(passage->role, roles);
    return role < 0 ? "" : looks[role];
}

static void print_link(Out *out, const Link *link) {
    OUT(out, "  \"", link->from->id, "\" -> \"", link->to->id, "\" [");
    if (is_random(link->from)) {
        out_add(out, "style=dotted, label=\"");
        out_number(out, link->weight);
        out_byte(out, '"');
    } else {
        const char *caption = link->link_text ? link->link_text->first : NULL;
        print_attribute(out, "label=", one_line(out->arena, caption, CONTINUE_CAPTION));
        if (link->condition)
            out_add(out, link->shown_blocked ? ", color=\"#c92a2a\", style=bold"
                                             : ", color=\"#adb5bd\", style=dashed");
    }
    print_tooltip(out, link->text);
    out_add(out, "];\n");
}

void write_dot(Out *out, const Story *story) {
    print_attribute(out, "digraph G {\n  graph [fontname=Helvetica, labelloc=t, label=",
                    one_line(out->arena, story->meta.title, ""));
    out_add(out, "];\n  node [shape=box, style=\"rounded,filled\", fillcolor=\"#f1f3f5\", "
                 "fontname=Helvetica, fontsize=11];\n  edge [fontname=Helvetica, fontsize=9];\n");
    VEC_EACH (each, story->passages) {
        OUT(out, "  \"", (*each)->id);
        print_attribute(out, "\" [label=", one_line(out->arena, (*each)->title, ""));
        out_add(out, look_of(*each));
        print_tooltip(out, (*each)->text);
        out_add(out, "];\n");
    }
    VEC_EACH (link, story->links) print_link(out, *link);
    out_add(out, "}\n");
}
