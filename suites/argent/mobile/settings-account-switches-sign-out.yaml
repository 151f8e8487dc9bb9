# Settings shows the account, toggles switches and signs out.
steps:
  - run: fragments/launch
  - run: fragments/finish-onboarding
  - type: { into: { id: sign-in-email }, text: grace@example.com, submit: false }
  - type: { into: { id: sign-in-password }, text: password1, submit: false }
  - tap: { id: sign-in-submit }
  - await: { visible: { id: todos-screen }, timeout: 15000 }
  # A guarded tap, as in fragments/finish-onboarding.yaml.
  - tap: { id: tab-settings }
  - when: { visible: { id: settings-email } }
    steps:
      - echo: the tap landed
  - when: { hidden: { id: settings-email } }
    steps:
      - wait: 4000
      - when: { hidden: { id: settings-email } }
        steps:
          - tap: { id: tab-settings }
          - when: { hidden: { id: settings-email } }
            steps:
              - wait: 4000
              - when: { hidden: { id: settings-email } }
                steps:
                  - tap: { id: tab-settings }
  - await: { visible: { id: settings-email }, timeout: 4000 }
  - await: { text: { in: { id: settings-email }, matches: '^grace@example\.com$' } }

  - await: { text: { in: { id: settings-notifications-state }, matches: '^On$' } }
  - tap: { id: settings-notifications }
  - await: { text: { in: { id: settings-notifications-state }, matches: '^Off$' } }

  - tap: { id: settings-dark-mode }
  - await: { text: { in: { id: settings-dark-mode-state }, matches: '^On$' } }
  - tap: { id: settings-dark-mode }

  - tap: { id: settings-sign-out }
  - await: { visible: { id: welcome-screen } }
