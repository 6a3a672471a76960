// Bodies that are solid from one side only.
#include "contacts/contacts.h"

CLT_COLD bool clt_passes_one_way(const clt_world *world, int32_t body_a, int32_t body_b, const clt_manifold *manifold) {
    for (int side = 0; side < 2; side++) {
        int32_t slot = side ? body_b : body_a;
        if (!(world->flags.at[slot] & BODY_ONE_WAY)) continue;
        float facing = vec_dot(manifold->normal, world->properties.at[slot].one_way) * (side ? -1.0f : 1.0f);
        if (facing < 0.3f || manifold->separation < -2) return true;
    }
    return false;
}
