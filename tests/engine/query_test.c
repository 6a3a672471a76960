#include <math.h>

#include "check.h"
#include "clatter.h"

static const double BOX[] = {0, 0, 40, 0, 40, 40, 0, 40};
static const double SEGMENT[] = {0, 0, 100, 0};
static double out[7];

static bool out_starts(double distance, double normal_x, double normal_y, double x, double y) {
    const double expected[] = {distance, normal_x, normal_y, x, y};
    bool holds = true;
    for (int i = 0; i < 5; i++) holds &= CHECK_NEAR(out[i], expected[i], 1e-12);
    return holds;
}

static void test_distance(void) {
    const double off_corner[] = {43, 44};
    CHECK(clt_query_distance(BOX, 4, 0, off_corner, 1, 2, out) == CLT_OK && out_starts(3, 0.6, 0.8, 40, 40));
    CHECK_NEAR(out[5], 41.8, 1e-12);
    const double sunk[] = {35, 20, 60, 0, 60, 40};
    CHECK(clt_query_distance(BOX, 4, 0, sunk, 3, 0, out) == CLT_OK && out_starts(-5, 1, 0, 40, 20));
    const double in_line[] = {130, 0, 150, 0};
    CHECK(clt_query_distance(SEGMENT, 2, 5, in_line, 2, 5, out) == CLT_OK && out_starts(20, 1, 0, 105, 0));
    const double across[] = {50, -30, 50, 10};
    CHECK(clt_query_distance(SEGMENT, 2, 0, across, 2, 0, out) == CLT_OK && out_starts(-10, 0, -1, 50, 0));
    const double below[] = {30, 7};
    CHECK(clt_query_distance(SEGMENT, 2, 0, below, 1, 0, out) == CLT_OK && out_starts(7, 0, 1, 30, 0));
    CHECK(clt_query_distance(below, 1, 3, below, 1, 4, out) == CLT_OK && out_starts(-7, 0, -1, 30, 4));
}

static void test_raycast(void) {
    CHECK(clt_query_raycast(BOX, 4, 0, -10, 5, 100, 5, out) == CLT_QUERY_HIT && out_starts(10, -1, 0, 0, 5));
    CHECK(clt_query_raycast(BOX, 4, 0, -10, 5, -1, 5, out) == CLT_QUERY_MISS);
    CHECK(clt_query_raycast(BOX, 4, 0, -10, 5, -100, 5, out) == CLT_QUERY_MISS);
    CHECK(clt_query_raycast(BOX, 4, 0, 10, 5, 100, 5, out) == CLT_QUERY_INSIDE);
    CHECK(clt_query_raycast(BOX, 4, 0, -10, -10, 50, 50, out) == CLT_QUERY_HIT && out[3] == 0 && out[4] == 0);
    CHECK(clt_query_raycast(BOX, 1, 5, -10, 3, 10, 3, out) == CLT_QUERY_HIT && out_starts(6, -0.8, 0.6, -4, 3));
    CHECK(clt_query_raycast(SEGMENT, 2, 0, 20, 9, 20, -9, out) == CLT_QUERY_HIT && out_starts(9, 0, 1, 20, 0));
    CHECK(clt_query_raycast(SEGMENT, 2, 5, 120, 0, 0, 0, out) == CLT_QUERY_HIT && out_starts(15, 1, 0, 105, 0));
}

static void test_sweep(void) {
    const double ball[] = {-20, -3};
    CHECK(clt_query_sweep(BOX, 4, 0, ball, 1, 5, 1000, 0, out) == CLT_QUERY_HIT && out_starts(16, -0.8, -0.6, 0, 0));
    const double wedge[] = {10, -50, 30, -50, 20, -30};
    CHECK(clt_query_sweep(BOX, 4, 0, wedge, 3, 0, 0, 30, out) == CLT_QUERY_HIT && out_starts(30, 0, -1, 20, 0));
    CHECK(clt_query_sweep(BOX, 4, 0, wedge, 3, 0, 0, 0, out) == CLT_QUERY_MISS);
}

static void test_corners(void) {
    const double other[] = {35, 10, 75, 10, 75, 50, 35, 50};
    CHECK(clt_query_corners(BOX, 4, other, 4, 1, 0, out) == 2);
    CHECK(out[0] == 35 && out[1] == 10 && out[2] == 0 && out[3] == 40 && out[4] == 40 && out[5] == -3);
}

static void test_bad_input(void) {
    CHECK(clt_query_raycast(BOX, 4, 0, NAN, 0, 1, 1, out) == CLT_NOT_FINITE);
    CHECK(clt_query_sweep(BOX, 4, 0, BOX, 4, 0, INFINITY, 0, out) == CLT_NOT_FINITE);
    CHECK(clt_query_distance(BOX, 0, 0, BOX, 4, 0, out) == CLT_BAD_SHAPE);
    CHECK(clt_query_distance(BOX, 4, -1, BOX, 4, 0, out) == CLT_OUT_OF_RANGE);
    CHECK(clt_query_corners(BOX, 4, BOX, 4, 1, 0, NULL) == CLT_OUT_OF_RANGE);
}

int main(void) {
    test_distance();
    test_raycast();
    test_sweep();
    test_corners();
    test_bad_input();
    return check_report();
}
