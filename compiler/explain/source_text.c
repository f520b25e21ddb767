#include "explain/source_text.h"

#include <ctype.h>

#include "core/value/json.h"
#include "plan/knowledge.h"

enum { LONGEST_VALUE = 400, LONGEST_TEXT = 2000 };

#define FORMAT(...) arena_format(arena, __VA_ARGS__)

static const char *add_item(Arena *arena, const char *list, const char *item) {
    if (!list) return item;
    if (strlen(list) < LONGEST_TEXT) return FORMAT("%s, %s", list, item);
    return list[strlen(list) - 1] == '.' ? list : FORMAT("%s, ...", list);
}

static const char *json_text(Arena *arena, ggrt_value value) {
    char text[LONGEST_VALUE];
    return arena_text(arena, text, ggrt_describe(value, text, sizeof text));
}

static bool is_word(const ggrt_object *string) {
    const char *bytes = ggrt_bytes(string);
    for (uint32_t i = 0; i < string->length; i++)
        if (!isascii(bytes[i]) || (!isalnum(bytes[i]) && bytes[i] != '_')) return false;
    return string->length && !isdigit(bytes[0]);
}

static const char *key_text(Arena *arena, const ggrt_object *key) {
    return is_word(key) ? ggrt_bytes(key) : json_text(arena, ggrt_object_value(GGRT_STRING, key));
}

/* A record, as its fields are met. */
typedef struct RecordText {
    const char *tag, *fields;
} RecordText;

/* `value` is the field's, if that is known. */
static void add_field(Arena *arena, RecordText *record, const ggrt_object *key, ggrt_value value,
                      const char *text) {
    if (key && !strcmp(ggrt_bytes(key), "type") && value.kind == GGRT_STRING &&
        is_word(value.as.object))
        record->tag = ggrt_bytes(value.as.object);
    else
        record->fields =
            add_item(arena, record->fields,
                     key ? FORMAT("%s: %s", key_text(arena, key), text) : FORMAT("...%s", text));
}

static const char *record_text(Arena *arena, RecordText record) {
    if (record.tag && !record.fields) return FORMAT("#%s", record.tag);
    return FORMAT("%s%s{%s}", record.tag ? "#" : "", record.tag ? record.tag : "",
                  record.fields ? record.fields : "");
}

const char *value_text(Arena *arena, ggrt_value value) {
    if (value.kind != GGRT_RECORD || value.as.object->written > 16 * LONGEST_VALUE)
        return json_text(arena, value);
    RecordText record = {0};
    for (uint32_t i = 0; i < value.as.object->length; i++) {
        const ggrt_field *field = &ggrt_fields(value.as.object)[i];
        add_field(arena, &record, field->key, field->value, value_text(arena, field->value));
    }
    return record_text(arena, record);
}

static bool is_loose(const Expr *expr);

static const char *query_operand(Arena *arena, const Query *whole, size_t index) {
    const Query *part = whole->parts.items[index];
    const bool loose = !part->name && part->kind >= QUERY_AND && part->kind != whole->kind;
    return FORMAT(loose ? "(%s)" : "%s", query_text(arena, part));
}

const char *query_text(Arena *arena, const Query *query) {
    RecordText record = {0};
    const char *items = NULL;
    switch (query->kind) {
    case QUERY_SOME: return "_";
    case QUERY_EQUAL: return value_text(arena, query->value);
    case QUERY_LIKE:
        return FORMAT(is_loose(query->expr) ? "(%s)" : "%s", expr_text(arena, query->expr));
    case QUERY_REGEX: return FORMAT("re\"%s\"", query->regex->text);
    case QUERY_TEST: return FORMAT("test(%s)", expr_text(arena, query->expr));
    case QUERY_FIND: return FORMAT("find %s", query_operand(arena, query, 0));
    case QUERY_NOT: return FORMAT("!%s", query_operand(arena, query, 0));
    case QUERY_AND:
    case QUERY_OR:
        return FORMAT("%s %s %s", query_operand(arena, query, 0),
                      query->kind == QUERY_AND ? "&" : "|", query_operand(arena, query, 1));
    case QUERY_LIST:
        VEC_EACH (part, query->parts) items = add_item(arena, items, query_text(arena, *part));
        return FORMAT("[%s]", items ? items : "");
    case QUERY_RECORD: break;
    }
    for (size_t i = 0; i < query->parts.count; i++) {
        const Query *part = query->parts.items[i];
        add_field(arena, &record, query->keys.items[i], part->value, query_text(arena, part));
    }
    return FORMAT("%s%s", query->exact ? "exact " : "", record_text(arena, record));
}

static size_t position_among(const Elements *elements, const Element *element) {
    size_t position = 0;
    while (position < elements->count && elements->items[position] != element) position++;
    return position;
}

const char *element_text(Arena *arena, const Pattern *pattern, const Element *element) {
    if (element->name) return element->name;
    return FORMAT(element->is_edge ? "_e%zu" : "_%zu",
                  position_among(element->is_edge ? &pattern->edges : &pattern->nodes, element) +
                      1);
}

static const char *rule_element_text(Arena *arena, const Rule *rule, const Element *element) {
    if (!element->is_new || element->name) return element_text(arena, &rule->left, element);
    return FORMAT("_new%zu", position_among(&rule->new_nodes, element) + 1);
}

static const char *edge_item(Arena *arena, const char *from, const char *name, const char *label,
                             const char *to) {
    if (!name && !label) return FORMAT("%s -> %s", from, to);
    return FORMAT("%s -[%s%s%s]-> %s", from, name ? name : "", name && label ? ": " : "",
                  label ? label : "", to);
}

static bool has_edge(const Elements *edges, const Element *node) {
    VEC_EACH (edge, *edges)
        if (!(*edge)->deleted || (*edge)->is_new)
            if ((*edge)->from == node || (*edge)->to == node) return true;
    return false;
}

static size_t ends_at(const Pattern *pattern, const Element *node) {
    size_t ends = 0;
    VEC_EACH (edge, pattern->edges) ends += (size_t)((*edge)->from == node) + ((*edge)->to == node);
    return ends;
}

/* A search has no right side, so a node that it mentions once needs no name. */
static bool is_anonymous(const Pattern *pattern, const Rule *rule, const Element *node) {
    return !rule && !node->name && ends_at(pattern, node) <= 1;
}

static const char *node_item(Arena *arena, const Pattern *pattern, const Rule *rule,
                             const Element *node) {
    if (!is_anonymous(pattern, rule, node)) return element_text(arena, pattern, node);
    if (!node->query) return "_";
    const char *query = query_text(arena, node->query);
    return *query == '#' && node->query->kind == QUERY_RECORD ? query : FORMAT("(%s)", query);
}

/* `rule` is NULL for a search. */
static Strings pattern_items(Arena *arena, const Pattern *pattern, const Rule *rule) {
    Strings items = {0};
    VEC_EACH (each, pattern->nodes) {
        const Element *node = *each;
        const char *name = node_item(arena, pattern, rule, node);
        if (node->query && !is_anonymous(pattern, rule, node))
            VEC_PUSH(arena, items, FORMAT("(%s: %s)", name, query_text(arena, node->query)));
        else if (!ends_at(pattern, node))
            VEC_PUSH(arena, items, name);
    }
    VEC_EACH (each, pattern->edges) {
        const Element *edge = *each;
        VEC_PUSH(arena, items,
                 edge_item(arena, node_item(arena, pattern, rule, edge->from),
                           rule ? element_text(arena, pattern, edge) : edge->name,
                           edge->query ? query_text(arena, edge->query) : NULL,
                           node_item(arena, pattern, rule, edge->to)));
    }
    return items;
}

Strings left_side_text(Arena *arena, const Rule *rule) {
    return pattern_items(arena, &rule->left, rule);
}

static const char *new_label_text(Arena *arena, const Rule *rule, const Element *element) {
    const Labelling *labelling = labelling_of(rule, element);
    return labelling ? expr_text(arena, labelling->value) : NULL;
}

static void add_right_node(Arena *arena, const Rule *rule, const Element *node, Strings *items) {
    const char *name = rule_element_text(arena, rule, node),
               *label = new_label_text(arena, rule, node);
    if (label)
        VEC_PUSH(arena, *items, FORMAT("(%s: %s)", name, label));
    else if (!node->deleted && !has_edge(&rule->left.edges, node) &&
             !has_edge(&rule->new_edges, node))
        VEC_PUSH(arena, *items, name);
    for (int is_head = 1; is_head >= 0; is_head--) {
        const Element *heir = is_head ? node->head : node->tail;
        if (heir)
            VEC_PUSH(arena, *items,
                     FORMAT("%s(%s%s) = %s", is_head ? "head" : "tail", name,
                            replaces(rule, node, is_head) ? ", replace: true" : "",
                            rule_element_text(arena, rule, heir)));
    }
}

static void add_right_edge(Arena *arena, const Rule *rule, const Element *edge, Strings *items) {
    if (edge->deleted) return;
    VEC_PUSH(arena, *items,
             edge_item(arena, rule_element_text(arena, rule, edge->from),
                       edge->is_new ? NULL : rule_element_text(arena, rule, edge),
                       new_label_text(arena, rule, edge),
                       rule_element_text(arena, rule, edge->to)));
}

Strings right_side_text(Arena *arena, const Rule *rule) {
    Strings items = {0};
    VEC_EACH (node, rule->left.nodes) add_right_node(arena, rule, *node, &items);
    VEC_EACH (node, rule->new_nodes) add_right_node(arena, rule, *node, &items);
    VEC_EACH (edge, rule->left.edges) add_right_edge(arena, rule, *edge, &items);
    VEC_EACH (edge, rule->new_edges) add_right_edge(arena, rule, *edge, &items);
    return items;
}

/* The operator's spelling, if the expression is written with one between two operands. */
static const char *infix_of(const Expr *expr) {
    switch (expr->kind) {
    case EXPR_EQUAL: return "==";
    case EXPR_AND: return "&&";
    case EXPR_OR: return "||";
    case EXPR_COALESCE: return "??";
    case EXPR_BUILTIN:
        return expr->builtin <= BUILTIN_RANGE && expr->builtin != BUILTIN_NEGATE
                   ? builtins[expr->builtin].spelling
                   : NULL;
    default: return NULL;
    }
}

static bool is_unequal(const Expr *expr) {
    return expr->kind == EXPR_NOT && expr->operands.items[0]->kind == EXPR_EQUAL;
}

static bool is_loose(const Expr *expr) {
    return infix_of(expr) || is_unequal(expr) || expr->kind == EXPR_CONDITIONAL;
}

static bool compares(const Expr *expr) {
    return is_unequal(expr) || expr->kind == EXPR_EQUAL ||
           (expr->kind == EXPR_BUILTIN && builtins[expr->builtin].result == RESULT_BOOL);
}

static const char *operand_text(Arena *arena, const Expr *whole, size_t index) {
    const Expr *part = whole->operands.items[index];
    const bool joins = whole->kind == EXPR_AND || whole->kind == EXPR_OR;
    const bool is_plainly_tighter =
        joins ? compares(part) || part->kind == whole->kind
              : compares(whole) && part->kind == EXPR_BUILTIN && part->builtin <= BUILTIN_MODULO;
    return FORMAT(is_loose(part) && !is_plainly_tighter ? "(%s)" : "%s", expr_text(arena, part));
}

static const char *operands_text(Arena *arena, const Expr *expr) {
    const char *list = NULL;
    const bool is_path = expr->kind == EXPR_DISTANCE || expr->kind == EXPR_REACHABLE;
    for (size_t i = 0; i < expr->elements.count; i++) {
        const char *name = expr->elements.items[i]->name;
        list = add_item(arena, list,
                        FORMAT("%s%s", is_path && i == 2 ? "without: " : "", name ? name : "_"));
    }
    VEC_EACH (operand, expr->operands) list = add_item(arena, list, expr_text(arena, *operand));
    if (expr->query)
        list = add_item(arena, list,
                        FORMAT("%s%s", expr->kind == EXPR_MATCHES ? "" : "via: ",
                               query_text(arena, expr->query)));
    return list ? list : "";
}

static const char *search_text(Arena *arena, const Expr *expr) {
    const char *text = NULL;
    const Strings items = pattern_items(arena, expr->pattern, NULL);
    VEC_EACH (item, items) text = add_item(arena, text, *item);
    VEC_EACH (where, expr->pattern->wheres)
        text = FORMAT("%s where %s", text, expr_text(arena, *where));
    if (expr->kind == EXPR_COLLECT)
        return FORMAT("collect(%s for %s)", operands_text(arena, expr), text);
    return FORMAT("%s(%s)", expr->kind == EXPR_COUNT ? "count" : "exists", text);
}

static const char *template_text(Arena *arena, const Expr *expr) {
    const char *text = "";
    VEC_EACH (each, expr->operands) {
        const char *piece = expr_text(arena, *each);
        text = (*each)->kind == EXPR_CONSTANT && (*each)->value.kind == GGRT_STRING
                   ? FORMAT("%s%.*s", text, (int)strlen(piece) - 2, piece + 1)
                   : FORMAT("%s${%s}", text, piece);
        if (strlen(text) > LONGEST_TEXT) break;
    }
    return FORMAT("\"%s\"", text);
}

static const char *record_expr_text(Arena *arena, const Expr *expr) {
    RecordText record = {0};
    for (size_t i = 0; i < expr->operands.count; i++) {
        const Expr *field = expr->operands.items[i];
        /* A tag wins over a spread, and so would misstate one that comes after it. */
        bool is_last_word = field->kind == EXPR_CONSTANT;
        for (size_t later = i + 1; later < expr->keys.count; later++)
            is_last_word &= expr->keys.items[later] != NULL;
        add_field(arena, &record, expr->keys.items[i], is_last_word ? field->value : ggrt_none(),
                  expr_text(arena, field));
    }
    return record_text(arena, record);
}

static const char *function_name(const Expr *expr) {
    static const char *const names[] = {[EXPR_ID] = "id",
                                        [EXPR_KEYED] = "keyed",
                                        [EXPR_MATCHES] = "matches",
                                        [EXPR_NEIGHBORS] = "neighbors",
                                        [EXPR_DISTANCE] = "distance",
                                        [EXPR_REACHABLE] = "reachable",
                                        [EXPR_ACYCLIC] = "acyclic",
                                        [EXPR_COMPONENTS] = "components",
                                        [EXPR_CYCLE_RANK] = "cycle_rank"};
    static const char *const actions[] = {[TEXT_FILL] = "fill", "save", "forget"};
    switch (expr->kind) {
    case EXPR_BUILTIN: return builtins[expr->builtin].spelling;
    case EXPR_EXTERN: return expr->host->name;
    case EXPR_NATIVE: return expr->native->spelling;
    case EXPR_TEXT:
        return expr->text->action == TEXT_SAY ? expr->text->symbol->name
                                              : actions[expr->text->action];
    default: return names[expr->kind];
    }
}

static const char *compound_text(Arena *arena, const Expr *expr) {
    Expr *const *operands = expr->operands.items;
    const char *infix = is_unequal(expr) ? "!=" : infix_of(expr);
    const Expr *pair = is_unequal(expr) ? operands[0] : expr;
    if (infix)
        return FORMAT("%s %s %s", operand_text(arena, pair, 0), infix,
                      operand_text(arena, pair, 1));
    if (expr->kind == EXPR_NOT || (expr->kind == EXPR_BUILTIN && expr->builtin == BUILTIN_NEGATE))
        return FORMAT("%s%s", expr->kind == EXPR_NOT ? "!" : "-", operand_text(arena, expr, 0));
    if (expr->kind == EXPR_BUILTIN && expr->builtin == BUILTIN_SUBSCRIPT)
        return FORMAT("%s[%s]", operand_text(arena, expr, 0), expr_text(arena, operands[1]));
    if (expr->kind == EXPR_BUILTIN && expr->builtin == BUILTIN_WITH_FIELD)
        return FORMAT("{...%s, %s: %s}", expr_text(arena, operands[0]),
                      expr_text(arena, operands[1]), expr_text(arena, operands[2]));
    return FORMAT("%s(%s)", function_name(expr), operands_text(arena, expr));
}

const char *expr_text(Arena *arena, const Expr *expr) {
    Expr *const *operands = expr->operands.items;
    switch (expr->kind) {
    case EXPR_CONSTANT: return value_text(arena, expr->value);
    case EXPR_PARAM: return expr->param->name;
    case EXPR_VAR: return expr->var->name;
    case EXPR_LOCAL: return expr->local->name;
    case EXPR_LABEL:
    case EXPR_SLOT: return operands_text(arena, expr);
    case EXPR_ITER: return "iter";
    case EXPR_FIRED: return FORMAT("fired(%s)", expr->firings->name);
    case EXPR_FIELD:
        return FORMAT(is_word(expr->value.as.object) ? "%s.%s" : "%s[%s]",
                      operand_text(arena, expr, 0), key_text(arena, expr->value.as.object));
    case EXPR_CONDITIONAL:
        return FORMAT("%s ? %s : %s", expr_text(arena, operands[0]), expr_text(arena, operands[1]),
                      expr_text(arena, operands[2]));
    case EXPR_LIST: return FORMAT("[%s]", operands_text(arena, expr));
    case EXPR_RECORD: return record_expr_text(arena, expr);
    case EXPR_TEMPLATE: return template_text(arena, expr);
    case EXPR_LET:
        return FORMAT("(%s let %s = %s)", expr_text(arena, operands[1]), expr->local->name,
                      expr_text(arena, operands[0]));
    case EXPR_MAP:
        return FORMAT("collect(%s for %s in %s%s%s)", expr_text(arena, operands[1]),
                      expr->local->name, expr_text(arena, operands[0]),
                      expr->operands.count > 2 ? " where " : "",
                      expr->operands.count > 2 ? expr_text(arena, operands[2]) : "");
    case EXPR_FOLD:
        return FORMAT("fold(%s for %s in %s from %s = %s)", expr_text(arena, operands[2]),
                      expr->local->name, expr_text(arena, operands[0]), expr->total->name,
                      expr_text(arena, operands[1]));
    default: return expr->pattern ? search_text(arena, expr) : compound_text(arena, expr);
    }
}

const char *place_text(Arena *arena, Span span) {
    return FORMAT("%s:%u", span.source->path, span_line(span));
}
