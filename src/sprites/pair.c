#include "sprites/pair.h"

#include <stddef.h>

/// A shift within this many px, or within half the step, is a nudge.
#define NUDGE 0.5

bool clt_sprite_is_finite(const clt_sprite *sprite) {
    if (sprite == NULL) return false;
    double sum = 0;
    for (int axis = 0; axis < 2; axis++) {
        sum += sprite->center[axis] + sprite->half[axis];
        sum += sprite->step[axis] + sprite->travel[axis] + sprite->shift[axis];
    }
    return __builtin_isfinite(sum);
}

void clt_sprite_settle(clt_sprite *sprite) {
    double squared = clt_sprite_dot(sprite->shift, sprite->shift);
    if (squared == 0) return;
    double step_squared = clt_sprite_dot(sprite->step, sprite->step);
    bool nudge = step_squared > 0 && (squared <= NUDGE * NUDGE || 4 * squared <= step_squared);
    for (int axis = 0; axis < 2; axis++) {
        if (nudge) {
            sprite->travel[axis] += sprite->shift[axis];
        } else if (sprite->shift[axis] != 0) {
            sprite->travel[axis] = sprite->step[axis] = 0;
        }
        sprite->shift[axis] = 0;
    }
}

void clt_sprite_move(clt_sprite *sprite, double x, double y) {
    const double move[2] = {x, y};
    for (int axis = 0; axis < 2; axis++) {
        sprite->center[axis] += move[axis];
        sprite->travel[axis] += move[axis];
        sprite->moved[axis] += move[axis];
    }
}

clt_sprite_pair clt_sprite_pair_of(const clt_sprite *a, const clt_sprite *b) {
    bool round_a = a->shape == CLT_SPRITE_CIRCLE;
    bool round_b = b->shape == CLT_SPRITE_CIRCLE;
    clt_sprite_pair pair = {.radius = (round_a ? a->half[0] : 0) + (round_b ? b->half[0] : 0)};
    for (int axis = 0; axis < 2; axis++) {
        pair.at[axis] = a->center[axis] - b->center[axis];
        pair.core[axis] = (round_a ? 0 : a->half[axis]) + (round_b ? 0 : b->half[axis]);
    }
    return pair;
}

/// From within the core, leaves by the nearest side. Ties go left, right, down, up.
static double leave_core(const clt_sprite_pair *pair, double normal[2]) {
    double across = pair->core[0] - __builtin_fabs(pair->at[0]);
    double upright = pair->core[1] - __builtin_fabs(pair->at[1]);
    if (across <= upright) {
        normal[0] = pair->at[0] <= 0 ? -1 : 1;
        return across + pair->radius;
    }
    normal[1] = pair->at[1] >= 0 ? 1 : -1;
    return upright + pair->radius;
}

bool clt_sprite_find_push(const clt_sprite_pair *pair, clt_sprite_push *push) {
    double outside[2];
    for (int axis = 0; axis < 2; axis++) {
        double excess = __builtin_fabs(pair->at[axis]) - pair->core[axis];
        if (excess > pair->radius) return false;
        outside[axis] = excess > 0 ? __builtin_copysign(excess, pair->at[axis]) : 0;
    }
    *push = (clt_sprite_push){0};
    double distance = __builtin_sqrt(clt_sprite_dot(outside, outside));
    double depth = distance > 0 ? pair->radius - distance : leave_core(pair, push->normal);
    for (int axis = 0; axis < 2; axis++) {
        if (distance > 0) push->normal[axis] = outside[axis] / distance;
        push->move[axis] = push->normal[axis] * depth;
    }
    return depth > CLT_SPRITE_SLOP;
}

int32_t clt_sprite_escape(clt_sprite *a, const clt_sprite *b) {
    if (!clt_sprite_is_finite(a) || !clt_sprite_is_finite(b)) return CLT_NOT_FINITE;
    clt_sprite_pair pair = clt_sprite_pair_of(a, b);
    clt_sprite_push push;
    bool hit = clt_sprite_find_push(&pair, &push);
    for (int axis = 0; axis < 2; axis++) a->moved[axis] = hit ? push.move[axis] : 0;
    return hit;
}

int32_t clt_sprite_contains(const clt_sprite *sprite, double x, double y) {
    if (sprite == NULL) return 0;
    const double at[2] = {x - sprite->center[0], y - sprite->center[1]};
    if (sprite->shape == CLT_SPRITE_CIRCLE) return clt_sprite_dot(at, at) < sprite->half[0] * sprite->half[0];
    return __builtin_fabs(at[0]) < sprite->half[0] && __builtin_fabs(at[1]) < sprite->half[1];
}
