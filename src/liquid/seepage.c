// Pressure in the cracks between bodies, which are too narrow for a particle. Without it a cork would stick to the
// bottom like a suction cup. Where particles lie at the mouth of a crack, it counts as full of liquid at rest.
//
// Its pressure comes from all the particles around the body. That of the few at the mouth follows every closing of the
// crack a step late, and would shake a raft of crates for ever.
#include "liquid/flow.h"

/// Spacings. The pressure in a crack fades out between these widths, as particles find their way in.
#define NARROW 0.35f
#define WIDE 1.0f
/// For one body.
#define MOST_MOUTHS 16

/// A shape of a movable body, and either another or all the walls that face it one way.
typedef struct mouth {
    int32_t shape, other_shape; ///< The other is -1 for walls.
    int32_t other_solid;
    clt_vec normal; ///< Of the other.
} mouth;

typedef struct mouths {
    mouth at[MOST_MOUTHS];
    int32_t count;
} mouths;

CLT_COLD static void note_mouth(const clt_flow *flow, mouths *list, const clt_touch *own, const clt_touch *other) {
    bool is_wall = !(flow->world->flags.at[flow->solids[other->solid].slot] & BODY_DYNAMIC);
    // Of two movable bodies, one speaks for both.
    if (is_movable(&flow->solids[other->solid]) && other->solid < own->solid) return;
    mouth next = {own->shape, is_wall ? -1 : other->shape, other->solid, other->normal};
    mouth *same = list->at;
    while (same < list->at + list->count && (same->shape != next.shape || same->other_shape != next.other_shape ||
                                             (is_wall && vec_dot(same->normal, next.normal) < 0.7f)))
        same++;
    if (same == list->at + list->count && list->count < MOST_MOUTHS) list->at[list->count++] = next;
}

// The pressure that a particle implies at the body's origin, its density, its spacing, and 1.
CLT_INLINE f4 head_of(const clt_flow *flow, int32_t rank, const clt_touch *touch) {
    const clt_kind *kind = kind_of(flow, rank);
    float density = kind->traits[TRAIT_MASS] / kind->traits[TRAIT_AREA];
    return (f4){flow->stresses[rank][2] - density * vec_dot(flow->gravity, touch->arm), density, kind->spacing, 1};
}

CLT_COLD static void press_crack(const clt_flow *flow, clt_stand_in *solid, const mouth *from, f4 mean, int32_t index) {
    const clt_world *world = flow->world;
    const clt_shape *shape = &world->shapes.at[index];
    if (shape->is_sensor || world->flags.at[shape->body] & (BODY_SENSOR | BODY_ONE_WAY)) return;
    clt_convex other = convex_of(world, shape);
    clt_convex own = convex_of(world, &world->shapes.at[from->shape]);
    clt_vec origin = origin_from(world, shape->body, solid->slot);
    clt_manifold crack;
    clt_collide_shapes(&other, &own, origin, CLT_HUGE, &crack);
    if (crack.count < 2 || (from->other_shape < 0 && vec_dot(crack.normal, from->normal) < 0.7f)) return;
    // Bodies that are well inside each other do not collide.
    if (crack.separation < -mean[2]) return;
    float length = absf(vec_cross(vec_sub(crack.points[1], crack.points[0]), crack.normal));
    // Simpson's rule.
    for (int i = 0; i < 3; i++) {
        float along = 0.5f * (float)i;
        clt_vec point = vec_step(crack.points[0], vec_sub(crack.points[1], crack.points[0]), along);
        float width = (crack.separations[0] + (crack.separations[1] - crack.separations[0]) * along) / mean[2];
        float pressure = maxf(mean[0] + mean[1] * vec_dot(flow->gravity, point), 0);
        float force =
            pressure * length * (i == 1 ? 4.0f / 6 : 1.0f / 6) * clampf((WIDE - width) / (WIDE - NARROW), 0, 1);
        solid->seepage += lever(point, crack.normal) * force;
        if (from->other_shape >= 0)
            flow->solids[from->other_solid].seepage -= lever(vec_sub(point, origin), crack.normal) * force;
    }
}

CLT_COLD static void press_cracks(const clt_flow *flow, clt_stand_in *solid, const mouths *list, f4 mean) {
    clt_world *world = flow->world;
    for (const mouth *from = list->at; from < list->at + list->count; from++) {
        if (from->other_shape >= 0) {
            press_crack(flow, solid, from, mean, from->other_shape);
            continue;
        }
        clt_box box = world->shapes.at[from->shape].box - WIDE * flow->most_spacing;
        int32_t count = clt_find_walls(world, box_place(box, position_of(&world->motions.at[solid->slot])), 0);
        for (const int32_t *wall = world->scratch.found; wall < world->scratch.found + count; wall++) {
            if (filters_allow(world, solid->slot, world->shapes.at[*wall].body))
                press_crack(flow, solid, from, mean, *wall);
        }
    }
}

CLT_STAGE bool clt_seep(const clt_flow *flow) {
    clt_world *world = flow->world;
    size_t mark = world->arena.used;
    mouths **lists = TAKE(world, mouths *, flow->solid_count);
    f4 *heads = TAKE(world, f4, flow->solid_count);
    if (!lists || !heads) return false;
    __builtin_memset(heads, 0, (size_t)flow->solid_count * sizeof *heads);
    __builtin_memset((void *)lists, 0, (size_t)flow->solid_count * sizeof(void *));
    for (const int32_t *rank = flow->touched; rank < flow->touched + flow->touched_count; rank++) {
        FOR_TOUCHES(flow, *rank, own) {
            if (own->slope == 0 || !is_movable(&flow->solids[own->solid])) continue;
            heads[own->solid] += head_of(flow, *rank, own) * own->slope;
            FOR_TOUCHES(flow, *rank, other) {
                if (other->slope == 0 || other->solid == own->solid) continue;
                mouths **list = &lists[own->solid];
                if (!*list) {
                    if (!(*list = TAKE(world, mouths, 1))) return false;
                    (*list)->count = 0;
                }
                note_mouth(flow, *list, own, other);
            }
        }
    }
    for (int32_t i = 0; i < flow->solid_count; i++) {
        if (lists[i] && heads[i][3] > 1e-12f) press_cracks(flow, &flow->solids[i], lists[i], heads[i] / heads[i][3]);
    }
    clt_arena_release(&world->arena, mark);
    return true;
}
