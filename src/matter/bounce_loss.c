// What a bounce loses in Matter.js besides what its restitution takes.
#include "matter/matter.h"

/// A bounce in Matter.js loses the speed of this many ticks of falling. Here that fades out as a program asks for no
/// loss at all: restitution 1 and no drag.
#define LOST_TICKS 1.3f
#define LOSS_PER_SOFTNESS 5.0f
#define LOSS_PER_DRAG 100.0f

CLT_INLINE float drag_of(const clt_world *world, int32_t slot) {
    return world->step_flags.at[slot] & STEP_MOVABLE ? world->properties.at[slot].drag : 0;
}

float clt_matter_bounce_loss(const clt_world *world, const clt_contact *contact, float pull) {
    float lossy = maxf(1 - contact->restitution, 0) * LOSS_PER_SOFTNESS +
                  maxf(drag_of(world, contact->body_a), drag_of(world, contact->body_b)) * LOSS_PER_DRAG;
    return LOST_TICKS * pull * clampf(lossy, 0, 1);
}
