/* A stand-in for the Tobii Pro SDK, 1.x or 2.x, with one simulated tracker.
 *
 * States: unplugged, stalled, garbage, one-eye, unlicensed, new-screen, faulty, and careless, in
 * which it goes on calling back after the unsubscription.
 */
#include "stand_in.h"

#include <pthread.h>

#define ADDRESS "tobii-prp://STAND-IN-1"
#if MAJOR == 1
enum { RIGHT = 60, ORIGIN_VALID = 56, TIMES = 120, SIZE = 136, AREA_CHANGED = 6, FAULTS = 9 };
#else
enum { RIGHT = 48, ORIGIN_VALID = 44, TIMES = 96, SIZE = 112, AREA_CHANGED = 5, FAULTS = 8 };
#endif
enum { ERRORS, NOTIFICATIONS, GAZE, CONNECTION_FAILED = 204 };

typedef void (*callback)(void *data, void *user);
static struct { callback call; void *user; } streams[3];
static pthread_mutex_t guard = PTHREAD_MUTEX_INITIALIZER;
static int running, licensed, tracker;

/* The lock is not held during the call, so a call can outlast its unsubscription. */
static void emit(int stream, void *data) {
    pthread_mutex_lock(&guard);
    callback call = streams[stream].call;
    void *user = streams[stream].user;
    pthread_mutex_unlock(&guard);
    if (call) call(data, user);
}

static void notify_of(int type, const char *text) {
    int64_t data[528 / 8] = {0};
    put_i32(data, 8, type);
    memcpy((char *)data + 12, text, strlen(text));
    emit(NOTIFICATIONS, data);
}

static void notify(int type) { notify_of(type, ""); }

static void complain(int error, const char *message) {
    int64_t data[24 / 8] = {0};
    put_i32(data, 8, error);
    memcpy(&data[2], &message, sizeof message);
    emit(ERRORS, data);
}

static void put_eye(void *data, int at, float x, float pupil, int valid) {
    put_f32(data, at, valid ? x : NAN);
    put_f32(data, at + 4, valid ? 0.5f : NAN);
    for (int axis = 0; axis < 3; axis++) {
        put_f32(data, at + 8 + 4 * axis, pupil + (float)axis);
        put_f32(data, at + 32 + 4 * axis, axis == 2 ? 600.0f : pupil * 10);
    }
    put_i32(data, at + 20, valid);
    put_f32(data, at + 24, pupil);
    put_i32(data, at + 28, valid);
    put_i32(data, at + ORIGIN_VALID, valid);
}

static void send_gaze(int64_t sample) {
    int64_t data[SIZE / 8];
    memset(data, 0x7f, sizeof data);
    put_eye(data, 0, gaze_x(sample) - 0.125f, 3.0f, !STATE("one-eye"));
    put_eye(data, RIGHT, gaze_x(sample) + 0.125f, 4.0f, 1);
    put_i64(data, TIMES, sample * STEP_US);
    put_i64(data, TIMES + 8, FIRST_US + sample * STEP_US);
    if (STATE("garbage")) {
        put_f32(data, 0, NAN);
        put_f32(data, RIGHT + 4, INFINITY);
        emit(GAZE, NULL);
        notify(999);
    }
    emit(GAZE, data);
}

static void *run(void *unused) {
    int away = 0, new_screen = 0, faulty = 0;
    for (int64_t sample = 0;; sample++) {
        pause_us(STEP_US);
        pthread_mutex_lock(&guard);
        int wanted = running = streams[GAZE].call != NULL && STATE("calls.log");
        int allowed = licensed || !STATE("unlicensed");
        pthread_mutex_unlock(&guard);
        if (!wanted) return unused;
        if (away != STATE("unplugged")) notify((away = !away) ? 0 : 1);
        if (new_screen != STATE("new-screen")) {
            new_screen = !new_screen;
            notify(AREA_CHANGED);
        }
        if (!faulty && STATE("faulty")) {
            faulty = 1;
            notify_of(FAULTS, "camera,illuminator");
            notify_of(FAULTS + 1, "too hot");
            /* An overflow in 2.x, and the type "unknown" in 1.x. */
            notify_of(FAULTS + 2, "gaze");
            notify(AREA_CHANGED);
        }
        if (!away && allowed && !STATE("stalled")) send_gaze(sample);
    }
}

static int subscribe(int stream, callback call, void *user) {
    if (STATE("unplugged")) return CONNECTION_FAILED;
    pthread_t thread;
    pthread_mutex_lock(&guard);
    streams[stream].call = call;
    streams[stream].user = user;
    int refused = stream == GAZE && !licensed && STATE("unlicensed");
    if (stream == GAZE && !running) {
        running = pthread_create(&thread, NULL, run, NULL) == 0;
        if (running) pthread_detach(thread);
    }
    pthread_mutex_unlock(&guard);
    /* Said once, and only on the error stream: the call itself succeeds. */
    if (refused) complain(1, "Insufficient license level");
    return 0;
}

static int unsubscribe(int stream, callback call) {
    pthread_mutex_lock(&guard);
    int known = streams[stream].call == call;
    if (known && !STATE("careless")) streams[stream].call = NULL;
    pthread_mutex_unlock(&guard);
    if (!known) note("unknown callback");
    return known ? 0 : 213;
}

#define STREAM(name, stream)                                                          \
    int tobii_research_subscribe_to_##name(void *handle, callback call, void *user) { \
        note("subscribe " #name);                                                     \
        return handle == &tracker ? subscribe(stream, call, user) : 10;               \
    }                                                                                 \
    int tobii_research_unsubscribe_from_##name(void *handle, callback call) {         \
        note("unsubscribe " #name);                                                   \
        return handle == &tracker ? unsubscribe(stream, call) : 10;                   \
    }
STREAM(stream_errors, ERRORS)
STREAM(notifications, NOTIFICATIONS)
STREAM(gaze_data, GAZE)

#define TEXT(name, value)                                     \
    int tobii_research_get_##name(void *handle, char **out) { \
        *out = strdup(value);                                 \
        return handle == &tracker ? 0 : 10;                   \
    }
TEXT(address, ADDRESS)
TEXT(serial_number, "STAND-IN-1")
TEXT(device_name, "")
TEXT(model, "Stand-in Pro")
TEXT(firmware_version, "9.9")

void tobii_research_free_string(char *text) { free(text); }

int tobii_research_get_sdk_version(void *version) { return put_version(version); }

int tobii_research_get_system_time_stamp(int64_t *time) {
    *time = FIRST_US;
    return 0;
}

struct list { void **trackers; size_t count; };

int tobii_research_find_all_eyetrackers(struct list **out) {
    static void *trackers[] = {&tracker};
    note("search");
    *out = malloc(sizeof **out);
    if (!*out) return 1;
    **out = STATE("unplugged") ? (struct list){NULL, 0} : (struct list){trackers, 1};
    return 0;
}

void tobii_research_free_eyetrackers(struct list *list) {
    note("free list");
    free(list);
}

int tobii_research_get_eyetracker(const char *address, void **out) {
    if (STATE("unplugged") || strcmp(address, ADDRESS)) return CONNECTION_FAILED;
    *out = &tracker;
    return 0;
}

int tobii_research_get_capabilities(const void *handle, int32_t *flags) {
    *flags = 8 | 1;
    return handle == &tracker ? 0 : 10;
}

int tobii_research_get_gaze_output_frequency(const void *handle, float *hz) {
    *hz = 1e6f / STEP_US;
    return handle == &tracker ? 0 : 10;
}

int tobii_research_get_display_area(const void *handle, void *area) {
    const float width = STATE("new-screen") ? 600.0f : 528.0f, height = 297.0f;
    memset(area, 0, 56);
    put_f32(area, 12, width);
    put_f32(area, 24, height);
    put_f32(area, 32, height);
    put_f32(area, 40, width);
    put_f32(area, 44, height);
    put_f32(area, 52, width);
    return handle == &tracker ? 0 : 10;
}

/* The licence "good" is accepted. Any other has expired. */
int tobii_research_apply_licenses(const void *handle, const void **keys, const size_t *sizes,
                                  int32_t *results, size_t count) {
    if (handle != &tracker || count != 1) return 10;
    pthread_mutex_lock(&guard);
    licensed = sizes[0] == 4 && memcmp(keys[0], "good", 4) == 0;
    results[0] = licensed ? 0 : 4;
    pthread_mutex_unlock(&guard);
    return 0;
}
