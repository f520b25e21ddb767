/* The readers of users' files, for libFuzzer. $GGC_FUZZ names the one to try: see fuzz.py. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/files.h"
#include "ggrt/context.h"
#include "io/save.h"
#include "meaning/regex.h"
#include "tools/commands.h"

extern const Command FMT_COMMAND, IMPORT_COMMAND, QC_COMMAND, STORY_COMMAND;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A command, and its arguments after the file. */
typedef struct Use {
    const char *reader, *file;
    const Command *command;
    const char *more[3];
} Use;

static const Use USES[] = {
    {"grammar", "input.gg", &TRANSLATE_COMMAND, {"--output=-"}},
    {"grammar", "input.gg", &CHECK_COMMAND, {"--json"}},
    {"grammar", "input.gg", &FMT_COMMAND, {"--check"}},
    {"import", "input.json", &IMPORT_COMMAND, {NULL}},
    {"graph", "input.json", &QC_COMMAND, {"--max-memory=200M"}},
    {"save", "input.ggsave", &QC_COMMAND, {"--max-memory=200M"}},
    {"story", "input.json", &STORY_COMMAND, {"--format=twine", "--max-memory=200M"}},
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
    FILE *file = fopen(use->file, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0) abort();
    const char *words[] = {use->file, use->more[0], use->more[1], use->more[2], NULL};
    use->command->run(arena, (char **)words, &(bool){false});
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
