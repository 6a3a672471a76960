#pragma once
#include <stdint.h>
#include "base/api.h"

typedef enum clt_status {
    CLT_OK = 0,
    CLT_STALE_HANDLE = -1,
    CLT_NOT_FINITE = -2,
    CLT_OUT_OF_RANGE = -3,
    CLT_BAD_SHAPE = -4,
    CLT_OVER_LIMIT = -5,
    CLT_OUT_OF_MEMORY = -6,
    CLT_WRONG_PHASE = -7,
} clt_status;

CLT_API void *clt_alloc(uint32_t bytes);
CLT_API void clt_free(void *block);

#include "clatter_geometry.h"
