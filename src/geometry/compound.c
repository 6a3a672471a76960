// The mass, centre and inertia of a body that is made of parts.
#include "base/base.h"

CLT_COLD clt_status clt_compound_measure(const clt_mass_data *parts, int32_t count, double x, double y,
                                         double inertia_scale, clt_mass_data *whole) {
    if (!parts || !whole || count < 1) return CLT_OUT_OF_RANGE;
    clt_mass_data sum = {0};
    for (const clt_mass_data *part = parts; part < parts + count; part++) {
        double mass = part->mass < CLT_UNLIMITED ? part->mass : 1;
        double dx = part->x - x;
        double dy = part->y - y;
        sum.x += part->x * mass;
        sum.y += part->y * mass;
        sum.area += part->area;
        sum.mass += mass;
        sum.inertia += part->inertia + inertia_scale * mass * (dx * dx + dy * dy);
    }
    sum.x /= sum.mass;
    sum.y /= sum.mass;
    *whole = sum;
    return CLT_OK;
}
