#include "story/terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "core/value/utf8.h"

enum { WIDEST = 80 };

Terminal open_terminal(void) {
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0) return (Terminal){0};
    const char *no_color = getenv("NO_COLOR"), *kind = getenv("TERM");
    return (Terminal){size.ws_col && size.ws_col <= WIDEST ? size.ws_col - 1U : WIDEST,
                      !(no_color && *no_color) && kind && strcmp(kind, "dumb") != 0};
}

void print_wrapped(const Terminal *terminal, Style style, const char *margin, const char *text) {
    static const char *const codes[] = {"", "\033[1m", "\033[33m", "\033[2m"};
    const bool is_styled = terminal->has_styles && style != STYLE_PLAIN;
    const size_t indent = strlen(margin);
    size_t column = indent;
    printf("%s%s", is_styled ? codes[style] : "", margin);
    for (char gap = 0; *text; gap = *text, text += *text != 0) {
        size_t length = strcspn(text, " \n"), width = ggrt_utf8_count(text, length);
        if (gap == '\n' || (gap && terminal->columns && column + 1 + width > terminal->columns)) {
            printf("\n%*s", (int)indent, "");
            column = indent;
        } else if (gap) {
            putchar(' ');
            column++;
        }
        fwrite(text, 1, length, stdout);
        text += length;
        column += width;
    }
    puts(is_styled ? "\033[0m" : "");
}
