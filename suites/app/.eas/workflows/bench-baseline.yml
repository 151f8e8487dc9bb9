# Times each framework on an iOS simulator, on a worker of its own. Join the artifacts with `timetrial-bench merge`.
#   eas workflow:run .eas/workflows/bench-baseline.yml -F runs=5 -F frameworks=argent,agent-device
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
        description: When a worker stops and keeps what it has
        default: 55

defaults:
  tools:
    node: '24'

jobs:
  fingerprint:
    type: fingerprint

  earlier_build:
    needs: [fingerprint]
    type: get-build
    params:
      platform: ios
      profile: bench
      fingerprint_hash: ${{ needs.fingerprint.outputs.ios_fingerprint_hash }}

  new_build:
    needs: [earlier_build]
    if: ${{ !needs.earlier_build.outputs.build_id }}
    type: build
    params: { platform: ios, profile: bench }

  warden:
    after: [earlier_build, new_build]
    if: ${{ always() && (inputs.frameworks == 'all' || contains(inputs.frameworks, 'warden')) && (after.earlier_build.outputs.build_id || after.new_build.outputs.build_id) }}
    runs_on: macos-large
    env:
      # Like the other workers' simulators, this one has no window and is no clone.
      WARDEN_HEADLESS: '1'
      WARDEN_GOLDEN: '0'
      BENCH_FRAMEWORKS: warden
      BENCH_RUNS: ${{ inputs.runs }}
      BENCH_MAX_MINUTES: ${{ inputs.max_minutes }}
      BENCH_WORKER_CLASS: eas-macos-large
    steps:
      - uses: eas/checkout
      - uses: eas/download_build
        id: app
        with:
          build_id: ${{ after.earlier_build.outputs.build_id || after.new_build.outputs.build_id }}
          extensions: [app]
      - name: Install Rust
        run: brew install rust
      - name: Install warden
        run: |
          npm install --global ${WARDEN_PACKAGES:-bun @delacour/warden @delacour/warden-e2e}
          warden doctor --fetch-helper
      - name: Time warden
        run: >-
          cargo run --release --locked -p timetrial-bench -- run --platform ios --idle-control
          --app "${{ steps.app.outputs.artifact_path }}" --out /tmp/eas-ios-warden
      - uses: eas/upload_artifact
        if: ${{ always() }}
        with: { type: other, name: eas-ios-warden, path: '/tmp/eas-ios-warden/**/*' }

  argent:
    after: [earlier_build, new_build]
    if: ${{ always() && (inputs.frameworks == 'all' || contains(inputs.frameworks, 'argent')) && (after.earlier_build.outputs.build_id || after.new_build.outputs.build_id) }}
    runs_on: macos-large
    env:
      BENCH_FRAMEWORKS: argent
      BENCH_RUNS: ${{ inputs.runs }}
      BENCH_MAX_MINUTES: ${{ inputs.max_minutes }}
      BENCH_WORKER_CLASS: eas-macos-large
    steps:
      - uses: eas/checkout
      - uses: eas/download_build
        id: app
        with:
          build_id: ${{ after.earlier_build.outputs.build_id || after.new_build.outputs.build_id }}
          extensions: [app]
      - name: Install Rust
        run: brew install rust
      - name: Time argent
        run: >-
          cargo run --release --locked -p timetrial-bench -- run --platform ios --idle-control
          --app "${{ steps.app.outputs.artifact_path }}" --out /tmp/eas-ios-argent
      - uses: eas/upload_artifact
        if: ${{ always() }}
        with: { type: other, name: eas-ios-argent, path: '/tmp/eas-ios-argent/**/*' }

  agent_device:
    after: [earlier_build, new_build]
    if: ${{ always() && (inputs.frameworks == 'all' || contains(inputs.frameworks, 'agent-device')) && (after.earlier_build.outputs.build_id || after.new_build.outputs.build_id) }}
    runs_on: macos-large
    env:
      BENCH_FRAMEWORKS: agent-device
      BENCH_RUNS: ${{ inputs.runs }}
      BENCH_MAX_MINUTES: ${{ inputs.max_minutes }}
      BENCH_WORKER_CLASS: eas-macos-large
    steps:
      - uses: eas/checkout
      - uses: eas/download_build
        id: app
        with:
          build_id: ${{ after.earlier_build.outputs.build_id || after.new_build.outputs.build_id }}
          extensions: [app]
      - name: Install Rust
        run: brew install rust
      - name: Time agent-device
        run: >-
          cargo run --release --locked -p timetrial-bench -- run --platform ios --idle-control
          --app "${{ steps.app.outputs.artifact_path }}" --out /tmp/eas-ios-agent-device
      - uses: eas/upload_artifact
        if: ${{ always() }}
        with: { type: other, name: eas-ios-agent-device, path: '/tmp/eas-ios-agent-device/**/*' }

  tester_army:
    after: [earlier_build, new_build]
    if: ${{ always() && (inputs.frameworks == 'all' || contains(inputs.frameworks, 'tester-army')) && (after.earlier_build.outputs.build_id || after.new_build.outputs.build_id) }}
    runs_on: macos-large
    env:
      BENCH_FRAMEWORKS: tester-army
      BENCH_RUNS: ${{ inputs.runs }}
      BENCH_MAX_MINUTES: ${{ inputs.max_minutes }}
      BENCH_WORKER_CLASS: eas-macos-large
    steps:
      - uses: eas/checkout
      - uses: eas/download_build
        id: app
        with:
          build_id: ${{ after.earlier_build.outputs.build_id || after.new_build.outputs.build_id }}
          extensions: [app]
      - name: Install Rust
        run: brew install rust
      - name: Time tester-army
        run: >-
          cargo run --release --locked -p timetrial-bench -- run --platform ios --idle-control
          --app "${{ steps.app.outputs.artifact_path }}" --out /tmp/eas-ios-tester-army
      - uses: eas/upload_artifact
        if: ${{ always() }}
        with: { type: other, name: eas-ios-tester-army, path: '/tmp/eas-ios-tester-army/**/*' }
