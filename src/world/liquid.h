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
    /// The acceleration that its contacts and joints gave it in the last step. While a step runs: the velocity that
    /// it will end with if they give it none.
    f4 reaction;
    double pose[3]; ///< Where the liquid last saw it.
    clt_handle handle;
    /// While a step runs: the greatest linear and angular reaction that may be lasting. 0 unless the liquid pushed it.
    float most_reaction[2];
    int32_t is_pushed;
} clt_wet_body;

/// A particle and a shape that it may reach before the particles are sorted again.
typedef struct clt_touch {
    clt_vec arm;    ///< From the body's origin to the particle.
    clt_vec normal; ///< Out of the shape.
    float separation;
    float slope; ///< Of the density that the shape adds, per px.
    int32_t solid, shape;
    int32_t next; ///< The particle's next touch, or -1.
} clt_touch;
