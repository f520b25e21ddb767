#include "cli/arguments.h"

#include <stdio.h>
#include <string.h>

#include "cli/suggest.h"

ggrt_arguments ggrt_arguments_of(const char *program, char *const *words,
                                 const ggrt_option *options, size_t option_count) {
    ggrt_arguments arguments = {program, options, option_count, words, "", false, NULL};
    return arguments;
}

static int refuse_option(const ggrt_arguments *arguments, const char *typed) {
    ggrt_suggestion suggestion = ggrt_suggest_for(typed + strspn(typed, "-"));
    for (size_t i = 0; i < arguments->option_count; i++)
        ggrt_suggest_consider(&suggestion, arguments->options[i].name + 2);
    ggrt_complain_unknown(arguments->program, "option", typed,
                          suggestion.best ? suggestion.best - 2 : NULL);
    return GGRT_BAD_ARGUMENT;
}

/* `attached` is the value in the option's own word, or NULL. */
static int take_option(ggrt_arguments *arguments, size_t index, const char *attached) {
    const ggrt_option *option = &arguments->options[index];
    arguments->value = attached;
    if (option->value && !attached && *arguments->next) arguments->value = *arguments->next++;
    if (!option->value == !arguments->value) return (int)index;
    if (option->value)
        ggrt_complain(GGRT_EXIT_BAD_USAGE, "%s needs a value: %s %s", option->name, option->name,
                      option->value);
    else
        ggrt_complain(GGRT_EXIT_BAD_USAGE, "%s takes no value", option->name);
    return GGRT_BAD_ARGUMENT;
}

static int take_long_option(ggrt_arguments *arguments, const char *word) {
    ggrt_excerpt name = ggrt_excerpt_of(word);
    name.text[strcspn(name.text, "=")] = '\0';
    const char *equals = strchr(word, '=');
    for (size_t i = 0; i < arguments->option_count; i++)
        if (strcmp(arguments->options[i].name, name.text) == 0)
            return take_option(arguments, i, equals ? equals + 1 : NULL);
    return refuse_option(arguments, name.text);
}

static int take_letter(ggrt_arguments *arguments) {
    char letter = *arguments->letters++;
    for (size_t i = 0; i < arguments->option_count; i++) {
        if (arguments->options[i].letter != letter) continue;
        const char *rest = arguments->letters;
        if (!arguments->options[i].value || !*rest) return take_option(arguments, i, NULL);
        arguments->letters = "";
        return take_option(arguments, i, rest);
    }
    return refuse_option(arguments, arguments->next[-1]);
}

/* -output would otherwise mean -o utput. */
static bool lacks_a_dash(const ggrt_arguments *arguments, const char *word) {
    for (size_t i = 0; i < arguments->option_count; i++)
        if (strcmp(arguments->options[i].name + 1, word) == 0) return true;
    return false;
}

int ggrt_next_argument(ggrt_arguments *arguments) {
    if (*arguments->letters) return take_letter(arguments);
    if (!arguments->only_operands && *arguments->next && strcmp(*arguments->next, "--") == 0) {
        arguments->only_operands = true;
        arguments->next++;
    }
    if (!*arguments->next) return GGRT_NO_ARGUMENT;
    const char *word = *arguments->next++;
    if (arguments->only_operands || word[0] != '-' || !word[1]) {
        arguments->value = word;
        return GGRT_OPERAND;
    }
    if (word[1] == '-') return take_long_option(arguments, word);
    if (lacks_a_dash(arguments, word)) return refuse_option(arguments, word);
    arguments->letters = word + 1;
    return take_letter(arguments);
}

void ggrt_print_options(const ggrt_option *options, size_t option_count) {
    enum { HELP_COLUMN = 26 };
    for (const ggrt_option *option = options; option != options + option_count; option++) {
        int width = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
        width += printf("%s %s", option->name, option->value ? option->value : "");
        printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
    }
}
