/* The `main` of a generated program whose grammar has a map. */
#include <stdio.h>

#include "cli/program.h"
#include "cli/seeds.h"
#include "core/value/utf8.h"
#include "ggrt/map.h"
#include "map/output/map_writers.h"

static bool write_map_as(const ggrt_map_service *service, ggrt_content content, ggrt_writer *writer,
                         const ggrt_context *run, const ggrt_map *map) {
    switch (content) {
    case GGRT_AS_MAP_TEXT: return ggrt_write_map_text(writer, map);
    case GGRT_AS_MAP_PNG: return ggrt_write_map_png(writer, map);
    default: return ggrt_write_map_tiled(writer, run, map, service->beside);
    }
}

/* A file that goes beside a Tiled map. All zero is closed. */
typedef struct file_beside {
    char *path;
    const char *name; /* as the files name one another */
    ggrt_output output;
    ggrt_writer writer;
} file_beside;

static bool write_piece_beside(void *user, const char *bytes, size_t length) {
    return ggrt_output_write((ggrt_output *)user, bytes, length);
}

static const char *name_in_folder(const char *path) {
    const char *name = path;
    for (; *path; path++) {
#ifdef _WIN32
        if (*path == '\\' || *path == ':') name = path + 1;
#endif
        if (*path == '/') name = path + 1;
    }
    return name;
}

/* Its path is the map's, with `ending` in place of the extension. */
static bool open_file_beside(file_beside *file, const char *map_path, const char *ending,
                             const ggrt_context *model) {
    const char *name = name_in_folder(map_path), *dot = strrchr(name, '.');
    const size_t stem = dot ? (size_t)(dot - map_path) : strlen(map_path);
    const ggrt_sink sink = {write_piece_beside, &file->output};
    if (!ggrt_writer_open(&file->writer, model, sink)) return !ggrt_complain_of_memory();
    if (!GGRT_FIT(file->writer.space, file->path, stem + strlen(ending) + 1)) return false;
    memcpy(file->path, map_path, stem);
    memcpy(file->path + stem, ending, strlen(ending) + 1);
    file->name = file->path + (name - map_path);
    return ggrt_output_open(&file->output, file->path);
}

static void close_file_beside(file_beside *file) {
    if (file->writer.space && ggrt_failed(file->writer.space)) ggrt_complain_of_memory();
    if (file->path) ggrt_output_release(&file->output);
    GGRT_RELEASE(file->writer.space, file->path);
    ggrt_writer_close(&file->writer);
}

static ggrt_exit write_three_files(ggrt_request request, ggrt_context *model, ggrt_output *output,
                                   file_beside *tileset, file_beside *picture) {
    const char *name = name_in_folder(request.output);
    if (ggrt_utf8_valid(name, strlen(name)) < strlen(name))
        return ggrt_complain(
            GGRT_EXIT_BAD_USAGE,
            "a Tiled map names its tileset in UTF-8, which this file's name is not");
    if (!open_file_beside(tileset, request.output, ".tiles.tsj", model) ||
        !open_file_beside(picture, request.output, ".tiles.png", model))
        return GGRT_EXIT_FAULT;
    const ggrt_tiled_files beside = {&tileset->writer, &picture->writer, tileset->name,
                                     picture->name};
    const ggrt_map_service maps = {request.maps->make, write_map_as, &beside};
    request.maps = &maps;
    const ggrt_exit code = ggrt_write_seeds(&request, model, output);
    if (code) return code;
    return ggrt_output_close(output) && ggrt_output_close(&tileset->output) &&
                   ggrt_output_commit(&picture->output) && ggrt_output_commit(&tileset->output)
               ? GGRT_EXIT_DONE
               : GGRT_EXIT_FAULT;
}

static ggrt_exit run_seeds_with_maps(const ggrt_request *request, ggrt_context *model) {
    if (request->format->content != GGRT_AS_MAP_TILED) return ggrt_run_seeds(request, model);
    ggrt_output output;
    file_beside files[2];
    memset(files, 0, sizeof files);
    ggrt_exit code = GGRT_EXIT_FAULT;
    /* Only a regular file has a place beside it. */
    if (ggrt_output_open(&output, request->output))
        code = output.temporary ? write_three_files(*request, model, &output, &files[0], &files[1])
                                : ggrt_write_seeds(request, model, &output);
    if (!code && !output.temporary && !request->counted)
        fputs("note: this map holds its tileset; for one that Tiled can draw, use -o NAME.tmj\n",
              stderr);
    if (!code && !ggrt_output_commit(&output)) code = GGRT_EXIT_FAULT;
    close_file_beside(&files[1]);
    close_file_beside(&files[0]);
    ggrt_output_release(&output);
    return code;
}

int ggrt_main_with_map(const ggrt_grammar *grammar, const ggrt_map *(*make_map)(ggrt_context *run),
                       int argc, char **argv) {
    const ggrt_map_service maps = {make_map, write_map_as, NULL};
    return ggrt_main_of(grammar, &maps, run_seeds_with_maps, argc, argv);
}
