#include "core/value/json.h"
#include "core/value/utf8.h"

/* Enough to recognise a value, and short enough for two in a line. */
enum { OPERAND_SIZE = 81 };

const char ggrt_undecided[] = "the solver's budget ran out, so the answer is unknown";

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
        } else if (next[0] == '$' && next[1] == '0') {
            const ggrt_object *words = problem->operands[0].as.object;
            length +=
                ggrt_utf8_copy_line(text + length, size - length, ggrt_bytes(words), words->length);
            next++;
        } else {
            text[length++] = *next;
        }
    }
    text[length] = 0;
    return length;
}
