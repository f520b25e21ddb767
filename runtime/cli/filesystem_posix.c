#include "cli/extensions.h"

#include "cli/filesystem.h"

#ifndef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Changes only while the signals that end the program are held back, and no other thread runs. */
static ggrt_output *unfinished_outputs;

#ifdef __wasi__ /* which has no signals, processes, owners, modes or dup */

typedef int signal_mask;
#define hold_ending_signals() 0
#define restore_signals(mask) (void)(mask)
#define let_writes_fail() (void)0
#define process_id() 0L
#define descriptor_for_output(descriptor) (descriptor)
#define copy_owner_and_mode(descriptor, old) true

#else

#include <signal.h>

typedef sigset_t signal_mask;

static const int ENDING_SIGNALS[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU};
enum { ENDING_SIGNAL_COUNT = sizeof ENDING_SIGNALS / sizeof *ENDING_SIGNALS };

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
static signal_mask hold_ending_signals(void) {
    sigset_t held, before;
    sigemptyset(&held);
    for (size_t i = 0; i < ENDING_SIGNAL_COUNT; i++) {
        catch_signal(ENDING_SIGNALS[i], remove_temporaries_and_end);
        sigaddset(&held, ENDING_SIGNALS[i]);
    }
    sigprocmask(SIG_BLOCK, &held, &before);
    return before;
}

static void restore_signals(signal_mask mask) {
    sigprocmask(SIG_SETMASK, &mask, NULL);
}

static void let_writes_fail(void) {
    catch_signal(SIGPIPE, let_the_write_fail);
    catch_signal(SIGXFSZ, let_the_write_fail);
}

static long process_id(void) {
    return (long)getpid();
}

static int descriptor_for_output(int descriptor) {
    return fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
}

/* Only root may give a file away, and some file systems have neither owners nor modes. */
static bool copy_owner_and_mode(int descriptor, const struct stat *old) {
    return (fchown(descriptor, old->st_uid, old->st_gid) == 0 || errno == EPERM ||
            errno == EINVAL || errno == ENOTSUP) &&
           (fchmod(descriptor, old->st_mode & 0777) == 0 || errno == EPERM || errno == ENOTSUP);
}

#endif

/* Descriptors. */

int ggrt_open_to_read(const char *path) {
    return open(path, O_RDONLY | O_CLOEXEC);
}

uint64_t ggrt_size_of_file(int descriptor) {
    struct stat status;
    return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) ? (uint64_t)status.st_size
                                                                      : 0;
}

long ggrt_read_some(int descriptor, char *bytes, unsigned count) {
    return (long)read(descriptor, bytes, count);
}

long ggrt_write_some(int descriptor, const char *bytes, unsigned count) {
    return (long)write(descriptor, bytes, count);
}

bool ggrt_close_file(int descriptor) {
#ifdef __wasi__
    if (descriptor <= STDERR_FILENO) return true; /* it is not a copy */
#endif
    return close(descriptor) == 0;
}

/* Outputs. */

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
    signal_mask mask = hold_ending_signals();
    for (unsigned tries = 0;; tries++) {
        char name[64];
        snprintf(name, sizeof name, GGRT_TEMPORARY_NAME, process_id(), tries);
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
    restore_signals(mask);
    return output->temporary != NULL;
}

static void forget_temporary(ggrt_output *output) {
    signal_mask mask = hold_ending_signals();
    ggrt_output **link = &unfinished_outputs;
    while (*link != output) link = &(*link)->older;
    *link = output->older;
    restore_signals(mask);
    free(output->temporary);
    output->temporary = NULL;
}

bool ggrt_open_output(ggrt_output *output, const char *path) {
    let_writes_fail();
    output->target = follow_links(path);
    if (!output->target) return false;
    int named = descriptor_named(output->target);
    struct stat old;
    if (named >= 0) {
        output->descriptor = descriptor_for_output(named);
    } else if (stat(output->target, &old) != 0) {
        return errno == ENOENT && *output->target && create_temporary(output, 0666);
    } else if (!S_ISREG(old.st_mode)) {
        output->descriptor = open(output->target, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    } else {
        return access(output->target, W_OK) == 0 && create_temporary(output, old.st_mode & 0700) &&
               copy_owner_and_mode(output->descriptor, &old);
    }
    return output->descriptor >= 0;
}

bool ggrt_close_output(ggrt_output *output) {
    return ggrt_close_file(output->descriptor);
}

bool ggrt_rename_temporary(ggrt_output *output) {
    if (rename(output->temporary, output->target) != 0) return false;
    forget_temporary(output);
    return true;
}

void ggrt_remove_temporary(ggrt_output *output) {
    unlink(output->temporary);
    forget_temporary(output);
}

#endif
