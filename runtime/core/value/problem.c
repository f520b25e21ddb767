#include "core/value/json.h"

/* Enough to recognise a value, and short enough for two in a line. */
enum { OPERAND_SIZE = 81 };

ggrt_value ggrt_raise(ggrt_context *run, ggrt_status status, ggrt_place place, const char *cause,
                      ggrt_value first, ggrt_value second) {
    if (run->problem.status == GGRT_OK) {
        ggrt_problem problem = {status, place, cause, {first, second}};
        run->problem = problem;
    }
    return ggrt_none();
}

size_t ggrt_describe_cause(const ggrt_problem *problem, char *text, size_t size) {
    size_t length = 0;
    for (const char *next = problem->cause; next && *next && length + 1 < size; next++) {
        if (next[0] == '$' && (next[1] == '1' || next[1] == '2')) {
            size_t room = size - length < OPERAND_SIZE ? size - length : (size_t)OPERAND_SIZE;
            next++;
            length += ggrt_describe(problem->operands[*next - '1'], text + length, room);
        } else {
            text[length++] = *next;
        }
    }
    text[length] = 0;
    return length;
}
