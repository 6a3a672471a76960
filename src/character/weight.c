// A character's weight on dynamic ground.
//
// A bare force would fling a plank that is lighter than the character. So its mass is a point that falls, and in each
// step lands on the ground without a bounce. At rest that hands on exactly its weight, and in a free fall nothing.
#include "character/walker.h"

CLT_COLD static void weigh(clt_world *world, clt_character *record, int32_t slot, clt_xy gravity) {
    const clt_body_properties *ground = &world->properties.at[slot];
    double mass = record->options.mass;
    double strength = clt_xy_length(gravity);
    double gain = strength * world->ticks;
    clt_xy down = clt_xy_unit(gravity, strength);
    double lever = clt_xy_cross(clt_xy_sub(record->position, pose_of(world, slot).position), down);
    double speed = clt_xy_dot(clt_velocity_at(world, slot, record->position), down) + gain * ground->gravity_scale;
    double give = ground->inverse_mass + ground->inverse_inertia * lever * lever;
    double change = clampd(record->sinking + gain - speed, 0, CLT_MAX_SPEED) / (1 + mass * give);
    record->sinking = clampd(record->sinking + gain - change, -CLT_MAX_SPEED, CLT_MAX_SPEED);
    double force = mass * change / world->ticks;
    clt_body_apply_force(world, record->ground, down.x * force, down.y * force, lever * force);
}

CLT_STAGE void clt_weigh_characters(clt_world *world) {
    clt_xy gravity = {world->head.settings.gravity_x, world->head.settings.gravity_y};
    if (world->dt == 0 || clt_xy_length(gravity) == 0) return;
    for (int32_t i = 0; i < world->characters.count; i++) {
        clt_character *record = &world->characters.at[i];
        if (record->options.mass == 0) continue;
        int32_t slot = find_body(world, record->body);
        int32_t ground = find_body(world, record->ground);
        if (slot >= 0 && clt_find_character(world, slot) == record && ground >= 0 &&
            world->flags.at[ground] & BODY_DYNAMIC)
            weigh(world, record, ground, gravity);
    }
}
