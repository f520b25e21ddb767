#include "story/formats/printer.h"

#include <ctype.h>
#include <sha1.h>

Out *start_line(Printer *printer) {
    for (size_t i = 0; i < printer->depth; i++) out_add(printer->out, printer->dialect->indent);
    return printer->out;
}

void print_typed_number(Printer *printer, double number, bool is_real) {
    size_t start = printer->out->length;
    out_decimal(printer->out, number);
    if (is_real && !strchr(printer->out->bytes + start, '.')) out_add(printer->out, ".0");
}

void print_literal(Printer *printer, const Variable *variable, ggrt_value value) {
    if (value.kind == GGRT_NUMBER)
        printer->dialect->number(printer, value.as.number,
                                 printer->script->is_real[variable->index]);
    else
        out_add(printer->out, value.kind == GGRT_TRUE ? "true" : "false");
}

/* Halves the list, so that a long one does not nest deeply. */
static void print_parts(Printer *printer, Test test, Condition *const *parts, size_t count) {
    if (count == 1) {
        print_condition(printer, *parts);
        return;
    }
    out_byte(printer->out, '(');
    print_parts(printer, test, parts, count / 2);
    OUT(printer->out, ")", printer->dialect->operators[test], "(");
    print_parts(printer, test, parts + count / 2, count - count / 2);
    out_byte(printer->out, ')');
}

void print_condition(Printer *printer, const Condition *condition) {
    const Dialect *dialect = printer->dialect;
    if (condition->variable) {
        dialect->variable(printer, condition->variable);
        out_add(printer->out, dialect->operators[condition->test]);
        print_literal(printer, condition->variable, condition->value);
    } else if (condition->parts.count) {
        print_parts(printer, condition->test, condition->parts.items, condition->parts.count);
    } else {
        out_add(printer->out, condition->test == TEST_ALL ? dialect->always : dialect->never);
    }
}

void begin_case(Printer *printer, const Condition *when, bool is_first) {
    printer->dialect->open_case(printer, when, is_first);
    printer->depth++;
}

void end_case(Printer *printer, bool is_last) {
    printer->depth--;
    if (printer->dialect->close_case) printer->dialect->close_case(printer, is_last);
}

void print_steps(Printer *printer, Steps steps) {
    VEC_EACH (step, steps) {
        if (step->paragraph) printer->dialect->say(printer, step->paragraph, step->voice);
        if (step->effect.variable) printer->dialect->change(printer, &step->effect);
        for (size_t i = 0; i < step->cases.count; i++) {
            begin_case(printer, step->cases.items[i].when, i == 0);
            print_steps(printer, step->cases.items[i].steps);
            end_case(printer, i + 1 == step->cases.count);
        }
    }
}

void say_not_yet(Printer *printer, const Way *way, const char *caption, bool is_open) {
    (void)way;
    (void)is_open;
    printer->dialect->say(printer, arena_format(printer->out->arena, NOT_YET "%s", caption),
                          VOICE_SHUT);
}

static void print_captions(Printer *printer, const Way *way, Offer *offer, bool is_open) {
    VEC_EACH (caption, way->captions) {
        if (caption->when) begin_case(printer, caption->when, true);
        offer(printer, way, caption->text, is_open);
        if (caption->when) end_case(printer, true);
    }
}

void print_refusal(Printer *printer, const Way *way, Offer *offer) {
    print_steps(printer, way->closed);
    if (!way->closed.count) print_captions(printer, way, offer, false);
}

void print_choice(Printer *printer, const Way *way, Offer *offer) {
    if (way->condition) begin_case(printer, way->condition, true);
    print_captions(printer, way, offer, true);
    if (!way->condition) return;
    end_case(printer, !way->link->shown_blocked);
    if (!way->link->shown_blocked) return;
    begin_case(printer, NULL, false);
    print_refusal(printer, way, offer);
    end_case(printer, true);
}

void print_outcomes(Printer *printer, const Scene *scene, void (*take)(Printer *, const Way *)) {
    if (scene->ways.count == 1) {
        take(printer, scene->ways.items);
        return;
    }
    VEC_EACH (way, scene->ways) {
        bool is_last = way->ticket == scene->tickets;
        Condition rolled = {TEST_LTE, printer->script->roll, ggrt_number(way->ticket), {0}};
        begin_case(printer, is_last ? NULL : &rolled, way == scene->ways.items);
        take(printer, way);
        end_case(printer, is_last);
    }
}

void out_escaped(Out *out, const char *text, Escape *escape) {
    for (const char *at = text; *at;) {
        size_t taken = escape(out, text, at);
        const char *plain = at += taken;
        at += !taken;
        while (at[-1] != '\n' && (isalnum((unsigned char)*at) || *at == ' ')) at++;
        out_bytes(out, plain, (size_t)(at - plain));
    }
}

const char *ifid_of(Arena *arena, const Story *story) {
    const Meta *meta = &story->meta;
    const char *key =
        arena_format(arena, "graphgram-twee %s %s", meta->id ? meta->id : "", meta->seed);
    char hex[SHA1_DIGEST_STRING_LENGTH];
    SHA1Data((const uint8_t *)key, strlen(key), hex);
    for (char *at = hex; *at; at++) *at = (char)toupper((unsigned char)*at);
    int variant = (isdigit((unsigned char)hex[16]) ? hex[16] - '0' : hex[16] - 'A' + 10) % 4;
    return arena_format(arena, "%.8s-%.4s-4%.3s-%c%.3s-%.12s", hex, hex + 8, hex + 13,
                        "89AB"[variant], hex + 17, hex + 20);
}
