/* Finds a label that two elements share and a later step may change: see Note [Labels are objects].
 */
#include "import/graphgram/translator.h"

static bool is_word(const Script *query) {
    return query && query->kind == SCRIPT_STRING && is_plain_word(query->text);
}

/* Whether no label can match both, because they ask for different words in one field. */
static bool exclude_each_other(const Script *one, const Script *other) {
    if (!one || !other || one->kind != SCRIPT_OBJECT) return false;
    VEC_EACH (field, one->parts) {
        const Script *rival = *(*field)->key == '$' ? NULL : script_field(other, (*field)->key);
        if (is_word(*field) && is_word(rival) && !same_text((*field)->text, rival->text))
            return true;
    }
    return false;
}

static bool allows_one_step(const Script *limit) {
    return limit && limit->number <= 1;
}

static bool may_follow(const Graphgram *grammar, const LabelUse *later, const LabelUse *earlier) {
    if (allows_one_step(grammar->limit)) return false;
    if (later->stage != earlier->stage) return later->stage > earlier->stage;
    return !allows_one_step(grammar->stages.items[later->stage].limit) &&
           !(later->rule == earlier->rule && allows_one_step(later->rule->limit));
}

static bool may_reach(const Translator *t, const LabelUse *change, const LabelUse *sharing) {
    if (!t->labels_cross && !change->part->from != !sharing->part->from) return false;
    return sharing->is_changed || !exclude_each_other(change->part->label, sharing->part->label);
}

static void refuse_sharing(Translator *t, const LabelUse *sharing, const LabelUse *change) {
    const char *id = sharing->part->id;
    begin_subject(t->importer, sharing->rule->subject);
    import_error(t->importer, sharing->rule->span,
                 "cannot translate two elements that share `$%s.label`, since %s may change it, "
                 "and in graphgram that changes both; give one a copy, "
                 "`{\"$assign\": [{}, {\"$eval\": \"$%s.label\"}]}`",
                 id, change->rule->subject, id);
}

void refuse_changes_to_shared_labels(Translator *t, const Graphgram *grammar) {
    VEC_EACH (sharing, t->label_uses) {
        if (!sharing->is_shared) continue;
        VEC_EACH (change, t->label_uses) {
            if (!change->is_changed || !may_follow(grammar, change, sharing) ||
                !may_reach(t, change, sharing))
                continue;
            refuse_sharing(t, sharing, change);
            break;
        }
    }
}
