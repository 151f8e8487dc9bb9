# From a fresh launch to the todo list, as Ada.
steps:
  - run: launch
  - run: finish-onboarding
  - type: { into: { id: sign-in-email }, text: ada@example.com, submit: false }
  - type: { into: { id: sign-in-password }, text: password1, submit: false }
  - tap: { id: sign-in-submit }
  - await: { visible: { id: todos-screen }, timeout: 15000 }
