/* A generated program's `--help`. */
#include <inttypes.h>
#include <stdio.h>

#include "cli/options.h"
#include "core/value/number.h"

static const char *type_name_of(ggrt_value value) {
    switch (value.kind) {
    case GGRT_FALSE:
    case GGRT_TRUE: return "boolean";
    case GGRT_NUMBER: return "number";
    case GGRT_STRING: return "string";
    case GGRT_LIST: return "list";
    case GGRT_RECORD: return "record";
    default: return "null";
    }
}

static void print_parameter(const ggrt_param *param) {
    char initial[64], low[GGRT_NUMBER_SIZE], high[GGRT_NUMBER_SIZE];
    ggrt_describe(param->initial, initial, sizeof initial);
    printf("  %-23s %s", param->name, type_name_of(param->initial));
    if (param->ranged) {
        ggrt_format_number(param->low, low);
        ggrt_format_number(param->high, high);
        printf(" in %s..%s", low, high);
    }
    printf(" (default: %s)\n", initial);
    if (*param->about) printf("      %s\n", param->about);
}

void ggrt_print_help(const char *program, const ggrt_grammar *grammar, bool has_map) {
    printf("Usage: %s [OPTION]...\nGenerates a graph from the grammar %s.\n", program,
           grammar->name);
    if (grammar->param_count) puts("\nParameters, for --set:");
    for (uint32_t i = 0; i < grammar->param_count; i++) print_parameter(&grammar->params[i]);
    if (grammar->stage_count) puts("\nStages, for --stage:");
    for (uint32_t i = 0; i < grammar->stage_count; i++)
        printf("  %" PRIu32 "  %s\n", i, grammar->stages[i].name);
    puts("\nOptions:");
    ggrt_print_options(ggrt_generator_options, GGRT_GENERATOR_OPTION_COUNT);
    if (has_map)
        puts("\nFormats of its map, for -f:\n"
             "  text  a character for each tile\n"
             "  png   a picture\n"
             "  tmj   for Tiled; -o NAME.tmj also writes NAME.tiles.tsj and NAME.tiles.png");
    puts("\nExit codes: 0 done; 1 bad input; 2 bad usage; 3 rejected by a gate;\n"
         "4 a fault or a limit.");
}
