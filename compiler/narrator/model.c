#include "narrator/model.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/table.h"
#include "cli/files.h"
#include "core/value/utf8.h"
#include "tools/cache.h"
#include "tools/paths.h"

enum {
    FIRST_WAIT_MS = 250,
    LONGEST_WAIT_MS = 30000,
    /* This many questions that fail in a row show that the model is out of reach. */
    MOST_FAILURES_IN_A_ROW = 8,
    LONGEST_CAUSE = 300
};

typedef struct Job {
    Question *question;
    const char *path; /* in the cache; NULL if there is no cache */
} Job;

typedef struct Session {
    const Transport *transport;
    VEC(Job) jobs;
    Table firsts; /* the first question with each prompt */
    Keeper keeper;
    pthread_mutex_t lock; /* guards the rest */
    Arena *arena;
    size_t next, failures_in_a_row;
    bool hopeless;
    const char *cause; /* of the first failure */
} Session;

typedef struct Worker {
    Session *session;
    Asker *asker;
    pthread_t thread;
} Worker;

/* Some models write out their reasoning first. */
static Attempt tidy_reply(Arena *arena, Attempt attempt) {
    static const char thought[] = "</think>", mark[] = "\xEF\xBB\xBF";
    const char *text = attempt.text;
    if (strlen(text) != attempt.length || ggrt_utf8_valid(text, attempt.length) != attempt.length)
        return (Attempt){.outcome = OUTCOME_RETRY, .text = "the reply is not UTF-8 text"};
    if (begins_with(text, mark)) text += strlen(mark);
    if (strstr(text, thought)) text = strstr(text, thought) + strlen(thought);
    const char *tidy = trimmed_text(arena, text);
    if (!*tidy) return (Attempt){.outcome = OUTCOME_RETRY, .text = "the reply is empty"};
    return (Attempt){
        .outcome = OUTCOME_REPLY, .text = tidy, .length = strlen(tidy), .usage = attempt.usage};
}

/* A server may quote the key back. */
static const char *without_key(Arena *arena, const char *text, const char *key) {
    const char *done = "";
    for (const char *found; key && (found = strstr(text, key)); text = found + strlen(key))
        done = arena_format(arena, "%s%.*s[key]", done, (int)(found - text), text);
    return arena_format(arena, "%s%s", done, text);
}

static const char *shown_cause(Arena *arena, const char *cause, const char *key) {
    cause = without_key(arena, cause, key);
    char *shown = arena_text(arena, cause, ggrt_utf8_valid(cause, strnlen(cause, LONGEST_CAUSE)));
    for (char *next = shown; *next; next++)
        if ((unsigned char)*next < ' ') *next = ' ';
    return shown;
}

static void pause_for(long milliseconds) {
    if (milliseconds > LONGEST_WAIT_MS) milliseconds = LONGEST_WAIT_MS;
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000}, NULL);
}

static Attempt ask_with_retries(const Worker *worker, const char *prompt) {
    Asker *asker = worker->asker;
    for (int retries = 0;; retries++) {
        Attempt attempt = worker->session->transport->ask(asker, prompt);
        if (attempt.outcome == OUTCOME_REPLY) attempt = tidy_reply(&asker->arena, attempt);
        if (attempt.outcome != OUTCOME_RETRY || retries == asker->settings->retries) return attempt;
        pause_for(attempt.wait_ms > 0 ? attempt.wait_ms : (long)FIRST_WAIT_MS << retries);
    }
}

/* With the lock held. Each reply is cached as it comes, so an interrupted run loses none. */
static void record_attempt(Session *session, const Job *job, Attempt attempt, const char *key) {
    if (attempt.outcome == OUTCOME_REPLY) {
        const char *reply = job->question->reply = without_key(session->arena, attempt.text, key);
        session->failures_in_a_row = 0;
        if (job->path) ggrt_replace_file(job->path, reply, strlen(reply));
        Usage *usage = &job->question->usage;
        *usage = attempt.usage;
        if (usage->model) usage->model = without_key(session->arena, usage->model, key);
        if (!session->keeper.keep || session->keeper.keep(session->keeper.user, job->question))
            return;
        attempt = (Attempt){.outcome = OUTCOME_HOPELESS, .text = "a reply could not be stored"};
    }
    if (!session->cause) session->cause = shown_cause(session->arena, attempt.text, key);
    if (attempt.outcome == OUTCOME_HOPELESS ||
        ++session->failures_in_a_row == MOST_FAILURES_IN_A_ROW)
        session->hopeless = true;
}

static void *work(void *argument) {
    const Worker *worker = argument;
    Session *session = worker->session;
    pthread_mutex_lock(&session->lock);
    while (!session->hopeless && session->next < session->jobs.count) {
        const Job *job = &session->jobs.items[session->next++];
        pthread_mutex_unlock(&session->lock);
        const Attempt attempt = ask_with_retries(worker, job->question->prompt);
        pthread_mutex_lock(&session->lock);
        record_attempt(session, job, attempt, worker->asker->settings->key);
        arena_free(&worker->asker->arena);
    }
    pthread_mutex_unlock(&session->lock);
    return NULL;
}

static void run_workers(Session *session, const NarratorSettings *settings,
                        const char *instructions) {
    Asker askers[MOST_PARALLEL];
    Worker workers[MOST_PARALLEL];
    size_t count = 0;
    for (; !count || (count < (size_t)settings->parallel && count < session->jobs.count); count++) {
        askers[count] =
            (Asker){.settings = settings, .instructions = instructions, .number = (int)count};
        workers[count] = (Worker){.session = session, .asker = &askers[count]};
        /* The first is this thread. */
        if (count && pthread_create(&workers[count].thread, NULL, work, &workers[count])) break;
    }
    work(&workers[0]);
    for (size_t i = 1; i < count; i++) pthread_join(workers[i].thread, NULL);
    session->transport->end(askers, count);
}

static const char *cached_reply(Arena *arena, const char *path) {
    size_t length;
    char *text = ggrt_read_file(path, LONGEST_REPLY, &length);
    if (!text) return NULL;
    const Attempt attempt = tidy_reply(arena, (Attempt){.text = text, .length = length});
    free(text);
    return attempt.outcome == OUTCOME_REPLY ? attempt.text : NULL;
}

/* A reply is filed under all that could change it, which the key cannot. */
static void list_jobs(Session *session, const NarratorSettings *settings, const char *instructions,
                      Question *questions, size_t count) {
    Arena *arena = session->arena;
    const char *cache = cache_folder(arena);
    char *folder = cache ? arena_format(arena, "%s/replies", cache) : NULL;
    if (folder && !make_folders(arena, folder, 0700)) folder = NULL;
    for (Question *question = questions; question < questions + count; question++) {
        void **first = table_name_slot(arena, &session->firsts, question->prompt);
        if (*first) continue;
        *first = question;
        const char *asked = arena_format(
            arena, "%s\n%s\n%s\n%s", settings->url ? settings->url : settings->command_line,
            settings->model ? settings->model : "", instructions, question->prompt);
        const char *digest = digest_of(arena, asked, strlen(asked));
        const Job job = {question, folder ? arena_format(arena, "%s/%s", folder, digest) : NULL};
        if (job.path) question->reply = cached_reply(arena, job.path);
        if (!question->reply) VEC_PUSH(arena, session->jobs, job);
    }
}

static void do_jobs(Session *session, const NarratorSettings *settings, const char *instructions) {
    if (!session->jobs.count) return;
    session->transport = settings->mode == MODE_HTTP ? &HTTP_TRANSPORT : &COMMAND_TRANSPORT;
    session->cause = session->transport->begin(session->arena);
    if (!session->cause) run_workers(session, settings, instructions);
}

const char *ask_afresh(Arena *arena, const NarratorSettings *settings, const char *instructions,
                       Question *questions, size_t count, Keeper keeper) {
    Session session = {.keeper = keeper, .lock = PTHREAD_MUTEX_INITIALIZER, .arena = arena};
    for (size_t i = 0; i < count; i++) VEC_PUSH(arena, session.jobs, (Job){&questions[i], NULL});
    do_jobs(&session, settings, instructions);
    return session.cause;
}

void ask_model(Arena *arena, const NarratorSettings *settings, const char *instructions,
               Question *questions, size_t count) {
    Session session = {.lock = PTHREAD_MUTEX_INITIALIZER, .arena = arena};
    list_jobs(&session, settings, instructions, questions, count);
    do_jobs(&session, settings, instructions);
    /* Equal prompts share a file in the cache, so they must share a reply from the first run. */
    size_t failed = 0;
    for (Question *question = questions; question < questions + count; question++) {
        const Question *first = *table_name_slot(arena, &session.firsts, question->prompt);
        question->reply = first->reply;
        failed += !question->reply;
    }
    if (failed)
        fprintf(stderr,
                "warning: the model failed for %zu of %zu texts, which keep the grammar's words: "
                "%s\n",
                failed, count, session.cause);
}
