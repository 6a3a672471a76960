// The loader of a running world's bytes, past their checksum, and then steps of whatever it accepts.
#include "../crafted.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    try_contents(data, size);
    return 0;
}

// Most changes to the bytes themselves only shift the rest, so most are made to the world that they hold.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    random_state = seed;
    uint32_t choice = random_bits() % 64;
    size_t made = choice == 0 ? sample_contents(data, room) : choice < 48 ? damage_contents(data, size, room) : 0;
    return made ? made : LLVMFuzzerMutate(data, size, room);
}
