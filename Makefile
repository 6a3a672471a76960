# `make` fills dist/. It expects its tools to be there: ./build.sh installs them first, and takes the same targets.

EMCC ?= emcc
BIN := node_modules/.bin
LAYOUTS := web/lib/wasm/layouts.js

ENGINE_SOURCES := $(wildcard src/*.c $(foreach part,base geometry collision world contacts joints queries character solver liquid matter transfer raster,src/$(part)/*.c))
SPRITE_SOURCES := $(wildcard src/sprites/*.c)
ADDON_SOURCES := $(SPRITE_SOURCES)  src/base/memory.c src/base/trig.c

# Fused multiply-adds would round differently from one processor to the next.
C_FLAGS := -std=c17 -Isrc -ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow
# Hot code is vectorized by hand. The rest only gets larger when the compiler, or the linker, widens it.
PLAIN_LOOPS := -unroll-runtime=false -unroll-allow-partial=false -vectorize-loops=false -vectorize-slp=false
WASM_FLAGS := $(PLAIN_LOOPS:%=-mllvm %) -fno-vectorize -fno-slp-vectorize -O2 -flto -msimd128 -mbulk-memory \
	-mnontrapping-fptoint -msign-ext
# Merged into their one caller, the large stages would share registers badly, and profiles could not tell them apart.
INLINING := --one-caller-inline-max-function-size=500
BINARYEN := -sBINARYEN_EXTRA_PASSES=$(INLINING),-Oz
# The browser optimises the code again, so a last pass for size costs no speed. Part of its gain is lost inside emcc.
SHRINK = $(shell $(EMCC:emcc=em-config) BINARYEN_ROOT)/bin/wasm-opt $(INLINING) -Oz --converge \
	--enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext
# Partial redundancy elimination adds code, which is worth it only in the hottest parts.
NO_PRE := -enable-pre=false
$(foreach part,character geometry joints matter transfer world,build/engine/$(part)/%.o): WASM_FLAGS += -mllvm $(NO_PRE)
WASM_LINK := $(WASM_FLAGS) -O3 $(PLAIN_LOOPS:%=-Wl,-mllvm,%) -Wl,-mllvm,$(NO_PRE) $(BINARYEN) \
	--no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sMALLOC=emmalloc -sABORTING_MALLOC=0 -sSUPPORT_ERRNO=0 \
	-sINITIAL_MEMORY=262144 -sMAXIMUM_MEMORY=2147483648 -sTOTAL_STACK=65536 -Wno-deprecated
# An empty array's end is null plus 0, to which clang's check of pointer arithmetic objects.
SANITIZE := -O1 -g -DCLT_DEBUG -fsanitize=address,undefined,float-cast-overflow -fno-sanitize=pointer-overflow \
	-fno-sanitize-recover=all

CORES := $(shell getconf _NPROCESSORS_ONLN)
JOBS = $(if $(findstring -j,$(MAKEFLAGS)),,-j$(CORES))

# $(call locked,name,files) makes the files under a lock, so that two runs of make can share a checkout.
locked = mkdir -p build && $(if $(shell command -v flock),flock build/$(1).lock) $(MAKE) --no-print-directory -s $(JOBS) $(2)

.PHONY: all lib package library alias p5 phaser types site docs engine-wasm sprites-wasm bundle profile clean
.PHONY: test test-engine test-node test-browser test-package test-firefox bench fuzz lint format
.DELETE_ON_ERROR:
.SECONDARY:

all: package site
package: library alias p5 phaser types

# ---- Products

library: engine-wasm
	node tools/bundle.js library

alias: library
	node tools/bundle.js alias

p5: sprites-wasm
	node tools/bundle.js p5

phaser: library
	node tools/bundle.js phaser

# The p5 add-on's types extend p5's own, which differ between `import` and `require`, so each has a copy.
types:
	mkdir -p dist/types
	cp web/clatter*.d.mts web/clatter*.d.cts dist
	cp $(filter-out web/types/p5%,$(wildcard web/types/*)) dist/types
	cp web/types/p5.d.ts dist/clatter-p5.d.mts
	cp web/types/p5.d.ts dist/clatter-p5.d.cts
	cp web/clatter-p5-global.d.ts dist

docs:
	node tools/api-page.js

site: library p5 phaser
	+@$(call locked,site,dist/site)

.PHONY: dist/site
dist/site:
	node tools/site.js

# The library's JavaScript alone, around the wasm as last built.
bundle:
	node tools/bundle.js library

# The library with C function names kept, for profilers, in build/profile/.
profile:
	+@$(call locked,engine,build/profile/engine.wasm)
	node tools/bundle.js profile

# The engine for C and C++ programs, which include src/clatter.h.
lib:
	+@$(call locked,lib,build/libclatter.a)

build/lib/%.o: src/%.c Makefile
	@mkdir -p $(@D)
	$(CC) $(C_FLAGS) -O2 -fPIC -MMD -MP -c $< -o $@

build/libclatter.a: $(ENGINE_SOURCES:src/%.c=build/lib/%.o)
	rm -f $@ && $(AR) qcs $@ $^

clean:
	rm -rf build dist $(LAYOUTS)

# ---- The layouts of the C records, for JavaScript

library p5 bundle profile docs dist/clatter.d.mts eslint tsc api-page: $(LAYOUTS)

$(LAYOUTS): tools/layouts.js src/records.def src/clatter.h src/raster/raster.h src/sprites/sprites.h
	node tools/layouts.js

# ---- WebAssembly

engine-wasm:
	+@$(call locked,engine,dist/clatter.wasm)

sprites-wasm:
	+@$(call locked,sprites,build/sprites.wasm)

build/engine/%.o: src/%.c Makefile
	@mkdir -p $(@D)
	$(EMCC) $(C_FLAGS) $(WASM_FLAGS) -MMD -MP -c $< -o $@

build/sprites/%.o: src/%.c Makefile
	@mkdir -p $(@D)
	$(EMCC) $(C_FLAGS) $(WASM_FLAGS) -MMD -MP -c $< -o $@

build/engine.wasm build/profile/engine.wasm: $(ENGINE_SOURCES:src/%.c=build/engine/%.o)
	@mkdir -p $(@D)
	$(EMCC) $(WASM_LINK) $(if $(findstring profile,$@),--profiling-funcs) $^ -o $@
	$(SHRINK) $(if $(findstring profile,$@),-g) $@ -o $@

build/sprites.wasm: $(ADDON_SOURCES:src/%.c=build/sprites/%.o)
	$(EMCC) $(WASM_LINK) $^ -o $@

dist/clatter.wasm: build/engine.wasm
	mkdir -p dist && cp $< $@.tmp && mv $@.tmp $@

# ---- Tests

NODE_TEST := node --test --test-reporter=spec --test-concurrency=2

test: all test-engine
	$(NODE_TEST) $(wildcard tests/package/*.test.js tests/browser/*.test.js tests/node/*.test.js)

test-node: package
	$(NODE_TEST) tests/node/*.test.js

test-browser test-package: test-%: all
	$(NODE_TEST) tests/$*/*.test.js

test-firefox: library
	node tests/determinism/firefox.js

# What `npm run bench` measures.
bench: package

# The C tests: `make test-engine`, or `make test-engine ONLY=hull` for tests/engine/hull_test.c

ONLY ?= *
C_TESTS := $(patsubst tests/engine/%.c,build/native/tests/%,$(wildcard tests/engine/$(ONLY)_test.c))

test-engine:
	+@$(call locked,native,$(C_TESTS) build/native/engine.a)
	@failed=0; for test in $(C_TESTS); do printf '%s: ' $${test##*/}; $$test || failed=1; done; exit $$failed

build/native/%.o: src/%.c Makefile
	@mkdir -p $(@D)
	$(CC) $(C_FLAGS) $(SANITIZE) -MMD -MP -c $< -o $@

build/native/engine.a: $(patsubst src/%.c,build/native/%.o,$(ENGINE_SOURCES) $(SPRITE_SOURCES))
	rm -f $@ && $(AR) qcs $@ $^

build/native/tests/%: tests/engine/%.c build/native/engine.a
	@mkdir -p $(@D)
	$(CC) $(C_FLAGS) $(SANITIZE) -MMD -MP $< build/native/engine.a -lm -o $@

# ---- Fuzzing: `make fuzz FUZZ_SECONDS=600` gives each target in tests/engine/fuzz that long; ONLY picks one

FUZZ_SECONDS ?= 60
FUZZERS := $(patsubst tests/engine/fuzz/%.c,build/fuzz/%,$(wildcard tests/engine/fuzz/$(ONLY).c))

fuzz: $(FUZZERS)
	@test -n "$^" || { echo 'No fuzz target matches tests/engine/fuzz/$(ONLY).c' >&2; exit 1; }
	@for fuzzer in $^; do \
		mkdir -p $$fuzzer-corpus && \
		$$fuzzer -max_total_time=$(FUZZ_SECONDS) -timeout=10 -max_len=65536 -artifact_prefix=$$fuzzer- $$fuzzer-corpus || exit; \
	done

build/fuzz/%: tests/engine/fuzz/%.c $(ENGINE_SOURCES) $(SPRITE_SOURCES) $(wildcard src/*.h src/*.def src/*/*.h)
	@mkdir -p $(@D)
	clang $(C_FLAGS) $(SANITIZE) -fsanitize=fuzzer $(filter %.c,$^) -lm -o $@

# ---- Style

C_FILES := $(shell find src tests -name '*.[ch]')

LINTERS := eslint prettier tsc api-page clang-format clang-tidy
.PHONY: $(LINTERS)

# Goes on after a failure, so that one run shows everything.
lint:
	+@$(MAKE) --no-print-directory -k $(JOBS) $(LINTERS)

eslint:
	$(BIN)/eslint --max-warnings 0 .

prettier:
	$(BIN)/prettier --check --log-level warn .

tsc:
	$(BIN)/tsc

api-page:
	node tools/api-page.js --check

clang-format:
	@echo clang-format; clang-format --dry-run --Werror $(C_FILES)

# The analyser tries fewer paths through each function than it would, which keeps CI within its ten minutes.
clang-tidy:
	@echo clang-tidy; printf '%s\n' $(filter %.c,$(C_FILES)) | \
		xargs -P $(CORES) -I {} clang-tidy --quiet {} -- $(C_FLAGS) -DCLT_DEBUG -fno-caret-diagnostics \
		-Xclang -analyzer-config -Xclang max-nodes=30000

format:
	$(BIN)/prettier --write --log-level warn .
	clang-format -i $(C_FILES)

-include $(wildcard build/*/*.d build/*/*/*.d)
