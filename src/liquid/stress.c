// What particles do to each other. Each one's weight is spread by Wendland's kernel: (1 - q)^4 (1 + 4q) at the share q
// of the smoothing radius.
//
// Pressure follows compression, and never pulls. Compression grows only as fast as the particles close in, and a
// little more. So particles that are put on top of each other spread slowly, and nothing explodes.
//
// Under pressure, particles pack like sand and would hold up a stone. That is because neighbours who lie more along one
// axis than the other, which is their grain, turn some pressure into shear. So the opposite shear is added.
//
// Honey is too viscous for a force that follows the rate of shear, which would need hundreds of substeps. So shear
// is elastic, and is forgotten at a rate that gives the viscosity: Maxwell's model.
//
// In plain water only pressure changes quickly. So all else is found in the first substep of a stint, and then held.
#include "liquid/flow.h"

/// What compression may gain in a tick while nothing moves; and how far beyond what weight explains it may go so. A
/// clump that went on gaining would burst.
#define SPREADING 0.03f
#define MOST_SPREADING 0.05f
/// In a crowd, compression of any cause goes only this far beyond that and the mean, which a piston raises.
#define MOST_IN_CROWD 0.1f
/// The share of a substep by which pressure looks ahead, which damps sound.
#define LOOK_AHEAD 0.15f
/// Particles resist closing in and parting by this much of the speed of sound, which stills their jostling.
#define STILLING 0.25f
/// Honey resists by this much more. Its shear alone cannot see particles that slip between each other.
#define THICKENING 3.0f
/// Nearer than this many spacings they repel, whatever the pressure, or those at a surface would pair up.
#define CORE 0.9f
#define CORE_STRENGTH 0.03f
/// Above this density, those two forces are shared out among the neighbours.
#define CROWDED 1.3f
/// Times a substep, the rate at which its neighbours may slow a particle. Honey at rest has 1. At the rim of a crowd
/// there would be far more, which overshoots and grows.
#define MOST_RESISTANCE 1.1f
/// The share of the grain's shear that is taken away. With none left, the liquid would never come to rest.
#define MELTING 0.9f

/// The kernel's slope is this times (1 - q)^3 q, for each smoothing radius.
#define PEAK_SLOPE (20 * PEAK_DENSITY)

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

CLT_INLINE f4x4 gather_traits(const clt_flow *flow, const int32_t *offsets) {
    return traits_of(flow, offsets[0] >> 4, offsets[1] >> 4, offsets[2] >> 4, offsets[3] >> 4);
}

/// Four particles and a neighbour of each.
typedef struct pairs {
    f4 x, y;     ///< From the neighbour, in smoothing radii.
    f4 nearness; ///< 1 - q
    f4 cubed;
    f4 per_px;       ///< The inverse of their smoothing radius, which is the mean of their own.
    f4 share;        ///< The neighbour's area, over what it would be if both were of one liquid.
    f4 mass, memory; ///< The neighbour's.
} pairs;

// With `is_plain`, all but the first four are left to the caller, as they are the same for every neighbour.
CLT_INLINE pairs pairs_of(const clt_flow *flow, const f4x4 *own, const f4x4 *other, const int32_t *row, f4 radius,
                          f4 per_unit, bool is_plain) {
    pairs pair = {0};
    if (!is_plain) {
        f4x4 traits = gather_traits(flow, row);
        pair.per_px = 2 / (radius + traits.x);
        pair.share = traits.y * pair.per_px * pair.per_px * (SMOOTHING * SMOOTHING);
        pair.mass = traits.z;
        pair.memory = traits.w;
        per_unit = pair.per_px * (1 / UNITS_A_PX);
    }
    pair.x = units_between(own->x, other->x) * per_unit;
    pair.y = units_between(own->y, other->y) * per_unit;
    pair.nearness = f4_max(1 - f4_root(pair.x * pair.x + pair.y * pair.y), F4_ZERO);
    pair.cubed = pair.nearness * pair.nearness * pair.nearness;
    return pair;
}

/// What a particle's neighbours add up to.
typedef struct sums {
    f4 density, density_rate, shear_rates[2], grain[2], push[2];
    f4 resistance; ///< The push for a unit of speed, along both axes together. Not found in plain water.
} sums;

CLT_INLINE sums sum_neighbours(const clt_flow *flow, const f4x4 *own, const f4x4 *traits, const int32_t *row,
                               int32_t rows, bool is_plain) {
    float per_px = 1 / (SMOOTHING * flow->most_spacing);
    f4 per_unit = f4_all(per_px / UNITS_A_PX);
    f4 stilling = f4_all(STILLING / (CORE_STRENGTH * flow->sound));
    sums sum = {0};
    for (const int32_t *end = row + 4 * rows; row < end; row += 4) {
        f4x4 other = gather(flow->states, row);
        pairs pair = pairs_of(flow, own, &other, row, traits->x, per_unit, is_plain);
        f4 vx = other.z - own->z;
        f4 vy = other.w - own->w;
        f4 closing = pair.cubed * (pair.x * vx + pair.y * vy);
        f4 push = f4_max(pair.nearness - (1 - CORE / SMOOTHING), F4_ZERO) + closing * stilling;
        f4 weight = pair.cubed;
        if (!is_plain) {
            f4 thickening = stilling * (traits->w + pair.memory) * (0.5f * THICKENING / STILLING);
            f4 scale = pair.per_px * f4_min(pair.mass / traits->z, f4_all(1));
            push = (push + closing * thickening) * scale;
            sum.resistance += pair.cubed * (pair.x * pair.x + pair.y * pair.y) * (stilling + thickening) * scale;
            weight *= pair.share;
            closing *= pair.share * pair.per_px;
            sum.shear_rates[0] += weight * pair.per_px * (pair.y * vy - pair.x * vx);
            sum.shear_rates[1] -= weight * pair.per_px * (pair.x * vy + pair.y * vx);
        }
        sum.density += weight * pair.nearness * (1.25f - pair.nearness);
        sum.density_rate += closing;
        sum.grain[0] += weight * (pair.x * pair.x - pair.y * pair.y);
        sum.grain[1] += weight * pair.x * pair.y;
        sum.push[0] += push * pair.x;
        sum.push[1] += push * pair.y;
    }
    if (!is_plain) per_px = 1;
    return (sums){sum.density * (4 * PEAK_DENSITY),
                  sum.density_rate * (PEAK_SLOPE * per_px),
                  {sum.shear_rates[0] * PEAK_SLOPE, sum.shear_rates[1] * PEAK_SLOPE},
                  {sum.grain[0] * (PEAK_SLOPE / 2), sum.grain[1] * PEAK_SLOPE},
                  {sum.push[0] * (SMOOTHING * per_px), sum.push[1] * (SMOOTHING * per_px)},
                  sum.resistance * SMOOTHING};
}

// Brings the compression to a new density, to which it has grown by `gain`. Returns the pressure over the density.
CLT_INLINE f4 compress(const clt_flow *flow, clt_quad *quad, f4 density, f4 per_density, f4 gain) {
    f4 growth = gain * per_density;
    f4 spreading = f4_keep(quad->compression < flow->squeeze + MOST_SPREADING, f4_all(SPREADING * flow->h));
    f4 compression = f4_min((density - REST_DENSITY) * per_density, quad->compression + growth + spreading);
    f4 most = f4_pick(quad->modulus < flow->modulus, f4_all(flow->squeeze + flow->mean_compression + MOST_IN_CROWD),
                      f4_all(1));
    compression = f4_min(compression, most);
    quad->compression = f4_max(compression, F4_ZERO);
    quad->last_density = density;
    return f4_max(compression + LOOK_AHEAD * growth, F4_ZERO) * per_density * quad->modulus;
}

CLT_STAGE void clt_find_stress(const clt_flow *shared) {
    const clt_flow flow = *shared;
    const int32_t *row = flow.world->particle_neighbours.at;
    for (int32_t rank = 0; rank < flow.count; rank += 4) {
        clt_quad *quad = &flow.quads[rank >> 2];
        f4x4 own = load_four(flow.states + rank);
        f4x4 traits = {0};
        sums sum;
        if (flow.is_plain) {
            sum = sum_neighbours(&flow, &own, &traits, row, quad->rows, true);
        } else {
            traits = traits_of(&flow, rank, rank + 1, rank + 2, rank + 3);
            sum = sum_neighbours(&flow, &own, &traits, row, quad->rows, false);
        }
        row += 4 * quad->rows;

        f4 density = sum.density + quad->density;
        f4 per_density = 1 / f4_max(density, f4_all(REST_DENSITY));
        f4 pressure = compress(&flow, quad, density, per_density, (sum.density_rate + quad->density_rate) * flow.h);
        float strength = CORE_STRENGTH * flow.sound * flow.sound;
        f4 share = f4_min(per_density * CROWDED, f4_all(1)) * strength;
        if (!flow.is_plain) share /= f4_max(sum.resistance * (strength * flow.h / MOST_RESISTANCE), f4_all(1));
        f4 shears[2];
        for (int i = 0; i < 2; i++) {
            shears[i] = (sum.grain[i] + quad->grain[i]) * pressure * (per_density * MELTING);
            quad->push[i] = sum.push[i] * share;
            if (flow.is_plain) continue;
            f4 shear = quad->shear[i] + (sum.shear_rates[i] + quad->shear_rates[i]) * per_density * flow.h;
            quad->shear[i] = f4_flush(f4_clamp(shear * traits.w, f4_all(-1), f4_all(1)));
            shears[i] += quad->shear[i] * per_density * (RIGIDITY * quad->modulus);
        }
        store_four(flow.stresses + rank, own.x, own.y, pressure, packed_shears(shears[0], shears[1]));
    }
}

CLT_STAGE void clt_find_pressure(const clt_flow *shared) {
    const clt_flow flow = *shared;
    const int32_t *row = flow.world->particle_neighbours.at;
    f4 per_unit = f4_all(1 / (SMOOTHING * flow.most_spacing) / UNITS_A_PX);
    for (int32_t rank = 0; rank < flow.count; rank += 4) {
        clt_quad *quad = &flow.quads[rank >> 2];
        f4x4 own = load_four(flow.states + rank);
        f4 sum = F4_ZERO;
        for (const int32_t *end = row + 4 * quad->rows; row < end; row += 4) {
            f4x4 other = gather(flow.states, row);
            pairs pair = pairs_of(&flow, &own, &other, row, F4_ZERO, per_unit, true);
            sum += pair.cubed * (pair.nearness * (1.25f - pair.nearness));
        }
        f4 density = sum * (4 * PEAK_DENSITY) + quad->density;
        f4 per_density = 1 / f4_max(density, f4_all(REST_DENSITY));
        f4 pressure = compress(&flow, quad, density, per_density, density - quad->last_density);
        store_four(flow.stresses + rank, own.x, own.y, pressure, load_four(flow.stresses + rank).w);
    }
}

/// For each unit of a particle's area.
typedef struct forces {
    f4 of_pressure[2], of_shear[2];
} forces;

CLT_INLINE forces sum_forces(const clt_flow *flow, const f4x4 *own, f4 radius, const int32_t *row, int32_t rows,
                             bool is_plain, bool with_shear) {
    float per_px = 1 / (SMOOTHING * flow->most_spacing);
    f4 per_unit = f4_all(per_px / UNITS_A_PX);
    f4 own_stretch = stretch_in(own->w);
    f4 own_skew = skew_in(own->w);
    forces sum = {0};
    for (const int32_t *end = row + 4 * rows; row < end; row += 4) {
        f4x4 other = gather(flow->stresses, row);
        pairs pair = pairs_of(flow, own, &other, row, radius, per_unit, is_plain);
        f4 slope = pair.cubed;
        if (!is_plain) slope *= pair.share * pair.per_px;
        f4 x = slope * pair.x;
        f4 y = slope * pair.y;
        sum.of_pressure[0] += (own->z + other.z) * x;
        sum.of_pressure[1] += (own->z + other.z) * y;
        if (!with_shear) continue;
        f4 stretch = own_stretch + stretch_in(other.w);
        f4 skew = own_skew + skew_in(other.w);
        sum.of_shear[0] -= stretch * x + skew * y;
        sum.of_shear[1] += stretch * y - skew * x;
    }
    float scale = is_plain ? PEAK_SLOPE * per_px : PEAK_SLOPE;
    return (forces){{sum.of_pressure[0] * scale, sum.of_pressure[1] * scale},
                    {sum.of_shear[0] * scale, sum.of_shear[1] * scale}};
}

CLT_STAGE void clt_apply_stress(const clt_flow *shared, bool is_whole) {
    const clt_flow flow = *shared;
    const int32_t *row = flow.world->particle_neighbours.at;
    float per_gravity = inverse_or_zero(vec_length(flow.gravity));
    f4 radius = f4_all(SMOOTHING * flow.most_spacing);
    f4 per_density = f4_all(1);
    f4 damping = f4_all(kind_of(&flow, 0)->damping);
    for (int32_t rank = 0; rank < flow.count; rank += 4) {
        clt_quad *quad = &flow.quads[rank >> 2];
        f4x4 own = load_four(flow.stresses + rank);
        forces force;
        if (!is_whole) {
            force = sum_forces(&flow, &own, radius, row, quad->rows, true, false);
        } else if (flow.is_plain) {
            force = sum_forces(&flow, &own, radius, row, quad->rows, true, true);
        } else {
            f4x4 traits = traits_of(&flow, rank, rank + 1, rank + 2, rank + 3);
            radius = traits.x;
            per_density = traits.y / traits.z;
            damping = (f4){kind_of(&flow, rank)->damping, kind_of(&flow, rank + 1)->damping,
                           kind_of(&flow, rank + 2)->damping, kind_of(&flow, rank + 3)->damping};
            force = sum_forces(&flow, &own, radius, row, quad->rows, false, true);
        }
        row += 4 * quad->rows;
        quad->push[0] += force.of_shear[0] * per_density;
        quad->push[1] += force.of_shear[1] * per_density;

        // Only liquid that bears weight is damped, so drops fly freely.
        f4 kept = (1 - quad->drag) - damping * f4_min(own.z * per_density * per_gravity / radius, f4_all(1)) * flow.h;
        f4x4 state = load_four(flow.states + rank);
        f4 vx = state.z * kept + (force.of_pressure[0] * per_density + quad->push[0] + flow.gravity.x) * flow.h;
        f4 vy = state.w * kept + (force.of_pressure[1] * per_density + quad->push[1] + flow.gravity.y) * flow.h;
        f4 squared = vx * vx + vy * vy;
        if (i4_bits(squared > flow.speed_limit * flow.speed_limit)) {
            f4 limit = flow.speed_limit / f4_max(f4_root(squared), f4_all(flow.speed_limit));
            vx *= limit;
            vy *= limit;
        }
        store_four(flow.states + rank, state.x, state.y, f4_flush(vx), f4_flush(vy));
    }
}
