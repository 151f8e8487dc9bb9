export default { run: (ui: { screenshot(name: string): Promise<void> }) => ui.screenshot('page.png') };
