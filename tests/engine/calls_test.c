// Seeded random sequences of calls keep every invariant. `calls_test N` runs N of them.
#include "calls.h"
#include "check.h"
#include "random.h"

// A validator that finds nothing would pass every sequence.
static void validator_sees_damage(void) {
    clt_world *world = clt_world_create();
    clt_handle body = clt_body_create(world, &(clt_body_def){.inverse_mass = 1}, 0, 0, 0);
    clt_body_set_parts(world, body, (const double[]){1, 10, 0, 0, 0}, 5);
    CHECK(!clt_world_fault(world));
    world->shapes.at[0].pairs++;
    CHECK(clt_world_fault(world));
    world->shapes.at[0].pairs--;
    world->motions.at[0].vx = NAN;
    CHECK(clt_world_fault(world));
    clt_world_destroy(world);
}

int main(int count, char **arguments) {
    validator_sees_damage();
    long runs = count > 1 ? strtol(arguments[1], NULL, 10) : 300;
    for (long seed = 1; seed <= runs; seed++) {
        uint8_t bytes[3000];
        random_state = (uint64_t)seed;
        for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (uint8_t)random_bits();
        const char *fault = run_calls(bytes, sizeof bytes, NULL);
        if (!CHECK(!fault)) fprintf(stderr, "    seed %ld, %s: %s\n", seed, bytes[0] & 1 ? "wild" : "tame", fault);
    }
    return check_report();
}
