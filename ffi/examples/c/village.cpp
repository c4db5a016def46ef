// Runs a compiled town until three in the morning, and counts who is in bed: village share/tacit/village.town
#include <cstdio>
#include <fstream>
#include <iterator>
#include <map>
#include <tacit.hpp>
#include <vector>

int main(int argc, char **argv) {
    std::ifstream file(argc > 1 ? argv[1] : "village.town", std::ios::binary);
    const std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
    tacit::Town town;
    tacit::Status status = town.init(bytes.data(), bytes.size(), nullptr);

    std::vector<TacitFact> facts;
    const auto tell = [&](TacitFactKind kind, uint32_t citizen) {
        facts.emplace_back().kind = kind;
        facts.back().citizen = citizen;
    };
    std::map<uint32_t, uint32_t> activities;
    tell(TACIT_FACT_KIND_TIME, 0);
    for (int second = 0; status && second < 3 * 180; second++) {
        status = tacit::step(town, facts, 1000000, [&](const TacitIntent &intent) {
            activities[intent.citizen] = intent.activity;
            if (intent.order == TACIT_ORDER_GO_TO) tell(TACIT_FACT_KIND_ARRIVED, intent.citizen);
        });
    }
    if (!status) {
        std::fprintf(stderr, "%s\n", status.text());
        return 1;
    }
    std::size_t asleep = 0;
    for (const auto &[citizen, activity] : activities) asleep += activity == TACIT_ACTIVITY_SLEEP;
    std::printf("%zu of %zu asleep\n", asleep, activities.size());
}
