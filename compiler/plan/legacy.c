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
    const Elements *heir;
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

/* Whether the stage goes on for as long as the rule's left side is in the graph. */
static bool is_relentless(const Stage *stage, const Rule *rule) {
    return !rule->limit && !rule->delay && !rule->left.wheres.count &&
           (stage->mode == STAGE_ORDERED ||
            (is_positive(rule->weight) && is_positive(rule->share)));
}

/* Edges come before nodes, so a node is held to the images of its edges. */
static bool can_stand_for(Embedding *embedding, const Element *image, const Element *slot) {
    if (image->is_edge != slot->is_edge || has_element(&embedding->images, image)) return false;
    for (size_t i = 0; i < embedding->images.count && !slot->is_edge; i++) {
        const Element *edge = embedding->heir->items[i], *edge_image = embedding->images.items[i];
        if ((edge->from == slot && edge_image->from != image) ||
            (edge->to == slot && edge_image->to != image))
            return false;
    }
    return judge(embedding->analysis, known_after(embedding->analysis, embedding->rule, image),
                 slot->query) == ALWAYS;
}

static bool embed(Embedding *embedding) {
    Elements *images = &embedding->images;
    if (images->count == embedding->heir->count) return true;
    VEC_EACH (image, embedding->left) {
        if (++embedding->pairs > MOST_PAIRS) return false;
        if (!can_stand_for(embedding, *image, embedding->heir->items[images->count])) continue;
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

static Embedding begin_embedding(Planner *planner, const Rule *rule, bool *harmless) {
    const bool simple = planner->plan->grammar->simple;
    Embedding embedding = {.analysis = planner->analysis, .rule = rule};
    const Elements *groups[] = {&rule->left.edges, &rule->new_edges, &rule->left.nodes,
                                &rule->new_nodes};
    *harmless = !simple || !rule->new_edges.count;
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++)
        VEC_EACH (item, *groups[i]) {
            Element *element = *item;
            if (element->deleted || (!element->is_new && labelling_of(rule, element)))
                *harmless = false;
            if (!element->deleted && !(simple && element->is_edge && may_be_dropped(rule, element)))
                VEC_PUSH(planner->arena, embedding.left, element);
        }
    return embedding;
}

static bool leaves_site(Embedding *embedding, const RulePlan *heir) {
    embedding->heir = &heir->slots;
    embedding->images.count = 0;
    return embed(embedding);
}

void plan_legacies(Planner *planner, StagePlan *stage) {
    if (stage->stage->limit || stage->stage->mode == STAGE_EACH) return;
    VEC(const RulePlan *) heirs = {0};
    VEC_EACH (plan, stage->rules)
        if (heirs.count < MOST_HEIRS && is_relentless(stage->stage, (*plan)->rule))
            VEC_PUSH(planner->arena, heirs, *plan);
    VEC_EACH (item, stage->rules) {
        RulePlan *plan = *item;
        bool harmless;
        Embedding embedding = begin_embedding(planner, plan->rule, &harmless);
        bool renews = is_relentless(stage->stage, plan->rule) && leaves_site(&embedding, plan);
        VEC_EACH (heir, heirs) renews = renews || leaves_site(&embedding, *heir);
        plan->legacy = renews ? GGRT_RENEWS : harmless ? GGRT_HARMLESS : GGRT_MAY_END;
    }
}
