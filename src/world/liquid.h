// What lasts of the liquids from one step to the next, besides their particles.
#pragma once
#include "base/base.h"

typedef struct clt_liquid {
    int32_t count; ///< Its particles follow those of the liquid before it.
    float spacing, density, viscosity, damping, stiffness;
    int32_t group;
    uint32_t category, mask;
} clt_liquid;

/// A body in or near a liquid.
typedef struct clt_wet_body {
    f4 reaction;    ///< The acceleration that the solver gave it in the last step, and its solid's ties did not.
    double pose[3]; ///< Where the liquid last saw it.
    clt_handle handle;
} clt_wet_body;

/// What the liquid expects of a body that it has moved in this step.
typedef struct clt_expectation {
    f4 velocity;
    float most_reaction[2]; ///< Linear and angular.
    int32_t wet_body;
    bool is_free; ///< Nothing else was acting on it.
} clt_expectation;

/// A row of a contact or a joint, between two solids.
typedef struct clt_tie {
    f4 on[2];
    int32_t solids[2];
    float speed, room;        ///< That it wants; and for a limit, how far off that is.
    float mass;               ///< That it meets.
    float impulse, low, high; ///< In a substep.
} clt_tie;

/// A particle and a shape that it may reach before the particles are sorted again.
typedef struct clt_touch {
    clt_vec arm;    ///< From the body's origin to the particle.
    clt_vec normal; ///< Out of the shape.
    float separation;
    float slope; ///< Of the density that the shape adds, per px.
    int32_t rank, solid, shape;
    int32_t next; ///< The particle's next touch, or -1.
    bool is_open; ///< The shape is one-way, and lets it through.
} clt_touch;
