/* The syntax of a grammar. Actions only build the tree. */
%require "3.6"
%expect 0
%define api.pure full
%define api.prefix {gg_}
%define api.token.prefix {T_}
%define api.token.raw
%define api.value.type union
%define api.location.type {Span}
%define parse.error custom
%define parse.lac full
%locations
%param {Parser *parser}

%code requires {
#include "syntax/parsing.h"
}

%code {
/* Bison's own code is not written for this warning. */
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"

/* Ample for MAX_NESTING levels. */
#define YYMAXDEPTH (20 * MAX_NESTING)

#define YYLLOC_DEFAULT(result, parts, count)                                                   \
    ((result) = (count) ? span_join(YYRHSLOC(parts, 1), YYRHSLOC(parts, count))               \
                        : (Span){parser->source, YYRHSLOC(parts, 0).end, YYRHSLOC(parts, 0).end})

#define FORM(span, form_kind, ...) new_form(parser, span, (Form){.kind = form_kind, __VA_ARGS__})
#define BARE_FORM(span, form_kind) new_form(parser, span, (Form){.kind = form_kind})
#define UNARY(kind, span, a) operator_term(parser, kind, span, a, NULL, NULL)
#define CHAIN(a, op, span, b) chain_term(parser, a, op, span, b)
#define PART(parts, ...) add_part(parser, parts, (Part){__VA_ARGS__})
#define NO_PARTS ((Parts){0})
#define NO_FORMS ((Forms){0})
#define NO_LINK ((Link){0})

#define RECOVER(depth)                           \
    do {                                         \
        if (skip_form(parser, depth)) yyerrok;   \
        if (parser->token.kind == T_END) YYABORT; \
        yyclearin;                               \
    } while (0)

static int yylex(GG_STYPE *value, Span *span, Parser *parser);
static void yyerror(const Span *span, Parser *parser, const char *message);
}

%token END 0
%token <Word> NAME SEARCH
%token <Word> ANY "_" FOR "for" IF "if" IN "in" ELSE "else" TRUE "true" FALSE "false"
%token <Word> NULL "null" NONE "none" ITER "iter"
%token <Word> GRAMMAR "grammar" USE "use" CONST "const" PARAM "param" VAR "var" DEF "def"
%token <Word> QUERY "query" EXTERN "extern" PRIMITIVE "primitive" START "start" SIMPLE "simple"
%token <Word> TEXT "text" BAG "bag"
%token <Word> MEASURE "measure" FALLBACK "fallback" STAGE "stage" WHEN "when" ORDERED "ordered"
%token <Word> EACH "each" REPEAT "repeat" ATTEMPT "attempt" GATE "gate" REPAIR "repair"
%token <Word> RULE "rule" DROP "drop" WHERE "where" WEIGHT "weight" SHARE "share"
%token <Word> PRIORITY "priority" LIMIT "limit" GROUP "group" DELAY "delay" LET "let" SET "set"
%token FIND "find" EXACT "exact" MAP "map" REQUIRE "require"
/* An interpolated string is HEAD, an expression, and so on with each MIDDLE, then TAIL. */
%token <Term *> NUMBER STRING HEAD MIDDLE TAIL REGEX TAG TAG_OPEN
%token <size_t> OPEN_BRACE "{" /* the brackets that are open after it */
%token CLOSE_BRACE "}" OPEN_PAREN "(" CLOSE_PAREN ")" OPEN_SQUARE "[" CLOSE_SQUARE "]"
%token ARROW "->" BECOMES "=>" UPDATE "+=" ELLIPSIS "..." RANGE ".." COALESCE "??" OR "||"
%token AND "&&" EQUAL "==" UNEQUAL "!=" AT_MOST "<=" AT_LEAST ">=" LESS "<" GREATER ">"
%token EITHER "|" BOTH "&" PLUS "+" MINUS "-" TIMES "*" DIVIDE "/" MODULO "%" NOT "!"
%token QUESTION "?" COLON ":" ASSIGN "=" DOT "." COMMA "," SEMICOLON ";"

%left "|"
%left "&"
%right "?" ":"
%left "??"
%left "||"
%left "&&"
%left "==" "!="
%left "<" "<=" ">" ">=" "in"
%left ".."
%left "+" "-"
%left "*" "/" "%"
%precedence "!" "find"
%precedence "." "["

%type <size_t> top
%type <bool> query_mode value_mode
%type <Word> free_word clause_word element_name primitive_name function_name name word
%type <Term *> title term primary string record tag key call primitive_call where
%type <Part> formal argument field
%type <Parts> module formals formal_list arguments argument_list fields field_list items item_list
%type <Parts> pieces loops
%type <Link> label plain_node plain_edge left_node left_edge left_label right_node right_edge
%type <Form *> form declaration for_head if_head option clause left_item left_chain
%type <Form *> right_item right_chain
%type <Forms> forms block branches options clauses left left_block left_branches pattern
%type <Form *> symbol_head alternative
%type <Forms> alternatives
%type <Forms> right right_items right_block right_branches

%%

file: top | top forms { parser->tree.forms = $2; } ;
top: %empty { $$ = 0; } ;

/* Names. A keyword is a name wherever it cannot be taken for the keyword. */

free_word
  : NAME | "grammar" | "use" | "const" | "param" | "var" | "def" | "query" | "extern" | "primitive"
  | "simple" | "measure" | "fallback" | "stage" | "when" | "ordered" | "each" | "gate" | "repair"
  | "text" | "bag" | "rule" | "drop"
  ;
clause_word: "where" | "weight" | "share" | "priority" | "group" | "delay" | "let" | "set" ;
element_name: free_word | "start" ;
primitive_name: clause_word | SEARCH ; /* apart from those that a pattern can call */
name: element_name | clause_word | "limit" | "repeat" | "attempt" ;
function_name: name | SEARCH ;
word: name | "_" | "for" | "if" | "in" | "else" | "true" | "false" | "null" | "none" | "iter" ;
title: name { $$ = word_as_string(parser, $1); } | string ;

/* See Note [Query mode]. Each gives the mode to go back to. */
query_mode: %empty { $$ = parser->in_query; parser->in_query = true; } ;
value_mode: %empty { $$ = parser->in_query; parser->in_query = false; } ;

comma: %empty | "," ;

/* Declarations, stages, blocks and rules. The symbol before `forms` gives their depth. */

forms
  : form        { $$ = add_form(parser, NO_FORMS, $1); }
  | forms form  { $$ = add_form(parser, $1, $2); }
  | error       { $$ = NO_FORMS; RECOVER($<size_t>0); }
  | forms error { $$ = $1; RECOVER($<size_t>0); }
  ;
block: "{" "}" { $$ = NO_FORMS; } | "{" forms "}" { $$ = $2; } ;

form
  : declaration ";"
  | "primitive" function_name formals block
      { $$ = FORM(@$, FORM_PRIMITIVE, .name = $2, .parts = $3, .body = $4); }
  | "primitive" function_name formals left_block
      { $$ = FORM(@$, FORM_PRIMITIVE, .name = $2, .parts = $3, .right = $4); }
  | "map" block                 { $$ = FORM(@$, FORM_MAP, .body = $2); }
  | "stage" title options block { $$ = FORM(@$, FORM_STAGE, .title = $2, .clauses = $3, .body = $4); }
  | "repeat" term block         { $$ = FORM(@$, FORM_REPEAT, .term = $2, .body = $3); }
  | "attempt" term block        { $$ = FORM(@$, FORM_ATTEMPT, .term = $2, .body = $3); }
  | "gate" title ":" term ";"   { $$ = FORM(@$, FORM_GATE, .title = $2, .term = $4); }
  | "gate" title ":" term "repair" block ";"
      { $$ = FORM(@$, FORM_GATE, .title = $2, .term = $4,
                  .clauses = add_form(parser, NO_FORMS, FORM(@6, FORM_REPAIR, .body = $6))); }
  | left "=>" right clauses ";" { $$ = FORM(@$, FORM_RULE, .body = $1, .right = $3, .clauses = $4); }
  | "rule" title ":" left "=>" right clauses ";"
      { $$ = FORM(@$, FORM_RULE, .title = $2, .body = $4, .right = $6, .clauses = $7); }
  | primitive_call clauses ";"  { $$ = FORM(@$, FORM_CALL, .term = $1, .clauses = $2); }
  | for_head block              { $$ = with_body($1, @$, $2); }
  | branches                    { $$ = FORM(@$, FORM_IF, .body = $1); }
  | branches "else" block
      { $$ = FORM(@$, FORM_IF, .body = add_form(parser, $1, FORM(@3, FORM_BRANCH, .body = $3))); }
  ;

primitive_call
  : call
  | primitive_name "(" arguments ")" { $$ = named_term(parser, TERM_CALL, @$, $1, $3); }
  ;
for_head: "for" name "in" term { $$ = FORM(@$, FORM_FOR, .name = $2, .term = $4); } ;
if_head: "if" term { $$ = FORM(@$, FORM_BRANCH, .term = $2); } ;

branches
  : if_head block                 { $$ = add_form(parser, NO_FORMS, with_body($1, @$, $2)); }
  | branches "else" if_head block { $$ = add_form(parser, $1, with_body($3, span_join(@3, @4), $4)); }
  ;

declaration
  : "grammar" name              { $$ = FORM(@$, FORM_GRAMMAR, .name = $2); }
  | "use" STRING                { $$ = FORM(@$, FORM_USE, .term = $2); }
  | "use" module                { $$ = FORM(@$, FORM_USE, .parts = $2); }
  | "const" name "=" term       { $$ = FORM(@$, FORM_CONST, .name = $2, .term = $4); }
  | "param" name "=" term       { $$ = param_form(parser, @$, $2, $4); }
  | "var" name "=" term         { $$ = FORM(@$, FORM_VAR, .name = $2, .term = $4); }
  | "measure" name "=" term     { $$ = FORM(@$, FORM_MEASURE, .name = $2, .term = $4); }
  | "def" function_name formals "=" term
      { $$ = FORM(@$, FORM_DEF, .name = $2, .parts = $3, .term = $5); }
  | "query" name "=" query_mode term
      { $$ = FORM(@$, FORM_QUERY, .name = $2, .term = $5); parser->in_query = $4; }
  | "query" function_name formals "=" query_mode term
      { $$ = FORM(@$, FORM_QUERY, .name = $2, .parts = $3, .term = $6); parser->in_query = $5; }
  | "extern" function_name formals { $$ = FORM(@$, FORM_EXTERN, .name = $2, .parts = $3); }
  | symbol_head                 { $$ = with_body($1, @$, NO_FORMS); }
  | symbol_head "=" alternatives { $$ = with_body($1, @$, $3); }
  | "start" right               { $$ = FORM(@$, FORM_START, .right = $2); }
  | "simple"                    { $$ = BARE_FORM(@$, FORM_SIMPLE); }
  | "limit" term                { $$ = FORM(@$, FORM_RUN_LIMIT, .term = $2); }
  | "require" term "else" term  { $$ = FORM(@$, FORM_REQUIRE, .term = $2, .title = $4); }
  | "fallback" NUMBER           { $$ = FORM(@$, FORM_FALLBACK, .term = $2); }
  ;
module: name { $$ = PART(NO_PARTS, .word = $1); } | module "." word { $$ = PART($1, .word = $3); } ;

symbol_head
  : "text" name                  { $$ = FORM(@$, FORM_TEXT, .name = $2); }
  | "text" function_name formals { $$ = FORM(@$, FORM_TEXT, .name = $2, .parts = $3); }
  | "bag" name                   { $$ = FORM(@$, FORM_BAG, .name = $2); }
  | "bag" function_name formals  { $$ = FORM(@$, FORM_BAG, .name = $2, .parts = $3); }
  ;
alternatives
  : alternative                  { $$ = add_form(parser, NO_FORMS, $1); }
  | alternatives "," alternative { $$ = add_form(parser, $1, $3); }
  ;
alternative
  : term clauses       { $$ = FORM(@$, FORM_WORDING, .term = $1, .clauses = $2); }
  | "..." term clauses { $$ = FORM(@$, FORM_SPREAD, .term = $2, .clauses = $3); }
  ;

formals: "(" ")" { $$ = NO_PARTS; } | "(" formal_list comma ")" { $$ = $2; } ;
formal_list
  : formal                 { $$ = add_part(parser, NO_PARTS, $1); }
  | formal_list "," formal { $$ = add_part(parser, $1, $3); }
  ;
formal: name { $$ = (Part){.word = $1}; } | name "=" term { $$ = (Part){.word = $1, .value = $3}; } ;

options: %empty { $$ = NO_FORMS; } | options option { $$ = add_clause(parser, $1, $2); } ;
option
  : "when" term  { $$ = FORM(@$, FORM_WHEN, .term = $2); }
  | "limit" term { $$ = FORM(@$, FORM_LIMIT, .term = $2); }
  | "ordered"    { $$ = BARE_FORM(@$, FORM_ORDERED); }
  | "each"       { $$ = BARE_FORM(@$, FORM_EACH); }
  ;

clauses: %empty { $$ = NO_FORMS; } | clauses clause { $$ = add_clause(parser, $1, $2); } ;
clause
  : "where" term        { $$ = FORM(@$, FORM_WHERE, .term = $2); }
  | "weight" term       { $$ = FORM(@$, FORM_WEIGHT, .term = $2); }
  | "share" term        { $$ = FORM(@$, FORM_SHARE, .term = $2); }
  | "priority" term     { $$ = FORM(@$, FORM_PRIORITY, .term = $2); }
  | "limit" term        { $$ = FORM(@$, FORM_LIMIT, .term = $2); }
  | "delay" term        { $$ = FORM(@$, FORM_DELAY, .term = $2); }
  | "group" title       { $$ = FORM(@$, FORM_GROUP, .title = $2); }
  | "group" "_"         { $$ = BARE_FORM(@$, FORM_GROUP); }
  | "let" name "=" term { $$ = FORM(@$, FORM_LET, .name = $2, .term = $4); }
  | "set" name "=" term { $$ = FORM(@$, FORM_SET, .name = $2, .term = $4); }
  ;

/* Patterns. A left side reads its labels in query mode, and has no empty block, which could not be
 * told from an empty block of rules. */

label
  : term           { $$ = bracketed_link(parser, $1, false, NULL); }
  | term ":" term  { $$ = bracketed_link(parser, $1, false, $3); }
  | term "+=" term { $$ = bracketed_link(parser, $1, true, $3); }
  ;
plain_node
  : element_name { $$ = (Link){.span = @$, .name = $1}; }
  | "_"          { $$ = (Link){.span = @$}; }
  | string       { $$ = (Link){.span = @$, .label = $1}; }
  | TAG          { $$ = (Link){.span = @$, .label = tagged_term(parser, @$, $1, NO_PARTS)}; }
  ;
plain_edge
  : "->"     { $$ = placed_link(parser, NO_LINK, LINK_RIGHTWARD, @$); }
  | "<" "-"  { $$ = placed_link(parser, NO_LINK, LINK_LEFTWARD, @$); }
  | "<" "->" { $$ = placed_link(parser, NO_LINK, LINK_BOTH_WAYS, @$); }
  ;

left: left_item { $$ = add_form(parser, NO_FORMS, $1); } | left "," left_item { $$ = add_form(parser, $1, $3); } ;
left_block: "{" left comma "}" { $$ = $2; } ;
left_item
  : left_chain
  | call                { $$ = FORM(@$, FORM_APPLY, .term = $1); }
  | for_head left_block { $$ = with_body($1, @$, $2); }
  | left_branches       { $$ = FORM(@$, FORM_IF, .body = $1); }
  | left_branches "else" left_block
      { $$ = FORM(@$, FORM_IF, .body = add_form(parser, $1, FORM(@3, FORM_BRANCH, .body = $3))); }
  ;
left_branches
  : if_head left_block { $$ = add_form(parser, NO_FORMS, with_body($1, @$, $2)); }
  | left_branches "else" if_head left_block
      { $$ = add_form(parser, $1, with_body($3, span_join(@3, @4), $4)); }
  ;
left_chain
  : left_node                      { $$ = add_link(parser, NULL, $1); }
  | left_chain left_edge left_node { $$ = add_link(parser, add_link(parser, $1, $2), $3); }
  ;
left_label: query_mode label { $$ = $2; parser->in_query = $1; } ;
left_node
  : plain_node
  | "(" left_label ")" { $$ = placed_link(parser, $2, LINK_NODE, @$); }
  | TAG_OPEN query_mode fields "}"
      { $$ = (Link){.span = @$, .label = tagged_term(parser, @$, $1, $3)}; parser->in_query = $2; }
  ;
left_edge
  : plain_edge
  | "-" "[" left_label "]" "->"     { $$ = placed_link(parser, $3, LINK_RIGHTWARD, @$); }
  | "<" "-" "[" left_label "]" "-"  { $$ = placed_link(parser, $4, LINK_LEFTWARD, @$); }
  | "<" "-" "[" left_label "]" "->" { $$ = placed_link(parser, $4, LINK_BOTH_WAYS, @$); }
  ;

right: %empty { $$ = NO_FORMS; } | right_items ;
right_items
  : right_item                 { $$ = add_form(parser, NO_FORMS, $1); }
  | right_items "," right_item { $$ = add_form(parser, $1, $3); }
  ;
right_block: "{" "}" { $$ = NO_FORMS; } | "{" right_items comma "}" { $$ = $2; } ;
right_item
  : right_chain
  | "..."                 { $$ = BARE_FORM(@$, FORM_KEEP_ALL); }
  | "drop" element_name   { $$ = FORM(@$, FORM_DROP, .name = $2); }
  | call                  { $$ = FORM(@$, FORM_APPLY, .term = $1); }
  | call "=" element_name { $$ = FORM(@$, FORM_APPLY, .term = $1, .name = $3); }
  | for_head right_block  { $$ = with_body($1, @$, $2); }
  | right_branches        { $$ = FORM(@$, FORM_IF, .body = $1); }
  | right_branches "else" right_block
      { $$ = FORM(@$, FORM_IF, .body = add_form(parser, $1, FORM(@3, FORM_BRANCH, .body = $3))); }
  ;
call: free_word "(" arguments ")" { $$ = named_term(parser, TERM_CALL, @$, $1, $3); } ;
right_branches
  : if_head right_block { $$ = add_form(parser, NO_FORMS, with_body($1, @$, $2)); }
  | right_branches "else" if_head right_block
      { $$ = add_form(parser, $1, with_body($3, span_join(@3, @4), $4)); }
  ;
right_chain
  : right_node                        { $$ = add_link(parser, NULL, $1); }
  | right_chain right_edge right_node { $$ = add_link(parser, add_link(parser, $1, $2), $3); }
  ;
right_node
  : plain_node
  | "(" label ")"       { $$ = placed_link(parser, $2, LINK_NODE, @$); }
  | TAG_OPEN fields "}" { $$ = (Link){.span = @$, .label = tagged_term(parser, @$, $1, $2)}; }
  ;
right_edge
  : plain_edge
  | "-" "[" label "]" "->"     { $$ = placed_link(parser, $3, LINK_RIGHTWARD, @$); }
  | "<" "-" "[" label "]" "-"  { $$ = placed_link(parser, $4, LINK_LEFTWARD, @$); }
  | "<" "-" "[" label "]" "->" { $$ = placed_link(parser, $4, LINK_BOTH_WAYS, @$); }
  ;

/* Expressions and queries. */

term
  : primary
  | term "?" term ":" term { $$ = operator_term(parser, TERM_CONDITIONAL, @$, $1, $3, $5); }
  | term "|" term          { $$ = CHAIN($1, OP_EITHER, @2, $3); }
  | term "&" term          { $$ = CHAIN($1, OP_BOTH, @2, $3); }
  | term "??" term         { $$ = CHAIN($1, OP_COALESCE, @2, $3); }
  | term "||" term         { $$ = CHAIN($1, OP_OR, @2, $3); }
  | term "&&" term         { $$ = CHAIN($1, OP_AND, @2, $3); }
  | term "==" term         { $$ = CHAIN($1, OP_EQUAL, @2, $3); }
  | term "!=" term         { $$ = CHAIN($1, OP_UNEQUAL, @2, $3); }
  | term "<" term          { $$ = CHAIN($1, OP_LESS, @2, $3); }
  | term "<=" term         { $$ = CHAIN($1, OP_AT_MOST, @2, $3); }
  | term ">" term          { $$ = CHAIN($1, OP_GREATER, @2, $3); }
  | term ">=" term         { $$ = CHAIN($1, OP_AT_LEAST, @2, $3); }
  | term "in" term         { $$ = CHAIN($1, OP_IN, @2, $3); }
  | term ".." term         { $$ = CHAIN($1, OP_RANGE, @2, $3); }
  | term "+" term          { $$ = CHAIN($1, OP_ADD, @2, $3); }
  | term "-" term          { $$ = CHAIN($1, OP_SUBTRACT, @2, $3); }
  | term "*" term          { $$ = CHAIN($1, OP_MULTIPLY, @2, $3); }
  | term "/" term          { $$ = CHAIN($1, OP_DIVIDE, @2, $3); }
  | term "%" term          { $$ = CHAIN($1, OP_MODULO, @2, $3); }
  | "!" term               { $$ = UNARY(TERM_NOT, @$, $2); }
  | "-" term %prec "!"     { $$ = UNARY(TERM_NEGATE, @$, $2); }
  | "find" term            { $$ = UNARY(TERM_FIND, @$, $2); }
  | term "[" term "]"      { $$ = operator_term(parser, TERM_SUBSCRIPT, @$, $1, $3, NULL); }
  | term "." word
      { $$ = operator_term(parser, TERM_SUBSCRIPT, @$, $1, word_as_string(parser, $3), NULL); }
  ;

primary
  : NUMBER | string | record
  | "true"         { $$ = literal_term(parser, @$, ggrt_bool(true)); }
  | "false"        { $$ = literal_term(parser, @$, ggrt_bool(false)); }
  | "null"         { $$ = literal_term(parser, @$, (ggrt_value){.kind = GGRT_NULL}); }
  | "none"         { $$ = literal_term(parser, @$, ggrt_none()); }
  | "iter"         { $$ = new_term(parser, TERM_ITER, @$, NO_PARTS); }
  | "_"            { $$ = new_term(parser, TERM_ANY, @$, NO_PARTS); }
  | REGEX          { $$ = $1; $$->kind = TERM_REGEX; $$->name.span = @1;
                     VEC_PUSH(parser->arena, parser->tree.regexes, $$); }
  | name           { $$ = named_term(parser, TERM_NAME, @$, $1, NO_PARTS); }
  | "exact" record { $$ = UNARY(TERM_EXACT, @$, $2); }
  | "(" term ")"   { $$ = $2; $$->parenthesized = true; $$->span = @$; }
  | "[" items "]"  { $$ = new_term(parser, TERM_LIST, @$, $2); }
  | SEARCH "(" pattern where ")" { $$ = search_term(parser, @$, $1, NULL, $3, $4); }
  | name "(" value_mode arguments ")"
      { $$ = named_term(parser, TERM_CALL, @$, $1, $4); parser->in_query = $3; }
  | name "(" value_mode term "for" pattern where ")"
      { $$ = search_term(parser, @$, $1, $4, $6, $7); parser->in_query = $3; }
  | name "(" value_mode term "for" loops where ")"
      { $$ = map_term(parser, @$, $1, $4, $6, $7); parser->in_query = $3; }
  | name "(" value_mode term "for" loops NAME name "=" term ")"
      { $$ = fold_term(parser, @$, $1, $4, $6, $7, (Part){.word = $8, .value = $10});
        parser->in_query = $3; }
  ;

loops
  : name "in" term           { $$ = PART(NO_PARTS, .word = $1, .value = $3); }
  | loops "," name "in" term { $$ = PART($1, .word = $3, .value = $5); }
  ;

pattern: left comma ;
where: %empty { $$ = NULL; } | "where" term { $$ = $2; } ;

string
  : STRING
  | HEAD value_mode pieces TAIL
      { $$ = template_term(parser, @$, $1, $3, $4); parser->in_query = $2; }
  ;
pieces
  : term               { $$ = PART(NO_PARTS, .value = $1); }
  | pieces MIDDLE term { $$ = PART(PART($1, .value = $2), .value = $3); }
  ;

record: tag | "{" fields "}" { $$ = new_term(parser, TERM_RECORD, @$, $2); } ;
tag
  : TAG                 { $$ = tagged_term(parser, @$, $1, NO_PARTS); }
  | TAG_OPEN fields "}" { $$ = tagged_term(parser, @$, $1, $2); }
  ;
fields: %empty { $$ = NO_PARTS; } | field_list comma ;
field_list
  : field                { $$ = add_part(parser, NO_PARTS, $1); }
  | field_list "," field { $$ = add_part(parser, $1, $3); }
  ;
field: key ":" term { $$ = (Part){.key = $1, .value = $3}; } | "..." term { $$ = (Part){.value = $2}; } ;
key: word { $$ = word_as_string(parser, $1); } | string ;

items: %empty { $$ = NO_PARTS; } | item_list comma ;
item_list: term { $$ = PART(NO_PARTS, .value = $1); } | item_list "," term { $$ = PART($1, .value = $3); } ;

arguments: %empty { $$ = NO_PARTS; } | argument_list comma ;
argument_list
  : argument                   { $$ = add_part(parser, NO_PARTS, $1); }
  | argument_list "," argument { $$ = add_part(parser, $1, $3); }
  ;
argument: term { $$ = (Part){.value = $1}; } | term ":" term { $$ = named_argument(parser, $1, $3); } ;

%%

static int yylex(GG_STYPE *value, Span *span, Parser *parser) {
    next_token(parser);
    const Token *token = &parser->token;
    *span = token->span;
    if (token->word)
        value->T_NAME = (Word){token->word, token->span};
    else if (token->kind >= T_NUMBER && token->kind <= T_TAG_OPEN)
        value->T_STRING = literal_term(parser, token->span, token->value);
    else
        value->T_OPEN_BRACE = parser->brackets.count;
    return token->kind;
}

/* Called only when the stack is full. */
static void yyerror(const Span *span, Parser *parser, const char *message) {
    (void)message;
    add_error(parser->diagnostics, *span, NESTING_MESSAGE);
}

static int yyreport_syntax_error(const yypcontext_t *context, Parser *parser) {
    yysymbol_kind_t kinds[YYNTOKENS];
    bool expected[YYNTOKENS] = {false};
    int count = yypcontext_expected_tokens(context, kinds, YYNTOKENS);
    for (int i = 0; i < count; i++) expected[kinds[i]] = true;
    report_unexpected(parser, expected);
    return 0;
}

Tree parse_source(Reader *reader, const Source *source) {
    Parser parser = {.reader = reader, .arena = reader->arena, .diagnostics = reader->diagnostics,
                     .source = source, .token.span.source = source};
    scanner_open(&parser);
    yyparse(&parser);
    scanner_close(&parser);
    return parser.tree;
}
