/* The solution or the trap, drawn on the level. The picture is a graph of its own, whose labels
 * hold only what is to be shown, so that the usual writer makes its DOT. */
#include "qc/findings.h"
#include "tools/graph_files.h"
#include "tools/graphviz.h"

static const char SOLUTION_COLOR[] = "#1971c2", TRAP_COLOR[] = "#e03131", LOCK_COLOR[] = "#b8860b",
                  FAINT_COLOR[] = "#adb5bd";

typedef struct Picture {
    const Findings *findings;
    ggrt_context *canvas;
    const ggrt_numbers *walk;
    const char *color, *title;
    bool shows_trap;
    const char **steps, **locks; /* by move: its numbers in the walk; what it needs */
    const char **keys;           /* by place */
    bool *on_walk, *unreachable; /* by place */
} Picture;

/* `{dot: {attributes..., pos: position}}`. An attribute whose value is NULL is left out. */
static ggrt_value with_dot(ggrt_context *canvas, const char *const (*attributes)[2], size_t count,
                           ggrt_value position) {
    enum { MOST_ATTRIBUTES = 8 };
    const char *keys[MOST_ATTRIBUTES + 1] = {"pos"}, *const outer = "dot";
    ggrt_value values[MOST_ATTRIBUTES + 1] = {position};
    for (size_t i = 0; i < count; i++) {
        const char *text = attributes[i][1];
        keys[i + 1] = attributes[i][0];
        values[i + 1] = text ? ggrt_string(canvas, text, strlen(text)) : ggrt_none();
    }
    const ggrt_value dot = ggrt_record(canvas, keys, values, count + 1);
    return ggrt_record(canvas, &outer, &dot, 1);
}

static void add_to_text(Arena *arena, const char **text, const char *joint, const char *more) {
    if (more) *text = *text ? arena_format(arena, "%s%s%s", *text, joint, more) : more;
}

static void choose_subject(Picture *picture, Subject subject) {
    static const ggrt_numbers no_walk;
    const Findings *findings = picture->findings;
    picture->shows_trap = subject == DRAW_TRAP || (subject == DRAW_EITHER && findings->trap);
    picture->color = picture->shows_trap ? TRAP_COLOR : SOLUTION_COLOR;
    picture->walk = &no_walk;
    if (picture->shows_trap && findings->trap) {
        picture->walk = &findings->trap->walk;
        picture->title = picture->walk->count ? "A trap: after these moves the level cannot be won"
                                              : "The level cannot be won";
    } else if (picture->shows_trap) {
        picture->title = findings->trap_free == GGRT_YES ? "No trap" : "No trap is known";
    } else if (findings->solution) {
        picture->walk = &findings->solution->walk;
        picture->title = findings->solution->at_least == picture->walk->count
                             ? "The shortest solution"
                             : "A solution";
    } else {
        picture->title =
            findings->winnable == GGRT_NO ? "The level cannot be won" : "No solution is known";
    }
}

static void gather_captions(Picture *picture) {
    const Findings *findings = picture->findings;
    const ggrt_level *level = findings->level;
    Arena *arena = findings->arena;
    picture->steps = ARENA_ARRAY(arena, const char *, level->move_count);
    picture->locks = ARENA_ARRAY(arena, const char *, level->move_count);
    picture->keys = ARENA_ARRAY(arena, const char *, level->place_count);
    picture->on_walk = ARENA_ARRAY(arena, bool, level->place_count);
    picture->unreachable = ARENA_ARRAY(arena, bool, level->place_count);
    for (size_t i = 0; i < picture->walk->count; i++) {
        const uint32_t move = picture->walk->items[i];
        add_to_text(arena, &picture->steps[move], ", ", arena_format(arena, "%zu", i + 1));
        picture->on_walk[level->moves[move].from] = picture->on_walk[level->moves[move].to] = true;
    }
    VEC_EACH (lock, findings->locks) {
        const char *title = lock_title(arena, &lock->lock);
        VEC_EACH (door, lock->doors) add_to_text(arena, &picture->locks[*door], "\n", title);
        if (lock->lock.kind != GGRT_EVIDENCE_LOCK)
            VEC_EACH (key, lock->keys) add_to_text(arena, &picture->keys[*key], "\n", title);
    }
    VEC_EACH (place, findings->unreachable) picture->unreachable[*place] = true;
}

static void draw_place(const Picture *picture, uint32_t place) {
    const Findings *findings = picture->findings;
    const ggrt_value *label = ggrt_node_label(findings->run, findings->level->places[place].node);
    const ggrt_numbers *walk = picture->walk;
    const bool is_trap = picture->shows_trap && walk->count &&
                         findings->level->moves[walk->items[walk->count - 1]].to == place;
    const bool marked = picture->on_walk[place], lost = picture->unreachable[place];
    const char *caption = findings->names[place];
    add_to_text(findings->arena, &caption, "\n", picture->keys[place]);
    add_to_text(findings->arena, &caption, "\n", is_trap ? "TRAP" : lost ? "unreachable" : NULL);
    const char *const dot[][2] = {
        {"label", caption},
        {"color", marked ? picture->color : FAINT_COLOR},
        {"penwidth", marked ? "2" : NULL},
        {"style", lost ? "rounded,dashed" : NULL},
        {"fillcolor", is_trap                ? TRAP_COLOR
                      : picture->keys[place] ? "#ffe066"
                                             : "#f8f9fa"},
        {"fontcolor", is_trap ? "white" : NULL},
        {"peripheries", findings->level->places[place].ending == GGRT_GOES_ON ? NULL : "2"}};
    const ggrt_value position = *ggrt_value_field(ggrt_value_field(label, "dot"), "pos");
    const ggrt_value drawn = with_dot(picture->canvas, dot, sizeof dot / sizeof *dot, position);
    ggrt_add_input_node(picture->canvas, NULL, &drawn);
}

static void draw_move(const Picture *picture, uint32_t move) {
    const Findings *findings = picture->findings;
    const ggrt_level_move *ends = &findings->level->moves[move];
    bool once = false, goes_back = false;
    GGRT_FOR_TERMS(term, findings->level, ends->terms) {
        const ggrt_fact_kind kind = findings->level->facts[term->fact].kind;
        once |= term->role == GGRT_FORBIDS;
        goes_back |=
            term->role == GGRT_NEEDS && (kind == GGRT_TRAVERSED_FACT || kind == GGRT_VISITED_FACT);
    }
    const bool spent = picture->shows_trap && findings->trap && findings->trap->spent == move;
    const char *caption = picture->steps[move];
    const char *color = caption ? picture->color : picture->locks[move] ? LOCK_COLOR : FAINT_COLOR;
    add_to_text(findings->arena, &caption, "\n", picture->locks[move]);
    add_to_text(findings->arena, &caption, "\n",
                spent  ? "one-time: spent"
                : once ? "one-time"
                       : NULL);
    const char *const dot[][2] = {
        {"label", caption ? arena_format(findings->arena, " %s ", caption) : ""},
        {"color", color},
        {"fontcolor", color == FAINT_COLOR ? NULL : color},
        {"penwidth", color == FAINT_COLOR ? NULL : "2"},
        {"style", goes_back ? "dashed" : NULL}};
    const ggrt_value drawn = with_dot(picture->canvas, dot, sizeof dot / sizeof *dot, ggrt_none());
    ggrt_add_input_edge(picture->canvas, ends->from + 1, ends->to + 1, &drawn);
}

static bool paint_canvas(const Picture *picture) {
    ggrt_context *canvas = picture->canvas;
    const ggrt_level *level = picture->findings->level;
    ggrt_begin_input(canvas);
    for (uint32_t place = 0; place < level->place_count; place++) draw_place(picture, place);
    for (uint32_t move = 0; move < level->move_count; move++) draw_move(picture, move);
    if (ggrt_end_input(canvas) != GGRT_OK ||
        ggrt_generate(canvas, ggrt_seed(picture->findings->run)) != GGRT_OK)
        return false;
    /* The measure `dot` styles the whole picture. */
    const char *const dot[][2] = {{"label", picture->title}, {"labelloc", "t"}};
    canvas->measures = with_dot(canvas, dot, sizeof dot / sizeof *dot, ggrt_none());
    return !ggrt_failed(canvas);
}

static bool write_canvas(ggrt_writer *writer, const void *canvas) {
    return ggrt_write_dot(writer, canvas);
}

ggrt_exit draw_findings(const Findings *findings, Subject subject, const char *path) {
    Picture picture = {.findings = findings, .canvas = ggrt_new(&IDLE_GRAMMAR, NULL)};
    choose_subject(&picture, subject);
    gather_captions(&picture);
    const ggrt_exit code =
        picture.canvas && paint_canvas(&picture)
            ? save_picture(findings->arena, path, picture.canvas, write_canvas, picture.canvas)
            : ggrt_complain_of_memory();
    ggrt_free(picture.canvas);
    return code;
}
