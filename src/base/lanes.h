// Four floats at a time. The compiler's vector types become wasm SIMD, SSE or NEON, with the same bits on each.
#pragma once
#include "base/vec.h"

#include <stddef.h>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

typedef float f4 __attribute__((vector_size(16), aligned(4), may_alias));
/// A comparison's result: each lane is all ones or all zeros.
typedef int32_t i4 __attribute__((vector_size(16), aligned(4), may_alias));

#ifdef __wasm_simd128__
// The compiler would blank the lanes that go unused, and browsers have quick code only for the whole patterns.
#define F4_SHUFFLE(a, b, i, j, k, l) ((f4)wasm_i32x4_shuffle((v128_t)(a), (v128_t)(b), i, j, k, l))
#elif defined(__clang__)
#define F4_SHUFFLE(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, k, l)
#else
#define F4_SHUFFLE(a, b, i, j, k, l) __builtin_shuffle((f4)(a), (f4)(b), (i4){i, j, k, l})
#endif

#define F4_ZERO ((f4){0, 0, 0, 0})

CLT_INLINE f4 f4_all(float a) { return (f4){a, a, a, a}; }
CLT_INLINE f4 f4_load(const float *from) { return *(const f4 *)from; }
CLT_INLINE void f4_store(float *to, f4 a) { *(f4 *)to = a; }
CLT_INLINE clt_vec f4_xy(f4 a) { return vec(a[0], a[1]); }
CLT_INLINE f4 f4_pick(i4 mask, f4 yes, f4 no) { return (f4)((mask & (i4)yes) | (~mask & (i4)no)); }
CLT_INLINE f4 f4_keep(i4 mask, f4 a) { return (f4)(mask & (i4)a); }

#ifdef __wasm_simd128__
// pmin and pmax are one x86 instruction each; min and max, which propagate NaN, are many.
CLT_INLINE f4 f4_min(f4 a, f4 b) { return (f4)wasm_f32x4_pmin((v128_t)a, (v128_t)b); }
CLT_INLINE f4 f4_max(f4 a, f4 b) { return (f4)wasm_f32x4_pmax((v128_t)a, (v128_t)b); }
CLT_INLINE f4 f4_abs(f4 a) { return (f4)wasm_f32x4_abs((v128_t)a); }
CLT_INLINE f4 f4_root(f4 a) { return (f4)wasm_f32x4_sqrt((v128_t)a); }
/// One bit a lane, lane 0 lowest.
CLT_INLINE uint32_t i4_bits(i4 mask) { return wasm_i32x4_bitmask((v128_t)mask); }
#else
CLT_INLINE f4 f4_min(f4 a, f4 b) { return f4_pick(b < a, b, a); }
CLT_INLINE f4 f4_max(f4 a, f4 b) { return f4_pick(a < b, b, a); }
CLT_INLINE f4 f4_abs(f4 a) { return (f4)((i4)a & 0x7fffffff); }
CLT_INLINE f4 f4_root(f4 a) { return (f4){rootf(a[0]), rootf(a[1]), rootf(a[2]), rootf(a[3])}; }
CLT_INLINE uint32_t i4_bits(i4 mask) { return (mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8); }
#endif

CLT_INLINE f4 f4_clamp(f4 a, f4 low, f4 high) { return f4_min(f4_max(a, low), high); }
CLT_INLINE f4 f4_inverse_or_zero(f4 a) { return f4_keep(a > 0, 1 / a); }

/// Drops what is next to nothing. Left to decay, it would become subnormal, which processors are very slow at.
CLT_INLINE f4 f4_flush(f4 a) { return f4_keep(f4_abs(a) > 1e-15f, a); }

/// Two doubles.
typedef double d2 __attribute__((vector_size(16), aligned(8), may_alias));

#ifdef __wasm_simd128__
/// Hides a vector from the optimiser. Clang 14 converts lane by lane when it sees that some go unused.
CLT_INLINE v128_t opaque(v128_t a) {
#if __clang_major__ < 15 // Later ones may crash on it.
    __asm__("" : "+r"(a));
#endif
    return a;
}

/// Narrows to (a[0], a[1], 0, 0).
CLT_INLINE f4 f4_narrow_two(d2 a) { return (f4)opaque(wasm_f32x4_demote_f64x2_zero(opaque((v128_t)a))); }
/// Widens the first two lanes.
CLT_INLINE d2 d2_widen(f4 a) { return (d2)opaque(wasm_f64x2_promote_low_f32x4(opaque((v128_t)a))); }
#else
CLT_INLINE f4 f4_narrow_two(d2 a) { return (f4){(float)a[0], (float)a[1], 0, 0}; }
CLT_INLINE d2 d2_widen(f4 a) { return (d2){a[0], a[1]}; }
#endif

/// Narrows to (a[0], a[1], b[0], b[1]).
CLT_INLINE f4 f4_narrow(d2 a, d2 b) { return F4_SHUFFLE(f4_narrow_two(a), f4_narrow_two(b), 0, 1, 4, 5); }

/// The least lane, in every lane.
CLT_INLINE f4 f4_least(f4 a) {
    a = f4_min(a, F4_SHUFFLE(a, a, 2, 3, 0, 1));
    return f4_min(a, F4_SHUFFLE(a, a, 1, 0, 3, 2));
}

/// The greatest lane, in every lane.
CLT_INLINE f4 f4_greatest(f4 a) {
    a = f4_max(a, F4_SHUFFLE(a, a, 2, 3, 0, 1));
    return f4_max(a, F4_SHUFFLE(a, a, 1, 0, 3, 2));
}

/// Four records of four floats, field by field.
typedef struct f4x4 {
    f4 x, y, z, w;
} f4x4;

CLT_INLINE f4x4 f4_transpose(f4 a, f4 b, f4 c, f4 d) {
    f4 low_ac = F4_SHUFFLE(a, c, 0, 4, 1, 5);
    f4 low_bd = F4_SHUFFLE(b, d, 0, 4, 1, 5);
    f4 high_ac = F4_SHUFFLE(a, c, 2, 6, 3, 7);
    f4 high_bd = F4_SHUFFLE(b, d, 2, 6, 3, 7);
    return (f4x4){F4_SHUFFLE(low_ac, low_bd, 0, 4, 1, 5), F4_SHUFFLE(low_ac, low_bd, 2, 6, 3, 7),
                  F4_SHUFFLE(high_ac, high_bd, 0, 4, 1, 5), F4_SHUFFLE(high_ac, high_bd, 2, 6, 3, 7)};
}

/// Four floats at the same offset in each of four records.
CLT_INLINE f4x4 f4_fields(const void *const *records, size_t offset) {
    return f4_transpose(
        *(const f4 *)((const char *)records[0] + offset), *(const f4 *)((const char *)records[1] + offset),
        *(const f4 *)((const char *)records[2] + offset), *(const f4 *)((const char *)records[3] + offset));
}

/// A lane that is not known in advance is quicker to reach in memory.
CLT_INLINE float f4_lane(const f4 *lanes, int lane) { return ((const float *)lanes)[lane & 3]; }

/// Four points or directions.
typedef struct vecs {
    f4 x, y;
} vecs;

CLT_INLINE vecs vecs_all(clt_vec a) { return (vecs){f4_all(a.x), f4_all(a.y)}; }
CLT_INLINE vecs vecs_add(vecs a, vecs b) { return (vecs){a.x + b.x, a.y + b.y}; }
CLT_INLINE vecs vecs_sub(vecs a, vecs b) { return (vecs){a.x - b.x, a.y - b.y}; }
CLT_INLINE vecs vecs_scale(vecs a, f4 s) { return (vecs){a.x * s, a.y * s}; }
CLT_INLINE vecs vecs_step(vecs a, vecs b, f4 s) { return (vecs){a.x + b.x * s, a.y + b.y * s}; }
CLT_INLINE f4 vecs_dot(vecs a, vecs b) { return a.x * b.x + a.y * b.y; }
CLT_INLINE f4 vecs_cross(vecs a, vecs b) { return a.x * b.y - a.y * b.x; }
CLT_INLINE vecs vecs_turn(vecs a, vecs turn) {
    return (vecs){a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x};
}
CLT_INLINE vecs vecs_keep(i4 mask, vecs a) { return (vecs){f4_keep(mask, a.x), f4_keep(mask, a.y)}; }
CLT_INLINE vecs vecs_pick(i4 mask, vecs yes, vecs no) {
    return (vecs){f4_pick(mask, yes.x, no.x), f4_pick(mask, yes.y, no.y)};
}
CLT_INLINE clt_vec vecs_lane(const vecs *a, int lane) { return vec(f4_lane(&a->x, lane), f4_lane(&a->y, lane)); }

/// Cosine and sine of four angles, within 1e-6 for a few radians and always of unit length.
CLT_INLINE void f4_turn(f4 angle, f4 *cos, f4 *sin) {
    const float rounder = 12582912; // Adding 1.5 * 2^23 drops the fraction.
    f4 turns = (angle * 0.15915494f + rounder) - rounder;
    f4 x = (angle - turns * 6.2831853f) * 0.5f;
    f4 xx = x * x;
    f4 s = x + x * xx * (-1.0f / 6 + xx * (1.0f / 120 + xx * (-1.0f / 5040 + xx * (1.0f / 362880))));
    f4 c = 1 + xx * (-0.5f + xx * (1.0f / 24 + xx * (-1.0f / 720 + xx * (1.0f / 40320))));
    f4 scale = 2 - (c * c + s * s); // The inverse of a number this near 1.
    *cos = (c * c - s * s) * scale;
    *sin = 2 * s * c * scale;
}
