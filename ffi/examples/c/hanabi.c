// A person looks at the agent's oldest card and then at the red stack, and says "red". The gaze is
// scripted here; a game pushes its tracker's samples in the same way.
#include "example.h"

static void look(TacitHanabi *table, uint32_t place, int from_ms, int to_ms) {
    TacitRect rect;
    CHECK(tacit_hanabi_rects(table, place, &rect, 1)); // or say where you draw it: tacit_hanabi_place
    TacitGazeSample sample = {.x = rect.left + rect.width / 2, .y = rect.top + rect.height / 2};
    for (sample.time_us = from_ms * 1000; sample.time_us < to_ms * 1000; sample.time_us += 10000) {
        CHECK(tacit_hanabi_push(table, &sample, 1));
    }
}

int main(void) {
    TacitHanabiConfig config;
    TacitGazeConfig screen;
    TacitLayout layout;
    CHECK(tacit_gaze_defaults(&screen, sizeof screen));
    CHECK(tacit_hanabi_defaults(&config, sizeof config));
    config.agents[0] = TACIT_HANABI_AGENT_OUTER;
    config.agents[1] = TACIT_HANABI_AGENT_PERSON;
    config.gaze_seat = 1;
    CHECK(tacit_hanabi_layout(&config, &screen, &layout));
    TacitHanabi *table = malloc(layout.size);
    CHECK(tacit_hanabi_init(table, layout.size, &config, &screen, 1));

    // An unshuffled deck gives the agent five red cards.
    uint8_t deck[50];
    for (int i = 0; i < 50; i++) deck[i] = (uint8_t)(i / 10 * 5 + "0001122334"[i % 10] - '0');
    CHECK(tacit_hanabi_deal(table, deck, 1));

    look(table, TACIT_HANABI_PLACE_AGENT_CARD + 0, 0, 2000);
    look(table, TACIT_HANABI_PLACE_STACK + 0, 2000, 3000);
    const TacitHanabiMove red = {.kind = TACIT_HANABI_MOVE_KIND_CLUE_SUIT, .value = 0, .to = 0};
    CHECK(tacit_hanabi_apply(table, &red, NULL, 0));

    TacitHanabiDecision decision;
    TacitHanabiView view;
    CHECK(tacit_hanabi_choose(table, &decision, sizeof decision));
    CHECK(tacit_hanabi_apply(table, &decision.action, NULL, 0));
    CHECK(tacit_hanabi_view(table, 1, &view, sizeof view));
    printf("%s Score: %d.\n", decision.remark, view.score);
    free(table);
}
