#include "tally.h"

enum {
    Text,
    @kinds
};
/*!conditions:re2c*/

#define EMIT(kind) TALLY(kind, start - text, YYCURSOR - text)
/* A jump straight to a condition's label is re2c's quickest way to enter it. */
#define ENTER(condition) start = YYCURSOR; goto yyc_##condition
#define NEXT ENTER(Code)

Tally ENTRY(const unsigned char *text, size_t len) {
    const unsigned char *YYCURSOR = text, *YYMARKER, *start = text;
    Tally tally = {0, 0};
    /*!re2c
    re2c:api:style = free-form;
    re2c:YYCTYPE = "unsigned char";
    re2c:YYGETCOND = "yycCode";
    re2c:yyfill:enable = 0;

    <Code> ["] { ENTER(InText); }
    <Code> "/*" { ENTER(InComment); }
    <Code> @re2c

    <InText> [^\\"\n\x00]+ | [\\] [^\x00] [\x80-\xBF]* { EMIT(Text); ENTER(InText); }
    <InText> ["\n] { NEXT; }

    <InComment> [^*\x00]+ | [*]+ { ENTER(InComment); }
    <InComment> [*]+ [/] { NEXT; }

    <*> * { return tally; }
    */
}
