// Points in double precision, for geometry in world coordinates. An array of them has the layout x0, y0, x1, y1...
#pragma once
#include <stdbool.h>
#include <stdint.h>

typedef struct clt_xy {
    double x, y;
} clt_xy;

static inline clt_xy clt_xy_sub(clt_xy a, clt_xy b) { return (clt_xy){a.x - b.x, a.y - b.y}; }

static inline clt_xy clt_xy_add(clt_xy a, clt_xy b) { return (clt_xy){a.x + b.x, a.y + b.y}; }

static inline clt_xy clt_xy_scale(clt_xy a, double scale) { return (clt_xy){a.x * scale, a.y * scale}; }

/// A quarter turn, clockwise on a screen whose y points down.
static inline clt_xy clt_xy_perp(clt_xy a) { return (clt_xy){-a.y, a.x}; }

/// Turned by the angle whose cosine and sine are `turn`.
static inline clt_xy clt_xy_rotate(clt_xy a, clt_xy turn) {
    return (clt_xy){a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x};
}

/// a + scale * b
static inline clt_xy clt_xy_along(clt_xy a, double scale, clt_xy b) {
    return (clt_xy){a.x + scale * b.x, a.y + scale * b.y};
}

static inline double clt_xy_dot(clt_xy a, clt_xy b) { return a.x * b.x + a.y * b.y; }

static inline double clt_xy_cross(clt_xy a, clt_xy b) { return a.x * b.y - a.y * b.x; }

static inline double clt_xy_length(clt_xy a) { return __builtin_sqrt(clt_xy_dot(a, a)); }

/// `a` divided by its length, which is given. Zero stays zero.
static inline clt_xy clt_xy_unit(clt_xy a, double length) {
    return length > 0.0 ? (clt_xy){a.x / length, a.y / length} : (clt_xy){0.0, 0.0};
}

/// Twice the area of the triangle: positive when a, b, c turn clockwise on screen.
static inline double clt_xy_turn(clt_xy a, clt_xy b, clt_xy c) {
    return clt_xy_cross(clt_xy_sub(b, a), clt_xy_sub(c, a));
}

static inline bool clt_xy_equal(clt_xy a, clt_xy b) { return a.x == b.x && a.y == b.y; }

/// Orders by x, then y.
static inline bool clt_xy_before(clt_xy a, clt_xy b) { return a.x < b.x || (a.x == b.x && a.y < b.y); }

/// Checks points that come from outside the engine. Returns a clt_status.
int32_t clt_xy_check(const double *xy, int32_t count);

/// Fills `order` with 0 to count - 1, sorted by x, then y, then index.
void clt_xy_sort(const clt_xy *points, int32_t count, int32_t *order);

/// Marks code that runs when a shape is made, where a small download matters more than speed.
#ifdef __clang__
#define CLT_COMPACT __attribute__((minsize))
#else
#define CLT_COMPACT
#endif
