// What a dynamic shape may reach in this step, in a form that two loads compare with another's.
#pragma once
#include "dynamics/world.h"

/// `core` is the shape's box in the world, with room for its turning and without `rounding`, which is a ball's radius.
CLT_INLINE clt_reach reach_of(clt_box core, float rounding, f4 travel) {
    f4 limits = box_limits(core);
    return (clt_reach){F4_SHUFFLE(core + limits + travel, travel, 0, 1, 4, 5),
                       F4_SHUFFLE(limits - core, f4_all(rounding + rounding), 0, 1, 4, 5)};
}

/// Whether the two may come within `margin`. Shapes that travel together do not.
CLT_INLINE bool reaches_meet(const clt_reach *a, const clt_reach *b, float margin) {
    f4 apart = f4_abs(a->path - b->path);
    f4 sizes = a->size + b->size;
    f4 gaps = f4_max(apart - F4_SHUFFLE(apart, apart, 2, 3, 2, 3) - sizes, F4_ZERO);
    gaps *= gaps;
    float rounding = sizes[2] + 2 * margin;
    return gaps[0] + gaps[1] <= rounding * rounding;
}
