// A body's shapes, and the pool that holds their points.
#include "world/world.h"

/// Doubles before a part's points: count, radius, sensor.
#define PART_HEADER 3

CLT_INLINE void turn_shape(clt_shape *shape, float *block, int32_t count, clt_vec turn) {
    if (count > 1) convex_turn_block(block + convex_block_size(count), block, count, turn);
    shape->box = convex_box(&(clt_convex){block, count, shape->radius, shape->centre});
}

CLT_STAGE void clt_turn_shapes(clt_world *world, int32_t slot) {
    clt_body *body = &world->bodies.at[slot];
    clt_vec turn = turn_of(world->motions.at[slot].angle);
    if (world->joints.count > 0) world->properties.at[slot].turn = turn;
    FOR_SHAPES(world, body, index) {
        clt_shape *shape = &world->shapes.at[index];
        shape->centre = vec_turn(shape->local_centre, turn);
        float *block = world->points.at + shape->block;
        // Most have a single run of four points, and then the compiler can do without the loops.
        if (shape->count > 1 && shape->count <= 4) turn_shape(shape, block, 4, turn);
        else turn_shape(shape, block, shape->count, turn);
    }
}

CLT_COLD void clt_retire_shapes(clt_world *world, int32_t first) {
    for (int32_t index = first; index >= 0;) {
        clt_shape *shape = &world->shapes.at[index];
        int32_t next = shape->next;
        clt_remove_proxy(world, index);
        world->proxies.at[index] = PROXY_DEAD;
        world->head.unused_points += shape_floats(shape);
        shape->count = 0;
        shape->next = world->head.dead_shape;
        world->head.dead_shape = index;
        world->unsaved_free = true;
        index = next;
    }
}

CLT_COLD void clt_free_dead_shapes(clt_world *world) {
    while (world->head.dead_shape >= 0) {
        int32_t index = world->head.dead_shape;
        world->head.dead_shape = world->shapes.at[index].next;
        world->proxies.at[index] = PROXY_UNUSED;
        world->shapes.at[index].next = world->head.free_shape;
        world->head.free_shape = index;
        world->unsaved_free = true;
    }
}

CLT_COLD bool clt_reserve_shapes(clt_world *world, int32_t more) {
    return RESERVE_MORE(world->shapes, more) && RESERVE_MORE(world->proxies, more) &&
           RESERVE_MORE(world->fat_boxes, more) && RESERVE_MORE(world->swept_boxes, more) &&
           RESERVE_MORE(world->partners.lists, more);
}

// Makes room for more floats, first closing the separations if they make up half of the pool.
CLT_COLD static bool reserve_points(clt_world *world, int32_t more) {
    if (world->head.unused_points < 256 + world->points.count / 2) return RESERVE_MORE(world->points, more);
    clt_floats packed = {0};
    if (!RESERVE(packed, world->points.count - world->head.unused_points + more + 1) || !packed.at) return false;
    for (int32_t i = 0; i < world->shapes.count; i++) {
        clt_shape *shape = &world->shapes.at[i];
        int32_t size = shape_floats(shape);
        if (size)
            __builtin_memcpy(packed.at + packed.count, world->points.at + shape->block, (size_t)size * sizeof(float));
        shape->block = packed.count;
        packed.count += size;
    }
    clt_array_release(&world->points.raw);
    world->points = packed;
    world->head.unused_points = 0;
    clt_note_all_changed(world);
    return true;
}

typedef struct parts_size {
    int32_t parts, floats, most_points;
} parts_size;

CLT_COLD static clt_status measure_parts(const double *parts, int32_t length, parts_size *size) {
    static const clt_range ranges[] = {{-CLT_MAX_COORDINATE, CLT_MAX_COORDINATE}};
    if (length < 0 || (length && !parts)) return CLT_BAD_SHAPE;
    for (int32_t i = 0; i < length; i++) {
        clt_status status = clt_check_ranges(parts + i, ranges, 1);
        if (status) return status;
    }
    for (int32_t at = 0; at < length; at += PART_HEADER + 2 * (int32_t)parts[at]) {
        if (parts[at] > CLT_MAX_POINTS || ++size->parts > CLT_MAX_POINTS) return CLT_OVER_LIMIT;
        int32_t count = (int32_t)parts[at];
        if (count < 1 || count != parts[at] || PART_HEADER + 2 * count > length - at || parts[at + 1] < 0)
            return CLT_BAD_SHAPE;
        if (count > size->most_points) size->most_points = count;
        size->floats += floats_for(count, true);
    }
    return CLT_OK;
}

// Writes the hull of the points to `xy`, less corners that single precision would blur. Returns how many remain.
CLT_COLD static int32_t clean_outline(const double *points, int32_t count, double *xy, int32_t *indices) {
    int32_t corners = count > 1 ? clt_outline_hull(points, count, indices) : 0;
    if (corners < 0) return corners;
    if (corners == 0) indices[corners++] = 0;
    int32_t kept = 0;
    for (int32_t i = 0; i < corners; i++) {
        const double *point = points + 2 * indices[i];
        const double *next = points + 2 * indices[(i + 1) % corners];
        bool last_chance = kept == 0 && i == corners - 1;
        if (__builtin_fabs(next[0] - point[0]) + __builtin_fabs(next[1] - point[1]) < 1e-4 && !last_chance) continue;
        xy[2 * kept] = point[0];
        xy[2 * kept++ + 1] = point[1];
    }
    return kept;
}

// Rewrites `parts` as clean outlines in the same format, in `clean`. Returns the new length or a status.
CLT_COLD static int32_t clean_parts(const double *parts, int32_t length, double *clean, int32_t *indices) {
    int32_t end = 0;
    for (int32_t at = 0; at < length; at += PART_HEADER + 2 * (int32_t)parts[at]) {
        int32_t count = clean_outline(parts + at + PART_HEADER, (int32_t)parts[at], clean + end + PART_HEADER, indices);
        if (count < 0) return count;
        clean[end] = count;
        clean[end + 1] = parts[at + 1];
        clean[end + 2] = parts[at + 2];
        end += PART_HEADER + 2 * count;
    }
    return end;
}

CLT_COLD static int32_t new_shape(clt_world *world) {
    int32_t index = world->head.free_shape;
    if (index >= 0) {
        world->head.free_shape = world->shapes.at[index].next;
        world->unsaved_free = true;
    } else {
        index = world->shapes.count++;
        world->proxies.count = world->fat_boxes.count = world->partners.lists.count = world->shapes.count;
        world->swept_boxes.count = world->shapes.count;
    }
    world->shapes.at[index] = (clt_shape){.next = -1};
    world->proxies.at[index] = PROXY_UNUSED;
    world->fat_boxes.at[index] = f4_all(CLT_HUGE);
    world->swept_boxes.at[index] = (clt_swept_box){0};
    world->partners.lists.at[index] = (clt_partner_list){0};
    return index;
}

CLT_COLD static void fill_shape(clt_world *world, clt_shape *shape, const double *part) {
    int32_t size = convex_block_size((int32_t)part[0]);
    world->head.unused_points += shape_floats(shape);
    if (size > world->head.largest_block) world->head.largest_block = size;
    shape->block = world->points.count;
    float *block = world->points.at + shape->block + size;
    clt_convex convex = clt_convex_make(part + PART_HEADER, (int32_t)part[0], (float)part[1], block);
    shape->count = (uint16_t)convex.count;
    shape->radius = convex.radius;
    shape->local_centre = convex.centre;
    shape->min_extent = clt_convex_min_extent(&convex);
    shape->max_extent = clt_convex_max_extent(&convex);
    shape->is_sensor = part[2] != 0;
    float *remainders = block + size;
    for (int32_t i = 0; i < shape_floats(shape) - 2 * size; i++) {
        double number = i < 2 * convex.count ? part[PART_HEADER + i] : part[1];
        remainders[i] = (float)(number - (float)number);
    }
    world->points.count += shape_floats(shape);
}

CLT_STAGE double clt_exact_core(const clt_world *world, const clt_shape *shape, clt_xy *core) {
    int32_t size = convex_block_size(shape->count);
    const clt_convex unturned = {.block = world->points.at + shape->block + size, .count = shape->count};
    const float *remainders = unturned.block + size;
    for (int32_t i = 0; i < shape->count; i++, remainders += 2) {
        clt_vec point = size ? convex_point(&unturned, i) : shape->local_centre;
        core[i] = (clt_xy){(double)point.x + remainders[0], (double)point.y + remainders[1]};
    }
    return shape->radius > 0 ? (double)shape->radius + *remainders : 0;
}

CLT_COLD static clt_status replace_shapes(clt_world *world, int32_t slot, const double *clean, int32_t end,
                                          parts_size size) {
    if (!clt_reserve_shapes(world, size.parts) || !reserve_points(world, size.floats)) return CLT_OUT_OF_MEMORY;
    clt_body *owner = &world->bodies.at[slot];
    int32_t *link = &owner->first_shape;
    owner->min_extent = CLT_HUGE;
    owner->max_extent = 0;
    for (int32_t at = 0, part = 0; at < end; at += PART_HEADER + 2 * (int32_t)clean[at]) {
        if (*link < 0) *link = new_shape(world);
        clt_shape *shape = &world->shapes.at[*link];
        shape->body = slot;
        shape->part = (uint16_t)part++;
        fill_shape(world, shape, clean + at);
        owner->min_extent = minf(owner->min_extent, shape->min_extent);
        owner->max_extent = maxf(owner->max_extent, shape->max_extent);
        link = &shape->next;
    }
    clt_retire_shapes(world, *link);
    *link = -1;
    world->flags.at[slot] =
        (world->flags.at[slot] & ~BODY_COMPOUND) | (size.parts > 1 ? BODY_COMPOUND : 0) | BODY_EDITED;
    note_teleport(world, slot, F4_ZERO);
    note_edit(world);
    clt_wake_unless_held(world, slot);
    clt_turn_shapes(world, slot);
    clt_reinsert_proxies(world, slot);
    return CLT_OK;
}

CLT_COLD clt_status clt_body_set_parts(clt_world *world, clt_handle body, const double *parts, int32_t length) {
    int32_t slot = find_to_change(world, body);
    parts_size size = {0};
    clt_status status = slot < 0 ? CLT_STALE_HANDLE : measure_parts(parts, length, &size);
    if (status) return status;
    size_t mark = world->arena.used;
    double *clean = TAKE(world, double, length);
    int32_t *indices = TAKE(world, int32_t, size.most_points);
    int32_t end = clean && indices ? clean_parts(parts, length, clean, indices) : CLT_OUT_OF_MEMORY;
    status = end < 0 ? (clt_status)end : replace_shapes(world, slot, clean, end, size);
    clt_arena_release(&world->arena, mark);
    return status;
}
