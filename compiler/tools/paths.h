/* The files that a command reads and writes. */
#ifndef GGC_PATHS_H
#define GGC_PATHS_H

#include <sys/types.h>

#include "cli/files.h"
#include "meaning/flat.h"

typedef VEC(const char *) Paths;

/* The main one first. The standard library is built in, so its files are not among them. */
Paths files_read(Arena *arena, const Grammar *grammar);

/* Whether writing one would replace the other. They need not exist yet. */
bool same_file(Arena *arena, const char *a, const char *b);

/* Complains, and returns true, if the file that `option` names is a source or any other
 * grammar. */
bool refuse_to_overwrite(Arena *arena, const char *option, const char *path, Paths sources);

/* Makes a folder and its parents, unless they exist. `path` changes meanwhile. Sets errno. */
bool make_folders(char *path, mode_t mode);

typedef struct Product {
    const char *path; /* NULL if it was not asked for */
    const char *text;
    ggrt_output output;
} Product;

/* No file is replaced until all are written. Complains if it fails. */
bool write_products(Product *products, size_t count);

#endif
