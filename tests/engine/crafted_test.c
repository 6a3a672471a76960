// Crafted bytes are refused, or make a world that runs without harm. `crafted_test N` tries N worlds.
#include "check.h"
#include "crafted.h"

int main(int count, char **arguments) {
    static uint8_t sample[MOST_CRAFTED], crafted[MOST_CRAFTED];
    long worlds = count > 1 ? strtol(arguments[1], NULL, 10) : 20;
    long accepted = 0;
    long refused = 0;
    for (long seed = 1; seed <= worlds; seed++) {
        random_state = (uint64_t)seed;
        size_t size = sample_contents(sample, sizeof sample);
        if (!CHECK(size > 0 && try_contents(sample, size))) continue;
        CHECK(!try_contents(sample, random_bits() % size));
        for (int i = 0; i < 100; i++) {
            memcpy(crafted, sample, size);
            size_t crafted_size = damage_contents(crafted, size, sizeof crafted);
            bool is_accepted = try_contents(crafted, crafted_size);
            ++*(is_accepted ? &accepted : &refused);
            // Damage that gets through is built upon.
            if (is_accepted) memcpy(sample, crafted, size = crafted_size);
        }
    }
    CHECK(accepted > worlds && refused > worlds);
    return check_report();
}
