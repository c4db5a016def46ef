/* A stand-in for Tobii Stream Engine, 3.x or 4.x, with one simulated tracker.
 *
 * States: unplugged, stalled, garbage, unlicensed, and forgetful, in which a subscription does not
 * survive a reconnection.
 */
#include "stand_in.h"

#define URL "tobii-ttp://STAND-IN-2"
enum { LICENCE = 2, CONNECTION_FAILED = 5, TIMED_OUT = 6, INVALID = 8, SUBSCRIBED = 11, NOT_SUBSCRIBED };

typedef void (*callback)(const void *point, void *user);
struct device { callback call; void *user; int64_t sample; int lost; };
static int engine;

int tobii_get_api_version(void *version) { return put_version(version); }

const char *tobii_error_message(int code) {
    return code == CONNECTION_FAILED ? "connection failed" : code == LICENCE ? "insufficient license" : NULL;
}

int tobii_api_create(void **api, const void *allocator, const void *logger) {
    *api = &engine;
    return allocator || logger ? INVALID : 0;
}

int tobii_api_destroy(const void *api) {
    note("destroy api");
    return api == &engine ? 0 : INVALID;
}

int tobii_system_clock(const void *api, int64_t *time) {
    *time = FIRST_US;
    return api == &engine ? 0 : INVALID;
}

int tobii_enumerate_local_device_urls(const void *api, void (*found)(const char *, void *), void *user) {
    char url[] = URL;
    if (!STATE("unplugged")) found(url, user);
    return api == &engine ? 0 : INVALID;
}

#if MAJOR >= 4
int tobii_device_create(const void *api, const char *url, int field_of_use, struct device **out) {
    if (field_of_use != 1 && field_of_use != 2) return INVALID;
    note(field_of_use == 1 ? "interactive" : "analytical");
#else
int tobii_device_create(const void *api, const char *url, struct device **out) {
#endif
    if (api != &engine || !url) return INVALID;
    if (STATE("unplugged") || strcmp(url, URL)) return CONNECTION_FAILED;
    *out = calloc(1, sizeof **out);
    return *out ? 0 : 7;
}

int tobii_device_destroy(struct device *device) {
    note("destroy device");
    free(device);
    return 0;
}

int tobii_get_device_info(const struct device *device, char *info) {
    memset(info, 0, 2048);
    strcpy(info, "STAND-IN-2");
    strcpy(info + 256, "Stand-in Engine");
    strcpy(info + 512, "IS0");
    memset(info + 768, '9', 2048 - 768); /* A field that fills its room has no terminator. */
    return device ? 0 : INVALID;
}

int tobii_gaze_point_subscribe(struct device *device, callback call, void *user) {
    if (STATE("unlicensed")) return LICENCE;
    if (device->call) return SUBSCRIBED;
    note("subscribe");
    device->call = call;
    device->user = user;
    return 0;
}

int tobii_gaze_point_unsubscribe(struct device *device) {
    if (!device->call) return NOT_SUBSCRIBED;
    note("unsubscribe");
    device->call = NULL;
    return 0;
}

int tobii_wait_for_callbacks(int count, struct device *const *devices) {
    if (count != 1 || !devices[0]) return INVALID;
    int silent = STATE("unplugged") || STATE("stalled");
    pause_us(silent ? 50000 : STEP_US);
    return silent ? TIMED_OUT : 0;
}

int tobii_device_process_callbacks(struct device *device) {
    device->lost |= STATE("unplugged");
    if (device->lost) return CONNECTION_FAILED;
    if (!device->call || STATE("stalled")) return 0;
    int64_t point[24 / 8] = {0};
    put_i64(point, 0, FIRST_US + device->sample * STEP_US);
    put_i32(point, 8, 1);
    put_f32(point, 12, STATE("garbage") ? NAN : gaze_x(device->sample));
    put_f32(point, 16, 0.5f);
    device->sample++;
    device->call(point, device->user);
    return 0;
}

int tobii_device_reconnect(struct device *device) {
    if (STATE("unplugged")) return CONNECTION_FAILED;
    if (STATE("forgetful")) device->call = NULL;
    device->lost = 0;
    return 0;
}
