/* The files of grammars/, which are built into ggc. */
#ifndef GGC_BUILT_IN_H
#define GGC_BUILT_IN_H

#include <stdbool.h>
#include <string.h>

/* Begins the path of each: BUILT_IN "std/dungeon.gg". */
#define BUILT_IN "<ggc>/"

typedef struct BuiltInFile {
    const char *path;
    const unsigned char *text; /* with a 0 after it */
    size_t length;
} BuiltInFile;

/* In order of path. */
extern const BuiltInFile BUILT_IN_FILES[];
extern const size_t BUILT_IN_FILE_COUNT;

static inline bool is_built_in(const char *path) {
    return !strncmp(path, BUILT_IN, strlen(BUILT_IN));
}

/* NULL if there is none. */
const BuiltInFile *find_built_in(const char *path);

#endif
