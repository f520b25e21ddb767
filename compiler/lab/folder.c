/* Whose results a folder holds, and writing them. */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "io/graph_digest.h"
#include "lab/rows.h"
#include "meaning/meaning.h"

/* Changes with the form or the meaning of a row. */
enum { ROWS_VERSION = 1 };

static const ggrt_option OPTIONS[] = {STUDY_OPTIONS};
static const char *const RESULTS[] = {"summary.json", "report.html", "failures.jsonl",
                                      "measures.csv", ROWS_FILE};
enum { RESULT_COUNT = sizeof RESULTS / sizeof *RESULTS };

const char *path_in_folder(const Lab *lab, const char *name) {
    return arena_format(lab->arena, "%s/%s", lab->folder, name);
}

static const char *path_of_draft(const Lab *lab, const char *name) {
    return arena_format(lab->arena, "%s/%s.part", lab->folder, name);
}

FILE *begin_result(const Lab *lab, const char *name) {
    FILE *file = fopen(path_of_draft(lab, name), "wb");
    if (!file) complain_of_file("write", path_in_folder(lab, name));
    return file;
}

bool finish_result(const Lab *lab, const char *name, FILE *file) {
    const char *draft = path_of_draft(lab, name), *path = path_in_folder(lab, name);
    const bool written = !ferror(file);
    if (fclose(file) == 0 && written && rename(draft, path) == 0) return true;
    complain_of_file("write", path);
    unlink(draft);
    return false;
}

bool write_result(const Lab *lab, const char *name, const Out *text) {
    FILE *file = begin_result(lab, name);
    if (file) fwrite(text->bytes, 1, text->length, file);
    return file && finish_result(lab, name, file);
}

/* ---- What a run is -------------------------------------------------------------------------- */

static uint64_t mix_words(uint64_t hash, const Words *words) {
    VEC_EACH (word, *words) hash = mix_text(hash, *word);
    return ggrt_mix(hash, words->count);
}

/* The text counts as well as the meaning, since failures are known by their lines. */
static uint64_t mix_grammar(uint64_t hash, const Generator *generator) {
    hash = mix_text(mix_text(hash, generator->grammar->digest), generator->grammar->version);
    VEC_EACH (path, generator->files) {
        size_t length;
        char *text = ggrt_read_file(*path, SIZE_MAX, &length);
        if (text) hash = mix_text(hash, text);
        free(text);
    }
    return hash;
}

static RunRecord record_of_lab(const Lab *lab) {
    const Study *study = &lab->study;
    uint64_t grammars = ROWS_VERSION, trials = mix_text(0, study->corpus.digest);
    trials = mix_words(mix_words(trials, &study->corpus.partitions), &study->cosmetic);
    const LabGrammar *last = NULL;
    VEC_EACH (each, study->variants) {
        const ggrt_context *model = (*each)->model;
        if ((*each)->grammar != last)
            grammars = mix_grammar(grammars, &(*each)->grammar->generator);
        last = (*each)->grammar;
        trials = mix_text(mix_text(trials, (*each)->name), model->grammar->digest);
        trials = ggrt_mix(ggrt_mix(trials, model->max_steps), model->memory.limit);
        if (model->input.given) trials = ggrt_mix(trials, ggrt_digest_input(model).hash);
        for (uint32_t i = 0; i < model->grammar->param_count; i++)
            trials = mix_text(trials, json_of_value(lab->arena, model->params[i]));
    }
    return (RunRecord){.folder = lab->folder,
                       .grammars = arena_format(lab->arena, "%016" PRIx64, grammars),
                       .trials = arena_format(lab->arena, "%016" PRIx64, trials),
                       .shard = lab->shard,
                       .shards = lab->shards,
                       .request = study->request};
}

const char *difference_of_runs(const RunRecord *a, const RunRecord *b) {
    if (strcmp(a->grammars, b->grammars) != 0) return "another grammar (or another version of it)";
    return strcmp(a->trials, b->trials) != 0 ? "another study (other seeds, parameters or options)"
                                             : NULL;
}

static bool write_run_record(const Lab *lab, const RunRecord *record) {
    char *here = realpath(".", NULL);
    Json json = {.out.arena = lab->arena};
    json_open(&json, NULL, '{');
    json_text(&json, "grammars", record->grammars);
    json_text(&json, "trials", record->trials);
    json_count(&json, "shard", record->shard);
    json_count(&json, "shards", record->shards);
    json_text(&json, "working_folder", here ? here : ".");
    json_text(&json, "study", record->request.path);
    if (record->request.sections) json_text(&json, "sections", record->request.sections);
    for (StudyOption option = 0; option < STUDY_OPTION_COUNT; option++) {
        json_strings(&json, OPTIONS[option].name, record->request.given[option]);
    }
    json_close(&json, '}');
    out_byte(&json.out, '\n');
    free(here);
    return write_result(lab, RUN_FILE, &json.out);
}

static const char *kept_text(Arena *arena, const ggrt_value *value) {
    const char *text = ggrt_value_text(value);
    return copy_of_text(arena, text ? text : "");
}

static bool take_run_record(Arena *arena, const ggrt_value *file, RunRecord *record) {
    const double shard = ggrt_field_number(file, "shard", 0),
                 shards = ggrt_field_number(file, "shards", 0);
    record->grammars = kept_text(arena, ggrt_value_field(file, "grammars"));
    record->trials = kept_text(arena, ggrt_value_field(file, "trials"));
    record->working_folder = kept_text(arena, ggrt_value_field(file, "working_folder"));
    if (ggrt_field_text(file, "sections"))
        record->request.sections = kept_text(arena, ggrt_value_field(file, "sections"));
    record->request.path = kept_text(arena, ggrt_value_field(file, "study"));
    for (StudyOption option = 0; option < STUDY_OPTION_COUNT; option++) {
        const ggrt_value *values = ggrt_value_field(file, OPTIONS[option].name);
        for (size_t i = 0; i < ggrt_value_length(values); i++)
            VEC_PUSH(arena, record->request.given[option],
                     kept_text(arena, ggrt_value_item(values, i)));
    }
    if (shard < 1 || shard > shards || shards >= 0x1p53 || !*record->trials) return false;
    record->shard = (uint64_t)shard;
    record->shards = (uint64_t)shards;
    return true;
}

ggrt_exit read_run_record(Arena *arena, const char *folder, RunRecord *record) {
    const char *path = arena_format(arena, "%s/" RUN_FILE, folder);
    *record = (RunRecord){.folder = folder};
    ggrt_context *values = ggrt_new(NULL, NULL);
    ggrt_value file;
    const bool read = values && access(path, F_OK) == 0 &&
                      data_read(arena, values, path, stderr, &file) &&
                      take_run_record(arena, &file, record);
    ggrt_free(values);
    if (read) return GGRT_EXIT_DONE;
    if (!values) {
        ggrt_complain_of_memory();
        return GGRT_EXIT_FAULT;
    }
    ggrt_complain(GGRT_EXIT_BAD_INPUT,
                  "%s is no folder of results: it has no " RUN_FILE " that `ggc lab` wrote",
                  folder);
    return GGRT_EXIT_BAD_INPUT;
}

/* ---- Claiming a folder ---------------------------------------------------------------------- */

ggrt_exit refuse_folder(const Lab *lab, const char *holds) {
    return ggrt_complain(GGRT_EXIT_BAD_USAGE,
                         "%s holds %s; choose another folder, or give --fresh to replace that",
                         lab->folder, holds);
}

static ggrt_exit check_earlier_results(const Lab *lab, const RunRecord *own) {
    if (access(path_in_folder(lab, RUN_FILE), F_OK) != 0) {
        for (size_t i = 0; i < RESULT_COUNT; i++)
            if (access(path_in_folder(lab, RESULTS[i]), F_OK) == 0)
                return refuse_folder(
                    lab, arena_format(lab->arena, "a %s of unknown origin", RESULTS[i]));
        return GGRT_EXIT_DONE;
    }
    RunRecord earlier;
    const ggrt_exit code = read_run_record(lab->arena, lab->folder, &earlier);
    if (code) return code;
    const char *other = difference_of_runs(own, &earlier);
    if (!other && (own->shard != earlier.shard || own->shards != earlier.shards))
        other =
            arena_format(lab->arena, "shard %" PRIu64 "/%" PRIu64, earlier.shard, earlier.shards);
    return other ? refuse_folder(lab, arena_format(lab->arena, "the results of %s", other)) : code;
}

ggrt_exit claim_folder(Lab *lab) {
    if (lab->lock) return GGRT_EXIT_DONE;
    if (make_output_folder(lab->arena, lab->folder)) return GGRT_EXIT_FAULT;
    /* A file and not the folder, since NFS locks only what is open for writing. */
    const int lock = open(path_in_folder(lab, ".lock"), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0) return complain_of_file("write in", lab->folder);
    lab->lock = lock;
    if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return ggrt_complain(GGRT_EXIT_BAD_USAGE, "another `ggc lab` is writing in %s",
                             lab->folder);
    const RunRecord own = record_of_lab(lab);
    const ggrt_exit code = lab->fresh ? GGRT_EXIT_DONE : check_earlier_results(lab, &own);
    if (code) return code;
    for (size_t i = 0; lab->fresh && i < RESULT_COUNT; i++)
        if (unlink(path_in_folder(lab, RESULTS[i])) != 0 && errno != ENOENT)
            return complain_of_file("remove", path_in_folder(lab, RESULTS[i]));
    return write_run_record(lab, &own) ? code : GGRT_EXIT_FAULT;
}

ggrt_exit reopen_lab(Arena *arena, const char *folder, size_t jobs, bool quiet, Lab *lab) {
    RunRecord record;
    *lab = (Lab){0};
    ggrt_exit code = read_run_record(arena, folder, &record);
    if (code) return code;
    const char *absolute = absolute_path(arena, folder), *study = record.request.path;
    /* On another machine, the same files may lie under the present working folder. */
    if (access(arena_format(arena, "%s/%s", record.working_folder, *study == '/' ? "" : study),
               F_OK) == 0 &&
        chdir(record.working_folder) != 0)
        return complain_of_file("enter", record.working_folder);
    if (access(study, F_OK) != 0)
        return ggrt_complain(GGRT_EXIT_BAD_INPUT,
                             "%s was made from %s, which is neither here nor in %s", folder, study,
                             record.working_folder);
    code = open_lab(arena, &record.request, jobs, quiet, lab);
    if (code) return code;
    lab->folder = absolute;
    lab->shard = record.shard;
    lab->shards = record.shards;
    const RunRecord now = record_of_lab(lab);
    const char *other = difference_of_runs(&now, &record);
    return other ? ggrt_complain(GGRT_EXIT_BAD_INPUT,
                                 "%s has changed since %s was made, and is now %s", study, folder,
                                 other)
                 : code;
}
