# Valid credentials land on todos.
steps:
  - run: fragments/launch
  - run: fragments/finish-onboarding
  - type: { into: { id: sign-in-email }, text: Ada@Example.com, submit: false }
  - type: { into: { id: sign-in-password }, text: password1, submit: false }
  - tap: { id: sign-in-submit }
  - await: { visible: { id: todos-screen }, timeout: 15000 }
  - await: { text: { in: { id: todos-remaining }, matches: '^1 left$' } }
