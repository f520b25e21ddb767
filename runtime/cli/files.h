/* Reading a whole file, and replacing one only on success. A path of "-" is standard input or
 * output. Generated programs and ggc share this. */
#ifndef GGRT_FILES_H
#define GGRT_FILES_H

#include <stdbool.h>
#include <stddef.h>

#include "ggrt/platform.h"

GGRT_BEGIN_C

/* The bytes and a 0, for the caller to free; or NULL, with errno set: EFBIG past `limit`. */
char *ggrt_read_file(const char *path, uint64_t limit, size_t *length);
char *ggrt_read_to_end(int descriptor, uint64_t limit, size_t *length);

/* Text for a regular file goes to a temporary one beside it, which a signal that ends the program
 * removes. Anything else, such as a device or a FIFO, is written in place. */
typedef struct ggrt_output {
    const char *name; /* for messages */
    int descriptor;
    char *target, *temporary;  /* NULL when writing in place */
    struct ggrt_output *older; /* the list of those with a temporary file */
} ggrt_output;

/* Each of these complains if it fails. An output must not move until it is released, which every
 * output is in the end, even one that failed to open. */
bool ggrt_output_open(ggrt_output *output, const char *path);
bool ggrt_output_write(ggrt_output *output, const char *bytes, size_t length);
/* Some file systems only report a full disk here, so close all outputs before committing any. */
bool ggrt_output_close(ggrt_output *output);
bool ggrt_output_commit(ggrt_output *output);
void ggrt_output_release(ggrt_output *output);

/* All of the above, for a text that is at hand. */
bool ggrt_replace_file(const char *path, const char *bytes, size_t length);

GGRT_END_C

#endif
