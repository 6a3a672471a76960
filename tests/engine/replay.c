// Repeats, natively, calls that were recorded from wasm, and checks that each gives the same result.
// A line of the input is a function's name, a count, and that many numbers: the result, the world's index, the other
// plain arguments, and last the record that was passed by pointer. tests/node/determinism-native.test.js runs it.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "clatter.h"

enum { MAX_WORLDS = 64, MAX_VALUES = 65536 };

static clt_world *worlds[MAX_WORLDS];
static double values[MAX_VALUES];

/// As wasm converts a JavaScript number.
static int32_t whole(double value) { return (int32_t)(uint32_t)(int64_t)value; }

#define CALL(function, ...)                                                                                            \
    if (strcmp(name, #function) == 0) return function(__VA_ARGS__)

static double call(const char *name, clt_world **slot, const double *a) {
    clt_world *world = *slot;
    CALL(clt_sin, a[0]);
    CALL(clt_cos, a[0]);
    CALL(clt_atan2, a[0], a[1]);
    CALL(clt_world_configure_with, world, (const clt_world_options *)a);
    CALL(clt_world_overrule, world, (const clt_verdict *)(a + 1), whole(a[0]));
    CALL(clt_world_reserve, world, whole(a[0]));
    CALL(clt_world_step, world, a[0]);
    CALL(clt_world_collide, world, a[0]);
    CALL(clt_world_solve, world);
    CALL(clt_world_gather, world, whole(a[0]));
    CALL(clt_body_create_with, world, (const clt_body_options *)(a + 3), a[0], a[1], a[2]);
    CALL(clt_body_remove, world, whole(a[0]));
    CALL(clt_body_configure_with, world, whole(a[0]), (const clt_body_options *)(a + 1));
    CALL(clt_body_set_parts, world, whole(a[0]), a + 2, whole(a[1]));
    CALL(clt_body_place, world, whole(a[0]), a[1], a[2], a[3]);
    CALL(clt_body_glide, world, whole(a[0]), a[1], a[2], a[3]);
    CALL(clt_body_set_velocity, world, whole(a[0]), a[1], a[2], a[3]);
    CALL(clt_body_apply_force, world, whole(a[0]), a[1], a[2], a[3]);
    CALL(clt_body_set_asleep, world, whole(a[0]), whole(a[1]));
    CALL(clt_joint_create_with, world, (const clt_joint_options *)a);
    CALL(clt_joint_configure_with, world, whole(a[0]), (const clt_joint_options *)(a + 1));
    CALL(clt_joint_remove, world, whole(a[0]));
    CALL(clt_joint_force, world, whole(a[0]));
    CALL(clt_world_measure_forces, world);
    CALL(clt_pair_approach_speed, world, whole(a[0]), whole(a[1]));
    CALL(clt_character_move, world, whole(a[0]), a[1], a[2], (const clt_move_options *)(a + 4), &(clt_move_result){0});
    CALL(clt_pair_edit, world, whole(a[0]), whole(a[1]), whole(a[2]), whole(a[3]), a[4], a[5]);
    CALL(clt_liquid_configure, world, whole(a[0]), (const clt_liquid_options *)(a + 1));
    CALL(clt_liquid_remove, world, whole(a[0]));
    CALL(clt_liquid_resize, world, whole(a[0]), whole(a[1]));
    if (strcmp(name, "clt_world_hash") == 0) return (int32_t)clt_world_hash(world);

    if (strcmp(name, "extra") == 0) {
        ((double *)clt_world_extras(world))[whole(a[0])] = a[1];
    } else if (strcmp(name, "particles") == 0) {
        size_t count = (size_t)clt_liquid_count(world, whole(a[0]));
        memcpy(clt_liquid_particles(world, whole(a[0])), a + 1, count * sizeof(clt_particle));
    } else if (strcmp(name, "clt_world_create") == 0) {
        *slot = clt_world_create();
    } else if (strcmp(name, "clt_world_destroy") == 0) {
        clt_world_destroy(world);
        *slot = NULL;
    } else {
        fprintf(stderr, "%s is not known here\n", name);
        exit(1);
    }
    return 0;
}

int main(void) {
    char name[64];
    int count = 0;
    int line = 0;
    while (scanf("%63s %d", name, &count) == 2) {
        line++;
        int read = 0;
        while (read < count && read < MAX_VALUES && scanf("%lf", &values[read]) == 1) read++;
        if (read != count || count < 2 || !(values[1] >= 0 && values[1] < MAX_WORLDS)) {
            fprintf(stderr, "line %d is malformed\n", line);
            return 1;
        }
        const double result = call(name, &worlds[whole(values[1])], values + 2);
        if (result != values[0]) {
            fprintf(stderr, "line %d, world %g: %s gave %.17g, in wasm %.17g\n", line, values[1], name, result,
                    values[0]);
            return 1;
        }
    }
    for (int i = 0; i < MAX_WORLDS; i++) clt_world_destroy(worlds[i]);
    printf("%d calls agree\n", line);
    return 0;
}
