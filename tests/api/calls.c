/* Each call of the API, on town.gg. */
#include <float.h>
#include <math.h>

#include "expect.h"
#include "town.h"

static ggrt_context *run;

/* What `survey` does, if anything, before it answers. */
typedef struct Surveyor {
    int calls;
    void (*meddle)(void);
} Surveyor;

static Surveyor surveyor;

ggrt_value town_survey(ggrt_context *context, ggrt_value plot, ggrt_value trades) {
    Surveyor *own = ggrt_user(context);
    own->calls++;
    if (own->meddle) own->meddle();
    const ggrt_value items[] = {*ggrt_value_item(&trades, 0), ggrt_none(), ggrt_null()};
    const char *const keys[] = {"uses", "area", "gone", "area"};
    const ggrt_value values[] = {ggrt_list(context, items, 3), ggrt_bool(true), ggrt_none(),
                                 ggrt_number(10 * plot.as.number)};
    return ggrt_record(context, keys, values, 4);
}

static void renew(void) {
    ggrt_free(run);
    surveyor = (Surveyor){0};
    run = ggrt_new(town_grammar_address(), &(ggrt_options){.user = &surveyor});
    EXPECT(run && town_grammar_address() == &town_grammar);
}

static void parameters(void) {
    renew();
    EXPECT(ggrt_param_count(run) == 4 && same_text(ggrt_param_name(run, 0), "houses"));
    EXPECT(same_text(ggrt_param_about(run, 0), "How many to build."));
    EXPECT(ggrt_param_low(run, 0) == 0 && ggrt_param_high(run, 0) == 100000);
    EXPECT(ggrt_param_low(run, 1) == -DBL_MAX && ggrt_param_high(run, 1) == DBL_MAX);
    EXPECT(!ggrt_param_name(run, 4) && ggrt_param_value(run, 4)->kind == GGRT_NONE);
    EXPECT_OK(ggrt_set_number(run, "houses", 2));
    EXPECT_OK(ggrt_set_bool(run, "walled", true));
    EXPECT_OK(ggrt_set_json(run, "trades", "[\"smith\"]"));
    EXPECT_OK(ggrt_set_string(run, "name", "Elm"));
    EXPECT_OK(ggrt_set_string(run, "name", ggrt_value_text(ggrt_param_value(run, 2))));
    EXPECT_END(ggrt_set_bool(run, "houses", true), GGRT_BAD_INPUT, "must be a number");
    EXPECT_END(ggrt_set_number(run, "houses", -1), GGRT_BAD_INPUT, "from 0 to 100000");
    EXPECT_END(ggrt_set_string(run, "name", NULL), GGRT_BAD_INPUT, "NULL");
    EXPECT_END(ggrt_set_number(run, "mice", 1), GGRT_BAD_INPUT, "mice is unknown");
    EXPECT(ggrt_value_number(ggrt_param_value(run, 0), -1) == 2);
    EXPECT(ggrt_value_number(ggrt_param_default(run, 0), -1) == 5);
    EXPECT_OK(ggrt_generate(run, 1));
    const ggrt_value *square = ggrt_node_label(run, ggrt_first_node(run));
    EXPECT(same_text(ggrt_field_text(square, TOWN_FIELD_NAME), "Elm"));
    const int tag = town_tag_of(square);
    EXPECT(tag == TOWN_TAG_KEEP || tag == TOWN_TAG_KEEP_2 || tag == TOWN_TAG_OLD_KEEP);
    EXPECT(town_tag_of(ggrt_parse_json(run, "{\"type\":\"keep\"}")) == TOWN_TAG_KEEP);
    EXPECT_OK(ggrt_set_number(run, "houses", 1));
    EXPECT(ggrt_node_count(run) == 0 && !ggrt_first_node(run) && !ggrt_first_out(run, 1));
}

static void walking(void) {
    renew();
    EXPECT(!ggrt_first_node(run) && !ggrt_first_edge(run) && ggrt_node_bound(run) == 1);
    EXPECT_OK(ggrt_generate(run, 7));
    EXPECT(ggrt_node_count(run) == 6 && ggrt_edge_count(run) == 6 && surveyor.calls == 5);
    EXPECT(ggrt_seed(run) == 7 && ggrt_steps(run) == 6);
    EXPECT(ggrt_field_number(ggrt_measures(run), "homes", 0) == 5);
    EXPECT(ggrt_field_number(ggrt_vars(run), "built", 0) == 5);
    EXPECT(ggrt_value_number(ggrt_var(run, "built"), 0) == 5);

    const ggrt_node square = ggrt_first_node(run);
    int plot = 0;
    for (ggrt_edge edge = ggrt_first_out(run, square); edge; edge = ggrt_next_out(run, edge)) {
        const ggrt_node house = ggrt_edge_to(run, edge);
        const ggrt_value *label = ggrt_node_label(run, house);
        const ggrt_value *land = ggrt_value_field(label, TOWN_FIELD_LAND);
        EXPECT(town_tag_of(ggrt_edge_label(run, edge)) == (plot ? TOWN_TAG_ROAD : TOWN_TAG_STREET));
        EXPECT(town_tag_of(label) == TOWN_TAG_HOUSE && ggrt_node_id(run, house) == plot + 2);
        EXPECT(ggrt_first_in(run, house) == edge && !ggrt_next_in(run, edge));
        EXPECT(ggrt_field_number(land, "area", -1) == 10 * plot && ggrt_value_length(land) == 2);
        EXPECT(same_text(ggrt_value_key(land, 1), "uses") && !ggrt_value_key(land, 2));
        const ggrt_value *uses = ggrt_value_item(land, 1);
        EXPECT(same_text(ggrt_value_text(ggrt_value_item(uses, 0)), "baker"));
        EXPECT(ggrt_value_kind(ggrt_value_item(uses, 1)) == GGRT_NULL);
        EXPECT(ggrt_value_kind(ggrt_value_item(uses, 2)) == GGRT_NONE);
        plot++;
    }
    EXPECT(plot == 5);

    /* Whatever is missing reads as nothing. */
    const ggrt_node strays[] = {0, ggrt_node_bound(run), UINT32_MAX};
    for (size_t i = 0; i < 3; i++) {
        EXPECT(ggrt_node_label(run, strays[i])->kind == GGRT_NONE && !ggrt_node_id(run, strays[i]));
        EXPECT(!ggrt_edge_from(run, strays[i]) && !ggrt_next_in(run, strays[i]));
    }
    EXPECT(!ggrt_next_node(run, UINT32_MAX) && !ggrt_next_edge(run, UINT32_MAX));
    EXPECT(ggrt_field_number(NULL, "x", 3) == 3 && town_tag_of(NULL) == TOWN_NO_TAG);
    EXPECT(!ggrt_field_text(ggrt_node_label(run, square), "nam"));
    EXPECT(!ggrt_field_text(ggrt_node_label(run, square), "names"));
    EXPECT(!town_tag_of(ggrt_parse_json(run, "{\"type\":\"house\\u0000\"}")));
}

static const char INPUT[] =
    "{\"nodes\":[{\"v\":\"1\",\"value\":{\"type\":\"ruin\"}},{\"v\":\"hall\",\"value\":{\"type\":"
    "\"square\"}},{\"v\":\"9\",\"value\":{\"type\":\"well\",\"plot\":3}},{\"v\":\"10\"}],"
    "\"edges\":[{\"v\":\"1\",\"w\":\"9\"},{\"v\":\"9\",\"w\":\"hall\",\"value\":\"pipe\"}],"
    "\"value\":{\"vars\":{\"built\":20}}}";

static void inputs(void) {
    renew();
    EXPECT_OK(ggrt_read_input(run, INPUT, sizeof INPUT - 1));
    EXPECT_OK(ggrt_generate(run, 1));
    const ggrt_node hall = ggrt_first_node(run), well = ggrt_next_node(run, hall);
    EXPECT(same_text(ggrt_node_input_name(run, hall), "hall") && ggrt_node_id(run, hall) == -1);
    EXPECT(!ggrt_node_input_name(run, well) && ggrt_node_id(run, well) == 9);
    EXPECT(town_tag_of(ggrt_node_label(run, hall)) == TOWN_TAG_SQUARE);
    EXPECT(town_tag_of(ggrt_node_label(run, well)) == TOWN_NO_TAG);
    EXPECT(ggrt_field_number(ggrt_node_label(run, well), TOWN_FIELD_PLOT, 0) == 3);
    EXPECT(!ggrt_first_in(run, well) && ggrt_first_edge(run) == ggrt_first_out(run, well));
    char *from_json = copy_of_graph(run);
    EXPECT_END(ggrt_read_input(run, "{\n  \"nodes\": 1}", 15), GGRT_BAD_INPUT, "line 2, column 12");
    EXPECT(ggrt_node_count(run) == 8);

    /* The same in memory, with labels from the graph that it replaces. */
    EXPECT_OK(ggrt_begin_input(run));
    const ggrt_value pipe = ggrt_string(run, "pipe", 4);
    const ggrt_node a = ggrt_add_input_node(run, NULL, ggrt_parse_json(run, "{\"type\":\"ruin\"}"));
    const ggrt_node b = ggrt_add_input_node(run, "hall", ggrt_node_label(run, hall));
    const ggrt_node c = ggrt_add_input_node(run, "9", ggrt_node_label(run, well));
    ggrt_add_input_node(run, NULL, NULL);
    ggrt_add_input_edge(run, a, c, NULL);
    ggrt_add_input_edge(run, c, b, &pipe);
    ggrt_set_input_vars(run, ggrt_parse_json(run, "{\"built\":20}"));
    EXPECT_OK(ggrt_end_input(run));
    EXPECT(ggrt_node_count(run) == 0);
    EXPECT_OK(ggrt_generate(run, 1));
    EXPECT(same_text(ggrt_graph_json(run, NULL), from_json));
    free(from_json);

    EXPECT_OK(ggrt_clear_input(run));
    EXPECT_OK(ggrt_generate(run, 1));
    EXPECT(ggrt_node_count(run) == 6);
}

static void begin_doomed_input(void) {
    EXPECT_OK(ggrt_begin_input(run));
    EXPECT(ggrt_add_input_node(run, "a", NULL) == 1);
}

static void end_doomed_input(const char *words) {
    EXPECT(!ggrt_add_input_node(run, "b", NULL));
    EXPECT_END(ggrt_end_input(run), GGRT_BAD_INPUT, words);
    EXPECT(ggrt_node_count(run) == 6);
}

static void refused_inputs(void) {
    const ggrt_value infinity = ggrt_number(INFINITY);
    renew();
    EXPECT_OK(ggrt_generate(run, 1));
    EXPECT_END(ggrt_end_input(run), GGRT_BAD_INPUT, "call ggrt_begin_input first");
    begin_doomed_input();
    ggrt_add_input_node(run, "a", NULL);
    end_doomed_input("already a node \"a\"");
    begin_doomed_input();
    ggrt_add_input_edge(run, 1, 0, NULL);
    end_doomed_input("ends at 0");
    begin_doomed_input();
    ggrt_add_input_node(run, "\xff", NULL);
    end_doomed_input("UTF-8");
    begin_doomed_input();
    ggrt_add_input_node(run, NULL, ggrt_parse_json(run, "[1,]"));
    end_doomed_input("trailing comma");
    begin_doomed_input();
    ggrt_add_input_node(run, NULL, &infinity);
    end_doomed_input("infinite");
    begin_doomed_input();
    ggrt_list(run, &infinity, 1);
    end_doomed_input("infinity");
    begin_doomed_input();
    ggrt_set_input_vars(run, &infinity);
    end_doomed_input("must be a record");
    begin_doomed_input();
    EXPECT_END(ggrt_generate(run, 1), GGRT_BAD_INPUT, "call ggrt_end_input first");
    end_doomed_input("ggrt_end_input");
    EXPECT_OK(ggrt_generate(run, 1));
    begin_doomed_input(); /* ggrt_free must free it */
}

static void between_frames(void) {
    renew();
    EXPECT_END(ggrt_advance(run, 1), GGRT_BAD_INPUT, "call ggrt_begin first");
    EXPECT_OK(ggrt_generate(run, 3));
    char *whole = copy_of_graph(run);
    EXPECT(ggrt_begin(run, 3) == GGRT_PAUSED && ggrt_node_count(run) == 1);
    EXPECT(ggrt_measures(run)->kind == GGRT_NONE);
    for (size_t frame = 1; frame <= 4; frame++) {
        EXPECT(ggrt_advance(run, 1) == GGRT_PAUSED && !*ggrt_error(run));
        EXPECT(ggrt_steps(run) == frame && ggrt_node_count(run) == frame + 1);
        EXPECT(ggrt_value_number(ggrt_var(run, "built"), 0) == (double)frame);
        EXPECT(ggrt_first_in(run, ggrt_node_bound(run) - 1) == ggrt_edge_bound(run) - 1);
        /* Refused calls leave the run as it was. */
        EXPECT(!ggrt_graph_json(run, NULL) && strstr(ggrt_error(run), "no finished graph"));
        EXPECT(ggrt_set_json(run, "trades", "[") == GGRT_BAD_INPUT);
        EXPECT(ggrt_read_input(run, "{", 1) == GGRT_BAD_INPUT);
        begin_doomed_input();
        ggrt_parse_json(run, "[[1], ?");
        EXPECT(ggrt_end_input(run) == GGRT_BAD_INPUT);
    }
    EXPECT_OK(ggrt_advance(run, 100));
    EXPECT_OK(ggrt_advance(run, 100));
    EXPECT(same_text(ggrt_graph_json(run, NULL), whole));
    free(whole);

    EXPECT(ggrt_begin(run, 3) == GGRT_PAUSED);
    EXPECT_OK(ggrt_set_json(run, "trades", "[]"));
    EXPECT_END(ggrt_advance(run, 1), GGRT_BAD_INPUT, "call ggrt_begin first");
    EXPECT(ggrt_begin(run, 3) == GGRT_PAUSED);
    ggrt_cancel(run);
    EXPECT_END(ggrt_advance(run, 0), GGRT_CANCELLED, "cancelled");
    EXPECT_END(ggrt_advance(run, 1), GGRT_CANCELLED, "cancelled");
    EXPECT(ggrt_node_count(run) == 0);
    EXPECT_OK(ggrt_generate(run, 3));
}

static void note_step(void *user, ggrt_context *context, const char *stage, const char *rule) {
    const int step = ++*(int *)user;
    EXPECT(context == run && ggrt_site_chance(run) == 1);
    EXPECT(ggrt_value_number(ggrt_var(run, "built"), -1) == step - 1);
    EXPECT(ggrt_site_node(run, 0) == 1 && !ggrt_site_element(run, "squar"));
    if (step <= 5) {
        EXPECT(same_text(stage, "build") && same_text(rule, "add_house"));
        EXPECT(ggrt_site_element(run, "square") == 1);
        EXPECT(!ggrt_site_node(run, 1) && !ggrt_site_edge(run, 0));
        int roads = 0;
        for (ggrt_edge e = ggrt_first_out(run, 1); e; e = ggrt_next_out(run, e)) roads++;
        EXPECT(roads == step - 1);
    } else {
        const ggrt_edge road = ggrt_site_element(run, "road");
        EXPECT(road == ggrt_site_edge(run, 0));
        EXPECT(ggrt_edge_to(run, road) == ggrt_site_element(run, "b"));
    }
}

static void meddle_in_step(void *user, ggrt_context *context, const char *stage, const char *rule) {
    (void)context, (void)stage, (void)rule;
    ((Surveyor *)user)->meddle();
}

static void step_callbacks(void) {
    int steps = 0;
    renew();
    ggrt_on_step(run, note_step, &steps);
    EXPECT_OK(ggrt_generate(run, 1));
    EXPECT(steps == 6 && !ggrt_site_node(run, 0));
    steps = 0;
    EXPECT(ggrt_begin(run, 1) == GGRT_PAUSED && ggrt_advance(run, 2) == GGRT_PAUSED);
    ggrt_on_step(run, NULL, NULL);
    EXPECT_OK(ggrt_advance(run, 100));
    EXPECT(steps == 2);
}

static void change_everything(void) {
    EXPECT(ggrt_set_json(run, "trades", "[]") == GGRT_BAD_INPUT);
    EXPECT(ggrt_generate(run, 1) == GGRT_BAD_INPUT && ggrt_advance(run, 1) == GGRT_BAD_INPUT);
    EXPECT(ggrt_shrink(run) == GGRT_BAD_INPUT && ggrt_clear_input(run) == GGRT_BAD_INPUT);
    EXPECT(ggrt_read_input(run, INPUT, sizeof INPUT - 1) == GGRT_BAD_INPUT);
    EXPECT(ggrt_begin_input(run) == GGRT_BAD_INPUT && !ggrt_add_input_node(run, NULL, NULL));
    EXPECT(ggrt_end_input(run) == GGRT_BAD_INPUT && !ggrt_graph_json(run, NULL));
}

static void give_up(void) {
    ggrt_fail(run, "no land for $1\nhere");
}

static void cancel(void) {
    ggrt_cancel(run);
}

static void free_context(void) {
    ggrt_free(run);
}

static void meddling_callbacks(void) {
    static const struct {
        void (*meddle)(void);
        ggrt_status status;
        const char *words;
    } cases[] = {{change_everything, GGRT_BAD_INPUT, "a callback may not change its own context"},
                 {give_up, GGRT_FAULT, ": in rule add_house: no land for $1 here"},
                 {cancel, GGRT_CANCELLED, "cancelled"},
                 {free_context, GGRT_CANCELLED, NULL}};
    for (size_t i = 0; i < 2 * sizeof cases / sizeof *cases; i++) {
        Surveyor watcher = {0, cases[i / 2].meddle};
        renew();
        if (i % 2)
            ggrt_on_step(run, meddle_in_step, &watcher);
        else
            surveyor = watcher;
        const ggrt_status status = ggrt_generate(run, 1);
        EXPECT(status == cases[i / 2].status);
        if (!cases[i / 2].words) {
            run = NULL;
            continue;
        }
        EXPECT_END(status, status, cases[i / 2].words);
        EXPECT(ggrt_node_count(run) == 0);
        ggrt_on_step(run, NULL, NULL);
        surveyor.meddle = NULL;
        EXPECT_OK(ggrt_generate(run, 1));
        EXPECT(ggrt_node_count(run) == 6);
    }
}

static void budgets(void) {
    renew();
    const size_t empty = ggrt_memory_used(run);
    ggrt_set_budget(run, 5, 0);
    EXPECT_END(ggrt_generate(run, 1), GGRT_LIMIT, "5 steps");
    ggrt_set_budget(run, 0, 100000);
    EXPECT_OK(ggrt_set_number(run, "houses", 10000));
    /* Starting over would survey each plot twice. */
    surveyor.calls = 0;
    EXPECT_END(ggrt_generate(run, 1), GGRT_LIMIT, "memory limit of 100000");
    const int calls_when_warm = surveyor.calls;
    surveyor.calls = 0;
    EXPECT_END(ggrt_generate(run, 1), GGRT_LIMIT, "memory limit of 100000");
    EXPECT(calls_when_warm < surveyor.calls * 3 / 2 && ggrt_memory_used(run) <= 100000);
    EXPECT_OK(ggrt_shrink(run));
    EXPECT(ggrt_memory_used(run) <= empty);
    EXPECT_OK(ggrt_set_number(run, "houses", 3));
    EXPECT_OK(ggrt_generate(run, 1));
}

static void without_a_grammar(void) {
    ggrt_free(run);
    run = ggrt_new(NULL, NULL);
    EXPECT_END(ggrt_generate(run, 1), GGRT_BAD_INPUT, "no grammar");
    EXPECT_END(ggrt_set_number(run, "houses", 1), GGRT_BAD_INPUT, "unknown");
    EXPECT(ggrt_param_count(run) == 0 && ggrt_var(run, "built")->kind == GGRT_NONE);
    ggrt_free(run);
}

int main(void) {
    static const Scenario scenarios[] = {
        SCENARIO(parameters),         SCENARIO(walking),        SCENARIO(inputs),
        SCENARIO(refused_inputs),     SCENARIO(between_frames), SCENARIO(step_callbacks),
        SCENARIO(meddling_callbacks), SCENARIO(budgets),        SCENARIO(without_a_grammar)};
    return play_all(scenarios, sizeof scenarios / sizeof *scenarios);
}
