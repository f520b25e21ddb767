#include "cli/extensions.h"

#include "cli/system.h"

#include <stdlib.h>

#ifdef __linux__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

#ifdef MADV_HUGEPAGE
/* The advice covers every page that the block touches. Less would split its mapping in two, and
 * realloc would have to copy what it can otherwise remap. */
static void advise_huge_pages(void *block) {
    size_t before = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)block - before, before + malloc_usable_size(block), MADV_HUGEPAGE);
}
#endif

void *ggrt_system_reallocate(void *user, void *block, size_t old_size, size_t new_size) {
    (void)user;
    (void)old_size;
    if (!new_size) {
        free(block);
        return NULL;
    }
    block = realloc(block, new_size);
#ifdef MADV_HUGEPAGE
    if (block && new_size >= 4 << 20) advise_huge_pages(block);
#endif
    return block;
}
