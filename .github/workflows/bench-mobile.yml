# Times each framework on an iOS simulator, on a runner of its own, and joins the results.
name: Benchmark on iOS

on:
  workflow_dispatch:
    inputs:
      runs:
        type: number
        description: Repetitions of each framework; the first is cold
        default: 5
      frameworks:
        type: string
        description: The frameworks to time, with commas between, or all
        default: all
      max_minutes:
        type: number
        description: When a runner stops and keeps what it has
        default: 55

permissions:
  contents: read

jobs:
  build:
    # Expo 59 needs Xcode 26.
    runs-on: macos-26
    outputs:
      frameworks: ${{ steps.frameworks.outputs.list }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24 }
      - id: frameworks
        name: List the frameworks
        env:
          FRAMEWORKS: ${{ inputs.frameworks == 'all' && 'warden,argent,agent-device,tester-army' || inputs.frameworks }}
        run: echo "list=$(jq -cn 'env.FRAMEWORKS | [scan("[^, ]+")]')" >> "$GITHUB_OUTPUT"
      - name: Reuse the app while its source is unchanged
        uses: actions/cache@v4
        with:
          path: .bench/app/ios
          key: bench-app-ios-${{ hashFiles('suites/app/**') }}
      - name: Build the program and the app
        run: |
          rustup update stable
          cargo run --release --locked -p timetrial-bench -- app build --platform ios
          # An artifact keeps no file modes, and the app's sha256 must be the same on every runner.
          tar -cf bench.tar target/release/timetrial-bench .bench/app/ios
      - uses: actions/upload-artifact@v4
        with: { name: bench, path: bench.tar, retention-days: 1 }

  time:
    needs: build
    runs-on: macos-26
    strategy:
      fail-fast: false
      matrix:
        framework: ${{ fromJSON(needs.build.outputs.frameworks) }}
    env:
      # Like the other runners' simulators, warden's has no window and is no clone.
      WARDEN_HEADLESS: '1'
      WARDEN_GOLDEN: '0'
      BENCH_FRAMEWORKS: ${{ matrix.framework }}
      BENCH_RUNS: ${{ inputs.runs }}
      BENCH_MAX_MINUTES: ${{ inputs.max_minutes }}
      BENCH_WORKER_CLASS: github-macos-26
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24 }
      - uses: actions/download-artifact@v5
        with: { name: bench }
      - run: tar -xf bench.tar
      - name: Install warden
        if: matrix.framework == 'warden'
        env:
          WARDEN_PACKAGES: ${{ vars.WARDEN_PACKAGES || 'bun @delacour/warden @delacour/warden-e2e' }}
        run: |
          xargs npm install --global <<< "$WARDEN_PACKAGES"
          warden doctor --fetch-helper
      - name: Time the framework
        run: target/release/timetrial-bench run --platform ios --idle-control --out "$PWD/github-ios-$BENCH_FRAMEWORKS"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: github-ios-${{ matrix.framework }}
          path: github-ios-${{ matrix.framework }}

  merge:
    needs: [build, time]
    if: ${{ !cancelled() && needs.build.result == 'success' }}
    runs-on: macos-26
    steps:
      - uses: actions/download-artifact@v5
        with: { path: parts }
      - name: Join the results
        run: |
          tar -xf parts/bench/bench.tar
          target/release/timetrial-bench merge "$PWD/github-ios" "$PWD"/parts/github-ios-*
          cat github-ios/report.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        with: { name: github-ios, path: github-ios }
