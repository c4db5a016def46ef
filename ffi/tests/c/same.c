// Prints what ffi/examples/reference.rs prints from the core: same FILE hunt|gaze|hanabi|town
#include <inttypes.h>
#include <string.h>

#include "example.h"

static uint64_t memory[1 << 18];

static void hunt(const void *bytes, size_t length) {
    uint64_t policy_memory[TACIT_POLICY_SIZE / 8];
    TacitPolicy *policy = (TacitPolicy *)policy_memory;
    TacitHunt *game = (TacitHunt *)memory;
    TacitHuntConfig rules;
    TacitHuntInfo it;
    CHECK(tacit_policy_init(policy, sizeof policy_memory, bytes, length));
    CHECK(tacit_hunt_rules_of(policy, &rules, sizeof rules));
    for (unsigned episode = 0; episode < 200; episode++) {
        CHECK(tacit_hunt_init(game, sizeof memory, &rules, 7, episode));
        while (tacit_hunt_step(game, TACIT_NONE, TACIT_NONE, policy, 0.1f) == TACIT_OK) {
            CHECK(tacit_hunt_info(game, &it, sizeof it));
            printf("%u %u %d %d\n", it.hunters[0].state, it.hunters[1].state, it.target.x, it.target.y);
        }
    }
    TacitTrainerConfig config;
    TacitHuntTally tally;
    TacitTrainer *trainer = (TacitTrainer *)memory;
    CHECK(tacit_hunt_defaults(&rules, sizeof rules));
    CHECK(tacit_trainer_defaults(&config, sizeof config));
    rules.board = 5, rules.view = 3, rules.rules = TACIT_HUNT_RULE_TALK | TACIT_HUNT_RULE_ESCAPING;
    CHECK(tacit_trainer_init(trainer, sizeof memory, &rules, &config, 7));
    CHECK(tacit_trainer_train(trainer, 5000, &tally, sizeof tally));
    printf("trained %" PRIu64 " %" PRIu64 " %" PRIu64 "\n", tally.successes, tally.talked, tally.turns);
}

// Lines of t_ms,x_px,y_px on a screen of 1024 x 768 pixels.
static void gaze(char *text) {
    TacitGaze *eyes = (TacitGaze *)memory;
    TacitGazeConfig config;
    CHECK(tacit_gaze_defaults(&config, sizeof config));
    config.screen_px[0] = 1024, config.screen_px[1] = 768, config.events = 4096;
    CHECK(tacit_gaze_init(eyes, sizeof memory / 2, &config));
    TacitClassifier *classifier = (TacitClassifier *)(memory + sizeof memory / sizeof *memory / 2);
    CHECK(tacit_classifier_init(classifier, sizeof memory / 2, &config));
    for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n")) {
        TacitGazeSample sample = {0};
        double ms;
        const int fields = sscanf(line, "%lf,%lf,%lf", &ms, &sample.x, &sample.y);
        if (fields < 1) continue;
        sample.time_us = (int64_t)(ms * 1000 + 0.5), sample.lost = fields < 3;
        CHECK(tacit_gaze_push(eyes, &sample, 1));
        CHECK(tacit_classifier_push(classifier, &sample, 1));
    }
    CHECK(tacit_gaze_flush(eyes));
    TacitFixation it;
    for (size_t count; CHECK(tacit_gaze_poll(eyes, &it, 1, &count)), count;) {
        if (it.phase != TACIT_FIXATION_PHASE_ENDED) continue;
        printf("%" PRId64 " %" PRId64 " %.6f %.6f\n", it.start_us, it.end_us, it.x, it.y);
    }
    CHECK(tacit_classifier_flush(classifier));
    const char *const kinds[] = {"none", "fixation", "saccade", "pursuit", "blink"};
    TacitEyeMovement moved;
    for (size_t count; CHECK(tacit_classifier_poll(classifier, &moved, 1, &count)), count;) {
        printf("%s %" PRId64 " %" PRId64 " %.6f %.6f %.6f %.6f %u %u\n", kinds[moved.kind], moved.start_us, moved.end_us,
               moved.x, moved.y, moved.to_x, moved.to_y, moved.amplitude_mdeg, moved.peak_mdeg_per_s);
    }
}

// Seat 0 stands for a person, who before each move looks at a card and then at a stack.
static void hanabi(void) {
    TacitHanabi *table = (TacitHanabi *)memory;
    TacitHanabiConfig config;
    TacitGazeConfig screen;
    TacitHanabiView view;
    TacitGazeSample sample = {0};
    CHECK(tacit_gaze_defaults(&screen, sizeof screen));
    CHECK(tacit_hanabi_defaults(&config, sizeof config));
    config.agents[0] = TACIT_HANABI_AGENT_OUTER;
    for (uint64_t seed = 0; seed < 20; seed++) {
        CHECK(tacit_hanabi_init(table, sizeof memory, &config, &screen, seed));
        while (CHECK(tacit_hanabi_view(table, 0, &view, sizeof view)), view.ending == TACIT_HANABI_ENDING_NONE) {
            for (int tick = 0; tick < 300 && view.current == 0; tick++, sample.time_us += 10000) {
                TacitRect rect;
                CHECK(tacit_hanabi_rects(table, view.turn % 5 + (tick < 200 ? 0 : 10), &rect, 1));
                sample.x = (double)rect.left + rect.width / 2, sample.y = (double)rect.top + rect.height / 2;
                CHECK(tacit_hanabi_push(table, &sample, 1));
            }
            TacitHanabiDecision it;
            CHECK(tacit_hanabi_choose(table, &it, sizeof it));
            CHECK(tacit_hanabi_apply(table, &it.action, NULL, 0));
            printf("%u %u changed=%u %s|%s\n", it.action.kind, it.action.value, it.changed_by_gaze, it.reason,
                   it.remark);
        }
        printf("score %d\n", view.score);
    }
}

// Each day has rain, and a threat to one citizen. Midweek, the town is saved and loaded.
static void town(const void *bytes, size_t length) {
    static TacitFact facts[1024];
    static TacitIntent intents[1000];
    static unsigned char saved[sizeof memory];
    TacitTown *village = (TacitTown *)memory;
    size_t told = 0, count;
    CHECK(tacit_town_init(village, sizeof memory, bytes, length, NULL));
    for (uint32_t second = 0; second < 7 * 4320; second++) {
        const uint32_t day = second / 4320, at = second % 4320;
        if (at == 2000 || at == 2300) {
            const int begins = at == 2000;
            facts[told++] = (TacitFact){.kind = TACIT_FACT_KIND_WEATHER, .value = begins ? 2 : 0};
            facts[told++] = (TacitFact){.kind = begins ? TACIT_FACT_KIND_THREAT : TACIT_FACT_KIND_SAFE,
                                        .citizen = day, .value = 30};
        }
        if (second == 15000) {
            CHECK(tacit_town_save(village, saved, sizeof saved, &length));
            CHECK(tacit_town_init(village, sizeof memory, saved, length, NULL));
        }
        CHECK(tacit_town_step(village, facts, told, 1000000, NULL, intents, 1000, &count));
        told = 0;
        for (const TacitIntent *it = intents; it < intents + count; it++) {
            printf("%u %u %u %u %d %d %u\n", second, it->citizen, it->order, it->activity, it->x, it->y,
                   it->gesture);
            if (it->order == TACIT_ORDER_GO_TO || it->order == TACIT_ORDER_FLEE) {
                facts[told++] = (TacitFact){.kind = TACIT_FACT_KIND_ARRIVED, .citizen = it->citizen};
            }
        }
    }
}

int main(int argc, char **argv) {
    size_t length;
    char *bytes = read_argument(argc, argv, &length);
    bytes[length] = 0;
    if (!strcmp(argv[argc - 1], "hunt")) hunt(bytes, length);
    if (!strcmp(argv[argc - 1], "gaze")) gaze(bytes);
    if (!strcmp(argv[argc - 1], "hanabi")) hanabi();
    if (!strcmp(argv[argc - 1], "town")) town(bytes, length);
    free(bytes);
}
