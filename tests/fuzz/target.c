/* The readers of users' files, for libFuzzer. $GGC_FUZZ names the one to try: see fuzz.py. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/files.h"
#include "ggrt/context.h"
#include "io/save.h"
#include "meaning/regex.h"
#include "tools/commands.h"

extern const Command EXPLAIN_COMMAND, FMT_COMMAND, IMPORT_COMMAND, QC_COMMAND, STORY_COMMAND;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A command that reads `file`, and its arguments. fuzz.py writes the other files that they name. */
typedef struct Use {
    const char *reader, *file;
    const Command *command;
    const char *words[6];
} Use;

#define BUDGET "--max-memory=200M"

static const Use USES[] = {
    {"grammar", "in.gg", &TRANSLATE_COMMAND, {"in.gg", "--output=-"}},
    {"grammar", "in.gg", &CHECK_COMMAND, {"in.gg", "--json"}},
    {"grammar", "in.gg", &EXPLAIN_COMMAND, {"in.gg"}},
    {"grammar", "in.gg", &FMT_COMMAND, {"in.gg", "--check"}},
    {"yaml", "in.yaml", &TRANSLATE_COMMAND, {"loader.gg", "--output=-"}},
    {"import", "in.json", &IMPORT_COMMAND, {"in.json"}},
    {"graph", "in.json", &QC_COMMAND, {"in.json", BUDGET}},
    {"graph", "in.json", &STORY_COMMAND, {"in.json", "--narrator=placeholder", BUDGET}},
    {"save", "in.ggsave", &QC_COMMAND, {"in.ggsave", BUDGET}},
    {"story", "in.json", &STORY_COMMAND, {"in.json", "--format=twine", BUDGET}},
    {"story", "in.json", &STORY_COMMAND, {"in.json", "--format=inform7", BUDGET}},
    {"story", "in.json", &STORY_COMMAND, {"in.json", "--check", BUDGET}},
    {"prose", "in.yaml", &STORY_COMMAND, {"level.json", "--prose=in.yaml", BUDGET}},
};

/* The text is an expression, a line break, and a subject. */
static void try_regex(Arena *arena, const char *text, size_t size) {
    ggrt_context *run = ggrt_new(NULL, NULL);
    const char *end = memchr(text, '\n', size);
    const size_t length = end ? (size_t)(end - text) : size;
    const ggrt_value subject = ggrt_string(run, text + length, size - length);
    const bool is_text = ggrt_string(run, text, length).kind == GGRT_STRING;
    const Regex *regex = is_text ? regex_compile(arena, text, length, &(RegexError){0}) : NULL;
    if (regex)
        ggrt_regex_match(run, &regex->program, subject,
                         ARENA_ARRAY(arena, ggrt_value, regex->groups.count + 1));
    ggrt_free(run);
}

static void try_command(Arena *arena, const Use *use, const char *bytes, size_t size) {
    remove(use->file); /* ext4 writes a file that is emptied and filled again straight to disk */
    FILE *file = fopen(use->file, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0) abort();
    Use copy = *use; /* a command may reorder its words */
    use->command->run(arena, (char **)copy.words, &(bool){false});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *reader = getenv("GGC_FUZZ");
    Arena arena = {0};
    char *bytes = arena_text(&arena, size ? (const char *)data : "", size);
    if (!reader) abort();
    /* Or no change would get past the checksum. */
    if (!strcmp(reader, "save") && size > GGRT_SAVE_BODY_AT)
        ggrt_seal_save(bytes, size, data[GGRT_SAVE_VERSION_AT]);
    if (!strcmp(reader, "regex")) try_regex(&arena, bytes, size);
    for (size_t i = 0; i < sizeof USES / sizeof *USES; i++)
        if (!strcmp(USES[i].reader, reader)) try_command(&arena, &USES[i], bytes, size);
    arena_free(&arena);
    return 0;
}
