# Onboarding steps through to sign-in.
steps:
  - run: fragments/launch
  - await: { text: { in: { id: welcome-title }, matches: '^Welcome$' } }
  - run: fragments/finish-onboarding
