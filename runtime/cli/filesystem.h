/* The part of files.h that differs between systems: filesystem_posix.c, which also serves WASI, and
 * filesystem_windows.c. Paths are UTF-8 on Windows, and whatever fails sets errno. */
#ifndef GGRT_FILESYSTEM_H
#define GGRT_FILESYSTEM_H

#include "cli/files.h"

GGRT_BEGIN_C

enum { GGRT_STANDARD_INPUT, GGRT_STANDARD_OUTPUT };

/* A descriptor, or -1. */
int ggrt_open_to_read(const char *path);

/* The size of a regular file; 0 for anything else. */
uint64_t ggrt_size_of_file(int descriptor);

/* Like read, write and close. A count is at most INT_MAX. */
long ggrt_read_some(int descriptor, char *bytes, unsigned count);
long ggrt_write_some(int descriptor, const char *bytes, unsigned count);
bool ggrt_close_file(int descriptor);

/* Fills in the output's descriptor, and for a regular file its target and temporary. */
bool ggrt_open_output(ggrt_output *output, const char *path);
bool ggrt_close_output(ggrt_output *output);

/* Each leaves the output without a temporary, unless it fails. */
bool ggrt_rename_temporary(ggrt_output *output);
void ggrt_remove_temporary(ggrt_output *output);

/* For the temporary's name: the process's id, and how many names were taken. */
#define GGRT_TEMPORARY_NAME ".ggc-%ld-%u.tmp"

GGRT_END_C

#endif
