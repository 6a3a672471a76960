
#include "base/lanes.h"
#include "clatter.h"

enum { HEADER_WORDS = 4, MAX_SIDE = 65536, MAX_LINE_WIDTH = 4, PITCH = CLT_PAINT_SPAN + 8 };

typedef uint32_t u4 __attribute__((vector_size(16)));

typedef struct strip {
    uint32_t *pixels; ///< Margins included, as are all coordinates below.
    int32_t stride;
    float shift_y; ///< From the picture's rows to the strip's.
} strip;

/// The pixels that a shape may touch, both ends included.
typedef struct extent {
    int32_t left, top, right, bottom;
} extent;

CLT_INLINE f4 channel(i4 pixels, int shift) { return __builtin_convertvector((pixels >> shift) & 255, f4); }
CLT_INLINE i4 rounded(f4 value) { return (i4)(value + 0x1p23f) & 255; }

/// Mixes a colour into four pixels, with an alpha from 0 to 255 for each.
static CLT_STAGE i4 mix(i4 under, uint32_t colour, f4 alpha) {
    const i4 paint = (i4){0, 0, 0, 0} + (int32_t)colour;
    const f4 total = alpha + channel(under, 24) * (1 - alpha * (1.0f / 255));
    const f4 share = alpha / (total + 1e-9f);
    u4 result = (u4)rounded(total) << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        const f4 old = channel(under, shift);
        result |= (u4)rounded(old + (channel(paint, shift) - old) * share) << shift;
    }
    return (i4)result;
}

/// Lays a colour over four pixels, each covered from 0 to 1. Most are kept or replaced, which needs no mixing.
CLT_INLINE void blend(uint32_t *at, uint32_t colour, f4 coverage) {
    const i4 under = *(i4 *)at;
    const f4 alpha = coverage * (float)(colour >> 24);
    const i4 level = rounded(alpha);
    const i4 covered = level > 0;
    if (i4_bits(covered & (level < 255) & ((i4)((u4)under >> 24) > 0))) *(i4 *)at = mix(under, colour, alpha);
    else *(i4 *)at = (covered & (i4)((u4)level << 24 | (colour & 0xffffff))) | (~covered & under);
}

/// Fills the disc, or draws its rim if given a line width.
static void paint_disc(strip to, const clt_paint_shape *disc, extent box, float line) {
    const float radius = (disc->bottom - disc->top) / 2;
    // A disc narrower than a pixel covers less than the distance to its rim suggests.
    const float strength = minf(1, line > 0 ? line : 4 * radius * radius);
    const float half = line > 0 ? maxf(line, 0.9f) / 2 : 0;
    const int32_t spill = line > 0 ? (int32_t)half + 1 : 0;
    const f4 first_dx = (f4){0.5f, 1.5f, 2.5f, 3.5f} + ((float)(box.left - spill - CLT_PAINT_MARGIN) - disc->xy[0]);
    for (int32_t row = box.top - spill; row <= box.bottom + spill; row++) {
        const float dy = (float)row + 0.5f - (disc->xy[1] + to.shift_y);
        f4 dx = first_dx;
        for (int32_t column = box.left - spill; column <= box.right + spill; column += 4, dx += 4) {
            const f4 outside = f4_root(dx * dx + dy * dy) - radius;
            const f4 coverage = half + 0.5f - (line > 0 ? f4_abs(outside) : outside);
            blend(to.pixels + row * to.stride + column, disc->colour,
                  f4_clamp(coverage, F4_ZERO, f4_all(1)) * strength);
        }
    }
}

/// Records, column by column, the exact area that an edge puts below it.
CLT_INLINE void accumulate_edge(float *changes, clt_vec from, clt_vec to) {
    const bool forward = from.x < to.x;
    const clt_vec end = forward ? to : from;
    clt_vec at = forward ? from : to;
    const float slope = (end.y - at.y) / maxf(end.x - at.x, 1e-9f);
    for (int32_t column = (int32_t)at.x; at.x < end.x; at.x = (float)++column) {
        const float run = minf((float)column + 1, end.x) - at.x;
        const float next = at.y + slope * run;
        const float bottom = maxf(at.y, next);
        float top = minf(at.y, next);
        float rest = forward ? run : -run;
        const float per_row = rest / (bottom - top + 1e-9f);
        int32_t row = (int32_t)top;
        float *cell = changes + row * PITCH + column;
        for (; bottom > (float)row + 1; top = (float)++row, cell += PITCH) {
            const float drop = (float)row + 1 - top;
            const float piece = per_row * drop;
            cell[0] += piece * drop / 2;
            cell[PITCH] += piece - piece * drop / 2;
            rest -= piece;
        }
        const float below = rest * ((top + bottom) / 2 - (float)row);
        cell[0] += rest - below;
        cell[PITCH] += below;
        at.y = next;
    }
}

/// `changes` says how coverage differs from each pixel to the one above. It is all zero before and after.
static void fill_polygon(strip to, const clt_paint_shape *polygon, extent box, float *changes) {
    const clt_vec origin = vec((float)(box.left - CLT_PAINT_MARGIN), (float)box.top - to.shift_y);
    const float *xy = polygon->xy;
    for (int32_t i = 0, before = polygon->count - 1; i < polygon->count; before = i++) {
        accumulate_edge(changes, vec(xy[2 * before] - origin.x, xy[2 * before + 1] - origin.y),
                        vec(xy[2 * i] - origin.x, xy[2 * i + 1] - origin.y));
    }
    for (int32_t column = box.left; column <= box.right; column += 4) {
        float *cell = changes + (column - box.left);
        f4 coverage = F4_ZERO;
        for (int32_t row = box.top; row <= box.bottom; row++, cell += PITCH) {
            coverage += f4_load(cell);
            f4_store(cell, F4_ZERO);
            blend(to.pixels + row * to.stride + column, polygon->colour, f4_min(f4_abs(coverage), f4_all(1)));
        }
        f4_store(cell, F4_ZERO);
        f4_store(cell + PITCH, F4_ZERO);
    }
}

/// Adds to a pixel's alpha a share, out of 256, of what it lacks.
CLT_INLINE void ink(uint8_t *alpha, int32_t share) { *alpha += ((255 - *alpha) * share) >> 8; }

/// Walks each edge along its longer axis, u, and shares each step between the pixels across it, v.
/// Positions count 256ths of a pixel along u and 65536ths along v. Up to a pixel wide, a line only gets fainter as it
/// gets thinner, as on a canvas.
CLT_INLINE void draw_edges(strip to, const clt_paint_shape *shape, extent box, float width, bool is_hairline) {
    uint8_t *alphas = (uint8_t *)(to.pixels + box.top * to.stride + box.left) + 3;
    const float origin[2] = {(float)(box.left - CLT_PAINT_MARGIN), (float)box.top - to.shift_y};
    const int32_t steps[2] = {4, 4 * to.stride};
    const int32_t strength = is_hairline ? (int32_t)(256 * width) : 256;
    const int32_t overlap = is_hairline ? 0 : (int32_t)(40 * width);
    for (int32_t i = shape->count == 2, before = shape->count - 1 - i; i < shape->count; before = i++) {
        const float *a = shape->xy + 2 * before;
        const float *b = shape->xy + 2 * i;
        const int steep = absf(b[1] - a[1]) > absf(b[0] - a[0]);
        if (a[steep] == b[steep]) continue;
        const float slope = (b[!steep] - a[!steep]) / (b[steep] - a[steep]);
        const float u0 = a[steep] - origin[steep];
        const int32_t ends[2] = {(int32_t)(256 * u0), (int32_t)(256 * (b[steep] - origin[steep]))};
        const int backward = ends[1] < ends[0];
        const int32_t end = ends[!backward] + overlap;
        const int32_t thickness = is_hairline ? 65536 : (int32_t)(65536 * width * rootf(1 + slope * slope));
        const int32_t climb = (int32_t)(65536 * slope);
        const int32_t along = steps[steep];
        const int32_t across = steps[!steep];
        int32_t from = ends[backward] - overlap;
        int32_t u = from >> 8;
        const float v0 = a[!steep] - origin[!steep] + slope * ((float)u + 0.5f - u0);
        for (int32_t near = (int32_t)(65536 * v0) - thickness / 2; from < end; from = 256 * ++u, near += climb) {
            const int32_t weight = (((end < 256 * (u + 1) ? end : 256 * (u + 1)) - from) * strength) >> 8;
            const int32_t far = near + thickness;
            uint8_t *at = alphas + u * along + (near >> 16) * across;
            ink(at, ((65536 - (near & 65535)) * weight) >> 16);
            for (int32_t v = (near >> 16) + 1; !is_hairline && v < far >> 16; v++) ink(at += across, weight);
            ink(at + across, ((far & 65535) * weight) >> 16);
        }
    }
}

/// False for a shape that is too large, not finite, or beyond the strip's margins.
CLT_INLINE bool measure(strip to, const clt_paint_shape *shape, int32_t rows, extent *box) {
    const float radius = shape->count == 1 ? (shape->bottom - shape->top) / 2 : 0;
    // The least x and y, and the least of their negatives.
    f4 low = f4_all(1e9f);
    f4 sum = f4_all(radius);
    for (const float *at = shape->xy; at < shape->xy + 2 * shape->count; at += 2) {
        const f4 corner = {at[0], at[1], -at[0], -at[1]};
        low = f4_min(low, corner);
        sum += corner;
    }
    const f4 sides =
        (low - radius) * (f4){1, 1, -1, -1} + (f4){CLT_PAINT_MARGIN, to.shift_y, CLT_PAINT_MARGIN, to.shift_y};
    const f4 limit = {(float)to.stride, (float)rows + 2 * CLT_PAINT_MARGIN, 0, 0};
    const i4 inside = (sides >= 6) & (sides < F4_SHUFFLE(limit, limit, 0, 1, 0, 1) - 6) & (f4_abs(sum) < 1e30f);
    if (i4_bits(inside) != 15 || radius < 0) return false;
    *box = (extent){(int32_t)sides[0], (int32_t)sides[1], (int32_t)sides[2], (int32_t)sides[3]};
    return box->right - box->left <= CLT_PAINT_SPAN && box->bottom - box->top <= CLT_PAINT_SPAN;
}

int32_t clt_paint_strip(const void *shapes, int32_t length, double line_width, int32_t top, int32_t width, int32_t rows,
                        uint32_t *pixels) {
    const bool sized = width > 0 && width <= MAX_SIDE && rows > 0 && rows <= 1024 && top >= 0 && top <= MAX_SIDE;
    if (!shapes || !pixels || !sized || length < HEADER_WORDS) return CLT_OUT_OF_RANGE;
    if (!(line_width >= 0 && line_width <= MAX_LINE_WIDTH)) return CLT_OUT_OF_RANGE;
    const strip to = {pixels, width + 2 * CLT_PAINT_MARGIN, (float)(CLT_PAINT_MARGIN - top)};
    const float line = (float)line_width;
    const uint32_t blank = line > 0 ? ((const clt_paint_shape *)shapes)->colour & 0xffffff : 0;
    for (int32_t i = 0; i < rows * to.stride; i++) pixels[CLT_PAINT_MARGIN * to.stride + i] = blank;

    float changes[PITCH * PITCH] = {0};
    int32_t painted = 0;
    for (int32_t at = 0; at < length;) {
        const clt_paint_shape *shape = (const clt_paint_shape *)((const uint32_t *)shapes + at);
        const int32_t room = length - at - HEADER_WORDS;
        if (room < 2 || shape->count < 1 || shape->count > room / 2) return CLT_OUT_OF_RANGE;
        at += HEADER_WORDS + 2 * shape->count;
        if (shape->bottom + line + 1 < (float)top || shape->top - line - 1 > (float)(top + rows)) continue;
        extent box;
        if (!measure(to, shape, rows, &box)) continue;
        painted++;
        if (shape->count == 1) paint_disc(to, shape, box, line);
        else if (line > 1) draw_edges(to, shape, box, line, false);
        else if (line > 0) draw_edges(to, shape, box, line, true);
        else fill_polygon(to, shape, box, changes);
    }
    return painted;
}
