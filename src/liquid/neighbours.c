// Lists each particle's neighbours, by where both will be half way through the stint. A pair that is missed is then at
// the edge of the smoothing radius, where it counts for next to nothing, so the lists need no margin.
#include "liquid/flow.h"

/// Neighbours that a particle lists, and others that it looks at in a row of cells, when all are of one size. Water has
/// 12 and 10. Without these, particles emitted on one point would cost the square of their number.
#define MOST_NEIGHBOURS 48
#define MOST_IN_ROW 72
/// Both grow with the square of the ratio of the spacings, up to this many times.
#define MOST_GROWTH 15

/// A particle with more neighbours than this is softer in proportion, or a crowd would throw off those at its
/// rim. Deep liquid is allowed as many more as its weight squeezes in, since softening under that would collapse it.
#define MANY_NEIGHBOURS 21.0f
/// One that cannot list them all is seldom listed in turn, and their push would drive it on for ever. So it loses this
/// share of its velocity in a substep.
#define CROWD_DRAG 0.04f
/// Nearly every row of cells has no more than this, and a branch on its length would be guessed wrong.
#define USUAL_ROW 12

/// For each set of lanes, their numbers.
static const i4 lanes_in[16] = {{0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
                                {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};

typedef int16_t s8 __attribute__((vector_size(16), aligned(4), may_alias));
typedef uint16_t u8 __attribute__((vector_size(16), aligned(4), may_alias));

// Between coarse positions. Particles that are a whole period apart seem near, and then find that they are not.
CLT_INLINE u4 squared_distances(u4 a, u4 b) {
    s8 apart = (s8)((u8)a - (u8)b);
#ifdef __wasm_simd128__
    return (u4)wasm_i32x4_dot_i16x8((v128_t)apart, (v128_t)apart);
#else
    i4 x = (i4)((u4)apart << 16) >> 16;
    i4 y = (i4)apart >> 16;
    return (u4)(x * x) + (u4)(y * y);
#endif
}

CLT_INLINE int32_t squared_reach(float spacing, float other_spacing) {
    float reach = (spacing + other_spacing) * (0.5f * LISTED * SMOOTHING * UNITS_A_PX / (1 << COARSE_BITS));
    return (int32_t)(reach * reach);
}

typedef struct search {
    u4 middle;
    i4 squared_reach;
    int32_t rank;
    int32_t *found;
} search;

// Lists those of USUAL_ROW particles that are near enough, and before `end`.
CLT_INLINE void look_from(const clt_flow *flow, search *from, int32_t first, int32_t end, bool is_own_row) {
    uint32_t others = (1U << (end - first < USUAL_ROW ? end - first : USUAL_ROW)) - 1;
    if (is_own_row)
        others ^= (uint32_t)((uint32_t)(from->rank - first) < USUAL_ROW) << ((from->rank - first) & 15) & others;
    i4 ranks = (i4){0, 0, 0, 0} + first;
    for (int i = 0; i < USUAL_ROW; i += 4, ranks += 4) {
        i4 squared = (i4)squared_distances(*(const u4 *)&flow->middles[first + i], from->middle);
        uint32_t near = i4_bits(squared < from->squared_reach) & others >> i;
        *(i4 *)from->found = lanes_in[near] + ranks;
        from->found += __builtin_popcount(near);
    }
}

// For a row that is long, or runs over the end of the table.
CLT_STAGE static int32_t *look_along(const clt_flow *flow, search from, uint32_t cell, int32_t most) {
    for (int part = 0; part < 2; part++) {
        bool is_split = cell + 4 > flow->mask;
        int32_t first = flow->starts[cell];
        int32_t end = part == 0 && is_split ? flow->count : flow->starts[((cell + 4) & flow->mask) + 1];
        if (part == 1) first = is_split ? 0 : end;
        if (end - first > most) {
            // Each of a crowd looks at a different part of it.
            first += (int32_t)((uint32_t)from.rank * 61 % (uint32_t)(end - first - most + 1));
            end = first + most;
            flow->quads[from.rank >> 2].drag = CROWD_DRAG;
        }
        for (; first < end; first += USUAL_ROW) look_from(flow, &from, first, end, true);
    }
    return from.found;
}

// Of those that are within the greatest reach, keeps the ones that it meets and that are within their own.
CLT_STAGE static int32_t keep_kindred(const clt_flow *flow, int32_t rank, int32_t *list, int32_t count) {
    const clt_kind *kind = kind_of(flow, rank);
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        int32_t other = list[kept] = list[i];
        const clt_kind *theirs = kind_of(flow, other);
        kept += (theirs->spacing == flow->most_spacing ||
                 (int32_t)squared_distances((u4){flow->middles[rank]}, (u4){flow->middles[other]})[0] <
                     squared_reach(kind->spacing, theirs->spacing)) &
                (int32_t)(kind->meets >> flow->kind_of[other] & 1);
    }
    return kept;
}

// Lists the neighbours of a particle, and returns how many.
CLT_INLINE int32_t list_one(const clt_flow *flow, int32_t rank, int32_t *list, int32_t most_in_row) {
    search from = {(u4){0, 0, 0, 0} + flow->middles[rank],
                   (i4){0, 0, 0, 0} + squared_reach(kind_of(flow, rank)->spacing, flow->most_spacing), rank, list};
    for (uint32_t row = 0; row < 3; row++) {
        uint32_t cell = (flow->cells[rank] + (row - 1) * flow->row_step - 2) & flow->mask;
        int32_t first = flow->starts[cell];
        int32_t end = flow->starts[((cell + 4) & flow->mask) + 1];
        if (cell + 4 > flow->mask || end - first > USUAL_ROW) {
            from.found = look_along(flow, from, cell, most_in_row);
        } else {
            look_from(flow, &from, first, end, row == 1);
        }
    }
    return (int32_t)(from.found - list);
}

CLT_STAGE bool clt_list_particle_neighbours(const clt_flow *flow) {
    clt_world *world = flow->world;
    float ratio = flow->most_spacing / flow->least_spacing;
    int32_t growth = (int32_t)minf(ratio * ratio + 0.5f, MOST_GROWTH);
    int32_t most = MOST_NEIGHBOURS * growth;
    float many = MANY_NEIGHBOURS * ratio * ratio * (1 + flow->squeeze);
    int32_t room = 6 * MOST_IN_ROW * growth + 8;
    size_t mark = world->arena.used;
    int32_t *lists = TAKE(world, int32_t, 4 * room);
    clt_ints *all = &world->particle_neighbours;
    all->count = 0;
    int32_t quad = 0;
    for (; quad < flow->quad_count && lists && RESERVE_MORE(*all, 4 * most + 16); quad++) {
        int32_t counts[4];
        int32_t longest = 0;
        flow->quads[quad].drag = 0;
        for (int32_t lane = 0, rank = 4 * quad; lane < 4; lane++, rank++) {
            int32_t *list = lists + lane * room;
            int32_t count = rank < flow->count ? list_one(flow, rank, list, MOST_IN_ROW * growth) : 0;
            if (!flow->is_alone && count > 0) count = keep_kindred(flow, rank, list, count);
            if (count > most) flow->quads[quad].drag = CROWD_DRAG;
            // A sample that favours no side.
            for (int32_t i = 0; count > most && i < most; i++) list[i] = list[i * count / most];
            counts[lane] = count < most ? count : most;
            longest = counts[lane] > longest ? counts[lane] : longest;
        }
        flow->quads[quad].rows = longest;
        f4 crowding = __builtin_convertvector(*(const i4 *)counts, f4);
        if (flow->quads[quad].drag > 0) crowding = f4_all(2.0f * (float)most);
        flow->quads[quad].modulus = flow->modulus * (many / f4_max(crowding, f4_all(many)));
        flow->quads[quad].own_density = __builtin_convertvector(1 + *(const i4 *)counts - longest, f4) * PEAK_DENSITY;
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
    return quad == flow->quad_count;
}
