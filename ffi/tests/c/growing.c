// A full town grows, and its named citizens doze under the game's own control, traced and capped.
#include "example.h"

static uint32_t by_number(void *user, const TacitLeaf *node, TacitControl *control) {
    (void)user;
    control->child = tacit_town_index(node->agent);
    return control->last_child == TACIT_NONE ? TACIT_STEP_TICK : control->last_result;
}

static uint32_t for_ever(void *user, const TacitLeaf *node) {
    (void)user, (void)node;
    return UINT32_MAX;
}

// The decisions in some rounds.
static uint64_t run(TacitTown *town, const TacitCallbacks *game, int rounds) {
    TacitTownInfo before, after;
    TacitIntent intents[4];
    size_t count;
    CHECK(tacit_town_info(town, &before, sizeof before));
    while (rounds-- > 0) CHECK(tacit_town_step(town, NULL, 0, 2000000, game, intents, 4, &count));
    CHECK(tacit_town_info(town, &after, sizeof after));
    return after.decisions - before.decisions;
}

int main(int argc, char **argv) {
    size_t length;
    void *tree = read_argument(argc, argv, &length);
    TacitTownConfig config;
    TacitLayout layout;
    TacitCitizen citizen;
    uint32_t id;
    CHECK(tacit_town_defaults(&config, sizeof config));
    config.spare.citizens = config.spare.districts = 1;
    CHECK(tacit_town_layout(tree, length, &config, &layout));
    TacitTown *old = malloc(layout.size);
    CHECK(tacit_town_init(old, layout.size, tree, length, &config));
    CHECK(tacit_citizen_defaults(&citizen, sizeof citizen));
    CHECK(tacit_town_add_district(old, &citizen.district));
    CHECK(tacit_town_add_citizen(old, &citizen, &id));
    CHECK(tacit_town_set_name(old, TACIT_TOWN_PART_CITIZENS, id, "Ada"));
    if (tacit_town_add_citizen(old, &citizen, &id) != TACIT_ERROR_FULL) return 1;

    TacitTownCounts more = {.citizens = 1};
    CHECK(tacit_town_grow_layout(old, &more, &layout));
    TacitTown *town = malloc(layout.size);
    CHECK(tacit_town_grow(town, layout.size, old, &more));
    free(old);
    CHECK(tacit_town_add_citizen(town, &citizen, &id));
    CHECK(tacit_town_set_name(town, TACIT_TOWN_PART_CITIZENS, id, "Bo"));

    TacitCallbacks game;
    CHECK(tacit_callbacks_defaults(&game, sizeof game));
    CHECK(tacit_trace_layout(1 << 16, &layout));
    game.trace = malloc(layout.size);
    CHECK(tacit_trace_init(game.trace, layout.size, 1 << 16));
    game.traced = id;
    game.control = by_number;
    game.steady_ms = for_ever;
    run(town, &game, 5);
    TacitIntent intents[2];
    CHECK(tacit_town_intents(town, intents, 2, &length));
    for (int i = 1; i >= 0; i--) {
        char name[8];
        CHECK(tacit_town_name(town, TACIT_TOWN_PART_CITIZENS, intents[i].citizen, name, sizeof name, &length));
        printf("%s %s\n", name, intents[i].activity == TACIT_ACTIVITY_PRAY ? "prays" : "sits");
    }
    if (run(town, &game, 5) == 0) puts("dozed");
    CHECK(tacit_town_stir(town, TACIT_NONE));
    CHECK(tacit_town_set_cap(town, 1));
    if (run(town, &game, 1) == 1 && run(town, &game, 5) == 1) puts("capped");

    static char bytes[1 << 16];
    FILE *file = fopen(argv[2], "wb");
    CHECK(tacit_trace_take(game.trace, bytes, sizeof bytes, &length));
    fwrite(bytes, 1, length, file);
    fclose(file);
    free(game.trace);
    free(town);
    free(tree);
}
