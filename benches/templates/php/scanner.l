/* The rules of examples/php/lexer.rs, in the same order. */
%option 8bit never-interactive nodefault noinput nounput noyywrap stack noyy_top_state
%top{
#include "tally.h"
}
%{
enum {
    @kinds
};

#define EMIT(kind) TALLY(kind, yytext - text, yytext - text + yyleng)
#define YY_DECL static Tally scan(const char *text)

typedef struct { const char *start; size_t len; } Label;

/* The name that ends at `end`. Labels point into the input, which stays in place. */
static Label name_before(const char *end) {
    const char *start = end;
    while (!strchr("< \t\n\"'", start[-1])) start--;
    return (Label){start, end - start};
}

#define OPEN_DOC(condition) do { \
    const char *end = yytext + yyleng; \
    labels[open++] = name_before(end - (end[-1] == '"' || end[-1] == '\'')); \
    yy_push_state(condition); \
    EMIT(OpenString); \
} while (0)
%}

%x CODE EMBEDDED QUOTED SHELL HEREDOC NOWDOC

name       [A-Za-z_\x80-\xFF][0-9A-Za-z_\x80-\xFF]*
digits     [0-9]+(_[0-9]+)*
exponent   [eE][-+]?{digits}
newline    (\r\n?|\n)
questions  "?"+[^>?\r\n]
remark     ("//"|"#"([^\[?\r\n]|{questions}))([^?\r\n]|{questions})*|"#"
comment    "/*"([^*]|"*"+[^*/])*
single     [bB]?'([^'\\]|\\(?s:.))*
heredoc    [bB]?"<<<"[ \t]*({name}|\"{name}\")
nowdoc     [bB]?"<<<"[ \t]*'{name}'
quoted     [^"\\${]|\\(?s:.)
character  [\x00-\x7F]|[\xC0-\xFF][\x80-\xBF]+
%%
    Tally tally = {0, 0};
    Label labels[64];
    size_t open = 0;
    BEGIN(INITIAL);

"<?"(?i:php)([ \t]|{newline})|"<?="  { BEGIN(CODE); EMIT(OpenTag); }
[^<]+|"<"[^<?][^<]*|"<"              { EMIT(Html); }

<CODE>"?>"{newline}?  { BEGIN(INITIAL); EMIT(CloseTag); }
<EMBEDDED>"{"         { yy_push_state(EMBEDDED); EMIT(Operator); }
<EMBEDDED>"}"         { yy_pop_state(); EMIT(Operator); }
<CODE>[{}]            { EMIT(Operator); }

<CODE,EMBEDDED>{
[ \t\r\n]+                 { }
{remark}|{comment}"*"+"/"  { EMIT(Comment); }
{remark}"?"+/[^>]          { EMIT(Comment); }
{comment}"*"*              { EMIT(ERROR); }

(?i:abstract|and|array|as|break|callable|case|catch|class|clone|const|continue|declare|default) |
(?i:die|do|echo|else|elseif|empty|end(declare|for|foreach|if|switch|while)|eval|exit|extends) |
(?i:final|finally|fn|for|foreach|function|global|goto|if|implements|include(_once)?|instanceof) |
(?i:insteadof|interface|isset|list|match|namespace|new|or|print|private|protected|public) |
(?i:readonly|require(_once)?|return|static|switch|throw|trait|try|unset|use|var|while|xor|yield) {
    EMIT(Keyword);
}
\\?{name}(\\{name})*  { EMIT(Name); }
"$"{name}             { EMIT(Variable); }
"?"?"->"{name}        { EMIT(Member); }

{digits}|0[xX][0-9a-fA-F_]+|0[bB][01_]+|0[oO][0-7_]+             { EMIT(Integer); }
({digits}"."{digits}?|"."{digits}){exponent}?|{digits}{exponent} { EMIT(Float); }

[-+*/%.^&|<>]=?|[=!]={0,2}|("**"|"<<"|">>"|"??")=?|[()\[\],;:?@~$\\]|"?"?"->" |
"++"|"--"|"&&"|"||"|"=>"|"::"|"<>"|"<=>"|"..."|"#["  { EMIT(Operator); }

{single}'|[bB]?\"{quoted}*\"  { EMIT(String); }
{single}        { EMIT(ERROR); }
[bB]?\"{quoted}*  { yy_push_state(QUOTED); EMIT(OpenString); }
`               { yy_push_state(SHELL); EMIT(OpenString); }
{heredoc}/\n    { OPEN_DOC(HEREDOC); }
{heredoc}/\r\n  { OPEN_DOC(HEREDOC); }
{nowdoc}/\n     { OPEN_DOC(NOWDOC); }
{nowdoc}/\r\n   { OPEN_DOC(NOWDOC); }
}

<QUOTED>\"  { yy_pop_state(); EMIT(CloseString); }
<SHELL>`    { yy_pop_state(); EMIT(CloseString); }
<HEREDOC,NOWDOC>{newline}[ \t]*{name} {
    Label found = name_before(yytext + yyleng), wanted = labels[open - 1];
    if (found.len == wanted.len && memcmp(found.start, wanted.start, found.len) == 0) {
        open--;
        yy_pop_state();
        EMIT(CloseString);
    } else {
        EMIT(Text);
    }
}
<QUOTED,SHELL,HEREDOC>{
"$"{name}("?"?"->"{name}|"["-?"$"?[0-9A-Za-z_]+"]")?  { EMIT(Variable); }
"${"     { yy_push_state(EMBEDDED); EMIT(Operator); }
"{"/"$"  { yy_push_state(EMBEDDED); EMIT(Operator); }
}
<QUOTED>{quoted}+|{character}                             { EMIT(Text); }
<SHELL>([^`\\${]|\\(?s:.))+|{character}                  { EMIT(Text); }
<HEREDOC>([^\r\n\\${]|\\[^\r\n])+|{newline}|{character}  { EMIT(Text); }
<NOWDOC>[^\r\n]+|{newline}|{character}                   { EMIT(Text); }

<*>(?s:.)  { EMIT(ERROR); }
<<EOF>>    { return tally; }
%%
Tally ENTRY(char *text, size_t len) {
    YY_BUFFER_STATE in_place = yy_scan_buffer(text, len + 2);
    Tally tally = scan(text);
    yy_delete_buffer(in_place);
    return tally;
}
