// Where the particles go that fill an outline.
#include "liquid/flow.h"

#define PART_HEADER ((int32_t)(sizeof(clt_part_header) / sizeof(double)))

/// Where an edge crosses a row, and which way.
typedef struct crossing {
    double x;
    int32_t winding;
} crossing;

typedef struct lattice {
    double left, bottom, spacing;
    double *out;
    int32_t count, capacity;
} lattice;

// Adds the points of one row that are inside, by the nonzero rule.
CLT_COLD static void fill_row(lattice *to, const double *xy, int32_t count, double y, crossing *crossings) {
    int32_t found = 0;
    for (const double *a = xy + 2 * (count - 1), *b = xy; b < xy + 2 * count; a = b, b += 2) {
        if ((a[1] < y) == (b[1] < y)) continue;
        crossing next = {a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]), a[1] < y ? 1 : -1};
        int32_t at = found++;
        for (; at > 0 && crossings[at - 1].x > next.x; at--) crossings[at] = crossings[at - 1];
        crossings[at] = next;
    }
    for (int32_t i = 0, winding = 0; i + 1 < found; i++) {
        if ((winding += crossings[i].winding) == 0) continue;
        double first = __builtin_ceil((crossings[i].x - to->left) / to->spacing - 0.5);
        double end = __builtin_ceil((crossings[i + 1].x - to->left) / to->spacing - 0.5);
        int32_t total = (int32_t)clampd(to->count + (end - first), 0, CLT_MAX_PARTICLES + 1);
        for (int32_t at = to->count; at < total && at < to->capacity; at++) {
            to->out[2 * at] = to->left + (first + (at - to->count) + 0.5) * to->spacing;
            to->out[2 * at + 1] = y;
        }
        to->count = total;
    }
}

CLT_COLD static clt_status check_coordinates(const double *values, int32_t count) {
    clt_status status = CLT_OK;
    for (int32_t i = 0; i < count && !status; i++)
        status = clt_check_ranges(values + i, &(clt_range){-CLT_MAX_COORDINATE, CLT_MAX_COORDINATE}, 1);
    return status;
}

CLT_COLD int32_t clt_outline_fill(const double *xy, int32_t count, double spacing, double *out, int32_t capacity) {
    if (!xy || (capacity > 0 && !out)) return CLT_STALE_HANDLE;
    if (count < 1 || count > CLT_MAX_OUTLINE_POINTS) return count < 1 ? CLT_BAD_SHAPE : CLT_OVER_LIMIT;
    clt_status status = clt_check_ranges(&spacing, &(clt_range){1e-3, CLT_MAX_COORDINATE}, 1);
    if (status || (status = check_coordinates(xy, 2 * count))) return status;
    lattice to = {xy[0], xy[1], spacing, NULL, 0, capacity};
    to.out = out;
    double top = xy[1];
    double climb = 0;
    for (const double *a = xy + 2 * (count - 1), *b = xy; b < xy + 2 * count; a = b, b += 2) {
        to.left = b[0] < to.left ? b[0] : to.left;
        to.bottom = b[1] > to.bottom ? b[1] : to.bottom;
        top = b[1] < top ? b[1] : top;
        climb += __builtin_fabs(b[1] - a[1]);
    }
    // Each row looks at every edge, and sorts its crossings.
    double rows = (to.bottom - top) / spacing;
    double crossed = climb / spacing;
    if (rows * count + crossed * crossed / (rows + 1) > 2e8) return CLT_OVER_LIMIT;
    crossing *crossings = clt_allocate((size_t)count * sizeof *crossings);
    if (!crossings) return CLT_OUT_OF_MEMORY;
    for (int32_t row = 0; row < rows && to.count <= CLT_MAX_PARTICLES; row++)
        fill_row(&to, xy, count, to.bottom - (row + 0.5) * spacing, crossings);
    clt_free(crossings);
    return to.count > CLT_MAX_PARTICLES ? CLT_OVER_LIMIT : to.count;
}

// The first point that is not before (x, y), in rows from the bottom up.
CLT_COLD static int32_t first_from(const double *xy, int32_t count, double x, double y) {
    int32_t low = 0;
    while (low < count) {
        int32_t middle = (low + count) / 2;
        const double *point = xy + 2 * middle;
        if (point[1] > y || (point[1] == y && point[0] < x)) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

// Whether a point is within `radius` of a core that is clockwise on screen.
CLT_COLD static bool is_covered(const double *point, const double *core, int32_t count, double radius) {
    bool is_inside = count > 2;
    for (const double *a = core + 2 * (count - 1), *b = core; b < core + 2 * count; a = b, b += 2) {
        d2 edge = *(const d2 *)b - *(const d2 *)a;
        d2 arm = *(const d2 *)point - *(const d2 *)a;
        is_inside &= edge[0] * arm[1] >= edge[1] * arm[0];
        arm -= edge *
               clampd((arm[0] * edge[0] + arm[1] * edge[1]) / (edge[0] * edge[0] + edge[1] * edge[1] + 1e-30), 0, 1);
        if (arm[0] * arm[0] + arm[1] * arm[1] < radius * radius) return true;
    }
    return is_inside;
}

CLT_COLD static void mark_covered(const double *xy, int32_t count, const double *part, bool *marks) {
    const double *core = part + PART_HEADER;
    double box[] = {core[0], core[1], core[0], core[1]};
    for (int32_t i = 0; i < 2 * (int32_t)part[0]; i++) {
        box[i & 1] = clampd(box[i & 1], -CLT_UNLIMITED, core[i] - part[1]);
        box[2 + (i & 1)] = clampd(box[2 + (i & 1)], core[i] + part[1], CLT_UNLIMITED);
    }
    for (int32_t i = first_from(xy, count, box[0], box[3]); i < count && xy[2 * i + 1] >= box[1];) {
        const double *point = xy + 2 * i++;
        if (point[0] >= box[0] && point[0] <= box[2]) {
            marks[i - 1] |= is_covered(point, core, (int32_t)part[0], part[1]);
        } else {
            i += first_from(xy + 2 * i, count - i, point[0] < box[0] ? box[0] : CLT_UNLIMITED, point[1]);
        }
    }
}

CLT_COLD int32_t clt_fill_leave_out(double *xy, int32_t count, const double *parts, int32_t length) {
    if (!xy || !parts) return CLT_STALE_HANDLE;
    if (count < 0 || count > CLT_MAX_PARTICLES) return CLT_OUT_OF_RANGE;
    clt_status status = check_coordinates(parts, length);
    bool *marks = status ? NULL : clt_allocate((size_t)count);
    if (!marks) return status ? status : CLT_OUT_OF_MEMORY;
    __builtin_memset(marks, 0, (size_t)count);
    for (int32_t at = 0; at < length && !status;) {
        if (parts[at] < 1 || PART_HEADER + 2 * parts[at] > length - at) {
            status = CLT_BAD_SHAPE;
        } else {
            if (parts[at + 2] == 0) mark_covered(xy, count, parts + at, marks);
            at += PART_HEADER + 2 * (int32_t)parts[at];
        }
    }
    int32_t kept = 0;
    for (int32_t i = 0; i < count && !status; i++) {
        if (!marks[i]) ((d2 *)xy)[kept++] = ((const d2 *)xy)[i];
    }
    clt_free(marks);
    return status ? status : kept;
}
