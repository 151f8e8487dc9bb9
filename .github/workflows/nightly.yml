# Runs the three jobs, judges each against the nights before it, and keeps those on a branch. See docs/nightly.md.
name: Nightly

on:
  schedule:
    - cron: '17 2 * * *'
  workflow_dispatch:
    inputs:
      accept:
        description: The job whose result becomes the new normal, if it does not pass the gate
        type: choice
        options: [none, bench, e2e, ui]
        default: none

permissions:
  contents: read

concurrency: nightly

defaults:
  run:
    shell: bash

env:
  BRANCH: timetrial-history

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
            limits: --max-regression 5 --max-test-regression 20
          - job: e2e
            run: cargo test --release -p e2e -- --include-ignored --base "$RUNNER_TEMP/e2e"
            collect: cp -RL "$RUNNER_TEMP/e2e/results" tonight
            summary: cat tonight/report.md
            limits: --fail-on-regression
          - job: ui
            run: cargo test --release -p ui-tests -- --include-ignored --runs 7 --out tonight
            summary: sed -n '/^Script /,$s/^/    /p' run.log
            limits: --history --max-regression 25
    env:
      JOB: ${{ matrix.job }}
      LIMITS: ${{ matrix.limits }}
      ACCEPT: ${{ inputs.accept }}
      PROGRAM: target/release/timetrial-${{ matrix.job }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24 }
      - run: rustup update stable
      - name: Fetch the history
        run: |
          mkdir history
          # This prints nothing if there is no such branch yet, and fails if the question cannot be asked.
          found=$(git ls-remote origin "refs/heads/$BRANCH")
          if [ -n "$found" ]; then
            git fetch --quiet --depth 1 origin "$BRANCH"
            git archive FETCH_HEAD | tar -x -C history
          fi
          # Times compare only on one kind of machine.
          kind=$(getconf _NPROCESSORS_ONLN)x$(grep -s -m 1 'model name' /proc/cpuinfo || uname -m)
          kind=$(printf %s "${kind/model name/}" | tr -cs '[:alnum:]' -)
          if [ "$JOB" = e2e ]; then echo "PLACE=e2e"; else echo "PLACE=$JOB/$kind"; fi >> "$GITHUB_ENV"
      - name: Run
        run: |
          cargo build --release -p "timetrial-$JOB"
          support/with-tools ${{ matrix.run }} 2>&1 | tee run.log
          grep -Eq '^test result: ok\. [1-9][0-9]* passed; 0 failed; 0 ignored' run.log
      - name: Collect
        if: ${{ !cancelled() && matrix.collect }}
        run: ${{ matrix.collect || 'true' }}
      - name: Gate
        run: |
          read -ra limits <<< "$LIMITS"
          status=0
          if [ "$JOB" != e2e ]; then
            "$PROGRAM" compare "history/$PLACE" tonight "${limits[@]}" >> "$GITHUB_STEP_SUMMARY" || status=$?
            "$PROGRAM" compare "history/$PLACE" tonight "${limits[@]}" --json > verdict.json 2> /dev/null || true
            if grep -q '"verdict": "no-baseline"' verdict.json; then status=no-baseline; fi
          elif [ -f history/e2e/last-good.tar ]; then
            mkdir last-good && tar -x -f history/e2e/last-good.tar -C last-good
            "$PROGRAM" compare ./last-good ./tonight "${limits[@]}" > comparison 2>&1 || status=$?
            printf '# Against the last good run\n\n~~~\n%s\n~~~\n' "$(cat comparison)" | tee -a "$GITHUB_STEP_SUMMARY"
          else
            status=no-baseline
          fi
          if [ "$status" = 0 ]; then
            keep=.
          elif [ "$status" = no-baseline ]; then
            keep=.
            echo "::warning::Nothing was gated: $PLACE has no history yet. This run starts it."
          elif [ "$ACCEPT" = "$JOB" ]; then
            keep=accepted
            echo "::warning::This run did not pass the gate, and was accepted as the new normal."
          else
            keep=rejected
            echo "::error::This run did not pass the gate. If that is meant, run the workflow with accept: $JOB."
          fi
          echo "KEEP=$keep" >> "$GITHUB_ENV"
          [ "$keep" != rejected ]
      - name: Set aside what the history gains
        if: ${{ !cancelled() && env.KEEP }}
        run: |
          name=$PLACE/$KEEP/$(date -u +%F)-$GITHUB_RUN_ID-$GITHUB_RUN_ATTEMPT
          mkdir -p "new/$PLACE"
          case $JOB in
            bench)
              "$PROGRAM" summary tonight --out "new/$name.json"
              cp tonight/report.html "new/$name.html"
              cp -R new/. history
              "$PROGRAM" site "history/$PLACE" --out "history/$PLACE/index.html"
              cp "history/$PLACE/index.html" "new/$PLACE" ;;
            ui) "$PROGRAM" summary tonight --commit "$GITHUB_SHA" --out "new/$name.json" ;;
            e2e) if [ "$KEEP" != rejected ]; then tar -c -f new/e2e/last-good.tar -C tonight .; fi ;;
          esac
      - name: Write the summary
        if: ${{ !cancelled() }}
        run: ${{ matrix.summary }} >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: ${{ matrix.job }}
          path: tonight
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: new-${{ matrix.job }}
          path: new
          if-no-files-found: ignore

  # A job of its own, so that nothing that is measured ever has a token that can write.
  record:
    needs: measure
    if: ${{ !cancelled() && (github.event_name == 'schedule' || github.ref_name == github.event.repository.default_branch) }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          pattern: new-*
          merge-multiple: true
          path: ${{ runner.temp }}/new
      - name: Add to the history
        run: |
          [ -d "$RUNNER_TEMP/new" ] || exit 0
          found=$(git ls-remote origin "refs/heads/$BRANCH")
          if [ -n "$found" ]; then
            git fetch --quiet --depth 1 origin "$BRANCH"
            git switch --quiet --create "$BRANCH" FETCH_HEAD
          else
            git switch --quiet --orphan "$BRANCH"
          fi
          cp -R "$RUNNER_TEMP/new/." .
          git add --all
          git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
            commit --quiet --allow-empty --message "Record the nightly run of $GITHUB_SHA"
          git push --quiet origin "$BRANCH"
