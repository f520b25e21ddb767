#include "ggrt/stream.h"

/* xxhash 0.8.1 declares XXH3's functions even when it leaves them out. */
#if GGRT_GNU
#pragma GCC diagnostic ignored "-Wunused-function"
#endif

#define XXH_INLINE_ALL
#define XXH_NO_XXH3
#define XXH_NO_STDLIB
#define XXH_NO_STREAM
#include <xxhash.h>

ggrt_stream ggrt_stream_for(const char *key, size_t length, uint64_t seed) {
    ggrt_stream stream = {XXH64(key ? key : "", length, seed)};
    return stream;
}
