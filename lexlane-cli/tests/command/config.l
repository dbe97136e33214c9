/* A scanner for settings,
 * with each kind of rule.
 */
%{
#include "config.h"
%}
%option noyywrap stack
%x COMMENT TEXT
%s VALUE

/* The parts of a name. */
LETTER   [[:alpha:]_]
DIGIT    [0-9]
NAME     {LETTER}({LETTER}|{DIGIT})*
TRAILER  #.*$

%%
^"["{NAME}"]"       return SECTION;
(?i:include)/[ \t]  return (INCLUDE);
{NAME}              return NAME;
"="                 { BEGIN(VALUE); return '='; }
{TRAILER}           /* a remark */
[ \t\r]+            ;
\n                  BEGIN INITIAL;

    /* Comments nest. */
<INITIAL,VALUE,COMMENT>"/*" yy_push_state(COMMENT);
<COMMENT>{
    "*/"            yy_pop_state();
    [^*/]+          |
    [*/]            ;
    <<EOF>>         return UNCLOSED;
}

<VALUE>{
    {DIGIT}+".."    { yyless(yyleng - 2); return NUMBER; }
    {DIGIT}+\.?     return NUMBER;
    ".."            |
    \<|\>           return yytext[0];
    \"              { BEGIN(TEXT); yymore(); }
    0\d{DIGIT}+     {
                        yylval = atoi(yytext + 2); /* } */
                        return DECIMAL;
                    }
}
<TEXT>[\0-\377]{-}["]  yymore();
<TEXT>\"            { BEGIN(VALUE); return STRING; }
^"."$               yyterminate();
%%
int main(void) { return yyparse(); }
