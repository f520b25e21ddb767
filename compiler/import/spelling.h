/* Writing the text of a .gg file: strings, names and lines. */
#ifndef GGC_SPELLING_H
#define GGC_SPELLING_H

#include "base/out.h"
#include "base/table.h"
#include "base/text.h"

enum { LINE_WIDTH = 100 };

bool is_word_byte(char byte);
bool is_plain_word(const char *text);

/* Reads the `xHH` or `uHHHH` of an escape, and the other half of a surrogate pair. Returns 0 if it
 * is no character. */
uint32_t read_coded_character(const char **text);

/* What stands between the quotes of a string literal. */
const char *gg_escaped(Arena *arena, const char *text);
/* Two such insides as one. */
const char *gg_abutted(Arena *arena, const char *first, const char *second);
const char *gg_string(Arena *arena, const char *text);
/* A key, or the name of a rule or stage: a word if it can be, else a string. */
const char *gg_key(Arena *arena, const char *text);
const char *gg_title(Arena *arena, const char *text);

/* A name like `wish` that is no keyword and is in neither table. It is added to `taken`.
 * `also_taken` may be NULL. */
const char *gg_fresh_name(Arena *arena, const char *wish, Table *taken, const Table *also_taken);

/* Adds the names that `code` uses, leaving out keys, fields, tags and the text of strings. */
void note_names_in(Arena *arena, Table *names, const char *code);
/* What the module `std.NAME` declares. */
Strings names_of_module(Arena *arena, const char *name);

/* The line `use std.NAME;` if `code` needs it, else "". */
const char *use_line(Arena *arena, const char *name, const char *code);

/* Adds `lead`, `code` and a line end. What does not fit goes on further lines, after `indent`; if
 * that is NULL, a little further in than `code` began. */
void write_wrapped(Out *out, const char *lead, const char *indent, const char *code);
/* `text` may be anything. */
void write_remark(Out *out, const char *indent, const char *text);

#endif
