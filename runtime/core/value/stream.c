#include "ggrt/stream.h"

#define XXH_INLINE_ALL
#define XXH_NO_XXH3
#define XXH_NO_STDLIB
#define XXH_NO_STREAM
#include <xxhash.h>

ggrt_stream ggrt_stream_for(const char *key, size_t length, uint64_t seed) {
    ggrt_stream stream = {XXH64(key, length, seed)};
    return stream;
}
