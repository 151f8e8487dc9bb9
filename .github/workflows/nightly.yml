# Runs the three jobs, keeps their reports, and fails on a regression against the last good run. See docs/nightly.md.
name: Nightly

on:
  schedule:
    - cron: '17 2 * * *'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  measure:
    name: ${{ matrix.job }}
    runs-on: ubuntu-latest
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        # Each names what must run: a named framework that cannot run fails, where a default one would be ignored.
        include:
          - job: bench
            run: cargo test --release -p bench -- --platform web --frameworks argent,tester-army,playwright --rounds 5 --runs 2 --out tonight
            summary: cat tonight/report.md
            gate: cargo run -q --release -p timetrial-bench -- compare last-good tonight --max-regression 10
          - job: e2e
            run: cargo test --release -p e2e -- --include-ignored --base "$RUNNER_TEMP/e2e"
            collect: cp -RL "$RUNNER_TEMP/e2e/results" tonight
            summary: cat tonight/report.md
            gate: cargo run -q --release -p timetrial-e2e -- compare ./last-good ./tonight --fail-on-regression
          - job: ui
            run: cargo test --release -p ui-tests -- --include-ignored --runs 7 --out tonight
            summary: sed -n '/^Script /,$s/^/    /p' run.log
            gate: cargo run -q --release -p timetrial-ui -- compare last-good tonight --max-regression 25
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24 }
      - run: rustup update stable
      - id: machine
        name: Name the kind of machine, since times compare only on one kind
        run: echo "kind=$(grep 'model name' /proc/cpuinfo | sha256sum | cut -c1-12)" >> "$GITHUB_OUTPUT"
      - id: last
        uses: actions/cache/restore@v4
        with:
          path: last-good
          key: good-${{ matrix.job }}-${{ steps.machine.outputs.kind }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: good-${{ matrix.job }}-${{ steps.machine.outputs.kind }}-
      - name: Run
        shell: bash
        run: |
          support/with-tools ${{ matrix.run }} 2>&1 | tee run.log
          grep -Eq '^test result: ok\. [1-9][0-9]* passed; 0 failed; 0 ignored' run.log
      - name: Write the summary
        if: ${{ !cancelled() }}
        run: |
          ${{ matrix.collect }}
          ${{ matrix.summary }} >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: ${{ matrix.job }}
          path: tonight
      - name: Gate
        run: |
          status=0
          ${{ matrix.gate }} > comparison 2>&1 || status=$?
          printf '\n## Against the last good run\n\n' >> "$GITHUB_STEP_SUMMARY"
          sed 's/^/    /' comparison | tee -a "$GITHUB_STEP_SUMMARY"
          if [ "$status" != 2 ]; then exit "$status"; fi
          echo "::warning::Nothing was gated: there is no last good run, or it does not compare with this one."
      - name: Make this the last good run
        run: rm -rf last-good && mv tonight last-good
      - uses: actions/cache/save@v4
        with:
          path: last-good
          key: ${{ steps.last.outputs.cache-primary-key }}
