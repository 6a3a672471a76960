// What particles do to each other. Each one's weight is spread by Wendland's kernel: (1 - q)^4 (1 + 4q) at the share q
// of the smoothing radius.
//
// Pressure follows compression, and never pulls. Compression grows only as fast as the particles close in, and a
// little more. So particles that are put on top of each other spread slowly, and nothing explodes.
//
// Honey is too viscous for a force that follows the rate of shear, which would need hundreds of substeps. So shear
// is elastic, and is forgotten at a rate that gives the viscosity: Maxwell's model.
#include "liquid/flow.h"

/// What compression may gain in a tick while nothing moves.
#define SPREADING 0.03f
/// The share of a substep by which pressure looks ahead, which damps sound.
#define LOOK_AHEAD 0.15f
/// Particles resist closing in and parting by this much of the speed of sound, which stills their jostling.
#define STILLING 0.3f
/// Nearer than this many spacings they repel, whatever the pressure, or those at a surface would pair up.
#define CORE 0.9f
#define CORE_STRENGTH 0.08f
/// Above this density, those two forces are shared out among the neighbours.
#define CROWDED 1.3f

// The vectors of four particles, which are listed by their offsets in bytes.
CLT_INLINE f4x4 gather(const f4 *vectors, const int32_t *offsets) {
    const char *base = (const char *)vectors;
    return f4_transpose(*(const f4 *)(base + offsets[0]), *(const f4 *)(base + offsets[1]),
                        *(const f4 *)(base + offsets[2]), *(const f4 *)(base + offsets[3]));
}

CLT_INLINE f4x4 load_four(const f4 *from) { return f4_transpose(from[0], from[1], from[2], from[3]); }

CLT_INLINE void store_four(f4 *to, f4 x, f4 y, f4 z, f4 w) {
    f4x4 four = f4_transpose(x, y, z, w);
    to[0] = four.x;
    to[1] = four.y;
    to[2] = four.z;
    to[3] = four.w;
}

CLT_INLINE f4x4 traits_of(const clt_flow *flow, int32_t a, int32_t b, int32_t c, int32_t d) {
    return f4_transpose(kind_of(flow, a)->traits, kind_of(flow, b)->traits, kind_of(flow, c)->traits,
                        kind_of(flow, d)->traits);
}

/// Four particles and a neighbour of each.
typedef struct pairs {
    f4 x, y;     ///< From the neighbour, in smoothing radii.
    f4 nearness; ///< 1 - q
    f4 cubed;
} pairs;

CLT_INLINE pairs pairs_of(const f4x4 *own, const f4x4 *other, f4 per_unit) {
    f4 x = units_between(own->x, other->x) * per_unit;
    f4 y = units_between(own->y, other->y) * per_unit;
    f4 nearness = f4_max(F4_ZERO, 1 - f4_root(x * x + y * y));
    return (pairs){x, y, nearness, nearness * nearness * nearness};
}

/// What a particle's neighbours add up to.
typedef struct sums {
    f4 density, density_rate, shear_rates[2], push[2];
} sums;

// Without the factors that are the same for every neighbour.
CLT_INLINE sums sum_plain(const clt_flow *flow, const f4x4 *own, const int32_t *row, int32_t rows) {
    float spacing = flow->most_spacing;
    f4 per_unit = f4_all(1 / (SMOOTHING * UNITS_A_PX * spacing));
    f4 stilling = f4_all(STILLING / (CORE_STRENGTH * flow->sound));
    sums sum = {0};
    for (const int32_t *end = row + 4 * rows; row < end; row += 4) {
        f4x4 other = gather(flow->states, row);
        pairs pair = pairs_of(own, &other, per_unit);
        f4 closing = pair.cubed * (pair.x * (other.z - own->z) + pair.y * (other.w - own->w));
        f4 push = f4_max(F4_ZERO, pair.nearness - (1 - CORE / SMOOTHING)) + closing * stilling;
        sum.density += pair.cubed * pair.nearness * (1.25f - pair.nearness);
        sum.density_rate += closing;
        sum.push[0] += push * pair.x;
        sum.push[1] += push * pair.y;
    }
    sum.density *= 4 * PEAK_DENSITY;
    sum.density_rate *= 20 * PEAK_DENSITY / (SMOOTHING * spacing);
    sum.push[0] /= spacing;
    sum.push[1] /= spacing;
    return sum;
}

// A pair's smoothing radius is the mean of theirs.
CLT_INLINE sums sum_mixed(const clt_flow *flow, const f4x4 *own, const f4x4 *traits, const int32_t *row, int32_t rows) {
    f4 stilling = f4_all(STILLING / (CORE_STRENGTH * flow->sound));
    sums sum = {0};
    for (const int32_t *end = row + 4 * rows; row < end; row += 4) {
        f4x4 other = gather(flow->states, row);
        f4x4 theirs = traits_of(flow, row[0] >> 4, row[1] >> 4, row[2] >> 4, row[3] >> 4);
        f4 per_px = 2 / (traits->x + theirs.x);
        pairs pair = pairs_of(own, &other, per_px * (1 / UNITS_A_PX));
        f4 peak = theirs.y * per_px * per_px * (PEAK_DENSITY * SMOOTHING * SMOOTHING);
        f4 slope = pair.cubed * peak * per_px * 20;
        f4 vx = other.z - own->z;
        f4 vy = other.w - own->w;
        f4 closing = pair.x * vx + pair.y * vy;
        f4 push = f4_max(F4_ZERO, pair.nearness - (1 - CORE / SMOOTHING)) + pair.cubed * closing * stilling;
        push *= per_px * SMOOTHING * f4_min(theirs.z / traits->z, f4_all(1));
        sum.density += peak * pair.cubed * pair.nearness * (5 - 4 * pair.nearness);
        sum.density_rate += slope * closing;
        sum.shear_rates[0] += slope * (pair.y * vy - pair.x * vx);
        sum.shear_rates[1] -= slope * (pair.x * vy + pair.y * vx);
        sum.push[0] += push * pair.x;
        sum.push[1] += push * pair.y;
    }
    return sum;
}

CLT_STAGE void clt_find_stress(const clt_flow *shared) {
    const clt_flow flow = *shared;
    const int32_t *row = flow.world->particle_neighbours.at;
    for (int32_t rank = 0; rank < flow.count; rank += 4) {
        clt_quad *quad = &flow.quads[rank >> 2];
        f4x4 own = load_four(flow.states + rank);
        f4x4 traits = traits_of(&flow, rank, rank + 1, rank + 2, rank + 3);
        sums sum =
            flow.is_plain ? sum_plain(&flow, &own, row, quad->rows) : sum_mixed(&flow, &own, &traits, row, quad->rows);
        row += 4 * quad->rows;

        f4 density = sum.density + quad->density + (1 - quad->fillers) * PEAK_DENSITY;
        f4 per_density = 1 / f4_max(density, f4_all(REST_DENSITY));
        f4 growth = (sum.density_rate + quad->density_rate) * per_density * flow.h;
        f4 compression = f4_min(1 - REST_DENSITY / density, quad->compression + growth + SPREADING * flow.h);
        f4 pressure = f4_max(F4_ZERO, compression + LOOK_AHEAD * growth) * per_density * flow.modulus;
        quad->compression = f4_max(F4_ZERO, compression);
        f4 share = f4_min(per_density * CROWDED, f4_all(1)) * (CORE_STRENGTH * flow.sound * flow.sound);
        quad->push[0] = sum.push[0] * share;
        quad->push[1] = sum.push[1] * share;
        store_four(flow.pressures + rank, own.x, own.y, pressure, F4_ZERO);
        if (flow.is_plain) continue;

        for (int i = 0; i < 2; i++) {
            f4 shear = quad->shear[i] + (sum.shear_rates[i] + quad->shear_rates[i]) * per_density * flow.h;
            quad->shear[i] = f4_flush(f4_clamp(shear * traits.w, f4_all(-1), f4_all(1)));
        }
        f4 rigidity = per_density * (RIGIDITY * flow.modulus);
        store_four(flow.shears + rank, traits.x, traits.y, quad->shear[0] * rigidity, quad->shear[1] * rigidity);
    }
}

typedef struct forces {
    f4 x, y;
} forces;

// Both give the force for each unit of the particle's area.
CLT_INLINE forces press_plain(const clt_flow *flow, const f4x4 *own, const int32_t *row, int32_t rows) {
    f4 per_unit = f4_all(1 / (SMOOTHING * UNITS_A_PX * flow->most_spacing));
    forces sum = {0};
    for (const int32_t *end = row + 4 * rows; row < end; row += 4) {
        f4x4 other = gather(flow->pressures, row);
        pairs pair = pairs_of(own, &other, per_unit);
        f4 press = pair.cubed * (own->z + other.z);
        sum.x += press * pair.x;
        sum.y += press * pair.y;
    }
    float slope = 20 * PEAK_DENSITY / (SMOOTHING * flow->most_spacing);
    return (forces){sum.x * slope, sum.y * slope};
}

CLT_INLINE forces press_mixed(const clt_flow *flow, const f4x4 *own, const f4x4 *shear, const int32_t *row,
                              int32_t rows) {
    forces sum = {0};
    for (const int32_t *end = row + 4 * rows; row < end; row += 4) {
        f4x4 other = gather(flow->pressures, row);
        f4x4 theirs = gather(flow->shears, row);
        f4 per_px = 2 / (shear->x + theirs.x);
        pairs pair = pairs_of(own, &other, per_px * (1 / UNITS_A_PX));
        f4 slope = pair.cubed * theirs.y * per_px * per_px * per_px * (20 * PEAK_DENSITY * SMOOTHING * SMOOTHING);
        f4 pressure = own->z + other.z;
        f4 stretch = shear->z + theirs.z;
        f4 skew = shear->w + theirs.w;
        sum.x += slope * ((pressure - stretch) * pair.x - skew * pair.y);
        sum.y += slope * ((pressure + stretch) * pair.y - skew * pair.x);
    }
    return sum;
}

CLT_STAGE void clt_apply_stress(const clt_flow *shared) {
    const clt_flow flow = *shared;
    const int32_t *row = flow.world->particle_neighbours.at;
    float gravity = vec_length(flow.gravity);
    for (int32_t rank = 0; rank < flow.count; rank += 4) {
        clt_quad *quad = &flow.quads[rank >> 2];
        f4x4 own = load_four(flow.pressures + rank);
        forces force;
        if (flow.is_plain) {
            force = press_plain(&flow, &own, row, quad->rows);
        } else {
            f4x4 shear = load_four(flow.shears + rank);
            force = press_mixed(&flow, &own, &shear, row, quad->rows);
        }
        row += 4 * quad->rows;

        f4x4 traits = traits_of(&flow, rank, rank + 1, rank + 2, rank + 3);
        f4 per_density = traits.y / traits.z;
        // Only liquid that bears weight is damped, so drops fly freely.
        f4 damping = {kind_of(&flow, rank)->damping, kind_of(&flow, rank + 1)->damping,
                      kind_of(&flow, rank + 2)->damping, kind_of(&flow, rank + 3)->damping};
        f4 borne = own.z * per_density * inverse_or_zero(gravity) / traits.x;
        f4 kept = 1 - damping * f4_min(borne, f4_all(1)) * flow.h;
        f4x4 state = load_four(flow.states + rank);
        f4 vx = state.z * kept + (force.x * per_density + quad->push[0] + flow.gravity.x) * flow.h;
        f4 vy = state.w * kept + (force.y * per_density + quad->push[1] + flow.gravity.y) * flow.h;
        f4 limit = CLT_MAX_PARTICLE_SPEED / f4_max(f4_root(vx * vx + vy * vy), f4_all(CLT_MAX_PARTICLE_SPEED));
        store_four(flow.states + rank, state.x, state.y, f4_flush(vx * limit), f4_flush(vy * limit));
    }
}
