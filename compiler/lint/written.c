#include "lint/written.h"

#include "base/text.h"
#include "meaning/roots.h"

/* No more than this many templates are tried on a string, or `let`s followed one from another. */
enum { MOST_TEMPLATES = 2000, MOST_LETS = 16 };

/* No field has these names, which are not UTF-8. */
const char WHOLE_LABEL[] = "\xff label", FIELD_NAMES[] = "\xff names";

/* The strings that one field may hold. */
typedef struct Stock {
    Table members;
    Strings strings;
    VEC(const Expr *) templates;
    bool is_open; /* to any string */
    bool borrows; /* strings that were stored elsewhere first */
} Stock;

struct Written {
    RootVisitor visitor;
    Arena *arena;
    const Grammar *grammar;
    Table stocks, visited;
    Stock everything;
    Stock any_field; /* what goes to a field whose name is computed */
    Stock no_field;  /* what is spread, or only held on the way */
    unsigned lets;   /* being followed */
};

static Stock *stock_for(Written *written, const char *field) {
    void **slot = table_name_slot(written->arena, &written->stocks, field);
    if (!*slot) *slot = ARENA_NEW(written->arena, Stock);
    return *slot;
}

static bool first_visit(Written *written, const void *part, Stock *stock) {
    const void *key[] = {part, stock};
    return table_add(written->arena, &written->visited, (const void *)key, sizeof key);
}

static void add_string(Written *written, Stock *stock, const char *text) {
    if (table_add_name(written->arena, &stock->members, text))
        VEC_PUSH(written->arena, stock->strings, text);
    if (stock != &written->everything) add_string(written, &written->everything, text);
}

static void open_stock(Written *written, Stock *stock) {
    stock->is_open = written->everything.is_open = true;
}

static Stock *add_field(Written *written, const ggrt_object *key) {
    add_string(written, stock_for(written, FIELD_NAMES), ggrt_bytes(key));
    return stock_for(written, ggrt_bytes(key));
}

static void note_value(Written *written, ggrt_value value, Stock *stock) {
    const bool is_list = value.kind == GGRT_LIST;
    if (value.kind == GGRT_STRING) add_string(written, stock, ggrt_bytes(value.as.object));
    if (value.kind < GGRT_LIST || !first_visit(written, value.as.object, is_list ? stock : NULL))
        return;
    const ggrt_object *object = value.as.object;
    for (uint32_t i = 0; i < object->length; i++)
        note_value(written, is_list ? ggrt_items(object)[i] : ggrt_fields(object)[i].value,
                   is_list ? stock : add_field(written, ggrt_fields(object)[i].key));
}

/* Whether a parameter with this default may be given records, with fields of the user's. */
static bool takes_records(ggrt_value initial) {
    if (initial.kind != GGRT_LIST) return initial.kind == GGRT_RECORD;
    return !initial.as.object->length || takes_records(ggrt_items(initial.as.object)[0]);
}

static bool makes_strings(const Expr *call) {
    switch (call->builtin) {
    case BUILTIN_ADD:
        VEC_EACH (each, call->operands) {
            const Expr *operand = *each;
            if (operand->kind == EXPR_CONSTANT) return operand->value.kind == GGRT_STRING;
            if (operand->kind == EXPR_LIST) return false;
        }
        return true;
    case BUILTIN_RANGE:
    case BUILTIN_EXTEND:
    case BUILTIN_MERGE:
    case BUILTIN_WITH_FIELD:
    case BUILTIN_SORT:
    case BUILTIN_REVERSE:
    case BUILTIN_UNIQUE: return false;
    default: return builtins[call->builtin].traits == TRAIT_BUILDS;
    }
}

static void note(Written *written, const Expr *expr, Stock *stock);

static void note_local(Written *written, const Local *local, Stock *stock) {
    static const char *const directions[] = {"e", "s", "w", "n"};
    const Grid *grid = written->grammar->grid;
    if (local->captured_from) {
        open_stock(written, stock);
    } else if (grid && local == grid->dir) {
        for (size_t i = 0; i < sizeof directions / sizeof *directions; i++)
            add_string(written, stock, directions[i]);
    } else if (!local->value || written->lets == MOST_LETS) {
        stock->borrows = true;
    } else if (first_visit(written, local, stock)) {
        written->lets++;
        note(written, local->value, stock);
        written->lets--;
    }
}

static void note_native(Written *written, const Native *native, Stock *stock) {
    /* What the narrator supplies to a label that lacks them. */
    static const char *const prose[] = {"text", "title", "name", "link"};
    if (!begins_with(native->spelling, "narrated_")) {
        open_stock(written, stock);
        return;
    }
    for (size_t i = 0; i < sizeof prose / sizeof *prose; i++) {
        add_string(written, stock_for(written, FIELD_NAMES), prose[i]);
        open_stock(written, stock_for(written, prose[i]));
    }
}

/* What the expression adds to that which its operands give. */
static void note_own(Written *written, const Expr *expr, Stock *stock) {
    switch (expr->kind) {
    case EXPR_CONSTANT: note_value(written, expr->value, stock); break;
    case EXPR_LOCAL: note_local(written, expr->local, stock); break;
    case EXPR_VAR: stock->borrows = true; break;
    case EXPR_LABEL: stock->borrows |= stock != stock_for(written, WHOLE_LABEL); break;
    case EXPR_FIELD:
        stock->borrows |= stock != stock_for(written, ggrt_bytes(expr->value.as.object));
        break;
    case EXPR_TEMPLATE:
        VEC_PUSH(written->arena, stock->templates, expr);
        VEC_PUSH(written->arena, written->everything.templates, expr);
        break;
    case EXPR_BUILTIN:
        stock->borrows |= expr->builtin == BUILTIN_SUBSCRIPT || expr->builtin == BUILTIN_WEIGHTED;
        if (makes_strings(expr)) open_stock(written, stock);
        break;
    case EXPR_TEXT: open_stock(written, stock); break;
    case EXPR_NATIVE: note_native(written, expr->native, stock); break;
    case EXPR_PARAM:
    case EXPR_EXTERN:
        if (expr->kind == EXPR_EXTERN || takes_records(expr->param->initial)) {
            open_stock(written, stock_for(written, FIELD_NAMES));
            open_stock(written, &written->any_field);
        } else if (ggrt_is_object(expr->param->initial)) {
            open_stock(written, stock);
        }
        break;
    default: break;
    }
}

/* Where an operand's value goes if the whole goes to `stock`; NULL if it is not stored. */
static Stock *destination_of(Written *written, const Expr *expr, size_t operand, Stock *stock) {
    switch (expr->kind) {
    case EXPR_RECORD:
        return expr->keys.items[operand] ? add_field(written, expr->keys.items[operand])
                                         : &written->no_field;
    case EXPR_FIELD: return &written->no_field;
    case EXPR_LET: return operand ? stock : &written->no_field;
    case EXPR_KEYED:
    case EXPR_CONDITIONAL: return operand ? stock : NULL;
    case EXPR_TEMPLATE:
    case EXPR_EQUAL:
    case EXPR_MATCHES: return NULL;
    case EXPR_BUILTIN:
        if (expr->builtin != BUILTIN_WITH_FIELD || !operand) return stock;
        return operand == 1 ? stock_for(written, FIELD_NAMES) : &written->any_field;
    default: return stock;
    }
}

static void note(Written *written, const Expr *expr, Stock *stock) {
    note_own(written, expr, stock);
    for (size_t i = 0; i < expr->operands.count; i++) {
        Stock *destination = destination_of(written, expr, i, stock);
        if (destination) note(written, expr->operands.items[i], destination);
    }
}

static void note_root(RootVisitor *visitor, const Expr *expr, bool is_stored) {
    Written *written = (Written *)visitor;
    const Grid *grid = written->grammar->grid;
    bool is_label = grid && (expr == grid->node || expr == grid->edge);
    if (visitor->rule)
        VEC_EACH (label, visitor->rule->labels) is_label |= label->value == expr;
    if (is_stored)
        note(written, expr, is_label ? stock_for(written, WHOLE_LABEL) : &written->no_field);
}

static void ignore_pattern(RootVisitor *visitor, const Pattern *pattern) {
    (void)visitor;
    (void)pattern;
}

Written *find_written(Arena *arena, const Grammar *grammar) {
    Written *written = ARENA_NEW(arena, Written);
    *written =
        (Written){.visitor = {note_root, ignore_pattern, NULL}, .arena = arena, .grammar = grammar};
    visit_roots(grammar, &written->visitor);
    VEC_EACH (symbol, grammar->symbols) {
        VEC_EACH (pile, (*symbol)->piles) {
            if (pile->list) note(written, pile->list, &written->no_field);
            VEC_EACH (wording, pile->wordings) note(written, *wording, &written->no_field);
        }
    }
    return written;
}

/* Whether the constant pieces of the template come in the text, in order and at its ends. */
static bool could_give(const Expr *template, const char *text) {
    bool anchored = true;
    VEC_EACH (each, template->operands) {
        const char *piece = (*each)->kind == EXPR_CONSTANT ? ggrt_text((*each)->value, NULL) : NULL;
        const char *found = piece ? strstr(text, piece) : text;
        if (!found || (anchored && found != text)) return false;
        text = found + (piece ? strlen(piece) : 0);
        anchored = piece != NULL;
    }
    return true;
}

static bool may_hold(const Written *written, const Stock *stock, const char *text) {
    if (!stock) return false;
    if (stock->borrows) stock = &written->everything;
    if (stock->is_open || stock->templates.count > MOST_TEMPLATES ||
        table_find_name(&stock->members, text))
        return true;
    VEC_EACH (template, stock->templates)
        if (could_give(*template, text)) return true;
    return false;
}

bool is_written(const Written *written, const char *field, const char *text) {
    const Stock *stock = table_find_name(&written->stocks, field);
    return stock && table_find_name(&stock->members, text);
}

bool may_be_written(const Written *written, const char *field, const char *text) {
    return may_hold(written, table_find_name(&written->stocks, field), text) ||
           (field != FIELD_NAMES && may_hold(written, &written->any_field, text));
}

const char *nearest_written(const Written *written, const char *field, const char *text) {
    const Stock *stock = table_find_name(&written->stocks, field);
    if (!stock) return NULL;
    ggrt_suggestion suggestion = ggrt_suggest_for(text);
    VEC_EACH (other, stock->strings) ggrt_suggest_consider(&suggestion, *other);
    if (stock->borrows)
        VEC_EACH (other, written->everything.strings) ggrt_suggest_consider(&suggestion, *other);
    return suggestion.best;
}
