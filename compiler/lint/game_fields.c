/* Fields that the solver and stories would read, were they not misspelt or misplaced. A door whose
 * condition is ignored stands open, and every check of the level then passes. */
#include <ctype.h>

#include "base/text.h"
#include "lint/linter.h"

/* Plain words such as `sets` are left out: one slip makes another word of them. */
static const char *const LABEL_FIELDS[] = {"prereq",        "pairId",    "edgeId",
                                           "nodeId",        "oneTime",   "playerDamage",
                                           "monsterDamage", "healValue", NULL};
static const char *const CONDITIONS[] = {"pairId",   "flag", "traversed", "visited",
                                         "evidence", "not",  NULL};

typedef struct Site {
    Linter *linter;
    bool is_edge, is_in_prereq;
} Site;

static const char *bare_letters(Arena *arena, const char *name) {
    char *letters = arena_text(arena, name, strlen(name)), *end = letters;
    for (; *name; name++)
        if (*name != '_') *end++ = (char)tolower((unsigned char)*name);
    *end = 0;
    return letters;
}

/* The name that `typed` is, or was meant to be; or NULL. */
static const char *name_meant(Arena *arena, const char *typed, const char *const *names) {
    const char *letters = bare_letters(arena, typed);
    for (; *names; names++) {
        const char *own = bare_letters(arena, *names);
        if (same_text(letters, own) || is_slip_for(letters, own)) return *names;
    }
    return NULL;
}

static void check_record(Site site, const Expr *record);

static void check_field(Site site, const Expr *record, const char *name, const Expr *value,
                        bool is_alone) {
    Linter *linter = site.linter;
    const char *meant =
        name_meant(linter->arena, name, site.is_in_prereq ? CONDITIONS : LABEL_FIELDS);
    if (!meant && !(site.is_in_prereq && is_alone)) return;
    const Span word = find_word(record->span, name, "{, \n\t");
    const Span span = word.source ? word : record->span;
    if (!meant || !same_text(name, meant)) {
        Diagnostic *warning = WARN(linter, "ignored", span,
                                   site.is_in_prereq ? "`%s` is no condition, so it shuts nothing"
                                                     : "the solver and stories ignore `%s`",
                                   name);
        if (meant)
            add_help(linter->warnings, warning, "did you mean `%s`?", meant);
        else
            add_help(
                linter->warnings, warning,
                "a `prereq` has `pairId`, `flag`, `traversed`, `visited`, `evidence` or `not`");
    } else if (is_among(name,
                        site.is_edge ? "healValue" : "prereq oneTime playerDamage monsterDamage")) {
        WARN(linter, "ignored", span, "`%s` has its effect on %s", name,
             site.is_edge ? "a node, not on an edge" : "an edge, not on a node");
    } else if (is_among(name, "prereq not")) {
        site.is_in_prereq = true;
        check_record(site, value);
    }
}

static void check_record(Site site, const Expr *record) {
    if (!is_authors(record->span)) return;
    if (record->kind == EXPR_CONSTANT && record->value.kind == GGRT_RECORD) {
        const ggrt_object *object = record->value.as.object;
        for (uint32_t i = 0; i < object->length; i++) {
            const ggrt_field *field = &ggrt_fields(object)[i];
            const Expr value = {.kind = EXPR_CONSTANT, .span = record->span, .value = field->value};
            check_field(site, record, ggrt_bytes(field->key), &value, object->length == 1);
        }
    }
    for (size_t i = 0; i < record->operands.count; i++) {
        const Expr *operand = record->operands.items[i];
        const bool is_record = record->kind == EXPR_RECORD;
        if (is_record && record->keys.items[i])
            check_field(site, record, ggrt_bytes(record->keys.items[i]), operand,
                        record->operands.count == 1);
        else if (is_record || (i && (record->kind == EXPR_CONDITIONAL || record->kind == EXPR_LET)))
            check_record(site, operand);
    }
}

static void check_labels(Linter *linter, const Rule *rule) {
    VEC_EACH (label, rule->labels)
        check_record((Site){.linter = linter, .is_edge = label->element->is_edge}, label->value);
}

void lint_game_fields(Linter *linter) {
    /* In a graph that is no level, these names are the author's own. */
    if (!is_written(linter->written, "type", "win")) return;
    if (linter->grammar->start) check_labels(linter, linter->grammar->start);
    VEC_EACH (stage, linter->grammar->stages)
        VEC_EACH (rule, (*stage)->rules) check_labels(linter, *rule);
}
