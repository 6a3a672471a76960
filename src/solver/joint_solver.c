// Joints, four rows at a time. A joint is a few rows, each of which holds a translation along an axis, a
// distance, or (as a block of two) a point. Unlike contacts, rows turn with their bodies in every substep.
#include "solver/joint_batch.h"

/// (radians/tick)^2, and radians/tick. Beyond its yield point a row is only this stiff, with this damping. A chain that
/// is too short for its gap would otherwise pull so hard that the substeps could not follow its links from side to
/// side.
#define YIELDED_STIFFNESS 10.0f
#define YIELDED_DAMPING 6.0f

// ---- Geometry

CLT_INLINE void aim_along_separation(joint_batch *batch, f4 separation_x, f4 separation_y) {
    f4 length = f4_root(separation_x * separation_x + separation_y * separation_y);
    i4 has_length = length > 1e-6f;
    f4 per_length = 1 / length;
    batch->x = f4_pick(has_length, separation_x * per_length, f4_all(1));
    batch->y = f4_keep(has_length, separation_y * per_length);
    batch->error = length - batch->target;
}

CLT_INLINE void aim_centre_rod(joint_batch *batch, f4 *displacements) {
    f4x4 a = gather_linear(displacements, batch->a);
    f4x4 b = gather_linear(displacements, batch->b);
    aim_along_separation(batch, batch->separation_x + (b.x - a.x), batch->separation_y + (b.y - a.y));
}

CLT_INLINE void aim_pin(joint_batch *batch, f4 ax, f4 ay, f4 bx, f4 by) {
    f4 linear = batch->mass_a + batch->mass_b;
    f4 xx = linear + batch->inertia_a * ay * ay + batch->inertia_b * by * by;
    f4 yy = linear + batch->inertia_a * ax * ax + batch->inertia_b * bx * bx;
    f4 xy = -(batch->inertia_a * ax * ay + batch->inertia_b * bx * by);
    // Scaled first, and expanded into terms that are never negative, so that long arms do not cancel it away.
    f4 unit = f4_inverse_or_zero(xx + yy);
    f4 cross = ax * by - ay * bx;
    f4 determinant = linear * unit * ((xx + yy - linear) * unit) +
                     batch->inertia_a * unit * cross * (batch->inertia_b * unit * cross);
    f4 factor = f4_keep(determinant > 1e-7f, batch->share * unit / determinant);
    batch->mass = yy * unit * factor;
    batch->pin.mass_xy = -xy * unit * factor;
    batch->pin.mass_yy = xx * unit * factor;
    batch->pin.ax = ax;
    batch->pin.ay = ay;
    batch->pin.bx = bx;
    batch->pin.by = by;
}

CLT_INLINE void aim(joint_batch *batch, f4 *displacements, bool is_pin, bool is_rod) {
    f4x4 a = gather(displacements, batch->a);
    f4x4 b = gather(displacements, batch->b);
    f4 cos_a = f4_all(1);
    f4 sin_a = F4_ZERO;
    f4 cos_b = cos_a;
    f4 sin_b = sin_a;
    if (is_pin || !is_rod ||
        i4_bits((batch->arm_ax != 0) | (batch->arm_ay != 0) | (batch->arm_bx != 0) | (batch->arm_by != 0))) {
        f4_turn(a.z, &cos_a, &sin_a);
        f4_turn(b.z, &cos_b, &sin_b);
    }
    f4 ax = batch->arm_ax * cos_a - batch->arm_ay * sin_a;
    f4 ay = batch->arm_ax * sin_a + batch->arm_ay * cos_a;
    f4 bx = batch->arm_bx * cos_b - batch->arm_by * sin_b;
    f4 by = batch->arm_bx * sin_b + batch->arm_by * cos_b;
    f4 separation_x = batch->separation_x + (b.x - a.x) + ((bx - batch->arm_bx) - (ax - batch->arm_ax));
    f4 separation_y = batch->separation_y + (b.y - a.y) + ((by - batch->arm_by) - (ay - batch->arm_ay));
    if (is_pin) {
        batch->x = separation_x;
        batch->y = separation_y;
        aim_pin(batch, ax, ay, bx, by);
        return;
    }
    if (is_rod) {
        aim_along_separation(batch, separation_x, separation_y);
        // A rope is a lower limit on minus its length.
        batch->x *= batch->axis_x;
        batch->y *= batch->axis_x;
        batch->error *= batch->axis_x;
    } else {
        batch->x = batch->axis_x * cos_a - batch->axis_y * sin_a;
        batch->y = batch->axis_x * sin_a + batch->axis_y * cos_a;
        batch->error = separation_x * batch->x + separation_y * batch->y - batch->target;
        ax += separation_x;
        ay += separation_y;
    }
    batch->lever_a = ax * batch->y - ay * batch->x;
    batch->lever_b = bx * batch->y - by * batch->x;
    batch->mass = batch->share * f4_inverse_or_zero(batch->mass_a + batch->mass_b +
                                                    batch->inertia_a * batch->lever_a * batch->lever_a +
                                                    batch->inertia_b * batch->lever_b * batch->lever_b);
}

// ---- Impulses

CLT_INLINE void give(joint_batch *batch, int group, f4x4 *a, f4x4 *b, wrench impulse) {
    a->x -= batch->mass_a * impulse.x;
    a->y -= batch->mass_a * impulse.y;
    b->x += batch->mass_b * impulse.x;
    b->y += batch->mass_b * impulse.y;
    batch->given_x += impulse.x;
    batch->given_y += impulse.y;
    if (group == GROUP_CENTRE_ROD) return;
    a->z -= batch->inertia_a * impulse.turn_a;
    b->z += batch->inertia_b * impulse.turn_b;
    batch->given_a += impulse.turn_a;
    batch->given_b += impulse.turn_b;
}

// Turns the repeated impulse to the row's present direction.
CLT_INLINE void redirect(joint_batch *batch, int group, f4x4 *a, f4x4 *b) {
    wrench change = wrench_of(batch, group, batch->impulse, group == GROUP_PIN ? batch->pin.impulse_y : batch->impulse);
    change.x -= batch->given_x;
    change.y -= batch->given_y;
    if (group != GROUP_CENTRE_ROD) {
        change.turn_a -= batch->given_a;
        change.turn_b -= batch->given_b;
    }
    give(batch, group, a, b, change);
}

/// Impulses in a substep for a unit of mass: for each px up to the yield point, for each beyond it, and for each
/// px/tick.
typedef struct yielding {
    float before, beyond, damping;
} yielding;

CLT_INLINE yielding yielding_of(const clt_solver *solver) {
    float frequency = JOINT_FREQUENCY * solver->stiffening;
    return (yielding){frequency * frequency * solver->h, YIELDED_STIFFNESS * solver->h,
                      minf(YIELDED_DAMPING * solver->h, 0.5f)};
}

// The greatest impulse for a unit of mass. `growth` is how fast the size of the error grows.
CLT_INLINE f4 strength_at(yielding law, f4 yield, f4 error, f4 growth) {
    return f4_max(law.before * yield + law.beyond * error + law.damping * growth, F4_ZERO);
}

CLT_INLINE f4 growth_of(f4 error, f4 speed) { return f4_pick(error < 0, -speed, speed); }

CLT_INLINE void solve_pin(joint_batch *batch, f4x4 *a, f4x4 *b, clt_softness soft, yielding law) {
    f4 speed_x = (b->x - b->z * batch->pin.by) - (a->x - a->z * batch->pin.ay);
    f4 speed_y = (b->y + b->z * batch->pin.bx) - (a->y + a->z * batch->pin.ax);
    f4 x = speed_x + batch->x * soft.bias_rate;
    f4 y = speed_y + batch->y * soft.bias_rate;
    f4 change_x = (batch->mass * x + batch->pin.mass_xy * y) * -soft.mass_scale - batch->impulse * soft.impulse_scale;
    f4 change_y = (batch->pin.mass_xy * x + batch->pin.mass_yy * y) * -soft.mass_scale -
                  batch->pin.impulse_y * soft.impulse_scale;
    f4 error_squared = batch->x * batch->x + batch->y * batch->y;
    if (i4_bits(error_squared > batch->yield * batch->yield)) {
        f4 error = f4_root(error_squared);
        f4 growth = (speed_x * batch->x + speed_y * batch->y) * f4_inverse_or_zero(error);
        f4 most = strength_at(law, batch->yield, error, growth) * f4_min(batch->mass, batch->pin.mass_yy);
        f4 whole_x = batch->impulse + change_x;
        f4 whole_y = batch->pin.impulse_y + change_y;
        f4 size = f4_root(whole_x * whole_x + whole_y * whole_y);
        f4 excess = f4_keep((size > most) & (error > batch->yield), 1 - most / size);
        change_x -= whole_x * excess;
        change_y -= whole_y * excess;
    }
    batch->impulse += change_x;
    batch->pin.impulse_y += change_y;
    give(batch, GROUP_PIN, a, b, wrench_of(batch, GROUP_PIN, change_x, change_y));
}

CLT_INLINE f4 after_yield(const joint_batch *batch, yielding law, f4 yield, f4 speed, f4 impulse) {
    i4 has_yielded = f4_abs(batch->error) > yield;
    if (!i4_bits(has_yielded)) return impulse;
    f4 most = batch->mass * strength_at(law, yield, f4_abs(batch->error), growth_of(batch->error, speed));
    return f4_pick(has_yielded, f4_clamp(impulse, -most, most), impulse);
}

// A limit that is not reached may just be reached in this substep. Only springs stay soft while relaxing.
CLT_INLINE void solve_row(joint_batch *batch, f4x4 *a, f4x4 *b, bool uses_bias, float per_h, yielding law) {
    f4 speed = (b->x - a->x) * batch->x + (b->y - a->y) * batch->y + (b->z * batch->lever_b - a->z * batch->lever_a) -
               batch->speed;
    i4 clear = batch->is_limit & (batch->error > 0);
    i4 soft = uses_bias ? ~clear : batch->is_spring;
    f4 rigid = batch->mass * (speed + f4_keep(clear, batch->error * per_h));
    f4 sprung = batch->mass * batch->mass_scale * (speed + batch->bias_rate * batch->error) +
                batch->impulse_scale * batch->impulse;
    f4 impulse = f4_clamp(batch->impulse - f4_pick(soft, sprung, rigid), batch->low, batch->high);
    impulse = after_yield(batch, law, batch->yield, speed, impulse);
    give(batch, GROUP_ROD, a, b, wrench_of(batch, GROUP_ROD, impulse - batch->impulse, F4_ZERO));
    batch->impulse = impulse;
}

typedef enum pass { PASS_WARM, PASS_SOLVE, PASS_RELAX } pass;

// GROUP_ROD stands for GROUP_AXIS too.
CLT_INLINE void solve_batches(const clt_solver *solver, const clt_run *run, int group, pass which) {
    bool centre_rods = group == GROUP_CENTRE_ROD;
    clt_softness soft = which == PASS_SOLVE ? rigid_softness(solver) : (clt_softness){0, 1, 0};
    yielding law = yielding_of(solver);
    f4 *velocities = solver->velocities;
    f4 *displacements = solver->displacements;
    for (joint_batch *batch = run->batches, *end = batch_at(run, group, run->count); batch < end;
         batch = (joint_batch *)((char *)batch + batch_size(group))) {
        if (which != PASS_SOLVE && centre_rods) aim_centre_rod(batch, displacements);
        if (which == PASS_RELAX && group == GROUP_ROD && run->group == GROUP_ROD)
            batch->target += batch->speed * solver->h;
        if (which != PASS_SOLVE && !centre_rods) aim(batch, displacements, group == GROUP_PIN, run->group == GROUP_ROD);
        f4x4 a = centre_rods ? gather_linear(velocities, batch->a) : gather(velocities, batch->a);
        f4x4 b = centre_rods ? gather_linear(velocities, batch->b) : gather(velocities, batch->b);
        if (which != PASS_RELAX) redirect(batch, group, &a, &b);
        if (which != PASS_WARM && centre_rods) {
            f4 speed = (b.x - a.x) * batch->x + (b.y - a.y) * batch->y;
            f4 impulse = batch->impulse * (1 - soft.impulse_scale) -
                         batch->mass * soft.mass_scale * (speed + batch->error * soft.bias_rate);
            impulse = after_yield(batch, law, yield_point(batch->target), speed, impulse);
            give(batch, group, &a, &b, wrench_of(batch, group, impulse - batch->impulse, F4_ZERO));
            batch->impulse = impulse;
        } else if (which != PASS_WARM && group == GROUP_PIN) {
            solve_pin(batch, &a, &b, soft, law);
        } else if (which != PASS_WARM) {
            solve_row(batch, &a, &b, which == PASS_SOLVE, solver->per_h, law);
        }
        if (which == PASS_RELAX) batch->total += batch->impulse;
        if (which == PASS_RELAX && group == GROUP_PIN) batch->pin.total_y += batch->pin.impulse_y;
        if (centre_rods) {
            scatter_linear(velocities, batch->a, a);
            scatter_linear(velocities, batch->b, b);
            velocities[0] = F4_ZERO;
        } else {
            scatter_two(velocities, batch->a, a, batch->b, b);
        }
    }
}

CLT_STAGE static void solve_run(const clt_solver *solver, const clt_run *run, pass which) {
    if (run->group == GROUP_CENTRE_ROD) {
        solve_batches(solver, run, GROUP_CENTRE_ROD, which);
    } else if (run->group == GROUP_PIN) {
        solve_batches(solver, run, GROUP_PIN, which);
    } else {
        solve_batches(solver, run, GROUP_ROD, which);
    }
}

void clt_warm_rows(const clt_solver *solver, const clt_run *run) { solve_run(solver, run, PASS_WARM); }
void clt_solve_rows(const clt_solver *solver, const clt_run *run) { solve_run(solver, run, PASS_SOLVE); }
void clt_relax_rows(const clt_solver *solver, const clt_run *run) { solve_run(solver, run, PASS_RELAX); }
