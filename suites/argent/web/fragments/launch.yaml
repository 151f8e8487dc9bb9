# A fresh launch. Argent reuses the open tab, so leave the app first.
steps:
  - tool: open-url
    args: { url: "about:blank" }
  - tool: open-url
    args: { url: "{app_url}/" }
  - await: { visible: { id: welcome-screen }, timeout: 30000 }
