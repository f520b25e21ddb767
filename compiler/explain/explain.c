/* ggc explain: each rule as it is after expansion, and how it will run. */
#include "explain/explain.h"

#include "compile.h"
#include "tools/command_line.h"
#include "tools/graphviz.h"

enum { OUTPUT, HELP, OPTION_COUNT };
enum { LINE_WIDTH = 96 };

extern const Command EXPLAIN_COMMAND;

static const ggrt_option OPTIONS[OPTION_COUNT] = {
    [OUTPUT] = {'o', "--output", "FILE", "draw the rules instead: .svg, .png, .pdf or .dot"},
    [HELP] = HELP_OPTION,
};

static void print_items(const char *opening, Strings items) {
    size_t column = (size_t)printf("    %s", opening);
    VEC_EACH (item, items) {
        if (item != items.items && column + strlen(*item) > LINE_WIDTH)
            column = (size_t)printf(",\n    %*s", (int)strlen(opening), "") - 2;
        else if (item != items.items)
            column += (size_t)printf(", ");
        column += (size_t)printf("%s", *item);
    }
    putchar('\n');
}

static void print_clause(Arena *arena, const char *word, const char *name, const Expr *expr) {
    if (expr)
        printf("    %s %s%s%s\n", word, name ? name : "", name ? " = " : "",
               expr_text(arena, expr));
}

static void print_rule(Arena *arena, const Rule *rule) {
    printf("\n  %s\n", rule_heading(arena, rule));
    print_items("", left_side_text(arena, rule));
    print_items("=> ", right_side_text(arena, rule));
    VEC_EACH (where, rule->left.wheres) print_clause(arena, "where", NULL, *where);
    VEC_EACH (let, rule->lets) print_clause(arena, "let", let->local->name, let->value);
    VEC_EACH (set, rule->sets) print_clause(arena, "set", set->var->name, set->value);
    print_clause(arena, "weight", NULL, rule->weight);
    print_clause(arena, "share", NULL, rule->share);
    print_clause(arena, "priority", NULL, rule->priority);
    print_clause(arena, "limit", NULL, rule->limit);
    print_clause(arena, "delay", NULL, rule->delay);
    if (rule->group) printf("    group \"%s\"\n", rule->group);
}

/* Each call of a primitive on the right side brings its own arguments, under the same names. */
static void number_repeated_lets(Arena *arena, const Rule *rule) {
    Table counts = {0};
    VEC_EACH (let, rule->lets) {
        const char *name = let->local->name;
        const size_t count = ++*table_number(arena, &counts, name);
        if (count > 1) let->local->name = arena_format(arena, "_%s%zu", name, count);
    }
}

static void print_stage(Arena *arena, const Stage *stage) {
    static const char *const modes[] = {"", " ordered", " each"};
    printf("stage %s", stage->name);
    if (stage->when) printf(" when %s", expr_text(arena, stage->when));
    if (stage->limit) printf(" limit %s", expr_text(arena, stage->limit));
    printf("%s (%s)\n", modes[stage->mode], place_text(arena, stage->span));
}

static ggrt_exit explain_rules(Compilation *compilation, const char *wanted, const char *picture) {
    Arena *arena = &compilation->arena;
    Gallery gallery = {.arena = arena};
    const ggrt_exit code = select_rules(arena, compilation->grammar, wanted, &gallery.rules);
    if (code) return code;
    VEC_EACH (selected, gallery.rules) number_repeated_lets(arena, selected->rule);
    if (picture) return save_picture(arena, picture, compilation->values, write_gallery, &gallery);
    VEC_EACH (selected, gallery.rules) {
        const StagePlan *stage = &compilation->plan->stages[selected->stage->index];
        const bool is_first = selected == gallery.rules.items;
        if (!is_first && selected[-1].stage != selected->stage) putchar('\n');
        if (is_first || selected[-1].stage != selected->stage) print_stage(arena, selected->stage);
        print_rule(arena, selected->rule);
        print_plan(compilation->plan, stage, stage->rules.items[selected->position]);
    }
    return ggrt_finish_printing();
}

static ggrt_exit explain(Arena *arena, char **words, bool *wants_help) {
    CommandLine line;
    ggrt_exit code = read_command_line(arena, &EXPLAIN_COMMAND, words, &line, wants_help);
    if (code || *wants_help) return code;
    if (limit_operands(&line, 2)) return GGRT_EXIT_BAD_USAGE;
    const Strings operands = line.operands;
    const char *picture = line.given[OUTPUT];
    if (!operands.count) return complain_of_no_grammar(&EXPLAIN_COMMAND);
    if (picture && refuse_as_picture(picture)) return GGRT_EXIT_BAD_USAGE;
    Compilation compilation;
    code = compile(&compilation, operands.items[0], (CompileOptions){.check_only = true}, stderr)
               ? explain_rules(&compilation, operands.count > 1 ? operands.items[1] : NULL, picture)
               : GGRT_EXIT_BAD_INPUT;
    compilation_free(&compilation);
    return code;
}

const Command EXPLAIN_COMMAND = {
    .name = "explain",
    .usage = "ggc explain FILE.gg [RULE] [-o PICTURE]",
    .summary = "Shows each rule after expansion, how it is searched for, and what that costs.",
    .options = OPTIONS,
    .option_count = OPTION_COUNT,
    .run = explain,
};
