/* Find the keys and get out of the crypt. The generated map is the level: its tiles say where the
 * player can walk, and its objects are the doors, stairs, keys and levers. */
#include <SDL.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "crypt.h"

enum { DOT = 3, TILE = 8 * DOT, WIDTH = 41 * TILE, HEIGHT = 27 * TILE }; /* in pixels */
enum { PLAYER_COLOUR = 0x7048e8 };

/* How far the player has got in a room. Its key is taken, or its lever pulled, once it is USED. */
typedef enum Progress { UNSEEN, ENTERED, USED } Progress;

typedef struct Game {
    ggrt_context *crypt;
    const ggrt_map *map;
    uint64_t seed;
    SDL_Point player;
    Progress *progress; /* by room */
    unsigned moves;
    bool is_out;
    const char *news;
} Game;

/* By ggrt_facing. */
static const SDL_Point STEPS[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

/* ---- The level ------------------------------------------------------------------------------ */

static bool is_named(const ggrt_map_object *object, const char *name) {
    return SDL_strcmp(object->name, name) == 0;
}

static bool is_usable(const ggrt_map_object *object) {
    return is_named(object, "key") || is_named(object, "lever");
}

static bool is_used(const Game *game, const ggrt_map_object *object) {
    return is_usable(object) && game->progress[object->room] == USED;
}

/* On false, `news` says why. */
static bool new_level(Game *game, uint64_t seed) {
    ggrt_context *crypt = game->crypt;
    const ggrt_map *map = ggrt_generate(crypt, seed) == GGRT_OK ? crypt_map(crypt) : NULL;
    game->news = ggrt_error(crypt);
    if (!map) return false;
    free(game->progress);
    *game = (Game){.crypt = crypt, .map = map, .seed = seed};
    game->progress = calloc(map->room_count, sizeof *game->progress);
    for (uint32_t i = 0; i < map->object_count; i++)
        if (is_named(&map->objects[i], "start"))
            game->player = (SDL_Point){map->objects[i].x, map->objects[i].y};
    game->news = game->progress ? "Find the way out. The arrows move you." : "out of memory";
    return game->progress;
}

/* Whether the player has got that far in a room whose label has this field. NULL needs nothing. */
static bool has_found(const Game *game, Progress least, const char *field, const char *wanted) {
    for (uint32_t i = 0; wanted && i < game->map->room_count; i++) {
        if (game->progress[i] < least) continue;
        const ggrt_value *label = ggrt_node_label(game->crypt, game->map->rooms[i].node);
        const char *found = ggrt_field_text(label, field);
        if (found && SDL_strcmp(found, wanted) == 0) return true;
    }
    return !wanted;
}

/* Why a door is shut, or NULL. Its label is its edge's. */
static const char *why_shut(const Game *game, const ggrt_map_object *door) {
    const ggrt_value *needs = ggrt_value_field(door->label, "prereq");
    if (!has_found(game, USED, "pairId", ggrt_field_text(needs, "pairId")))
        return "The door is locked. Find the key of its colour.";
    if (!has_found(game, USED, "sets", ggrt_field_text(needs, "flag")))
        return "The gate is down. Find its lever.";
    if (!has_found(game, ENTERED, "nodeId", ggrt_field_text(needs, "visited")))
        return "This way opens once you have been on its other side.";
    return NULL;
}

static const char *why_barred(const Game *game, SDL_Point to, ggrt_facing facing) {
    for (uint32_t i = 0; i < game->map->object_count; i++) {
        const ggrt_map_object *door = &game->map->objects[i];
        if (door->kind != GGRT_OBJECT_DOOR || door->x != to.x || door->y != to.y) continue;
        if (door->facing == facing) return why_shut(game, door);
        if (door->one_way) return "This door opens only from the other side.";
    }
    return NULL;
}

static void meet(Game *game, uint32_t index) {
    const ggrt_map_object *object = &game->map->objects[index];
    if (object->kind == GGRT_OBJECT_STAIRS) {
        /* Stairs come first, and in pairs. */
        const ggrt_map_object *other_end = &game->map->objects[index ^ 1];
        game->player = (SDL_Point){other_end->x, other_end->y};
    } else if (is_usable(object) && !is_used(game, object)) {
        game->progress[object->room] = USED;
        game->news = is_named(object, "key") ? "You have a key." : "Somewhere a gate rises.";
    } else if (is_named(object, "win")) {
        game->is_out = true;
        game->news = "You are out! Press N for the next crypt.";
    }
}

static void walk(Game *game, ggrt_facing facing) {
    const SDL_Point to = {game->player.x + STEPS[facing].x, game->player.y + STEPS[facing].y};
    if (game->is_out || !ggrt_tile_at(game->map, to.x, to.y)->walkable) return;
    const char *bar = why_barred(game, to, facing);
    if (bar) {
        game->news = bar;
        return;
    }
    game->player = to;
    game->moves++;
    const ggrt_room *room = ggrt_room_at(game->map, to.x, to.y);
    if (room && game->progress[room - game->map->rooms] == UNSEEN)
        game->progress[room - game->map->rooms] = ENTERED;
    for (uint32_t i = 0; i < game->map->object_count; i++)
        if (game->map->objects[i].x == to.x && game->map->objects[i].y == to.y) meet(game, i);
}

/* ---- Drawing -------------------------------------------------------------------------------- */

/* A figure is 8 by 8 dots, a byte for each row. */
static uint64_t figure_of(const ggrt_map_object *object) {
    static const uint64_t arrows[] = {0x00080cfefe0c0800, 0x181818187e3c1800, 0x0010307f7f301000,
                                      0x00183c7e18181818};
    if (object->kind == GGRT_OBJECT_DOOR && !object->gated) return arrows[object->facing];
    switch (object->glyph[0]) {
    case '@': return 0x003c424242423c00;
    case '>': return 0x407c7e7c404040e0;
    case 'k': return 0x0000e0bfbfe50500;
    case 'L': return 0x3c4242ffe7e7ffff;
    case '=': return 0xffdbdbffdbdbffdb;
    case '/': return 0x0606080810107eff;
    case '$': return 0x007effff18e7ffff;
    case 'M':
    case 'B': return 0x81ff7e5a7e7e7e5a;
    case '^': return 0x00002222777777ff;
    default: return 0x00183c7e7e3c1800;
    }
}

/* The player stays in the middle of the window. */
static SDL_Point on_screen(const Game *game, int x, int y) {
    return (SDL_Point){(WIDTH - TILE) / 2 + (x - game->player.x) * TILE,
                       (HEIGHT - TILE) / 2 + (y - game->player.y) * TILE};
}

static void square(SDL_Renderer *renderer, uint32_t rgb, int x, int y, int side) {
    SDL_SetRenderDrawColor(renderer, (Uint8)(rgb >> 16), (Uint8)(rgb >> 8), (Uint8)rgb, 255);
    SDL_RenderFillRect(renderer, &(SDL_Rect){x, y, side, side});
}

static void draw_figure(SDL_Renderer *renderer, uint64_t figure, uint32_t rgb, SDL_Point at) {
    for (int dot = 0; dot < 64; dot++)
        if (figure >> (63 - dot) & 1)
            square(renderer, rgb, at.x + dot % 8 * DOT, at.y + dot / 8 * DOT, DOT);
}

static void draw(SDL_Renderer *renderer, const Game *game) {
    const ggrt_map *map = game->map;
    const SDL_Point player = game->player;
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
    SDL_RenderClear(renderer);
    for (int y = player.y - HEIGHT / TILE / 2; y <= player.y + HEIGHT / TILE / 2; y++)
        for (int x = player.x - WIDTH / TILE / 2; x <= player.x + WIDTH / TILE / 2; x++) {
            const ggrt_tile_kind *tile = ggrt_tile_at(map, x, y);
            const SDL_Point at = on_screen(game, x, y);
            const uint32_t darker = tile->color - (tile->color >> 4 & 0x0f0f0f);
            square(renderer, tile->walkable ? darker : tile->color, at.x, at.y, TILE);
            square(renderer, tile->color, at.x, at.y, TILE - 1);
        }
    for (uint32_t i = 0; i < map->object_count; i++) {
        const ggrt_map_object *object = &map->objects[i];
        if (is_used(game, object) || (object->gated && !why_shut(game, object))) continue;
        draw_figure(renderer, figure_of(object), object->color,
                    on_screen(game, object->x, object->y));
    }
    draw_figure(renderer, 0x3c5a3c7ebd3c2466, PLAYER_COLOUR, on_screen(game, player.x, player.y));
    SDL_RenderPresent(renderer);
}

/* ---- The program ---------------------------------------------------------------------------- */

/* Returns what went wrong, or NULL when the player leaves. */
static const char *play(Game *game, uint64_t seed) {
    if (!new_level(game, seed)) return game->news;

    SDL_Window *window;
    SDL_Renderer *renderer;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, SDL_WINDOW_RESIZABLE, &window, &renderer) != 0 ||
        SDL_RenderSetLogicalSize(renderer, WIDTH, HEIGHT) != 0)
        return SDL_GetError();

    SDL_Event event;
    while (SDL_WaitEvent(&event)) {
        if (event.type == SDL_QUIT) return NULL;
        if (event.type == SDL_KEYDOWN) {
            switch (event.key.keysym.sym) {
            case SDLK_LEFT: walk(game, GGRT_WEST); break;
            case SDLK_RIGHT: walk(game, GGRT_EAST); break;
            case SDLK_UP: walk(game, GGRT_NORTH); break;
            case SDLK_DOWN: walk(game, GGRT_SOUTH); break;
            case SDLK_ESCAPE: return NULL;
            case SDLK_n:
                if (!new_level(game, game->seed + 1)) return game->news;
                break;
            }
        }
        if (event.type != SDL_KEYDOWN && event.type != SDL_WINDOWEVENT) continue;
        char title[128];
        snprintf(title, sizeof title, "Crypt %llu | Moves: %u | %s", (unsigned long long)game->seed,
                 game->moves, game->news);
        SDL_SetWindowTitle(window, title);
        draw(renderer, game);
    }
    return SDL_GetError();
}

static bool read_seed(const char *text, uint64_t *seed) {
    char *end;
    errno = 0;
    *seed = strtoull(text, &end, 10);
    return SDL_isdigit(*text) && !*end && !errno;
}

int main(int argc, char **argv) {
    uint64_t seed = 1;
    if (argc > 2 || (argc == 2 && !read_seed(argv[1], &seed))) {
        fputs("usage: game [SEED], where SEED is a whole number below 2^64\n", stderr);
        return 2;
    }
    Game game = {.crypt = ggrt_new(&crypt_grammar, NULL)};
    const char *error = game.crypt ? play(&game, seed) : "out of memory";
    if (error) fprintf(stderr, "game: %s\n", error);
    SDL_Quit();
    free(game.progress);
    ggrt_free(game.crypt);
    return error ? 1 : 0;
}
