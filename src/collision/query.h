// The exact geometry behind every query: two convex solids, in double precision.
#pragma once
#include "geometry/geometry.h"

/// px. Shapes that overlap by less than this only touch.
#define COINCIDENT 1e-9

/// All within `radius` of a core of 1 or 2 points, or of a convex outline that is clockwise on screen.
typedef struct clt_solid {
    const clt_xy *core;
    int32_t count;
    double radius;
} clt_solid;

typedef struct clt_meeting {
    double distance;
    /// Unit, out of A; and the place on A's surface.
    clt_xy normal, point;
} clt_meeting;

/// The distance between the surfaces, negative in overlap.
clt_meeting clt_measure_gap(const clt_solid *a, const clt_solid *b);
/// Where B would enter A as it moved along an endless line: at a negative distance if that is behind it, and at an
/// infinite one if never. Returns how far the line would have to shift sideways to clear A.
double clt_find_entry(const clt_solid *a, const clt_solid *b, clt_xy heading, clt_meeting *entry);
/// The same for a point.
double clt_find_ray_entry(const clt_solid *a, clt_xy start, clt_xy heading, clt_meeting *entry);
/// Writes a clt_query_result.
void clt_report_gap(const clt_meeting *gap, double *out);
