// What the examples share: stopping at a failed call, and reading a file.
#ifndef EXAMPLE_H
#define EXAMPLE_H

#include <stdio.h>
#include <stdlib.h>
#include <tacit.h>

#define CHECK(call) check(call, #call)

static inline void check(TacitStatus status, const char *call) {
    if (status == TACIT_OK) return;
    fprintf(stderr, "%s: %s\n", call, tacit_status_text(status));
    exit(1);
}

// Returns the whole file that the program's first argument names. Free it.
static inline void *read_argument(int argc, char **argv, size_t *length) {
    FILE *file = argc > 1 ? fopen(argv[1], "rb") : NULL;
    long end = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    void *bytes = end >= 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)end + 1) : NULL;
    if (!bytes) {
        fprintf(stderr, "usage: %s FILE, where FILE exists and can be read\n", argv[0]);
        exit(2);
    }
    *length = fread(bytes, 1, (size_t)end, file);
    fclose(file);
    return bytes;
}

#endif
