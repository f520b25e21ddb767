/* One block of DEFLATE (RFC 1951) with its own Huffman codes, for a caller that finds the matches.
 * The caller goes over its data twice: the first pass counts symbols, and the second writes. */
#ifndef GGRT_DEFLATE_H
#define GGRT_DEFLATE_H

#include "core/value/json.h"

GGRT_BEGIN_C

enum {
    GGRT_DEFLATE_WINDOW = 32768,
    GGRT_SHORTEST_MATCH = 3,
    GGRT_LONGEST_MATCH = 257, /* 1 short of the format's, whose code is a special case */
    GGRT_LENGTH_SYMBOLS = 286,
    GGRT_DEFLATE_SYMBOLS = GGRT_LENGTH_SYMBOLS + 30 /* those of distances follow */
};

/* All zero is ready for the first pass. */
typedef struct ggrt_deflater {
    ggrt_context *space;
    ggrt_buffer *out; /* NULL in the first pass */
    uint64_t bits;
    uint32_t bit_count;
    uint64_t counts[GGRT_DEFLATE_SYMBOLS];
    uint16_t codes[GGRT_DEFLATE_SYMBOLS];
    uint8_t lengths[GGRT_DEFLATE_SYMBOLS];
} ggrt_deflater;

void ggrt_deflate_byte(ggrt_deflater *deflater, uint8_t byte);
void ggrt_deflate_match(ggrt_deflater *deflater, uint32_t length, uint32_t distance);

/* These go round the second pass. If the first saw only a sample, every symbol gets a code. */
void ggrt_begin_deflated(ggrt_deflater *deflater, ggrt_context *space, ggrt_buffer *out,
                         bool was_sample);
void ggrt_end_deflated(ggrt_deflater *deflater);

GGRT_END_C

#endif
