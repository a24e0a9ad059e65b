name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    # Debian, whose archive has the browsers that .ci/run installs.
    container: node:20-bookworm
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
      - name: Show the speed gate's table
        if: always() && hashFiles('build/bench-check.md') != ''
        run: cat build/bench-check.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: bench-check
          path: build/bench-check.*
          if-no-files-found: ignore
