// Matter.js's habits: the ways in which it departs from plain physics, and which games are tuned on. Only step.c calls
// these. They act through what the core offers anyone: laws, flags, predictions and manifolds.
#pragma once
#include "solver/solver.h"

/// Matter.js's default gravity, px/tick^2.
#define STANDARD_GRAVITY (1000.0f / 3600)
/// px/tick. Slip above this is fast.
#define FAST_SLIP 2.45f
/// The static coefficient, over the square root of `friction`.
#define STICKING 15.0f

// friction.c
clt_grip clt_matter_grip(const clt_world *world, const clt_sliding *at);

// bounce_loss.c
float clt_matter_bounce_loss(const clt_world *world, const clt_contact *contact, float pull);

// springs.c
/// Adds the springs and the mouse to the predictions.
bool clt_apply_springs(clt_world *world);

// facets.c
/// Unbalances the new manifolds that stand exactly on a point, and gives circles their rolling resistance.
void clt_apply_facets(clt_world *world);

// teleports.c
/// Moves the bodies that the host placed out of what they overlap.
bool clt_separate_teleported(clt_world *world);

// moving_anchors.c
/// Fills in `world->moving_anchors`.
void clt_move_anchors(clt_world *world);

// walking.c
/// Before the solver: takes the friction from the contacts that characters walk on.
void clt_start_walking(clt_world *world);
/// After it: gives the frictionless contacts their friction.
void clt_finish_walking(clt_world *world);

// initial_error.c
/// Before the solver: marks the islands that have a new constraint to close.
void clt_mark_initial_errors(clt_world *world);
/// After it.
void clt_drop_closing_forces(clt_world *world);
