// Finds fixations, and which half of a 1920 x 1080 screen they are on, from a live tracker.
// It counts the saccades too:
//     tacit gaze live --json --samples | gaze
#include <string.h>

#include "example.h"

// Reads the number after a key. A game would use its own JSON library.
static int field(const char *line, const char *key, double *value) {
    const char *found = strstr(line, key);
    return found && sscanf(found + strlen(key), "%lf", value) == 1;
}

static void print_fixations(TacitGaze *gaze) {
    TacitFixation events[64];
    size_t count;
    CHECK(tacit_gaze_poll(gaze, events, 64, &count));
    for (const TacitFixation *it = events; it < events + count; it++) {
        if (it->phase != TACIT_FIXATION_PHASE_ENDED) continue;
        printf("%.0f ms at %.0f, %.0f\n", (double)(it->end_us - it->start_us) / 1000, it->x, it->y);
        fflush(stdout);
    }
}

static unsigned count_saccades(TacitClassifier *classifier) {
    TacitEyeMovement it;
    unsigned saccades = 0;
    for (size_t count; CHECK(tacit_classifier_poll(classifier, &it, 1, &count)), count;) {
        saccades += it.kind == TACIT_EYE_MOVEMENT_KIND_SACCADE;
    }
    return saccades;
}

int main(void) {
    const TacitRect halves[2] = {{0, 0, 960, 1080}, {960, 0, 960, 1080}};
    TacitGazeConfig config;
    TacitLayout layout;
    CHECK(tacit_gaze_defaults(&config, sizeof config));
    config.regions = 2;
    CHECK(tacit_gaze_layout(&config, &layout));
    TacitGaze *gaze = malloc(layout.size);
    CHECK(tacit_gaze_init(gaze, layout.size, &config));
    CHECK(tacit_gaze_place(gaze, 0, halves, 2));
    CHECK(tacit_classifier_layout(&config, &layout));
    TacitClassifier *classifier = malloc(layout.size);
    CHECK(tacit_classifier_init(classifier, layout.size, &config));
    unsigned saccades = 0;

    for (char line[4096]; fgets(line, sizeof line, stdin);) {
        double ms;
        if (!strstr(line, "\"event\":\"sample\"") || !field(line, "\"t_ms\":", &ms)) continue;
        TacitGazeSample sample = {.time_us = (int64_t)(ms * 1000 + 0.5)};
        sample.lost = !field(line, "\"x_px\":", &sample.x) || !field(line, "\"y_px\":", &sample.y);
        CHECK(tacit_gaze_push(gaze, &sample, 1));
        print_fixations(gaze);
        CHECK(tacit_classifier_push(classifier, &sample, 1));
        saccades += count_saccades(classifier);
    }
    CHECK(tacit_gaze_flush(gaze));
    print_fixations(gaze);

    TacitDwell dwell[2];
    CHECK(tacit_gaze_dwell(gaze, 0, dwell, 2));
    printf("left %u ms, right %u ms\n", (unsigned)dwell[0].time_ms, (unsigned)dwell[1].time_ms);
    CHECK(tacit_classifier_flush(classifier));
    printf("saccades: %u\n", saccades + count_saccades(classifier));
    free(classifier);
    free(gaze);
}
