// Builds a town of one from the default trees, and prints her day: town share/tacit/citizen.tree
#include "example.h"

static uint32_t add_place(TacitTown *town, uint32_t kind, int32_t x) {
    TacitPlace place;
    uint32_t id;
    CHECK(tacit_place_defaults(&place, sizeof place));
    place.kind = kind;
    place.x = x;
    place.sheltered = 1;
    CHECK(tacit_town_add_place(town, &place, &id));
    return id;
}

int main(int argc, char **argv) {
    size_t length;
    void *tree = read_argument(argc, argv, &length);
    TacitTownConfig config;
    TacitLayout layout;
    CHECK(tacit_town_defaults(&config, sizeof config));
    config.spare = (TacitTownCounts){.citizens = 1, .places = 2, .markers = 1, .districts = 1};
    CHECK(tacit_town_layout(tree, length, &config, &layout));
    TacitTown *town = malloc(layout.size);
    CHECK(tacit_town_init(town, layout.size, tree, length, &config));
    free(tree);

    TacitCitizen ada;
    TacitMarker bed;
    uint32_t id;
    CHECK(tacit_citizen_defaults(&ada, sizeof ada));
    CHECK(tacit_town_add_district(town, &ada.district));
    ada.home = add_place(town, TACIT_PLACE_KIND_HOME, 0);
    ada.work = add_place(town, TACIT_PLACE_KIND_WORK, 5000);
    CHECK(tacit_marker_defaults(&bed, sizeof bed));
    bed.place = ada.home;
    bed.activity = TACIT_ACTIVITY_SLEEP;
    CHECK(tacit_town_add_marker(town, &bed, &ada.bed));
    CHECK(tacit_town_add_citizen(town, &ada, &id));

    const TacitFact arrived = {.kind = TACIT_FACT_KIND_ARRIVED, .citizen = id};
    size_t walking = 0;
    for (TacitTownInfo info = {0}; info.time < 24 * 3600;) {
        TacitIntent intent;
        size_t count;
        CHECK(tacit_town_step(town, &arrived, walking, 1000000, NULL, &intent, 1, &count));
        CHECK(tacit_town_info(town, &info, sizeof info));
        walking = count == 1 && intent.order == TACIT_ORDER_GO_TO; // She is there a second later.
        if (count == 0 || intent.order != TACIT_ORDER_DO) continue;
        printf("%02u:%02u %s\n", (unsigned)(info.time / 3600), (unsigned)(info.time / 60 % 60),
               intent.activity == TACIT_ACTIVITY_SLEEP  ? "sleeps"
               : intent.activity == TACIT_ACTIVITY_WORK ? "works"
                                                        : "is at leisure");
    }
    free(town);
}
