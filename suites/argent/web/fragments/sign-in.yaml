# From a fresh launch to the todo list, as Ada.
# `type` waits between keys and has no switch for that, so text goes through the keyboard tool.
steps:
  - run: launch
  - run: finish-onboarding
  - tap: { id: sign-in-email }
  - tool: keyboard
    args: { text: ada@example.com, delayMs: 0 }
  - tap: { id: sign-in-password }
  - tool: keyboard
    args: { text: password1, delayMs: 0 }
  - tap: { id: sign-in-submit }
  - await: { visible: { id: todos-screen }, timeout: 15000 }
