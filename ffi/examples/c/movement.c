// Two bots walk the same square, one of them through a style, and their signatures are compared.
#include <math.h>

#include "example.h"

enum { PLAIN, STYLED, BOTS };

static void walk(TacitPose *pose, TacitMovement movement, float seconds) {
    const float radians = movement.heading_degrees * 0.01745329f;
    pose->x += cosf(radians) * movement.speed * seconds;
    pose->y += sinf(radians) * movement.speed * seconds;
    pose->facing_degrees = movement.facing_degrees;
}

int main(void) {
    TacitStyleConfig style_config;
    TacitRecorderConfig config;
    TacitLayout layout;
    CHECK(tacit_style_defaults(&style_config, sizeof style_config));
    CHECK(tacit_style_layout(1, &layout));
    TacitStyle *style = malloc(layout.size);
    CHECK(tacit_style_init(style, layout.size, 1, 7));
    CHECK(tacit_recorder_defaults(&config, sizeof config));
    config.characters = BOTS;
    CHECK(tacit_recorder_layout(&config, &layout));
    TacitRecorder *recorder = malloc(layout.size);
    CHECK(tacit_recorder_init(recorder, layout.size, &config));

    TacitPose poses[BOTS] = {{0}};
    for (uint64_t frame = 0; frame < 3000; frame++) {
        const TacitWish wish = {.heading_degrees = (float)(frame / 200 % 4 * 90), .speed = 4};
        TacitMovement styled;
        CHECK(tacit_style_step(style, &style_config, 0.02f, 0, &wish, 1, &styled));
        walk(&poses[STYLED], styled, 0.02f);
        const float way = wish.heading_degrees;
        walk(&poses[PLAIN], (TacitMovement){.heading_degrees = way, .speed = 4, .facing_degrees = way}, 0.02f);
        CHECK(tacit_recorder_add(recorder, frame * 20000, 0, poses, BOTS));
    }

    TacitSignature *signatures[BOTS];
    CHECK(tacit_signature_layout(&layout));
    for (uint32_t bot = 0; bot < BOTS; bot++) {
        signatures[bot] = malloc(layout.size);
        CHECK(tacit_signature_init(signatures[bot], layout.size, recorder, bot, TACIT_NONE));
    }

    // A signature can be stored: to ship one made from players, say.
    size_t length;
    CHECK(tacit_signature_save(signatures[STYLED], NULL, 0, &length));
    void *file = malloc(length);
    CHECK(tacit_signature_save(signatures[STYLED], file, length, &length));
    CHECK(tacit_signature_load(signatures[STYLED], layout.size, file, length));
    free(file);

    float speed, aim;
    CHECK(tacit_signature_distance(signatures[PLAIN], signatures[STYLED], TACIT_FEATURE_SPEED, &speed));
    CHECK(tacit_signature_distance(signatures[PLAIN], signatures[STYLED], TACIT_FEATURE_AIM, &aim));
    printf("the style moves speed by %.2f bins and aim by %.2f\n", speed, aim);
    free(signatures[PLAIN]);
    free(signatures[STYLED]);
    free(recorder);
    free(style);
}
