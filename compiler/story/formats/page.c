/* One HTML file: the files of page/, and the script as JSON, in the shapes that game.js lists. It
 * holds no ids. */
#include <stdlib.h>

#include "map/output/png_writer.h"
#include "story/formats/formats.h"
#include "story/formats/printer.h"
#include "story/tile_map.h"

/* From pack_page.py: the page, parted where the title and the story go. */
extern const char *const PLAY_PAGE[3];

static void put_string(Out *out, const char *before, const char *text) {
    out_add(out, before);
    out_json_string(out, text, strlen(text), true);
}

static void put_number(Out *out, const char *before, double number) {
    out_add(out, before);
    out_number(out, number);
}

static void separate(Out *out) {
    if (out->bytes[out->length - 1] != '[') out_byte(out, ',');
}

static void put_condition(Out *out, const char *before, const Condition *condition) {
    out_add(out, before);
    if (!condition) {
        out_add(out, "null");
        return;
    }
    put_string(out, "[", TEST_KEYS[condition->test == TEST_IS ? TEST_EQ : condition->test]);
    if (condition->variable) {
        put_number(out, ",", (double)condition->variable->index);
        put_number(out, ",", amount_of(condition->value));
    }
    VEC_EACH (part, condition->parts) put_condition(out, ",", *part);
    out_byte(out, ']');
}

static void put_steps(Out *out, const char *before, Steps steps) {
    static const char *const voices[] = {"story", "news", "shut"};
    OUT(out, before, "[");
    VEC_EACH (step, steps) {
        const Effect *effect = &step->effect;
        separate(out);
        put_string(out, "[",
                   step->paragraph    ? "say"
                   : effect->variable ? CHANGE_NAMES[effect->change]
                                      : "case");
        if (step->paragraph) {
            put_string(out, ",", step->paragraph);
            put_string(out, ",", voices[step->voice]);
        } else if (effect->variable) {
            put_number(out, ",", (double)effect->variable->index);
            put_number(out, ",", amount_of(effect->value));
        }
        VEC_EACH (one, step->cases) {
            put_condition(out, ",[", one->when);
            put_steps(out, ",", one->steps);
            out_byte(out, ']');
        }
        out_byte(out, ']');
    }
    out_byte(out, ']');
}

static void put_way(Out *out, const Way *way) {
    put_number(out, "{\"to\":", (double)way->link->to->index);
    if (way->condition) put_condition(out, ",\"condition\":", way->condition);
    if (way->condition && way->link->shown_blocked) put_steps(out, ",\"closed\":", way->closed);
    if (way->ticket) put_number(out, ",\"ticket\":", way->ticket);
    if (way->pauses) out_add(out, ",\"pauses\":true");
    out_add(out, ",\"captions\":[");
    VEC_EACH (caption, way->captions) {
        separate(out);
        put_condition(out, "[", caption->when);
        put_string(out, ",", caption->text);
        out_byte(out, ']');
    }
    put_steps(out, "],\"crossing\":", way->crossing);
    out_byte(out, '}');
}

static void put_scene(Out *out, const Scene *scene, const TileMap *tiles) {
    const Passage *passage = scene->passage;
    put_string(out, "\n{\"title\":", scene->title);
    if (scene->is_place) out_add(out, ",\"isPlace\":true");
    if (tiles && tiles->passage_rooms[passage->index] != GGRT_NO_ROOM)
        put_number(out, ",\"room\":", tiles->passage_rooms[passage->index]);
    if (passage->text && passage->text->brief) put_string(out, ",\"brief\":", passage->text->brief);
    if (scene->farewell) put_string(out, ",\"farewell\":", scene->farewell);
    if (is_win(passage)) out_add(out, ",\"wins\":true");
    if (scene->tickets) put_number(out, ",\"tickets\":", scene->tickets);
    put_steps(out, ",\"arrival\":", scene->arrival);
    out_add(out, ",\"ways\":[");
    VEC_EACH (way, scene->ways) {
        separate(out);
        put_way(out, way);
    }
    out_add(out, "]}");
}

static void put_belongings(Out *out, const Script *script) {
    out_add(out, ",\"values\":[");
    VEC_EACH (each, script->variables) {
        separate(out);
        out_number(out, amount_of((*each)->init));
    }
    out_add(out, "],\"gauges\":[");
    VEC_EACH (gauge, script->gauges) {
        separate(out);
        put_string(out, "{\"label\":", gauge->label);
        put_number(out, ",\"variable\":", (double)gauge->variable->index);
        out_add(out, same_text(gauge->variable->name, "hp") ? ",\"isHealth\":true}" : "}");
    }
    out_add(out, "],\"possessions\":[");
    VEC_EACH (possession, script->possessions) {
        separate(out);
        put_string(out, "{\"name\":", possession->name);
        put_string(out, ",\"note\":", possession->note);
        put_condition(out, ",\"held\":", possession->held);
        out_byte(out, '}');
    }
    out_byte(out, ']');
}

static void put_cell(Out *out, const char *before, const ggrt_map *map, uint32_t cell) {
    const uint32_t y = cell / (uint32_t)map->width;
    put_number(out, before, cell % (uint32_t)map->width);
    put_number(out, ",", y);
}

static void put_zone(Out *out, const ggrt_map *map, const Zone *zone, const uint32_t *looks) {
    out_add(out, "\n{\"rooms\":[");
    VEC_EACH (room, zone->rooms) {
        separate(out);
        out_number(out, *room);
    }
    out_add(out, "],\"runs\":[");
    VEC_EACH (cell, zone->cells) {
        if (cell == zone->cells.items)
            put_cell(out, "[", map, *cell);
        else if (*cell != cell[-1] + 1 || *cell % (uint32_t)map->width == 0)
            put_cell(out, "],[", map, *cell);
        put_number(out, ",", looks[*cell]);
    }
    out_add(out, zone->cells.count ? "]]}" : "]}");
}

/* The tiles look as they do in a PNG of the map. */
static void put_tiles(Out *out, const TileMap *tiles) {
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
    put_number(out, ",\"tiles\":{\"side\":", GGRT_TILE_SIDE);
    put_number(out, ",\"columns\":", atlas.columns);
    out_add(out, ",\"atlas\":");
    out_bytes(out, writer.text.bytes, writer.text.length);
    out_add(out, ",\"rooms\":[");
    for (uint32_t room = 0; room < map->room_count; room++) {
        separate(out);
        put_cell(out, "{\"spot\":[", map, tiles->spots[room]);
        put_number(out, "],\"width\":", map->rooms[room].width);
        out_byte(out, '}');
    }
    out_add(out, "],\"zones\":[");
    VEC_EACH (zone, tiles->zones) {
        separate(out);
        put_zone(out, map, zone, looks.ground);
    }
    out_add(out, "]}");
    ggrt_free_looks(space, &looks);
    ggrt_writer_close(&writer);
    ggrt_free(space);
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
    put_string(out, "{\"title\":", script->title);
    put_string(out, ",\"theme\":", story->meta.theme ? story->meta.theme : "");
    put_string(out, ",\"onward\":", CONTINUE_CAPTION);
    put_string(out, ",\"stuck\":", STUCK_FAREWELL);
    put_number(out, ",\"start\":", (double)story->start->index);
    put_belongings(out, script);
    if (story->tile_map) put_tiles(out, story->tile_map);
    out_add(out, ",\"scenes\":[");
    for (size_t i = 0; i < story->passages.count; i++) {
        separate(out);
        put_scene(out, &script->scenes[i], story->tile_map);
    }
    put_string(out, "],\n\"digest\":", save_key_of(out->arena, story));
    OUT(out, "}", PLAY_PAGE[2]);
}
