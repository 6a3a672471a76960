// Sorts the particles into cells, by where they will be half way through the stint, and stores them again.
#include "liquid/flow.h"

_Static_assert(sizeof(clt_quad) % sizeof(f4) == 0, "Quads are carved from vectors");

CLT_COLD bool clt_take_particle_room(clt_flow *flow) {
    clt_world *world = flow->world;
    int32_t room = 4 * flow->quad_count;
    uint32_t size = 256;
    while (size < 2U * (uint32_t)room) size *= 2;
    flow->mask = size - 1;
    // The golden ratio spreads rows evenly over the table, however many there are and wherever they lie.
    flow->row_step = (uint32_t)((float)size * 0.381966f) | 1;
    flow->per_cell = 1 / (LISTED * SMOOTHING * flow->most_spacing);
    // The arena would hold all this twice over as it grew, so it is carved from a block that lasts. The neighbours are
    // found a vector at a time, which may run past the last particle.
    int32_t integers = (int32_t)size + 4 + 6 * room + 16;
    int32_t quad_vectors = flow->quad_count * (int32_t)(sizeof(clt_quad) / sizeof(f4));
    if (!RESERVE(world->particle_room, 2 * room + quad_vectors + integers / 4 + room / 8 + 1)) return false;
    flow->states = world->particle_room.at;
    flow->stresses = flow->states + room;
    flow->quads = (clt_quad *)(flow->stresses + room);
    flow->starts = (int32_t *)(flow->quads + flow->quad_count);
    flow->ranks = flow->starts + size + 4;
    flow->kind_of = (uint8_t *)(flow->starts + integers);
    flow->is_touched = __builtin_memset(flow->kind_of + room, 0, (size_t)room);
    flow->particle_of = flow->ranks + room;
    flow->first_touches = flow->particle_of + room;
    flow->touched = flow->first_touches + room;
    flow->cells = (uint32_t *)flow->touched + room + 1;
    flow->middles = flow->cells + room;
    // These fill the last four.
    for (int32_t rank = flow->count; rank < room; rank++) {
        flow->states[rank] = F4_ZERO;
        flow->kind_of[rank] = 0;
    }
    flow->quads[flow->quad_count - 1] = (clt_quad){0};
    return RESERVE(world->particle_neighbours, 18 * room);
}

// A particle is a few units away from where it really is, so that those on one point have a way to part.
CLT_INLINE u4 working_position(const clt_particle *particle, int32_t index) {
    u4 position = wrapped(*(const d2 *)&particle->x * UNITS_A_PX);
    uint32_t scatter = ((uint32_t)index + position[1]) * 0x9e3779b1U;
    return position + (u4){scatter >> 30, scatter >> 28 & 3, 0, 0};
}

CLT_STAGE void clt_sort_particles(clt_flow *shared, bool are_held) {
    const clt_flow flow = *shared;
    const clt_particle *particles = flow.world->particles.at;
    float half = are_held ? 0 : 0.5f * flow.length;
    // Each cell's count goes two places on, so that placing its particles leaves the next cell's start in its place.
    __builtin_memset(flow.starts, 0, (flow.mask + 3) * sizeof *flow.starts);
    for (int32_t i = 0; i < flow.count; i++) {
        u4 cell = cell_at(&flow, *(const d2 *)&particles[i].x + *(const d2 *)&particles[i].vx * half);
        flow.ranks[i] = (int32_t)((cell[1] * flow.row_step + cell[0]) & flow.mask);
        flow.starts[flow.ranks[i] + 2]++;
    }
    int32_t sum = 0;
    for (uint32_t cell = 2; cell <= flow.mask + 2; cell++) flow.starts[cell] = sum += flow.starts[cell];

    float top_speed = 0;
    for (int32_t i = 0, kind = 0; i < flow.count; kind++) {
        for (int32_t end = i + flow.world->liquids.at[kind].count; i < end; i++) {
            int32_t cell = flow.ranks[i];
            int32_t rank = flow.ranks[i] = flow.starts[cell + 1]++;
            u4 position = working_position(&particles[i], i);
            f4 velocity = are_held ? F4_ZERO : f4_narrow_two(*(const d2 *)&particles[i].vx);
            u4 middle = (position + rounded(velocity * (half * UNITS_A_PX))) >> COARSE_BITS;
            top_speed = maxf(top_speed, vec_dot(f4_xy(velocity), f4_xy(velocity)));
            flow.particle_of[rank] = i;
            flow.cells[rank] = (uint32_t)cell;
            flow.kind_of[rank] = (uint8_t)kind;
            flow.middles[rank] = (middle[0] & 0xffff) | middle[1] << 16;
            flow.states[rank] = F4_SHUFFLE((f4)position, velocity, 0, 1, 4, 5);
            clt_quad *quad = &flow.quads[rank >> 2];
            *lane_of(&quad->compression, rank) = (float)particles[i].compression;
            if (flow.is_plain) continue;
            *lane_of(&quad->shear[0], rank) = (float)particles[i].shear[0];
            *lane_of(&quad->shear[1], rank) = (float)particles[i].shear[1];
        }
    }
    shared->top_speed = rootf(top_speed);
}

CLT_STAGE void clt_store_particles(const clt_flow *shared, bool are_held) {
    const clt_flow flow = *shared;
    clt_particle *particles = flow.world->particles.at;
    for (int32_t i = 0; i < flow.count; i++) {
        clt_particle *particle = &particles[i];
        int32_t rank = flow.ranks[i];
        f4 state = flow.states[rank];
        *(d2 *)&particle->x += d2_widen(units_between(state, (f4)working_position(particle, i)) * (1 / UNITS_A_PX));
        if (are_held) continue;
        clt_quad *quad = &flow.quads[rank >> 2];
        *(d2 *)&particle->vx = d2_widen(F4_SHUFFLE(state, state, 2, 3, 2, 3));
        particle->compression = *lane_of(&quad->compression, rank);
        particle->shear[0] = flow.is_plain ? 0 : *lane_of(&quad->shear[0], rank);
        particle->shear[1] = flow.is_plain ? 0 : *lane_of(&quad->shear[1], rank);
    }
}
