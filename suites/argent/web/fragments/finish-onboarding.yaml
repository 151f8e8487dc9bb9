# From the first welcome page to the sign-in form.
# Texts are checked with `matches`, because `equals` ignores case.
steps:
  - tap: { id: welcome-next }
  - await: { text: { in: { id: welcome-title }, matches: '^Plan$' } }

  - tap: { id: welcome-next }
  - await: { text: { in: { id: welcome-title }, matches: '^Test$' } }

  - tap: { id: welcome-get-started }
  - await: { visible: { id: sign-in-screen } }
