/* One HTML file: the files of page/, and the script as JSON, in the shapes that game.js lists. It
 * holds no ids. */
#include <stdlib.h>

#include "base/json.h"
#include "map/output/png_writer.h"
#include "story/formats/formats.h"
#include "story/formats/printer.h"
#include "story/tile_map.h"

/* From pack_page.py: the page, parted where the title and the story go. */
extern const char *const PLAY_PAGE[3];

static void put_condition(Json *json, const char *key, const Condition *condition) {
    if (!condition) {
        json_text(json, key, NULL);
        return;
    }
    json_open(json, key, '[');
    json_text(json, NULL, TEST_KEYS[condition->test == TEST_IS ? TEST_EQ : condition->test]);
    if (condition->variable) {
        json_count(json, NULL, condition->variable->index);
        json_number(json, NULL, amount_of(condition->value));
    }
    VEC_EACH (part, condition->parts) put_condition(json, NULL, *part);
    json_close(json, ']');
}

static void put_steps(Json *json, const char *key, Steps steps) {
    static const char *const voices[] = {"story", "news", "shut"};
    json_open(json, key, '[');
    VEC_EACH (step, steps) {
        const Effect *effect = &step->effect;
        json_open(json, NULL, '[');
        if (step->paragraph) {
            json_text(json, NULL, "say");
            json_text(json, NULL, step->paragraph);
            json_text(json, NULL, voices[step->voice]);
        } else if (effect->variable) {
            json_text(json, NULL, CHANGE_NAMES[effect->change]);
            json_count(json, NULL, effect->variable->index);
            json_number(json, NULL, amount_of(effect->value));
        } else {
            json_text(json, NULL, "case");
        }
        VEC_EACH (one, step->cases) {
            json_open(json, NULL, '[');
            put_condition(json, NULL, one->when);
            put_steps(json, NULL, one->steps);
            json_close(json, ']');
        }
        json_close(json, ']');
    }
    json_close(json, ']');
}

static void put_way(Json *json, const Way *way) {
    json_open(json, NULL, '{');
    json_count(json, "to", way->link->to->index);
    if (way->condition) put_condition(json, "condition", way->condition);
    if (way->condition && way->link->shown_blocked) put_steps(json, "closed", way->closed);
    if (way->ticket) json_count(json, "ticket", way->ticket);
    if (way->pauses) json_bool(json, "pauses", true);
    json_open(json, "captions", '[');
    VEC_EACH (caption, way->captions) {
        json_open(json, NULL, '[');
        put_condition(json, NULL, caption->when);
        json_text(json, NULL, caption->text);
        json_close(json, ']');
    }
    json_close(json, ']');
    put_steps(json, "crossing", way->crossing);
    json_close(json, '}');
}

static void put_scene(Json *json, const Scene *scene, const TileMap *tiles) {
    const Passage *passage = scene->passage;
    json_open_flat(json, NULL, '{');
    json_text(json, "title", scene->title);
    if (scene->is_place) json_bool(json, "isPlace", true);
    if (tiles && tiles->passage_rooms[passage->index] != GGRT_NO_ROOM)
        json_count(json, "room", tiles->passage_rooms[passage->index]);
    if (passage->text && passage->text->brief) json_text(json, "brief", passage->text->brief);
    if (scene->farewell) json_text(json, "farewell", scene->farewell);
    if (is_win(passage)) json_bool(json, "wins", true);
    if (scene->tickets) json_count(json, "tickets", scene->tickets);
    put_steps(json, "arrival", scene->arrival);
    json_open(json, "ways", '[');
    VEC_EACH (way, scene->ways) put_way(json, way);
    json_close(json, ']');
    json_close(json, '}');
}

static void put_belongings(Json *json, const Script *script) {
    json_open_flat(json, "values", '[');
    VEC_EACH (each, script->variables) json_number(json, NULL, amount_of((*each)->init));
    json_close(json, ']');
    json_open_flat(json, "gauges", '[');
    VEC_EACH (gauge, script->gauges) {
        json_open(json, NULL, '{');
        json_text(json, "label", gauge->label);
        json_count(json, "variable", gauge->variable->index);
        if (same_text(gauge->variable->name, "hp")) json_bool(json, "isHealth", true);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_open_flat(json, "possessions", '[');
    VEC_EACH (possession, script->possessions) {
        json_open(json, NULL, '{');
        json_text(json, "name", possession->name);
        json_text(json, "note", possession->note);
        put_condition(json, "held", possession->held);
        json_close(json, '}');
    }
    json_close(json, ']');
}

/* Opens a list that begins with the cell's x and y. */
static void open_at_cell(Json *json, const char *key, const ggrt_map *map, uint32_t cell) {
    json_open(json, key, '[');
    json_count(json, NULL, cell % (uint32_t)map->width);
    json_count(json, NULL, cell / (uint32_t)map->width);
}

static void put_zone(Json *json, const ggrt_map *map, const Zone *zone, const uint32_t *looks) {
    json_open(json, NULL, '{');
    json_open(json, "rooms", '[');
    VEC_EACH (room, zone->rooms) json_count(json, NULL, *room);
    json_close(json, ']');
    json_open(json, "runs", '[');
    const uint32_t *cells = zone->cells.items;
    for (size_t i = 0, count = zone->cells.count; i < count;) {
        open_at_cell(json, NULL, map, cells[i]);
        do json_count(json, NULL, looks[cells[i++]]);
        while (i < count && cells[i] == cells[i - 1] + 1 && cells[i] % (uint32_t)map->width);
        json_close(json, ']');
    }
    json_close(json, ']');
    json_close(json, '}');
}

/* The tiles look as they do in a PNG of the map. */
static void put_tiles(Json *json, const TileMap *tiles) {
    const ggrt_map *map = &tiles->map;
    ggrt_context *space = ggrt_new(NULL, NULL);
    ggrt_writer writer;
    ggrt_map_looks looks;
    if (!space || !ggrt_writer_open(&writer, space, (ggrt_sink){0}) ||
        !ggrt_find_looks(space, map, true, &looks))
        exit((int)ggrt_complain_of_memory());
    const ggrt_mosaic atlas = ggrt_tileset_mosaic(map, &looks);
    ggrt_put_png_url(&writer, &atlas);
    if (ggrt_failed(writer.space)) exit((int)ggrt_complain_of_memory());
    json_open_flat(json, "tiles", '{');
    json_count(json, "side", GGRT_TILE_SIDE);
    json_number(json, "columns", atlas.columns);
    json_raw(json, "atlas", arena_text(json->out.arena, writer.text.bytes, writer.text.length));
    json_open(json, "rooms", '[');
    for (uint32_t room = 0; room < map->room_count; room++) {
        json_open(json, NULL, '{');
        open_at_cell(json, "spot", map, tiles->spots[room]);
        json_close(json, ']');
        json_number(json, "width", map->rooms[room].width);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_open(json, "zones", '[');
    VEC_EACH (zone, tiles->zones) put_zone(json, map, zone, looks.ground);
    json_close(json, ']');
    json_close(json, '}');
    ggrt_free_looks(space, &looks);
    ggrt_writer_close(&writer);
    ggrt_free(space);
}

static const char *json_of_script(Arena *arena, const Script *script) {
    const Story *story = script->story;
    Json *json = &(Json){.out.arena = arena};
    json_open(json, NULL, '{');
    json_text(json, "title", script->title);
    json_text(json, "theme", story->meta.theme ? story->meta.theme : "");
    json_text(json, "onward", CONTINUE_CAPTION);
    json_text(json, "stuck", STUCK_FAREWELL);
    json_count(json, "start", story->start->index);
    put_belongings(json, script);
    if (story->tile_map) put_tiles(json, story->tile_map);
    json_open(json, "scenes", '[');
    for (size_t i = 0; i < story->passages.count; i++)
        put_scene(json, &script->scenes[i], story->tile_map);
    json_close(json, ']');
    json_text(json, "digest", save_key_of(arena, story));
    json_close(json, '}');
    return out_text(&json->out);
}

static size_t escape_html(Out *out, const char *text, const char *at) {
    (void)text;
    if (*at != '<' && *at != '&') return 0;
    out_add(out, *at == '<' ? "&lt;" : "&amp;");
    return 1;
}

void write_page(Out *out, const Story *story) {
    const Script *script = write_script(out->arena, story);
    out_add(out, PLAY_PAGE[0]);
    out_escaped(out, script->title, escape_html);
    out_add(out, PLAY_PAGE[1]);
    add_to_script(out, json_of_script(out->arena, script));
    out_add(out, PLAY_PAGE[2]);
}
