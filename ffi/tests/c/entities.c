// Tree states may be a field of the game's entities, whose other fields are arguments of the same call
// and are used by its callbacks: entities guard.tree
#undef NDEBUG
#include <assert.h>
#include <string.h>

#include "example.h"

enum { COUNT = 3, ROOM = 64 };

typedef struct {
    TacitAgents agents;
    TacitRandom random;
    uint32_t results[COUNT], actions;
    unsigned char state[ROOM]; // last, so that COUNT strides from here would pass the array's end
} Entity;

static uint32_t act(void *user, const TacitLeaf *leaf) {
    Entity *entities = user;
    assert(leaf->agent == 0 || entities[2].results[leaf->agent - 1] == TACIT_NODE_RESULT_RUNNING);
    entities[leaf->agent].actions++;
    entities[1].agents.count = 0;
    CHECK(tacit_random_seed(&entities[1].random, leaf->agent));
    return TACIT_NODE_RESULT_RUNNING;
}

int main(int argc, char **argv) {
    static uint64_t memory[1024];
    size_t length, needed;
    void *bytes = read_argument(argc, argv, &length);
    TacitTree *tree = (TacitTree *)memory;
    CHECK(tacit_tree_init(tree, sizeof memory, bytes, length));
    CHECK(tacit_tree_state_size(tree, NULL, 0, &needed));
    free(bytes);

    Entity *entities = calloc(COUNT, sizeof *entities);
    assert(entities && needed <= ROOM);
    TacitAgents *agents = &entities[1].agents;
    TacitRandom *random = &entities[1].random, last;
    TacitCallbacks game;
    CHECK(tacit_callbacks_defaults(&game, sizeof game));
    CHECK(tacit_agents_defaults(agents, sizeof *agents));
    game.user = entities, game.action = act;
    agents->count = COUNT, agents->states = entities->state, agents->stride = sizeof *entities;

    // Results that touch any one state are refused.
    for (int i = 0; i < COUNT; i++) {
        uint32_t *touching = &entities[i].results[2];
        assert(tacit_tree_tick(tree, agents, 0, &game, random, touching) == TACIT_ERROR_OVERLAP);
    }
    CHECK(tacit_tree_tick(tree, agents, 0, &game, random, entities[2].results));
    CHECK(tacit_random_seed(&last, COUNT - 1));
    assert(memcmp(random, &last, sizeof last) == 0);
    printf("acted %u %u %u\n", entities[0].actions, entities[1].actions, entities[2].actions);
    free(entities);
}
