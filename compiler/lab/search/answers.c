/* Reads the answers of a blind review, and joins them to its key. */
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "io/graph_digest.h"
#include "lab/search/review.h"
#include "meaning/meaning.h"

typedef struct GivenAnswer {
    size_t respondent, level, question; /* from 0 */
    size_t choice;                      /* unless it is free text */
    ggrt_value value;
} GivenAnswer;

typedef struct Respondent {
    const char *path, *id, *name;
    ggrt_value file, familiar;
} Respondent;

typedef struct Replies {
    Lab *lab;
    const char *form;
    ValueList questions, levels;
    VEC(Respondent) respondents;
    VEC(GivenAnswer) answers;
} Replies;

const char *review_path(const Lab *lab, const char *name) {
    return arena_format(lab->arena, "%s/review/%s", lab->folder, name);
}

Words answer_files(const Lab *lab) {
    Paths all = {0}, paths = {0};
    list_folder(lab->arena, review_path(lab, "answers"), &all);
    VEC_EACH (path, all)
        if (has_extension(*path, ".json")) VEC_PUSH(lab->arena, paths, *path);
    return paths;
}

PRINTF_LIKE(2) static ggrt_exit refuse_review_file(const char *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: error: ", path);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return GGRT_EXIT_BAD_INPUT;
}

ggrt_exit read_review_key(Lab *lab, ggrt_value *key) {
    const char *path = review_path(lab, "key.json");
    *key = ggrt_none();
    if (access(path, F_OK) != 0) return GGRT_EXIT_DONE;
    if (!data_read(lab->arena, lab->study.values, path, stderr, key)) return GGRT_EXIT_BAD_INPUT;
    return ggrt_field_text(key, "form") ? GGRT_EXIT_DONE
                                        : refuse_review_file(path, "this is no key of a review");
}

static ggrt_exit open_replies(Lab *lab, Replies *replies) {
    ggrt_value key;
    const ggrt_exit code = read_review_key(lab, &key);
    *replies = (Replies){.lab = lab,
                         .form = ggrt_field_text(&key, "form"),
                         .questions = list_of_setting(lab->arena, setting_at(key, "questions")),
                         .levels = list_of_setting(lab->arena, setting_at(key, "levels"))};
    return code;
}

/* A field that counts from 1, as a place from 0; or SIZE_MAX. */
static size_t place_in(ggrt_value record, const char *key, size_t count) {
    const double number = ggrt_field_number(&record, key, 0);
    return number >= 1 && number <= (double)count && is_integral(number) ? (size_t)number - 1
                                                                         : SIZE_MAX;
}

/* What is wrong with it, or NULL. `given` has a flag for each question of each level. */
static const char *take_answer(Replies *replies, ggrt_value item, bool *given) {
    GivenAnswer answer = {
        replies->respondents.count, place_in(item, "level", replies->levels.count),
        place_in(item, "question", replies->questions.count), 0, setting_at(item, "answer")};
    if (answer.level == SIZE_MAX) return "the form has no such `level`";
    if (answer.question == SIZE_MAX) return "the form has no such `question`";
    const ggrt_value choices = setting_at(replies->questions.items[answer.question], "choices");
    const size_t count = ggrt_value_length(&choices);
    while (answer.choice < count &&
           !ggrt_equal(*ggrt_value_item(&choices, answer.choice), answer.value))
        answer.choice++;
    if (count ? answer.choice == count : answer.value.kind != GGRT_STRING)
        return count ? "the `answer` is none of the question's choices" : "the `answer` is no text";
    bool *flag = &given[answer.level * replies->questions.count + answer.question];
    if (*flag) return "that question has been answered already";
    *flag = true;
    VEC_PUSH(replies->lab->arena, replies->answers, answer);
    return NULL;
}

static ggrt_exit read_respondent(Replies *replies, const char *path) {
    Lab *lab = replies->lab;
    ggrt_value file;
    if (!data_read(lab->arena, lab->study.values, path, stderr, &file)) return GGRT_EXIT_BAD_INPUT;
    const Respondent respondent = {path, text_at(file, "respondent"), text_at(file, "name"), file,
                                   setting_at(file, "familiar")};
    if (!*respondent.id || setting_at(file, "answers").kind != GGRT_LIST)
        return refuse_review_file(path, "this is not what a review's form saves");
    if (strcmp(text_at(file, "form"), replies->form) != 0)
        return refuse_review_file(path, "these answers are to another form than this folder's, %s",
                                  replies->form);
    VEC_EACH (other, replies->respondents)
        if (!strcmp(other->id, respondent.id))
            return refuse_review_file(path, "the same person's answers are in %s", other->path);
    const ValueList items = list_of_setting(lab->arena, setting_at(file, "answers"));
    if (!items.count) return refuse_review_file(path, "no question is answered");
    bool *given =
        ARENA_ARRAY(lab->arena, bool, (replies->levels.count * replies->questions.count + 1));
    for (size_t i = 0; i < items.count; i++) {
        const char *fault = take_answer(replies, items.items[i], given);
        if (fault) return refuse_review_file(path, "answer %zu: %s", i + 1, fault);
    }
    VEC_PUSH(lab->arena, replies->respondents, respondent);
    return GGRT_EXIT_DONE;
}

ggrt_exit import_answers(Lab *lab, Words paths) {
    Replies replies;
    ggrt_exit code = open_replies(lab, &replies);
    if (!code && !replies.form)
        return ggrt_complain(GGRT_EXIT_BAD_INPUT,
                             "%s has no form to answer; `ggc lab review DIR` makes one",
                             lab->folder);
    for (size_t i = 0; !code && i < paths.count; i++)
        code = read_respondent(&replies, paths.items[i]);
    if (code) return code;
    Product *copies = ARENA_ARRAY(lab->arena, Product, paths.count);
    for (size_t i = 0; i < paths.count; i++) {
        /* Named after the person, so that their later answers replace their earlier ones. */
        const Respondent *it = &replies.respondents.items[i];
        copies[i].path =
            arena_format(lab->arena, "%s/%016" PRIx64 ".json", review_path(lab, "answers"),
                         ggrt_hash_bytes(it->id, strlen(it->id)));
        copies[i].text = json_of_value(lab->arena, it->file);
    }
    return write_products(copies, paths.count) ? GGRT_EXIT_DONE : GGRT_EXIT_FAULT;
}

static bool write_answer_table(const Replies *replies) {
    Arena *arena = replies->lab->arena;
    Out out = {.arena = arena};
    out_add(&out, "respondent,name,familiar,level,source,seed,question,answer,command\n");
    VEC_EACH (answer, replies->answers) {
        const Respondent *who = &replies->respondents.items[answer->respondent];
        const ggrt_value level = replies->levels.items[answer->level];
        const ggrt_kind familiar = who->familiar.kind;
        const char *const cells[] = {who->name,
                                     familiar == GGRT_TRUE    ? "true"
                                     : familiar == GGRT_FALSE ? "false"
                                                              : "",
                                     arena_format(arena, "%zu", answer->level + 1),
                                     text_at(level, "source"),
                                     text_at(level, "seed"),
                                     text_at(replies->questions.items[answer->question], "ask"),
                                     ggrt_value_text(&answer->value),
                                     text_at(level, "command")};
        out_format(&out, "%zu", answer->respondent + 1);
        for (size_t i = 0; i < sizeof cells / sizeof *cells; i++) {
            add_csv_text(&out, cells[i] ? cells[i] : "");
            if (!cells[i]) out_add(&out, json_of_value(arena, answer->value));
        }
        out_byte(&out, '\n');
    }
    return ggrt_replace_file(review_path(replies->lab, "answers.csv"), out.bytes, out.length);
}

static void write_source_answers(Json *json, const Replies *replies, size_t question,
                                 const char *source) {
    const ggrt_value choices = setting_at(replies->questions.items[question], "choices");
    const size_t count = ggrt_value_length(&choices);
    uint64_t *counts = ARENA_ARRAY(replies->lab->arena, uint64_t, count + 1), total = 0;
    Average numbers = {0};
    json_open_flat(json, source, '{');
    json_open(json, "comments", '[');
    VEC_EACH (answer, replies->answers) {
        if (answer->question != question ||
            strcmp(text_at(replies->levels.items[answer->level], "source"), source) != 0)
            continue;
        total++;
        counts[answer->choice]++;
        if (answer->value.kind == GGRT_NUMBER) add_to_average(&numbers, answer->value.as.number);
        if (count) continue;
        json_open(json, NULL, '{');
        json_count(json, "level", answer->level + 1);
        json_value(json, "text", answer->value);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_count(json, "answers", total);
    json_open(json, "counts", '[');
    for (size_t i = 0; i < count; i++) json_count(json, NULL, counts[i]);
    json_close(json, ']');
    if (numbers.count > 0) json_number(json, "mean", round_figure(numbers.mean, 6));
    json_close(json, '}');
}

static void write_replies(Json *json, const Replies *replies) {
    Words sources = {0};
    bool outdated = false;
    json_open(json, "key", '[');
    VEC_EACH (level, replies->levels) {
        if (place_of_word(&sources, text_at(*level, "source")) == SIZE_MAX)
            VEC_PUSH(replies->lab->arena, sources, text_at(*level, "source"));
        bool current = false;
        VEC_EACH (grammar, replies->lab->study.grammars)
            current |= !strcmp((*grammar)->generator.grammar->digest, text_at(*level, "digest"));
        outdated |= !current;
        json_value(json, NULL, *level);
    }
    json_close(json, ']');
    json_bool(json, "outdated", outdated);
    uint64_t familiar = 0, newcomers = 0;
    VEC_EACH (respondent, replies->respondents) {
        familiar += respondent->familiar.kind == GGRT_TRUE;
        newcomers += respondent->familiar.kind == GGRT_FALSE;
    }
    json_count(json, "familiar", familiar);
    json_count(json, "newcomers", newcomers);
    json_open(json, "questions", '[');
    for (size_t i = 0; i < replies->questions.count; i++) {
        json_open(json, NULL, '{');
        json_text(json, "ask", text_at(replies->questions.items[i], "ask"));
        json_value(json, "choices", setting_at(replies->questions.items[i], "choices"));
        json_open(json, "sources", '{');
        VEC_EACH (source, sources) write_source_answers(json, replies, i, *source);
        json_close(json, '}');
        json_close(json, '}');
    }
    json_close(json, ']');
}

ggrt_exit report_review(Lab *lab) {
    Replies replies;
    ggrt_exit code = open_replies(lab, &replies);
    const Words paths = replies.form ? answer_files(lab) : (Words){0};
    for (size_t i = 0; !code && i < paths.count; i++)
        code = read_respondent(&replies, paths.items[i]);
    if (code) return code;
    Json *json = &lab->summary;
    json_open(json, "review", '{');
    json_text(json, "evidence", paths.count ? "answered" : "none");
    json_text(json, "form", replies.form);
    json_count(json, "levels", replies.levels.count);
    json_count(json, "respondents", paths.count);
    json_count(json, "answers", replies.answers.count);
    /* Until then the report must not give the key away. */
    if (paths.count) write_replies(json, &replies);
    json_close(json, '}');
    if (paths.count)
        tell_result(lab, "blind review: %zu answers; respondents: %zu", replies.answers.count,
                    paths.count);
    return !replies.form || write_answer_table(&replies) ? GGRT_EXIT_DONE : GGRT_EXIT_FAULT;
}
