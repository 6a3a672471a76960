#include <float.h>
#include <math.h>

#include "check.h"
#include "clatter.h"

static double ulps(double actual, long double exact) {
    double size = fabs((double)exact);
    return (double)(fabsl(actual - exact) / (nextafter(size, INFINITY) - size));
}

static void test_accuracy(void) {
    double sine = 0.0;
    double cosine = 0.0;
    double arctangent = 0.0;
    for (int i = 1; i <= 50000; i++) {
        double scale = pow(10.0, i % 12 - 3);
        double x = i % 7 ? (fmod(i * 0.7548776662466927, 1.0) - 0.5) * scale : i * 1.5707963267948966;
        double y = (fmod(i * 0.5698402909980532, 1.0) - 0.5) * scale;
        sine = fmax(sine, ulps(clt_sin(x), sinl(x)));
        cosine = fmax(cosine, ulps(clt_cos(x), cosl(x)));
        arctangent = fmax(arctangent, ulps(clt_atan2(y, x), atan2l(y, x)));
    }
    CHECK_NEAR(sine, 0.0, 1.0);
    CHECK_NEAR(cosine, 0.0, 1.0);
    CHECK_NEAR(arctangent, 0.0, 2.0);
}

static void test_special_values(void) {
    CHECK(clt_sin(0.0) == 0.0 && signbit(clt_sin(-0.0)) && clt_cos(0.0) == 1.0);
    CHECK(isnan(clt_sin(INFINITY)) && isnan(clt_cos(NAN)) && isnan(clt_atan2(NAN, 1.0)));
    const double huge[] = {1e9, -1e13, 1e22, 1e300, DBL_MAX, -DBL_MAX};
    for (int i = 0; i < 6; i++) CHECK_NEAR(hypot(clt_sin(huge[i]), clt_cos(huge[i])), 1.0, 1e-12);
    const double edges[] = {0.0, -0.0, 1.0, -1.0, INFINITY, -INFINITY};
    for (int i = 0; i < 36; i++) {
        double ours = clt_atan2(edges[i / 6], edges[i % 6]);
        double theirs = atan2(edges[i / 6], edges[i % 6]);
        CHECK(ours == theirs && !signbit(ours) == !signbit(theirs));
    }
}

int main(void) {
    test_accuracy();
    test_special_values();
    return check_report();
}
