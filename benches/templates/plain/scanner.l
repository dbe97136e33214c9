%option 8bit never-interactive nodefault noinput nounput noyywrap
%top{
#include "tally.h"
/* With REJECT, this bounds the length of a token. */
#define YY_BUF_SIZE (1 << 18)
}
%{
enum {
    @kinds
};

#define EMIT(kind) TALLY(kind, yytext - text, yytext - text + yyleng)
#define YY_DECL static Tally scan(const char *text, size_t len)
%}
@flex-conditions
%%
    Tally tally = {0, 0};
    @flex-locals
@flex
(?s:.) { EMIT(ERROR); }
<<EOF>> {
    @flex-end
    return tally;
}
%%
Tally ENTRY(char *text, size_t len) {
    YY_BUFFER_STATE in_place = yy_scan_buffer(text, len + 2);
    Tally tally = scan(text, len);
    yy_delete_buffer(in_place);
    return tally;
}
