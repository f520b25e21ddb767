#include "story/from_graph.h"

#include "story/builder/builder.h"

static void list_links(Builder *builder) {
    Story *story = builder->story;
    VEC_EACH (passage, story->passages) {
        VEC_EACH (link, (*passage)->links) {
            (*link)->index = story->links.count;
            VEC_PUSH(builder->arena, story->links, *link);
            story->meta.puzzles |= (*link)->condition != NULL;
        }
    }
}

size_t story_from_graph(Arena *arena, ggrt_context *run, ggrt_level *level, Story *story) {
    Builder *builder = &(Builder){
        .arena = arena, .run = run, .level = level, .story = story, .evidence_is_whole = true};
    builder->health = new_variable(builder, "hp", "number", NULL, ggrt_number(FULL_HEALTH));
    builder->moves = new_variable(builder, "moves", "counter", NULL, ggrt_number(0));
    list_places(builder);
    order_places(builder);
    VEC_EACH (place, builder->order) make_passage(builder, *place);
    VEC_EACH (place, builder->order) read_moves(builder, *place);
    VEC_EACH (place, builder->order) note_dangers(*place);
    VEC_EACH (place, builder->order)
        if ((*place)->victory) monster_variable(builder);
    VEC_EACH (place, builder->order)
        VEC_EACH (move, (*place)->moves) track_monster(builder, *move);
    VEC_EACH (place, builder->order)
        VEC_EACH (move, (*place)->moves) note_obstacle(builder, *move);
    VEC_EACH (place, builder->order) add_links(builder, *place);
    list_links(builder);
    sort_variables(builder);
    story->start = story->passages.items[0];
    story->meta.topology = find_cycle(arena, story) ? "bidirectional" : "dag";
    return level->place_count - builder->order.count;
}
