/* What a generated file exports, and the header that declares it. */
#ifndef GGC_HEADER_H
#define GGC_HEADER_H

#include "emit/writer.h"
#include "meaning/flat.h"

void write_notice(Writer *w, const Grammar *grammar);
/* For the C file: also defines the functions that do not depend on its code. */
void declare_exports(Writer *w, const Grammar *grammar);

#endif
