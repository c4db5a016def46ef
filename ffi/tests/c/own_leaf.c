// A town that has been moved in memory asks the game's own condition, which cannot call it back.
#include <string.h>

#include "example.h"

static uint32_t bell;

static uint32_t bell_rings(void *town, const TacitLeaf *leaf) {
    int32_t strokes;
    CHECK(tacit_leaf_int(leaf, 0, &strokes));
    return leaf->id == bell && strokes == 3 && tacit_town_remove_citizen(town, leaf->agent) == TACIT_ERROR_BUSY;
}

int main(int argc, char **argv) {
    size_t length, count;
    void *tree = read_argument(argc, argv, &length);
    TacitTownConfig config;
    TacitLayout layout;
    TacitCitizen monk;
    uint32_t id;
    CHECK(tacit_town_defaults(&config, sizeof config));
    config.spare.citizens = config.spare.districts = 1;
    CHECK(tacit_town_layout(tree, length, &config, &layout));
    TacitTown *old = malloc(layout.size), *town = malloc(layout.size);
    CHECK(tacit_town_init(old, layout.size, tree, length, &config));
    CHECK(tacit_citizen_defaults(&monk, sizeof monk));
    CHECK(tacit_town_add_district(old, &monk.district));
    CHECK(tacit_town_add_citizen(old, &monk, &id));
    memcpy(town, old, layout.size);
    free(old);
    free(tree);

    TacitCallbacks game;
    TacitIntent intent;
    CHECK(tacit_town_find(town, TACIT_TOWN_PART_LEAVES, "BellRings", &bell));
    CHECK(tacit_callbacks_defaults(&game, sizeof game));
    game.user = town;
    game.condition = bell_rings;
    CHECK(tacit_town_step(town, NULL, 0, 1000, &game, &intent, 1, &count));
    CHECK(tacit_town_remove_citizen(town, id));
    puts(count == 1 && intent.activity == TACIT_ACTIVITY_PRAY ? "prays" : "does not");
    free(town);
}
