// Two guards patrol a road. One finds a thief, and passes him to Chase through the blackboard:
//     tacit tree compile chase.xml --out chase.tree
//     tacit tree debug &
//     chase chase.tree 8229
// The second argument is the debugger's port, or a file to write the trace to. A third is a number of
// frames to run without waiting. While it runs, raise Chase's speed in chase.xml and compile it again:
// the guards are patched, and keep their entries. Sockets and sleeping are POSIX's; the rest is C99.
#define _POSIX_C_SOURCE 200809L
#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "example.h"

enum { GUARDS = 2, FRAME_MS = 100, MAX_TREE_BYTES = 1 << 16, TRACE_BYTES = 1 << 17, THIEF = 1007 };

// All that belongs to one compiled tree, and so is made again by a patch.
typedef struct {
    TacitTree *tree;
    TacitAgents guards;
    uint32_t chase;
} Squad;

typedef struct {
    Squad squad;
    float guards[GUARDS], thief; // Metres along the road.
    int is_chased;
} Game;

static float distance(float from, float to) { return from < to ? to - from : from - to; }

// Returns whether he has arrived.
static int walk(float *from, float to, float speed) {
    const float step = speed * FRAME_MS / 1000;
    const int arrives = distance(*from, to) <= step;
    *from = arrives ? to : *from + (*from < to ? step : -step);
    return arrives;
}

// Ports are numbered from 0, the inputs first: within, target, at.
static uint32_t find_enemy(void *user, const TacitLeaf *leaf) {
    const Game *game = user;
    float within;
    if (tacit_leaf_float(leaf, 0, &within) != TACIT_OK) return 0;
    if (distance(game->guards[leaf->agent], game->thief) > within) return 0;
    const TacitValue target = {.kind = TACIT_VALUE_KIND_HANDLE, .handle = THIEF};
    const TacitValue at = {.kind = TACIT_VALUE_KIND_VECTOR, .vector = {game->thief, 0, 0}};
    return tacit_leaf_set(leaf, 1, &target) == TACIT_OK && tacit_leaf_set(leaf, 2, &at) == TACIT_OK;
}

static uint32_t chase(Game *game, const TacitLeaf *leaf) {
    uint64_t target;
    float speed;
    if (tacit_leaf_handle(leaf, 0, &target) != TACIT_OK || tacit_leaf_float(leaf, 1, &speed) != TACIT_OK) {
        return TACIT_NODE_RESULT_FAILURE;
    }
    if (leaf->starting) printf("guard %u chases %u at %g m/s\n", (unsigned)leaf->agent, (unsigned)target, speed);
    if (!walk(&game->guards[leaf->agent], game->thief, speed)) {
        game->is_chased = 1;
        return TACIT_NODE_RESULT_RUNNING;
    }
    printf("guard %u catches %u\n", (unsigned)leaf->agent, (unsigned)target);
    game->thief = -60; // The next one comes from far away.
    return TACIT_NODE_RESULT_SUCCESS;
}

static uint32_t act(void *user, const TacitLeaf *leaf) {
    Game *game = user;
    float post[3];
    if (leaf->id == game->squad.chase) return chase(game, leaf);
    if (tacit_leaf_vector(leaf, 0, post) != TACIT_OK) return TACIT_NODE_RESULT_FAILURE;
    return walk(&game->guards[leaf->agent], post[0], 2) ? TACIT_NODE_RESULT_SUCCESS : TACIT_NODE_RESULT_RUNNING;
}

static void halt(void *user, const TacitLeaf *leaf) {
    const Game *game = user;
    if (leaf->id == game->squad.chase) printf("guard %u stops chasing\n", (unsigned)leaf->agent);
}

// Makes a squad from the file, unless that is unchanged since the last call or is not a whole tree.
static int load(const char *path, TacitTrace *trace, Squad *squad) {
    static char bytes[MAX_TREE_BYTES], loaded[MAX_TREE_BYTES];
    TacitLayout layout;
    FILE *file = fopen(path, "rb");
    if (!file) return 0;
    const size_t length = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    if (!memcmp(bytes, loaded, length) || tacit_tree_layout(bytes, length, &layout) != TACIT_OK) return 0;
    memcpy(loaded, bytes, length);

    TacitAgents *guards = &squad->guards;
    squad->tree = malloc(layout.size);
    squad->chase = TACIT_NONE;
    CHECK(tacit_tree_init(squad->tree, layout.size, bytes, length));
    tacit_tree_find(squad->tree, TACIT_TREE_NAME_LEAF, "Chase", &squad->chase);
    CHECK(tacit_agents_defaults(guards, sizeof *guards));
    CHECK(tacit_tree_state_size(squad->tree, NULL, 0, &guards->stride));
    CHECK(tacit_tree_group_size(squad->tree, &guards->group_size));
    guards->count = GUARDS;
    guards->states = calloc(GUARDS, guards->stride);
    guards->group = calloc(1, guards->group_size + 1);
    guards->trace = trace;
    return 1;
}

static void release(Squad *squad) {
    free(squad->guards.group);
    free(squad->guards.states);
    free(squad->tree);
}

static void set_sight(const Squad *squad, uint32_t guard, double metres) {
    const TacitBlackboard his = {.tree = squad->tree, .agents = &squad->guards, .agent = guard};
    const TacitValue value = {.kind = TACIT_VALUE_KIND_FLOAT, .real = metres};
    uint32_t key;
    CHECK(tacit_tree_find(squad->tree, TACIT_TREE_NAME_KEY, "sight", &key));
    CHECK(tacit_entry_set(&his, key, &value));
}

// A socket if `where` is a port, or else a file. It is -1 if that cannot be opened.
static int open_sink(const char *where) {
    if (where[strspn(where, "0123456789")]) return open(where, O_WRONLY | O_CREAT | O_TRUNC, 0644);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons((uint16_t)atoi(where))};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    const int sink = socket(AF_INET, SOCK_STREAM, 0);
    return connect(sink, (const struct sockaddr *)&address, sizeof address) == 0 ? sink : -1;
}

// Returns whether all that waited in the trace was written.
static int send_trace(TacitTrace *trace, int sink) {
    static char bytes[TRACE_BYTES];
    size_t count;
    CHECK(tacit_trace_take(trace, bytes, sizeof bytes, &count));
    return write(sink, bytes, count) == (ssize_t)count;
}

int main(int argc, char **argv) {
    Game game = {.guards = {8, -20}, .thief = 18};
    const int sink = argc > 2 ? open_sink(argv[2]) : -1;
    TacitLayout layout;
    CHECK(tacit_trace_layout(TRACE_BYTES, &layout));
    TacitTrace *trace = malloc(layout.size);
    CHECK(tacit_trace_init(trace, layout.size, TRACE_BYTES));
    if (sink < 0 || !load(argv[1], trace, &game.squad)) {
        fprintf(stderr, "usage: %s TREE PORT|FILE [FRAMES], with a compiled tree, and the debugger running\n", argv[0]);
        exit(2);
    }
    signal(SIGPIPE, SIG_IGN); // The game outlives its debugger.
    setvbuf(stdout, NULL, _IOLBF, 0);
    set_sight(&game.squad, 0, 12);
    set_sight(&game.squad, 1, 3);

    TacitRandom random;
    TacitCallbacks callbacks;
    CHECK(tacit_random_seed(&random, 1));
    CHECK(tacit_callbacks_defaults(&callbacks, sizeof callbacks));
    callbacks.user = &game;
    callbacks.condition = find_enemy;
    callbacks.action = act;
    callbacks.halt = halt;

    Squad *squad = &game.squad, edited;
    for (uint64_t frame = 0; argc < 4 || frame < strtoull(argv[3], NULL, 10); frame++) {
        if (load(argv[1], squad->guards.trace, &edited)) {
            TacitPatched patched;
            CHECK(tacit_tree_patch(edited.tree, &edited.guards, squad->tree, &squad->guards, &callbacks, &patched,
                                   sizeof patched));
            printf("patched: %u halted, %u values lost\n", (unsigned)patched.halted, (unsigned)patched.keys_lost);
            release(squad);
            *squad = edited;
        }
        walk(&game.thief, game.is_chased ? game.thief + 1 : 0, 2); // He flees, or makes for the gate.
        game.is_chased = 0;
        CHECK(tacit_tree_tick(squad->tree, &squad->guards, frame * FRAME_MS, &callbacks, &random, NULL));
        if (squad->guards.trace && !send_trace(trace, sink)) squad->guards.trace = NULL;
        if (argc < 4) nanosleep(&(struct timespec){.tv_nsec = FRAME_MS * 1000000L}, NULL);
    }
    release(squad);
    free(trace);
    close(sink);
}
