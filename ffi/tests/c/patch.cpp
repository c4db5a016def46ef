// A herald is saved in mid-cry, and loaded under trees with another line: patch hark.tree oyez.tree
#undef NDEBUG
#include <cassert>
#include <tacit.hpp>
#include <vector>

#include "example.h"

static void tell(const char *what, const TacitLeaf *leaf) {
    char line[16];
    size_t length;
    CHECK(tacit_leaf_text(leaf, 0, line, sizeof line, &length));
    printf("%s %s\n", what, line);
}

int main(int argc, char **argv) {
    size_t lengths[2], length;
    void *trees[2] = {read_argument(2, argv, lengths), read_argument(argc - 1, argv + 1, lengths + 1)};
    auto game = tacit::defaults<TacitCallbacks>();
    game.action = [](void *, const TacitLeaf *leaf) -> uint32_t {
        tell(leaf->starting ? "start" : "continue", leaf);
        return TACIT_NODE_RESULT_RUNNING;
    };
    game.halt = [](void *, const TacitLeaf *leaf) { tell("halt", leaf); };
    auto config = tacit::defaults<TacitTownConfig>();
    config.spare.citizens = config.spare.districts = 1;
    tacit::Town town;
    CHECK(town.init(trees[0], lengths[0], &config).code);
    auto herald = tacit::defaults<TacitCitizen>();
    uint32_t id;
    herald.role_count = 1;
    CHECK(tacit_town_find(town, TACIT_TOWN_PART_ROLES, "herald", herald.roles));
    CHECK(tacit_town_add_district(town, &herald.district));
    CHECK(tacit_town_add_citizen(town, &herald, &id));
    std::vector<TacitFact> facts;
    CHECK(tacit::step(town, facts, 0, [](const TacitIntent &) {}, &game).code);

    std::vector<char> save(1 << 20);
    CHECK(tacit_town_save(town, save.data(), save.size(), &length));
    for (uint32_t edited = 0; edited < 2; edited++) {
        TacitTownPatched patched;
        CHECK(town.start_with(tacit_town_patch_layout, tacit_town_patch, save.data(), length, trees[edited],
                              lengths[edited], nullptr, &game, &patched, sizeof patched).code);
        assert(patched.halted == edited && patched.roles_lost == 0);
        CHECK(tacit::step(town, facts, edited ? 0 : 2000000, [](const TacitIntent &) {}, &game).code);
        free(trees[edited]);
    }
}
