/** What QuickJS has beyond the language itself. */

declare class DOMException extends Error {
  constructor(message?: string, name?: string);
}

declare function queueMicrotask(callback: () => void): void;

declare function btoa(binary: string): string;
