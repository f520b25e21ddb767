/* The least that a game does. */
#include <stdio.h>

#include "maze.h"

int main(void) {
    ggrt_context *run = ggrt_new(&maze_grammar, NULL);
    ggrt_set_number(run, "width", 40);
    if (ggrt_generate(run, 42) == GGRT_OK)
        printf("%u\n", (unsigned)ggrt_node_count(run));
    else
        puts(ggrt_error(run));
    ggrt_free(run);
    return 0;
}
