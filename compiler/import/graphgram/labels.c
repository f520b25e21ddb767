/* The labels of a right side.
 *
 * Note [Labels are objects]
 * In graphgram `$assign`, `$extend`, `$merge` and `update` change their first argument in place. If
 * that is a matched label, every label that the rule works out afterwards sees the change, and so
 * does every element that has been given that same object. So labels are translated in graphgram's
 * order, a Matched's `label` follows the changes, and its holders get the last value.
 *
 * A change to a part of a label, or to what only may be the label, *spoils* it: no other element
 * may read it. Two elements that are left holding one object would go on changing together in later
 * steps, which values cannot do; sharing.c refuses a grammar in which they might. */
#include "import/graphgram/translator.h"

/* A record of fewer bytes reads better in place than by name. */
enum { SHORTEST_NAMED_RECORD = 32 };

typedef enum Blend { BLEND_ASSIGN, BLEND_EXTEND, BLEND_MERGE } Blend;

static const Phrase *make_label(Translator *t, const Script *json);

/* graphgram's templates show a falsy value as nothing. */
static const Phrase *shown(Translator *t, const Phrase *value) {
    const Phrase *nothing = string_phrase(t, "");
    if (is_only(value, MAY_BE_STRING | MAY_BE_UNDEFINED)) return fallback_phrase(t, value, nothing);
    if (value->guard) return choice_phrase(t, js_boolean(t, value), js_string(t, value), nothing);
    return call_phrase(t, MAY_BE_STRING, "shown", value, NULL);
}

static const Phrase *expand_template(Translator *t, const Script *string) {
    const Phrase *result = string_phrase(t, "");
    const char *done = string->text;
    for (const char *at = done; (at = strstr(at, "${")); at++) {
        const char *end = at + 2;
        while (is_word_byte(*end) || (*end && strchr(".$[]", *end))) end++;
        if (*end != '}' || end == at + 2) continue;
        const char *before = arena_text(t->arena, done, (size_t)(at - done));
        const char *path = arena_text(t->arena, at + 2, (size_t)(end - at - 2));
        result = js_concatenation(t, result, string_phrase(t, before));
        result = js_concatenation(t, result, shown(t, translate_path(t, string, path)));
        at = end;
        done = end + 1;
    }
    return js_concatenation(t, result, string_phrase(t, done));
}

/* A constant record that the grammar writes more than once gets a name. */
static const Phrase *named_if_repeated(Translator *t, const char *key, const Phrase *value) {
    if (!value->is_constant || value->kinds != MAY_BE_RECORD ||
        strlen(value->text) < SHORTEST_NAMED_RECORD)
        return value;
    Survey *survey = &t->survey;
    table_add_name(t->arena,
                   table_find_name(&survey->records, value->text) ? &survey->repeated_records
                                                                  : &survey->records,
                   value->text);
    if (!t->earlier || !table_find_name(&t->earlier->repeated_records, value->text)) return value;
    const char *word = value->entries.items[0].value->literal;
    const char *wish = word && strlen(word) < 24 ? arena_format(t->arena, "%s %s", word, key) : key;
    Phrase *named = copy_of_phrase(t, value);
    named->text = declared_name(t, "const", wish, value->text);
    return named;
}

/* A list or object whose members are translated by `member`. */
static const Phrase *collection(Translator *t, const Script *json,
                                const Phrase *(*member)(Translator *, const Script *)) {
    Entries entries = {0};
    VEC_EACH (part, json->parts) {
        const char *key = (*part)->key;
        const Phrase *value = member(t, *part);
        if (value->is_owners_label) value->owner->is_embedded = true;
        if (key) {
            const bool is_numeric = value->kinds == MAY_BE_NUMBER || value->seems_number;
            table_add_name(t->arena, is_numeric ? &t->survey.numeric_keys : &t->survey.other_keys,
                           key);
            value = named_if_repeated(t, key, value);
        }
        VEC_PUSH(t->arena, entries, (Entry){key, value});
    }
    return json->kind == SCRIPT_OBJECT ? record_phrase(t, entries) : list_phrase(t, entries);
}

static bool is_collection(const Script *json) {
    return json->kind == SCRIPT_ARRAY || json->kind == SCRIPT_OBJECT;
}

const Phrase *data_phrase(Translator *t, const Script *data) {
    return is_collection(data) ? collection(t, data, data_phrase) : scalar_phrase(t, data);
}

/* Counts, in `evaluations`, the code that is written more than once. */
static void count_evaluations(Translator *t, const Script *json, Table *seen) {
    if (!json || script_field(json, "$macro") || script_field(json, "$kdBundle")) return;
    const Script *code = script_field(json, "$eval");
    if (code && code->kind == SCRIPT_STRING)
        table_add_name(t->arena, table_find_name(seen, code->text) ? &t->evaluations : seen,
                       code->text);
    VEC_EACH (part, json->parts) count_evaluations(t, *part, seen);
}

/* In an `$eval`, every string at any depth is code. */
static const Phrase *evaluate(Translator *t, const Script *json) {
    if (is_collection(json)) return collection(t, json, evaluate);
    return json->kind == SCRIPT_STRING ? translate_code(t, json, false) : scalar_phrase(t, json);
}

static const Phrase *evaluate_once(Translator *t, const Script *code, const char *key) {
    const size_t let_count = t->lets.count;
    const Phrase *value = evaluate(t, code);
    if (code->kind != SCRIPT_STRING || !table_find_name(&t->evaluations, code->text) ||
        t->lets.count > let_count || value->is_constant || value->owner ||
        !strpbrk(value->text, " (\""))
        return value;
    if (value->inside && is_word_byte(*value->inside))
        key = arena_format(t->arena, "%.*s ", (int)strcspn(value->inside, "$"), value->inside);
    return bound_by_let(t, key ? key : "value", value);
}

static void set_entry(Translator *t, Entries *entries, Entry entry) {
    Entries kept = {0};
    VEC_EACH (old, *entries)
        if (!old->key || !entry.key || !same_text(old->key, entry.key))
            VEC_PUSH(t->arena, kept, *old);
    VEC_PUSH(t->arena, kept, entry);
    *entries = kept;
}

static bool is_plain_record(const Phrase *value) {
    if (!value->is_written_out || value->kinds != MAY_BE_RECORD) return false;
    VEC_EACH (entry, value->entries)
        if (!entry->key) return false;
    return true;
}

/* lodash merges lists item by item, where the language's `merge` takes the later one whole. */
static const Phrase *with_lists_merged(Translator *t, const Phrase *base, const Phrase *source) {
    if (source->kinds == MAY_BE_LIST && (base->kinds & MAY_BE_LIST)) {
        VEC_EACH (item, source->entries)
            if (item->value->is_written_out)
                import_error(t->importer, t->making->span,
                             "cannot translate a `$merge` of a list that holds lists or objects");
        return call_phrase(t, MAY_BE_LIST, "overlaid", base, source);
    }
    if (!is_plain_record(source)) return source;
    Entries entries = {0};
    bool has_changed = false;
    VEC_EACH (entry, source->entries) {
        const Phrase *value =
            with_lists_merged(t, js_property(t, base, string_phrase(t, entry->key)), entry->value);
        has_changed |= value != entry->value;
        VEC_PUSH(t->arena, entries, (Entry){entry->key, value});
    }
    return has_changed ? record_phrase(t, entries) : source;
}

static const Phrase *blend_two(Translator *t, Blend blend, const Phrase *base,
                               const Phrase *source) {
    if (is_only(source, MAY_BE_NOTHING | MAY_BE_BOOLEAN | MAY_BE_NUMBER)) return base;
    bool is_shallow = blend != BLEND_MERGE;
    if (blend == BLEND_MERGE) {
        source = with_lists_merged(t, base, source);
        is_shallow = is_plain_record(source);
        VEC_EACH (entry, source->entries) is_shallow &= !(entry->value->kinds & MAY_BE_RECORD);
    }
    if (!is_shallow) {
        const Phrase *empty = record_phrase(t, (Entries){0});
        return call_phrase(t, MAY_BE_RECORD, "merge", fallback_phrase(t, base, empty),
                           fallback_phrase(t, source, empty));
    }
    Entries entries = base->is_written_out ? base->entries : (Entries){0};
    if (!base->is_written_out) set_entry(t, &entries, (Entry){NULL, base});
    if (!is_plain_record(source)) {
        set_entry(t, &entries, (Entry){NULL, source});
        return record_phrase(t, entries);
    }
    VEC_EACH (entry, source->entries) {
        const Phrase *value = entry->value;
        if (blend != BLEND_ASSIGN && (value->kinds & MAY_BE_UNDEFINED))
            value = fallback_phrase(t, value, js_property(t, base, string_phrase(t, entry->key)));
        set_entry(t, &entries, (Entry){entry->key, value});
    }
    return record_phrase(t, entries);
}

static const Phrase *up_to_date(const Phrase *value) {
    return value->is_owners_label ? value->owner->label : value;
}

/* See Note [Labels are objects]. */
static const Phrase *blend_into(Translator *t, Blend blend, const Phrase *target,
                                const Phrase *source) {
    target = up_to_date(target);
    if (is_only(target, MAY_BE_STRING | MAY_BE_LIST) ||
        is_only(source, MAY_BE_STRING | MAY_BE_LIST))
        import_error(t->importer, t->making->span,
                     "cannot translate an update of, or by, a string or a list");
    Phrase *result = copy_of_phrase(t, blend_two(t, blend, target, up_to_date(source)));
    Matched *owner = result->owner = target->owner;
    result->is_owners_label = target->is_owners_label;
    if (!owner) return result;
    if (owner->is_embedded)
        import_error(t->importer, t->making->span,
                     "cannot translate a change to `$%s.label` once it is inside another label",
                     owner->part->id);
    if (target->is_owners_label)
        owner->label = result;
    else
        owner->spoiler = t->making;
    t->has_changed_label = true;
    owner->is_changed = true;
    return result;
}

static const Phrase *blend_all(Translator *t, Blend blend, const Script *list) {
    if (list->kind != SCRIPT_ARRAY || list->parts.count < 2) {
        import_error(t->importer, list->span, "`%s` needs a list of two or more labels", list->key);
        return &UNDEFINED_PHRASE;
    }
    const Phrase *result = make_label(t, script_part(list, 0));
    Entries sources = {0};
    for (size_t i = 1; i < list->parts.count; i++) {
        const Phrase *value = make_label(t, script_part(list, i));
        VEC_PUSH(t->arena, sources, (Entry){NULL, value});
    }
    VEC_EACH (source, sources) result = blend_into(t, blend, result, source->value);
    return result;
}

/* The narrator reads the element's label, so a macro's context is not needed. */
static const Phrase *slot_phrase(Translator *t, const char *name, Span span) {
    ggrt_suggestion suggestion = ggrt_suggest_for(name);
    VEC_EACH (slot, t->slots) {
        if (same_text(*slot, name)) return phrase(t, MAY_BE_STRING, GRIP_ATOM, "%s", name);
        ggrt_suggest_consider(&suggestion, *slot);
    }
    add_suggestion(&t->importer->errors,
                   import_error(t->importer, span, "the narrator has no slot `%s`", name),
                   suggestion);
    return &UNDEFINED_PHRASE;
}

static const Phrase *theme_phrase(Translator *t) {
    return phrase(t, MAY_BE_STRING, GRIP_ATOM, "%s",
                  declared_name(t, "param", "theme", "\"high_fantasy\""));
}

static const char *text_argument(const Script *arguments, size_t index) {
    if (arguments->kind == SCRIPT_STRING) return index ? NULL : arguments->text;
    const bool is_text = arguments->kind == SCRIPT_ARRAY && index < arguments->parts.count &&
                         script_part(arguments, index)->kind == SCRIPT_STRING;
    return is_text ? script_part(arguments, index)->text : NULL;
}

static const Phrase *bundle_field(Translator *t, const Script *arguments) {
    static const char *const SLOTS[][2] = {
        {"shutText", "describe_door"},  {"keyText", "describe_key"},
        {"before", "describe_passage"}, {"link", "describe_take_passage"},
        {"unlock", "describe_unlock"},  {"after", "describe_after_unlock"}};
    const char *field = text_argument(arguments, 1);
    if (field && same_text(field, "theme")) return theme_phrase(t);
    if (field && same_text(field, "pairId"))
        return js_concatenation(t, string_phrase(t, "pair_"),
                                make_label(t, script_part(arguments, 0)));
    for (size_t i = 0; field && i < sizeof SLOTS / sizeof *SLOTS; i++)
        if (same_text(field, SLOTS[i][0])) return slot_phrase(t, SLOTS[i][1], arguments->span);
    import_error(t->importer, arguments->span, "`$kdBundle` needs a key and the name of a field");
    return &UNDEFINED_PHRASE;
}

static const Phrase *call_label_function(Translator *t, const Script *json) {
    const Script *arguments = script_part(json, 0);
    const char *name = arguments->key;
    if (same_text(name, "$eval")) return evaluate_once(t, arguments, json->key);
    if (same_text(name, "$assign")) return blend_all(t, BLEND_ASSIGN, arguments);
    if (same_text(name, "$extend")) return blend_all(t, BLEND_EXTEND, arguments);
    if (same_text(name, "$merge")) return blend_all(t, BLEND_MERGE, arguments);
    if (same_text(name, "$kdBundle")) return bundle_field(t, arguments);
    if (is_among(name, "$theme $getTheme")) return theme_phrase(t);
    if (same_text(name, "$macro") && text_argument(arguments, 0))
        return slot_phrase(t, text_argument(arguments, 0), arguments->span);
    const char *why = "it is not one of graphgram's label functions";
    if (same_text(name, "$macro")) why = "the name of its slot must be a string";
    if (is_among(name, "$not $and $or $find $test $equals $contains"))
        why = "it is a query, and a `rhs` with no `node` takes the queries of `lhs` for labels";
    if (begins_with(name, "$themed") ||
        is_among(name, "$llm $asNarrator $asPlayer $contextualCommand"))
        why = "it prompts a model while the graph grows; name a slot with `$macro` instead";
    import_error(t->importer, arguments->key_span, "cannot translate `%s`: %s", name, why);
    return &UNDEFINED_PHRASE;
}

static const Phrase *make_label(Translator *t, const Script *json) {
    if (json->kind == SCRIPT_STRING) return expand_template(t, json);
    if (!is_collection(json)) return scalar_phrase(t, json);
    VEC_EACH (field, json->parts) {
        if (!(*field)->key || *(*field)->key != '$') continue;
        if (json->parts.count == 1) return call_label_function(t, json);
        import_error(t->importer, (*field)->key_span, "`%s` must be its object's only key",
                     (*field)->key);
    }
    return collection(t, json, make_label);
}

static const Phrase *label_for(Translator *t, const Part *part) {
    if (part->update && !part->copied)
        import_warning(t->importer, part->update->span,
                       "graphgram ignores this `update`, since it has no id from `lhs` or stands "
                       "beside a `label`; so does the translation");
    if (part->label) return make_label(t, part->label);
    if (!part->copied) return &UNDEFINED_PHRASE;
    const Phrase *old = current_label(t, &t->matched[part->copied->index]);
    return part->update ? blend_into(t, BLEND_ASSIGN, old, make_label(t, part->update)) : old;
}

static void settle_holders(Translator *t, Parts made, Matched *owner) {
    size_t holders = 0;
    VEC_EACH (part, made) {
        const Phrase **label = &t->matched[(*part)->index].label;
        if (!(*label)->is_owners_label || (*label)->owner != owner) continue;
        *label = owner->label;
        holders++;
        t->labels_cross |= !(*part)->from != !owner->part->from;
    }
    if (owner->spoiler && owner->has_many_readers)
        import_error(
            t->importer, owner->spoiler->span,
            "cannot translate a change to a part of `$%s.label`, which another label reads",
            owner->part->id);
    const LabelUse use = {t->rule, t->stage, owner->part, owner->is_changed,
                          holders > 1 && (owner->label->kinds & MAY_BE_RECORD)};
    if (use.is_changed || use.is_shared) VEC_PUSH(t->arena, t->label_uses, use);
}

void translate_labels(Translator *t) {
    Parts made = {0};
    VEC_EACH (node, t->rule->right.nodes) VEC_PUSH(t->arena, made, *node);
    VEC_EACH (edge, t->rule->right.edges) VEC_PUSH(t->arena, made, *edge);
    Table seen = {0};
    VEC_EACH (part, made) {
        count_evaluations(t, (*part)->label, &seen);
        count_evaluations(t, (*part)->update, &seen);
    }
    VEC_EACH (part, made) {
        t->making = *part;
        t->matched[(*part)->index].label = label_for(t, *part);
    }
    t->making = NULL;
    VEC_EACH (node, t->rule->left.nodes) settle_holders(t, made, &t->matched[(*node)->index]);
    VEC_EACH (edge, t->rule->left.edges) settle_holders(t, made, &t->matched[(*edge)->index]);
}
