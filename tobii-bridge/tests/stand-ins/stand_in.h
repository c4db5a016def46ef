/* What the stand-in libraries share. They hold nothing of Tobii's, and reach no device.
 *
 * A test builds one with MAJOR and FOLDER defined. It steers it by making files in that folder,
 * and reads the calls that it received from calls.log there. Structs are written byte by byte at
 * their offsets, so that they check the crate's layouts and do not merely repeat them.
 */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#ifndef FOLDER
#define FOLDER "."
#endif
#ifndef MAJOR
#define MAJOR 2
#endif

#define STATE(name) (access(FOLDER "/" name, F_OK) == 0)
#define STEP_US 4000
#define FIRST_US INT64_C(5000000000)

static void note(const char *call) {
    FILE *log = fopen(FOLDER "/calls.log", "a");
    if (!log) return;
    fprintf(log, "%s\n", call);
    fclose(log);
}

static void pause_us(long us) {
    const struct timespec span = {0, us * 1000};
    nanosleep(&span, NULL);
}

static void put_i32(void *base, int offset, int32_t value) { memcpy((char *)base + offset, &value, 4); }
static void put_i64(void *base, int offset, int64_t value) { memcpy((char *)base + offset, &value, 8); }
static void put_f32(void *base, int offset, float value) { memcpy((char *)base + offset, &value, 4); }

static int put_version(void *version) {
    for (int part = 0; part < 4; part++) put_i32(version, 4 * part, part ? part : MAJOR);
    return 0;
}

/* The simulated eyes rest on one of two points in turn, for 100 samples each. */
static float gaze_x(int64_t sample) { return sample / 100 % 2 ? 0.75f : 0.25f; }
