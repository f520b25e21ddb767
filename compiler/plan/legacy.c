/* Which rules are sure to leave a site behind. From that a run can tell that a stage will never
 * end, without first spending its whole budget. */
#include "plan/planner.h"

/* The proof is given up beyond this many rules, or pairs of elements for one rule. */
enum { MOST_HEIRS = 32, MOST_PAIRS = 4096 };

/* A search for a site of `heir` among the elements that `rule` leaves. */
typedef struct Embedding {
    Analysis *analysis;
    const Rule *rule;
    Elements left; /* the edges, then the nodes, that it leaves */
    const RulePlan *heir;
    Elements images; /* of the first of the heir's slots */
    size_t pairs;
} Embedding;

static bool is_positive(const Expr *expr) {
    if (!expr) return true;
    if (expr->kind == EXPR_CONSTANT)
        return expr->value.kind == GGRT_NUMBER && expr->value.as.number > 0;
    if (expr->kind == EXPR_LET) return is_positive(expr->operands.items[1]);
    return expr->kind == EXPR_CONDITIONAL && is_positive(expr->operands.items[1]) &&
           is_positive(expr->operands.items[2]);
}

/* Whether the stage goes on for as long as the rule has a site. */
static bool is_relentless(const Stage *stage, const Rule *rule) {
    return !rule->limit && !rule->delay &&
           (stage->mode == STAGE_ORDERED ||
            (is_positive(rule->weight) && is_positive(rule->share)));
}

/* Edges come before nodes, so a node is held to the images of its edges. */
static bool can_stand_for(Embedding *embedding, const Element *image, const Element *slot) {
    if (image->is_edge != slot->is_edge || has_element(&embedding->images, image)) return false;
    for (size_t i = 0; i < embedding->images.count && !slot->is_edge; i++) {
        const Element *edge = embedding->heir->slots.items[i],
                      *edge_image = embedding->images.items[i];
        if ((edge->from == slot && edge_image->from != image) ||
            (edge->to == slot && edge_image->to != image))
            return false;
    }
    return judge(embedding->analysis, known_after(embedding->analysis, embedding->rule, image),
                 slot->query) == ALWAYS;
}

/* For a search of one edge at a node that the rule has just made: the most matches that it can
 * have. Otherwise -1. */
static int most_matches(const Embedding *embedding, const Pattern *search) {
    if (search->edges.count != 1 || search->nodes.count != 2) return -1;
    const Element *edge = search->edges.items[0], *image = NULL;
    const bool leaving = edge->from->outer;
    for (size_t i = 0; i < embedding->images.count; i++)
        if (embedding->heir->slots.items[i] == (leaving ? edge->from : edge->to)->outer)
            image = embedding->images.items[i];
    if (!image || !image->is_new || edge->from == edge->to) return -1;
    VEC_EACH (node, embedding->rule->left.nodes)
        if ((*node)->head == image || (*node)->tail == image) return -1;
    int most = 0;
    VEC_EACH (made, embedding->rule->new_edges)
        most += (leaving ? (*made)->from : (*made)->to) == image;
    return most;
}

/* Knows only the conditions that keep a node's degree down. */
static bool surely_holds(const Embedding *embedding, const Expr *condition) {
    Expr *const *operands = condition->operands.items;
    if (condition->kind == EXPR_AND)
        return surely_holds(embedding, operands[0]) && surely_holds(embedding, operands[1]);
    if (condition->kind == EXPR_NOT)
        return operands[0]->kind == EXPR_EXISTS &&
               most_matches(embedding, operands[0]->pattern) == 0;
    if (condition->kind != EXPR_BUILTIN ||
        (condition->builtin != BUILTIN_LESS && condition->builtin != BUILTIN_AT_MOST) ||
        operands[0]->kind != EXPR_COUNT || operands[1]->kind != EXPR_CONSTANT ||
        operands[1]->value.kind != GGRT_NUMBER)
        return false;
    const int most = most_matches(embedding, operands[0]->pattern);
    const double bound = operands[1]->value.as.number;
    return most >= 0 && (condition->builtin == BUILTIN_LESS ? most < bound : most <= bound);
}

static bool embed(Embedding *embedding) {
    Elements *images = &embedding->images;
    if (images->count == embedding->heir->slots.count) {
        VEC_EACH (where, embedding->heir->rule->left.wheres)
            if (!surely_holds(embedding, *where)) return false;
        return true;
    }
    VEC_EACH (image, embedding->left) {
        if (++embedding->pairs > MOST_PAIRS) return false;
        if (!can_stand_for(embedding, *image, embedding->heir->slots.items[images->count]))
            continue;
        VEC_PUSH(embedding->analysis->arena, *images, *image);
        if (embed(embedding)) return true;
        images->count--;
    }
    return false;
}

/* Under `simple;` an edge may give way to a younger one. */
static bool may_be_dropped(const Rule *rule, const Element *edge) {
    VEC_EACH (node, rule->left.nodes)
        if ((*node)->head || (*node)->tail) return true;
    VEC_EACH (other, rule->new_edges)
        if (*other != edge && (*other)->from == edge->from && (*other)->to == edge->to) return true;
    return false;
}

static Embedding begin_embedding(Plan *plan, const Rule *rule, bool *harmless) {
    const bool simple = plan->grammar->simple;
    Embedding embedding = {.analysis = &plan->analysis, .rule = rule};
    const Elements *groups[] = {&rule->left.edges, &rule->new_edges, &rule->left.nodes,
                                &rule->new_nodes};
    *harmless = !simple || !rule->new_edges.count;
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++)
        VEC_EACH (item, *groups[i]) {
            Element *element = *item;
            if (element->deleted || (!element->is_new && labelling_of(rule, element)))
                *harmless = false;
            if (!element->deleted && !(simple && element->is_edge && may_be_dropped(rule, element)))
                VEC_PUSH(plan->analysis.arena, embedding.left, element);
        }
    return embedding;
}

static bool leaves_site(Embedding *embedding, const RulePlan *heir) {
    embedding->heir = heir;
    embedding->images.count = 0;
    return embed(embedding);
}

bool leaves_site_for(Plan *plan, const Rule *rule, const RulePlan *heir) {
    bool harmless;
    Embedding embedding = begin_embedding(plan, rule, &harmless);
    return leaves_site(&embedding, heir);
}

typedef VEC(const RulePlan *) Heirs;

static bool leaves_any_site(Embedding *embedding, const Heirs *heirs) {
    VEC_EACH (heir, *heirs)
        if (leaves_site(embedding, *heir)) return true;
    return false;
}

void plan_legacies(Planner *planner, StagePlan *stage) {
    if (stage->stage->limit || stage->stage->mode == STAGE_EACH) return;
    Heirs heirs[2] = {{0}}; /* without conditions, and with */
    VEC_EACH (plan, stage->rules) {
        Heirs *kind = &heirs[(*plan)->rule->left.wheres.count != 0];
        if (kind->count < MOST_HEIRS && is_relentless(stage->stage, (*plan)->rule))
            VEC_PUSH(planner->arena, *kind, *plan);
    }
    bool on_conditions = false;
    VEC_EACH (item, stage->rules) {
        RulePlan *plan = *item;
        bool harmless;
        Embedding embedding = begin_embedding(planner->plan, plan->rule, &harmless);
        const bool conditional = plan->rule->left.wheres.count;
        const bool renews_itself =
            is_relentless(stage->stage, plan->rule) && leaves_site(&embedding, plan);
        bool renews = (renews_itself && !conditional) || leaves_any_site(&embedding, &heirs[0]);
        if (!renews && (renews_itself || leaves_any_site(&embedding, &heirs[1])))
            renews = on_conditions = true;
        plan->legacy = renews ? GGRT_RENEWS : harmless ? GGRT_HARMLESS : GGRT_MAY_END;
    }
    /* A new edge can make a condition false. */
    VEC_EACH (plan, stage->rules)
        if (on_conditions && (*plan)->legacy == GGRT_HARMLESS && (*plan)->rule->new_edges.count)
            (*plan)->legacy = GGRT_MAY_END;
}
