/* The reader and the writer of graph files. */
#include <inttypes.h>

#include "graph_fixture.h"

GRAPH_SUITE(graph_files);

Test(graph_files, an_empty_graph_has_every_key) {
    load_graph(quoted("{'nodes':[]}"));
    cr_expect_str_eq(write_with(ggrt_write_graph),
                     quoted("{'options':{'directed':true,'multigraph':false,'compound':false},"
                            "'nodes':[],'edges':[],'value':{'measures':{},'next_id':1,"
                            "'seed':'7','steps':0,'vars':{}}}\n"));
}

/* A file, and part of what is written for it. */
static const char *const accepted[][2] = {
    {"\xef\xbb\xbf\r\n{ 'nodes' : [ { 'value' : {'b':1.0,'a':[]} , 'v' : 'x' } ] }\r\n\r\n",
     "'nodes':[{'v':'x','value':{'a':[],'b':1}}]"},
    {"{'edges':[{'w':'a','v':'b'}],'nodes':[{'v':'a'},{'v':'b'}]}", "[{'v':'b','w':'a'}]"},
    {"{'edges':[{'v':1,'w':2,'value':0},{'v':2,'w':2}],'nodes':[{'v':'1'},{'v':2.0}],"
     "'options':{'directed':false}}",
     "[{'v':'1','w':'2','value':0},{'v':'2','w':'1','value':0},{'v':'2','w':'2'},"
     "{'v':'2','w':'2','name':'2'}]"},
    {"{'nodes':[{'v':1.5},{'v':-3},{'v':''},{'v':'007'},{'v':'9007199254740992'}]}",
     "[{'v':'1.5'},{'v':'-3'},{'v':''},{'v':'007'},{'v':'9007199254740992'}],'edges':[],"
     "'value':{'measures':{},'next_id':1,"},
    {"{'nodes':[{'\\u0076':'\\u0034'},{'v':'é\\n'}],'edges':[{'v':'4','w':'\\u00e9\\u000a'}]}",
     "[{'v':'4','w':'é\\n'}],'value':{'measures':{},'next_id':5,"},
    {"{'options':{'compound':true},'nodes':[{'v':'a','parent':'b'},{'v':'b','value':null}],"
     "'edges':[{'v':'a','w':'b','name':7}],'value':'a title'}",
     "[{'v':'a'},{'v':'b','value':null}],'edges':[{'v':'a','w':'b'}]"},
    {"{'$schema':[1],'nodes':[{'v':'a','x':{},'value':1}],'edges':[]}", "[{'v':'a','value':1}]"},
    {"{'nodes':[{'v':'a','value':1},{'v':'b','value':12}]}", "{'v':'b','value':12}"},
    {"{'value':{'next_id':3},'nodes':[{'v':'8'}]}", "'next_id':9,"},
    {"{'nodes':[{'v':'8'}],'value':{'next_id':30,'steps':'x'}}", "'next_id':30,"},
};

Test(graph_files, reads_what_graphlib_and_people_write) {
    for (size_t i = 0; i < sizeof accepted / sizeof *accepted; i++) {
        load_graph(quoted(accepted[i][0]));
        write_with(ggrt_write_graph);
        EXPECT_PART(written, accepted[i][1]);
    }
}

static const char *const refused[][2] = {
    {" \n", "2:1: the file is empty"},
    {"\xff\xfe{", "1:1: the text is UTF-16; save it as UTF-8"},
    {"digraph {}", "1:1: expected a graph: a JSON object with 'nodes' and 'edges'"},
    {"{'edges':[]}", "1:1: this graph has no 'nodes'"},
    {"{'nodes':[],'links':[]}", "1:13: unknown key 'links'; edges go under 'edges'"},
    {"{'nodes':{}}", "1:10: 'nodes' must be a list"},
    {"{'nodes':[],'edges':null}", "1:21: 'edges' must be a list"},
    {"{'nodes':[],'nodes':[]}", "1:13: the key 'nodes' is given twice"},
    {"{'nodes':['a']}", "1:11: expected a node, such as {'v':'1'}"},
    {"{'nodes':[{'id':1}]}", "1:11: this node has no 'v' to name it"},
    {"{'nodes':[{'v':1,'label':2}]}", "1:18: unknown key 'label'; a label goes under 'value'"},
    {"{'nodes':[{'v':'é'},\n {'v':'é'}]}", "2:7: there is already a node 'é'"},
    {"{'nodes':[{'v':1},{'v':'1'}]}", "1:24: there is already a node '1'"},
    {"{'nodes':[{'v':5},{'v':2},{'v':2}]}", "1:32: there is already a node 2"},
    {"{'nodes':[{'v':1}],'edges':[{'v':1,'w':2}]}", "1:40: there is no node 2 for this edge"},
    {"{'edges':[{'v':'a','w':'b'}],\n'nodes':[]}", "1:16: there is no node 'a' for this edge"},
    {"{'nodes':[{'v':1}],'edges':[{'v':1}]}", "1:29: this edge has no 'w' to name its target"},
    {"{'nodes':[{'v':[1]}]}", "1:16: the name of a node is a string or a number, not [1]"},
    {"{'options':{'directed':0},'nodes':[]}", "1:24: 'directed' must be true or false, not 0"},
    {"{'value':{'vars':[]},'nodes':[]}", "1:18: 'vars' must be an object, not []"},
    {"{'value':{'next_id':1.5}}", "1:21: 'next_id' must be a whole number from 0 to 2^53, not 1.5"},
    {"{'nodes':[{'v':1},]}", "1:18: JSON allows no trailing comma"},
    {"{'nodes':[], }", "1:12: JSON allows no trailing comma"},
    {"{ // rooms\n'nodes':[]}", "1:3: JSON has no comments"},
    {"{'nodes':[{'v':1}{'v':2}]}", "1:18: expected `,` or `]`"},
    {"{'nodes':[{'v':'\xe9'}]}", "1:17: the text is not valid UTF-8"},
    {"{'nodes':[{'v':1}", "1:18: the file ends before the graph does"},
    {"{'nodes':[]}\n{'nodes':[]}\n", "2:1: a second graph; an input file holds only one"},
    {"{'nodes':[]};", "1:13: unexpected text after the graph"},
};

Test(graph_files, refuses_with_a_place_and_keeps_the_old_input) {
    load_graph(quoted("{'nodes':[{'v':'kept'}]}"));
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        const char *error = read_graph(quoted(refused[i][0]), strlen(refused[i][0]));
        cr_expect_str_eq(error, quoted(refused[i][1]), "%s gave %s", refused[i][0], error);
        cr_expect_eq(run->problem.status, GGRT_BAD_INPUT);
    }
    cr_assert_eq(ggrt_generate(run, 1), GGRT_OK);
    write_with(ggrt_write_graph);
    EXPECT_PART(written, "'nodes':[{'v':'kept'}]");
}

static const char varied[] =
    "{'edges':[{'v':'a','w':2,'value':{'k':[1,'é']}}],'options':{'directed':false},"
    "'nodes':[{'v':'a','value':'x\\n'},{'v':2,'value':'x\\n'}],'value':{'vars':{'n':1}}}";

Test(graph_files, refuses_a_file_cut_anywhere) {
    for (size_t length = 0; length < strlen(varied); length++)
        REQUIRE(*read_graph(quoted(varied), length), "%zu bytes were accepted", length);
    load_graph(quoted(varied));
    EXPECT_OUTCOME(run->input.vars, "{\"n\":1}");
}

Test(graph_files, reading_survives_each_failed_allocation) {
    size_t failures = 0;
    for (refuse_from = ++allocations + 1; *read_graph(quoted(varied), strlen(varied));) {
        cr_assert_eq(run->problem.status, GGRT_NO_MEMORY);
        refuse_from = allocations + ++failures + 1;
    }
    cr_expect_gt(failures, 3);
    cr_expect_eq(run->input.edge_count, 2);
}

Test(graph_files, writing_reports_each_failed_allocation) {
    load_graph(quoted(varied));
    bool (*const formats[])(ggrt_writer *, const ggrt_context *) = {ggrt_write_graph,
                                                                    ggrt_write_dot};
    for (size_t i = 0; i < 2; i++) {
        size_t allowed = 0;
        for (bool done = false; !done; allowed++) {
            ggrt_writer_close(&writer);
            refuse_from = 0;
            cr_assert(ggrt_writer_open(&writer, run, (ggrt_sink){collect_piece, NULL}));
            refuse_from = allocations + allowed + 1;
            done = formats[i](&writer, run);
            cr_assert_eq(done, allocations < refuse_from);
        }
        cr_expect_gt(allowed, 2);
    }
}

Test(graph_files, dead_elements_are_left_out_and_not_counted) {
    load_graph(quoted("{'nodes':[{'v':1},{'v':2},{'v':3}],'edges':[{'v':2,'w':3},{'v':2,'w':3}]}"));
    run->graph.nodes[1] = run->graph.edges[1].label = GGRT_DEAD;
    write_with(ggrt_write_graph);
    EXPECT_PART(written, "'multigraph':false,'compound':false},'nodes':[{'v':'2'},{'v':'3'}],"
                         "'edges':[{'v':'2','w':'3'}],");
}

/* Graphs at random, as the writer should spell them. */

static const char *const labels[] = {
    "",
    ",'value':null",
    ",'value':true",
    ",'value':1",
    ",'value':1e+21",
    ",'value':-0.125",
    ",'value':''",
    ",'value':'\\u0000\\\\é'",
    ",'value':[]",
    ",'value':[[],{}]",
    ",'value':{'type':'path'}",
    ",'value':{'depth':3,'type':'room'}",
};

static void print_label(FILE *file, ggrt_stream *stream) {
    uint64_t choice = ggrt_below(stream, sizeof labels / sizeof *labels + 1);
    if (choice)
        fputs(quoted(labels[choice - 1]), file);
    else
        fprintf(file, ",\"value\":[\"%0*d\"]", (int)ggrt_below(stream, 200), 1);
}

/* Ids in sequence up to `in_sequence`; then scattered ones and words. */
static void print_name(FILE *file, const char *key, uint64_t node, uint64_t in_sequence) {
    if (node < in_sequence || node % 2)
        fprintf(file, "%s\"%" PRIu64 "\"", key, node < in_sequence ? node + 3 : 99999999 - node);
    else
        fprintf(file, "%s\"room \\\"%" PRIu64 "\"", key, node);
}

/* No more than a few nodes have edges, so that parallel ones are common. */
static char *random_file(ggrt_stream *stream, uint64_t node_count, uint64_t edge_count) {
    enum { JOINED = 12 };
    char *edges, *text;
    size_t length;
    uint64_t in_sequence = ggrt_below(stream, node_count + 1), joined[JOINED];
    uint64_t joined_count = node_count < JOINED ? node_count : JOINED;
    for (uint64_t i = 0; i < joined_count; i++) joined[i] = i * node_count / joined_count;

    unsigned counts[JOINED][JOINED] = {{0}};
    bool multigraph = false;
    FILE *file = open_memstream(&edges, &length);
    for (uint64_t i = 0; i < edge_count; i++) {
        uint64_t from = ggrt_below(stream, joined_count), to = ggrt_below(stream, joined_count);
        print_name(file, i ? ",{\"v\":" : "{\"v\":", joined[from], in_sequence);
        print_name(file, ",\"w\":", joined[to], in_sequence);
        if (++counts[from][to] > 1) fprintf(file, ",\"name\":\"%u\"", counts[from][to]);
        multigraph |= counts[from][to] > 1;
        print_label(file, stream);
        fputc('}', file);
    }
    fclose(file);

    file = open_memstream(&text, &length);
    fprintf(file, "{\"options\":{\"directed\":true,\"multigraph\":%s,\"compound\":false}",
            multigraph ? "true" : "false");
    for (uint64_t i = 0; i < node_count; i++) {
        print_name(file, i ? ",{\"v\":" : ",\"nodes\":[{\"v\":", i, in_sequence);
        print_label(file, stream);
        fputc('}', file);
    }
    fprintf(file, "],\"edges\":[%s],", edges);
    fputs(quoted("'value':{'measures':{},'next_id':100000000,'seed':'7','steps':0,'vars':{}}}\n"),
          file);
    fclose(file);
    free(edges);
    return text;
}

Test(graph_files, a_file_comes_back_byte_for_byte) {
    ggrt_stream stream = {1};
    for (int i = 0; i < 500; i++) {
        uint64_t node_count = 1 + ggrt_below(&stream, i % 10 ? 8 : 300);
        char *text = random_file(&stream, node_count, ggrt_below(&stream, 30));
        load_graph(text);
        REQUIRE(strcmp(write_with(ggrt_write_graph), text) == 0, "%s became %s", text, written);
        free(text);
    }
}

Test(graph_files, a_file_larger_than_any_value_goes_in_pieces_outside_the_budget) {
    ggrt_stream stream = {2};
    char *text = random_file(&stream, 150000, 220000);
    cr_assert_gt(strlen(text), GGRT_MAX_WRITTEN);
    load_graph(text);
    run->memory.limit = run->memory.used;
    cr_expect(strcmp(write_with(ggrt_write_graph), text) == 0);
    cr_expect_eq(run->memory.used, run->memory.limit);
    cr_expect_lt(largest_piece, GGRT_PIECE_SIZE + 1000);
    free(text);
}

static bool refuse_piece(void *user, const char *bytes, size_t length) {
    return !collect_piece(user, bytes, length);
}

Test(graph_files, a_refusing_sink_is_not_asked_again) {
    ggrt_stream stream = {3};
    char *text = random_file(&stream, 20000, 0);
    load_graph(text);
    free(text);
    writer.sink.take = refuse_piece;
    cr_expect_not(ggrt_write_graph(&writer, run));
    cr_expect_not(ggrt_writer_flush(&writer));
    cr_expect_eq(pieces, 1);
}
