#include "view/film.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/table.h"
#include "core/engine/step.h"
#include "core/value/json.h"
#include "ggrt/search.h"

/* Each frame costs a pass over the graph and its sites, and the page holds them all. */
enum { MOST_FRAMES = 20000, MOST_SLOTS = 50000, MOST_WORK = 200000000 };

/* What the film so far has in a slot. An edge's ends are slots; a node has its name in `from`. */
typedef struct Shown {
    size_t from, to, label;
} Shown;
typedef VEC(Shown) ShownSlots;

typedef struct Offer {
    uint64_t sites;
    double chance;
} Offer;

typedef struct Film {
    Out *out;
    Arena *arena;
    ggrt_context *run;
    ShownSlots nodes, edges;
    /* Each distinct value has a number, from 1. */
    Out values;
    Table numbers;
    VEC(size_t) row_numbers; /* 0 where it is not known yet */
    uint64_t runs_begun;
    bool on_second_heap;
    Offer *offers; /* by rule, at the present step */
    size_t frames, work;
    bool is_cut;
} Film;

static void put_number(Out *out, const char *before, double number) {
    out_add(out, before);
    out_number(out, number);
}

static void put_text(Out *out, const char *before, const char *text, size_t length) {
    out_add(out, before);
    out_json_string(out, text, length, true);
}

static void separate(Out *out) {
    if (out->bytes[out->length - 1] != '[') out_byte(out, ',');
}

static size_t number_of(Film *film, ggrt_value value) {
    ggrt_buffer *json = &film->run->scratch.text;
    json->length = 0;
    ggrt_buffer_add(film->run, json, " ", 1);
    if (value.kind != GGRT_NONE) ggrt_write_json(film->run, json, value);
    size_t **number = (size_t **)table_slot(film->arena, &film->numbers, json->bytes, json->length);
    if (!*number) {
        *number = ARENA_NEW(film->arena, size_t);
        **number = film->numbers.count;
        put_text(&film->values, ",", json->bytes + 1, json->length - 1);
    }
    return **number;
}

static size_t number_of_row(Film *film, ggrt_label row) {
    if (row == GGRT_DEAD) return 0;
    while (film->row_numbers.count <= row) VEC_PUSH(film->arena, film->row_numbers, 0);
    size_t *number = &film->row_numbers.items[row];
    if (!*number) *number = number_of(film, film->run->labels.values[row]);
    return *number;
}

static void show(Film *film, ShownSlots *slots, uint32_t slot, Shown now) {
    while (slots->count <= slot) VEC_PUSH(film->arena, *slots, (Shown){0});
    if (!now.label) now = (Shown){0};
    if (!memcmp(&slots->items[slot], &now, sizeof now)) return;
    slots->items[slot] = now;
    separate(film->out);
    put_number(film->out, "[", slot);
    put_number(film->out, ",", (double)now.label);
    put_number(film->out, ",", (double)now.from);
    if (slots == &film->edges) put_number(film->out, ",", (double)now.to);
    out_byte(film->out, ']');
}

static void put_changes(Film *film) {
    const ggrt_context *run = film->run;
    const ggrt_graph *graph = &run->graph;
    /* A collection swaps the heaps, and gives labels other rows. */
    if (film->runs_begun != run->runs_begun || film->on_second_heap != run->heap.is_second)
        film->row_numbers.count = 0;
    film->runs_begun = run->runs_begun;
    film->on_second_heap = run->heap.is_second;
    out_add(film->out, "{\"nodes\":[");
    for (uint32_t slot = 1; slot < graph->node_end || slot < film->nodes.count; slot++) {
        const size_t label = slot < graph->node_end ? number_of_row(film, graph->nodes[slot]) : 0;
        const ggrt_value id = label ? ggrt_id(run, slot) : ggrt_number(0);
        const bool is_named = id.kind != GGRT_NUMBER;
        show(film, &film->nodes, slot,
             (Shown){is_named ? 2 * number_of(film, id) + 1 : 2 * (size_t)id.as.number, 0, label});
    }
    out_add(film->out, "],\"edges\":[");
    for (uint32_t slot = 1; slot < graph->edge_end || slot < film->edges.count; slot++) {
        const ggrt_edge_slot edge =
            slot < graph->edge_end ? graph->edges[slot] : (ggrt_edge_slot){0};
        show(film, &film->edges, slot,
             (Shown){edge.from, edge.to, number_of_row(film, edge.label)});
    }
    out_byte(film->out, ']');
}

/* The rules that are delayed, or else those that are at their limits. */
static void put_held_back(Film *film, const char *opening, bool by_delay) {
    ggrt_context *run = film->run;
    out_add(film->out, opening);
    for (uint32_t i = 0; i < run->stage.plan->rule_count; i++) {
        if (ggrt_rule_takes_part(run, i) || (run->iter < run->stage.rules[i].delay) != by_delay)
            continue;
        separate(film->out);
        out_number(film->out, i);
    }
    out_byte(film->out, ']');
}

static void put_step(Film *film, const ggrt_event *event) {
    Out *out = film->out;
    put_number(out, ",\"rule\":", (double)(event->rule - event->stage->rules));
    put_number(out, ",\"chance\":", event->chance);
    out_add(out, ",\"site\":[");
    for (uint32_t i = 0; i < event->rule->edge_count + event->rule->node_count; i++)
        put_number(out, i ? "," : "", event->site[i]);
    out_add(out, "],\"offers\":[");
    for (uint32_t i = 0; i < event->stage->rule_count; i++) {
        if (!film->offers[i].sites) continue;
        separate(out);
        put_number(out, "[", i);
        put_number(out, ",", (double)film->offers[i].sites);
        put_number(out, ",", film->offers[i].chance);
        out_byte(out, ']');
    }
    out_byte(out, ']');
    put_held_back(film, ",\"delayed\":[", true);
    put_held_back(film, ",\"spent\":[", false);
}

/* NULL for an event that gets no frame. */
static const char *note_of(const Film *film, const ggrt_event *event) {
    switch (event->kind) {
    case GGRT_STAGE_SKIPPED:
        return arena_format(film->arena, "The stage %s is skipped.", event->stage->name);
    case GGRT_STAGE_ENDED:
        return arena_format(film->arena, "The stage %s ends: %s.", event->stage->name, event->text);
    case GGRT_GATE_PASSED: return arena_format(film->arena, "The gate %s passes.", event->text);
    case GGRT_GATE_FAILED: return arena_format(film->arena, "The gate %s fails.", event->text);
    case GGRT_TRYING_AGAIN:
        return arena_format(film->arena, "The attempt starts over: try %" PRIu64 ".",
                            event->count + 1);
    case GGRT_FALLING_BACK:
        return arena_format(film->arena, "The run falls back to seed %" PRIu64 ".", event->count);
    default: return NULL;
    }
}

static void observe(void *user, ggrt_context *run, const ggrt_event *event) {
    Film *film = user;
    if (event->kind == GGRT_SITE_WEIGHED) {
        Offer *offer = &film->offers[event->rule - event->stage->rules];
        offer->sites++;
        offer->chance += event->chance;
    }
    const size_t slots = (size_t)run->graph.node_end + run->graph.edge_end;
    film->work += event->kind == GGRT_SITE_WEIGHED ? 1 : slots;
    film->is_cut |= film->frames >= MOST_FRAMES || slots > MOST_SLOTS || film->work > MOST_WORK;
    if (film->is_cut) ggrt_cancel(run);
    const char *note = note_of(film, event);
    if (film->is_cut || (!note && event->kind != GGRT_STEP_CHOSEN)) return;
    film->frames++;
    separate(film->out);
    put_changes(film);
    if (note) put_text(film->out, ",\"note\":", note, strlen(note));
    if (event->stage) {
        put_number(film->out, ",\"stage\":", (double)(event->stage - run->grammar->stages));
        if (!note) put_step(film, event);
    }
    out_add(film->out, "}\n");
    memset(film->offers, 0, run->grammar->sizes.rules * sizeof *film->offers);
}

static void put_source(Out *out, const char *before, Span span) {
    const char *place = arena_format(out->arena, "%s:%u", span.source->path, span_line(span));
    const uint32_t column = span.begin - span_whole_line(span).begin;
    put_text(out, arena_format(out->arena, "%s[", before), place, strlen(place));
    put_text(out, ",", span.source->text + span.begin, span.end - span.begin);
    put_number(out, ",", column);
    out_byte(out, ']');
}

static void put_stages(Out *out, const Grammar *grammar, const ggrt_grammar *compiled) {
    VEC_EACH (stage, grammar->stages) {
        separate(out);
        put_text(out, "{\"name\":", (*stage)->name, strlen((*stage)->name));
        put_number(out, ",\"mode\":", (*stage)->mode);
        out_add(out, ",\"rules\":[");
        for (size_t i = 0; i < (*stage)->rules.count; i++) {
            const Rule *rule = (*stage)->rules.items[i];
            const ggrt_rule *own = &compiled->stages[(*stage)->index].rules[i];
            separate(out);
            put_text(out, "{\"name\":", own->name, strlen(own->name));
            put_text(out, ",\"slots\":", own->elements, strlen(own->elements));
            put_number(out, ",\"edges\":", own->edge_count);
            put_source(out, ",\"source\":", rule->span);
            if (rule->primitive) put_source(out, ",\"call\":", rule->origin);
            out_byte(out, '}');
        }
        out_add(out, "]}");
    }
}

void record_film(Out *out, const Grammar *grammar, ggrt_context *run, uint64_t seed) {
    Film film = {.out = out,
                 .arena = out->arena,
                 .run = run,
                 .values.arena = out->arena,
                 .offers = ARENA_ARRAY(out->arena, Offer, run->grammar->sizes.rules + 1)};
    const char *title =
        arena_format(film.arena, "%s, seed %" PRIu64, grammar->sources.items[0]->path, seed);
    put_text(out, "{\"title\":", title, strlen(title));
    out_add(out, ",\"stages\":[");
    put_stages(out, grammar, run->grammar);
    out_add(out, "],\"frames\":[");
    run->observer = (ggrt_observer){observe, &film, ggrt_show_sites};
    const ggrt_status status = ggrt_generate(run, seed);
    run->observer = (ggrt_observer){0};
    const char *ending =
        film.is_cut
            ? "The film is cut short: it holds 20,000 steps of a small graph, or fewer of one "
              "with up to 50,000 nodes and edges. Try smaller parameters."
        : status ? ggrt_error(run)
                 : "The graph is finished.";
    if (status) fprintf(stderr, "warning: %s\n", ending);
    separate(out);
    if (status) out_add(out, "{\"nodes\":[],\"edges\":[]");
    if (!status) put_changes(&film);
    put_text(out, ",\"note\":", ending, strlen(ending));
    OUT(out, "}],\"values\":[null");
    out_bytes(out, out_text(&film.values), film.values.length);
    out_add(out, "]}");
}
