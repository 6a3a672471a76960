// The harness of the C tests. A test is a program that makes checks and ends with `return check_report();`.
#pragma once
#include <stdbool.h>
#include <stdio.h>

static int checks_passed;
static int checks_failed;

/// Both give whether the check held, so that a test can stop before it uses a bad value.
#define CHECK(condition) check_that((condition), #condition, __FILE__, __LINE__)
#define CHECK_NEAR(actual, expected, tolerance) check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)

static inline bool check_that(bool holds, const char *text, const char *file, int line) {
    if (holds) {
        checks_passed++;
    } else {
        checks_failed++;
        fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
    }
    return holds;
}

/// A NaN is near nothing.
static inline bool check_near(double actual, double expected, double tolerance, const char *text, const char *file,
                              int line) {
    if (check_that(__builtin_fabs(actual - expected) <= tolerance, text, file, line)) return true;
    fprintf(stderr, "    is %.17g, expected %.17g within %g\n", actual, expected, tolerance);
    return false;
}

/// Prints the tally and gives the exit status. A program that checked nothing fails.
static inline int check_report(void) {
    printf("%d passed, %d failed\n", checks_passed, checks_failed);
    return checks_failed > 0 || checks_passed == 0;
}
