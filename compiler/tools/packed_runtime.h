/* The runtime's sources, which pack_runtime.py builds into ggc so that it can bundle them wherever
 * it is installed. */
#ifndef GGC_PACKED_RUNTIME_H
#define GGC_PACKED_RUNTIME_H

#include <stddef.h>

/* Who needs a file, whatever else the grammar holds: every game, only the command line, only that
 * of a grammar with a map, or none of them. */
typedef enum PackedFor { FOR_GAMES, FOR_PROGRAMS, FOR_MAP_PROGRAMS, FOR_GRAMMARS } PackedFor;

typedef struct PackedFile {
    const char *name;
    const unsigned char *text; /* ends with a 0 */
    PackedFor user;
    const char *const *wanted_by; /* generated code that holds one of these needs it; then NULL */
} PackedFile;

extern const PackedFile PACKED_RUNTIME[];
extern const size_t PACKED_FILE_COUNT;

/* SHA-256 of those sources, less xxhash, whose text differs from system to system. */
extern const char RUNTIME_DIGEST[];

#endif
