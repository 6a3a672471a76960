// Moves the bodies: prediction, restitution, the substeps, continuous collision, integration and sleep.
#pragma once
#include "contacts/contacts.h"
#include "joints/joints.h"
#include "solver/impulse.h"
#include "solver/materials.h"

// prediction.c
/// Lists the bodies that take part in the step, and predicts their motion.
void clt_predict_all(clt_world *world);
void clt_predict(clt_world *world, int32_t slot);

// constraints.c
/// Lists the contacts and joint rows that act. Writes the contacts that may bounce to `bouncy`, which lasts for the
/// step.
bool clt_list_constraints(clt_world *world, clt_ints *bouncy);

// restitution.c
bool clt_apply_restitution(clt_world *world, const clt_material_laws *laws, clt_ints contacts);

// islands.c
/// Joins movable bodies into islands, and gives each constraint its island's substep level. Writes a bit for each
/// level in use.
bool clt_build_islands(clt_world *world, uint32_t *levels);
int32_t clt_island_of(clt_world *world, int32_t slot);

// substeps.c

/// Solves the constraints of each of these levels, which gives their bodies' velocities and displacements.
bool clt_solve_constraints(clt_world *world, const clt_material_laws *laws, uint32_t levels);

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
