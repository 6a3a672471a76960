// The world through its C interface: mechanics, events, and what it does with mistakes.
#include "base/memory.h"
#include "bodies.h"
#include "check.h"
#include "validator.h"

static void free_flight(void) {
    clt_world *world = clt_world_create();
    clt_handle ball = add_ball(world, plain_def(CLT_DYNAMIC), 0, 0, 10);
    clt_body_set_velocity(world, ball, 3, -10, 0.1);
    run(world, 100);
    clt_body_state state = state_of(world, ball);
    CHECK_NEAR(state.x, 300, 1e-9);
    CHECK_NEAR(state.y, -1000 + GRAVITY * 100 * 101 / 2, 1e-9);
    CHECK_NEAR(state.angle, 10, 1e-9);
    clt_world_destroy(world);
}

static void elastic_collision(void) {
    clt_world *world = world_with(0, 0);
    clt_body_def def = plain_def(CLT_DYNAMIC);
    def.restitution = 1;
    clt_handle light = add_ball(world, def, 0, 0, 10);
    def.inverse_mass = 1.0 / 3;
    clt_handle heavy = add_ball(world, def, 103, 0, 10);
    clt_body_set_velocity(world, light, 8, 0, 0);
    run(world, 30);
    CHECK_NEAR(state_of(world, light).vx, -4, 1e-4);
    CHECK_NEAR(state_of(world, heavy).vx, 4, 1e-4);
    clt_world_destroy(world);
}

static void bounces_keep_their_height(void) {
    clt_world *world = clt_world_create();
    clt_body_def def = plain_def(CLT_DYNAMIC);
    def.restitution = 1;
    add_box(world, plain_def(CLT_STATIC), 0, 417, 100, 20);
    clt_handle ball = add_ball(world, def, 0, 0, 10);
    double before = 0;
    for (int i = 0; i < 3000; i++) {
        run(world, 1);
        clt_body_state state = state_of(world, ball);
        if (before < 0 && state.vy >= 0) CHECK_NEAR(state.y, 0, 2);
        before = state.vy;
    }
    clt_world_destroy(world);
}

static void pendulum_period(void) {
    clt_world *world = clt_world_create();
    clt_handle bob = add_ball(world, plain_def(CLT_DYNAMIC), 200 * sin(0.1), 200 * cos(0.1), 5);
    clt_handle rod = clt_joint_create(world, &(clt_joint_def){.body_b = bob, .length = 200, .stiffness = 1});
    int steps = 0;
    for (int crossings = 0; crossings < 11 && steps < 2000; steps++) {
        double x = state_of(world, bob).x;
        run(world, 1);
        crossings += x * state_of(world, bob).x < 0;
    }
    CHECK_NEAR(steps / 5.25, 6.283185 * sqrt(200 / GRAVITY), 0.5);
    CHECK_NEAR(clt_joint_force(world, rod), GRAVITY, 0.02 * GRAVITY);
    clt_world_destroy(world);
}

static void column_sleeps_and_wakes(void) {
    clt_world *world = world_with(GRAVITY, 1);
    clt_handle floor = add_box(world, plain_def(CLT_STATIC), 0, 10, 400, 20);
    clt_handle top = 0;
    for (int i = 0; i < 10; i++) top = add_box(world, plain_def(CLT_DYNAMIC), 0, -20 - 40 * i, 40, 40);
    run(world, 200);
    CHECK(state_of(world, top).asleep == 1);
    CHECK_NEAR(state_of(world, top).y, -380, 1);
    clt_body_remove(world, floor);
    run(world, 1);
    CHECK(clt_world_gather(world, CLT_SLEEP_CHANGED) == 10);
    CHECK(clt_world_gather(world, CLT_ENDED) == 1);
    clt_world_destroy(world);
}

static void pairs_start_before_their_impulse(void) {
    for (int opened = 0; opened < 2; opened++) {
        clt_world *world = world_with(0, 0);
        add_box(world, plain_def(CLT_STATIC), 500, 0, 2, 100);
        clt_handle ball = add_ball(world, plain_def(CLT_DYNAMIC), 0, 0, 4);
        clt_body_set_velocity(world, ball, 1000, 0, 0);
        CHECK(clt_world_collide(world, 1) == 1);
        if (CHECK(clt_world_gather(world, CLT_STARTED) == 1)) {
            const clt_pair *pair = clt_world_list(world, CLT_STARTED);
            CHECK_NEAR(pair->bodies[1][0], 495, 0.2);
            CHECK_NEAR(pair->bodies[1][3], 1000, 0);
            CHECK(clt_pair_edit(world, (int32_t)pair->serial, (int32_t)pair->hint, 1, opened, 0, 0) == CLT_OK);
        }
        CHECK(clt_world_solve(world) == CLT_OK);
        CHECK_NEAR(state_of(world, ball).x, opened ? 1000 : 495, 0.2);
        clt_world_destroy(world);
    }
}

static void mistakes_get_a_status(void) {
    clt_world *world = clt_world_create();
    clt_body_def def = plain_def(CLT_DYNAMIC);
    clt_handle gone = add_ball(world, def, 0, 0, 10);
    CHECK(clt_body_remove(world, gone) == CLT_OK);
    clt_handle heir = add_ball(world, def, 0, 0, 10);
    CHECK((heir & CLT_SLOT_MASK) == (gone & CLT_SLOT_MASK));
    CHECK(clt_body_place(world, gone, 1, 1, 0) == CLT_STALE_HANDLE);
    CHECK(clt_body_remove(world, 0) == CLT_STALE_HANDLE);
    CHECK(clt_body_remove(world, -7) == CLT_STALE_HANDLE);
    CHECK(clt_joint_create(world, &(clt_joint_def){.body_b = gone}) == CLT_STALE_HANDLE);
    CHECK(clt_world_step(NULL, 1) == CLT_STALE_HANDLE);
    CHECK(clt_body_create(world, NULL, 0, 0, 0) == CLT_STALE_HANDLE);
    CHECK(clt_body_create(world, &def, NAN, 0, 0) == CLT_NOT_FINITE);
    CHECK(clt_body_place(world, heir, 2e9, 0, 0) == CLT_OUT_OF_RANGE);
    CHECK(clt_body_set_parts(world, heir, (const double[]){3, 0, 0, 1, 1}, 5) == CLT_BAD_SHAPE);
    CHECK(clt_body_set_parts(world, heir, (const double[]){CLT_MAX_POINTS + 1, 0, 0}, 3) == CLT_OVER_LIMIT);
    CHECK(clt_world_step(world, CLT_MAX_STEP + 1) == CLT_OUT_OF_RANGE);
    CHECK(clt_world_solve(world) == CLT_WRONG_PHASE);
    CHECK(clt_world_load(world, "too short", 9) == CLT_OUT_OF_RANGE);
    run(world, 1);
    CHECK_NEAR(state_of(world, heir).y, GRAVITY, 1e-12);
    clt_world_destroy(world);
}

// Makes each allocation of the first step fail in turn.
static void running_out_of_memory_loses_nothing(void) {
    clt_status status = CLT_OUT_OF_MEMORY;
    long budget = 0;
    for (; status == CLT_OUT_OF_MEMORY; budget++) {
        clt_world *world = clt_world_create();
        add_box(world, plain_def(CLT_STATIC), 0, 10, 4000, 20);
        clt_handle box = 0;
        for (int i = 0; i < 40; i++) box = add_box(world, plain_def(CLT_DYNAMIC), 20 * i, -10, 20, 20);
        clt_joint_create(world, &(clt_joint_def){.kind = CLT_ROPE, .body_b = box, .length = 2000});
        uint32_t before = clt_world_hash(world);
        clt_allocation_budget = budget;
        status = clt_world_step(world, 1);
        clt_allocation_budget = -1;
        CHECK(status == CLT_OK || clt_world_hash(world) == before);
        CHECK(!clt_world_fault(world));
        run(world, 60);
        CHECK_NEAR(state_of(world, box).y, -10, 0.1);
        clt_allocation_budget = 0;
        CHECK(clt_world_step(world, 1) == CLT_OK); // A settled step allocates nothing.
        clt_allocation_budget = -1;
        clt_world_destroy(world);
    }
    CHECK(status == CLT_OK && budget > 10);
}

int main(void) {
    free_flight();
    elastic_collision();
    bounces_keep_their_height();
    pendulum_period();
    column_sleeps_and_wakes();
    pairs_start_before_their_impulse();
    mistakes_get_a_status();
    running_out_of_memory_loses_nothing();
    return check_report();
}
