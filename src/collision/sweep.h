// Time of impact between two shapes that each move and turn at a steady rate, by conservative advancement.
#pragma once
#include "collision/manifold.h"

typedef struct clt_mover {
    /// At time 0.
    clt_convex shape;
    /// Change of x, y and angle from time 0 to time 1.
    f4 displacement;
    /// See clt_convex_max_extent.
    float max_extent;
} clt_mover;

typedef struct clt_sweep {
    clt_mover a, b;
    /// A's origin seen from B's at time 0.
    clt_vec origin_a;
    /// Room for both shapes' blocks.
    float *scratch;
    /// The time that `manifold` describes, relative to B's origin at that time.
    float time;
    clt_manifold manifold;
} clt_sweep;

typedef enum clt_sweep_result {
    CLT_SWEEP_MISS,
    CLT_SWEEP_HIT,
    /// Fast spin close by used up the iterations. The shapes are clear up to `time`.
    CLT_SWEEP_STALLED,
} clt_sweep_result;

/// Sets `time` and `manifold`.
void clt_sweep_look(clt_sweep *sweep, float time, float margin);
/// Goes on from the last look until the separation is at most `accept`, never passing `aim`, which is lower.
clt_sweep_result clt_sweep_run(clt_sweep *sweep, float accept, float aim);
