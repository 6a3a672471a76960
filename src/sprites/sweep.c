// The rule for fast pairs: follow A's path relative to B, and put A back on the side where it went in.
#include "sprites/pair.h"

/// The px left between a fast pair.
#define GAP 1.0

/// When, as a share of the path, a point reaches the outline, and the outline's normal there.
typedef struct entry {
    double time;
    double normal[2];
} entry;

static bool enter_circle(const double from[2], const double path[2], double radius, entry *found) {
    double approach = -clt_sprite_dot(from, path);
    if (approach <= 0 || radius <= 0) return false;
    double length_squared = clt_sprite_dot(path, path);
    double excess = clt_sprite_dot(from, from) - radius * radius;
    double discriminant = approach * approach - length_squared * excess;
    if (!(discriminant > 0)) return false;
    found->time = excess > 0 ? (approach - __builtin_sqrt(discriminant)) / length_squared : 0;
    for (int axis = 0; axis < 2; axis++) found->normal[axis] = (from[axis] + found->time * path[axis]) / radius;
    return found->time < 1;
}

/// Casts a path that starts outside against the outline's bounding box, then against the corner it arrives at, if any.
static bool enter_outline(const clt_sprite_pair *start, const double path[2], entry *found) {
    double first = -__builtin_inf();
    double last = __builtin_inf();
    int face = 0;
    for (int axis = 0; axis < 2; axis++) {
        double reach = start->core[axis] + start->radius;
        if (path[axis] == 0) {
            if (__builtin_fabs(start->at[axis]) >= reach - CLT_SPRITE_SLOP) return false;
            continue;
        }
        double far_side = __builtin_copysign(reach, path[axis]);
        double in = (-far_side - start->at[axis]) / path[axis];
        double out = (far_side - __builtin_copysign(CLT_SPRITE_SLOP, path[axis]) - start->at[axis]) / path[axis];
        if (in > first) {
            first = in;
            face = axis;
        }
        if (out < last) last = out;
    }
    if (first >= last || first >= 1 || last <= 0) return false;

    *found = (entry){.time = first > 0 ? first : 0};
    double from_corner[2];
    bool at_corner = start->radius > 0;
    for (int axis = 0; axis < 2; axis++) {
        double arrival = start->at[axis] + found->time * path[axis];
        at_corner = at_corner && __builtin_fabs(arrival) >= start->core[axis];
        from_corner[axis] = start->at[axis] - __builtin_copysign(start->core[axis], arrival);
    }
    if (at_corner) return enter_circle(from_corner, path, start->radius, found);
    found->normal[face] = path[face] > 0 ? -1 : 1;
    return true;
}

/// A pair that starts with a shallow overlap enters at once if it presses on; one that starts deep never entered.
static bool enter(const clt_sprite *a, const clt_sprite *b, const clt_sprite_pair *now, const double path[2],
                  entry *found) {
    clt_sprite_pair start = *now;
    for (int axis = 0; axis < 2; axis++) start.at[axis] -= path[axis];
    clt_sprite_push overlap;
    if (!clt_sprite_find_push(&start, &overlap)) return enter_outline(&start, path, found);

    int axis = __builtin_fabs(overlap.normal[1]) > __builtin_fabs(overlap.normal[0]);
    double depth = clt_sprite_dot(overlap.move, overlap.normal);
    *found = (entry){0, {overlap.normal[0], overlap.normal[1]}};
    return clt_sprite_dot(path, overlap.normal) < 0 && (depth < a->half[axis] || depth < b->half[axis]);
}

/// Whether the ordinary push already sends A out along this normal.
static bool push_agrees(const clt_sprite_pair *pair, const double normal[2]) {
    clt_sprite_push ordinary;
    return clt_sprite_find_push(pair, &ordinary) && clt_sprite_dot(ordinary.normal, normal) > 0;
}

static bool is_fast(const clt_sprite *a, const clt_sprite *b, int axis) {
    double size = b->shape == CLT_SPRITE_CIRCLE ? b->half[axis] : 2 * b->half[axis];
    return __builtin_fabs(a->step[axis] - b->step[axis]) >= size;
}

/// How far A must move towards `side` to be level with that side of B.
static double depth_behind(const clt_sprite_pair *pair, int axis, double side) {
    return pair->core[axis] + pair->radius - side * pair->at[axis];
}

/// Moves A along one axis only, so that it keeps sliding along the side that it hit.
static bool put_beside(const clt_sprite_pair *pair, int axis, double side, bool fast, clt_sprite_push *push) {
    double depth = depth_behind(pair, axis, side);
    *push = (clt_sprite_push){.swept = true};
    push->normal[axis] = side;
    push->move[axis] = side * (fast ? depth + GAP : depth);
    return depth > CLT_SPRITE_SLOP;
}

static bool sweep_circles(const clt_sprite *a, const clt_sprite *b, const clt_sprite_pair *pair, const double path[2],
                          clt_sprite_push *push) {
    const double step[2] = {a->step[0] - b->step[0], a->step[1] - b->step[1]};
    double speed_squared = clt_sprite_dot(step, step);
    entry found;
    if (speed_squared == 0 || speed_squared < b->half[0] * b->half[0] || !enter(a, b, pair, path, &found)) return false;
    if (a->step[0] == 0 && a->step[1] == 0 && push_agrees(pair, found.normal)) return false;
    if (pair->radius - clt_sprite_dot(pair->at, found.normal) <= CLT_SPRITE_SLOP) return false;

    push->swept = true;
    for (int axis = 0; axis < 2; axis++) {
        push->normal[axis] = found.normal[axis];
        push->move[axis] = found.normal[axis] * (pair->radius + GAP) - pair->at[axis];
    }
    return true;
}

static bool sweep_sides(const clt_sprite *a, const clt_sprite *b, const clt_sprite_pair *pair, const double path[2],
                        clt_sprite_push *push) {
    entry found;
    if (!enter(a, b, pair, path, &found)) return false;
    // At a corner, the side is the one that A was closing on faster.
    int axis = found.normal[1] * path[1] < found.normal[0] * path[0];
    double side = found.normal[axis] > 0 ? 1 : -1;
    double speed = __builtin_fabs(a->step[axis] - b->step[axis]);
    bool fast = is_fast(a, b, axis);
    bool deep = speed > b->half[axis] && depth_behind(pair, axis, side) > b->half[axis];
    if (speed == 0 || !(fast || deep)) return false;
    if (a->step[axis] == 0 && push_agrees(pair, found.normal)) return false;
    return put_beside(pair, axis, side, fast, push);
}

bool clt_sprite_sweep(const clt_sprite *a, const clt_sprite *b, clt_sprite_push *push) {
    const double path[2] = {a->travel[0] - b->travel[0], a->travel[1] - b->travel[1]};
    if (path[0] == 0 && path[1] == 0) return false;
    clt_sprite_pair pair = clt_sprite_pair_of(a, b);
    if (a->shape == CLT_SPRITE_CIRCLE && b->shape == CLT_SPRITE_CIRCLE) return sweep_circles(a, b, &pair, path, push);
    if (sweep_sides(a, b, &pair, path, push)) return true;

    // A slow sprite can still be carried over a wall's middle by other sprites' pushes.
    double side = b->shape == CLT_SPRITE_WALL ? clt_wall_crossing(a, b) : 0;
    int axis = clt_wall_axis(b);
    if (side == 0 && a->shape == CLT_SPRITE_WALL) {
        side = -clt_wall_crossing(b, a);
        axis = clt_wall_axis(a);
    }
    return side != 0 && put_beside(&pair, axis, side, is_fast(a, b, axis), push);
}
