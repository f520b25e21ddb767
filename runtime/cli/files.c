#include "cli/files.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "cli/complain.h"
#include "cli/filesystem.h"

static unsigned at_once(size_t length) {
    return length < INT_MAX ? (unsigned)length : INT_MAX;
}

/* Reading. */

char *ggrt_read_to_end(int descriptor, uint64_t limit, size_t *length) {
    if (limit > SIZE_MAX / 4) limit = SIZE_MAX / 4;
    uint64_t expected = ggrt_size_of_file(descriptor);
    size_t capacity = 0;
    char *bytes = NULL;
    for (*length = 0;;) {
        if (expected > limit || *length > limit) {
            errno = EFBIG;
            break;
        }
        if (*length == capacity) {
            capacity = capacity ? capacity * 2 : (size_t)expected + 4096;
            if (capacity > limit) capacity = (size_t)limit + 1;
            char *larger = (char *)realloc(bytes, capacity);
            if (!larger) break;
            bytes = larger;
        }
        long count = ggrt_read_some(descriptor, bytes + *length, at_once(capacity - *length));
        if (count == 0) {
            bytes[*length] = '\0';
            return bytes;
        }
        if (count > 0)
            *length += (size_t)count;
        else if (errno != EINTR)
            break;
    }
    free(bytes);
    return NULL;
}

char *ggrt_read_file(const char *path, uint64_t limit, size_t *length) {
    if (strcmp(path, "-") == 0) return ggrt_read_to_end(GGRT_STANDARD_INPUT, limit, length);
    int descriptor = ggrt_open_to_read(path);
    if (descriptor < 0) return NULL;
    char *bytes = ggrt_read_to_end(descriptor, limit, length);
    ggrt_close_file(descriptor);
    return bytes;
}

/* Writing. */

static bool complain_of_output(const ggrt_output *output) {
    ggrt_complain(GGRT_EXIT_FAULT, "cannot write %s: %s", output->name, strerror(errno));
    return false;
}

bool ggrt_output_open(ggrt_output *output, const char *path) {
    ggrt_output unopened = {strcmp(path, "-") == 0 ? "standard output" : path, -1, NULL, NULL,
                            NULL};
    *output = unopened;
    return ggrt_open_output(output, path) || complain_of_output(output);
}

bool ggrt_output_write(ggrt_output *output, const char *bytes, size_t length) {
    while (length) {
        long count = ggrt_write_some(output->descriptor, bytes, at_once(length));
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) return complain_of_output(output);
        bytes += count;
        length -= (size_t)count;
    }
    return true;
}

bool ggrt_output_close(ggrt_output *output) {
    bool closed = output->descriptor < 0 || ggrt_close_output(output);
    output->descriptor = -1;
    return closed || complain_of_output(output);
}

bool ggrt_output_commit(ggrt_output *output) {
    if (!ggrt_output_close(output)) return false;
    return !output->temporary || ggrt_rename_temporary(output) || complain_of_output(output);
}

void ggrt_output_release(ggrt_output *output) {
    if (output->descriptor >= 0) ggrt_close_file(output->descriptor);
    if (output->temporary) ggrt_remove_temporary(output);
    free(output->target);
}

bool ggrt_replace_file(const char *path, const char *bytes, size_t length) {
    ggrt_output output;
    bool replaced = ggrt_output_open(&output, path) && ggrt_output_write(&output, bytes, length) &&
                    ggrt_output_commit(&output);
    ggrt_output_release(&output);
    return replaced;
}
