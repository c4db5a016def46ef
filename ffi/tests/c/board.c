// A bare-metal program for QEMU's micro:bit. It plays the hunt by a policy in flash, and gives its
// verdict through semihosting. CAUGHT and TURNS are what the same episodes give on the PC,
// and WATCHED is the PC's hash of attention, whose floats are worked in software here.
#include "watching.h"

extern const char policy_start[], policy_end[], stack_top[];
__asm__(".pushsection .rodata\npolicy_start: .incbin \"hunt.policy\"\npolicy_end:\n.popsection");

static int plays_as_the_pc_does(void) {
    uint64_t memory[TACIT_POLICY_SIZE / 8];
    TacitPolicy *policy = (TacitPolicy *)memory;
    TacitHuntTally tally;
    // cppcheck-suppress comparePointers
    const size_t length = (size_t)(policy_end - policy_start);
    return tacit_policy_init(policy, sizeof memory, policy_start, length) == TACIT_OK &&
           tacit_hunt_evaluate(policy, 1, 0, 100, 0.1f, &tally, sizeof tally) == TACIT_OK &&
           tally.successes == CAUGHT && tally.turns == TURNS;
}

void reset(void) {
    const uint32_t verdict = plays_as_the_pc_does() && hash_of_watching() == WATCHED ? 0x20026 : 0x20023;
    __asm__ volatile("mov r1, %0\nmovs r0, #0x18\nbkpt 0xab" : : "r"(verdict) : "r0", "r1");
}

__attribute__((section(".vectors"), used)) static const struct {
    const void *stack;
    void (*reset)(void);
} vectors = {stack_top, reset};
