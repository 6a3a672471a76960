// The geometry of two sprites, as one point against one rounded box.
#pragma once
#include <stdbool.h>

#include "sprites/sprites.h"

/// Depths up to this, in px, are what rounding leaves of an earlier push, and count as touching.
#define CLT_SPRITE_SLOP 1e-9

/// A's centre as seen from B's, and the outline that it must stay out of: a box grown by a radius.
typedef struct clt_sprite_pair {
    double at[2];
    double core[2];
    double radius;
} clt_sprite_pair;

/// The move that takes A out of B.
typedef struct clt_sprite_push {
    double move[2];
    double normal[2]; ///< Unit, from B towards A.
    bool swept;       ///< Found from the path rather than from the present overlap.
} clt_sprite_push;

static inline double clt_sprite_dot(const double u[2], const double v[2]) { return u[0] * v[0] + u[1] * v[1]; }

/// The axis along which a wall is thin.
static inline int clt_wall_axis(const clt_sprite *wall) { return wall->half[1] < wall->half[0]; }

/// Whether the numbers that geometry reads are finite.
bool clt_sprite_is_finite(const clt_sprite *sprite);

/// Folds the sketch's own move into the path: a nudge extends it, and a jump restarts it on the axes that changed.
void clt_sprite_settle(clt_sprite *sprite);

clt_sprite_pair clt_sprite_pair_of(const clt_sprite *a, const clt_sprite *b);

/// The ordinary push, from the present overlap alone.
bool clt_sprite_find_push(const clt_sprite_pair *pair, clt_sprite_push *push);

/// The push that undoes an entry too fast or too deep for the ordinary one. Both sprites must be settled.
bool clt_sprite_sweep(const clt_sprite *a, const clt_sprite *b, clt_sprite_push *push);

/// Whether clt_sprite_meet would find a hit. Both sprites must be settled.
bool clt_sprite_hits(const clt_sprite *a, const clt_sprite *b, int32_t action);

/// If the sprite's path crosses the wall's middle line, gives the side it came from as -1 or 1; otherwise 0.
double clt_wall_crossing(const clt_sprite *sprite, const clt_sprite *wall);

/// Adds to the centre, the path and `moved`.
void clt_sprite_move(clt_sprite *sprite, double x, double y);
