// The table of joint kinds, and what their files use to give a joint its rows.
#include "joints/joints.h"

// clang-format off
#define CLT_JOINT_KIND(name, number, type) extern const clt_joint_type type;
#include "records.def"

const clt_joint_type *const clt_joint_types[] = {
#define CLT_JOINT_KIND(name, number, type) [name] = &(type),
#include "records.def"
};
// clang-format on

const clt_joint_type *clt_joint_type_of(int kind) {
    return (size_t)kind < sizeof clt_joint_types / sizeof clt_joint_types[0] ? clt_joint_types[kind] : NULL;
}

CLT_COLD void clt_add_row(clt_joint *joint, clt_measure measure, clt_role role) {
    if ((role == ROLE_MOTOR && joint->motor_strength == 0) || (role == ROLE_SPRING && joint->hertz == 0)) return;
    CLT_ASSERT(joint->row_count < JOINT_ROWS);
    CLT_ASSERT(joint->row_count == 0 || joint->rows[joint->row_count - 1].role <= role);
    joint->rows[joint->row_count++] = (clt_joint_row){(uint8_t)measure, (uint8_t)role};
}

CLT_COLD void clt_add_limits(clt_joint *joint, clt_measure measure) {
    if (joint->lower > -CLT_HUGE) clt_add_row(joint, measure, ROLE_LOWER);
    if (joint->upper < CLT_HUGE) clt_add_row(joint, measure, ROLE_UPPER);
}

CLT_INLINE bool is_centred(const clt_joint *joint, int side) {
    return !joint->handles[side] || (joint->anchors[side][0] == 0 && joint->anchors[side][1] == 0);
}

int clt_joint_group(const clt_joint *joint, int row) {
    switch (joint->rows[row].measure) {
    case MEASURE_ANGLE:
    case MEASURE_GEARING: return GROUP_ANGLE;
    case MEASURE_SIDE_A:
    case MEASURE_SIDE_B:
    case MEASURE_SIDES: return GROUP_PULLEY;
    case MEASURE_POINT: return GROUP_PIN;
    case MEASURE_DISTANCE:
        return joint->rows[row].role != ROLE_UPPER && is_centred(joint, 0) && is_centred(joint, 1) ? GROUP_CENTRE_ROD
                                                                                                   : GROUP_ROD;
    default: return GROUP_AXIS;
    }
}

// Hands each row the force of the old row that had its role.
static void keep_forces(clt_joint *joint, const clt_joint *old) {
    for (int row = 0, from = 0; row < joint->row_count; row++) {
        while (from < old->row_count && old->rows[from].role < joint->rows[row].role) from++;
        if (from == old->row_count || old->rows[from].role != joint->rows[row].role) continue;
        joint->forces[row] = old->forces[from++];
        joint->force_y = old->force_y;
    }
}

CLT_COLD void clt_make_rows(const clt_world *world, clt_joint *joint, const clt_joint *old) {
    const clt_joint_type *type = clt_joint_type_of(joint->kind);
    joint->row_count = 0;
    type->add_rows(world, joint);
    if (joint->row_count > 0) joint->length = maxf(joint->length, 0);
    joint->first_group = (uint8_t)clt_joint_group(joint, 0);
    joint->is_line = joint->row_count > 0 && type->is_line;
    joint->is_rigid_rod = joint->is_line && joint->rows[0].role == ROLE_HOLD;
    __builtin_memset(joint->forces, 0, sizeof joint->forces);
    joint->force_y = 0;
    if (old) keep_forces(joint, old);
}
