// A player crouches twice at a stranger, who understands, and answers in kind.
#include "example.h"

enum { PLAYER, STRANGER };

int main(void) {
    TacitGesturesConfig config;
    TacitLayout layout;
    CHECK(tacit_gestures_defaults(&config, sizeof config));
    config.characters = 2;
    CHECK(tacit_gestures_layout(&config, &layout));
    TacitGestures *gestures = malloc(layout.size);
    CHECK(tacit_gestures_init(gestures, layout.size, &config, 1));

    const TacitPress presses[2] = {
        {.character = PLAYER, .kind = TACIT_BEAT_KIND_CROUCH, .time_ms = 1000, .moment = TACIT_MOMENT_MEETING},
        {.character = PLAYER, .kind = TACIT_BEAT_KIND_CROUCH, .time_ms = 1350, .moment = TACIT_MOMENT_MEETING},
    };
    uint32_t read[2], answer;
    CHECK(tacit_gestures_read(gestures, presses, 2, read));
    const TacitSituation situation = {.character = STRANGER, .seen = read[1], .temperament.warmth = 192,
                                      .watcher_skill = 255, .watcher_view = 255};
    CHECK(tacit_gestures_choose(gestures, 1350, &situation, 1, &answer));
    if (answer == TACIT_MEANING_HELLO) printf("hello:");

    static const char *const names[] = {"move", "stop", "jump", "crouch", "strike", "ping", "done", "cut"};
    for (uint32_t now_ms = 1350; now_ms < 6000; now_ms += 16) {
        TacitBeat beats[2];
        size_t count;
        CHECK(tacit_gestures_step(gestures, now_ms, NULL, beats, 2, &count));
        for (size_t i = 0; i < count; i++) {
            // A later release may have more kinds.
            if (beats[i].kind < sizeof names / sizeof *names) printf(" %s", names[beats[i].kind]);
        }
    }
    putchar('\n');
    free(gestures);
}
