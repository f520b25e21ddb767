#include "cli/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/complain.h"

/* Reading. */

char *ggrt_read_to_end(int descriptor, uint64_t limit, size_t *length) {
    struct stat status;
    if (fstat(descriptor, &status) != 0) return NULL;
    if (limit > SIZE_MAX / 4) limit = SIZE_MAX / 4;
    uint64_t expected = S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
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
        ssize_t count = read(descriptor, bytes + *length, capacity - *length);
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
    if (strcmp(path, "-") == 0) return ggrt_read_to_end(STDIN_FILENO, limit, length);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return NULL;
    char *bytes = ggrt_read_to_end(descriptor, limit, length);
    close(descriptor);
    return bytes;
}

/* Signals. */

static const int ENDING_SIGNALS[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU};
enum { ENDING_SIGNAL_COUNT = sizeof ENDING_SIGNALS / sizeof *ENDING_SIGNALS };

/* Changes only while those signals are held back, and no other thread runs. */
static ggrt_output *unfinished_outputs;

static void remove_temporaries_and_end(int number) {
    for (const ggrt_output *output = unfinished_outputs; output; output = output->older)
        unlink(output->temporary);
    signal(number, SIG_DFL);
    raise(number);
}

/* Unlike SIG_IGN, this is not handed down to other programs. */
static void let_the_write_fail(int number) {
    (void)number;
}

/* A signal that the caller ignores, as nohup does, stays ignored. */
static void catch_signal(int number, void (*handler)(int)) {
    struct sigaction action;
    if (sigaction(number, NULL, &action) != 0 || action.sa_handler != SIG_DFL) return;
    action.sa_handler = handler;
    sigaction(number, &action, NULL);
}

/* Returns the mask to put back. */
static sigset_t hold_ending_signals(void) {
    sigset_t held, before;
    sigemptyset(&held);
    for (size_t i = 0; i < ENDING_SIGNAL_COUNT; i++) {
        catch_signal(ENDING_SIGNALS[i], remove_temporaries_and_end);
        sigaddset(&held, ENDING_SIGNALS[i]);
    }
    sigprocmask(SIG_BLOCK, &held, &before);
    return before;
}

/* Writing. */

static bool complain_of_output(const ggrt_output *output) {
    ggrt_complain(GGRT_EXIT_FAULT, "cannot write %s: %s", output->name, strerror(errno));
    return false;
}

/* The path of `name` in the folder of `path`, for the caller to free. */
static char *path_beside(const char *path, const char *name) {
    const char *slash = name[0] == '/' ? NULL : strrchr(path, '/');
    int folder_length = slash ? (int)(slash + 1 - path) : 0;
    size_t size = (size_t)folder_length + strlen(name) + 1;
    char *joined = (char *)malloc(size);
    if (joined) snprintf(joined, size, "%.*s%s", folder_length, path, name);
    return joined;
}

/* The descriptor that a path such as /dev/fd/1 stands for, or -1. If the shell has pointed it at a
 * file, that file must be written through it, not replaced. */
static int descriptor_named(const char *path) {
    static const char folders[][16] = {"/dev/fd/", "/proc/self/fd/"};
    if (strcmp(path, "-") == 0) return STDOUT_FILENO;
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
        size_t length = strlen(folders[i]);
        if (strncmp(path, folders[i], length) != 0) continue;
        char *end;
        long number = strtol(path + length, &end, 10);
        if (end != path + length && !*end && number >= 0 && number <= INT_MAX) return (int)number;
    }
    return -1;
}

/* Unlike realpath, this stops at a descriptor, and follows a link to a file yet to be made. */
static char *follow_links(const char *path) {
    enum { MOST_LINKS = 40 };
    char *target = strdup(path), link[PATH_MAX];
    for (int count = 0; target && count < MOST_LINKS && descriptor_named(target) < 0; count++) {
        ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0) break;
        link[length] = '\0';
        char *next = path_beside(target, link);
        free(target);
        target = next;
    }
    return target;
}

static bool create_temporary(ggrt_output *output, mode_t mode) {
    sigset_t mask = hold_ending_signals();
    for (unsigned tries = 0;; tries++) {
        char name[64];
        snprintf(name, sizeof name, ".ggc-%ld-%u.tmp", (long)getpid(), tries);
        char *path = path_beside(output->target, name);
        if (!path) break;
        output->descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (output->descriptor >= 0) {
            output->temporary = path;
            output->older = unfinished_outputs;
            unfinished_outputs = output;
            break;
        }
        free(path);
        if (errno != EEXIST) break;
    }
    sigprocmask(SIG_SETMASK, &mask, NULL);
    return output->temporary != NULL;
}

static void forget_temporary(ggrt_output *output) {
    sigset_t mask = hold_ending_signals();
    ggrt_output **link = &unfinished_outputs;
    while (*link != output) link = &(*link)->older;
    *link = output->older;
    sigprocmask(SIG_SETMASK, &mask, NULL);
    free(output->temporary);
    output->temporary = NULL;
}

static bool open_target(ggrt_output *output) {
    int named = descriptor_named(output->target);
    struct stat old;
    if (named >= 0) {
        output->descriptor = fcntl(named, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    } else if (stat(output->target, &old) != 0) {
        return errno == ENOENT && *output->target && create_temporary(output, 0666);
    } else if (!S_ISREG(old.st_mode)) {
        output->descriptor = open(output->target, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    } else {
        if (access(output->target, W_OK) != 0 || !create_temporary(output, old.st_mode & 0700))
            return false;
        /* Only root may give a file away, and some file systems have neither owners nor modes. */
        return (fchown(output->descriptor, old.st_uid, old.st_gid) == 0 || errno == EPERM ||
                errno == EINVAL || errno == ENOTSUP) &&
               (fchmod(output->descriptor, old.st_mode & 0777) == 0 || errno == EPERM ||
                errno == ENOTSUP);
    }
    return output->descriptor >= 0;
}

bool ggrt_output_open(ggrt_output *output, const char *path) {
    ggrt_output unopened = {strcmp(path, "-") == 0 ? "standard output" : path, -1,
                            follow_links(path), NULL, NULL};
    *output = unopened;
    catch_signal(SIGPIPE, let_the_write_fail);
    catch_signal(SIGXFSZ, let_the_write_fail);
    return (output->target && open_target(output)) || complain_of_output(output);
}

bool ggrt_output_write(ggrt_output *output, const char *bytes, size_t length) {
    while (length) {
        ssize_t count = write(output->descriptor, bytes, length);
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) return complain_of_output(output);
        bytes += count;
        length -= (size_t)count;
    }
    return true;
}

bool ggrt_output_close(ggrt_output *output) {
    int descriptor = output->descriptor;
    output->descriptor = -1;
    return descriptor < 0 || close(descriptor) == 0 || complain_of_output(output);
}

bool ggrt_output_commit(ggrt_output *output) {
    if (!ggrt_output_close(output)) return false;
    if (!output->temporary) return true;
    if (rename(output->temporary, output->target) != 0) return complain_of_output(output);
    forget_temporary(output);
    return true;
}

void ggrt_output_release(ggrt_output *output) {
    if (output->descriptor >= 0) close(output->descriptor);
    if (output->temporary) {
        unlink(output->temporary);
        forget_temporary(output);
    }
    free(output->target);
}

bool ggrt_replace_file(const char *path, const char *bytes, size_t length) {
    ggrt_output output;
    bool replaced = ggrt_output_open(&output, path) && ggrt_output_write(&output, bytes, length) &&
                    ggrt_output_commit(&output);
    ggrt_output_release(&output);
    return replaced;
}
