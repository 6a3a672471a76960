// Arches of balls over the mouth of a hopper. Matter.js's piles never stop trembling, and its bodies sink into each
// other under load, so its hoppers run through gaps that exact balls would bridge. Here only the arch does: the ball at
// its foot and the next one give way to each other, until it falls.
#include "matter/matter.h"

/// Steps between two looks.
#define PERIOD 8
/// In radii: how fast a pair gives in a tick; how far, before it springs back; and how far back, before it gives again.
#define GIVE_RATE 0.05f
#define MOST_GIVE 1.0f
#define FRESH_DEPTH 0.3f
/// The sine of 15 degrees. A wall that is more level than this is a floor.
#define LEAST_SLOPE 0.26f
/// The cosine of 37 degrees. A ball that leans on another from nearer to straight above is stacked on it.
#define STACKED 0.8f
/// px/tick. Faster balls are on their way.
#define MOST_SPEED 0.5f
/// In radii. A ball has room to fall if a shaft this deep and wide is clear of walls, and a circle of the third radius
/// at its bottom is clear of everything.
#define SHAFT_DEPTH 2.2f
#define SHAFT_RADIUS 0.95f
#define CLEAR_RADIUS 0.4f
/// The circles that stand for the shaft.
#define PROBES 5
/// The pairs that one look searches under. The others wait for their turn.
#define MOST_SEARCHES 16

static float radius_of(const clt_world *world, const clt_constraint *pair) {
    return minf(world->bodies.at[pair->a].min_extent, world->bodies.at[pair->b].min_extent);
}

static bool is_stuck(const clt_world *world, int32_t slot) {
    return (world->step_flags.at[slot] & (STEP_MOVABLE | STEP_JOINTED | STEP_HANDLED)) == STEP_MOVABLE &&
           vec_length(f4_xy(world->bodies.at[slot].velocity)) < MOST_SPEED;
}

// `centre` is relative to the ball.
static clt_box box_around(const clt_world *world, int32_t ball, clt_vec centre, float radius) {
    return box_place(box_shift((f4){centre.x, centre.y, 0, 0}) - radius, position_of(&world->motions.at[ball]));
}

CLT_COLD static bool blocks(const clt_world *world, int32_t index, int32_t ball, clt_vec centre, float radius) {
    const clt_shape *shape = &world->shapes.at[index];
    if (shape->is_sensor || world->flags.at[shape->body] & BODY_SENSOR) return false;
    clt_convex convex = convex_of(world, shape);
    clt_manifold manifold;
    clt_collide_shapes(&convex, &(clt_convex){NULL, 1, radius, centre}, origin_from(world, shape->body, ball), 0,
                       &manifold);
    return manifold.separation < 0 && clt_bodies_may_collide(world, ball, shape->body);
}

CLT_COLD static bool has_room(clt_world *world, int32_t ball, clt_vec centre, clt_vec down, float radius) {
    for (int probe = 0; probe < PROBES; probe++) {
        if (probe > 0) centre = vec_step(centre, down, SHAFT_DEPTH / (PROBES - 1) * radius);
        int32_t count = clt_find_walls(world, box_around(world, ball, centre, radius), 0);
        for (int32_t i = 0; i < count; i++) {
            if (blocks(world, world->scratch.found[i], ball, centre, SHAFT_RADIUS * radius)) return false;
        }
    }
    clt_box box = box_around(world, ball, centre, radius);
    for (int32_t i = 0; i < world->shapes.count; i++) {
        if ((world->proxies.at[i] & PROXY_TYPE) == PROXY_DYNAMIC && box_overlaps(world->fat_boxes.at[i], box) &&
            blocks(world, i, ball, centre, CLEAR_RADIUS * radius))
            return false;
    }
    return true;
}

// Whether there is room under either ball, or between them.
CLT_COLD static bool spans_a_gap(clt_world *world, const clt_constraint *pair, clt_vec down) {
    for (int i = 0; i <= 2; i++) {
        clt_vec centre = vec_scale(origin_from(world, pair->b, pair->a), 0.5f * (float)i);
        if (has_room(world, pair->a, centre, down, radius_of(world, pair))) return true;
    }
    return false;
}

// Marks the stuck balls that lie on a slope or a pin. False if there are none.
CLT_STAGE static bool mark_feet(const clt_world *world, clt_ints walls, clt_vec down, bool *is_foot) {
    bool has_feet = false;
    FOR_LISTED(walls, index) {
        const clt_constraint *each = &world->constraints.at[*index];
        if (each->group != GROUP_POINT_WALL) continue;
        int32_t slot = mover_of(each);
        clt_vec inward = vec_scale(world->manifolds.at[each->source].normal, each->movers & A_MOVES ? 1 : -1);
        if (vec_dot(inward, down) > LEAST_SLOPE && absf(vec_cross(inward, down)) > LEAST_SLOPE && is_stuck(world, slot))
            has_feet = is_foot[slot] = true;
    }
    return has_feet;
}

CLT_COLD static void find_arches(clt_world *world, clt_vec down, const bool *is_foot) {
    int32_t count = world->constraints.count;
    int32_t first = (int32_t)(clt_pair_hash((int32_t)(world->head.steps / PERIOD), 0) % (uint32_t)count);
    for (int32_t i = 0, searches = 0; i < count && searches < MOST_SEARCHES; i++) {
        const clt_constraint *each = &world->constraints.at[first + i - (first + i < count ? 0 : count)];
        if (each->group != GROUP_POINT || !(is_foot[each->a] || is_foot[each->b])) continue;
        clt_contact *contact = &world->contacts.at[each->source];
        const clt_contact_manifold *manifold = manifold_of(world, contact);
        if (!(contact->flags & CONTACT_BALLS) || absf(vec_dot(manifold->normal, down)) > STACKED ||
            !is_stuck(world, each->a) || !is_stuck(world, each->b) || !(manifold->points[0].force > 0) ||
            manifold->points[0].separation < -FRESH_DEPTH * radius_of(world, each))
            continue;
        searches++;
        if (!spans_a_gap(world, each, down)) continue;
        contact->flags |= CONTACT_GIVING;
        world->head.has_arches = true;
    }
}

CLT_COLD static void give_way(clt_world *world, clt_vec down, clt_ints *hidden) {
    world->head.has_arches = false;
    for (int32_t i = 0; i < world->constraints.count; i++) {
        const clt_constraint *each = &world->constraints.at[i];
        if (each->group != GROUP_POINT || !(world->contacts.at[each->source].flags & CONTACT_GIVING)) continue;
        clt_contact *contact = &world->contacts.at[each->source];
        float radius = radius_of(world, each);
        float depth = GIVE_RATE * radius * world->dt - manifold_of(world, contact)->points[0].separation;
        if (depth > MOST_GIVE * radius || contact->flags & CONTACT_OVERLAPPED ||
            (world->step_flags.at[each->a] | world->step_flags.at[each->b]) & STEP_JOINTED ||
            (world->head.steps % PERIOD == 0 && !spans_a_gap(world, each, down))) {
            contact->flags &= ~CONTACT_GIVING;
            continue;
        }
        clt_hide_overlap(world, each->source, maxf(depth, 0), hidden);
        world->head.has_arches = true;
    }
}

CLT_STAGE bool clt_loosen_arches(clt_world *world, clt_ints walls, clt_ints *hidden) {
    clt_vec down = vec_unit(vec((float)world->head.settings.gravity_x, (float)world->head.settings.gravity_y));
    if (world->head.has_arches) give_way(world, down, hidden);
    if (world->head.steps % PERIOD || (!down.x && !down.y)) return true;
    size_t mark = world->arena.used;
    bool *is_foot = TAKE(world, bool, world->bodies.count);
    if (!is_foot) return false;
    __builtin_memset(is_foot, 0, (size_t)world->bodies.count);
    if (mark_feet(world, walls, down, is_foot)) find_arches(world, down, is_foot);
    clt_arena_release(&world->arena, mark);
    return true;
}
