// The ends of walls. In Matter.js a box rocks a little as it rests, so one whose centre is right at the end of its
// shelf falls off.
#include "matter/matter.h"

/// px. A support that ends this near to the centre counts as ending as far short of it.
#define BRINK 1.0f
/// px. A body that is this far from a wall has left it.
#define CLEAR 1.0f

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

void clt_cut_back_ledges(clt_world *world) {
    for (int32_t i = 0; i < world->new_manifolds.count; i++) {
        const clt_contact *contact = &world->contacts.at[world->new_manifolds.at[i].contact];
        bool is_a_resting = world->flags.at[contact->body_a] & BODY_DYNAMIC;
        bool is_b_resting = world->flags.at[contact->body_b] & BODY_DYNAMIC;
        if (contact->count < 2 || is_a_resting == is_b_resting) continue;
        clt_contact_manifold *manifold = manifold_of(world, contact);
        cut_back(manifold, is_a_resting ? manifold->origin_a : vec(0, 0),
                 world->bodies.at[is_a_resting ? contact->body_a : contact->body_b].min_extent);
    }
}

CLT_COLD static bool is_clear_at(const clt_world *world, const clt_contact *contact, float time) {
    clt_sweep sweep = clt_sweep_of(world, contact->shape_a, contact->shape_b);
    clt_sweep_look(&sweep, time, CLEAR);
    return sweep.manifold.separation > CLEAR;
}

// To the solver a wall has no end for the whole step. So a ball that shot out of a lane into a deflector would be
// wedged between the two, and stop dead.
CLT_STAGE void clt_pass_ledges(clt_world *world, clt_ints walls, clt_ints *hidden) {
    FOR_LISTED(walls, index) {
        const clt_constraint *each = &world->constraints.at[*index];
        const clt_body *body = &world->bodies.at[mover_of(each)];
        if (body->first_hit >= 1) continue;
        float travel = vec_length(f4_xy(body->displacement));
        const clt_contact *contact = &world->contacts.at[each->source];
        if (travel * body->first_hit > CLEAR && -depth_of(manifold_of(world, contact)) < CLEAR &&
            !(contact->flags & CONTACT_OVERLAPPED) && is_clear_at(world, contact, body->first_hit))
            clt_hide_overlap(world, each->source, 2 * travel, hidden);
    }
}
