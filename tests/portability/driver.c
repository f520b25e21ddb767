/* Runs many generators' command lines in one process, since an emulator is slow to start.
 *
 *     driver JOBS [LOCALE]
 *
 * A line of JOBS is a grammar's index in `programs`, then its arguments, apart by spaces. LOCALE is
 * switched on first, and must have a decimal comma. */
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <ggrt/grammar.h>

GGRT_BEGIN_C
typedef int program(int argc, char **argv);
extern program *const programs[];
GGRT_END_C

static bool switch_to_decimal_comma(const char *locale) {
    char half[8];
    if (!setlocale(LC_ALL, locale)) return false;
    snprintf(half, sizeof half, "%.1f", 0.5);
    return strcmp(half, "0,5") == 0;
}

static int run_job(char *line) {
    enum { MOST_WORDS = 32 };
    char *words[MOST_WORDS + 1] = {line};
    int count = 0;
    for (char *word = strtok(line, " \n"); word && count < MOST_WORDS; word = strtok(NULL, " \n"))
        words[count++] = word;
    return programs[strtol(line, NULL, 10)](count, words);
}

int main(int argc, char **argv) {
    if (argc > 2 && !switch_to_decimal_comma(argv[2])) {
        fprintf(stderr, "%s is not a locale with a decimal comma\n", argv[2]);
        return EXIT_FAILURE;
    }
    FILE *jobs = argc > 1 ? fopen(argv[1], "r") : NULL;
    if (!jobs) {
        fputs("cannot read the jobs\n", stderr);
        return EXIT_FAILURE;
    }
    int status = EXIT_SUCCESS;
    for (char line[1024]; fgets(line, sizeof line, jobs);)
        if (run_job(line) != 0) status = EXIT_FAILURE;
    fclose(jobs);
    return status;
}
