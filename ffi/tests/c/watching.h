// Hashes every bit that attention gives in a busy scene. The scene is made of whole numbers, so that
// it is the same on every processor. It needs no C library, so that a bare board can run it.
#include <tacit.h>

#define TARGETS 12

static void clear(volatile void *memory, size_t size) {
    while (size--) ((volatile char *)memory)[size] = 0;
}

// Runs from -reach to reach and back.
static int swing(int step, int reach) {
    step %= 4 * reach;
    return step < 2 * reach ? step - reach : 3 * reach - step;
}

// Returns 0 if a call fails, or if too little was looked at to show anything.
static uint32_t hash_of_watching(void) {
    uint64_t memory[128];
    TacitAttention *attention = (TacitAttention *)memory;
    TacitAttentionConfig config;
    TacitTarget targets[TARGETS];
    TacitViewpoint eye;
    TacitFocus focus;
    uint32_t hash = 1, luck = 1, pursued = 0;
    clear(targets, sizeof targets);
    clear(&eye, sizeof eye);
    if (tacit_attention_defaults(&config, sizeof config) || tacit_attention_init(attention, sizeof memory, &config)) return 0;
    eye.kind = TACIT_VIEWPOINT_KIND_PERSPECTIVE, eye.view = 57, eye.aspect = 1.75f;
    eye.forward[2] = eye.right[0] = eye.up[1] = 3;
    for (int frame = 0; frame < 1200; frame++) {
        for (int n = 0; n < TARGETS; n++) {
            const int x = swing(frame * (n % 4 + 2) + 170 * n, 600), y = 40 * n - 220, z = 1000 + 90 * n;
            TacitTarget *it = &targets[n];
            it->id = (uint32_t)n, it->shape = (uint32_t)n % 2;
            it->centre[0] = (float)x, it->centre[1] = (float)y, it->centre[2] = (float)z;
            it->half_size[0] = 55, it->half_size[1] = 70, it->half_size[2] = 30;
            it->rotation[1] = (float)(frame % 90), it->rotation[2] = (float)n, it->rotation[3] = 50;
            if (n != frame / 100) continue;
            luck = luck * 1664525 + 1013904223;
            eye.x = (float)(985 + 1010 * x / z + (int)(luck >> 28)), eye.y = (float)(540 - 995 * y / z);
        }
        eye.lost = frame % 170 > 162;
        if (tacit_attention_update(attention, frame * 16667, &eye, targets, TARGETS, &focus, sizeof focus)) return 0;
        for (size_t at = 0; at < sizeof focus; at++) hash = (hash ^ ((const uint8_t *)&focus)[at]) * 16777619;
        pursued += focus.pursued;
    }
    return pursued > 200 ? hash : 0;
}
