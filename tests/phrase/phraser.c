/* Run-time phrasing, on a clock of its own. Given a reply, it prints the verdict on that instead.
 */
#include <ggrt_release.h>

#include "../api/expect.h"

extern const ggrt_grammar shrine_grammar;

#define FALLBACK "The flame leans north."
#define PHRASED "It burns on."
#define SOUND "{\"text\":\"" PHRASED "\",\"citedFactIds\":[\"flame\"]}"

enum { DEADLINE = 100 };

static ggrt_context *run;
static ggrt_phraser *phraser;
static ggrt_counters counters;
static ggrt_phrase_options options;
static char id[64], request[4096];
static size_t sent, allocations_left = SIZE_MAX, bytes_held;
static ggrt_moderation verdict;

static void *reallocate(void *user, void *block, size_t old_size, size_t new_size) {
    (void)user;
    if (new_size && allocations_left-- == 0) return NULL;
    bytes_held += new_size - old_size;
    if (new_size) return realloc(block, new_size);
    free(block);
    return NULL;
}

static bool keep_request(void *user, const char *request_id, const char *json, size_t length) {
    (void)user;
    EXPECT(strlen(json) == length && strstr(json, request_id));
    snprintf(id, sizeof id, "%s", request_id);
    snprintf(request, sizeof request, "%s", json);
    sent++;
    return true;
}

static ggrt_moderation judge(void *user, const char *request_id, const char *text) {
    EXPECT(user == &options && same_text(request_id, id) && *text);
    return verdict;
}

static void use_options(void) {
    ggrt_phraser_free(phraser);
    phraser = ggrt_phraser_new(run, &options);
}

static void begin(void) {
    options = (ggrt_phrase_options){.send = keep_request,
                                    .moderate = judge,
                                    .user = &options,
                                    .deadline = DEADLINE,
                                    .counters = &counters};
    counters = (ggrt_counters){0};
    sent = 0;
    verdict = GGRT_TEXT_ALLOWED;
    use_options();
}

static ggrt_phrase_outcome ask_for(const char *field, const char *held, uint64_t now) {
    const ggrt_value *door = ggrt_node_label(run, ggrt_first_node(run));
    return ggrt_phrase_ask(phraser, run, ggrt_value_field(door, field), &held, 1, now);
}

static ggrt_phrase_outcome ask(const char *held, uint64_t now) {
    return ask_for("line", held, now);
}

static ggrt_phrase_outcome answer(const char *request_id, uint64_t cost, uint64_t now) {
    return ggrt_phrase_receive(phraser, request_id, SOUND, strlen(SOUND), cost, now);
}

static bool shows(const char *text) {
    return same_text(ggrt_phrase_text(phraser), text);
}

static void the_deadline_is_exact(void) {
    begin();
    EXPECT(ask(NULL, 1000) == GGRT_PHRASE_WAITING && shows(FALLBACK));
    EXPECT(answer(id, 0, 1000 + DEADLINE - 1) == GGRT_PHRASE_SUCCESS && shows(PHRASED));
    EXPECT(ggrt_phrase_poll(phraser, 9000) == GGRT_PHRASE_SUCCESS && shows(PHRASED));
    ask("ash", 9000); /* and no poll before the reply */
    EXPECT(answer(id, 0, 9000 + DEADLINE) == GGRT_PHRASE_LATE && shows(FALLBACK));
    EXPECT(ggrt_phrase_poll(phraser, 9000 + DEADLINE) == GGRT_PHRASE_TIMED_OUT);
    ask("ash", 9500);
    EXPECT(ggrt_phrase_poll(phraser, 9499) == GGRT_PHRASE_TIMED_OUT);
    EXPECT(counters.phrase_latencies[7] == 3 && counters.phrases[GGRT_PHRASE_TIMED_OUT] == 2);
}

static void a_stale_reply_does_not_replace_newer_text(void) {
    char first[sizeof id];
    begin();
    ask(NULL, 0);
    memcpy(first, id, sizeof id);
    ask(NULL, 1);
    EXPECT(!same_text(first, id) && counters.phrases[GGRT_PHRASE_SKIPPED] == 1);
    const char *const strangers[] = {first, "", NULL, "0000000000000000-9"};
    for (size_t i = 0; i < 4; i++) {
        EXPECT(answer(strangers[i], 0, 2) == GGRT_PHRASE_LATE && shows(FALLBACK));
        EXPECT(ggrt_phrase_fail(phraser, strangers[i], GGRT_PHRASE_REFUSED, 2) == GGRT_PHRASE_LATE);
    }
    EXPECT(answer(id, 0, 3) == GGRT_PHRASE_SUCCESS);
    EXPECT(ggrt_phrase_receive(phraser, id, "x", 1, 0, 4) == GGRT_PHRASE_LATE && shows(PHRASED));
}

static void moderation_may_take_frames(void) {
    const ggrt_moderation last[] = {GGRT_TEXT_BLOCKED, GGRT_TEXT_PENDING, GGRT_TEXT_ALLOWED};
    const ggrt_phrase_outcome ends[] = {GGRT_PHRASE_MODERATED, GGRT_PHRASE_TIMED_OUT,
                                        GGRT_PHRASE_SUCCESS};
    begin();
    for (size_t i = 0; i < 3; i++) {
        verdict = GGRT_TEXT_PENDING;
        EXPECT(ask(NULL, 0) == GGRT_PHRASE_WAITING); /* so what did not pass was not cached */
        EXPECT(answer(id, 0, 1) == GGRT_PHRASE_WAITING && shows(FALLBACK));
        EXPECT(answer(id, 0, 2) == GGRT_PHRASE_LATE);
        verdict = last[i];
        ggrt_phrase_poll(phraser, 3);
        EXPECT(ggrt_phrase_poll(phraser, DEADLINE) == ends[i] && shows(i < 2 ? FALLBACK : PHRASED));
    }
}

static void the_cache_knows_evidence_and_rules(void) {
    begin();
    ask("ash", 0);
    answer(id, 0, 1);
    EXPECT(ask("ash", 2) == GGRT_PHRASE_CACHED && shows(PHRASED) && sent == 1);
    EXPECT(strstr(ggrt_phrase_record(phraser), "\"responseHash\""));
    EXPECT(ask("oil", 3) == GGRT_PHRASE_WAITING);
    EXPECT(ask_for("loose", "ash", 4) == GGRT_PHRASE_WAITING);
    options.no_cache = true;
    use_options();
    ask("ash", 0);
    answer(id, 0, 1);
    EXPECT(ask("ash", 2) == GGRT_PHRASE_WAITING);
}

static void budgets_stop_requests(void) {
    begin();
    options.max_requests = 2;
    use_options();
    ask("ash", 0);
    answer(id, 0, 1);
    EXPECT(ask("oil", 2) == GGRT_PHRASE_WAITING);
    EXPECT(ask(NULL, 3) == GGRT_PHRASE_OVER_BUDGET && shows(FALLBACK) && sent == 2);
    EXPECT(ask("ash", 4) == GGRT_PHRASE_CACHED);

    begin();
    options.max_cost = 10;
    use_options();
    ask(NULL, 0);
    answer(id, 6, DEADLINE); /* late, and billed twice */
    answer(id, 6, DEADLINE);
    EXPECT(counters.phrase_cost == 6 && ask(NULL, 200) == GGRT_PHRASE_WAITING);
    answer(id, UINT64_MAX, 201);
    EXPECT(ask("ash", 202) == GGRT_PHRASE_OVER_BUDGET);
}

static bool answer_at_once(void *user, const char *request_id, const char *json, size_t length) {
    return keep_request(user, request_id, json, length) && sent == 1 &&
           answer(request_id, 0, 0) == GGRT_PHRASE_SUCCESS;
}

static void transports_of_every_kind(void) {
    begin();
    ask(NULL, 0);
    EXPECT(ggrt_phrase_fail(phraser, id, GGRT_PHRASE_REFUSED, 1) == GGRT_PHRASE_REFUSED);
    ask(NULL, 0);
    EXPECT(ggrt_phrase_fail(phraser, id, GGRT_PHRASE_RATE_LIMITED, 1) == GGRT_PHRASE_RATE_LIMITED);
    ask(NULL, 0);
    EXPECT(ggrt_phrase_fail(phraser, id, GGRT_PHRASE_SUCCESS, 1) == GGRT_PHRASE_UNAVAILABLE);
    ask(NULL, 0);
    EXPECT(ggrt_phrase_receive(phraser, id, NULL, 5, 0, 1) == GGRT_PHRASE_MALFORMED);
    begin();
    options.send = answer_at_once;
    use_options();
    EXPECT(ask(NULL, 0) == GGRT_PHRASE_SUCCESS && shows(PHRASED));
    EXPECT(ask("ash", 0) == GGRT_PHRASE_UNAVAILABLE && shows(FALLBACK));
    ggrt_phraser_free(phraser);
    phraser = ggrt_phraser_new(run, NULL);
    EXPECT(shows("") && ggrt_phrase_record(phraser));
    EXPECT(ask(NULL, 0) == GGRT_PHRASE_UNAVAILABLE && shows(FALLBACK));
    EXPECT(ask_for("secret", NULL, 0) == GGRT_PHRASE_UNDECLARED && shows(""));
}

static void a_line_outlives_its_graph(void) {
    begin();
    ask(NULL, 0);
    EXPECT_OK(ggrt_shrink(run));
    EXPECT(answer(id, 0, 1) == GGRT_PHRASE_SUCCESS);
    EXPECT_OK(ggrt_generate(run, 1));
}

static void any_allocation_may_fail(void) {
    bool failed = true;
    for (size_t allowed = 0; failed; allowed++) {
        begin();
        ggrt_phraser_free(phraser);
        const size_t held = bytes_held;
        allocations_left = allowed;
        phraser = ggrt_phraser_new(run, &options);
        for (int turn = 0; phraser && turn < 3; turn++) {
            if (ask("ash", 0) == GGRT_PHRASE_WAITING) answer(id, 0, 1);
            const bool starved = ggrt_phrase_poll(phraser, 2) == GGRT_PHRASE_NO_MEMORY;
            EXPECT(shows(starved ? FALLBACK : PHRASED));
            ggrt_phrase_record(phraser);
        }
        failed = allocations_left > allowed;
        allocations_left = SIZE_MAX;
        ggrt_phraser_free(phraser);
        phraser = NULL;
        EXPECT(bytes_held == held);
    }
}

static void a_long_session_takes_no_more_memory(void) {
    size_t held = 0;
    begin();
    options.no_cache = true;
    options.max_requests = 5000;
    use_options();
    for (int turn = 0; turn < 5000; turn++) {
        ask("ash", 0);
        EXPECT(answer(id, 0, 1) == GGRT_PHRASE_SUCCESS && ggrt_phrase_record(phraser));
        if (!turn) held = bytes_held;
    }
    EXPECT(bytes_held < held + 20000); /* a byte a request, with room to grow */
}

static void damaged_replies_show_text_that_fits(void) {
    static const char noise[] = "\"\\{}[],:u0 \xff\xc3\xe2\x80";
    uint64_t random = 1;
    begin();
    options.no_cache = true;
    options.max_requests = UINT32_MAX;
    use_options();
    for (int i = 0; i < 20000; i++) {
        char reply[] = SOUND;
        random = random * 6364136223846793005U + 1442695040888963407U;
        reply[(random >> 40) % (sizeof reply - 1)] = noise[(random >> 32) % sizeof noise];
        ask(NULL, 0);
        ggrt_phrase_receive(phraser, id, reply, sizeof reply - 1 - (i % 7 == 0), 0, 1);
        const bool accepted = ggrt_phrase_poll(phraser, 1) == GGRT_PHRASE_SUCCESS;
        EXPECT(accepted ? strlen(ggrt_phrase_text(phraser)) <= strlen(PHRASED) : shows(FALLBACK));
    }
    EXPECT(counters.phrases[GGRT_PHRASE_SUCCESS] && counters.phrases[GGRT_PHRASE_FORBIDDEN]);
}

static void the_largest_counts_fit(void) {
    char json[GGRT_COUNTERS_JSON_SIZE];
    memset(&counters, 0xff, sizeof counters);
    EXPECT(strlen(ggrt_counters_json(&counters, run, json)) < 1400);
}

static void print_verdict(const char *field, const char *held, const char *reply) {
    char json[GGRT_COUNTERS_JSON_SIZE];
    begin();
    ask_for(field, held, 0);
    ggrt_phrase_receive(phraser, id, reply, strlen(reply), 3, 40);
    printf("%s\n%s\n%s\n%s\n", request, ggrt_phrase_record(phraser),
           ggrt_counters_json(&counters, run, json), ggrt_phrase_text(phraser));
}

int main(int argc, char **argv) {
    static const Scenario scenarios[] = {
        SCENARIO(the_deadline_is_exact),
        SCENARIO(a_stale_reply_does_not_replace_newer_text),
        SCENARIO(moderation_may_take_frames),
        SCENARIO(the_cache_knows_evidence_and_rules),
        SCENARIO(budgets_stop_requests),
        SCENARIO(transports_of_every_kind),
        SCENARIO(a_line_outlives_its_graph),
        SCENARIO(any_allocation_may_fail),
        SCENARIO(a_long_session_takes_no_more_memory),
        SCENARIO(damaged_replies_show_text_that_fits),
        SCENARIO(the_largest_counts_fit),
    };
    run = ggrt_new(&shrine_grammar, &(ggrt_options){.reallocate = reallocate});
    EXPECT_OK(ggrt_generate(run, 1));
    if (argc == 4)
        print_verdict(argv[1], argv[2], argv[3]);
    else
        play_all(scenarios, sizeof scenarios / sizeof *scenarios);
    ggrt_phraser_free(phraser);
    ggrt_free(run);
    EXPECT(!bytes_held);
    return 0;
}
