#include "tools/process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/files.h"

extern char **environ;

bool words_split(Arena *arena, Words *words, const char *text) {
    static const char spaces[] = " \t\r\n";
    char *out = arena_alloc(arena, strlen(text) + 1);
    for (text += strspn(text, spaces); *text; text += strspn(text, spaces)) {
        VEC_PUSH(arena, *words, out);
        char quote = 0;
        for (; *text && (quote || !strchr(spaces, *text)); text++) {
            if (*text == '\\' && text[1] && (!quote || (quote == '"' && strchr("\"\\", text[1]))))
                *out++ = *++text;
            else if (*text == quote)
                quote = 0;
            else if (!quote && (*text == '"' || *text == '\''))
                quote = *text;
            else
                *out++ = *text;
        }
        if (quote) return false;
        *out++ = '\0';
    }
    return true;
}

static char *const *argv_of(Arena *arena, Words words) {
    char **argv = ARENA_ARRAY(arena, char *, words.count + 1);
    memcpy(argv, words.items, words.count * sizeof *argv);
    return argv;
}

static const int ENDING_SIGNALS[ENDING_SIGNAL_COUNT] = {SIGHUP, SIGINT, SIGTERM};

static volatile sig_atomic_t running_child, passed_signal;

static void pass_on(int number) {
    passed_signal = number;
    if (running_child) kill(running_child, number);
}

bool process_start(Arena *arena, Process process, pid_t *child) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    if (process.leads_group) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    int error = 0;
    if (process.input != STDIN_FILENO)
        error = posix_spawn_file_actions_adddup2(&actions, process.input, STDIN_FILENO);
    if (!error && process.output != STDOUT_FILENO)
        error = posix_spawn_file_actions_adddup2(&actions, process.output, STDOUT_FILENO);
    if (!error)
        error = posix_spawnp(child, process.file, &actions, &attributes,
                             argv_of(arena, process.words), environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    errno = error;
    return !error;
}

void catch_ending_signals(void (*handler)(int), SignalActions *earlier) {
    const struct sigaction catching = {.sa_handler = handler, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < ENDING_SIGNAL_COUNT; i++) {
        sigaction(ENDING_SIGNALS[i], NULL, &earlier->of[i]);
        if (earlier->of[i].sa_handler != SIG_IGN) sigaction(ENDING_SIGNALS[i], &catching, NULL);
    }
    /* Were this inherited as ignored, there would be no status to wait for. */
    signal(SIGCHLD, SIG_DFL);
}

void restore_ending_signals(const SignalActions *earlier) {
    for (size_t i = 0; i < ENDING_SIGNAL_COUNT; i++)
        sigaction(ENDING_SIGNALS[i], &earlier->of[i], NULL);
}

/* Starts the process and waits for it. `pipe_ends`, if there are any, are read and closed. */
static int supervise(Arena *arena, Process process, const int *pipe_ends, char **captured,
                     size_t *length) {
    SignalActions earlier;
    catch_ending_signals(pass_on, &earlier);

    pid_t child = 0;
    bool started = process_start(arena, process, &child);
    int error = errno, status = 0;
    if (started) running_child = child;
    if (passed_signal) pass_on(passed_signal); /* it came while the child was starting */
    if (pipe_ends) {
        close(pipe_ends[1]);
        *captured = ggrt_read_to_end(pipe_ends[0], SIZE_MAX, length);
        if (!*captured) error = errno;
        close(pipe_ends[0]);
    }
    if (started && waitpid(child, &status, 0) < 0) error = errno;
    running_child = 0;
    restore_ending_signals(&earlier);

    errno = error;
    if (error) return -1;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int process_run(Arena *arena, Process process) {
    return supervise(arena, process, NULL, NULL, NULL);
}

int process_capture(Arena *arena, Process process, char **captured, size_t *length) {
    int ends[2];
    *captured = NULL;
    if (pipe(ends) != 0) return -1;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    process.output = ends[1];
    return supervise(arena, process, ends, captured, length);
}

void process_obey_signal(void) {
    if (passed_signal) raise(passed_signal);
}

void process_become(Arena *arena, const char *file, Words words) {
    execv(file, argv_of(arena, words));
}
