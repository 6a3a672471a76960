// The table of a world's arrays, and what follows from the lasting ones.
#include "world/world.h"

#define ENTRY(name, life, key) {offsetof(clt_world, name), sizeof *((clt_world *)0)->name.at, life, key},

const clt_array_entry clt_world_arrays[] = {
#define CLT_LASTING(name, key) ENTRY(name, LASTING, key)
#define CLT_DERIVED(name, key) ENTRY(name, DERIVED, key)
#define CLT_PASSING(name) ENTRY(name, PASSING, WHOLE)
#include "world/arrays.def"
};

_Static_assert(sizeof clt_world_arrays == WORLD_ARRAYS * sizeof(clt_array_entry), "A new array goes in arrays.def");

CLT_COLD bool clt_reserve_array(clt_world *world, const clt_array_entry *entry, int32_t count) {
    clt_array *array = array_of(world, entry);
    return count <= array->capacity || clt_array_grow(array, count, entry->item_size);
}

CLT_STAGE clt_status clt_note_partners(clt_world *world, bool is_suspect) {
    for (int32_t i = 0; i < world->contacts.count; i++) {
        const clt_contact *contact = &world->contacts.at[i];
        if (is_suspect && (clt_are_partners(&world->partners, contact->shape_a, contact->shape_b) ||
                           clt_pair_set_is_clogged(&world->partners.spilled, contact->shape_a, contact->shape_b)))
            return CLT_OUT_OF_RANGE;
        if (!clt_add_partners(&world->partners, contact->shape_b, contact->shape_a)) return CLT_OUT_OF_MEMORY;
        world->shapes.at[contact->shape_a].pairs++;
        world->shapes.at[contact->shape_b].pairs++;
    }
    return CLT_OK;
}

CLT_COLD void clt_note_all_changed(clt_world *world) {
    world->unsaved_level = world->unsaved_free = true;
    for (int32_t slot = 0; slot < world->bodies.count; slot++) note_change(world, slot);
}
