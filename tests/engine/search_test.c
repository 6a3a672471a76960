// Drafts, skips and lists of parts, as a host with no shim uses them.
#include <math.h>

#include "base/memory.h"
#include "check.h"
#include "clatter.h"

static const double SQUARE[] = {4, 0, 0, -10, -10, 10, -10, 10, 10, -10, 10};

static clt_handle add_square(clt_world *world, clt_body_type type, double x) {
    clt_body_options options = clt_body_options_default();
    options.type = type;
    clt_handle body = clt_body_create_with(world, &options, x, 0, 0);
    clt_body_set_parts(world, body, SQUARE, 11);
    return body;
}

static double first_body(clt_world *world) {
    return clt_world_raycast(world, 0, 0, 500, 0, NULL) == 1 ? clt_world_hits(world)->body : 0;
}

static void skips_last_for_one_query_and_drafts_for_one_step(void) {
    clt_world *world = clt_world_create();
    clt_handle near = add_square(world, CLT_STATIC, 100);
    clt_handle far = add_square(world, CLT_STATIC, 200);
    CHECK(clt_body_skip(world, near) == CLT_OK && first_body(world) == far);
    CHECK(first_body(world) == near);
    CHECK(clt_body_hide(world, near) == CLT_OK && first_body(world) == far);
    clt_handle stand_in = add_square(clt_world_draft(world), CLT_STATIC, 150);
    CHECK(first_body(world) == -stand_in);
    CHECK(clt_body_sweep(world, -stand_in, 100, 0, NULL) == 1 && clt_world_hits(world)->distance == 30);
    clt_world_step(world, 1);
    CHECK(!clt_world_has_draft(world) && first_body(world) == near);
    clt_world_destroy(world);
}

static void bad_arguments_get_a_status(void) {
    clt_world *world = clt_world_create();
    clt_handle wall = add_square(world, CLT_STATIC, 100);
    clt_handle hero = add_square(world, CLT_KINEMATIC, 0);
    clt_move_options options = clt_move_options_default();
    clt_move_result result;
    CHECK(clt_world_raycast(NULL, 0, 0, 1, 1, NULL) == CLT_STALE_HANDLE);
    CHECK(clt_world_raycast(world, 0, NAN, 1, 1, NULL) == CLT_NOT_FINITE);
    CHECK(clt_world_survey(world, 0, 0, 1, 1, -1, 0) == CLT_OUT_OF_RANGE);
    CHECK(clt_body_sweep(world, INT32_MIN, 1, 1, NULL) == CLT_STALE_HANDLE);
    CHECK(clt_character_move(world, wall, 1, 1, &options, &result) == CLT_OUT_OF_RANGE);
    CHECK(clt_character_move(world, hero, INFINITY, 1, &options, &result) == CLT_NOT_FINITE);
    CHECK(clt_character_move(world, hero, 1, 1, NULL, &result) == CLT_STALE_HANDLE);
    CHECK(clt_character_move(world, hero, 500, 0, &options, &result) == 1 && result.x == 80);
    clt_world_destroy(world);

    double gap[7];
    CHECK(clt_parts_distance(SQUARE, 10, SQUARE, 11, gap) == CLT_BAD_SHAPE);
    CHECK(clt_parts_slice(SQUARE, 11, 0, -50, NAN, 50, NULL, 0) == CLT_NOT_FINITE);
}

static void a_cut_says_how_much_room_it_needs_and_survives_a_lack_of_memory(void) {
    clt_slice_vertex vertices[3];
    int32_t count = CLT_OUT_OF_MEMORY;
    int budget = 0;
    for (; count == CLT_OUT_OF_MEMORY; budget++) {
        clt_allocation_budget = budget;
        count = clt_parts_slice(SQUARE, 11, 2, -50, 2, 50, vertices, 3);
    }
    clt_allocation_budget = -1;
    CHECK(budget > 1 && count == 8 && vertices[2].fragment == 0 && !vertices[2].is_whole);
}

int main(void) {
    skips_last_for_one_query_and_drafts_for_one_step();
    bad_arguments_get_a_status();
    a_cut_says_how_much_room_it_needs_and_survives_a_lack_of_memory();
    return check_report();
}
