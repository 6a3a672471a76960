// A character in the middle of a move. Places are relative to where its body was at the start.
#pragma once
#include "character/character.h"

/// px. Unevenness that a character takes for level, whatever its step height.
#define UNEVENNESS 0.3

typedef struct clt_walker {
    clt_sweeper sweeper;
    clt_xy at;
    /// Unit; zero when seen from above.
    clt_xy up;
    /// The least that a walkable normal has of `up`.
    double least_facing;
    /// px: the highest step, and the furthest drop that keeps it on the ground.
    double step_height, reach;
    double push_mass;
    /// How long the move is taken to last, in ticks; and how far it has gone, in px.
    double ticks, travelled;
    /// Of its foothold, px/tick.
    clt_xy ground_velocity;
    /// This move leads upward; and this one does, or during a ride the last one did.
    bool is_rising, was_rising;
    /// It stands on `ground.obstacle`, unless that is null.
    clt_stop ground;
    /// Where it last settled on ground.
    clt_xy settled_at;
} clt_walker;

CLT_INLINE bool has_up(const clt_walker *walker) { return walker->up.x != 0 || walker->up.y != 0; }

// ground.c
/// Moves the walker until something stops it, and returns whether anything did.
bool clt_advance(clt_walker *walker, clt_xy heading, double range, clt_stop *stop);
bool clt_is_walkable(const clt_walker *walker, clt_xy normal);
/// Whether it can stand there: on a walkable slope, or on the edge of a step.
bool clt_is_ground(const clt_walker *walker, const clt_stop *stop);
/// Whether it may go from its ground onto this one. A round shape would otherwise roll up a kerb that stops a box.
bool clt_may_climb(const clt_walker *walker, const clt_stop *stop);
/// Lowers the walker by up to `reach` if that brings it onto ground. Sets `ground`, and returns whether there is one.
bool clt_settle(clt_walker *walker, double reach);
/// Moves it along `up`, or against it, past what is too steep to stop it. Sets `ground` if it lands.
void clt_move_vertically(clt_walker *walker, double height);

// walking.c
/// Moves it as far as it can, sliding along all that it meets. With `is_own_move`, it reports hits and pushes.
void clt_slide(clt_walker *walker, clt_xy offset, bool is_own_move);
/// Moves it as a figure does that is seen from the side.
void clt_walk(clt_walker *walker, clt_xy offset);

// pushing.c
/// Lists a hit, unless that part is listed already.
void clt_report_stop(clt_walker *walker, const clt_stop *stop);
/// Pushes the light bodies that keep the walker from going `left` px further. `length` is all that it wanted to go.
void clt_push_bodies(clt_walker *walker, clt_xy heading, double left, double length);
/// Moves the walker out of the walls that it overlaps; after a step, out of those that moved in it.
void clt_leave_walls(clt_walker *walker, bool is_after_step);

/// Whether the step that is ending has moved a body, or the host has since the last, other than as a character.
bool clt_has_moved(const clt_world *world, int32_t slot);
/// A point of a body's velocity: px/tick.
clt_xy clt_velocity_at(const clt_world *world, int32_t slot, clt_xy point);
