# The checks for every change, and the slow ones weekly.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: '41 3 * * 1'
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.event_name }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  checks:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24 }
      # The oldest that we support. A later clippy would bring lints that no change has caused.
      - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run

  ios:
    name: One test on an iOS simulator
    # Expo 59 needs Xcode 26.
    runs-on: macos-26
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24 }
      - run: rustup update stable
      - uses: Swatinem/rust-cache@v2
      - uses: actions/cache@v4
        with:
          path: .bench/app/ios
          key: bench-app-ios-${{ hashFiles('suites/app/**') }}
      - run: cargo run --locked -p timetrial-bench -- app build --platform ios
      - run: cargo test --locked -p bench -- deep_link --platform ios --frameworks argent,agent-device,tester-army --runs 1 --out ios
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: ios
          include-hidden-files: true
          path: |
            ios
            .bench/app/*.log

  android:
    name: One test on an Android emulator
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24 }
      - uses: actions/setup-java@v5
        with: { distribution: temurin, java-version: 17 }
      - run: rustup update stable
      - uses: Swatinem/rust-cache@v2
      - uses: actions/cache@v4
        with:
          path: .bench/app/android
          key: bench-app-android-${{ hashFiles('suites/app/**') }}
      - name: Build before the emulator takes its share of the machine
        run: |
          cargo run --locked -p timetrial-bench -- app build --platform android
          cargo test --locked -p bench --no-run
      - name: Let the emulator use KVM
        run: sudo chmod 666 /dev/kvm
      - uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 35
          arch: x86_64
          target: google_apis
          profile: pixel_7
          disable-animations: false
          script: cargo test --locked -p bench -- deep_link --platform android --frameworks argent,agent-device,tester-army --runs 1 --out android
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: android
          include-hidden-files: true
          path: |
            android
            .bench/app/*.log

  full:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 360
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24 }
      - uses: mamba-org/setup-micromamba@v2
      - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
      - run: .ci/full
