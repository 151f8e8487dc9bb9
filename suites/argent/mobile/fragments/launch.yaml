# A fresh launch: `launch` restarts the app, whose state is only in memory.
steps:
  - launch: "{bundle_id}"
  - await: { visible: { id: welcome-screen }, timeout: 30000 }
