#include "map/output/deflate.h"

#include "core/value/exact.h"

enum { END_OF_BLOCK = 256, LONGEST_CODE = 15 };

static void flush_deflated_bytes(ggrt_deflater *deflater) {
    char bytes[8];
    size_t count = 0;
    for (; deflater->bit_count >= 8; deflater->bit_count -= 8, deflater->bits >>= 8)
        bytes[count++] = (char)(deflater->bits & 255);
    ggrt_buffer_add(deflater->space, deflater->out, bytes, count);
}

/* At most 32 of them. */
static void put_deflated_bits(ggrt_deflater *deflater, uint32_t bits, uint32_t count) {
    deflater->bits |= (uint64_t)bits << deflater->bit_count;
    deflater->bit_count += count;
    if (deflater->bit_count >= 32) flush_deflated_bytes(deflater);
}

static void put_deflated_symbol(ggrt_deflater *deflater, uint32_t symbol, uint32_t extra,
                                uint32_t extra_bits) {
    const uint32_t length = deflater->lengths[symbol];
    if (deflater->out)
        put_deflated_bits(deflater, deflater->codes[symbol] | extra << length, length + extra_bits);
    else
        deflater->counts[symbol]++;
}

void ggrt_deflate_byte(ggrt_deflater *deflater, uint8_t byte) {
    put_deflated_symbol(deflater, byte, 0, 0);
}

/* Lengths and distances are like floating-point numbers: the symbol holds the exponent and the
 * first `precision` bits, and the others follow it. */
static void put_deflated_number(ggrt_deflater *deflater, uint32_t first_symbol, uint32_t number,
                                uint32_t precision) {
    const uint32_t extra_bits = (uint32_t)ggrt_bit_length(number >> (precision + 1));
    put_deflated_symbol(deflater, first_symbol + (extra_bits << precision) + (number >> extra_bits),
                        number & ((1U << extra_bits) - 1), extra_bits);
}

void ggrt_deflate_match(ggrt_deflater *deflater, uint32_t length, uint32_t distance) {
    put_deflated_number(deflater, END_OF_BLOCK + 1, length - GGRT_SHORTEST_MATCH, 2);
    put_deflated_number(deflater, GGRT_LENGTH_SYMBOLS, distance - 1, 1);
}

/* Huffman's method, with no count less than `least`. False if a code comes out too long. */
static bool find_code_lengths(const uint64_t *counts, uint32_t count, uint64_t least,
                              uint8_t *lengths) {
    uint64_t weights[GGRT_LENGTH_SYMBOLS];
    uint16_t trees[GGRT_LENGTH_SYMBOLS];
    for (uint32_t i = 0; i < count; i++) {
        weights[i] = counts[i] && counts[i] < least ? least : counts[i];
        trees[i] = (uint16_t)i;
        lengths[i] = 0;
    }
    for (;;) {
        uint32_t first = count, second = count;
        for (uint32_t i = 0; i < count; i++) {
            if (!weights[i] || (second < count && weights[i] >= weights[second])) continue;
            const bool is_lightest = first == count || weights[i] < weights[first];
            second = is_lightest ? first : i;
            if (is_lightest) first = i;
        }
        if (second == count) return true;
        weights[first] += weights[second];
        weights[second] = 0;
        for (uint32_t i = 0; i < count; i++) {
            if (trees[i] == second) trees[i] = (uint16_t)first;
            if (trees[i] == first && ++lengths[i] > LONGEST_CODE) return false;
        }
    }
}

static uint32_t reversed_code(uint32_t code, uint32_t length) {
    uint32_t reversed = 0;
    for (; length; length--, code >>= 1) reversed = reversed << 1 | (code & 1);
    return reversed;
}

static void make_deflate_codes(ggrt_deflater *deflater, uint32_t first, uint32_t count) {
    uint8_t *lengths = deflater->lengths + first;
    /* A code needs two symbols. */
    deflater->counts[first]++;
    deflater->counts[first + 1]++;
    for (uint64_t least = 1; !find_code_lengths(deflater->counts + first, count, least, lengths);)
        least *= 4;
    for (uint32_t length = 1, code = 0; length <= LONGEST_CODE; length++, code *= 2)
        for (uint32_t i = 0; i < count; i++)
            if (lengths[i] == length)
                deflater->codes[first + i] = (uint16_t)reversed_code(code++, length);
}

void ggrt_begin_deflated(ggrt_deflater *deflater, ggrt_context *space, ggrt_buffer *out,
                         bool was_sample) {
    enum { DISTANCE_SYMBOLS = GGRT_DEFLATE_SYMBOLS - GGRT_LENGTH_SYMBOLS, LENGTH_CODES = 19 };
    deflater->counts[END_OF_BLOCK]++;
    for (int i = 0; was_sample && i < GGRT_DEFLATE_SYMBOLS; i++) deflater->counts[i]++;
    make_deflate_codes(deflater, 0, GGRT_LENGTH_SYMBOLS);
    make_deflate_codes(deflater, GGRT_LENGTH_SYMBOLS, DISTANCE_SYMBOLS);
    deflater->space = space;
    deflater->out = out;
    put_deflated_bits(deflater, 1, 1); /* the last block */
    put_deflated_bits(deflater, 2, 2); /* with its own codes */
    put_deflated_bits(deflater, GGRT_LENGTH_SYMBOLS - 257, 5);
    put_deflated_bits(deflater, DISTANCE_SYMBOLS - 1, 5);
    put_deflated_bits(deflater, LENGTH_CODES - 4, 4);
    /* Each length is written in 4 bits. The three codes for runs, which come first, go unused. */
    for (int i = 0; i < LENGTH_CODES; i++) put_deflated_bits(deflater, i < 3 ? 0 : 4, 3);
    for (int i = 0; i < GGRT_DEFLATE_SYMBOLS; i++)
        put_deflated_bits(deflater, reversed_code(deflater->lengths[i], 4), 4);
}

void ggrt_end_deflated(ggrt_deflater *deflater) {
    put_deflated_symbol(deflater, END_OF_BLOCK, 0, 0);
    deflater->bit_count += 7;
    flush_deflated_bytes(deflater);
}
