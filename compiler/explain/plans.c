/* A rule's plan, in words. */
#include <stdio.h>

#include "explain/explain.h"
#include "lint/lint.h"

#define FORMAT(...) arena_format(arena, __VA_ARGS__)
#define NAME(element) element_text(arena, pattern, element)

static const char *candidates_text(Arena *arena, const Pattern *pattern, const Step *step) {
    const Element *element = step->element;
    if (step->lookup) {
        const char *sought = "";
        for (size_t i = 0; i < step->sought.count; i++)
            sought = FORMAT("%s%s %s.%s == %s", sought, i ? " and" : "", NAME(element),
                            ggrt_bytes(step->lookup->entries.items[0]->reads.keys.items[i]),
                            expr_text(arena, step->sought.items[i]));
        return FORMAT("look up each %s with%s", NAME(element), sought);
    }
    return FORMAT("for each %s in the set of %ss that match %s", NAME(element),
                  element->is_edge ? "edge" : "node",
                  element->query ? query_text(arena, element->query) : "anything");
}

/* NULL for a step that goes without saying. */
static const char *step_text(Arena *arena, const Pattern *pattern, const Step *step) {
    const Element *element = step->element;
    switch (step->kind) {
    case STEP_ANCHOR:
    case STEP_SCAN:
        return element->is_edge ? FORMAT("for each edge %s, from %s to %s", NAME(element),
                                         NAME(element->from), NAME(element->to))
                                : FORMAT("for each node %s", NAME(element));
    case STEP_CANDIDATES: return candidates_text(arena, pattern, step);
    case STEP_LEAVING:
        return FORMAT("for each edge %s that leaves %s, to %s", NAME(element), NAME(element->from),
                      NAME(element->to));
    case STEP_ENTERING:
        return FORMAT("for each edge %s that enters %s, from %s", NAME(element), NAME(element->to),
                      NAME(element->from));
    case STEP_BETWEEN:
        return FORMAT("for each edge %s from %s to %s", NAME(element), NAME(element->from),
                      NAME(element->to));
    case STEP_MATCHES:
        return element->query
                   ? FORMAT("  %s must match %s", NAME(element), query_text(arena, element->query))
                   : NULL;
    case STEP_DIFFERS: return FORMAT("  %s must differ from %s", NAME(element), NAME(step->other));
    case STEP_WHERE: return FORMAT("  it must hold that %s", expr_text(arena, step->condition));
    default: return NULL;
    }
}

static void print_search(Arena *arena, const RulePlan *plan) {
    const Pattern *pattern = &plan->rule->left;
    /* Rules with the same left side share a search, which has the names of the first. */
    const Search *search = plan->sites->search;
    if (search->pattern->span.begin != pattern->span.begin ||
        search->pattern->span.source != pattern->span.source)
        printf("    search: shared with %s\n", place_text(arena, search->pattern->span));
    else
        puts("    search:");
    VEC_EACH (condition, plan->switches)
        printf("      once a step, it must hold that %s\n", expr_text(arena, *condition));
    VEC_EACH (step, search->steps) {
        const char *text = step_text(arena, search->pattern, step);
        if (text) printf("      %s\n", text);
    }
    VEC_EACH (node, plan->sites->free_nodes) {
        const Query *query = node->candidates->search->slots.items[0]->query;
        printf("      times the number of other nodes that match %s\n",
               query ? query_text(arena, query) : "anything");
    }
}

static const char *storage_text(const View *index) {
    const bool by_edge = index->search->slots.items[0]->is_edge;
    switch (index->storage) {
    case GGRT_SET: return by_edge ? "a bit for each edge" : "a bit for each node";
    case GGRT_SUMS:
        return by_edge ? "a sum of weights for each edge" : "a sum of weights for each node";
    case GGRT_RANKED_SUMS:
        return by_edge ? "a priority and a sum of weights for each edge"
                       : "a priority and a sum of weights for each node";
    default:
        return "nothing; its sites are listed in one pass over the graph, each time the stage "
               "starts";
    }
}

static void print_updates(Arena *arena, const StagePlan *stage, const View *index) {
    size_t others = 0;
    VEC_EACH (each, stage->rules) {
        const RulePlan *plan = *each;
        size_t marks = 0, walks = 0;
        bool reaches_out = plan->has_side_effects;
        VEC_EACH (update, plan->updates) {
            const bool tells = update->kind >= UPDATE_TELL;
            if (update->view == index || update->kind == UPDATE_TELL_ALL)
                ++*(tells ? &walks : &marks);
        }
        const char *text =
            marks ? FORMAT(", %zu %s set or tested", marks, marks == 1 ? "bit is" : "bits are")
                  : "";
        if (walks)
            text =
                FORMAT("%s, it is searched again near %zu element%s", text, walks, plural_s(walks));
        if (reaches_out)
            text = FORMAT("%s, each edge that goes or moves as a side effect is looked at", text);
        if (*text && ++others <= GGRT_FEW_RULES) printf("      after %s%s\n", plan->name, text);
    }
    if (others > GGRT_FEW_RULES)
        printf("      and likewise after %zu more rules\n", others - GGRT_FEW_RULES);
    if (!others) puts("      no rule of the stage changes the elements that it matches");
}

void print_plan(Plan *plan, const StagePlan *stage, const RulePlan *rule) {
    Arena *arena = plan->analysis.arena;
    print_search(arena, rule);
    printf("    kept: %s\n", storage_text(rule->sites));
    if (rule->sites->storage != GGRT_UNSTORED) print_updates(arena, stage, rule->sites);
    const Rescan rescan = rescan_of(plan, stage, rule);
    if (rescan.reason)
        printf("      costly: all its sites are found again as steps change %s (%s)\n",
               rescan.reason, place_text(arena, rescan.span));
}
