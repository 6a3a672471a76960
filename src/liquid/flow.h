// The working state of the liquids in one step.
//
// A liquid is slightly compressible, and is integrated explicitly by smoothed particle hydrodynamics, in substeps short
// enough for its speed of sound. A few substeps make a stint, for which the particles are sorted and their neighbours
// listed. A particle only gathers from its neighbours, so four go at a time and their order never varies.
//
// Bodies take part through stand-ins, called solids, which the liquid moves in every substep. That keeps a light body
// stable, and lets no particle cross a thin one.
#pragma once
#include "liquid/liquid.h"

/// How far a particle's weight is spread, in spacings. Less would make it set like a crystal, and hold up a stone.
#define SMOOTHING 2.2f
/// Neighbours are listed within this share of that. One beyond it weighs a 2,000th of what the particle does itself.
#define LISTED 0.9f
/// How far from a shape a particle feels it, and how near it may come, in spacings.
#define WALL_REACH 1.2f
#define WALL_CLEARANCE 0.2f
/// The density of a square lattice, to which a particle adds PEAK_DENSITY where it is.
#define REST_DENSITY 1.0263f
#define PEAK_DENSITY (7 / (3.14159265f * SMOOTHING * SMOOTHING))

/// px/tick. A shape that is faster may pass through particles.
#define FASTEST_SOLID 200.0f
/// The shear modulus of a viscous liquid, as a share of its bulk modulus.
#define RIGIDITY 0.3f

/// Working positions are integers that wrap round, so a difference is exact at any distance from the origin.
#define UNITS_A_PX 4096.0f
/// Coarse positions are without this many bits, and have x and y in 16 each.
#define COARSE_BITS 6
typedef uint32_t u4 __attribute__((vector_size(16), aligned(4), may_alias));

/// Lanes of a kind's traits. The last is the share of its shear that it keeps in a substep.
enum { TRAIT_RADIUS, TRAIT_AREA, TRAIT_MASS, TRAIT_MEMORY };

/// What a liquid's particles share. Masses count in units of the densest liquid's density.
typedef struct clt_kind {
    f4 traits;
    float spacing, damping;
    uint64_t meets; ///< A bit for each liquid that it collides with.
} clt_kind;

/// Four particles that follow each other in the sorted order.
typedef struct clt_quad {
    f4 compression, shear[2], last_density;
    /// What they add themselves and the shapes add: to the density, its rate of change, the grain and the rates of
    /// shear.
    f4 density, density_rate;
    union {
        f4 grain[2];
        f4 push[2]; ///< Once the stress is found: the acceleration that does not come from pressure.
    };
    f4 shear_rates[2];
    /// The length of their four lists in `world->particle_neighbours`.
    int32_t rows;
    float drag; ///< The share of their velocity that they lose in a substep, for being in a crowd.
    int32_t unused[2];
    /// Each weighs on itself once, less the times that it is in its own list to fill that up.
    f4 own_density;
    f4 modulus; ///< The flow's, or less in a crowd.
} clt_quad;

/// What a film of liquid under a body should do to it.
typedef struct clt_film {
    float lift, drag; ///< The force against gravity at rest, and what it loses for each px/tick.
    clt_vec floor_velocity, along;
    float grip; ///< The greatest friction `along` the floor.
    float most; ///< The greatest correction of the particles' own force; 0 where there is no film.
} clt_film;

/// A body as the liquid sees it. Vectors of motion are x, y, angle, 0. Tensors are xx, yy, angular, xy.
typedef struct clt_stand_in {
    f4 shift;        ///< From the body's own pose.
    f4 velocity;     ///< What forces change.
    f4 drift;        ///< The rest of its motion, which nothing changes.
    f4 belt;         ///< The velocity of its surface alone; the last lane is its speed round the body.
    f4 acceleration; ///< From all but the liquid and its ties.
    f4 held;         ///< What its ties alone would have added to its velocity.
    f4 seepage;      ///< The force in the cracks around it.
    f4 impulse;      ///< From the particles, and not yet applied.
    f4 load;         ///< The tensor of the mass that it has to move in a substep.
    f4 yield;        ///< The tensor of the share of a change of velocity that this leaves.
    clt_film film;
    clt_vec turn;
    float inverse_mass, inverse_inertia;
    uint64_t meets;
    int32_t slot;
    bool is_touched, is_wet, is_tied; ///< Particles are near it; some have acted on it; it has a tie.
} clt_stand_in;

typedef struct clt_flow {
    clt_world *world;
    int32_t count, quad_count;
    bool has_filled;              ///< Some are CLT_JUST_FILLED.
    clt_box bounds;               ///< Of the particles.
    float top_speed, speed_limit; ///< Of the particles: when they were last sorted, and until they next are.

    clt_kind *kinds;
    bool is_alone, is_plain; ///< Only one liquid has particles; and it has no viscosity.
    float least_spacing, most_spacing;
    float mass_unit;
    float modulus;          ///< Pressure over compression.
    float squeeze;          ///< The compression under a column of the densest liquid, as high as the particles reach.
    float mean_compression; ///< Of all particles, when the step began.
    float sound;            ///< Its greatest speed.
    float h, length;        ///< Of a substep and of a stint, in ticks.
    clt_vec gravity;

    /// Cells are as high as neighbours may be apart, and half as wide. They are numbered row by row, modulo the table's
    /// size.
    int32_t *starts;
    uint32_t mask, row_step;
    float per_cell;
    int32_t *ranks; ///< Each particle's place in the sorted order, which the rest are in.
    int32_t *particle_of;
    uint32_t *cells;
    uint8_t *kind_of;
    uint32_t *middles; ///< Its coarse position half way through the stint.
    f4 *states;        ///< x and y as integers, vx, vy.
    f4 *stresses;      ///< x and y again; and over its density, its pressure and its packed shears.
    clt_quad *quads;

    clt_stand_in *solids;
    int32_t solid_count;
    int32_t *first_touches; ///< In `world->touches`, or -1.
    int32_t *touched;       ///< The particles that may feel or meet a shape in this substep.
    int32_t touched_count;
    uint8_t *is_touched; ///< All false, except while they are being listed.
} clt_flow;

CLT_INLINE const clt_kind *kind_of(const clt_flow *flow, int32_t rank) { return &flow->kinds[flow->kind_of[rank]]; }
/// A particle's number in a field of its quad.
CLT_INLINE float *lane_of(f4 *field, int32_t rank) { return (float *)field + (rank & 3); }
CLT_INLINE clt_vec velocity_of(const clt_flow *flow, int32_t rank) {
    return vec(flow->states[rank][2], flow->states[rank][3]);
}

CLT_INLINE void set_velocity(const clt_flow *flow, int32_t rank, clt_vec velocity) {
    ((float *)&flow->states[rank])[2] = velocity.x;
    ((float *)&flow->states[rank])[3] = velocity.y;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `touch` is the name that it declares.
#define FOR_TOUCHES(flow, rank, touch)                                                                                 \
    for (clt_touch *touch = touch_at(flow, (flow)->first_touches[rank]); touch; touch = touch_at(flow, touch->next))
// NOLINTEND(bugprone-macro-parentheses)

CLT_INLINE clt_touch *touch_at(const clt_flow *flow, int32_t index) {
    return index < 0 ? NULL : &flow->world->touches.at[index];
}

/// The impulse on a body of a unit one at `arm`.
CLT_INLINE f4 lever(clt_vec arm, clt_vec way) { return (f4){way.x, way.y, vec_cross(arm, way), 0}; }

/// Notes that a solid cannot move along `way` at `arm` without moving this mass.
CLT_INLINE void load_solid(clt_stand_in *solid, clt_vec arm, clt_vec way, float mass) {
    f4 on = lever(arm, way);
    solid->load += F4_SHUFFLE(on, on, 0, 1, 2, 0) * F4_SHUFFLE(on, on, 0, 1, 2, 1) * mass;
}

CLT_INLINE f4 inverses_of(const clt_stand_in *solid) {
    return (f4){solid->inverse_mass, solid->inverse_mass, solid->inverse_inertia, solid->inverse_mass};
}

CLT_INLINE bool is_movable(const clt_stand_in *solid) { return solid->inverse_mass + solid->inverse_inertia > 0; }

/// What is left of a change of velocity, when the solid has to move its load too.
CLT_INLINE f4 yielded(const clt_stand_in *solid, f4 change) {
    return solid->yield * change + (f4){change[1], change[0], 0, 0} * solid->yield[3];
}

/// The nearest integers, modulo 2^32, to two numbers below 2^51.
CLT_INLINE u4 wrapped(d2 numbers) {
    f4 bits = (f4)(numbers + 6755399441055744.0); // Adding 1.5 * 2^52 leaves the integer in the low bits.
    return (u4)F4_SHUFFLE(bits, bits, 0, 2, 0, 2);
}

/// The nearest integers to four numbers below 2^22.
CLT_INLINE u4 rounded(f4 numbers) { return (u4)(numbers + 12582912.0f) - (u4)f4_all(12582912.0f); }

/// a - b, for working positions.
CLT_INLINE f4 units_between(f4 a, f4 b) { return __builtin_convertvector((i4)((u4)a - (u4)b), f4); }

/// Both shear stresses in one number, each to 8 bits, so that one load has all that a neighbour needs.
CLT_INLINE f4 packed_shears(f4 stretch, f4 skew) { return (f4)(((u4)stretch & 0xffff0000) | (u4)skew >> 16); }
CLT_INLINE f4 stretch_in(f4 shears) { return (f4)((u4)shears & 0xffff0000); }
CLT_INLINE f4 skew_in(f4 shears) { return (f4)((u4)shears << 16); }

/// The column and the row of a world point.
CLT_INLINE u4 cell_at(const clt_flow *flow, d2 point) {
    return wrapped(point * (d2){2 * flow->per_cell, flow->per_cell});
}

CLT_INLINE bool filter_allows(const clt_liquid *liquid, int32_t group, uint32_t category, uint32_t mask) {
    return liquid->group == group && group != 0 ? group > 0 : liquid->mask & category && mask & liquid->category;
}

// particles.c
/// Drops the particles that are lost, mends what a host wrote into the others, and finds their bounds.
clt_box clt_tame_particles(clt_world *world, bool *has_filled);

// sorting.c
bool clt_take_particle_room(clt_flow *flow);
/// Fills the working arrays from the world's particles, at rest if `are_held`.
void clt_sort_particles(clt_flow *shared, bool are_held);
void clt_store_particles(const clt_flow *shared, bool are_held);

// neighbours.c
bool clt_list_particle_neighbours(const clt_flow *flow);

// stress.c
/// Finds each particle's pressure and shear.
void clt_find_stress(const clt_flow *shared);
/// Finds the pressure alone, for plain water in a later substep of the stint.
void clt_find_pressure(const clt_flow *shared);
/// Changes the velocities by a substep of stress and gravity. `is_whole` follows clt_find_stress.
void clt_apply_stress(const clt_flow *shared, bool is_whole);

// solids.c
/// The furthest that a body's surface is from where the liquid last saw it, in px.
float clt_greatest_lag(const clt_world *world);
/// Makes solids of the bodies near the liquids. They start where the liquid last saw them, and catch up in `ticks`.
/// With `are_moving` they also take the step.
bool clt_gather_solids(clt_flow *flow, float ticks, bool are_moving);
void clt_accelerate_solids(const clt_flow *flow, float h);
void clt_move_solids(const clt_flow *flow);
/// Hands what the liquid did to the solids on to the bodies.
void clt_hand_on_pressure(const clt_flow *flow);
/// Notes what contacts and joints did to the bodies that the liquid pushed.
void clt_note_reactions(clt_world *world);

// touches.c
bool clt_find_touches(clt_flow *flow);
/// Brings the touches past the last substep, unless they are new, and lists the particles that are touched.
void clt_measure_touches(clt_flow *flow, bool are_new);
/// Adds the shapes to the particles' densities, and with `is_whole` to their grains and rates.
void clt_weigh_touches(const clt_flow *flow, bool is_whole);
/// Exchanges pressure, shear and friction between the particles and the solids.
void clt_press_touches(const clt_flow *flow);

// seepage.c
/// Finds the solids' seepage, from the particles' pressures.
bool clt_seep(const clt_flow *flow);

// films.c
bool clt_find_films(const clt_flow *flow);
/// Corrects a solid's impulse for this substep.
void clt_even_out_film(const clt_flow *flow, clt_stand_in *solid);

// ties.c
/// Lists the ties, once the touches are found. Its memory lasts as long as the flow.
bool clt_tie_solids(clt_flow *flow);
void clt_solve_ties(const clt_flow *flow);

// barriers.c
/// Takes from each particle's velocity what would carry it into a shape in this substep.
void clt_keep_out_of_solids(const clt_flow *flow);
