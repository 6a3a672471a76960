// What `friction` means. Matter.js's is not a coefficient: fast sliding loses a fixed speed each step whatever the
// load, and slow sliding grips far harder. This law fits both, four contacts at a time.
#include "matter/matter.h"

/// px/tick. A faster approach counts as fast sliding.
#define FAST_APPROACH 1.0f
/// The greatest coefficient: more would only tip a box over. Bodies that cannot turn may have the second.
#define MAX_GRIP 1.5f
#define UPRIGHT_GRIP 15.0f

CLT_STAGE clt_grip clt_matter_grip(const clt_world *world, const clt_sliding *at) {
    const clt_world_options *settings = &world->head.settings;
    f4 most = f4_pick(at->inverse_inertia == 0, f4_all(UPRIGHT_GRIP), f4_all(MAX_GRIP));
    float gravity = vec_length(vec((float)settings->gravity_x, (float)settings->gravity_y));
    float per_gravity = gravity > 0 ? STANDARD_GRAVITY / maxf(gravity, 1e-9f) : 1;
    f4 share = at->mass * at->inverse_mass;
    f4 sliding = 14.4f * share * at->friction;
    f4 sticking = STICKING * f4_root(at->friction * f4_max(1 - at->slip * (1 / FAST_SLIP), F4_ZERO));
    f4 slow = f4_min(f4_max(sliding, sticking) * per_gravity, most);
    i4 fast = (at->slip >= FAST_SLIP) | (at->approach > FAST_APPROACH);
    return (clt_grip){f4_pick(fast, most, slow),
                      f4_pick(fast, (float)settings->friction_iterations * at->friction * at->mass, f4_all(CLT_HUGE))};
}
