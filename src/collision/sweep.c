#include "collision/sweep.h"

#define MAX_ADVANCES 40

CLT_STAGE static clt_convex shape_at(const clt_mover *mover, float time, float *scratch) {
    clt_convex shape = mover->shape;
    float angle = mover->displacement[2] * time;
    if (angle * mover->max_extent == 0) return shape;
    clt_vec turn = turn_of(angle);
    shape.centre = vec_turn(shape.centre, turn);
    if (shape.count > 1) convex_turn_block(shape.block, scratch, shape.count, turn);
    shape.block = scratch;
    return shape;
}

CLT_STAGE void clt_sweep_look(clt_sweep *sweep, float time, float margin) {
    clt_convex a = shape_at(&sweep->a, time, sweep->scratch);
    clt_convex b = shape_at(&sweep->b, time, sweep->scratch + convex_block_size(a.count));
    clt_vec origin_a = vec_step(sweep->origin_a, f4_xy(sweep->a.displacement - sweep->b.displacement), time);
    sweep->time = time;
    clt_collide_shapes(&a, &b, origin_a, margin, &sweep->manifold);
}

// The separation along any fixed direction is at most the true one, and closes no faster than `closing`.
CLT_STAGE clt_sweep_result clt_sweep_run(clt_sweep *sweep, float accept, float aim) {
    clt_vec approach = f4_xy(sweep->a.displacement - sweep->b.displacement);
    float turning =
        absf(sweep->a.displacement[2]) * sweep->a.max_extent + absf(sweep->b.displacement[2]) * sweep->b.max_extent;
    for (int i = 0; i < MAX_ADVANCES; i++) {
        float separation = sweep->manifold.separation;
        if (separation <= accept) return CLT_SWEEP_HIT;
        float closing = vec_dot(approach, sweep->manifold.normal) + turning;
        if (closing * (1 - sweep->time) < separation - accept) return CLT_SWEEP_MISS;
        clt_sweep_look(sweep, minf(1, sweep->time + (separation - aim) / closing), 1);
    }
    return CLT_SWEEP_STALLED;
}
