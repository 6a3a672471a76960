// The ink that a shape leaves must equal its area, and no list of shapes may write outside the strip.
#include <string.h>

#include "check.h"
#include "clatter.h"

enum { WIDTH = 100, ROWS = 60, STRIDE = WIDTH + 2 * CLT_PAINT_MARGIN };
static const uint32_t RED = 0xff0000ff;

static uint32_t pixels[STRIDE * (ROWS + 2 * CLT_PAINT_MARGIN)];
static uint32_t list[256];
static int32_t length;

static void add(uint32_t colour, float top, float bottom, int32_t count, const float *xy) {
    const clt_paint_shape shape = {top, bottom, colour, count};
    memcpy(list + length, &shape, sizeof shape);
    memcpy(list + length + 4, xy, sizeof(float[2]) * count);
    length += 4 + 2 * count;
}

static int32_t paint(double line_width, int32_t top) {
    const int32_t result = clt_paint_strip(list, length, line_width, top, WIDTH, ROWS, pixels);
    length = 0;
    return result;
}

static uint32_t pixel(int x, int y) { return pixels[(y + CLT_PAINT_MARGIN) * STRIDE + x + CLT_PAINT_MARGIN]; }

static double ink(void) {
    double sum = 0;
    for (int i = 0; i < WIDTH * ROWS; i++) sum += (pixel(i % WIDTH, i / WIDTH) >> 24) / 255.0;
    return sum;
}

static void test_areas(void) {
    add(RED, 10.3f, 30.3f, 1, (float[]){50.7f, 20.3f});
    CHECK(paint(0, 0) == 1);
    CHECK_NEAR(ink(), 314.16, 1);

    const float arrowhead[] = {10.5f, 10.25f, 50.5f, 30.25f, 10.5f, 50.25f, 20.5f, 30.25f};
    add(RED, 10.25f, 50.25f, 4, arrowhead);
    paint(0, 0);
    CHECK_NEAR(ink(), 600, 0.5);
    CHECK(pixel(30, 30) == RED && pixel(15, 30) >> 24 == 0);

    // Half of this square is left of the picture, and half of the rest is in the strip above.
    add(RED, 50, 70, 4, (float[]){-10, 50, 10, 50, 10, 70, -10, 70});
    paint(0, 60);
    CHECK_NEAR(ink(), 100, 0.01);

    for (int width = 1; width <= 3; width++) {
        add(RED, 20.3f, 20.3f, 2, (float[]){10, 20.3f, 70, 20.3f});
        paint(width, 0);
        CHECK_NEAR(ink(), 60 * width, 2 * width);
        add(RED, 10, 30, 1, (float[]){50.2f, 20});
        paint(width, 0);
        CHECK_NEAR(ink(), 62.8 * width, 7);
    }
}

static bool is_inside(const float *xy, int count, double x, double y) {
    bool inside = false;
    for (const float *a = xy + 2 * count - 2, *b = xy; b < xy + 2 * count; a = b, b += 2) {
        if ((a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1])) inside = !inside;
    }
    return inside;
}

static void test_each_pixel_of_a_triangle(void) {
    enum { SAMPLES = 16, SIDE = 24 };
    uint32_t seed = 2;
    double worst = 0;
    for (int round = 0; round < 60; round++) {
        float xy[6];
        for (int i = 0; i < 6; i++) {
            seed = seed * 1664525 + 1013904223;
            // Whole numbers give level and upright edges, and corners on the borders of pixels.
            xy[i] = round % 2 ? (float)(seed >> 29) * 3 : (float)(seed >> 8) * 0x1p-24f * SIDE;
        }
        // The same triangle further right goes first, and must leave nothing behind for the second.
        add(RED, 0, SIDE, 3, (float[]){xy[0] + 50, xy[1], xy[2] + 50, xy[3], xy[4] + 50, xy[5]});
        add(RED, 0, SIDE, 3, xy);
        paint(0, 0);
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                int hits = 0;
                for (int u = 0; u < SAMPLES; u++) {
                    for (int v = 0; v < SAMPLES; v++)
                        hits += is_inside(xy, 3, x + (u + 0.5) / SAMPLES, y + (v + 0.5) / SAMPLES);
                }
                const double error = __builtin_fabs((pixel(x, y) >> 24) / 255.0 - (double)hits / (SAMPLES * SAMPLES));
                if (error > worst) worst = error;
            }
        }
    }
    CHECK_NEAR(worst, 0, 1.0 / SAMPLES);
}

static void test_white_stays_white_at_every_alpha(void) {
    int32_t stained = 0;
    for (uint32_t alpha = 1; alpha < 256; alpha++) {
        add(alpha << 24 | 0xffffff, 10, 30, 1, (float[]){20, 20});
        paint(0, 0);
        stained += (pixel(20, 20) & 0xffffff) != 0xffffff || pixel(20, 20) >> 24 != alpha;
    }
    CHECK(stained == 0);
}

static void test_later_shapes_are_on_top(void) {
    add(RED, 10, 30, 1, (float[]){20, 20});
    add(0x80ff0000, 10, 30, 1, (float[]){30, 20});
    paint(0, 0);
    CHECK(pixel(15, 20) == RED && pixel(25, 20) == 0xff80007f && pixel(35, 20) == 0x80ff0000);
}

static void test_bad_shapes(void) {
    add(RED, 0, 50, 3, (float[]){0, 0, 90, 0, 0, 50});
    add(RED, 0, 50, 3, (float[]){0, 0, __builtin_nanf(""), 0, 0, 50});
    add(RED, 0, __builtin_inff(), 1, (float[]){0, 0});
    add(RED, 0, 50, 2, (float[]){1e20f, 0, 1e20f, 50});
    CHECK(paint(0, 0) == 0);
    add(RED, 0, 9, 1, (float[]){5, 5});
    length--;
    CHECK(paint(0, 0) == CLT_OUT_OF_RANGE);
}

static void test_every_place_is_safe(void) {
    uint32_t seed = 1;
    int32_t painted = 0;
    for (int round = 0; round < 3000; round++) {
        float xy[12];
        for (int i = 0; i < 12; i++) {
            seed = seed * 1664525 + 1013904223;
            xy[i] = i < 2 ? (float)(seed >> 22) / 4 - 90 : xy[i % 2] + (float)(seed >> 24) / 3.5f;
        }
        add(RED, 0, xy[3] - xy[1], 1 + round % 6, xy);
        painted += paint(round % 5, 0);
    }
    CHECK(painted > 1000);
}

int main(void) {
    test_areas();
    test_each_pixel_of_a_triangle();
    test_white_stays_white_at_every_alpha();
    test_later_shapes_are_on_top();
    test_bad_shapes();
    test_every_place_is_safe();
    return check_report();
}
