/* The expressive range: for each variant and each two measures, how many levels lie in each cell.
 * The first level in a cell is the one that the report shows, so cells share levels where they can.
 */
#include <math.h>

#include "lab/survey.h"

static bool is_categorical(const Survey *survey, size_t column) {
    const uint64_t texts = survey->categories[column].totals[0];
    return texts && texts >= series_of(survey, 0, FIRST_MEASURE_SERIES + column)->count;
}

static size_t count_pairs(size_t columns) {
    return columns * (columns - 1) / 2;
}

/* With the others' bin, which is last. */
static Axis axis_of_categories(const Categories *categories, size_t most_bins) {
    return (Axis){.bins = categories->list.count < most_bins ? categories->list.count : most_bins};
}

void begin_heat_maps(Survey *survey) {
    Lab *lab = survey->lab;
    const size_t columns = lab->study.columns.count,
                 maps = lab->study.variants.count * count_pairs(columns);
    /* The page holds a level for every cell, so many maps must be coarser. */
    const size_t most_bins = maps <= 70 ? MOST_BINS : maps <= 300 ? 14 : 8;
    survey->bins = ARENA_ARRAY(lab->arena, size_t, columns);
    survey->heat_axes = ARENA_ARRAY(lab->arena, Axis, columns);
    for (size_t i = 0; i < columns; i++)
        survey->heat_axes[i] =
            is_categorical(survey, i)
                ? axis_of_categories(&survey->categories[i], most_bins)
                : axis_for(series_of(survey, 0, FIRST_MEASURE_SERIES + i), most_bins);
    HeatCell **map = survey->cells = ARENA_ARRAY(lab->arena, HeatCell *, maps);
    for (size_t variant = 0; variant < lab->study.variants.count; variant++)
        for (size_t x = 0; x < columns; x++)
            for (size_t y = x + 1; y < columns; y++)
                *map++ = ARENA_ARRAY(lab->arena, HeatCell,
                                     survey->heat_axes[x].bins * survey->heat_axes[y].bins);
}

/* SIZE_MAX if the value has no place on the axis. */
static size_t heat_bin(const Survey *survey, size_t column, double number, const char *text) {
    const Axis *axis = &survey->heat_axes[column];
    if (axis->width > 0) return isnan(number) ? SIZE_MAX : bin_of(axis, number);
    if (!text) return SIZE_MAX;
    const Category *category = table_find_name(&survey->categories[column].by_text, text);
    return category && category->rank < axis->bins ? category->rank : axis->bins - 1;
}

void add_to_heat_maps(Survey *survey, const RowReader *row) {
    const size_t columns = row->study->columns.count;
    size_t *bins = memset(survey->bins, 0xff, columns * sizeof *bins);
    for (size_t i = 0; i < row->variant->grammar->columns.count; i++) {
        const size_t column = row->variant->grammar->columns.items[i].in_study;
        bins[column] = heat_bin(survey, column, row->trial.numbers[i], row->trial.texts[i]);
    }
    HeatCell **map = survey->cells + row->place.variant * count_pairs(columns);
    bool opens_cell = false;
    for (size_t x = 0; x < columns; x++) {
        for (size_t y = x + 1; y < columns; y++, map++) {
            if (bins[x] == SIZE_MAX || bins[y] == SIZE_MAX) continue;
            HeatCell *cell = *map + bins[x] * survey->heat_axes[y].bins + bins[y];
            cell->raw += is_raw(&row->trial);
            if (cell->count++) continue;
            cell->seed = row->trial.seed;
            opens_cell = true;
        }
    }
    if (opens_cell) show_level(survey->lab, row->variant, NULL, row->trial.seed);
}

static void write_heat_axis(const Survey *survey, size_t column, Json *json) {
    const Axis *axis = &survey->heat_axes[column];
    const Categories *categories = &survey->categories[column];
    json_open_flat(json, survey->lab->study.columns.items[column], '{');
    if (axis->width > 0) {
        write_axis(json, axis);
    } else {
        json_count(json, "bins", axis->bins);
        json_open(json, "values", '[');
        for (size_t i = 0; i < axis->bins; i++)
            json_text(json, NULL,
                      i + 1 < axis->bins || categories->list.count == axis->bins
                          ? categories->list.items[i]->text
                          : NULL);
        json_close(json, ']');
    }
    json_close(json, '}');
}

static void write_heat_cells(Json *json, const HeatCell *cells, size_t across, size_t up) {
    size_t filled = 0;
    for (size_t i = 0; i < across * up; i++) filled += cells[i].count != 0;
    json_number(json, "coverage", (double)filled / (double)(across * up));
    json_open(json, "cells", '[');
    for (size_t i = 0; i < across * up; i++) {
        if (!cells[i].count) continue;
        json_open(json, NULL, '[');
        json_count(json, NULL, i / up);
        json_count(json, NULL, i % up);
        json_count(json, NULL, cells[i].count);
        json_count(json, NULL, cells[i].raw);
        json_seed(json, NULL, cells[i].seed);
        json_close(json, ']');
    }
    json_close(json, ']');
}

void write_heat_maps(const Survey *survey) {
    const Study *study = &survey->lab->study;
    Json *json = &survey->lab->summary;
    json_open(json, "expressive_range", '{');
    json_open(json, "axes", '{');
    for (size_t i = 0; i < study->columns.count; i++) write_heat_axis(survey, i, json);
    json_close(json, '}');
    json_open(json, "maps", '[');
    HeatCell *const *map = survey->cells;
    VEC_EACH (variant, study->variants) {
        for (size_t x = 0; x < study->columns.count; x++) {
            for (size_t y = x + 1; y < study->columns.count; y++) {
                json_open_flat(json, NULL, '{');
                json_text(json, "variant", (*variant)->name);
                json_text(json, "x", study->columns.items[x]);
                json_text(json, "y", study->columns.items[y]);
                write_heat_cells(json, *map++, survey->heat_axes[x].bins,
                                 survey->heat_axes[y].bins);
                json_close(json, '}');
            }
        }
    }
    json_close(json, ']');
    json_close(json, '}');
}
