// A joint's record.
#pragma once
#include "base/base.h"

/// The rows that a joint may need; each keeps its own force between steps.
enum { ROW_MOTOR, ROW_SPRING, ROW_LOWER, ROW_UPPER, ROW_ANGLE, ROW_ACROSS, ROW_MAIN, ROW_MAIN_Y, JOINT_ROWS };

typedef struct clt_joint {
    // What every step reads, in one cache line.
    /// Slots for this step; -1 for the world.
    int32_t bodies[2];
    uint8_t kind, is_used, is_live;
    bool is_line;           ///< A rod, a pin or a rope.
    uint8_t closing_steps;  ///< Steps left in which it may close its first error: see initial_error.c.
    bool has_moving_anchor; ///< The host keeps moving it, and did so before this step.
    uint8_t rows;           ///< A bit for each row that it needs; none for a spring.
    uint8_t main_group;     ///< In the solver.
    float length, break_force;
    clt_vec load; ///< The mean force over the last step, in any two directions at right angles.
    float forces[JOINT_ROWS];

    double anchors[2][2];
    clt_handle handles[2];
    uint16_t generation;
    bool collide, is_broken;
    float turning; ///< Scales the bodies' inverse inertias.
    float stiffness, damping;
    /// How far the host moved its world point and changed its length, px, in the last step in which it did.
    float moved_by;
    uint32_t moved_at;
    float lower, upper, motor_speed, motor_strength, hertz, damping_ratio;
    clt_vec axis;
    double reference_angle;
    char padding[24];
} clt_joint;

_Static_assert(sizeof(clt_joint) == 192, "Three cache lines");
