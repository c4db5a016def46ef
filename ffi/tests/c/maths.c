// Calls maths functions that Rust has its own copies of. They must still come from the host.
#include <math.h>
#include <tacit.h>

int main(int argc, char **argv) {
    (void)argv;
    return cbrt(argc * 8.0) + fmod(argc, 2.5) + fmodf((float)argc, 3) != 4 || tacit_version() != TACIT_VERSION;
}
