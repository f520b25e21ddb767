#include "import/importer.h"

void begin_subject(Importer *importer, const char *subject) {
    importer->subject = subject;
    importer->subject_failed = false;
}

static Diagnostic *report(const Importer *importer, Diagnostics *list, Span span,
                          const char *message) {
    return importer->subject ? add_error(list, span, "%s: %s", importer->subject, message)
                             : add_error(list, span, "%s", message);
}

Diagnostic *import_error(Importer *importer, Span span, const char *format, ...) {
    if (importer->subject_failed) return NULL;
    importer->subject_failed = true;
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(importer->arena, format, arguments);
    va_end(arguments);
    return report(importer, &importer->errors, span, message);
}

void import_warning(Importer *importer, Span span, const char *message) {
    report(importer, &importer->warnings, span, message);
}
