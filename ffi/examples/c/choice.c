// A menu of three buttons learns the tracker's offset from clicks, and says what the looks foretell.
#include "example.h"

int main(void) {
    uint64_t offset_memory[64], intent_memory[16];
    TacitOffset *offset = (TacitOffset *)offset_memory;
    TacitGazeIntent *intent = (TacitGazeIntent *)intent_memory;
    TacitGazeConfig screen;
    CHECK(tacit_gaze_defaults(&screen, sizeof screen));
    CHECK(tacit_offset_init(offset, sizeof offset_memory, &screen));

    // This simulated tracker puts the eyes 80 pixels too low. The third click is made without looking.
    for (int click = 0; click < 6; click++) {
        const double y = 400 + 100 * (click % 3);
        CHECK(tacit_offset_click(offset, click == 2 ? 1700 : 960, y + 80, 960, y));
    }
    TacitOffsetInfo learned;
    CHECK(tacit_offset_info(offset, &learned, sizeof learned));
    printf("%.0f px low, by %u clicks\n", learned.y, (unsigned)learned.support);

    // The buttons are 100 pixels tall, from y = 350. The player looks at the first, the last, and the first again.
    const double reported[3] = {480, 680, 480};
    CHECK(tacit_gaze_intent_init(intent, sizeof intent_memory, 3));
    for (int look = 0; look < 3; look++) {
        CHECK(tacit_gaze_intent_look(intent, (uint32_t)((reported[look] - learned.y - 350) / 100), 400));
    }
    float chances[3];
    size_t count;
    CHECK(tacit_gaze_intent_chances(intent, 1, chances, 3, &count));
    printf("chances %.2f %.2f %.2f\n", chances[0], chances[1], chances[2]);
}
