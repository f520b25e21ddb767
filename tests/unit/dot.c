/* The DOT writer. tests/test_commands_pictures.py holds its text against Graphviz. */
#include "graph_fixture.h"

GRAPH_SUITE(dot);

/* The DOT for a node 1 with this label. */
static const char *node_with(const char *label) {
    char file[512];
    snprintf(file, sizeof file, "{'nodes':[{'v':1,'value':%s}]}", label);
    load_graph(quoted(file));
    return write_with(ggrt_write_dot);
}

static const char *const statements[][2] = {
    {"3.5", "  1 [label='3.5'];\n"},
    {"{'type':7,'b':'x','a':[1]}", "  1 [label='7\\na: [1]\\nb: x'];\n"},
    {"{'a':1,'b':2,'c':3,'d':4,'e':5}", "  1 [label='a: 1\\nb: 2\\nc: 3\\nd: 4\\n...'];\n"},
    {"'ééééééééééééééééééééééééééééééééX'",
     "[label='éééééééééééééééééééééééééééééééé...', fillcolor="},
    {"{'dot':{'label':'\\'\\\\N &lt;\\r\\n\\u0000<b>'}}",
     "  1 [label='\\'\\\\N &amp;lt;\\n\xef\xbf\xbd<b>'];\n"},
    {"{'type':'room','dot':{'fillcolor':'red'}}", "  1 [label='room', fillcolor='red'];\n"},
    {"{'dot':{'style':['filled','bold'],'width':0.5,'fixedsize':true}}",
     "  1 [label='', fixedsize='true', style='filled,bold', width='0.5'];\n"},
    {"{'dot':{'URL':'a&b','a b]':1,'node':2}}", "'URL'='a&b', 'a b]'='1', 'node'='2'];\n"},
    {"{'k':{},'dot':{'shape':'Mrecord'}}", "  1 [label='k: \\{\\}', shape='Mrecord'];\n"},
    {"{'dot':3}", "  1 [label='dot: 3'];\n"},
};

Test(dot, labels_give_captions_and_attributes) {
    for (size_t i = 0; i < sizeof statements / sizeof *statements; i++) {
        node_with(statements[i][0]);
        EXPECT_PART(written, statements[i][1]);
    }
}

Test(dot, names_go_in_captions) {
    load_graph(quoted("{'nodes':[{'v':0},{'v':'%a'}],"
                      "'edges':[{'v':0,'w':'%a'},{'v':'%a','w':0,'value':{'type':'road'}}]}"));
    write_with(ggrt_write_dot);
    EXPECT_PART(written, "// seed 7\ndigraph 'idle' {\n");
    EXPECT_PART(written, "  0;\n  n0 [label='%a'];\n  0 -> n0;\n  n0 -> 0 [label='road'];\n}\n");
}

Test(dot, positions_choose_the_layout_only_if_every_node_has_one) {
    cr_expect_not_null(strstr(node_with("{'dot':{'pos':[1,2]}}"), "layout="));
    EXPECT_PART(written, "pos='1,2'");
    load_graph(quoted("{'nodes':[{'v':1,'value':{'dot':{'pos':'1,2'}}},{'v':2}]}"));
    cr_expect_null(strstr(write_with(ggrt_write_dot), "layout="));
    run->graph.nodes[2] = GGRT_DEAD;
    cr_expect_not_null(strstr(write_with(ggrt_write_dot), "layout="));
    cr_expect_null(strstr(written, "  2;"));
}
