#include "cli/extensions.h"

#include "cli/system.h"

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include <shellapi.h>

#ifdef _MSC_VER
#pragma comment(lib, "shell32")
#endif

/* For the caller to free; or NULL. */
static char *in_code_page(UINT page, const wchar_t *text) {
    int size = WideCharToMultiByte(page, 0, text, -1, NULL, 0, NULL, NULL);
    char *bytes = size ? (char *)malloc((size_t)size) : NULL;
    if (bytes) WideCharToMultiByte(page, 0, text, -1, bytes, size, NULL, NULL);
    return bytes;
}

/* `main` gets its arguments in the machine's code page, which loses characters and would make a
 * string parameter differ from machine to machine. A word that did not come from the command line
 * is left alone. The new words last as long as the process. */
static void make_arguments_utf8(int argc, char **argv) {
    int count;
    wchar_t **words = CommandLineToArgvW(GetCommandLineW(), &count);
    for (int i = 0; words && i < count && i < argc; i++) {
        char *local = in_code_page(CP_ACP, words[i]);
        char *utf8 = local && strcmp(local, argv[i]) == 0 ? in_code_page(CP_UTF8, words[i]) : NULL;
        if (utf8) argv[i] = utf8;
        free(local);
    }
    LocalFree(words);
}

void ggrt_prepare_process(int argc, char **argv) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    make_arguments_utf8(argc, argv);
}

bool ggrt_system_seed(uint64_t *seed) {
    unsigned high, low;
    if (rand_s(&high) != 0 || rand_s(&low) != 0) return false;
    *seed = (uint64_t)high << 32 | low;
    return true;
}

int64_t ggrt_nanoseconds_now(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return ticks.QuadPart / rate.QuadPart * 1000000000 +
           ticks.QuadPart % rate.QuadPart * 1000000000 / rate.QuadPart;
}

bool ggrt_equal_but_for_case(const char *a, const char *b) {
    return _stricmp(a, b) == 0;
}

#endif
