// Moves the bodies: prediction, restitution, the substeps, continuous collision, integration and sleep.
#pragma once
#include "contacts/contacts.h"
#include "joints/joints.h"

// prediction.c
/// Lists the bodies that take part in the step, and predicts their motion.
void clt_predict_all(clt_world *world);
void clt_predict(clt_world *world, int32_t slot);

// constraints.c
/// Lists the contacts and joint rows that act. Writes the contacts that may bounce to `bouncy`, which lasts for the
/// step.
bool clt_list_constraints(clt_world *world, clt_ints *bouncy);

// restitution.c
bool clt_apply_restitution(clt_world *world, clt_ints contacts);

// islands.c
/// Joins movable bodies into islands, and gives each constraint its island's substep level. Writes a bit for each
/// level in use.
bool clt_build_islands(clt_world *world, uint32_t *levels);
int32_t clt_island_of(clt_world *world, int32_t slot);

// substeps.c

/// Solves the constraints of each of these levels, which gives their bodies' velocities and displacements.
bool clt_solve_constraints(clt_world *world, uint32_t levels, bool had_plan);

// continuous.c
/// Cuts short any displacement that would cross a wall.
void clt_solve_continuous(clt_world *world);

// integration.c
/// Moves the bodies by their displacements.
void clt_integrate(clt_world *world);

// sleep.c
/// Wakes the islands that were asked for.
bool clt_wake_islands(clt_world *world);
void clt_update_sleep(clt_world *world);

// springs.c
bool clt_apply_springs(clt_world *world);

// moving_anchors.c
typedef struct clt_anchor_motion {
    /// Where the solver is to take it to be, from where it is; and its displacement in the step.
    clt_vec start, displacement;
} clt_anchor_motion;
clt_anchor_motion clt_move_anchor(clt_world *world, const clt_joint *joint, int side);

// teleports.c
bool clt_separate_teleported(clt_world *world);

// walking.c
void clt_start_walking(clt_world *world);
void clt_finish_walking(clt_world *world);

// initial_error.c
void clt_mark_initial_errors(clt_world *world);
f4 clt_velocity_without_gain(const clt_body *body, f4 solved, f4 gained, bool is_touching);
void clt_drop_closing_forces(clt_world *world);
