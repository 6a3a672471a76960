// A host's own rule of what collides.
#include "bodies.h"
#include "check.h"

static void a_verdict_holds_until_the_next_call(void) {
    clt_world *world = world_with(GRAVITY, 0);
    add_box(world, plain_def(CLT_STATIC), 0, 20, 400, 20);
    clt_body_def ghost = plain_def(CLT_DYNAMIC);
    ghost.mask = 0;
    clt_handle ball = add_ball(world, ghost, 0, 0, 10);
    add_ball(world, ghost, 0, -500, 10);
    clt_verdict verdict = {0};
    CHECK(clt_world_foresee(world, 1, NULL, 0) == 1);
    CHECK(clt_world_foresee(world, 1, &verdict, 1) == 1);
    CHECK(verdict.slot_a == 0 && verdict.slot_b == 1 && verdict.collides == 0);
    verdict.collides = 1;
    CHECK(clt_world_overrule(world, &verdict, 1) == CLT_OK);
    run(world, 30);
    CHECK_NEAR(state_of(world, ball).y, 0, 0.1);
    CHECK(clt_world_overrule(world, NULL, 0) == CLT_OK);
    run(world, 30);
    CHECK(state_of(world, ball).y > 100);
    clt_world_destroy(world);
}

static void one_bullet_does_not_pair_a_whole_pile(void) {
    enum { SIDE = 60 };
    clt_world *world = world_with(0, 0);
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++)
            add_ball(world, plain_def(CLT_DYNAMIC), 20 * column, 20 * row, 10);
    }
    int32_t at_rest = clt_world_foresee(world, 1, NULL, 0);
    CHECK(at_rest <= 4 * SIDE * SIDE);
    clt_body_set_velocity(world, add_ball(world, plain_def(CLT_DYNAMIC), -30, 600, 5), 100, 0, 0);
    CHECK(clt_world_foresee(world, 1, NULL, 0) < 3 * at_rest);
    clt_world_destroy(world);
}

static void bad_arguments_are_refused(void) {
    clt_world *world = world_with(0, 0);
    add_ball(world, plain_def(CLT_DYNAMIC), 0, 0, 10);
    CHECK(clt_world_foresee(NULL, 1, NULL, 0) == CLT_STALE_HANDLE);
    CHECK(clt_world_foresee(world, 1, NULL, 1) == CLT_STALE_HANDLE);
    CHECK(clt_world_foresee(world, NAN, NULL, 0) == CLT_NOT_FINITE);
    CHECK(clt_world_overrule(world, NULL, 1) == CLT_STALE_HANDLE);
    CHECK(clt_world_overrule(world, NULL, -1) == CLT_OUT_OF_RANGE);
    CHECK(clt_world_overrule(world, &(clt_verdict){0, 0, 0}, 1) == CLT_OUT_OF_RANGE);
    CHECK(clt_world_overrule(world, &(clt_verdict){0, 1, 0}, 1) == CLT_OUT_OF_RANGE);
    CHECK(clt_world_overrule(world, &(clt_verdict){NAN, 0, 0}, 1) == CLT_NOT_FINITE);
    clt_world_destroy(world);
}

int main(void) {
    a_verdict_holds_until_the_next_call();
    one_bullet_does_not_pair_a_whole_pile();
    bad_arguments_are_refused();
    return check_report();
}
