// Short ways to fill a world, for the C tests.
#pragma once
#include <math.h>

#include "clatter.h"

#define GRAVITY (1000.0 / 3600)

/// Of mass 1, with no drag.
static inline clt_body_def plain_def(clt_body_type type) {
    return (clt_body_def){.type = type,
                          .inverse_mass = 1,
                          .inverse_inertia = 1e-3,
                          .friction = 0.1,
                          .time_scale = 1,
                          .gravity_scale = 1,
                          .max_speed = INFINITY,
                          .sleep_ticks = 60,
                          .category = 1,
                          .mask = -1};
}

static inline clt_handle add_ball(clt_world *world, clt_body_def def, double x, double y, double radius) {
    clt_handle body = clt_body_create(world, &def, x, y, 0);
    clt_body_set_parts(world, body, (const double[]){1, radius, 0, 0, 0}, 5);
    return body;
}

static inline clt_handle add_box(clt_world *world, clt_body_def def, double x, double y, double width, double height) {
    clt_handle body = clt_body_create(world, &def, x, y, 0);
    double w = width / 2;
    double h = height / 2;
    clt_body_set_parts(world, body, (const double[]){4, 0, 0, -w, -h, w, -h, w, h, -w, h}, 11);
    return body;
}

static inline clt_body_state state_of(clt_world *world, clt_handle body) {
    clt_body_state state = {.x = NAN, .y = NAN};
    clt_body_read(world, body, &state);
    return state;
}

static inline void run(clt_world *world, int steps) {
    for (int i = 0; i < steps; i++) clt_world_step(world, 1);
}

static inline clt_world *world_with(double gravity, double sleeping) {
    clt_world *world = clt_world_create();
    clt_world_configure(world, &(clt_settings){0, gravity, sleeping, 0, 4, 2, 2});
    return world;
}
