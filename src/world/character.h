// What a world remembers of a character from its last move. See character/.
#pragma once
#include "geometry/geometry.h"

/// How many of the bodies that a move skipped are also skipped while a step carries the character.
#define REMEMBERED_SKIPS 12

typedef struct clt_character {
    clt_handle body;
    /// What it stands on, or 0.
    clt_handle ground;
    /// The one-way ground that it has begun to drop through, or 0.
    clt_handle dropped;
    clt_handle skipped[REMEMBERED_SKIPS];
    /// 1 if that move led upward.
    int32_t is_rising;
    /// Where it was left. If it is anywhere else, the host has placed it, and the record is void.
    clt_xy position;
    /// How far its moves have taken it since the last step.
    clt_xy walked;
    /// The ground's pose at that time; and the place where they touch, in the world, with the ground's normal.
    clt_xy ground_position;
    double ground_angle;
    clt_xy foothold, normal;
    /// px/tick along gravity: the speed of the mass that it puts on its ground. See weight.c.
    double sinking;
    /// Where it was when it began to drop, seen from that ground.
    clt_xy drop_start;
    clt_move_options options;
} clt_character;
