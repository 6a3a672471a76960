// The liquids of a world and their particles, as a host sees them.
#include "liquid/flow.h"

/// px. A particle that falls at top speed this far beyond every wall is lost.
#define LOST_BEYOND 2000

static int32_t first_particle(const clt_world *world, int32_t liquid) {
    int32_t first = 0;
    while (liquid > 0) first += world->liquids.at[--liquid].count;
    return first;
}

CLT_COLD static uint32_t bits_of(double value) { return (uint32_t)(int64_t)value; }

CLT_COLD clt_status clt_liquid_configure(clt_world *world, int32_t liquid, const clt_liquid_options *options) {
    if (!world || liquid < 0 || liquid > world->liquids.count) return CLT_STALE_HANDLE;
    clt_liquid_options given;
    clt_status status = liquid < CLT_MAX_LIQUIDS ? clt_liquid_options_read(options, &given) : CLT_OVER_LIMIT;
    if (status) return status;
    // With room for a particle, their address is never null.
    if (!RESERVE(world->liquids, liquid + 1) || !RESERVE(world->particles, 1)) return CLT_OUT_OF_MEMORY;
    if (liquid == world->liquids.count) PUSH(world->liquids, (clt_liquid){0});
    world->liquids.at[liquid] =
        (clt_liquid){world->liquids.at[liquid].count, (float)given.spacing,    (float)given.density,
                     (float)given.viscosity,          (float)given.damping,    (float)given.stiffness,
                     (int32_t)bits_of(given.group),   bits_of(given.category), bits_of(given.mask)};
    return CLT_OK;
}

int32_t clt_liquid_count(clt_world *world, int32_t liquid) {
    return world && liquid >= 0 && liquid < world->liquids.count ? world->liquids.at[liquid].count : CLT_STALE_HANDLE;
}

CLT_COLD clt_particle *clt_liquid_particles(clt_world *world, int32_t liquid) {
    return clt_liquid_count(world, liquid) < 0 ? NULL : world->particles.at + first_particle(world, liquid);
}

CLT_COLD clt_status clt_liquid_resize(clt_world *world, int32_t liquid, int32_t count) {
    int32_t old_count = clt_liquid_count(world, liquid);
    if (old_count < 0) return CLT_STALE_HANDLE;
    if (count < 0) return CLT_OUT_OF_RANGE;
    int32_t more = count - old_count;
    if (more > CLT_MAX_PARTICLES - world->particles.count) return CLT_OVER_LIMIT;
    if (!RESERVE_MORE(world->particles, more)) return CLT_OUT_OF_MEMORY;
    int32_t end = first_particle(world, liquid + 1);
    clt_particle *rest = world->particles.at + end;
    if (more != 0) __builtin_memmove(rest + more, rest, (size_t)(world->particles.count - end) * sizeof *rest);
    if (more > 0) __builtin_memset(rest, 0, (size_t)more * sizeof *rest);
    world->particles.count += more;
    world->liquids.at[liquid].count = count;
    return CLT_OK;
}

CLT_COLD clt_status clt_liquid_remove(clt_world *world, int32_t liquid) {
    clt_status status = clt_liquid_resize(world, liquid, 0);
    if (status) return status;
    clt_liquid *gone = world->liquids.at + liquid;
    __builtin_memmove(gone, gone + 1, (size_t)(--world->liquids.count - liquid) * sizeof *gone);
    if (world->liquids.count == 0) world->wet_bodies.count = world->expectations.count = 0;
    return CLT_OK;
}

// How far the walls and the origin reach in a direction.
CLT_COLD static float reach_of_walls(const clt_world *world, clt_vec way) {
    float reach = 0;
    for (int32_t i = 0; i < world->shapes.count; i++) {
        if ((world->proxies.at[i] & PROXY_TYPE) < PROXY_KINEMATIC) continue;
        const clt_shape *shape = &world->shapes.at[i];
        clt_vec origin = f4_xy(f4_narrow_two(position_of(&world->motions.at[shape->body])));
        reach = maxf(reach, vec_dot(origin, way) + shape->max_extent + shape->radius);
    }
    return reach;
}

// Also turns NaN into 0.
CLT_INLINE d2 within(d2 values, float limit) {
    return d2_widen(f4_keep(f4_abs(f4_narrow_two(values)) <= limit, f4_narrow_two(values)));
}

CLT_STAGE clt_box clt_tame_particles(clt_world *world, bool *has_filled) {
    clt_vec down = vec_unit(vec((float)world->head.settings.gravity_x, (float)world->head.settings.gravity_y));
    float lost_from = 0;
    clt_box bounds = f4_all(CLT_HUGE);
    const clt_particle *from = world->particles.at;
    clt_particle *to = world->particles.at;
    for (clt_liquid *liquid = world->liquids.at; liquid < world->liquids.at + world->liquids.count; liquid++) {
        for (const clt_particle *end = from + liquid->count; from < end; from++) {
            f4 motion = f4_narrow(*(const d2 *)&from->x, *(const d2 *)&from->vx);
            bool is_lost = i4_bits(f4_abs(motion) <= (float)CLT_MAX_COORDINATE) != 15;
            if (motion[2] * down.x + motion[3] * down.y > 0.9f * CLT_MAX_PARTICLE_SPEED) {
                if (lost_from == 0) lost_from = reach_of_walls(world, down) + LOST_BEYOND;
                is_lost |= vec_dot(f4_xy(motion), down) > lost_from;
            }
            if (is_lost) {
                liquid->count--;
                continue;
            }
            if (to != from) *to = *from;
            float squared = motion[2] * motion[2] + motion[3] * motion[3];
            if (squared > CLT_MAX_PARTICLE_SPEED * CLT_MAX_PARTICLE_SPEED)
                *(d2 *)&to->vx *= CLT_MAX_PARTICLE_SPEED / rootf(squared);
            *(d2 *)to->shear = within(*(const d2 *)to->shear, 1);
            if (!(to->compression >= 0 && to->compression <= 1)) {
                *has_filled |= to->compression == CLT_JUST_FILLED;
                if (to->compression != CLT_JUST_FILLED) to->compression = 0;
            }
            bounds = box_union(bounds, box_shift(motion));
            to++;
        }
    }
    world->particles.count = (int32_t)(to - world->particles.at);
    return box_place(bounds, (d2){0, 0});
}
