# Every target does its own set-up. Keep to what GNU make 3.81 knows: macOS ships no newer one.
.PHONY: run test soak bench eval lint build install node-version tailscale-funnel-chatgpt tailscale-funnel-chatgpt-off

run: build
	@exec node dist/cli/main.js serve --demo

test: build
	npm test -- $(TEST_ARGS)

# make soak [SEED=1] [KILLS=200]. Simultaneous writes and kill -9, for a few minutes.
soak: build
	npx vitest run --config test/soak/vitest.config.ts

# make bench [VAULT=/path/to/a/vault | NOTES=65000] [ARGS=--help]. Only the report goes to standard output.
bench:
	@$(MAKE) build >&2
	@npx tsc -p bench >&2
	@node bench/build/bench/main.js $(if $(VAULT),--vault "$(VAULT)") $(if $(NOTES),--notes $(NOTES)) $(ARGS)

# make eval VAULTS=/folder/of/vaults. docs/search.md lists the vaults that the questions are about.
eval: build
	npx tsc -p eval
	node eval/build/main.js $(if $(VAULTS),"$(VAULTS)")

lint: install
	npm run lint

tailscale-funnel-chatgpt: build
	@node dist/cli/main.js funnel on

tailscale-funnel-chatgpt-off: build
	@node dist/cli/main.js funnel off

build: dist/.built

# Folders are listed too, since their times show that a source file was deleted.
# The stamp is dated before the build, so that an edit made meanwhile counts as newer.
dist/.built: $(shell find src) package-lock.json tsconfig.json tsconfig.build.json packaging/build.mjs | install
	rm -rf dist
	@mkdir dist && touch $@.pending
	npm run build
	@mv $@.pending $@

# Fails if a package differs from the lock file, or if SQLite was compiled for another version of Node.
CHECK_PACKAGES = \
	const installed = require("./node_modules/.package-lock.json").packages; \
	for (const [path, locked] of Object.entries(require("./package-lock.json").packages)) \
		if (path && (installed[path] || !locked.optional)) assert.equal(installed[path].version, locked.version); \
	new (require("better-sqlite3"))(":memory:");

# Node's own headers, where it has them, let SQLite compile without a download from nodejs.org.
install: node-version
	@node -e '$(CHECK_PACKAGES)' 2>/dev/null || { \
		echo "Installing packages. This takes a few minutes if SQLite has to be compiled."; \
		prefix=$$(node -p 'path.resolve(process.execPath, "../..")'); \
		if [ -f "$$prefix/include/node/common.gypi" ]; then export npm_config_nodedir="$$prefix"; fi; \
		JOBS=$${JOBS:-max} npm ci --include=dev --include=optional --ignore-scripts=false; \
	}

node-version:
	@node -e 'var v = process.versions.node.split("."); process.exit(v[0] * 1000 + +v[1] < 20019 ? 1 : 0)' 2>/dev/null || { \
		echo "Vaultgate needs Node 20.19 or newer (found: $$(node -v 2>/dev/null || echo none)). Get it from https://nodejs.org." >&2; \
		exit 1; \
	}
