#include "tally.h"

enum {
    @kinds
};

#define EMIT(kind) TALLY(kind, start - text, YYCURSOR - text)
#define NEXT continue

/* The text ends in a NUL that no rule takes, which spares re2c every bounds check. */
Tally ENTRY(const unsigned char *text, size_t len) {
    const unsigned char *YYCURSOR = text, *YYMARKER;
    Tally tally = {0, 0};
    for (;;) {
        const unsigned char *start = YYCURSOR;
        /*!re2c
        re2c:YYCTYPE = "unsigned char";
        re2c:yyfill:enable = 0;
        @re2c
        [\x00] { return tally; }
        * { EMIT(ERROR); NEXT; }
        */
    }
}
