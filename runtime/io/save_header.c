#include "io/save.h"

static void store_little_endian(char *at, uint64_t number, size_t size) {
    for (size_t i = 0; i < size; i++) ((unsigned char *)at)[i] = (unsigned char)(number >> 8 * i);
}

static uint64_t load_little_endian(const char *at, size_t size) {
    uint64_t number = 0;
    while (size--) number = number << 8 | (unsigned char)at[size];
    return number;
}

/* It leaves out the mark, so that a save with a damaged mark is still known for one. */
static uint64_t sum_of_header(const char *save) {
    return ggrt_hash_bytes(save + GGRT_SAVE_VERSION_AT,
                           GGRT_SAVE_HEADER_SUM_AT - GGRT_SAVE_VERSION_AT);
}

static uint64_t sum_of_body(const char *save, size_t size) {
    return ggrt_hash_bytes(save + GGRT_SAVE_BODY_AT, size - GGRT_SAVE_BODY_AT);
}

void ggrt_seal_save(char *save, size_t size, uint32_t version) {
    memcpy(save, GGRT_SAVE_MARK, sizeof GGRT_SAVE_MARK);
    store_little_endian(save + GGRT_SAVE_VERSION_AT, version, 4);
    store_little_endian(save + GGRT_SAVE_LENGTH_AT, size, 8);
    store_little_endian(save + GGRT_SAVE_BODY_SUM_AT, sum_of_body(save, size), 8);
    store_little_endian(save + GGRT_SAVE_HEADER_SUM_AT, sum_of_header(save), 8);
}

uint32_t ggrt_save_version(const char *save) {
    return (uint32_t)load_little_endian(save + GGRT_SAVE_VERSION_AT, 4);
}

/* Whether the mark's letters, in UTF-8 or UTF-16, follow no more than a byte order mark and what
 * became of its first byte. */
static bool has_letters_of_mark(const char *bytes, size_t size) {
    static const char narrow[] = "GGSAVE", wide[] = "G\0G\0S\0A\0V\0E";
    for (size_t at = 0; at <= 6 && at < size && bytes[at] != '"'; at++)
        if ((size - at >= sizeof narrow - 1 &&
             memcmp(bytes + at, narrow, sizeof narrow - 1) == 0) ||
            (size - at >= sizeof wide - 1 && memcmp(bytes + at, wide, sizeof wide - 1) == 0))
            return true;
    return false;
}

bool ggrt_resembles_save(const char *bytes, size_t size) {
    return (size && bytes[0] == GGRT_SAVE_MARK[0]) || has_letters_of_mark(bytes, size);
}

static bool refuse_save(ggrt_context *run, const char *cause, uint64_t first, uint64_t second) {
    ggrt_raise(run, GGRT_BAD_INPUT, 0, cause, ggrt_number((double)first),
               ggrt_number((double)second));
    return false;
}

/* NULL if the header is as it was written. */
static const char *flaw_in_header(const char *save, size_t size) {
    enum { LINE_ENDS_AT = 7 };
    if (!save || !size) return "the save is empty";
    const size_t seen = size < sizeof GGRT_SAVE_MARK ? size : sizeof GGRT_SAVE_MARK;
    const bool marked = memcmp(save, GGRT_SAVE_MARK, seen) == 0, whole = size >= GGRT_SAVE_BODY_AT;
    const bool summed =
        whole && load_little_endian(save + GGRT_SAVE_HEADER_SUM_AT, 8) == sum_of_header(save);
    if (marked && summed) return NULL;
    if (marked && !whole) return "the save is cut short, inside its header";
    if (marked || summed) return "the save is damaged: bytes of its header have changed";
    if (size > LINE_ENDS_AT && memcmp(save, GGRT_SAVE_MARK, LINE_ENDS_AT) == 0 &&
        (save[LINE_ENDS_AT] == '\r' || save[LINE_ENDS_AT] == '\n'))
        return "the save is damaged: its line ends were converted; treat it as a binary file";
    if (has_letters_of_mark(save, size))
        return "the save is damaged: it was encoded as text; treat it as a binary file";
    return "this is not a save";
}

bool ggrt_verify_save(ggrt_context *run, const char *save, size_t size) {
    const char *flaw = flaw_in_header(save, size);
    if (flaw) return refuse_save(run, flaw, 0, 0);
    const uint32_t version = ggrt_save_version(save);
    const uint64_t length = load_little_endian(save + GGRT_SAVE_LENGTH_AT, 8);
    if (version < GGRT_GRAPH_SAVE || version > GGRT_SAVE_WITH_PARAMS)
        return refuse_save(run,
                           "the save is of version $1, but this program reads only versions 1 to "
                           "$2; a newer one wrote it",
                           version, GGRT_SAVE_WITH_PARAMS);
    if (size < length)
        return refuse_save(run, "the save is cut short: it has $1 of its $2 bytes", size, length);
    if (size > length)
        return refuse_save(run, "the save has grown: it has $1 bytes, but was written with $2",
                           size, length);
    if (load_little_endian(save + GGRT_SAVE_BODY_SUM_AT, 8) != sum_of_body(save, size))
        return refuse_save(run, "the save is damaged: bytes have changed, as its checksum shows", 0,
                           0);
    return true;
}
