/* A model that is a program: it reads the prompt, and writes the reply. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for memfd_create and pipe2

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/system.h"
#include "narrator/model.h"

enum { EXIT_POLL_MS = 2 };

/* Each program leads a process group, so that a time-out also ends what it has started. The
 * terminal's signals then miss it, and have to be passed on. */
static atomic_int running[MOST_PARALLEL];
static SignalActions earlier_actions;

static void end_programs(int number) {
    for (size_t i = 0; i < MOST_PARALLEL; i++) {
        const pid_t group = running[i];
        if (group) kill(-group, number);
    }
    restore_ending_signals(&earlier_actions);
    raise(number);
}

static const char *begin_commands(Arena *arena) {
    (void)arena;
    catch_ending_signals(end_programs, &earlier_actions);
    return NULL;
}

static void end_commands(Asker *askers, size_t count) {
    (void)askers;
    (void)count;
    restore_ending_signals(&earlier_actions);
}

static long now_ms(void) {
    return (long)(ggrt_nanoseconds_now() / 1000000);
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
        const Words words = asker->settings->command;
        const Process program = {words.items[0], words, input, ends[1], .leads_group = true};
        error = process_start(&asker->arena, program, child) ? 0 : errno;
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
