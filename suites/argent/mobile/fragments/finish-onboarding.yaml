# From the first welcome page to the sign-in form.
#
# Each Next is a guarded tap: three taps at most, 4 s for each. Flows have no loops, so the retries are nested.
# The first `when` ends as soon as the app has drawn the result, so that a slow frame is not taken for a lost tap.
# No `wait` runs unless a tap is lost, but Argent takes about 1 s to decide that a `when` does not hold.
# Texts are checked with `matches`, because `equals` ignores case.
steps:
  - tap: { id: welcome-next }
  - when: { visible: { id: welcome-title, text: Plan } }
    steps:
      - echo: the tap landed
  - when: { hidden: { id: welcome-title, text: Plan } }
    steps:
      - wait: 4000
      - when: { hidden: { id: welcome-title, text: Plan } }
        steps:
          - tap: { id: welcome-next }
          - when: { hidden: { id: welcome-title, text: Plan } }
            steps:
              - wait: 4000
              - when: { hidden: { id: welcome-title, text: Plan } }
                steps:
                  - tap: { id: welcome-next }
  - await: { text: { in: { id: welcome-title }, matches: '^Plan$' }, timeout: 4000 }

  - tap: { id: welcome-next }
  - when: { visible: { id: welcome-title, text: Test } }
    steps:
      - echo: the tap landed
  - when: { hidden: { id: welcome-title, text: Test } }
    steps:
      - wait: 4000
      - when: { hidden: { id: welcome-title, text: Test } }
        steps:
          - tap: { id: welcome-next }
          - when: { hidden: { id: welcome-title, text: Test } }
            steps:
              - wait: 4000
              - when: { hidden: { id: welcome-title, text: Test } }
                steps:
                  - tap: { id: welcome-next }
  - await: { text: { in: { id: welcome-title }, matches: '^Test$' }, timeout: 4000 }

  - tap: { id: welcome-get-started }
  - await: { visible: { id: sign-in-screen } }
