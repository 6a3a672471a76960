// Marks a function as part of the public surface: a wasm export under its own name.
#pragma once

#ifdef __wasm__
#define CLT_API __attribute__((used, visibility("default")))
#else
#define CLT_API
#endif
