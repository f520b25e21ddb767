/* Makes the form of a blind review, and its key. */
#include "lab/search/review.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "base/table.h"
#include "io/graph_digest.h"
#include "lab/search/proposals.h"

extern const char *const REVIEW_FORM[];

enum { USUAL_REVIEW_LEVELS = 24, DRAWS_FOR_A_LEVEL = 200 };

static const char USUAL_QUESTIONS[] =
    "[{\"ask\":\"How many real choices of route does this level offer?\","
    "\"choices\":[\"none\",\"one\",\"several\"]},"
    "{\"ask\":\"How much would you like to play it, from 1 (not at all) to 5 (very much)?\","
    "\"choices\":[1,2,3,4,5]},"
    "\"What sets it apart from the others, if anything?\"]";

typedef struct ReviewQuestion {
    const char *ask;
    ValueList choices; /* with none, the answer is free text */
} ReviewQuestion;

typedef struct ReviewItem {
    const char *source;
    ShownLevel level;
} ReviewItem;

typedef struct ReviewPlan {
    uint64_t count, seed;
    VEC(ReviewQuestion) questions;
    VEC(ReviewItem) items;
} ReviewPlan;

static void add_question(Settings *settings, ReviewPlan *plan, ggrt_value item) {
    static const char *const keys[] = {"ask", "choices", NULL};
    Lab *lab = settings->lab;
    if (!settings->code && item.kind == GGRT_RECORD)
        settings->code = check_record(&lab->study, "review.questions", item, keys);
    const ggrt_value ask = item.kind == GGRT_RECORD ? setting_at(item, "ask") : item;
    const ReviewQuestion question = {text_of_value(lab->arena, ask),
                                     list_of_setting(lab->arena, setting_at(item, "choices"))};
    if (ask.kind != GGRT_STRING || !*question.ask)
        refuse_setting(settings, "questions", "a question is text, or `ask: TEXT` with `choices`");
    if (question.choices.count == 1)
        refuse_setting(settings, "questions", "`choices` takes a list of two or more");
    VEC_EACH (choice, question.choices) {
        bool fits = choice->kind != GGRT_NULL && choice->kind <= GGRT_STRING;
        for (const ggrt_value *earlier = question.choices.items; earlier < choice; earlier++)
            fits &= !ggrt_equal(*earlier, *choice);
        if (!fits)
            refuse_setting(settings, "questions", "choices are words or numbers that differ");
    }
    VEC_PUSH(lab->arena, plan->questions, question);
}

/* Without the key, these cannot be known for an earlier review's. */
static ggrt_exit check_review_folder(const Lab *lab) {
    if (access(review_path(lab, "key.json"), F_OK) == 0) return GGRT_EXIT_DONE;
    for (const char *const *name = (const char *const[]){"form.html", "answers.csv", NULL}; *name;
         name++)
        if (access(review_path(lab, *name), F_OK) == 0)
            return ggrt_complain(GGRT_EXIT_BAD_USAGE,
                                 "%s has no key.json beside it; put that back, or move it away",
                                 review_path(lab, *name));
    return GGRT_EXIT_DONE;
}

static ggrt_exit prepare_review(Lab *lab, ggrt_value value, void **result) {
    static const char *const keys[] = {"count", "seed", "questions", NULL};
    *result = NULL;
    if (value.kind == GGRT_NONE || value.kind == GGRT_FALSE) return GGRT_EXIT_DONE;
    Settings settings =
        open_settings(lab, "review", value.kind == GGRT_TRUE ? ggrt_none() : value, keys);
    ReviewPlan *plan = *result = ARENA_NEW(lab->arena, ReviewPlan);
    plan->count = count_setting(&settings, "count", USUAL_REVIEW_LEVELS, MOST_REVIEW_LEVELS);
    plan->seed = count_setting(&settings, "seed", 1, UINT64_MAX);
    ValueList questions = list_of_setting(lab->arena, setting_at(value, "questions"));
    if (!questions.count)
        questions = list_of_setting(lab->arena, parse_json(lab->study.values, USUAL_QUESTIONS));
    VEC_EACH (question, questions) add_question(&settings, plan, *question);
    return settings.code ? settings.code : check_review_folder(lab);
}

/* Sources that share a seed would show twins, and so give themselves away. */
static void draw_review_item(Lab *lab, ReviewPlan *plan, const LevelSource *source,
                             ggrt_stream *stream, Table *seeds) {
    const Corpus *corpus = &lab->study.corpus;
    const uint64_t count = source->listed ? source->levels.count : corpus->count;
    for (int i = 0; count && i < DRAWS_FOR_A_LEVEL; i++) {
        const uint64_t place = ggrt_below(stream, count);
        const ShownLevel level =
            source->listed ? source->levels.items[place]
                           : (ShownLevel){source->variant, NULL, corpus_seed(corpus, place)};
        if (table_find(seeds, &level.seed, sizeof level.seed) ||
            run_trial(lab->pool.workers, level.variant, level.params, level.seed, 0)->outcome)
            continue;
        table_add(lab->arena, seeds, &level.seed, sizeof level.seed);
        VEC_PUSH(lab->arena, plan->items, (ReviewItem){source->name, level});
        return;
    }
}

/* The sources take turns, and one that has nothing to give loses its turns. */
static void draw_review_sample(Lab *lab, ReviewPlan *plan) {
    Proposals *proposals = proposals_of(lab);
    VEC_EACH (variant, lab->study.variants) {
        bool searched = false;
        VEC_EACH (source, proposals->sources) searched |= source->variant == *variant;
        if (!searched)
            VEC_PUSH(lab->arena, proposals->sources,
                     (LevelSource){.name = (*variant)->name, .variant = *variant});
    }
    ggrt_stream stream = ggrt_stream_for("review", 6, plan->seed);
    Table seeds = {0};
    for (size_t turn = 0; plan->items.count < plan->count && proposals->sources.count;) {
        LevelSource *source = &proposals->sources.items[turn % proposals->sources.count];
        const size_t had = plan->items.count;
        draw_review_item(lab, plan, source, &stream, &seeds);
        if (plan->items.count > had)
            turn++;
        else
            *source = proposals->sources.items[--proposals->sources.count];
    }
    for (size_t i = 1; i < plan->items.count; i++) {
        ReviewItem *other = &plan->items.items[ggrt_below(&stream, i + 1)], moved = *other;
        *other = plan->items.items[i];
        plan->items.items[i] = moved;
    }
}

static void write_questions(Json *json, const ReviewPlan *plan) {
    json_open(json, "questions", '[');
    VEC_EACH (question, plan->questions) {
        json_open_flat(json, NULL, '{');
        json_text(json, "ask", question->ask);
        json_open(json, "choices", '[');
        VEC_EACH (choice, question->choices) json_value(json, NULL, *choice);
        json_close(json, ']');
        json_close(json, '}');
    }
    json_close(json, ']');
}

/* Gives it an id, which changes with any level or question. */
static const char *review_form(Lab *lab, const ReviewPlan *plan, const char **id) {
    Json json = {.out.arena = lab->arena};
    json_open_flat(&json, NULL, '{');
    write_questions(&json, plan);
    json_open(&json, "levels", '[');
    VEC_EACH (item, plan->items) {
        run_trial(lab->pool.workers, item->level.variant, item->level.params, item->level.seed, 0);
        write_level(&json, lab->pool.workers);
    }
    json_close(&json, ']');
    *id =
        arena_format(lab->arena, "f%016" PRIx64, ggrt_hash_bytes(json.out.bytes, json.out.length));
    json_text(&json, "form", *id);
    json_close(&json, '}');
    Out page = {.arena = lab->arena};
    out_add(&page, REVIEW_FORM[0]);
    add_to_script(&page, out_text(&json.out));
    out_add(&page, REVIEW_FORM[1]);
    return out_text(&page);
}

static const char *review_key(Lab *lab, const ReviewPlan *plan, const char *id) {
    Json json = {.out.arena = lab->arena};
    json_open(&json, NULL, '{');
    json_text(&json, "form", id);
    write_questions(&json, plan);
    json_open(&json, "levels", '[');
    VEC_EACH (item, plan->items) {
        const ShownLevel *level = &item->level;
        json_open_flat(&json, NULL, '{');
        json_text(&json, "source", item->source);
        json_text(&json, "digest", level->variant->model->grammar->digest);
        json_seed(&json, "seed", level->seed);
        json_text(&json, "command",
                  command_for(lab->arena, level->variant, level->params, level->seed));
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_close(&json, '}');
    out_byte(&json.out, '\n');
    return out_text(&json.out);
}

static ggrt_exit export_review(Lab *lab, ReviewPlan *plan) {
    draw_review_sample(lab, plan);
    if (!plan->items.count) {
        VEC_PUSH(lab->arena, lab->misses, "no admitted level was found for the review");
        return GGRT_EXIT_DONE;
    }
    const char *id, *form = review_form(lab, plan, &id);
    ggrt_value former;
    const ggrt_exit code = read_review_key(lab, &former);
    if (code) return code;
    const char *former_id = ggrt_field_text(&former, "form");
    if (former_id && strcmp(former_id, id) != 0 && answer_files(lab).count) {
        fprintf(stderr,
                "warning: the form is kept, as it has answers; move %s away for a new one\n",
                review_path(lab, ""));
        return GGRT_EXIT_DONE;
    }
    if (make_output_folder(lab->arena, review_path(lab, "answers"))) return GGRT_EXIT_FAULT;
    Product products[] = {
        {.path = review_path(lab, "form.html"), .text = form},
        {.path = review_path(lab, "key.json"), .text = review_key(lab, plan, id)}};
    if (!write_products(products, 2)) return GGRT_EXIT_FAULT;
    tell_result(lab, "%zu levels to review: send out %s, and nothing else", plan->items.count,
                products->path);
    return GGRT_EXIT_DONE;
}

static ggrt_exit run_review(Lab *lab, void *plan) {
    const ggrt_exit code = plan ? export_review(lab, plan) : GGRT_EXIT_DONE;
    return code ? code : report_review(lab);
}

const LabSection REVIEW_SECTION = {"review", prepare_review, run_review};
