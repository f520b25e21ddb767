/* A model that is a program: it reads the prompt, and writes the reply. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for memfd_create and pipe2

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "narrator/model.h"

static const int ENDING_SIGNALS[] = {SIGHUP, SIGINT, SIGTERM};
enum { ENDING_SIGNAL_COUNT = sizeof ENDING_SIGNALS / sizeof *ENDING_SIGNALS, EXIT_POLL_MS = 2 };

/* Each program leads a process group, so that a time-out also ends what it has started. The
 * terminal's signals then miss it, and have to be passed on. */
static atomic_int running[MOST_PARALLEL];
static struct sigaction earlier_actions[ENDING_SIGNAL_COUNT];

static void restore_signals(void) {
    for (size_t i = 0; i < ENDING_SIGNAL_COUNT; i++)
        sigaction(ENDING_SIGNALS[i], &earlier_actions[i], NULL);
}

static void end_programs(int number) {
    for (size_t i = 0; i < MOST_PARALLEL; i++) {
        const pid_t group = running[i];
        if (group) kill(-group, number);
    }
    restore_signals();
    raise(number);
}

static const char *begin_commands(Arena *arena) {
    (void)arena;
    for (size_t i = 0; i < ENDING_SIGNAL_COUNT; i++) {
        sigaction(ENDING_SIGNALS[i], NULL, &earlier_actions[i]);
        if (earlier_actions[i].sa_handler != SIG_IGN) signal(ENDING_SIGNALS[i], end_programs);
    }
    /* Were this inherited as ignored, there would be no status to wait for. */
    signal(SIGCHLD, SIG_DFL);
    return NULL;
}

static void end_commands(Asker *askers, size_t count) {
    (void)askers;
    (void)count;
    restore_signals();
}

static long now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* Gives 0 or an error number. */
static int spawn_program(Asker *asker, int input, int output, pid_t *child) {
    const Words words = asker->settings->command;
    char **argv = ARENA_ARRAY(&asker->arena, char *, words.count + 1);
    memcpy(argv, words.items, words.count * sizeof *argv);
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    int error = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    if (!error) error = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    if (!error) error = posix_spawnp(child, argv[0], &actions, &attributes, argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return error;
}

/* The prompt is a file rather than a pipe, so a program that reads none of it blocks nothing. */
static int start_program(Asker *asker, const char *prompt, pid_t *child, int *output) {
    const int input = memfd_create("prompt", MFD_CLOEXEC);
    if (input < 0) return errno;
    int ends[2], error;
    if (dprintf(input, "%s\n\n%s\n", asker->instructions, prompt) < 0 ||
        lseek(input, 0, SEEK_SET) < 0 || pipe2(ends, O_CLOEXEC) != 0) {
        error = errno;
    } else {
        error = spawn_program(asker, input, ends[1], child);
        close(ends[1]);
        if (error) close(ends[0]);
        *output = ends[0];
    }
    close(input);
    return error;
}

/* Reads until the program has ended and its output is drained. Gives NULL, or why it gave up. */
static const char *await_program(pid_t child, int output, long deadline, char *reply,
                                 size_t *length, int *status) {
    struct pollfd waiting = {output, POLLIN, 0};
    for (bool ended = false;;) {
        if (now_ms() > deadline && !ended) return "did not reply in time";
        if (poll(&waiting, 1, ended ? 0 : EXIT_POLL_MS) > 0) {
            const ssize_t got = read(output, reply + *length, LONGEST_REPLY + 1 - *length);
            if (got <= 0) waiting.fd = -1;
            if (got > 0) *length += (size_t)got;
            if (*length > LONGEST_REPLY) return "wrote more than 1 MiB";
        } else if (ended) {
            return NULL;
        }
        ended = ended || waitpid(child, status, WNOHANG) == child;
    }
}

static Attempt ask_command(Asker *asker, const char *prompt) {
    Arena *arena = &asker->arena;
    const char *program = asker->settings->command.items[0];
    pid_t child = 0;
    int output = -1, status = 0;
    const int error = start_program(asker, prompt, &child, &output);
    if (error)
        return (Attempt){.outcome = OUTCOME_HOPELESS,
                         .text =
                             arena_format(arena, "cannot run `%s`: %s", program, strerror(error))};
    running[asker->number] = child;
    char *reply = arena_alloc(arena, LONGEST_REPLY + 2);
    size_t length = 0;
    const char *cause = await_program(child, output, now_ms() + asker->settings->timeout_ms, reply,
                                      &length, &status);
    if (cause) {
        kill(-child, SIGKILL);
        waitpid(child, NULL, 0);
    } else if (WIFSIGNALED(status)) {
        cause = arena_format(arena, "was ended by signal %d", WTERMSIG(status));
    } else if (WEXITSTATUS(status)) {
        cause = arena_format(arena, "exited with status %d", WEXITSTATUS(status));
    }
    running[asker->number] = 0;
    close(output);
    if (!cause) return (Attempt){.outcome = OUTCOME_REPLY, .text = reply, .length = length};
    return (Attempt){.outcome = OUTCOME_RETRY,
                     .text = arena_format(arena, "`%s` %s", program, cause)};
}

const Transport COMMAND_TRANSPORT = {begin_commands, ask_command, end_commands};
