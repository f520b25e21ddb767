/* Misspelt entries in the prose that a grammar gives to `narrate`. */
#include "base/text.h"
#include "lint/linter.h"
#include "narrator/spelling.h"

/* Of `narrated_node`. */
enum { LIBRARY_OPERAND = 1, PROSE_OPERAND = 3 };

static const char TAG[] = "type";

typedef struct ProseWalk {
    Linter linter; /* first, so that a walk leads to the rest */
    Exprs constants;
    VEC(const Rule *) rules; /* those that narrate with prose of the author's, */
    Exprs calls;             /* and their calls */
} ProseWalk;

static void gather(Walk *walk, const Expr *expr) {
    ProseWalk *found = (ProseWalk *)walk->linter;
    Arena *arena = walk->linter->arena;
    if (expr->kind == EXPR_CONSTANT) VEC_PUSH(arena, found->constants, (Expr *)expr);
    if (expr->kind != EXPR_NATIVE || !same_text(expr->native->spelling, "narrated_node")) return;
    const Expr *prose = expr->operands.items[PROSE_OPERAND];
    if (!walk->roots.rule || prose->kind != EXPR_CONSTANT || !ggrt_value_key(&prose->value, 0))
        return;
    VEC_PUSH(arena, found->rules, walk->roots.rule);
    VEC_PUSH(arena, found->calls, (Expr *)expr);
}

static bool is_part_of_library(const char *key) {
    for (size_t i = 0; i < GGRT_THEME_COUNT; i++)
        if (same_text(key, ggrt_themes[i])) return true;
    return is_among(key, "common mystery themes");
}

static void note_library_value(EntryNames *names, const ggrt_value *words) {
    for (size_t i = 0; ggrt_value_key(words, i); i++) {
        const char *key = ggrt_value_key(words, i);
        if (is_part_of_library(key))
            note_library_value(names, ggrt_value_field(words, key));
        else
            note_entry_name(names, key);
    }
}

/* Where a parameter chooses the theme, the library is put together from constants. */
static void note_library(EntryNames *names, const Expr *expr) {
    if (expr->kind == EXPR_CONSTANT) note_library_value(names, &expr->value);
    VEC_EACH (operand, expr->operands) note_library(names, *operand);
}

static void note_slots(EntryNames *names, ggrt_value value) {
    const char *text = ggrt_text(value, NULL);
    if (text && text[0] == '[' && ends_with(text, "]"))
        note_entry_name(names, arena_text(names->arena, text + 1, strlen(text) - 2));
    for (uint32_t i = 0; value.kind >= GGRT_LIST && i < value.as.object->length; i++)
        note_slots(names, ggrt_member_at(value, i));
}

/* Such as "title_" and "plain_title_". */
static EntryNames prefixes_of(const EntryNames *names) {
    EntryNames prefixes = {.arena = names->arena};
    VEC_EACH (name, names->list)
        for (const char *gap = *name; (gap = strchr(gap, '_'));)
            note_entry_name(&prefixes, arena_text(names->arena, *name, (size_t)(++gap - *name)));
    return prefixes;
}

/* An entry may be a prefix and a type. Notes those that this one is, or may be meant for. */
static void note_typed_entries(const Linter *linter, EntryNames *names, const EntryNames *prefixes,
                               const char *entry) {
    Arena *arena = linter->arena;
    for (const char *type = entry; (type = strchr(type, '_'));) {
        const char *prefix = arena_text(arena, entry, (size_t)(++type - entry));
        if (table_find_name(&prefixes->known, prefix)) {
            const char *meant = is_written(linter->written, TAG, type)
                                    ? type
                                    : nearest_written(linter->written, TAG, type);
            if (meant) note_entry_name(names, arena_format(arena, "%s%s", prefix, meant));
        } else if (is_written(linter->written, TAG, type)) {
            VEC_EACH (known, prefixes->list)
                note_entry_name(names, arena_format(arena, "%s%s", *known, type));
        }
    }
}

static void check_prose(ProseWalk *found, const Rule *rule, const Expr *call) {
    Linter *linter = &found->linter;
    const ggrt_value *prose = &call->operands.items[PROSE_OPERAND]->value;
    Arena *arena = linter->arena;
    EntryNames names = {.arena = arena};
    note_library(&names, call->operands.items[LIBRARY_OPERAND]);
    const EntryNames prefixes = prefixes_of(&names);
    VEC_EACH (constant, found->constants) note_slots(&names, (*constant)->value);
    for (size_t i = 0; ggrt_value_key(prose, i); i++)
        note_typed_entries(linter, &names, &prefixes, ggrt_value_key(prose, i));
    const Slips slips = find_misspelt_entries(&names, prose);
    if (!slips.count) return;
    Strings typed = {0}, meant = {0};
    VEC_EACH (slip, slips) {
        VEC_PUSH(arena, typed, arena_format(arena, "`%s`", slip->typed));
        VEC_PUSH(arena, meant, arena_format(arena, "`%s`", slip->best));
    }
    Diagnostic *warning =
        WARN(linter, "unused", rule->origin, "nothing uses the %s %s",
             slips.count > 1 ? "entries" : "entry", list_in_words(arena, typed, "and"));
    add_help(linter->warnings, warning, "did you mean %s?", list_in_words(arena, meant, "and"));
}

void lint_prose(Linter *linter) {
    ProseWalk found = {.linter = *linter};
    walk_grammar((Walk){.linter = &found.linter, .expr = gather});
    for (size_t i = 0; i < found.calls.count; i++)
        check_prose(&found, found.rules.items[i], found.calls.items[i]);
}
