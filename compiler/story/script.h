/* A story as the few kinds of step that every format has. What the IR means is decided here, once:
 * the exporters only spell a script, and the page and the terminal run one. */
#ifndef GGC_STORY_SCRIPT_H
#define GGC_STORY_SCRIPT_H

#include "story/ir.h"

/* In a script a variable holds booleans alone or numbers alone, as its `init` shows. TEST_IS is for
 * the first sort and comparisons for the second; there is no TEST_NOT, and no CHANGE_ACQUIRE.
 * Text has no control characters, but for the line breaks inside a paragraph. */

typedef enum Voice {
    VOICE_STORY,
    VOICE_NEWS, /* of an item or a status */
    VOICE_SHUT  /* of a way that is blocked */
} Voice;

typedef struct Case Case;

/* Has one of a paragraph, an effect's variable, and cases. */
typedef struct Step {
    const char *paragraph;
    Voice voice;
    Effect effect;
    VEC(Case) cases; /* the first that holds is taken */
} Step;

typedef VEC(Step) Steps;

struct Case {
    Condition *when; /* the last may have NULL, for "otherwise" */
    Steps steps;
};

typedef struct Caption {
    Condition *when; /* NULL if it is the only one; else just one holds */
    const char *text;
} Caption;

typedef struct Way {
    const Link *link;
    Condition *condition; /* NULL is open */
    VEC(Caption) captions;
    Steps closed; /* if the link is shown while blocked; with none, its caption is */
    Steps crossing;
    uint32_t ticket; /* in a random scene: the first way whose ticket is at least the roll wins */
    bool pauses;     /* before one roll leads to another, so that a loop of them can be left */
} Way;

typedef struct Scene {
    const Passage *passage;
    const char *title;
    bool is_headed; /* else the title would only come twice in one turn */
    bool is_place;  /* it belongs on a map */
    Steps arrival;
    VEC(Way) ways;
    const char *farewell; /* if the story stops here */
    uint32_t tickets;     /* if it is random, a roll is from 1 to this */
    Condition *stuck;     /* when no way is open; NULL if one always is */
} Scene;

typedef struct Gauge {
    const char *label;
    Variable *variable;
} Gauge;

typedef struct Possession {
    const char *name, *note; /* the note may be "" */
    Condition *held;
} Possession;

typedef struct Script {
    const Story *story;
    const char *title;
    VEC(Variable *) variables; /* the story's at their own indexes, and then the script's */
    bool *is_real;             /* by variable: it may hold what a 32-bit integer cannot */
    Variable *roll;            /* for the formats that need a variable for it */
    Scene *scenes;             /* by passage */
    VEC(Gauge) gauges;
    VEC(Possession) possessions;
} Script;

#define CONTINUE_CAPTION "Continue"
#define NOT_YET "Not yet: " /* before the caption of a blocked way, where nothing is grey */
#define STUCK_FAREWELL "You can go no further."

Script *write_script(Arena *arena, const Story *story);

static inline bool is_boolean(const Variable *variable) {
    return variable->init.kind != GGRT_NUMBER;
}

/* A value of a script, with 1 for true. */
static inline double amount_of(ggrt_value value) {
    return value.kind == GGRT_NUMBER ? value.as.number : value.kind == GGRT_TRUE;
}

/* For a condition of a script, and gives one. */
Condition *opposite_of(Arena *arena, const Condition *condition);

bool tells_anything(Steps steps);

#endif
