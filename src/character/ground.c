// What a character can stand on, and how it falls and rises.
#include "character/walker.h"

/// Surfaces that one fall or rise slides along.
#define MOST_SLIDES 8

CLT_STAGE bool clt_advance(clt_walker *walker, clt_xy heading, double range, clt_stop *stop) {
    bool is_stopped = clt_find_stop(&walker->sweeper, walker->at, heading, range, stop);
    walker->at = clt_xy_along(walker->at, stop->at.distance, heading);
    walker->travelled += stop->at.distance;
    return is_stopped;
}

bool clt_is_walkable(const clt_walker *walker, clt_xy normal) {
    return clt_xy_dot(normal, walker->up) >= walker->least_facing;
}

// The height above `point` of the first surface under a spot that is a step above it; NaN if none is walkable.
CLT_COLD static double ground_height(const clt_walker *walker, clt_xy point) {
    double reach = walker->step_height + FLUSH;
    clt_xy start = clt_xy_along(point, reach, walker->up);
    clt_meeting first = {.distance = 2 * reach};
    FOR_OBSTACLES(&walker->sweeper, obstacle) {
        clt_solid solid = clt_solid_of(&walker->sweeper, obstacle);
        clt_meeting entry;
        clt_find_ray_entry(&solid, start, clt_xy_scale(walker->up, -1), &entry);
        if (obstacle->is_ignored || entry.distance >= first.distance) continue;
        if (entry.distance >= 0) first = entry;
        else if (!is_one_way(obstacle) && clt_measure_gap(&solid, &(clt_solid){&start, 1, 0}).distance < 0)
            first = (clt_meeting){0};
    }
    return clt_is_walkable(walker, first.normal) ? reach - first.distance : __builtin_nan("");
}

// Whether there is walkable ground before and behind the place, with no more than a step between them. The second look
// is wider, for a step with a bevelled or rounded edge.
CLT_COLD static bool is_step(const clt_walker *walker, const clt_meeting *at) {
    clt_xy across = clt_xy_perp(walker->up);
    if (clt_xy_dot(across, at->normal) < 0) across = clt_xy_scale(across, -1);
    for (int look = 0; look < 2; look++) {
        double width = look ? walker->step_height : FLUSH;
        double before = ground_height(walker, clt_xy_along(at->point, width, across));
        double behind = ground_height(walker, clt_xy_along(at->point, -width, across));
        if (behind - before <= walker->step_height && -before <= walker->step_height && behind > -UNEVENNESS)
            return true;
    }
    return false;
}

CLT_STAGE bool clt_is_ground(const clt_walker *walker, const clt_stop *stop) {
    return clt_is_walkable(walker, stop->at.normal) ||
           (walker->step_height > UNEVENNESS && clt_xy_dot(stop->at.normal, walker->up) > TOUCHING &&
            is_step(walker, &stop->at));
}

CLT_STAGE bool clt_may_climb(const clt_walker *walker, const clt_stop *stop) {
    if (!clt_is_corner(&walker->sweeper, stop->obstacle, stop->at.normal)) return true;
    if (!walker->ground.obstacle) return false;
    double height = clt_xy_dot(clt_xy_sub(stop->at.point, walker->ground.at.point), walker->up);
    return height <= walker->step_height || is_step(walker, &stop->at);
}

// Goes `length` px along `way`, which is up or down. A real move loses what a slope takes of it, and a search for
// ground goes the whole height. Returns whether it came to a ceiling or to ground, which is then `stop`.
CLT_STAGE static bool travel(clt_walker *walker, clt_xy way, double length, bool is_real, clt_stop *stop) {
    bool is_down = clt_xy_dot(way, walker->up) < 0;
    clt_xy heading = way;
    double pace = 1;
    double last_side = 0;
    for (int i = 0; i < MOST_SLIDES && length > 0; i++) {
        if (!clt_advance(walker, heading, length * pace, stop)) return false;
        length -= stop->at.distance / pace;
        if (is_real) clt_report_stop(walker, stop);
        clt_xy normal = stop->at.normal;
        if (is_down ? clt_is_ground(walker, stop) : clt_is_walkable(walker, clt_xy_scale(normal, -1))) return true;
        double side = clt_xy_cross(normal, way);
        if (side * last_side < 0 && stop->at.distance <= TOUCHING) {
            // It is wedged between two steep sides, which hold it as a floor would.
            stop->at.normal = clt_xy_scale(way, -1);
            return true;
        }
        if (side == 0) return false;
        heading = clt_xy_scale(clt_xy_perp(normal), side > 0 ? 1 : -1);
        pace = is_real ? __builtin_fabs(side) : 1 / __builtin_fabs(side);
        last_side = side;
    }
    return false;
}

CLT_STAGE bool clt_settle(clt_walker *walker, double reach) {
    clt_xy at = walker->at;
    if (walker->ground.obstacle && clt_xy_equal(at, walker->settled_at)) return true;
    double travelled = walker->travelled;
    bool has_landed = travel(walker, clt_xy_scale(walker->up, -1), reach, false, &walker->ground);
    walker->travelled = travelled;
    if (has_landed) {
        walker->settled_at = walker->at;
        return true;
    }
    walker->at = at;
    walker->ground.obstacle = NULL;
    return false;
}

CLT_STAGE void clt_move_vertically(clt_walker *walker, double height) {
    clt_stop stop;
    clt_xy start = walker->at;
    if (!travel(walker, clt_xy_scale(walker->up, height < 0 ? -1 : 1), __builtin_fabs(height), true, &stop)) return;
    if (height < 0) walker->ground = stop;
    else clt_push_bodies(walker, walker->up, height - clt_xy_dot(clt_xy_sub(walker->at, start), walker->up), height);
}
