// How a character spends its offset.
//
// Seen from the side, what is left of a move once it meets something is split: the part across `up` follows walkable
// slopes, and ceilings that are as gentle, and is stopped by all else, and the part along `up` is stopped by floors and
// ceilings and slides past all else. So pressing on a wall never slows a fall, and weight never creeps down a slope.
#include "character/walker.h"

/// Surfaces that one stride or slide takes.
#define MOST_SLIDES 12
/// Pieces into which a walk is cut, so that it keeps to the ground at any speed.
#define MOST_STRIDES 64

CLT_STAGE void clt_slide(clt_walker *walker, clt_xy offset, bool is_own_move) {
    clt_xy way = offset;
    double share = 1;
    clt_xy last_normal = {0, 0};
    for (int i = 0; i < MOST_SLIDES; i++) {
        double length = clt_xy_length(way);
        clt_stop stop;
        if (length * share <= COINCIDENT || !clt_advance(walker, clt_xy_unit(way, length), length * share, &stop))
            return;
        share -= stop.at.distance / length;
        clt_xy normal = stop.at.normal;
        double inward = -clt_xy_dot(offset, normal);
        if (is_own_move) {
            clt_report_stop(walker, &stop);
            clt_push_bodies(walker, clt_xy_scale(normal, -1), inward * share, inward);
        }
        way = clt_xy_along(offset, inward, normal);
        // In a corner, the way along one side leads into the other.
        if (stop.at.distance <= TOUCHING && clt_xy_dot(way, last_normal) < 0) return;
        last_normal = normal;
    }
}

// Goes up, on and down. Returns how far on that took it; or 0, having stayed, if it found no step.
CLT_STAGE static double step_up(clt_walker *walker, clt_xy forward, double length) {
    clt_xy at = walker->at;
    double travelled = walker->travelled;
    clt_stop rise;
    clt_stop run;
    clt_stop landing;
    clt_advance(walker, walker->up, walker->step_height, &rise);
    clt_advance(walker, forward, length, &run);
    bool has_landed = clt_advance(walker, clt_xy_scale(walker->up, -1), rise.at.distance + FLUSH, &landing);
    walker->travelled = travelled;
    if (run.at.distance > TOUCHING &&
        (!has_landed || (clt_is_ground(walker, &landing) && clt_may_climb(walker, &landing)))) {
        if (has_landed) walker->ground = landing;
        walker->travelled += run.at.distance;
        return run.at.distance;
    }
    walker->at = at;
    return 0;
}

// Goes `length` px forward, measured along the slopes and ceilings that it follows. Returns what it could not go.
CLT_STAGE static double stride(clt_walker *walker, clt_xy forward, double length) {
    clt_xy heading = forward;
    bool has_ducked = false;
    for (int i = 0; i < MOST_SLIDES && length > COINCIDENT; i++) {
        clt_stop stop;
        if (!clt_advance(walker, heading, length, &stop)) return 0;
        length -= stop.at.distance;
        if (length <= TOUCHING && stop.at.distance > 0) return 0;
        has_ducked &= stop.at.distance <= TOUCHING;
        bool is_slope = clt_is_walkable(walker, stop.at.normal) && clt_may_climb(walker, &stop);
        double stepped = !is_slope && walker->ground.obstacle ? step_up(walker, forward, length) : 0;
        if (stepped > 0) {
            length -= stepped;
            heading = forward;
            continue;
        }
        clt_report_stop(walker, &stop);
        if (!is_slope && (has_ducked || !clt_is_walkable(walker, clt_xy_scale(stop.at.normal, -1)))) return length;
        has_ducked |= !is_slope;
        heading = clt_xy_perp(stop.at.normal);
        if (clt_xy_dot(heading, forward) < 0) heading = clt_xy_scale(heading, -1);
        if (is_slope && !walker->is_rising) walker->ground = stop;
    }
    return 0;
}

// Goes `length` px of the `whole` that it was asked to go across `up`.
CLT_STAGE static void go_across(clt_walker *walker, double length, double whole) {
    clt_xy forward = clt_xy_scale(clt_xy_perp(walker->up), length < 0 ? -1 : 1);
    double left = __builtin_fabs(length);
    double reach = walker->reach;
    // No walkable slope falls away by more than the reach within one stride.
    double longest = reach > UNEVENNESS ? clampd(reach * walker->least_facing, left / MOST_STRIDES, left) : left;
    while (left > COINCIDENT) {
        double next = walker->ground.obstacle && longest < left ? longest : left;
        clt_xy start = walker->at;
        double blocked = stride(walker, forward, next);
        // A slope that ends within the stride has thrown it above what follows.
        double climbed = clampd(clt_xy_dot(clt_xy_sub(walker->at, start), walker->up), 0, next);
        if (walker->ground.obstacle) clt_settle(walker, reach + climbed);
        left -= next;
        if (blocked == 0) continue;
        clt_push_bodies(walker, forward, left + blocked, __builtin_fabs(whole));
        return;
    }
}

CLT_STAGE void clt_walk(clt_walker *walker, clt_xy offset) {
    double length = clt_xy_length(offset);
    double across = clt_xy_cross(walker->up, offset);
    double height = clt_xy_dot(walker->up, offset);
    double share = 1;
    if (walker->is_rising || !clt_settle(walker, FLUSH)) {
        clt_stop stop;
        walker->ground.obstacle = NULL;
        if (length == 0 || !clt_advance(walker, clt_xy_unit(offset, length), length, &stop)) return;
        clt_report_stop(walker, &stop);
        share -= stop.at.distance / length;
        if (!walker->is_rising && clt_is_ground(walker, &stop)) walker->ground = stop;
    }
    if (walker->is_rising) clt_move_vertically(walker, height * share);
    go_across(walker, across * share, across);
    if (height >= 0) return;
    if (walker->ground.obstacle && clt_settle(walker, FLUSH)) clt_report_stop(walker, &walker->ground);
    else clt_move_vertically(walker, height * share);
}
