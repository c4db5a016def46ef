// Uses Tacit and a second Rust library in one program.
#include <stdbool.h>

#include "example.h"

bool neighbour_catches_a_panic(void);

int main(void) {
    uint64_t memory[64];
    TacitStyle *style = (TacitStyle *)memory;
    CHECK(tacit_style_init(style, sizeof memory, 1, 1));
    CHECK(tacit_style_face(style, 0, 1000));
    return !neighbour_catches_a_panic();
}
