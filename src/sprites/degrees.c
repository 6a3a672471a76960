#include "base/base.h"
#include "sprites/sprites.h"

/// Takes whole quarter turns off first, which is exact in degrees.
static clt_direction direction_of(double degrees) {
    double quarters = __builtin_floor(degrees / 90 + 0.5);
    clt_direction rest = clt_direction_of((degrees - 90 * quarters) * (CLT_PI / 180));
    double quarter = quarters - 4 * __builtin_floor(quarters / 4);
    if (quarter == 1) return (clt_direction){-rest.sin, rest.cos};
    if (quarter == 2) return (clt_direction){-rest.cos, -rest.sin};
    if (quarter == 3) return (clt_direction){rest.sin, -rest.cos};
    return rest;
}

// Adding zero turns -0 into 0.
double clt_sprite_cos(double degrees) { return direction_of(degrees).cos + 0.0; }

double clt_sprite_sin(double degrees) { return direction_of(degrees).sin + 0.0; }

double clt_sprite_heading(double x, double y) {
    if (y == 0) return x < 0 ? 180 : 0;
    if (x == 0) return y > 0 ? 90 : -90;
    double degrees = clt_atan2(y, x) / CLT_PI * 180;
    return degrees <= -180 ? 180 : degrees;
}
