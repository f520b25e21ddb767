/* The tokens of a grammar. Only `->` is an arrow here and the parser assembles the others, so that
 * `a<-1` and `xs[0]-1` keep their meaning. */
%top{
/* For flex's own code. */
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
}

%{
#include "syntax/parser.h"

#define YY_DECL int scan_token(yyscan_t yyscanner)

/* The pieces of a string make one token. */
#define YY_USER_ACTION                                                \
    if (YY_START == INITIAL) parser->token.span.begin = parser->offset; \
    parser->token.span.end = parser->offset += (uint32_t)yyleng;
%}

%option reentrant prefix="gg_" extra-type="Parser *"
%option 8bit never-interactive nodefault noinput nounput noyywrap warn

%x STRING

WORD     [A-Za-z_][A-Za-z0-9_]*
NUMBER   (0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?
SPACE    [ \t\r\n\f\v]
OPENED   "/*"([^*]|\*+[^*/])*\**
COMMENT  {OPENED}"*/"
LINE     "//"[^\r\n]*
GAP      ({SPACE}|{COMMENT}|{LINE}[\r\n])
REGEX    re\"([^"\\\r\n]|\\[^\r\n])*
HEX4     [0-9A-Fa-f]{4}
CHAR     (.|[\xC0-\xFF][\x80-\xBF]+)

%%
    Parser *parser = yyextra;

{SPACE}+            ;
{LINE}|{COMMENT}    VEC_PUSH(parser->arena, parser->tree.comments, parser->token.span);
{OPENED}            {
                        parser->token.span.end = parser->token.span.begin + 2;
                        return refuse_token(parser, "this comment is never closed", "end it with `*/`");
                    }

"_"                 return take_word(parser, T_ANY);
"attempt"           return take_word(parser, T_ATTEMPT);
"bag"               return take_word(parser, T_BAG);
"const"             return take_word(parser, T_CONST);
"def"               return take_word(parser, T_DEF);
"delay"             return take_word(parser, T_DELAY);
"drop"              return take_word(parser, T_DROP);
"each"              return take_word(parser, T_EACH);
"else"              return take_word(parser, T_ELSE);
"extern"            return take_word(parser, T_EXTERN);
"fallback"          return take_word(parser, T_FALLBACK);
"false"             return take_word(parser, T_FALSE);
"for"               return take_word(parser, T_FOR);
"gate"              return take_word(parser, T_GATE);
"grammar"           return take_word(parser, T_GRAMMAR);
"group"             return take_word(parser, T_GROUP);
"if"                return take_word(parser, T_IF);
"in"                return take_word(parser, T_IN);
"iter"              return take_word(parser, T_ITER);
"let"               return take_word(parser, T_LET);
"limit"             return take_word(parser, T_LIMIT);
"measure"           return take_word(parser, T_MEASURE);
"none"              return take_word(parser, T_NONE);
"null"              return take_word(parser, T_NULL);
"ordered"           return take_word(parser, T_ORDERED);
"param"             return take_word(parser, T_PARAM);
"primitive"         return take_word(parser, T_PRIMITIVE);
"priority"          return take_word(parser, T_PRIORITY);
"query"             return take_word(parser, T_QUERY);
"repair"            return take_word(parser, T_REPAIR);
"repeat"            return take_word(parser, T_REPEAT);
"rule"              return take_word(parser, T_RULE);
"set"               return take_word(parser, T_SET);
"share"             return take_word(parser, T_SHARE);
"simple"            return take_word(parser, T_SIMPLE);
"stage"             return take_word(parser, T_STAGE);
"start"             return take_word(parser, T_START);
"text"              return take_word(parser, T_TEXT);
"true"              return take_word(parser, T_TRUE);
"use"               return take_word(parser, T_USE);
"var"               return take_word(parser, T_VAR);
"weight"            return take_word(parser, T_WEIGHT);
"when"              return take_word(parser, T_WHEN);
"where"             return take_word(parser, T_WHERE);

    /* See Note [Query mode]. */
"exists"/{GAP}*"("          return take_word(parser, parser->in_query ? T_NAME : T_SEARCH);
"count"/{GAP}*"("           return take_word(parser, parser->in_query ? T_NAME : T_SEARCH);
"exact"/{GAP}*[{#]          return take_word(parser, may_begin_query(parser) ? T_EXACT : T_NAME);
"find"/{GAP}*["#{]          return take_word(parser, may_begin_query(parser) ? T_FIND : T_NAME);
"find"/{GAP}*[-!(\[]        return take_word(parser, parser->in_query ? T_FIND : T_NAME);
"find"/{GAP}+[A-Za-z0-9_]   return take_word(parser, parser->in_query ? T_FIND : T_NAME);

    /* Keywords only where no name could stand. */
"map"/{GAP}*"{"                     return take_word(parser, may_begin_form(parser) ? T_MAP : T_NAME);
"require"/{GAP}+[A-Za-z0-9_(\[!"]   return take_word(parser, may_begin_form(parser) ? T_REQUIRE : T_NAME);

{WORD}              return take_word(parser, T_NAME);
"#"{WORD}           return take_text(parser, T_TAG, 1, 0);
"#"{WORD}"{"        return take_text(parser, T_TAG_OPEN, 1, 1);
{REGEX}\"           return take_text(parser, T_REGEX, 3, 1);
{REGEX}             return refuse_token(parser, "this regular expression is not closed on its line", NULL);
{NUMBER}            return take_number(parser);
0[0-9]+             return refuse_token(parser, "a number cannot have a leading 0", NULL);
"."[0-9]+           return refuse_token(parser, "a number needs a digit before its point", NULL);
{NUMBER}{WORD}      {
                        return refuse_token(parser, "this is neither a number nor a name",
                                            "numbers are written as in JSON: `12`, `0.5`, `1e6`");
                    }

"->"                return T_ARROW;
"=>"                return T_BECOMES;
"+="                return T_UPDATE;
"..."               return T_ELLIPSIS;
".."                return T_RANGE;
"??"                return T_COALESCE;
"||"                return T_OR;
"&&"                return T_AND;
"=="                return T_EQUAL;
"!="                return T_UNEQUAL;
"<="                return T_AT_MOST;
">="                return T_AT_LEAST;
"<"                 return T_LESS;
">"                 return T_GREATER;
"|"                 return T_EITHER;
"&"                 return T_BOTH;
"+"                 return T_PLUS;
"-"                 return T_MINUS;
"*"                 return T_TIMES;
"/"                 return T_DIVIDE;
"%"                 return T_MODULO;
"!"                 return T_NOT;
"?"                 return T_QUESTION;
":"                 return T_COLON;
"="                 return T_ASSIGN;
"."                 return T_DOT;
","                 return T_COMMA;
";"                 return T_SEMICOLON;
"("                 return T_OPEN_PAREN;
")"                 return T_CLOSE_PAREN;
"["                 return T_OPEN_SQUARE;
"]"                 return T_CLOSE_SQUARE;
"{"                 return T_OPEN_BRACE;
"}"                 {
                        if (!closes_interpolation(parser)) return T_CLOSE_BRACE;
                        string_begin(parser, true);
                        BEGIN(STRING);
                    }
\"                  string_begin(parser, false); BEGIN(STRING);
{CHAR}              return refuse_character(parser);
<INITIAL><<EOF>>    parser->token.span.begin = parser->token.span.end = parser->offset; return T_END;

<STRING>{
\"                  BEGIN(INITIAL); return string_end(parser, false);
"${"                BEGIN(INITIAL); return string_end(parser, true);
[^"\\$\r\n]+|"$"    string_add(parser, yytext, (size_t)yyleng);
\\u[dD][89abAB][0-9A-Fa-f]{2}\\u{HEX4}  |
\\u{HEX4}           |
\\([^\r\n]|[\xC0-\xFF][\x80-\xBF]+)     string_add_escape(parser, (uint32_t)yyleng);
\\                  ;
[\r\n]              BEGIN(INITIAL); return refuse_open_string(parser);
<<EOF>>             BEGIN(INITIAL); return refuse_open_string(parser);
}

%%

void scanner_open(Parser *parser) {
    if (yylex_init_extra(parser, &parser->scanner)) yy_fatal_error("out of memory", NULL);
    yy_scan_bytes(parser->source->text, (int)parser->source->length, parser->scanner);
}

void scanner_close(Parser *parser) {
    yylex_destroy(parser->scanner);
}
