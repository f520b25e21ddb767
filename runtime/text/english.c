/* Articles, plurals and past tenses. The lists hold words between spaces. */
#include "core/value/object.h"
#include "ggrt/text.h"

enum { LONGEST_LISTED_WORD = 15 };

/* A word that begins with one of the first takes "an", unless it begins with one of the second,
 * unless it begins with one of the third. */
static const char vowel_starts[] = " a e i o u 8 heir honest honor honour hour ";
static const char consonant_starts[] =
    " eu ewe ubi uku una uni ura ure uri uro use usu ute uti uto ";
static const char vowel_starts_after_all[] =
    " unab unac unad unaf unai unal unam unann unans unap unar unas unat unau unav unaw unid unim"
    " unin uniro ";

static const char irregular_plurals[] =
    " aircraft=aircraft bison=bison bookshelf=bookshelves cactus=cacti caiman=caimans calf=calves"
    " child=children deer=deer die=dice dormouse=dormice dwarf=dwarves echo=echoes elf=elves"
    " epoch=epochs fish=fish foot=feet fungus=fungi german=germans goose=geese"
    " grandchild=grandchildren half=halves hero=heroes hoof=hooves housewife=housewives"
    " human=humans knife=knives larva=larvae leaf=leaves life=lives loaf=loaves loch=lochs"
    " louse=lice matriarch=matriarchs midwife=midwives monarch=monarchs moose=moose mouse=mice"
    " ottoman=ottomans ox=oxen patriarch=patriarchs penknife=penknives person=people"
    " potato=potatoes quiz=quizzes roman=romans salmon=salmon scarf=scarves self=selves"
    " series=series shaman=shamans sheaf=sheaves sheep=sheep shelf=shelves spacecraft=spacecraft"
    " species=species stomach=stomachs swine=swine talisman=talismans thief=thieves"
    " tomato=tomatoes tooth=teeth torpedo=torpedoes trout=trout volcano=volcanoes"
    " werewolf=werewolves wife=wives wolf=wolves woodlouse=woodlice ";

static const char irregular_pasts[] =
    " admit=admitted be=was bear=bore beat=beat become=became begin=began bend=bent bind=bound"
    " bite=bit bleed=bled blow=blew break=broke bring=brought build=built burst=burst buy=bought"
    " cast=cast catch=caught choose=chose cling=clung come=came commit=committed cost=cost"
    " creep=crept cut=cut deal=dealt dig=dug do=did draw=drew drink=drank drive=drove eat=ate"
    " fall=fell feed=fed feel=felt fight=fought find=found flee=fled fling=flung fly=flew"
    " forget=forgot forgive=forgave freeze=froze get=got give=gave go=went grind=ground grow=grew"
    " hang=hung have=had hear=heard hide=hid hit=hit hold=held hurt=hurt keep=kept kneel=knelt"
    " know=knew lay=laid lead=led leave=left lend=lent let=let light=lit lose=lost make=made"
    " mean=meant meet=met mimic=mimicked occur=occurred panic=panicked patrol=patrolled pay=paid"
    " prefer=preferred put=put quit=quit read=read ride=rode ring=rang rise=rose run=ran say=said"
    " see=saw seek=sought sell=sold send=sent set=set shake=shook shine=shone shoot=shot"
    " shrink=shrank shut=shut sing=sang sink=sank sit=sat slay=slew sleep=slept slide=slid"
    " speak=spoke spend=spent spin=spun spit=spat split=split spread=spread spring=sprang"
    " squat=squatted stand=stood steal=stole stick=stuck sting=stung stride=strode strike=struck"
    " swear=swore sweep=swept swim=swam swing=swung take=took teach=taught tear=tore tell=told"
    " think=thought throw=threw thrust=thrust understand=understood wake=woke wear=wore"
    " weave=wove weep=wept win=won write=wrote ";

/* Part of a string, and the start of it in lower case. */
typedef struct english_word {
    const char *begin, *end;
    char lower[LONGEST_LISTED_WORD + 1];
} english_word;

static char lower_letter(char byte) {
    return (char)(byte >= 'A' && byte <= 'Z' ? byte ^ 0x20 : byte);
}

static bool is_among(char byte, const char *bytes) {
    return byte && strchr(bytes, lower_letter(byte));
}

static bool is_in_word(char byte) {
    return (unsigned char)byte >= 0x80 || is_among(byte, "abcdefghijklmnopqrstuvwxyz0123456789");
}

static english_word word_between(const char *begin, const char *end) {
    english_word word = {begin, end, {0}};
    for (size_t i = 0; i < LONGEST_LISTED_WORD && begin + i < end; i++)
        word.lower[i] = lower_letter(begin[i]);
    return word;
}

static english_word first_english_word(const ggrt_object *text) {
    const char *begin = ggrt_bytes(text), *limit = begin + text->length;
    while (begin < limit && !is_in_word(*begin)) begin++;
    const char *end = begin;
    while (end < limit && is_in_word(*end)) end++;
    return word_between(begin, end);
}

/* The last that ends by `end`. */
static english_word last_english_word(const ggrt_object *text, const char *end) {
    while (end > ggrt_bytes(text) && !is_in_word(end[-1])) end--;
    const char *begin = end;
    while (begin > ggrt_bytes(text) && is_in_word(begin[-1])) begin--;
    return word_between(begin, end);
}

static bool starts_with_listed(const char *word, const char *list) {
    for (list++; *list; list += strcspn(list, " ") + 1)
        if (!strncmp(word, list, strcspn(list, " "))) return true;
    return false;
}

static bool takes_an(const char *word) {
    /* Latin-1's accented vowels, in either case: all but its few consonants and signs. */
    if (word[0] == '\xC3')
        return word[1] && !strchr("\xA7\xB0\xB1\xB7\xBD\xBE\xBF", word[1] | 0x20);
    if (!strcmp(word, "x") || !strcmp(word, "11th") || !strcmp(word, "18th")) return true;
    if (!strcmp(word, "one") || !strcmp(word, "once")) return false;
    if (!strcmp(word, "11") || !strcmp(word, "18")) return true;
    return starts_with_listed(word, vowel_starts) &&
           (!starts_with_listed(word, consonant_starts) ||
            starts_with_listed(word, vowel_starts_after_all));
}

/* The text, with `length` bytes of `put` in place of those from `begin` to `end`. */
static ggrt_value splice_text(ggrt_context *run, const ggrt_object *text, const char *begin,
                              const char *end, const char *put, size_t length, ggrt_place at) {
    ggrt_buffer *made = &run->scratch.text;
    const char *bytes = ggrt_bytes(text);
    made->length = 0;
    ggrt_buffer_add(run, made, bytes, (size_t)(begin - bytes));
    ggrt_buffer_add(run, made, put, length);
    ggrt_buffer_add(run, made, end, text->length - (size_t)(end - bytes));
    return ggrt_make_string(run, made->bytes, made->length, at);
}

ggrt_value ggrt_with_article(ggrt_context *run, ggrt_value x, ggrt_place at) {
    if (x.kind != GGRT_STRING) return ggrt_refuse(run, at, "`a` needs a string, not $1", x);
    const english_word word = first_english_word(x.as.object);
    const char *article = takes_an(word.lower) ? "an " : "a ", *bytes = ggrt_bytes(x.as.object);
    return splice_text(run, x.as.object, bytes, bytes, article, strlen(article), at);
}

/* Drops some bytes from a word's end, and adds others. */
typedef struct english_ending {
    size_t dropped;
    const char *added; /* up to a space */
} english_ending;

static english_ending ending_of(size_t dropped, const char *added) {
    const english_ending ending = {dropped, added};
    return ending;
}

/* The first letter stays if it can, and so keeps its case. */
static bool find_irregular(const english_word *word, const char *list, english_ending *ending) {
    const size_t length = (size_t)(word->end - word->begin);
    for (list++; *list && length <= LONGEST_LISTED_WORD; list += strcspn(list, " ") + 1) {
        if (strncmp(list, word->lower, length) != 0 || list[length] != '=') continue;
        const size_t kept = list[length + 1] == list[0];
        *ending = ending_of(length - kept, list + length + 1 + kept);
        return true;
    }
    return false;
}

/* The letter that is `back` from the word's end, in lower case; or 0. */
static char letter_from_end(const english_word *word, size_t back) {
    return (char)((size_t)(word->end - word->begin) < back ? 0 : lower_letter(*(word->end - back)));
}

static bool ends_in_consonant_and_y(const english_word *word) {
    return letter_from_end(word, 1) == 'y' && !is_among(letter_from_end(word, 2), "aeiou");
}

static english_ending plural_ending(const english_word *word) {
    const char last = letter_from_end(word, 1), before = letter_from_end(word, 2);
    english_ending irregular;
    if (find_irregular(word, irregular_plurals, &irregular)) return irregular;
    if (last == 'n' && before == 'a' && letter_from_end(word, 3) == 'm') return ending_of(2, "en");
    if (last == 's' && before == 'i' && letter_from_end(word, 3) == 's') return ending_of(2, "es");
    if (is_among(last, "sxz") || (last == 'h' && is_among(before, "cs"))) return ending_of(0, "es");
    return ends_in_consonant_and_y(word) ? ending_of(1, "ies") : ending_of(0, "s");
}

static english_ending past_ending(const english_word *word) {
    static const char doubled[] = " bed ded ged led med ned ped red ted ";
    const char last = letter_from_end(word, 1);
    const size_t length = (size_t)(word->end - word->begin);
    english_ending irregular;
    if (find_irregular(word, irregular_pasts, &irregular)) return irregular;
    if (last == 'e') return ending_of(0, "d");
    if (ends_in_consonant_and_y(word)) return ending_of(1, "ied");
    /* One short syllable: "stop". */
    if (strcspn(word->lower, "aeiou") + 2 == length)
        for (const char *ending = doubled + 1; *ending; ending += 4)
            if (*ending == last) return ending_of(0, ending);
    return ending_of(0, "ed");
}

static ggrt_value inflect_word(ggrt_context *run, ggrt_value x, const char *end,
                               english_ending (*ending_for)(const english_word *), ggrt_place at) {
    const english_word word = last_english_word(x.as.object, end);
    if (word.begin == word.end) return x;
    const english_ending ending = ending_for(&word);
    return splice_text(run, x.as.object, word.end - ending.dropped, word.end, ending.added,
                       strcspn(ending.added, " "), at);
}

ggrt_value ggrt_plural(ggrt_context *run, ggrt_value x, ggrt_place at) {
    if (x.kind != GGRT_STRING) return ggrt_refuse(run, at, "`plural` needs a string, not $1", x);
    return inflect_word(run, x, ggrt_bytes(x.as.object) + x.as.object->length, plural_ending, at);
}

ggrt_value ggrt_plural_first(ggrt_context *run, ggrt_value x, ggrt_place at) {
    if (x.kind != GGRT_STRING)
        return ggrt_refuse(run, at, "`plural_first` needs a string, not $1", x);
    const char *begin = first_english_word(x.as.object).begin;
    return inflect_word(run, x, begin + strcspn(begin, " "), plural_ending, at);
}

ggrt_value ggrt_past(ggrt_context *run, ggrt_value x, ggrt_place at) {
    if (x.kind != GGRT_STRING) return ggrt_refuse(run, at, "`past` needs a string, not $1", x);
    return inflect_word(run, x, ggrt_bytes(x.as.object) + x.as.object->length, past_ending, at);
}
