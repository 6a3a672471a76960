// Trigonometry made of + - * / alone, since the platform's own differs in its last bits from one system to the next.
#pragma once
#include "clatter.h"

#define CLT_PI 3.141592653589793

typedef struct clt_direction {
    double cos, sin;
} clt_direction;

/// clt_cos and clt_sin of one angle, for the price of one.
clt_direction clt_direction_of(double angle);
