// The records that hosts fill: released layouts, defaults, and size tags.
#include <stddef.h>

#include "bodies.h"
#include "check.h"

// Released hosts fill these by position.
_Static_assert(sizeof(clt_settings) == 7 * sizeof(double), "Released");
_Static_assert(sizeof(clt_body_def) == 19 * sizeof(double), "Released");
_Static_assert(sizeof(clt_joint_def) == 22 * sizeof(double), "Released");
_Static_assert(sizeof(clt_body_state) == 12 * sizeof(double), "Released");
_Static_assert(sizeof(clt_pair) == 32 * sizeof(double), "Released");

// An options record starts with the fixed record's fields, so no OPTION comes before a FIELD.
#define ENDS_ALIKE(fixed, options, last) (offsetof(options, last) == sizeof(fixed))
_Static_assert(ENDS_ALIKE(clt_settings, clt_world_options, bounce_speed), "Fields first");
_Static_assert(ENDS_ALIKE(clt_body_def, clt_body_options, mask), "Fields first");
_Static_assert(ENDS_ALIKE(clt_joint_def, clt_joint_options, damping_ratio), "Fields first");

static double speed_after_a_step(const clt_body_options *options) {
    clt_world *world = world_with(0, 0);
    clt_handle body = clt_body_create_with(world, options, 0, 0, 0);
    clt_body_set_velocity(world, body, 1, 0, 0);
    run(world, 1);
    double speed = state_of(world, body).vx;
    clt_world_destroy(world);
    return speed;
}

static void fields_beyond_the_size_take_their_defaults(void) {
    clt_body_options options = clt_body_options_default();
    CHECK_NEAR(speed_after_a_step(&options), 0.99, 1e-6);
    options.drag = 0.5;
    CHECK_NEAR(speed_after_a_step(&options), 0.5, 1e-6);
    options.size = offsetof(clt_body_options, drag);
    options.mask = NAN;
    CHECK_NEAR(speed_after_a_step(&options), 0.99, 1e-6);
}

static void wrong_sizes_are_refused(void) {
    clt_world *world = clt_world_create();
    clt_world_options options = clt_world_options_default();
    CHECK(clt_world_configure_with(world, &options) == CLT_OK);
    const double sizes[] = {0, -8, 12, 16.5, sizeof options + sizeof(double), 1e300};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        options.size = sizes[i];
        CHECK(clt_world_configure_with(world, &options) == CLT_OUT_OF_RANGE);
    }
    options.size = NAN;
    CHECK(clt_world_configure_with(world, &options) == CLT_NOT_FINITE);
    CHECK(clt_world_configure_with(world, NULL) == CLT_STALE_HANDLE);
    clt_world_destroy(world);
}

static void a_default_joint_is_a_pin_and_an_unknown_kind_is_refused(void) {
    clt_world *world = clt_world_create();
    clt_joint_options options = clt_joint_options_default();
    options.body_b = add_ball(world, plain_def(CLT_DYNAMIC), 0, 0, 5);
    clt_handle pin = clt_joint_create_with(world, &options);
    run(world, 30);
    CHECK_NEAR(state_of(world, (clt_handle)options.body_b).y, 0, 0.05);
    options.kind = 200;
    CHECK(clt_joint_configure_with(world, pin, &options) == CLT_OUT_OF_RANGE);
    clt_world_destroy(world);
}

int main(void) {
    fields_beyond_the_size_take_their_defaults();
    wrong_sizes_are_refused();
    a_default_joint_is_a_pin_and_an_unknown_kind_is_refused();
    return check_report();
}
