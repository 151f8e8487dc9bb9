# Deep link opens a todo by id.
steps:
  - run: fragments/sign-in
  # A guarded link: three attempts, 6 s for each.
  - tool: open-url
    args: { url: "{scheme}://todo/warden" }
  # open-url returns before the app has drawn. This ends once it has, so that the guard does not sit out its wait.
  - when: { visible: { id: todo-detail-title } }
    steps:
      - echo: the link arrived
  - when: { hidden: { id: todo-detail-title } }
    steps:
      - wait: 6000
      - when: { hidden: { id: todo-detail-title } }
        steps:
          - tool: open-url
            args: { url: "{scheme}://todo/warden" }
          - when: { hidden: { id: todo-detail-title } }
            steps:
              - wait: 6000
              - when: { hidden: { id: todo-detail-title } }
                steps:
                  - tool: open-url
                    args: { url: "{scheme}://todo/warden" }
  - await: { visible: { id: todo-detail-title }, timeout: 6000 }
  - await: { text: { in: { id: todo-detail-title }, matches: '^Run the e2e suite with warden$' } }
  - await: { text: { in: { id: todo-detail-status }, matches: '^Done$' } }
