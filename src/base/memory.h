// Allocation. Every block of the engine comes from here, so that tests can make it fail.
#pragma once
#include <stddef.h>

/// Bytes in a cache line. Every block starts on one.
#define CLT_LINE 64

static inline size_t whole_lines(size_t bytes) { return (bytes + CLT_LINE - 1) / CLT_LINE * CLT_LINE; }

/// Like malloc, except that a request above 1 GiB fails at once. Release blocks with clt_free.
void *clt_allocate(size_t bytes);
/// Moves a block to a larger one. On failure, gives null and leaves it as it was.
void *clt_enlarge(void *block, size_t old_bytes, size_t bytes);

#ifdef CLT_DEBUG
/// Allocations left before they all fail; negative for no limit.
extern long clt_allocation_budget;
#endif
