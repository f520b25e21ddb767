#include "tools/invocation.h"

#include <errno.h>
#include <string.h>

#include "tools/cache.h"
#include "tools/generator.h"

ggrt_exit read_invocation(Arena *arena, char **words, Invocation *invocation) {
    enum { RESCAN = GGRT_GENERATOR_OPTION_COUNT, OWN, OPTION_COUNT };
    const bool profile = invocation->compile_options.profile;
    const char *command = arena_format(arena, "ggc %s", invocation->command->name);
    ggrt_option options[OPTION_COUNT] = {[RESCAN] = RESCAN_OPTION, [OWN] = WHY_OPTION};
    if (profile) options[OWN] = (ggrt_option)JSON_OPTION;
    memcpy(options, ggrt_generator_options, sizeof ggrt_generator_options);
    ggrt_arguments arguments = ggrt_arguments_of(command, words, options, OPTION_COUNT);
    VEC(char *) passed = {0};
    if (profile) VEC_PUSH(arena, passed, arena_format(arena, "--format=none"));
    for (int option; (option = ggrt_next_argument(&arguments)) != GGRT_NO_ARGUMENT;) {
        const char *value = arguments.value;
        if (option == GGRT_BAD_ARGUMENT) return GGRT_EXIT_BAD_USAGE;
        if (option == RESCAN) {
            invocation->compile_options.rescan = true;
        } else if (option == OWN) {
            invocation->json = profile;
            invocation->why = value;
        } else if (option != GGRT_OPERAND) {
            VEC_PUSH(arena, passed,
                     arena_format(arena, "%s%s%s", options[option].name, value ? "=" : "",
                                  value ? value : ""));
        } else if (invocation->path) {
            return ggrt_refuse_operand(value);
        } else {
            invocation->path = value;
            arguments.program = arena_format(arena, "%s %s", command, value);
        }
    }
    VEC_PUSH(arena, invocation->words, arguments.program);
    if (profile) VEC_PUSH(arena, invocation->words, invocation->json ? "--json" : "--text");
    VEC_EACH (word, passed) VEC_PUSH(arena, invocation->words, *word);
    VEC_PUSH(arena, passed, NULL);

    ggrt_request *request = &invocation->request;
    if (!ggrt_read_request(request, arguments.program, passed.items)) return GGRT_EXIT_BAD_USAGE;
    if (request->format->drawn && request->count > 1)
        return ggrt_complain(GGRT_EXIT_BAD_USAGE, "%s holds one graph, so it cannot go with -n",
                             request->format->name);
    return GGRT_EXIT_DONE;
}

static ggrt_exit build_compiled(Arena *arena, Invocation *invocation,
                                const Compilation *compilation) {
    const Grammar *grammar = compilation->grammar;
    if (refuse_externs(invocation->command, grammar)) return GGRT_EXIT_BAD_INPUT;
    if (!ggrt_settle_format(&invocation->request, grammar->has_map)) return GGRT_EXIT_BAD_USAGE;
    if (refuse_to_overwrite(arena, "--output", invocation->request.output,
                            files_read(arena, grammar)))
        return GGRT_EXIT_BAD_USAGE;
    return cached_binary(arena, PROGRAM, compilation->code, &invocation->program);
}

ggrt_exit build_program(Arena *arena, Invocation *invocation) {
    Compilation compilation;
    ggrt_exit code = compile(&compilation, invocation->path, invocation->compile_options, stderr)
                         ? build_compiled(arena, invocation, &compilation)
                         : GGRT_EXIT_BAD_INPUT;
    compilation_free(&compilation);
    return code;
}

ggrt_exit complain_of_program(const Invocation *invocation) {
    return ggrt_complain(GGRT_EXIT_FAULT, "cannot run %s: %s", invocation->program,
                         strerror(errno));
}
