// Joints, four rows at a time. A joint is a few rows, each of which holds an angle, a translation along an axis, a
// distance, or (as a block of two) a point. Unlike contacts, rows turn with their bodies in every substep.
#include "solver/batches.h"

/// Radians a tick: 60 Hz.
#define JOINT_FREQUENCY 6.2831853f
#define JOINT_DAMPING 2.0f
/// px/tick^2 on the lighter body: what a motor with no maximum may reach, so that a jammed one stays finite.
#define STRONGEST_MOTOR 300.0f

/// The work of a drive is worked out from the step as a whole, and may be short by this factor.
#define WORK_MARGIN 1.5f

/// (radians/tick)^2, and radians/tick. Beyond its yield point a row is only this stiff, with this damping. A chain that
/// is too short for its gap would otherwise pull so hard that the substeps could not follow its links from side to
/// side.
#define YIELDED_STIFFNESS 10.0f
#define YIELDED_DAMPING 6.0f
/// px. The stretch at which a rod or pin yields: this share of its length, and at least the next.
#define YIELD_STRAIN 0.1f
#define LEAST_YIELD 0.75f

/// The share of a lone change of length that becomes speed, as in Matter.js. The rest is closed as an error.
#define SUDDEN_GROWTH 0.4f

/// An impulse on B, whose opposite acts on A, with its turning effect on each.
typedef struct wrench {
    f4 x, y, turn_a, turn_b;
} wrench;

/// A rod between centres uses only the fields before `inertia_a`.
typedef struct joint_batch {
    clt_body_offsets a, b;
    f4 mass_a, mass_b;             ///< Inverses.
    f4 separation_x, separation_y; ///< From A's anchor to B's, at the start of the step.
    f4 target;                     ///< Taken off the row's value to give its error.
    f4 impulse, total;             ///< In the last substep, and in all so far.
    /// As the bodies now stand: the row's direction, its error and its mass. A pin keeps its error in x and y.
    f4 x, y, error, mass;
    /// The linear part of all that the row gave in the last substep, which the solver repeats in the next.
    f4 given_x, given_y;

    f4 inertia_a, inertia_b;
    f4 arm_ax, arm_ay, arm_bx, arm_by;
    f4 given_a, given_b;
    f4 yield; ///< The error at which it yields.
    union {
        struct {
            f4 lever_a, lever_b;
            f4 axis_x, axis_y; ///< On A at the start of the step. A row of angles keeps its sign in x.
            f4 bias_rate, mass_scale, impulse_scale, low, high, speed;
            i4 is_limit, is_spring;
        };
        struct {
            f4 impulse_y, total_y, ax, ay, bx, by, mass_xy, mass_yy;
        } pin;
    };
} joint_batch;

CLT_INLINE int32_t batch_size(int group) {
    return (int32_t)(group == GROUP_CENTRE_ROD ? offsetof(joint_batch, inertia_a) : sizeof(joint_batch));
}

int32_t clt_joint_batch_size(int group) { return batch_size(group); }

CLT_INLINE joint_batch *batch_at(const clt_run *run, int group, int32_t i) {
    return (joint_batch *)((char *)run->batches + i * batch_size(group));
}

CLT_INLINE clt_softness rigid_softness(const clt_solver *solver) {
    return softness_of(JOINT_FREQUENCY * solver->stiffening, JOINT_DAMPING, solver->h);
}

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
    f4 factor = f4_keep(determinant > 1e-7f, unit / determinant);
    batch->mass = yy * unit * factor;
    batch->pin.mass_xy = -xy * unit * factor;
    batch->pin.mass_yy = xx * unit * factor;
    batch->pin.ax = ax;
    batch->pin.ay = ay;
    batch->pin.bx = bx;
    batch->pin.by = by;
}

CLT_STAGE static void aim(joint_batch *batch, f4 *displacements, int group) {
    f4x4 a = gather(displacements, batch->a);
    f4x4 b = gather(displacements, batch->b);
    if (group == GROUP_ANGLE) {
        batch->lever_a = batch->lever_b = batch->axis_x;
        batch->error = (b.z - a.z) * batch->axis_x - batch->target;
        batch->mass = f4_inverse_or_zero(batch->inertia_a + batch->inertia_b);
        return;
    }
    f4 cos_a;
    f4 sin_a;
    f4 cos_b;
    f4 sin_b;
    f4_turn(a.z, &cos_a, &sin_a);
    f4_turn(b.z, &cos_b, &sin_b);
    f4 ax = batch->arm_ax * cos_a - batch->arm_ay * sin_a;
    f4 ay = batch->arm_ax * sin_a + batch->arm_ay * cos_a;
    f4 bx = batch->arm_bx * cos_b - batch->arm_by * sin_b;
    f4 by = batch->arm_bx * sin_b + batch->arm_by * cos_b;
    f4 separation_x = batch->separation_x + (b.x - a.x) + ((bx - batch->arm_bx) - (ax - batch->arm_ax));
    f4 separation_y = batch->separation_y + (b.y - a.y) + ((by - batch->arm_by) - (ay - batch->arm_ay));
    if (group == GROUP_PIN) {
        batch->x = separation_x;
        batch->y = separation_y;
        aim_pin(batch, ax, ay, bx, by);
        return;
    }
    if (group == GROUP_ROD) {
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
    batch->mass =
        f4_inverse_or_zero(batch->mass_a + batch->mass_b + batch->inertia_a * batch->lever_a * batch->lever_a +
                           batch->inertia_b * batch->lever_b * batch->lever_b);
}

// ---- Impulses

CLT_INLINE wrench wrench_of(const joint_batch *batch, int group, f4 first, f4 second) {
    if (group == GROUP_CENTRE_ROD) return (wrench){batch->x * first, batch->y * first, F4_ZERO, F4_ZERO};
    if (group != GROUP_PIN)
        return (wrench){batch->x * first, batch->y * first, batch->lever_a * first, batch->lever_b * first};
    return (wrench){first, second, batch->pin.ax * second - batch->pin.ay * first,
                    batch->pin.bx * second - batch->pin.by * first};
}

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

CLT_INLINE f4 yield_point(f4 length) { return f4_max(YIELD_STRAIN * length, f4_all(LEAST_YIELD)); }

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

CLT_INLINE void solve_batches(const clt_solver *solver, const clt_run *run, bool centre_rods, pass which) {
    int group = centre_rods ? GROUP_CENTRE_ROD : run->group == GROUP_PIN ? GROUP_PIN : GROUP_ROD;
    clt_softness soft = which == PASS_SOLVE ? rigid_softness(solver) : (clt_softness){0, 1, 0};
    yielding law = yielding_of(solver);
    f4 *velocities = solver->velocities;
    f4 *displacements = solver->displacements;
    for (joint_batch *batch = run->batches, *end = batch_at(run, group, run->count); batch < end;
         batch = (joint_batch *)((char *)batch + batch_size(group))) {
        if (which != PASS_SOLVE && centre_rods) aim_centre_rod(batch, displacements);
        if (which == PASS_RELAX && run->group == GROUP_ROD) batch->target += batch->speed * solver->h;
        if (which != PASS_SOLVE && !centre_rods) aim(batch, displacements, run->group);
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
        solve_batches(solver, run, true, which);
    } else {
        solve_batches(solver, run, false, which);
    }
}

void clt_solve_joints(const clt_solver *solver, const clt_run *run) { solve_run(solver, run, PASS_SOLVE); }
void clt_relax_joints(const clt_solver *solver, const clt_run *run) { solve_run(solver, run, PASS_RELAX); }

// ---- From joints to rows and back

CLT_INLINE clt_joint *joint_of(clt_joint *joints, int32_t source) {
    return &joints[(uint32_t)(source - 1) / JOINT_ROWS];
}
CLT_INLINE int row_of(int32_t source) { return (int)((uint32_t)(source - 1) % JOINT_ROWS); }

static bool has_limit(const clt_joint *joint, clt_measure measure) {
    for (const clt_joint_row *row = joint->rows; row < joint->rows + joint->row_count; row++) {
        if (row->measure == measure && (row->role == ROLE_LOWER || row->role == ROLE_UPPER)) return true;
    }
    return false;
}

// A motor slows down for its joint's limit, or the two would fight with ever greater forces.
CLT_COLD static void prepare_motor(const clt_solver *solver, joint_batch *batch, int lane, const clt_joint *joint,
                                   float value, clt_measure measure) {
    float dt = solver->world->dt;
    float speed = joint->motor_speed;
    // Beyond a limit it leads back, at half the error a tick.
    float below = joint->lower - value;
    float above = joint->upper - value;
    float easing = 2 * maxf(dt, 1);
    if (has_limit(joint, measure))
        speed = clampf(speed, below / (below > 0 ? easing : dt), above / (above < 0 ? easing : dt));
    float inverse = measure == MEASURE_ANGLE ? batch->inertia_a[lane] + batch->inertia_b[lane]
                                             : batch->mass_a[lane] + batch->mass_b[lane];
    batch->high[lane] = minf(joint->motor_strength, STRONGEST_MOTOR * inverse_or_zero(inverse)) * solver->h;
    batch->low[lane] = -batch->high[lane];
    batch->speed[lane] = speed;
}

// A rod whose length the host changes is a piston: it grows during the step, and what it pushes gets that speed.
CLT_COLD static void prepare_growth(const clt_solver *solver, joint_batch *batch, int lane, const clt_joint *joint) {
    float missing = joint->length - vec_length(vec(batch->separation_x[lane], batch->separation_y[lane]));
    float growth = clampf(joint->grown_by, minf(missing, 0), maxf(missing, 0));
    if (!joint->has_moving_anchor) growth *= SUDDEN_GROWTH;
    batch->target[lane] -= growth;
    batch->speed[lane] = growth / solver->world->dt;
}

CLT_COLD static void prepare_row(const clt_solver *solver, joint_batch *batch, int lane, const clt_joint *joint,
                                 clt_joint_row row) {
    const clt_world *world = solver->world;
    bool is_limit = row.role == ROLE_LOWER || row.role == ROLE_UPPER;
    float sign = row.role == ROLE_UPPER ? -1 : 1;
    float target = row.role == ROLE_LOWER ? joint->lower : row.role == ROLE_UPPER ? joint->upper : 0;
    clt_vec axis = vec(1, 0);
    float value = 0;
    if (row.measure == MEASURE_ANGLE) {
        value = joint_angle(world, joint);
        batch->target[lane] = sign * (target - value);
    } else if (row.measure != MEASURE_DISTANCE) {
        axis = joint->bodies[0] < 0 ? joint->axis : vec_turn(joint->axis, world->properties.at[joint->bodies[0]].turn);
        if (row.measure == MEASURE_ACROSS) axis = vec_perp(axis);
        value = vec_dot(axis, vec(batch->separation_x[lane], batch->separation_y[lane]));
        batch->target[lane] = sign * target;
    } else if (joint->is_growing && !is_limit) {
        prepare_growth(solver, batch, lane, joint);
    }
    batch->axis_x[lane] = sign * axis.x;
    batch->axis_y[lane] = sign * axis.y;
    batch->is_limit[lane] = -is_limit;
    batch->is_spring[lane] = -(row.role == ROLE_SPRING);
    batch->low[lane] = is_limit ? 0 : -CLT_HUGE;
    batch->high[lane] = CLT_HUGE;
    clt_softness soft = rigid_softness(solver);
    if (row.role == ROLE_SPRING) {
        float frequency = clampf(joint->hertz * RADIANS_A_TICK_PER_HERTZ, 1e-6f, JOINT_FREQUENCY * solver->stiffening);
        soft = softness_of(frequency, joint->damping_ratio, solver->h);
    } else if (row.role == ROLE_MOTOR) {
        soft = (clt_softness){0, 1, 0};
        prepare_motor(solver, batch, lane, joint, value, row.measure);
    }
    batch->bias_rate[lane] = soft.bias_rate;
    batch->mass_scale[lane] = soft.mass_scale;
    batch->impulse_scale[lane] = soft.impulse_scale;
}

CLT_STAGE static void prepare_arms(const clt_solver *solver, joint_batch *batch, int lane, int32_t source, int group) {
    const clt_joint *joint = joint_of(solver->world->joints.at, source);
    clt_joint_end a = joint_end(solver->world, joint, 0);
    clt_joint_end b = joint_end(solver->world, joint, 1);
    const clt_joint_type *type = clt_joint_type_of(joint->kind);
    if (type->move_anchors) type->move_anchors(solver->world, joint, &a, &b);
    clt_vec separation = joint_separation(&a, &b);
    batch->separation_x[lane] = separation.x;
    batch->separation_y[lane] = separation.y;
    batch->inertia_a[lane] = a.inverse_inertia * joint->turning;
    batch->inertia_b[lane] = b.inverse_inertia * joint->turning;
    batch->yield[lane] = type->yields ? yield_point(f4_all(joint->length))[0] : CLT_HUGE;
    batch->arm_ax[lane] = a.arm.x;
    batch->arm_ay[lane] = a.arm.y;
    batch->arm_bx[lane] = b.arm.x;
    batch->arm_by[lane] = b.arm.y;
    if (group == GROUP_PIN) {
        batch->pin.impulse_y[lane] = joint->force_y * solver->h;
    } else {
        prepare_row(solver, batch, lane, joint, joint->rows[row_of(source)]);
    }
}

CLT_INLINE d2 centre_of(const clt_body_motion *motions, const clt_joint *joint, int side) {
    return *(const d2 *)(joint->bodies[side] < 0 ? joint->anchors[side] : &motions[joint->bodies[side]].x);
}

// Fills the fields that every kind of row has.
CLT_INLINE void prepare_batch(const clt_solver *solver, joint_batch *batch, const clt_lanes *lanes) {
    clt_joint *joints = solver->world->joints.at;
    const clt_body_motion *motions = solver->world->motions.at;
    batch->a = lanes->a;
    batch->b = lanes->b;
    f4 records[4];
    for (int lane = 0; lane < 4; lane++) {
        int32_t source = lanes->sources[lane];
        records[lane] = F4_ZERO;
        if (!source) continue;
        clt_joint *joint = joint_of(joints, source);
        joint->load = vec(0, 0);
        records[lane] = f4_narrow(centre_of(motions, joint, 1) - centre_of(motions, joint, 0), (d2){0, 0});
        records[lane][2] = joint->length;
        records[lane][3] = joint->forces[row_of(source)];
    }
    f4x4 fields = f4_transpose(records[0], records[1], records[2], records[3]);
    batch->separation_x = fields.x;
    batch->separation_y = fields.y;
    batch->target = fields.z;
    batch->impulse = fields.w * solver->h;
    batch->mass_a = gather(solver->masses, batch->a).x;
    batch->mass_b = gather(solver->masses, batch->b).x;
    batch->mass = f4_inverse_or_zero(batch->mass_a + batch->mass_b);
    batch->total = batch->given_x = batch->given_y = F4_ZERO;
}

CLT_STAGE void clt_prepare_joints(const clt_solver *solver, const clt_run *run) {
    int group = run->group;
    if (group != GROUP_CENTRE_ROD) __builtin_memset(run->batches, 0, (size_t)run->count * sizeof(joint_batch));
    for (int32_t i = 0; i < run->count; i++) {
        joint_batch *batch = batch_at(run, group, i);
        const clt_lanes *lanes = &run->lanes[i];
        prepare_batch(solver, batch, lanes);
        for (int lane = 0; group != GROUP_CENTRE_ROD && lane < 4 && lanes->sources[lane]; lane++)
            prepare_arms(solver, batch, lane, lanes->sources[lane], group);
    }
    solve_run(solver, run, PASS_WARM);
}

// The share of a body's turning that a row cannot slow, and which therefore drives it.
CLT_INLINE f4 unanswered(f4 row_inertia, f4 body_inertia) {
    return f4_pick(body_inertia > 0, 1 - row_inertia / body_inertia, f4_all(1));
}

CLT_STAGE void clt_add_joint_work(const clt_solver *solver, const clt_run *run) {
    int group = run->group;
    const clt_world *world = solver->world;
    if (group == GROUP_CENTRE_ROD && !world->has_moving_walls && world->moving_anchors.count == 0) return;
    for (int32_t i = 0; i < run->count; i++) {
        const joint_batch *batch = batch_at(run, group, i);
        f4x4 a = gather(solver->displacements, batch->a);
        f4x4 b = gather(solver->displacements, batch->b);
        wrench total = wrench_of(batch, group, batch->total, group == GROUP_PIN ? batch->pin.total_y : F4_ZERO);
        f4x4 wall_a = gather_linear(solver->velocities, batch->a);
        f4x4 wall_b = gather_linear(solver->velocities, batch->b);
        f4 work = f4_abs(f4_keep(batch->mass_a == 0, total.x * wall_a.x + total.y * wall_a.y) +
                         f4_keep(batch->mass_b == 0, total.x * wall_b.x + total.y * wall_b.y)) *
                  world->dt;
        if (group != GROUP_CENTRE_ROD) {
            work += f4_abs(total.turn_a * a.z) * unanswered(batch->inertia_a, gather(solver->masses, batch->a).y) +
                    f4_abs(total.turn_b * b.z) * unanswered(batch->inertia_b, gather(solver->masses, batch->b).y);
        }
        if (group != GROUP_CENTRE_ROD && group != GROUP_PIN) {
            // A stretchy rod gives nothing back.
            f4 sprung = total.x * (b.x - a.x) + total.y * (b.y - a.y) + total.turn_b * b.z - total.turn_a * a.z;
            work += f4_abs(batch->total * batch->speed) * world->dt +
                    f4_keep(batch->is_spring & (batch->yield == CLT_HUGE), f4_abs(sprung));
        }
        add_work(solver, batch->a, batch->b, batch->mass_a > 0, work * (WORK_MARGIN / world->dt));
    }
}

CLT_INLINE float lane_of(const f4 *field, int32_t i) { return ((const float *)field)[i & 3]; }

CLT_STAGE void clt_store_joint_forces(const clt_solver *solver, const clt_run *run) {
    clt_joint *joints = solver->world->joints.at;
    const clt_run own = *run;
    float per_step = 1 / solver->world->dt;
    float per_h = solver->per_h;
    for (int32_t i = 0; i < 4 * own.count; i++) {
        int32_t source = own.lanes[i >> 2].sources[i & 3];
        if (!source) continue;
        clt_joint *joint = joint_of(joints, source);
        int row = row_of(source);
        const joint_batch *batch = batch_at(&own, own.group, i >> 2);
        joint->forces[row] = lane_of(&batch->impulse, i) * per_h;
        float mean = lane_of(&batch->total, i) * per_step;
        if (own.group == GROUP_PIN) {
            joint->force_y = lane_of(&batch->pin.impulse_y, i) * per_h;
            joint->load = vec(mean, lane_of(&batch->pin.total_y, i) * per_step);
        } else if (own.group == GROUP_CENTRE_ROD) {
            joint->load.x += mean;
        } else if (own.group != GROUP_ANGLE) {
            clt_joint_row what = joint->rows[row];
            *(what.measure == MEASURE_ACROSS ? &joint->load.y : &joint->load.x) +=
                what.role == ROLE_UPPER ? -mean : mean;
        }
    }
}
