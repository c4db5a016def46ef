// A game streams citizens in and out, queues a bad fact, and loads a save: streaming village.town
#undef NDEBUG
#include <cassert>
#include <cstddef>
#include <set>
#include <tacit.hpp>
#include <vector>

#include "example.h"

static std::set<uint32_t> walkers(tacit::Town &town, std::vector<TacitFact> &facts, TacitStatus expected) {
    std::set<uint32_t> found;
    const auto obey = [&](const TacitIntent &it) {
        if (it.order == TACIT_ORDER_GO_TO) found.insert(it.citizen);
    };
    assert(tacit::step(town, facts, 16667, obey).code == expected && facts.empty());
    return found;
}

// How many times the one spare slot can be filled, up to `wanted`, each time under a new id.
static size_t respawns(const void *bytes, size_t length, const TacitTownConfig &config, size_t wanted) {
    tacit::Town town;
    CHECK(town.init(bytes, length, &config).code);
    const auto newcomer = tacit::defaults<TacitCitizen>();
    std::set<uint32_t> ids;
    uint32_t id;
    while (ids.size() < wanted && tacit_town_add_citizen(town, &newcomer, &id) == TACIT_OK) {
        assert(ids.insert(id).second && tacit_town_index(id) == 60);
        CHECK(tacit_town_remove_citizen(town, id));
    }
    return ids.size();
}

int main(int argc, char **argv) {
    size_t length;
    void *bytes = read_argument(argc, argv, &length);
    auto config = tacit::defaults<TacitTownConfig>();
    config.spare.citizens = 1;
    assert(respawns(bytes, length, config, 5000) == 5000);
    // A program built before the field was added indexes with TACIT_INDEX_MASK.
    config.size = offsetof(TacitTownConfig, long_ids);
    assert(respawns(bytes, length, config, 5000) == 128);

    tacit::Town town, loaded;
    CHECK(town.init(bytes, length, nullptr).code);
    free(bytes);
    std::vector<TacitFact> facts(1);
    facts[0].kind = TACIT_FACT_KIND_ARRIVED;
    facts[0].citizen = 3;
    CHECK(tacit_town_remove_citizen(town, 3));
    const auto walking = walkers(town, facts, TACIT_OK);

    std::vector<char> save(1 << 20);
    CHECK(tacit_town_save(town, save.data(), save.size(), &length));
    CHECK(loaded.init(save.data(), length, nullptr).code);
    assert(!walking.empty() && walkers(loaded, facts, TACIT_OK) == walking);

    facts.resize(2);
    facts[0].kind = TACIT_FACT_KIND_SAFE;
    facts[0].citizen = 999;
    facts[1].kind = TACIT_FACT_KIND_WEATHER;
    facts[1].value = TACIT_WEATHER_SNOWY;
    walkers(town, facts, TACIT_ERROR_NOT_FOUND);
    TacitTownInfo info;
    CHECK(tacit_town_info(town, &info, sizeof info));
    assert(info.weather == TACIT_WEATHER_SNOWY);
    puts("streamed");
}
