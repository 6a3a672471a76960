// A character's move from start to end, and its ride on what it stands on.
//
// The world remembers where a character touched its ground, and the ground's pose. However that pose then changes, by a
// step or by the host, the character goes with its foothold: at the end of the step, or at the start of its next move.
#include "character/walker.h"

/// px. Any deeper in a one-way body than this, a character is passing through.
#define ONE_WAY_DEPTH 0.1

static clt_xy position_xy(const clt_world *world, int32_t slot) { return pose_of(world, slot).position; }

// How far its foothold has gone since the record was made.
CLT_COLD static clt_xy ride_of(const clt_world *world, const clt_character *record, bool is_after_step) {
    const clt_xy none = {0, 0};
    int32_t slot = find_body(world, record->ground);
    if (slot < 0) return none;
    clt_pose pose = pose_of(world, slot);
    clt_xy ride = clt_xy_sub(pose.position, record->ground_position);
    const clt_body *ground = &world->bodies.at[slot];
    // A platform that was put somewhere else altogether leaves its rider behind.
    if (world->flags.at[slot] & BODY_TELEPORTED && clt_xy_length(ride) > 2 * (ground->max_extent + ground->min_extent))
        return none;
    if (pose.angle != record->ground_angle) {
        clt_direction turn = clt_direction_of(pose.angle - record->ground_angle);
        clt_xy arm = clt_xy_sub(record->foothold, record->ground_position);
        ride = clt_xy_add(ride, clt_xy_sub(clt_xy_rotate(arm, (clt_xy){turn.cos, turn.sin}), arm));
    }
    if (!is_after_step) return ride;
    clt_xy along = clt_xy_perp(record->normal);
    double speed = world->properties.at[slot].surface_speed;
    if (world->flags.at[slot] & BODY_CONVEYOR && !i4_bits(ground->displacement != 0))
        speed += clt_xy_dot(clt_velocity_at(world, slot, record->foothold), along);
    return clt_xy_along(ride, speed * world->ticks, along);
}

// How far it has sunk into the ground that it drops through; infinite if there is none.
CLT_COLD static double drop_depth(const clt_world *world, const clt_character *record, clt_xy up) {
    int32_t ground = find_body(world, record->dropped);
    if (ground < 0) return CLT_UNLIMITED;
    return clt_xy_dot(clt_xy_sub(record->drop_start, clt_xy_sub(record->position, position_xy(world, ground))), up);
}

// By a joint that keeps them from colliding, as the last step found it.
static bool is_joined(const clt_world *world, int32_t slot, clt_handle other) {
    return world->joints.count > 0 && clt_pair_set_has(&world->joined, slot, other & CLT_SLOT_MASK);
}

// Gathers all that a ride and then a move can meet.
CLT_COLD static clt_status start_walker(clt_walker *walker, clt_world *world, const clt_character *record, clt_xy ride,
                                        clt_xy offset, bool only_looks) {
    int32_t slot = record->body & CLT_SLOT_MASK;
    const clt_move_options *options = &record->options;
    clt_xy up = {options->up_x, options->up_y};
    double length = clt_xy_length(offset);
    *walker = (clt_walker){
        .sweeper = {.one_way_depth = ONE_WAY_DEPTH, .face_facing = LEAST_FACING},
        .up = clt_xy_unit(up, clt_xy_length(up)),
        .least_facing = clampd(clt_cos(options->max_slope) - 1e-7, 1e-3, 1),
        .step_height = options->step_height + UNEVENNESS,
        .reach = clampd(options->snap, options->step_height + UNEVENNESS, CLT_UNLIMITED),
        .settled_at = {CLT_UNLIMITED, 0},
        .push_mass = options->push_mass,
        .ticks = options->ticks,
    };
    walker->is_rising = walker->was_rising = clt_xy_dot(offset, walker->up) > 1e-7 * length;
    clt_sweeper *sweeper = &walker->sweeper;
    // It lands on the corner of a one-way body only where it could stand, and never catches on one as it jumps past.
    sweeper->corner_facing = walker->is_rising ? 2 : has_up(walker) ? walker->least_facing : LEAST_FACING;
    clt_status status = clt_begin_query(&sweeper->query, world, position_xy(world, slot), ride, NULL);
    if (status) return status;
    const clt_body_properties *own = &world->properties.at[slot];
    sweeper->query.filter = options->has_filter
                                ? (clt_filter){(int32_t)(int64_t)options->group, (uint32_t)(int64_t)options->category,
                                               (uint32_t)(int64_t)options->mask, true, false}
                                : (clt_filter){own->group, own->category, own->mask, true, false};
    clt_adopt_body(sweeper, world, slot, false);
    sweeper->only_looks = only_looks;
    // Stairs and slopes lead up or down by about as much as they lead on, and an overlap may be half as deep as it is.
    double reach = walker->reach;
    double margin = 2 * (length + reach) + length * reach / (reach * walker->least_facing + length / 8) +
                    clt_xy_length(ride) + box_size(sweeper->box) / 2;
    clt_gather_obstacles(sweeper, 0, 0, margin);
    // A drop goes on until it is well into its ground, which may sink away first, and whose neighbours open with it.
    double depth = drop_depth(world, record, walker->up);
    clt_handle dropped = depth < FOOTING && !walker->is_rising ? record->dropped : 0;
    bool opens_all = options->drop_through || (dropped && depth > -FLUSH);
    FOR_OBSTACLES(sweeper, obstacle) {
        obstacle->is_ignored = (is_one_way(obstacle) && (opens_all || obstacle->body == dropped)) ||
                               is_joined(world, slot, obstacle->body);
    }
    return sweeper->query.is_out_of_memory ? CLT_OUT_OF_MEMORY : CLT_OK;
}

// It has a bit of its own in `is_ignored`, so that a ground which the walker drops through stays open.
CLT_COLD static void toggle_carrier(clt_walker *walker, clt_handle ground) {
    const uint8_t carrier = 2;
    FOR_OBSTACLES(&walker->sweeper, obstacle) {
        if (obstacle->body == ground) obstacle->is_ignored ^= carrier;
    }
}

// Takes the walker along with its ground, which has moved already and so is not in its way.
CLT_COLD static void go_with_ground(clt_walker *walker, clt_handle ground, clt_xy ride, bool is_after_step) {
    double length = clt_xy_length(ride);
    if (length > 0) {
        toggle_carrier(walker, ground);
        clt_slide(walker, ride, false);
        toggle_carrier(walker, ground);
    }
    // A ground that turns comes up under one side of it, or drops away a little.
    double depth = walker->sweeper.one_way_depth;
    walker->sweeper.one_way_depth += length;
    clt_leave_walls(walker, is_after_step);
    walker->sweeper.one_way_depth = depth;
    if (length > 0) clt_settle(walker, length + FLUSH);
    walker->travelled = 0;
}

static bool is_dynamic(const clt_world *world, clt_handle body) {
    int32_t slot = find_body(world, body);
    return slot >= 0 && world->flags.at[slot] & BODY_DYNAMIC;
}

// Finds the ground under the walker where it has ended, and writes both to its record.
CLT_COLD static void finish_walk(clt_walker *walker, clt_character *record) {
    clt_world *world = walker->sweeper.query.world;
    clt_xy start = walker->sweeper.query.start;
    clt_handle last_ground = record->ground;
    record->ground =
        has_up(walker) && !walker->is_rising && clt_settle(walker, FLUSH) ? walker->ground.obstacle->body : 0;
    record->position = (clt_xy){clampd(start.x + walker->at.x, -CLT_MAX_COORDINATE, CLT_MAX_COORDINATE),
                                clampd(start.y + walker->at.y, -CLT_MAX_COORDINATE, CLT_MAX_COORDINATE)};
    if (record->ground) {
        clt_pose pose = pose_of(world, record->ground & CLT_SLOT_MASK);
        record->ground_position = pose.position;
        record->ground_angle = pose.angle;
        record->foothold = clt_xy_add(start, walker->ground.at.point);
        record->normal = walker->ground.at.normal;
    }
    // It has no contact with a ground that is dynamic, which it would pin down.
    if (record->ground == last_ground || !(is_dynamic(world, record->ground) || is_dynamic(world, last_ground))) return;
    int32_t slot = record->body & CLT_SLOT_MASK;
    world->flags.at[slot] |= BODY_EDITED;
    clt_reinsert_proxies(world, slot);
}

// The character's record as the move finds it, and its checked arguments.
CLT_COLD static clt_status read_move(clt_world *world, clt_handle body, clt_xy offset, const clt_move_options *options,
                                     clt_character *record) {
    static const clt_range ranges[] = {{-CLT_MAX_COORDINATE, CLT_MAX_COORDINATE},
                                       {-CLT_MAX_COORDINATE, CLT_MAX_COORDINATE}};
    int32_t slot = find_body(world, body);
    if (slot < 0) return CLT_STALE_HANDLE;
    clt_world_drop_draft(world);
    if (!(world->flags.at[slot] & BODY_KINEMATIC)) return CLT_OUT_OF_RANGE;
    const clt_character *last = clt_find_character(world, slot);
    *record = last ? *last : (clt_character){.body = body};
    clt_status status = clt_move_options_read(options, &record->options);
    return status ? status : clt_check_ranges((const double[]){offset.x, offset.y}, ranges, 2);
}

CLT_COLD int32_t clt_character_survey(clt_world *world, clt_handle body, double dx, double dy,
                                      const clt_move_options *options) {
    clt_character record;
    clt_walker walker;
    clt_status status = read_move(world, body, (clt_xy){dx, dy}, options, &record);
    if (status) return status;
    status = start_walker(&walker, world, &record, ride_of(world, &record, false), (clt_xy){dx, dy}, true);
    clt_end_query(&walker.sweeper.query);
    return status ? status : world->search.seen.count;
}

CLT_COLD static void remember_skips(const clt_world *world, clt_character *record) {
    const clt_ints *skipped = &world->search.skipped;
    for (int32_t i = 0; i < REMEMBERED_SKIPS; i++) {
        int32_t slot = i < skipped->count ? skipped->at[i] : -1;
        record->skipped[i] = slot < 0 ? 0 : make_handle(slot, world->properties.at[slot].generation);
    }
}

CLT_COLD int32_t clt_character_move(clt_world *world, clt_handle body, double dx, double dy,
                                    const clt_move_options *options, clt_move_result *result) {
    clt_xy offset = {dx, dy};
    clt_character record;
    clt_status status = result ? read_move(world, body, offset, options, &record) : CLT_STALE_HANDLE;
    if (status) return status;
    int32_t slot = body & CLT_SLOT_MASK;
    clt_xy ride = ride_of(world, &record, false);
    clt_walker walker;
    clt_query *query = &walker.sweeper.query;
    status = start_walker(&walker, world, &record, ride, offset, false);
    remember_skips(world, &record);
    clt_end_query(query);
    if (!status && !RESERVE_MORE(world->characters, 1)) status = CLT_OUT_OF_MEMORY;
    if (status) return status;

    clt_handle last_ground = record.ground;
    int32_t ground = find_body(world, record.ground);
    if (ground >= 0) walker.ground_velocity = clt_velocity_at(world, ground, record.foothold);
    go_with_ground(&walker, record.ground, ride, false);
    if (record.options.drop_through && ground >= 0 && world->flags.at[ground] & BODY_ONE_WAY) {
        record.dropped = record.ground;
        record.drop_start = clt_xy_sub(clt_xy_add(query->start, walker.at), position_xy(world, ground));
    }
    if (has_up(&walker)) clt_walk(&walker, offset);
    else clt_slide(&walker, offset, true);
    clt_leave_walls(&walker, false);
    finish_walk(&walker, &record);
    // It lands with the speed of its fall.
    if (record.ground != last_ground)
        record.sinking = clampd(-clt_xy_dot(offset, walker.up) / walker.ticks, 0, CLT_MAX_SPEED);
    record.is_rising = walker.is_rising;
    if (record.ground || record.is_rising || drop_depth(world, &record, walker.up) >= FOOTING) record.dropped = 0;
    record.walked = clt_xy_add(record.walked, walker.at);
    if (clt_xy_length(record.walked) > CLT_MAX_COORDINATE) record.walked = (clt_xy){0, 0};
    clt_keep_character(world, &record);

    const clt_body_motion *now = &world->motions.at[slot];
    if (!clt_xy_equal(record.position, (clt_xy){now->x, now->y}) || world->flags.at[slot] & BODY_GLIDING)
        clt_body_place(world, body, record.position.x, record.position.y, pose_of(world, slot).angle);
    if (now->vx != 0 || now->vy != 0) clt_body_set_velocity(world, body, 0, 0, now->spin);
    clt_xy normal = record.ground ? record.normal : (clt_xy){0, 0};
    *result = (clt_move_result){record.position.x, record.position.y, record.ground, normal.x, normal.y};
    return world->search.found.count;
}

CLT_COLD static void carry(clt_world *world, clt_character *record, bool has_moving_walls) {
    int32_t slot = record->body & CLT_SLOT_MASK;
    clt_xy ride = ride_of(world, record, true);
    if (!(world->step_flags.at[slot] & STEP_ACTIVE) || (!has_moving_walls && ride.x == 0 && ride.y == 0)) return;
    for (int i = 0; i < REMEMBERED_SKIPS && record->skipped[i]; i++) clt_body_skip(world, record->skipped[i]);
    clt_walker walker;
    clt_status status = start_walker(&walker, world, record, ride, (clt_xy){0, 0}, false);
    clt_end_query(&walker.sweeper.query);
    if (status) return;
    walker.was_rising = record->is_rising;
    go_with_ground(&walker, record->ground, ride, true);
    if (!record->ground && walker.at.x == 0 && walker.at.y == 0) return;
    finish_walk(&walker, record);
    if (walker.at.x == 0 && walker.at.y == 0) return;
    world->motions.at[slot].x = record->position.x;
    world->motions.at[slot].y = record->position.y;
    clt_note_moved(world, slot);
}

CLT_COLD void clt_carry_characters(clt_world *world) {
    bool has_moving_walls = false;
    FOR_LISTED(world->active, slot) {
        if (has_moving_walls || world->flags.at[*slot] & BODY_DYNAMIC) continue;
        has_moving_walls = clt_has_moved(world, *slot);
    }
    clt_outdate_search(world);
    for (int32_t i = 0; i < world->characters.count; i++) {
        clt_character *record = &world->characters.at[i];
        int32_t slot = find_body(world, record->body);
        if (slot >= 0 && clt_find_character(world, slot) == record) {
            record->walked = (clt_xy){0, 0};
            carry(world, record, has_moving_walls);
            continue;
        }
        if (slot >= 0 && is_dynamic(world, record->ground)) clt_reinsert_proxies(world, slot);
        record->body &= CLT_SLOT_MASK;
    }
    // The void records have no generation.
    int32_t kept = 0;
    for (int32_t i = 0; i < world->characters.count; i++) {
        if (world->characters.at[i].body > CLT_SLOT_MASK && kept++ < i)
            world->characters.at[kept - 1] = world->characters.at[i];
    }
    world->characters.count = kept;
}
