// Sorts the particles into cells, and lists their neighbours.
//
// Both go by where a particle will be half way through the stint. A pair that is missed is then at the edge of the
// smoothing radius, where it counts for next to nothing, so the lists need no margin.
#include "liquid/flow.h"

/// Neighbours that a particle lists, and others that it looks at in a row of cells, when all are of one size. Water has
/// 15 and 12. Without these, particles emitted on one point would cost the square of their number.
#define MOST_NEIGHBOURS 32
#define MOST_IN_ROW 96
/// Both grow with the square of the ratio of the spacings, up to this many times.
#define MOST_GROWTH 15

CLT_COLD bool clt_take_particle_room(clt_flow *flow) {
    clt_world *world = flow->world;
    int32_t room = 4 * flow->quad_count;
    uint32_t size = 256;
    while (size < 2U * (uint32_t)room) size *= 2;
    flow->mask = size - 1;
    // The golden ratio spreads rows evenly over the table, however many there are and wherever they lie.
    flow->row_step = (uint32_t)((float)size * 0.381966f) | 1;
    flow->per_cell = 1 / (SMOOTHING * flow->most_spacing);
    flow->starts = TAKE(world, int32_t, size + 2);
    flow->kind_of = TAKE(world, uint8_t, room);
    flow->states = TAKE(world, f4, (flow->is_plain ? 2 : 3) * room);
    flow->quads = TAKE(world, clt_quad, flow->quad_count);
    // The lists of neighbours are found a vector at a time, which may run past the last particle.
    flow->ranks = TAKE(world, int32_t, 7 * room + 16);
    if (!flow->starts || !flow->kind_of || !flow->states || !flow->quads || !flow->ranks) return false;
    flow->pressures = flow->states + room;
    flow->shears = flow->pressures + room;
    flow->particle_of = flow->ranks + room;
    flow->first_touches = flow->particle_of + room;
    flow->touched = flow->first_touches + room;
    flow->cells = (uint32_t *)flow->touched + room;
    flow->middles[0] = flow->cells + room;
    flow->middles[1] = flow->middles[0] + room;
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

CLT_INLINE f4 limited_velocity(const clt_particle *particle) {
    f4 velocity = f4_narrow_two(*(const d2 *)&particle->vx);
    float squared = vec_dot(f4_xy(velocity), f4_xy(velocity));
    if (squared <= CLT_MAX_PARTICLE_SPEED * CLT_MAX_PARTICLE_SPEED) return velocity;
    return velocity * (CLT_MAX_PARTICLE_SPEED / rootf(squared));
}

CLT_STAGE void clt_sort_particles(clt_flow *shared, bool are_held) {
    const clt_flow flow = *shared;
    const clt_particle *particles = flow.world->particles.at;
    float half = are_held ? 0 : 0.5f * flow.length;
    // Each cell's count goes two places on, so that placing its particles leaves the next cell's start in its place.
    __builtin_memset(flow.starts, 0, (flow.mask + 3) * sizeof *flow.starts);
    for (int32_t i = 0; i < flow.count; i++) {
        u4 cell = cell_at(&flow, *(const d2 *)&particles[i].x + d2_widen(limited_velocity(&particles[i]) * half));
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
            f4 velocity = are_held ? F4_ZERO : limited_velocity(&particles[i]);
            u4 middle = position + rounded(velocity * (half * UNITS_A_PX));
            top_speed = maxf(top_speed, vec_dot(f4_xy(velocity), f4_xy(velocity)));
            flow.particle_of[rank] = i;
            flow.cells[rank] = (uint32_t)cell;
            flow.kind_of[rank] = (uint8_t)kind;
            flow.middles[0][rank] = middle[0];
            flow.middles[1][rank] = middle[1];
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

/// For each set of lanes, their numbers.
static const i4 lanes_in[16] = {{0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
                                {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};

typedef struct search {
    f4 x, y;
    f4 squared_radius;
    int32_t rank;
    int32_t *found;
} search;

// Lists those of four particles that are near enough, and before `end`.
CLT_INLINE void look_at_four(const clt_flow *flow, search *from, int32_t first, int32_t end) {
    f4 x = units_between(*(const f4 *)&flow->middles[0][first], from->x);
    f4 y = units_between(*(const f4 *)&flow->middles[1][first], from->y);
    i4 ranks = (i4){0, 1, 2, 3} + first;
    uint32_t near = i4_bits((x * x + y * y < from->squared_radius) & (ranks < end) & (ranks != from->rank));
    *(i4 *)from->found = lanes_in[near] + first;
    from->found += __builtin_popcount(near);
}

// Of those that are within the greatest smoothing radius, keeps the ones that it meets and that are within their own.
CLT_STAGE static int32_t keep_kindred(const clt_flow *flow, int32_t rank, int32_t *list, int32_t count) {
    const clt_kind *kind = kind_of(flow, rank);
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        int32_t other = list[kept] = list[i];
        float x = (float)(int32_t)(flow->middles[0][other] - flow->middles[0][rank]);
        float y = (float)(int32_t)(flow->middles[1][other] - flow->middles[1][rank]);
        float radius = (kind->traits[TRAIT_RADIUS] + kind_of(flow, other)->traits[TRAIT_RADIUS]) * (UNITS_A_PX / 2);
        kept += (x * x + y * y < radius * radius) & (int32_t)(kind->meets >> flow->kind_of[other] & 1);
    }
    return kept;
}

// Lists the neighbours of a particle, and returns how many.
CLT_INLINE int32_t list_one(const clt_flow *flow, int32_t rank, int32_t *list, int32_t most_in_row) {
    float radius = SMOOTHING * UNITS_A_PX * 0.5f * (kind_of(flow, rank)->spacing + flow->most_spacing);
    search from = {(f4)((u4){0, 0, 0, 0} + flow->middles[0][rank]), (f4)((u4){0, 0, 0, 0} + flow->middles[1][rank]),
                   f4_all(radius * radius), rank, list};
    uint32_t cell = flow->cells[rank] - flow->row_step - 2;
    for (int row = 0; row < 3; row++, cell += flow->row_step) {
        uint32_t low = cell & flow->mask;
        uint32_t high = ((cell + 4) & flow->mask) + 1;
        int32_t first = flow->starts[low];
        int32_t end = flow->starts[high];
        if (high < low) {
            for (int32_t last = first + most_in_row; first < flow->count && first < last; first += 4)
                look_at_four(flow, &from, first, flow->count);
            first = 0;
        }
        if (end - first > most_in_row) {
            // Each of a crowd looks at a different part of it.
            first += (int32_t)((uint32_t)rank * 61 % (uint32_t)(end - first - most_in_row + 1));
            end = first + most_in_row;
        }
        // Nearly every row is within this, and a branch on its length would be guessed wrong.
        for (int i = 0; i < 4; i++, first += 4) look_at_four(flow, &from, first, end);
        for (; first < end; first += 4) look_at_four(flow, &from, first, end);
    }
    return (int32_t)(from.found - list);
}

CLT_STAGE bool clt_list_particle_neighbours(const clt_flow *shared) {
    const clt_flow flow = *shared;
    clt_world *world = flow.world;
    float ratio = flow.most_spacing / flow.least_spacing;
    int32_t growth = (int32_t)minf(ratio * ratio + 0.5f, MOST_GROWTH);
    int32_t most = MOST_NEIGHBOURS * growth;
    int32_t room = 6 * MOST_IN_ROW * growth + 8;
    size_t mark = world->arena.used;
    int32_t *lists = TAKE(world, int32_t, 4 * room);
    clt_ints *all = &world->particle_neighbours;
    all->count = 0;
    int32_t quad = 0;
    for (; quad < flow.quad_count && lists && RESERVE_MORE(*all, 4 * most + 16); quad++) {
        int32_t counts[4];
        int32_t longest = 0;
        for (int32_t lane = 0, rank = 4 * quad; lane < 4; lane++, rank++) {
            int32_t *list = lists + lane * room;
            int32_t count = rank < flow.count ? list_one(&flow, rank, list, MOST_IN_ROW * growth) : 0;
            if (world->liquids.count > 1 && count > 0) count = keep_kindred(&flow, rank, list, count);
            // A sample that favours no side.
            for (int32_t i = 0; count > most && i < most; i++) list[i] = list[i * count / most];
            counts[lane] = count < most ? count : most;
            longest = counts[lane] > longest ? counts[lane] : longest;
        }
        flow.quads[quad].rows = longest;
        flow.quads[quad].fillers = __builtin_convertvector(longest - *(const i4 *)counts, f4);
        // The lists are interleaved, as offsets in bytes, and the shorter are filled up with the particle itself.
        i4 own = (i4){0, 1, 2, 3} + 4 * quad;
        i4 *rows = (i4 *)(all->at + all->count);
        for (int32_t i = 0; i < longest; i += 4) {
            const float *at = (const float *)lists + i;
            f4x4 four = f4_transpose(f4_load(at), f4_load(at + room), f4_load(at + 2 * room), f4_load(at + 3 * room));
            i4 left = *(const i4 *)counts - i;
            rows[i] = (i4)f4_pick(left > 0, four.x, (f4)own) << 4;
            rows[i + 1] = (i4)f4_pick(left > 1, four.y, (f4)own) << 4;
            rows[i + 2] = (i4)f4_pick(left > 2, four.z, (f4)own) << 4;
            rows[i + 3] = (i4)f4_pick(left > 3, four.w, (f4)own) << 4;
        }
        all->count += 4 * longest;
    }
    clt_arena_release(&world->arena, mark);
    return quad == flow.quad_count;
}
