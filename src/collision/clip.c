#include "collision/clip.h"

// Rounded ends meet along the line between the edges' nearest points, unless that is the face's normal anyway.
CLT_STAGE static void meet_at_ends(const clt_facing *facing, i4 may_meet, i4 side_by_side, clt_manifolds *out) {
    f4 least = f4_all(CLT_HUGE);
    vecs start = facing->reference[0];
    vecs finish = start;
    for (int side = 0; side < 2; side++) {
        const vecs *own = side ? facing->incident : facing->reference;
        const vecs *other = side ? facing->reference : facing->incident;
        vecs along = vecs_sub(other[1], other[0]);
        f4 per_square = f4_inverse_or_zero(vecs_dot(along, along));
        for (int i = 0; i < 2; i++) {
            f4 share = f4_clamp(vecs_dot(vecs_sub(own[i], other[0]), along) * per_square, F4_ZERO, f4_all(1));
            vecs near = vecs_step(other[0], along, share);
            f4 square = vecs_dot(vecs_sub(near, own[i]), vecs_sub(near, own[i]));
            i4 is_nearer = square < least;
            least = f4_min(least, square);
            start = vecs_pick(is_nearer, side ? near : own[i], start);
            finish = vecs_pick(is_nearer, side ? own[i] : near, finish);
        }
    }
    f4 distance = f4_root(least);
    vecs normal = vecs_scale(vecs_sub(finish, start), f4_inverse_or_zero(distance));
    i4 meet = may_meet & (distance >= 1e-3f) & ~(side_by_side & (vecs_dot(normal, facing->normal) > 0.9995f));
    f4 separation = distance - facing->radii;
    vecs point = vecs_step(start, normal, facing->reference_radius + 0.5f * separation);
    out->normal = vecs_pick(meet, vecs_scale(normal, facing->side), out->normal);
    out->separation = f4_pick(meet, separation, out->separation);
    out->separations[0] = f4_pick(meet, separation, out->separations[0]);
    out->points[0] = vecs_pick(meet, point, out->points[0]);
    out->count = (out->count & ~meet) | (meet & (separation <= facing->margin) & 1);
}

// Cuts the incident edges, which run against the reference edges, to the spans of those.
CLT_STAGE void clt_clip(const clt_facing *facing, clt_manifolds *out) {
    vecs normal = facing->normal;
    vecs tangent = {-normal.y, normal.x};
    f4 radii = facing->radii;
    f4 incident_low = vecs_dot(facing->incident[1], tangent);
    f4 incident_high = vecs_dot(facing->incident[0], tangent);
    f4 low = f4_max(vecs_dot(facing->reference[0], tangent), incident_low);
    f4 high = f4_min(vecs_dot(facing->reference[1], tangent), incident_high);
    f4 surface = vecs_dot(facing->reference[0], normal);
    f4 low_separation = vecs_dot(facing->incident[1], normal) - surface;
    f4 high_separation = vecs_dot(facing->incident[0], normal) - surface;
    f4 slope = (high_separation - low_separation) / (incident_high - incident_low);
    f4 separation = facing->core_separation - radii;
    i4 is_near = separation <= facing->margin;
    i4 has_round_ends = is_near & (radii > 0) & ((facing->core_separation > 0) | (low > high));
    // The others meet corner to corner, or with a segment end on.
    i4 has_two = high - low > 1e-3f;
    f4 first = f4_pick(has_two, low_separation + slope * (low - incident_low) - radii, separation);
    f4 second = f4_pick(has_two, high_separation + slope * (high - incident_high) - radii, separation);
    f4 middle = 0.5f * (low + high);
    surface += facing->reference_radius;
    out->normal = vecs_scale(normal, facing->side);
    out->separation = separation;
    out->separations[0] = first;
    out->separations[1] = second;
    out->points[0] = vecs_step(vecs_scale(tangent, f4_pick(has_two, low, middle)), normal, surface + 0.5f * first);
    out->points[1] = vecs_step(vecs_scale(tangent, f4_pick(has_two, high, middle)), normal, surface + 0.5f * second);
    out->count = (1 - has_two) & is_near;
    out->brink = F4_ZERO;
    if (i4_bits(has_round_ends)) meet_at_ends(facing, has_round_ends, low <= high, out);
}
