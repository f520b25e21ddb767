/* A blind review. In DIR/review/ lie form.html, which goes out; key.json, which says where each of
 * its levels came from; and answers/, with a file for each person. */
#ifndef GGC_LAB_REVIEW_H
#define GGC_LAB_REVIEW_H

#include "lab/search/settings.h"

enum { MOST_REVIEW_LEVELS = 500 };

const char *review_path(const Lab *lab, const char *name);
Words answer_files(const Lab *lab);

/* `none` if the folder has no form. */
ggrt_exit read_review_key(Lab *lab, ggrt_value *key);

/* Checks the files, and then copies them all into the folder. */
ggrt_exit import_answers(Lab *lab, Words paths);

/* Adds `review` to the summary, and writes review/answers.csv. */
ggrt_exit report_review(Lab *lab);

#endif
