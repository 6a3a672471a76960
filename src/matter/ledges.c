// In Matter.js a box rocks a little as it rests, so one whose centre is right at the end of its shelf falls off.
#include "matter/matter.h"

/// px. A support that ends this near to the centre counts as ending as far short of it.
#define BRINK 1.0f

CLT_STAGE static void cut_back(clt_contact_manifold *manifold, clt_vec centre, float min_extent) {
    clt_vec tangent = vec_perp(manifold->normal);
    float offsets[2];
    for (int i = 0; i < 2; i++) offsets[i] = vec_dot(vec_sub(manifold->points[i].arm, centre), tangent);
    int end = absf(offsets[1]) < absf(offsets[0]);
    float span = offsets[!end] - offsets[end];
    // Less for a small body, and on a narrow post.
    float brink = minf(BRINK, minf(0.1f * min_extent, 0.125f * absf(span)));
    if (absf(offsets[end]) >= brink) return;
    manifold->points[end].arm =
        vec_step(manifold->points[end].arm, tangent, (span > 0 ? brink : -brink) - offsets[end]);
}

CLT_STAGE void clt_cut_back_ledges(clt_world *world) {
    for (const clt_constraint *each = world->constraints.at, *end = each + world->constraints.count; each < end;
         each++) {
        if (each->group != GROUP_FACE_WALL) continue;
        const clt_contact *contact = &world->contacts.at[each->source];
        clt_contact_manifold *manifold = &world->manifolds.at[each->source];
        bool is_a_resting = each->movers & 1;
        if (contact->count < 2 || world->flags.at[is_a_resting ? contact->body_b : contact->body_a] & BODY_DYNAMIC)
            continue;
        cut_back(manifold, is_a_resting ? manifold->origin_a : vec(0, 0),
                 world->bodies.at[is_a_resting ? contact->body_a : contact->body_b].min_extent);
    }
}
