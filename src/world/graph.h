// The constraint graph: what the solver is to solve. The world keeps it so that a step can reuse the last one's.
#pragma once
#include "base/base.h"

/// Constraints of one group share a kernel. Groups are solved in this order, so walls have the last word.
enum {
    GROUP_ANGLE,
    GROUP_AXIS,
    GROUP_ROD,
    /// A rod between two centres, which turns nothing: cloth.
    GROUP_CENTRE_ROD,
    GROUP_PIN,
    GROUP_FACE,
    GROUP_POINT,
    GROUP_FACE_WALL,
    GROUP_POINT_WALL,
    GROUPS,
};

/// A contact or a joint's row on its way into the solver.
typedef struct clt_constraint {
    int32_t a, b;   ///< Body slots; -1 for one that takes no part in the step.
    int32_t source; ///< A contact's index, or JOINT_ROWS * a joint's slot + its row.
    uint8_t group;
    uint8_t movers; ///< Bit 0 if A is movable, and bit 1 if B is.
    uint8_t colour, level;
} clt_constraint;
