// Has two hunters play by a frozen policy, with no heap for Tacit: hunt share/tacit/hunt.policy
#include "example.h"

int main(int argc, char **argv) {
    size_t length;
    void *bytes = read_argument(argc, argv, &length);
    uint64_t policy_memory[TACIT_POLICY_SIZE / 8], hunt_memory[TACIT_HUNT_SIZE / 8];
    TacitPolicy *policy = (TacitPolicy *)policy_memory;
    TacitHunt *hunt = (TacitHunt *)hunt_memory;
    TacitHuntConfig rules;
    CHECK(tacit_policy_init(policy, sizeof policy_memory, bytes, length));
    CHECK(tacit_hunt_rules_of(policy, &rules, sizeof rules));

    unsigned caught = 0, turns = 0;
    for (unsigned episode = 0; episode < 100; episode++) {
        TacitHuntInfo info;
        CHECK(tacit_hunt_init(hunt, sizeof hunt_memory, &rules, 1, episode));
        do {
            // For a human partner, pass their TacitHuntAction in place of a TACIT_NONE.
            CHECK(tacit_hunt_step(hunt, TACIT_NONE, TACIT_NONE, policy, 0.1f));
            CHECK(tacit_hunt_info(hunt, &info, sizeof info));
        } while (info.outcome == TACIT_HUNT_OUTCOME_HUNTING);
        caught += info.outcome == TACIT_HUNT_OUTCOME_CAUGHT;
        turns += info.turn;
    }
    printf("caught %u of 100 in %u turns\n", caught, turns);
    free(bytes);
}
