#include "story/names.h"

#include <ctype.h>

#include "base/text.h"

const char *slug(Arena *arena, const char *prefix, const char *text, char separator) {
    char *name = arena_alloc(arena, strlen(prefix) + strlen(text) + 2);
    char *start = stpcpy(name, prefix), *end = start;
    for (bool apart = false; *text; text++) {
        if (!isalnum((unsigned char)*text)) {
            apart = end != start;
            continue;
        }
        if (apart) *end++ = separator;
        *end++ = (char)tolower((unsigned char)*text);
        apart = false;
    }
    if (end == start) *end = 'x';
    return name;
}

/* The last suffix that was tried for this name: 0 if the name is free. */
static size_t *uses_of(Arena *arena, Table *taken, const char *name) {
    char *folded = arena_text(arena, name, strlen(name));
    for (char *at = folded; *at; at++) *at = (char)tolower((unsigned char)*at);
    return table_number(arena, taken, folded);
}

const char *unique_name(Arena *arena, Table *taken, const char *wanted) {
    size_t *uses = uses_of(arena, taken, wanted);
    if (++*uses == 1) return wanted;
    for (;; ++*uses) {
        const char *name = arena_format(arena, "%s_%zu", wanted, *uses);
        size_t *others = uses_of(arena, taken, name);
        if (*others) continue;
        *others = 1;
        return name;
    }
}

bool is_reserved_variable(const char *name) {
    static const char words[] =
        "abort achieve achievement advertisement allow_reuse and author auto bug"
        " check_achievements check_purchase check_registration choice comment create create_array"
        " delay_break delay_ending delete delete_array disable_reuse else elseif elsif end_trial"
        " ending fake_choice false finish gosub gosub_scene goto goto_random_scene goto_scene"
        " gotoref hide_reuse if ifid image implicit_control_flow input_number input_text label"
        " length line_break link link_button log login looplimit modulo more_games not or"
        " page_break params print purchase rand redirect_scene reset restart restore_checkpoint"
        " restore_game restore_purchases return round save_checkpoint save_game scene scene_list"
        " scenename script selectable_if set setref share_this_game show_password sound"
        " stat_chart subscribe temp temp_array text_image timestamp title true";
    return is_among(name, words) || begins_with(name, "choice_");
}
