// Paints crowds of small anti-aliased shapes into a strip of pixels. It plays no part in the simulation.
#pragma once
#include <stdint.h>

#include "base/api.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    /// The most pixels that a shape, line width included, may span. Larger ones are left out.
    CLT_PAINT_SPAN = 72,
    /// Shapes are not clipped. Instead, a strip has this many pixels of scrap on each of its four sides.
    CLT_PAINT_MARGIN = CLT_PAINT_SPAN + 8,
};

/// One shape in a list. Its `count` corners follow it as x0, y0, x1, y1..., and then comes the next shape.
typedef struct clt_paint_shape {
    float top, bottom; ///< In pixels from the top of the picture, not of the strip.
    uint32_t colour;   ///< 0xAABBGGRR.
    int32_t count;     ///< 1 is a disc about that point, as wide as from top to bottom. 2 is a line.
    float xy[];
} clt_paint_shape;

/// Paints the strip that starts at row `top` of the picture: the shapes that touch it, in order, on a clear ground. A
/// strip that none touches is left as it was. `shapes` is
/// a list of clt_paint_shape that takes `length` 4-byte words. `pixels` holds `width` by `rows` pixels with straight
/// alpha, and CLT_PAINT_MARGIN more on each side. With a `line_width` of 0 the shapes are filled. Otherwise, up to 4
/// px, their edges are drawn, all in the first shape's colour and opaque. Returns how many shapes touched the strip, or
/// a negative clt_status.
CLT_API int32_t clt_paint_strip(const void *shapes, int32_t length, double line_width, int32_t top, int32_t width,
                                int32_t rows, uint32_t *pixels);

#ifdef __cplusplus
}
#endif
