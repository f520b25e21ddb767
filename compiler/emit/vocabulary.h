/* The tags and fields that a grammar mentions, for its header. */
#ifndef GGC_VOCABULARY_H
#define GGC_VOCABULARY_H

#include "emit/emitter.h"

/* Each in byte order. Names that hold a 0 byte are left out, since C strings cannot. */
typedef struct Vocabulary {
    Strings tags, fields;
} Vocabulary;

Vocabulary vocabulary_of(Arena *arena, const Grammar *grammar);

#endif
