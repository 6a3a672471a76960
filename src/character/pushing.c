// What a character does to the bodies that it meets, and what walls do to it.
//
// It never enters a body that it pushes. It gives that body its own speed, the step moves it as far as the rest of the
// world allows, and the next move follows.
#include "character/walker.h"

/// Bodies that one move pushes, and overlaps that it leaves.
#define MOST_PUSHED 8
#define MOST_OVERLAPS 8

static int32_t slot_of(const clt_obstacle *obstacle) { return obstacle->body & CLT_SLOT_MASK; }

CLT_STAGE void clt_report_stop(clt_walker *walker, const clt_stop *stop) {
    clt_query *query = &walker->sweeper.query;
    const clt_search *search = &query->world->search;
    const clt_obstacle *obstacle = stop->obstacle;
    for (int32_t i = 0; i < search->found.count; i++) {
        const clt_hit *hit = &search->found.at[i];
        bool is_alike = hit->normal_x * stop->at.normal.x + hit->normal_y * stop->at.normal.y > 0.99;
        if (hit->body == obstacle->body && hit->part == obstacle->part && is_alike) return;
    }
    clt_add_hit(query, obstacle->body, obstacle->part,
                &(clt_meeting){walker->travelled, stop->at.normal, stop->at.point});
}

CLT_COLD clt_xy clt_velocity_at(const clt_world *world, int32_t slot, clt_xy point) {
    const clt_body_motion *now = &world->motions.at[slot];
    return clt_xy_along((clt_xy){now->vx, now->vy}, now->spin,
                        clt_xy_perp(clt_xy_sub(point, (clt_xy){now->x, now->y})));
}

CLT_COLD static void ignore_body(clt_walker *walker, clt_handle body, bool is_ignored) {
    FOR_OBSTACLES(&walker->sweeper, obstacle) {
        if (obstacle->body == body) obstacle->is_ignored = is_ignored;
    }
}

// The floor's friction, which took `lack` px/tick from a body, also tipped it forward. The push makes up for both, or a
// crate would go end over end. A ball, which has no extent, rolls.
CLT_COLD static double steadied_spin(const clt_walker *walker, int32_t slot, clt_xy heading, double lack) {
    const clt_world *world = walker->sweeper.query.world;
    const clt_body_properties *properties = &world->properties.at[slot];
    double lever = clt_xy_cross(walker->up, heading) * world->bodies.at[slot].max_extent;
    double tipping = lack * lever * properties->inverse_inertia / properties->inverse_mass;
    double spin = world->motions.at[slot].spin;
    return spin - (tipping > 0 ? clampd(spin, 0, tipping) : clampd(spin, tipping, 0));
}

CLT_COLD void clt_push_bodies(clt_walker *walker, clt_xy heading, double left, double length) {
    clt_world *world = walker->sweeper.query.world;
    clt_handle pushed[MOST_PUSHED];
    int count = 0;
    clt_stop stop;
    while (walker->push_mass > 0 && left > 0 && count < MOST_PUSHED &&
           clt_find_stop(&walker->sweeper, walker->at, heading, left, &stop)) {
        int32_t slot = slot_of(stop.obstacle);
        // The inverse mass is rounded to single precision.
        bool is_light = walker->push_mass * world->properties.at[slot].inverse_mass >= 1 - 1e-6;
        bool is_ground = walker->ground.obstacle && walker->ground.obstacle->body == stop.obstacle->body;
        if (!(world->flags.at[slot] & BODY_DYNAMIC) || !is_light || is_ground) break;
        const clt_body_motion *now = &world->motions.at[slot];
        clt_xy velocity = {now->vx, now->vy};
        double lack = (length - stop.at.distance) / walker->ticks +
                      clt_xy_dot(clt_xy_sub(walker->ground_velocity, velocity), heading);
        velocity = clt_xy_along(velocity, lack, heading);
        if (lack > 0)
            clt_body_set_velocity(world, stop.obstacle->body, velocity.x, velocity.y,
                                  steadied_spin(walker, slot, heading, lack));
        clt_report_stop(walker, &stop);
        ignore_body(walker, pushed[count++] = stop.obstacle->body, true);
    }
    while (count > 0) ignore_body(walker, pushed[--count], false);
}

static f4 teleport_of(const clt_world *world, int32_t slot) {
    const float *by = world->properties.at[slot].teleport;
    bool is_placed = world->flags.at[slot] & BODY_TELEPORTED && !clt_find_character(world, slot);
    return is_placed ? (f4){by[0], by[1], by[2], 0} : F4_ZERO;
}

CLT_COLD bool clt_has_moved(const clt_world *world, int32_t slot) {
    return i4_bits((world->bodies.at[slot].displacement != 0) | (teleport_of(world, slot) != 0)) != 0;
}

// How far a wall has come: in the step that is ending, or to where it is about to glide; and by being placed. A jumper
// may have got into a one-way body after that was placed.
CLT_COLD static clt_xy approach_of(const clt_walker *walker, const clt_obstacle *wall, bool is_after_step) {
    const clt_world *world = walker->sweeper.query.world;
    int32_t slot = slot_of(wall);
    const clt_body_motion *now = &world->motions.at[slot];
    f4 way = is_one_way(wall) && walker->was_rising ? F4_ZERO : teleport_of(world, slot);
    if (is_after_step) way += world->bodies.at[slot].displacement;
    return clt_xy_add((clt_xy){way[0], way[1]}, clt_xy_sub(wall->position, (clt_xy){now->x, now->y}));
}

// The shift that takes the walker out of an obstacle; zero if it is clear, or may stay.
CLT_COLD static clt_xy way_out(const clt_walker *walker, const clt_obstacle *obstacle, bool is_after_step) {
    const clt_xy none = {0, 0};
    const clt_sweeper *sweeper = &walker->sweeper;
    const clt_world *world = sweeper->query.world;
    if (obstacle->is_ignored || (is_after_step && !clt_has_moved(world, slot_of(obstacle)))) return none;
    clt_meeting gap = clt_gap_to_obstacle(sweeper, obstacle, walker->at);
    if (gap.distance >= -TOUCHING / 2) return none;

    // A wall that came from outside pushes it on, however deep it has got.
    clt_xy approach = approach_of(walker, obstacle, is_after_step);
    double length = clt_xy_length(approach);
    clt_xy before = clt_xy_add(walker->at, approach);
    bool came_in = length > 0 && clt_gap_to_obstacle(sweeper, obstacle, before).distance > -FLUSH;
    if (came_in) {
        clt_xy heading = clt_xy_unit(approach, length);
        clt_meeting entry = clt_meet_obstacle(sweeper, obstacle, before, clt_xy_scale(heading, -1));
        if (entry.distance <= length && clt_xy_dot(entry.normal, gap.normal) < 0.9)
            gap =
                (clt_meeting){(entry.distance - length) * clt_xy_dot(heading, entry.normal), entry.normal, entry.point};
    }
    if (is_one_way(obstacle) && (clt_xy_dot(gap.normal, obstacle->one_way) < sweeper->face_facing ||
                                 (!came_in && (gap.distance < -sweeper->one_way_depth || walker->was_rising))))
        return none;
    // Ground lifts it straight up, so that it does not creep.
    if (clt_is_walkable(walker, gap.normal))
        return clt_xy_scale(walker->up, -gap.distance / clt_xy_dot(gap.normal, walker->up));
    // The step moves a dynamic body out of it.
    return world->flags.at[slot_of(obstacle)] & BODY_DYNAMIC ? none : clt_xy_scale(gap.normal, -gap.distance);
}

// Lifts the walker clear of every wall, if half of its own size is enough.
CLT_COLD static void climb_out(clt_walker *walker, clt_xy from) {
    for (double lift = 0; lift <= box_size(walker->sweeper.box) / 2 + FLUSH;) {
        clt_xy at = clt_xy_along(from, lift, walker->up);
        double depth = 0;
        FOR_OBSTACLES(&walker->sweeper, wall) {
            if (wall->is_ignored || is_one_way(wall)) continue;
            double gap = clt_gap_to_obstacle(&walker->sweeper, wall, at).distance;
            if (gap < -depth) depth = -gap;
        }
        if (depth < TOUCHING) {
            walker->at = at;
            return;
        }
        lift += depth + FLUSH / 2;
    }
}

// The deepest first, since leaving a floor also leaves the covered sides of its tiles.
CLT_STAGE void clt_leave_walls(clt_walker *walker, bool is_after_step) {
    double travelled = walker->travelled;
    clt_xy start = walker->at;
    clt_xy longest = {0, 0};
    for (int i = 0; i < MOST_OVERLAPS; i++) {
        clt_obstacle *deepest = NULL;
        longest = (clt_xy){0, 0};
        FOR_OBSTACLES(&walker->sweeper, obstacle) {
            clt_xy shift = way_out(walker, obstacle, is_after_step);
            if (clt_xy_dot(shift, shift) <= clt_xy_dot(longest, longest)) continue;
            longest = shift;
            deepest = obstacle;
        }
        if (!deepest) break;
        clt_xy at = walker->at;
        deepest->is_ignored = true;
        clt_slide(walker, longest, false);
        deepest->is_ignored = false;
        if (clt_xy_equal(at, walker->at)) break;
    }
    if (clt_xy_length(longest) > FLUSH && has_up(walker)) climb_out(walker, start);
    // Over a corner, a round foot has been lifted further than it need be.
    double lift = clt_xy_dot(clt_xy_sub(walker->at, start), walker->up);
    if (lift > TOUCHING) clt_advance(walker, clt_xy_scale(walker->up, -1), lift, &(clt_stop){0});
    walker->travelled = travelled;
}
