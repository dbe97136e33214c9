#include <stdio.h>
#define AREA(r) \
    (3.14f * (r) * (r)) /* roughly */
int main(void) { return printf("%g\n", AREA(0x10)) < 0; }
