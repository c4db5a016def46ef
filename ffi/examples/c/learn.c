// Teaches an agent to walk right along a corridor, then freezes what it has learned.
#include "example.h"

enum { CELLS = 8, LEFT = 0, RIGHT = 1 };

int main(void) {
    TacitQtableConfig config;
    TacitLayout layout;
    TacitRandom random;
    CHECK(tacit_random_seed(&random, 1));
    CHECK(tacit_qtable_defaults(&config, sizeof config));
    config.states = CELLS;
    config.actions = 2;
    CHECK(tacit_qtable_layout(&config, &layout));
    TacitQtable *table = malloc(layout.size);
    CHECK(tacit_qtable_init(table, layout.size, &config));

    for (uint64_t episode = 0; episode < 200; episode++) {
        for (TacitChoice here = {.state = 0}; here.state != TACIT_NONE;) {
            TacitTransition step = {.state = here.state};
            CHECK(tacit_qtable_choose(table, &here, 1, 0.1f, &random, &step.action));
            step.next_state = step.action == RIGHT ? here.state + 1 : here.state - (here.state > 0);
            if (step.next_state == CELLS) {
                step.reward = 100;
                step.next_state = TACIT_NONE;
            }
            CHECK(tacit_qtable_learn(table, &step, 1, episode));
            here.state = step.next_state;
        }
    }

    size_t length;
    CHECK(tacit_qtable_freeze(table, NULL, 0, &length));
    void *frozen = malloc(length);
    CHECK(tacit_qtable_freeze(table, frozen, length, &length));
    free(table);
    CHECK(tacit_policy_layout(&layout));
    TacitPolicy *policy = malloc(layout.size);
    CHECK(tacit_policy_init(policy, layout.size, frozen, length));
    printf("a policy of %zu bytes: ", length);
    for (TacitChoice here = {.state = 0}; here.state < CELLS; here.state++) {
        uint32_t action;
        CHECK(tacit_policy_choose(policy, &here, 1, 0, &random, &action));
        putchar(action == LEFT ? '<' : '>');
    }
    putchar('\n');
    free(policy);
    free(frozen);
}
