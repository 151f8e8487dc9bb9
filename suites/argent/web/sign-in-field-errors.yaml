# Invalid email and short password show field errors.
steps:
  - run: fragments/launch
  - run: fragments/finish-onboarding
  - tap: { id: sign-in-email }
  - tool: keyboard
    args: { text: not-an-email, delayMs: 0 }
  - tap: { id: sign-in-password }
  - tool: keyboard
    args: { text: password1, delayMs: 0 }
  - tap: { id: sign-in-submit }
  - await: { text: { in: { id: sign-in-email-error }, matches: '^Enter a valid email address\.$' } }

  - tap: { id: sign-in-email }
  - tool: keyboard
    args: { text: ada@example.com, delayMs: 0 }
  - tap: { id: sign-in-password }
  - tool: keyboard
    args: { text: short, delayMs: 0 }
  - tap: { id: sign-in-submit }
  - await: { text: { in: { id: sign-in-password-error }, matches: '^Password must be at least 8 characters\.$' } }
