// Paints crowds of small shapes. The loops over pixels have no branches: edges are too close together to predict.
#include "raster/raster.h"
#include "base/base.h"

enum { HEADER_WORDS = 4, MAX_SIDE = 65536, MAX_LINE_WIDTH = 4, PITCH = CLT_PAINT_SPAN + 8 };

static const uint32_t OPAQUE = 0xff000000;

typedef uint32_t u4 __attribute__((vector_size(16), aligned(4), may_alias));
/// Two of the four channels of four pixels.
typedef uint16_t u16x8 __attribute__((vector_size(16)));

typedef struct strip {
    uint32_t *pixels; ///< Margins included, as are all coordinates below.
    int32_t stride;
    int32_t last_row; ///< Above the bottom margin.
    float shift_y;    ///< From the picture's rows to the strip's.
} strip;

/// The pixels that a shape may touch, both ends included.
typedef struct extent {
    int32_t left, top, right, bottom;
} extent;

CLT_INLINE int32_t least(int32_t a, int32_t b) { return a < b ? a : b; }
CLT_INLINE int32_t greatest(int32_t a, int32_t b) { return a < b ? b : a; }

CLT_INLINE u16x8 load(const uint32_t *pixels) { return (u16x8)((const u4 *)pixels)[0]; }

/// Rounds numbers below 65,536, and puts each in both halves of its lane.
CLT_INLINE u16x8 twice(f4 value) {
    const u16x8 whole = (u16x8)(value + 0x1p23f);
#ifdef __clang__
    return __builtin_shufflevector(whole, whole, 0, 0, 2, 2, 4, 4, 6, 6);
#else
    return __builtin_shuffle(whole, (u16x8){0, 0, 2, 2, 4, 4, 6, 6});
#endif
}

typedef struct brush {
    u16x8 red_blue, green_alpha;
    f4 strength; ///< Out of 256.
} brush;

CLT_INLINE brush brush_of(uint32_t colour, float strength) {
    const u16x8 opaque = (u16x8)((u4){0} + (colour | OPAQUE));
    return (brush){opaque & 255, opaque >> 8, f4_all(strength * (float)(colour >> 24) * (256.0f / 255))};
}

/// Lays paint over four premultiplied pixels. A coverage above 1 counts as 1.
CLT_INLINE void blend(uint32_t *at, brush with, f4 coverage) {
    const u16x8 share = twice(f4_min(coverage * with.strength, with.strength));
    const u16x8 under = load(at);
    const u16x8 rest = 256 - share;
    const u16x8 red_blue = (under & 255) * rest + with.red_blue * share + 128;
    const u16x8 green_alpha = (under >> 8) * rest + with.green_alpha * share + 128;
    *(u4 *)at = (u4)(red_blue >> 8 | green_alpha >> 8 << 8);
}

/// Gives pixels the straight alpha that a canvas takes. It may run up to three past the end.
static void unpremultiply(uint32_t *at, const uint32_t *end) {
    for (; at < end; at += 4) {
        const u16x8 pixels = load(at);
        // In 256ths. However it rounds, a channel equal to alpha becomes 255. Where alpha is 0, so are the others.
        const f4 scale = 255.5f * 256 / __builtin_convertvector((i4)((u4)pixels >> 24), f4);
        const u16x8 green_only = (u16x8)((u4)(scale + 0x1p23f) ^ 0x4a000000); // which leaves 256 in the high half
        *(u4 *)at = (u4)((pixels & 255) * twice(scale) >> 8 | ((pixels >> 8) * green_only & 0xff00));
    }
}

/// Fills the disc, or draws its rim if given a line width.
static void paint_disc(strip to, const clt_paint_shape *disc, uint32_t colour, float line) {
    const float radius = (disc->bottom - disc->top) / 2;
    // A disc narrower than a pixel covers less than the distance to its rim suggests.
    const brush with = brush_of(colour, minf(1, line > 0 ? line : 4 * radius * radius));
    const float half = line > 0 ? maxf(line, 0.9f) / 2 : 0;
    // Coverage falls off on both sides of a circle: the rim, or for a filled disc a point beyond its centre.
    const f4 middle = f4_all(line > 0 ? radius : -1);
    const f4 peak = f4_all(0.5f + (line > 0 ? half : radius + 1));
    const float x = disc->xy[0] + CLT_PAINT_MARGIN;
    const float y = disc->xy[1] + to.shift_y;
    const float reach = radius + half;
    for (int32_t column = (int32_t)(x - reach); (float)column < x + reach; column += 4) {
        const f4 dx = (f4){0.5f, 1.5f, 2.5f, 3.5f} + ((float)column - x);
        // How far from the centre's row these columns can have any paint.
        const float rise = f4_root(f4_max((reach + 0.5f) * (reach + 0.5f) - f4_least(dx * dx), F4_ZERO))[0];
        int32_t row = greatest((int32_t)(y - rise + 0.5f), CLT_PAINT_MARGIN);
        const int32_t last = least((int32_t)(y + rise - 0.5f), to.last_row);
        f4 dy = f4_all((float)row + 0.5f - y);
        for (uint32_t *at = to.pixels + row * to.stride + column; row <= last; row++, dy += 1, at += to.stride) {
            blend(at, with, f4_max(peak - f4_abs(f4_root(dx * dx + dy * dy) - middle), F4_ZERO));
        }
    }
}

/// The rows that edges have changed in four columns.
typedef struct span {
    int32_t first, last;
} span;

/// Records the exact area that an edge puts below it, four columns at a time.
CLT_INLINE void accumulate_edge(float *changes, span *spans, clt_vec from, clt_vec to) {
    const f4 left = f4_min(f4_all(from.x), f4_all(to.x));
    const f4 right = f4_max(f4_all(from.x), f4_all(to.x));
    const f4 slope = (to.y - from.y) / f4_max(right - left, f4_all(1e-9f));
    const int32_t first = (int32_t)left[0] & ~3;
    spans += first / 4;
    f4 x = (f4){0, 1, 2, 3} + (float)first;
    for (float *column = changes + first; x[0] < right[0]; x += 4, column += 4, spans++) {
        const f4 x0 = f4_clamp(x, left, right) - from.x;
        const f4 x1 = f4_clamp(x + 1, left, right) - from.x;
        const f4 y0 = from.y + slope * f4_abs(x0);
        const f4 y1 = from.y + slope * f4_abs(x1);
        const f4 width = f4_abs(x1) - f4_abs(x0);
        const f4 top = f4_min(y0, y1);
        const f4 height = f4_abs(y1 - y0);
        const f4 spread = 0.5f / (height + 1e-9f);
        int32_t row = (int32_t)f4_least(top)[0];
        const int32_t last = (int32_t)f4_greatest(top + height)[0] + 1;
        *spans = (span){least(spans->first, row), greatest(spans->last, last)};
        f4 depth = (float)(row + 1) - top;
        f4 area = F4_ZERO; // between the edge and the bottom of the row
        f4 coverage = F4_ZERO;
        for (float *cell = column + row * PITCH; row <= last; row++, depth += 1, cell += PITCH) {
            const f4 below = f4_max(depth, F4_ZERO);
            const f4 beside = f4_min(below, height);
            const f4 grown = width * (beside * beside * spread + (below - beside));
            f4_store(cell, f4_load(cell) + (grown - area - coverage));
            coverage = grown - area;
            area = grown;
        }
    }
}

/// `changes` says how coverage differs from each pixel to the one above. It is all zero before and after.
static void fill_polygon(strip to, const clt_paint_shape *polygon, extent box, float *changes) {
    const clt_vec origin = vec((float)(box.left - CLT_PAINT_MARGIN), (float)box.top - to.shift_y);
    const float *xy = polygon->xy;
    span spans[PITCH / 4];
    for (int32_t column = 0; column <= box.right - box.left; column += 4) spans[column / 4] = (span){PITCH, 0};
    for (int32_t i = 0, before = polygon->count - 1; i < polygon->count; before = i++) {
        accumulate_edge(changes, spans, vec(xy[2 * before] - origin.x, xy[2 * before + 1] - origin.y),
                        vec(xy[2 * i] - origin.x, xy[2 * i + 1] - origin.y));
    }
    const brush with = brush_of(polygon->colour, 1);
    for (int32_t column = 0; column <= box.right - box.left; column += 4) {
        const span rows = spans[column / 4];
        if (rows.first > rows.last) continue;
        float *cell = changes + rows.first * PITCH + column;
        uint32_t *at = to.pixels + (box.top + rows.first) * to.stride + box.left + column;
        f4 coverage = F4_ZERO;
        for (int32_t row = rows.first; row < rows.last; row++, cell += PITCH, at += to.stride) {
            coverage += f4_load(cell);
            f4_store(cell, F4_ZERO);
            blend(at, with, f4_abs(coverage));
        }
        f4_store(cell, F4_ZERO);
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
    const strip to = {pixels, width + 2 * CLT_PAINT_MARGIN, CLT_PAINT_MARGIN + rows - 1,
                      (float)(CLT_PAINT_MARGIN - top)};
    const float line = (float)line_width;
    // Lines are all of one colour, so only their alpha changes, and it stays straight.
    const uint32_t blank = line > 0 ? ((const clt_paint_shape *)shapes)->colour & 0xffffff : 0;
    uint32_t *first = pixels + CLT_PAINT_MARGIN * to.stride;
    const uint32_t *end = first + rows * to.stride;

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
        if (painted++ == 0) {
            for (uint32_t *pixel = first; pixel < end; pixel += 4) *(u4 *)pixel = (u4){0} + blank;
        }
        if (shape->count == 1) paint_disc(to, shape, line > 0 ? blank | OPAQUE : shape->colour, line);
        else if (line > 1) draw_edges(to, shape, box, line, false);
        else if (line > 0) draw_edges(to, shape, box, line, true);
        else fill_polygon(to, shape, box, changes);
    }
    if (painted == 0 || line > 0) return painted;
    for (uint32_t *row = first + CLT_PAINT_MARGIN; row < end; row += to.stride) unpremultiply(row, row + width);
    return painted;
}
