// The constraint graph: what the solver is to solve. The world keeps it so that a step can reuse the last one's.
#pragma once
#include "world/body.h"
#include "world/joint.h"

/// Constraints of one group share a kernel. Groups are solved in this order, so walls have the last word.
enum {
    GROUP_ANGLE,
    GROUP_PULLEY,
    GROUP_AXIS,
    GROUP_ROD,
    /// A rod or a spring between two centres, which turns nothing: cloth.
    GROUP_CENTRE_ROD,
    GROUP_PIN,
    GROUP_FACE,
    GROUP_POINT,
    GROUP_FACE_WALL,
    GROUP_POINT_WALL,
    GROUPS,
};

_Static_assert(GROUPS <= UINT8_MAX, "A group is kept in a byte");

/// The fixed end of a rod, pin or rope, which is a solver body of its own so that it can move during a step.
typedef struct clt_moving_anchor {
    int32_t joint, side;
    /// Where the solver is to take it to be, from where it is; and its displacement in the step.
    clt_vec start, displacement;
} clt_moving_anchor;

/// Turns a moving anchor's index into what stands for its slot in a constraint, and back.
CLT_INLINE int32_t anchor_slot(int32_t index) { return -2 - index; }

/// Substep levels. Each has twice the substeps of the one below.
#define LEVELS 4
_Static_assert((LEVELS - 1) * BODY_LEVEL_UNIT <= BODY_LEVEL, "A level is kept in a body's flags");

enum { A_MOVES = 1, B_MOVES = 2, BOTH_MOVE = A_MOVES | B_MOVES };

/// A contact or a joint's row on its way into the solver.
typedef struct clt_constraint {
    int32_t a, b;   ///< Body slots; -1 for one that takes no part in the step; or an anchor_slot.
    int32_t source; ///< A contact's index, or JOINT_ROWS * a joint's slot + its row.
    uint8_t group;
    uint8_t movers; ///< Which of its bodies are movable.
    uint8_t colour, level;
} clt_constraint;

_Static_assert(sizeof(clt_constraint) == 4 * sizeof(uint32_t), "Written and compared as four words");
_Static_assert(CLT_MAX_BODIES <= INT32_MAX / JOINT_ROWS, "Room in `source`");

/// The byte offsets of four solver bodies, which saves a shift at each use.
typedef struct clt_body_offsets {
    int32_t at[4];
} clt_body_offsets;

/// The four constraints of a batch.
typedef struct clt_lanes {
    clt_body_offsets a, b;
    /// 0 for an empty lane, or 1 + the constraint's source.
    int32_t sources[4];
} clt_lanes;
