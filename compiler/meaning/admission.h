/* What `load` may read. */
#ifndef GGC_ADMISSION_H
#define GGC_ADMISSION_H

#include "meaning/expander.h"

/* A call of `load`, and its argument. */
typedef struct DataSite {
    Span call, name;
} DataSite;

/* The value in a JSON or YAML file, whatever it holds. */
bool read_data_file(const Scope *scope, const DataSite *site, const char *path, ggrt_value *value);

/* The same, but quarantined content is refused, and a registry gives its approved content. */
bool admit_data(const Scope *scope, const DataSite *site, const char *path, ggrt_value *value);

#endif
