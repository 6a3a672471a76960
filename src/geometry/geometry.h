// Shapes and outlines, one at a time. Mass, hulls, chamfers and decomposition are exports: see clatter.h.
#pragma once
#include "geometry/point.h"
#include "geometry/shape.h"
