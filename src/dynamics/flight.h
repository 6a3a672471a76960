// The free flight of a plain body, which is cheaper to work out again than to store.
#pragma once
#include "dynamics/stages.h"

typedef struct plain_velocity {
    d2 linear;
    double spin;
} plain_velocity;

/// The velocity at the end of the step. `fall` is what gravity adds.
CLT_INLINE plain_velocity fly_plain(const clt_body *body, const clt_body_motion *now, d2 fall, double ticks) {
    double kept = 1 - body->plain_drag * ticks;
    return (plain_velocity){*(const d2 *)&now->vx * kept + fall, now->spin * kept};
}
