#include "lab/survey.h"

#include <math.h>
#include <stdlib.h>

size_t group_of(const Study *study, size_t variant, size_t partition) {
    const size_t partitions = study->corpus.partitions.count;
    /* Where there is only one, it is all. EVERY + 1 is 0. */
    return (study->variants.count > 1 ? variant + 1 : 0) * (partitions > 1 ? partitions + 1 : 1) +
           (partitions > 1 ? partition + 1 : 0);
}

size_t groups_of_row(const Study *study, RowPlace place, size_t groups[4]) {
    const bool variants = study->variants.count > 1,
               partitions = study->corpus.partitions.count > 1;
    size_t count = 0;
    groups[count++] = 0;
    if (variants) groups[count++] = group_of(study, place.variant, EVERY);
    if (partitions) groups[count++] = group_of(study, EVERY, place.partition);
    if (variants && partitions) groups[count++] = group_of(study, place.variant, place.partition);
    return count;
}

static size_t count_groups(const Study *study) {
    return group_of(study, study->variants.count - 1, study->corpus.partitions.count - 1) + 1;
}

static size_t series_in_group(const Study *study) {
    return FIRST_MEASURE_SERIES + study->columns.count;
}

Series *series_of(const Survey *survey, size_t group, size_t series) {
    return &survey->numbers.series[group * series_in_group(&survey->lab->study) + series];
}

static bool outranks(const Leaders *leaders, size_t place, uint64_t score, uint64_t row) {
    return score != leaders->places[place].score ? score > leaders->places[place].score
                                                 : row < leaders->places[place].row;
}

void nominate(Leaders *leaders, uint64_t score, uint64_t row) {
    if (!score || (leaders->count == LEADERS && !outranks(leaders, LEADERS - 1, score, row)))
        return;
    size_t at = leaders->count < LEADERS ? leaders->count++ : LEADERS - 1;
    for (; at && outranks(leaders, at - 1, score, row); at--)
        leaders->places[at] = leaders->places[at - 1];
    leaders->places[at].score = score;
    leaders->places[at].row = row;
}

static void begin_survey(Lab *lab, Survey *survey) {
    const Study *study = &lab->study;
    const size_t groups = count_groups(study);
    survey->lab = lab;
    survey->numbers.sorter.lab = survey->hashes[WITH_COSMETIC].lab =
        survey->hashes[WITHOUT_COSMETIC].lab = lab;
    survey->groups = ARENA_ARRAY(lab->arena, Tally, groups);
    survey->numbers.series = ARENA_ARRAY(lab->arena, Series, groups * series_in_group(study));
    survey->categories = ARENA_ARRAY(lab->arena, Categories, study->columns.count);
    for (size_t i = 0; i < study->columns.count; i++)
        survey->categories[i].totals = ARENA_ARRAY(lab->arena, uint64_t, groups);
    survey->variants = ARENA_ARRAY(lab->arena, VariantTally, study->variants.count);
    for (size_t i = 0; i < study->variants.count; i++)
        survey->variants[i].rules =
            ARENA_ARRAY(lab->arena, RuleTally, study->variants.items[i]->grammar->rules.count);
}

Survey *blank_survey(Lab *lab) {
    Survey *survey = ARENA_NEW(lab->arena, Survey);
    begin_survey(lab, survey);
    survey->is_blank = true;
    return survey;
}

static void count_category(const Lab *lab, Categories *categories, const char *text, size_t group) {
    Category *category = table_find_name(&categories->by_text, text);
    if (!category && categories->list.count < MOST_CATEGORIES) {
        category = ARENA_NEW(lab->arena, Category);
        category->text = copy_of_text(lab->arena, text);
        category->counts = ARENA_ARRAY(lab->arena, uint64_t, count_groups(&lab->study));
        *table_name_slot(lab->arena, &categories->by_text, text) = category;
        VEC_PUSH(lab->arena, categories->list, category);
    }
    if (category) category->counts[group]++;
    categories->totals[group]++;
}

/* To three digits, so that few values are distinct. */
static double rounded_microseconds(uint64_t nanoseconds) {
    uint64_t unit = 1;
    while (nanoseconds / unit >= 1000) unit *= 10;
    const uint64_t rounded = (nanoseconds + unit / 2) / unit * unit;
    return (double)rounded / 1000;
}

static void add_to_group(Survey *survey, const RowReader *row, size_t group) {
    const Trial *trial = &row->trial;
    Tally *tally = &survey->groups[group];
    tally->seeds++;
    tally->outcomes[trial->outcome]++;
    tally->raw += is_raw(trial);
    tally->fallbacks += trial->fell_back;
    const size_t first = group * series_in_group(row->study);
    add_to_series(&survey->numbers, first + SERIES_TIME, rounded_microseconds(trial->nanoseconds));
    add_to_series(&survey->numbers, first + SERIES_MEMORY, (double)trial->bytes);
    add_to_series(&survey->numbers, first + SERIES_ATTEMPTS, (double)(trial->retries + 1));
    add_to_series(&survey->numbers, first + SERIES_REPAIRS, (double)trial->repairs);
    for (size_t i = 0; i < row->variant->grammar->columns.count; i++) {
        const size_t column = row->variant->grammar->columns.items[i].in_study;
        if (!isnan(trial->numbers[i]))
            add_to_series(&survey->numbers, first + FIRST_MEASURE_SERIES + column,
                          trial->numbers[i]);
        if (trial->texts[i])
            count_category(survey->lab, &survey->categories[column], trial->texts[i], group);
    }
}

static void count_row(Survey *survey, const RowReader *row) {
    const Trial *trial = &row->trial;
    size_t groups[4];
    for (size_t i = groups_of_row(row->study, row->place, groups); i--;)
        add_to_group(survey, row, groups[i]);
    for (size_t i = 0; i < row->variant->grammar->rules.count; i++) {
        RuleTally *rule = &survey->variants[row->place.variant].rules[i];
        rule->firings += trial->firings[i];
        rule->seeds += trial->firings[i] != 0;
        if (trial->firings[i] > rule->most) rule->most = trial->firings[i];
    }
    nominate(&survey->slowest, trial->nanoseconds, row->index);
    nominate(&survey->largest, trial->bytes, row->index);
    nominate(&survey->longest, trial->steps, row->index);
    nominate(&survey->most_mended, trial->retries + trial->repairs, row->index);
    if (trial->outcome == TRIAL_ADMITTED)
        note_hashes(survey, row);
    else
        class_of_failure(survey, row)->count++;
}

static int by_count_of_category(const void *a, const void *b) {
    const Category *x = *(Category *const *)a, *y = *(Category *const *)b;
    if (x->counts[0] != y->counts[0]) return x->counts[0] > y->counts[0] ? -1 : 1;
    return strcmp(x->text, y->text);
}

/* Every group has the bins of the whole, so that they can be compared. */
static void settle_distributions(Survey *survey) {
    const Study *study = &survey->lab->study;
    for (size_t i = 0; i < series_in_group(study); i++) {
        const Axis axis = axis_for(series_of(survey, 0, i), MOST_BINS);
        for (size_t group = 0; group < count_groups(study); group++)
            series_of(survey, group, i)->axis = axis;
    }
    settle_series(&survey->numbers);
    for (Categories *each = survey->categories; each < survey->categories + study->columns.count;
         each++) {
        if (each->list.count)
            qsort((void *)each->list.items, each->list.count, sizeof(Category *),
                  by_count_of_category);
        for (size_t i = 0; i < each->list.count; i++) each->list.items[i]->rank = i;
    }
}

static bool finish_pass(RowReader *row) {
    return close_rows(row) ||
           !ggrt_complain(GGRT_EXIT_FAULT, "cannot read %s back; run the same command again",
                          row->path);
}

static bool write_lines(Survey *survey, FILE *measures, FILE *failures) {
    const Lab *lab = survey->lab;
    begin_heat_maps(survey);
    write_csv_heading(&lab->study, measures);
    RowReader row = open_rows(&lab->study, lab->folder, lab->shard, lab->shards);
    while (read_row(&row)) {
        write_csv_line(&row, measures);
        if (row.trial.outcome == TRIAL_ADMITTED)
            add_to_heat_maps(survey, &row);
        else
            write_failure_line(survey, &row, failures);
    }
    return finish_pass(&row);
}

static bool take_second_pass(Survey *survey) {
    const Lab *lab = survey->lab;
    const char *const names[] = {"measures.csv", "failures.jsonl"};
    FILE *files[] = {begin_result(lab, names[0]), begin_result(lab, names[1])};
    bool written = files[0] && files[1] && write_lines(survey, files[0], files[1]);
    for (size_t i = 0; i < 2; i++) {
        if (written)
            written = finish_result(lab, names[i], files[i]);
        else if (files[i])
            fclose(files[i]);
    }
    return written;
}

ggrt_exit survey_rows(Lab *lab, Survey *survey) {
    begin_survey(lab, survey);
    RowReader row = open_rows(&lab->study, lab->folder, lab->shard, lab->shards);
    while (read_row(&row)) count_row(survey, &row);
    const bool whole = finish_pass(&row);
    settle_distributions(survey);
    close_sorter(&survey->numbers.sorter);
    for (Likeness k = 0; k < LIKENESSES; k++) count_duplicates(survey, k);
    shrink_failures(survey);
    return whole && take_second_pass(survey) ? GGRT_EXIT_DONE : GGRT_EXIT_FAULT;
}
