# Settings shows the account, toggles switches and signs out.
steps:
  - run: fragments/launch
  - run: fragments/finish-onboarding
  - tap: { id: sign-in-email }
  - tool: keyboard
    args: { text: grace@example.com, delayMs: 0 }
  - tap: { id: sign-in-password }
  - tool: keyboard
    args: { text: password1, delayMs: 0 }
  - tap: { id: sign-in-submit }
  - await: { visible: { id: todos-screen }, timeout: 15000 }
  - tap: { id: tab-settings }
  - await: { visible: { id: settings-email } }
  - await: { text: { in: { id: settings-email }, matches: '^grace@example\.com$' } }

  - await: { text: { in: { id: settings-notifications-state }, matches: '^On$' } }
  - tap: { id: settings-notifications }
  - await: { text: { in: { id: settings-notifications-state }, matches: '^Off$' } }

  - tap: { id: settings-dark-mode }
  - await: { text: { in: { id: settings-dark-mode-state }, matches: '^On$' } }
  - tap: { id: settings-dark-mode }

  - tap: { id: settings-sign-out }
  - await: { visible: { id: welcome-screen } }
