# A locked account shows the form alert.
steps:
  - run: fragments/launch
  - run: fragments/finish-onboarding
  - tap: { id: sign-in-email }
  - tool: keyboard
    args: { text: locked@example.com, delayMs: 0 }
  - tap: { id: sign-in-password }
  - tool: keyboard
    args: { text: password1, delayMs: 0 }
  - tap: { id: sign-in-submit }
  - await: { visible: { id: sign-in-error } }
  - await: { text: { in: { id: sign-in-error }, matches: '^This account is locked\. Try another email\.$' } }
