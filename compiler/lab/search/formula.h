/* Arithmetic and conditions over a trial's measures and parameters: "depth >= 2 * forks". */
#ifndef GGC_LAB_FORMULA_H
#define GGC_LAB_FORMULA_H

#include "lab/search/settings.h"

typedef struct Formula {
    const char *text;
    const struct FormulaPart *root;
} Formula;

typedef VEC(Formula) Formulas;

/* It must not be evaluated if the settings are refused. */
Formula formula_setting(Settings *settings, const char *key, const Variant *variant,
                        ggrt_value text);

/* From a key that holds one, or a list. */
Formulas formulas_setting(Settings *settings, const char *key, const Variant *variant);

/* NaN if it has no finite value. The trial was admitted. */
double formula_number(const Formula *formula, const Trial *trial, const ggrt_value *params);

/* The place of the first that does not hold, or their count. */
size_t first_unmet(const Formulas *conditions, const Trial *trial, const ggrt_value *params);

#endif
