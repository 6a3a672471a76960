#include "sprites/sprites.h"

#include <math.h>

#include "base/memory.h"
#include "check.h"

#define CROWD 300

static clt_sprite box(double x, double y, double width, double height) {
    return (clt_sprite){.center = {x, y}, .half = {width / 2, height / 2}, .mass = 1, .restitution = 1};
}

static clt_sprite circle(double x, double y, double radius) {
    clt_sprite sprite = box(x, y, 2 * radius, 2 * radius);
    sprite.shape = CLT_SPRITE_CIRCLE;
    return sprite;
}

static clt_sprite wall(double x, double y, double width, double height) {
    clt_sprite sprite = box(x, y, width, height);
    sprite.shape = CLT_SPRITE_WALL;
    sprite.immovable = 1;
    return sprite;
}

/// The sprite after one update at this velocity.
static clt_sprite stepped(clt_sprite sprite, double x, double y) {
    const double velocity[2] = {x, y};
    for (int axis = 0; axis < 2; axis++) {
        sprite.velocity[axis] = sprite.step[axis] = sprite.travel[axis] = velocity[axis];
        sprite.center[axis] += velocity[axis];
    }
    sprite.started = 1;
    return sprite;
}

static double random_between(double low, double high) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (double)(state >> 11) / 9007199254740992.0;
}

static void test_pushes(void) {
    clt_sprite a = box(0, 0, 10, 10);
    clt_sprite b = box(10, 0, 10, 10);
    CHECK(clt_sprite_meet(&a, &b, CLT_SPRITE_OVERLAP) == CLT_SPRITE_HIT);
    CHECK(clt_sprite_meet(&a, &b, CLT_SPRITE_COLLIDE) == 0);

    b = box(7, 1, 10, 10);
    CHECK(clt_sprite_meet(&a, &b, CLT_SPRITE_DISPLACE) == (CLT_SPRITE_HIT | CLT_SPRITE_RIGHT | CLT_SPRITE_MOVED_B));
    CHECK(a.center[0] == 0 && b.center[0] == 10 && b.moved[0] == 3);

    a = circle(3, 4, 5);
    b = circle(0, 0, 5);
    CHECK(clt_sprite_escape(&a, &b) == 1 && a.moved[0] == 3 && a.moved[1] == 4);
    CHECK(clt_sprite_contains(&b, 2.9, 4) && !clt_sprite_contains(&b, 3, 4));
}

static void test_bounce_keeps_momentum_and_energy(void) {
    clt_sprite a = stepped(circle(-10, 3, 5), 2, 0);
    clt_sprite b = circle(0, 0, 5);
    a.mass = 3;
    CHECK(clt_sprite_meet(&a, &b, CLT_SPRITE_BOUNCE) > 0 && b.velocity[0] > 0);
    CHECK_NEAR(3 * a.velocity[0] + b.velocity[0], 6, 1e-12);
    CHECK_NEAR(3 * a.velocity[1] + b.velocity[1], 0, 1e-12);
    CHECK_NEAR(3 * pow(hypot(a.velocity[0], a.velocity[1]), 2) + pow(hypot(b.velocity[0], b.velocity[1]), 2), 12,
               1e-12);
    CHECK(clt_sprite_meet(&b, &a, CLT_SPRITE_BOUNCE) == 0);
}

static void test_nothing_crosses_a_wall(void) {
    int crossings = 0;
    for (int shot = 0; shot < 100000; shot++) {
        double half = random_between(0.1, 20);
        double x = random_between(-60, 0);
        double speed = pow(10, random_between(0, 3));
        double angle = random_between(-90, 90);
        clt_sprite a = shot % 2 ? circle(x, 0, half) : box(x, 0, 2 * half, 2 * half);
        clt_sprite b = wall(0, 0, 2, 4000);
        a = stepped(a, speed * clt_sprite_cos(angle), speed * clt_sprite_sin(angle));
        clt_sprite_meet(&a, &b, CLT_SPRITE_BOUNCE);
        crossings += a.center[0] + half > -1 + 1e-6;
    }
    CHECK(crossings == 0);
}

static void test_fence(void) {
    clt_sprite fence = wall(0, 0, 2, 400);
    clt_sprite slid = stepped(circle(-25, 0, 4), 40, 20);
    clt_sprite retraced = slid;
    CHECK(clt_sprite_fence(&slid, &fence, 0) == 1 && slid.center[0] == -5 && slid.center[1] == 20);
    CHECK(clt_sprite_fence(&slid, &fence, CLT_FENCE_TIGHT) == 0);
    CHECK(clt_sprite_fence(&retraced, &fence, CLT_FENCE_RETRACE) == 1 && retraced.center[1] == 10);

    clt_sprite sunk = stepped(circle(-25, 0, 4), 23, 0);
    CHECK(clt_sprite_fence(&sunk, &fence, 0) == 0);
    CHECK(clt_sprite_fence(&sunk, &fence, CLT_FENCE_TIGHT) == 1 && sunk.center[0] == -5);
}

static clt_sprite random_sprite(void) {
    double size = pow(10, random_between(0, random_between(0, 1) < 0.95 ? 1.5 : 4));
    double x = random_between(-300, 300);
    double y = random_between(0, 1) < 0.02 ? 1e200 : random_between(-300, 300);
    clt_sprite sprite = random_between(0, 1) < 0.5 ? circle(x, y, size) : box(x, y, size, random_between(1, 30));
    double speed = random_between(0, 1) < 0.9 ? 3 : 500;
    return stepped(sprite, random_between(-speed, speed), random_between(-speed, speed));
}

static int32_t scan(const clt_sprite *sprites, int32_t own, int32_t first, int32_t action) {
    for (int32_t slot = first; slot < CROWD; slot++) {
        clt_sprite a = sprites[own];
        clt_sprite b = sprites[slot];
        if (slot != own && clt_sprite_meet(&a, &b, action) > 0) return slot;
    }
    return CROWD;
}

static void test_grid_equals_a_scan_while_sprites_move(void) {
    static clt_sprite sprites[CROWD];
    clt_sprite_grid *grid = clt_sprite_grid_create();
    int wrong = 0;
    int hits = 0;
    for (int32_t action = CLT_SPRITE_OVERLAP; action <= CLT_SPRITE_BOUNCE; action++) {
        clt_sprite_grid_clear(grid);
        for (int32_t slot = 0; slot < CROWD; slot++) {
            sprites[slot] = random_sprite();
            wrong += clt_sprite_grid_put(grid, slot, &sprites[slot]) != CLT_OK;
        }
        for (int32_t own = 0; own < CROWD; own++) {
            for (int32_t first = 0; first < CROWD; first++, hits++) {
                int32_t expected = scan(sprites, own, first, action);
                wrong += clt_sprite_grid_next(grid, own % 2 ? &sprites[own] : NULL, own, first, action) != expected;
                first = expected;
                int32_t moved = (int32_t)random_between(0, CROWD);
                sprites[moved] = random_sprite();
                clt_sprite_grid_put(grid, moved, &sprites[moved]);
            }
        }
    }
    CHECK(wrong == 0 && hits > 8 * CROWD);
    clt_sprite_grid_destroy(grid);
}

static void test_bad_arguments(void) {
    clt_sprite good = box(0, 0, 10, 10);
    clt_sprite bad = box(NAN, 0, 10, 10);
    CHECK(clt_sprite_meet(&good, &bad, CLT_SPRITE_COLLIDE) == CLT_NOT_FINITE && good.center[0] == 0);
    CHECK(clt_sprite_meet(&good, &good, 9) == CLT_OUT_OF_RANGE);
    CHECK(clt_sprite_escape(&good, NULL) == CLT_NOT_FINITE);
    CHECK(clt_sprite_fence(&bad, &good, 0) == CLT_NOT_FINITE);

    clt_sprite_grid *grid = clt_sprite_grid_create();
    CHECK(clt_sprite_grid_put(NULL, 0, &good) == CLT_STALE_HANDLE);
    CHECK(clt_sprite_grid_put(grid, 1, &good) == CLT_OUT_OF_RANGE);
    CHECK(clt_sprite_grid_put(grid, 0, &bad) == CLT_NOT_FINITE);
    CHECK(clt_sprite_grid_next(grid, NULL, 0, 0, CLT_SPRITE_OVERLAP) == CLT_OUT_OF_RANGE);
    for (long budget = 0; budget < 4; budget++) {
        clt_allocation_budget = budget;
        CHECK(clt_sprite_grid_put(grid, 0, &good) == CLT_OUT_OF_MEMORY);
    }
    clt_allocation_budget = -1;
    CHECK(clt_sprite_grid_put(grid, 0, NULL) == CLT_OK && clt_sprite_grid_put(grid, 1, &good) == CLT_OK);
    CHECK(clt_sprite_grid_next(grid, &good, -1, 0, CLT_SPRITE_OVERLAP) == 1);
    clt_sprite_grid_destroy(grid);
}

static void test_degrees(void) {
    CHECK(clt_sprite_cos(90) == 0 && clt_sprite_sin(270) == -1 && clt_sprite_cos(-180) == -1);
    CHECK(clt_sprite_heading(-1, -0.0) == 180 && clt_sprite_heading(0, 0) == 0 && clt_sprite_heading(1, 1) == 45);
    double worst = 0;
    for (int degrees = -179; degrees <= 180; degrees++) {
        worst = fmax(worst, fabs(clt_sprite_sin(degrees) - sin(degrees * acos(-1) / 180)));
        worst = fmax(worst, fabs(clt_sprite_heading(clt_sprite_cos(degrees), clt_sprite_sin(degrees)) - degrees));
    }
    CHECK(worst < 1e-12);
}

int main(void) {
    test_pushes();
    test_bounce_keeps_momentum_and_energy();
    test_nothing_crosses_a_wall();
    test_fence();
    test_grid_equals_a_scan_while_sprites_move();
    test_bad_arguments();
    test_degrees();
    return check_report();
}
