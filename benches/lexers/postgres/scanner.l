/* The rules and the actions of lexer.rs, in the same order. */
%option 8bit never-interactive nodefault noinput nounput noyywrap
%top{
#include <stdlib.h>
#include "tally.h"
}
%{
enum {
    Keyword, Name, UnicodeName, Text, UnicodeText, Bits, Operator, Integer, Decimal, Parameter, Char,
    Typecast, DotDot, ColonEquals, Arrow, LessEquals, GreaterEquals, NotEquals, End,
};

/* A token with text owns it. */
static struct { size_t start; char *text; size_t len; uint64_t number; } token;

static const char *input;
static struct { char *text; size_t len, capacity; } literal;
static int resume, comment_depth;
static char *dollar_tag;
static uint32_t high_surrogate;
int standard_strings = 1;

#define YY_DECL __attribute__((noinline)) static int pull(void)
#define START() (token.start = yytext - input)
#define OPEN() (START(), literal.len = 0)

static const char *const keywords[] = {
    @words
};
enum { KEYWORDS = sizeof keywords / sizeof *keywords, SLOTS = 2048 };
/* A hash table with linear probing. An empty slot has no length. */
static struct { uint16_t number, len; } slots[SLOTS];

static size_t fnv(const char *text, size_t len) {
    uint64_t hash = 0xCBF29CE484222325;
    for (size_t at = 0; at < len; at++) hash = (hash ^ (unsigned char)text[at]) * 0x100000001B3;
    return hash % SLOTS;
}

__attribute__((constructor)) static void fill_slots(void) {
    for (int number = 0; number < KEYWORDS; number++) {
        size_t len = strlen(keywords[number]), slot = fnv(keywords[number], len);
        while (slots[slot].len) slot = (slot + 1) % SLOTS;
        slots[slot].number = number;
        slots[slot].len = len;
    }
}

static void push(const char *text, size_t len) {
    if (literal.len + len > literal.capacity) {
        literal.capacity = 2 * (literal.len + len);
        literal.text = realloc(literal.text, literal.capacity);
    }
    memcpy(literal.text + literal.len, text, len);
    literal.len += len;
}

/* Appends the character in UTF-8, or gives 0 if there is none with this code. */
static int push_code(uint32_t code) {
    if (code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return 0;
    int len = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    char bytes[4];
    for (int at = len - 1; at > 0; at--, code >>= 6) bytes[at] = 0x80 | (code & 0x3F);
    bytes[0] = len == 1 ? code : 0xF00 >> len | code;
    push(bytes, len);
    return 1;
}

static int owned(int kind, const char *text, size_t len) {
    token.text = memcpy(malloc(len), text, len);
    token.len = len;
    return kind;
}

static int numbered(int kind, uint64_t number) {
    token.number = number;
    return kind;
}

static int word(const char *text, size_t len) {
    literal.len = 0;
    push(text, len);
    char *lowered = literal.text;
    for (size_t at = 0; at < len; at++) lowered[at] |= (lowered[at] >= 'A' && lowered[at] <= 'Z') << 5;
    for (size_t slot = fnv(lowered, len); slots[slot].len; slot = (slot + 1) % SLOTS) {
        if (slots[slot].len == len && memcmp(keywords[slots[slot].number], lowered, len) == 0)
            return numbered(Keyword, slots[slot].number);
    }
    return owned(Name, lowered, len);
}

static int operator_len(const char *text, int len) {
    for (int at = 0; at + 1 < len; at++) {
        if (memcmp(text + at, "--", 2) == 0 || memcmp(text + at, "/*", 2) == 0) len = at;
    }
    for (int at = 0; at < len; at++) {
        if (strchr("~!@#%^&|`?", text[at])) return len;
    }
    while (len > 1 && (text[len - 1] == '+' || text[len - 1] == '-')) len--;
    return len;
}

static int operator(const char *text, int len) {
    if (len == 1 && strchr("+-*/%^<>=", text[0])) return numbered(Char, text[0]);
    if (strcmp(text, "=>") == 0) return Arrow;
    if (strcmp(text, "<=") == 0) return LessEquals;
    if (strcmp(text, ">=") == 0) return GreaterEquals;
    if (strcmp(text, "<>") == 0) return NotEquals;
    return owned(Operator, text, len);
}

static int integer(const char *text, int len) {
    unsigned long number = strtoul(text, NULL, 10);
    return number > INT32_MAX ? owned(Decimal, text, len) : numbered(Integer, number);
}

static int string(void);
%}

%x COMMENT BIT_STRING HEX_STRING PLAIN_STRING ESCAPE_STRING UNICODE_STRING
%x AFTER_QUOTE LOW_SURROGATE DOLLAR_STRING QUOTED_NAME

space           [ \t\n\r\f]
line_comment    "--"[^\n\r]*
continuation    [ \t\f]*{line_comment}?[\n\r]({space}|{line_comment}[\n\r])*'
letter          [A-Za-z_\x80-\xFF]
tag             {letter}({letter}|[0-9])*
operator_char   [-~!@#^&|`?+*/%<>=]
decimal         [0-9]*\.[0-9]+|[0-9]+\.[0-9]*
unicode_escape  \\(u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8})

%%

{space}+|{line_comment} { }

"/*"{operator_char}* { comment_depth = 0; yyless(2); BEGIN(COMMENT); }
<COMMENT>{
"/*"{operator_char}* { comment_depth++; yyless(2); }
"*"+"/" { if (comment_depth == 0) BEGIN(INITIAL); else comment_depth--; }
[^*/]+|"*"+|"/" { }
}

[bB]' { OPEN(); push("b", 1); BEGIN(BIT_STRING); }
[xX]' { OPEN(); push("x", 1); BEGIN(HEX_STRING); }
[nN]' { yyless(1); START(); return word("nchar", 5); }
' { OPEN(); if (standard_strings) BEGIN(PLAIN_STRING); else BEGIN(ESCAPE_STRING); }
[eE]' { OPEN(); BEGIN(ESCAPE_STRING); }
[uU]&' { OPEN(); BEGIN(UNICODE_STRING); }

<BIT_STRING,HEX_STRING,PLAIN_STRING,ESCAPE_STRING,UNICODE_STRING>' { resume = YY_START; BEGIN(AFTER_QUOTE); }
<PLAIN_STRING,ESCAPE_STRING,UNICODE_STRING>'' { push("'", 1); }
<BIT_STRING,HEX_STRING,PLAIN_STRING,UNICODE_STRING>[^']+ { push(yytext, yyleng); }

<AFTER_QUOTE>{
{continuation} { BEGIN(resume); }
(?s:.) { yyless(0); BEGIN(INITIAL); return string(); }
<<EOF>> { BEGIN(INITIAL); return string(); }
}

<ESCAPE_STRING>{
[^\\']+ { push(yytext, yyleng); }
{unicode_escape} {
    uint32_t code = strtoul(yytext + 2, NULL, 16);
    if (code >= 0xD800 && code < 0xDC00) {
        high_surrogate = code;
        BEGIN(LOW_SURROGATE);
    } else if (!push_code(code)) {
        return ERROR;
    }
}
\\[uU]? { return ERROR; }
\\[0-7]{1,3} { push_code(strtoul(yytext + 1, NULL, 8)); }
\\x[0-9A-Fa-f]{1,2} { push_code(strtoul(yytext + 2, NULL, 16)); }
\\(?s:.) {
    switch (yytext[1]) {
    case 'b': push("\b", 1); break;
    case 'f': push("\f", 1); break;
    case 'n': push("\n", 1); break;
    case 'r': push("\r", 1); break;
    case 't': push("\t", 1); break;
    default: push(yytext + 1, 1);
    }
}
}
<LOW_SURROGATE>{
\\(u|U0000)[dD][c-fC-F][0-9A-Fa-f]{2} {
    push_code(0x10000 + ((high_surrogate & 0x3FF) << 10 | (strtoul(yytext + 2, NULL, 16) & 0x3FF)));
    BEGIN(ESCAPE_STRING);
}
(?s:.) { yyless(0); BEGIN(ESCAPE_STRING); return ERROR; }
}

\${tag}?\$ { OPEN(); free(dollar_tag); dollar_tag = strdup(yytext); BEGIN(DOLLAR_STRING); }
<DOLLAR_STRING>{
\${tag}?\$ {
    if (strcmp(yytext, dollar_tag) == 0) {
        BEGIN(INITIAL);
        return owned(Text, literal.text, literal.len);
    }
    push(yytext, yyleng - 1);
    yyless(yyleng - 1);
}
[^$]+|"$" { push(yytext, yyleng); }
}

([uU]&)?\" { OPEN(); resume = yyleng > 1 ? UNICODE_STRING : PLAIN_STRING; BEGIN(QUOTED_NAME); }
<QUOTED_NAME>{
\" {
    BEGIN(INITIAL);
    if (literal.len == 0) return ERROR;
    return owned(resume == UNICODE_STRING ? UnicodeName : Name, literal.text, literal.len);
}
\"\" { push("\"", 1); }
[^"]+ { push(yytext, yyleng); }
}

"::" { START(); return Typecast; }
".." { START(); return DotDot; }
":=" { START(); return ColonEquals; }
"=>" { START(); return Arrow; }
"<=" { START(); return LessEquals; }
">=" { START(); return GreaterEquals; }
"<>"|"!=" { START(); return NotEquals; }
[-,()\[\].;:+*/%^<>=] { START(); return numbered(Char, yytext[0]); }
{operator_char}+ {
    int len = operator_len(yytext, yyleng);
    if (len < yyleng) yyless(len);
    START();
    return operator(yytext, yyleng);
}

\$[0-9]+ {
    unsigned long number = strtoul(yytext + 1, NULL, 10);
    START();
    return number > INT32_MAX ? ERROR : numbered(Parameter, number);
}
[0-9]+ { START(); return integer(yytext, yyleng); }
[0-9]+".." { yyless(yyleng - 2); START(); return integer(yytext, yyleng); }
{decimal}|([0-9]+|{decimal})[eE][-+]?[0-9]+ { START(); return owned(Decimal, yytext, yyleng); }
{letter}({letter}|[0-9$])* { START(); return word(yytext, yyleng); }
(?s:.) { START(); return numbered(Char, yytext[0]); }

<INITIAL><<EOF>> { return End; }
<<EOF>> { BEGIN(INITIAL); return ERROR; }

%%

static int string(void) {
    int is_bits = resume == BIT_STRING || resume == HEX_STRING;
    return owned(is_bits ? Bits : resume == UNICODE_STRING ? UnicodeText : Text, literal.text, literal.len);
}

Tally ENTRY(char *text, size_t len) {
    YY_BUFFER_STATE in_place = yy_scan_buffer(text, len + 2);
    Tally tally = {0, 0};
    input = text;
    for (int kind; (kind = pull()) != End;) {
        size_t start = kind == ERROR ? 0 : token.start;
        TALLY(kind, start, start);
        switch (kind) {
        case Name: case UnicodeName: case Text: case UnicodeText: case Bits: case Operator: case Decimal:
            tally_text(&tally, token.text, token.len);
            free(token.text);
            break;
        case Keyword: case Integer: case Parameter: case Char:
            tally_value(&tally, token.number);
        }
    }
    yy_delete_buffer(in_place);
    return tally;
}
