/* A regular expression's tree, as instructions for the runtime's matcher.
 *
 * Note [Empty passes]. In Perl a repeat ends after a pass that read nothing. So where a thread may
 * go depends on how many of the passes that it is in, counted from the innermost, are still empty.
 * The matcher merges threads that meet at an instruction, and knows nothing of this. Instead,
 * passes that can be empty are first put between marks; then each instruction that can be reached
 * with some passes empty gets a copy for that number, and the marks become jumps between copies.
 * Reading a character leads back to the originals. */
#include "meaning/regex.h"

#include "core/value/regex_ops.h"
#include "meaning/regex_tree.h"

enum {
    MARK_ENTER = GGRT_REGEX_SAVE + 1, /* a pass begins; goes to x */
    MARK_LEAVE                        /* it ends; goes to x, or to y if it was empty */
};

typedef struct Instruction {
    ggrt_regex_op op;
    uint32_t empty_passes;
    uint32_t next_copy; /* of the same original, or 0 */
} Instruction;

typedef struct Program {
    Arena *arena;
    VEC(Instruction) code;
} Program;

typedef VEC(uint32_t) Indexes;

static uint32_t here(const Program *program) {
    return (uint32_t)program->code.count;
}

static ggrt_regex_op *op_at(Program *program, uint32_t index) {
    return &program->code.items[index].op;
}

static uint32_t add_op(Program *program, uint32_t code, uint32_t x, uint32_t y) {
    VEC_PUSH(program->arena, program->code, (Instruction){{code, x, y}, 0, 0});
    return here(program) - 1;
}

/* An instruction that goes on to the next one. */
static uint32_t add_step(Program *program, uint32_t code, uint32_t y) {
    return add_op(program, code, here(program) + 1, y);
}

static void add_node(Program *program, const RegexNode *node);

static void add_choice(Program *program, const RegexNode *choice) {
    Indexes jumps = {0};
    size_t last = choice->parts.count - 1;
    for (size_t i = 0; i < last; i++) {
        uint32_t split = add_step(program, GGRT_REGEX_SPLIT, 0);
        add_node(program, choice->parts.items[i]);
        VEC_PUSH(program->arena, jumps, add_step(program, GGRT_REGEX_JUMP, 0));
        op_at(program, split)->y = here(program);
    }
    add_node(program, choice->parts.items[last]);
    VEC_EACH (jump, jumps) op_at(program, *jump)->x = here(program);
}

static void add_repeat(Program *program, const RegexNode *repeat) {
    const RegexNode *body = repeat->parts.items[0];
    bool loops = repeat->most == REGEX_UNBOUNDED;
    uint32_t passes = !loops ? repeat->most : repeat->least ? repeat->least : 1;
    Indexes exits = {0}; /* the instructions whose y leaves the repeat */
    uint32_t last_pass = 0;
    for (uint32_t pass = 1; pass <= passes && here(program) <= REGEX_MAX_SIZE; pass++) {
        if (pass > repeat->least)
            VEC_PUSH(program->arena, exits, add_step(program, GGRT_REGEX_SPLIT, 0));
        last_pass = here(program);
        bool marked = body->can_be_empty && pass >= repeat->least && pass < repeat->most;
        if (marked) add_step(program, MARK_ENTER, 0);
        add_node(program, body);
        if (marked) VEC_PUSH(program->arena, exits, add_step(program, MARK_LEAVE, 0));
    }
    if (loops) VEC_PUSH(program->arena, exits, add_op(program, GGRT_REGEX_SPLIT, last_pass, 0));

    VEC_EACH (index, exits) {
        ggrt_regex_op *op = op_at(program, *index);
        op->y = here(program);
        if (repeat->lazy && op->code == GGRT_REGEX_SPLIT)
            *op = (ggrt_regex_op){op->code, op->y, op->x};
    }
}

static void add_node(Program *program, const RegexNode *node) {
    switch (node->kind) {
    case REGEX_SET:
        for (size_t i = 0; i < node->ranges.count; i++)
            add_op(program, i + 1 < node->ranges.count ? GGRT_REGEX_RANGE_OR : GGRT_REGEX_RANGE,
                   node->ranges.items[i].first, node->ranges.items[i].last);
        break;
    case REGEX_SEQUENCE:
        for (size_t i = 0; i < node->parts.count; i++) add_node(program, node->parts.items[i]);
        break;
    case REGEX_CHOICE: add_choice(program, node); break;
    case REGEX_CAPTURE:
        add_step(program, GGRT_REGEX_SAVE, 2 * node->group);
        add_node(program, node->parts.items[0]);
        add_step(program, GGRT_REGEX_SAVE, 2 * node->group + 1);
        break;
    case REGEX_REPEAT: add_repeat(program, node); break;
    }
}

/* The instruction that does the work of `original` when that many passes are empty. */
static uint32_t copy_for(Program *program, uint32_t original, uint32_t empty_passes) {
    Instruction *code = program->code.items;
    if (!empty_passes || code[original].op.code < GGRT_REGEX_JUMP) return original;
    for (uint32_t copy = code[original].next_copy; copy; copy = code[copy].next_copy)
        if (code[copy].empty_passes == empty_passes) return copy;
    Instruction copy = {code[original].op, empty_passes, code[original].next_copy};
    code[original].next_copy = here(program);
    VEC_PUSH(program->arena, program->code, copy);
    return here(program) - 1;
}

/* The finished form of an instruction, which may add copies: see Note [Empty passes]. */
static ggrt_regex_op resolve(Program *program, uint32_t index) {
    ggrt_regex_op op = *op_at(program, index);
    uint32_t empty = program->code.items[index].empty_passes;
    if (op.code == MARK_ENTER)
        return (ggrt_regex_op){GGRT_REGEX_JUMP, copy_for(program, op.x, empty + 1), 0};
    if (op.code == MARK_LEAVE)
        return (ggrt_regex_op){GGRT_REGEX_JUMP, empty ? copy_for(program, op.y, empty - 1) : op.x,
                               0};
    if (op.code >= GGRT_REGEX_JUMP) op.x = copy_for(program, op.x, empty);
    if (op.code == GGRT_REGEX_SPLIT) op.y = copy_for(program, op.y, empty);
    return op;
}

static void find_prefix(Arena *arena, Regex *regex, const RegexNode *tree) {
    VEC(char) prefix = {0};
    for (; tree->kind == REGEX_SEQUENCE && tree->parts.count;
         tree = tree->parts.items[tree->parts.count - 1]) {
        for (size_t i = 0; i + 1 < tree->parts.count; i++) {
            const RegexNode *part = tree->parts.items[i];
            if (part->kind != REGEX_SET || part->ranges.count != 1) return;
            const RegexRange range = part->ranges.items[0];
            if (range.first != range.last || !range.first || range.first > 0x7F) return;
            VEC_PUSH(arena, prefix, (char)range.first);
        }
    }
    if (tree->kind != REGEX_REPEAT || tree->least > 1 || tree->most != REGEX_UNBOUNDED) return;
    const RegexNode *any = tree->parts.items[0];
    if (any->kind != REGEX_SET || any->ranges.items[0].first ||
        any->ranges.items[0].last < 0x10FFFF)
        return;
    regex->prefix = arena_text(arena, prefix.count ? prefix.items : "", prefix.count);
    regex->needs_more = tree->least;
}

const Regex *regex_compile(Arena *arena, const char *text, size_t length, RegexError *error) {
    Regex *regex = ARENA_NEW(arena, Regex);
    regex->text = arena_text(arena, text, length);
    regex->length = length;
    const RegexNode *tree = regex_parse(arena, regex, error);
    if (!tree) return NULL;
    find_prefix(arena, regex, tree);

    Program program = {.arena = arena};
    add_node(&program, tree);
    add_op(&program, GGRT_REGEX_ACCEPT, 0, 0);
    VEC(ggrt_regex_op) ops = {0};
    for (uint32_t i = 0; i < here(&program); i++) {
        if (here(&program) > REGEX_MAX_SIZE) {
            *error = (RegexError){REGEX_TOO_LARGE, 0, length};
            return NULL;
        }
        VEC_PUSH(arena, ops, resolve(&program, i));
    }
    regex->program = (ggrt_regex){ops.items, here(&program), (uint32_t)regex->groups.count};
    return regex;
}
