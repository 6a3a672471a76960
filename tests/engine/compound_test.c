// The mass of a body that is made of parts.
#include "check.h"
#include "clatter.h"

static void two_squares_make_a_rectangle(void) {
    const clt_mass_data squares[] = {{3, 7, 36, 2, 2 * 72.0 / 12}, {9, 7, 36, 2, 2 * 72.0 / 12}};
    clt_mass_data whole;
    CHECK(clt_compound_measure(squares, 2, 6, 7, 1, &whole) == CLT_OK);
    CHECK(whole.x == 6 && whole.y == 7 && whole.area == 72 && whole.mass == 4);
    CHECK_NEAR(whole.inertia, 4 * (12.0 * 12 + 6 * 6) / 12, 1e-12);
}

static void an_infinite_mass_weighs_one(void) {
    const clt_mass_data parts[] = {{0, 0, 1, CLT_UNLIMITED, CLT_UNLIMITED}, {8, 0, 1, 3, 1}};
    clt_mass_data whole;
    CHECK(clt_compound_measure(parts, 2, 0, 0, 4, &whole) == CLT_OK);
    CHECK(whole.x == 6 && whole.mass == 4 && whole.inertia == CLT_UNLIMITED);
}

static void no_parts_are_refused(void) {
    clt_mass_data data = {0};
    CHECK(clt_compound_measure(&data, 0, 0, 0, 1, &data) == CLT_OUT_OF_RANGE);
    CHECK(clt_compound_measure(NULL, 1, 0, 0, 1, &data) == CLT_OUT_OF_RANGE);
    CHECK(clt_compound_measure(&data, 1, 0, 0, 1, NULL) == CLT_OUT_OF_RANGE);
}

int main(void) {
    two_squares_make_a_rectangle();
    an_infinite_mass_weighs_one();
    no_parts_are_refused();
    return check_report();
}
