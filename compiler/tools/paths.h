/* The files that a command reads and writes. */
#ifndef GGC_PATHS_H
#define GGC_PATHS_H

#include <sys/types.h>

#include "base/text.h"
#include "cli/complain.h"
#include "cli/files.h"
#include "meaning/flat.h"

typedef Strings Paths;

/* "cannot DO PATH: why", from errno. */
ggrt_exit complain_of_file(const char *doing, const char *path);

const char *absolute_path(Arena *arena, const char *path);
/* Such as ".gg", in either case. */
bool has_extension(const char *path, const char *extension);
/* For messages: "-" is "<stdin>". */
const char *name_of_input(const char *path);

/* The main one first. The standard library is built in, so its files are not among them. */
Paths files_read(Arena *arena, const Grammar *grammar);

/* Whether writing one would replace the other. They need not exist yet. */
bool same_file(Arena *arena, const char *a, const char *b);

/* Complains, and returns true, if the file that `option` names is a source or any other
 * grammar. */
bool refuse_to_overwrite(Arena *arena, const char *option, const char *path, Paths sources);

/* Makes a folder and its parents, unless they exist. Sets errno if it fails. */
bool make_folders(Arena *arena, const char *folder, mode_t mode);
/* The same, but it complains. */
ggrt_exit make_output_folder(Arena *arena, const char *folder);

/* Adds what the folder holds, in byte order, but for what is hidden. Sets errno if it fails. */
bool list_folder(Arena *arena, const char *folder, Paths *paths);

typedef struct Product {
    const char *path; /* NULL if it was not asked for */
    const char *text;
    ggrt_output output;
} Product;

/* No file is replaced until all are written. Complains if it fails. */
bool write_products(Product *products, size_t count);

#endif
