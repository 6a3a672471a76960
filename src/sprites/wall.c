// Keeps a push from carrying a sprite through a wall that it was already tested against in this frame.
#include "sprites/pair.h"

/// A sprite's path as seen from a wall, with `across` measured towards the side where the path starts.
typedef struct approach {
    int axis;
    double side;
    double across_from, across_to;
    double along_from, along_to;
    double length; ///< Half the wall's, plus half the sprite's.
} approach;

static approach approach_of(const clt_sprite *sprite, const clt_sprite *wall) {
    double from[2];
    double to[2];
    for (int axis = 0; axis < 2; axis++) {
        to[axis] = sprite->center[axis] - wall->center[axis];
        from[axis] = to[axis] - (sprite->travel[axis] - wall->travel[axis]);
    }
    int axis = clt_wall_axis(wall);
    int along = 1 - axis;
    double side = from[axis] > 0 ? 1 : -1;
    double length = wall->half[along] + sprite->half[along];
    return (approach){axis, side, side * from[axis], side * to[axis], from[along], to[along], length};
}

/// Whether the path reaches the line that runs beside the wall at this distance from its middle.
static bool reaches(const approach *path, double distance) {
    if (path->across_to > distance || path->across_from <= path->across_to) return false;
    double time = (path->across_from - distance) / (path->across_from - path->across_to);
    double along = path->along_from + time * (path->along_to - path->along_from);
    return __builtin_fabs(along) < path->length - CLT_SPRITE_SLOP;
}

static bool crosses_middle(const approach *path) { return path->across_from > 0 && reaches(path, 0); }

double clt_wall_crossing(const clt_sprite *sprite, const clt_sprite *wall) {
    approach path = approach_of(sprite, wall);
    return crosses_middle(&path) ? path.side : 0;
}

int32_t clt_sprite_fence(clt_sprite *sprite, clt_sprite *wall, int32_t manner) {
    if (!clt_sprite_is_finite(sprite) || !clt_sprite_is_finite(wall)) return CLT_NOT_FINITE;
    clt_sprite_settle(sprite);
    clt_sprite_settle(wall);
    approach path = approach_of(sprite, wall);
    double clearance = wall->half[path.axis] + sprite->half[path.axis];
    double sunk = clearance - CLT_SPRITE_SLOP;
    bool sinks = (manner & CLT_FENCE_TIGHT) && path.across_from > sunk && reaches(&path, sunk);
    if (!sinks && !crosses_middle(&path)) return 0;

    double move[2] = {0, 0};
    if (manner & CLT_FENCE_RETRACE) {
        double stop = path.across_from < clearance ? path.across_from : clearance;
        double share = (stop - path.across_to) / (path.across_from - path.across_to);
        for (int axis = 0; axis < 2; axis++) move[axis] = -share * (sprite->travel[axis] - wall->travel[axis]);
    } else {
        move[path.axis] = path.side * (clearance - path.across_to);
    }
    clt_sprite_move(sprite, move[0], move[1]);
    return 1;
}
