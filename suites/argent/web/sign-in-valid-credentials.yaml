# Valid credentials land on todos.
steps:
  - run: fragments/launch
  - run: fragments/finish-onboarding
  - tap: { id: sign-in-email }
  - tool: keyboard
    args: { text: Ada@Example.com, delayMs: 0 }
  - tap: { id: sign-in-password }
  - tool: keyboard
    args: { text: password1, delayMs: 0 }
  - tap: { id: sign-in-submit }
  - await: { visible: { id: todos-screen }, timeout: 15000 }
  - await: { text: { in: { id: todos-remaining }, matches: '^1 left$' } }
