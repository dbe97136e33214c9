/* The rules of lexer.rs. */
%option 8bit never-interactive nodefault noinput noyywrap
%top{
#include <stdlib.h>
#include "tally.h"
#define YY_DECL static Tally scan(void)
}
%%
    Tally tally = {0, 0};
    char *expansion = NULL;
    int capacity = 0;

[a-z]+ {
    int len = yyleng;
    if (len > capacity) expansion = realloc(expansion, capacity = 2 * len);
    for (int at = 0; at < len; at++) expansion[at] = yytext[at] - 'a' + 'A';
    while (len > 0) unput(expansion[--len]);
}
[A-Z]+ { TALLY(0, 0, yyleng); }
[^a-zA-Z]+ { }
<<EOF>> { free(expansion); return tally; }
%%
/* `unput` overwrites the text, and needs two bytes of room before it. So this scans a copy. */
Tally ENTRY(char *text, size_t len) {
    char *copy = malloc(len + 4);
    memcpy(copy, "  ", 2);
    memcpy(copy + 2, text, len + 2);
    YY_BUFFER_STATE buffer = yy_scan_buffer(copy, len + 4);
    Tally tally = scan();
    yy_delete_buffer(buffer);
    free(copy);
    return tally;
}
