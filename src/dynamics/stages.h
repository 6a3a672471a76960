// What the files of the step offer each other. A function that returns bool gives false when memory runs out.
#pragma once
#include "dynamics/world.h"

// world.c
/// CLT_NOT_FINITE or CLT_OUT_OF_RANGE unless each value is within its pair of limits.
clt_status clt_check_ranges(const double *values, const float (*limits)[2], int count);
#define UNLIMITED __builtin_inff()

// shapes.c
/// Brings the body's turn and its shapes to its angle.
void clt_turn_shapes(clt_world *world, int32_t slot);
/// Takes a chain of shapes out of the world. They are freed once their contacts are gone.
void clt_retire_shapes(clt_world *world, int32_t first);
void clt_free_dead_shapes(clt_world *world);
bool clt_reserve_shapes(clt_world *world, int32_t more);

// predict.c
/// Lists the bodies that take part in the step, with their free flight.
void clt_predict_all(clt_world *world);
void clt_predict(clt_world *world, int32_t slot);
/// Gives a movable body a flight of its own, which may be changed.
clt_flight *clt_own_flight(clt_world *world, int32_t slot);
/// Adds a sudden change of velocity, at the start of the step, to a prediction.
clt_flight *clt_deflect(clt_world *world, int32_t slot, f4 change);
/// Lists in `world->flagged` the active bodies that have any of these flags.
clt_ints clt_list_active(clt_world *world, uint32_t flags);

// commit.c
/// Moves the bodies by their travel.
void clt_commit(clt_world *world);
/// Clears what lasts for one step.
void clt_end_step(clt_world *world);

// joint.c
/// Finds each joint's bodies, wakes what they join to moving bodies, and lists the springs.
bool clt_resolve_joints(clt_world *world);
void clt_break_joints(clt_world *world);

// springs.c
bool clt_apply_springs(clt_world *world);

// broad_phase.c
/// Files the body's shapes afresh and makes them look for pairs.
void clt_refile_shapes(clt_world *world, int32_t slot);
void clt_unfile_shape(clt_world *world, int32_t index);
bool clt_find_pairs(clt_world *world);
bool clt_refresh_grid(clt_world *world);
/// Lists in `world->found` the static and kinematic shapes whose fat boxes overlap `box`, after `count` others.
int32_t clt_find_walls(clt_world *world, clt_box box, int32_t count);

// neighbours.c
/// Drops the pairs of shapes that are to look for pairs again, or are gone.
void clt_forget_neighbours(clt_world *world);
/// Gives contacts to the neighbours that may touch in this step.
bool clt_meet_neighbours(clt_world *world);
/// Turns a contact of two dynamic shapes back into neighbours, if they are well apart. Returns whether it did.
bool clt_part_neighbours(clt_world *world, int32_t index);
/// For a body that stops taking part in steps.
void clt_still_reaches(clt_world *world, int32_t slot);

// contact.c
bool clt_bodies_may_collide(const clt_world *world, int32_t a, int32_t b);
bool clt_add_contact(clt_world *world, int32_t shape_a, int32_t shape_b);
/// The last contact takes its place.
void clt_remove_contact(clt_world *world, int32_t index);
void clt_end_contact(clt_world *world, clt_contact *contact);
/// Sets the flags that follow from its bodies and shapes.
void clt_classify_contact(const clt_world *world, clt_contact *contact);
/// Sets its friction and restitution, which it needs once it touches.
void clt_mix_contact(const clt_world *world, clt_contact *contact);
/// Removes the contacts of dead shapes.
void clt_purge_contacts(clt_world *world);
/// Two shapes with their bodies' travel, not yet looked at.
clt_sweep clt_sweep_of(const clt_world *world, int32_t shape_a, int32_t shape_b);

// narrow_phase.c
void clt_update_contacts(clt_world *world);
/// Recomputes the touching contacts of bodies that were edited during the pause.
void clt_refresh_contacts(clt_world *world);

// surfaces.c
/// Whether the touch is with a corner that a neighbouring shape covers. If it nearly is, mends the normal.
bool clt_is_seam(clt_world *world, const clt_contact *contact, clt_sweep *sweep);
/// Whether a one-way body lets the touch through.
bool clt_passes_one_way(const clt_world *world, int32_t body_a, int32_t body_b, const clt_manifold *manifold);
/// Tips a circle that stands on a point, and sets the contact's rolling resistance.
void clt_shape_rolling(clt_world *world, clt_contact *contact, float brink);

/// Unbalances a polygon that lands exactly on its corner.
void clt_tip_corner(const clt_world *world, clt_touch *touch);

// bounce.c
void clt_bounce(clt_world *world, const int32_t *contacts, int32_t count);

// drawn_ends.c
typedef struct clt_drawn_end {
    /// Where the solver is to take it to be, from where it is; and its travel in the step.
    clt_vec start, travel;
} clt_drawn_end;
clt_drawn_end clt_draw_end(clt_world *world, const clt_joint *joint, int side);

// nudging.c
void clt_nudge(clt_world *world);

// walking.c
/// Before the solver: marks the contacts that characters walk on as slick.
void clt_start_walking(clt_world *world);
/// After it: gives the slick contacts their friction.
void clt_finish_walking(clt_world *world);

// mending.c
/// Marks the islands that have a new constraint to close.
void clt_start_mending(clt_world *world);
f4 clt_mended_velocity(const clt_body *body, f4 solved, f4 gained, bool is_touching);
void clt_finish_mending(clt_world *world);

// islands.c
/// Joins movable bodies into islands, and gives each task its island's tier. Returns a bit for each tier in use.
uint32_t clt_build_islands(clt_world *world);
int32_t clt_island_of(clt_world *world, int32_t slot);

// sleep.c
/// Asks for a sleeping body's island to wake, and restarts a waking body's wait for sleep.
void clt_wake(clt_world *world, int32_t slot);
/// The same, except for a body that the host put to sleep.
void clt_disturb(clt_world *world, int32_t slot);
/// A sleeper was touched or pulled by `other`.
void clt_rouse(clt_world *world, int32_t sleeper, int32_t other);
/// Wakes the islands that were asked for. False if there were none.
bool clt_wake_islands(clt_world *world);
void clt_put_to_sleep(clt_world *world, int32_t slot, int32_t island);
void clt_update_sleep(clt_world *world);

// solver.c
bool clt_solve(clt_world *world);

// guard.c
/// Cuts short any travel that would cross a wall.
void clt_guard(clt_world *world);

#ifdef CLT_DEBUG
// validate.c
/// The first broken invariant, or null.
const char *clt_world_fault(const clt_world *world);
#endif
