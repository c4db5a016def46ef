// Hands Tacit's town and gestures to GDScript through GDNative (Godot 3). Records cross as flat arrays
// of integers, a whole frame at a time, since each call from a script costs microseconds.
#include <gdnative_api_struct.gen.h>
#include <stdlib.h>
#include <string.h>
#include <tacit.h>

#define EXPORT __attribute__((visibility("default")))

static const godot_gdnative_core_api_struct *api;

typedef struct {
    TacitTown *town;
    TacitGestures *gestures; // for each citizen, and then the player
    uint32_t citizens;
    TacitIntent intents[]; // room for one from everybody
} Session;

static int ok(TacitStatus status) {
    if (status != TACIT_OK) api->godot_print_error(tacit_status_text(status), "Tacit", __FILE__, 0);
    return status == TACIT_OK;
}

static uint32_t number(const godot_array *args, int index) {
    return (uint32_t)api->godot_variant_as_int(api->godot_array_operator_index_const(args, index));
}

static Session *session(const godot_array *args) {
    return (Session *)(intptr_t)api->godot_variant_as_int(api->godot_array_operator_index_const(args, 0));
}

static godot_variant give_number(int64_t value) {
    godot_variant result;
    api->godot_variant_new_int(&result, value);
    return result;
}

static godot_variant give_records(const void *records, size_t bytes) {
    godot_pool_int_array array;
    godot_variant result;
    api->godot_pool_int_array_new(&array);
    if (bytes > 0) {
        api->godot_pool_int_array_resize(&array, (godot_int)(bytes / sizeof(godot_int)));
        godot_pool_int_array_write_access *access = api->godot_pool_int_array_write(&array);
        memcpy(api->godot_pool_int_array_write_access_ptr(access), records, bytes);
        api->godot_pool_int_array_write_access_destroy(access);
    }
    api->godot_variant_new_pool_int_array(&result, &array);
    api->godot_pool_int_array_destroy(&array);
    return result;
}

static Session *open_session(const void *bytes, size_t length) {
    TacitLayout layout;
    TacitTownInfo info;
    TacitGesturesConfig cast;
    TacitTown *town = NULL;
    TacitGestures *gestures = NULL;
    Session *it = NULL;
    if (ok(tacit_town_layout(bytes, length, NULL, &layout)) &&
        ok(tacit_town_init(town = malloc(layout.size), layout.size, bytes, length, NULL)) &&
        ok(tacit_town_info(town, &info, sizeof info)) && ok(tacit_gestures_defaults(&cast, sizeof cast))) {
        cast.characters = info.capacity.citizens + 1;
        if (ok(tacit_gestures_layout(&cast, &layout)) &&
            ok(tacit_gestures_init(gestures = malloc(layout.size), layout.size, &cast, 1))) {
            it = malloc(sizeof *it + cast.characters * sizeof(TacitIntent));
        }
    }
    if (it) {
        *it = (Session){town, gestures, info.capacity.citizens};
    } else {
        free(town);
        free(gestures);
    }
    return it;
}

EXPORT void godot_gdnative_init(const godot_gdnative_init_options *options) { api = options->api_struct; }
EXPORT void godot_gdnative_terminate(const godot_gdnative_terminate_options *options) { (void)options; }

// [compiled town] -> a session, or 0
EXPORT godot_variant town_open(const godot_array *args) {
    godot_pool_byte_array file = api->godot_variant_as_pool_byte_array(api->godot_array_operator_index_const(args, 0));
    godot_pool_byte_array_read_access *access = api->godot_pool_byte_array_read(&file);
    Session *it = open_session(api->godot_pool_byte_array_read_access_ptr(access),
                               (size_t)api->godot_pool_byte_array_size(&file));
    api->godot_pool_byte_array_read_access_destroy(access);
    api->godot_pool_byte_array_destroy(&file);
    return give_number((intptr_t)it);
}

// [session]
EXPORT godot_variant town_close(const godot_array *args) {
    free(session(args)->town);
    free(session(args)->gestures);
    free(session(args));
    return give_number(0);
}

// [session] -> a TacitTownInfo
EXPORT godot_variant town_info(const godot_array *args) {
    TacitTownInfo info = {0};
    ok(tacit_town_info(session(args)->town, &info, sizeof info));
    return give_records(&info, info.size);
}

// [session, id] -> a TacitPlace
EXPORT godot_variant town_place(const godot_array *args) {
    TacitPlace place = {0};
    ok(tacit_town_place(session(args)->town, number(args, 1), &place, sizeof place));
    return give_records(&place, place.size);
}

// [session, TacitFacts, microseconds] -> TacitIntents
EXPORT godot_variant town_step(const godot_array *args) {
    Session *it = session(args);
    godot_pool_int_array facts = api->godot_variant_as_pool_int_array(api->godot_array_operator_index_const(args, 1));
    godot_pool_int_array_read_access *access = api->godot_pool_int_array_read(&facts);
    const size_t told = (size_t)api->godot_pool_int_array_size(&facts) * sizeof(godot_int) / sizeof(TacitFact);
    size_t count = 0;
    ok(tacit_town_step(it->town, (const TacitFact *)api->godot_pool_int_array_read_access_ptr(access), told,
                       number(args, 2), NULL, it->intents, it->citizens, &count));
    api->godot_pool_int_array_read_access_destroy(access);
    api->godot_pool_int_array_destroy(&facts);
    return give_records(it->intents, count * sizeof(TacitIntent));
}

// [session, milliseconds, citizen, TacitMeaning]
EXPORT godot_variant gestures_start(const godot_array *args) {
    return give_number(ok(tacit_gestures_start(session(args)->gestures, number(args, 1), number(args, 2), number(args, 3))));
}

// [session, milliseconds] -> TacitBeats
EXPORT godot_variant gestures_step(const godot_array *args) {
    TacitBeat beats[256];
    size_t count = 0;
    ok(tacit_gestures_step(session(args)->gestures, number(args, 1), NULL, beats, 256, &count));
    return give_records(beats, count * sizeof *beats);
}

// [session, milliseconds, TacitBeatKind, TacitMoment] -> the TacitMeaning of the player's key
EXPORT godot_variant gestures_read(const godot_array *args) {
    const TacitPress press = {.character = session(args)->citizens, .time_ms = number(args, 1),
                              .kind = number(args, 2), .moment = number(args, 3)};
    uint32_t meaning = TACIT_MEANING_NONE;
    ok(tacit_gestures_read(session(args)->gestures, &press, 1, &meaning));
    return give_number(meaning);
}
