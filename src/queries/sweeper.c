// Moves shapes among obstacles, without turning: the ground of sweeps and of characters.
#include "queries/queries.h"

/// radians. What starts inside an obstacle is stopped only if it heads further in more steeply than this.
#define GRAZING 0.002
/// px. A body that rests on a surface is no deeper in it than this.
#define RESTING_DEPTH 1.0
/// px. One-way bodies this near each other are one surface.
#define JOINED 0.5

static const clt_meeting NEVER = {.distance = CLT_UNLIMITED};

static clt_search *search_of(const clt_sweeper *sweeper) { return &sweeper->query.world->search; }

static clt_box moved_box(clt_box box, clt_xy by) { return box_place(box, (d2){by.x, by.y}); }

clt_solid clt_solid_of(const clt_sweeper *sweeper, const clt_obstacle *obstacle) {
    return (clt_solid){search_of(sweeper)->cores.at + obstacle->first, obstacle->count, obstacle->radius};
}

// ---- Gathering

CLT_STAGE static void add_obstacle(clt_sweeper *sweeper, const clt_world *owner, const clt_shape *shape,
                                   clt_xy origin) {
    clt_query *query = &sweeper->query;
    clt_search *search = search_of(sweeper);
    int32_t first = search->cores.count;
    clt_solid solid = clt_add_core(query, owner, shape, origin);
    query->is_out_of_memory |= !RESERVE_MORE(search->obstacles, 1);
    if (query->is_out_of_memory) return;
    clt_vec one_way =
        owner->flags.at[shape->body] & BODY_ONE_WAY ? owner->properties.at[shape->body].one_way : vec(0, 0);
    PUSH(search->obstacles, ((clt_obstacle){clt_solid_box(&solid, (clt_xy){0, 0}),
                                            first,
                                            solid.count,
                                            solid.radius,
                                            pose_of(owner, shape->body).position,
                                            {one_way.x, one_way.y},
                                            clt_name_body(query, owner, shape->body),
                                            shape->part,
                                            false}));
}

CLT_COLD void clt_adopt_body(clt_sweeper *sweeper, const clt_world *owner, int32_t slot, bool with_sensors) {
    clt_search *search = search_of(sweeper);
    search->obstacles.count = search->cores.count = 0;
    FOR_SHAPES(owner, &owner->bodies.at[slot], index) {
        const clt_shape *shape = &owner->shapes.at[index];
        if (with_sensors || !shape->is_sensor) add_obstacle(sweeper, owner, shape, sweeper->query.start);
    }
    sweeper->body = clt_name_body(&sweeper->query, owner, slot);
    sweeper->box = F4_ZERO;
    sweeper->room = search->cores.count;
    sweeper->first_core = 2 * sweeper->room;
    sweeper->query.is_out_of_memory |= !RESERVE(search->cores, sweeper->first_core) || !RESERVE(search->obstacles, 1);
    sweeper->own = search->obstacles.count;
    for (int32_t i = 0; i < sweeper->own; i++) sweeper->box = box_union(sweeper->box, search->obstacles.at[i].box);
}

typedef struct gathering {
    clt_query query;
    clt_sweeper *sweeper;
} gathering;

static void gather_shape(clt_query *query, const clt_world *owner, const clt_shape *shape) {
    clt_sweeper *sweeper = ((gathering *)query)->sweeper;
    if (clt_name_body(query, owner, shape->body) != sweeper->body)
        add_obstacle(sweeper, owner, shape, sweeper->query.start);
}

static bool precedes(const clt_obstacle *a, const clt_obstacle *b) {
    if (!clt_xy_equal(a->position, b->position)) return clt_xy_before(a->position, b->position);
    for (int i = 0; i < 4; i++) {
        if (a->box[i] != b->box[i]) return a->box[i] < b->box[i];
    }
    return a->part != b->part ? a->part < b->part : a->body < b->body;
}

CLT_STAGE void clt_gather_obstacles(clt_sweeper *sweeper, double from, double to, double margin) {
    clt_search *search = search_of(sweeper);
    search->obstacles.count = sweeper->own;
    if (sweeper->query.is_out_of_memory) return;
    search->cores.count = sweeper->first_core;
    gathering near = {sweeper->query, sweeper};
    near.query.start = clt_xy_along(near.query.start, from, near.query.heading);
    near.query.range = to - from;
    near.query.box = sweeper->box - (float)margin;
    near.query.visit = sweeper->only_looks ? NULL : gather_shape;
    clt_run_query(&near.query);
    sweeper->query.is_out_of_memory |= near.query.is_out_of_memory;

    // The order of finding depends on earlier queries, and no answer may. This is a Shell sort.
    clt_obstacle *found = search->obstacles.at + sweeper->own;
    int32_t count = search->obstacles.count - sweeper->own;
    for (int32_t gap = count; gap > 1;) {
        gap = gap / 3 + 1;
        for (int32_t i = gap; i < count; i++) {
            for (int32_t at = i; at >= gap && precedes(&found[at], &found[at - gap]); at -= gap) {
                clt_obstacle later = found[at - gap];
                found[at - gap] = found[at];
                found[at] = later;
            }
        }
    }
}

// ---- One obstacle

// One of the sweeper's own shapes when the sweeper is at `at`. It holds until the next call.
static clt_solid placed(const clt_sweeper *sweeper, const clt_obstacle *own, clt_xy at) {
    clt_xy *cores = search_of(sweeper)->cores.at;
    for (int32_t i = 0; i < own->count; i++) cores[sweeper->room + i] = clt_xy_add(cores[own->first + i], at);
    return (clt_solid){cores + sweeper->room, own->count, own->radius};
}

CLT_STAGE clt_meeting clt_gap_to_obstacle(const clt_sweeper *sweeper, const clt_obstacle *obstacle, clt_xy at) {
    clt_meeting nearest = NEVER;
    clt_box near = moved_box(obstacle->box - (float)FLUSH, clt_xy_scale(at, -1));
    for (int32_t i = 0; i < sweeper->own; i++) {
        const clt_obstacle *own = &search_of(sweeper)->obstacles.at[i];
        if (!box_overlaps(own->box, near)) continue;
        clt_solid a = clt_solid_of(sweeper, obstacle);
        clt_solid b = placed(sweeper, own, at);
        clt_meeting gap = clt_measure_gap(&a, &b);
        if (gap.distance < nearest.distance) nearest = gap;
    }
    return nearest;
}

CLT_STAGE clt_meeting clt_meet_obstacle(const clt_sweeper *sweeper, const clt_obstacle *obstacle, clt_xy at,
                                        clt_xy heading) {
    clt_meeting first = NEVER;
    for (int32_t i = 0; i < sweeper->own; i++) {
        clt_solid a = clt_solid_of(sweeper, obstacle);
        clt_solid b = placed(sweeper, &search_of(sweeper)->obstacles.at[i], at);
        clt_meeting entry;
        if (clt_find_entry(&a, &b, heading, &entry) <= TOUCHING) continue;
        if (entry.distance < -TOUCHING) {
            entry = clt_measure_gap(&a, &b);
            double grazing = entry.distance < -TOUCHING ? GRAZING : COINCIDENT;
            if (entry.distance > TOUCHING || clt_xy_dot(heading, entry.normal) >= -grazing) continue;
        }
        if (entry.distance < 0) entry.distance = 0;
        if (entry.distance < first.distance) first = entry;
    }
    return first;
}

CLT_STAGE bool clt_is_corner(const clt_sweeper *sweeper, const clt_obstacle *obstacle, clt_xy normal) {
    clt_solid solid = clt_solid_of(sweeper, obstacle);
    if (solid.radius > 0) return false;
    clt_xy from = solid.core[solid.count - 1];
    for (int32_t i = 0; i < solid.count; from = solid.core[i++]) {
        clt_xy edge = clt_xy_sub(solid.core[i], from);
        if (__builtin_fabs(clt_xy_dot(edge, normal)) < 1e-6 * clt_xy_cross(normal, edge)) return false;
    }
    return true;
}

// How far a solid reaches beyond the plane of a meeting.
CLT_COLD static double height_above(const clt_solid *solid, const clt_meeting *plane) {
    double most = -CLT_UNLIMITED;
    for (int32_t i = 0; i < solid->count; i++) {
        double height = clt_xy_dot(clt_xy_sub(solid->core[i], plane->point), plane->normal);
        most = height > most ? height : most;
    }
    return most + solid->radius;
}

// ---- One-way bodies

static bool is_passing(const clt_sweeper *sweeper, const clt_obstacle *obstacle, clt_xy at) {
    return clt_gap_to_obstacle(sweeper, obstacle, at).distance < -sweeper->one_way_depth;
}

// Whether a lower part of a compound is through the surface that it meets, in this piece of it or in another.
CLT_COLD static bool has_part_through(const clt_sweeper *sweeper, clt_xy up, clt_xy there, const clt_meeting *meeting) {
    FOR_OBSTACLES(sweeper, piece) {
        clt_solid solid = clt_solid_of(sweeper, piece);
        if (clt_xy_dot(piece->one_way, up) < 0.9 || height_above(&solid, meeting) < -SAME_LEVEL) continue;
        for (int32_t i = 0; i < sweeper->own; i++) {
            clt_solid part = placed(sweeper, &search_of(sweeper)->obstacles.at[i], there);
            clt_meeting entry;
            if (clt_find_entry(&solid, &part, clt_xy_scale(up, -1), &entry) > FLUSH &&
                entry.distance < -sweeper->one_way_depth &&
                clt_xy_dot(clt_xy_sub(entry.point, meeting->point), meeting->normal) < SAME_LEVEL)
                return true;
        }
    }
    return false;
}

CLT_COLD static bool passes_one_way(const clt_sweeper *sweeper, const clt_obstacle *obstacle, clt_xy at, clt_xy heading,
                                    const clt_meeting *meeting) {
    const clt_obstacle *own = search_of(sweeper)->obstacles.at;
    if (is_one_way(own) &&
        (-clt_xy_dot(meeting->normal, own->one_way) < sweeper->face_facing || is_passing(sweeper, obstacle, at)))
        return true;
    if (!is_one_way(obstacle)) return false;
    bool is_corner = clt_is_corner(sweeper, obstacle, meeting->normal);
    double least = is_corner ? sweeper->corner_facing : sweeper->face_facing;
    if (clt_xy_dot(meeting->normal, obstacle->one_way) < least || is_passing(sweeper, obstacle, at)) return true;
    if (sweeper->own > 1 &&
        has_part_through(sweeper, obstacle->one_way, clt_xy_along(at, meeting->distance, heading), meeting))
        return true;
    // What is half way through a surface does not catch on the next piece of it.
    FOR_OBSTACLES(sweeper, other) {
        if (!is_corner || other == obstacle || !is_one_way(other) || !is_passing(sweeper, other, at)) continue;
        clt_solid solid = clt_solid_of(sweeper, other);
        if (clt_measure_gap(&solid, &(clt_solid){&meeting->point, 1, 0}).distance <= JOINED) return true;
    }
    return false;
}

// ---- Seams

// A sweeper that slides along one obstacle, a little sunk in it, would catch on the edge of the next. So the meeting is
// tried again with the sweeper lifted just clear of each surface that it slides on there.
CLT_STAGE static clt_meeting slide_over_seams(const clt_sweeper *sweeper, const clt_obstacle *obstacle, clt_xy at,
                                              clt_xy heading, clt_meeting meeting) {
    clt_xy there = clt_xy_along(at, meeting.distance, heading);
    FOR_OBSTACLES(sweeper, other) {
        if (other == obstacle || other->is_ignored) continue;
        clt_meeting gap = clt_gap_to_obstacle(sweeper, other, there);
        double leaving = clt_xy_dot(heading, gap.normal);
        if (gap.distance > FLUSH || gap.distance < -RESTING_DEPTH || leaving < -GRAZING || leaving > 0.7) continue;
        if (is_one_way(other) && clt_xy_dot(gap.normal, other->one_way) < sweeper->face_facing) continue;
        clt_meeting lifted =
            clt_meet_obstacle(sweeper, obstacle, clt_xy_along(there, FLUSH - gap.distance, gap.normal), heading);
        if (lifted.distance < CLT_UNLIMITED && clt_xy_dot(lifted.normal, meeting.normal) > 0.9) continue;
        lifted.distance += meeting.distance;
        return lifted;
    }
    return meeting;
}

// Of two that are met at once, the one that faces the sweeper more, unless that is only the other's covered side.
CLT_COLD static bool wins_tie(const clt_sweeper *sweeper, clt_xy heading, const clt_stop *stop, const clt_stop *rival) {
    clt_solid own = clt_solid_of(sweeper, stop->obstacle);
    clt_solid other = clt_solid_of(sweeper, rival->obstacle);
    bool covers = height_above(&other, &stop->at) < FLUSH;
    if (covers != (height_above(&own, &rival->at) < FLUSH)) return covers;
    return clt_xy_dot(heading, stop->at.normal) < clt_xy_dot(heading, rival->at.normal) - COINCIDENT;
}

CLT_STAGE bool clt_find_stop(const clt_sweeper *sweeper, clt_xy at, clt_xy heading, double range, clt_stop *stop) {
    *stop = (clt_stop){{.distance = range}, NULL};
    clt_box way = box_union(moved_box(sweeper->box, at), moved_box(sweeper->box, clt_xy_along(at, range, heading)));
    FOR_OBSTACLES(sweeper, obstacle) {
        if (obstacle->is_ignored || !box_overlaps(obstacle->box - (float)TOUCHING, way)) continue;
        double limit = stop->obstacle ? stop->at.distance + TOUCHING : range;
        clt_stop next = {clt_meet_obstacle(sweeper, obstacle, at, heading), obstacle};
        if (next.at.distance <= limit) next.at = slide_over_seams(sweeper, obstacle, at, heading, next.at);
        if (next.at.distance > limit || passes_one_way(sweeper, obstacle, at, heading, &next.at)) continue;
        bool is_tie = stop->obstacle && next.at.distance > stop->at.distance - TOUCHING;
        if (!is_tie || wins_tie(sweeper, heading, &next, stop)) *stop = next;
    }
    return stop->obstacle != NULL;
}

// ---- The sweep of a body

/// Obstacles. The stretch that is gathered at a time grows while it holds fewer.
#define FEW 16

CLT_COLD int32_t clt_body_sweep(clt_world *world, clt_handle body, double dx, double dy,
                                const clt_query_options *options) {
    const clt_world *owner = world && body < 0 ? world->search.draft : world;
    int32_t slot = find_body(owner, body < 0 && body > INT32_MIN ? -body : body);
    if (slot < 0) return CLT_STALE_HANDLE;
    clt_sweeper sweeper = {.one_way_depth = minf(FOOTING, owner->bodies.at[slot].min_extent),
                           .face_facing = LEAST_FACING,
                           .corner_facing = LEAST_FACING};
    clt_query *query = &sweeper.query;
    clt_status status = clt_begin_query(query, world, pose_of(owner, slot).position, (clt_xy){dx, dy}, options);
    if (status) return status;
    clt_adopt_body(&sweeper, owner, slot, query->filter.sees_sensors);
    double stretch = 2 * (double)box_size(sweeper.box) + 1;
    for (double from = 0, to; from < query->range && !query->is_out_of_memory; from = to) {
        to = clampd(from + stretch, 0, query->range);
        clt_gather_obstacles(&sweeper, from, to, 2 * FLUSH);
        clt_stop stop;
        if (clt_find_stop(&sweeper, clt_xy_scale(query->heading, from), query->heading, to - from, &stop)) {
            stop.at.distance += from;
            clt_add_hit(query, stop.obstacle->body, stop.obstacle->part, &stop.at);
            break;
        }
        if (world->search.obstacles.count - sweeper.own < FEW) stretch *= 2;
    }
    return clt_end_query(query);
}
