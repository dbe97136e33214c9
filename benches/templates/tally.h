/* The consumer of harness/src/tally.rs, for the scanners in C. They have a local named `tally`. */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct { uint64_t digest, tokens; } Tally;

enum { ERROR = 0xFFFF };

static inline void tally_value(Tally *tally, uint64_t value) {
    tally->digest = (tally->digest << 7 | tally->digest >> 57) + value;
}

static inline void tally_token(Tally *tally, uint64_t kind, uint64_t start, uint64_t end) {
    tally_value(tally, kind ^ start << 12 ^ end << 38);
    tally->tokens++;
}

#define TALLY(kind, start, end) tally_token(&tally, kind, start, end)

static inline void tally_text(Tally *tally, const char *text, size_t len) {
    const unsigned char *bytes = (const unsigned char *)text;
    if (len > 0) tally_value(tally, len << 16 | bytes[0] << 8 | bytes[len - 1]);
}
