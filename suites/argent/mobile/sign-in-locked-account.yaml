# A locked account shows the form alert.
steps:
  - run: fragments/launch
  - run: fragments/finish-onboarding
  - type: { into: { id: sign-in-email }, text: locked@example.com, submit: false }
  - type: { into: { id: sign-in-password }, text: password1, submit: false }
  - tap: { id: sign-in-submit }
  - await: { visible: { id: sign-in-error } }
  - await: { text: { in: { id: sign-in-error }, matches: '^This account is locked\. Try another email\.$' } }
