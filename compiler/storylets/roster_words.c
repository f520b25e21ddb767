/* A roster in plain words. */
#include "storylets/roster.h"

#include <inttypes.h>
#include <stdio.h>

#include "story/lines.h"
#include "story/terminal.h"

enum { MOST_TEXTS = 3, MOST_FACTS = 12, NAME_COLUMNS = 10 };

static const Terminal PAGE = {.columns = 100};

/* After the first row of a name, pass "". */
static void print_row(Arena *arena, int indent, const char *name, const char *text) {
    print_wrapped(
        &PAGE, STYLE_PLAIN,
        arena_format(arena, "%*s%-*s ", indent, "", NAME_COLUMNS, one_line(arena, name, "")),
        one_line(arena, text, ""));
}

static const char *some_of(Arena *arena, Strings texts) {
    if (texts.count <= MOST_FACTS) return list_in_words(arena, texts, "and");
    Strings few = {0};
    for (size_t i = 0; i < MOST_FACTS; i++) VEC_PUSH(arena, few, texts.items[i]);
    VEC_PUSH(arena, few, arena_format(arena, "%zu more", texts.count - MOST_FACTS));
    return list_in_words(arena, few, "and");
}

static void print_texts(Arena *arena, int indent, const char *name, const char *mark,
                        Strings texts) {
    for (size_t i = 0; i < texts.count && i <= MOST_TEXTS; i++)
        print_row(arena, indent, i ? "" : name,
                  i == MOST_TEXTS ? arena_format(arena, "%sand %zu more (--json has all)", mark,
                                                 texts.count - i)
                                  : arena_format(arena, "%s%s", mark, texts.items[i]));
}

static void print_facet(Arena *arena, const Storylet *storylet, const Facet *facet, int indent,
                        const char *name) {
    const bool is_prose = holds_prose(facet);
    Strings texts = {0};
    VEC_EACH (each, facet->variants) {
        const Variant *variant = *each;
        const char *text = is_prose ? arena_format(arena, "\"%s\"", variant->text) : variant->text;
        if (variant->seeds < storylet->seeds)
            text = arena_format(arena, "%s (%" PRIu64 " of %" PRIu64 ")", text, variant->seeds,
                                storylet->seeds);
        VEC_PUSH(arena, texts, text);
    }
    if (is_prose)
        print_texts(arena, indent, name, "", texts);
    else if (texts.count)
        print_row(arena, indent, name, some_of(arena, texts));
}

/* `prefix` is "", or a choice's id and a slash. */
static void print_scene(Arena *arena, const Storylet *storylet, const char *prefix) {
    static const char *const names[] = {"room",  "placed_by", "origin",  "sources",
                                        "cites", "when",      "effects", "link",
                                        "text",  "item",      "needs",   "shut"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const Facet *facet =
            facet_named(&storylet->facets, arena_format(arena, "%s%s", prefix, names[i]));
        if (facet->name) print_facet(arena, storylet, facet, *prefix ? 4 : 2, names[i]);
    }
}

static void print_states(const Roster *roster, const States *states) {
    Arena *arena = roster->arena;
    print_row(arena, 2, "route", join_strings(arena, states->route, " -> "));
    const char *seed =
        roster->has_seeds ? arena_format(arena, " (seed %" PRIu64 ")", states->seed) : "";
    if (!states->count) {
        print_row(arena, 2, "states",
                  arena_format(arena, "not counted: too many come before it%s", seed));
        return;
    }
    const char *evidence = states->most_evidence == 0 ? ""
                           : states->least_evidence == states->most_evidence
                               ? arena_format(arena, ", with evidence %.10g", states->most_evidence)
                               : arena_format(arena, ", with evidence %.10g to %.10g",
                                              states->least_evidence, states->most_evidence);
    print_row(arena, 2, "states",
              arena_format(arena, "%s%zu%s%s",
                           states->is_complete ? "" : "more than can be counted; the first ",
                           states->count, evidence, seed));
    if (states->always.count)
        print_row(arena, 2, "", arena_format(arena, "in all: %s", some_of(arena, states->always)));
    if (states->sometimes.count)
        print_row(arena, 2, "",
                  arena_format(arena, "in some: %s", some_of(arena, states->sometimes)));
}

static void print_storylet(const Roster *roster, const Storylet *storylet) {
    Arena *arena = roster->arena;
    printf("\n%s: %s\n", one_line(arena, storylet->id, ""), standing_of(arena, storylet));
    print_scene(arena, storylet, "");
    Table printed = {0};
    VEC_EACH (facet, storylet->facets.list) {
        const char *name = (*facet)->name, *slash = strchr(name, '/');
        if (!slash || !table_add(arena, &printed, name, (size_t)(slash - name))) continue;
        print_row(arena, 2, "choice", arena_text(arena, name, (size_t)(slash - name)));
        print_scene(arena, storylet, arena_text(arena, name, (size_t)(slash - name) + 1));
    }
    const char *reach = roster->has_seeds
                            ? arena_format(arena, "in %" PRIu64 " of %" PRIu64 " seeds",
                                           storylet->reached, storylet->seeds)
                        : storylet->reached ? "yes"
                                            : "no";
    print_row(arena, 2, "reached",
              storylet->obstacle ? arena_format(arena, "%s: %s", reach, storylet->obstacle)
                                 : reach);
    if (storylet->states) print_states(roster, storylet->states);
    if (storylet->nearest)
        print_row(
            arena, 2, "nearest",
            arena_format(arena, "%s, %.2f alike", storylet->nearest->id, storylet->similarity));
}

static void print_changes(Arena *arena, const Changes *changes) {
    if (!changes->list.count)
        puts(changes->is_same_digest
                 ? "\nNo storylet has changed."
                 : "\nNo storylet has changed, but other seeds get its variants.");
    VEC_EACH (change, changes->list) {
        printf("\n%s: %s\n", one_line(arena, change->id, "The canon"), change->change);
        VEC_EACH (facet, change->facets) {
            const char *slash = strchr(facet->name, '/');
            const char *name = slash ? slash + 1 : facet->name;
            const int length = (int)(name - facet->name);
            if (slash && (facet == change->facets.items ||
                          strncmp(facet[-1].name, facet->name, (size_t)length) != 0))
                print_row(arena, 2, "choice", arena_text(arena, facet->name, (size_t)length - 1));
            print_texts(arena, slash ? 4 : 2, name, "- ", facet->removed);
            print_texts(arena, slash ? 4 : 2, facet->removed.count ? "" : name, "+ ", facet->added);
        }
    }
}

void print_roster(const Roster *roster, const char *title, const Changes *changes) {
    size_t anchors = 0;
    VEC_EACH (storylet, roster->storylets) anchors += (*storylet)->is_anchor;
    const size_t others = roster->storylets.count - anchors;
    printf("%s", title);
    if (roster->has_seeds)
        printf(", seed%s %" PRIu64, roster->seed_count > 1 ? "s" : "", roster->first_seed);
    if (roster->seed_count > 1) printf(" to %" PRIu64, roster->first_seed + roster->seed_count - 1);
    printf(": %zu storylet%s and %zu anchor%s", others, plural_s(others), anchors,
           plural_s(anchors));
    if (roster->storylets.count) printf("; digest %.16s", roster->digest);
    putchar('\n');
    if (changes)
        print_changes(roster->arena, changes);
    else
        VEC_EACH (storylet, roster->storylets) print_storylet(roster, *storylet);
    if (roster->problems.count)
        printf("\nProblems: %zu.\n", roster->problems.count);
    else
        puts("\nProblems: none.");
    VEC_EACH (problem, roster->problems)
        printf("  %s\n", one_line(roster->arena, problem->message, ""));
}
