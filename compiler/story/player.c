#include "story/player.h"

bool holds(const Condition *condition, const double *values) {
    if (!condition) return true;
    if (!condition->variable) {
        bool is_any = condition->test == TEST_ANY;
        VEC_EACH (part, condition->parts)
            if (holds(*part, values) == is_any) return is_any;
        return !is_any;
    }
    double value = values[condition->variable->index], operand = amount_of(condition->value);
    switch (condition->test) {
    case TEST_GT: return value > operand;
    case TEST_GTE: return value >= operand;
    case TEST_LT: return value < operand;
    case TEST_LTE: return value <= operand;
    case TEST_NE: return value != operand;
    default: return value == operand;
    }
}

void run_steps(Player *player, Steps steps) {
    VEC_EACH (step, steps) {
        const Effect *effect = &step->effect;
        if (step->paragraph && player->hear)
            player->hear(player->user, step->paragraph, step->voice);
        if (effect->variable) apply(effect, &player->values[effect->variable->index]);
        VEC_EACH (one, step->cases) {
            if (!holds(one->when, player->values)) continue;
            run_steps(player, one->steps);
            break;
        }
    }
}

static void arrive(Player *player, const Passage *passage) {
    player->scene = &player->script->scenes[passage->index];
    if (player->see) player->see(player->user, player->scene);
    run_steps(player, player->scene->arrival);
}

void begin_story(Arena *arena, Player *player) {
    const Script *script = player->script;
    if (!player->values) player->values = ARENA_ARRAY(arena, double, script->variables.count);
    VEC_EACH (each, script->variables) player->values[(*each)->index] = amount_of((*each)->init);
    arrive(player, script->story->start);
}

void take_way(Player *player, const Way *way) {
    run_steps(player, way->crossing);
    arrive(player, way->link->to);
}
