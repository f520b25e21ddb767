/* ggc lab merge: see Note [Rows]. */
#include <inttypes.h>
#include <stdlib.h>

#include "lab/rows.h"

typedef struct Shard {
    RunRecord record;
    const char *path; /* absolute */
    uint64_t first, end;
} Shard;

static int by_first_trial(const void *a, const void *b) {
    const Shard *x = a, *y = b;
    if (x->first != y->first) return x->first < y->first ? -1 : 1;
    if (x->end != y->end) return x->end < y->end ? -1 : 1;
    return strcmp(x->path, y->path);
}

static ggrt_exit refuse_gap(const Study *study, uint64_t first, uint64_t end, uint64_t shards) {
    uint64_t shard = 1;
    while (shard_start(study, shard + 1, shards) <= first) shard++;
    return ggrt_complain(GGRT_EXIT_BAD_INPUT,
                         "there is a gap: %" PRIu64 " seeds are missing, from seed %" PRIu64
                         " in shard %" PRIu64 "/%" PRIu64,
                         end - first, place_of_row(study, first).seed, shard, shards);
}

static ggrt_exit check_cover(const Study *study, Shard *shards, size_t count) {
    for (Shard *shard = shards; shard < shards + count; shard++) {
        shard->first = shard_start(study, shard->record.shard, shard->record.shards);
        shard->end = shard_start(study, shard->record.shard + 1, shard->record.shards);
    }
    qsort(shards, count, sizeof *shards, by_first_trial);
    uint64_t next = 0;
    for (const Shard *shard = shards; shard < shards + count; next = shard++->end) {
        if (shard->first > next) return refuse_gap(study, next, shard->first, shard->record.shards);
        if (shard->first < next)
            return ggrt_complain(GGRT_EXIT_BAD_INPUT, "%s and %s overlap: both hold seed %" PRIu64,
                                 shard[-1].record.folder, shard->record.folder,
                                 place_of_row(study, shard->first).seed);
    }
    const uint64_t end = shard_start(study, 2, 1);
    return next < end ? refuse_gap(study, next, end, shards[count - 1].record.shards)
                      : GGRT_EXIT_DONE;
}

static ggrt_exit check_finished(const Study *study, const Shard *shard, uint64_t *size) {
    RowReader reader = open_rows(study, shard->path, shard->record.shard, shard->record.shards);
    while (read_row(&reader)) continue;
    *size = reader.offset;
    if (close_rows(&reader)) return GGRT_EXIT_DONE;
    return ggrt_complain(GGRT_EXIT_BAD_INPUT,
                         "there is a gap: %s is unfinished, with %" PRIu64 " of its %" PRIu64
                         " seeds; run that shard again to resume it",
                         shard->record.folder, reader.next - shard->first,
                         shard->end - shard->first);
}

static bool copy_rows(const char *path, uint64_t size, FILE *to) {
    char bytes[1 << 16];
    FILE *from = fopen(path, "rb");
    for (size_t length = 1; from && size && length; size -= length) {
        length = fread(bytes, 1, size < sizeof bytes ? (size_t)size : sizeof bytes, from);
        fwrite(bytes, 1, length, to);
    }
    if (size) complain_of_file("read", path);
    if (from) fclose(from);
    return !size;
}

static ggrt_exit join_rows(Lab *lab, const Shard *shards, size_t count) {
    uint64_t *sizes = ARENA_ARRAY(lab->arena, uint64_t, count);
    ggrt_exit code = GGRT_EXIT_DONE;
    for (size_t i = 0; i < count && !code; i++)
        code = check_finished(&lab->study, &shards[i], &sizes[i]);
    if (!code) code = claim_folder(lab);
    if (code) return code;
    FILE *file = begin_result(lab, ROWS_FILE);
    bool copied = file;
    for (size_t i = 0; i < count && copied; i++)
        copied =
            copy_rows(arena_format(lab->arena, "%s/" ROWS_FILE, shards[i].path), sizes[i], file);
    if (file && !copied) fclose(file);
    return copied && finish_result(lab, ROWS_FILE, file) ? code : GGRT_EXIT_FAULT;
}

ggrt_exit merge_folders(Arena *arena, Words folders, const char *output, size_t jobs, bool quiet,
                        bool fresh, Lab *lab) {
    Shard *shards = ARENA_ARRAY(arena, Shard, folders.count);
    for (size_t i = 0; i < folders.count; i++) {
        const char *folder = folders.items[i];
        const ggrt_exit code = read_run_record(arena, folder, &shards[i].record);
        if (code) return code;
        const char *other = difference_of_runs(&shards[0].record, &shards[i].record);
        if (other)
            return ggrt_complain(GGRT_EXIT_BAD_INPUT, "%s does not go with %s: it is a shard of %s",
                                 folder, folders.items[0], other);
        if (same_file(arena, arena_format(arena, "%s/" RUN_FILE, folder),
                      arena_format(arena, "%s/" RUN_FILE, output)))
            return ggrt_complain(GGRT_EXIT_BAD_USAGE, "--output would replace the shard %s",
                                 folder);
        shards[i].path = absolute_path(arena, folder);
    }
    output = absolute_path(arena, output);
    ggrt_exit code = reopen_lab(arena, folders.items[0], jobs, quiet, lab);
    lab->folder = output;
    lab->shard = lab->shards = 1;
    lab->fresh = fresh;
    if (!code) code = check_cover(&lab->study, shards, folders.count);
    return code ? code : join_rows(lab, shards, folders.count);
}
