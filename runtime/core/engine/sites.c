/* Lists of sites, and their order. */
#include "ggrt/index.h"

void ggrt_list_site(ggrt_context *run, const uint32_t *site, size_t width) {
    ggrt_sites *sites = &run->sites;
    if (!GGRT_GROW(run, sites->slots, sites->capacity, sites->count + width)) return;
    uint32_t *row = sites->slots + sites->count;
    for (size_t i = 0; i < width; i++) row[i] = site[i];
    sites->count += width;
}

void ggrt_list_found(ggrt_context *run, const ggrt_finder *finder, const uint32_t *site,
                     ggrt_offer offer) {
    ggrt_list_site(run, site, finder->width);
    if (!finder->weighed) return;
    uint32_t words[sizeof offer / sizeof(uint32_t)];
    memcpy(words, &offer, sizeof offer);
    ggrt_list_site(run, words, sizeof words / sizeof *words);
}

/* No two rows are equal. */
static bool row_precedes(const uint32_t *a, const uint32_t *b) {
    while (*a == *b) {
        a++;
        b++;
    }
    return *a < *b;
}

static void merge_sort_rows(uint32_t *rows, size_t count, size_t width, uint32_t *spare) {
    if (count < 2) return;
    uint32_t *right = rows + count / 2 * width, *const end = rows + count * width;
    merge_sort_rows(rows, count / 2, width, spare);
    merge_sort_rows(right, count - count / 2, width, spare);
    if (row_precedes(right - width, right)) return;
    const uint32_t *left = spare, *const left_end = spare + (right - rows);
    memcpy(spare, rows, (size_t)(right - rows) * sizeof *rows);
    while (left != left_end) {
        if (right != end && row_precedes(right, left))
            for (size_t i = 0; i < width; i++) *rows++ = *right++;
        else
            for (size_t i = 0; i < width; i++) *rows++ = *left++;
    }
}

void ggrt_sort_sites(ggrt_context *run, size_t base, size_t width) {
    ggrt_sites *sites = &run->sites;
    const size_t size = sites->count - base;
    if (size <= width || ggrt_failed(run) ||
        !GGRT_GROW(run, sites->slots, sites->capacity, sites->count + size / 2))
        return;
    merge_sort_rows(sites->slots + base, size / width, width, sites->slots + sites->count);
}
