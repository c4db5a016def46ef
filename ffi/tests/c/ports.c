// Reads each port as a float, a whole number and a text, and prints - for a mismatch: ports ports.tree
#include "example.h"

static int matches(TacitStatus status) {
    if (status == TACIT_ERROR_MISMATCH) return !printf("- ");
    CHECK(status);
    return 1;
}

static uint32_t print_ports(void *user, const TacitLeaf *leaf) {
    (void)user;
    for (uint32_t port = 0; port < leaf->parameters; port++) {
        float real;
        int32_t whole;
        char text[16];
        size_t length;
        if (matches(tacit_leaf_float(leaf, port, &real))) printf("%.1f ", real);
        if (matches(tacit_leaf_int(leaf, port, &whole))) printf("%lu ", (unsigned long)(uint32_t)whole);
        if (matches(tacit_leaf_text(leaf, port, text, sizeof text, &length))) printf("%s ", text);
    }
    return TACIT_NODE_RESULT_SUCCESS;
}

int main(int argc, char **argv) {
    static uint64_t tree[1024], state;
    size_t length;
    void *bytes = read_argument(argc, argv, &length);
    TacitAgents agents;
    TacitCallbacks game;
    TacitRandom random;
    CHECK(tacit_tree_init((TacitTree *)tree, sizeof tree, bytes, length));
    free(bytes);
    CHECK(tacit_agents_defaults(&agents, sizeof agents));
    agents.count = 1;
    agents.states = &state;
    agents.stride = sizeof state;
    CHECK(tacit_callbacks_defaults(&game, sizeof game));
    game.action = print_ports;
    CHECK(tacit_random_seed(&random, 1));
    CHECK(tacit_tree_tick((TacitTree *)tree, &agents, 0, &game, &random, NULL));
}
