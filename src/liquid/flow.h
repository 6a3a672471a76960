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
/// How far from a shape a particle feels it, and how near it may come, in spacings.
#define WALL_REACH 1.2f
#define WALL_CLEARANCE 0.2f
/// The density of a square lattice, to which a particle adds PEAK_DENSITY where it is.
#define REST_DENSITY 1.0232f
#define PEAK_DENSITY (7 / (3.14159265f * SMOOTHING * SMOOTHING))

/// px/tick. A shape that is faster may pass through particles.
#define FASTEST_SOLID 200.0f
/// The shear modulus of a viscous liquid, as a share of its bulk modulus.
#define RIGIDITY 0.3f

/// Working positions are integers that wrap round, so a difference is exact at any distance from the origin.
#define UNITS_A_PX 4096.0f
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
    f4 compression, shear[2];
    /// What the shapes add to the density, to its rate of change, and to the rates of shear.
    f4 density, density_rate, shear_rates[2];
    f4 push[2]; ///< The acceleration that does not come from stress.
    /// The length of their four lists in `world->particle_neighbours`, and how often each lists itself to fill it up.
    int32_t rows;
    f4 fillers;
} clt_quad;

/// A body as the liquid sees it. Vectors of motion are x, y, angle, 0.
typedef struct clt_stand_in {
    f4 shift;        ///< From the body's own pose.
    f4 velocity;     ///< What forces change.
    f4 drift;        ///< The rest of its motion, which nothing changes.
    f4 belt;         ///< The velocity of its surface alone; the last lane is its speed round the body.
    f4 acceleration; ///< From all but the liquid.
    f4 impulse;      ///< From the liquid, and not yet applied.
    f4 load;         ///< The mass that it has to move in a substep: xx, yy, angular, xy.
    clt_vec turn;
    float inverse_mass, inverse_inertia;
    uint64_t meets;
    int32_t slot;
    bool is_wet;
} clt_stand_in;

typedef struct clt_flow {
    clt_world *world;
    int32_t count, quad_count;
    bool has_filled; ///< Some are CLT_JUST_FILLED.
    clt_box bounds;  ///< Of the particles.
    float top_speed; ///< Of the particles, when they were last sorted.

    clt_kind *kinds;
    bool is_plain; ///< There is one liquid, and it has no viscosity.
    float least_spacing, most_spacing;
    float mass_unit;
    float modulus;   ///< Pressure over compression.
    float sound;     ///< Its greatest speed.
    float h, length; ///< Of a substep and of a stint, in ticks.
    clt_vec gravity;

    /// Cells are a smoothing radius high and half of one wide. They are numbered row by row, modulo the table's size.
    int32_t *starts;
    uint32_t mask, row_step;
    float per_cell;
    int32_t *ranks; ///< Each particle's place in the sorted order, which the rest are in.
    int32_t *particle_of;
    uint32_t *cells;
    uint8_t *kind_of;
    uint32_t *middles[2]; ///< Where it will be half way through the stint.
    f4 *states;           ///< x and y as integers, vx, vy.
    f4 *pressures;        ///< x and y as integers, and pressure over density.
    f4 *shears;           ///< Smoothing radius, area, and both shear stresses over density. Unless `is_plain`.
    clt_quad *quads;

    clt_stand_in *solids;
    int32_t solid_count;
    int32_t *first_touches; ///< In `world->touches`, or -1.
    int32_t *touched;       ///< The particles that have any.
    int32_t touched_count;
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

CLT_INLINE void strike_solid(clt_stand_in *solid, clt_vec arm, clt_vec impulse) {
    solid->impulse += (f4){impulse.x, impulse.y, vec_cross(arm, impulse), 0};
}

/// Notes that a solid cannot move along `way` at `arm` without moving this mass.
CLT_INLINE void load_solid(clt_stand_in *solid, clt_vec arm, clt_vec way, float mass) {
    float lever = vec_cross(arm, way);
    solid->load += (f4){way.x, way.y, lever, way.x} * (f4){way.x, way.y, lever, way.y} * mass;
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
void clt_sort_particles(clt_flow *flow, bool are_held);
void clt_store_particles(const clt_flow *flow, bool are_held);
bool clt_list_particle_neighbours(const clt_flow *flow);

// stress.c
/// Finds each particle's pressure and shear.
void clt_find_stress(const clt_flow *flow);
/// Changes the velocities by a substep of stress and gravity.
void clt_apply_stress(const clt_flow *flow);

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
void clt_measure_touches(const clt_flow *flow);
/// Adds the shapes to the particles' densities and rates.
void clt_weigh_touches(const clt_flow *flow);
/// Exchanges pressure, shear and friction between the particles and the solids.
void clt_press_touches(const clt_flow *flow);

// barriers.c
/// Takes from each particle's velocity what would carry it into a shape in this substep.
void clt_keep_out_of_solids(const clt_flow *flow);
