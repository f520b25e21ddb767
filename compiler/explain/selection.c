/* Which rules a user means. */
#include "cli/suggest.h"
#include "explain/explain.h"

static bool is_on_line(Arena *arena, Span span, const char *wanted) {
    const char *colon = strrchr(wanted, ':'), *path = span.source->path;
    const size_t length = colon ? (size_t)(colon - wanted) : 0;
    if (length > strlen(path) || strncmp(path + strlen(path) - length, wanted, length) != 0)
        return false;
    for (uint32_t line = span_line(span);
         line <= span_line((Span){span.source, span.end, span.end}); line++)
        if (!strcmp(arena_format(arena, "%u", line), colon ? colon + 1 : wanted)) return true;
    return false;
}

static bool is_wanted(Arena *arena, const Rule *rule, const char *wanted,
                      ggrt_suggestion *suggestion) {
    const char *names[] = {rule->name, rule->group, rule->primitive};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (!names[i]) continue;
        if (!strcmp(names[i], wanted)) return true;
        ggrt_suggest_consider(suggestion, names[i]);
    }
    const bool is_near = rule->span.source == rule->origin.source || strchr(wanted, ':');
    return is_on_line(arena, rule->origin, wanted) ||
           (is_near && is_on_line(arena, rule->span, wanted));
}

static void select_stage(Arena *arena, const Stage *stage, Selection *selection) {
    for (size_t i = 0; i < stage->rules.count; i++)
        VEC_PUSH(arena, *selection, (Selected){stage, i, stage->rules.items[i]});
}

ggrt_exit select_rules(Arena *arena, const Grammar *grammar, const char *wanted,
                       Selection *selection) {
    Selection all = {0};
    ggrt_suggestion suggestion = ggrt_suggest_for(wanted ? wanted : "");
    VEC_EACH (stage, grammar->stages) select_stage(arena, *stage, &all);
    VEC_EACH (each, all)
        if (!wanted || is_wanted(arena, each->rule, wanted, &suggestion))
            VEC_PUSH(arena, *selection, *each);
    VEC_EACH (stage, grammar->stages) {
        if (selection->count || !wanted) break;
        if (!strcmp((*stage)->name, wanted)) select_stage(arena, *stage, selection);
        ggrt_suggest_consider(&suggestion, (*stage)->name);
    }
    if (selection->count || !wanted) return GGRT_EXIT_DONE;
    return ggrt_complain(GGRT_EXIT_BAD_USAGE, "no rule has the name or the line `%s`%s",
                         ggrt_excerpt_of(wanted).text,
                         suggestion.best
                             ? arena_format(arena, "; did you mean `%s`?", suggestion.best)
                             : "; `ggc explain` lists them");
}

const char *rule_heading(Arena *arena, const Rule *rule) {
    return arena_format(arena, "rule %s%s(%s%s)", rule->name ? rule->name : "",
                        rule->name ? " " : "", place_text(arena, rule->span),
                        rule->primitive ? arena_format(arena, ", from `%s` at %s", rule->primitive,
                                                       place_text(arena, rule->origin))
                                        : "");
}
