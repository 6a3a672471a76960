// Textbook friction: one coefficient for sticking and one for sliding.
#include "solver/solver.h"

/// px/tick. Slower slip is held by static friction.
#define STUCK_SLIP 0.02f

CLT_STAGE clt_grip clt_coulomb_grip(const clt_world *world, const clt_sliding *sliding) {
    clt_grip grip = {
        .coefficient = f4_max(sliding->friction, F4_ZERO), .hold = f4_all(CLT_HUGE), .cap = f4_all(CLT_HUGE)};
    if (!world->has_rare_friction) return grip;
    uint32_t stuck = i4_bits((sliding->slip <= STUCK_SLIP) & (sliding->friction > 0));
    for (; stuck; stuck &= stuck - 1) {
        int lane = __builtin_ctz(stuck);
        const clt_contact *contact = &world->contacts.at[sliding->sources[lane] - 1];
        // Static friction belongs to the body whose friction counts: a static body's own is overwritten with 1.
        const clt_body_properties *a = &world->properties.at[contact->body_a];
        const clt_body_properties *b = &world->properties.at[contact->body_b];
        grip.coefficient[lane] = maxf(sliding->friction[lane], (a->friction < b->friction ? a : b)->static_friction);
    }
    return grip;
}
