// Action 0 is never offered, and so looks best; 1 costs little, and 2 much. The policy must take 1.
#include "example.h"

int main(void) {
    static uint64_t table[64], policy[TACIT_POLICY_SIZE / 8];
    const double values[3] = {0, -1, -50};
    const TacitChoice here = {.offered = 6};
    char frozen[64];
    size_t length;
    TacitQtableConfig config;
    TacitRandom random;
    CHECK(tacit_random_seed(&random, 1));
    CHECK(tacit_qtable_defaults(&config, sizeof config));
    config.actions = 3;
    CHECK(tacit_qtable_init((TacitQtable *)table, sizeof table, &config));
    CHECK(tacit_qtable_set((TacitQtable *)table, 0, values, 3));
    CHECK(tacit_qtable_freeze((TacitQtable *)table, frozen, sizeof frozen, &length));
    CHECK(tacit_policy_init((TacitPolicy *)policy, sizeof policy, frozen, length));
    for (int turn = 0; turn < 40; turn++) {
        uint32_t action;
        CHECK(tacit_policy_choose((TacitPolicy *)policy, &here, 1, 0, &random, &action));
        printf("%u", (unsigned)action);
    }
}
