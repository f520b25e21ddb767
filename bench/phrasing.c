/* Prints the nanoseconds that each call of run-time phrasing takes, for the Archive's curator. */
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "ggrt_phrase.h"

extern const ggrt_grammar archive_grammar;

enum { ROUNDS = 20000 };
typedef enum Work { ASKING, ANSWERING, CACHED, POLLING, WORK_COUNT } Work;

static const char REPLY[] =
    "{\"text\":\"So it is written. The hall was only ever covered, whatever the Glass Regent had "
    "cut into its plaque, and the Cartographers mended the lift. The Record will keep both.\","
    "\"citedFactIds\":[\"place/restoration/01.restored\",\"place/lift/01.mended_by\"]}";

static bool keep_id(void *user, const char *id, const char *request, size_t length) {
    (void)request, (void)length;
    return memcpy(user, id, strlen(id) + 1);
}

/* Whether the calls ended as they should. */
static bool time_work(const ggrt_context *run, const ggrt_value *line, Work work) {
    static const char *const held[] = {"place/lift/01.mended_by", "place/transept/01.bore"};
    static const ggrt_phrase_outcome ends[] = {GGRT_PHRASE_WAITING, GGRT_PHRASE_SUCCESS,
                                               GGRT_PHRASE_CACHED, GGRT_PHRASE_WAITING};
    char id[64];
    const ggrt_phrase_options options = {
        .send = keep_id, .user = id, .max_requests = ROUNDS, .no_cache = work != CACHED};
    ggrt_phraser *phraser = ggrt_phraser_new(run, &options);
    ggrt_phrase_outcome outcome = GGRT_PHRASE_UNDECLARED;
    const clock_t began = clock();
    for (int i = 0; i < ROUNDS; i++) {
        outcome = work == POLLING && i ? ggrt_phrase_poll(phraser, 1)
                                       : ggrt_phrase_ask(phraser, run, line, held, 2, 0);
        if (work == ANSWERING || (work == CACHED && !i))
            outcome = ggrt_phrase_receive(phraser, id, REPLY, sizeof REPLY - 1, 0, 1);
    }
    printf("%g\n", (double)(clock() - began) * 1e9 / CLOCKS_PER_SEC / ROUNDS);
    ggrt_phraser_free(phraser);
    return outcome == ends[work];
}

int main(void) {
    ggrt_context *run = ggrt_new(&archive_grammar, NULL);
    const ggrt_value *lines = NULL;
    bool sound = ggrt_generate(run, 1) == GGRT_OK;
    for (ggrt_node node = ggrt_first_node(run); node && !ggrt_value_length(lines);
         node = ggrt_next_node(run, node))
        lines = ggrt_value_field(ggrt_value_field(ggrt_node_label(run, node), "curator"), "lines");
    for (Work work = ASKING; work < WORK_COUNT; work++)
        sound = time_work(run, ggrt_value_field(lines, "court"), work) && sound;
    ggrt_free(run);
    return !sound;
}
