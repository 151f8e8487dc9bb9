# Invalid email and short password show field errors.
steps:
  - run: fragments/launch
  - run: fragments/finish-onboarding
  - type: { into: { id: sign-in-email }, text: not-an-email, submit: false }
  - type: { into: { id: sign-in-password }, text: password1, submit: false }
  - tap: { id: sign-in-submit }
  - await: { text: { in: { id: sign-in-email-error }, matches: '^Enter a valid email address\.$' } }

  - type: { into: { id: sign-in-email }, text: ada@example.com, submit: false }
  - type: { into: { id: sign-in-password }, text: short, submit: false }
  - tap: { id: sign-in-submit }
  - await: { text: { in: { id: sign-in-password-error }, matches: '^Password must be at least 8 characters\.$' } }
