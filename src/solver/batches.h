// The solver's working data. It is rebuilt in every step; only forces last, in the contacts and joints.
#pragma once
#include "solver/solver.h"

/// A soft constraint, after Erin Catto's Soft Step:
/// change = -mass * mass_scale * (speed + bias_rate * error) - impulse_scale * impulse.
typedef struct clt_softness {
    float bias_rate, mass_scale, impulse_scale;
} clt_softness;

/// `frequency` is in radians a tick.
CLT_INLINE clt_softness softness_of(float frequency, float damping_ratio, float h) {
    float damping = 2 * damping_ratio + h * frequency;
    float k = h * frequency * damping;
    return (clt_softness){frequency / damping, k / (1 + k), 1 / (1 + k)};
}

/// Solver bodies, as vectors of x, y, angle, 0. Body 0 stands for everything at rest, and for the empty lanes of a
/// batch.
typedef struct clt_solver {
    clt_world *world;
    const clt_material_laws *laws;
    f4 *velocities;
    f4 *displacements; ///< Displacement so far.
    f4 *poses;         ///< For the bodies that joints turn with: the same, with its cosine and sine for the angle.
    f4 *starts;        ///< The velocity before this substep's forces and impulses.
    f4 *masses;        ///< Inverse mass, inverse inertia, and the number of joints.
    f4 *accelerations, *free_ends; ///< By its forces; and the velocity that those alone would end the step with.
    float *work;                   ///< What drives have done on it so far: see energy.c.
                                   /// The substep, in ticks.
    float h, per_h;
    /// 1, or how many times stiffer the level's shorter substep lets constraints be, in frequency.
    float stiffening;
    clt_softness joint_softness; ///< Of a rigid joint.
} clt_solver;

#define BODY_AT(array, offsets, lane) (*(f4 *)((char *)(array) + (offsets).at[lane]))

CLT_INLINE f4x4 gather(f4 *array, clt_body_offsets offsets) {
    return f4_transpose(BODY_AT(array, offsets, 0), BODY_AT(array, offsets, 1), BODY_AT(array, offsets, 2),
                        BODY_AT(array, offsets, 3));
}

CLT_INLINE void scatter(f4 *array, clt_body_offsets offsets, f4x4 fields) {
    f4x4 records = f4_transpose(fields.x, fields.y, fields.z, F4_ZERO);
    BODY_AT(array, offsets, 0) = records.x;
    BODY_AT(array, offsets, 1) = records.y;
    BODY_AT(array, offsets, 2) = records.z;
    BODY_AT(array, offsets, 3) = records.w;
}

/// The same for x and y alone, which move as one double.
CLT_INLINE f4x4 gather_linear(f4 *array, clt_body_offsets offsets) {
    f4 low = F4_SHUFFLE(BODY_AT(array, offsets, 0), BODY_AT(array, offsets, 1), 0, 1, 4, 5);
    f4 high = F4_SHUFFLE(BODY_AT(array, offsets, 2), BODY_AT(array, offsets, 3), 0, 1, 4, 5);
    return (f4x4){F4_SHUFFLE(low, high, 0, 2, 4, 6), F4_SHUFFLE(low, high, 1, 3, 5, 7), F4_ZERO, F4_ZERO};
}

CLT_INLINE void scatter_linear(f4 *array, clt_body_offsets offsets, f4x4 fields) {
    d2 low = (d2)F4_SHUFFLE(fields.x, fields.y, 0, 4, 1, 5);
    d2 high = (d2)F4_SHUFFLE(fields.x, fields.y, 2, 6, 3, 7);
    const double halves[4] = {low[0], low[1], high[0], high[1]};
    for (int lane = 0; lane < 4; lane++)
        __builtin_memcpy(&BODY_AT(array, offsets, lane), &halves[lane], sizeof(double));
}

/// Body 0 is shared by all islands, so it must not carry one island's overflow to the others.
CLT_INLINE void scatter_two(f4 *array, clt_body_offsets a, f4x4 of_a, clt_body_offsets b, f4x4 of_b) {
    scatter(array, a, of_a);
    scatter(array, b, of_b);
    array[0] = F4_ZERO;
}

/// Credits each lane's work to a movable body of its constraint.
CLT_INLINE void add_work(const clt_solver *solver, clt_body_offsets a, clt_body_offsets b, i4 is_a_movable, f4 work) {
    for (uint32_t lanes = i4_bits(work != 0); lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        solver->work[(is_a_movable[lane] ? a : b).at[lane] / (int32_t)sizeof(f4)] += work[lane];
    }
}

/// A run of batches of one group.
typedef struct clt_run {
    int group;
    int32_t count;
    const clt_lanes *lanes;
    void *batches;
    f4 *impulses; ///< In a step that measures forces: for each batch of contacts, the sums at its two points.
} clt_run;

/// Constraints of one colour share no movable body. A constraint that finds no colour gets a batch to itself.
#define COLOURS 15
#define BUCKETS (COLOURS + 1)
_Static_assert(BUCKETS <= 16, "A body's colours are the bits of a uint16_t");

/// One substep level's share of the step. All levels have the same bodies.
typedef struct clt_level {
    clt_solver solver;
    clt_run runs[GROUPS];
    uint32_t groups; ///< A bit for each run that has batches.
    /// It moves the solver bodies from `first` up to `end`. Those before `first` belong to higher levels.
    int32_t first, end;
    int32_t turned_end; ///< Its joints need the `poses` of the bodies before this.
} clt_level;

// colouring.c
/// Lists the solver's bodies and packs the constraints into lanes, unless the last step's still serve.
bool clt_colour_graph(clt_world *world);

// energy.c
/// Takes back the speed that an island's constraints made from nothing. `islands` has room for each solver body, and
/// `sums` for each slot. Returns the share of its impulses that each movable body lost, or null if none lost any.
const float *clt_balance_energy(const clt_solver *shared, int32_t *islands, f4 *sums);

// solver_bodies.c
/// Brings `poses` up to date.
void clt_turn_bodies(const clt_level *level);
/// Fills the level's bodies as they are at the start of the step, with the forces of their first substep applied.
void clt_load_bodies(const clt_level *level);
/// Hands their velocities and displacements back. False if some overflowed.
bool clt_store_bodies(const clt_level *level);
/// Drops the forces that overflowed.
void clt_discard_forces(clt_world *world);

// Each kind of constraint fills its batches and applies last step's forces; solves with a bias towards zero error
// before the bodies move; relaxes, without that bias, after they have; and at the end stores its forces.

// contact_solver.c
int32_t clt_contact_batch_size(int group);
void clt_prepare_contacts(const clt_solver *solver, const clt_run *run);
void clt_solve_contacts(const clt_solver *solver, const clt_run *run);
void clt_relax_contacts(const clt_solver *solver, const clt_run *run);
/// After each substep: notes what moving walls and belts have done.
void clt_add_contact_work(const clt_solver *solver, const clt_run *run);
/// In a step that measures forces: after each substep, and after the last.
void clt_sum_contact_impulses(const clt_solver *solver, const clt_run *run);
void clt_store_contact_impulses(const clt_world *world, const clt_run *run, const float *taken_back);
void clt_store_contact_forces(const clt_solver *solver, const clt_run *run);

typedef void (*clt_kernel)(const clt_solver *solver, const clt_run *run);

/// For joints, JOINTS_ADD_WORK comes after the last substep, and notes at least what motors, springs and moving ends
/// have done.
typedef enum clt_joint_stage {
    JOINTS_PREPARE,
    JOINTS_SOLVE,
    JOINTS_RELAX,
    JOINTS_ADD_WORK,
    JOINTS_STORE,
    JOINTS_SKIP
} clt_joint_stage;

/// How the joints' constraints of a group are solved.
typedef struct clt_kernels {
    int32_t batch_size; ///< Bytes, at most.
    clt_kernel stages[JOINTS_SKIP + 1];
} clt_kernels;

// Each is in a file of its own.
extern const clt_kernels clt_angle_kernels, clt_pulley_kernels, clt_axis_kernels, clt_rod_kernels, clt_pin_kernels;
