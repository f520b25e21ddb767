/* Which doorways a knitted room uses, and how each is led round it to hang: see Note [Knitting]. */
#include "map/knit.h"

static bool do_doorways_touch(const ggrt_lead *a, const ggrt_lead *b) {
    return ggrt_apart(a->points[0].x, b->points[0].x) < 2 &&
           ggrt_apart(a->points[0].y, b->points[0].y) < 2;
}

void ggrt_list_doorways(ggrt_doorways *doorways, const ggrt_room *room, const ggrt_form *form) {
    const ggrt_room cornered = {0, 0, 0, room->width, room->height};
    ggrt_lead *places = doorways->places;
    int32_t count = 0;
    for (int side = GGRT_NORTH; side >= GGRT_EAST; side--) {
        const int32_t length = ggrt_side_length(room, side), before = count;
        for (int32_t n = 0; n < length; n++) {
            const int32_t offset = side == GGRT_NORTH || side == GGRT_EAST ? length - 1 - n : n;
            const ggrt_lead place = {
                {{ggrt_wall_x(&cornered, side, offset), ggrt_wall_y(&cornered, side, offset)}},
                1,
                side};
            if (ggrt_may_open(form, room, side, offset) &&
                !(count && (do_doorways_touch(&place, &places[count - 1]) ||
                            do_doorways_touch(&place, &places[0]))))
                places[count++] = place;
        }
        doorways->on_side[side] = count - before;
    }
    doorways->room = room;
    doorways->count = count;
}

/* The entry's thread would cut off the north wall, unless it comes by that. */
bool ggrt_can_enter(const ggrt_doorways *doorways, int side, int32_t doors) {
    if (side == GGRT_SOUTH) return doorways->on_side[side] == doorways->count;
    return doorways->on_side[side] &&
           (side == GGRT_NORTH || doorways->count - doorways->on_side[GGRT_NORTH] >= doors);
}

static void extend_lead(ggrt_lead *lead, int32_t x, int32_t y) {
    lead->points[lead->count].x = x;
    lead->points[lead->count++].y = y;
}

/* The column of the nth thread that hangs beside a room. */
static int32_t column_beside(const ggrt_room *room, int side, int32_t nth) {
    return side == GGRT_WEST ? -GGRT_THREAD_GAP * nth : room->width - 1 + GGRT_THREAD_GAP * nth;
}

/* Each lead that passes one side of the room goes round those that start further south. */
static void lead_past_side(const ggrt_room *room, ggrt_lead *leads, int32_t doors, int side) {
    int32_t beside = 0, above = 0;
    for (int32_t n = 1; n < doors; n++) {
        ggrt_lead *lead = &leads[side == GGRT_WEST ? doors - n : n];
        const ggrt_knit_point doorway = lead->points[0];
        if (lead->side == GGRT_NORTH && (doorway.x < leads[0].points[0].x) == (side == GGRT_WEST))
            extend_lead(lead, doorway.x, -GGRT_THREAD_GAP * ++above);
        else if (lead->side != side)
            continue;
        extend_lead(lead, column_beside(room, side, ++beside), ggrt_tip_of_lead(lead).y);
    }
}

/* Among the places; with no entry, it is just before the first. */
static int32_t place_of_entry(const ggrt_doorways *doorways, int side) {
    switch (side) {
    case GGRT_NO_ENTRY: return -1;
    case GGRT_NORTH: return doorways->on_side[GGRT_NORTH] / 2;
    case GGRT_EAST: return doorways->count - 1;
    default: return doorways->on_side[GGRT_NORTH];
    }
}

/* Spreads `count` doors over `choice` places. A room that is entered from one side is left by the
 * other, so that a chain runs level. */
static int32_t spread_door(int32_t nth, int32_t count, int32_t choice, int side) {
    if (side == GGRT_EAST) return nth * choice / count;
    if (side == GGRT_WEST) return (nth + 1) * choice / count - 1;
    return (int32_t)((2 * (int64_t)nth + 1) * choice / (2 * count));
}

void ggrt_choose_leads(const ggrt_doorways *doorways, int side, int32_t doors, ggrt_lead *leads) {
    const ggrt_room *room = doorways->room;
    const ggrt_lead no_entry = {{{room->width, -1}}, 1, GGRT_NO_ENTRY};
    const int32_t count = doorways->count, north = doorways->on_side[GGRT_NORTH];
    const int32_t entry = place_of_entry(doorways, side);
    /* The north wall is left out if the others are enough. */
    int32_t first = north + (entry == north), choice = count - north - (entry >= north);
    if (choice < doors - 1) {
        first = entry + 1;
        choice = count - (entry >= 0);
    }
    leads[0] = entry < 0 ? no_entry : doorways->places[entry];
    for (int32_t i = 1; i < doors; i++)
        leads[i] = doorways->places[(first + spread_door(i - 1, doors - 1, choice, side)) % count];
    lead_past_side(room, leads, doors, GGRT_WEST);
    lead_past_side(room, leads, doors, GGRT_EAST);
    if (side == GGRT_SOUTH) extend_lead(leads, leads->points[0].x, room->height + 1);
    if (entry >= north)
        extend_lead(leads, column_beside(room, side == GGRT_EAST ? GGRT_EAST : GGRT_WEST, 1),
                    ggrt_tip_of_lead(leads).y);
}
