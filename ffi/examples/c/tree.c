// Ticks three guards with the game's own condition and action:
//     tacit tree compile guard.xml --out guard.tree && tree guard.tree
#include "example.h"

enum { GUARDS = 3 };

static void say(const TacitLeaf *leaf, const char *verb) {
    char animation[32];
    size_t length;
    CHECK(tacit_leaf_text(leaf, 0, animation, sizeof animation, &length));
    printf("guard %u %s %s\n", (unsigned)leaf->agent, verb, animation);
}

// With more than one of each, switch on leaf->id, which tacit_tree_find gives for a name.
static uint32_t enemy_within(void *user, const TacitLeaf *leaf) {
    const float *distances = user;
    float metres;
    CHECK(tacit_leaf_float(leaf, 0, &metres));
    return distances[leaf->agent] <= metres;
}

static uint32_t play(void *user, const TacitLeaf *leaf) {
    (void)user;
    if (leaf->starting) say(leaf, "starts");
    return TACIT_NODE_RESULT_RUNNING;
}

static void stop(void *user, const TacitLeaf *leaf) {
    (void)user;
    say(leaf, "stops");
}

int main(int argc, char **argv) {
    size_t length;
    void *bytes = read_argument(argc, argv, &length);
    TacitLayout layout;
    CHECK(tacit_tree_layout(bytes, length, &layout));
    TacitTree *tree = malloc(layout.size);
    CHECK(tacit_tree_init(tree, layout.size, bytes, length));
    free(bytes);

    TacitAgents guards;
    CHECK(tacit_agents_defaults(&guards, sizeof guards));
    CHECK(tacit_tree_state_size(tree, NULL, 0, &guards.stride));
    guards.count = GUARDS;
    guards.states = calloc(GUARDS, guards.stride);

    float distances[GUARDS] = {50, 14, 30};
    TacitRandom random;
    TacitCallbacks game;
    CHECK(tacit_random_seed(&random, 1));
    CHECK(tacit_callbacks_defaults(&game, sizeof game));
    game.user = distances;
    game.condition = enemy_within;
    game.action = play;
    game.halt = stop;
    for (uint64_t now_ms = 0; now_ms < 1000; now_ms += 100) {
        CHECK(tacit_tree_tick(tree, &guards, now_ms, &game, &random, NULL));
        distances[1] -= 1;
    }
    free(guards.states);
    free(tree);
}
