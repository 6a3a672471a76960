// Clatter's whole public surface, which is also the list of wasm exports.
//
// Units: lengths are px, with y pointing down; angles are radians, clockwise on screen; time is ticks of 1/60 s.
// The records and enums are declared in records.def. Records hold only doubles, so that a host fills and reads them as
// one Float64Array.
// A function that can fail returns a negative clt_status and leaves the world as it was. Nothing traps.
#pragma once
#include <stdint.h>

#include "base/api.h"
#include "raster/raster.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CLT_UNLIMITED __builtin_inf()

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): these macros declare names.
// The enums, the fixed input records and the output records.
#define CLT_ENUM(name) typedef enum name {
#define CLT_VALUE(name, number) name = number,
#define CLT_ENUM_END(name) } name;
#define CLT_INPUT(fixed, options) typedef struct fixed {
#define CLT_FIELD(name, least, greatest, usual) double name;
#define CLT_OPTION(name, least, greatest, usual)
#define CLT_INPUT_END(fixed, options) } fixed;
#define CLT_OUTPUT(name) typedef struct name {
#define CLT_RESULT(declarator) double declarator;
#define CLT_OUTPUT_END(name) } name;
#include "records.def"

// The options records. `size` is the record's length in bytes, itself included, and the fields that it leaves out take
// their defaults. So a host that was written before a field was added keeps working.
#define CLT_INPUT(fixed, options) typedef struct options { double size;
#define CLT_FIELD(name, least, greatest, usual) double name;
#define CLT_OPTION CLT_FIELD
#define CLT_INPUT_END(fixed, options) } options;
#include "records.def"

// clt_world_options_default(), clt_body_options_default() and clt_joint_options_default(). They are inline so that
// they fill the record that the caller was compiled with.
#define CLT_INPUT(fixed, options) static inline options options##_default(void) { options record = {sizeof(options),
#define CLT_FIELD(name, least, greatest, usual) usual,
#define CLT_OPTION CLT_FIELD
#define CLT_INPUT_END(fixed, options) }; return record; }
#include "records.def"
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

/// The package's version, as major * 1000000 + minor * 1000 + patch.
#define CLT_VERSION 1000

/// Bodies in a world; also joints.
#define CLT_MAX_BODIES 1000000
/// Parts in a body; also points in a part.
#define CLT_MAX_POINTS 10000
/// Positions and sizes, px. A body that drifts this far stops there.
#define CLT_MAX_COORDINATE 1e9
/// px or radians a tick. Anything faster is slowed to this.
#define CLT_MAX_SPEED 1e6
/// Ticks in one step.
#define CLT_MAX_STEP 8

/// Memory for a host's records, aligned for doubles. Null when memory runs out.
CLT_API void *clt_alloc(uint32_t bytes);
/// Releases a block from clt_alloc. Null is ignored.
CLT_API void clt_free(void *block);

// ---- Worlds

typedef struct clt_world clt_world;

/// Names a body or a joint: always positive, and stale once that is removed. The low 20 bits are its slot.
typedef int32_t clt_handle;
#define CLT_SLOT_MASK 0xfffff

/// An empty world with the default settings, or null when memory runs out.
CLT_API clt_world *clt_world_create(void);
/// Releases a world and all that is in it. Null is ignored.
CLT_API void clt_world_destroy(clt_world *world);
/// A change of gravity, or turning sleep off, wakes the bodies that fell asleep by themselves.
CLT_API clt_status clt_world_configure_with(clt_world *world, const clt_world_options *options);
/// The same from the fixed record. Each function whose name ends in `_with` has such a twin.
CLT_API clt_status clt_world_configure(clt_world *world, const clt_settings *settings);

/// Advances the world by 0 to CLT_MAX_STEP ticks: clt_world_collide, then clt_world_solve.
CLT_API clt_status clt_world_step(clt_world *world, double ticks);
/// The first half of a step: finds what touches during it. Until clt_world_solve, a host may read CLT_STARTED, edit
/// those pairs, and change or remove bodies and joints. Returns the number of pairs that started.
CLT_API int32_t clt_world_collide(clt_world *world, double ticks);
/// The second half: applies impulses and moves the bodies. If memory runs out, the step ends with nothing moved.
CLT_API clt_status clt_world_solve(clt_world *world);
/// 1 between the two halves, and otherwise 0.
CLT_API int32_t clt_world_is_paused(clt_world *world);

// ---- Bodies

/// A clt_body_motion, and then a clt_body_extra.
typedef struct clt_body_state {
    double x, y, angle, vx, vy, spin;
    double ax, ay, angular_acceleration, motion, rest, asleep;
} clt_body_state;

/// Makes room for this many more bodies, which saves memory and copying when many are about to be created.
CLT_API clt_status clt_world_reserve(clt_world *world, int32_t bodies);
/// A body at rest, with no parts yet. Returns its handle.
CLT_API clt_handle clt_body_create_with(clt_world *world, const clt_body_options *options, double x, double y,
                                        double angle);
CLT_API clt_handle clt_body_create(clt_world *world, const clt_body_def *def, double x, double y, double angle);
/// Its pairs end in the next step, and its joints let go.
CLT_API clt_status clt_body_remove(clt_world *world, clt_handle body);
/// Replaces the body's properties, and wakes it and whatever it touches.
CLT_API clt_status clt_body_configure_with(clt_world *world, clt_handle body, const clt_body_options *options);
CLT_API clt_status clt_body_configure(clt_world *world, clt_handle body, const clt_body_def *def);
/// Replaces the body's parts. `parts` is `length` doubles, which for each part are a clt_part_header and then x and y
/// of each point, relative to the centre of mass at angle 0. A part is the convex hull of its points grown by the
/// radius, so one point makes a circle and two a capsule or segment.
/// Parts keep their pairs by position in the list.
CLT_API clt_status clt_body_set_parts(clt_world *world, clt_handle body, const double *parts, int32_t length);
/// Moves the body at once, through anything in the way.
CLT_API clt_status clt_body_place(clt_world *world, clt_handle body, double x, double y, double angle);
/// Moves a static or kinematic body there during the next step, so that it hits and carries what it meets. That takes
/// the place of a kinematic body's own motion, unless its position, or its angle, is given as it is.
CLT_API clt_status clt_body_glide(clt_world *world, clt_handle body, double x, double y, double angle);
/// px/tick and radians/tick. Set while a step is paused, it replaces that step's forces too.
CLT_API clt_status clt_body_set_velocity(clt_world *world, clt_handle body, double vx, double vy, double spin);
/// Adds a force (mass px/tick^2) at the centre and a torque (mass px^2/tick^2) for the next step, and wakes the body.
CLT_API clt_status clt_body_apply_force(clt_world *world, clt_handle body, double fx, double fy, double torque);
/// Changes a dynamic body's velocity at once, by an impulse (mass px/tick) at a point in the world, and wakes it.
CLT_API clt_status clt_body_apply_impulse(clt_world *world, clt_handle body, double x, double y, double impulse_x,
                                          double impulse_y);
/// Writes x and y of the velocity, in px/tick, of a point in the world that moves with the body.
CLT_API clt_status clt_body_velocity_at(clt_world *world, clt_handle body, double x, double y, double *velocity);
/// Strikes each dynamic body whose category shares a bit with `mask` at its nearest point to (x, y), away from there.
/// The impulse falls evenly to nothing at `radius`. Returns how many bodies it struck.
CLT_API int32_t clt_world_explode(clt_world *world, double x, double y, double radius, double impulse, int32_t mask);
/// 0 wakes the body's island. 1 stops the body until it is woken, given a velocity, or hit while sleep is on.
CLT_API clt_status clt_body_set_asleep(clt_world *world, clt_handle body, int32_t asleep);
/// Copies the body's state out.
CLT_API clt_status clt_body_read(clt_world *world, clt_handle body, clt_body_state *state);
/// Every body's motion, indexed by slot. Valid until room is made for a body or a snapshot restored.
CLT_API const clt_body_motion *clt_world_motions(clt_world *world);
/// The same for the rest of their states. A step looks for written accelerations only if this was called since the
/// last.
CLT_API clt_body_extra *clt_world_extras(clt_world *world);
/// One step of free motion for a state that is in no world. Its accelerations are left as they are.
CLT_API clt_status clt_state_advance(clt_body_state *state, double drag, double ticks);

// ---- Joints

#define CLT_LEAST_PULLEY_RATIO 1e-6

/// Returns the joint's handle.
CLT_API clt_handle clt_joint_create_with(clt_world *world, const clt_joint_options *options);
CLT_API clt_handle clt_joint_create(clt_world *world, const clt_joint_def *def);
/// Replaces the joint's properties, restores it if it broke, and wakes its bodies.
CLT_API clt_status clt_joint_configure_with(clt_world *world, clt_handle joint, const clt_joint_options *options);
CLT_API clt_status clt_joint_configure(clt_world *world, clt_handle joint, const clt_joint_def *def);
/// Removes the joint and wakes its bodies.
CLT_API clt_status clt_joint_remove(clt_world *world, clt_handle joint);
/// The size of the force that the joint carried in the last step, in mass px/tick^2, or a negative status.
CLT_API double clt_joint_force(clt_world *world, clt_handle joint);
/// Copies out what the joint carried in the last step, and how it stands now.
CLT_API clt_status clt_joint_read(clt_world *world, clt_handle joint, clt_joint_state *state);

// ---- Liquids. They are numbered from 0, and move in clt_world_collide. If memory runs out there, they may have made
// a part of the step.

/// In a world.
#define CLT_MAX_LIQUIDS 64
#define CLT_MAX_PARTICLES 1000000
/// px/tick.
#define CLT_MAX_PARTICLE_SPEED 60

/// A particle with this compression is dropped if its first step finds it in a solid.
enum { CLT_JUST_FILLED = -1 };

/// Replaces a liquid's properties. The number after the last makes a new liquid, with no particles.
CLT_API clt_status clt_liquid_configure(clt_world *world, int32_t liquid, const clt_liquid_options *options);
/// The liquids after it move down by one.
CLT_API clt_status clt_liquid_remove(clt_world *world, int32_t liquid);
/// Drops particles from the end, or adds ones that are all 0.
CLT_API clt_status clt_liquid_resize(clt_world *world, int32_t liquid, int32_t count);
/// The number of its particles. A step drops those that are not finite or are falling for ever, and keeps the order.
CLT_API int32_t clt_liquid_count(clt_world *world, int32_t liquid);
/// Its particles, to read and to write, or null. Valid until the world is stepped or loaded, or a liquid is changed.
CLT_API clt_particle *clt_liquid_particles(clt_world *world, int32_t liquid);
/// Finds the points of a square lattice that are inside an outline, by the nonzero rule, in rows from the bottom up.
/// Writes up to `capacity` of them to `out` as x, y. Returns how many there are, or a negative clt_status:
/// CLT_OVER_LIMIT for more than CLT_MAX_PARTICLES, or for an outline that is far too tall for its number of points.
CLT_API int32_t clt_outline_fill(const double *xy, int32_t count, double spacing, double *out, int32_t capacity);
/// Takes out of such points the ones that are in solid parts, and returns how many are left. The parts are listed as
/// for clt_body_set_parts, but in world coordinates, and each is convex and clockwise on screen.
CLT_API int32_t clt_fill_leave_out(double *xy, int32_t count, const double *parts, int32_t length);

// ---- A host's own rule of what collides. Before each step: foresee, rewrite each `collides`, and overrule.

/// Finds the pairs of bodies that may meet in a step of `ticks`, with what their filters say. It allows for forces,
/// joints and blows, and changes nothing. Writes up to `capacity` pairs, and returns how many there are.
CLT_API int32_t clt_world_foresee(clt_world *world, double ticks, clt_verdict *verdicts, int32_t capacity);
/// Until the next call, these pairs collide or not as given, and all others as their filters say. A joint still keeps
/// its bodies apart. Empty slots are skipped. Call it again after a filter has changed or a body was created.
CLT_API clt_status clt_world_overrule(clt_world *world, const clt_verdict *verdicts, int32_t count);

// ---- What a step did

/// Gathers a list, and returns its length.
CLT_API int32_t clt_world_gather(clt_world *world, clt_list list);
/// The items of a list, valid until the next call that gathers or changes anything.
CLT_API const void *clt_world_list(clt_world *world, clt_list list);
/// Makes the paused step add up the forces at its pairs' points, which takes a little longer. Otherwise a pair that
/// started reports the blow of two bodies that touch nothing else, and an older one its force at the end of the step.
CLT_API clt_status clt_world_measure_forces(clt_world *world);
/// How fast a touching pair came together, in px/tick, or a negative status.
CLT_API double clt_pair_approach_speed(clt_world *world, int32_t serial, int32_t hint);
/// Edits a touching pair. `is_sensor`, 1 or 0, holds until it ends; the rest is for the paused step only.
CLT_API clt_status clt_pair_edit(clt_world *world, int32_t serial, int32_t hint, int32_t is_active, int32_t is_sensor,
                                 double friction, double restitution);

// ---- Rollback

/// A 32-bit digest of every body's pose, velocity and sleep, and every particle's position and velocity.
CLT_API uint32_t clt_world_hash(clt_world *world);
/// Copies the whole world into `bytes` if `size` is enough, and returns the size that it needs.
CLT_API int32_t clt_world_save(clt_world *world, void *bytes, int32_t size);
/// Makes the world, handles included, what clt_world_save saw. The bytes must come unchanged from the same build:
/// their header and size are checked, and their contents trusted.
CLT_API clt_status clt_world_load(clt_world *world, const void *bytes, int32_t size);

/// A world is saved in pieces, so that a host can keep one copy of each that does not change.
enum {
    CLT_STEP_PIECE,       ///< Contacts, joints and all else that any step may change.
    CLT_LEVEL_PIECE,      ///< The index of the static bodies.
    CLT_FREE_PIECE,       ///< The places of the bodies and parts that were removed.
    CLT_FIRST_BODY_PIECE, ///< This plus a slot is that body with its parts.
};

/// What a saved piece starts with. Its size is in bytes, this included, and is a multiple of 4.
typedef struct clt_piece_header {
    int32_t piece, size;
} clt_piece_header;

/// Lists the bodies that are awake, and the pieces that changed since they were last listed or loaded, but never
/// CLT_STEP_PIECE. Returns how many. Unless there is room for every piece of the world, it only returns that number.
CLT_API int32_t clt_world_changes(clt_world *world, int32_t *pieces, int32_t capacity);
/// clt_world_save for the given pieces, one after the other.
CLT_API int32_t clt_world_save_pieces(clt_world *world, const int32_t *pieces, int32_t count, void *bytes,
                                      int32_t size);
/// clt_world_load from CLT_STEP_PIECE, followed by every piece that now differs from what it was when that was saved.
CLT_API clt_status clt_world_load_pieces(clt_world *world, const void *bytes, int32_t size);

// ---- A running world as bytes, for another process with the same version

/// The most that are written or read.
#define CLT_MAX_BYTES 250000000

/// What they start with. The host's note comes next.
typedef struct clt_bytes_header {
    int32_t magic, version, layout, size, checksum, note_size;
} clt_bytes_header;

/// Writes the world, and a note of the host's own, into `bytes` if `size` is enough. Returns the size that it needs.
CLT_API int32_t clt_world_export(clt_world *world, const void *note, int32_t note_size, void *bytes, int32_t size);
/// Makes the world, handles included, what clt_world_export saw, and returns its number of bodies. The bytes may come
/// from anyone: every index and number is checked, and a bad one gives CLT_OUT_OF_RANGE.
CLT_API int32_t clt_world_import(clt_world *world, const void *bytes, int32_t size);

// ---- Queries. They see every change so far, and never alter what a step does. With null options every body counts.

/// Finds the first surface on the way from one point to another, passing over a body that the ray starts inside.
/// Returns the number of hits, which is above 1 only for a tie.
CLT_API int32_t clt_world_raycast(clt_world *world, double x0, double y0, double x1, double y1,
                                  const clt_query_options *options);
/// The same, with a hit for every part on the way, in no order.
CLT_API int32_t clt_world_raycast_all(clt_world *world, double x0, double y0, double x1, double y1,
                                      const clt_query_options *options);
/// Finds what a body would meet first if it moved by (dx, dy) without turning. It slides over seams and passes one-way
/// bodies as it would in a step. Returns the number of hits, 0 or 1.
CLT_API int32_t clt_body_sweep(clt_world *world, clt_handle body, double dx, double dy,
                               const clt_query_options *options);
/// Looks at every part that a box of these half sizes may meet on its way, and returns how many. See clt_world_seen.
CLT_API int32_t clt_world_survey(clt_world *world, double x0, double y0, double x1, double y1, double half_width,
                                 double half_height);
/// The hits of the last query or move, valid until the next.
CLT_API const clt_hit *clt_world_hits(clt_world *world);
/// The body of each part that the last query or move looked at, whatever its filter, and then a 0.
CLT_API const clt_handle *clt_world_seen(clt_world *world);
/// Makes the next query or move pass over a body.
CLT_API clt_status clt_body_skip(clt_world *world, clt_handle body);

// A host that holds its edits back until the next step can show them to queries meanwhile. It puts the bodies as they
// now are in the world's draft, and hides the old ones. Queries name a body of the draft by its negated handle.

/// The draft, which is made if need be; null when memory runs out. It is never stepped. It lasts until it is dropped,
/// or the world is stepped or loaded, or a character moves.
CLT_API clt_world *clt_world_draft(clt_world *world);
/// 1 or 0.
CLT_API int32_t clt_world_has_draft(clt_world *world);
CLT_API void clt_world_drop_draft(clt_world *world);
/// Hides a body from queries for as long as the draft lasts.
CLT_API clt_status clt_body_hide(clt_world *world, clt_handle body);

// ---- Characters

/// Moves a kinematic body by as much of (dx, dy) as it can, sliding along what it meets, and stops its velocity. Steps
/// then carry it with what it stands on. Returns the number of hits: see clt_world_hits.
CLT_API int32_t clt_character_move(clt_world *world, clt_handle body, double dx, double dy,
                                   const clt_move_options *options, clt_move_result *result);
/// Looks at every part that this move would, and returns how many. See clt_world_seen.
CLT_API int32_t clt_character_survey(clt_world *world, clt_handle body, double dx, double dy,
                                     const clt_move_options *options);

// ---- An index of a host's own boxes, which needs no world.

typedef struct clt_index clt_index;

/// Indexes `count` boxes of four doubles: min x, min y, max x, max y. Null when memory runs out.
/// Release it with clt_free.
CLT_API clt_index *clt_index_create(const double *boxes, int32_t count);
/// Finds the boxes that a box of the given half sizes meets on its way from one point to another. Writes their
/// positions to `found`, which has room for all, and returns how many.
CLT_API int32_t clt_index_query(const clt_index *index, double x0, double y0, double x1, double y1, double half_width,
                                double half_height, int32_t *found);

// ---- Geometry that needs no world. An outline is `count` points stored as x0, y0, x1, y1...; one that is clockwise on
// screen has positive area.

/// Sine with the same bits on every platform. Within 1 ulp up to 2e8 radians, and finite for any finite angle.
CLT_API double clt_sin(double angle);

/// Cosine, with the guarantees of clt_sin.
CLT_API double clt_cos(double angle);
/// Writes the cosine and then the sine, for the price of one.
CLT_API void clt_cos_and_sin(double angle, double *both);

/// The direction of (x, y), from -pi to pi, within 2 ulp and with the same bits on every platform.
CLT_API double clt_atan2(double y, double x);

/// Writes a clt_outline_measures to `out`. Without area, the centre is the mean of the points and the inertia is 0.
/// Returns a clt_status.
CLT_API int32_t clt_outline_measure(const double *xy, int32_t count, double *out);

/// Adds up `count` parts, each with its inertia about its own centre. The inertia of the whole is about (x, y), and
/// what a part's distance adds to it counts `inertia_scale` times: 1 in physics, 4 in Matter.js. A part of infinite
/// mass weighs 1.
CLT_API clt_status clt_compound_measure(const clt_mass_data *parts, int32_t count, double x, double y,
                                        double inertia_scale, clt_mass_data *whole);

/// Writes the indices of the strictly convex hull, clockwise on screen from the lowest index, to `indices`, which has
/// room for `count`. Returns how many (1 or 2 when the points span no area), or a negative clt_status.
CLT_API int32_t clt_outline_hull(const double *xy, int32_t count, int32_t *indices);

/// Rounds an outline's corners as Matter.js does. Corner i takes radii[i] (px, 0 for sharp), or the last radius when
/// there are too few. A corner gets `quality` points, or a number that suits its radius if `quality` is negative, held
/// between `fewest` and `most` (1 to 10,000). Writes up to `capacity` points to `out`, and returns how many the whole
/// result has, or a negative clt_status.
CLT_API int32_t clt_outline_chamfer(const double *xy, int32_t count, const double *radii, int32_t radius_count,
                                    double quality, double fewest, double most, double *out, int32_t capacity);

/// The most points that clt_outline_decompose takes.
#define CLT_MAX_OUTLINE_POINTS 10000

/// Marks on a vertex from clt_outline_decompose.
enum {
    CLT_EDGE_IS_INTERNAL = 1, ///< The edge to the part's next vertex is a cut through the inside.
    CLT_ENDS_PART = 2,        ///< This is the last vertex of its part.
};

/// Cuts what an outline encloses into strictly convex parts, each clockwise on screen. The outline may have either
/// winding and may touch or cross itself: the inside is what a canvas would fill, by the nonzero rule. Points within
/// `min_gap` (px) of the one before, and corners that turn by less than `min_turn`, are dropped first.
/// Writes up to `capacity` of clt_marked_vertex to `out`. Returns how many the whole result has (0 if nothing is
/// enclosed), or a negative clt_status: CLT_OVER_LIMIT for too many points or crossings.
CLT_API int32_t clt_outline_decompose(const double *xy, int32_t count, double min_gap, double min_turn, double *out,
                                      int32_t capacity);

// Queries take each shape as a core and a radius, in world coordinates. The core is 1 point for a circle, 2 for a
// capsule or segment, or a convex outline that is clockwise on screen. The shape is all within `radius` px of it.

/// Writes a clt_query_result to `out`, and returns a clt_status.
CLT_API int32_t clt_query_distance(const double *core_a, int32_t count_a, double radius_a, const double *core_b,
                                   int32_t count_b, double radius_b, double *out);

/// The same for the nearest of two lists of parts, in the format of clt_body_set_parts. Each must be convex and
/// clockwise.
CLT_API int32_t clt_parts_distance(const double *parts_a, int32_t length_a, const double *parts_b, int32_t length_b,
                                   double *out);

/// Cuts such a list along a line, through each stretch of it that the segment from (x0, y0) to (x1, y1) reaches. Parts
/// are cut as their cores, and hang together if they are within their radii of each other. Writes up to `capacity`
/// vertices, and returns how many there are: 0 unless it falls into pieces.
CLT_API int32_t clt_parts_slice(const double *parts, int32_t length, double x0, double y0, double x1, double y1,
                                clt_slice_vertex *out, int32_t capacity);

/// What a sweep or ray cast returns, unless it is a negative clt_status.
enum {
    CLT_QUERY_MISS = 0,
    CLT_QUERY_HIT = 1,
    CLT_QUERY_INSIDE = 2, ///< They overlap at the start. `out` is as clt_query_distance leaves it.
};

/// Moves B by (dx, dy) px without turning, until it meets A. `out` has room for a clt_query_result, which a hit fills.
CLT_API int32_t clt_query_sweep(const double *core_a, int32_t count_a, double radius_a, const double *core_b,
                                int32_t count_b, double radius_b, double dx, double dy, double *out);

/// clt_query_sweep for a point that moves from (x0, y0) to (x1, y1).
CLT_API int32_t clt_query_raycast(const double *core_xy, int32_t count, double radius, double x0, double y0, double x1,
                                  double y1, double *out);

/// For two overlapping shapes and the normal from A to B, writes up to two corners of either that are inside the other
/// to `out`, B's first and the deepest first, each as a clt_query_corner. Returns how many, or a negative clt_status.
/// Only polygons have corners.
CLT_API int32_t clt_query_corners(const double *core_a, int32_t count_a, const double *core_b, int32_t count_b,
                                  double normal_x, double normal_y, double *out);

#ifdef __cplusplus
}
#endif
