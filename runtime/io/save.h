/* The header of a save, which no version changes. docs/evidence.md specifies the format. */
#ifndef GGRT_SAVE_H
#define GGRT_SAVE_H

#include "ggrt/context.h"

GGRT_BEGIN_C

/* As in PNG, whatever treats the file as text changes one of these bytes. */
#define GGRT_SAVE_MARK "\211GGSAVE\r\n\032\n"

/* A save takes the oldest version that can hold it, so that the most programs can read it. */
enum { GGRT_GRAPH_SAVE = 1, GGRT_GAME_SAVE = 2, GGRT_SAVE_WITH_PARAMS = 3 };

/* Where the header's fields begin. */
enum {
    GGRT_SAVE_VERSION_AT = sizeof GGRT_SAVE_MARK,
    GGRT_SAVE_LENGTH_AT = 16,
    GGRT_SAVE_BODY_SUM_AT = 24,
    GGRT_SAVE_HEADER_SUM_AT = 32,
    GGRT_SAVE_BODY_AT = 40
};

/* How an element gives its label; from GGRT_SAVED_LABELS on, by the number of an earlier one. */
enum { GGRT_SAVED_NO_LABEL, GGRT_SAVED_NEW_LABEL, GGRT_SAVED_LABELS };

/* Fills in the header of a save of `size` bytes, whose body is in place. */
void ggrt_seal_save(char *save, size_t size, uint32_t version);

/* Of a save whose header is whole. */
uint32_t ggrt_save_version(const char *save);

/* Whether this is a whole save that can be read. If not, it raises the reason. */
bool ggrt_verify_save(ggrt_context *run, const char *save, size_t size);

/* Whether the bytes begin as a save does, or as one does that was treated as text. */
bool ggrt_resembles_save(const char *bytes, size_t size);

GGRT_END_C

#endif
