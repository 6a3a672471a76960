// The collision rules of the p5 add-on, and the whole list of its wasm exports.
// Units are pixels and frames, y points down, and angles are clockwise degrees.
#pragma once
#include "base/base.h"

/// A wall is a long, thin box, whose middle line no moving sprite's centre may cross.
typedef enum clt_sprite_shape { CLT_SPRITE_BOX, CLT_SPRITE_CIRCLE, CLT_SPRITE_WALL } clt_sprite_shape;

/// One sprite at one moment. All doubles, so that a host can fill it through a single view.
/// Pairs are indexed by axis: 0 for x, 1 for y.
typedef struct clt_sprite {
    double center[2]; ///< Of the collider.
    double half[2];   ///< Half the collider's size; for a circle, its radius twice.
    double shape;     ///< A clt_sprite_shape.
    double step[2];   ///< What the velocity added in the last update.
    double travel[2]; ///< That step plus the pushes since: the path that is swept.
    double shift[2];  ///< What the sketch has added since. A large shift is a jump, and is not swept.
    double velocity[2];
    double mass, restitution;
    double immovable; ///< 0 or 1.
    double started;   ///< 0 until its first update, then 1.
    double moved[2];  ///< Out: what the collision added to `center`.
} clt_sprite;

typedef enum clt_sprite_action {
    CLT_SPRITE_OVERLAP,
    CLT_SPRITE_COLLIDE,
    CLT_SPRITE_DISPLACE,
    CLT_SPRITE_BOUNCE,
} clt_sprite_action;

/// Bits of a result. The sides are those on which the first sprite was touched.
enum {
    CLT_SPRITE_HIT = 1,
    CLT_SPRITE_LEFT = 2,
    CLT_SPRITE_RIGHT = 4,
    CLT_SPRITE_TOP = 8,
    CLT_SPRITE_BOTTOM = 16,
    CLT_SPRITE_MOVED_A = 32,
    CLT_SPRITE_MOVED_B = 64,
    CLT_SPRITE_SWEPT = 128,
};

/// Tests one pair and applies the action to both records. Gives the result's bits, 0 for a miss, or a status.
CLT_API int32_t clt_sprite_meet(clt_sprite *a, clt_sprite *b, int32_t action);

/// Writes to `a->moved` the shortest move that frees a from b, ignoring motion. Gives 1 if there is one, 0 or a status.
CLT_API int32_t clt_sprite_escape(clt_sprite *a, const clt_sprite *b);

/// Gives 1 if the point is strictly inside the collider, and otherwise 0.
CLT_API int32_t clt_sprite_contains(const clt_sprite *sprite, double x, double y);

/// How clt_sprite_fence holds a sprite back.
enum {
    CLT_FENCE_TIGHT = 1,   ///< Also keep a sprite that began clear of the wall from sinking into it.
    CLT_FENCE_RETRACE = 2, ///< Go back along the path instead of sliding, which never crosses another wall.
};

/// Holds back a sprite that was just pushed, if its path now crosses the wall. Gives 1 if it did, 0 or a status.
CLT_API int32_t clt_sprite_fence(clt_sprite *sprite, clt_sprite *wall, int32_t manner);

/// Finds, in slot order, the sprites that a given one hits. It stays exact while sprites move.
typedef struct clt_sprite_grid clt_sprite_grid;

/// Gives null when memory runs out.
CLT_API clt_sprite_grid *clt_sprite_grid_create(void);
CLT_API void clt_sprite_grid_destroy(clt_sprite_grid *grid);

/// Empties the grid and keeps its memory.
CLT_API void clt_sprite_grid_clear(clt_sprite_grid *grid);

/// Sets or moves a slot's sprite; null leaves the slot vacant. A slot may be at most one past the last.
CLT_API clt_status clt_sprite_grid_put(clt_sprite_grid *grid, int32_t slot, clt_sprite *sprite);

/// Gives the lowest slot from `first` on that the sprite hits under this action, or the number of slots if there is
/// none, or a status. `own` is the sprite's own slot, which is skipped, or -1. A null sprite means the one in that
/// slot.
CLT_API int32_t clt_sprite_grid_next(clt_sprite_grid *grid, clt_sprite *sprite, int32_t own, int32_t first,
                                     int32_t action);

/// Trigonometry in degrees: exact on the axes, and the same bits on every platform.
CLT_API double clt_sprite_cos(double degrees);
CLT_API double clt_sprite_sin(double degrees);

/// The direction of a vector, in (-180, 180]; 0 for the zero vector.
CLT_API double clt_sprite_heading(double x, double y);
