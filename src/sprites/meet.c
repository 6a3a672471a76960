// What overlap, collide, displace and bounce do to one pair.
#include "sprites/pair.h"

/// Boxes that share an edge overlap; anything round must be strictly closer.
static bool overlaps(const clt_sprite *a, const clt_sprite *b) {
    clt_sprite_pair pair = clt_sprite_pair_of(a, b);
    double outside[2];
    for (int axis = 0; axis < 2; axis++) {
        double excess = __builtin_fabs(pair.at[axis]) - pair.core[axis];
        outside[axis] = excess > 0 ? excess : 0;
    }
    if (a->shape != CLT_SPRITE_CIRCLE && b->shape != CLT_SPRITE_CIRCLE) return outside[0] == 0 && outside[1] == 0;
    return clt_sprite_dot(outside, outside) < pair.radius * pair.radius;
}

/// How much of the closing speed a sprite takes: 0 if it is immovable, 2 against an immovable one.
static double share_of(const clt_sprite *self, const clt_sprite *other) {
    if (self->immovable != 0) return 0;
    if (other->immovable != 0) return 2;
    double total = self->mass + other->mass;
    return total == 0 ? 1 : 2 * other->mass / total;
}

static void bounce_circles(clt_sprite *a, clt_sprite *b, const double normal[2]) {
    const double relative[2] = {a->velocity[0] - b->velocity[0], a->velocity[1] - b->velocity[1]};
    double parting = clt_sprite_dot(relative, normal);
    if (parting >= 0) return;
    double change_a = a->restitution * share_of(a, b) * parting;
    double change_b = b->restitution * share_of(b, a) * parting;
    for (int axis = 0; axis < 2; axis++) {
        a->velocity[axis] -= change_a * normal[axis];
        b->velocity[axis] += change_b * normal[axis];
    }
}

static double rebound(const clt_sprite *self, const clt_sprite *other, int axis) {
    double own = self->velocity[axis];
    double others = other->velocity[axis];
    if (self->immovable != 0) return own;
    if (other->immovable != 0) return self->restitution * (others - own);
    double total = self->mass + other->mass;
    if (total == 0) return self->restitution * others;
    return self->restitution * (((self->mass - other->mass) * own + 2 * other->mass * others) / total);
}

static void bounce_sides(clt_sprite *a, clt_sprite *b, const double normal[2]) {
    double across = __builtin_fabs(normal[0]);
    double upright = __builtin_fabs(normal[1]);
    if (across == upright) return;
    int axis = upright > across;
    if ((a->velocity[axis] - b->velocity[axis]) * normal[axis] > 0) return;
    // Adding zero turns -0 into 0.
    double new_a = rebound(a, b, axis) + 0.0;
    b->velocity[axis] = rebound(b, a, axis) + 0.0;
    a->velocity[axis] = new_a;
}

static int32_t sides_of(const double normal[2]) {
    return (normal[0] > 0 ? CLT_SPRITE_LEFT : 0) | (normal[0] < 0 ? CLT_SPRITE_RIGHT : 0) |
           (normal[1] > 0 ? CLT_SPRITE_TOP : 0) | (normal[1] < 0 ? CLT_SPRITE_BOTTOM : 0);
}

static bool has_path(const clt_sprite *sprite) { return sprite->travel[0] != 0 || sprite->travel[1] != 0; }

/// Moves the one sprite that the action allows to move, if any, and says which.
static int32_t separate(clt_sprite *a, clt_sprite *b, int32_t action, const clt_sprite_push *push) {
    // An immovable wall that bounces a sprite must fetch it back, or the sprite would rebound on the far side.
    bool fetches =
        action == CLT_SPRITE_BOUNCE && a->immovable != 0 && a->shape == CLT_SPRITE_WALL && clt_wall_crossing(b, a) != 0;
    bool moves_b = action == CLT_SPRITE_DISPLACE || fetches;
    clt_sprite *mover = moves_b ? b : a;
    if (mover->immovable != 0) return 0;

    bool placed = mover->started == 0 && !has_path(a) && !has_path(b);
    double sign = moves_b ? -1 : 1;
    clt_sprite_move(mover, sign * push->move[0], sign * push->move[1]);
    // Untangling sprites that were merely placed is no motion, and leaves nothing to sweep.
    if (placed) mover->travel[0] = mover->travel[1] = 0;
    return moves_b ? CLT_SPRITE_MOVED_B : CLT_SPRITE_MOVED_A;
}

static bool find_hit(const clt_sprite *a, const clt_sprite *b, clt_sprite_push *push) {
    clt_sprite_pair pair = clt_sprite_pair_of(a, b);
    return clt_sprite_sweep(a, b, push) || clt_sprite_find_push(&pair, push);
}

bool clt_sprite_hits(const clt_sprite *a, const clt_sprite *b, int32_t action) {
    clt_sprite_push push;
    return action == CLT_SPRITE_OVERLAP ? overlaps(a, b) : find_hit(a, b, &push);
}

static bool can_bounce(const clt_sprite *sprite) {
    return __builtin_isfinite(sprite->velocity[0] + sprite->velocity[1] + sprite->mass + sprite->restitution);
}

int32_t clt_sprite_meet(clt_sprite *a, clt_sprite *b, int32_t action) {
    if (action < CLT_SPRITE_OVERLAP || action > CLT_SPRITE_BOUNCE) return CLT_OUT_OF_RANGE;
    if (!clt_sprite_is_finite(a) || !clt_sprite_is_finite(b)) return CLT_NOT_FINITE;
    if (action == CLT_SPRITE_OVERLAP) return overlaps(a, b) ? CLT_SPRITE_HIT : 0;
    if (action == CLT_SPRITE_BOUNCE && !(can_bounce(a) && can_bounce(b))) return CLT_NOT_FINITE;

    clt_sprite_settle(a);
    clt_sprite_settle(b);
    clt_sprite_push push;
    if (!find_hit(a, b, &push)) return 0;

    a->moved[0] = a->moved[1] = b->moved[0] = b->moved[1] = 0;
    int32_t result = CLT_SPRITE_HIT | sides_of(push.normal) | separate(a, b, action, &push);
    if (action == CLT_SPRITE_BOUNCE) {
        bool both_round = a->shape == CLT_SPRITE_CIRCLE && b->shape == CLT_SPRITE_CIRCLE;
        (both_round ? bounce_circles : bounce_sides)(a, b, push.normal);
    }
    return push.swept ? result | CLT_SPRITE_SWEPT : result;
}
