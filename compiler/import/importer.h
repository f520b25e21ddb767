/* What the importers of both formats share. */
#ifndef GGC_IMPORTER_H
#define GGC_IMPORTER_H

#include "import/script.h"
#include "import/spelling.h"
#include "syntax/diagnostics.h"

typedef struct Importer {
    Arena *arena;
    Diagnostics errors, warnings;
    const char *subject; /* such as "rule `x`": what messages are about, or NULL */
    bool subject_failed; /* only the first error about a subject is reported */
} Importer;

void begin_subject(Importer *importer, const char *subject);

/* Returns NULL if the error is not reported. */
PRINTF_LIKE(3) Diagnostic *import_error(Importer *importer, Span span, const char *format, ...);
void import_warning(Importer *importer, Span span, const char *message);

/* Each returns the text of a .gg file, less its heading. It is of no use if there are errors. */
const char *import_graphgram(Importer *importer, const Script *file);
const char *import_tracery(Importer *importer, const Script *file);

#endif
