/* One rule: what survives it, its clauses, and its lines. */
#include "import/graphgram/chains.h"
#include "import/graphgram/translator.h"

/* The right side begins on the line of a left side that is shorter than this. */
enum { SHORT_LEFT_SIDE = 12 };

typedef struct Draft {
    Spelled *spelled; /* by the index of the Part */
    Strings left, right, clauses;
    Table used; /* the names that labels and clauses read */
} Draft;

static Matched *matched_of(const Translator *t, const Part *part) {
    return &t->matched[part->index];
}

const char *count_text(Translator *t, const Script *number) {
    const double most = 9007199254740992.0;
    const double count = number->number < 0 ? 0 : number->number > most ? most : number->number;
    const unsigned long long whole = (unsigned long long)count;
    return arena_format(t->arena, "%llu", whole + ((double)whole < count));
}

static void name_left_parts(Translator *t, Parts parts) {
    VEC_EACH (part, parts) {
        Matched *matched = matched_of(t, *part);
        matched->part = *part;
        if ((*part)->id) matched->name = name_in_rule(t, (*part)->id);
    }
}

static void read_left_labels(Translator *t, Parts parts) {
    VEC_EACH (part, parts) {
        Matched *matched = matched_of(t, *part);
        const char *name = matched->name ? matched->name : "_";
        if ((*part)->label) matched->query = read_label_query(t, (*part)->label, name);
        const unsigned *known = table_find_name(&t->known_kinds, name);
        Phrase *label = phrase(t, known ? *known : MAY_BE_ANYTHING, GRIP_ATOM, "%s", name);
        label->owner = matched;
        label->is_owners_label = true;
        matched->label = label;
    }
}

PRINTF_LIKE(3) static void add_clause(Translator *t, Draft *draft, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *clause = arena_vformat(t->arena, format, arguments);
    va_end(arguments);
    note_names_in(t->arena, &draft->used, clause);
    VEC_PUSH(t->arena, draft->clauses, clause);
}

static bool are_joined(const Side *side, const Part *one, const Part *other) {
    return edge_between(side, one, other) || edge_between(side, other, one);
}

/* What `strict` and `induced` ask. */
static void add_shape_clauses(Translator *t, Draft *draft) {
    const Side *left = &t->rule->left;
    const Phrase *strict = NULL;
    Strings absent = {0};
    VEC_EACH (node, left->nodes) {
        const char *name = matched_of(t, *node)->name;
        size_t neighbours = 0;
        VEC_EACH (other, left->nodes) {
            neighbours += are_joined(left, *node, *other);
            if (t->rule->induced && !edge_between(left, *node, *other))
                VEC_PUSH(
                    t->arena, absent,
                    arena_format(t->arena, "!exists(%s -> %s)", name, matched_of(t, *other)->name));
        }
        if ((*node)->strict)
            strict = conjunction(t, strict,
                                 phrase(t, MAY_BE_BOOLEAN, GRIP_COMPARISON, "neighbors(%s) == %zu",
                                        name, neighbours));
    }
    if (strict) add_clause(t, draft, "where %s", strict->text);
    if (absent.count) add_clause(t, draft, "where %s", join_strings(t->arena, absent, " && "));
}

static void add_weight(Translator *t, Draft *draft, const Script *json) {
    const Phrase *weight =
        json->kind == SCRIPT_STRING ? translate_code(t, json, false) : scalar_phrase(t, json);
    if (weight->literal && *weight->literal == '-')
        import_error(t->importer, json->span, "a weight cannot be negative");
    if (!(weight->kinds & (MAY_BE_NUMBER | MAY_BE_BOOLEAN)))
        import_error(t->importer, json->span, "the weight `%s` is not a number", json->text);
    if (weight->kinds != MAY_BE_NUMBER) weight = js_number(t, weight);
    if (!same_text(weight->text, "1")) add_clause(t, draft, "weight %s", weight->text);
}

static void add_clauses(Translator *t, Draft *draft, const char *group) {
    const Production *rule = t->rule;
    add_shape_clauses(t, draft);
    if (rule->condition)
        add_clause(t, draft, "where %s",
                   js_boolean(t, translate_code(t, rule->condition, true))->text);
    if (rule->weight) add_weight(t, draft, rule->weight);
    Strings counts = {0};
    if (rule->limit)
        VEC_PUSH(t->arena, counts, arena_format(t->arena, "limit %s", count_text(t, rule->limit)));
    if (group)
        VEC_PUSH(t->arena, counts, arena_format(t->arena, "group %s", gg_title(t->arena, group)));
    if (rule->delay && rule->delay->number > 0)
        VEC_PUSH(t->arena, counts, arena_format(t->arena, "delay %s", count_text(t, rule->delay)));
    if (counts.count) VEC_PUSH(t->arena, draft->clauses, join_strings(t->arena, counts, " "));
}

static void keep(Translator *t, const Part *old, const Part *made) {
    matched_of(t, made)->origin = old;
    matched_of(t, made)->name = matched_of(t, old)->name;
    matched_of(t, old)->survives = true;
}

/* Whether several nodes of the left give `node` the unmatched edges that enter them, or that leave.
 * Of two edges that thus come to have the same ends, graphgram keeps the one that it moves last. */
static bool merges_at(const Translator *t, const Part *node, bool is_head) {
    size_t givers = 0;
    VEC_EACH (old, t->rule->left.nodes) givers += (is_head ? (*old)->head : (*old)->tail) == node;
    return givers > 1;
}

/* A node that takes all the edges of just one other is that one with a new label. */
static void keep_nodes(Translator *t) {
    VEC_EACH (node, t->rule->left.nodes) {
        const Part *heir = (*node)->head;
        if (heir && heir == (*node)->tail && !merges_at(t, heir, true) &&
            !merges_at(t, heir, false))
            keep(t, *node, heir);
    }
}

static void keep_edges(Translator *t, const Side *right) {
    VEC_EACH (edge, right->edges) {
        const Part *from = (*edge)->from, *to = (*edge)->to;
        const Part *old =
            edge_between(&t->rule->left, matched_of(t, from)->origin, matched_of(t, to)->origin);
        if (old && old->id) keep(t, old, *edge);
    }
}

/* Of two edges with the same ends, graphgram keeps the later. */
static Side without_overwritten_edges(Translator *t) {
    Side right = {.nodes = t->rule->right.nodes};
    VEC_EACH (edge, t->rule->right.edges) {
        const Part *earlier = edge_between(&right, (*edge)->from, (*edge)->to);
        VEC_EACH (kept, right.edges)
            if (*kept == earlier) *kept = *edge;
        if (!earlier) VEC_PUSH(t->arena, right.edges, *edge);
    }
    return right;
}

static void spell_made(Translator *t, Draft *draft, const Part *part) {
    const Matched *made = matched_of(t, part);
    const Phrase *label = made->label;
    Spelled *spelled = &draft->spelled[part->index];
    spelled->name = made->name;
    if (!made->name && !part->from && part->has_own_id) spelled->name = name_in_rule(t, part->id);
    const char *unwritten = made->name ? made->name : "none"; /* only a survivor has a name yet */
    if (same_text(label->text, unwritten)) return;
    const Entries entries = label->entries;
    spelled->is_update = made->origin && label->kinds == MAY_BE_RECORD && entries.count > 1 &&
                         !entries.items[0].key &&
                         same_text(entries.items[0].value->text, unwritten);
    if (spelled->is_update)
        label = record_phrase(t, (Entries){entries.items + 1, entries.count - 1, 0});
    spelled->label = label->text;
    note_names_in(t->arena, &draft->used, label->text);
}

/* Whether `...` can stand for some edges. If so, marks all that it stands for. */
static bool leave_out_unchanged(Translator *t, Draft *draft, const Side *right) {
    bool saves_an_edge = false;
    VEC_EACH (edge, right->edges)
        saves_an_edge |= matched_of(t, *edge)->origin && !draft->spelled[(*edge)->index].label;
    const Parts olds[] = {t->rule->left.nodes, t->rule->left.edges},
                news[] = {right->nodes, right->edges};
    for (size_t i = 0; i < 2; i++)
        VEC_EACH (old, olds[i])
            if (!saves_an_edge || !matched_of(t, *old)->survives) return false;
    for (size_t i = 0; i < 2; i++)
        VEC_EACH (part, news[i]) {
            const Part *origin = matched_of(t, *part)->origin;
            if (!origin || draft->spelled[(*part)->index].label) continue;
            draft->spelled[(*part)->index].is_left_out = true;
            draft->spelled[origin->index].is_left_out = true;
        }
    return true;
}

/* Whether the rule can be written like `"A" => "B" -> "C"`, with no `head` and `tail`. */
static bool grows_in_place(const Translator *t, const Draft *draft, Links right) {
    const Side *left = &t->rule->left;
    const Part *node = left->nodes.items[0];
    const Matched *matched = matched_of(t, node);
    if (left->nodes.count > 1 || left->edges.count || node->has_own_id ||
        table_find_name(&draft->used, matched->name) || node->head != right.items[0].node ||
        node->tail != right.items[right.count - 1].node)
        return false;
    const Spelled *heir = &draft->spelled[node->head->index];
    return !matched->survives || (heir->label && !heir->is_update && heir->mentions == 1);
}

/* A node that graphgram knew by its position is named after its label, if it needs a name. */
static void name_made_node(Translator *t, Draft *draft, const Part *node) {
    const Phrase *label = matched_of(t, node)->label;
    if (label->kinds == MAY_BE_RECORD) label = js_property(t, label, string_phrase(t, "type"));
    const bool is_apt = label->literal && strlen(label->literal) <= 20;
    if (!draft->spelled[node->index].name)
        draft->spelled[node->index].name = name_in_rule(t, is_apt ? label->literal : "n");
}

static Strings redirections(Translator *t, Draft *draft) {
    Strings items = {0};
    VEC_EACH (node, t->rule->left.nodes) {
        /* graphgram begins with the tail of a node that keeps its id, and the head of any other. */
        const bool keeps_id = (*node)->head && (*node)->head->origin == *node;
        for (size_t i = 0; i < 2 && !matched_of(t, *node)->survives; i++) {
            const bool is_head = i == keeps_id;
            const Part *heir = is_head ? (*node)->head : (*node)->tail;
            if (!heir) continue;
            name_made_node(t, draft, heir);
            VEC_PUSH(t->arena, items,
                     arena_format(t->arena, "%s(%s%s) = %s", is_head ? "head" : "tail",
                                  matched_of(t, *node)->name,
                                  merges_at(t, heir, is_head) ? ", replace: true" : "",
                                  draft->spelled[heir->index].name));
        }
    }
    return items;
}

/* Returns whether the left's node needs no name. */
static bool spell_right(Translator *t, Draft *draft) {
    const Side right = without_overwritten_edges(t);
    keep_nodes(t);
    keep_edges(t, &right);
    VEC_EACH (node, right.nodes) spell_made(t, draft, *node);
    VEC_EACH (edge, right.edges) spell_made(t, draft, *edge);
    if (leave_out_unchanged(t, draft, &right)) VEC_PUSH(t->arena, draft->right, "...");

    const Links links = lay_chains(t->arena, &right, draft->spelled);
    const bool is_in_place = links.count && grows_in_place(t, draft, links);
    VEC_EACH (node, right.nodes) {
        if (is_in_place && matched_of(t, *node)->origin) draft->spelled[(*node)->index].name = NULL;
        if (draft->spelled[(*node)->index].mentions > 1) name_made_node(t, draft, *node);
    }
    const Strings moves = is_in_place ? (Strings){0} : redirections(t, draft);
    const Strings chains = spell_chains(t->arena, links, draft->spelled);
    VEC_EACH (chain, chains) VEC_PUSH(t->arena, draft->right, *chain);
    if (moves.count) VEC_PUSH(t->arena, draft->right, join_strings(t->arena, moves, ", "));
    return is_in_place;
}

static void spell_matched(Translator *t, Draft *draft, const Part *part, bool needs_name) {
    const Matched *matched = matched_of(t, part);
    draft->spelled[part->index] =
        (Spelled){.name = needs_name ? matched->name : NULL,
                  .label = matched->query ? label_query_text(t, matched->query) : NULL};
}

static void spell_left(Translator *t, Draft *draft, bool is_in_place) {
    const Side *left = &t->rule->left;
    VEC_EACH (node, left->nodes) spell_matched(t, draft, *node, !is_in_place);
    VEC_EACH (edge, left->edges) {
        const Matched *matched = matched_of(t, *edge);
        const bool is_written_again =
            matched->survives && !draft->spelled[(*edge)->index].is_left_out;
        spell_matched(t, draft, *edge,
                      is_written_again ||
                          (matched->name && table_find_name(&draft->used, matched->name)));
    }
    draft->left =
        spell_chains(t->arena, lay_chains(t->arena, left, draft->spelled), draft->spelled);
}

/* On one line if they fit, else on one each. */
static void write_items(Out *out, const char *lead, Strings items, const char *end) {
    Arena *arena = out->arena;
    const char *all = join_strings(arena, items, ", ");
    if (strlen(lead) + strlen(all) + strlen(end) <= LINE_WIDTH) items = (Strings){&all, 1, 0};
    for (size_t i = 0; i < items.count; i++) {
        write_wrapped(out, lead, NULL,
                      arena_format(arena, "%s%s", items.items[i], i + 1 < items.count ? "," : end));
        lead = arena_format(arena, "%*s", (int)strlen(lead), "");
    }
}

static void write_draft(Translator *t, Out *out, const char *indent, const Draft *draft) {
    Arena *arena = t->arena;
    const char *title =
        t->rule->name ? arena_format(arena, "rule %s:", gg_title(arena, t->rule->name)) : "";
    const char *line = arena_format(
        arena, "%s%s%s%s => %s%s%s;\n", indent, title, *title ? " " : "",
        join_strings(arena, draft->left, ", "), join_strings(arena, draft->right, ", "),
        draft->clauses.count ? " " : "", join_strings(arena, draft->clauses, " "));
    if (strlen(line) <= LINE_WIDTH + 1) {
        out_add(out, line);
        return;
    }
    const char *inner = arena_format(arena, "%s  ", indent);
    if (*title) out_format(out, "%s%s\n", indent, title);
    const char *left_lead = *title ? inner : indent, *end = draft->clauses.count ? "" : ";";
    const char *left = join_strings(arena, draft->left, ", ");
    if (strlen(left) < SHORT_LEFT_SIDE) {
        write_items(out, arena_format(arena, "%s%s => ", left_lead, left), draft->right, end);
    } else {
        write_items(out, left_lead, draft->left, "");
        write_items(out, arena_format(arena, "%s=> ", inner), draft->right, end);
    }
    for (size_t i = 0; i < draft->clauses.count; i++)
        write_wrapped(out, inner, NULL,
                      arena_format(arena, "%s%s", draft->clauses.items[i],
                                   i + 1 < draft->clauses.count ? "" : ";"));
}

void write_production(Translator *t, Out *out, const char *indent, const char *group) {
    const Side *left = &t->rule->left;
    Draft draft = {.spelled = ARENA_ARRAY(t->arena, Spelled, t->rule->part_count)};
    name_left_parts(t, left->nodes);
    name_left_parts(t, left->edges);
    read_left_labels(t, left->nodes);
    read_left_labels(t, left->edges);
    add_clauses(t, &draft, group);
    const Strings clauses = draft.clauses;
    translate_labels(t);
    if (t->importer->subject_failed) return;

    draft.clauses = (Strings){0};
    VEC_EACH (let, t->lets) add_clause(t, &draft, "%s", *let);
    VEC_EACH (clause, clauses) VEC_PUSH(t->arena, draft.clauses, *clause);
    spell_left(t, &draft, spell_right(t, &draft));
    write_draft(t, out, indent, &draft);
}
