// Sequences of calls on a world.
#include <stdio.h>

#include "../calls.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *fault = run_calls(data, size, NULL);
    if (!fault) return 0;
    fprintf(stderr, "broken: %s\n", fault);
    abort();
}
