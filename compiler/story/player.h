/* Runs a script. formats/page/game.js does the same in a browser. */
#ifndef GGC_STORY_PLAYER_H
#define GGC_STORY_PLAYER_H

#include "story/script.h"

typedef struct Player {
    const Script *script;
    const Scene *scene;
    double *values; /* by variable */
    /* Either may be NULL. */
    void (*see)(void *user, const Scene *scene);
    void (*hear)(void *user, const char *paragraph, Voice voice);
    void *user;
} Player;

/* Gives the variables their first values, and arrives at the start. */
void begin_story(Arena *arena, Player *player);

void take_way(Player *player, const Way *way);

/* NULL holds. */
bool holds(const Condition *condition, const double *values);

static inline void apply(const Effect *effect, double *value) {
    *value = amount_of(effect->value) + (effect->change == CHANGE_ADD ? *value : 0);
}

void run_steps(Player *player, Steps steps);

#endif
