#include "emit/header.h"

#include "emit/emit.h"
#include "emit/emitter.h"

void declare_exports(Writer *w, const Grammar *grammar) {
    cw_add(w, "#ifdef __cplusplus\nextern \"C\" {\n#endif\n");
    cw_line(w, "extern const ggrt_grammar %s_grammar;", grammar->name);
    VEC_EACH (item, grammar->externs) {
        const Extern *host = *item;
        Writer types = {.arena = w->arena}, names = {.arena = w->arena};
        VEC_EACH (argument, host->arguments) {
            cw_add(&types, ", ggrt_value");
            cw_add(&names, names.length ? ", " : "");
            cw_add(&names, *argument);
        }
        cw_comment(w, arena_format(w->arena, "The host defines this, for `extern %s(%s)`.",
                                   host->name, cw_text(&names)));
        cw_line(w, "ggrt_value %s_%s(ggrt_context *%s);", grammar->name, host->name,
                cw_text(&types));
    }
    cw_add(w, "#ifdef __cplusplus\n}\n#endif\n\n");
}

void write_notice(Writer *w, const Grammar *grammar) {
    cw_comment(w, arena_format(w->arena, "Made by ggc from %s. Change that file, not this one.",
                               file_name(grammar, grammar->sources.items[0])));
}

const char *emit_header(const Plan *plan) {
    Writer w = {.arena = plan->analysis.arena};
    const char *name = plan->grammar->name;
    write_notice(&w, plan->grammar);
    cw_add(&w, arena_format(w.arena, "#ifndef GG_%s_H\n#define GG_%s_H\n\n#include <ggrt.h>\n\n",
                            name, name));
    declare_exports(&w, plan->grammar);
    cw_add(&w, "#endif\n");
    return w.text;
}
