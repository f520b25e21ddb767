/* The fields and strings that labels may come to hold, as far as the grammar's text tells. A field
 * is known by its name alone, at whatever depth it stands. */
#ifndef GGC_WRITTEN_H
#define GGC_WRITTEN_H

#include "base/table.h"
#include "cli/suggest.h"
#include "meaning/flat.h"

typedef struct Written Written;

/* In place of a field's name: a label that is itself a string, and the names of fields. */
extern const char WHOLE_LABEL[], FIELD_NAMES[];

Written *find_written(Arena *arena, const Grammar *grammar);

/* Whether the text is spelled out for that field. */
bool is_written(const Written *written, const char *field, const char *text);
/* The same, or it may be computed. */
bool may_be_written(const Written *written, const char *field, const char *text);

/* The nearest in spelling to `text` that the field gets, or NULL. */
const char *nearest_written(const Written *written, const char *field, const char *text);

#endif
