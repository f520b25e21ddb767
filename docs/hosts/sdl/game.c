/* Walk the maze, take the key and get out. The generated graph is the level: the player stands on
 * a node and moves along its edges. */
#include <SDL.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "maze.h"

enum { COLUMNS = 20, ROWS = 12 };
enum { TILE = 44, WALL = 10, FLOOR = TILE - WALL, MARGIN = 16 }; /* in pixels */
enum { WIDTH = COLUMNS * TILE + 2 * MARGIN, HEIGHT = ROWS * TILE + 2 * MARGIN };

enum {
    SLATE = 0x2b3440,
    CREAM = 0xf6f1e4,
    WHITE = 0xffffff,
    GREEN = 0x69db7c,
    BLUE = 0x74c0fc,
    GOLD = 0xf59f00,
    RED = 0xf03e3e,
    VIOLET = 0x7048e8
};

typedef struct Game {
    ggrt_context *maze;
    uint64_t seed;
    ggrt_node player;
    unsigned moves;
    bool has_key;
    const char *news;
} Game;

/* ---- The level ------------------------------------------------------------------------------ */

static int node_tag(const Game *game, ggrt_node node) {
    return maze_tag_of(ggrt_node_label(game->maze, node));
}

static bool is_lock(const Game *game, ggrt_edge edge) {
    return maze_tag_of(ggrt_edge_label(game->maze, edge)) == MAZE_TAG_LOCK;
}

static bool is_out(const Game *game) {
    return node_tag(game, game->player) == MAZE_TAG_EXIT;
}

static SDL_Point place_of(const Game *game, ggrt_node node) {
    const ggrt_value *label = ggrt_node_label(game->maze, node);
    return (SDL_Point){(int)ggrt_field_number(label, MAZE_FIELD_X, 0),
                       (int)ggrt_field_number(label, MAZE_FIELD_Y, 0)};
}

/* On false, ggrt_error says why. */
static bool new_level(Game *game, uint64_t seed) {
    ggrt_context *maze = game->maze;
    if (ggrt_set_number(maze, "width", COLUMNS) != GGRT_OK ||
        ggrt_set_number(maze, "height", ROWS) != GGRT_OK ||
        ggrt_set_number(maze, "picture_cells", 0) != GGRT_OK || /* the game draws its own */
        ggrt_generate(maze, seed) != GGRT_OK)
        return false;
    *game = (Game){.maze = maze, .seed = seed, .news = "Find the key. The arrows move you."};
    for (ggrt_node node = ggrt_first_node(maze); node; node = ggrt_next_node(maze, node))
        if (node_tag(game, node) == MAZE_TAG_ENTRANCE) game->player = node;
    return true;
}

/* The edge that leaves the player's cell in a direction, or 0 at a wall. */
static ggrt_edge passage(const Game *game, int dx, int dy) {
    ggrt_context *maze = game->maze;
    const SDL_Point here = place_of(game, game->player);
    for (ggrt_edge out = ggrt_first_out(maze, game->player); out; out = ggrt_next_out(maze, out)) {
        const SDL_Point there = place_of(game, ggrt_edge_to(maze, out));
        if (there.x == here.x + dx && there.y == here.y + dy) return out;
    }
    return 0;
}

static void walk(Game *game, int dx, int dy) {
    const ggrt_edge edge = passage(game, dx, dy);
    if (!edge || is_out(game)) return;
    if (is_lock(game, edge) && !game->has_key) {
        game->news = "The door is locked. Find the key.";
        return;
    }
    game->player = ggrt_edge_to(game->maze, edge);
    game->moves++;
    if (node_tag(game, game->player) == MAZE_TAG_KEY) {
        game->has_key = true;
        game->news = "You have the key. Get out!";
    }
    if (is_out(game)) game->news = "You are out! Press N for the next maze.";
}

/* ---- Drawing -------------------------------------------------------------------------------- */

static SDL_Point centre_of(const Game *game, ggrt_node node) {
    const SDL_Point place = place_of(game, node);
    return (SDL_Point){MARGIN + place.x * TILE + TILE / 2, MARGIN + place.y * TILE + TILE / 2};
}

static void set_colour(SDL_Renderer *renderer, unsigned rgb) {
    SDL_SetRenderDrawColor(renderer, (Uint8)(rgb >> 16), (Uint8)(rgb >> 8), (Uint8)rgb, 255);
}

/* Centred on (x, y). */
static void box(SDL_Renderer *renderer, unsigned rgb, int x, int y, int width, int height) {
    set_colour(renderer, rgb);
    SDL_RenderFillRect(renderer, &(SDL_Rect){x - width / 2, y - height / 2, width, height});
}

static void draw_key(SDL_Renderer *renderer, int x, int y) {
    box(renderer, GOLD, x - 7, y, 12, 14);
    box(renderer, GOLD, x + 5, y, 16, 4);
    box(renderer, GOLD, x + 5, y + 4, 3, 6);
    box(renderer, GOLD, x + 11, y + 4, 4, 6);
    box(renderer, CREAM, x - 7, y, 4, 6);
}

static void draw_player(SDL_Renderer *renderer, const Game *game) {
    const SDL_Point at = centre_of(game, game->player);
    box(renderer, VIOLET, at.x, at.y, 24, 18);
    box(renderer, VIOLET, at.x, at.y, 18, 24);
    for (int side = -5; side <= 5; side += 10) {
        box(renderer, WHITE, at.x + side, at.y - 3, 6, 8);
        box(renderer, SLATE, at.x + side + 1, at.y - 2, 4, 4);
    }
    if (game->has_key) draw_key(renderer, at.x + 4, at.y + 9);
}

static void draw(SDL_Renderer *renderer, const Game *game) {
    const ggrt_context *maze = game->maze;
    const unsigned ground = is_out(game) ? BLUE : CREAM;
    set_colour(renderer, SLATE);
    SDL_RenderClear(renderer);
    for (ggrt_edge edge = ggrt_first_edge(maze); edge; edge = ggrt_next_edge(maze, edge)) {
        const SDL_Point a = centre_of(game, ggrt_edge_from(maze, edge));
        const SDL_Point b = centre_of(game, ggrt_edge_to(maze, edge));
        const unsigned colour = !is_lock(game, edge) ? ground : game->has_key ? GOLD : RED;
        box(renderer, colour, (a.x + b.x) / 2, (a.y + b.y) / 2, FLOOR, FLOOR);
    }
    for (ggrt_node node = ggrt_first_node(maze); node; node = ggrt_next_node(maze, node)) {
        const SDL_Point at = centre_of(game, node);
        const int tag = node_tag(game, node);
        const unsigned colour = tag == MAZE_TAG_ENTRANCE ? GREEN
                                : tag == MAZE_TAG_EXIT   ? BLUE
                                                         : ground;
        box(renderer, colour, at.x, at.y, FLOOR, FLOOR);
        if (tag == MAZE_TAG_KEY && !game->has_key) draw_key(renderer, at.x, at.y);
    }
    draw_player(renderer, game);
    SDL_RenderPresent(renderer);
}

/* ---- The program ---------------------------------------------------------------------------- */

/* Returns what went wrong, or NULL when the player leaves. */
static const char *play(ggrt_context *maze, uint64_t seed) {
    Game game = {.maze = maze};
    if (!new_level(&game, seed)) return ggrt_error(maze);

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
            case SDLK_LEFT: walk(&game, -1, 0); break;
            case SDLK_RIGHT: walk(&game, 1, 0); break;
            case SDLK_UP: walk(&game, 0, -1); break;
            case SDLK_DOWN: walk(&game, 0, 1); break;
            case SDLK_ESCAPE: return NULL;
            case SDLK_n:
                if (!new_level(&game, game.seed + 1)) return ggrt_error(maze);
                break;
            }
        }
        if (event.type != SDL_KEYDOWN && event.type != SDL_WINDOWEVENT) continue;
        char title[128];
        snprintf(title, sizeof title, "Maze %llu | Moves: %u | %s", (unsigned long long)game.seed,
                 game.moves, game.news);
        SDL_SetWindowTitle(window, title);
        draw(renderer, &game);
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
    ggrt_context *maze = ggrt_new(&maze_grammar, NULL);
    const char *error = maze ? play(maze, seed) : "out of memory";
    if (error) fprintf(stderr, "game: %s\n", error);
    SDL_Quit();
    ggrt_free(maze);
    return error ? 1 : 0;
}
