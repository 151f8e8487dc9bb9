/** Appends an element with plain text to the page. */
export function show(tag: 'h1' | 'p' | 'pre', text: string): void {
  document.body.appendChild(document.createElement(tag)).textContent = text;
}
