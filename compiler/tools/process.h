/* Other programs, run without a shell. */
#ifndef GGC_PROCESS_H
#define GGC_PROCESS_H

#include <signal.h>
#include <sys/types.h>

#include "base/text.h"

typedef Strings Words;

/* Appends the words of `text`, with the shell's quotes and backslashes but none of its expansions.
 * False if a quote is left open. */
bool words_split(Arena *arena, Words *words, const char *text);

typedef struct Process {
    const char *file;  /* sought in PATH if it has no slash */
    Words words;       /* from the program's name on */
    int input, output; /* the descriptors that it gets as its standard ones */
    bool leads_group;  /* of processes, which the terminal's signals then miss */
} Process;

/* Leaves the waiting to the caller. Sets errno if it fails. */
bool process_start(Arena *arena, Process process, pid_t *child);

enum { ENDING_SIGNAL_COUNT = 3 };

typedef struct SignalActions {
    struct sigaction of[ENDING_SIGNAL_COUNT];
} SignalActions;

/* For the time that children run: the signals that ask ggc to end, unless they are ignored. */
void catch_ending_signals(void (*handler)(int), SignalActions *earlier);
void restore_ending_signals(const SignalActions *earlier);

/* Returns the exit code, or 128 plus the signal that ended it, as a shell does; or -1 with errno
 * set if it could not start. A signal that asks ggc to end is passed on to it meanwhile. */
int process_run(Arena *arena, Process process);

/* The same, but `captured` receives what it writes, for the caller to free. */
int process_capture(Arena *arena, Process process, char **captured, size_t *length);

/* Ends ggc with the signal that was passed on, if there was one. The caller has tidied up. */
void process_obey_signal(void);

/* Turns ggc into the program. Returns, with errno set, only if that fails. */
void process_become(Arena *arena, const char *file, Words words);

#endif
