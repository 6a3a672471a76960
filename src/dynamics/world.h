// The world's data. Records refer to each other by index, never by address, so a snapshot is a plain copy.
#pragma once
#include "base/pair_set.h"
#include "clatter.h"
#include "collision/grid.h"
#include "collision/partners.h"
#include "collision/sweep.h"

/// Matter.js's default gravity, px/tick^2.
#define STANDARD_GRAVITY (1000.0f / 3600)
/// Steps for which a static body that was changed is expected to change again.
#define RESTLESS_STEPS 30
/// px a step. A body that moves less may count as rested.
#define RESTED_TRAVEL 0.03f
/// A step shorter than this, in ticks, only detects.
#define SHORTEST_STEP 1e-4f

/// A body's flags. They live in an array of their own, which passes over all bodies or contacts read first.
enum {
    BODY_USED = 1 << 0,
    BODY_DYNAMIC = 1 << 1,
    BODY_KINEMATIC = 1 << 2,
    BODY_BULLET = 1 << 3,
    BODY_SENSOR = 1 << 4,
    BODY_ONE_WAY = 1 << 5,
    BODY_COMPOUND = 1 << 6,
    /// Static, with a velocity.
    BODY_CONVEYOR = 1 << 7,
    BODY_ASLEEP = 1 << 8,
    /// Put to sleep by the host.
    BODY_HELD = 1 << 9,
    /// Asleep, and about to wake with its island.
    BODY_WAKING = 1 << 10,
    /// Changed by the host since the last narrow phase.
    BODY_EDITED = 1 << 11,
    BODY_GLIDING = 1 << 12,
    /// Has a spring correction to replay.
    BODY_TUGGED = 1 << 13,

    /// It hardly moved in the last step, and only as the solver said, so its contacts' gaps are still right.
    BODY_RESTED = 1 << 14,

    /// The host gave it a velocity since its last step.
    BODY_DRIVEN = 1 << 15,
    /// Its filter keeps it from some body with the default one.
    BODY_PICKY = 1 << 16,

    // The rest last for one step.
    /// In `world->active`.
    BODY_ACTIVE = 1 << 17,
    /// Takes impulses: dynamic, awake and not frozen.
    BODY_MOVABLE = 1 << 18,
    /// Has a clt_flight of its own.
    BODY_DETAILED = 1 << 19,
    /// Its travel is not that of free flight.
    BODY_STEERED = 1 << 20,
    /// Its velocity comes from the solver.
    BODY_PUSHED = 1 << 21,
    /// Has a solid contact.
    BODY_TOUCHING = 1 << 22,
    /// Has, or may have, a pair with a static or kinematic shape.
    BODY_NEAR_WALL = 1 << 23,
    /// It bounced.
    BODY_DEFLECTED = 1 << 24,
    /// A force or a spring acts on it.
    BODY_FORCED = 1 << 25,
    /// Active and not rested: its contacts need a fresh look.
    BODY_STIRRED = 1 << 26,
    /// It was pushed out of an overlap, other than by the solver.
    BODY_EJECTED = 1 << 27,
    /// The narrow phase has been through its contacts.
    BODY_SEEN = 1 << 28,
    /// See walking.c and mending.c.
    BODY_WALKING = 1 << 29,
    BODY_MENDING = 1 << 30,
    BODY_STEP_FLAGS = 0x3fff << 17,
};

/// The host placed it since its last step. An enumerator cannot hold this bit.
#define BODY_PLACED 0x80000000U

// A step's cost is mostly cache misses. So a body is split by how often its fields are needed, and a plain one (under
// gravity alone, in the world's time, with no speed limit) takes a step with only its clt_body and clt_body_motion.

/// Vectors of motion are x, y, angle, 0, in the world's time.
typedef struct clt_body {
    f4 travel;   ///< Over this step: predicted, then actual.
    f4 velocity; ///< At the start of the step, after drag; at its end once the solver has pushed it.
    float inverse_mass, inverse_inertia; ///< 0 unless movable.
    /// When in this step, from 0 to 1, something solid stops the predicted travel; and when it first touches.
    float first_hit, first_touch;
    float plain_drag; ///< Its drag, or CLT_HUGE if its traits are not those of a plain body.
    int32_t first_shape;
    float inner, swing; ///< The least and the greatest of its shapes'.
} clt_body;

_Static_assert(sizeof(clt_body) == 64, "One cache line");

typedef struct clt_traits {
    float friction, static_friction, restitution, surface_speed;
    int32_t group;
    uint32_t category, mask;
    float time_scale, max_speed;
    float drag, gravity_scale;
    float inverse_mass, inverse_inertia;
    float sleep_ticks;
    int32_t island;      ///< While asleep: shared by the bodies that wake together.
    uint16_t generation; ///< Of the handle.
    union {
        struct {
            uint8_t tier, tier_hold; ///< Dynamic bodies: see islands.c.
        };
        uint16_t edited_at; ///< Others: the step, modulo 2^16, in which the host last changed it.
    };
    clt_vec one_way;
    clt_vec turn; ///< Cosine and sine of its angle. Kept only while the world has joints.
    union {
        struct {
            f4 replay;        ///< See springs.c.
            clt_vec reaction; ///< The acceleration that contacts gave it in the last step.
        };
        double glide_to[3]; ///< A static body has no use for those.
    };
} clt_traits;

/// A body's free flight in this step.
typedef struct clt_flight {
    f4 acceleration; ///< Gravity, forces and springs.
    f4 kick;         ///< The springs' share of that.
    f4 offset;       ///< Travel that comes from no velocity.
    double next[3];  ///< The velocity at its end, in the body's own time.
    float time_scale;
    /// During the pause, the host set its velocity; or placed it, so it goes no further unless something pushes it.
    bool is_coasting, has_arrived;
} clt_flight;

/// Where the broad phase keeps a shape, and whether it must look for new pairs.
enum {
    SHAPE_UNUSED,
    SHAPE_IN_GRID,
    SHAPE_LOOSE,
    SHAPE_STILL,
    SHAPE_HOME = 3,
    SHAPE_MOVED = 4,
    /// Removed, but contacts may still name it.
    SHAPE_DEAD = 8,
};

typedef struct clt_shape {
    uint16_t count, part;
    float radius;
    clt_vec centre; ///< Turned to the body's angle.
    /// Where its block starts in `world->points`, turned to the body's angle. The block at angle 0 follows it.
    int32_t block;
    float swing, inner;
    int32_t pairs : 31;
    uint32_t is_sensor : 1;
    clt_box box; ///< Tight, turned, relative to the body.
    clt_vec local_centre;
    int32_t body;
    int32_t next; ///< The body's next shape, or the next free one; -1 at the end.
} clt_shape;

/// A rounded box on its way through this step: see reach.h. Every length is doubled, which saves halving.
typedef struct clt_reach {
    f4 path; ///< Its middle half way, then half of its travel.
    f4 size; ///< Half its sides, then its rounding twice.
} clt_reach;

/// Two shapes: see neighbours.c.
typedef struct clt_neighbours {
    int32_t a, b;
} clt_neighbours;

enum {
    CONTACT_TOUCHING = 1 << 0,
    /// Two bodies that are each one centred circle.
    CONTACT_BALLS = 1 << 1,
    /// One of its shapes is a sensor.
    CONTACT_SENSOR = 1 << 2,
    /// The host made it one, until it ends.
    CONTACT_MADE_SENSOR = 1 << 3,
    /// Switched off for this step.
    CONTACT_CANCELLED = 1 << 4,
    /// Going through a one-way body from the open side.
    CONTACT_PASSING = 1 << 5,
    /// One of its shapes is a circle, so it never has a second point.
    CONTACT_ROUND = 1 << 6,
    /// Its friction and restitution must be mixed again.
    CONTACT_UNMIXED = 1 << 7,
    /// One of its bodies is static, kinematic, compound or one-way: see narrow_phase.c.
    CONTACT_SPECIAL = 1 << 8,
    /// One of its bodies has a surface speed.
    CONTACT_BELT = 1 << 9,
    /// A circle near the crown of another, or at a corner, where it gets no rolling resistance.
    CONTACT_TIPPING = 1 << 10,
    /// The solver gives it no friction in this step: see walking.c.
    CONTACT_SLICK = 1 << 11,
    CONTACT_NOT_SOLID = CONTACT_SENSOR | CONTACT_MADE_SENSOR | CONTACT_CANCELLED | CONTACT_PASSING,
};

typedef struct clt_contact_point {
    clt_vec arm; ///< From B's centre.
    float gap;   ///< px: at the start of the step, and once solved, at its end.
    float force;
} clt_contact_point;

/// A pair of shapes that may touch; B is the smaller.
typedef struct clt_contact {
    int32_t body_a, body_b, shape_a, shape_b;
    uint16_t flags, count;
    int32_t serial;
    union {
        float time; ///< When in the step, from 0 to 1, its touch holds.
        float gap;  ///< While it does not touch: px, at the least.
    };
    float restitution;
} clt_contact;

/// The rest of a contact, which means something only while it touches. The solver loads it as rows of four floats.
typedef struct clt_touch {
    clt_vec normal, origin_a;
    clt_contact_point points[2];
    float friction, rolling_arm, friction_force, rolling_torque;
} clt_touch;

/// The rows that a joint may need; each keeps its own force between steps.
enum { ROW_MOTOR, ROW_SPRING, ROW_LOWER, ROW_UPPER, ROW_ANGLE, ROW_ACROSS, ROW_MAIN, ROW_MAIN_Y, JOINT_ROWS };

typedef struct clt_joint {
    // What every step reads, in one cache line.
    /// Slots for this step; -1 for the world.
    int32_t bodies[2];
    uint8_t kind, is_used, is_live;
    bool is_line;       ///< A rod, a pin or a rope.
    uint8_t mending;    ///< Steps left in which it may close its first error: see mending.c.
    bool is_drawn;      ///< The host keeps moving it, and did so before this step.
    uint8_t rows;       ///< A bit for each row that it needs; none for a spring.
    uint8_t main_group; ///< In the solver.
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
    float drawn_by;
    uint32_t drawn_at;
    float lower, upper, motor_speed, motor_strength, hertz, damping_ratio;
    clt_vec axis;
    double reference_angle;
    char padding[24];
} clt_joint;

_Static_assert(sizeof(clt_joint) == 192, "Three cache lines");

/// Tasks of one group share a kernel. Groups are solved in this order, so walls have the last word.
enum {
    GROUP_ANGLE,
    GROUP_AXIS,
    GROUP_ROD,
    /// A rod between two centres, which turns nothing: cloth.
    GROUP_THREAD,
    GROUP_PIN,
    GROUP_FLAT,
    GROUP_ROUND,
    GROUP_FLAT_WALL,
    GROUP_ROUND_WALL,
    GROUPS,
};

/// A contact or a joint's row on its way into the solver.
typedef struct clt_task {
    int32_t a, b;   ///< Body slots; -1 for one that takes no part in the step.
    int32_t source; ///< A contact's index, or JOINT_ROWS * a joint's slot + its row.
    uint8_t group;
    uint8_t movers; ///< Bit 0 if A is movable, and bit 1 if B is.
    uint8_t colour, tier;
} clt_task;

/// What a snapshot holds besides the lasting arrays.
typedef struct clt_world_header {
    clt_settings settings;
    int32_t free_shape, dead_shape;
    int32_t unused_points, largest_block;
    int32_t still_removed; ///< Leaves of the tree of still shapes that no longer count.
    int32_t last_serial, started_count;

    uint32_t steps;
    bool loose_stale, joined_stale, has_waking, has_moved_shapes, has_tiers, has_forces;
} clt_world_header;

struct clt_world {
    clt_world_header head;

    // Lasting arrays: from `flags` to `joined`.
    CLT_ARRAY(uint32_t) flags;
    CLT_ARRAY(clt_body) bodies;
    CLT_ARRAY(clt_body_motion) motions;
    CLT_ARRAY(clt_body_extra) extras;
    CLT_ARRAY(clt_traits) traits;
    clt_ints free_bodies;
    CLT_ARRAY(clt_shape) shapes;
    CLT_ARRAY(uint8_t) homes;
    CLT_ARRAY(clt_box) fat_boxes;
    CLT_ARRAY(clt_reach) reaches;
    CLT_ARRAY(clt_neighbours) neighbours;
    clt_floats points;
    clt_tree still, loose;
    CLT_ARRAY(clt_contact) contacts;
    CLT_ARRAY(clt_touch) touches;
    clt_partners partners;
    CLT_ARRAY(clt_joint) joints;
    clt_ints free_joints;
    clt_pair_set joined; ///< Pairs of bodies that a joint keeps from colliding.

    // Working arrays: from `active` to `report`.
    clt_ints active, ended, broken, sleep_changed, pending;
    clt_ints found, flagged, springs, parents;
    clt_ints row_slots; ///< The body of each of the solver's rows.
    /// Of this step, side by side, since each step's few would otherwise all miss the cache. And each slot's index
    /// there.
    CLT_ARRAY(clt_flight) flights;
    clt_ints flight_indices;
    clt_pair_set waived; ///< Pairs of shapes that the guard lets through.

    clt_floats sweep_scratch;
    CLT_ARRAY(f4) work, batches;
    CLT_ARRAY(clt_task) tasks;
    CLT_ARRAY(i4) lanes;
    CLT_ARRAY(clt_pair) report;

    clt_grid grid;
    bool grid_current, has_breakable, has_mending, has_walkers, has_belts, has_placed;
    bool paused, edited_in_pause;
    bool joints_are_settled; ///< Nothing has happened that clt_resolve_joints would act on.
    int32_t drawn_ends;
    /// `tasks`, `lanes`, `row_slots` and these counts still describe the last step's one tier.
    bool has_plan;
    int32_t batch_counts[GROUPS];
    /// What a body without a flight of its own has: if it cannot move, and if it can. `next` is not filled in.
    clt_flight usual_flights[2];
    d2 fall; ///< What gravity adds to a velocity in this step.
    double ticks;
    float dt; ///< The same, narrowed.
};

CLT_INLINE clt_convex convex_of(const clt_world *world, const clt_shape *shape) {
    return (clt_convex){world->points.at + shape->block, shape->count, shape->radius, shape->centre};
}

CLT_INLINE d2 position_of(const clt_body_motion *now) { return *(const d2 *)&now->x; }

/// Where one body is, seen from another.
CLT_INLINE clt_vec origin_from(const clt_world *world, int32_t slot, int32_t from) {
    const clt_body_motion *motions = world->motions.at;
    return f4_xy(f4_narrow_two(position_of(&motions[slot]) - position_of(&motions[from])));
}

CLT_INLINE const clt_flight *flight_of(const clt_world *world, int32_t slot) {
    uint32_t flags = world->flags.at[slot];
    return flags & BODY_DETAILED ? &world->flights.at[world->flight_indices.at[slot]]
                                 : &world->usual_flights[(flags & BODY_MOVABLE) != 0];
}

CLT_INLINE clt_touch *touch_of(const clt_world *world, const clt_contact *contact) {
    return &world->touches.at[contact - world->contacts.at];
}

/// How the point at `arm` moves under a motion of x, y and angle.
CLT_INLINE clt_vec motion_at(f4 motion, clt_vec arm) { return vec_step(f4_xy(motion), vec_perp(arm), motion[2]); }

/// The host changed a body or a joint.
CLT_INLINE void note_edit(clt_world *world) {
    world->edited_in_pause = true;
    world->joints_are_settled = false;
}

CLT_INLINE bool is_solid(const clt_contact *contact) {
    return (contact->flags & (CONTACT_TOUCHING | CONTACT_NOT_SOLID)) == CONTACT_TOUCHING && contact->count > 0;
}

CLT_INLINE bool is_awake(uint32_t flags) { return flags & (BODY_DYNAMIC | BODY_KINEMATIC) && !(flags & BODY_ASLEEP); }

/// The overlap, in px, that a static shape tolerates from a shape with this inner radius.
CLT_INLINE float allowed_depth(float inner) { return clampf(0.25f * inner, 0.05f, 1); }

CLT_INLINE clt_handle make_handle(int32_t slot, int32_t generation) { return generation << 20 | slot; }
CLT_INLINE int32_t next_generation(int32_t generation) { return generation % 2047 + 1; }

/// The body's slot, or -1.
CLT_INLINE int32_t find_body(const clt_world *world, clt_handle handle) {
    int32_t slot = handle & CLT_SLOT_MASK;
    if (!world || slot >= world->bodies.count || !(world->flags.at[slot] & BODY_USED)) return -1;
    return world->traits.at[slot].generation == handle >> 20 ? slot : -1;
}

#define FOR_SHAPES(world, body, index)                                                                                 \
    for (int32_t index = (body)->first_shape; (index) >= 0; (index) = (world)->shapes.at[index].next)

// NOLINTBEGIN(bugprone-macro-parentheses): `item` is the name that it declares.
/// Points `item` at each of a list's integers in turn.
#define FOR_LISTED(list, item)                                                                                         \
    for (const int32_t *item##_end, *item = ends_of(list, &item##_end); item < item##_end; item++)
// NOLINTEND(bugprone-macro-parentheses)

CLT_INLINE const int32_t *ends_of(clt_ints list, const int32_t **end) {
    *end = list.at + list.count;
    return list.at;
}
