#include "base/memory.h"
#include "base/trig.h"
#include "check.h"
#include "outline_checks.h"

#define CAPACITY 40000

static const double CUP[] = {0, 0, 20, 0, 20, 100, 120, 100, 120, 0, 140, 0, 140, 120, 0, 120};
static double rows[3 * CAPACITY];
static clt_xy ring[CLT_MAX_OUTLINE_POINTS + 1];

static double random_unit(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (double)(state >> 11U) * 0x1p-53;
}

static parts_summary decompose(const double *xy, int32_t count) {
    int32_t size = clt_outline_decompose(xy, count, 0.0, 0.0, rows, CAPACITY);
    CHECK(size >= 0 && size <= CAPACITY && parts_fill_outline((const clt_xy *)xy, count, rows, size, 40));
    return summarise_parts(rows, size, (clt_xy){0.0, 0.0});
}

static void test_measure(void) {
    const double far_box[] = {1e7, 1e7, 1e7 + 30, 1e7, 1e7 + 30, 1e7 + 20, 1e7, 1e7 + 20};
    double out[4];
    CHECK(clt_outline_measure(far_box, 4, out) == CLT_OK);
    CHECK(out[0] == 600.0 && out[1] == 1e7 + 15 && out[2] == 1e7 + 10);
    CHECK_NEAR(out[3], (30.0 * 30.0 + 20.0 * 20.0) / 12.0, 1e-12);

    const double backwards[] = {0, 0, 0, 3, 3, 0};
    CHECK(clt_outline_measure(backwards, 3, out) == CLT_OK && out[0] == -4.5 && out[1] == 1.0 && out[3] == 1.0);
    const double line[] = {0, 0, 0.1, 0.3, 0.5, 1.5};
    CHECK(clt_outline_measure(line, 3, out) == CLT_OK && out[0] == 0.0);
    CHECK_NEAR(out[2], 0.6, 1e-15);
}

static void test_hull(void) {
    int32_t hull[8];
    CHECK(clt_outline_hull(CUP, 8, hull) == 4 && hull[0] == 0 && hull[1] == 5 && hull[2] == 6 && hull[3] == 7);
    const double line[] = {1, 1, 0, 0, 2, 2, 0, 0};
    CHECK(clt_outline_hull(line, 4, hull) == 2 && hull[0] == 1 && hull[1] == 2);
    const double spot[] = {5, 5, 5, 5};
    CHECK(clt_outline_hull(spot, 2, hull) == 1 && hull[0] == 0);
}

static void test_chamfer(void) {
    const double box[] = {0, 0, 100, 0, 100, 60, 0, 60};
    const double radii[] = {10, 0};
    CHECK(clt_outline_chamfer(box, 4, radii, 2, 3.0, 2.0, 14.0, NULL, 0) == 7);
    CHECK(clt_outline_chamfer(box, 4, radii, 2, 3.0, 2.0, 14.0, rows, 7) == 7);
    for (int i = 0; i < 4; i++) CHECK_NEAR(hypot(rows[2 * i] - 10.0, rows[2 * i + 1] - 10.0), 10.0, 1e-12);
    CHECK(rows[8] == 100.0 && rows[9] == 0.0);
}

static void test_known_outlines(void) {
    parts_summary cup = decompose(CUP, 8);
    CHECK(cup.parts == 3 && cup.area == 6800.0);
    const double tee[] = {0, 0, 90, 0, 90, 20, 55, 20, 55, 80, 35, 80, 35, 20, 0, 20};
    CHECK(decompose(tee, 8).parts == 2);
    const double bow_tie[] = {0, 0, 10, 10, 10, 0, 0, 10};
    parts_summary bow = decompose(bow_tie, 4);
    CHECK(bow.parts == 2 && bow.area == 50.0);
    const double frame[] = {0, 0, 30, 0, 30, 30, 0, 30, 0, 0, 10, 10, 10, 20, 20, 20, 20, 10, 10, 10};
    CHECK(decompose(frame, 10).area == 800.0);
    const double there_and_back[] = {0, 0, 10, 0, 10, 10, 10, 0};
    CHECK(decompose(there_and_back, 4).parts == 0);
}

static void test_terrain_falls_into_slabs(void) {
    for (int i = 0; i < 200; i++) ring[i] = (clt_xy){10.0 * i, 30.0 * sin(0.2 * i)};
    ring[200] = (clt_xy){1990.0, 200.0};
    ring[201] = (clt_xy){0.0, 200.0};
    int32_t size = clt_outline_decompose(&ring[0].x, 202, 0.0, 0.0, rows, CAPACITY);
    double widest = 0.0;
    for (int i = 1; i < size; i++) {
        if (rows[3 * i - 1] == CLT_EDGE_IS_INTERNAL) widest = fmax(widest, fabs(rows[3 * i] - rows[3 * i - 3]));
    }
    CHECK(size > 0 && widest < 100.0);
}

// Points on a coarse, turned and slightly shaken grid make lines that touch, overlap and all but coincide.
static void test_scribbles(void) {
    for (int round = 0; round < 1500; round++) {
        int count = 3 + round % 30;
        double shake = round % 4 < 2 ? 0.0 : 3e-7 * (round % 50);
        clt_direction by = clt_direction_of(round % 4 ? random_unit() : 0.0);
        for (int i = 0; i < count; i++) {
            double x = floor(random_unit() * (3 + round % 7)) + shake * random_unit();
            double y = floor(random_unit() * (3 + round % 7)) + shake * random_unit();
            ring[i] = (clt_xy){x * by.cos - y * by.sin, x * by.sin + y * by.cos};
        }
        decompose(&ring[0].x, count);
    }
}

// Found by the fuzzer: edges that all but coincide, and used to cross until the mesh gave up.
static void test_edges_that_chase_each_other(void) {
    // Whole x and y, and a shake for each in the two halves of the third.
    static const uint8_t bytes[] = {
        36,  0,   49,  251, 234, 1,   255, 255, 255, 0,   0,   3,   0,   0,   224, 224, 224, 224, 61,  2,   145,
        145, 1,   145, 0,   0,   137, 3,   3,   0,   251, 0,   25,  36,  0,   61,  2,   145, 145, 1,   145, 0,
        0,   137, 3,   3,   0,   251, 0,   25,  36,  0,   145, 0,   1,   255, 255, 234, 1,   255, 255, 255, 0,
        0,   3,   0,   0,   224, 224, 224, 224, 61,  2,   145, 145, 1,   145, 0,   0,   137, 3,   3,   0,   251,
        0,   25,  36,  1,   255, 0,   36,  1,   255, 32,  36,  1,   49,  251, 234, 1,   255, 255, 255, 0,   0,
        3,   0,   0,   224, 224, 224, 224, 61,  2,   145, 111, 254, 111, 2,   0,   137, 3,   3,   0,   251, 0,
        25,  36,  1,   255, 0,   36,  1,   255, 32,  36,  1,   255, 0,   36,  1,   183, 183, 183};
    for (size_t i = 0; i < sizeof bytes / 3; i++) {
        double x = bytes[3 * i] + 3e-7 * (bytes[3 * i + 2] & 15);
        double y = bytes[3 * i + 1] + 3e-7 * (bytes[3 * i + 2] >> 4);
        ring[i] = (clt_xy){0.8 * x - 0.6 * y, 0.6 * x + 0.8 * y};
    }
    decompose(&ring->x, sizeof bytes / 3);
}

// Found by the fuzzer: crossings that fall on a corner, but for rounding.
static void test_crossings_on_a_corner(void) {
    static const uint8_t xy[] = {4, 0, 49, 0,   0,   49,  32,  32,  0,   0,   255, 255,
                                 0, 0, 0,  255, 255, 255, 255, 201, 255, 255, 0,   14};
    for (size_t i = 0; i < sizeof xy / 2; i++)
        ring[i] = (clt_xy){0.8 * xy[2 * i] - 0.6 * xy[2 * i + 1], 0.6 * xy[2 * i] + 0.8 * xy[2 * i + 1]};
    decompose(&ring->x, sizeof xy / 2);
}

static void test_longest_outline(void) {
    for (int i = 0; i < CLT_MAX_OUTLINE_POINTS; i++) {
        clt_direction by = clt_direction_of(2.0 * CLT_PI * i / CLT_MAX_OUTLINE_POINTS);
        ring[i] = clt_xy_along((clt_xy){0.0, 0.0}, i % 2 ? 400.0 : 1000.0, (clt_xy){by.cos, by.sin});
    }
    CHECK(decompose(&ring[0].x, CLT_MAX_OUTLINE_POINTS).parts <= CLT_MAX_OUTLINE_POINTS / 2 + 1);
    CHECK(clt_outline_decompose(&ring[0].x, CLT_MAX_OUTLINE_POINTS + 1, 0.0, 0.0, rows, CAPACITY) == CLT_OVER_LIMIT);
}

static void test_bad_input(void) {
    const double bad[] = {0, 0, NAN, 0, 1, 1};
    int32_t hull[8];
    CHECK(clt_outline_measure(bad, 3, rows) == CLT_NOT_FINITE);
    CHECK(clt_outline_hull(bad, 3, hull) == CLT_NOT_FINITE);
    CHECK(clt_outline_hull(CUP, -1, hull) == CLT_BAD_SHAPE);
    CHECK(clt_outline_decompose(bad, 3, 0.0, 0.0, rows, 9) == CLT_NOT_FINITE);
    CHECK(clt_outline_decompose(CUP, 8, -1.0, 0.0, rows, 9) == CLT_OUT_OF_RANGE);
    CHECK(clt_outline_chamfer(CUP, 8, bad + 2, 1, -1.0, 2.0, 14.0, rows, 9) == CLT_OUT_OF_RANGE);
}

static void test_out_of_memory(void) {
    int32_t result = CLT_OUT_OF_MEMORY;
    for (long budget = 0; result == CLT_OUT_OF_MEMORY; budget++) {
        clt_allocation_budget = budget;
        result = clt_outline_decompose(&ring[0].x, 100, 0.0, 0.0, rows, CAPACITY);
    }
    clt_allocation_budget = -1;
    CHECK(result > 0 && parts_fill_outline(ring, 100, rows, result, 40));
}

int main(void) {
    test_measure();
    test_hull();
    test_chamfer();
    test_known_outlines();
    test_terrain_falls_into_slabs();
    test_scribbles();
    test_edges_that_chase_each_other();
    test_crossings_on_a_corner();
    test_longest_outline();
    test_bad_input();
    test_out_of_memory();
    return check_report();
}
