// Wheels. Matter.js's friction does not grow with the load, so light wheels could not move a heavy truck. It has no
// hinges or wheel joints for games to be tuned on, so what turns on one grips at least as the textbook says.
#include "matter/matter.h"

static bool is_wheel(const clt_world *world, int32_t slot, int32_t shape) {
    uint32_t flags = world->step_flags.at[slot];
    return flags & STEP_ON_AXLE && (flags & STEP_MOTORISED || world->shapes.at[shape].count == 1);
}

CLT_STAGE clt_grip clt_wheeled_grip(const clt_world *world, const clt_sliding *at) {
    clt_grip grip = clt_matter_grip(world, at);
    for (int lane = 0; lane < 4 && at->sources[lane]; lane++) {
        const clt_contact *contact = &world->contacts.at[at->sources[lane] - 1];
        if (!is_wheel(world, contact->body_a, contact->shape_a) && !is_wheel(world, contact->body_b, contact->shape_b))
            continue;
        float traction = minf(at->friction[lane], 1) * at->load[lane] * at->h;
        grip.hold[lane] = maxf(grip.hold[lane], traction);
        grip.cap[lane] = maxf(grip.cap[lane], traction);
    }
    return grip;
}
