// Prints the hash that board.c must get too.
#include <stdio.h>

#include "watching.h"

int main(void) {
    const uint32_t hash = hash_of_watching();
    printf("%luu\n", (unsigned long)hash);
    return hash == 0;
}
