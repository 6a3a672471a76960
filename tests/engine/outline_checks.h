// What must hold of any decomposition, for the unit tests and the fuzzer.
#pragma once
#include <math.h>
#include <stdbool.h>

#include "clatter.h"
#include "geometry/point.h"

/// How often an outline winds around a point. `clearance` becomes the distance from the point to the outline.
static inline int winding_around(const clt_xy *outline, int count, clt_xy point, double *clearance) {
    int winding = 0;
    *clearance = INFINITY;
    for (int i = 0; i < count; i++) {
        clt_xy from = outline[i];
        clt_xy to = outline[(i + 1) % count];
        double side = clt_xy_turn(from, to, point);
        winding += from.y <= point.y && point.y < to.y && side > 0.0;
        winding -= to.y <= point.y && point.y < from.y && side < 0.0;
        clt_xy span = clt_xy_sub(to, from);
        double along = fmin(1.0, fmax(0.0, clt_xy_dot(clt_xy_sub(point, from), span) / clt_xy_dot(span, span)));
        *clearance = fmin(*clearance, clt_xy_length(clt_xy_sub(point, clt_xy_along(from, along, span))));
    }
    return winding;
}

typedef struct parts_summary {
    int parts;
    int covering; ///< Parts that hold the point asked about.
    double area;
    bool convex; ///< Every part has three corners or more, and all turn clockwise.
} parts_summary;

static inline parts_summary summarise_parts(const double *rows, int size, clt_xy point) {
    parts_summary summary = {.convex = true};
    for (int first = 0, last = 0; last < size; last++) {
        if (!((int)rows[3 * last + 2] & CLT_ENDS_PART)) continue;
        int count = last - first + 1;
        bool covers = true;
        for (int i = 0; i < count; i++) {
            clt_xy corners[3];
            for (int j = 0; j < 3; j++) {
                const double *row = rows + 3 * (first + (i + j) % count);
                corners[j] = (clt_xy){row[0], row[1]};
            }
            double rounding = 1e-14 * (clt_xy_dot(corners[0], corners[0]) + clt_xy_dot(corners[2], corners[2]) +
                                       clt_xy_dot(corners[1], corners[1]));
            summary.convex &= count >= 3 && clt_xy_turn(corners[0], corners[1], corners[2]) >= -rounding;
            summary.area += 0.5 * clt_xy_turn((clt_xy){rows[3 * first], rows[3 * first + 1]}, corners[0], corners[1]);
            covers &= clt_xy_turn(corners[0], corners[1], point) > 0.0;
        }
        summary.parts++;
        summary.covering += covers;
        first = last + 1;
    }
    return summary;
}

/// Whether the parts are convex and cover, once, just what the outline winds around, judged at scattered points.
static inline bool parts_fill_outline(const clt_xy *outline, int count, const double *rows, int size, int samples) {
    clt_xy low = outline[0];
    clt_xy high = outline[0];
    for (int i = 1; i < count; i++) {
        low = (clt_xy){fmin(low.x, outline[i].x), fmin(low.y, outline[i].y)};
        high = (clt_xy){fmax(high.x, outline[i].x), fmax(high.y, outline[i].y)};
    }
    clt_xy extent = clt_xy_sub(high, low);
    for (int i = 1; i <= samples; i++) {
        clt_xy point = {low.x + extent.x * fmod(i * 0.7548776662466927, 1.0),
                        low.y + extent.y * fmod(i * 0.5698402909980532, 1.0)};
        double clearance = 0.0;
        bool inside = winding_around(outline, count, point, &clearance) != 0;
        parts_summary summary = summarise_parts(rows, size, point);
        if (!summary.convex) return false;
        if (clearance > 1e-4 * clt_xy_length(extent) && summary.covering != inside) return false;
    }
    return true;
}
