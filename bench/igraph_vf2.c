/* The searches of squares.gg and forks.gg, by igraph's VF2. Prints the number of matches.
 *
 *     igraph_vf2 squares|forks SIZE */
#include <igraph.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: igraph_vf2 squares|forks SIZE\n", stderr);
        return 2;
    }
    const int side = (int)strtol(argv[2], NULL, 10);
    igraph_vector_int_t sides;
    igraph_t lattice, pattern;
    igraph_integer_t matches;
    /* igraph ends the process on any error. */
    igraph_vector_int_init_int(&sides, 2, side, side);
    igraph_square_lattice(&lattice, &sides, 1, IGRAPH_DIRECTED, true, NULL);
    if (strcmp(argv[1], "squares") == 0)
        igraph_small(&pattern, 4, IGRAPH_DIRECTED, 0, 1, 1, 2, 2, 3, 3, 0, -1);
    else
        igraph_small(&pattern, 4, IGRAPH_DIRECTED, 0, 1, 1, 2, 0, 3, -1);
    igraph_count_subisomorphisms_vf2(&lattice, &pattern, NULL, NULL, NULL, NULL, &matches, NULL,
                                     NULL, NULL);
    printf("%lld\n", (long long)matches);
    igraph_destroy(&pattern);
    igraph_destroy(&lattice);
    igraph_vector_int_destroy(&sides);
    return 0;
}
