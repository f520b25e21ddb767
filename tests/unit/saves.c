/* Saves that are cut, changed, or made up. */
#include "graph_fixture.h"
#include "io/save.h"

static char good[4096];
static size_t good_size;

static void make_save(void) {
    open_idle_run();
    cr_assert_eq(ggrt_keep_evidence(run, true), GGRT_OK);
    load_graph(quoted("{'nodes':[{'v':'a','value':{'k':[1,2.5,null]}},{'v':'b'},{'v':'9'},"
                      "{'v':'3','value':{'k':[1,2.5,null]}},{'v':'300','value':'\\u0000'}],"
                      "'edges':[{'v':'a','w':'3','value':true},{'v':'9','w':'9'}]}"));
    /* The idle grammar has none. */
    run->measures = run->final_vars = json("{\"a\":1,\"b\":[\"x\"]}");
    const void *save = ggrt_save(run, &good_size);
    cr_assert(save && good_size < sizeof good);
    memcpy(good, save, good_size);
}

TestSuite(saves, .init = make_save, .fini = close_idle_run);

/* From a copy, so that ASan sees an overrun or a kept pointer. */
static ggrt_status load_copy(ggrt_status (*load)(ggrt_context *, const void *, size_t),
                             const char *bytes, size_t size) {
    char *copy = memcpy(malloc(size + !size), bytes, size);
    const ggrt_status status = load(run, copy, size);
    free(copy);
    return status;
}

Test(saves, every_cut_is_named) {
    for (size_t size = 1; size < good_size; size++) {
        REQUIRE(load_copy(ggrt_load, good, size) == GGRT_BAD_INPUT, "%zu", size);
        REQUIRE(strstr(ggrt_error(run), "cut short"), "%zu: %s", size, ggrt_error(run));
    }
    cr_expect_eq(ggrt_node_count(run), 5);
}

Test(saves, every_flipped_bit_is_named) {
    unsigned char *bytes = (unsigned char *)good;
    for (size_t bit = 0; bit < 8 * good_size; bit++) {
        bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
        REQUIRE(load_copy(ggrt_load, good, good_size) == GGRT_BAD_INPUT, "%zu", bit);
        REQUIRE(strstr(ggrt_error(run), "have changed"), "%zu: %s", bit, ggrt_error(run));
        bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
    }
    cr_expect_eq(ggrt_node_count(run), 5);
}

static size_t mutate_body(ggrt_stream *random, char *save) {
    static const char likely[] = "\0\1\2\3\177\200\377\"{[9";
    size_t size = good_size;
    memcpy(save, good, size);
    for (uint64_t edits = 1 + ggrt_below(random, 3); edits; edits--) {
        /* Most of the body is evidence, and the graph is at its end. */
        const size_t reach = ggrt_below(random, 4) ? 100 : size - GGRT_SAVE_BODY_AT;
        const size_t at = size - 1 - ggrt_below(random, reach);
        const uint64_t kind = ggrt_below(random, 6);
        if (kind == 0) memmove(save + at, save + at + 1, --size - at);
        if (kind == 1) memmove(save + at + 1, save + at, size++ - at);
        if (kind) save[at] = likely[ggrt_below(random, sizeof likely - 1)];
    }
    ggrt_seal_save(save, size, GGRT_GRAPH_SAVE);
    return size;
}

Test(saves, a_body_with_fitting_checksums_is_refused_or_is_a_sound_graph) {
    ggrt_stream random = {4};
    size_t accepted = 0, refused = 0;
    for (int i = 0; i < 20000; i++) {
        char save[sizeof good + 8];
        const size_t size = mutate_body(&random, save);
        const ggrt_status status = load_copy(ggrt_load, save, size);
        REQUIRE(ggrt_memory_used(run) < 64 << 10, "%d: %zu bytes", i, ggrt_memory_used(run));
        if (status == GGRT_OK) {
            const char *text = write_with(ggrt_write_graph),
                       *error = read_graph(text, strlen(text));
            REQUIRE(!*error, "%d: %s", i, error);
            accepted++;
        } else {
            REQUIRE(strstr(ggrt_error(run), "malformed"), "%d: %s", i, ggrt_error(run));
            REQUIRE(ggrt_node_count(run) == 0 && !ggrt_evidence_json(run), "%d", i);
            refused++;
        }
        REQUIRE(load_copy(ggrt_load_as_input, save, size) == status, "%d", i);
    }
    cr_expect(accepted > 200 && refused > 200);
}

Test(saves, a_count_is_not_believed) {
    static const char body[] = "\0\0\1\0\0\0\377\377\377\377\7\0";
    char save[GGRT_SAVE_BODY_AT + sizeof body];
    memcpy(save + GGRT_SAVE_BODY_AT, body, sizeof body);
    ggrt_seal_save(save, sizeof save, GGRT_GRAPH_SAVE);
    cr_expect_eq(load_copy(ggrt_load, save, sizeof save), GGRT_BAD_INPUT);
    cr_expect_lt(ggrt_memory_used(run), 64 << 10);
}

Test(saves, an_input_that_finds_no_memory_changes_nothing) {
    for (size_t refused = 1;; refused++) {
        load_graph(quoted("{'nodes':[{'v':'old'}]}"));
        allocations = 0;
        refuse_from = refused;
        const ggrt_status status = load_copy(ggrt_load_as_input, good, good_size);
        refuse_from = 0;
        REQUIRE(ggrt_generate(run, 1) == GGRT_OK, "%s", ggrt_error(run));
        cr_assert_eq(ggrt_node_count(run), status == GGRT_OK ? 5 : 1);
        if (status == GGRT_OK) break;
        cr_assert_eq(status, GGRT_NO_MEMORY);
    }
}
