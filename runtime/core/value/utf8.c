#include "core/value/utf8.h"

size_t ggrt_utf8_decode(const char *text, size_t length, uint32_t *code_point) {
    static const uint32_t least[] = {0x80, 0x800, 0x10000};
    if (!length) return 0;
    uint32_t lead = (unsigned char)text[0];
    if (lead < 0x80) {
        *code_point = lead;
        return 1;
    }
    size_t size = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    if (lead < 0xc0 || lead > 0xf4 || size > length) return 0;
    uint32_t code = lead & (0x7fU >> size);
    for (size_t i = 1; i < size; i++) {
        uint32_t byte = (unsigned char)text[i];
        if ((byte & 0xc0) != 0x80) return 0;
        code = code << 6 | (byte & 0x3f);
    }
    if (code < least[size - 2] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) return 0;
    *code_point = code;
    return size;
}

size_t ggrt_utf8_encode(uint32_t code_point, char text[4]) {
    static const uint32_t lead[] = {0, 0xc0, 0xe0, 0xf0};
    size_t size = code_point < 0x80 ? 1 : code_point < 0x800 ? 2 : code_point < 0x10000 ? 3 : 4;
    for (size_t i = size - 1; i > 0; i--, code_point >>= 6)
        text[i] = (char)(0x80 | (code_point & 0x3f));
    text[0] = (char)(lead[size - 1] | code_point);
    return size;
}

size_t ggrt_utf8_valid(const char *text, size_t length) {
    size_t valid = 0;
    while (valid < length) {
        uint32_t code_point;
        size_t size = (unsigned char)text[valid] < 0x80
                          ? 1
                          : ggrt_utf8_decode(text + valid, length - valid, &code_point);
        if (!size) break;
        valid += size;
    }
    return valid;
}

size_t ggrt_utf8_count(const char *text, size_t length) {
    size_t count = 0;
    for (size_t i = 0; i < length; i++) count += ((unsigned char)text[i] & 0xc0) != 0x80;
    return count;
}

size_t ggrt_utf8_copy(char *to, size_t size, const char *text, size_t length) {
    if (length >= size) length = ggrt_utf8_valid(text, size - 1);
    memcpy(to, text, length);
    to[length] = 0;
    return length;
}

size_t ggrt_utf8_copy_line(char *to, size_t size, const char *text, size_t length) {
    length = ggrt_utf8_copy(to, size, text, length);
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)to[i] < ' ') to[i] = ' ';
    return length;
}
