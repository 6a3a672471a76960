// Rays. One passes over a body that it starts inside.
#include "queries/queries.h"

typedef struct ray {
    clt_query query;
    bool wants_all;
    /// It has met a compound's part, and may have started inside another.
    bool has_met_compound;
    bool is_inside_compound;
} ray;

static void meet_shape(clt_query *query, const clt_world *owner, const clt_shape *shape) {
    ray *cast = (ray *)query;
    clt_search *search = &query->world->search;
    search->cores.count = 0;
    clt_solid solid = clt_add_core(query, owner, shape, query->start);
    if (solid.count == 0) return;
    clt_meeting entry;
    double depth = clt_find_ray_entry(&solid, (clt_xy){0, 0}, query->heading, &entry);
    if (entry.distance > query->range || entry.distance < -COINCIDENT) return;
    // From a surface, only a ray that goes into something meets it.
    bool is_line = solid.count == 2 && solid.radius == 0;
    if (entry.distance < COINCIDENT && (depth <= 0 || is_line)) return;
    if (entry.distance < 0) entry.distance = 0;
    if (!cast->wants_all && entry.distance < query->range) {
        search->found.count = 0;
        query->range = entry.distance;
    }
    cast->has_met_compound |= (owner->flags.at[shape->body] & BODY_COMPOUND) != 0;
    clt_add_hit(query, clt_name_body(query, owner, shape->body), shape->part, &entry);
}

// Skips the compound if the start is inside this part of it.
CLT_COLD static void skip_if_inside(clt_query *query, const clt_world *owner, const clt_shape *shape) {
    if (!(owner->flags.at[shape->body] & BODY_COMPOUND)) return;
    query->world->search.cores.count = 0;
    clt_solid solid = clt_add_core(query, owner, shape, query->start);
    if (solid.count == 0 || clt_measure_gap(&solid, &(clt_solid){&(clt_xy){0, 0}, 1, 0}).distance >= -COINCIDENT)
        return;
    ((ray *)query)->is_inside_compound = true;
    query->is_out_of_memory |= clt_body_skip(query->world, clt_name_body(query, owner, shape->body)) < 0;
}

CLT_STAGE static int32_t cast_ray(clt_world *world, clt_xy start, clt_xy end, const clt_query_options *options,
                                  bool wants_all) {
    ray cast = {.wants_all = wants_all};
    clt_query *query = &cast.query;
    clt_status status = clt_begin_query(query, world, start, clt_xy_sub(end, start), options);
    if (status) return status;
    double range = query->range;
    query->visit = meet_shape;
    if (range > 0) clt_run_query(query);
    if (cast.has_met_compound) {
        query->range = 0;
        query->visit = skip_if_inside;
        clt_run_query(query);
    }
    if (cast.is_inside_compound) {
        world->search.found.count = 0;
        query->range = range;
        query->visit = meet_shape;
        clt_run_query(query);
    }
    return clt_end_query(query);
}

int32_t clt_world_raycast(clt_world *world, double x0, double y0, double x1, double y1,
                          const clt_query_options *options) {
    return cast_ray(world, (clt_xy){x0, y0}, (clt_xy){x1, y1}, options, false);
}

int32_t clt_world_raycast_all(clt_world *world, double x0, double y0, double x1, double y1,
                              const clt_query_options *options) {
    return cast_ray(world, (clt_xy){x0, y0}, (clt_xy){x1, y1}, options, true);
}
