# Races a pull request against its base on one machine, and comments with the verdict. See docs/nightly.md.
name: Pull request

on:
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  race:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    env:
      PROGRAM: target/release/timetrial-bench
      BENCH_FRAMEWORKS: playwright
    steps:
      # This is the pull request merged into its base, so its first parent is the base.
      - uses: actions/checkout@v5
        with: { fetch-depth: 2, persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: 24 }
      - run: rustup update stable
      - uses: Swatinem/rust-cache@v2
      - run: support/with-tools cargo build --release -p timetrial-bench
      - name: Race
        run: |
          out=$RUNNER_TEMP/race
          status=0
          "$PROGRAM" run --against HEAD^1 --max-regression 10 --fail-on-test-failure --out "$out" || status=$?
          # The comparison is of times alone, so it can pass although a test failed in one repetition.
          {
            if [ ! -f "$out/comparison.md" ]; then
              printf '# Failed: nothing was compared\n\nThe log has the cause.\n'
            else
              if [ "$status" != 0 ] && grep -q '"verdict": "pass"' "$out/comparison.json"; then
                printf '# Failed: a test or a framework did not pass\n\nThe report has the cause.\n\n#'
              fi
              cat "$out/comparison.md"
            fi
          } | tee "$RUNNER_TEMP/comment.md" >> "$GITHUB_STEP_SUMMARY"
          exit "$status"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: race
          path: ${{ runner.temp }}/race
          if-no-files-found: ignore
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: comment
          path: ${{ runner.temp }}/comment.md
          if-no-files-found: ignore

  # A job of its own, so that the pull request's code never has a token that can write. A fork's token never can.
  comment:
    needs: race
    if: ${{ !cancelled() && github.event.pull_request.head.repo.full_name == github.repository }}
    runs-on: ubuntu-latest
    permissions:
      pull-requests: write
    env:
      GH_TOKEN: ${{ github.token }}
      NUMBER: ${{ github.event.pull_request.number }}
    steps:
      - uses: actions/download-artifact@v5
        with: { pattern: comment, merge-multiple: true }
      - name: Comment
        run: |
          [ -f comment.md ] || printf '# Failed: nothing was compared\n\nThe log has the cause.\n' > comment.md
          mark='<!-- timetrial-bench -->'
          run=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID
          printf '\n[The log and the report](%s)\n%s\n' "$run" "$mark" >> comment.md
          issues=repos/$GITHUB_REPOSITORY/issues
          ours=".[] | select(.user.login == \"github-actions[bot]\" and (.body | contains(\"$mark\"))) | .id"
          id=$(gh api --paginate "$issues/$NUMBER/comments" --jq "$ours" | tail -n 1)
          if [ -n "$id" ]; then
            gh api --silent --method PATCH "$issues/comments/$id" --field body=@comment.md
          else
            gh api --silent --method POST "$issues/$NUMBER/comments" --field body=@comment.md
          fi
