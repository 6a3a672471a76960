// Questions about where a world's bodies are. Nothing here changes what a step does.
#pragma once
#include "contacts/contacts.h"

/// px. Surfaces this near touch, at any distance from the origin.
#define TOUCHING 1e-6
/// px. A surface that stands out no further than this from its neighbour is flush with it.
#define FLUSH 0.05

typedef struct clt_pose {
    clt_xy position;
    double angle;
} clt_pose;

/// Where queries see a body: one that is about to glide is there already.
CLT_INLINE clt_pose pose_of(const clt_world *world, int32_t slot) {
    const double *pose =
        world->flags.at[slot] & BODY_GLIDING ? world->properties.at[slot].glide_to : (double *)&world->motions.at[slot];
    return (clt_pose){{pose[0], pose[1]}, pose[2]};
}

// search.c

typedef struct clt_filter {
    int32_t group;
    uint32_t category, mask;
    bool compares_bits, sees_sensors;
} clt_filter;

typedef struct clt_query clt_query;

/// A box on its way along a line, and what to do with the shapes that it may meet.
struct clt_query {
    clt_world *world;
    clt_xy start;
    clt_xy heading; ///< Unit, or zero.
    double range;   ///< px. `visit` may shorten it.
    clt_box box;    ///< Relative to the start.
    clt_filter filter;
    /// Called once for each shape that passes the filter, nearer ones mostly first. `owner` is the world or its draft.
    /// It may be null, and must not search.
    void (*visit)(clt_query *query, const clt_world *owner, const clt_shape *shape);
    bool is_out_of_memory;
};

/// Checks a host's arguments, and empties the lists of the last query. With null options every body counts.
clt_status clt_begin_query(clt_query *query, clt_world *world, clt_xy start, clt_xy offset,
                           const clt_query_options *options);
void clt_run_query(clt_query *query);
/// Forgets which bodies were to be skipped. Returns how many hits there are, or a status.
int32_t clt_end_query(clt_query *query);
/// How a clt_hit names a body of the world or of its draft.
clt_handle clt_name_body(const clt_query *query, const clt_world *owner, int32_t slot);
/// Appends a shape's exact core, relative to `origin`, to the query's `cores`. The solid holds until the next is added.
/// It has no points if memory ran out.
clt_solid clt_add_core(clt_query *query, const clt_world *owner, const clt_shape *shape, clt_xy origin);
/// Appends a hit whose point is relative to the query's start.
void clt_add_hit(clt_query *query, clt_handle body, int32_t part, const clt_meeting *meeting);

// sweeper.c

/// Some shapes that move together without turning, among the obstacles that have been gathered for them.
typedef struct clt_sweeper {
    clt_query query;
    /// The world's first `own` obstacles are its own shapes, and `room` starts the cores' space for a moved copy.
    int32_t own, room, first_core;
    clt_handle body;
    clt_box box;
    /// Gathering lists the bodies that it sees, and no obstacles.
    bool only_looks;
    /// px. Any deeper in a one-way body than this, it is passing through.
    double one_way_depth;
    /// The cosine of the greatest angle between a one-way body's solid side and a normal at which its faces, and its
    /// corners, stop the sweeper.
    double face_facing, corner_facing;
} clt_sweeper;

CLT_INLINE bool is_one_way(const clt_obstacle *obstacle) {
    return obstacle->one_way.x != 0 || obstacle->one_way.y != 0;
}

/// Where a sweeper is stopped, and by which obstacle.
typedef struct clt_stop {
    clt_meeting at;
    clt_obstacle *obstacle;
} clt_stop;

/// Takes a body's shapes for its own, after clt_begin_query at that body's position.
void clt_adopt_body(clt_sweeper *sweeper, const clt_world *owner, int32_t slot, bool with_sensors);
/// Replaces the obstacles with those within `margin` of the sweeper's way from `from` to `to` along its heading.
void clt_gather_obstacles(clt_sweeper *sweeper, double from, double to, double margin);
/// The first obstacle that stops the sweeper on its way from `at`. It slides over seams and passes one-way bodies.
bool clt_find_stop(const clt_sweeper *sweeper, clt_xy at, clt_xy heading, double range, clt_stop *stop);
/// The same for one obstacle, whatever it is, and at any distance. The distance is infinite if there is none.
clt_meeting clt_meet_obstacle(const clt_sweeper *sweeper, const clt_obstacle *obstacle, clt_xy at, clt_xy heading);
/// From an obstacle to the sweeper's nearest shape. It may be infinite if it is above FLUSH.
clt_meeting clt_gap_to_obstacle(const clt_sweeper *sweeper, const clt_obstacle *obstacle, clt_xy at);
clt_solid clt_solid_of(const clt_sweeper *sweeper, const clt_obstacle *obstacle);
/// Whether the normal is that of a sharp corner of the obstacle, and of none of its faces.
bool clt_is_corner(const clt_sweeper *sweeper, const clt_obstacle *obstacle, clt_xy normal);

// NOLINTBEGIN(bugprone-macro-parentheses): `item` is the name that it declares.
#define FOR_OBSTACLES(sweeper, item)                                                                                   \
    for (clt_obstacle *item = (sweeper)->query.world->search.obstacles.at + (sweeper)->own,                            \
                      *item##_end = (item) - (sweeper)->own + (sweeper)->query.world->search.obstacles.count;          \
         (item) < item##_end; (item)++)
// NOLINTEND(bugprone-macro-parentheses)
