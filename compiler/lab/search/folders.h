/* The files of a folder. */
#ifndef GGC_LAB_FOLDERS_H
#define GGC_LAB_FOLDERS_H

#include "tools/process.h"

/* The paths of those whose names have one of the `endings`, which end with NULL, in byte order.
 * Hidden files are left out. False, with errno set, if the folder cannot be read. */
bool list_files_in(Arena *arena, const char *folder, const char *const *endings, Words *paths);

#endif
