name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  tasks:
    name: ${{ matrix.task }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        task: [check, test, "test:browser", "test:package"]
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      # The runner's image has Chrome on its PATH.
      - run: deno task ${{ matrix.task }}
      - if: always() && matrix.task == 'test:browser'
        uses: actions/upload-artifact@v4
        with:
          name: screenshots
          path: dist/screenshots

  # Timings on a shared runner move by 2×, so a missed gate is reported and fails nothing.
  benchmarks:
    if: github.ref_type == 'branch'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    continue-on-error: true
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - name: Report the gates
        env:
          NO_COLOR: "1"
        run: |
          {
            echo '```'
            deno task --quiet bench:gate || true
            echo '```'
          } | tee -a "$GITHUB_STEP_SUMMARY"
