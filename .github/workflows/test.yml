name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: ["20", "lts/*"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
      # This builds too.
      - run: npm ci
      - run: npm run lint
      - run: npm run typecheck
      - if: runner.os != 'Windows'
        run: npm test
      # The other tests rely on file modes, signals or a POSIX shell.
      - if: runner.os == 'Windows'
        run: npm test -- test/actions test/http test/oauth test/vault/note test/vault/tasks test/vault/search
      - run: npm run bundle
      - uses: actions/upload-artifact@v4
        with:
          name: bundle-${{ strategy.job-index }}-${{ matrix.os }}
          path: "*.mcpb"
